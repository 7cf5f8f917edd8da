"""Who sits where in a game that is to be recorded, and with what seed."""

import secrets
from collections.abc import Sequence

from punchboard.game.seatings import Seating
from punchboard.playtest.engine.record import Seat
from punchboard.playtest.runs.batches import lineup


def unguessable_seed() -> int:
    """A guest who has the game's files could try every short seed until one deals the hand that they hold."""
    return secrets.randbelow(10**15)


def first_persons_seat(seats: Sequence[Seat]) -> int:
    """Whoever opens a saved game sits here, so that they are not shown a bot's hand."""
    return next((number for number, seat in enumerate(seats, 1) if seat.person), 1)


def seats_for_play(seating: Seating, own: int, bots: Sequence[str], guests: bool) -> list[Seat]:
    """The seats other than one's `own` go to guests, or else to the bots in turn."""
    others = [Seat("", guests, "" if guests else bots[at % len(bots)]) for at in range((seating.players or 1) - 1)]
    return [*others[: own - 1], Seat("", True, ""), *others[own - 1 :]]


def seats_for_replay(seating: Seating, bots: Sequence[str], seed: int) -> list[Seat]:
    """Seat the bots as a playtest does for this seed, so that they play the same game again."""
    sides = lineup(bots, seating, seed)
    return [Seat("", False, bot) for bot in [sides[team] for team in seating.team_of_seats()] or sides]
