"""Every bundled game can be played to its end by clicking, at a desk or on a phone."""

import pytest

from punchboard import api
from punchboard.game.loading import bundled_games
from table_client import table
from table_page import DESKTOP, PHONE, Clicker

SHORT = {
    "academic-departments": {"semesters": "1"},
    "christmas-crunch": {"first_hour": "28"},
    "icy-arena": {"rounds": "1"},
    "refugees": {"rounds": "8"},
    "rna-race": {"team_hand": "6", "stop_limit": "1"},
    "rummy-runner": {"hand_size": "21"},
    "station-theta": {"rounds": "2"},
}
LONG = ("bluffery", "rna-race", "rummy-runner")
"""These stay on the phone, whose small screen is quicker to draw."""
OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll("body, header, main, #dock, #asking")]
  .filter((each) => each.scrollWidth > each.clientWidth || each.offsetWidth > 375)
  .map((each) => each.id || each.tagName)"""


@pytest.mark.parametrize("name", sorted(bundled_games()))
def test_a_game_is_played_to_its_end_by_clicking(name, records, sit):
    fewest = min(seating.players for seating in api.load(name).seatings)
    with table(name, records, ("", *["random"] * (fewest - 1)), parameters=SHORT.get(name)) as played:
        page = sit(played.host, PHONE)
        player = Clicker(page)
        for _ in range(6):
            player.click()
            assert page.evaluate(OVERFLOWING) == []
        if name not in LONG:
            page.set_viewport_size(DESKTOP["viewport"])
        assert player.play(2000)
        view = played.host.get("/view")
        assert player.clicks
        assert view["scene"]["result"]
        assert ("You win" in page.inner_text("#asking")) == (1 in view["scene"]["result"]["winners"])
