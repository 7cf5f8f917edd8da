"""`new --from`: a game round a copy of a card list, with the guess at its columns written down to be corrected."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from punchboard.art import icons
from punchboard.diagnostics import GameError, Problem, Report, quote
from punchboard.files.reading import read_bytes
from punchboard.files.writing import OutputFile
from punchboard.game.columns import COLUMN_KEYS
from punchboard.game.loading import LoadOptions, load_game
from punchboard.game.model import Component, Game
from punchboard.game.parameters import RESERVED
from punchboard.language.values import show, variable_name
from punchboard.layout.assets import Assets
from punchboard.layout.column_notes import report_columns
from punchboard.project.new import STARTER, starter_game_file, yaml_text
from punchboard.tables.model import Column
from punchboard.tables.options import OPTION_KEYS
from punchboard.tables.reading import card_sheets

_CARD = "templates/card.yaml"


def from_table(folder: Path, table: str, options: LoadOptions, report: Report) -> list[OutputFile]:
    """Make the game's files: a component for the table, or for each sheet that is a card list, and their pictures."""
    decks = _decks(table, options, report)
    first = decks[0][0]
    names = _component_names([_cards(game) for game, _ in decks])
    entries = (
        _component(name, game, its_options, first) for name, (game, its_options) in zip(names, decks, strict=True)
    )
    text = starter_game_file(folder)
    # The starter's colours and rules speak of its own cards, so the colours become a comment and the rules go.
    text = re.sub(r"(?m)^colors:\n(  .*\n)+", lambda block: textwrap.indent(block[0], "#"), text)
    text = (
        text[: text.index("  cards:\n")]
        + "\n".join(entries)
        + text[text.index("\n  #coins") : text.rindex("\n# Checks")]
    )
    own = [
        OutputFile("game.yaml", text.encode(errors="replace")),
        OutputFile(_CARD, _template(first).encode(errors="replace")),
    ]
    pictures = {name: path for game, _ in decks for name, path in _pictures(game)}
    file = _cards(first).table.file
    copied = {file: first.folder.root / file, **pictures}
    # A game that is started beside its table, or above it, has some of these in their places already.
    needed = {name: path for name, path in copied.items() if (folder / name).resolve() != path.resolve()}
    return [*own, *(OutputFile(name, read_bytes(path, name)) for name, path in needed.items())]


def _cards(game: Game) -> Component:
    (cards,) = game.components.values()
    return cards


def _decks(table: str, options: LoadOptions, report: Report) -> list[tuple[Game, LoadOptions]]:
    """Load the table as a lone one, once for each of its sheets that is wanted."""
    game = load_game(table, options)
    if not game.lone_table:
        hint = "name a CSV file or a workbook"
        raise Problem("bad-option", f"--from: {quote(table)} is a game, not a table", hint=hint)
    file = _cards(game).table.file
    sheets = [] if options.table.sheet or options.columns else card_sheets(game.folder.root / file, file)
    decks = list(_sheets(table, sheets, options, report)) if len(sheets) > 1 else []
    for deck, _ in decks or [(game, options)]:
        for found in deck.diagnostics:
            report.add(found)
        report.stop_if_failed()
        report_columns(Assets(deck, Report()).column_roles(_cards(deck)), report, in_game_yaml=True)
    return decks or [(game, options)]


def _sheets(
    table: str, sheets: Sequence[str], options: LoadOptions, report: Report
) -> Iterator[tuple[Game, LoadOptions]]:
    """One faulty sheet, such as an old draft, does not keep the others out of the game."""
    for sheet in sheets:
        its_options = options._replace(table=replace(options.table, sheet=sheet))
        try:
            game = load_game(table, its_options)
            game.report().stop_if_failed()
            yield game, its_options
        except GameError as error:
            first = next(found for found in error.diagnostics if found.severity == "error")
            message = f"the sheet {quote(sheet)} is left out, since {first.message}"
            report.warn("sheet-left-out", message, first.place, "mend it, and add it under components: like the others")


def _component_names(decks: Sequence[Component]) -> list[str]:
    if len(decks) == 1:
        return ["cards"]
    names: list[str] = []
    for deck in decks:
        name = variable_name(deck.table.sheet or "")
        name = name if name.isidentifier() else f"cards_{name}".rstrip("_")
        while name in (*names, *RESERVED, "hand_size"):
            name += "_cards"
        names.append(name)
    return names


def _component(name: str, game: Game, options: LoadOptions, first: Game) -> str:
    cards, face = _cards(game), _face(game)
    given = {key: value for key in OPTION_KEYS if (value := getattr(options.table, key)) is not None}
    if any(found.code == "rows-left-out" for found in game.diagnostics):
        given["rows"] = "designs"  # a component with a template of its own would keep them
    if cards.table.count_column:
        given.pop("count", None)  # it stands under columns:
    data = ", ".join(f"{key}: {yaml_text(value)}" for key, value in {"file": cards.table.file, **given}.items())
    lines = [
        "kind: card",
        *([f"title: {yaml_text(cards.table.sheet)}"] if name != "cards" else []),
        f"size: {options.size or 'poker'} # or bridge, tarot, mini-euro, 63 x 88 mm...",
        f"data: {f'{{ {data} }}' if given else yaml_text(cards.table.file)} # a CSV file or a workbook",
        *_columns(cards, options),
        "front: card # drawn by templates/card.yaml" if face == _face(first) else f"front: {face}",
    ]
    if "back" not in cards.roles:
        lines.append("back: plain # or stripes, lattice, emblem, a picture file, or a template of your own")
    return f"  {name}:\n" + "".join(f"    {line}\n" for line in lines)


def _columns(cards: Component, options: LoadOptions) -> list[str]:
    """Write each column's part. Any that is not named prints as a value, so only chosen values are listed."""
    lines = []
    for key in COLUMN_KEYS:
        part = "hidden" if key == "hide" else key
        in_order = cards.parts if part == "text" else cards.table.columns
        named = [_reference(column, cards) for column in in_order if cards.parts.get(column) == part]
        if key == "value" and key not in options.columns:
            continue
        if named:
            lines.append(f"  {key}: {named[0] if len(named) == 1 and key != 'hide' else '[' + ', '.join(named) + ']'}")
        elif key in options.columns:
            lines.append(f"  {key}: none")
    return ["columns: # each column's part; any other prints with its header as its label", *lines] if lines else []


def _reference(column: Column, cards: Component) -> str:
    """Name a column by its header, unless it has none or shares it."""
    shared = sum(other.header == column.header for other in cards.table.columns) > 1
    word = column.name if shared or not column.header else column.header
    return word if re.fullmatch(r"[^\W\d]\w*(?: \w+)*", word) else yaml_text(word)


def _face(game: Game) -> str:
    return Assets(game, Report()).column_roles(_cards(game)).face


def _template(game: Game) -> str:
    def usage(name: str) -> str:
        return name if name.isidentifier() and name == variable_name(name) else f"item['{name}']"

    text = (STARTER / _CARD).read_text(encoding="utf-8")
    names = ", ".join(f"{{{{ {usage(column.name)} }}}}" for column in _cards(game).table.columns if column.header)
    lines = [f"# Your columns: {names}" if line.startswith("# Your columns") else line for line in text.split("\n")]
    # A table of ranks and suits, say, keeps the face that it had alone.
    if (face := _face(game)) != "card":
        lines = [line for line in lines if " id: " not in line]
        lines[0] = f"# The front of a card. It starts from the built-in {face}."
    return "\n".join(lines).replace("\nextends: card\n", f"\nextends: {face}\n")


def _pictures(game: Game) -> Iterator[tuple[str, Path]]:
    """List the icons and pictures that the table uses, each with the path that it is to have in the game."""
    cards, gallery, root = _cards(game), Assets(game, Report()).gallery, game.folder.root.resolve()
    with Report().catching():
        for name in game.folder.files_in(icons.FOLDER) or ():
            if path := game.folder.find(name):
                yield name, path
    columns = [cards.roles[role] for role in ("art", "icon", "back") if role in cards.roles]
    for cell in dict.fromkeys(show(row.values[column.name]) for column in columns for row in cards.table.rows):
        with Report().catching():  # the build will say what is wrong with it
            if cell and (path := gallery.locate(cell)):
                yield (path.relative_to(root).as_posix() if path.is_relative_to(root) else _new_path(cell, path)), path


def _new_path(cell: str, path: Path) -> str:
    """A picture from another folder keeps as much of its path as the cell gives, which tells it from its namesakes."""
    depth = len([part for part in PurePosixPath(cell.replace("\\", "/")).parts if part not in ("..", "/")])
    return "/".join(path.parts[-depth:]) if 1 < depth <= 3 else f"art/{path.name}"
