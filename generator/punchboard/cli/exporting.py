"""`export`."""

from pathlib import Path
from typing import Annotated

import typer

from punchboard.cli import terminal
from punchboard.cli.command import DraftFlag, ForceFlag, GameArgument, OnlyFlag, PlayersFlag, Run, TeamsFlag, command
from punchboard.diagnostics import Problem, plural


@command(
    "export cards.csv --to png --dpi 600",
    "export my-game --to gamecrafter",
    "export my-game --to tts --base-url https://example.com/my-game/",
)
def export(
    run: Run,
    game: GameArgument = ".",
    to: Annotated[
        str,
        typer.Option(metavar="WHERE", help="png, tts (Tabletop Simulator), gamecrafter, or mpc (MakePlayingCards)."),
    ] = "png",
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", help="Where to write.", show_default="output/<game>/<where>"),
    ] = None,
    dpi: Annotated[
        int | None, typer.Option(metavar="N", help="Pixels to the inch.", show_default="300; 200 for tts")
    ] = None,
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="For tts: the web folder to which you will upload the images.")
    ] = None,
    only: OnlyFlag = None,
    players: PlayersFlag = None,
    teams: TeamsFlag = None,
    draft: DraftFlag = False,
    force: ForceFlag = False,
) -> None:
    """Make pictures of the pieces, files for a print service, or a game for Tabletop Simulator."""
    from punchboard import api

    run.data["files"] = []
    if game in ("png", "tts", "gamecrafter", "mpc") and not Path(game).exists():
        raise Problem("bad-option", f'there is no game called "{game}"', hint=f"write punchboard export --to {game}")
    result = api.export(
        run.load(game),
        output,
        to=to,
        dpi=dpi,
        base_url=base_url,
        only=only or (),
        players=players,
        teams=teams,
        draft=draft,
        force=force,
        progress=run.progress,
    )
    run.found(result.diagnostics)
    run.data["files"] = [file.as_json() for file in result.files]
    pictures, last = sum(file.path.suffix == ".png" for file in result.files), result.files[-1].path
    run.say(f"Wrote {terminal.bold(terminal.safe(last))} and {plural(pictures, 'picture')}")
    if to.lower() == "tts":
        run.say(
            f"Copy {terminal.safe(last.name)} and {terminal.safe(last.stem)}.png to Saves/Saved Objects"
            " in Tabletop Simulator's folder.",
            f"Upload the other pictures to {terminal.safe(base_url)}"
            if base_url
            else "Only this computer can see the pictures. To play online, host them and use --base-url.",
        )
