"""A running table: one server on loopback for the host and, for guests, a second that has only the seats' routes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

from starlette.routing import Route

from punchboard.files.reading import TEMPLATES
from punchboard.game.model import Game
from punchboard.hosting.doors import HOST, Keys, guest_address
from punchboard.hosting.routes import Routes
from punchboard.hosting.session import Session
from punchboard.playtest.engine.record import Record
from punchboard.web.files import file_route, folder_routes
from punchboard.web.fonts import font_routes
from punchboard.web.server import Server

_SHARED_WITH_THE_EDITOR = ("tokens.css", "base.css", "dom.js", "wording.js")


def _page_routes() -> list[Route]:
    return [
        file_route("/", TEMPLATES / "table/index.html"),
        *folder_routes("/table/", TEMPLATES / "table"),
        *(file_route(f"/editor/{name}", TEMPLATES / "editor" / name) for name in _SHARED_WITH_THE_EDITOR),
        *font_routes,
    ]


class TableServer:
    """This serves a session while it is entered. The session must open a game before the address is given out."""

    def __init__(self, session: Session, port: int | None = None, guests: bool = False) -> None:
        self.session, self._keys = session, Keys()
        self._routes = routes = Routes(session, self._keys, self._link, guests)
        network = guest_address() if guests else None
        self._servers = [Server([*routes.for_seats(True), *routes.for_the_host(), *_page_routes()], [port or 0])]
        self.address = f"{self._servers[0].address}?key={self._keys[HOST]}"
        if network:
            # The same port is tried first, so that a firewall which lets it through lets the guests in.
            ports = [self._servers[0].socket.getsockname()[1], 0]
            self._servers.append(Server([*routes.for_seats(False), *_page_routes()], ports, host=network))
        self._entered = ExitStack()

    def _link(self, key: str) -> str:
        return f"{self._servers[-1].address}?key={key}"

    def links(self) -> Sequence[tuple[int, str]]:
        """List the link of each seat that is a guest's."""
        return self._routes.links()

    def __enter__(self) -> Self:
        for server in self._servers:
            self._entered.enter_context(server)
        return self

    def __exit__(self, *error: object) -> None:
        self.session.close()
        self._entered.close()


@contextmanager
def open_table(
    game: Game,
    record: Record,
    load: Callable[[Mapping[str, str]], Game],
    folder: Path,
    bot: str,
    *,
    path: Path | None = None,
    seat: int = 1,
    port: int | None = None,
    guests: bool = False,
    replay: bool = False,
) -> Iterator[TableServer]:
    """Serve a table at which this record is in play, with the host at `seat` and `bot` in any seat left to one.

    `load` reads the game afresh for each later game. Records are saved in `folder`, but this one at `path` if given.
    """
    with TableServer(Session(load, folder, seat, bot), port, guests) as server:
        server.session.open(game, record, path, replay)
        yield server
