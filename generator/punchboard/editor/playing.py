"""Opening the game at the table. The table runs rules.py, so it is served by a process of its own."""

import os
import threading
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

from punchboard import api
from punchboard.diagnostics import Diagnostic, GameError, Problem, Report
from punchboard.editor import consent
from punchboard.editor.routing import get, post
from punchboard.editor.workspace import Workspace
from punchboard.language import schema
from punchboard.playtest.engine.script import FILE
from punchboard.preview.snapshot import surviving
from punchboard.preview.worker import Abandoned, Worker
from punchboard.web.messages import JsonObject


class Order(NamedTuple):
    """What the table's process is told to open."""

    game: Path
    rules: str
    """This is the digest of the rules.py that may be run."""
    players: int
    teams: int | None
    bots: list[str]
    guests: bool
    replay: int | None
    """This is the seed of a game between bots, to be stepped through."""
    parameters: dict[str, str]


class _Table:
    def __init__(self) -> None:
        self.worker, self.address = Worker(), ""

    def close(self) -> None:
        """Let a table that has opened save its last moves, and then end its process."""
        address, self.address = self.address, ""
        if address:
            with suppress(Abandoned):
                self.worker.run(_stop_serving)
        self.worker.close()


_tables: WeakKeyDictionary[Workspace, _Table] = WeakKeyDictionary()
_changing = threading.Lock()
_serving = ExitStack()
"""In the table's process, this keeps its server running until the process ends."""


def _serve(order: Order) -> str | list[Diagnostic]:
    """Start the table, and return its address or why it cannot start. This runs in the other process."""
    from punchboard.build.building import default_folder
    from punchboard.hosting.app import open_table
    from punchboard.playtest.engine.record import Record
    from punchboard.playtest.runs.seats import seats_for_play, seats_for_replay, unguessable_seed

    def load(parameters: Mapping[str, str]) -> api.Game:
        return api.load(order.game, parameters=parameters)

    consent.run_only(order.rules)
    os.chdir(order.game.parent)
    with surviving(report := Report()):
        game = load(order.parameters)
        seating = game.choose_seatings(order.players, order.teams)[0]
        if order.replay is None:
            seed, seats = unguessable_seed(), seats_for_play(seating, 1, order.bots, order.guests)
        else:
            seed, seats = order.replay, seats_for_replay(seating, order.bots, order.replay)
        folder = default_folder(game, "playtests").absolute()
        record, replay = Record(game.title, seating, seed, order.parameters, seats), order.replay is not None
        table = open_table(game, record, load, folder, order.bots[0], guests=order.guests, replay=replay)
        return _serving.enter_context(table).address
    return list(report)


def _stop_serving() -> None:
    _serving.close()


def _describe(workspace: Workspace, asked: JsonObject) -> JsonObject:
    from punchboard.hosting.views import seatings_of

    table = _tables.get(workspace)
    return {
        "hasRules": workspace.read(FILE) is not None,
        "seatings": seatings_of(workspace.snapshot.game),
        "address": table.address if table else "",
    }


def _close(workspace: Workspace, asked: JsonObject | None = None) -> None:
    with _changing:
        table = _tables.pop(workspace, None)
    if table:
        table.close()


def _open(workspace: Workspace, asked: JsonObject) -> str:
    """Open a table in place of the last, whose game is saved."""
    if not asked["players"]:
        raise Problem("bad-value", "this game does not say how many play", hint="give the players in the Box area")
    settings = [setting.partition("=") for setting in str(asked.get("settings") or "").split(",") if setting.strip()]
    order = Order(
        workspace.folder / workspace.game_file,
        consent.require(workspace),
        int(asked["players"]),
        int(asked["teams"]) or None,
        [name.strip() for name in str(asked["bots"]).split(",")],
        asked.get("guests") is True,
        None if asked.get("replay") is None else schema.parse_whole(str(asked["replay"]), 0),
        {name.strip(): value.strip() for name, _, value in settings},
    )
    _close(workspace)
    with _changing:
        table = _tables.setdefault(workspace, _Table())
        workspace.closing.callback(table.close)
    try:
        started = table.worker.run(_serve, order)
    except Abandoned:
        raise Problem("interrupted", "the table stopped before it had opened", hint="try again") from None
    if not isinstance(started, str):
        table.close()
        raise GameError(started)
    table.address = started
    return started


routes = [get("/api/play", _describe), post("/api/play/open", _open), post("/api/play/close", _close)]
