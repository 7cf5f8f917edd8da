"""The command line. Its modules import the rest of Punchboard inside their commands, so that `--help` is quick."""

import errno
import gc
import io
import os
import sys


def main() -> None:
    gc.set_threshold(0)  # no garbage is looked for before a command's work or after it; the work has its own setting
    try:
        try:
            _run()
        finally:
            if sys.stdout:
                sys.stdout.flush()  # now, while a failure can still be put into words
    except KeyboardInterrupt:
        sys.exit(130)  # before a command began, or after it ended; commands report their own interruption
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EPIPE, errno.EIO, errno.EBADF):
            raise
        _give_up_printing(error)
    finally:
        gc.freeze()  # spares Python a last search for garbage as it exits


def _run() -> None:
    from punchboard.cli.app import make_app

    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # For a file or a pipe, Windows would choose a code page that lacks most of the world's letters.
            keep = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            # An old console must not turn a card's name into a crash.
            stream.reconfigure(encoding=None if keep else "utf-8", errors="replace")
    arguments = expand_paths(sys.argv[1:]) if sys.platform == "win32" else None
    app = make_app(*sys.argv[1:2])
    app(arguments, prog_name="punchboard", windows_expand_args=False)


def expand_paths(words: list[str]) -> list[str]:
    """Expand `~`, `*` and `?`, which the shells of Windows leave to each program.

    Typer's own expansion goes further: it reads `cards[1].csv` as `cards1.csv`, and `$$` in a value as `$`.
    """
    from glob import glob

    expanded = []
    for word in words:
        path = os.path.expanduser(word) if word[:2] in ("~", "~/", "~\\") else word  # noqa: PTH111
        expanded += sorted(glob(path.replace("[", "[[]"), recursive=True)) or [path]  # noqa: PTH207
    return expanded


def _give_up_printing(error: OSError) -> None:
    """End a run whose standard output or standard error cannot be written to."""
    try:
        if not isinstance(error, BrokenPipeError):
            print(f"error: cannot print the result: {error.strerror or error}", file=sys.stderr)
            print("  hint: free some space on the disk, or send the output somewhere else", file=sys.stderr, flush=True)
    finally:
        os._exit(1)  # an ordinary exit would try the stream again, and complain of it
