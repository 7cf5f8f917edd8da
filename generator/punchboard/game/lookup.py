"""The tables under `tables:` as expressions see them, and `lookup`, which finds one row by its cells."""

from collections.abc import Iterable, Iterator, Sequence

from punchboard.diagnostics import Problem, listing, quote, suggest
from punchboard.language.sandbox import spend
from punchboard.language.translated import base_of
from punchboard.language.values import BLANK, Flag, Record, cell, show

_EXAMPLE = "write it as lookup(factions, name=faction).motto"

LookupIndex = dict[tuple[object, ...], list[Record]]
"""An index holds rows by their cells in the columns that are searched."""


class ReferenceTable:
    """Expressions see this as a list of rows. It is not in the box, so it is never printed, counted or dealt."""

    def __init__(self, name: str, rows: Sequence[Record]) -> None:
        self.name, self.rows = name, rows
        self.indexes: dict[tuple[str, ...], LookupIndex] = {}

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Record]:
        spend(len(self.rows) // 100)
        return iter(self.rows)

    def __getitem__(self, position: int | slice) -> object:
        return self.rows[position]

    def __str__(self) -> str:
        return show(list(self.rows))


class _EmptyRow(Record):
    """An empty cell finds this row, which has the same columns as `like` and nothing in them."""

    def __init__(self, like: Record) -> None:
        self.like = like

    def field(self, name: str) -> object:
        self.like.field(name)
        return BLANK

    def field_names(self) -> Iterable[str]:
        return self.like.field_names()

    def unknown_field(self, name: str) -> Problem:
        return self.like.unknown_field(name)

    def __bool__(self) -> bool:
        return False

    def __str__(self) -> str:
        return ""


def comparable(value: object) -> object:
    """Make cells equal that a spreadsheet's lookup would take for the same: `Red` and `red`, or 3 and 3.0."""
    if isinstance(value, Flag):
        value = value.truth
    found = cell(" ".join(show(base_of(value)).split()))
    return found.casefold() if isinstance(found, str) else float(found)


def lookup(table: object = None, /, *stray: object, **wanted: object) -> Record:
    """Find the one row of a table, or design of a component, that has these cells."""
    if stray or not wanted or isinstance(table, str) or not isinstance(table, Iterable):
        raise Problem("bad-value", "lookup needs a table, and then a column and its value", hint=_EXAMPLE)
    columns, key = tuple(wanted), tuple(map(comparable, wanted.values()))
    index, name = _index(table, columns), getattr(table, "name", "the list")
    rows = index.get(key, [])
    if len(rows) == 1:
        return rows[0]
    if index and "" in key:
        return _EmptyRow(next(iter(index.values()))[0])
    asked = listing(f"{column} {quote(show(base_of(value)))}" for column, value in wanted.items())
    if rows:
        hint = "remove the repeats, or look up by a further column too"
        raise Problem("ambiguous-row", f"{len(rows)} rows of {name} have {asked}", hint=hint)
    known = (show(base_of(some[0].field(columns[0]))) for some in index.values())
    hint = suggest(show(base_of(wanted[columns[0]])), dict.fromkeys(known), f"values of {columns[0]}")
    hint = hint if len(columns) == 1 else f"add such a row to {name}, or correct the cells"
    raise Problem("missing-row", f"no row of {name} has {asked}", hint=hint)


def _index(table: Iterable[object], columns: tuple[str, ...]) -> LookupIndex:
    kept = table.indexes if isinstance(table, ReferenceTable) else {}
    if columns not in kept:
        rows = list(table)
        spend(0 if isinstance(table, ReferenceTable) else len(rows))
        if not all(isinstance(row, Record) for row in rows):
            raise Problem("bad-value", "lookup needs a table or a component to look in", hint=_EXAMPLE)
        index: LookupIndex = {}
        # The copies of a design are all the one record.
        for row in dict.fromkeys(row for row in rows if isinstance(row, Record)):
            index.setdefault(tuple(comparable(_cell(row, column)) for column in columns), []).append(row)
        kept[columns] = index
    return kept[columns]


def _cell(row: Record, column: str) -> object:
    try:
        return row.field(column)
    except KeyError:
        raise row.unknown_field(column) from None
