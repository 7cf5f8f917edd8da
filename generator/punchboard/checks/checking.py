"""This checks a game: its written checks at every seating, its setup, and the typos in its tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from punchboard.checks.defaults import DEFAULT_SEED
from punchboard.checks.findings import Findings
from punchboard.checks.preparation import Prepared, prepare
from punchboard.checks.questions import read_questions
from punchboard.checks.tables import check_tables
from punchboard.diagnostics import Diagnostic, Place, Problem, Report, quote
from punchboard.game.model import Game
from punchboard.game.seatings import Seating
from punchboard.language import schema
from punchboard.language.expressions import Expression, Phrase, Scope
from punchboard.language.sandbox import allowance
from punchboard.language.schema import Key
from punchboard.language.values import Flag, show
from punchboard.language.yaml_nodes import Node
from punchboard.setup.model import unread_components
from punchboard.zones.catalog import Catalog
from punchboard.zones.explaining import explain
from punchboard.zones.lint import lint_expression, mentions
from punchboard.zones.model import as_zone, piece_scope
from punchboard.zones.patterns import Verdict, some_of
from punchboard.zones.routes import faulty_boards
from punchboard.zones.scope import box_scopes

MAX_CHECK_STEPS = 5_000_000
"""One check may take this many steps, over all the pieces that it is made for."""
MAX_RUNS, MIN_RUNS = 2000, 200
_PIECES_DEALT = 2_500_000
"""`check` shuffles about this many pieces over all of a game's seatings, which keeps it to seconds."""
_DEALT_ZONES_HINT = "checks see the unopened box; ask about dealt zones under questions:"


@dataclass(frozen=True, eq=False)
class Check:
    name: str
    expect: Expression
    each: Expression | None
    condition: Expression | None
    message: Phrase | None
    place: Place


@dataclass(frozen=True)
class CheckResult:
    name: str
    failed_at: tuple[Seating, ...] = ()

    @property
    def passed(self) -> bool:
        return not self.failed_at

    def as_json(self) -> dict[str, object]:
        return {"name": self.name, "passed": self.passed, "failed_at": [each.as_json() for each in self.failed_at]}


@dataclass(frozen=True)
class Checked:
    seatings: tuple[Seating, ...]
    checks: tuple[CheckResult, ...]
    """The written checks come first, then the questions that have an `expect`."""
    diagnostics: tuple[Diagnostic, ...]

    @property
    def failed(self) -> bool:
        return any(found.severity == "error" for found in self.diagnostics)

    def as_json(self) -> dict[str, object]:
        return {
            "checks": [result.as_json() for result in self.checks],
            "diagnostics": [found.as_json() for found in self.diagnostics],
        }


_KEYS: schema.Keys = {
    "name": Key(schema.TEXT, "what reports call it"),
    "expect": Key(schema.EXPRESSION, "what must be true of the unopened box", required=True),
    "each": Key(schema.EXPRESSION, "a zone or list; it must be true of each piece, whose columns become names"),
    "if": Key(schema.EXPRESSION, "check only the seatings, or pieces, for which this holds"),
    "message": Key(schema.PHRASE, "what to say when it fails, in place of the values on both sides"),
}


def _read_check(node: Node, report: Report) -> Check | None:
    values = schema.record(_KEYS, "expect").read(node, report)
    if "expect" not in values or (isinstance(node.value, dict) and node.value.keys() - values.keys()):
        return None
    name = values.get("name") or values["expect"].source
    return Check(name, values["expect"], values.get("each"), values.get("if"), values.get("message"), node.place)


CHECKS = schema.list_of(schema.Form(_read_check, schema.record(_KEYS, "expect").json))


def run_checks(game: Game, seatings: Sequence[Seating], report: Report) -> list[CheckResult]:
    """Run the checks that involve no chance, as a build does."""
    return _check_without_chance(game, seatings, report)[0]


def check(game: Game, *, players: int | None = None, teams: int | None = None) -> Checked:
    """Run every check, deal the setup on a fixed seed, and judge each question's `expect`.

    Faults come back as diagnostics.
    """
    report, results = game.report(), list[CheckResult]()
    seatings: tuple[Seating, ...] = ()
    with report.catching():
        seatings = game.choose_seatings(players, teams, what_if=True)
        results, prepared = _check_without_chance(game, seatings, report)
        if prepared:
            results += _judge_questions(game, prepared, report)
    return Checked(seatings, tuple(results), tuple(report))


def _check_without_chance(
    game: Game, seatings: Sequence[Seating], report: Report
) -> tuple[list[CheckResult], Prepared | None]:
    check_tables(game, report)
    results: list[CheckResult] = []
    with report.catching():
        if "checks" in game.sections:
            checks = [each for each in CHECKS.read(game.sections["checks"], report) if each]
            results = _run_written(game, checks, seatings, report)
    with report.catching():
        if game.sections.keys() & {"zones", "setup", "questions"}:
            return results, prepare(game, seatings, read_questions(game, report), report)
    return results, None


def _run_written(game: Game, checks: list[Check], seatings: Sequence[Seating], report: Report) -> list[CheckResult]:
    scopes, findings, results = box_scopes(game, seatings, report), Findings(game, seatings), []
    for each in checks:
        failed_at = list(seatings)
        if _is_sound(game, each, scopes[seatings[0]], report):
            sources = [part.source for part in (each.expect, each.each, each.condition) if part]
            used = sorted(frozenset(each.message.names if each.message else ()).union(*map(mentions, sources)))
            outcomes: dict[tuple[int, ...], Problem | str | None] = {}
            for seating, scope in scopes.items():
                # A check on a long deck is not worked out afresh for seatings that change nothing it uses.
                key = tuple(id(scope.get(name)) for name in used)
                if key not in outcomes:
                    outcomes[key] = _outcome(each, scope)
                if isinstance(outcome := outcomes[key], Problem):
                    findings.add_problem(outcome.at(each.place), seating)
                elif outcome is None:
                    failed_at.remove(seating)
                else:
                    message, hint = f"the check {quote(each.name, 100)} fails", "change the game, or else the check"
                    findings.add(
                        Diagnostic("error", "check-failed", message, each.expect.place, hint), seating, outcome
                    )
        results.append(CheckResult(each.name, tuple(failed_at)))
        findings.tell(report)
    return results


def _is_sound(game: Game, each: Check, scope: Scope, report: Report) -> bool:
    if any(faulty_boards(game) & mentions(part.source) for part in (each.expect, each.each, each.condition) if part):
        return False
    own, rows = Report(), None
    zone_hint = _DEALT_ZONES_HINT if "setup" in game.sections else None
    if each.each:
        with own.catching(each.each.place):
            rows = _rows_of(each.each, scope, own, zone_hint)
    if not own.failed and (rows is None or rows.rows):
        for expression in filter(None, (each.expect, each.condition)):
            lint_expression(expression, scope, own, rows, zone_hint)
    for found in own:
        if not (unread_components(game) and found.code in ("unknown-zone", "unknown-name")):
            report.add(found)
    return not own.failed


def _rows_of(each: Expression, scope: Scope, report: Report, zone_hint: str | None) -> Catalog | None:
    """Return the rows that a check's `each` runs over, or None if it has an error."""
    if each.source in ("player", "team") and each.source not in scope:
        hint = "checks see the unopened box; ask about players' pieces under questions:"
        raise Problem("bad-value", f"a check cannot be made for each {each.source}", hint=hint)
    if not lint_expression(each, scope, report, zone_hint=zone_hint):
        return None
    try:
        return as_zone(each.evaluate(scope)).catalog
    except Problem as problem:
        if zone_hint and problem.diagnostic.code == "unknown-zone":
            problem.diagnostic = replace(problem.diagnostic, hint=zone_hint)
        raise


def _outcome(each: Check, scope: Scope) -> Problem | str | None:
    """Return why the check fails or cannot be made, or None if it passes."""
    try:
        if each.each is None:
            return _why(each, scope) if _fails(each, scope) else None
        zone = as_zone(each.each.evaluate(scope))
        with allowance(MAX_CHECK_STEPS, "check"):
            failing: list[Any] = [p for p in dict.fromkeys(zone) if _fails(each, piece_scope(p, zone.catalog, scope))]
        told = [f"for {quote(p)}, {_why(each, piece_scope(p, zone.catalog, scope))}" for p in failing[:3]]
        others = [f"also for {some_of(map(quote, failing[3:]))}"] if failing[3:] else []
        return "; ".join(told + others) or None
    except Problem as problem:
        return problem


def _fails(each: Check, scope: Scope) -> bool:
    if each.condition and not each.condition.evaluate(scope):
        return False
    value = each.expect.evaluate(scope)
    # `count(deck) = 40` does not parse, but a forgotten comparison would pass in silence.
    if value and not isinstance(value, bool | Verdict | Flag) and each.each is None:
        message = f"{quote(each.expect.source)} gives {quote(show(value))}, not a yes or no"
        raise Problem("bad-check", message, each.expect.place, "compare it with something, using ==, < or >")
    return not value


def _why(each: Check, scope: Scope) -> str:
    return each.message.render(scope) if each.message else explain(each.expect, scope)


def _judge_questions(game: Game, prepared: Prepared, report: Report) -> list[CheckResult]:
    from punchboard.checks.simulation import judge, run_seating, warn_of_unasked

    failed_at: dict[Any, list[Seating]] = {question: [] for question in prepared.questions if question.target}
    findings, results = Findings(game, list(prepared.dry_runs)), []
    for seating, dry_run in prepared.dry_runs.items():
        # With no target to judge and no chance of running out, a few deals show that the setup works.
        work = len(game.seatings) * (sum(1 for _ in dry_run.table.pieces()) + 20 * (seating.players or 1))
        runs = max(MIN_RUNS, min(MAX_RUNS, _PIECES_DEALT // work)) if failed_at or not dry_run.certain else MIN_RUNS
        result = run_seating(game, prepared, seating, runs, DEFAULT_SEED, findings, report, glance=MIN_RUNS)
        results.append(result)
        passed = {answer.question: judge(answer, seating, findings) for answer in result.answers}
        for question, seatings in failed_at.items():
            # A question passes unanswered only if the setup was dealt and its `if` never held.
            skipped = question.condition is not None and result.sample is not None
            if not passed.get(question, skipped):
                seatings.append(seating)
    findings.tell(report)
    warn_of_unasked(game, prepared, results, report)
    return [CheckResult(question.name, tuple(seatings)) for question, seatings in failed_at.items()]
