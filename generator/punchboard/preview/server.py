"""The page's server. It answers a fixed list of addresses on loopback, and no request names a file on disk."""

import json
import re
import socketserver
import sys
from collections.abc import Callable
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qs

from punchboard.build.building import KIT_FILES
from punchboard.diagnostics import Problem, Report
from punchboard.files.reading import TEMPLATES
from punchboard.preview.snapshot import surviving
from punchboard.preview.state import PreviewState

USUAL_PORT = 8352
MAX_KEYS = 100
MAX_REQUEST = 2**22
POLL_SECONDS = 20

_HOST = "127.0.0.1"
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_PICTURE = re.compile(r"/pictures/([\w-]+)/([0-9]{1,5})\.png")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Server(socketserver.ThreadingTCPServer):
    daemon_threads = True
    # On Windows this would let two programs share the port.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 64

    def __init__(self, state: PreviewState, pdf: Callable[[str], tuple[bytes, bool] | str], port: int | None) -> None:
        self.state, self.pdf = state, pdf
        self.page = {f"/{path.name}": path for path in (TEMPLATES / "preview").iterdir() if path.suffix[1:] in _TYPES}
        self.page["/"] = self.page["/index.html"]
        choices = [USUAL_PORT, 0] if port is None else [port]
        for choice in choices:
            try:
                super().__init__((_HOST, choice), _Handler)
                break
            except OSError as error:
                if choice == choices[-1]:
                    message = f"cannot serve on port {choice}: {error.strerror}"
                    raise Problem("port-unavailable", message, hint="leave out --port, or choose another") from None
        port = self.server_address[1]
        self.address = f"http://{_HOST}:{port}/"
        self.hosts = {f"{_HOST}:{port}", f"localhost:{port}"}
        if port == 80:  # A browser leaves the default port out of the name.
            self.hosts |= {_HOST, "localhost"}

    def handle_error(self, request: object, client_address: object) -> None:
        """A connection that breaks is only a closed tab, so it is not reported."""
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)  # type: ignore[arg-type]


class _Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 120

    def log_message(self, format: str, *args: object) -> None:
        pass

    def _send(self, body: bytes, kind: str, status: int = HTTPStatus.OK, **headers: str) -> None:
        self.send_response(status)
        if kind.startswith("text/"):
            kind += "; charset=utf-8"
        own = {"Content-Type": kind, "Content-Length": str(len(body))}
        given = {name.replace("_", "-"): text for name, text in headers.items()}
        for name, value in (_HEADERS | own | given).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def _json(self, value: object) -> None:
        self._send(json.dumps(value, separators=(",", ":")).encode(), "application/json")

    def _refuse(self, status: HTTPStatus, reason: str = "") -> None:
        self._send((reason or status.phrase).encode(errors="replace"), "text/plain", status, Connection="close")

    def _welcome(self) -> bool:
        """A site that points its own name at this computer, or merely asks from another tab, is turned away."""
        hosts, origin = self.headers.get_all("Host") or (), self.headers.get("Origin")
        welcome = (
            len(hosts) == 1
            and hosts[0].lower() in self.server.hosts
            and (origin is None or origin.removeprefix("http://") in self.server.hosts)
            and (self.path == "/" or self.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin"))
        )
        if not welcome:
            self._refuse(HTTPStatus.FORBIDDEN, f"This preview answers only its own page, at {self.server.address}")
        return welcome

    def do_GET(self) -> None:
        if not self._welcome():
            return
        path, _, query = self.path.partition("?")
        if file := self.server.page.get(path):
            self._send(file.read_bytes(), _TYPES[file.suffix[1:]])
        elif path == "/state":
            self._json(self.server.state.as_json(parse_qs(query).get("after", [""])[0], POLL_SECONDS))
        elif picture := _PICTURE.fullmatch(path):
            self._picture(picture[1], int(picture[2]))
        elif path[1:] in KIT_FILES:
            self._pdf(path[1:])
        else:
            self._refuse(HTTPStatus.NOT_FOUND)

    def _picture(self, name: str, width: int) -> None:
        report, data = Report(), None
        with surviving(report):
            data = self.server.state.png(name, width)
        if data:
            self._send(data, "image/png", Cache_Control="private, max-age=3600")
        else:
            status = HTTPStatus.CONFLICT if report.failed else HTTPStatus.NOT_FOUND
            self._refuse(status, "\n".join(found.message for found in report))

    def _pdf(self, name: str) -> None:
        result = self.server.pdf(name)
        if isinstance(result, str):
            self._refuse(HTTPStatus.CONFLICT, result)
            return
        data, draft = result
        if draft:
            name = name.replace(".pdf", "-draft.pdf")
        self._send(data, "application/pdf", Content_Disposition=f'attachment; filename="{name}"')

    def do_POST(self) -> None:
        if not self._welcome():
            return
        if self.path != "/faces":
            self._refuse(HTTPStatus.NOT_FOUND)
            return
        try:
            length = int(self.headers.get("Content-Length", ""))
            asked = json.loads(self.rfile.read(length if 0 <= length <= MAX_REQUEST else 0))
            keys, guides = [str(key) for key in asked["keys"][:MAX_KEYS]], bool(asked["guides"])
        except (ValueError, KeyError, TypeError, RecursionError):
            self._refuse(HTTPStatus.BAD_REQUEST)
            return
        self._json(self.server.state.faces(keys, guides))
