"""`export`: from a loaded game to the files that another place needs."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from punchboard.build.building import Build, default_folder, judge_checks
from punchboard.build.gathering import gathered
from punchboard.diagnostics import GameError, Problem, Report, quote, suggest
from punchboard.export import printers
from punchboard.export.ledger import deliver
from punchboard.export.online import TABLETOPS, tabletop_files
from punchboard.export.pdf import PdfExport
from punchboard.export.png import Designs, Series, check_sizes, picture_files
from punchboard.export.products import CANVAS_DPI, GAME_CRAFTER, MAKE_PLAYING_CARDS
from punchboard.export.shop_order import ShopOrder
from punchboard.files.writing import OutputFile
from punchboard.game.model import Game
from punchboard.kit.plan import Kit, KitOptions, Print, Progress, lay_out, no_progress
from punchboard.layout.pieces import table_sides

TARGETS = ("png", "pdf", "tts", "vtt", "gamecrafter", "mpc")
_PRINTERS = {"gamecrafter": GAME_CRAFTER, "mpc": MAKE_PLAYING_CARDS}
_LEAST_DPI, _MOST_DPI, _TABLETOP_DPI = 10, 2400, 200
_EDGE_BLEED = 1.0
"""Laid out and then cropped, so that a pixel which the outline cuts through is not mixed with white."""


@dataclass(frozen=True)
class Destination:
    target: str = "png"
    dpi: int | None = None
    base_url: str | None = None
    """Where the images for `tts` will be hosted."""
    shop: ShopOrder = field(default_factory=ShopOrder)
    seed: int | None = None
    """Which deal a tabletop starts with."""

    def __post_init__(self) -> None:
        if self.target not in TARGETS:
            raise Problem("bad-option", f"--to: {quote(self.target)} is unknown", hint=suggest(self.target, TARGETS))
        printer = _PRINTERS.get(self.target)
        least = CANVAS_DPI if printer else _LEAST_DPI
        most = CANVAS_DPI if printer and not printer.any_dpi else _MOST_DPI
        if self.dpi is not None and not least <= self.dpi <= most:
            hint = f"use {least} to {most}" if least < most else f"leave it out: only {least} is accepted there"
            raise Problem("bad-option", f"--dpi {self.dpi} does not suit --to {self.target}", hint=hint)
        if self.seed is not None and self.target not in TABLETOPS:
            raise Problem("bad-option", "--seed is only for --to vtt or tts", hint="leave it out")
        if self.base_url is not None and self.target != "tts":
            raise Problem("bad-option", "--base-url is only for --to tts", hint="leave it out")
        if self.base_url is not None and not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", self.base_url, re.IGNORECASE):
            hint = "give the address of the folder that will hold the images, such as https://example.com/my-game/"
            raise Problem("bad-option", f"--base-url: {quote(self.base_url)} is not a folder on the web", hint=hint)
        if self.target != "pdf" and (flags := self.shop.given()):
            raise Problem("bad-option", f"{flags[0]} is only for --to pdf", hint="add --to pdf, or leave it out")
        self.shop.check()

    @property
    def bleed(self) -> float:
        """Faces are laid out with this much."""
        if self.target == "pdf":
            return self.shop.bleed_mm
        return printers.BLEED if self.target in _PRINTERS else _EDGE_BLEED


def export(
    game: Game,
    folder: Path | None,
    to: Destination,
    options: KitOptions,
    progress: Progress = no_progress,
    force: bool = False,
) -> Build:
    """The files end with the one to open: the manifest, or the saved object."""
    report = game.report()
    with report.catching():
        kit = lay_out(game, options._replace(print={**options.print, "bleed": to.bleed}), report, progress)
        judge_checks(kit, options.draft, report)
        designs, folder = _designs(kit, to, report), folder or default_folder(game, to.target)
        if to.target in TABLETOPS:
            dpi, address = to.dpi or _TABLETOP_DPI, _addresses(folder, to.base_url)
            files = tabletop_files(to.target, kit, designs, options, to.seed, dpi, address, report, progress)
        else:
            files = _plan(game, designs, to, report, progress)
        if files is None and not report.failed:
            hint = "change a size to one that it takes, or use --to png" if designs else "give some row a count above 0"
            report.error("nothing-to-print", f"there is nothing to export to {to.target}", game.place, hint)
        if report.failed:
            raise GameError(gathered(report))
        written = deliver(folder, to.target, files or (), report, whole=not options.only, force=force)
        return Build(written, gathered(report))
    raise GameError(gathered(report))


def _designs(kit: Kit, to: Destination, report: Report) -> Designs:
    """Standees and boxes are as players see them, except for `pdf`, where they are flat, as they are printed."""
    designs = {}
    for component, stocks in kit.stocks.items():
        prints = kit.prints.get(component)
        if stocks and component.kind == "supply" and to.target not in TABLETOPS:
            report.note("left-out", f"{component.id} is left out: supplies have no picture", component.place)
        elif prints and (to.target == "pdf" or component.kind in ("card", "board")):
            designs[component] = prints  # printed just as they are played, and too slow to lay out twice
        elif prints:
            designs[component] = [
                Print(item, copies, *table_sides(kit.layout, component, item, kit.seatings))
                for item, copies, _, _ in prints
            ]
    return designs


def _plan(
    game: Game, designs: Designs, to: Destination, report: Report, progress: Progress
) -> Iterator[OutputFile] | None:
    """Whatever is wrong is reported at once. Each file is drawn only when it is asked for."""
    if to.target == "pdf":
        shop = PdfExport(game.title, to.shop, to.dpi or CANVAS_DPI, report, progress)
        return shop.files(designs) if designs else None
    dpi, printer = to.dpi or CANVAS_DPI, _PRINTERS.get(to.target)
    if printer:
        series = printers.on_canvases(designs, printer, report)
    else:
        series = [Series(component, prints, {}) for component, prints in designs.items()]
    check_sizes(series, dpi, report)
    return picture_files(series, dpi, progress, tagged=bool(printer and printer.tagged_names)) if series else None


def _addresses(folder: Path, base_url: str | None) -> Callable[[str], str]:
    # Tabletop Simulator writes local paths as they are, without percent signs.
    base = base_url or "file:///" + Path(os.path.realpath(folder)).as_posix().removeprefix("/")
    return lambda name: f"{base.rstrip('/')}/{name}"
