"""Stepping through a recorded game, with nothing hidden."""

from punchboard.diagnostics import Problem
from punchboard.hosting.edition import Edition
from punchboard.hosting.logs import SeatLog
from punchboard.hosting.sights import LOG_TAIL
from punchboard.hosting.watchdog import stopping_endless_loops
from punchboard.playtest.engine.asking import Question, Reply
from punchboard.playtest.engine.match import Match
from punchboard.playtest.engine.record import Move
from punchboard.playtest.engine.recording import Parted, Tape
from punchboard.playtest.engine.table import GameOver
from punchboard.web.messages import JsonObject


class _Reached(BaseException):
    def __init__(self, question: Question) -> None:
        self.eyes = question.eyes


def review(edition: Edition, seed: int, moves: list[Move], step: int) -> JsonObject:
    """Play the first `step` moves on a table of their own, and describe it as it then is."""
    step = max(0, min(step, len(moves)))
    match = edition.match()
    tape, log = Tape(match.table, moves[:step]), SeatLog(match.table, 0, edition.faces)

    def recorded(match: Match, question: Question) -> Reply:
        if not tape.replaying:
            raise _Reached(question)
        return tape.replay(question)

    waiting = 0
    over: GameOver | None = None
    try:
        with stopping_endless_loops():
            over = match.play(seed, [recorded] * len(match.table.players), log)
    except _Reached as reached:
        waiting = reached.eyes
    except (Problem, Parted):
        pass  # The game stopped here, and the table shows how things stood.
    log.release()
    with edition.script.locating_errors():
        scene = edition.sight(match.table, 0).scene(waiting, log.entries(most=LOG_TAIL), over)
    following = "".join(f"{move.who}, {move.prompt} → {move.chose}" for move in moves[step : step + 1])
    return {"step": step, "steps": len(moves), "scene": scene, "next": following}
