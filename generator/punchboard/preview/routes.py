"""The addresses that the page asks for."""

from collections.abc import Callable
from functools import partial
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from punchboard.build.building import KIT_FILES
from punchboard.diagnostics import Problem, Report
from punchboard.files.reading import TEMPLATES
from punchboard.kit.rulebooks import documents_of
from punchboard.preview.live import LiveGame
from punchboard.preview.snapshot import surviving
from punchboard.web.files import file_route, folder_routes
from punchboard.web.messages import json_response, read_json

MAX_KEYS = 100
MAX_REQUEST = 2**22
PAGE = TEMPLATES / "preview/index.html"


def page_routes() -> list[Route]:
    shared = [file_route(f"/editor/{name}", TEMPLATES / "editor" / name) for name in ("tokens.css", "wording.js")]
    return [*folder_routes("/", PAGE.parent), *shared]


def game_routes(live: Callable[[], LiveGame]) -> list[Route]:
    """Make the routes for a game. `live` is asked at each request, since the editor may open another game."""

    async def state(request: Request) -> Response:
        live().want_pages()
        shown = live().state
        await shown.news.wait(request.query_params.get("after", ""))
        return json_response(await run_in_threadpool(shown.with_pieces))

    async def faces(request: Request) -> Response:
        try:
            asked = await read_json(request, MAX_REQUEST)
            keys, guides = [str(key) for key in asked["keys"][:MAX_KEYS]], bool(asked["guides"])
        except (Problem, KeyError, TypeError):
            return PlainTextResponse("Bad Request", 400)
        return json_response(await run_in_threadpool(live().state.faces, keys, guides))

    def picture(request: Request) -> Response:
        report, data, shown = Report(), None, live().state
        width = request.path_params["width"]
        if width.isascii() and width.isdigit():
            with surviving(report):
                data = shown.png(request.path_params["name"], int(min(float(width), 99999)))
        if data:
            return Response(data, media_type="image/png", headers={"Cache-Control": "private, max-age=3600"})
        if report.failed:
            return _conflict("\n".join(found.message for found in report))
        return PlainTextResponse("Not Found", 404)

    def pdf(name: str, request: Request) -> Response:
        result = live().pdf(name)
        if isinstance(result, str):
            return _conflict(result)
        data, draft = result
        if draft:
            name = name.replace(".pdf", "-draft.pdf")
        headers = {"Content-Disposition": f'attachment; filename="{quote(name)}"'}
        return Response(data, media_type="application/pdf", headers=headers)

    def document(request: Request) -> Response:
        name, shown, report = request.path_params["name"], live().state, Report()
        with surviving(report):
            game = shown.snapshot.game if shown.snapshot else shown.subject.load()
            if name in documents_of(game, report):
                return pdf(f"{name}.pdf", request)
        return PlainTextResponse("Not Found", 404)

    return [
        Route("/state", state),
        Route("/faces", faces, methods=["POST"]),
        Route("/pictures/{name}/{width}.png", picture),
        *(Route(f"/{name}", partial(pdf, name)) for name in KIT_FILES if name.endswith(".pdf")),
        Route("/{name}.pdf", document),
    ]


def _conflict(reason: str) -> Response:
    return PlainTextResponse(reason.encode(errors="replace"), 409)
