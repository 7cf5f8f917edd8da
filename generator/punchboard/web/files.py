"""The pages' own files. Each has a route from the start, so no request ever names a file on disk."""

from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from punchboard.web.guards import POLICY

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def file_route(address: str, path: Path, framed: bool = False) -> Route:
    """Serve one file. Only a page that is `framed` may be shown within another, which must be this server's own."""
    headers = {"Content-Security-Policy": f"{POLICY}; frame-ancestors 'self'"} if framed else None

    async def send(request: Request) -> Response:
        return Response(path.read_bytes(), headers=headers, media_type=_TYPES[path.suffix])

    return Route(address, send)


def folder_routes(prefix: str, folder: Path) -> list[Route]:
    files = sorted(path for path in folder.rglob("*") if path.suffix in _TYPES)
    return [file_route(prefix + path.relative_to(folder).as_posix(), path) for path in files]
