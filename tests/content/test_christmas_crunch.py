"""Christmas Crunch: how often required parties clash, and scenes from the designer's text and the rulebook."""

import csv
import re
from fractions import Fraction
from itertools import combinations, pairwise, permutations, product
from math import comb, sqrt

import pytest

from punchboard.game.loading import bundled_games, load_game
from punchboard.playtest import Scenario
from punchboard.setup.example import deal_example
from punchboard.setup.model import read_setup
from support import run_json

GAME = "christmas-crunch"
RUNS = 1000
TIMES = {
    "aunt": "Tea and Tinsel",  # 17 to 19
    "pub": "The Long Dinner",  # 18 to 21
    "office": "Charades",  # 20 to 22
    "cousin": "The After-Party",  # 25 to 27
    "inlaws": "Stockings at Dawn",  # 31 to 33
}


def rows(name):
    with (bundled_games()[GAME] / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def hours_of(row):
    return range(int(row["Start"]), int(row["Start"]) + int(row["Hours"]))


def diaries():
    """Each way to give a character's required places their hours, with its chance."""
    printed = {place["ID"]: hours_of(place) for place in rows("places") if place["Hours"]}
    cards, characters = [hours_of(card) for card in rows("schedules")], rows("characters")
    for character in characters:
        required = character["Parties"].split(", ")
        blank = [place for place in required if place not in printed]
        deals = list(permutations(cards, len(blank)))
        for deal in deals:
            hours = printed | dict(zip(blank, deal, strict=True))
            yield {place: hours[place] for place in required}, Fraction(1, len(deals) * len(characters))


def roads():
    places = [place["ID"] for place in rows("places")]
    way = {(a, b): 0 if a == b else 99 for a in places for b in places}
    for road in rows("roads"):
        way[road["From"], road["To"]] = way[road["To"], road["From"]] = int(road["Length"])
    for via, a, b in product(places, repeat=3):
        way[a, b] = min(way[a, b], way[a, via] + way[via, b])
    return way


def overlaps(diary):
    return any(set(a) & set(b) for a, b in combinations(diary.values(), 2))


def can_attend_all(diary, way):
    """Tries every hour for every party, from home at 3 pm. Joining costs an action and ends the turn."""
    for hours in product(*diary.values()):
        stops = [(14, "home"), *sorted(zip(hours, diary, strict=True))]
        if all(way[a, b] + 1 <= 4 * (then - now) for (now, a), (then, b) in pairwise(stops)):
            return True
    return False


@pytest.fixture(scope="module")
def answers():
    result = run_json("simulate", GAME, "--players", 2, "--runs", RUNS, "--seed", 1)
    return {question["name"]: question for question in result["seatings"][0]["questions"]}


def near(chance):
    """Three standard errors, counting each table as a single sample since its players share the schedules."""
    return pytest.approx(float(chance), abs=3 * sqrt(chance * (1 - chance) / RUNS))


def test_required_parties_overlap_as_often_as_counting_every_deal_says(answers):
    # Of the 66 pairs of cards, 8 overlap: the Long Dinner with Tea, both 7 pm cards and Charades; the 7 pm cards with
    # each other; Karaoke with Charades and the Nightcap; the Breakfast with the Stockings. The Breakfast also
    # overlaps Grandma's, which spoils 10 more pairs, and no card overlaps the Chapel's hour. Four characters need two
    # cards; two need the Chapel and one card.
    by_hand = Fraction(4, 6) * Fraction(8 + 10, 66) + Fraction(2, 6) * Fraction(1, 12)
    assert sum(chance for diary, chance in diaries() if overlaps(diary)) == by_hand
    assert answers["A player's required parties overlap"]["mean"] == near(by_hand)


def test_a_miss_is_forced_as_often_as_trying_every_route_says(answers):
    # The two 7 pm cards defeat any of the four characters who need two cards. Holly's and Ebbie's places are 4 apart,
    # too far for the next hour, so 3 more pairs defeat them: the Dinner with a 7 pm card, Karaoke with the Nightcap.
    by_hand, way = Fraction(4, 6) * Fraction(1, 66) + Fraction(2, 6) * Fraction(3, 66), roads()
    assert sum(chance for diary, chance in diaries() if not can_attend_all(diary, way)) == by_hand
    assert answers["A player cannot attend both of two required parties"]["mean"] == near(by_hand)


def test_a_blind_adequate_present_loses_points(answers):
    # Two taste cards, each a matching like 2 times in 24 and a matching dislike as often.
    found = answers["Points for giving a player an adequate present, blind"]
    assert found["exact"] == pytest.approx(2 * (2 / 24 * 1 + 2 / 24 * -2), abs=1e-4)


def test_a_player_may_like_nothing(answers):
    assert answers["A player likes nothing at all"]["exact"] == pytest.approx(comb(12, 2) / comb(24, 2), abs=1e-4)


def test_half_the_scheduled_parties_open_before_the_mall_shuts(answers):
    assert answers["Parties that open before the Mall shuts"]["mean"] == pytest.approx(5 * 6 / 12, abs=0.1)


class Eve:
    """A game with chosen characters and fixed party times, in which hosts care only about Jewelry and Sports."""

    def __init__(self, *characters):
        characters = characters or ("Nick O'Time", "Holly Daze")
        self.game = game = Scenario(GAME, players=len(characters))
        self.table, self.town = game.table, game.table.board("town")
        self.a, self.b = self.table.players[:2]
        for player, name in zip(self.table.players, characters, strict=True):
            game.arrange(player.character, [game.piece(name, component="characters")])
            game.arrange(player.taste, [])
        self.table.standees.add(game.pieces(component="standees"))
        for scarf in game.pieces("Scarf"):
            scarf.owner.scarves.add(scarf)
        self.table.schedules.add(game.pieces(component="schedules"))
        self.table.tastes.add(game.pieces(component="tastes"))
        self.table.adequate.add(game.pieces(component="adequate"))
        for place, name in TIMES.items():
            self.town[place].add(game.piece(name))
        tastes = [card for card in self.table.tastes if card.category in ("Jewelry", "Sports")]
        for host, taste in zip(self.table.hosts, tastes, strict=False):
            self.town[host.place].add(taste, face="down")
        self.table.state = self.state = game.rules.start(self.table)
        self.me, self.you = self.state.shoppers[self.a], self.state.shoppers[self.b]

    def put(self, player, place, hand=(), wrapped=(), tastes=()):
        self.town[place].add(self.state.shoppers[player].standee)
        for zone, names in (player.hand, hand), (player.wrapped, wrapped), (player.taste, tastes):
            self.game.arrange(zone, names)

    def host_taste(self, place, name):
        self.table.tastes.add(self.town[place].where(component="tastes"))
        self.state._taste[self.town[place]] = taste = self.game.piece(name)
        self.town[place].add(taste, face="down")
        return taste

    def do(self, *action, then=()):
        self.game.turn(action, *then)

    def join(self, *present, take=None):
        """Gossips about the first card on offer, and from a swap table takes the named present."""
        answers = [("Party", *present)]
        if take:
            answers.append(next(option for option in self.game.options(*answers) if option[0].name == take))
        while offered := self.game.options(*answers):
            answers.append(offered[0])
        self.game.turn(*answers)

    def offered(self, action):
        return [option[1:] for option in self.game.options() if option[0] == action]

    def wait_until(self, hour):
        while self.state.hour < hour:
            self.game.turn() if self.table.phase == "clock" else self.do("Wait")

    def jump_to(self, hour):
        """No party closes on the way, and nobody tires."""
        self.state.hour = hour

    def noon(self):
        for shopper in self.state.shoppers.values():
            shopper.attended += (self.town["grandma"],)
        self.jump_to(35)
        self.wait_until(36)


def names(zone):
    return sorted(piece.name for piece in zone)


@pytest.mark.parametrize("players", [2, 5])
def test_only_the_players_standees_start_on_the_street_and_each_keeps_its_scarf(players):
    game = Scenario(GAME, players=players)
    town, first = game.table.board("town"), game.table.current
    assert names(town["home"]) == sorted([each.character.top.name for each in game.table.players] + ["Scarf"] * players)
    game.turn(("Move", "The Chapel"))
    assert names(town["chapel"].where(component="standees")) == [first.character.top.name]
    assert [scarf.owner for scarf in town["chapel"].where(component="scarves")] == [first]


def test_the_diagram_stands_the_dealt_characters_on_the_street():
    game = load_game(GAME)
    table = deal_example(game, read_setup(game, game.report()), [], game.seatings[0], [], {}).table
    text = (bundled_games()[GAME] / "rulebook.md").read_text(encoding="utf-8")
    assert re.findall(r"where\(standees, name='(.+?)'\)", text) == [card.name for (card,) in table.piles["character"]]


def test_a_stay_at_home_gets_21_turns_wears_out_and_misses_three_parties():
    eve, actions = Eve(), []
    for hour in range(16, 37):
        actions.append(eve.state.actions)
        eve.wait_until(hour)
    assert actions == [4] * 3 + [3] * 5 + [2] * 13
    assert (eve.me.hungry, eve.me.tired, eve.me.disappointed, eve.a.score) == (2, 2, 3 * 2, -12)
    assert (eve.game.ending, eve.game.winners) == ("Noon", [eve.a, eve.b])


def test_a_missed_party_costs_four_points_as_it_closes_and_only_to_those_required():
    eve = Eve()
    eve.put(eve.b, "aunt")
    eve.wait_until(18)
    assert eve.b.score == 0
    eve.wait_until(19)
    assert (eve.a.score, eve.b.score) == (0, -4)


def test_an_empty_handed_guest_has_attended_and_their_turn_ends():
    eve = Eve()
    eve.put(eve.a, "pub")
    eve.jump_to(18)
    eve.join()
    assert eve.table.next is eve.b
    eve.wait_until(19)
    assert eve.offered("Party") == []
    eve.wait_until(21)
    assert eve.a.score == 0


def test_a_party_from_eight_to_ten_is_open_for_two_hours():
    eve = Eve()
    eve.put(eve.a, "office")
    for hour in range(15, 36):
        eve.jump_to(hour)
        assert bool(eve.offered("Party")) == (hour in (20, 21))


@pytest.mark.parametrize(
    ("present", "tastes", "points"),
    [
        ("Socks", ["gag-like-1", "gag-dislike-1"], 0),
        ("Socks", ["cosy-like-1", "gag-dislike-1"], 1),
        ("Socks", ["cosy-dislike-1", "gag-like-1"], -2),
        ("Socks", ["cosy-like-1", "cosy-dislike-1"], 1 - 2),
        ("Rocking Chair", ["gag-like-1", "gag-dislike-1"], 1),
        ("Rocking Chair", ["cosy-like-1", "cosy-like-2"], 1 + 1 + 1),
        ("Rocking Chair", ["cosy-dislike-1", "gag-like-1"], 1 - 2),
    ],
)
def test_a_gift_earns_feedback_and_shows_only_the_tastes_that_match(present, tastes, points):
    eve = Eve()
    eve.put(eve.a, "home", wrapped=[present])
    eve.put(eve.b, "market", tastes=tastes)
    eve.do("Move", "Christmas Market")
    eve.do("Give", eve.b, present)
    assert (eve.a.score, eve.b.score, eve.state.actions) == (points, 0, 2)
    assert [eve.table.sees(eve.a, card) for card in eve.b.taste] == [name.startswith("cosy") for name in tastes]
    assert names(eve.b.hand) == [present]
    assert ([wrapper.owner for wrapper in eve.b.paper], len(eve.a.wrappers)) == ([eve.a], 8)


def test_a_gift_needs_wrapping_and_an_arrival_and_may_be_answered_for_free():
    eve = Eve()
    eve.put(eve.a, "home", hand=["Rubber Duck"], wrapped=["Socks", "Bath Salts"])
    eve.put(eve.b, "home", wrapped=["Very Loud Trumpet"])
    assert eve.offered("Give") == []
    eve.do("Move", "The Chapel")
    eve.do("Move", "Your Street")
    assert names(present for _, present in eve.offered("Give")) == ["Bath Salts", "Socks"]
    eve.do("Give", eve.b, "Socks", then=["Very Loud Trumpet"])
    assert (eve.b.score, eve.me.tired, eve.state.actions, eve.offered("Give")) == (1, 1, 1, [])
    eve.do("Wait")
    assert eve.state.actions == 4


def test_two_players_can_regift_one_nice_present_until_their_wrappers_run_out():
    eve = Eve()
    eve.put(eve.a, "home", hand=["Rocking Chair"])
    for _ in range(9 * 2):
        if eve.table.phase == "clock":
            eve.game.turn()
        giver = eve.table.next if eve.table.turn else eve.a
        eve.state.actions = 4  # as if rested and fed
        eve.do("Wrap", "Rocking Chair")
        eve.do("Move", "The Chapel")
        eve.do("Move", "Your Street")
        eve.do("Give", giver.left, "Rocking Chair")
    eve.game.turn()
    assert [shopper.appreciated for shopper in (eve.me, eve.you)] == [9, 9]
    assert names(eve.a.hand) == ["Rocking Chair"] and eve.offered("Wrap") == []


@pytest.mark.parametrize(
    ("place", "hour", "present", "taste", "points", "drawn"),
    [
        ("office", 20, "Socks", "cosy-like-1", 1 + 1, 0),
        ("office", 20, "Rubber Duck", "cosy-like-1", 1, 0),
        ("grandma", 34, "Rubber Duck", "cosy-like-1", 1 - 2, 0),
        ("grandma", 34, "Singing Trout", "gag-dislike-1", 1 + 1 - 2 - 2, 0),
        ("aunt", 17, "Socks", "cosy-dislike-1", 1 - 2, 1),
        ("inlaws", 31, "Rocking Chair", "cosy-like-1", 2 + 1 + 1, 0),
    ],
)
def test_a_host_welcomes_unwraps_and_gives_the_paper_back(place, hour, present, taste, points, drawn):
    eve = Eve()
    eve.put(eve.a, place, wrapped=[present])
    card = eve.host_taste(place, taste)
    eve.jump_to(hour)
    eve.join(present)
    assert (eve.a.score, len(eve.a.hand), len(eve.a.wrappers), names(eve.table.discard)) == (
        points,
        drawn,
        9,
        [present],
    )
    assert eve.table.sees(eve.a, card)
    assert eve.table.sees(eve.b, card) == (card.category == eve.game.piece(present).category)


def test_the_in_laws_take_only_nice_presents():
    eve = Eve()
    eve.put(eve.a, "inlaws", wrapped=["Socks", "Rocking Chair"])
    eve.jump_to(31)
    assert [names(option) for option in eve.offered("Party")] == [["Rocking Chair"], []]


def test_leave_one_take_one_passes_presents_on_and_the_host_opens_the_rest():
    eve = Eve()
    eve.town["pub"].add([eve.game.piece("Yoga Mat"), eve.game.piece("Bath Salts")], face="down")
    eve.host_taste("pub", "gag-like-1")
    eve.put(eve.a, "pub", wrapped=["Rocking Chair"])
    eve.put(eve.b, "pub", wrapped=["Singing Trout"], tastes=["cosy-like-1"])
    eve.jump_to(20)
    eve.join("Rocking Chair", take="Yoga Mat")
    assert (eve.a.score, names(eve.a.hand)) == (1, ["Yoga Mat"])
    eve.join("Singing Trout", take="Rocking Chair")
    assert (eve.a.score, eve.b.score, [wrapper.owner for wrapper in eve.b.paper]) == (1 + 2, 1, [eve.a])
    eve.wait_until(21)
    assert (eve.b.score, len(eve.b.wrappers)) == (1 + 2, 9)
    assert names(eve.table.discard) == ["Bath Salts", "Singing Trout"]


def test_browsing_keeps_one_of_three_and_stops_at_an_armful():
    eve = Eve("Carol Singer", "Holly Daze")
    eve.put(eve.a, "mall", hand=["Socks", "Yoga Mat"], wrapped=["Bath Salts"])
    first, second, third = eve.table.nice[:3]
    assert eve.game.options(("Browse", "nice")) == [first, second, third]
    eve.do("Browse", "nice", then=[second])
    assert second in eve.a.hand and eve.table.nice[-2:] == [first, third]
    assert (eve.state.actions, eve.offered("Browse")) == (2, [])


def test_shops_shut_on_the_hour():
    eve = Eve()
    for place, hour, decks in ("mall", 21, 2), ("mall", 22, 0), ("market", 24, 2), ("market", 25, 0), ("garage", 35, 1):
        eve.put(eve.a, place)
        eve.jump_to(hour)
        assert len(eve.offered("Browse")) == decks


def test_a_snack_and_a_nap_help_only_later_turns():
    eve = Eve()
    eve.put(eve.a, "grandma")
    eve.me.tired = eve.me.hungry = 1
    eve.do("Snack")
    eve.do("Nap")
    assert (eve.me.tired, eve.me.hungry, eve.state.actions) == (0, 0, 1)


@pytest.mark.parametrize(("present", "need"), [("Box of Chocolates", "hungry"), ("Alarm Clock", "tired")])
def test_a_shared_present_helps_everyone_there_and_is_discarded(present, need):
    eve = Eve("Nick O'Time", "Holly Daze", "Carol Singer")
    eve.put(eve.a, "home", hand=[present])
    eve.put(eve.table.players[2], "mall")
    for shopper in eve.state.shoppers.values():
        setattr(shopper, need, 2)
    eve.do("Use", present)
    assert [getattr(shopper, need) for shopper in eve.state.shoppers.values()] == [1, 1, 2]
    assert (names(eve.table.discard), eve.state.actions) == ([present], 4)


def test_the_other_useful_presents_cost_no_action():
    eve = Eve()
    eve.put(eve.a, "home", hand=["Candy Canes", "Tin Sledge", "Roll of Sticky Tape", "X-Ray Specs", "Socks"])
    eve.put(eve.b, "inlaws", tastes=["cosy-like-1"])
    eve.do("Use", "X-Ray Specs", then=[(eve.b, eve.b.taste.top)])
    assert eve.table.sees(eve.a, eve.b.taste.top)
    eve.do("Use", "Candy Canes")
    eve.do("Use", "Tin Sledge", then=["The In-Laws'"])
    eve.do("Use", "Roll of Sticky Tape")
    assert (eve.state.actions, eve.offered("Give")) == (4 + 2, [(eve.b, eve.game.piece("Socks"))])


@pytest.mark.parametrize(
    ("character", "place", "action", "with_knack", "without"),
    [
        ("Holly Daze", "home", ("Nap",), 1, 2),
        ("Holly Daze", "mall", ("Nap",), 1, None),
        ("Rudy Rednose", "home", ("Move", "The In-Laws'"), 1, 2),
        ("Ebbie Neezer", "mall", ("Browse", "nice"), 1, 2),
        ("Ivy Tinsel", "mall", ("Wrap", "Socks"), 1, None),
    ],
)
def test_a_knack_changes_the_cost_or_place_of_an_action(character, place, action, with_knack, without):
    for name, cost in (character, with_knack), ("Carol Singer", without):
        eve = Eve(name, "Nick O'Time")
        eve.put(eve.a, place, hand=["Socks"])
        eve.me.tired = 1
        if cost is None:
            assert eve.offered(action[0]) == []
        else:
            eve.do(*action, then=eve.game.options(action)[:1])
            assert eve.state.actions == 4 - cost


def test_nick_carries_six_and_carol_gossips_twice():
    eve = Eve("Nick O'Time", "Carol Singer")
    eve.put(eve.a, "garage", hand=["Socks", "Yoga Mat", "Bath Salts", "Rubber Duck", "Lump of Coal"])
    eve.put(eve.b, "chapel")
    eve.jump_to(24)
    eve.do("Browse", "adequate", then=[eve.table.adequate.top])
    assert eve.offered("Browse") == []
    eve.do("Wait")
    seen = [eve.table.sees(eve.b, card) for card in eve.state._taste.values()].count(True)
    eve.join()
    assert [eve.table.sees(eve.b, card) for card in eve.state._taste.values()].count(True) == seen + 2


def test_whoever_gave_more_earns_two_from_each_player_outgiven():
    eve = Eve("Nick O'Time", "Holly Daze", "Carol Singer")
    a, b, c = eve.table.players
    for giver, receiver, gifts in (a, b, 3), (b, a, 1), (a, c, 1), (b, c, 2), (c, b, 2):
        giver.wrappers.deal(receiver.paper, gifts)
    eve.noon()
    assert ([player.score for player in (a, b, c)], eve.game.winners) == ([2 + 2, 0, 0], [a])


@pytest.mark.parametrize(
    ("first", "second", "winners"),
    [((7, 1), (5, 0), [2]), ((5, 0), (7, 1), [1]), ((8, 1), (5, 0), [1]), ((7, 1), (7, 1), [1, 2])],
)
def test_a_tie_goes_to_fewer_disappointments_and_then_is_shared(first, second, winners):
    eve = Eve()
    (eve.me.appreciated, eve.me.disappointed), (eve.you.appreciated, eve.you.disappointed) = first, second
    eve.noon()
    assert [player.number for player in eve.game.winners] == winners


def test_ivy_may_wrap_in_a_shop_that_has_shut():
    eve = Eve("Ivy Tinsel", "Nick O'Time")
    eve.put(eve.a, "mall", hand=["Socks"])
    eve.jump_to(23)
    assert (eve.offered("Browse"), eve.offered("Wrap")) == ([], [(eve.game.piece("Socks"),)])
