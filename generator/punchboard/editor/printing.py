"""The routes for sheets, kits and exports."""

import io
import os
import threading
import zipfile
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

import pypdfium2
from starlette.responses import FileResponse, Response

from punchboard.diagnostics import Problem
from punchboard.editor import printing_exports
from punchboard.editor.file_manager import show_folder
from punchboard.editor.forms import describe
from punchboard.editor.jobs import PATIENCE, Job, Lane
from punchboard.editor.printing_work import PRODUCTS, Order, draw_sheets, make
from punchboard.editor.routing import get, post
from punchboard.editor.workspace import Conflict, Workspace
from punchboard.files.writing import safe_name, within
from punchboard.game.printing import PRINT_KEYS
from punchboard.kit.rulebooks import has_rulebook
from punchboard.language import schema
from punchboard.language.units import PAPERS
from punchboard.preview.state import DRAWING
from punchboard.reprints.last_build import plan_record
from punchboard.reprints.record import read_record, record_path
from punchboard.sheets.model import PrintSettings
from punchboard.web.messages import JsonObject

MAX_SIDE = 3000
"""No picture of a page is more pixels than this across or down."""


@dataclass
class _Lanes:
    """The sheets on show are drawn in one process and products are made in another, so that neither waits."""

    sheets: Lane = field(default_factory=Lane)
    products: Lane = field(default_factory=Lane)


_LANES: WeakKeyDictionary[Workspace, _Lanes] = WeakKeyDictionary()
_OPENING, _PACKING = threading.Lock(), threading.Lock()


def _lanes(workspace: Workspace) -> _Lanes:
    with _OPENING:
        if workspace not in _LANES:
            lanes = _LANES[workspace] = _Lanes()
            workspace.closing.callback(lanes.sheets.close)
            workspace.closing.callback(lanes.products.close)
        return _LANES[workspace]


def _job(workspace: Workspace, asked: JsonObject) -> Job:
    lanes = _lanes(workspace)
    for job in lanes.sheets.job, lanes.products.job:
        if job and job.id == asked["job"]:
            return job
    raise Conflict("newer work has taken the place of this", "ask for it again")


def _overview(workspace: Workspace, asked: JsonObject) -> JsonObject:
    usual = PrintSettings()._asdict()
    usual["paper"] = next(name for name, size in PAPERS.items() if size == usual["paper"])
    snapshot, job = workspace.shown.snapshot, _lanes(workspace).products.job
    return {
        "fields": describe(PRINT_KEYS, usual),
        "exports": printing_exports.describe_targets(workspace),
        "players": sorted({each.players for each in snapshot.game.seatings if each.players}) if snapshot else [],
        "rulebook": bool(snapshot and has_rulebook(snapshot.game)),
        "printed": _pieces_printed(workspace),
        "job": job and job.status(),
    }


def _pieces_printed(workspace: Workspace) -> int | None:
    name = record_path(workspace.folder / workspace.game_file).name
    with suppress(Problem):
        if data := workspace.read(name):
            return read_record(data, name).pieces
    return None


def _order(workspace: Workspace, asked: JsonObject) -> Order:
    players = schema.parse_whole(str(asked["players"]), 1) if asked.get("players") else None
    return Order(workspace.folder / workspace.game_file, only=tuple(map(str, asked.get("only", ()))), players=players)


def _sheets(workspace: Workspace, asked: JsonObject) -> JsonObject:
    """Start drawing the sheets of the game as it is saved now, unless they are drawn already."""
    lane, order = _lanes(workspace).sheets, _order(workspace, asked)
    request = {"revision": workspace.state()["revision"], "only": order.only, "players": order.players}
    job = lane.job
    if job is None or job.request != request or job.outcome["state"] in ("cancelled", "failed"):
        job = lane.start(partial(draw_sheets, order), request)
    return job.status()


def _page(workspace: Workspace, asked: JsonObject) -> Response:
    path = _job(workspace, asked).scratch / f"{int(asked['document'])}.pdf"
    try:
        with DRAWING, closing(pypdfium2.PdfDocument(path)) as pdf, closing(pdf[int(asked["page"])]) as page:
            scale = min(max(int(asked["width"]), 16) / page.get_width(), MAX_SIDE / max(page.get_size()))
            with closing(page.render(scale=scale)) as bitmap:
                image = bitmap.to_pil().copy()
    except (OSError, pypdfium2.PdfiumError):
        raise Conflict("this page is no longer there", "look at the sheets again") from None
    packed = io.BytesIO()
    image.save(packed, "PNG", compress_level=1)
    return Response(packed.getvalue(), 200, {"Cache-Control": "private, max-age=3600"}, "image/png")


def _make(workspace: Workspace, asked: JsonObject) -> JsonObject:
    lane, product = _lanes(workspace).products, asked["product"]
    if product not in PRODUCTS:
        raise Problem("bad-request", "there is no such thing to make", hint="reload the page")
    if lane.job and lane.job.running:
        raise Conflict("something else is still being made", "wait for it, or cancel it")
    export = (
        printing_exports.arguments(workspace, asked["to"], asked.get("options", {})) if product == "export" else None
    )
    draft, force = bool(asked.get("draft")), bool(asked.get("force"))
    order = _order(workspace, asked)._replace(product=product, draft=draft, force=force, export=export)
    return lane.start(partial(make, order), asked).status()


def _cancel(workspace: Workspace, asked: JsonObject) -> JsonObject:
    job = _job(workspace, asked)
    job.cancel()
    return job.status()


def _dismiss(workspace: Workspace, asked: JsonObject) -> None:
    lane = _lanes(workspace).products
    if lane.job and lane.job.id == asked["job"]:
        lane.clear()


def _files(workspace: Workspace, job: Job) -> list[Path]:
    """List what a job wrote. These are the only files that can be downloaded."""
    paths = [within(workspace.folder, file["path"]) for file in job.outcome.get("files", ())]
    present = [path for path in paths if path and path.is_file()]
    if not present or len(present) < len(paths):
        raise Problem("missing-file", "these files are no longer in the output folder", hint="make them again")
    return present


def _common_folder(files: list[Path]) -> Path:
    return Path(os.path.commonpath([path.parent for path in files]))


def _download(workspace: Workspace, asked: JsonObject) -> Response:
    """Send the job's file at the position `file`, or with none all of them in a ZIP archive."""
    job = _job(workspace, asked)
    files = _files(workspace, job)
    if "file" in asked:
        path = files[int(asked["file"])]
        return FileResponse(path, filename=path.name)
    packed, folder = job.scratch / "all.zip", _common_folder(files)
    with _PACKING:
        if not packed.exists():
            with zipfile.ZipFile(unfinished := packed.with_suffix(".part"), "w") as archive:
                for path in files:
                    archive.write(path, path.relative_to(folder))
            unfinished.rename(packed)
    name = f"{workspace.folder.name} {job.request.get('to') or job.request['product']}"
    return FileResponse(packed, filename=f"{safe_name(name)}.zip")


def _show_folder(workspace: Workspace, asked: JsonObject) -> None:
    show_folder(_common_folder(_files(workspace, _job(workspace, asked))))


def _record(workspace: Workspace, asked: JsonObject) -> JsonObject:
    """Record the last build as printed, in a step that can be undone."""
    printed = plan_record(workspace.folder / workspace.game_file)
    workspace.change("Record as printed", {printed.path.name: lambda old: printed.data})
    return {"pieces": printed.record.pieces}


routes = [
    get("/api/print/overview", _overview),
    post("/api/print/sheets", _sheets),
    get("/api/print/page", _page),
    post("/api/print/make", _make),
    get("/api/print/job", lambda workspace, asked: _job(workspace, asked).status(PATIENCE)),
    post("/api/print/cancel", _cancel),
    post("/api/print/dismiss", _dismiss),
    get("/api/print/download", _download),
    post("/api/print/show-folder", _show_folder),
    post("/api/print/record", _record),
]
