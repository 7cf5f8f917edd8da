"""Choosing the pieces for a virtual tabletop, and handing them to the export for that tabletop."""

from collections.abc import Callable, Iterator

from punchboard.checks.defaults import DEFAULT_SEED
from punchboard.diagnostics import Report
from punchboard.export import vtt
from punchboard.export.png import Designs
from punchboard.export.tabletop import Tabletop, for_the_table
from punchboard.export.tts import MAX_OBJECTS, TtsExport
from punchboard.files.writing import OutputFile
from punchboard.kit.plan import Kit, KitOptions, Progress

TABLETOPS = ("tts", "vtt")


def tabletop_files(
    target: str,
    kit: Kit,
    designs: Designs,
    options: KitOptions,
    seed: int | None,
    dpi: int,
    address: Callable[[str], str],
    report: Report,
    progress: Progress,
) -> Iterator[OutputFile] | None:
    """Return None if there is nothing to put on a table. `address` gives the URL of a file from its name."""
    chosen = for_the_table(kit, designs, report, vtt.MAX_PIECES if target == "vtt" else MAX_OBJECTS)
    if not chosen or report.failed:
        return None
    top = Tabletop(kit, chosen, DEFAULT_SEED if seed is None else seed, whole=not options.only)
    if target == "vtt":
        return vtt.VttExport(top, options.players, dpi, report, progress).files()
    # A saved object is one table. Unless a seating is chosen, it holds the pieces for all of them, undealt.
    deal = len(kit.seatings) == 1 or options.players is not None or seed is not None
    return TtsExport(top, deal, dpi, address, report, progress).files()
