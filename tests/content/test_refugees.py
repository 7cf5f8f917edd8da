"""Refugees: how often a map has too little room, whether its roads meet, and scenes from the rules."""

from itertools import combinations, product
from math import cos, radians, sin, sqrt

import pytest

from punchboard.playtest import Scenario
from support import Pdf, run_json

GAME = "refugees"
INLAND, COAST = [1, 1, 1, 2, 2, 2, 2, 3, 3, 3], [1, 1, 2, 3, 3]
RING = {"B4": "Jorvath", "B3": "Eskaril", "B2": "Ostrevia", "C2": "Lumeria", "D3": "Ishmere", "C4": "Pellandy"}
NOTCHES = {"A4": "Tavoria", "B1": "Rhossay", "D4": "Veshtan"}


def name_of(place):
    return ["Ardessa", "Belmuria", "Corvenna"][place.owner.number - 1] if place.owner else place.name


class World:
    """The rulebook's three-player map, with empty hands. Ardessa's home lies between Jorvath and Pellandy."""

    def __init__(self, **parameters):
        self.game = game = Scenario(GAME, players=3, parameters=parameters)
        self.table = table = game.table
        for space, name in (RING | NOTCHES).items():
            game.arrange(table.board("map")[space], [name])
        for player in table.players:
            game.arrange(player.hand, [])
        table.state = game.rules.start(table)
        self.a, self.b, self.c = table.players

    def __getitem__(self, name):
        return next(place for place in self.table.state._roads if name_of(place) == name)

    def held(self, *names):
        return [len(self[name].space.where(name="Refugee")) for name in names]

    def caps(self, *names):
        return [self.table.state.caps[self[name]] for name in names]

    def fill(self, **counts):
        """Brings countries to these numbers, with refugees from Corvenna or off the map."""
        for name, count in counts.items():
            extra = self.held(name)[0] - count
            self.table.removed.add(self[name].space.where(name="Refugee")[: max(extra, 0)])
            self[name].space.add(self["Corvenna"].space.where(name="Refugee")[: max(-extra, 0)])

    def stand(self, player, place, *cards):
        self.game.rules.stand(self.table, player, self[place])
        self.game.arrange(player.hand, list(cards))

    def offered(self, action):
        return {name_of(option[1]) for option in self.game.options() if option[0] == action}

    def do(self, action, place, *answers):
        self.game.turn((action, self[place]), *map(self.__getitem__, answers))

    def play(self, name, place, *answers):
        (card,) = self.table.current.hand.where(name=name)
        self.game.turn((f"Play {card.component.title()}", self[place], card), *map(self.__getitem__, answers))
        assert card.zone is self.table.zone(f"{card.component}_discards")

    def wait(self, turns):
        for _ in range(turns):
            self.game.turn(self.game.options()[-1])


@pytest.fixture
def world():
    return World()


# The map


def too_little(inland, coast):
    rooms = [sum(a) + sum(b) for a, b in product(combinations(INLAND, inland), combinations(COAST, coast))]
    return sum(room < 10 for room in rooms) / len(rooms)


@pytest.mark.parametrize(
    ("flags", "inland", "coast"),
    [
        (["--players", 4], 6, 2),
        (["--players", 6], 6, 0),
        (["--players", 2, "--set", "inland_dealt=5", "--set", "coast_dealt=0"], 5, 0),
        (["--players", 2, "--set", "inland_dealt=3", "--set", "coast_dealt=1"], 3, 1),
        (["--players", 2, "--set", "inland_dealt=3", "--set", "coast_dealt=0"], 3, 0),
    ],
)
def test_too_little_room_is_as_common_as_counting_every_map_says(flags, inland, coast):
    runs, exact = 1000, too_little(inland, coast)
    (seating,) = run_json("simulate", GAME, *flags, "--runs", runs, "--ask", "total(map, 'cap') < 10")["seatings"]
    assert seating["failed"] == 0
    assert seating["questions"][0]["mean"] == pytest.approx(exact, abs=3.5 * sqrt(exact * (1 - exact) / runs))


def test_check_fails_a_map_that_may_have_too_little_room():
    result = run_json("check", GAME, "--players", 2, "--set", "inland_dealt=4", "--set", "coast_dealt=0", status=1)
    failed = [check["name"] for check in result["checks"] if not check["passed"]]
    assert "The map has too little room to empty even one home" in failed


@pytest.mark.parametrize(
    ("only", "roads"),
    [
        ("un", {30, 90, 150, 210, 270, 330}),
        ("inland:Eskaril", {0, 60, 120, 240, 300}),
        ("coast:Rhossay", {30, 330}),
    ],
)
def test_roads_leave_a_card_at_the_middle_of_just_the_edges_that_meet_another(tmp_path, only, roads):
    """Angles run clockwise from the card's arrow."""
    run_json("build", GAME, "--only", only, "--backs", "none", "-o", tmp_path)
    pdf = Pdf(tmp_path / "components.pdf")
    card = next(ink for ink in pdf.fills() if sorted(round(side) for side in ink.size) == [84, 97])
    image, (x, y) = pdf.image(per_mm=6), card.center

    def paved(angle, aside):
        dx, dy = sin(radians(angle)), -cos(radians(angle))
        pixel = image.getpixel((round(6 * (x + 41.3 * dx - aside * dy)), round(6 * (y + 41.3 * dy + aside * dx))))
        return pixel == pytest.approx((0x85, 0x7A, 0x68), abs=8)

    edges = range(min(roads), 360, 60)
    assert {angle for angle in edges if paved(angle, -1) and paved(angle, 1)} == roads


@pytest.mark.parametrize("players", [2, 3, 4])
def test_homes_start_full_two_steps_from_the_un(players):
    table = Scenario(GAME, players=players).table
    assert all(table.board("map")), "a space has no card"
    for home in table.state.avatars.values():
        assert (len(home.space.where(name="Refugee")), table.state.caps[home]) == (10, 10)
        assert home.space.distance(table.board("map")["C3"]) == 2


@pytest.mark.parametrize(("players", "cards"), [(2, [0, 1]), (3, [0, 1, 1]), (4, [0, 1, 1, 1])])
def test_everyone_but_the_first_player_starts_with_an_offence_card(players, cards):
    hands = [player.hand for player in Scenario(GAME, players=players).table.players]
    assert [[card.component for card in hand] for hand in hands] == [["offence"] * count for count in cards]


# A turn


def test_an_avatar_must_move_exactly_one_space(world):
    assert world.offered("Pass") == {"Jorvath", "Pellandy"}


def test_the_space_decides_the_actions(world):
    world.fill(Jorvath=1, Ardessa=9)
    world.stand(world.a, "Jorvath", "New Housing", "New Quota")
    assert world.offered("Draw Offence") == {"The U.N."}
    assert world.offered("Draw Defence") == world.offered("Play Defence") == {"Ardessa"}
    assert world.offered("Give") == world.offered("Play Offence") == {"Eskaril", "Pellandy", "Tavoria"}


def test_a_gift_is_one_refugee_and_never_exceeds_a_cap(world):
    world.stand(world.a, "Jorvath")
    world.do("Give", "Eskaril")
    assert world.held("Ardessa", "Eskaril") == [9, 1]
    assert world.offered("Give") == {"Ostrevia"}


def test_a_gift_makes_room_at_home_that_a_rival_can_fill(world):
    world.stand(world.b, "Jorvath")
    world.stand(world.c, "Jorvath")
    world.do("Give", "Pellandy")
    world.do("Give", "Ardessa")
    assert world.held("Ardessa", "Belmuria") == [10, 9]
    assert "Ardessa" not in world.offered("Give")


@pytest.mark.parametrize(("deck", "place"), [("offence", "The U.N."), ("defence", "Ardessa")])
def test_an_empty_deck_is_made_again_from_its_discards(world, deck, place):
    world.stand(world.a, "Jorvath")
    world.table.zone(f"{deck}_discards").add(world.table.zone(deck))
    world.do(f"Draw {deck.title()}", place)
    assert [card.component for card in world.a.hand] == [deck]
    assert len(world.table.zone(deck)) == 17


def test_a_fourth_card_forces_a_discard(world):
    world.stand(world.a, "Jorvath", "New Quota", "Budget Cut", "Citizenship")
    world.game.turn(("Draw Offence", world["The U.N."]), "Budget Cut")
    assert len(world.a.hand) == 3
    assert [card.name for card in world.table.defence_discards] == ["Budget Cut"]


def test_an_offence_card_that_would_change_nothing_cannot_be_played(world):
    world.stand(world.a, "Jorvath", "Citizenship", "Work Permits")
    assert world.offered("Play Offence") == set()


def test_an_avatar_stands_on_the_map_and_stays_when_refugees_leave(world):
    avatar = world["Ardessa"].space.where(component="avatars")[0]
    world.fill(Jorvath=2)
    world.stand(world.a, "Ardessa", "Citizenship")
    world.play("Citizenship", "Jorvath")
    assert (avatar.space, world.held("Jorvath")) == (world["Jorvath"].space, [0])


# Offence cards


def test_citizenship_clears_a_nearby_neutral_country_but_never_a_home(world):
    world.fill(Pellandy=3, Jorvath=1, Lumeria=2)
    world.stand(world.a, "Ardessa", "Citizenship")
    choices = world.game.options(("Play Offence", world["Jorvath"], world.a.hand.top))
    assert {country.name for country in choices} == {"Jorvath", "Pellandy"}
    world.play("Citizenship", "Jorvath", "Pellandy")
    assert world.held("Pellandy", "Jorvath") == [0, 1]
    assert len(world.table.resettled) == 3


def test_work_permits_resettle_one_from_each_nearby_neutral_country(world):
    world.fill(Jorvath=2, Tavoria=1, Pellandy=3, Lumeria=1)
    world.stand(world.a, "Ardessa", "Work Permits")
    world.play("Work Permits", "Jorvath")
    assert world.held("Jorvath", "Tavoria", "Pellandy", "Lumeria", "Ardessa") == [1, 0, 2, 1, 10]


@pytest.mark.parametrize(("country", "before", "after"), [("Eskaril", 1, 3), ("Pellandy", 4, 5), ("Ardessa", 9, 10)])
def test_new_housing_raises_a_cap_as_far_as_its_limit(world, country, before, after):
    world.fill(Ardessa=8)
    world.table.state.caps[world[country]] = before
    world.stand(world.a, "Ardessa", "New Housing")
    world.play("New Housing", "Jorvath", country)
    assert world.caps(country) == [after]


def test_a_regional_compact_raises_each_nearby_neutral_cap(world):
    world.stand(world.a, "Ardessa", "Regional Compact")
    world.play("Regional Compact", "Jorvath")
    assert world.caps("Jorvath", "Eskaril", "Tavoria", "Pellandy", "Ardessa", "Ishmere") == [3, 2, 3, 4, 10, 1]


def test_safe_passage_moves_only_as_many_as_there_is_room_for(world):
    world.fill(Jorvath=1)
    world.stand(world.a, "Ardessa", "Safe Passage")
    world.play("Safe Passage", "Pellandy", "Ardessa", "Jorvath")
    assert world.held("Ardessa", "Jorvath") == [9, 2]


def test_a_court_appeal_lifts_every_closure_there_and_raises_the_cap(world):
    elsewhere = {(world["Pellandy"], world.b): 2}
    world.table.state.closures = {(world["Jorvath"], world.b): 3, (world["Jorvath"], world.c): 1} | elsewhere
    world.stand(world.a, "Ardessa", "Court Appeal")
    world.play("Court Appeal", "Jorvath", "Jorvath")
    assert (world.table.state.closures, world.caps("Jorvath")) == (elsewhere, [4])


# Defence cards


@pytest.mark.parametrize(
    ("card", "answers", "closed", "turns"),
    [
        ("Visa Review", ["Pellandy"], {"Pellandy"}, 4),
        ("Border Talks", [], {"Ardessa", "Pellandy", "Jorvath"}, 3),
        ("Election Season", [], {"Ardessa"}, 5),
    ],
)
def test_a_closure_stops_a_rivals_gifts_for_so_many_turns(world, card, answers, closed, turns):
    world.fill(Ardessa=8)
    world.stand(world.a, "Jorvath", card)
    world.play(card, "Ardessa", *answers)
    for turn in range(turns + 1):
        refused = set()
        for place in "Jorvath", "Pellandy":
            world.stand(world.b, place)
            refused |= world.offered("Pass") - world.offered("Give") - {"The U.N."}
        assert refused == (closed if turn < turns else set())
        world.wait(3)


@pytest.mark.parametrize(
    ("card", "gone"), [("Border Talks", 2), ("Election Season", 2), ("New Quota", 1), ("Urgent Recall", 1)]
)
def test_a_defence_card_resettles_from_home_even_if_it_does_nothing_else(world, card, gone):
    world.stand(world.a, "Jorvath", card)
    world.play(card, "Ardessa")
    assert (world.held("Ardessa"), world.caps("Ardessa"), len(world.table.resettled)) == ([10 - gone], [10], gone)


def test_a_defence_card_can_win_the_game(world):
    world.fill(Ardessa=1)
    world.stand(world.a, "Jorvath", "Election Season")
    world.play("Election Season", "Ardessa")
    assert (world.game.ending, world.game.winners) == ("Home emptied", [world.a])


def test_a_new_closure_ends_its_owners_last_but_not_a_rivals(world):
    theirs = {(world["Jorvath"], world.b): 2}
    world.table.state.closures = {(world["Jorvath"], world.a): 4} | theirs
    world.stand(world.a, "Jorvath", "Election Season")
    world.play("Election Season", "Ardessa")
    assert world.table.state.closures == theirs | {(world["Ardessa"], world.a): 5}


def test_a_closure_spares_its_owner_and_stops_a_rivals_card(world):
    world.table.state.closures[world["Jorvath"], world.a] = 3
    world.do("Give", "Jorvath")
    world.stand(world.b, "Jorvath", "Safe Passage")
    world.play("Safe Passage", "Pellandy", "Ardessa")
    assert world.held("Ardessa", "Jorvath", "Pellandy") == [7, 1, 2]


@pytest.mark.parametrize(("country", "held", "cap"), [("Ostrevia", 0, 1), ("Ostrevia", 2, 2), ("Belmuria", 5, 7)])
def test_a_budget_cut_reaches_any_cap_but_turns_nobody_out(world, country, held, cap):
    world.fill(**{country: held})
    world.stand(world.a, "Jorvath", "Budget Cut")
    world.play("Budget Cut", "Ardessa", country)
    assert (world.caps(country), world.held(country)) == ([cap], [held])


def test_a_new_quota_lowers_the_home_cap_by_four(world):
    world.fill(Ardessa=3)
    world.stand(world.a, "Jorvath", "New Quota")
    world.play("New Quota", "Ardessa")
    assert world.caps("Ardessa") == [6]


@pytest.mark.parametrize("visited", ["Ardessa", "Pellandy"])
def test_an_urgent_recall_sends_nearby_rivals_home_without_their_offence_cards(world, visited):
    world.stand(world.a, "Jorvath", "Urgent Recall")
    world.stand(world.b, visited, "Citizenship", "New Housing", "New Quota")
    world.stand(world.c, "Eskaril", "Safe Passage")
    world.play("Urgent Recall", "Ardessa")
    assert [name_of(world.table.state.avatars[player]) for player in (world.b, world.c)] == ["Belmuria", "Eskaril"]
    assert [card.name for card in (*world.b.hand, *world.c.hand)] == ["New Quota", "Safe Passage"]


# Whole games


def test_the_rulebooks_example(world):
    world.stand(world.a, "Ardessa", "Safe Passage", "New Quota")
    for place in "Jorvath", "Eskaril", "Lumeria":
        world.do("Give", place)
    world.play("Safe Passage", "Pellandy", "Ardessa", "Pellandy")
    world.do("Give", "Jorvath")
    world.do("Draw Offence", "The U.N.")
    world.play("New Quota", "Ardessa")
    assert (world.held("Ardessa", "Jorvath", "Pellandy"), world.caps("Ardessa")) == ([6, 2, 2], [7])


def test_giving_the_last_refugee_wins_at_once(world):
    world.fill(Ardessa=1)
    world.do("Give", "Jorvath")
    assert (world.game.ending, world.game.winners) == ("Home emptied", [world.a])


def test_a_home_emptied_by_a_rival_wins_too(world):
    world.fill(Belmuria=2)
    world.stand(world.a, "Jorvath", "Safe Passage")
    world.play("Safe Passage", "Eskaril", "Ostrevia")
    assert world.game.winners == [world.b]


@pytest.mark.parametrize(("held", "cap", "winners"), [(3, 4, "a"), (4, 9, "b"), (4, 10, "ab")])
def test_after_the_last_round_the_fewest_at_home_wins_and_then_the_higher_cap(held, cap, winners):
    world = World(rounds=2)
    world.fill(Ardessa=held, Belmuria=4)
    world.table.state.caps[world["Ardessa"]] = cap
    world.wait(5)
    assert world.game.ending is None
    world.wait(1)
    assert (world.game.ending, world.game.winners) == ("Last round", [getattr(world, name) for name in winners])


def test_rivals_can_hand_refugees_to_and_fro_until_the_last_round():
    world = World()
    world.fill(Ardessa=5, Belmuria=5)
    world.stand(world.a, "Eskaril")
    world.stand(world.b, "Jorvath")
    for _ in range(15):
        world.do("Give", "Belmuria")
        world.do("Give", "Ardessa")
        world.wait(1)
        world.do("Pass", "Eskaril")
        world.do("Pass", "Jorvath")
        world.wait(1)
    assert (world.game.ending, world.held("Ardessa", "Belmuria")) == ("Last round", [5, 5])
