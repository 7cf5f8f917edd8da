"""A simulation arranged for reading: by question, with its figures in words."""

from dataclasses import dataclass

from punchboard.checks.answers import MIN_FOR_FAIRNESS, Answer
from punchboard.checks.questions import OddsQuestion
from punchboard.checks.simulation import SeatingResult, Simulation
from punchboard.diagnostics import Place, plural
from punchboard.game.model import Item
from punchboard.language.values import BLANK, show
from punchboard.reports.charts import Bar, Curve, bins
from punchboard.setup.dealt_table import DealtTable, Roll, Seat
from punchboard.setup.steps import REMOVED
from punchboard.stats import figure, percent

_SEEN_BY = {"all": "open", "owner": "seen by its owner", "team": "seen by the team", "others": "seen by the others"}


def _label(result: SeatingResult) -> str:
    seating = result.seating
    teams = f" ({'+'.join(map(str, seating.teams))})" if seating.teams else ""
    parts = [plural(seating.players, "player") + teams] if seating.players else []
    return ", ".join(parts + _settings(result)) or "any table"


def _settings(result: SeatingResult) -> list[str]:
    return [f"{name}={value}" for name, value in result.variant.items()]


def subtitle(simulation: Simulation, runs: int) -> str:
    """Say how much was dealt, as in `1,000 setups for each of 3 seatings, seed 1`."""
    seatings = len({result.seating for result in simulation.seatings})
    variants = len({tuple(result.variant.values()) for result in simulation.seatings})
    many = [plural(number, noun) for number, noun in ((seatings, "seating"), (variants, "variant")) if number > 1]
    return f"{plural(runs, 'setup')}{' for each of ' * bool(many)}{' and '.join(many)}, seed {simulation.seed}"


@dataclass(frozen=True)
class SummaryRow:
    """A row holds the answer to one question at one seating, in one variant."""

    result: SeatingResult
    answer: Answer

    def _figure(self, amount: float | None) -> str:
        return "" if amount is None else figure(amount, self.answer.kind == "yes/no")

    @property
    def label(self) -> str:
        return _label(self.result)

    @property
    def cells(self) -> dict[str, str]:
        answer, each = self.answer, self.answer.question.each
        if answer.kind == "word":
            return {"Commonest": f"{answer.distribution[0][0]} ({percent(answer.distribution[0][1])})"}
        is_rate = answer.kind == "yes/no"
        interval = exact = fairness = ""
        if self._figure(answer.low) != self._figure(answer.high):
            interval = f"{self._figure(answer.low)} to {self._figure(answer.high)}"
        if answer.exact is not None:
            exact = f"{answer.exact * 100:.5g}%" if is_rate else f"{answer.exact:.5g}"
        target = "may miss" if answer.near_miss else {True: "met", False: "missed", None: ""}[answer.on_target]
        if len(answer.by_seat) > 1 and answer.deals >= MIN_FOR_FAIRNESS:
            fairness = "uneven" if answer.uneven else "even"
        return {
            "Chance" if is_rate else "Mean": self._figure(answer.mean),
            "95% interval": interval,
            "Exact": exact,
            f"Any {each}": percent(answer.any) if is_rate and answer.any is not None else "",
            f"Between {each}s": fairness,
            "Target": target,
        }

    @property
    def best(self) -> str:
        """This is the figure that the target is judged by, which is the exact one if there is one."""
        return self._figure(self.answer.best)

    @property
    def estimate(self) -> Bar:
        answer = self.answer
        return Bar(self.label, answer.mean or 0, self._figure(answer.mean), answer.low, answer.high)

    @property
    def curve(self) -> Curve:
        """A turn's exact figure, where there is one, takes the place of the estimate and its interval."""
        points = []
        for turn, mean, low, high, exact in self.answer.by_turn:
            value, ends = (mean or 0, (low, high)) if exact is None else (exact, (None, None))
            points.append(Bar(str(turn), value, self._figure(value), *ends))
        return Curve(self.label, points)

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
    def curves(self) -> list[Curve]:
        """A curve that is the same at every seating is given once, since its copies would hide one another."""
        by_variant: dict[str, list[Curve]] = {}
        for line in self.lines:
            if line.answer.by_turn:
                by_variant.setdefault(", ".join(_settings(line.result)), []).append(line.curve)
        curves = []
        for name, some in by_variant.items():
            alike = some[1:] and all(curve.points == some[0].points for curve in some)
            curves += [Curve(name or "any of these seatings", some[0].points)] if alike else some
        return curves

    @property
    def turn_rows(self) -> list[list[str]]:
        """This table has a column for each turn, and a row for each curve."""
        curves = self.curves
        body = [[curve.label, *(point.text for point in curve.points)] for curve in curves]
        return [["By turn", *(point.label for point in curves[0].points)], *body]

    @property
    def terms(self) -> str:
        question = self.question
        terms = [f"for each {question.each}"] if question.each else []
        terms += [f"if {question.condition.source}"] if question.condition else []
        if plan := question.by_turn:
            terms.append(f"by turn {plan.turns[-1]}, drawing from {plan.source.typed}")
        return ", ".join(terms + ([f"target {question.target.text}"] if question.target else []))


def sections(simulation: Simulation) -> list[QuestionSection]:
    found: dict[object, QuestionSection] = {}
    for result in simulation.seatings:
        for answer in result.answers:
            section = found.setdefault(answer.question.identity, QuestionSection(answer.question, []))
            section.lines.append(SummaryRow(result, answer))
    return list(found.values())


def mishaps(simulation: Simulation) -> list[tuple[str, list[list[str]]]]:
    """Make a heading and a table for the setups that failed, and for each redeal."""
    tables: dict[tuple[str, Place | None], list[list[str]]] = {}
    for result in simulation.seatings:
        label = _label(result)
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
