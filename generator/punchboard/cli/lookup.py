"""`icons` and `fonts`: finding a name to use."""

from typing import Annotated

import typer

from punchboard.cli import terminal
from punchboard.cli.command import ForceFlag, Run, command
from punchboard.diagnostics import plural, quote

_MOST = 120


@command("icons sword", "icons dice -o output", loads_game=False)
def icons(
    run: Run,
    words: Annotated[
        list[str] | None, typer.Argument(metavar="WORD...", help="Part of a name. Without it: favourites for games.")
    ] = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", metavar="DIR", help="Also write icons.pdf, to see them.")
    ] = None,
    force: ForceFlag = False,
) -> None:
    """Search the icons. Write one in any text as :name:"""
    from pathlib import Path

    from punchboard.kit.icon_sheet import icon_sheet, plain_assets, search_icons

    assets = plain_assets(".")
    names = search_icons(assets.icons, words or [])
    run.data["icons"] = names
    if not names:
        match = assets.icons.nearest(" ".join(words or []))
        hint = (
            f'did you mean "{match}"?'
            if match
            else "try a plainer word, or put an SVG file in the game's icons/ folder"
        )
        run.report.note("no-match", f"no icon's name has {quote(' '.join(words or []))}", hint=hint)
        return
    shown = [f":{name}:" for name in names[:_MOST]]
    shown += [""] * (-len(shown) % 3)
    run.say(*terminal.table([shown[at :: len(shown) // 3] for at in range(len(shown) // 3)], header=False))
    if len(names) > _MOST:
        run.say(f"... and {plural(len(names) - _MOST, 'more icon')}; add a word to narrow them down")
    if output:
        from punchboard.files.writing import write_files

        run.wrote(write_files(Path(output), [icon_sheet(assets, names)], force=force))


@command("fonts", "fonts gothic", loads_game=False)
def fonts(
    run: Run,
    word: Annotated[str, typer.Argument(metavar="WORD", help="Part of a family's name.", show_default=False)] = "",
) -> None:
    """List the fonts that a game can name: built in, and installed on this computer."""
    from punchboard.text import catalog

    wanted = catalog.squash(word)
    built_in = {name: family for name, family in catalog.BUILT_IN.items() if wanted in catalog.squash(name + family)}
    installed = [name for name in catalog.installed() if wanted in catalog.squash(name)]
    run.data |= {"built_in": list(built_in), "installed": installed}
    if built_in:
        run.say(*terminal.table([("Built in", "(the same on every computer)"), *built_in.items()]), "")
    run.say(terminal.bold("Installed"), *map(terminal.safe, installed or ["(none)"]))
