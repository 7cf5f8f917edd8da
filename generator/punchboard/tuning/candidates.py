"""A candidate is one combination of values, with what its games have shown so far."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from punchboard.diagnostics import Diagnostic
from punchboard.tuning.readings import Reading
from punchboard.tuning.targets import Aim
from punchboard.tuning.varying import Choice


@dataclass(eq=False)
class Candidate:
    values: Mapping[str, Choice | None]
    change: float
    """This adds up how far each value is from the game's own, as a share of the range that is tried."""
    played: int = 0
    """It has had this many games at each seating."""
    games: int = 0
    """It has had this many in all."""
    unfinished: int = 0
    readings: tuple[Reading, ...] = ()
    """There is one for each target at each seating to which it applies."""
    fault: Diagnostic | None = None
    """With these values, the game cannot be dealt or played."""

    @property
    def met(self) -> bool:
        return not self.fault and all(reading.met for reading in self.readings)

    @property
    def surely_met(self) -> bool:
        return not self.fault and all(reading.surely_met for reading in self.readings)

    @property
    def surely_missed(self) -> bool:
        return bool(self.fault) or any(reading.surely_missed for reading in self.readings)

    @property
    def chance(self) -> float:
        return 0 if self.fault else math.prod(reading.chance for reading in self.readings)

    def chance_with_room(self, games: float) -> float:
        return 0 if self.fault else math.prod(reading.chance_with_room(games) for reading in self.readings)

    @property
    def worst(self) -> list[Reading]:
        """These are the readings of each target at the seating where it does worst."""
        by_aim: dict[Aim, list[Reading]] = {}
        for reading in self.readings:
            by_aim.setdefault(reading.aim, []).append(reading)
        return [max(some, key=lambda each: (each.miss, -each.chance)) for some in by_aim.values()]

    @property
    def miss(self) -> float:
        return math.inf if self.fault else sum(reading.miss for reading in self.worst)

    def as_json(self) -> dict[str, object]:
        found = {"values": dict(self.values), "change": self.change, "games": self.games, "met": self.met}
        return found | {"targets": [reading.as_json() for reading in self.worst]}
