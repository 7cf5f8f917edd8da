"""`auto`, which gives the built-in faces a row's cells by the part that they play."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from punchboard.game import header_words
from punchboard.game.cell_kinds import PLACEHOLDER
from punchboard.game.header_words import as_label, words_of
from punchboard.game.model import Item
from punchboard.language.colors import parse_color
from punchboard.language.translated import base_of
from punchboard.language.values import BLANK, Fields, Record, Text, show, variable_name
from punchboard.layout.column_roles import PALETTE, SYMBOLS, ColumnRoles
from punchboard.tables.model import Column

_SOFTER = {"#ff0000": "#b3261e", "#0000ff": "#1f5f9e", "#008000": "#2e7d4f", "#ffff00": "#f2cf3a", "#ffffff": "#d9d5c7"}
"""A designer who types red or blue in a Color column means a suit, and not the screen's brightest."""
_NESTED_FIGURES = re.compile(r"(?:\w[\w ]{0,15}: [-+]?\d{1,4}(?:, |$))+")
"""A mapping in a YAML or JSON row, such as `stats: {move: 1, health: 4}`, comes as a cell of this form."""


class Auto(Record):
    """Templates see this as `auto`. Its fields are worked out only if one is asked for."""

    def __init__(self, columns: ColumnRoles, item: Item, piece: Fields, given: Mapping[str, Any]) -> None:
        self.columns, self.item, self.piece, self.given = columns, item, piece, given

    @cached_property
    def _fields(self) -> dict[str, object]:
        columns, values, roles = self.columns, self.item.values, self.columns.roles
        found: dict[str, Any] = {
            role: values[roles[role]] if role in roles else self.given.get(role, BLANK)
            for role in ("id", "name", "type", "cost", "art", "icon", "text", "flavor", "back")
        }
        if columns.by_parts:
            found["text"] = self._text() if columns.texts else found["text"]
            if PLACEHOLDER.fullmatch(show(found["art"])) and not columns.picture(found["art"]):
                found["art"] = BLANK
            found |= self._drawable(found["art"], found["icon"]) if "icon" in roles else {}
        art = columns.picture(found["art"])
        found |= {"has_art": art is not None, "cutout": art is not None and art.cutout}
        # Every drawing counts as a cutout, and templates rely on that. One that is painted to its edges is a scene too.
        found["scene"] = art is not None and art.is_scene
        found["has_back_art"] = columns.picture(found["back"]) is not None
        return found | self._colors(show(base_of(found["type"]))) | self._further_columns()

    def _colors(self, kind: str) -> dict[str, object]:
        columns, roles = self.columns, self.columns.roles
        index = columns.types.get(kind.casefold())
        color = columns.as_color(self.item.values[roles["color"]]) if "color" in roles else None
        if color and columns.may_drop and str(color) in _SOFTER and show(self.item.values[roles["color"]]).isalpha():
            color = parse_color(_SOFTER[str(color)])
        several = index is not None and len(columns.types) > 1
        symbol = SYMBOLS[(index or 0) % len(SYMBOLS)] if several else ""
        if index is not None and not self.item.side:
            color = color or columns.game.colors.get(variable_name(kind))
            color = color or (PALETTE[index % len(PALETTE)] if several and "color" not in self.given else None)
        return {
            "color": str(color) if color else self.piece.field("color"),
            "symbol": self.item.side.symbol if self.item.side else symbol,
        }

    def _drawable(self, art: object, icon: object) -> dict[str, object]:
        """An icon cell may name a picture, which stands in for missing art. One that names nothing is left off."""
        if icon == "" or self.columns.icons.find(show(icon)):
            return {}
        return {"icon": BLANK, "art": icon if art == "" and self.columns.picture(icon) else art}

    def _header(self, name: str, header: str) -> str:
        """A row of a table that is stacked below the first has that table's headers."""
        return (self.item.row.labels or {}).get(name, header)

    def _text(self) -> object:
        """Join the text columns, each under its header where that says more than "text"."""
        texts, text = self.columns.texts, ""
        if len(texts) == 1 and not self._needs_label(texts[0]):
            return self.item.values[texts[0].name]
        lead = ""
        for column in texts:
            cell, header = show(self.item.values[column.name]), self._header(column.name, column.header)
            if cell and column.name in self.columns.leads:
                text += f"\n<b>{lead}</b>" if lead else ""
                lead = _named_ability(header, cell)
            elif cell:
                lead = lead or (as_label(header) if self._needs_label(column) else "")
                runs_on = text and not lead and _continues(text, cell, header)
                text += (" " if runs_on else "\n") + (f"<b>{_with_colon(lead)}</b> " if lead else "") + cell
                lead = ""
            elif lead:  # an ability with a name and no text
                text, lead = f"{text}\n<b>{lead}</b>", ""
        return Text((text + (f"\n<b>{lead}</b>" if lead else "")).lstrip("\n"))

    def _needs_label(self, column: Column) -> bool:
        columns = self.columns
        words = [word for word in words_of(self._header(column.name, column.header)) if not word.isdecimal()]
        if all(word in header_words.PLAIN_TEXT_WORDS or word in header_words.LANGUAGE_WORDS for word in words):
            return False
        # A lone text is just the text, unless further sentences stand beside it under their own labels.
        others = len(columns.texts) > 1 or any(not short for _, _, short in columns.others)
        numbered = len({words_of(each.header)[:-1] for each in columns.texts}) == 1 and column.header[-1:].isdecimal()
        return others and not numbered and (len(columns.texts) > 1 or header_words.TEXT_WORDS.isdisjoint(words))

    def _further_columns(self) -> dict[str, object]:
        columns, values = self.columns, self.item.values
        labelled, figures, details = [], [], []
        tags: dict[str, list[str]] = {}
        for name, header, short in columns.others:
            value = values[name]
            if (value == "" and not self.item.is_spare) or name in (columns.dropped or ()):
                continue
            label = self._label(name, header) if columns.by_parts else header
            labelled.append(pair := Fields(label, label=label, value=value))
            if ticked := columns.ticks.get(name):
                if value:
                    tags.setdefault(ticked.group, []).append(_tag(self._header(name, header)))
            elif columns.may_drop and _NESTED_FIGURES.fullmatch(show(value)):
                figures += _nested_figures(label, show(value))
            elif not short:
                details.append(pair)
            elif not (name in columns.mostly_zero and value == 0):
                figures.append(pair)
        tagged = [f"{group}: {', '.join(words)}" for group, words in tags.items() if group]
        return {"labelled": labelled, "figures": figures, "details": details, "tags": [*tags.get("", ()), *tagged]}

    def _label(self, name: str, header: str) -> str:
        column = next(column for column in self.item.table.columns if column.name == name)
        if self.columns.component.parts.get(column) == "icon":
            return ""  # a symbol speaks for itself
        label = as_label(self._header(name, header))
        return f"{column.group}: {label}" if column.group else label

    def field(self, name: str) -> object:
        return self._fields[name]

    def field_names(self) -> Iterable[str]:
        return self._fields


def _continues(text: str, cell: str, header: str) -> bool:
    """Some tools need a column for each line, so a sentence may run on from one numbered column into the next."""
    return header[-1:].isdecimal() and cell[0].islower() and not text.endswith((".", "!", "?", ":"))


def _nested_figures(label: str, cell: str) -> list[Fields]:
    group = "" if label.lower() in ("", "stats", "attributes", "values") else f"{label}: "
    pairs = [entry.split(": ") for entry in cell.removesuffix(", ").split(", ")]
    return [Fields(key, label=group + as_label(key), value=Text(figure)) for key, figure in pairs]


def _named_ability(header: str, name: str) -> str:
    """`Duel name` says when the ability is used, where `Ability name` says nothing more."""
    when = [word for word in as_label(header).split()[:-1] if not word.isdecimal()]
    return name if header_words.TEXT_WORDS.issuperset(words_of(" ".join(when))) else f"{' '.join(when)} – {name}"


def _with_colon(lead: str) -> str:
    return lead if lead.endswith((":", ".", "!", "?")) else lead + ":"


def _tag(header: str) -> str:
    """`is_promo` and `Promo?` are both the tag Promo."""
    label = as_label(header).rstrip("?")
    return as_label(label[3:]) if label.startswith("Is ") else label
