"""Turning plain functions into the editor's routes.

A handler is given the open `Workspace` and what the page asked, as a dict, and runs on a thread of its own. It returns
JSON data or a `Response`. A `Problem` that it raises reaches the page as an error with its message and hint.
"""

import os
from collections.abc import Awaitable, Callable
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from punchboard.diagnostics import Diagnostic, GameError, Problem
from punchboard.editor.desk import Desk
from punchboard.editor.workspace import Workspace
from punchboard.web.messages import JsonObject, json_response, read_body, read_json

MAX_REQUEST = 32 * 2**20
MAX_UPLOAD = 50 * 2**20
GAME_HEADER = "X-Punchboard-Game"
"""The page names the game that it shows, so that a second tab never changes another game by mistake."""

Handler = Callable[[Workspace, JsonObject], Any]
_MISUNDERSTANDINGS = (LookupError, TypeError, ValueError, AttributeError, OverflowError)
"""A handler raises one of these when a request lacks a value, or has one of the wrong kind."""
_STATUSES = {
    "conflict": 409,
    "game-closed": 409,
    "too-large": 413,
    "bad-request": 400,
    "outside-folder": 403,
    "cannot-save": 503,
}


def get(path: str, handler: Handler) -> Route:
    """Answer the page's `get`. The handler is asked with the query's values, which are all text."""

    async def answer(request: Request, desk: Desk) -> Response:
        result = await run_in_threadpool(handler, _workspace(request, desk), _query(request))
        return result if isinstance(result, Response) else json_response(result)

    return desk_route(path, "GET", answer)


def post(path: str, handler: Handler) -> Route:
    """Answer the page's `change`. The new state goes back beside the handler's result."""

    async def answer(request: Request, desk: Desk) -> Response:
        asked = await read_json(request, MAX_REQUEST)
        return with_state(await run_in_threadpool(handler, _workspace(request, desk), asked), desk)

    return desk_route(path, "POST", answer)


def upload(path: str, handler: Callable[[Workspace, JsonObject, bytes], Any]) -> Route:
    """Answer the page's `upload`. The handler is asked with the query, whose `name` is the file's, and its bytes."""

    async def answer(request: Request, desk: Desk) -> Response:
        data = await read_body(request, MAX_UPLOAD)
        return with_state(await run_in_threadpool(handler, _workspace(request, desk), _query(request), data), desk)

    return desk_route(path, "POST", answer)


def desk_route(path: str, method: str, answer: Callable[[Request, Desk], Awaitable[Response]]) -> Route:
    """Make a route that needs no open game."""

    async def endpoint(request: Request) -> Response:
        try:
            return await answer(request, request.app.state.desk)
        except Problem as problem:
            return _error(problem.diagnostic)
        except GameError as error:
            return _error(next(found for found in error.diagnostics if found.severity == "error"))
        except Exception as error:
            if os.environ.get("PUNCHBOARD_DEBUG"):
                raise
            if isinstance(error, _MISUNDERSTANDINGS):
                message = f"this request could not be understood ({type(error).__name__}: {error})"
                return _error(Diagnostic("error", "bad-request", message, hint="reload the page"))
            hint = "this is a fault in Punchboard; start it with PUNCHBOARD_DEBUG=1 for details to report"
            return _error(Diagnostic("error", "internal-error", f"unexpected {error!r}", hint=hint), 500)

    return Route(path, endpoint, methods=[method])


def with_state(result: object, desk: Desk) -> Response:
    return result if isinstance(result, Response) else json_response({"result": result, "state": desk.state()})


def _query(request: Request) -> JsonObject:
    return {name: value for name, value in request.query_params.items() if name != "key"} | request.path_params


def _workspace(request: Request, desk: Desk) -> Workspace:
    return desk.require(request.headers.get(GAME_HEADER))


def _error(found: Diagnostic, status: int = 422) -> Response:
    return json_response({"error": found.as_json()}, _STATUSES.get(found.code, status))
