"""Running Punchboard as a Windows user does: through cmd.exe, in a console that takes Ctrl+C, and from a browser."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

PUNCHBOARD = str(Path(sysconfig.get_path("scripts"), "punchboard"))
PATIENCE = 900

# Ctrl+C can be sent only from within a console, and then reaches every process there.
_PRESS_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1])) and kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def run(command, status=0, typed=b"", **options):
    """Return all that the command printed."""
    done = subprocess.run(command, input=typed, capture_output=True, timeout=PATIENCE, **options)
    printed = (done.stdout + done.stderr).decode(errors="replace")
    assert done.returncode == status and "Traceback" not in printed, f"{command} gave {done.returncode}:\n{printed}"
    return printed


def punchboard(*arguments, **options):
    return run([PUNCHBOARD, *arguments], **options)


def cmd(line, **options):
    """Run a line as it would be typed in cmd.exe."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    return run(line, shell=True, env=os.environ | {"PATH": path}, **options)


def until(holds):
    deadline = time.monotonic() + PATIENCE
    while not (result := holds()):
        assert time.monotonic() < deadline, "nothing more happens"
        time.sleep(0.1)
    return result


class Console:
    """A program that is running in a console of its own."""

    def __init__(self, process, log):
        self.process, self._log = process, log

    def printed(self):
        return self._log.read_text("utf-8", errors="replace")

    def wait_for(self, holds):
        until(lambda: holds() or self.process.poll() is not None)
        assert self.process.poll() is None, f"it ended with {self.process.returncode}:\n{self.printed()}"

    def page(self):
        self.wait_for(lambda: "Ctrl+C to stop" in self.printed())
        return Page(*re.search(r"(http://127\.0\.0\.1:\d+)/\?key=(\S+)", self.printed()).groups())

    def stop(self, *statuses):
        """Press Ctrl+C, and expect one of these exit statuses and no traceback."""
        run([sys.executable, "-c", _PRESS_CTRL_C, str(self.process.pid)])
        status = self.process.wait(120)
        assert status in statuses and "Traceback" not in self.printed(), f"it gave {status}:\n{self.printed()}"


@contextmanager
def console(command, **options):
    handle, log = tempfile.mkstemp(".log")
    streams = {"stdin": subprocess.DEVNULL, "stdout": handle, "stderr": handle}
    with subprocess.Popen(command, creationflags=subprocess.CREATE_NO_WINDOW, **streams, **options) as process:
        os.close(handle)
        running = Console(process, Path(log))
        try:
            yield running
        except Exception:
            print(running.printed()[-3000:])
            raise
        finally:
            process.kill()


class Page:
    """Makes the requests that the editor's or the table's page would."""

    def __init__(self, origin, key):
        self._origin, self._key = origin, key
        self._opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def send(self, path, body=None, accepted=True):
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        request = urllib.request.Request(self._origin + path, data, {"X-Punchboard-Key": self._key})
        try:
            answer = self._opener.open(request, timeout=PATIENCE)
        except urllib.error.HTTPError as refusal:
            answer = refusal
        with answer:
            data = answer.read()
        assert (answer.status == 200) == accepted, f"{path} gave {answer.status}: {data[:2000]}"
        return data

    def get(self, path):
        return json.loads(self.send(path))

    def post(self, path, /, **body):
        return json.loads(self.send(path, body))["result"]

    def refused(self, path, **body):
        return json.loads(self.send(path, body, accepted=False))["error"]
