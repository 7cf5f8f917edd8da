"""The table and its questions as some seats see them, in the shapes of templates/table/types.d.ts.

Everything that a browser learns of a game in play is made here or in its log. A piece has no number or handle to
follow: it is only a face at a position in a pile, and a hidden one is only a back.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass

from punchboard.hosting.faces import Faces
from punchboard.hosting.furniture import Furniture, pile_id
from punchboard.playtest.engine.asking import Question
from punchboard.playtest.engine.journal import read_by, words
from punchboard.playtest.engine.model import Fixture, Piece, Player, Space, Team, Zone, is_seen
from punchboard.playtest.engine.recording import option_text
from punchboard.playtest.engine.table import GameOver, Table
from punchboard.playtest.engine.views import public_state, verdict
from punchboard.web.messages import JsonObject

LOG_TAIL = 80
_DEEPEST = 4
"""Lists within lists are taken apart to this depth."""


class Sight:
    """This is one look at the table, and is good only until something moves. With `eyes` of 0, nothing is hidden."""

    def __init__(self, table: Table, eyes: int, faces: Faces, furniture: Furniture) -> None:
        self._table, self._eyes, self._faces, self._furniture = table, eyes, faces, furniture
        self._named: set[str] = set()
        self._piles = {zone: self._in_order(zone) for zone in table._piles if zone}
        self._positions = {piece: at for pieces in self._piles.values() for at, piece in enumerate(pieces)}

    def _face(self, piece: Piece) -> str:
        face = self._faces.front(piece) if is_seen(piece, self._eyes) else self._faces.back(piece)
        self._named.add(face)
        return face

    def _in_order(self, zone: Zone) -> list[Piece]:
        """Onlookers know what they have seen go into a hand, but not where in it each piece is kept."""
        if not self._eyes or not zone.owner or isinstance(zone, Space) or zone._viewers & self._eyes:
            return zone[:]
        known = [piece for piece in zone if is_seen(piece, self._eyes)]
        hidden = [piece for piece in zone if not is_seen(piece, self._eyes)]
        if self._is_stack(zone):
            return sorted(known, key=_order) + hidden
        return sorted(known, key=_order) + sorted(hidden, key=self._faces.back)

    def _is_stack(self, zone: Zone) -> bool:
        return not isinstance(zone, Space) and self._furniture.style(zone._address[0]) == "stack"

    def _pile(self, zone: Zone) -> list[str]:
        """In a stack only the top back shows, so it stands for every hidden piece below."""
        pieces = self._piles[zone]
        hidden = [piece for piece in pieces if not is_seen(piece, self._eyes)]
        if not hidden or not self._is_stack(zone):
            return [self._face(piece) for piece in pieces]
        return [self._face(piece if is_seen(piece, self._eyes) else hidden[0]) for piece in pieces]

    def _described(self) -> JsonObject:
        """Describe the faces that have been named since this was last called."""
        named, self._named = sorted(self._named), set()
        return {face: self._faces.described[face] for face in named}

    def scene(self, waiting: int, log: Sequence[JsonObject], over: GameOver | None = None) -> JsonObject:
        """`waiting` has a bit for each seat that is known to be choosing."""
        table = self._table
        spaces = {zone: [piece._item for piece in zone] for zone in self._piles if isinstance(zone, Space)}
        self._named.update(face for entry in log if entry["move"] for face in entry["move"]["faces"])
        roles = [player._role_for(self._eyes or table._everyone) for player in table.players]
        with read_by(table, self._eyes):
            facts = list(self._facts())
        return {
            "turn": table.turn,
            "phase": str(table.phase or ""),
            "current": getattr(table.current, "number", 0),
            "waiting": self._seats(waiting),
            "piles": {pile_id(zone): self._pile(zone) for zone in self._piles},
            "standing": self._furniture.standing(spaces),
            "players": [
                {"score": _number(player.score), "role": words(role) if role else ""}
                for player, role in zip(table.players, roles, strict=True)
            ],
            "teams": [{"score": sum(_number(each.score) for each in (team, *team.players))} for team in table.teams],
            "facts": facts,
            "log": log,
            "result": over and {"text": verdict(table, over), "winners": self._seats(over.winners)},
            "faces": self._described(),
        }

    def question(self, question: Question, hints: Sequence[str], together: bool) -> JsonObject:
        with read_by(self._table, self._eyes):
            options = [
                self._line(option, offered=True) | {"hint": hint}
                for option, hint in zip(question.options, hints, strict=True)
            ]
        return {
            "prompt": str(question.prompt),
            "team": question.who.number if isinstance(question.who, Team) else None,
            "together": together,
            "some": None if question.sizes is None else [question.sizes[0], question.sizes[-1]],
            "options": options,
            "faces": self._described(),
        }

    def _seats(self, eyes: int) -> list[int]:
        return [player.number for player in self._table.players if player._eyes & eyes]

    def _facts(self) -> Iterator[JsonObject]:
        for label, value in public_state(self._table.state):
            if isinstance(value, dict) and all(map(_subject, value)):
                for key, each in value.items():
                    subject, *rest = key if isinstance(key, tuple) else [key]
                    for name, detail in _details(label, each):
                        if words(detail) != "none":
                            own = f"{name} ({words(rest)})" if rest else name
                            yield {"label": own, "about": self._part(subject), "lines": self._lines(detail)}
            else:
                yield {"label": label, "about": None, "lines": self._lines(value)}

    def _lines(self, value: object) -> list[JsonObject]:
        if isinstance(value, dict):
            return [self._line({key: each}) for key, each in value.items()]
        if isinstance(value, list | tuple):
            compound = any(isinstance(each, list | tuple | dict) or is_dataclass(each) for each in value)
            # A tuple is written as a list, so that its first word is not taken for an action.
            return [self._line(each) for each in value] if compound else [self._line(list(value))]
        return [self._line(value)]

    def _line(self, value: object, offered: bool = False) -> JsonObject:
        return {"text": option_text(value), "parts": [self._part(each, offered) for each in _flattened(value)]}

    def _part(self, thing: object, offered: bool = False) -> JsonObject:
        """A hidden piece has a position only if it is `offered`. The state may point at one that was since shuffled."""
        part: JsonObject = {"text": option_text(thing)}
        if isinstance(thing, Player | Team):
            return part | {"seat" if isinstance(thing, Player) else "team": thing.number}
        if isinstance(thing, Zone):
            return part | {"pile": pile_id(thing)}
        if isinstance(thing, Piece):
            part["face"], pieces = self._face(thing), [thing] if offered or is_seen(thing, self._eyes) else []
        else:
            pieces = [piece for piece in _pieces_in(thing) if is_seen(piece, self._eyes)]
        if pieces:
            part["at"] = [[pile_id(piece.zone), self._positions[piece]] for piece in pieces]
        return part


def _order(piece: Piece) -> int:
    return piece._order


def _number(score: object) -> float:
    """A score that is no number is reported when the game ends. Until then it must not spoil the JSON."""
    return +score if isinstance(score, int | float) and abs(score) < 1e300 else 0  # The sign makes 1 of True.


def _subject(key: object) -> bool:
    """Test whether an entry of the state, with this key, is about something on the table."""
    return isinstance(key[0] if isinstance(key, tuple) and key else key, Fixture)


def _details(label: str, value: object) -> Iterable[tuple[str, object]]:
    """A dataclass that does not write itself is read field by field, as the state is."""
    return public_state(value) if is_dataclass(value) and type(value).__str__ is object.__str__ else [(label, value)]


def _flattened(value: object, depth: int = 0) -> list[object]:
    if isinstance(value, Fixture) or depth == _DEEPEST or not isinstance(value, list | tuple | set | frozenset):
        return [value]
    members = sorted(value, key=words) if isinstance(value, set | frozenset) else value
    return [part for member in members for part in _flattened(member, depth + 1)] or [value]


def _pieces_in(thing: object) -> list[Piece]:
    """Find the pieces in the public fields of a game's own dataclass, such as a fighter or a trick."""
    if not is_dataclass(thing):
        return []
    values = [getattr(thing, each.name) for each in fields(thing) if not each.name.startswith("_")]
    return [part for part in _flattened(values) if isinstance(part, Piece)]
