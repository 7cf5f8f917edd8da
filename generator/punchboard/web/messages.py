"""The bodies of requests and answers."""

import json
from typing import Any

from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from punchboard.diagnostics import Problem

JsonObject = dict[str, Any]


def json_response(value: object, status: int = 200) -> Response:
    return Response(json.dumps(value, separators=(",", ":")), status, media_type="application/json")


def typed_text(value: object) -> str:
    """Return what was typed in a field. Anything but text or a number would reach a file as `None` or `[1]`."""
    if type(value) not in (str, int, float):
        raise Problem("bad-request", "the request has something else where text belongs", hint="reload the page")
    return str(value)


async def read_body(request: Request, limit: int) -> bytes:
    """Read what was sent, stopping as soon as it is known to be more than `limit` bytes."""
    most = f"{limit // 2**20} MB" if limit >= 2**20 else f"{limit // 2**10} KB"
    too_large = Problem("too-large", f"this is larger than {most}", hint="use a smaller copy")
    declared = request.headers.get("Content-Length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise too_large
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                raise too_large
    except ClientDisconnect:
        raise Problem("bad-request", "the request was cut short", hint="try again") from None
    return bytes(body)


async def read_json(request: Request, limit: int) -> JsonObject:
    try:
        value = json.loads(await read_body(request, limit))
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise Problem("bad-request", "the request is not a JSON object", hint="reload the page")
    return value
