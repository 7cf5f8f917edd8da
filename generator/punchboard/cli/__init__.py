"""The command line. Its modules import the rest of Punchboard inside their commands, so that `--help` is quick."""

import errno
import gc
import os
import sys


def main() -> None:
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
    from punchboard.cli.app import app

    for stream in sys.stdout, sys.stderr:
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace")  # an old console must not turn a card's name into a crash
    app(prog_name="punchboard")


def _give_up_printing(error: OSError) -> None:
    """End a run whose standard output or standard error cannot be written to."""
    try:
        if not isinstance(error, BrokenPipeError):
            print(f"error: cannot print the result: {error.strerror or error}", file=sys.stderr)
            print("  hint: free some space on the disk, or send the output somewhere else", file=sys.stderr, flush=True)
    finally:
        os._exit(1)  # an ordinary exit would try the stream again, and complain of it
