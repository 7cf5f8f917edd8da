"""Findings report a fault once, however many seatings it shows at."""

from collections.abc import Sequence
from dataclasses import replace

from punchboard.diagnostics import Diagnostic, Problem, Report
from punchboard.game.model import Game
from punchboard.game.seatings import Seating, describe_seatings

MAX_DETAILS = 4
_LONGEST_NAME = 120


class Findings:
    def __init__(self, game: Game, seatings: Sequence[Seating]) -> None:
        self._run = set(seatings)
        self._known = list(dict.fromkeys([*game.seatings, *seatings]))
        self._found: dict[Diagnostic, dict[str, list[Seating]]] = {}

    def add(self, diagnostic: Diagnostic, seating: Seating, detail: str = "") -> None:
        seatings = self._found.setdefault(diagnostic, {}).setdefault(detail, [])
        if seating not in seatings:
            seatings.append(seating)

    def add_problem(self, problem: Problem, seating: Seating) -> None:
        self.add(problem.diagnostic, seating, getattr(problem, "detail", ""))

    def tell(self, report: Report) -> None:
        for diagnostic, details in self._found.items():
            report.add(replace(diagnostic, message=diagnostic.message + self._where(details)))
        self._found.clear()

    def _name(self, seatings: Sequence[Seating]) -> str:
        named = describe_seatings(seatings, self._known)
        return named if len(named) <= _LONGEST_NAME else f"{seatings[0]} and {len(seatings) - 1} other seatings"

    def _where(self, details: dict[str, list[Seating]]) -> str:
        seatings = list(dict.fromkeys(seating for some in details.values() for seating in some))
        where = f" with {self._name(seatings)}" if seatings[0].players else ""
        if list(details) == [""]:
            return "" if set(seatings) == self._run else where
        if len(details) == 1:
            return f"{where}: {next(iter(details))}"
        told = [f"{self._name(some)}: {detail}" for detail, some in details.items()]
        more = ["and so on"] if len(told) > MAX_DETAILS else []
        return f"{where} ({'; '.join(told[:MAX_DETAILS] + more)})"
