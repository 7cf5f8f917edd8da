"""The routes of the odds area: charts, sentences, a dealt table, and runs."""

from punchboard.diagnostics import Problem, Report
from punchboard.editor import odds_applying, odds_charts, odds_choices, odds_entries, odds_runs, odds_table
from punchboard.editor.odds_sentences import SENTENCES
from punchboard.editor.routing import get, post
from punchboard.editor.workspace import Workspace
from punchboard.playtest.engine.script import FILE
from punchboard.web.messages import JsonObject


def _overview(workspace: Workspace, asked: JsonObject) -> JsonObject:
    with workspace.live.loading:
        game = workspace.snapshot.game
        return {
            "revision": workspace.state()["revision"],
            "sentences": {section: [each.as_json() for each in own] for section, own in SENTENCES.items()},
            "entries": odds_entries.describe(workspace),
            "hasRules": game.folder.find(FILE) is not None,
            **odds_choices.describe(game),
        }


def _starter_rules(workspace: Workspace, asked: JsonObject) -> JsonObject:
    """Return the starter's text for the user to save, since the editor itself writes no program."""
    from punchboard.project.first_rules import first_rules

    game = workspace.snapshot.game
    if game.seatings[0].players is None:
        raise Problem("bad-value", "this game does not say how many play", hint="set that in Box, under The game")
    return {"text": first_rules(game, Report()).data.decode()}


routes = [
    get("/api/odds/overview", _overview),
    get("/api/odds/chart", odds_charts.chart),
    post("/api/odds/save", odds_entries.save),
    post("/api/odds/move", odds_entries.move),
    post("/api/odds/remove", odds_entries.remove),
    get("/api/odds/deal", odds_table.deal),
    post("/api/odds/run", odds_runs.start),
    get("/api/odds/latest", odds_runs.latest),
    get("/api/odds/job", odds_runs.status),
    post("/api/odds/stop", odds_runs.stop),
    get("/api/odds/report", odds_runs.report),
    get("/api/odds/starter-rules", _starter_rules),
    post("/api/odds/apply", odds_applying.apply),
]
