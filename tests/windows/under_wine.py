"""Try Punchboard's wheel and its launcher with a Windows Python under Wine, and compare the PDFs with this system's.

    sudo .venv/bin/python tests/windows/under_wine.py FOLDER [--python 3.11] [TRIAL ...]

It needs x86-64 Linux with debootstrap and micromamba. FOLDER, which must be outside the checkout, receives Debian 13
with its Wine, conda-forge's Python for Windows and the Windows wheels. A later run uses them again. The trials
themselves are in trials.py.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parents[1]
PIP = (sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check")
# Each of these names has letters that the code page of Western Windows lacks.
LAUNCHER_FOLDER = "Punchboard Łódź (1)"
GAMES_FOLDER = "Moje gry Łódź"


def call(*command, **options):
    subprocess.run([str(word) for word in command], check=True, **options)


class Wine:
    """Debian's Wine in a folder of its own. The files for the trials are in `folder`, which Windows sees as `drive`."""

    def __init__(self, work, version):
        self.work, self.version, self.debian = work, version, work / "debian"
        self.folder, self.drive = self.debian / "trial", "Z:\\trial"

    def download(self):
        if not (self.debian / "usr/bin/wine").is_symlink():
            call("debootstrap", "--variant=minbase", "trixie", self.debian)
            call("chroot", self.debian, "apt-get", "install", "-y", "--no-install-recommends", "wine", "wine64")
        if not (python := self.folder / f"python-{self.version}").exists():
            create = "micromamba", "create", "-q", "-y", "-r", self.work / "mamba", "-p", python, "--platform", "win-64"
            channel = "--override-channels", "-c", "conda-forge"
            call(*create, *channel, f"python={self.version}", env=os.environ | {"CONDA_OVERRIDE_WIN": "10"})
        # pip would judge the lock file's markers by this system. The launcher's installation also needs the builder.
        locked = [line.partition(";")[0].strip() for line in (CHECKOUT / "requirements.lock").read_text().splitlines()]
        target = "--platform", "win_amd64", "--python-version", self.version, "--only-binary", ":all:"
        call(*PIP, "download", *target, "--dest", self.folder / "wheels", *locked, "hatchling", "editables")

    def run(self, *command):
        """Return the exit status. The run has its own process namespace, so no wineserver outlives it."""
        environment = {
            "PATH": "/usr/sbin:/usr/bin",
            "HOME": "/root",
            "XDG_RUNTIME_DIR": "/tmp",
            "LANG": "C.UTF-8",
            "WINEPREFIX": "/trial/prefix",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
            "WINEPATH": f"{self.drive}\\python-{self.version};{self.drive}\\python-{self.version}\\Library\\bin",
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": f"{self.drive}\\wheels",
            "PIP_COMPILE": "false",
        }
        apart = "unshare", "--pid", "--kill-child", "--mount-proc", f"--root={self.debian}", "--wd=/trial"
        # Wine counts the cores in /sys. The mount is seen by this run alone.
        script = 'mount -t sysfs -o ro sysfs /sys; wine "$@"; status=$?; wineserver -k; exit $status'
        # Windows' Python cannot use a Linux file or terminal for its output, but it can use a pipe.
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen([*apart, "sh", "-c", script, "sh", *command], env=environment, **pipes) as process:
            for line in process.stdout:
                print(line.decode(errors="replace").rstrip(), flush=True)
        return process.returncode

    def install_wheel(self):
        """Return the Python that has it."""
        shutil.rmtree(self.folder / "dist", ignore_errors=True)
        call(*PIP, "wheel", "--no-deps", "--wheel-dir", self.folder / "dist", CHECKOUT)
        wheel, venv = f"dist\\{next((self.folder / 'dist').iterdir()).name}", f"venv-{self.version}"
        python = f"{self.drive}\\{venv}\\Scripts\\python.exe"
        if (self.folder / venv / "Scripts/punchboard.exe").exists():
            failed = self.run(python, "-m", "pip", "install", "-q", "--force-reinstall", "--no-deps", wheel)
        else:
            failed = self.run(f"{self.drive}\\python-{self.version}\\python.exe", "-m", "venv", venv)
            failed = failed or self.run(python, "-m", "pip", "install", "-q", wheel)
        if failed:
            sys.exit("The wheel could not be installed.")
        return python

    def copy_checkout(self):
        """Copy the files that a downloaded ZIP has, for the launcher to install."""
        copy = self.folder / LAUNCHER_FOLDER
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(CHECKOUT, copy, ignore=shutil.ignore_patterns(".*", "node_modules", "output", "__pycache__"))


def compare_pdfs(windows, linux):
    """Return whether each PDF that was made on Linux has the same bytes under Wine."""
    made = sorted(path.relative_to(linux) for path in linux.rglob("*.pdf"))
    same = [
        name
        for name in made
        if (windows / name).exists() and (windows / name).read_bytes() == (linux / name).read_bytes()
    ]
    for name in made:
        print("same     " if name in same else "DIFFERENT", name)
    return bool(made) and same == made


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=lambda name: Path(name).resolve())
    parser.add_argument("trials", nargs="*", help="the names of functions in trials.py; all of them by default")
    parser.add_argument("--python", default="3.11", help="the version of Python for Windows")
    asked = parser.parse_intermixed_args()
    if asked.folder.is_relative_to(CHECKOUT):
        parser.error("name a folder outside the checkout")

    wine = Wine(asked.folder, asked.python)
    wine.download()
    wine.run("--version")
    python = wine.install_wheel()
    wine.copy_checkout()
    games, reference = wine.folder / GAMES_FOLDER, asked.folder / "linux" / GAMES_FOLDER
    for folder in games, reference:
        shutil.rmtree(folder, ignore_errors=True)
    trials = f"{wine.drive}\\{LAUNCHER_FOLDER}\\tests\\windows\\trials.py"
    failed = wine.run(python, trials, f"{wine.drive}\\{GAMES_FOLDER}", *asked.trials)
    if printing := [name for name in ("build", "export", "large_deck") if name in (asked.trials or [name])]:
        environment = os.environ | {"PYTHONPATH": str(CHECKOUT / "generator")}
        call(sys.executable, HERE / "trials.py", reference, *printing, env=environment)
        failed = not compare_pdfs(games, reference) or failed
    sys.exit(1 if failed else 0)


if __name__ == "__main__":
    main()
