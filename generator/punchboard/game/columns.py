"""A designer's corrections to the guess of each column's part: `columns:` in game.yaml, `--column` and `--hide`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from punchboard.diagnostics import Place, Problem, Report, listing, quote, suggest
from punchboard.files.picture_index import PICTURE_NAME, PictureIndex
from punchboard.game.column_guess import Guess, guess_parts
from punchboard.game.model import Component, Item
from punchboard.language import schema
from punchboard.language.expressions import Phrase
from punchboard.language.schema import Key
from punchboard.language.values import variable_name
from punchboard.language.yaml_nodes import Node
from punchboard.tables.model import Column, DataTable

Choices = Mapping[str, Sequence[Node]]
"""For each key of `columns:`, these are the headers that it names."""

_Read = TypeVar("_Read", bound=DataTable | None)

_ONE_COLUMN = {
    "id": "a code that tells designs apart, printed small",
    "name": "the title",
    "type": "the kind of card, which gives it a colour",
    "cost": "the number in the corner",
    "art": "the picture",
    "icon": "an icon's name",
    "color": "the card's colour",
    "flavor": "a line in italics",
    "count": "the number of copies",
    "back": "the picture or words on the back",
}
_SEVERAL_COLUMNS = {
    "text": "the rules text, in this order",
    "value": "printed with their labels",
    "hide": "left off the built-in faces",
}
PARTS = (*_ONE_COLUMN, "text", "value", "hidden")
_HEADER = schema.unread(schema.SCALAR_JSON)
_ONE_HEADER = schema.Form(lambda node, report: [node], schema.SCALAR_JSON)
COLUMN_KEYS: schema.Keys = {
    **{key: Key(_ONE_HEADER, f"the column that holds {doc}; or none") for key, doc in _ONE_COLUMN.items()},
    **{
        key: Key(schema.list_of(_HEADER, lone=True), f"the columns that are {doc}")
        for key, doc in _SEVERAL_COLUMNS.items()
    },
}
_FLAGS = Place("")
"""This is the place of a choice that was given as a flag."""


def read_column_flags(columns: Mapping[str, str | Iterable[str]], hide: Iterable[str]) -> Choices:
    """Read `--column` and `--hide` into the form that `columns:` is read into."""
    choices: dict[str, list[Node]] = {}
    for part, given in [*columns.items(), ("hide", hide)]:
        key = part.strip().lower().replace("our", "or").replace("hidden", "hide")
        if key not in COLUMN_KEYS:
            raise Problem("bad-option", f"--column: {quote(part)} is not a part", hint=suggest(part, PARTS, "parts"))
        for header in [given] if isinstance(given, str) else given:
            choices.setdefault(key, []).append(Node(header, _FLAGS))
        if key in _ONE_COLUMN and len(choices.get(key, ())) > 1:
            raise Problem("bad-option", f"--column: only one column can be the {key}", hint="give it once")
    return choices


def read_with_choices(read: Callable[[str | None, Report], _Read], choices: Choices, report: Report) -> _Read:
    """Read a table so that its count column agrees with the designer's choices.

    `read` is given the header of the count column, or None to guess it. If the guess takes a column that was chosen for
    another part, the table is read again with no count column, and only that reading's problems are reported.
    """
    found = Report()
    count = schema.text_of(choices["count"][0]) if choices.get("count") else None
    try:
        table = read(count, found)
        if count is None and _counts_by_a_printed_column(table, choices):
            found = Report()
            table = read("none", found)
    finally:
        report.extend(found)
    return table


def _counts_by_a_printed_column(table: DataTable | None, choices: Choices) -> bool:
    if table is None or table.count_column is None:
        return False
    printed = (node for key, nodes in choices.items() if key != "hide" for node in nodes)
    return any(_column_called(schema.text_of(node), table) == table.count_column for node in printed)


def with_parts(component: Component, pictures: PictureIndex, report: Report) -> Component:
    """Give every column its part. A table in a file of its own is guessed at; one in game.yaml goes by its keys."""
    table, choices = component.table, component.settings.get("columns", {})
    chosen = _chosen_parts(choices, table, report)
    # A column that names each row's template or back is not for the front.
    for part, phrase in ("back", component.back), ("hidden", component.front):
        if phrase and (column := _column_called(phrase.name or "", table)) and part not in choices:
            chosen.setdefault(column, part)
    if (turning := component.settings.get("orientation")) and (column := _column_called(turning.name or "", table)):
        chosen.setdefault(column, "hidden")
    if "data" in component.settings:
        guess = guess_parts(table, chosen, choices.keys(), pictures)
    else:
        guess = _by_keys(component, chosen, choices)
    _leave_off_unused_back(component, guess, chosen)
    roles, items = component.roles, component.items
    # A component with a template of its own keeps the names that its rulebook and rules were written against.
    if choices or ("data" in component.settings and component.front is None):
        roles = roles_of(guess.parts)
        # Unless the designer chooses another, a design keeps the id that it has in records of what was printed.
        # A better guess at its title does not rename it for a rules.py or a check, either.
        differs = any(roles.get(role) != component.roles.get(role) for role in ("id", "name"))
        if "id" in choices:
            items = make_items(component.id, table, roles)
        elif differs and (choices or not table.cautious):
            renamed = zip(make_items(component.id, table, roles), items, strict=True)
            items = tuple(replace(new, id=old.id) for new, old in renamed)
    back = component.back
    if (
        back is None
        and "back" in roles
        and component.kind != "board"
        and (component.front is None or "back" in choices)
    ):
        back = _back_from(roles["back"], table, component.place)
    return replace(component, parts=guess.parts, left_off=guess.reasons, roles=roles, items=items, back=back)


def prints_back_column(component: Component, column: Column) -> bool:
    """Tell whether the component's `back:` is taken from this column."""
    back = component.back
    return back is not None and (back.source == "row-back" or bool(back.names & {column.name, "item", "auto"}))


def _leave_off_unused_back(component: Component, guess: Guess, chosen: Mapping[Column, str]) -> None:
    for column, part in guess.parts.items():
        if part == "back" and column not in chosen and component.back and not prints_back_column(component, column):
            guess.parts[column], guess.reasons[column] = "hidden", "game.yaml gives the back"


def roles_of(parts: Mapping[Column, str]) -> dict[str, Column]:
    """Map each part that has a place of its own on a face, such as the name or the art, to its first column."""
    return {part: column for column, part in reversed(list(parts.items())) if part not in ("count", "value", "hidden")}


def make_items(component: str, table: DataTable, roles: Mapping[str, Column]) -> tuple[Item, ...]:
    telling = [column for column in table.columns if column != table.count_column]
    items = []
    for index, row in enumerate(table.rows):
        key, name = (str(row.values[roles[role].name]) if role in roles else "" for role in ("id", "name"))
        name = name or key or " ".join(" ".join(str(row.values[column.name]) for column in telling).split())[:60]
        items.append(Item(component, index, key or name, name, row.values, row, table))
    return tuple(items)


def _by_keys(component: Component, chosen: Mapping[Column, str], choices: Choices) -> Guess:
    table, parts = component.table, dict(chosen)
    for part, column in component.roles.items():
        if part not in choices:
            parts.setdefault(column, part)
    for column in table.columns:
        parts.setdefault(column, "count" if column == table.count_column else "hidden" if column.private else "value")
    return Guess(parts, {})


def _column_called(header: str, table: DataTable) -> Column | None:
    """Find a column by its header, in any letter case, or else by its letter in the spreadsheet."""
    found = [column for column in table.columns if header and column.header == header]
    found += [column for column in table.columns if column.name == variable_name(header)]
    found += [column for column in table.columns if column.letter == header]
    return found[0] if found else None


def _chosen_parts(choices: Choices, table: DataTable, report: Report) -> dict[Column, str]:
    chosen: dict[Column, str] = {}
    for key, nodes in choices.items():
        part = "hidden" if key == "hide" else key
        for node in nodes:
            with report.catching(None if node.place == _FLAGS else node.place):
                column = _chosen_column(key, node, table, report)
                if column and chosen.setdefault(column, part) != part:
                    message = f"the column {quote(column.header)} is given two parts, {listing((chosen[column], part))}"
                    raise Problem("bad-option" if node.place == _FLAGS else "bad-value", message, hint="keep one")
    return chosen


def _chosen_column(key: str, node: Node, table: DataTable, report: Report) -> Column | None:
    header = schema.text_of(node)
    column = _column_called(header, table)
    if column is None and header.strip().lower() not in ("none", ""):
        message = f"no column {quote(header)} in {table.file}"
        hint = suggest(header, (column.header or column.name for column in table.columns), "columns")
        if node.place == _FLAGS:
            raise Problem("bad-option", f"{'--hide' if key == 'hide' else '--column'}: {message}", hint=hint)
        if key != "hide":
            raise Problem("unknown-column", message, hint=hint)
        report.warn("unknown-column", f"there is {message} to hide", node.place, hint)
    if key == "count" and column != table.count_column:
        raise Problem("bad-value", "the count can be chosen only for a table in a file", hint="call that key count")
    return None if column == table.count_column else column


def _back_from(column: Column, table: DataTable, place: Place) -> Phrase:
    """A row's back is the picture that its cell names, or else the cell's words. An empty cell gives none."""
    cell = f"item[{column.name!r}]"
    if all(PICTURE_NAME.fullmatch(str(row.values[column.name]) or "none.png") for row in table.rows):
        return Phrase(f"{{{{ {column.name if column.name.isidentifier() else cell} }}}}", place)
    return Phrase(f"{{{{ 'row-back' if {cell} != '' else 'none' }}}}", place)
