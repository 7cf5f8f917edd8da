"""Before any dealing, this makes sure that the setup and the questions name real things."""

from collections.abc import Sequence
from dataclasses import dataclass

from punchboard.checks.findings import Findings
from punchboard.checks.questions import OddsQuestion
from punchboard.diagnostics import Problem, Report, listing, quote
from punchboard.game.model import Game
from punchboard.game.seatings import Seating
from punchboard.language.expressions import Scope
from punchboard.setup.dealt_table import Viewpoints, unbox
from punchboard.setup.dry_run import DryRun
from punchboard.setup.model import Setup, read_setup, unread_components
from punchboard.setup.steps import Step, walk
from punchboard.zones.catalog import Catalog
from punchboard.zones.lint import lint_expression, mentions
from punchboard.zones.routes import faulty_boards


@dataclass(frozen=True)
class Prepared:
    setup: Setup
    questions: list[OddsQuestion]
    """These are the questions that have no errors."""
    dry_runs: dict[Seating, DryRun]
    """There are none if the setup has errors. One with a `fault`, which has been reported, never succeeds."""


def prepare(game: Game, seatings: Sequence[Seating], questions: Sequence[OddsQuestion], report: Report) -> Prepared:
    setup = read_setup(game, report)
    if faulty_boards(game) or (not setup.sound and (unread_components(game) or not setup.steps)):
        return Prepared(setup, [], {})
    viewpoints = Viewpoints(game, setup, unbox(game, setup, seatings[0], report))
    own = Report()
    for step in walk(setup.steps):
        _lint_step(step, setup, viewpoints, own)
    sound = setup.sound and not own.failed
    questions = [question for question in questions if setup.sound and _lint_question(game, question, viewpoints, own)]
    for diagnostic in own:
        if not (unread_components(game) and diagnostic.code in ("unknown-zone", "unknown-name")):
            report.add(diagnostic)
    dry_runs = {seating: DryRun(game, setup, seating, report) for seating in seatings if sound}
    findings = Findings(game, seatings)
    for seating, dry_run in dry_runs.items():
        if dry_run.fault:
            findings.add_problem(dry_run.fault, seating)
    findings.tell(report)
    return Prepared(setup, questions, dry_runs)


def _lint_step(step: Step, setup: Setup, viewpoints: Viewpoints, report: Report) -> None:
    names = [name.key for name in step.sources + step.targets]
    if not viewpoints.scopes[step.each] or any(name not in setup.zones for name in names) or step.action == "broken":
        return
    scope: Scope = viewpoints.scopes[step.each][0]
    if step.condition:
        judges = viewpoints.scopes[step.within if step.action == "redeal" else step.each]
        lint_expression(step.condition, judges[0] if judges else scope, report)
    if board := next((name for name in names if setup.zones[name].owner == "space"), None):
        spaces = scope[board].spaces
        if step.spaces:
            lint_expression(step.spaces, {**scope, "space": None}, report, spaces.catalog)
        if step.space and step.space.constant:
            with report.catching(step.space.place):
                spaces.board.space(step.space.source)
        scope = {**scope, **spaces.catalog.blanks, "space": None}
    for expression in step.amount, *map(step.settings.get, ("parts", "until", "times", "fewer", "bottom")):
        if expression:
            lint_expression(expression, scope, report)
    if step.where:
        lint_expression(step.where, scope, report, setup.catalogs[names[0]])
    if formula := step.settings.get("by") or step.settings.get("unique"):
        components = {component: None for name in names for component in setup.zones[name].components}
        lint_expression(formula, scope, report, Catalog.of(components, report))


def _lint_question(game: Game, question: OddsQuestion, viewpoints: Viewpoints, report: Report) -> bool:
    with report.catching(question.place):
        if not viewpoints.scopes[question.each]:
            raise Problem("bad-value", f"this game does not set {question.each}s", hint="leave out each:")
        sound = question.condition is None or lint_expression(question.condition, viewpoints.scopes[None][0], report)
        if plan := question.by_turn:
            from punchboard.checks.turns import TurnDraws

            draws = TurnDraws(game, viewpoints.setup, viewpoints.table, plan)
            viewpoints = draws.viewpoints
            sound = (not plan.draw or lint_expression(plan.draw, viewpoints.scopes[draws.each][0], report)) and sound
        sound = lint_expression(question.ask, viewpoints.scopes[question.each][0], report) and sound
        if sound and question.each:
            _warn_if_nothing_is_owned(question, viewpoints, report)
        return sound
    return False


def _warn_if_nothing_is_owned(question: OddsQuestion, viewpoints: Viewpoints, report: Report) -> None:
    """The usual cause is a deal without `each:`, which makes one hand for the whole table."""
    names, own, shared = mentions(question.ask.source), viewpoints.scopes[question.each][0], viewpoints.scopes[None][0]
    zones = sorted(names & viewpoints.setup.zones.keys())
    if zones and all(own.get(name) is shared.get(name) for name in names):
        each, verb = question.each, "belongs" if len(zones) == 1 else "belong"
        message = f"{quote(question.name, 100)} is asked of each {each}, but {listing(zones)} {verb} to the whole table"
        hint = f"add each: {each} to the step that deals there, or take it off the question"
        report.warn("same-for-all", message, question.place, hint)
