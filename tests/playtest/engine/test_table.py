"""The table as rules.py sees it."""

import math
from collections import Counter, defaultdict, deque
from dataclasses import dataclass, field
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from punchboard.diagnostics import Problem
from punchboard.playtest import Scenario, best
from punchboard.playtest.engine.snapshots import Redeal, Snapshot
from support import write

TOWN = """
players: 4
teams: { count: 2, size: 2 }
parameters: { limit: { by_players: { 4: 9 } }, gates: [1, 2] }
components:
  crew:
    items:
      - { name: Scout, Hit Points: 3, move: 2, flying: yes, zone: north }
      - { name: Cook, move: 1, flying: no, count: 2 }
  loot: { combine: { value: 1..6 } }
  flags: { kind: token, per: team, items: [{ name: Flag, count: 3 }] }
  road: { kind: board, track: 5 }
zones:
  hand: { owner: player, visible: team }
  bag: { owner: team, visible: none }
setup:
  - shuffle: loot
  - { deal: 1, from: loot, to: hand, each: player }
  - { deal: 1, from: loot, to: road, space: 2, face: down }
  - { roll: 2, sides: 6, as: luck }
"""


def test_the_table_comes_from_game_yaml(make):
    table = Scenario(make(game=TOWN)).table
    scout, cook, other_cook = table.crew
    assert (scout.name, scout.hit_points, scout["Hit Points"], scout.move) == ("Scout", 3, 3, 2)
    assert (type(scout.move), scout.flying, cook.flying, cook.hit_points) == (int, True, False, 0)
    assert scout.zone is table.crew and scout["zone"] == "north"
    assert table.crew.where(name="Cook") == [cook, other_cook]
    assert (table.params.limit, table.params.gates) == (9, (1, 2))
    assert table.results["luck"] == sum(table.results["luck"].dice)
    one, two, three, four = table.players
    assert (one.team.players, one.left, one.right, three.others) == ((one, three), two, four, (four, one, two))
    assert [flag.owner for flag in two.team.flags] == [two.team] * 3
    assert [table.sees(player, one.hand.top) for player in table.players] == [True, False, True, False]
    road = table.board("road")
    assert road[2].neighbors == (road[1], road[3]) and road[1].distance(road[5]) == 4
    assert road[2].top.space is road[2] and not table.sees(one, road[2].top)


def test_pieces_move_in_order_and_short_deals_take_what_is_left(make):
    table = Scenario(make()).table
    left = list(table.deck)
    assert table.deck.deal(table.shown, 2) == left[:2]
    table.shown.add(left[2:4], under=True)
    assert table.deck.deal(table.shown, 99) == left[4:]
    assert list(table.shown) == left[4:] + left[:4]
    for card in table.shown:
        table.deck.add(card, under=True)
    assert list(table.deck) == left[4:] + left[:4] and not table.shown


@pytest.mark.parametrize(
    "change",
    [lambda z: z.pop(), lambda z: z.append(z[0]), lambda z: z.remove(z[0]), lambda z: z.clear(), Random(1).shuffle],
)
def test_a_zone_is_not_a_list_to_change(make, change):
    with pytest.raises(Problem, match="cannot be changed like a list"):
        change(Scenario(make()).table.deck)


def test_what_a_snapshot_would_miss_cannot_be_set(make):
    table = Scenario(make()).table
    for thing, name in (table, "round"), (table.current, "coins"), (table.current, "hand"), (table.deck.top, "value"):
        with pytest.raises(AttributeError):
            setattr(thing, name, 1)


def test_players_remember_until_they_lose_track(make):
    table = Scenario(make(), players=3).table
    one, two, three = table.players
    card = table.deck.top
    table.reveal(card, to=two)
    assert [table.sees(player, card) for player in table.players] == [False, True, False]
    table.deck.deal(one.hand)
    assert [table.sees(player, card) for player in table.players] == [True, True, False]
    table.shown.add(one.hand[1])
    assert table.sees(two, card)
    three.hand.add(one.hand[1])
    assert not table.sees(two, card)
    table.shown.add(card, face="down")
    table.shown.shuffle()
    assert not any(table.sees(player, card) for player in table.players)
    assert sum(table.sees(one, each) for each in table.shown) == 1


def test_a_redeal_keeps_backs_and_what_is_known(make):
    table = Scenario(make(game=TOWN)).table
    for team in table.teams:
        table.teams[0].bag.add(team.flags)
    table.teams[0].bag.add(table.crew)
    table.teams[0].bag.shuffle()
    pieces, me = list(table._pieces), table.current
    backs, faces = [(piece.component, piece.owner) for piece in pieces], [piece.name for piece in pieces]
    known, changed = [table.sees(me, piece) for piece in pieces], Counter()
    for seed in range(40):
        redeal = Redeal(table, me._eyes, Random(seed))
        redeal.apply()
        assert [(piece.component, piece.owner) for piece in pieces] == backs
        assert Counter(piece.name for piece in pieces) == Counter(faces)
        changed.update(piece for piece, name in zip(pieces, faces, strict=True) if piece.name != name)
        redeal.undo()
    unseen = {piece for piece, seen in zip(pieces, known, strict=True) if not seen and piece.component != "flags"}
    assert set(changed) == unseen and len(unseen) == 3 + 4
    assert [piece.name for piece in pieces] == faces


def test_backs_that_differ_within_a_component_are_kept(make):
    game = """
    players: 2
    components:
      deck: { combine: { age: [plain, stripes], value: 1..4 }, back: "{{ age }}" }
    setup: [shuffle: deck]
    """
    table = Scenario(make(game=game)).table
    ages, values = [card.age for card in table.deck], [card.value for card in table.deck]
    Redeal(table, 1, Random(1)).apply()
    assert [card.age for card in table.deck] == ages and [card.value for card in table.deck] != values


@dataclass
class Inner:
    wounds: list = field(default_factory=list)


def test_a_snapshot_copies_any_state_and_keeps_what_is_shared(make):
    table = Scenario(make()).table
    inner, card = Inner([1]), table.deck.top
    table.state = {
        "twice": [inner, inner],
        "by": defaultdict(list, {table.current: [card]}),
        "odd": (deque([card]), {card}, Counter(a=1)),
    }
    snapshot = Snapshot(table)
    for _ in range(2):
        state = table.state
        state["twice"][0].wounds.append(2)
        state["by"][table.current].clear()
        for part in state["odd"]:
            part.clear()
        snapshot.restore()
        state = table.state
        assert state["twice"] == [Inner([1])] * 2 and state["twice"][0] is state["twice"][1]
        assert state["by"] == {table.current: [card]} and state["odd"] == (deque([card]), {card}, Counter(a=1))


def test_any_moves_conserve_the_pieces_and_can_be_undone(tmp_path):
    table = Scenario(write(tmp_path, {"game.yaml": TOWN, "rules.py": "def turn(table, ask): pass"})).table
    pieces, zones, snapshot = table._pieces, table._piles, Snapshot(table)
    before = [list(zone) for zone in zones], table._seen[:]
    some = st.lists(st.sampled_from(pieces), max_size=4)
    moves = st.tuples(st.sampled_from(zones), some, st.sampled_from([None, "up", "down"]), st.booleans())

    @settings(max_examples=40, derandomize=True, deadline=None)
    @given(st.lists(moves, max_size=12))
    def check(moves):
        for zone, moving, face, under in moves:
            zone.add(moving, face=face, under=under)
            zone.shuffle()
        assert Counter(piece for zone in zones for piece in zone) == Counter(pieces)
        assert all(piece.zone is zone for zone in zones for piece in zone)
        snapshot.restore()
        assert ([list(zone) for zone in zones], table._seen) == before

    check()


def test_dice_are_fair(make):
    rolled = Counter(Scenario(make()).table.roll(6000))
    assert sorted(rolled) == [1, 2, 3, 4, 5, 6]
    assert all(abs(count - 1000) < 4 * math.sqrt(6000 * 5 / 36) for count in rolled.values())


def test_a_scenario_can_rig_the_dice(make):
    game = Scenario(make())
    game.dice(9, 8, 7)
    assert game.table.roll(2, 10) == [9, 8] and game.table.roll(2, 1) == [7, 1]


def test_best_keeps_ties():
    assert best(["ab", "c", "de"], len) == ["ab", "de"] and best([], len) == []


def test_a_scenario_arranges_scripts_and_peeks(make):
    game = Scenario(make(), players=2)
    one, two = game.table.players
    low, high = game.arrange(one.hand, [game.piece(value=1), game.piece(value=12)])
    theirs = game.arrange(two.hand, [game.piece(value=5), game.piece(value=6)])
    assert len(game.table.deck) == 8 and not game.table.sees(two, low)
    assert game.options() == [low, high] and game.options(low) == theirs and game.table.turn == 0
    game.turn(high, theirs[0].name)
    assert (one.score, two.score, game.status) == (1, 0, None)
    game.turn()
    assert (game.status, game.ending, game.winners) == ("finished", "Hands empty", [one, two])


@pytest.mark.parametrize(
    ("answers", "complaint"), [([0], "no answer is left"), ([1, 1], "cannot answer"), ([0, 1, 1], "nobody was asked")]
)
def test_a_scenario_fails_on_a_wrong_script(make, answers, complaint):
    game = Scenario(make())
    with pytest.raises(AssertionError, match=complaint):
        game.turn(*(game.table.players[seat].hand.top for seat in answers))


def test_some_gives_what_there_is_and_samples_every_subset(make):
    game = Scenario(make("def turn(table, ask): table.state = ask.some(table.current, '', list('abcd'), 1, 2)"))
    with game.script(["c", "a"]) as ask:
        assert ask.some(game.table.current, "", [1, 2], 3) == [1, 2]
        assert ask.some(game.table.current, "", list("abc"), 2) == ["c", "a"]
    seen = set()
    for _ in range(200):
        game.play(1)
        seen.add("".join(game.table.state))
    assert seen == {"a", "b", "c", "d", "ab", "ac", "ad", "bc", "bd", "cd"}


def test_a_scenario_follows_a_change_to_its_game(make):
    game = "players: 2\nparameters: { goal: %d }\ncomponents: { deck: { combine: { value: 1..4 } } }"
    assert [Scenario(make(game=game % goal)).table.params.goal for goal in (3, 4, 3)] == [3, 4, 3]


def test_options_takes_an_answer_from_the_state(make):
    rules = """
        from dataclasses import dataclass

        @dataclass(eq=False)
        class Fighter:
            reach: int

        def start(table):
            return [Fighter(2), Fighter(3)]

        def turn(table, ask):
            ask(table.current, "How far?", range(ask(table.current, "Who?", table.state).reach))
    """
    game = Scenario(make(rules))
    assert game.options(game.table.state[1]) == [0, 1, 2]
