"""Running resvg in a process of its own, since a drawing can crash it or keep it busy for hours."""

import json
import subprocess
import sys

from punchboard.diagnostics import Problem, plural

MAX_SECONDS = 60

_PROGRAM = """
import faulthandler, json, sys, resvg_py
faulthandler.dump_traceback_later(float(sys.argv[1]), exit=True)
try:
    sys.stdout.buffer.write(bytes(resvg_py.svg_to_bytes(**json.load(sys.stdin))))
except ValueError as error:
    sys.stdout.buffer.write(str(error).encode())
    sys.exit(1)
"""


def draw_svg(name: str, **options: object) -> bytes:
    """Return the drawing as a PNG. `options` are those of `resvg_py.svg_to_bytes`."""
    # -P keeps the working folder, which may be a stranger's game, off the path for imports.
    # The program is told when to end itself, in case this process is killed first.
    command = [sys.executable, "-P", "-c", _PROGRAM, str(MAX_SECONDS + 1)]
    try:
        done = subprocess.run(command, input=json.dumps(options).encode(), capture_output=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired:
        message = f"{name} takes more than {plural(MAX_SECONDS, 'second')} to draw"
        raise Problem("too-large", message, hint="remove its filter effects, or save it as PNG") from None
    if done.returncode:
        why = done.stdout.decode(errors="replace")[:200] or "something in it is vast, or nested too deeply"
        raise Problem("bad-image", f"cannot draw {name}: {why}", hint="save it again as plain SVG, or as PNG")
    return done.stdout
