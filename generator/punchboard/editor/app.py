"""A running editor: its routes, behind a key."""

import secrets
from typing import Self

from punchboard.editor import (
    box,
    cards,
    consent,
    design,
    documents,
    odds,
    pickers,
    playing,
    printing,
    shell,
    start_page,
)
from punchboard.editor.desk import Desk
from punchboard.files.reading import TEMPLATES
from punchboard.preview.routes import PAGE, game_routes, page_routes
from punchboard.web.files import file_route, folder_routes
from punchboard.web.fonts import font_routes
from punchboard.web.server import Server

USUAL_PORT = 8353


class Editor:
    """Serves at `address` while it is entered. With no `target` it shows the start page. `port` is 0 for any."""

    def __init__(self, target: str | None = None, port: int | None = None) -> None:
        self.desk, self.key, self._target = Desk(), secrets.token_urlsafe(24), target
        page = [*folder_routes("/editor/", TEMPLATES / "editor"), *font_routes, *page_routes()]
        routes = [
            *shell.routes,
            *start_page.routes,
            *cards.routes,
            *design.routes,
            *box.routes,
            *documents.routes,
            *odds.routes,
            *consent.routes,
            *pickers.routes,
            *playing.routes,
            *printing.routes,
            *game_routes(lambda: self.desk.require().live),
            file_route("/", TEMPLATES / "editor/index.html"),
            file_route("/overview", PAGE, framed=True),
            *page,
        ]
        ports = [USUAL_PORT, 0] if port is None else [port]
        self._server = Server(routes, ports, self.key, {route.path for route in page})
        self._server.app.state.desk = self.desk
        self.address = self._server.address

    def __enter__(self) -> Self:
        try:
            if self._target is not None:
                self.desk.begin(self._target)
        except BaseException:
            self.desk.close()
            self._server.socket.close()
            raise
        self._server.__enter__()
        return self

    def __exit__(self, *error: object) -> None:
        self.desk.news.close()
        self.desk.close()
        self._server.__exit__()
