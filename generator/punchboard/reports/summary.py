"""A simulation arranged for reading: by question, with its figures in words."""

from dataclasses import dataclass

from punchboard.checks.answers import MIN_FOR_FAIRNESS, Answer
from punchboard.checks.questions import OddsQuestion
from punchboard.checks.simulation import Simulation
from punchboard.diagnostics import Place, plural
from punchboard.game.model import Item
from punchboard.game.seatings import Seating
from punchboard.language.values import BLANK, show
from punchboard.reports.charts import Bar, bins
from punchboard.setup.dealt_table import DealtTable, Roll, Seat
from punchboard.setup.steps import REMOVED
from punchboard.stats import figure, percent

_SEEN_BY = {"all": "open", "owner": "seen by its owner", "team": "seen by the team", "others": "seen by the others"}


def _label(seating: Seating) -> str:
    teams = f" ({'+'.join(map(str, seating.teams))})" if seating.teams else ""
    return plural(seating.players, "player") + teams if seating.players else "any table"


@dataclass(frozen=True)
class SummaryRow:
    """A row holds the answer to one question at one seating."""

    seating: Seating
    answer: Answer

    def _figure(self, amount: float | None) -> str:
        return "" if amount is None else figure(amount, self.answer.kind == "yes/no")

    @property
    def label(self) -> str:
        return _label(self.seating)

    @property
    def cells(self) -> dict[str, str]:
        answer, each = self.answer, self.answer.question.each
        if answer.kind == "word":
            return {"Commonest": f"{answer.distribution[0][0]} ({percent(answer.distribution[0][1])})"}
        is_rate = answer.kind == "yes/no"
        interval = exact = fairness = ""
        if answer.low != answer.high:
            interval = f"{self._figure(answer.low)} to {self._figure(answer.high)}"
        if answer.exact is not None:
            exact = f"{answer.exact * 100:.5g}%" if is_rate else f"{answer.exact:.5g}"
        if len(answer.by_seat) > 1 and answer.deals >= MIN_FOR_FAIRNESS:
            fairness = "uneven" if answer.uneven else "even"
        return {
            "Chance" if is_rate else "Mean": self._figure(answer.mean),
            "95% interval": interval,
            "Exact": exact,
            f"Any {each}": percent(answer.any) if is_rate and answer.any is not None else "",
            f"Between {each}s": fairness,
            "Target": {True: "met", False: "missed", None: ""}[answer.on_target],
        }

    @property
    def estimate(self) -> Bar:
        answer = self.answer
        return Bar(self.label, answer.mean or 0, self._figure(answer.mean), answer.low, answer.high)

    @property
    def distribution(self) -> list[Bar]:
        shares = bins(self.answer.distribution) if self.answer.kind != "yes/no" else []
        return [Bar(label, share, percent(share)) for label, share in shares] if len(shares) > 1 else []

    @property
    def seats(self) -> list[Bar]:
        each = self.answer.question.each
        return [Bar(f"{each} {seat}", mean, self._figure(mean)) for seat, mean in enumerate(self.answer.by_seat, 1)]


@dataclass(frozen=True)
class QuestionSection:
    question: OddsQuestion
    lines: list[SummaryRow]

    @property
    def rows(self) -> list[list[str]]:
        """The table has a header and a row for each seating, without the columns that are empty throughout."""
        cells = [line.cells for line in self.lines]
        keys = dict.fromkeys(key for row in cells for key in row)
        headers = [key for key in keys if any(row.get(key) for row in cells)]
        body = [
            [line.label, *(row.get(key, "") for key in headers)] for line, row in zip(self.lines, cells, strict=True)
        ]
        return [["Seating", *headers], *body]

    @property
    def terms(self) -> str:
        question = self.question
        terms = [f"for each {question.each}"] if question.each else []
        terms += [f"if {question.condition.source}"] if question.condition else []
        return ", ".join(terms + ([f"target {question.target.text}"] if question.target else []))


def sections(simulation: Simulation) -> list[QuestionSection]:
    found: dict[OddsQuestion, QuestionSection] = {}
    for result in simulation.seatings:
        for answer in result.answers:
            found.setdefault(answer.question, QuestionSection(answer.question, [])).lines.append(
                SummaryRow(result.seating, answer)
            )
    return list(found.values())


def mishaps(simulation: Simulation) -> list[tuple[str, list[list[str]]]]:
    """Make a heading and a table for the setups that failed, and for each redeal."""
    tables: dict[tuple[str, Place | None], list[list[str]]] = {}
    for result in simulation.seatings:
        label = _label(result.seating)
        if result.failed:
            rows = tables.setdefault(("Setups that could not be finished", None), [["Seating", "Setups", "Share"]])
            rows.append([label, f"{result.failed:,} of {result.runs:,}", percent(result.failed / result.runs)])
        for redeal in result.redeals:
            header = ["Seating", "Setups redealt", "Redeals a setup"]
            rows = tables.setdefault((f"Redeals until {redeal.until}", redeal.place), [header])
            rows.append([label, percent(redeal.rate), f"{redeal.mean:.2f}"])
    return [(heading, rows) for (heading, _), rows in tables.items()]


@dataclass(frozen=True)
class DealtPile:
    """This is one pile of a dealt table, with who may see it."""

    zone: str
    title: str
    owner: str
    seen_by: str
    pieces: list[Item]


def dealt_piles(table: DealtTable) -> list[DealtPile]:
    """List the piles that hold anything: first those that the setup made, then what is left of the components."""
    found = []
    for name, plan in sorted(table.zones.items(), key=lambda zone: (zone[0] == REMOVED, bool(zone[1].home_of))):
        for index, (owner, pile) in enumerate(zip(table.owners(name), table.piles[name], strict=True)):
            if not pile:
                continue
            face_up = sum(table.can_see(None, name, index, piece) for piece in pile)
            seen_by = "hidden" if plan.visible == "all" else _SEEN_BY.get(plan.visible, "hidden")
            if face_up == len(pile):
                seen_by = "open"
            elif face_up:
                seen_by = f"{face_up} face up, the rest {seen_by}"
            found.append(DealtPile(name, plan.title, owner, seen_by, pile))
    return found


def results(table: DealtTable) -> list[tuple[str, str]]:
    """List what was rolled or picked, by name. Where each player or team has their own, they come in turn."""
    given = {name: values for name, values in table.results.items() if any(value is not BLANK for value in values)}
    return [(name.replace("_", " "), "; ".join(map(_result, values))) for name, values in given.items()]


def _result(value: object) -> str:
    if isinstance(value, Seat):
        return f"{value.of} {value}"
    if isinstance(value, Roll) and len(value.dice) > 1:
        return f"{value} ({' + '.join(map(show, value))})"
    return show(value)
