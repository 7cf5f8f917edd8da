"""The keys of game.yaml that name a table's columns: `columns:`, `expand:`, and `count:` under `data:`."""

from collections.abc import Callable, Sequence
from typing import Any

from punchboard.editor.cards_source import CardsSource
from punchboard.edits import yaml_text
from punchboard.game.model import Component
from punchboard.language.values import variable_name
from punchboard.tables.model import Column

_LISTS = ("text", "value", "hide")


def spelled_parts(component: Component) -> dict[str, Any]:
    """Spell every column's part as `columns:` takes it."""
    spelled: dict[str, Any] = {}
    for column, part in component.parts.items():
        key, header = part.replace("hidden", "hide"), _spelled(column)
        spelled[key] = [*spelled.get(key, []), header] if key in _LISTS else header
    return spelled


def choosing_part(source: CardsSource, column: Column, part: str | None) -> Callable[[str], str]:
    """Make the change of game.yaml that gives the column a part, or with None leaves it to the guess."""

    def choose(text: str) -> str:
        path, header = (*source.path, "columns"), _spelled(column)
        choices = _renamed(yaml_text.get_value(text, path) or {}, _naming(source, column, None))
        key = "hide" if part == "hidden" else part
        if key == "text" and key not in choices:
            # Naming one text column would otherwise put the guessed ones out.
            texts = (own for own, its in source.component.parts.items() if its == "text" and own != column)
            choices[key] = [_spelled(own) for own in texts]
        if key:
            choices[key] = [*_listed(choices.get(key)), header] if key in _LISTS else header
        return yaml_text.set_value(text, path, choices) if choices else yaml_text.delete(text, path)

    return choose


def with_mentions(text: str, source: CardsSource, column: Column, header: str | None) -> str:
    """Make the keys that name a column give its new header. With None, they no longer name it."""
    return _with_names(text, source, _naming(source, column, header))


def without_letters(text: str, source: CardsSource) -> str:
    """Name by its header each column that is named by its letter, since letters shift as columns come and go."""

    def name(given: Any) -> Any:
        column = _called(str(given), source.component.table.columns)
        return _spelled(column) if column and column.letter == given else given

    return _with_names(text, source, name)


def _spelled(column: Column) -> str:
    """A column that has no header, or repeats another's, goes by the name that expressions use."""
    return column.header if variable_name(column.header) == column.name else column.name


def _called(given: str, columns: Sequence[Column]) -> Column | None:
    by_name = (column for column in columns if column.name == variable_name(given))
    return next(by_name, None) or next((column for column in columns if column.letter == given), None)


def _naming(source: CardsSource, column: Column, instead: str | None) -> Callable[[Any], Any]:
    def name(given: Any) -> Any:
        called = _called(str(given), source.component.table.columns)
        return instead if (called.name if called else variable_name(str(given))) == column.name else given

    return name


def _with_names(text: str, source: CardsSource, name: Callable[[Any], Any]) -> str:
    entries = yaml_text.get_value(text, source.path) or {}
    if entries.get("columns") and isinstance(entries["columns"], dict):
        path, choices = (*source.path, "columns"), _renamed(entries["columns"], name)
        text = yaml_text.set_value(text, path, choices) if choices else yaml_text.delete(text, path)
    for path, holder, key in (source.path, entries, "expand"), ((*source.path, "data"), entries.get("data"), "count"):
        if isinstance(holder, dict) and key in holder:
            kept = _renamed({key: holder[key]}, name)
            text = yaml_text.set_value(text, (*path, key), kept[key]) if kept else yaml_text.delete(text, (*path, key))
    return text


def _renamed(choices: dict[str, Any], name: Callable[[Any], Any]) -> dict[str, Any]:
    """Pass each header through `name`. One that becomes None is dropped, and so is a key that is left with none."""
    kept = {}
    for key, value in choices.items():
        if not _listed(value):
            kept[key] = value
        elif headers := [header for header in map(name, _listed(value)) if header is not None]:
            kept[key] = headers if isinstance(value, list) else headers[0]
    return kept


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
