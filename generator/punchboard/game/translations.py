"""`text@fr` columns and `title@fr` keys: setting them apart, and putting one language's in place."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from punchboard.diagnostics import Problem, Report, listing, nearest, plural, quote
from punchboard.files.picture_index import PICTURE_NAME
from punchboard.files.reading import Folder
from punchboard.game.columns import make_items, with_parts
from punchboard.game.computed import formulas, with_computed
from punchboard.game.model import Component, Game, Item
from punchboard.game.roles import find_roles
from punchboard.language.translated import Translated
from punchboard.language.values import BLANK, Flag, Value, number, show, variable_name
from punchboard.language.yaml_nodes import Node
from punchboard.tables.model import Column, DataTable, Row

GAME_WORDING = ("title", "tagline", "time", "age")
"""These keys at the top of game.yaml can be translated with `@fr`. In a component, only `title` can."""

# Three-letter codes are listed, so that a column such as `damage@max` stays a column.
_CODE = r"(?:[a-z]{2}|ast|ceb|fil|fur|gsw|haw|nds|tlh|tok|yue)(?:[-_][a-z0-9]{2,8}){0,2}"
_TAGGED = re.compile(rf"(.*\S)\s*@\s*({_CODE})\s*", re.IGNORECASE | re.DOTALL)
_RULEBOOK = rf"(?i).+\.({_CODE})\.md"
_NOT_WORDS = re.compile(r":[\w-]+:|\{\{.*?\}\}|</?\w+>")
_WORD = r"[^\W\d_]{2}|[\u3040-\ud7af]"
"""This is slow to compile, so that waits for a translation."""


def _code(text: str) -> str:
    return text.strip().lower().replace("_", "-")


class Translator:
    """Sets the translations apart as a game loads, and applies those of the language asked for, if any."""

    def __init__(self, language: str | None, folder: Folder, report: Report) -> None:
        self.folder = folder
        self.language, self.report = None if language is None else _code(language), report
        parts = self.language.split("-") if self.language else []
        self._wanted = ["-".join(parts[:length]) for length in range(len(parts), 0, -1)]
        """These codes are tried in order, such as `fr-ca` and then `fr`."""
        self._known: set[str] = set()
        self._gaps = Report()

    def split_keys(self, node: Node, keys: tuple[str, ...]) -> tuple[Node, dict[str, str]]:
        """Return the mapping without its translations of `keys`, and the language's text for those that have one."""
        if not isinstance(node.value, dict):
            return node, {}
        kept, texts = {}, {}
        for name, child in node.value.items():
            if (tagged := _TAGGED.fullmatch(name)) and tagged[1] in keys and isinstance(child.value, str):
                self._known.add(_code(tagged[2]))
                texts[tagged[1], _code(tagged[2])] = child.value
            else:
                kept[name] = child
        chosen = {key: text for code in reversed(self._wanted) for key in keys if (text := texts.get((key, code)))}
        return replace(node, value=kept), chosen

    def split_columns(self, component: Component, game: Game | None = None) -> tuple[Component, Component]:
        """Return the component as written, and in the language. Neither has the translations as columns.

        Given the `game`, both gain their computed columns.
        """
        written = component.table
        table, versions = self._without_translations(written)
        if table is not written:
            roles = find_roles(table)
            component = replace(component, table=table, roles=roles, items=make_items(component.id, table, roles))
        if game:
            component = with_computed(component, game, self.report)
        component = with_parts(component, self.folder.pictures, self.report)
        if not self.language:
            return component, component
        sources = {name: [found[code] for code in self._wanted if code in found] for name, found in versions.items()}
        sources = {name: columns for name, columns in sources.items() if columns}
        self._list_missing_columns(component, sources)
        items = (self._item(component, item, written.rows[item.index], sources) for item in component.items)
        return component, replace(component, items=tuple(items)) if sources else component

    def finish(self, game: Game, complete: bool) -> None:
        """Report what is untranslated. `complete` is false if some component could not be read."""
        if self.language is None:
            return
        if not game.lone_table:
            files = (path for pattern in ("*.*.[mM][dD]", "*/*.*.[mM][dD]") for path in game.folder.root.glob(pattern))
            self._known.update(_code(found[1]) for path in files if (found := re.fullmatch(_RULEBOOK, path.name)))
        if complete and self._known.isdisjoint(self._wanted):
            code = self.language if re.fullmatch(_CODE, self.language) else "fr"
            hint = f"add a column such as text@{code}"
            if self._known:
                hint = f"use {listing(sorted(self._known), 'or')}, or leave --language out for the game's own"
            raise Problem("bad-option", f"--language: nothing is translated into {quote(self.language)}", hint=hint)
        for gap in self._gaps:
            self.report.add(gap)

    def _without_translations(self, table: DataTable) -> tuple[DataTable, dict[str, dict[str, Column]]]:
        """Take the translated columns out. They are returned too, by the column they translate and then by language."""
        tags = {column: tag for column in table.columns if (tag := _TAGGED.fullmatch(column.header))}
        tags = {column: tag for column, tag in tags.items() if variable_name(tag[1]) and column != table.count_column}
        if not tags:
            return table, {}
        own = [column.name for column in table.columns if column not in tags]
        kept: dict[str, tuple[Column, Column]] = {}
        versions: dict[str, dict[str, Column]] = {}
        for column in table.columns:
            if column not in tags:
                kept[column.name] = column, column
                continue
            header, name, code = tags[column][1], variable_name(tags[column][1]), _code(tags[column][2])
            self._known.add(code)
            if name not in own and name not in kept:
                if meant := nearest(name, own, cutoff=0.75):
                    message = f"{quote(column.header)} is left out, since there is no column {quote(header)}"
                    place = replace(table.rows[0].place, line=None) if table.rows else None
                    self.report.warn("stray-translation", message, place, f'did you mean "{meant}@{code}"?')
                    continue
                # Of text@en and text@fr, with no plain text, the first is the base.
                kept[name] = Column(header, name, column.letter), column
            versions.setdefault(name, {}).setdefault(code, column)
        rows = tuple(
            replace(row, values={name: row.values[source.name] for name, (_, source) in kept.items()})
            for row in table.rows
        )
        return replace(table, columns=tuple(column for column, _ in kept.values()), rows=rows), versions

    def _item(self, component: Component, item: Item, row: Row, sources: Mapping[str, list[Column]]) -> Item:
        values, columns = dict(item.values), {}
        for name, choices in sources.items():
            if column := next((column for column in choices if row.values[column.name] != ""), None):
                values[name], columns[name] = _in_place(component, name, values[name], row.values[column.name]), column
            elif row.count and _has_words(values[name]):
                message = f"{quote(item.name, 40)}: {name} is not translated, so it prints as {quote(values[name], 30)}"
                hint = f"fill in its {choices[0].header}; copy the text if it stays the same"
                self._gaps.warn("untranslated", message, row.place_of(choices[0]), hint)
        named = component.roles.get("name")
        title = Translated(show(values[named.name]), item.name) if named and named.name in columns else item.name
        return replace(item, name=title, values=values, sources=columns)

    def _list_missing_columns(self, component: Component, sources: Mapping[str, list[Column]]) -> None:
        if component.settings.keys().isdisjoint(("data", "items", "combine")):
            return  # It has no table, so its one name is not a cell.
        for role in ("name", "type", "text", "flavor"):
            column = component.roles.get(role)
            if column is None or column.name in sources or column.name in formulas(component):
                continue
            if cells := sum(_has_words(row.values[column.name]) for row in component.table.rows if row.count):
                message = f"{column.name} of {component.id} is not translated ({plural(cells, 'cell')})"
                hint = f"add a column {column.header or column.name}@{self.language}"
                self._gaps.warn("untranslated", message, component.place, hint)


def _has_words(value: Any) -> bool:
    if not isinstance(value, str) or isinstance(value, Flag) or PICTURE_NAME.fullmatch(value):
        return False
    return bool(re.search(_WORD, _NOT_WORDS.sub("", value)))


def _in_place(component: Component, name: str, base: Value, translation: Value) -> Value:
    """Make the value of a translated cell. It shows the translation, but counts and compares as the base does."""
    text = show(translation)
    if isinstance(base, Flag):
        return Flag(text, base.truth)
    if not isinstance(base, str):
        return number(base, text)
    pictured = any(role in ("art", "icon") and column.name == name for role, column in component.roles.items())
    expanded = name in component.expand and "{" in base + text
    if base is BLANK or pictured or expanded or PICTURE_NAME.fullmatch(base):
        return translation
    return Translated(text, base[:])
