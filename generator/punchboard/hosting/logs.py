"""Each seat's log, with what moved where, so that its page can show the move."""

from collections.abc import Sequence

from punchboard.hosting.faces import Faces
from punchboard.hosting.furniture import pile_id
from punchboard.playtest.engine.journal import Journal
from punchboard.playtest.engine.model import Piece, Player, TableBase, Who, Zone, is_seen
from punchboard.web.messages import JsonObject

_MOST_SHOWN = 12
"""A move shows at most this many of its pieces."""


class SeatLog(Journal):
    def __init__(self, table: TableBase, eyes: int, faces: Faces) -> None:
        super().__init__(table, eyes)
        self._faces = faces
        self._entries: list[JsonObject] = []
        self._released: int | None = None
        self._kind = "event"

    @property
    def length(self) -> int:
        """The seat may read this many entries. Any others are held back until a simultaneous choice has been made."""
        return len(self._entries) if self._released is None else self._released

    def entries(self, end: int | None = None, most: int | None = None) -> list[JsonObject]:
        """Return the entries before number `end`, or the last `most` of those."""
        end = self.length if end is None else end
        return self._entries[max(0, end - (most or end)) : end]

    def _write(self, line: str) -> None:
        self._entries.append({"number": len(self._entries), "kind": self._kind, "text": line.strip(), "move": None})

    def heading(self, turn: int, player: Player, phase: str) -> None:
        super().heading(turn, player, phase)
        self._entries[-1]["kind"] = "turn"

    def answered(self, who: Who, prompt: str, chosen: object, secret: bool) -> None:
        self._kind = "choice"
        super().answered(who, prompt, chosen, secret)
        self._kind = "event"

    def _moved_from(self, pieces: Sequence[Piece], source: Zone, target: Zone) -> None:
        super()._moved_from(pieces, source, target)
        sides = (self._faces.front if is_seen(piece, self._eyes) else self._faces.back for piece in pieces)
        faces = [side(piece) for side, piece in zip(sides, pieces[:_MOST_SHOWN], strict=False)]
        self._entries[-1] |= {"kind": "move", "move": {"from": pile_id(source), "to": pile_id(target), "faces": faces}}

    def hold(self) -> None:
        self._released = len(self._entries)

    def release(self) -> None:
        self._released = None


class SeatLogs(Journal):
    """This tells everything that happens to each seat's log, which keeps what that seat may know."""

    def __init__(self, table: TableBase, logs: Sequence[SeatLog]) -> None:
        super().__init__(table)
        self.logs = logs

    def heading(self, turn: int, player: Player, phase: str) -> None:
        for log in self.logs:
            log.heading(turn, player, phase)

    def say(self, text: str, *values: object, eyes: int = -1) -> None:
        for log in self.logs:
            log.say(text, *values, eyes=eyes)

    def answered(self, who: Who, prompt: str, chosen: object, secret: bool) -> None:
        for log in self.logs:
            log.answered(who, prompt, chosen, secret)

    def moved(self, pieces: Sequence[Piece], sources: Sequence[Zone], target: Zone) -> None:
        for log in self.logs:
            log.moved(pieces, sources, target)

    def hold(self) -> None:
        for log in self.logs:
            log.hold()

    def release(self) -> None:
        for log in self.logs:
            log.release()
