"""What run.py installs, with stand-ins for pip and for the making of .venv."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

ROOT = Path(__file__).parents[1]


class Checkout:
    """A copy of run.py and the files that it reads. It notes the commands that run.py starts, and runs none."""

    def __init__(self, folder):
        for name in "run.py", "pyproject.toml", "requirements.lock", "requirements-dev.lock":
            shutil.copy(ROOT / name, folder)
        spec = importlib.util.spec_from_file_location("run", folder / "run.py")
        self.script = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(self.script)
        self.script.subprocess = SimpleNamespace(call=self._call)
        self.script.signal = SimpleNamespace(SIGINT=2, signal=lambda number, handler: None)
        self.script.venv = SimpleNamespace(create=self._create)
        self.folder, self.commands, self.statuses = folder, [], {}

    def _call(self, command, **options):
        module = command[command.index("-m") + 1 :]
        self.commands.append(module)
        return self.statuses.get(module[0], 0)

    def _create(self, folder, with_pip):
        self.script.PYTHON.parent.mkdir(parents=True, exist_ok=True)
        self.script.PYTHON.touch()

    def installs(self, *arguments):
        """Run the script, and return the names of the lock files that it gave to pip."""
        self.commands.clear()
        self.script.main(list(arguments))
        return [Path(command[command.index("-r") + 1]).name for command in self.commands if command[0] == "pip"]


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


@pytest.mark.parametrize("arguments", [["build", "cards.csv"], ["build", "test"], ["playtest"], ["--version"], []])
def test_a_command_installs_only_the_product(checkout, arguments):
    assert checkout.installs(*arguments) == ["requirements.lock"]
    assert checkout.commands[-1] == ["punchboard", *arguments]
    assert checkout.installs(*arguments) == []


def test_the_tests_add_the_tools_once(checkout):
    checkout.installs("build")
    assert checkout.installs("test", "-k", "boards") == ["requirements-dev.lock"]
    assert checkout.commands[-1] == ["pytest", "-n", "auto", "-k", "boards"]
    assert checkout.installs("build") + checkout.installs("test") == []


def test_a_build_after_the_tests_installs_nothing(checkout):
    assert checkout.installs("test") == ["requirements-dev.lock"]
    assert checkout.installs("build") == []


@pytest.mark.parametrize(
    ("changed", "installed"),
    [
        ("pyproject.toml", ["requirements.lock", "requirements-dev.lock"]),
        ("requirements.lock", ["requirements.lock", "requirements-dev.lock"]),
        ("requirements-dev.lock", ["requirements-dev.lock"]),
    ],
)
def test_a_changed_file_is_installed_by_the_command_that_needs_it(checkout, changed, installed):
    checkout.installs("test")
    with (checkout.folder / changed).open("a") as file:
        file.write("\n")
    assert checkout.installs("build") + checkout.installs("test") == installed


def test_a_failed_installation_runs_nothing_and_is_tried_again(checkout):
    checkout.statuses["pip"] = 1
    with pytest.raises(SystemExit, match="installation failed"):
        checkout.installs("build")
    assert [command[0] for command in checkout.commands] == ["pip"]
    checkout.statuses.clear()
    assert checkout.installs("build") == ["requirements.lock"]


def test_the_checkout_is_found_from_a_folder_whose_name_is_not_ascii(tmp_path):
    (folder := tmp_path / "Łukasz").mkdir()
    checkout, link = Checkout(folder), folder / ".venv/Lib/site-packages/_editable_impl_punchboard.pth"
    link.parent.mkdir(parents=True)
    link.write_text(str(folder / "generator"), "utf-8")
    checkout.installs("build")
    assert (link.parent / link.read_text("ascii").strip()).resolve() == (folder / "generator").resolve()


def test_nothing_is_imported_from_the_current_folder(checkout):
    commands = []
    checkout.script.subprocess.call = lambda command, **options: commands.append(command[1:4])
    checkout.script.main(["build"])
    assert commands == [["-P", "-m", "pip"], ["-P", "-m", "punchboard"]]


def test_the_exit_status_is_the_commands_own(checkout):
    checkout.statuses["punchboard"] = 2
    assert checkout.script.main(["build", "--no-such-flag"]) == 2


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_is_left_to_the_command(tmp_path):
    script = Checkout(tmp_path).script
    script.PYTHON.parent.mkdir(parents=True)
    script.PYTHON.write_text("#!/bin/sh\ntrap 'sleep 0.5; echo tidied; exit 130' INT\nkill -INT 0\n")
    script.PYTHON.chmod(0o755)
    (script.VENV / "installed").write_text(script.fingerprint(script.PRODUCT_LOCK))
    code = "import runpy, signal\nsignal.signal(2, signal.default_int_handler)\n"  # a test runner may be ignoring it
    code += "runpy.run_path('run.py', run_name='__main__')"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, cwd=tmp_path, start_new_session=True)
    assert (result.returncode, result.stdout, result.stderr) == (130, b"tidied\n", b"")
