"""Opening a game at the table from the editor."""

import pytest
from playwright.sync_api import expect

from support import write
from table_client import Client

GAME = {
    "game.yaml": "players: 2..3\nparameters: { prize: 1 }\ncomponents: { deck: { combine: { value: 1..4 } } }\n",
    "rules.py": """
        def turn(table, ask):
            table.end(f"{ask(table.current, 'Call', ['Heads', 'Tails'])} for {table.params.prize}")
    """,
}


def allow(served):
    served.post("/api/consent", {"digest": served.get("/api/consent")["digest"]})


def test_a_table_opens_after_consent_and_closes_with_its_game_saved(serve, visit):
    served = serve(GAME)
    page = visit(served, "play")
    page.get_by_role("form", name="Play").get_by_label("Players").select_option(label="3 players")
    page.get_by_role("button", name="Open the table").click()
    assert served.get("/api/play")["address"] == ""
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="Run rules.py").click()
    opened.value.get_by_role("button", name="Tails").click()
    host = Client(page.get_by_role("link", name="Go to the table").get_attribute("href"))
    view = host.ended()
    assert len(view["seats"]) == 3 and "Tails for 1" in view["scene"]["result"]["text"]
    opened.value.close()
    page.get_by_role("button", name="Close it").click()
    expect(page.get_by_role("link", name="Go to the table")).to_be_hidden()
    assert len(list(served.folder.glob("output/game/playtests/*.json"))) == 1
    with pytest.raises(OSError, match=r"refused|reset"):
        host.send("/view")


def test_a_replay_takes_the_runs_values_and_changed_rules_are_not_run_unasked(serve):
    served = serve(GAME)
    asked = {"players": 2, "teams": 0, "bots": "random", "replay": "1000003", "settings": "prize = 7"}
    assert served.refused("/api/play/open", asked)["code"] == "needs-consent"
    allow(served)
    host = Client(served.post("/api/play/open", asked))
    view = host.ended()
    assert view["host"]["replay"] and " for 7." in view["scene"]["result"]["text"]
    write(served.folder, {"rules.py": "open('ran', 'w').close()"})
    host.post("/host/retry")
    assert "allowed" in host.get("/view")["problem"]["message"] and not (served.folder / "ran").exists()


def test_rules_that_do_not_load_are_reported_at_their_line(serve):
    served = serve({**GAME, "rules.py": "\n\nx = 1\ndef turn(:\n"})
    allow(served)
    error = served.refused("/api/play/open", {"players": 2, "teams": 0, "bots": "random"})
    assert (error["file"], error["line"]) == ("rules.py", 2) and served.get("/api/play")["address"] == ""
