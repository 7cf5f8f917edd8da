"""Serving a list of routes on loopback unless another address is given, from a thread of its own."""

import socket
import threading
from collections.abc import Collection, Sequence
from typing import Self

import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute

from punchboard.diagnostics import Problem
from punchboard.web.guards import Guard

LOOPBACK = "127.0.0.1"


class Server:
    """Serves at `address` while it is entered, on the first of `ports` that is free. Port 0 means any.

    With a `key`, every path but those in `public` needs it, and the address carries it.
    """

    def __init__(
        self,
        routes: Sequence[BaseRoute],
        ports: Sequence[int],
        key: str | None = None,
        public: Collection[str] = (),
        host: str = LOOPBACK,
    ) -> None:
        self.socket = _listen(host, ports)
        port = self.socket.getsockname()[1]
        self.address = f"http://{host}:{port}/" + (f"?key={key}" if key else "")
        names = {host, "localhost"} if host == LOOPBACK else {host}
        hosts = {f"{name}:{port}" for name in names}
        if port == 80:  # A browser leaves the default port out of the name.
            hosts |= names
        self.app = Starlette(routes=list(routes), exception_handlers={Problem: _refuse})
        self.app.router.redirect_slashes = False
        config = uvicorn.Config(
            Guard(self.app, hosts, key, public),
            loop="asyncio",
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=120,
            timeout_graceful_shutdown=3,
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._uvicorn.run, args=[[self.socket]], daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._uvicorn.should_exit = True
        self._thread.join(5)
        self.socket.close()


def _refuse(request: Request, problem: Exception) -> Response:
    return PlainTextResponse(str(problem), 409)


def _listen(host: str, ports: Sequence[int]) -> socket.socket:
    reason = None
    for port in ports:
        try:
            listening = socket.create_server((host, port), backlog=64)
        except OSError as error:
            reason = (error.strerror or str(error)).partition(" (while")[0]
            continue
        # Connections inherit this. Without it, each small answer waits 40 ms for the one before to be acknowledged.
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listening
    message = f"cannot serve on port {ports[-1]}: {reason}"
    raise Problem("port-unavailable", message, hint="leave out --port, or choose another")
