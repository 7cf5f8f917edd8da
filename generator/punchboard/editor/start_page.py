"""The routes of the start page, which need no open game."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from punchboard.diagnostics import Problem, quote
from punchboard.editor.desk import Desk
from punchboard.editor.routing import MAX_REQUEST, MAX_UPLOAD, desk_route, with_state
from punchboard.editor.start import samples, shelf
from punchboard.editor.start.draft import ImportDraft
from punchboard.game.loading import bundled_games
from punchboard.language.units import PIECE_SIZES
from punchboard.web.messages import JsonObject, json_response, read_body, read_json

StartHandler = Callable[[Desk, JsonObject], Any]


def _get(path: str, handler: StartHandler) -> Route:
    async def answer(request: Request, desk: Desk) -> Response:
        result = await run_in_threadpool(handler, desk, dict(request.query_params))
        return result if isinstance(result, Response) else json_response(result)

    return desk_route(f"/api/start{path}", "GET", answer)


def _post(path: str, handler: StartHandler) -> Route:
    async def answer(request: Request, desk: Desk) -> Response:
        return with_state(await run_in_threadpool(handler, desk, await read_json(request, MAX_REQUEST)), desk)

    return desk_route(f"/api/start{path}", "POST", answer)


def _choices(desk: Desk, asked: JsonObject) -> JsonObject:
    offered, desk.offered = desk.offered, None
    return {
        "folder": str(shelf.games_folder()),
        "games": [shelf.describe(file) for file in shelf.game_files()],
        "looks": [{"name": look.name, "title": look.title} for look in samples.ALL_LOOKS],
        "examples": [{"name": name, **shelf.describe(at / "game.yaml")} for name, at in bundled_games().items()],
        "sizes": PIECE_SIZES,
        "offered": offered,
        "draft": _describe(desk, asked) if desk.draft and desk.draft.decks else None,
    }


def _cover(desk: Desk, asked: JsonObject) -> Response:
    if asked["kind"] != "game":
        return _png(samples.built_in_cover(asked["kind"], asked["name"]))
    listed = {str(file): file for file in shelf.game_files()}
    return _png(samples.cover(listed[asked["name"]]))


def _png(data: bytes | None) -> Response:
    return Response(data, media_type="image/png") if data else Response(status_code=204)


def _title(asked: JsonObject) -> str:
    return " ".join(str(asked["title"]).split())[:100] or "My Game"


def _new(desk: Desk, asked: JsonObject) -> None:
    make = samples.from_look if asked["kind"] == "look" else samples.from_example
    desk.open(shelf.create(_title(asked), make(asked["name"], _title(asked))))


def _open(desk: Desk, asked: JsonObject) -> None:
    # Windows puts quotes round a path that is copied from its Explorer.
    path = asked["path"].strip().strip('"')
    hint = "give the whole path of the folder with game.yaml"
    if os.path.expanduser(path).startswith("~"):  # noqa: PTH111 (never raises)
        raise Problem("missing-game", f"cannot find {quote(path, 200)}", hint=hint)
    try:
        desk.begin(path)
    except Problem as problem:
        if problem.diagnostic.code != "missing-game":
            raise
        raise Problem("missing-game", str(problem), hint=hint) from None


@contextmanager
def _draft(desk: Desk) -> Iterator[ImportDraft]:
    if (draft := desk.draft) is None:
        raise Problem("conflict", "this import has ended in another tab", hint="reload the page, and start it again")
    with draft.lock:
        yield draft


def _describe(desk: Desk, asked: JsonObject) -> JsonObject:
    with _draft(desk) as draft:
        return draft.as_json()


def _begin(desk: Desk, asked: JsonObject) -> None:
    draft = desk.start_draft()
    with draft.lock:
        if "link" in asked:
            draft.add_link(asked["link"])
        elif "text" in asked:
            draft.add_file(
                "cards.tsv" if "\t" in asked["text"] else "cards.csv", asked["text"].encode(errors="replace")
            )


async def _upload(request: Request, desk: Desk) -> Response:
    def add(data: bytes) -> None:
        with _draft(desk) as draft:
            draft.add_file(request.query_params["name"], data)

    await run_in_threadpool(add, await read_body(request, MAX_UPLOAD))
    return with_state(None, desk)


def _choose(desk: Desk, asked: JsonObject) -> JsonObject:
    with _draft(desk) as draft:
        draft.choose(asked)
        return draft.as_json()


def _card(desk: Desk, asked: JsonObject) -> Response:
    with _draft(desk) as draft:
        return _png(draft.picture(int(asked["deck"]), int(asked["row"]), int(asked["width"]), "back" in asked))


def _keep(desk: Desk, asked: JsonObject) -> None:
    with _draft(desk) as draft:
        folder = draft.keep(_title(asked), bool(asked.get("linked")))
    desk.open(folder)


routes = [
    _get("", _choices),
    _get("/cover", _cover),
    _post("/new", _new),
    _post("/open", _open),
    _post("/close", lambda desk, asked: desk.close()),
    _get("/import", _describe),
    _post("/import", _begin),
    desk_route("/api/start/import/file", "POST", _upload),
    _post("/import/choose", _choose),
    _get("/import/card", _card),
    _post("/import/keep", _keep),
    _post("/import/cancel", lambda desk, asked: desk.drop_draft()),
]
