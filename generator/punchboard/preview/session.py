"""A running preview: a game that follows its files, and the server that shows it."""

from contextlib import ExitStack
from typing import Self

from punchboard.diagnostics import GameError
from punchboard.preview.live import LiveGame
from punchboard.preview.routes import PAGE, game_routes, page_routes
from punchboard.preview.snapshot import Subject
from punchboard.preview.state import PreviewState
from punchboard.web.files import file_route
from punchboard.web.server import Server

USUAL_PORT = 8352


class Preview:
    """Serves at `address` while it is entered. `port` is None for the usual one, or 0 for any."""

    def __init__(self, subject: Subject, port: int | None = None) -> None:
        self.state = PreviewState(subject)
        self._live = LiveGame(self.state)
        # An error with no place lies in the flags, which no save can mend.
        if misuse := [each for each in self.state.read()[1] if each.place is None and each.code != "internal-error"]:
            raise GameError(misuse)
        routes = [file_route("/", PAGE), *page_routes(), *game_routes(lambda: self._live)]
        self._server = Server(routes, [USUAL_PORT, 0] if port is None else [port])
        self.address = self._server.address
        self._running = ExitStack()

    def __enter__(self) -> Self:
        self._running.enter_context(self._server)
        self._running.enter_context(self._live)
        return self

    def __exit__(self, *error: object) -> None:
        self.state.news.close()
        self._running.close()
