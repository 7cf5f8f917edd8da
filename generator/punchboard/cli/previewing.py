"""`preview` and `pull`."""

from contextlib import suppress
from typing import Annotated

import typer

from punchboard.cli import terminal
from punchboard.cli.command import ForceFlag, GameArgument, PaperFlag, PlayersFlag, Run, TeamsFlag, command
from punchboard.diagnostics import plural

Port = Annotated[
    int | None, typer.Option(metavar="N", min=0, max=65535, help="Serve on this port.", show_default="a free one")
]


@command("preview cards.xlsx", "preview my-game --players 3", "preview my-game --port 9000 --no-open")
def preview(
    run: Run,
    game: GameArgument = ".",
    port: Port = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Do not open the browser.")] = False,
    players: PlayersFlag = None,
    teams: TeamsFlag = None,
    paper: PaperFlag = None,
) -> None:
    """Show every piece in the browser, redrawn at each save."""
    import signal
    import threading
    import time
    import webbrowser

    from punchboard.game.flags import print_flags
    from punchboard.kit.plan import KitOptions
    from punchboard.preview.session import Preview
    from punchboard.preview.snapshot import Subject

    options = KitOptions(print_flags(paper=paper), players, teams)
    with suppress(KeyboardInterrupt), Preview(Subject(game, run.load_options(), options), port) as live:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        run.data["address"] = live.address
        typer.echo(f"Previewing at {terminal.bold(live.address)} (Ctrl+C to stop)", err=run.flags["json"])
        if not no_open:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[live.address], daemon=True).start()
        while True:
            time.sleep(60)


@command("pull", "pull my-game", loads_game=False)
def pull(run: Run, game: GameArgument = ".", force: ForceFlag = False) -> None:
    """Refresh the tables that are linked to Google Sheets."""
    from punchboard.project import pull

    run.data["files"] = []
    result = pull.pull(game, force)
    run.found(result.diagnostics)
    for table in result.tables:
        run.data["files"].append(table.as_json())
        name, rows = terminal.bold(terminal.safe(table.path)), plural(table.rows, "row")
        run.say(f"Updated {name} ({rows})" if table.changed else f"{name} is up to date ({rows})")
