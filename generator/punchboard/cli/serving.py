"""What the commands that serve a page share."""

import sys
from collections.abc import Sequence
from typing import Annotated, TextIO

import typer

from punchboard.cli import terminal
from punchboard.cli.command import Run

PortFlag = Annotated[
    int | None, typer.Option(metavar="N", min=0, max=65535, help="Serve on this port.", show_default="a free one")
]
NoOpenFlag = Annotated[bool, typer.Option("--no-open", help="Do not open the browser.")]


def serve_until_stopped(
    run: Run, doing: str, address: str, no_open: bool, more: Sequence[str] = (), output: TextIO | None = None
) -> None:
    """Tell the address and open it, then wait for Ctrl+C or a request to end, which raise `KeyboardInterrupt`.

    `more` lines follow the address. They all go to `output`, or else to standard output.
    """
    import signal
    import threading
    import time
    import webbrowser

    signal.signal(signal.SIGTERM, signal.default_int_handler)
    run.data["address"] = address
    lines = [f"{doing} at {terminal.bold(address)} (Ctrl+C to stop)", *more]
    typer.echo("\n".join(lines), sys.stderr if run.flags["json"] else output)
    if not no_open:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
    while True:
        time.sleep(60)
