"""Bluffery: the kit's counts, what a team can call, and scenes from the designer's text."""

from collections import Counter
from itertools import combinations
from math import comb, sqrt

import pytest

from punchboard.game.loading import load_game
from punchboard.playtest import Scenario
from support import run_json

GAME = "bluffery"
STRENGTHS = [0, 1, 1, 2, 2, 3]
IN_ORDER = "One each in rank order"


class Ball:
    """A game in which each team holds just these hands, and is about to start the given part of a round."""

    def __init__(self, *teams, phase="Strength"):
        self.game = Scenario(GAME, players=sum(map(len, teams)), teams=len(teams))
        self.table, self.teams = self.game.table, self.game.table.teams
        self.table.phase = phase
        for team, hands in zip(self.teams, teams, strict=True):
            for player in team.players:
                team.numbers.add(player.hand)
            for player, hand in zip(team.players, hands, strict=True):
                player.hand.add(self.cards(team, *hand))

    def cards(self, team, *values):
        return [card for n in values for card in self.game.pieces(component="numbers", value=n) if card.owner is team]

    def play(self, *teams):
        """Each team's strength cards by seat, and then the numbers of those who have a choice."""
        for team, names in zip(self.teams, teams, strict=False):
            for player, name in zip(team.players, names.split(), strict=False):
                player.shown.add(team.strengths.where(name=name)[0])
        self.table.phase = "Numbers"
        self.game.turn(*[[str(n) for n in chosen] for chosen in teams[len(self.teams) :]])

    def offered(self, *answers):
        return [getattr(option, "name", str(option)) for option in self.game.options(*answers)]

    @property
    def caches(self):
        return [values(team.cache) for team in self.teams]

    @property
    def hands(self):
        return [[values(player.hand) for player in team.players] for team in self.teams]

    @property
    def winners(self):
        return sorted({player.team.number for player in self.game.winners})


def values(zone):
    return sorted(card.value for card in zone)


def test_the_kit_has_three_decks_and_three_strength_sets():
    pieces = {each["id"]: each["pieces"] for each in run_json("count", GAME)["components"]}
    assert (pieces["numbers"], pieces["strengths"]) == (180, 18)


def test_every_legal_seating_is_offered():
    legal = {
        sizes
        for a in range(2, 7)
        for b in range(2, a + 1)
        for sizes in [(a, b), *((a, b, c) for c in range(2, b + 1))]
        if a - sizes[-1] <= 1
    }
    assert {tuple(seating.teams) for seating in load_game(GAME).seatings} == legal
    assert {sum(sizes) for sizes in legal} == set(range(4, 19))


def test_a_team_of_seven_can_neither_share_its_deck_nor_all_show_a_card():
    checks = run_json("check", GAME, "--players", 14, "--teams", 2, status=1)["checks"]
    failed = {check["name"] for check in checks if not check["passed"]}
    assert {"Every team can share its deck evenly", "Everyone in a round can have a strength card"} <= failed


@pytest.mark.parametrize("players", [4, 11, 12])
def test_blind_calls_agree_with_the_combinations_of_six_cards(players):
    fielded, runs = players // 2, 400
    calls = Counter(map(sum, combinations(STRENGTHS, fielded)))
    equal = sum(ways**2 for ways in calls.values()) / comb(6, fielded) ** 2
    (seating,) = run_json("simulate", GAME, "--players", players, "--teams", 2, "--runs", runs)["seatings"]
    called, same = seating["questions"][:2]
    assert called["mean"] == pytest.approx(1.5 * fielded, abs=0.15)
    assert same["mean"] == pytest.approx(equal, abs=4 * sqrt(equal * (1 - equal) / runs))


@pytest.mark.parametrize(
    ("players", "teams", "totals"), [(12, 2, {9}), (18, 3, {9}), (11, 2, {6, 7, 8, 9}), (4, 2, {1, 2, 3, 4, 5})]
)
def test_six_a_side_always_calls_nine(players, teams, totals):
    game, seen = Scenario(GAME, players=players, teams=teams), set()
    for _ in range(40):
        game.table.phase = "Strength"
        game.play(1)
        for team in game.table.teams:
            shown = [card for player in team.players for card in player.shown]
            assert len(shown) == players // teams
            seen.add(sum(card.calls for card in shown))
            team.strengths.add(shown)
    assert seen == totals


def test_a_team_shares_its_deck_evenly_in_any_way_and_in_secret():
    game = Scenario(GAME, players=5)
    three, two = game.table.teams
    picked = [*range(1, 16), *range(46, 61)]
    game.turn("In runs", "Pick", [str(n) for n in picked])
    assert [values(player.hand) for player in three.players] == [list(range(n, n + 20)) for n in (1, 21, 41)]
    assert [values(player.hand) for player in two.players] == [picked, list(range(16, 46))]
    card = two.players[0].hand.top
    assert game.table.sees(two.players[1], card) and not game.table.sees(three, card)


def test_the_highest_total_takes_every_card_played_and_the_crown():
    ball = Ball([[1, 2, 50], [3, 9]], [[4, 40], [5, 20]], [[6, 7], [8, 58]])
    ball.game.turn("TWO", "NONE", "ONE", "ONE", "NONE", "ONE")
    ball.game.turn(["2", "50"], ["40"], ["20"], ["58"])
    assert ball.caches == [[], [2, 20, 40, 50, 58], []]
    assert (ball.teams[1].score, ball.table.state.crown) == (170, ball.teams[1])
    assert [len(team.strengths) for team in ball.teams] == [6, 6, 6]
    assert ball.table.phase == "Strength"


def test_rivals_see_a_strength_card_or_a_number_only_once_it_is_played():
    ball = Ball([[1, 2], [3, 4]], [[5, 6], [7, 8]])
    ours, theirs = ball.teams
    assert not any(ball.table.sees(theirs, card) for card in ours.strengths)
    assert all(ball.table.sees(player, card) for player in ours.players for card in ours.strengths)
    ball.play("ONE NONE", "ONE NONE", [2], [6])
    assert [ball.table.sees(theirs, card) for card in ball.cards(ours, 1, 2)] == [False, True]
    assert ball.table.sees(ours, ball.cards(theirs, 6)[0])


def test_a_team_has_only_one_three():
    ball = Ball([[1], [2]], [[1], [2]])
    assert ball.offered("THREE") == ["NONE", "ONE", "TWO"]
    assert ball.offered("TWO") == ["NONE", "ONE", "TWO", "THREE"]


def test_the_rulebook_s_tied_round_goes_to_the_fewest_cards():
    ball = Ball([[4, 11, 17, 30], [20, 31]], [[1, 52], [2]])
    ball.play("THREE ONE", "ONE NONE", [4, 11, 17], [20], [52])
    assert [team.score for team in ball.teams] == [0, 104]


def test_a_short_hand_plays_all_it_has_and_only_those_count_in_a_tie():
    ball = Ball([[30], [1]], [[10, 20, 2], [3]])
    ball.play("THREE NONE", "TWO NONE", [10, 20])
    assert ball.caches == [[10, 20, 30], []]


def test_in_a_full_tie_every_team_caches_its_own_and_the_crown_stays():
    ball = Ball([[10, 30], [1]], [[15, 25], [1]], [[7], [1]])
    ball.table.state.crown = ball.teams[2]
    ball.play("TWO NONE", "TWO NONE", "ONE NONE")
    assert ball.caches == [[10, 30], [15, 25], [7]]
    assert ball.table.state.crown is ball.teams[2]


def test_a_tie_below_the_top_changes_nothing():
    ball = Ball([[10], [1]], [[10], [1]], [[5, 6], [1]])
    ball.play("ONE NONE", "ONE NONE", "TWO NONE")
    assert ball.caches == [[], [], [5, 6, 10, 10]]


def test_an_empty_hand_must_show_none():
    ball = Ball([[], [5]], [[1], [2]])
    assert ball.offered() == ["ONE", "TWO", "THREE"]
    ball.game.turn("ONE", "ONE", "ONE")
    assert ball.teams[0].players[0].shown.top.name == "NONE"


def test_a_larger_team_may_sit_its_empty_hand_out():
    ball = Ball([[], [5], [6]], [[1], [2]])
    assert len(ball.offered()) == 3
    ball.game.turn("seat 1", "THREE", "TWO", "ONE", "ONE")
    assert [[card.name for card in player.shown] for player in ball.teams[0].players] == [[], ["THREE"], ["TWO"]]


def test_of_two_empty_hands_one_sits_out_and_one_shows_none():
    ball = Ball([[], [], [6]], [[1], [2]])
    assert ball.offered() == ["seat 1", "seat 3"]
    assert ball.offered("seat 3") == ["ONE", "TWO", "THREE"]


def test_the_rulebook_s_buy_back_pays_the_lowest_cards_and_the_leftover():
    ball = Ball([[1], [2], [3]], [[5, 31, 58], [12, 26, 44], []], [[1], [2], [3]], phase="Buy-backs")
    ball.game.turn("Buy back", "team 1", IN_ORDER)
    assert ball.caches == [[5, 12, 26], [], []]
    assert ball.teams[0].score == 43
    assert ball.hands[1] == [[31], [44], [58]]


@pytest.mark.parametrize(
    ("hands", "rivals", "forced"),
    [
        ([[], [1, 2], [3, 4]], 3, False),
        ([[], [], [1, 2, 3, 4]], 3, True),
        ([[], [], [1, 2, 3, 4]], 2, False),
        ([[], [], [], [1, 2, 3, 4, 5]], 3, True),
    ],
)
def test_a_buy_back_is_forced_only_when_two_would_have_to_show_none(hands, rivals, forced):
    ball = Ball(hands, [[n] for n in range(1, rivals + 1)], phase="Buy-backs")
    ball.game.turn(IN_ORDER if forced else "Play on")
    assert ball.caches[1] == ([1] if forced else [])
    assert ball.hands[0] == ([[n] for n in range(2, len(hands) + 2)] if forced else hands)


def test_a_team_with_no_empty_hand_cannot_buy_back():
    ball = Ball([[1, 2, 3], [4]], [[], [5, 6, 7]], phase="Buy-backs")
    ball.game.turn("Buy back", IN_ORDER)
    assert ball.hands == [[[1, 2, 3], [4]], [[6], [7]]]


def test_a_buy_back_with_too_few_cards_ends_the_game():
    ball = Ball([[], [], [10, 20, 30]], [[1], [2], [3]], [[4], [5], [6]], phase="Buy-backs")
    ball.table.state.crown = ball.teams[2]
    ball.game.turn("team 2")
    assert ball.caches == [[], [10, 20, 30], [1, 2, 3, 4, 5, 6]]
    assert (ball.game.ending, ball.winners) == ("Buy-back ran out", [2])


def test_the_team_with_the_crown_decides_on_its_buy_back_first():
    ball = Ball([[], [50, 60]], [[], [1, 2]], phase="Buy-backs")
    ball.table.state.crown = ball.teams[1]
    ball.game.turn("Buy back")
    assert ball.caches == [[1, 2], [50, 60]]


def test_the_last_round_s_winner_sweeps_every_hand_before_any_buy_back():
    ball = Ball([[9], [8]], [[1], [60, 59]])
    ball.play("ONE ONE", "ONE NONE")
    assert ball.caches == [[1, 8, 9, 59, 60], []]
    assert (ball.game.ending, ball.winners) == ("Out of cards", [1])


@pytest.mark.parametrize(("crown", "caches"), [(0, [[9, 60], [9]]), (None, [[9], [9, 60]])])
def test_a_tied_last_round_leaves_the_sweep_to_the_latest_winner_if_any(crown, caches):
    ball = Ball([[9], []], [[9], [60]])
    ball.table.state.crown = None if crown is None else ball.teams[crown]
    ball.play("ONE NONE", "ONE NONE")
    assert ball.caches == caches


@pytest.mark.parametrize(("won", "winners"), [([30], [2]), ([5, 12, 13], [1]), ([14, 16], [1, 2])])
def test_a_tied_game_goes_to_the_fewest_cards_and_is_then_shared(won, winners):
    ball = Ball([[9], []], [[9], []])
    for team, cache in zip(ball.teams, ([10, 20], won), strict=True):
        ball.game.rules.cache(ball.table, team, ball.cards(team, *cache))
    ball.play("ONE NONE", "ONE NONE")
    assert [team.score for team in ball.teams] == [39, 39]
    assert ball.winners == winners


@pytest.mark.parametrize(("players", "teams"), [(5, 2), (10, 3), (18, 3)])
def test_every_point_ends_in_a_cache(players, teams):
    game = Scenario(GAME, players=players, teams=teams)
    game.play()
    assert game.status == "finished"
    assert sum(team.score for team in game.table.teams) == teams * 60 * 61 // 2


def test_calling_five_beats_calling_one():
    """Five cards a round run out in twelve rounds, and one random card seldom beats five."""
    (seating,) = run_json("playtest", GAME, "--players", 4, "--games", 15, "--bots", "all-in,timid")["seatings"]
    assert seating["bots"][0]["rate"] > 0.9


def test_calling_five_can_lose_to_an_ambush():
    """The Owls lose eleven rounds with their 1 to 11, then win the twelfth against the Foxes' middling cards."""
    ball = Ball([range(1, 31), range(31, 61)], [[*range(1, 12), 56, 57], [*range(12, 56), 58, 59, 60]])
    low, high = list(range(1, 31)), list(range(60, 30, -1))
    for n in range(1, 12):
        calls, first = ("THREE TWO", 3) if n % 2 else ("TWO THREE", 2)
        ball.play(calls, "ONE NONE", low[:first], high[: 5 - first], [n])
        low, high = low[first:], high[5 - first :]
    ball.play("TWO THREE", "TWO THREE", [58, 59, 60])
    given, taken = sum(range(1, 12)), sum(range(29, 34))
    assert [team.score for team in ball.teams] == [1830 + given - taken, 1830 - given + taken]
    assert ball.winners == [2]
