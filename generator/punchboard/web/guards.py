"""Who is answered: only a page of this server's own and, where there is a key, only one that has it."""

import secrets
from collections.abc import Collection

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

KEY_HEADER = "X-Punchboard-Key"
POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'"

_HEADERS = {
    "Content-Security-Policy": f"{POLICY}; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# A picture that is opened as a page of its own, as an SVG can be, runs nothing and loads nothing.
_PICTURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox"


class Guard:
    """Stands before every route. `public` holds the paths of Punchboard's own scripts, which tell nothing of a game.

    The key travels in a header or in the address, and never in a cookie, since a browser would also send a cookie to
    every other server on this computer.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str], key: str | None, public: Collection[str]) -> None:
        self.app, self.hosts, self.key, self.public = app, hosts, key, public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("Content-Type", "").startswith("image/"):
                    headers["Content-Security-Policy"] = _PICTURE_POLICY
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        reason = self._refusal(HTTPConnection(scope))
        app = PlainTextResponse(reason, 403) if reason else self.app
        await app(scope, receive, send_with_headers)

    def _refusal(self, request: HTTPConnection) -> str | None:
        if not self._from_own_page(request):
            return "Punchboard answers only its own page, at the address that it printed."
        if self.key and request.scope["path"] not in self.public:
            given = request.headers.get(KEY_HEADER) or request.query_params.get("key", "")
            if not secrets.compare_digest(given.encode(errors="replace"), self.key.encode()):
                return "This address lacks the key. Open the whole address that Punchboard printed when it started."
        return None

    def _from_own_page(self, request: HTTPConnection) -> bool:
        """A site that points its own name at this computer, or merely asks from another tab, is turned away."""
        hosts, origin = request.headers.getlist("Host"), request.headers.get("Origin")
        site = request.headers.get("Sec-Fetch-Site", "none")
        return (
            len(hosts) == 1
            and hosts[0].lower() in self.hosts
            and (origin is None or origin.removeprefix("http://") in self.hosts)
            and (request.scope["path"] == "/" or site in ("none", "same-origin"))
        )
