"""Mulligans, groups done in turn and picks without duplicates, against arithmetic."""

from collections import Counter
from math import comb, sqrt
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from punchboard.checks.checking import check
from punchboard.setup.blind_deal import blind_deal
from punchboard.setup.dealing import Dealer
from punchboard.setup.model import read_setup
from punchboard.setup.narration import setup_markdown
from small_games import answer, dealt, make, names, only_fault

RUNS = 1500
CARDS = "{ name: Land, cost: 0, count: 8 }, { name: Imp, cost: 1, count: 8 }, { name: Ogre, cost: 5, count: 4 }"
DECK = f"components: {{ deck: {{ items: [{CARDS}] }} }}"
NUMBERS = "components: { deck: { combine: { n: 1..12 } } }"
OPENING = ["shuffle: deck", "deal: 4, from: deck, to: hand, each: player"]
MULLIGAN = "mulligan: hand, from: deck"
TWO_LANDS = MULLIGAN + """, until: "count(hand, name='Land') >= 2" """
LANDS = "count(hand, name='Land')"


def game(*steps, seats="players: 1", box=DECK):
    return make(seats, box, "setup:", *(f"- {{ {step} }}" for step in steps))


def lands(number, hand=4):
    return comb(8, number) * comb(12, hand - number) / comb(20, hand)


def short(hand=4):
    return lands(0, hand) + lands(1, hand)


def about(chance):
    return pytest.approx(chance, abs=4 * sqrt(chance * (1 - chance) / RUNS))


def numbers(table, zone):
    return [sorted(map(int, pile)) for pile in names(table, zone)]


def told(made):
    return setup_markdown(made, made.seatings, made.report())


# After a swap of k ogres, none of the k new cards is one of the 4 - k ogres among the 16 left.
NO_OGRE_AFTER_SWAP = sum(comb(4, k) * comb(16, 4 - k) / comb(20, 4) * comb(12 + k, k) / comb(16, k) for k in range(5))


@pytest.mark.parametrize(
    ("step", "ask", "truth"),
    [
        (TWO_LANDS, f"{LANDS} < 2", short() ** 2),
        (TWO_LANDS + ", times: 2", f"{LANDS} < 2", short() ** 3),
        (TWO_LANDS + ", times: 0", f"{LANDS} < 2", short()),
        (TWO_LANDS + ", times: 2, fewer: 1", f"{LANDS} < 2", short() * short(3) * short(2)),
        (TWO_LANDS + ", times: 2, fewer: 1", "count(hand) == 3", short() * (1 - short(3))),
        (TWO_LANDS + ", times: 3, as: taken", "taken == 2", short() ** 2 * (1 - short())),
        (TWO_LANDS + ", times: 2, bottom: 1", "count(hand) == 2", short() ** 2),
        # The dearest card goes under, which is a land only if all four are.
        (TWO_LANDS + ", bottom: 1, by: -cost", f"count(hand) == {LANDS} == 3", short() * (lands(3) + lands(4))),
        (MULLIGAN + ", where: cost > 3", "count(hand, name='Ogre') == 0", NO_OGRE_AFTER_SWAP),
    ],
)
def test_a_mulligan_has_the_odds_of_its_rule(step, ask, truth):
    found = answer(game(*OPENING, step), ask, RUNS, each="player")
    assert found.mean == about(truth)
    assert found.exact is None


def test_a_mulligan_leaves_exact_only_what_was_dealt_before_it():
    early, late = (f"deal: 4, from: deck, to: {zone}" for zone in ("early", "late"))
    made = game(*OPENING, early, TWO_LANDS, late)
    assert answer(made, "count(early, name='Land') == 1").exact == pytest.approx(lands(1))
    assert answer(made, "count(late, name='Land') == 1").exact is None


def test_only_the_player_with_a_poor_hand_takes_a_mulligan():
    steps = "deal: 2, from: deck, to: hand, each: player, face: up", f"{MULLIGAN}, until: 'hand.top.n > 1', as: taken"
    table = dealt(game(*steps, seats="players: 2", box=NUMBERS))
    assert (table.results["taken"], numbers(table, "hand")[1]) == ([1, 0], [3, 4])
    assert set(table.faces) == {piece for hand in table.piles["hand"] for piece in hand}


@settings(max_examples=25)
@given(st.integers(0, 5), st.integers(0, 5), st.integers(0, 5), st.sampled_from(["until: false", "where: cost > 0"]))
def test_no_mulligan_makes_or_loses_a_piece(times, fewer, bottom, when):
    step = f"{MULLIGAN}, {when}, times: {times}, fewer: {fewer}, bottom: {bottom}"
    table = dealt(game(*OPENING, step, seats="players: 3"))
    assert len(set(table.pieces())) == len(list(table.pieces())) == 20


def test_each_player_does_a_whole_group_before_the_next():
    steps = "steps: [{ deal: 1, from: deck, to: hand }, { deal: player, from: deck, to: bag }]"
    table = dealt(game(f"each: player, {steps}", seats="players: 3", box=NUMBERS))
    assert (numbers(table, "hand"), numbers(table, "bag")) == ([[1], [3], [6]], [[2], [4, 5], [7, 8, 9]])


def test_a_groups_condition_and_repeats_are_each_players_own():
    one = "{ deal: 1, from: deck, to: hand }"
    step = f"each: player, if: player > 1, steps: [{{ repeat: player, steps: [{one}] }}], else: [{one}]"
    assert numbers(dealt(game(step, seats="players: 3", box=NUMBERS)), "hand") == [[1], [2, 3], [4, 5, 6]]


def test_a_teams_group_reaches_only_its_own_players():
    step = "each: team, steps: [{ deal: 1, from: deck, to: base }, { deal: 1, from: deck, to: hand, each: player }]"
    table = dealt(game(step, seats="teams: { count: 2, size: 2 }", box=NUMBERS))
    assert (numbers(table, "base"), numbers(table, "hand")) == ([[1], [4]], [[2], [5], [3], [6]])


def test_a_redeal_in_a_group_is_one_players_own():
    redeal = "{ redeal: [{ roll: d6, as: luck }], until: luck > player + 2 }"
    found = answer(game(f"each: player, steps: [{redeal}]", seats="players: 2"), "sum(luck) == 12", RUNS)
    assert found.mean == about(1 / 3 * 1 / 2)


def test_a_group_keeps_its_exact_odds_and_can_be_dealt_blind():
    twice = "repeat: 2, each: player, steps: [{ deal: 2, from: deck, to: hand }]"
    made = game("shuffle: deck", twice, seats="players: 3")
    assert answer(made, f"{LANDS} == 1", each="player").exact == pytest.approx(lands(1))
    assert blind_deal(made, read_setup(made, made.report()), made.seatings[0])


@pytest.mark.parametrize("steps", [["pick: 2"], ["shuffle: deck", "deal: 2"]])
def test_a_pick_without_duplicates_weighs_each_design_by_its_copies(steps):
    made = game(*steps[:-1], steps[-1] + ", from: deck, to: pack, unique: yes")
    found = answer(made, "count(pack, name='Ogre') == 1", RUNS)
    # An ogre comes first, or else second, from the 12 cards that are unlike the first.
    assert (found.mean, found.exact) == (about(4 / 20 + 16 / 20 * 4 / 12), None)
    assert answer(made, "unique(pack)", 200).mean == 1
    assert answer(made, "count(deck, name='Ogre') == 3").exact is None


def test_boosters_hold_no_duplicate_across_their_steps():
    picks = "{ pick: 1, from: deck, to: pack }, { pick: 2, from: deck, to: pack, unique: name }"
    made = game(f"each: player, steps: [{picks}]", seats="players: 4")
    dealer = Dealer(made, read_setup(made, made.report()), made.seatings[0], made.report())
    for seed in range(30):
        assert all(
            Counter(pack) == Counter(["Land", "Imp", "Ogre"]) for pack in names(dealer.deal(Random(seed)), "pack")
        )


def test_skipped_pieces_stay_in_order_and_a_formula_may_say_what_is_alike():
    table = dealt(game("deal: 3, from: deck, to: row, unique: n // 3", box=NUMBERS))
    assert (names(table, "row")[0], names(table, "deck")[0][:4]) == (["1", "3", "6"], ["2", "4", "5", "7"])


@pytest.mark.parametrize("step", [TWO_LANDS, "deal: 2, from: deck, to: row, unique: name"])
def test_steps_that_look_at_shuffled_pieces_cannot_be_dealt_blind(step):
    made = game(*OPENING, step)
    assert blind_deal(made, read_setup(made, made.report()), made.seatings[0]) is None


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (MULLIGAN, "does not say when it is taken"),
        (TWO_LANDS + ", by: cost", "by needs bottom"),
        (TWO_LANDS + ", times: lives", "lives"),
        (TWO_LANDS + ", fewer: -1", "gives -1"),
        ("mulligan: hand, from: dek, until: true", 'there is no zone "dek"'),
        ("mulligan: hand, from: hand, until: true", "another pile to draw from"),
        (MULLIGAN + ", until: false, times: 1000000", "more than 100,000 steps"),
        ("pick: 1, from: deck, to: pack, unique: nmae", "nmae"),
        ("each: player, steps: [{ shuffle: hand, piles: yes }]", "cannot mix up everyone's piles"),
        ("each: team, steps: [{ shuffle: deck }, { shuffle: deck }]", "does not set teams"),
    ],
)
def test_mistakes_are_named(step, words):
    fault = only_fault(check(game(*OPENING, step)))
    assert words in fault.message and fault.place.line == 6


def test_too_few_different_pieces_is_an_error():
    fault = only_fault(check(game("pick: 4, from: deck, to: pack, unique: name")))
    assert "needs 4 cards with a new name, but deck has 3" in fault.message


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (
            TWO_LANDS + ", times: 2, fewer: 1",
            "For each player, unless their hand holds at least 2 cards named Land, shuffle their hand into the deck "
            "and draw 1 card fewer. Do this at most twice.",
        ),
        (
            TWO_LANDS + ", times: 3, bottom: 1, by: -cost",
            "For each player, unless their hand holds at least 2 cards named Land, shuffle their hand into the deck "
            "and draw the same number of cards. Do this at most 3 times. For each time, put 1 card from their hand "
            "under the deck, highest cost first.",
        ),
        (
            MULLIGAN + f', until: "2 <= {LANDS} <= 3"',
            "For each player, unless the number of cards named Land in their hand is from 2 to 3, shuffle their hand "
            "into the deck and draw the same number of cards. Do this at most once.",
        ),
        (
            MULLIGAN + ", where: cost > 3",
            "For each player, set aside the cards whose cost is above 3 from their hand, draw the same number of "
            "cards from the deck, and shuffle the old ones into it. Do this at most once.",
        ),
        (
            "each: player, steps: [{ pick: 2, from: deck, to: pack, unique: yes }, { shuffle: pack }]",
            "For each player in turn:\n   1. Deal 2 cards at random from the deck to their pack, skipping any with "
            "the same name as one already there.\n   2. Shuffle their pack.",
        ),
        (
            "each: player, if: player == 1, steps: [{ roll: d6, as: luck }], else: [{ sort: hand, by: cost }]",
            "For each player in turn:\n   1. If the player's number is 1, roll 1 die for their luck.\n"
            "   2. Otherwise, sort their hand by cost, lowest on top.",
        ),
    ],
)
def test_the_rulebook_tells_them(step, words):
    assert told(game(*OPENING, step, seats="players: 2")).split("\n3. ")[1] == words
