"""`build`, `count` and `calibrate`."""

import gc
import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from punchboard.cli import terminal
from punchboard.cli.command import (
    GAME_HELP,
    DraftFlag,
    ForceFlag,
    GameArgument,
    OnlyFlag,
    OutputFlag,
    PaperFlag,
    PlayersFlag,
    Run,
    TeamsFlag,
    command,
)
from punchboard.cli.reprinting import describe
from punchboard.diagnostics import Diagnostic, GameError, plural
from punchboard.late_pillow import postpone_pillow

_FOR_DOCUMENTS = ("punchboard.build.documents", "punchboard.rulebook.manuscript", "punchboard.rulebook.pages")
"""A second process imports these while the first imports the rest, and then prints the rulebook."""


def _printing(metavar: str, doc: str) -> Any:
    return typer.Option(metavar=metavar, help=doc, rich_help_panel="Printing")


BacksFlag = Annotated[str | None, _printing("HOW", "duplex (the default), fold, separate, none, or cards for sleeves.")]
FlipFlag = Annotated[
    str | None, _printing("EDGE", "The edge your printer turns the sheet on: long (the default) or short.")
]
BackOffsetFlag = Annotated[
    str | None, _printing("X,Y", "Move the backs right and down, in mm. See: punchboard calibrate")
]
BleedFlag = Annotated[str | None, _printing("MM", "Carry each face on this far beyond the cut.")]
CutterFlag = Annotated[str | None, _printing("MACHINE", "silhouette or cricut: sheets and files for it to cut.")]


@command(
    "build cards.csv",
    "build cards.xlsx --sheet Spells --size tarot",
    "build my-game --paper letter --backs fold",
    'build my-game --only "fruit:Crab Apple" --low-ink',
    "build my-game --changed",
    "build my-game --language fr",
)
def build(
    run: Run,
    games: Annotated[
        list[str] | None, typer.Argument(metavar="GAME...", help=GAME_HELP, show_default="the current folder")
    ] = None,
    output: OutputFlag = None,
    paper: PaperFlag = None,
    backs: BacksFlag = None,
    flip: FlipFlag = None,
    back_offset: BackOffsetFlag = None,
    bleed: BleedFlag = None,
    bleed_around: Annotated[str | None, _printing("WHAT", "piece (the default), or grid to keep shared cuts.")] = None,
    cutter: CutterFlag = None,
    low_ink: Annotated[
        bool, typer.Option("--low-ink", help="Outlines in place of colour.", rich_help_panel="Printing")
    ] = False,
    version_mark: Annotated[
        bool,
        typer.Option("--version-mark", help="Label each front, to tell old from new.", rich_help_panel="Printing"),
    ] = False,
    changed: Annotated[
        bool, typer.Option("--changed", help="Only what differs from what is on the table. See: punchboard printed")
    ] = False,
    only: OnlyFlag = None,
    players: PlayersFlag = None,
    teams: TeamsFlag = None,
    draft: DraftFlag = False,
    force: ForceFlag = False,
) -> None:
    """Make the whole kit, ready to print and cut."""
    gc.set_threshold(0)  # nearly all that a build makes lives to its end, so looking for garbage only takes time
    targets = games or ["."]
    if not only and any(map(_may_have_rulebook, targets)):
        from punchboard.second_process import standing_by

        run.closing.enter_context(standing_by(*_FOR_DOCUMENTS))

    postpone_pillow()

    from punchboard import api
    from punchboard.build import building
    from punchboard.files.writing import safe_name

    make = partial(
        api.build,
        paper=paper,
        backs=backs,
        flip=flip,
        back_offset=back_offset,
        bleed=bleed,
        bleed_around=bleed_around,
        cutter=cutter,
        low_ink=low_ink or None,
        version_mark=version_mark or None,
        only=only or (),
        players=players,
        teams=teams,
        draft=draft,
        force=force,
        changed=changed,
        progress=run.progress,
    )
    folders: set[str] = set()
    run.data["files"] = []
    for target in targets:
        try:
            game = run.load(target)
            folder = output
            if len(targets) > 1:
                name = first = safe_name(game.name)
                while name.casefold() in folders:
                    name = f"{first}-{len(folders) + 1}" if name == first else name + "-again"
                folders.add(name.casefold())
                below = building.REPRINT_FOLDER if changed else ""
                folder = output / name if output else building.default_folder(game, below, name)
            result = make(game, folder)
            diagnostics = result.diagnostics
            run.wrote(result.files)
            if result.changes:
                run.data.setdefault("changes", []).append({"game": target, **result.changes.as_json()})
                if run.lines:
                    run.say("")
                if len(targets) > 1:
                    run.say(terminal.bold(terminal.safe(target)))
                run.say(*describe(result.changes, target))
        except GameError as error:
            diagnostics = error.diagnostics
        run.found(_within(target, found) if len(targets) > 1 else found for found in diagnostics)


def _may_have_rulebook(target: str) -> bool:
    """Guess before the game is read. A wrong guess costs only time."""
    from punchboard.files.reading import CONTENT

    return any(os.path.isfile(os.path.join(folder, target, "rulebook.md")) for folder in ("", CONTENT))  # noqa: PTH113, PTH118 (never raise)


def _within(target: str, found: Diagnostic) -> Diagnostic:
    """Among several games, `game.yaml` alone would not say whose."""
    if found.place is None:
        return found
    folder = Path(target).parent if Path(target).is_file() else Path(target)
    return replace(found, place=replace(found.place, file=(folder / found.place.file).as_posix()))


@command("count cards.csv --by type --by cost", "count my-game --players 3 --paper letter")
def count(
    run: Run,
    game: GameArgument = ".",
    by: Annotated[
        list[str] | None, typer.Option(metavar="COLUMN", help="Break the pieces down by a column. Repeatable.")
    ] = None,
    only: OnlyFlag = None,
    players: PlayersFlag = None,
    teams: TeamsFlag = None,
    paper: PaperFlag = None,
    backs: BacksFlag = None,
    bleed: BleedFlag = None,
    cutter: CutterFlag = None,
) -> None:
    """Count the pieces, and the sheets that they need."""
    from punchboard import api

    result = api.count(
        run.load(game),
        by=by or (),
        only=only or (),
        players=players,
        teams=teams,
        paper=paper,
        backs=backs,
        bleed=bleed,
        cutter=cutter,
    )
    run.found(result.diagnostics)
    run.data |= result.as_json()
    rows = [(c.id, c.kind, c.designs, c.pieces, c.sheets or "-") for c in result.components]
    run.say(*terminal.table([("Component", "Kind", "Designs", "Pieces", "Sheets"), *rows]))
    run.say("", f"{plural(result.pieces, 'piece')} on {plural(result.sheets, 'sheet')}")
    for component in result.components:
        parts = dict.fromkeys((column["header"] or "(no header)", column["part"]) for column in component.columns)
        if all(header == part for header, part in parts):
            continue  # "name (name)" would tell the designer nothing.
        if len(result.components) == 1:
            run.say("", *terminal.table([("Column", "Part"), *parts]))
        else:
            run.say(terminal.safe(f"{component.id}: " + ", ".join(f"{header} ({part})" for header, part in parts)))
    for component in result.components:
        for column, tally in component.by.items():
            most, whole = max(tally.values()), component.pieces
            shares = [
                (value or "(empty)", n, f"{n / whole:4.0%}", terminal.bar(n / most)) for value, n in tally.items()
            ]
            run.say("", *terminal.table([(f"{component.id} by {column}", "Pieces", "", ""), *shares]))


@command("calibrate", "calibrate --paper letter --flip short", "calibrate --back-offset 1.5,-0.5", loads_game=False)
def calibrate(
    run: Run,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="Where to write.")] = Path("output"),
    paper: PaperFlag = None,
    flip: FlipFlag = None,
    back_offset: BackOffsetFlag = None,
    force: ForceFlag = False,
) -> None:
    """Make a two-sided page from which to read your printer's --back-offset."""
    from punchboard.files.writing import write_files
    from punchboard.game.flags import print_flags
    from punchboard.kit.calibration import calibration_page
    from punchboard.sheets.model import PrintSettings

    settings = PrintSettings(**print_flags(paper=paper, flip=flip, back_offset=back_offset))
    run.wrote(write_files(output, [calibration_page(settings)], force=force))
    run.say(f"Print it on both sides at 100%, turning on the {settings.flip} edge, and follow the steps on it.")
