"""The addresses that the table's page asks for. templates/table/types.d.ts lists them."""

import asyncio
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from punchboard.art.qr import qr_svg
from punchboard.diagnostics import GameError, Problem
from punchboard.hosting.doors import HOST, Keys
from punchboard.hosting.live import LiveMatch
from punchboard.hosting.review import review
from punchboard.hosting.saving import record_paths, saved_games
from punchboard.hosting.session import Session
from punchboard.hosting.views import seatings_of, view_of
from punchboard.web.guards import KEY_HEADER
from punchboard.web.messages import JsonObject, json_response, read_json
from punchboard.web.news import POLL_SECONDS

T = TypeVar("T")
MAX_MESSAGE = 16 * 2**10
MAX_PACE = 5
MAX_DIGITS = 15
"""A whole number may have this many digits, as any that a page can hold exactly does."""
_DOCUMENT_POLICY = (
    "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; frame-ancestors 'self'"
)
_NOT_FOUND = PlainTextResponse("Not Found", 404)
_NO_SEAT = PlainTextResponse("This link has no seat at the table. Ask the host for yours.", 403)


class Asked(NamedTuple):
    seat: int
    is_host: bool
    values: JsonObject
    """These are the values in the message, or else in the address."""

    def value(self, name: str, kind: type[T]) -> T:
        value = self.values.get(name)
        if type(value) is not kind or (isinstance(value, int) and abs(value) >= 10**MAX_DIGITS):
            raise Problem("bad-request", f"The request has no proper {name}.")
        return value

    def number(self, name: str) -> int:
        """Read a whole number in the address. Starlette's own `int` converter fails on a very long one."""
        digits = self.value(name, str)
        if not digits.isdecimal() or len(digits) > MAX_DIGITS:
            raise Problem("bad-request", f"The request has no proper {name}.")
        return int(digits)

    def optional(self, name: str, kind: type[T]) -> T | None:
        return None if self.values.get(name) is None else self.value(name, kind)


Handler = Callable[[Asked], object]


class Routes:
    """`link` gives the address at which a seat's page is opened, given the seat's key."""

    def __init__(self, session: Session, keys: Keys, link: Callable[[str], str], guests: bool) -> None:
        self._session, self._keys, self._link, self._guests = session, keys, link, guests

    def links(self) -> list[tuple[int, str]]:
        seats = filter(self._session.is_open, range(1, len(self._session.record.seats) + 1))
        return [(seat, self._link(self._keys[seat])) for seat in seats]

    def for_seats(self, with_host: bool) -> list[Route]:
        """Make the routes that every seat has. The host's key opens them only `with_host`, which is on loopback."""
        session = self._session
        looks: dict[str, Handler] = {
            "/layout": lambda asked: session.live.edition.layout,
            "/log": lambda asked: self._live_for(asked).whole_log(asked.seat),
            "/review": self._review,
            "/faces/{face}/{width}.webp": self._picture,
            "/documents/{name}": self._document,
        }
        changes: dict[str, Handler] = {
            "/name": lambda asked: session.rename(asked.seat, asked.value("name", str)),
            "/away": lambda asked: session.leave_to_bot(asked.seat, asked.value("away", bool)),
            "/note": self._note,
            "/take-back": lambda asked: session.vote(
                asked.seat, asked.value("agree", bool), asked.optional("asker", int)
            ),
        }
        return [
            self._route("/view", "look", self._view, with_host),
            self._route("/answer", "answer", self._answer, with_host),
            *(self._route(path, "look", _in_a_thread(handler), with_host) for path, handler in looks.items()),
            *(self._route(path, "change", _in_a_thread(handler), with_host) for path, handler in changes.items()),
        ]

    def for_the_host(self) -> list[Route]:
        session = self._session
        handlers: dict[tuple[str, str], Handler] = {
            ("look", "records"): lambda asked: saved_games(session.folder),
            ("look", "qr/{seat}.svg"): self._qr,
            ("change", "seat"): lambda asked: session.give_seat(asked.value("seat", int), asked.optional("bot", str)),
            ("change", "pace"): self._pace,
            ("change", "new"): self._new,
            ("change", "open"): self._open,
            ("change", "retry"): lambda asked: session.retry(bool(asked.optional("fromParting", bool))),
        }
        return [
            self._route(f"/host/{path}", kind, _in_a_thread(handler), True, host_only=True)
            for (kind, path), handler in handlers.items()
        ]

    def _route(
        self,
        path: str,
        kind: str,
        answer: Callable[[Asked], Awaitable[object]],
        with_host: bool,
        host_only: bool = False,
    ) -> Route:
        def admits(number: int) -> bool:
            return with_host if number == HOST else not host_only and self._session.is_open(number)

        async def endpoint(request: Request) -> Response:
            number = self._keys.number_of(request.headers.get(KEY_HEADER) or request.query_params.get("key", ""))
            if number is None or not admits(number):
                return _NO_SEAT
            if not self._keys.may_ask(number, kind):
                return PlainTextResponse("That was too much at once. Wait a moment.", 429)
            try:
                sent = dict(request.query_params) if kind == "look" else await read_json(request, MAX_MESSAGE)
                if not admits(number):  # The seat was given to a bot while the message was on its way.
                    return _NO_SEAT
                asked = Asked(number or self._session.host_seat, number == HOST, sent | request.path_params)
                result = await answer(asked)
            except Exception as error:
                return _refusal(error, number == HOST)
            return result if isinstance(result, Response) else json_response({} if result is None else result)

        return Route(path, endpoint, methods=["GET" if kind == "look" else "POST"])

    async def _view(self, asked: Asked) -> object:
        session, view = self._session, None
        with suppress(TimeoutError):
            async with asyncio.timeout(POLL_SECONDS):
                while True:
                    with session.lock:
                        if not (asked.is_host or session.is_open(asked.seat)):
                            return _NO_SEAT
                        news, seat = session.news.version, session.host_seat if asked.is_host else asked.seat
                        view = view_of(session, seat, self._host_view if asked.is_host else None)
                    if view["version"] != asked.values.get("after") or session.closed:
                        break
                    await session.news.wait(news)
        return view

    def _host_view(self) -> JsonObject:
        session, edition = self._session, self._session.live.edition
        named = (seat.bot for seat in session.record.seats if seat.bot)
        return {
            "guests": self._guests,
            "links": [{"seat": seat, "address": address} for seat, address in self.links()],
            "bots": list(dict.fromkeys(["random", "greedy", "search", *edition.script.bots, *named])),
            "seatings": seatings_of(edition.game),
            "pace": session.pace,
            "record": str(session.path),
            "unsaved": session.unsaved,
            "replay": session.replay,
        }

    async def _answer(self, asked: Asked) -> None:
        options = asked.value("options", list)
        if not all(type(option) is int for option in options):
            raise Problem("bad-request", "That is not one of the choices.")
        self._live_for(asked).answer(asked.seat, asked.value("question", str), options)

    def _live_for(self, asked: Asked) -> LiveMatch:
        """Return the game in play, unless one with fewer seats has begun since this request came in."""
        if asked.seat > len((live := self._session.live).record.seats):
            raise Problem("conflict", "Another game has begun.")
        return live

    def _review(self, asked: Asked) -> JsonObject:
        session, step = self._session, asked.number("step")
        with session.lock:
            live, record = session.live, session.record
            if not session.may_review(asked.seat):
                raise Problem("conflict", "A game can be reviewed once it has ended.")
        return review(live.edition, record.seed, record.moves[: live.parted_at], step)

    def _picture(self, asked: Asked) -> Response:
        data = self._session.live.edition.faces.picture(asked.values["face"], asked.number("width"))
        return Response(data, 200, {"Cache-Control": "private, max-age=86400"}, "image/webp") if data else _NOT_FOUND

    def _document(self, asked: Asked) -> Response:
        page = self._session.live.edition.document(asked.values["name"])
        return HTMLResponse(page, headers={"Content-Security-Policy": _DOCUMENT_POLICY}) if page else _NOT_FOUND

    def _note(self, asked: Asked) -> None:
        face, step = asked.optional("face", str) or "", asked.optional("step", int)
        self._session.add_note(asked.seat, asked.value("text", str), face, step)

    def _qr(self, asked: Asked) -> Response:
        seat = asked.number("seat")
        if not self._session.is_open(seat):
            return _NOT_FOUND
        return Response(qr_svg(self._link(self._keys[seat])), media_type="image/svg+xml")

    def _pace(self, asked: Asked) -> None:
        seconds = asked.values.get("seconds")
        if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 0 <= seconds <= MAX_PACE:
            raise Problem("bad-request", f"The pace is from 0 to {MAX_PACE} seconds.")
        self._session.pace = seconds
        self._session.live.wake()
        self._session.news.announce()

    def _new(self, asked: Asked) -> None:
        players, teams, seed = asked.value("players", int), asked.optional("teams", int), asked.optional("seed", int)
        self._session.new_game(players, teams or None, seed)

    def _open(self, asked: Asked) -> None:
        if (path := record_paths(self._session.folder).get(asked.value("name", str))) is None:
            raise Problem("missing-file", "That game is no longer saved.")
        self._session.open_saved(path)


def _in_a_thread(handler: Handler) -> Callable[[Asked], Awaitable[object]]:
    return lambda asked: run_in_threadpool(handler, asked)


def _refusal(error: Exception, is_host: bool) -> Response:
    """A fault in the game's files may quote them, and only the host is told it."""
    if isinstance(error, Problem) and error.diagnostic.code in ("bad-request", "conflict", "too-large"):
        text = str(error)
    elif isinstance(error, Problem | GameError):
        text = str(GameError([error.diagnostic]) if isinstance(error, Problem) else error) if is_host else ""
    elif os.environ.get("PUNCHBOARD_DEBUG"):
        raise error
    else:
        text = f"Unexpected {error!r}. This is a fault in Punchboard." if is_host else ""
    return PlainTextResponse((text or "That could not be done. The host can see why.").encode(errors="replace"), 409)
