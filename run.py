"""Run Punchboard from this checkout with nothing but Python installed.

    python run.py build cards.csv    any punchboard command
    python run.py test               the tests; further arguments go to pytest

The first run makes .venv and installs the versions in requirements.lock. Only `test` installs
requirements-dev.lock, which holds the same versions and the development tools.
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PRODUCT_LOCK = "requirements.lock"
TOOLS_LOCK = "requirements-dev.lock"


def fingerprint(lock: str) -> str:
    """Return a text that changes whenever that lock file has to be installed again, as when the checkout moves."""
    return hashlib.sha256((ROOT / lock).read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()


def install(with_tools: bool) -> None:
    lock, stamp = TOOLS_LOCK if with_tools else PRODUCT_LOCK, VENV / "installed"
    if PYTHON.exists() and stamp.exists() and fingerprint(lock) in stamp.read_text().split():
        return
    what = "Punchboard, its libraries and the development tools" if with_tools else "Punchboard and its libraries"
    print(f"Installing {what} into .venv ...", file=sys.stderr)
    stamp.unlink(missing_ok=True)  # an installation that stops half way leaves neither the old versions nor the new
    if not PYTHON.exists():
        venv.create(VENV, with_pip=True)
    # -P keeps the current folder, which may be a stranger's game, off the import path.
    pip = [str(PYTHON), "-P", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "-r", str(ROOT / lock), "-e", str(ROOT)], stdout=sys.stderr):
        sys.exit("The installation failed. Check the network connection, delete .venv and try again.")
    link_by_relative_path()
    stamp.write_text(f"{fingerprint(PRODUCT_LOCK)}\n{fingerprint(lock)}\n")


def link_by_relative_path() -> None:
    """Rewrite the file by which .venv finds Punchboard, so that it holds nothing but ASCII.

    pip puts the checkout's whole path there in UTF-8, and older Pythons on Windows read that in the system's code page.
    Under a user name such as Łukasz or José they would not find Punchboard, or would not start at all.
    """
    for link in VENV.rglob("*punchboard.pth"):
        link.write_text(os.path.relpath(ROOT / "generator", link.parent) + "\n")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is what an older Python meets first)
        sys.exit("Punchboard needs Python 3.11 or newer.")
    testing = arguments[:1] == ["test"]
    install(with_tools=testing)
    # The command answers Ctrl-C itself. Raising it here too would kill the command while it tidies up.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    if testing:
        return subprocess.call([str(PYTHON), "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    return subprocess.call([str(PYTHON), "-P", "-m", "punchboard", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
