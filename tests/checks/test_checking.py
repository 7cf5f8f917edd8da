import pytest

from punchboard.checks.checking import check, run_checks
from punchboard.game.contents import kit_contents
from punchboard.game.loading import load_game
from punchboard.language.expressions import Phrase
from punchboard.zones import scope
from small_games import FRUIT, ORCHARD, PACK, board, evaluate, faults, make, only_fault

GOOD = """Name,Suit,Cost,Needs,From,To,Count
Ant,red,1,,A,B,3
Bee,red,2,Ant,B,A,2
Cat,blue,1,Ant; Bee,A,A,3
Dog,blue,2,Cat,B,B,2
"""


def deck_with(expect, table=GOOD, more=""):
    yaml = f'players: 2\ncomponents: {{ deck: {{ data: d.csv }} }}\nchecks:\n  - expect: "{expect}"\n{more}'
    return check(make(yaml, files={"d.csv": table}))


@pytest.mark.parametrize(
    ("expect", "sound", "broken", "said"),
    [
        ("count(deck) == 10", "B,B,2", "B,B,1", "count(deck) is 9, but should be 10"),
        (
            "count(deck, suit='red') == count(deck, suit='blue')",
            "A,B,3",
            "A,B,4",
            "'red') is 6 but count(deck, suit='blue') is 5",
        ),
        ("total(deck, 'cost') == 14", "Dog,blue,2", "Dog,blue,3", "is 16, but should be 14"),
        ("average(deck, 'cost') <= 1.4", "Dog,blue,2", "Dog,blue,3", "is 1.6, but should be at most 1.4"),
        ("share(deck, cost=2) == 0.4", "Dog,blue,2", "Dog,blue,1", "is 0.2, but should be 0.4"),
        ("most(deck, 'name') <= 3", "A,A,3", "A,A,5", 'is 5 ("Cat"), but should be at most 3'),
        ("fewest(deck, 'suit') >= 5", "A,A,3", "A,A,1", 'is 3 ("blue"), but should be at least 5'),
        ("distinct(deck, 'suit') == 2", "Dog,blue", "Dog,green", "is 3, but should be 2"),
        ("unique(designs(deck), 'from', 'to')", "Cat,B,B", "Cat,A,B", '"A B" comes 2 times'),
        ("every(deck, '1 <= cost <= 2')", "Bee,red,2", "Bee,red,7", 'does not hold for "Bee"'),
        ("1 <= lowest(deck, 'cost') <= highest(deck, 'cost') <= 2", "Bee,red,2", "Bee,red,7", "'cost') is 7"),
        ("curve(deck, 'cost') == [6, 4]", "Dog,blue,2", "Dog,blue,4", "is [6, 2, 0, 2], but should be [6, 4]"),
        ("falling(curve(deck, 'cost'))", "B,B,2", "B,B,9", "rises from 6 to 11"),
        (
            "complete(designs(deck), 'suit', 'cost')",
            "Dog,blue,2",
            "Dog,blue,1",
            '"blue 2" is missing; "blue 1" comes 2 times',
        ),
        ("complete(designs(deck), 'suit', cost=[1, 2])", "Dog,blue,2", "Dog,blue,3", '"blue 3" should not be there'),
        ("found_in(deck, 'needs', deck)", "Ant; Bee", "Ant; Bea", 'lacks "Bea" (from "Cat"); the nearest is "Bee"'),
        ("divisible(deck, players)", "B,B,2", "B,B,3", "11 among 2 leaves 1 over"),
        ("chains(deck, 'from', 'to')", "A,B,3", "A,B,4", '"A" starts 2 more pieces than it ends'),
        ("chains(deck, 'from', 'to')", "Cat,B,B", "Cat,C,C", 'nothing joins "C" to "A"'),
        ("count(deck) > 1 and (count(deck) < 11 or players > 2)", "B,B,2", "B,B,3", "below 11, and players is 2"),
    ],
)
def test_each_kind_of_check_passes_a_sound_deck_and_fails_a_broken_one(expect, sound, broken, said):
    assert not faults(deck_with(expect))
    outcome = deck_with(expect, GOOD.replace(sound, broken))
    assert [result.passed for result in outcome.checks] == [False]
    assert (only_fault(outcome).code, only_fault(outcome).place.line) == ("check-failed", 4)
    assert said in only_fault(outcome).message


@pytest.mark.parametrize(
    ("expect", "broken", "said"),
    [
        ("connected(map)", board("A-B C-D"), 'no way from "A" to "C" and "D"'),
        ("connected(map)", board("A-B B-C C-D", one_way=["C-D"]), 'no way from "D" to "A"'),
        ("connected(map, 'id != \\\"B\\\"')", board("A-B B-C C-D"), 'no way from "A" to "C"'),
        ("distance(map, 'A', 'C') == 2", board("A-B B-C:3 C-D"), "is 4, but should be 2"),
        ("farthest(map) <= 2", board("A-B B-C C-D"), "is 3, but should be at most 2"),
        ("every(spaces(map), 'count(neighbors(map, id)) > 1')", board("A-B B-C C-D"), 'for "A" and "D"'),
    ],
)
def test_board_checks(expect, broken, said):
    yaml = f'components: {{ map: {{ kind: board }} }}\nchecks:\n  - expect: "{expect}"'
    assert not faults(check(make(yaml, map=board("A-B B-C C-D D-A"))))
    assert said in only_fault(check(make(yaml, map=broken))).message


RACE = """
    teams: { count: 2..4, size: 2..3 }
    components:
      cards: { combine: { first: [A, C, G, U], second: [A, C, G, U], third: [A, C, G, U] } }
    checks:
      - { name: Enough, expect: 13 * teams <= count(cards) }
      - { name: Chain, expect: "chains(cards, 'first', 'third')" }
    setup:
      - shuffle: cards
      - { deal: 12 // team_size, from: cards, to: hand, each: player }
      - { deal: 1, from: cards, to: chain, each: team, face: up }
      - { split: cards, to: reserve, each: team }
"""


def test_a_seating_outside_the_range_shows_both_sides_and_where():
    assert not faults(check(make(RACE)))
    outcome = check(make(RACE), teams=5)
    assert outcome.as_json()["checks"][0] == {
        "name": "Enough",
        "passed": False,
        "failed_at": [{"players": 10, "teams": [2] * 5}, {"players": 15, "teams": [3] * 5}],
    }
    assert [found.message for found in faults(outcome)] == [
        'the check "Enough" fails with 5 teams: 13 * teams is 65 but count(cards) is 64',
        "the setup runs out of cards with 5 teams: needs 65 cards by this step, but cards has 64",
    ]


def test_different_values_at_different_seatings_are_one_error():
    outcome = check(make("players: 2..5", FRUIT, "checks: [ 'players * 11 <= count(fruit)' ]"))
    assert [seating.players for seating in outcome.checks[0].failed_at] == [4, 5]
    assert (
        "with 4–5 players (4 players: players * 11 is 44 but count(fruit) is 40; 5 players"
        in faults(outcome)[0].message
    )


def test_checks_see_each_seatings_own_pieces():
    game = make("""
        players: 2..4
        components: { coins: { kind: token, copies: players * 3 }, pawns: { kind: supply, per: player } }
        checks: [ count(coins) == 3 * count(pawns), count(pawns) == players, count(coins) == 9 ]
    """)
    assert [[s.players for s in result.failed_at] for result in check(game).checks] == [[], [], [2, 4]]


def test_a_check_on_each_piece_names_those_that_fail():
    more = "    each: deck\n    if: suit == 'red'"
    assert 'for "Bee", cost is 2, but should be below 2' in only_fault(deck_with("cost < 2", more=more)).message
    assert "Dog" not in only_fault(deck_with("cost < 2", more=more)).message


def test_a_check_may_word_its_own_failure():
    outcome = deck_with("count(deck) > 12", more='    message: "needs 13 cards, the deck has {{ count(deck) }}"')
    assert only_fault(outcome).message.endswith("with 2 players: needs 13 cards, the deck has 10")


@pytest.mark.parametrize(
    "expect",
    [
        "count(fruit, type='aple') == 0",
        "count(fruit, \\\"type == 'aple'\\\") == 0",
        "true or count(fruit, type='aple')",
    ],
)
def test_a_value_that_matches_no_row_is_a_warning(expect):
    found = only_fault(check(make("players: 2..4", FRUIT, f'checks:\n  - expect: "{expect}"')))
    assert (found.severity, found.code, found.hint) == ("warning", "no-match", 'did you mean "apple"?')
    assert found.place.excerpt.startswith("- expect")


def test_a_number_matching_no_row_warns_only_when_typed():
    assert only_fault(deck_with("count(deck, cost=7) == 0")).code == "no-match"
    assert not faults(deck_with("count(deck, cost=players * 4) == 0"))


@pytest.mark.parametrize(
    ("expect", "code", "hint"),
    [
        ("count(dekc) == 1", "unknown-zone", '"deck"'),
        ("total(deck, 'cots') == 1", "unknown-column", '"cost"'),
        ("count(deck, siut='red') == 1", "unknown-column", '"suit"'),
        ("count(deck, 'cots > 1') == 1", "unknown-column", '"cost"'),
        ("cuont(deck) == 1", "unknown-function", '"count"'),
        ("count(deck, cost > 1) == 1", "unknown-name", "in quotes"),
        ("1 / (players - 2) > 0", "division-by-zero", "divisor"),
        ("total(deck, 'suit') > 0", "not-a-number", "is number"),
        ("count(deck)", "bad-check", "compare"),
        ("count('deck') > 0", "unknown-zone", "without quotes"),
        ("deck[99].cost > 0", "bad-value", "count"),
        ("connected(deck)", "bad-value", "board"),
        ("deck.catalog == 1", "unknown-name", "top"),
        ("deck.__class__ == 1", "unknown-name", "top"),
        ("every(deck, 'item.row.place')", "unknown-column", "columns"),
    ],
)
def test_a_faulty_check_is_an_error_at_its_line(expect, code, hint):
    outcome = deck_with(expect)
    found = only_fault(outcome)
    assert (found.severity, found.code, found.place.line) == ("error", code, 4)
    assert hint in found.hint
    assert not outcome.checks[0].passed


def test_a_formula_that_calls_itself_is_refused():
    game = make("""parameters: { loop: "count(fruit, loop)" }""", FRUIT, """checks: [ "count(fruit, loop) > 0" ]""")
    assert only_fault(check(game)).code == "too-large"


def test_orchard_passes():
    outcome = check(load_game(ORCHARD))
    assert not faults(outcome)
    assert [result.passed for result in outcome.checks] == [True] * 4


def test_a_build_reports_only_a_shortage_that_is_certain():
    def codes(*steps):
        game = make(FRUIT, f"setup: [ {{ shuffle: fruit }}, {', '.join(steps)} ]")
        report = game.report()
        run_checks(game, game.seatings, report)
        return [found.code for found in report if found.severity == "error"], [f.code for f in faults(check(game))]

    assert codes("{ deal: 3, from: fruit, to: a, where: points == 6 }") == (["out-of-pieces"], ["out-of-pieces"])
    unlucky = "{ deal: 20, from: fruit, to: a }", "{ deal: 1, from: a, to: b, where: points == 6 }"
    assert codes(*unlucky) == ([], ["out-of-pieces"])


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("count(deck, suit=['hearts', 'clubs'], rank=range(11, 14))", 6),
        ("count(deck, Rank='10')", 4),
        ("total(deck, 'rank * 2', suit='clubs')", 182),
        ("total(deck, '-rank')", -364),
        ("values(deck, 'suit')", ["clubs", "diamonds", "hearts", "spades"]),
        ("tally(deck, 'suit', 'rank < 3')['hearts']", 2),
        ("count(where(deck, rank=1) + deck[:3])", 7),
        ("longest_run(where(deck, 'rank != 5'), 'rank', 'suit')", 8),
        ("pairs(where(deck, rank=[1, 2]), 'a.rank == b.rank')", 12),
        ("clashes(where(deck, suit='clubs'), 'rank', 'rank + 2')", 12),
        ("spread([3, 9, 4])", 6),
        ("deck.bottom.rank", 13),
    ],
)
def test_functions(source, value):
    assert evaluate(make(PACK), source) == value


def test_yes_and_no_columns_filter_by_truth():
    game = make("components: { deck: { data: d.csv } }", files={"d.csv": "Name,Foil\nA,yes\nB,no\nC,no\n"})
    assert [evaluate(game, f"count(deck, {which})") for which in ("foil=true", "foil=false", "'foil'")] == [1, 2, 1]


def test_the_kit_is_counted_out_only_when_a_zone_is_used(monkeypatch):
    game, asked = load_game(ORCHARD), []
    monkeypatch.setattr(scope, "kit_contents", lambda *given: asked.append(given[1].id) or kit_contents(*given))
    names = scope.kit_scope(game, game.seatings, game.report())
    assert Phrase("{{ hand_size }}").render(names) == "5"
    assert asked == []
    assert Phrase("{% for pawn in pawns %}{{ pawn.player }}{% endfor %} {{ count(pawns) }}").render(names) == "1234 4"
    assert asked == ["pawns"]


@pytest.mark.parametrize(
    ("written", "hint"),
    [
        ("count(hand) > 0", "checks see the unopened box; ask about dealt zones under questions:"),
        (
            "\"count(fruit, 'count(hand) > 0') > 0\"",
            "checks see the unopened box; ask about dealt zones under questions:",
        ),
        ("count(friut) > 0", 'did you mean "fruit"?'),
        ("count(fruit, type=Apple) > 0", "put the value in quotes: 'apple'"),
        ("count(fruit, 'type == apple') > 0", "put the value in quotes: 'apple'"),
        ("count(fruit, points > 1) > 0", "put a column or a condition in quotes, as in count(fruit, 'points > 3')"),
    ],
)
def test_a_check_that_names_something_unknown_gets_the_likeliest_hint(written, hint):
    game = make(FRUIT, "setup: [{ deal: 1, from: fruit, to: hand }]", f"checks:\n- {written}")
    assert only_fault(check(game)).hint == hint


@pytest.mark.parametrize(("value", "hints"), [("aple", ['did you mean "apple"?']), ("withdrawn", [])])
def test_a_components_where_warns_only_of_a_likely_typo(value, hints):
    game = make(FRUIT + f"    where: type != '{value}'")
    assert [found.hint for found in faults(check(game))] == hints
