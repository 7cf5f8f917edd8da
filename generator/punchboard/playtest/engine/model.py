"""What is on the table: pieces, the zones and board spaces that hold them, and the players and teams that own them.

They share a module because each refers to the others. A piece is always in exactly one zone.

A set of seats is a number with one bit for each seat, and is called `eyes` where it says who is looking. Names with an
underscore are hidden from rules.py but shared within the engine, since a public one could shadow a zone or a column.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import inf
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NoReturn, Protocol, Self, TypeVar, overload

from punchboard.diagnostics import Problem, quote, suggest
from punchboard.game.boards import model as layouts
from punchboard.game.model import Item
from punchboard.language.values import variable_name

if TYPE_CHECKING:
    _Pile = Sequence["Piece"]
else:
    _Pile = list  # A zone is a list for speed, but rules.py may only read it as one.

T = TypeVar("T")
Facing = Literal["up", "down"]

# Who knows a piece's face is a set of seats. FACE_UP includes every seat, and FACE_DOWN is a flag above their bits.
FACE_UP = -1
FACE_DOWN = 1 << 100

_list: Any = list
_insert, _remove, _assign = _list.insert, _list.remove, _list.__setitem__


class Fixture:
    """A fixture is anything on the table. A copy of `table.state` points at the same fixtures as the original."""

    __slots__ = ()

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return str(self)


def with_attributes(base: type[T], attributes: Mapping[str, object]) -> type[T]:
    """Make a subclass with these read-only attributes, which are as quick to read as any.

    The base's own names win, except the `count` and `index` that a space inherits from `list`.
    """
    own = {name: value for name, value in attributes.items() if not hasattr(base, name) or name in ("count", "index")}
    return type(base.__name__, (base,), {"__slots__": (), **own})


def _value(values: Mapping[str, Any], column: str, source: str) -> Any:
    try:
        return values[column if column in values else variable_name(column)]
    except KeyError:
        hint = suggest(column, values, "columns")
        raise Problem("unknown-column", f"no column {quote(column)} in {source}", hint=hint) from None


class Piece(Fixture):
    """One card, tile or token. Its columns are its attributes.

    Each design is a subclass. A redeal swaps the classes of unseen pieces and moves nothing, so a variable that holds
    a face-down card still holds the card in that place.
    """

    __slots__ = ("_number", "zone")
    zone: "Zone"
    _number: int
    name: ClassVar[str]
    component: ClassVar[str]
    owner: ClassVar["Player | Team | None"]
    _values: ClassVar[Mapping[str, Any]]
    _item: ClassVar[Item]
    _order: ClassVar[int]
    _back: ClassVar[int]
    """Pieces that have the same number here look alike face down."""
    _unseen: ClassVar[str]
    _label: ClassVar[str]
    _title: ClassVar[str]
    _component: ClassVar[str]

    if TYPE_CHECKING:

        def __getattr__(self, column: str) -> Any: ...

    def __getitem__(self, column: str) -> Any:
        return _value(self._values, column, self._component)

    __iter__ = None

    @property
    def space(self) -> "Space":
        if not isinstance(self.zone, Space):
            hint = "put it on a space first; piece.zone says where it is"
            raise Problem("rules-error", f"{self._label} is in {self.zone}, not on a board", hint=hint)
        return self.zone

    def __str__(self) -> str:
        return self._label if is_seen(self, self.zone._table._reader) else self._unseen


def is_seen(piece: Piece, eyes: int) -> bool:
    """Test whether any of these seats knows the piece's face. With 0, nothing is hidden."""
    return not eyes or bool(piece.zone._table._seen[piece._number] & eyes)


def design_key(design: type[Piece]) -> tuple[str, str]:
    """Return the component's id and the piece's name, which no column of the game can override."""
    return design._component, design._title


class Zone(Fixture, _Pile):
    """A zone is a pile of pieces, listed from the top down."""

    __slots__ = ("_address", "_label", "_outsiders", "_table", "_viewers", "owner")
    owner: "Player | Team | None"
    _address: tuple[str, int]
    """This is the name of its zone in game.yaml, and which of that zone's piles it is."""

    def __init__(self, table: "TableBase", label: str, owner: "Player | Team | None", viewers: int) -> None:
        self._table, self._label, self.owner, self._viewers = table, label, owner, viewers
        self._outsiders = table._everyone & ~viewers if owner else 0

    if TYPE_CHECKING:

        @overload
        def __getitem__(self, index: int) -> Piece: ...
        @overload
        def __getitem__(self, index: slice) -> list[Piece]: ...
        def __getitem__(self, index: int | slice) -> Piece | list[Piece]: ...
        def __len__(self) -> int: ...

    else:
        __hash__, __eq__, __ne__ = object.__hash__, object.__eq__, object.__ne__

        def _refuse(self, *_: object, **__: object) -> NoReturn:
            hint = "move a piece with other_zone.add(piece); for a list of your own, write list(zone)"
            raise Problem("rules-error", f"{self} cannot be changed like a list", hint=hint)

        append = extend = insert = remove = pop = clear = sort = reverse = _refuse
        __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse

    def __iter__(self) -> Iterator[Piece]:
        # Iterating over a copy lets a loop move the pieces.
        return iter(self[:])

    def __str__(self) -> str:
        return self._label

    @property
    def top(self) -> Piece:
        if not self:
            raise Problem("rules-error", f"{self} is empty, so it has no top piece", hint="test it first: if zone:")
        return self[0]

    def where(self, **values: object) -> list[Piece]:
        found = self[:]
        for column, wanted in values.items():
            if column not in self._table._columns:
                _value(self._table._columns, column, "this game")
            found = [piece for piece in found if getattr(piece, column, None) == wanted]
        return found

    def add(self, pieces: Piece | Iterable[Piece], *, face: Facing | None = None, under: bool = False) -> None:
        """Move pieces here from wherever they are, keeping their order."""
        table = self._table
        seen = table._seen
        shown = self._viewers if face is None else _shown(face)
        if isinstance(pieces, Piece):
            # Most moves are of one piece, and this way takes a third of the time.
            source = pieces.zone
            _remove(source, pieces)
            _insert(self, len(self) if under else 0, pieces)
            pieces.zone = self
            if source._outsiders & ~shown:
                source._lose_track(pieces, shown)
            seen[pieces._number] = seen[pieces._number] & table._everyone | shown
            table._moves += 1
            if table._journal:
                table._journal.moved([pieces], [source], self)
            return
        moving = pieces[:] if isinstance(pieces, list) else list(pieces)
        sources = []
        for piece in moving:
            sources.append(piece.zone)
            _remove(piece.zone, piece)
            _insert(self, len(self) if under else len(sources) - 1, piece)
            piece.zone = self
        for index, piece in enumerate(moving):
            if sources[index]._outsiders & ~shown:
                sources[index]._lose_track(piece, shown)
            seen[piece._number] = seen[piece._number] & table._everyone | shown
        table._moves += len(moving)
        if table._journal:
            table._journal.moved(moving, sources, self)

    def _lose_track(self, gone: Piece, shown: int) -> None:
        """Onlookers cannot tell which card left a hand unseen, so they lose track of any that they knew in it."""
        seen, kept = self._table._seen, ~self._outsiders | shown
        if self and seen[gone._number] != FACE_UP:
            for piece in (gone, *self[:]):
                if seen[piece._number] != FACE_UP:
                    seen[piece._number] &= kept

    def deal(self, to: "Zone", count: int = 1, *, face: Facing | None = None) -> list[Piece]:
        """Move pieces off the top, as many as there are up to `count`, and return them."""
        pieces = self[: max(count, 0)]
        to.add(pieces[0] if len(pieces) == 1 else pieces, face=face)
        return pieces

    def shuffle(self) -> None:
        table, pieces = self._table, self[:]
        table.random.shuffle(pieces)
        self._hold(pieces)
        for piece in pieces:
            known = table._seen[piece._number]
            table._seen[piece._number] = FACE_DOWN if known >= FACE_DOWN else self._viewers
        if table._journal and len(pieces) > 1:
            table._journal.say("shuffled {}", self)

    def _hold(self, pieces: Sequence[Piece]) -> None:
        _assign(self, slice(None), pieces)
        for piece in pieces:
            piece.zone = self


def _shown(face: str) -> int:
    if face not in ("up", "down"):
        raise Problem("rules-error", f"a piece cannot lie face {quote(face)}", hint='write face="up" or face="down"')
    return FACE_UP if face == "up" else FACE_DOWN


class Space(Zone):
    """A space is the zone of the pieces that stand on one place of a board. Its columns are its attributes."""

    __slots__ = ("_layout", "id", "neighbors")
    id: str
    neighbors: tuple["Space", ...]
    _layout: layouts.BoardGraph
    _values: ClassVar[Mapping[str, Any]]

    if TYPE_CHECKING:

        def __getattr__(self, column: str) -> Any: ...

    def value(self, column: str) -> Any:
        return _value(self._values, column, "this board")

    def distance(self, other: "Space") -> float:
        """Add up the lengths of the links on the shortest way there. It is infinite if there is no way."""
        return self._layout.distances(self.id).get(other.id, inf)


class Board(Fixture):
    __slots__ = ("_by_id", "_layout", "_name", "spaces")

    def __init__(self, name: str, layout: layouts.BoardGraph, spaces: Sequence[Space]) -> None:
        self._name, self._layout, self.spaces = name, layout, tuple(spaces)
        self._by_id = {space.id: space for space in spaces}

    def __getitem__(self, name: str | int) -> Space:
        space = self._by_id.get(str(name))
        return self._by_id[self._layout.space(name).id] if space is None else space

    def __iter__(self) -> Iterator[Space]:
        return iter(self.spaces)

    def __str__(self) -> str:
        return self._name


class Holder(Fixture):
    """A player, a team or the table holds zones, which are its attributes."""

    __slots__ = ()
    _zones: ClassVar[Mapping[str, Zone]]

    if TYPE_CHECKING:

        def __getattr__(self, zone: str) -> Zone: ...

    def zone(self, name: str) -> Zone:
        if (zone := self._zones.get(variable_name(name))) is None:
            raise Problem("unknown-zone", f"{self} has no zone {quote(name)}", hint=suggest(name, self._zones, "zones"))
        return zone


class Team(Holder):
    __slots__ = ("_eyes", "_speaker", "number", "players", "score")
    players: tuple["Player", ...]
    score: float
    _speaker: "Player"
    """This player's bot answers for the team."""
    _eyes: int

    def __init__(self, number: int) -> None:
        self.number, self.score = number, 0

    def __str__(self) -> str:
        return f"team {self.number}"


class Player(Holder):
    __slots__ = ("_eyes", "_speaker", "_table", "_told", "left", "number", "others", "right", "role", "score", "team")
    team: Team
    left: "Player"
    right: "Player"
    others: tuple["Player", ...]
    score: float

    def __init__(self, table: "TableBase", number: int) -> None:
        self.number, self.score, self.role = number, 0, ""
        self._table, self._speaker, self._eyes = table, self, 1 << (number - 1)
        self._told: tuple[tuple[int, str], ...] = ()
        """These seats were shown these roles, latest first. The role may have changed since without their knowing."""

    def __str__(self) -> str:
        return f"seat {self.number}"

    def reveal_role(self, to: "Audience" = None) -> None:
        eyes = eyes_of(to, self._table)
        self._told = ((eyes, self.role), *self._told)
        if self._table._journal:
            self._table._journal.say("{} is shown to be {}", self, self.role, eyes=eyes)

    def _role_for(self, eyes: int) -> str | None:
        """Return what these seats take the role to be, or None if they have not been shown it."""
        if eyes & self._eyes:
            return self.role
        return next((role for told, role in self._told if told & eyes), None)


Who = Player | Team
Audience = Who | Iterable[Who] | None


def eyes_of(audience: Audience, table: "TableBase") -> int:
    """Return the audience's seats, one bit for each. An audience of None means everyone."""
    if audience is None:
        return table._everyone
    if isinstance(audience, Player | Team):
        return audience._eyes
    eyes = 0
    for who in audience:
        eyes |= who._eyes
    return eyes


class Log(Protocol):
    """Zones and players report what happens to one of these, which in practice is a `Journal`."""

    def say(self, text: str, *values: object, eyes: int = -1) -> None: ...

    def moved(self, pieces: Sequence[Piece], sources: Sequence[Zone], target: Zone) -> None: ...


class TableBase(Holder):
    """This is the bookkeeping that pieces, zones and players share. `Table` adds what a rules.py calls."""

    __slots__ = ("_columns", "_everyone", "_journal", "_moves", "_pieces", "_reader", "_seen", "random")
    random: Random
    _pieces: list[Piece]
    _columns: dict[str, None]
    """The keys are the columns of all the pieces, in order."""
    _seen: list[int]
    """For each piece, by its number, this holds the seats that know its face."""
    _everyone: int
    """This is the set of all the seats."""
    _moves: int
    """This counts the pieces moved so far in the game."""
    _reader: int
    """Pieces print their names only if these seats can see them. With 0, all pieces do."""
    _journal: Log | None
