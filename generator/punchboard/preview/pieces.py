"""The designs that the page lists, under keys that outlast an edit."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from punchboard.diagnostics import Diagnostic, quote
from punchboard.game.contents import Stock
from punchboard.game.model import Component, Item
from punchboard.language.values import show
from punchboard.text.markup import plain_name


class ListedDesign(NamedTuple):
    component: Component
    item: Item
    copies: int

    def as_json(self, key: str) -> dict[str, object]:
        item = self.item
        name = plain_name(f"{item.name} ({item.side})" if item.side and not item.is_spare else item.name)
        cells = [show(item.values[column.name]) for column in self.component.table.columns]
        where = {"place": str(item.row.place), "row": item.index}
        return {"key": key, "name": name, "copies": self.copies, "cells": cells, **where}


def list_pieces(stocks: Mapping[Component, Sequence[Stock]]) -> dict[str, ListedDesign]:
    pieces, seen = {}, Counter[str]()
    for component, listed in stocks.items():
        for item, copies in listed:
            key = f"{component.zone}/{item.id}/{item.side.number if item.side else 0}"
            seen[key] += 1
            pieces[f"{key}/{seen[key]}"] = ListedDesign(component, item, copies)
    return pieces


def concerned(diagnostics: Iterable[Diagnostic], pieces: Mapping[str, ListedDesign]) -> dict[Diagnostic, list[str]]:
    """Find, for each diagnostic, the keys of the pieces whose row it points at."""
    by_line: dict[tuple[str, int | None], dict[str, Item]] = defaultdict(dict)
    for key, piece in pieces.items():
        if piece.item.is_spare:
            continue
        row = piece.item.row
        for place in (row.place, *(row.cell_places or {}).values()):
            by_line[place.file, place.line][key] = piece.item
    keys = {}
    for found in diagnostics:
        items = by_line.get((found.place.file, found.place.line), {}) if found.place else {}
        # Rows share a line under `combine:`, and on different sheets of a workbook.
        shared = len({(item.component, item.index) for item in items.values()}) > 1
        keys[found] = [key for key, item in items.items() if not shared or quote(item.name, 40) in found.message]
    return keys


def finding(found: Diagnostic, keys: Sequence[str] = ()) -> dict[str, object]:
    """Turn a diagnostic into the JSON that the page reads."""
    place = {"place": str(found.place or ""), "excerpt": found.place.excerpt if found.place else ""}
    return {**found.as_json(), "pieces": keys, **place}
