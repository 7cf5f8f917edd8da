from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from punchboard.checks.checking import check
from punchboard.checks.simulation import simulate
from punchboard.setup.dealing import Dealer
from punchboard.setup.dry_run import DryRun
from punchboard.setup.model import read_setup
from punchboard.setup.moves import Misdeal
from small_games import FRUIT, PACK, answer, board, dealt, faults, make, names, only_fault

NUMBERS = "components:\n  deck: { combine: { n: 1..10 } }"


def steps(*lines):
    return "setup:\n" + "".join(f"  - {{ {line} }}\n" for line in lines)


def numbers(table, zone):
    return [[int(name) for name in pile] for pile in names(table, zone)]


def test_dealing_takes_from_the_top():
    table = dealt(make("players: 2", NUMBERS, steps("deal: player + 1, from: deck, to: hand, each: player")))
    assert numbers(table, "hand") == [[1, 2], [3, 4, 5]]
    assert numbers(table, "deck") == [[6, 7, 8, 9, 10]]


def test_moving_removing_stacking_and_sorting():
    setup = steps(
        "move: all, from: deck, to: even, where: n % 2 == 0",
        "remove: 1, from: deck, where: n > 4",
        "sort: even, by: -n",
        "stack: [even, deck], to: pile",
        "move: 2, from: pile, to: pile, under: true",
    )
    table = dealt(make(NUMBERS, setup))
    assert (numbers(table, "pile"), numbers(table, "removed")) == ([[6, 4, 2, 1, 3, 7, 9, 10, 8]], [[5]])


def test_splitting():
    assert numbers(dealt(make(NUMBERS, steps("split: deck, to: [a, b, c]"))), "a") == [[1, 4, 7, 10]]
    table = dealt(make("players: 3", NUMBERS, steps("split: deck, to: hand, each: player, equal: true")))
    assert (numbers(table, "hand"), numbers(table, "deck")) == ([[1, 4, 7], [2, 5, 8], [3, 6, 9]], [[10]])


TEAMS = (
    "players: 5\nteams: { count: 2, size: 2..3, uneven: 1 }\ncomponents:\n  deck: { per: team, combine: { n: 1..6 } }"
)


def test_each_team_shares_its_own_deck_among_its_players():
    game = make(TEAMS, steps("split: deck, to: hand, each: player"))
    table = dealt(game)
    assert numbers(table, "hand") == [[1, 4], [1, 3, 5], [2, 5], [2, 4, 6], [3, 6]]
    assert [{piece.side.number for piece in hand} for hand in table.piles["hand"]] == [{1}, {2}, {1}, {2}, {1}]
    assert answer(game, "count(hand)", each="team").by_seat == (6, 6)
    assert answer(game, "count(hand) * team_size + count(everyone(hand))", each="player").by_seat == (18,) * 5
    assert answer(game, "counts(hand) == [2, 3, 2, 3, 2] and total(at(hand, 2), 'n') == 9").mean == 1


def test_seeding_puts_one_special_card_in_each_part():
    setup = steps("move: all, from: deck, to: aces, where: rank == 1", "shuffle: deck", "seed: aces, into: deck")
    ask = " and ".join(f"count(deck[{start}:{start + 13}], rank=1) == 1" for start in range(0, 52, 13))
    assert answer(make(PACK, setup), ask, runs=50).mean == 1


def test_seeding_only_the_bottom_part():
    setup = steps("seed: 1, from: deck, where: n == 1, into: deck, parts: 3, only: -1")
    found = answer(make(NUMBERS, setup), "values(deck, 'n')[:6] == [2, 3, 4, 5, 6, 7] and '1' in deck[6:]", runs=30)
    assert found.mean == 1


def test_branches_and_repeats():
    game = make(
        "players: 2..3",
        NUMBERS,
        """
        setup:
          - if: players == 2
            steps: [ { repeat: 3, steps: [ { remove: 2, from: deck } ] } ]
            else: [ { remove: 1, from: deck } ]
        """,
    )
    assert [answer(game, "count(deck)", players=players).mean for players in (2, 3)] == [4, 9]


def test_hidden_roles_and_starting_stacks():
    game = make("""
        players: 3..10
        parameters: { aliens: { by_players: { 3..6: 1, 7..10: 2 } } }
        components:
          tokens: { kind: token, items: [ { name: Alien, count: 6 }, { name: Fuel, count: 54 } ] }
        setup:
          - { deal: 2, from: tokens, where: name == 'Alien', to: bag, each: player, if: player <= aliens }
          - { deal: 3 - count(bag), from: tokens, where: name != 'Alien', to: bag }
          - { shuffle: bag, piles: true }
    """)
    for players, aliens in (3, 1), (7, 2):
        table = dealt(game, players=players)
        assert Counter(pile.count("Alien") for pile in names(table, "bag")) == {2: aliens, 0: players - aliens}
        assert {len(pile) for pile in table.piles["bag"]} == {3}
    found = answer(game, "'Alien' in bag", runs=1000, players=4, each="player")
    assert (found.mean, found.any, found.uneven) == (0.25, 1, ())


def test_dealing_to_a_boards_spaces():
    game = make(
        "players: 2",
        NUMBERS + "\n  map: { kind: board }\n  pawns: { kind: supply, per: player }",
        steps(
            "deal: room, from: deck, to: map, spaces: not home",
            "move: pawns, to: map, spaces: home == player",
            "remove: all, from: map, space: C, where: n == 3",
        ),
        map=board("A-B B-C C-D", home=[1, 0, 0, 2], room=[0, 1, 2, 0]),
    )
    assert names(dealt(game), "map") == [["Pawns"], ["1"], ["2"], ["Pawns"]]
    for ask, value in {
        "total(map, 'n')": 3,
        "total(at(map, neighbors(map, 'D')), 'n')": 2,
        "distance(map, occupied(map, player=1), occupied(map, player=2))": 3,
        "touching(occupied(map, component='deck'))": 1,
    }.items():
        assert answer(game, ask).mean == value


def test_who_sees_what():
    setup = steps(
        "shuffle: deck",
        "deal: 1, from: deck, to: hand, each: player",
        "deal: 1, from: deck, to: brow, each: player",
        "deal: 1, from: deck, to: plan, each: player",
        "deal: 1, from: deck, to: market, face: down",
        "deal: 1, from: deck, to: market",
        "deal: 1, from: deck, to: hand, face: up",
    )
    zones = "zones: { brow: { visible: others }, plan: { visible: team } }"
    table = dealt(make("players: 4\nteams: { count: 2, size: 2 }", PACK, zones, setup))

    def seers(zone, position=0):
        return [seat for seat in range(4) if table.can_see(seat, zone, 0, table.piles[zone][0][position])]

    assert [seers("hand", 1), seers("brow"), seers("plan"), seers("deck")] == [[0], [1, 2, 3], [0, 2], []]
    assert [seers("hand"), seers("market"), seers("market", 1)] == [[0, 1, 2, 3], [0, 1, 2, 3], []]


def test_a_copy_of_the_table_is_its_own():
    table = dealt(make(NUMBERS, steps("roll: 2d6, as: luck", "deal: 1, from: deck, to: a, face: up")))
    copy = table.copy()
    copy.piles["deck"][0].clear(), copy.faces.clear(), copy.results["luck"].clear()
    assert (len(table.piles["deck"][0]), len(table.faces), len(table.results["luck"][0].dice)) == (9, 1, 2)


ZONE = st.sampled_from(["fruit", "fruit", "pile", "hand", "bank", "pawns", "map"])
EXTRA = st.sampled_from(["", "", ", where: points == 2", ", face: up", ", under: true", ", each: player"])
AMOUNT = st.sampled_from(["all", "1", "2", "luck % 3"])
SIMPLE = st.one_of(
    st.builds("{}: {}, from: {}, to: {}{}".format, st.sampled_from(["deal", "pick"]), AMOUNT, ZONE, ZONE, EXTRA),
    st.builds("remove: {}, from: {}".format, AMOUNT, ZONE),
    st.builds("split: {}, to: [{}, {}], equal: {}".format, ZONE, ZONE, ZONE, st.booleans()),
    st.builds("stack: [{}, {}], to: {}".format, ZONE, ZONE, ZONE),
    st.builds("seed: {}, from: {}, into: {}".format, AMOUNT, ZONE, ZONE),
    st.builds("shuffle: {}".format, ZONE),
    st.builds("sort: {}, by: name".format, ZONE),
    st.just("shuffle: hand, piles: true"),
)
STEP = st.one_of(
    SIMPLE,
    SIMPLE,
    st.builds("repeat: 2, steps: [{{ {} }}]".format, SIMPLE),
    st.builds("redeal: [{{ shuffle: fruit }}, {{ {} }}, {{ roll: d2, as: coin }}], until: coin == 1".format, SIMPLE),
)


def any_game(lines):
    return make(
        "players: 4\nteams: { count: 2, size: 2 }",
        FRUIT + "  pawns: { kind: supply, per: player }\n  map: { kind: board }",
        "zones: { pile: {}, hand: { owner: player }, bank: { owner: team } }",
        steps("roll: d6, as: luck", "deal: 4, from: fruit, to: hand", "deal: 4, from: fruit, to: pile", *lines),
        map=board("A-B B-C"),
    )


@given(st.lists(STEP, max_size=5), st.integers(0, 99))
def test_no_piece_is_made_or_lost_and_the_dry_run_tells_the_truth(lines, seed):
    game = any_game(lines)
    setup = read_setup(game, game.report())
    if not setup.sound:
        return
    dealer, random = Dealer(game, setup, game.seatings[0], game.report()), Random(seed)
    dry_run = DryRun(game, setup, game.seatings[0], game.report())
    boxed = Counter(map(id, dealer.table.pieces()))
    assert boxed.total() == len(boxed) == 40 + 4 + 1
    for _ in range(4):
        try:
            table = dealer.deal(random)
        except Misdeal:
            assert not dry_run.certain
            continue
        assert dry_run.fault is None
        assert Counter(map(id, table.pieces())) == boxed
        if not dry_run.certain:
            continue
        for zone, piles in table.piles.items():
            for pile, dry_run_pile in zip(piles, dry_run.table.piles[zone], strict=True):
                for piece, stand_in in zip(pile, dry_run_pile, strict=True):
                    assert piece.name == stand_in.name or not dry_run.is_fixed([stand_in])


@pytest.mark.parametrize(
    ("step", "code", "hint"),
    [
        ("shufle: deck", "unknown-key", '"shuffle"'),
        ("shuffle: dekc", "unknown-zone", '"deck"'),
        ("deal: 1, form: deck, to: a", "unknown-key", '"from"'),
        ("deal: 1, from: deck", "missing-key", "add to"),
        ("deal: sise, from: deck, to: a", "unknown-name", '"size"'),
        ("deal: 5 / 2, from: deck, to: a", "bad-count", "whole number"),
        ("deal: -1, from: deck, to: a", "bad-count", "whole number"),
        ("deal: 5 // (players - 2), from: deck, to: a", "division-by-zero", "divisor"),
        ("deal: 1, from: deck, to: a, where: m == 1", "unknown-column", "n"),
        ("deal: player, from: deck, to: a", "unknown-name", "each: player"),
        ("deal: 1, from: deck, to: size", "bad-name", "rename"),
        ("deal: 1, from: deck, to: players", "bad-name", "each: player"),
        ("deal: 1, from: deck, to: a, each: team", "bad-value", "add teams"),
        ("deal: 1, from: deck, to: a, space: B2", "bad-value", "board"),
        ("deal: 11, from: deck, to: a", "out-of-pieces", "deal fewer"),
        ("if: players > 5, steps: [ { deal: cuont(deck), from: deck, to: a } ]", "unknown-function", '"count"'),
        ("redeal: [ { deal: 1, from: deck, to: a } ], until: a.top.n > 1", "bad-redeal", "shuffle"),
        ("redeal: [ { shuffle: deck } ], until: deck.top.n > 10", "redeal-failed", "loosen"),
        ("repeat: 1000000000, steps: []", "too-large", "fewer"),
        ("roll: 5000d6, as: a", "too-large", "fewer"),
        ("roll: 2d6+1, as: a", "bad-value", "alone"),
        ("roll: 1d0, as: a", "bad-value", "from 1"),
        ("seed: 1, from: deck, into: deck, parts: 2, only: 3", "bad-count", "only"),
        ("shuffle: deck, deal: 2", "bad-value", "each step"),
    ],
)
def test_a_faulty_step_is_an_error_at_its_line(step, code, hint):
    game = make("players: 2\nparameters: { size: 3 }", NUMBERS, steps(step))
    for outcome in check(game), simulate(game, runs=100):
        found = only_fault(outcome)
        assert (found.severity, found.code, found.place.line) == ("error", code, 6)
        assert hint in found.hint


def test_a_misspelt_target_is_a_warning():
    game = make(NUMBERS, steps("deal: 1, from: deck, to: market", "deal: 1, from: deck, to: marekt"))
    assert [(found.severity, found.code) for found in faults(check(game))] == [("warning", "similar-zone")]


def test_a_share_of_a_pile_is_worked_out_before_the_pile_shrinks():
    table = dealt(
        make("players: 2", NUMBERS, steps("deal: count(deck) // players, from: deck, to: hand, each: player"))
    )
    assert numbers(table, "hand") == [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10]]
