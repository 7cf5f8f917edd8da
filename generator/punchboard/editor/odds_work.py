"""The slow work of the odds area, which runs in another process. Each kind leaves its command's HTML report."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from punchboard import api
from punchboard.diagnostics import Diagnostic, GameError
from punchboard.editor import consent
from punchboard.editor.hints import without_flags
from punchboard.editor.jobs import Cancelled
from punchboard.game.model import Game
from punchboard.kit.plan import Progress
from punchboard.reports import summary
from punchboard.reports.simulation import simulation_page
from punchboard.web.messages import JsonObject

REPORT = "report.html"


class Run(NamedTuple):
    kind: str
    game: Path
    arguments: Mapping[str, Any]
    """These are for the function of that name in `api`."""
    rules: str | None
    """This is the digest of the rules.py that may be run, or None if none may."""


def _plainly(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Take the advice that is for the command line out of the hints."""
    return tuple(replace(found, hint=without_flags(found.as_json())["hint"]) for found in diagnostics)


def _for_the_editor(result: Any) -> Any:
    return replace(result, diagnostics=_plainly(result.diagnostics))


def _simulate(game: Game, arguments: Mapping[str, Any], progress: Progress) -> tuple[bytes, JsonObject]:
    result = api.simulate(game, **arguments, progress=progress)
    if not any(each.sample for each in result.seatings):
        raise GameError(result.diagnostics)
    answers = [
        {"line": section.question.place and section.question.place.line, "figures": list(map(_figure, section.lines))}
        for section in summary.sections(result)
    ]
    return simulation_page(game, _for_the_editor(result)), {"answers": answers}


def _figure(row: summary.SummaryRow) -> JsonObject:
    words = row.cells.get("Commonest")
    return {"label": row.label, "text": words or row.best, "target": row.cells.get("Target", "")}


def _playtest(game: Game, arguments: Mapping[str, Any], progress: Progress) -> tuple[bytes, JsonObject]:
    from punchboard.reports.playtest import playtest_page

    def interruptible(task: str, done: int, total: int) -> None:
        """Stop as Ctrl-C does, which keeps the games that have been played."""
        try:
            progress(task, done, total)
        except Cancelled:
            if not done:
                raise
            raise KeyboardInterrupt from None

    return playtest_page(_for_the_editor(api.playtest(game, **arguments, progress=interruptible))), {}


def _tune(game: Game, arguments: Mapping[str, Any], progress: Progress) -> tuple[bytes, JsonObject]:
    from punchboard.reports.tuning import tuning_page

    result = api.tune(game, **arguments, progress=progress)
    changes = [{"name": each.name, "current": each.current, "best": result.best[each.name]} for each in result.changed]
    return tuning_page(_for_the_editor(result)), {"met": result.met, "settings": changes}


KINDS: Mapping[str, Callable[[Game, Mapping[str, Any], Progress], tuple[bytes, JsonObject]]] = {
    "simulate": _simulate,
    "playtest": _playtest,
    "tune": _tune,
}


def perform(run: Run, scratch: Path, progress: Progress) -> JsonObject:
    consent.run_only(run.rules)
    try:
        page, outcome = KINDS[run.kind](api.load(run.game), run.arguments, progress)
    except GameError as error:
        raise GameError(_plainly(error.diagnostics)) from None
    (scratch / REPORT).write_bytes(page)
    return outcome
