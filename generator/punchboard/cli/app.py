"""The list of commands."""

from typing import Annotated

import typer

from punchboard import __version__
from punchboard.cli import (
    building,
    checking,
    editing,
    exporting,
    lookup,
    play,
    playing,
    previewing,
    project,
    reprinting,
    rulebooks,
    tuning,
)
from punchboard.cli.command import examples, register

app = typer.Typer(
    help="Print-and-play kits from a spreadsheet. Start with: punchboard build cards.csv",
    epilog=examples(
        "build cards.csv",
        "new my-game --from cards.csv",
        "build my-game --paper letter",
        "build --help",
    ),
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"punchboard {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    pass


register(app, "Make", editing.edit, project.new, building.build, building.count, rulebooks.rulebook, exporting.export)
register(app, "Test", checking.check, checking.simulate, playing.playtest, tuning.tune, play.play)
register(app, "Revise", previewing.preview, previewing.pull, reprinting.printed)
register(app, "Help", project.list_examples, lookup.icons, lookup.fonts, building.calibrate, project.schema)
