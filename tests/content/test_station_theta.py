"""Station Theta: the kit, its secrets, and scenes from the designer's text."""

from collections import Counter
from math import comb
from random import Random

import pytest

from punchboard.game.loading import load_game
from punchboard.playtest import Scenario
from punchboard.playtest.bots.strategies import Greedy, Search
from punchboard.playtest.engine.journal import Journal
from punchboard.playtest.engine.match import at_random
from punchboard.playtest.engine.snapshots import Snapshot
from punchboard.playtest.engine.table import GameOver
from punchboard.playtest.engine.views import view
from punchboard.playtest.runs.batches import LoadedGame
from support import Pdf, run_json

GAME = "station-theta"
TOKENS = {"W": "Wrench", "F": "Fuel", "K": "Know-How", "A": "Alien"}


def letters(zone):
    return "".join(sorted(token.name[0] for token in zone))


class Station:
    """A game with the bags given, in letters. The first player is the one who acts."""

    def __init__(self, *bags, job="Doctor"):
        bags = bags or ("", "", "AAW")
        self.game = Scenario(GAME, players=len(bags))
        self.table, self.rules, self.state = self.game.table, self.game.rules, self.game.table.state
        self.players, self.places = self.table.players, self.table.board("station")
        self.first = self.players[0]
        self.game.arrange(self.first.profession, [self.game.piece(job, component="professions")])
        for player, bag in zip(self.players, bags, strict=True):
            self.fill(player.bag, bag)
            player.role = "Alien" if "A" in bag else "Human"

    def fill(self, zone, tokens):
        return self.game.arrange(zone, [TOKENS[letter] for letter in tokens])

    def stack(self, place, tokens):
        self.places[place].add(self.fill(self.table.aside, tokens), face="down")

    def top_of_main_bag(self, tokens):
        self.table.tokens.add(self.fill(self.table.aside, tokens))

    def visit(self, place, phase):
        self.table.phase, self.table.current, self.state._place = phase, self.first, self.places[place].order - 1

    def open(self, place, tokens, *answers):
        """The first player opens this stack. The answers are about any Alien token in it."""
        self.stack(place, tokens)
        self.visit(place, "Open")
        self.game.turn("Open")
        self.game.turn(*answers)

    def until(self, phase):
        """Everyone takes the first option, which is to pass where that is allowed."""
        while self.table.phase != phase:
            answers = []
            while options := self.game.options(*answers):
                answers.append(options[0])
            self.game.turn(*answers)

    def end_round(self):
        self.visit("Stores", "Next location")
        self.game.turn()


def test_tokens_have_identical_backs(tmp_path):
    run_json("build", GAME, "--only", "tokens", "-o", tmp_path)
    sheets = Pdf(tmp_path / "components.pdf")
    assert Counter(sheets.text(0).split())["ALIEN"] == 6
    assert "ALIEN" not in sheets.text(1)
    marks = Counter((ink.color, *(round(side) for side in ink.size)) for ink in sheets.fills(1))
    assert marks[(0xB0, 0x43, 0x1C), 10, 10] == 96


def test_every_aid_says_when_to_vote_for_nobody(tmp_path):
    run_json("build", GAME, "--only", "aids", "--backs", "none", "-o", tmp_path)
    assert Pdf(tmp_path / "components.pdf").text().count("vote for nobody") == 8


@pytest.mark.parametrize("players", [3, 10])
def test_each_player_has_a_bag_and_one_is_left_for_the_main_bag(players):
    table = Scenario(GAME, players=players).table
    assert [len(player.sack) for player in table.players] == [1] * players
    assert (len(table.main_sack), len(table.bags)) == (1, 0)


def test_the_rulebooks_tied_election_goes_to_nobody():
    station = Station()
    _, doctor, cook = station.players
    station.table.phase, station.state._place = "Next location", -1
    station.game.turn()
    for choice in None, cook, doctor:
        station.game.turn(choice)
    assert (station.table.phase, station.state.resolvers) == ("Next location", [])


def test_a_round_moves_the_storm_and_watch_markers():
    station = Station()
    storm, watch = station.game.piece("Storm"), station.game.piece("Watch")
    # The track counts down from 10, so the 8 rounds of three players start on its third space.
    assert (storm.space.id, watch.zone.owner) == ("S3", station.first)
    station.end_round()
    assert (storm.space.id, watch.zone.owner) == ("S4", station.first.left)


@pytest.mark.parametrize("players", range(3, 11))
def test_starting_stacks_and_play_limits(players):
    game = Scenario(GAME, players=players)
    table, aliens = game.table, 1 if players < 7 else 2
    assert [len(player.bag) for player in table.players] == [3] * players
    dealt = Counter((player.role, letters(player.bag).count("A")) for player in table.players)
    assert dealt == {("Alien", 2): aliens, ("Human", 0): players - aliens}
    assert len({player.profession.top.name for player in table.players}) == players

    game.turn()
    for _ in range(players):
        game.turn(None)
    first, limit = table.players[0], {3: 3, 4: 3, 5: 3, 6: 2, 7: 2, 8: 2, 9: 1, 10: 1}[players]
    while table.current is first:
        game.turn(game.options()[1])
    hangar = table.board("station")["Hangar"]
    assert (len(hangar), len(first.bag), len(first.hand)) == (limit, 3 - limit, 0)
    assert not any(table.sees(other, token) for other in first.others for token in hangar)


def test_nobody_sees_another_bag_or_role():
    table = Scenario(GAME, players=7).table
    for player in table.players:
        assert all(table.sees(player, token) for token in player.bag)
        assert not any(table.sees(player, token) for other in player.others for token in other.bag)
        assert not any(table.knows_role(player, other) for other in player.others)


def test_a_bot_chooses_alike_whoever_the_alien_is():
    game = load_game(GAME)
    match = LoadedGame(game, game.seatings[:1], game.report()).match(game.seatings[0])
    table, answers = match.table, []

    def thinker(match, question):
        match.random = Random(table.turn)
        answers[-1].append((Greedy(8)(match, question), Search(8)(match, question)))
        raise GameOver("finished", "asked")

    for seed in range(8):
        answers.append([])
        match.deal(seed, [thinker, at_random, at_random])
        me, left, right = table.players
        if me.role == "Alien":
            continue
        match.turn()
        table.phase, table.state._queue = "Play", [left, right]
        before = Snapshot(table)
        for swapped in False, True:
            before.restore()
            if swapped:
                hands = left.hand[:], right.hand[:]
                left.hand.add(hands[1])
                right.hand.add(hands[0])
                left.role, right.role = right.role, left.role
            with pytest.raises(GameOver):
                match.turn()
    compared = [pair for pair in answers if pair]
    assert len(compared) >= 3 and all(one == other for one, other in compared)


@pytest.mark.parametrize(("bag", "may_give"), [("AAW", {"Alien", "Wrench"}), ("AFW", {"Fuel", "Wrench"})])
def test_giving_an_alien_takes_two_in_hand(bag, may_give):
    station = Station(bag, "FKK", "WWW")
    station.game.turn()
    assert {token.name for token in station.game.options("seat 2", "Accept")} == may_give


@pytest.mark.parametrize(("gift", "role"), [("Alien", "Alien"), ("Wrench", "Human")])
def test_receiving_an_alien_assimilates(gift, role):
    station = Station("AAW", "FKK", "WWW")
    giver, receiver, onlooker = station.players
    station.game.turn()
    station.game.turn(receiver, "Accept", gift, "Fuel")
    assert (receiver.role, letters(receiver.hand)) == (role, "".join(sorted(gift[0] + "KK")))
    assert "F" in letters(giver.hand)
    assert not station.table.knows_role(onlooker, receiver)
    assert not any(station.table.sees(onlooker, token) for token in receiver.hand)


def test_rations_skip_alien_tokens_and_reward_a_trade():
    station = Station("", "", "")
    station.state.traded, station.table.phase = list(station.players[1:]), "Rations"
    station.top_of_main_bag("AWWFAFFKKK")
    station.game.turn()
    assert [letters(player.bag) for player in station.players] == ["WW", "FFF", "KKK"]


def test_an_election_tie_goes_to_the_first_named_who_cannot_stand_again():
    station = Station()
    first, second, third = station.players
    station.table.phase, station.state._place = "Next location", -1
    station.game.turn()
    for choice in third, second, first:
        station.game.turn(choice)
    assert (station.table.current, station.table.phase) == (third, "Open")
    station.top_of_main_bag("WWW")
    station.game.arrange(third.profession, [station.game.piece("Pilot", component="professions")])
    station.until("Vote")
    assert station.game.options() == [first, second, None]


def test_a_large_crew_must_elect_somebody():
    station = Station("", "", "", "", "")
    station.table.phase, station.state._place = "Next location", -1
    station.game.turn()
    assert station.game.options() == list(station.players)


@pytest.mark.parametrize(("was", "becomes"), [("working", "disabled"), ("disabled", "working")])
def test_five_tokens_with_three_wrenches_disable_or_repair(was, becomes):
    station = Station()
    station.state.craft = was
    station.open("Hangar", "WWWFKK")
    station.game.turn(["Fuel", "Know-How"], becomes)
    assert (station.state.craft, letters(station.places["Hangar"])) == (becomes, "K")


@pytest.mark.parametrize("tokens", ["WWWF", "WWFFK", "FFF", "KKK"])
def test_a_hangar_stack_that_completes_nothing_stays(tokens):
    station = Station()
    station.open("Hangar", tokens)
    assert station.table.phase == "Explore"
    assert letters(station.places["Hangar"]) == "".join(sorted(tokens))


def test_hangar_actions_go_in_order_and_a_launch_wins_for_the_aliens():
    station = Station()
    station.open("Hangar", "KKKFFFF")
    station.game.turn()
    assert (station.state.tank, letters(station.places["Hangar"]), station.game.status) == ("full", "KKK", None)
    station.game.turn()
    assert (station.game.ending, station.game.winners) == ("Launch", [station.players[2]])


@pytest.mark.parametrize(("craft", "tokens"), [("disabled", "KKK"), ("working", "KK")])
def test_no_launch_without_a_working_craft_and_three_know_how(craft, tokens):
    station = Station()
    station.state.craft, station.state.tank = craft, "full"
    station.open("Hangar", tokens)
    assert (station.table.phase, station.game.status) == ("Explore", None)


def test_the_rulebooks_example():
    station = Station(job="Mechanic")
    station.open("Hangar", "WWFFFFA", "Reveal", "Stores")
    station.game.turn(["Fuel", "Fuel"], "disabled")
    assert (station.state.craft, station.state.tank, letters(station.places["Hangar"])) == ("disabled", "empty", "FF")


def test_an_extra_token_is_spent_once():
    station = Station(job="Pilot")
    station.open("Hangar", "WWWKKFFF")
    station.game.turn(["Know-How", "Know-How"], "working")
    station.game.turn()
    assert (station.state.tank, letters(station.places["Hangar"])) == ("full", "")

    station = Station(job="Physicist")
    station.state.tank = "full"
    station.open("Hangar", "WWWFFKK")
    station.game.turn(["Fuel", "Know-How"], "working")
    assert (station.table.phase, letters(station.places["Hangar"])) == ("Explore", "FKK")


@pytest.mark.parametrize(("job", "drawn"), [("Doctor", "FKW"), ("Geologist", "FFFKW")])
def test_the_dig_is_free_and_draws_three(job, drawn):
    station = Station(job=job)
    station.top_of_main_bag("WFKFF")
    station.visit("Hangar", "Explore")
    station.game.turn("Explore")
    assert letters(station.first.bag) == drawn


@pytest.mark.parametrize(("answers", "role", "bag"), [(["Keep"], "Alien", "AFW"), (["Reveal", "Lab"], "Human", "FW")])
def test_an_alien_from_the_dig_is_kept_or_revealed(answers, role, bag):
    station = Station()
    station.top_of_main_bag("WAF")
    station.visit("Hangar", "Explore")
    station.game.turn("Explore", *answers)
    assert (station.first.role, letters(station.first.bag), len(station.state.sealed)) == (role, bag, role == "Human")


def test_keeping_an_alien_from_a_stack_looks_like_finding_none():
    seen = []
    for stack, answers in ("AF", ["Keep", ["Wrench"]]), ("WF", []):
        station = Station("KW", "", "AW")
        journal = station.table._journal = Journal(station.table, station.players[1]._eyes)
        station.stack("Hangar", stack)
        station.visit("Hangar", "Open")
        journal.lines.clear()
        station.game.turn("Open")
        station.game.turn(*answers)
        sight = dict(view(station.table, station.players[1]._eyes))
        seen.append((journal.lines, sight["Hangar"], sight["seat 1's bag"], sight["roles"]))
        assert (station.first.role, letters(station.first.bag)) == (("Alien", "AK") if answers else ("Human", "KW"))
    assert seen[0] == seen[1]


def test_havoc_empties_a_chosen_location_which_misses_one_visit():
    station = Station()
    station.stack("Comms", "WWKK")
    before, comms = len(station.table.tokens), station.places["Comms"]
    station.open("Hangar", "A", "Reveal", "Comms")
    assert (len(comms), len(station.table.tokens), station.first.role) == (0, before + 4, "Human")
    station.game.turn("Stay")
    station.until("Vote")
    assert (station.rules.here(station.table).name, station.state.sealed) == ("Lab", [])


def test_havoc_at_home_stops_the_visit_and_bars_next_rounds_plays():
    station = Station("WFK", "", "AW")
    station.open("Hangar", "AFFFF", "Reveal", "Hangar")
    assert (station.table.phase, station.state.tank) == ("Next location", "empty")
    station.end_round()
    station.until("Trade")
    station.table.phase, station.table.current = "Play", station.first
    assert {move[2].name for move in station.game.options()[1:]} == {"Comms", "Lab", "Armoury", "Stores"}
    station.until("Vote")
    assert (station.rules.here(station.table).name, station.state.sealed) == ("Comms", [])


def test_the_xenobiologist_destroys_without_havoc():
    station = Station(job="Xenobiologist")
    station.open("Lab", "AW", "Reveal")
    assert station.state.sealed == [] and station.table.removed.top.name == "Alien"
    assert letters(station.places["Lab"]) == "W"


@pytest.mark.parametrize(("job", "subjects"), [("Pilot", ["seat 3"]), ("Doctor", ["seat 3", "seat 4"])])
def test_a_blood_test_shows_bags_to_the_tester_alone(job, subjects):
    station = Station("", "W", "AAW", "K", job=job)
    station.open("Lab", "KKW")
    station.game.turn(*[["Wrench"]] * (job == "Pilot"), subjects, *["clean"] * len(subjects))
    tester, bystander = station.players[:2]
    assert [str(other) for other in tester.others if station.table.sees(tester, other.bag.top)] == subjects
    assert not station.table.sees(bystander, station.players[2].bag.top)


@pytest.mark.parametrize(("victim", "bag", "rounds_lost"), [(2, "W", 0), (1, "FK", 1)])
def test_the_torched_lose_their_alien_tokens_and_their_vote(victim, bag, rounds_lost):
    station = Station("", "FK", "AAW")
    victim, rounds = station.players[victim], station.state.rounds_left
    station.open("Armoury", "FFF")
    station.game.turn(victim)
    assert (letters(victim.bag), station.state.rounds_left) == (bag, rounds - rounds_lost)
    station.game.turn("Stay")
    station.until("Vote")
    assert victim not in [station.table.current, *station.state._queue, *station.game.options()]


def test_the_torched_play_one_token_face_up():
    station = Station("WWW", "", "")
    station.state.torched.append(station.first)
    station.until("Play")
    station.game.turn(("Put", "Wrench", "Lab"))
    assert letters(station.first.bag) == "WW" and station.table.sees(station.players[1], station.places["Lab"].top)


def test_siphoning_and_the_commanders_veto():
    for answers, tank, left in (["Go ahead"], "empty", ""), (["Skip"], "full", "KWW"):
        station = Station(job="Commander")
        station.state.tank = "full"
        station.open("Stores", "WWK")
        station.game.turn(*answers)
        assert (station.state.tank, letters(station.places["Stores"])) == (tank, left)


def test_the_bonuses_for_finishing_a_location():
    station = Station(job="Cook")
    station.top_of_main_bag("AWF")
    station.visit("Lab", "Finish")
    station.game.turn("seat 2")
    assert [letters(player.bag) for player in station.players[:2]] == ["W", "F"]

    station = Station(job="Security Chief")
    station.visit("Lab", "Finish")
    station.game.turn("seat 3", "clean")
    assert sum(station.table.sees(station.first, token) for token in station.players[2].bag) == 1

    station = Station(job="Quartermaster")
    station.stack("Lab", "F")
    station.visit("Lab", "Finish")
    assert station.game.options() == []
    station.open("Lab", "")
    station.game.turn("Stay")
    station.game.turn(("Put", "Fuel", "Armoury"))
    assert (letters(station.places["Lab"]), letters(station.places["Armoury"])) == ("", "F")


@pytest.mark.parametrize(("bag", "ending", "winners"), [("AW", "Infected rescue", [3]), ("W", "Clean rescue", [1, 2])])
def test_rescue_tests_tokens_and_not_sides(bag, ending, winners):
    station = Station("", "", bag)
    station.players[2].role, station.state.rounds_left = "Alien", 1
    station.stack("Stores", "A")
    station.open("Comms", "WWFFFFKKK")
    station.game.turn(["Fuel", "Fuel"], "up")
    station.game.turn()
    assert station.game.status is None
    station.end_round()
    assert (station.game.ending, [player.number for player in station.game.winners]) == (ending, winners)


def test_no_rescue_while_the_mast_is_down():
    station = Station()
    station.open("Comms", "KKKFF")
    assert (station.table.phase, station.state.rescue_called) == ("Explore", False)


def test_the_storm_wins_for_the_aliens_and_their_converts():
    station = Station("W", "", "AW")
    station.open("Lab", "A", "Keep")
    station.state.rounds_left = 2
    station.end_round()
    assert (station.game.status, station.state.watch) == (None, station.players[1])
    station.end_round()
    assert (station.game.ending, [player.number for player in station.game.winners]) == ("Storm", [1, 3])


def test_the_odds_of_the_opening_match_arithmetic():
    (seating,) = run_json("simulate", GAME, "--players", 3, "--runs", 2000)["seatings"]
    found = {question["name"]: question for question in seating["questions"]}
    # Seven of the 90 plain tokens are dealt, and two Aliens join the other 83.
    expected = {
        "The first dig turns up an Alien": 1 - comb(83, 3) / comb(85, 3),
        "The crew starts with the Fuel for a torching": sum(comb(30, n) * comb(60, 7 - n) for n in range(3, 8))
        / comb(90, 7),
    }
    for name, chance in expected.items():
        assert found[name]["mean"] == pytest.approx(chance, abs=4 * (chance * (1 - chance) / 2000) ** 0.5)
    assert found["A player starts as an Alien"]["by_seat"] == pytest.approx([1 / 3] * 3, abs=0.045)


def test_without_rations_a_small_crew_can_empty_every_bag_in_one_round():
    game = Scenario(GAME, players=5, parameters={"rations": 0})
    game.turn()
    while game.table.phase != "Next location":
        game.turn(*game.options()[-1:] if game.table.phase != "Trade" else [None])
    assert sum(len(player.bag) for player in game.table.players) == 0
