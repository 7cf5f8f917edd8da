"""`rulebook`."""

from typing import Annotated

import typer

from punchboard.cli.command import (
    DraftFlag,
    ForceFlag,
    GameArgument,
    OutputFlag,
    PaperFlag,
    PlayersFlag,
    Run,
    TeamsFlag,
    command,
)


@command("rulebook my-game", "rulebook my-game --booklet --paper letter", "rulebook my-game --html")
def rulebook(
    run: Run,
    game: GameArgument = ".",
    output: OutputFlag = None,
    booklet: Annotated[bool, typer.Option("--booklet", help="Half-size pages, in order to fold and staple.")] = False,
    html: Annotated[bool, typer.Option("--html", help="One web page that reads well on a phone.")] = False,
    paper: PaperFlag = None,
    low_ink: Annotated[bool, typer.Option("--low-ink", help="Outlines in place of colour.")] = False,
    players: PlayersFlag = None,
    teams: TeamsFlag = None,
    draft: DraftFlag = False,
    force: ForceFlag = False,
) -> None:
    """Make the rulebook and other documents alone: as pages, a booklet or a web page."""
    from punchboard import api

    run.data["files"] = []
    result = api.rulebook(
        run.load(game),
        output,
        booklet=booklet,
        html=html,
        paper=paper,
        low_ink=low_ink or None,
        players=players,
        teams=teams,
        draft=draft,
        force=force,
    )
    run.found(result.diagnostics)
    run.wrote(result.files)
    if booklet:
        run.say("Print the booklet on both sides at 100%, turning on the short edge. Fold the stack, and staple it.")
