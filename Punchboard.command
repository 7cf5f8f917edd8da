#!/bin/sh
# Double-click this on macOS, or run it on Linux. It finds Python, installs Punchboard beside itself, and opens the editor.

launcher=$(cd "$(dirname "$0")" && pwd)/$(basename "$0")

# A Linux file manager starts this with no terminal, where nobody could read its messages or stop it.
if [ ! -t 1 ] && [ $# -eq 0 ] && [ -z "$PUNCHBOARD_LAUNCHED" ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
    export PUNCHBOARD_LAUNCHED=1
    for terminal in "x-terminal-emulator -e" "gnome-terminal --" "konsole -e" "xfce4-terminal -x" "xterm -e"; do
        command -v "${terminal% *}" >/dev/null && exec $terminal "$launcher"
    done
fi

stop() {
    printf '%s\n' "$@"
    if [ -t 0 ]; then
        printf 'Press Enter to close this window. '
        read -r _
    fi
    exit 1
}

for python in python3 python3.15 python3.14 python3.13 python3.12 python3.11 python; do
    if "$python" -I -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        "$python" -I -c 'import ensurepip' 2>/dev/null ||
            stop "This Python cannot install anything yet. On Debian or Ubuntu, run: sudo apt install $python-venv"
        echo "Starting Punchboard. Keep this window open while you work."
        "$python" "$(dirname "$launcher")/run.py" edit "$@" || stop "Punchboard could not start, for the reason above."
        exit 0
    fi
done
stop "Punchboard needs Python 3.11 or newer." "Get it from https://www.python.org/downloads/ and then open this file again."
