"""`export`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from punchboard.cli import terminal
from punchboard.cli.command import DraftFlag, ForceFlag, GameArgument, OnlyFlag, PlayersFlag, Run, TeamsFlag, command
from punchboard.diagnostics import Problem, plural


def _for_shops(*names: str, **settings: Any) -> Any:
    return typer.Option(*names, rich_help_panel="For --to pdf", **settings)


@command(
    "export cards.csv --to png --dpi 600",
    "export my-game --to gamecrafter",
    "export my-game --to pdf --cmyk shop.icc",
    "export my-game --to vtt --players 4",
    "export my-game --to tts --base-url https://example.com/my-game/",
)
def export(
    run: Run,
    game: GameArgument = ".",
    to: Annotated[
        str,
        typer.Option(
            metavar="WHERE",
            help="png, pdf, vtt (VirtualTabletop), tts (Tabletop Simulator), gamecrafter or mpc (MakePlayingCards).",
        ),
    ] = "png",
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="DIR", help="Where to write.", show_default="output/<game>/<where>"),
    ] = None,
    dpi: Annotated[
        int | None, typer.Option(metavar="N", help="Pixels to the inch.", show_default="300; 200 for vtt and tts")
    ] = None,
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="For tts: the web folder to which you will upload the images.")
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="For vtt and tts: the same seed gives the same deal.", show_default="1"),
    ] = None,
    bleed: Annotated[
        str | None, _for_shops(metavar="MM", help="Carry each face on this far beyond the cut.", show_default="1/8 in")
    ] = None,
    backs: Annotated[
        str | None, _for_shops(metavar="WHERE", help="after each front (the default), before it, separate or none.")
    ] = None,
    copies: Annotated[
        str | None, _for_shops(metavar="HOW", help="repeat their pages (the default), or list them in the manifest.")
    ] = None,
    cmyk: Annotated[
        Path | None, _for_shops(metavar="PROFILE.icc", help="Convert to CMYK with the shop's colour profile.")
    ] = None,
    ink_limit: Annotated[
        int | None, _for_shops(metavar="PERCENT", help="With --cmyk: the most that the four inks may add up to.")
    ] = None,
    pdfx: Annotated[bool, _for_shops("--pdfx", help="With --cmyk: write PDF/X-1a, without transparency.")] = False,
    only: OnlyFlag = None,
    players: PlayersFlag = None,
    teams: TeamsFlag = None,
    draft: DraftFlag = False,
    force: ForceFlag = False,
) -> None:
    """Make pictures of the pieces, files for a print service, or a game for an online table."""
    from punchboard import api

    run.data["files"] = []
    if game in ("png", "pdf", "tts", "vtt", "gamecrafter", "mpc") and not Path(game).exists():
        raise Problem("bad-option", f'there is no game called "{game}"', hint=f"write punchboard export --to {game}")
    result = api.export(
        run.load(game),
        output,
        to=to,
        dpi=dpi,
        base_url=base_url,
        bleed=bleed,
        backs=backs,
        copies=copies,
        cmyk=cmyk,
        ink_limit=ink_limit,
        pdfx=pdfx,
        seed=seed,
        only=only or (),
        players=players,
        teams=teams,
        draft=draft,
        force=force,
        progress=run.progress,
    )
    run.found(result.diagnostics)
    run.data["files"] = [file.as_json() for file in result.files]
    suffix, noun = (".pdf", "PDF") if to.lower() == "pdf" else (".png", "picture")
    made, last = sum(file.path.suffix == suffix for file in result.files), result.files[-1].path
    if to.lower() == "vtt":
        run.say(
            f"Wrote {terminal.bold(terminal.safe(last))}",
            "Open a room in VirtualTabletop, add this file to its game shelf, and send friends the room's address.",
        )
        return
    run.say(f"Wrote {terminal.bold(terminal.safe(last))} and {plural(made, noun)}")
    if to.lower() == "tts":
        run.say(
            f"Copy {terminal.safe(last.name)} and {terminal.safe(last.stem)}.png to Saves/Saved Objects"
            " in Tabletop Simulator's folder.",
            f"Upload the other pictures and any rulebook to {terminal.safe(base_url)}"
            if base_url
            else "Only this computer can see the pictures. To play online, host them and use --base-url.",
        )
