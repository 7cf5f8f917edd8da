"""Searching the icons, and a sheet on which to see them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from punchboard.art.aliases import ALIASES
from punchboard.art.icons import IconLibrary, built_in_names, icon_key
from punchboard.diagnostics import GameError, Place, Report
from punchboard.files.reading import Folder
from punchboard.files.writing import OutputFile
from punchboard.game.loading import load_game
from punchboard.game.model import Game
from punchboard.geometry import Box
from punchboard.language.colors import INK
from punchboard.language.units import PAPERS
from punchboard.layout.assets import Assets
from punchboard.layout.face import Drawn
from punchboard.layout.lettering import draw_icon, label
from punchboard.pdf.document import Document
from punchboard.text.typesetting import TextStyle

_COLUMNS, _ROWS, _CELL = 7, 10, 26


def plain_assets(target: str | None = None) -> Assets:
    """Gather the built-in icons and fonts, for pages outside any kit. If `target` is a game, its own are added."""
    game = Game("", "", Folder(Path(__file__).parent), Place(""), {})
    with suppress(GameError):
        game = load_game(target) if target else game
    return Assets(game, Report())


def search_icons(icons: IconLibrary, words: Sequence[str]) -> list[str]:
    """Find the names in which each word starts a part, or else those that contain each word. The closest come first."""
    keys = [key for word in words for key in icon_key(word).split("-") if key]
    if not words:
        return list(dict.fromkeys([*icons.own_names(), *ALIASES]))
    if not keys:
        return []
    names = dict.fromkeys([*icons.own_names(), *built_in_names()])
    spelled = {name: f"-{name}-{ALIASES.get(name, '')}" for name in names}
    found = [name for name, text in spelled.items() if all(f"-{key}" in text for key in keys)]
    found = found or [name for name, text in spelled.items() if all(key in text for key in keys)]
    return sorted(found, key=lambda name: (not all(key in name.split("-") for key in keys), name.count("-"), name))


def icon_sheet(assets: Assets, names: Sequence[str]) -> OutputFile:
    document, style = Document("Icons"), TextStyle("sans", 7, align="center")
    for start in range(0, len(names), _COLUMNS * _ROWS):
        marks: list[Drawn] = []
        for at, name in enumerate(names[start : start + _COLUMNS * _ROWS]):
            x, y = 14 + at % _COLUMNS * _CELL, 14 + at // _COLUMNS * _CELL
            marks.append(draw_icon(assets.icons.require(name), Box(x, y, _CELL, 12), INK))
            marks += label(assets.typesetter, f":{name}:", Box(x + 1, y + 13.5, _CELL - 2, 10), style)
        document.add_page(PAPERS["a4"], marks)
    return OutputFile("icons.pdf", document.finish(), document.pages)
