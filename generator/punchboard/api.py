"""Punchboard from Python: a function for each command that makes or measures a kit. See docs/api.md.

This module and `punchboard.playtest` are public. Every other module is private, and may change in any release.
"""

import importlib
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from punchboard.build import building
from punchboard.build.building import Build
from punchboard.build.gathering import gathered
from punchboard.checks.defaults import DEFAULT_RUNS, DEFAULT_SEED
from punchboard.diagnostics import Diagnostic, GameError, Problem, Report
from punchboard.game.flags import load_flags, print_flags
from punchboard.game.loading import load_game
from punchboard.game.model import Game
from punchboard.kit.plan import KitOptions, no_progress
from punchboard.kit.rulebooks import make_rulebook
from punchboard.language.values import show

if TYPE_CHECKING:
    from punchboard.build.counting import Count
    from punchboard.checks.checking import Checked
    from punchboard.checks.simulation import Simulation
    from punchboard.playtest.runs.running import Playtest
    from punchboard.tuning.results import Tuning

__all__ = [
    "Build", "Checked", "Count", "Diagnostic", "Game", "GameError", "Playtest", "Simulation", "Tuning",
    "build", "check", "count", "export", "load", "playtest", "rulebook", "simulate", "tune",
]  # fmt: skip

_Path = str | os.PathLike[str]
_Progress = Callable[[str, int, int], None]
_LAZY = {
    "Checked": "punchboard.checks.checking",
    "Count": "punchboard.build.counting",
    "Simulation": "punchboard.checks.simulation",
    "Playtest": "punchboard.playtest.runs.running",
    "Tuning": "punchboard.tuning.results",
}


def __getattr__(name: str) -> object:
    """Import checks, simulations and the rules engine only when they are wanted, so that a build does not wait."""
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(_LAZY[name]), name)


@contextmanager
def _one_kind_of_error() -> Iterator[None]:
    try:
        yield
    except Problem as problem:
        raise GameError([problem.diagnostic]) from None


def _game(game: Game | _Path) -> Game:
    return game if isinstance(game, Game) else load(game)


def _folder(output: _Path | None) -> Path | None:
    return None if output is None else Path(output)


def _several(words: str | Iterable[str]) -> tuple[str, ...]:
    return (words,) if isinstance(words, str) else tuple(words)


@_one_kind_of_error()
def load(
    game: _Path = ".",
    *,
    parameters: Mapping[str, object] | None = None,
    language: str | None = None,
    allow: Iterable[_Path] = (),
    size: str | None = None,
    sheet: str | int | None = None,
    count: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
    header: str | int | None = None,
    decimal: str | None = None,
    rows: str | None = None,
    columns: Mapping[str, str | Iterable[str]] | None = None,
    hide: str | Iterable[str] = (),
) -> Game:
    """Read a folder, a game.yaml, a lone table or a bundled game. Errors in it wait for the function that uses it."""
    table = {"sheet": sheet, "count": count, "encoding": encoding, "separator": separator, "header": header}
    folders = [allow] if isinstance(allow, str | os.PathLike) else allow
    return load_game(
        game, load_flags(parameters, language, folders, size, columns, hide, decimal=decimal, rows=rows, **table)
    )


@_one_kind_of_error()
def build(
    game: Game | _Path,
    output: _Path | None = None,
    *,
    paper: str | None = None,
    backs: str | None = None,
    flip: str | None = None,
    back_offset: str | tuple[float, float] | None = None,
    bleed: str | float | None = None,
    bleed_around: str | None = None,
    cutter: str | None = None,
    low_ink: bool | None = None,
    version_mark: bool | None = None,
    only: str | Iterable[str] = (),
    players: int | None = None,
    teams: int | None = None,
    draft: bool = False,
    changed: bool = False,
    force: bool = False,
    progress: _Progress = no_progress,
) -> Build:
    """Write the whole kit, by default to `output/<game>`. A printing option left at None is the game's own."""
    settings = print_flags(paper=paper, backs=backs, flip=flip, back_offset=back_offset, bleed=bleed)
    settings |= print_flags(bleed_around=bleed_around, cutter=cutter, low_ink=low_ink, version_mark=version_mark)
    options = KitOptions(settings, players, teams, _several(only), draft, changed)
    return building.build(_game(game), _folder(output), options, progress, force)


@_one_kind_of_error()
def rulebook(
    game: Game | _Path,
    output: _Path | None = None,
    *,
    booklet: bool = False,
    html: bool = False,
    paper: str | None = None,
    low_ink: bool | None = None,
    players: int | None = None,
    teams: int | None = None,
    draft: bool = False,
    force: bool = False,
) -> Build:
    """Write the rulebook alone: as pages, a booklet or a web page."""
    options, game = KitOptions(print_flags(paper=paper, low_ink=low_ink), players, teams, draft=draft), _game(game)
    return Build(*make_rulebook(game, _folder(output) or building.default_folder(game), options, booklet, html, force))


@_one_kind_of_error()
def export(
    game: Game | _Path,
    output: _Path | None = None,
    *,
    to: str = "png",
    dpi: int | None = None,
    base_url: str | None = None,
    bleed: str | float | None = None,
    backs: str | None = None,
    copies: str | None = None,
    cmyk: _Path | None = None,
    ink_limit: int | None = None,
    pdfx: bool = False,
    seed: int | None = None,
    only: str | Iterable[str] = (),
    players: int | None = None,
    teams: int | None = None,
    draft: bool = False,
    force: bool = False,
    progress: _Progress = no_progress,
) -> Build:
    """Write pictures or files for another place. The last file is the one to open: the manifest or saved object."""
    from punchboard.export import exporting
    from punchboard.export.shop_order import ShopOrder

    profile = None if cmyk is None else Path(cmyk).expanduser()
    shop = ShopOrder(bleed, backs and backs.lower(), copies and copies.lower(), profile, ink_limit, bool(pdfx))
    destination = exporting.Destination(to.lower(), dpi, base_url, shop=shop, seed=seed)
    options = KitOptions(players=players, teams=teams, only=_several(only), draft=draft)
    return exporting.export(_game(game), _folder(output), destination, options, progress, force)


@_one_kind_of_error()
def count(
    game: Game | _Path,
    *,
    by: str | Iterable[str] = (),
    only: str | Iterable[str] = (),
    players: int | None = None,
    teams: int | None = None,
    paper: str | None = None,
    backs: str | None = None,
    bleed: str | float | None = None,
    cutter: str | None = None,
) -> "Count":
    """Count the pieces, and the sheets that they need."""
    from punchboard.build import counting

    settings = print_flags(paper=paper, backs=backs, bleed=bleed, cutter=cutter)
    options = KitOptions(settings, players, teams, _several(only))
    return counting.count(_game(game), options, _several(by))


def check(
    game: Game | _Path, *, players: int | None = None, teams: int | None = None, progress: _Progress = no_progress
) -> "Checked":
    """Find everything that can be wrong, and write nothing. The faults are returned, not raised."""
    from punchboard.build.marked_piles import warn_of_marked_piles
    from punchboard.checks import checking

    game = _game(game)
    result = checking.check(game.untranslated, players=players, teams=teams)
    report = Report(result.diagnostics, game.ignore)
    if result.seatings:
        # There is no kit for a seating outside the game's range, so then it is the usual kit that is laid out.
        options = KitOptions(players=players, teams=teams) if result.seatings[0] in game.seatings else KitOptions()
        with report.catching():
            warn_of_marked_piles(building.proof(game, options, report, progress).kit, report)
    return replace(result, diagnostics=gathered(report))


@_one_kind_of_error()
def simulate(
    game: Game | _Path,
    *,
    players: int | None = None,
    teams: int | None = None,
    runs: int = DEFAULT_RUNS,
    seed: int = DEFAULT_SEED,
    ask: str | Iterable[str] = (),
    each: str | None = None,
    sweep: Mapping[str, str | Iterable[object]] | None = None,
    progress: _Progress = no_progress,
) -> "Simulation":
    """Deal the setup many times, and answer the game's questions, or those in `ask`. The faults are returned."""
    from punchboard.checks import simulation
    from punchboard.checks import sweep as sweeping

    if each not in (None, "player", "team"):
        raise Problem("bad-option", f"--each {each} is unknown", hint="write player or team")
    if each and not ask:
        raise Problem("bad-option", "--each goes with --ask", hint="in game.yaml, give the question each: instead")
    tell, game = partial(progress, "Dealing"), _game(game).untranslated
    if sweep:
        values = {name: _listed(some) for name, some in sweep.items()}
        return sweeping.sweep(
            game, values, tell, seed, players=players, teams=teams, runs=runs, ask=_several(ask), each=each
        )
    return simulation.simulate(
        game, players=players, teams=teams, runs=runs, seed=seed, ask=_several(ask), each=each, progress=tell
    )


def _listed(values: str | Iterable[object]) -> list[str]:
    """Take a list, or the commas that a flag would have."""
    return [show(value).strip() for value in (values.split(",") if isinstance(values, str) else values)]


@_one_kind_of_error()
def playtest(
    game: Game | _Path,
    *,
    players: int | None = None,
    teams: int | None = None,
    games: int = 1000,
    seed: int = 1,
    bots: str | Iterable[str] = "random",
    sweep: Mapping[str, str | Iterable[object]] | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: _Progress = no_progress,
) -> "Playtest":
    """Let bots play whole games, and say what is wrong. This runs the game's rules.py."""
    from punchboard.playtest.runs import running

    return running.playtest(
        _game(game).untranslated,
        players=players,
        teams=teams,
        games=games,
        seed=seed,
        bots=_listed(bots),
        sweep={name: _listed(values) for name, values in (sweep or {}).items()},
        jobs=jobs,
        scheduler=scheduler,
        progress=partial(progress, "Playing"),
    )


@_one_kind_of_error()
def tune(
    game: Game | _Path,
    *,
    vary: str | Iterable[str] | Mapping[str, str | Iterable[object]],
    target: str | Iterable[str] | Mapping[str, str],
    players: int | None = None,
    teams: int | None = None,
    games: int | None = None,
    seed: int = 1,
    bots: str | Iterable[str] = "random",
    jobs: int = 1,
    scheduler: str | None = None,
    progress: _Progress = no_progress,
) -> "Tuning":
    """Search for values that meet the targets, and write nothing. Unless all are odds, this runs rules.py."""
    from punchboard.tuning import tuner

    return tuner.tune(
        _game(game).untranslated,
        vary if isinstance(vary, Mapping) else _several(vary),
        target if isinstance(target, Mapping) else _several(target),
        players=players,
        teams=teams,
        games=games,
        seed=seed,
        bots=_listed(bots),
        jobs=jobs,
        scheduler=scheduler,
        progress=progress,
    )
