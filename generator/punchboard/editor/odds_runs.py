"""Starting, following and stopping odds, playtests and tunings, and serving their reports."""

import math
import threading
from functools import partial
from weakref import WeakKeyDictionary

from starlette.responses import FileResponse, Response

from punchboard.checks.simulation import MAX_RUNS
from punchboard.diagnostics import Problem
from punchboard.editor import consent
from punchboard.editor.jobs import PATIENCE, Job, Lane
from punchboard.editor.odds_work import KINDS, REPORT, Run, perform
from punchboard.editor.workspace import Conflict, Workspace
from punchboard.files.writing import safe_name
from punchboard.game.seatings import MAX_PLAYERS
from punchboard.language import schema
from punchboard.web.messages import JsonObject

# A report runs no script and loads nothing, and only the editor's page may frame it.
_REPORT_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; sandbox; frame-ancestors 'self'"
_FILE_NAMES = {"simulate": "odds", "playtest": "playtest", "tune": "tuning"}

_LANES: WeakKeyDictionary[Workspace, dict[str, Lane]] = WeakKeyDictionary()
_OPENING = threading.Lock()


def _lanes(workspace: Workspace) -> dict[str, Lane]:
    """Each kind has a process of its own. One that may have run rules.py is never used again."""
    with _OPENING:
        if workspace not in _LANES:
            _LANES[workspace] = {kind: Lane(fresh=kind != "simulate") for kind in KINDS}
            for lane in _LANES[workspace].values():
                workspace.closing.callback(lane.close)
        return _LANES[workspace]


def job_asked_for(workspace: Workspace, asked: JsonObject) -> Job:
    for lane in _lanes(workspace).values():
        if (job := lane.job) and job.id == asked["job"]:
            return job
    raise Conflict("a newer run has taken the place of this one", "run it again")


def latest(workspace: Workspace, asked: JsonObject) -> JsonObject | None:
    job = _lanes(workspace)[asked["kind"]].job
    return job.status() if job else None


def start(workspace: Workspace, asked: JsonObject) -> JsonObject:
    """Start a run of some `kind`, in place of the last. Its other values are the arguments of that command."""
    kind, arguments = asked["kind"], _arguments(asked)
    rules = consent.require(workspace) if _runs_rules(workspace, asked) else None
    run = Run(kind, workspace.folder / workspace.game_file, arguments, rules)
    request = asked | {"revision": workspace.state()["revision"]}
    return _lanes(workspace)[kind].start(partial(perform, run), request).status()


def _arguments(asked: JsonObject) -> JsonObject:
    from punchboard.playtest.runs.batches import MAX_GAMES

    kind = asked["kind"]
    most = {"players": MAX_PLAYERS, "seed": math.inf}
    most |= {"runs": MAX_RUNS} if kind == "simulate" else {"games": MAX_GAMES}
    arguments: JsonObject = {
        name: schema.parse_whole(str(asked[name]), 1, most[name]) for name in most if asked.get(name)
    }
    if kind != "simulate":
        arguments["bots"] = str(asked.get("bots") or "random")
    for name in ("vary", "target") if kind == "tune" else ("sweep",):
        if given := asked.get(name):
            arguments[name] = {str(key): str(value) for key, value in given.items()}
        elif kind == "tune":
            raise Problem("bad-option", "tuning needs something to vary, and a target", hint="add one of each")
    return arguments


def _runs_rules(workspace: Workspace, asked: JsonObject) -> bool:
    if asked["kind"] == "tune":
        from punchboard.tuning.targets import needs_rules

        return needs_rules(workspace.snapshot.game, asked["target"])
    return bool(asked["kind"] == "playtest")


def status(workspace: Workspace, asked: JsonObject) -> JsonObject:
    return job_asked_for(workspace, asked).status(PATIENCE)


def stop(workspace: Workspace, asked: JsonObject) -> JsonObject:
    job = job_asked_for(workspace, asked)
    job.cancel()
    return job.status()


def report(workspace: Workspace, asked: JsonObject) -> Response:
    """Send a finished run's report, to be shown in a frame or, with `download`, saved."""
    job = job_asked_for(workspace, asked)
    if job.outcome["state"] != "done":
        raise Problem("missing-file", "this run has no report", hint="run it again")
    name = safe_name(f"{workspace.folder.name} {_FILE_NAMES[job.request['kind']]}") + ".html"
    headers = {"Content-Security-Policy": _REPORT_POLICY}
    return FileResponse(job.scratch / REPORT, headers=headers, filename=name if asked.get("download") else None)
