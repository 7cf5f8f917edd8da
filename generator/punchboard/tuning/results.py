"""What a search found, and which of the other candidates are worth showing beside it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from punchboard.diagnostics import Diagnostic
from punchboard.game.model import Game
from punchboard.language.values import show
from punchboard.tuning.candidates import Candidate
from punchboard.tuning.varying import Choice, Varied

MOST_SHOWN = 8


@dataclass(frozen=True)
class Tuning:
    game: Game
    seed: int
    bots: tuple[str, ...]
    """There are none if every target is a question's odds. `games` and `budget` then count deals."""
    games: int
    budget: int
    tried: int
    varied: tuple[Varied, ...]
    confirmation: Candidate
    """This is the best candidate, played on seeds that the search did not use."""
    current: Candidate
    candidates: tuple[Candidate, ...]
    """These are the trade-offs, with the search's own figures. The best comes first."""
    diagnostics: tuple[Diagnostic, ...]

    @property
    def best(self) -> dict[str, Choice | None]:
        return dict(self.confirmation.values)

    @property
    def changed(self) -> list[Varied]:
        return [each for each in self.varied if self.best[each.name] != each.current]

    @property
    def met(self) -> bool:
        return self.confirmation.met

    def as_json(self) -> dict[str, object]:
        return {
            "best": self.best,
            "met": self.met,
            "games": self.games,
            "budget": self.budget,
            "seed": self.seed,
            "varied": [each.as_json() for each in self.varied],
            "confirmation": self.confirmation.as_json(),
            "current": self.current.as_json(),
            "candidates": [each.as_json() for each in self.candidates],
            "diagnostics": [found.as_json() for found in self.diagnostics],
        }


def spelled(values: Mapping[str, Choice | None]) -> str:
    return ", ".join(f"{name}={show(value)}" for name, value in values.items())


def trade_offs(best: Candidate, candidates: Sequence[Candidate]) -> tuple[Candidate, ...]:
    """Choose the best; the nearest to each target; those that no other beats on every count; and the runners-up."""
    misses = {each: [reading.miss for reading in each.worst] for each in candidates if not each.fault}
    ranked = sorted(misses, key=lambda each: (sum(misses[each]), each.change, -each.chance))
    nearest = [min(ranked, key=lambda each: misses[each][index]) for index in range(len(misses[best]))]
    unbeaten: list[Candidate] = []

    def beats(one: Candidate, other: Candidate) -> bool:
        pairs = zip((one.change, *misses[one]), (other.change, *misses[other]), strict=True)
        return all(mine <= theirs for mine, theirs in pairs)

    for candidate in ranked:
        if len(unbeaten) < MOST_SHOWN - 2 and not any(beats(other, candidate) for other in unbeaten):
            unbeaten.append(candidate)
    _, *others = list(dict.fromkeys([best, *nearest, *unbeaten, *ranked]))[:MOST_SHOWN]
    return best, *sorted(others, key=ranked.index)
