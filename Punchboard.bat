@echo off
rem Double-click this on Windows. It finds Python, installs Punchboard beside itself, and opens the editor.
setlocal
rem The current folder may hold a game from a stranger, so no program is looked for there.
set NoDefaultCurrentDirectoryInExePath=1
title Punchboard
if not exist "%~dp0run.py" goto zipped

set "python="
for %%P in ("py -3" "python" "python3") do if not defined python call :try %%P
if not defined python goto missing

echo Starting Punchboard. Keep this window open while you work.
%python% "%~dp0run.py" edit %*
rem A crash gives a negative status, and its window must stay open too.
if %errorlevel% equ 0 exit /b 0
echo Punchboard could not start, for the reason above.
goto stop

:try
%~1 -I -c "import sys; sys.exit(sys.version_info < (3, 11))" >nul 2>&1 && set "python=%~1"
exit /b

:zipped
echo Extract the whole ZIP file first, and open this file in the extracted folder.
goto stop

:missing
echo Punchboard needs Python 3.11 or newer.
echo Get it from https://www.python.org/downloads/ and then open this file again.

:stop
pause
exit /b 1
