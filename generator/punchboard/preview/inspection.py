"""The slow work behind the page, which is done in another process: all that `check` finds, and the kit's PDFs."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from punchboard.build import building, counting
from punchboard.build.marked_piles import warn_of_marked_piles
from punchboard.checks import checking
from punchboard.diagnostics import Diagnostic, GameError, Place, Report
from punchboard.game.model import Game
from punchboard.game.seatings import describe_seatings
from punchboard.preview.pieces import ListedDesign, concerned, finding, list_pieces
from punchboard.preview.snapshot import GameSnapshot, Subject, surviving

MAX_FINDINGS = 2000


def inspect(subject: Subject) -> dict[str, Any]:
    report, pieces = Report(), dict[str, ListedDesign]()
    blamed: dict[Diagnostic, list[str]] = {}
    result: dict[str, Any] = {"checks": [], "files": [], "sheets": None}
    with surviving(report):
        game = subject.load()
        checked = checking.check(game.untranslated, players=subject.kit.players, teams=subject.kit.teams)
        report = Report((*game.diagnostics, *checked.diagnostics), game.ignore)
        result["checks"] = [_verdict(game, each) for each in checked.checks]
        proofs = building.proof(game, subject.kit, report)
        warn_of_marked_piles(proofs.kit, report)
        pieces, result["files"] = list_pieces(proofs.kit.stocks), proofs.file_names
        blamed = _blamed_on_templates(subject, game, report)
        with surviving(Report()):  # Whatever stops a count is in the report already.
            result["sheets"] = counting.count(game, subject.kit).sheets
    found = sorted(report, key=lambda each: ("error", "warning", "note").index(each.severity))
    result["totals"] = {kind: sum(each.severity == kind for each in found) for kind in ("error", "warning")}
    by_row = concerned(found[:MAX_FINDINGS], pieces)
    result["findings"] = [finding(each, keys or blamed.get(each, ())) for each, keys in by_row.items()]
    return result


def _blamed_on_templates(subject: Subject, game: Game, report: Report) -> dict[Diagnostic, list[str]]:
    """Find the pieces that each fault in a template or in game.yaml shows up on, by laying them out one by one."""
    tables = {component.table.file for component in game.components.values()} - {game.place.file}
    placed = (each for each in report if each.severity != "note" and each.place and each not in game.diagnostics)
    blamed: dict[Diagnostic, list[str]] = {each: [] for each in placed if each.place and _is_yaml(each.place, tables)}
    if blamed:
        with surviving(Report()):
            snapshot = GameSnapshot(subject, 0)
            for key in snapshot.pieces:
                for each in snapshot.sides(key).diagnostics:
                    blamed.get(each, []).append(key)
    return blamed


def _is_yaml(place: Place, tables: set[str]) -> bool:
    return place.file.lower().endswith((".yaml", ".yml")) and place.file not in tables


def _verdict(game: Game, check: checking.CheckResult) -> dict[str, object]:
    seated = check.failed_at and check.failed_at[0].players
    where = describe_seatings(check.failed_at, game.seatings) if seated else ""
    return {"name": check.name, "passed": check.passed, "where": where}


def make_pdf(subject: Subject, name: str) -> tuple[bytes, bool] | str:
    """Build the kit, and return one file and whether it had to be a draft. If there is none, return the reason.

    This is a whole build, so that `punchboard printed` can record it.
    """
    report = Report()
    with surviving(report), TemporaryDirectory() as scratch:
        game, draft = subject.load(), False
        try:
            building.build(game, Path(scratch), subject.kit)
        except GameError:
            draft = True
            building.build(game, Path(scratch), subject.kit._replace(draft=True))
        path = Path(scratch, name)
        return (path.read_bytes(), draft) if path.exists() else f"this game has no {name}"
    return str(GameError(report))
