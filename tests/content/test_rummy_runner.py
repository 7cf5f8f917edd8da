"""Rummy Runner: the kit, scenes from the designer's text, and the finish line that few reach."""

from collections import Counter
from itertools import combinations
from math import ceil, comb
from random import Random

import pytest

from punchboard.playtest import Scenario
from support import Pdf, run_json

GAME = "rummy-runner"
CLUBS = [f"{index}♣" for index in ["A", *range(2, 11)]]


class Race:
    """Hands by seat, as text. Whatever is not named lies in the deck, under `deck`."""

    def __init__(self, *hands, deck="9♦", discard="8♦", players=2):
        self.game = game = Scenario(GAME, players=players)
        self.table, self.turn, self.options = game.table, game.turn, game.options
        self.me, self.rival = self.table.players[:2]
        for player in self.table.players:
            game.arrange(player.hand, [])
        for player, hand in zip(self.table.players, hands, strict=False):
            game.arrange(player.hand, hand.split())
        game.arrange(self.table.discard, discard.split())
        self.table.deck.add(self.cards(deck))

    def cards(self, names):
        return tuple(self.game.piece(name) for name in names.split())

    def runner(self, player):
        return next(piece for piece in self.game.pieces(component="runners") if piece.owner is player)

    def stand(self, player, space, laid=0):
        self.table.board("track")[space].add(self.runner(player))
        player.tricks.add(self.cards(" ".join(CLUBS[:laid])))

    def at(self, player):
        return int(self.runner(player).space.id)

    def lay(self, player, names):
        self.game.rules.lay(self.table, player, self.cards(names))

    def leave_in_deck(self, cards):
        self.table.burnt.add(self.table.deck[cards:])


def names(cards):
    return {card.name for card in cards}


def test_the_deck_is_one_component_of_52_and_fits_six_sheets_with_the_aids(tmp_path):
    counted = {each["id"]: (each["designs"], each["pieces"]) for each in run_json("count", GAME)["components"]}
    assert counted["deck"] == (52, 52)
    assert counted["runners"] == (1, 3)
    run_json("build", GAME, "--only", "deck", "--only", "aids", "--backs", "none", "-o", tmp_path)
    sheets = Pdf(tmp_path / "components.pdf")
    assert len(sheets) == ceil((52 + 2) / 9)
    # The first sheet is the ace to the 9 of spades: their pips, and a small one by each index.
    marks = [ink for ink in sheets.fills(color=(0x1B, 0x2A, 0x4A)) if ink.size[1] > 5]
    assert len(marks) == sum(range(1, 10)) + 2 * 9


@pytest.mark.parametrize(("players", "deck"), [(2, 37), (3, 30)])
def test_the_deal(players, deck):
    table = Scenario(GAME, players=players).table
    assert [len(player.hand) for player in table.players] == [7] * players
    assert (len(table.deck), len(table.discard), len(table.board("track")[0])) == (deck, 1, players + 1)


@pytest.mark.parametrize(
    ("card", "gift", "burn"), [("2♠", 2, 1), ("9♠", 2, 1), ("10♠", 4, 2), ("K♠", 4, 2), ("A♠", 6, 3)]
)
def test_a_gift_runs_twice_as_far_as_a_burn(card, gift, burn):
    race = Race(f"{card} 4♥")
    race.turn("Draw", "Gift", card, "4♥")
    assert (race.at(race.me), names(race.rival.hand), race.table.discard.top.name) == (gift, {card}, "4♥")
    race = Race(f"{card} 4♥")
    race.turn("Draw", "Burn", card, "4♥")
    assert (race.at(race.me), names(race.table.burnt), names(race.rival.hand)) == (burn, {card}, set())


@pytest.mark.parametrize(("card", "drawn"), [("9♠", 2), ("10♠", 3), ("K♠", 3), ("A♠", 3)])
def test_a_gift_draw_is_shown_and_moves_nobody(card, drawn):
    race = Race(f"{card} 4♥", players=3)
    third, before = race.table.players[2], len(race.table.deck)
    with race.game.script("Gift draw", card, third) as ask:
        race.game.rules.get_cards(race.table, ask, race.me)
    assert (before - len(race.table.deck), len(race.me.hand), race.at(race.me)) == (drawn, 1 + drawn, 0)
    assert names(third.hand) == {card}
    assert race.table.sees(race.rival, third.hand.top)


@pytest.mark.parametrize(
    ("start", "laid", "end"),
    [(3, 0, 9), (4, 5, 9), (9, 5, 9), (4, 6, 10), (9, 6, 14), (9, 7, 14), (9, 8, 15), (14, 9, 19), (19, 9, 19)],
)
def test_a_gate_stops_a_runner_with_too_few_trick_cards(start, laid, end):
    race = Race("A♠ 4♥")
    race.stand(race.me, start, laid)
    race.turn("Draw", "Gift", "A♠", "4♥")
    assert (race.at(race.me), race.game.status) == (end, None)


@pytest.mark.parametrize("start", [14, 19])
def test_the_finish_ends_the_game_before_the_discard(start):
    race = Race("A♠ K♥", "Q♠ 3♥")
    race.stand(race.me, start, laid=10)
    race.stand(race.rival, 7)
    race.turn("Draw", "Gift", "A♠")
    assert (race.game.ending, race.game.winners, race.at(race.me)) == ("Finish line", [race.me], 20)
    assert race.me.score == (6 + 8 * 2 + 4) - (4 + 2)
    assert race.rival.score == -(4 + 2 + 6) - 13


def test_the_first_to_finish_can_lose():
    race = Race("2♠ K♥ Q♥")
    race.stand(race.me, 19, laid=10)
    race.stand(race.rival, 14)
    race.lay(race.rival, "10♠ J♠ Q♠ K♠")
    race.lay(race.rival, "A♠ A♥ A♦")
    race.turn("Draw", "Burn", "2♠")
    assert (race.me.score, race.rival.score, race.game.winners) == (26 - 10, 16 + 18 - 6, [race.rival])


@pytest.mark.parametrize(("pile", "start", "end"), [(1, 5, 5), (2, 5, 4), (3, 5, 4), (7, 5, 2), (7, 1, 0), (4, 0, 0)])
def test_a_pickup_takes_the_whole_pile_and_costs_a_space_for_two_cards(pile, start, end):
    race = Race("4♥", discard=" ".join(CLUBS[:pile]))
    race.stand(race.me, start)
    with race.game.script("Pick up") as ask:
        race.game.rules.get_cards(race.table, ask, race.me)
    assert (race.at(race.me), names(race.me.hand), len(race.table.discard)) == (end, {"4♥", *CLUBS[:pile]}, 0)


def test_with_no_card_to_discard_a_runner_goes_back_and_may_leave_no_pile():
    race = Race("", "5♥", discard="K♠")
    race.turn("Pick up", "Gift")
    assert (race.at(race.me), race.game.status) == (4 - 1, None)
    assert race.options() == ["Draw", "Gift draw", "Trade"]


def test_a_trade_is_shared_out_and_each_rival_returns_as_many():
    race = Race("2♠ 5♥ 9♣ K♦", "J♥ 3♦", "", players=3)
    second, third = race.me.others
    assert race.options("Trade") == [1, 2, 3]
    with race.game.script("Trade", 3, "2♠", second, "K♦", third, "5♥", second, "J♥", "5♥") as ask:
        race.game.rules.get_cards(race.table, ask, race.me)
    assert [names(player.hand) for player in race.table.players] == [{"9♣", "J♥", "5♥", "K♦"}, {"2♠", "3♦"}, set()]
    assert not race.table.sees(third, race.game.piece("2♠"))


def test_two_for_one_takes_first_and_then_gives():
    race = Race("2♠ 5♥", "K♦")
    assert names(race.options("2 for 1")) == {"2♠", "5♥", "K♦"}
    race.stand(race.me, 3)
    race.turn("2 for 1", "2♠", "5♥", "Burn")
    assert (names(race.rival.hand), names(race.table.burnt), race.at(race.me)) == ({"2♠", "5♥"}, {"K♦"}, 3 + 2 - 1)
    assert "2 for 1" not in Race("2♠", "K♦").options()


def test_a_table_may_play_without_the_optional_two_for_one():
    assert "2 for 1" in Scenario(GAME, players=2).options()
    without = Scenario(GAME, players=2, parameters={"two_for_one": False})
    assert without.options() == ["Draw", "Gift draw", "Pick up", "Trade"]


def is_trick(cards):
    ranks = sorted(card.rank for card in cards)
    in_a_row = len({card.suit for card in cards}) == 1 and ranks[-1] - ranks[0] == len(cards) - 1
    return len(cards) >= 3 and (ranks[0] == ranks[-1] or in_a_row)


def test_the_tricks_offered_are_those_found_by_trying_every_subset():
    race, chance, with_a_trick = Race(), Random(1), 0
    pool, rules = [card for card in race.game.pieces(component="deck") if not 5 < card.rank < 12], race.game.rules
    for _ in range(150):
        hand = chance.sample(pool, 9)
        wanted = Counter(frozenset(some) for n in range(3, 6) for some in combinations(hand, n) if is_trick(some))
        assert Counter(map(frozenset, rules.new_tricks(hand, 3))) == wanted
        assert rules.in_tricks(rules.bits(hand), 3) == rules.bits(list(frozenset().union(*wanted)))
        with_a_trick += bool(wanted)
    assert with_a_trick > 50


@pytest.mark.parametrize(("hand", "legal"), [("A♠ 2♠ 3♠", True), ("Q♠ K♠ A♠", False), ("K♠ A♠ 2♠", False)])
def test_aces_are_low(hand, legal):
    assert ("Lay a trick" in Race(hand).options("Draw")) == legal


def test_laying_a_trick_is_the_whole_play():
    race = Race("Q♠ Q♥ Q♣ 2♥ 3♥ 4♥")
    race.turn("Draw", "Lay a trick", race.cards("2♥ 3♥ 4♥"), "9♦")
    assert (names(race.me.tricks), names(race.me.hand), race.at(race.me)) == ({"2♥", "3♥", "4♥"}, {"Q♠", "Q♥", "Q♣"}, 0)


def test_cards_added_to_a_rivals_trick_count_for_the_adder_and_can_be_built_on():
    race = Race("4♠ 8♠ 9♠ J♠ Q♦ A♥", "10♠ 2♥", deck="2♦ 6♥ K♣")
    race.lay(race.rival, "5♠ 6♠ 7♠")
    race.lay(race.me, "Q♠ Q♥ Q♣")
    offered = [" ".join(card.name for card in cards) for cards, _, _ in race.options("Draw", "Add to a trick")]
    assert sorted(offered) == ["4♠", "4♠ 8♠", "4♠ 8♠ 9♠", "8♠", "8♠ 9♠", "Q♦"]
    race.stand(race.me, 9)
    race.turn("Draw", "Add to a trick", (race.cards("4♠ 8♠ 9♠"), "onto", race.cards("5♠ 6♠ 7♠")), "2♦")
    race.turn("Draw", "Add to a trick", "2♥")
    assert (len(race.me.tricks), names(race.rival.tricks)) == (6, {"5♠", "6♠", "7♠", "10♠"})
    race.turn("Draw", "Burn", "A♥", "K♣")
    assert race.at(race.me) == 12


def test_a_short_gift_draw_ends_the_game_with_the_cards_in_hand():
    race = Race("A♠ 2♥", "3♥", deck="K♦ 9♦")
    race.leave_in_deck(2)
    race.turn("Gift draw", "A♠")
    assert (race.game.ending, race.me.score, race.rival.score) == ("Deck ran out", -(2 + 4 + 2) - 20, -(2 + 6) - 20)


@pytest.mark.parametrize(("held", "space", "winners"), [("K♥", 7, [2]), ("2♥", 5, [1, 2]), ("", 3, [1])])
def test_a_tie_goes_to_the_runner_in_front_and_is_then_shared(held, space, winners):
    race = Race("", held)
    race.leave_in_deck(1)
    race.stand(race.me, 5)
    race.stand(race.rival, space)
    race.turn("Draw")
    assert race.me.score == race.rival.score == -2 - 15
    assert [player.number for player in race.game.winners] == winners


def dawdle(game):
    """Pick up, gift and discard: it draws nothing, and the first gate holds the runner."""
    player, table = game.table.current, game.table
    first, second = player.hand[:2]
    game.turn("Pick up", "Gift", first, second)
    return len(table.deck)


def test_only_the_ruling_against_dawdling_makes_the_game_end():
    race = Race("2♠ 5♥ 9♣", "J♥ 3♦ 7♠")
    assert len({dawdle(race.game) for _ in range(2 * 3)}) == 1
    assert race.options() == ["Draw", "Gift draw"]
    as_written = Scenario(GAME, players=2, parameters={"idle_rounds": 1000})
    assert {dawdle(as_written) for _ in range(100)} == {37}
    assert as_written.status is None


@pytest.mark.parametrize(("players", "sign"), [(2, 6), (3, 9)])
def test_the_snail_counts_turns_without_a_draw_and_a_draw_sends_it_back(players, sign):
    race = Race(players=players)
    snail = race.game.piece("Snail")
    for turns in range(sign):
        assert (int(snail.space.id), "Pick up" in race.options()) == (turns, True)
        race.turn("Pick up", "Burn")
        race.table.discard.add(race.table.burnt)
    race.table.current.hand.add(race.cards("2♠"))
    assert (int(snail.space.id), race.options()) == (sign, ["Draw", "Gift draw"])
    race.turn("Draw", "Burn", "2♠")
    assert int(snail.space.id) == 0


def test_the_opening_odds():
    trick, ace, gifts, _ = run_json("simulate", GAME, "--players", 2, "--runs", 1500)["seatings"][0]["questions"]
    assert ace["exact"] == pytest.approx(1 - comb(48, 7) / comb(52, 7))
    assert gifts["mean"] == pytest.approx(7 * 152 / 52, abs=0.25)
    # Hands with no trick, built up rank by rank: the suits held in the last two ranks, and the cards so far.
    ways = Counter({(0, 0, 0): 1})
    for _ in range(13):
        before, ways = ways, Counter()
        for (older, last, size), number in before.items():
            for suits in range(16):
                if suits.bit_count() < 3 and not older & last & suits and size + suits.bit_count() <= 7:
                    ways[last, suits, size + suits.bit_count()] += number
    without = sum(number for (_, _, size), number in ways.items() if size == 7)
    assert trick["mean"] == pytest.approx(1 - without / comb(52, 7), abs=0.03)


def test_three_random_players_rarely_reach_the_finish():
    report = run_json("playtest", GAME, "--players", 3, "--games", 300)
    assert report["seatings"][0]["finished"] == 300
    assert ["Finish line" in found["text"] for found in report["findings"] if found["code"] == "rare-ending"] == [True]
