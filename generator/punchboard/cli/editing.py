"""`edit`."""

from contextlib import suppress
from typing import Annotated

import typer

from punchboard.cli.command import GAME_HELP, Run, command
from punchboard.cli.serving import NoOpenFlag, PortFlag, serve_until_stopped


@command("edit", "edit my-game", "edit cards.xlsx", loads_game=False)
def edit(
    run: Run,
    game: Annotated[str | None, typer.Argument(metavar="GAME", help=GAME_HELP, show_default="the start page")] = None,
    port: PortFlag = None,
    no_open: NoOpenFlag = False,
) -> None:
    """Make and change a game in the browser."""
    from punchboard.editor.app import Editor

    with suppress(KeyboardInterrupt), Editor(game, port) as editor:
        serve_until_stopped(run, "Editing", editor.address, no_open)
