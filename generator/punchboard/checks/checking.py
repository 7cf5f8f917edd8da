"""Checking a game: its written checks at every seating, its setup, and the slips that need no check to find."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from punchboard.checks.findings import Findings
from punchboard.checks.preparation import Prepared, prepare
from punchboard.checks.questions import read_questions
from punchboard.checks.simulation import DEFAULT_SEED, judge, run_seating, warn_of_unasked
from punchboard.diagnostics import Diagnostic, Place, Problem, Report, quote
from punchboard.game.model import Component, Game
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
from punchboard.zones.model import as_zone, piece_scope, warn_of_absent_values
from punchboard.zones.patterns import Verdict, some_of
from punchboard.zones.routes import faulty_boards
from punchboard.zones.scope import box_scopes
from punchboard.zones.typos import guess_slips

MAX_CHECK_STEPS = 5_000_000
"""Over all the pieces that one check is made for."""
MAX_RUNS, MIN_RUNS = 2000, 200
_PIECES_DEALT = 2_500_000
"""About how many pieces `check` shuffles over all of a game's seatings, which keeps it to seconds."""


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
    """The written checks, then the questions that have an `expect`."""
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
    """All that involves no chance, which is what a build runs."""
    return _certainties(game, seatings, report)[0]


def check(game: Game, *, players: int | None = None, teams: int | None = None) -> Checked:
    """Also deals the setup, on a fixed seed, and judges the questions' `expect`. Faults come back as diagnostics."""
    report, results = game.report(), list[CheckResult]()
    seatings: tuple[Seating, ...] = ()
    with report.catching():
        seatings = game.choose_seatings(players, teams, what_if=True)
        results, prepared = _certainties(game, seatings, report)
        results += _judge_questions(game, prepared, report) if prepared else []
    return Checked(seatings, tuple(results), tuple(report))


def _certainties(game: Game, seatings: Sequence[Seating], report: Report) -> tuple[list[CheckResult], Prepared | None]:
    for component in game.components.values():
        guess_slips(component, report)
        _vet_filters(game, component, report)
    results: list[CheckResult] = []
    with report.catching():
        if "checks" in game.sections:
            checks = [each for each in CHECKS.read(game.sections["checks"], report) if each]
            results = _run_written(game, checks, seatings, report)
    with report.catching():
        if game.sections.keys() & {"zones", "setup", "questions"}:
            return results, prepare(game, seatings, read_questions(game, report), report)
    return results, None


def _vet_filters(game: Game, component: Component, report: Report) -> None:
    for expression in filter(None, (component.where, component.copies)):
        for column in component.table.columns if "item" not in expression.names else ():
            if column.name in expression.names and column.name in game.seatings[0].variables():
                message = f"{column.name} here is the number at the table, not the column {quote(column.header)}"
                hint = f"write item['{column.header}'] for the column, or rename it"
                report.warn("name-clash", message, expression.place, hint)
    if component.where:
        # `status != 'cut'` may well have nothing to drop yet, so only a value that some row nearly has is a slip.
        found = Report()
        warn_of_absent_values(component.where, Catalog.of([component], found))
        for slip in found:
            if (slip.hint or "").startswith("did you"):
                report.add(slip)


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
    with own.catching(each.each.place if each.each else None):
        if each.each and each.each.source in ("player", "team") and each.each.source not in scope:
            hint = "checks see the unopened box; ask about players' pieces under questions:"
            raise Problem("bad-value", f"a check cannot be made for each {each.each.source}", hint=hint)
        if each.each and lint_expression(each.each, scope, own):
            rows = as_zone(each.each.evaluate(scope)).catalog
    for expression in () if own.failed else (each.expect, each.condition):
        if expression and (rows is None or rows.rows):
            lint_expression(expression, scope, own, rows)
    for found in own:
        if found.code == "unknown-zone" and not (found.hint or "").startswith("did you") and "setup" in game.sections:
            found = replace(found, hint="checks see the unopened box; ask about dealt zones under questions:")
        if not (unread_components(game) and found.code in ("unknown-zone", "unknown-name")):
            report.add(found)
    return not own.failed


def _outcome(each: Check, scope: Scope) -> Problem | str | None:
    """Why the check fails or cannot be made, or None if it passes."""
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
    failed_at: dict[Any, list[Seating]] = {question: [] for question in prepared.questions if question.target}
    findings, results = Findings(game, list(prepared.rehearsals)), []
    for seating, rehearsal in prepared.rehearsals.items():
        # What is dealt without a target is dealt only to see that it can be.
        work = len(game.seatings) * (sum(1 for _ in rehearsal.table.pieces()) + 20 * (seating.players or 1))
        runs = max(MIN_RUNS, min(MAX_RUNS, _PIECES_DEALT // work)) if failed_at or not rehearsal.certain else MIN_RUNS
        result = run_seating(game, prepared, seating, runs, DEFAULT_SEED, findings, report, glance=MIN_RUNS)
        results.append(result)
        passed = {answer.question: judge(answer, seating, findings) for answer in result.answers}
        for question, seatings in failed_at.items():
            if not passed.get(question, question.condition is not None and result.sample is not None):
                seatings.append(seating)
    findings.tell(report)
    warn_of_unasked(game, prepared, results, report)
    return [CheckResult(question.name, tuple(seatings)) for question, seatings in failed_at.items()]
