"""All that one browser is sent about the session, as the `View` of templates/table/types.d.ts."""

import hashlib
from collections.abc import Callable

from punchboard.diagnostics import Diagnostic
from punchboard.game.model import Game
from punchboard.game.sides import side
from punchboard.hosting.session import Session
from punchboard.web.messages import JsonObject, json_response

_STOPPED = {
    "message": "The game has stopped until the host mends its rules. Nothing is lost.",
    "place": "",
    "excerpt": "",
    "hint": "",
    "parted": False,
}


def view_of(session: Session, seat: int, host: Callable[[], JsonObject] | None) -> JsonObject:
    """The version is a digest of the view itself. A counter would tell of changes that this seat cannot see."""
    with session.lock:
        live, record = session.live, session.record
        (scene, question), ended = live.shown_to(seat), live.ended
        problem, reviewable = session.failure or live.problem, session.may_review(seat)
        vote = None if ended else session.take_back
        view = {
            "game": live.name,
            "you": seat,
            "seats": _seats(session),
            "scene": scene,
            "question": question,
            "takeBack": vote and {"seat": vote.seat, "waiting": session.yet_to_agree()},
            "canTakeBack": not vote and session.step_to_take_back(seat) is not None,
            "notes": [
                note._asdict() | {"step": note.step if reviewable else None}
                for note in record.notes
                if ended or note.seat == seat
            ],
            "problem": problem and (_problem(problem, live.parted_at is not None) if host else _STOPPED),
            "reviewable": reviewable,
            "host": host and host(),
        }
    return {"version": hashlib.sha256(json_response(view).body).hexdigest()[:16], **view}


def _seats(session: Session) -> list[JsonObject]:
    teams, sides = session.record.seating.team_of_seats(), session.live.edition.game.sides
    return [
        {
            "number": at + 1,
            "name": seat.name or f"{'Player' if seat.person else 'Bot'} {at + 1}",
            "color": str(side(teams[at] if teams else at, sides).color),
            "team": teams[at] + 1 if teams else None,
            "person": seat.person,
            "bot": seat.bot or None,
        }
        for at, seat in enumerate(session.record.seats)
    ]


def _problem(found: Diagnostic, parted: bool) -> JsonObject:
    place = {"place": str(found.place), "excerpt": found.place.excerpt} if found.place else {}
    return _STOPPED | place | {"message": found.message, "hint": found.hint or "", "parted": parted}


def seatings_of(game: Game) -> list[JsonObject]:
    """List the seatings from which a page lets the host choose for a new game."""
    return [{"players": each.players, "teams": len(each.teams), "text": str(each)} for each in game.seatings]
