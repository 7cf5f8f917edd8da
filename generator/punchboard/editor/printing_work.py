"""The slow work of the print area, which runs in another process. Each product is made as its command makes it."""

from collections.abc import Callable, Mapping
from contextlib import chdir, closing
from pathlib import Path
from typing import Any, NamedTuple

import pypdfium2

from punchboard import api
from punchboard.build import building
from punchboard.build.building import Build
from punchboard.editor.jobs import listed_problems
from punchboard.files.writing import write_files
from punchboard.game.model import Game
from punchboard.kit.calibration import calibration_page
from punchboard.kit.plan import KitOptions, Progress
from punchboard.kit.sheets import SHEET_FILES
from punchboard.language.units import MM_PER_PT
from punchboard.reprints import wording
from punchboard.web.messages import JsonObject

_READING_NOTES = ("columns", "count-column")
"""These notes say how a table was read, and are in the page's own list already."""


class Order(NamedTuple):
    """What to make, and from which game. The fields other than `game` and `product` are the command's flags."""

    game: Path
    product: str = "kit"
    only: tuple[str, ...] = ()
    players: int | None = None
    draft: bool = False
    force: bool = False
    export: Mapping[str, Any] | None = None
    """These are further arguments for `api.export`, such as `to` and `dpi`."""


def _kit(game: Game, order: Order, progress: Progress) -> Build:
    flags: JsonObject = {"only": order.only, "players": order.players, "draft": order.draft, "force": order.force}
    if order.product == "export":
        return api.export(game, **flags, **(order.export or {}), progress=progress)
    return api.build(game, **flags, changed=order.product == "changed", progress=progress)


def _rulebook(game: Game, order: Order, progress: Progress) -> Build:
    progress("Setting the rulebook", 0, 0)
    booklet, html = order.product == "booklet", order.product == "web-page"
    return api.rulebook(game, booklet=booklet, html=html, players=order.players, draft=order.draft, force=order.force)


def _calibration(game: Game, order: Order, progress: Progress) -> Build:
    page = calibration_page(KitOptions().settings(game))
    return Build(write_files(building.default_folder(game), [page], force=order.force), ())


PRODUCTS: Mapping[str, Callable[[Game, Order, Progress], Build]] = {
    **dict.fromkeys(("kit", "changed", "export"), _kit),
    **dict.fromkeys(("rulebook", "booklet", "web-page"), _rulebook),
    "calibration": _calibration,
}


def make(order: Order, scratch: Path, progress: Progress) -> JsonObject:
    """Write a product where its command would if it were run in the game's folder, which is under `output`."""
    with chdir(order.game.parent):
        made = PRODUCTS[order.product](api.load(order.game), order, progress)
        files = [{**file.as_json(), "bytes": file.path.stat().st_size} for file in made.files]
    news = (found for found in made.diagnostics if found.code not in _READING_NOTES)
    result: JsonObject = {"files": files, "problems": listed_problems(news)}
    if changes := made.changes:
        result["changes"] = {"print": wording.to_print(changes), "remove": wording.to_remove(changes)}
    return result


def draw_sheets(order: Order, scratch: Path, progress: Progress) -> JsonObject:
    """Draw the kit's PDFs in the scratch folder, to be looked at. This is not a build, so it cannot be recorded."""
    game = api.load(order.game)
    report = game.report()
    proofs = building.proof(game, KitOptions(players=order.players, only=order.only, draft=True), report, progress)
    # The sheets are laid out as a draft so that a fault does not hide them, but only a faulty kit prints as one.
    proofs.kit.layout.draft = False
    documents: list[JsonObject] = []
    for file in building.draw_kit(proofs, progress):
        if file.name.endswith(".pdf"):
            (scratch / f"{len(documents)}.pdf").write_bytes(file.data)
            with closing(pypdfium2.PdfDocument(file.data)) as pdf:
                sizes = [[side * MM_PER_PT for side in pdf.get_page_size(page)] for page in range(len(pdf))]
            documents.append({"name": file.name, "pages": sizes, "captions": _captions(file.name, proofs)})
    return {"documents": documents, "problems": listed_problems(found for found in report if found.severity == "error")}


def _captions(file: str, proofs: building.Proofs) -> list[str]:
    """Name the pages of a file of sheets. Those of other files are simply numbered."""
    pages = proofs.sheets.pages if file in SHEET_FILES else ()
    if proofs.kit.settings.backs == "separate":
        pages = [page for page in pages if page.back == (file == "backs.pdf")]
    return [f"Sheet {page.sheet}, back" if page.back else f"Sheet {page.sheet}" for page in pages]
