import pytest
from markdown_it import MarkdownIt

from punchboard.setup.narration import setup_markdown
from small_games import make

BOX = """
components:
  deck: { combine: { suit: [sun, moon], rank: 1..20 } }
  storms: { items: { Storm: 2 } }
  field: { kind: board, grid: { columns: 2, rows: 2 } }
"""


def told(*steps, seats="players: 2..4", more="", **chosen):
    game = make(seats, more, BOX, "setup:", *(f"- {step}" for step in steps))
    report = game.report()
    text = setup_markdown(game, game.choose_seatings(**chosen), report)
    assert not list(report)
    return text


def table(text):
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in text.splitlines() if line.startswith("|")]


@pytest.mark.parametrize(
    ("step", "sentence"),
    [
        ("shuffle: [deck, storms]", "Shuffle the deck and the storms separately."),
        ("{ deal: 5, from: deck, to: hand, each: player }", "Deal 5 cards from the deck to each player's hand."),
        ("{ move: 1, from: deck, to: draw_pile, face: up }", "Move 1 card from the deck face up to the draw pile."),
        ("{ remove: 2, from: deck, where: rank == 7 }", "Return 2 cards whose rank is 7 from the deck to the box."),
        ("{ remove: storms, if: players == 2 }", "With 2 players, return all the storms to the box."),
        ("{ deal: 1, from: deck, to: field, space: A1 }", "Put 1 card from the deck on space A1 of the field."),
        (
            "{ deal: 1, from: deck, to: field, spaces: 'count(at(field, space)) == 0' }",
            "Put 1 card from the deck on each space of the field that is empty.",
        ),
        ("{ seed: storms, into: deck, parts: 1 }", "Shuffle the storms into the deck."),
        ("{ roll: 2d8, as: wind }", "Roll 2 dice (d8) for the wind."),
        ("{ pick: player, as: first player }", "Pick a player at random as the first player."),
        ("{ shuffle: deck, text: 'Mix all {{ count(deck) }} cards.' }", "Mix all 40 cards."),
    ],
)  # fmt: skip
def test_sentences(step, sentence):
    assert told(step) == f"1. {sentence}"


def test_a_silent_step_leaves_no_gap_in_the_numbers():
    assert told("{ shuffle: storms, text: '' }", "shuffle: deck") == "1. Shuffle the deck."


def test_a_redeal_lists_its_steps_under_its_condition():
    text = told(
        "{ redeal: [shuffle: deck, { deal: 3, from: deck, to: market }], until: \"total(market, 'rank') > 9\" }"
    )
    assert "until the total rank in the market is above 9" in text
    assert MarkdownIt().render(text).count("<ol>") == 2


def test_what_varies_goes_in_a_table():
    steps = "{ deal: size, from: deck, to: hand, each: player }"
    more = "parameters: { size: { by_players: { 2: 7, 3..4: 5 } } }"
    assert table(told(steps, more=more))[2:] == [["2", "7"], ["3–4", "5"]]
    assert told(steps, more=more, players=2) == "1. Deal 7 cards from the deck to each player's hand."


def test_the_table_goes_by_whatever_decides_it():
    text = told(
        "{ deal: 12 // team_size, from: deck, to: hand, each: player }",
        seats="teams: { count: 2..3, size: 2..3, uneven: 1 }",
    )
    assert [table(text)[0][0], *table(text)[2:]] == ["Players in the team", ["2", "6"], ["3", "4"]]


def test_an_uneven_split_gives_its_range():
    assert table(told("{ split: deck, to: hand, each: player }"))[2:] == [["2", "20"], ["3", "13–14"], ["4", "10"]]


def test_a_title_stays_text():
    text = told("{ deal: 1, from: deck, to: pot }", more="zones: { pot: { title: '*pot* <b> [x](y)' } }")
    assert "the *pot* &lt;b&gt; [x](y)." in MarkdownIt().render(text)


def test_an_unreadable_filter_is_an_error_at_its_step():
    game = make("players: 2", "", BOX, "setup:", """- { shuffle: deck, if: "count(deck, 'rank >') > 0" }""")
    report = game.report()
    setup_markdown(game, game.seatings, report)
    assert [(found.code, bool(found.place)) for found in report] == [("bad-expression", True)]


UNEVEN_TEAMS = {"seats": "teams: { count: 2, size: 2..3, uneven: 1 }", "players": 5}


def test_a_step_that_deals_nothing_to_only_some_teams_is_told():
    text = told("{ deal: 2 * (team_size - 2), from: deck, to: extra, each: team }", **UNEVEN_TEAMS)
    assert text == "1. Deal 0 or 2 cards from the deck to each team's extra."


def test_seeding_one_card_for_only_some_teams_still_cuts_the_pile():
    text = told("{ seed: 2 * team_size - 3, from: deck, into: storms, each: team }", **UNEVEN_TEAMS)
    assert "take 1 or 3 cards from the deck. Cut the storms evenly" in text
