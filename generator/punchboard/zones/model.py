"""Expressions see a zone as a list of pieces, and narrow it by `column=value` or by a formula in quotes."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from typing import TYPE_CHECKING, Any

from jinja2 import nodes

from punchboard.diagnostics import Place, Problem, quote
from punchboard.game.contents import Stock
from punchboard.game.model import Component, Item
from punchboard.language.expressions import Expression, Scope, parse_expression, running
from punchboard.language.sandbox import spend
from punchboard.language.translated import NAMING
from punchboard.language.values import BLANK, Fields, Record, show, variable_name
from punchboard.zones.catalog import Catalog

if TYPE_CHECKING:
    from punchboard.game.boards.model import BoardGraph

MAX_FORMULAS = 200
"""One catalog caches the results of at most this many formulas."""


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class _InPlay(Item):
    """This wraps a piece that is asked for by position, as in `deck.top`.

    Chance decides which piece that is, so it has the columns of every component that may be in its zone.
    """

    piece: Item


class ZoneView(Record):
    """A zone holds pieces in order, top first. If players, teams or spaces own it, it has a pile for each."""

    def __init__(
        self,
        name: str,
        catalog: Catalog,
        piles: Sequence[list[Any]],
        board: "BoardGraph | None" = None,
        owner: str | None = None,
    ) -> None:
        self.name, self.catalog, self._piles, self.board, self.owner = name, catalog, piles, board, owner
        self.whole = self
        """If this is one player's or team's share of a zone, `whole` is the zone with everyone's piles."""

    @property
    def piles(self) -> Sequence[list[Any]]:
        return self._piles

    @property
    def pieces(self) -> list[Any]:
        piles = self.piles
        return piles[0] if len(piles) == 1 else list(chain.from_iterable(piles))

    def holding(self, pieces: list[Any]) -> "ZoneView":
        """Make a zone like this one that holds just these pieces."""
        return ZoneView(self.name, self.catalog, [pieces], self.board if self.owner is None else None)

    def keeping(self, column: str, accepted: frozenset[Any]) -> list[Any]:
        return _keeping(self.pieces, self.catalog, column, accepted)

    @cached_property
    def spaces(self) -> "ZoneView":
        if self.board is None:
            hint = "name a component of kind board that has a grid, a track or a map"
            raise Problem("bad-value", f"{self.name} is not a board with spaces", hint=hint)
        catalog = Catalog(f"the spaces of {self.name}", self.board.spaces, self.catalog.report)
        return ZoneView(self.name, catalog, [list(self.board.spaces)], self.board)

    def field(self, name: str) -> object:
        name = variable_name(name)
        if name in ("top", "bottom"):
            return self[0 if name == "top" else -1]
        if name == "spaces":
            return self.spaces
        raise KeyError(name)

    def field_names(self) -> Iterable[str]:
        return ("top", "bottom", "spaces") if self.board else ("top", "bottom")

    def unknown_field(self, name: str) -> Problem:
        if column := self.catalog.find(name):
            hint = f"write {self.name}.top.{column} for one piece, or total({self.name}, '{column}') for all"
            return Problem("unknown-name", f"{self.name} is a zone, and only its pieces have a {column}", hint=hint)
        return super().unknown_field(name)

    def __len__(self) -> int:
        return sum(map(len, self.piles))

    def __iter__(self) -> Iterator[Any]:
        return iter(self.pieces)

    def __contains__(self, wanted: object) -> bool:
        if isinstance(wanted, Record):
            return (wanted.piece if isinstance(wanted, _InPlay) else wanted) in self.pieces
        return bool(select(self, (), {"name" if self.catalog.components else "id": wanted}))

    def __getitem__(self, position: int | slice) -> Any:
        if isinstance(position, slice):
            return self.holding(self.pieces[position])
        if not -len(self) <= position < len(self):
            message = f"{self.name} has no piece at position {position}: it holds {len(self)}"
            raise Problem("bad-value", message, hint="the top piece is at 0; test count(...) first")
        return self._in_play(self.pieces[position])

    def _in_play(self, piece: Any) -> Any:
        if not (isinstance(piece, Item) and self.catalog.components):
            return piece
        values = {"name": piece.name, "component": piece.component, **self.catalog.blanks, **piece.values}
        fields: dict[str, Any] = {name: getattr(piece, name) for name in Item.__dataclass_fields__}
        return _InPlay(**{**fields, "values": values}, piece=piece)

    def __add__(self, other: object) -> "ZoneView":
        more = as_zone(other)
        spend((len(self) + len(more)) // 100)
        board = self.board if self.catalog is more.catalog and self.owner is None else None
        return ZoneView(
            f"{self.name} + {more.name}", self.catalog.union(more.catalog), [self.pieces + more.pieces], board
        )

    def __str__(self) -> str:
        return name_pieces(self.pieces)


class BoxedZone(ZoneView):
    """This zone is a component as it comes in the box. Its pieces are counted out when they are first needed."""

    def __init__(self, component: Component, catalog: Catalog, count_out: Callable[[], list[Stock]]) -> None:
        board = component.board if component.board and component.board.spaces else None
        super().__init__(component.zone, catalog, (), board)
        self.component, self._count_out = component, count_out
        self.answers: dict[object, Any] = {}
        """This caches what functions returned for it, since every face of a long deck may ask the same thing."""
        self._indexes: dict[str, dict[Any, list[Item]]] = {}

    @cached_property
    def stocks(self) -> list[Stock]:
        return self._count_out()

    @cached_property
    def piles(self) -> Sequence[list[Item]]:
        return [[item for item, copies in self.stocks for _ in range(copies)]]

    def _in_play(self, piece: Any) -> Any:
        return piece

    def keeping(self, column: str, accepted: frozenset[Any]) -> list[Any]:
        if column not in self._indexes:
            read, index = self.catalog.reader(column), self._indexes.setdefault(column, {})
            for item in self.pieces:
                index.setdefault(read(item), []).append(item)
        groups = [self._indexes[column][value] for value in accepted if value in self._indexes[column]]
        if len(groups) > 1:
            # Joining the groups would lose the order of the pieces.
            return super().keeping(column, accepted)
        return groups[0] if groups else []


def name_pieces(pieces: Iterable[object], limit: int | None = None) -> str:
    groups = list(Counter(map(str, pieces)).items())
    named = [name if n == 1 else f"{name} ×{n}" for name, n in groups[:limit]]
    others = sum(n for _, n in groups[len(named) :])
    return ", ".join(named) + (f" and {others:,} more" if others else "")


def as_zone(value: Any) -> ZoneView:
    """Return a zone as it is, or turn a list into one. Plain values, such as dice, get the one column `value`."""
    if isinstance(value, ZoneView):
        return value
    if isinstance(value, Record) and hasattr(value, "values"):
        value = [value]
    if isinstance(value, str | dict) or not isinstance(value, Iterable):
        hint = "write a zone's name, without quotes"
        if isinstance(value, Record | int | float) or variable_name(show(value)) in running()[2]:
            hint += "; a column or parameter of the same name hides a zone"
        raise Problem("unknown-zone", f"{quote(show(value))} is not a zone", hint=hint)
    rows = [row if isinstance(row, Record) and hasattr(row, "values") else _as_row(row) for row in value]
    return ZoneView("the list", Catalog("the list", rows, None), [rows])


def _as_row(value: object) -> Any:
    return Fields(show(value), value=value)


def _keeping(pieces: list[Any], catalog: Catalog, column: str, accepted: frozenset[Any]) -> list[Any]:
    if len(pieces) > 100:
        spend(len(pieces) // 100)
    if column in catalog.blanks:
        return [piece for piece in pieces if piece.values.get(column, BLANK) in accepted]
    read = catalog.reader(column)
    return [piece for piece in pieces if read(piece) in accepted]


def select(zone: ZoneView, conditions: Sequence[object], filters: Mapping[str, object]) -> list[Any]:
    """Return the pieces that pass every `column=value` filter and every condition. Do not change the list."""
    catalog, pieces = zone.catalog, None
    if filters:
        source, place, _ = running()
        for name, wanted in filters.items():
            column = catalog.column(name)
            accepted = catalog.accepted(
                column, wanted.pieces if isinstance(wanted, ZoneView) else wanted, source, place
            )
            pieces = zone.keeping(column, accepted) if pieces is None else _keeping(pieces, catalog, column, accepted)
    if pieces is None:
        pieces = zone.pieces
    for condition in conditions:
        pieces = [piece for piece, holds in zip(pieces, cells(zone, pieces, condition), strict=True) if holds]
    return pieces


def cells(zone: ZoneView, pieces: list[Any], column: object) -> list[Any]:
    """Return each piece's value in a column, or its result for a formula such as `attack + defence`."""
    if not isinstance(column, str):
        hint = "put a column or a formula in quotes, as in total(deck, 'cost') or count(deck, 'cost > 3')"
        raise Problem("bad-expression", f"{quote(show(column))} is not a column", hint=hint)
    catalog = zone.catalog
    if is_column(catalog, column):
        if len(pieces) > 100:
            spend(len(pieces) // 100)
        return list(map(catalog.reader(catalog.column(column)), pieces))
    _, place, scope = running()
    expression = formula(column, place)
    warn_of_absent_values(expression, catalog)
    answers: dict[Any, Any] = {}
    # A translated cell prints differently while a thing is being named, so those answers are kept apart.
    cache, key = catalog.formula_results, (column, NAMING in scope)
    if expression.names <= catalog.blanks.keys() and (key in cache or len(cache) < MAX_FORMULAS):
        answers = cache.setdefault(key, answers)
    spend(len(pieces) // 100)
    for piece in pieces:
        if piece not in answers:
            answers[piece] = expression.evaluate_within(piece_scope(piece, catalog, scope))
    return [answers[piece] for piece in pieces]


def is_column(catalog: Catalog, text: str) -> bool:
    """Tell a column's name from a formula. `-cost` is a formula, though it could pass for a loose spelling."""
    return text.isidentifier() or catalog.has_header(text) or _plain_words(text)


@lru_cache(maxsize=1024)
def _plain_words(text: str) -> bool:
    words = text.split()
    return all(word.isalnum() for word in words) and not {"and", "or", "not", "in", "is", "if"} & set(words)


@lru_cache(maxsize=1024)
def formula(source: str, place: Place | None) -> Expression:
    return Expression(source, place)


def piece_scope(piece: Any, catalog: Catalog, scope: Scope) -> dict[str, Any]:
    """Add a piece's columns to a scope. As on a face, they win over other names."""
    own = {"component": piece.component, "name": piece.name} if isinstance(piece, Item) else {}
    return {**own, **scope, "item": piece, "_item": piece, **catalog.blanks, **piece.values}


def warn_of_absent_values(expression: Expression, catalog: Catalog) -> None:
    """Give `type == 'aple'` in a condition the same warning as the filter `type='aple'`."""
    for name, value in _compared_values(expression.source):
        if column := catalog.find(name):
            catalog.accepted(column, value, expression.source, expression.place)


@lru_cache(maxsize=1024)
def _compared_values(source: str) -> tuple[tuple[str, str], ...]:
    tree, found = nodes.Tuple([parse_expression(source)], "load"), []
    for compare in tree.find_all(nodes.Compare):
        operand = compare.ops[0]
        choices = operand.expr.items if isinstance(operand.expr, nodes.List | nodes.Tuple) else [operand.expr]
        listed = choices != [operand.expr]
        if isinstance(compare.expr, nodes.Name) and operand.op in (("in", "notin") if listed else ("eq", "ne")):
            texts = [each.value for each in choices if isinstance(each, nodes.Const) and isinstance(each.value, str)]
            found += [(compare.expr.name, text) for text in texts]
    return tuple(found)
