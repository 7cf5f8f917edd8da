"""The Icy Arena: the kit's counts, scenes from its rulebook, and the outline's flaws.

Row 4 of the arena runs A4 to G4 through the Peak, D4. B3, E3 and C6 are pillars; C2, B5 and E5 are braziers.
"""

import re
from collections import Counter
from functools import cache
from itertools import combinations
from math import comb

import pytest

from punchboard.playtest import Scenario
from punchboard.playtest.engine.snapshots import Snapshot
from support import Pdf, run_json

GAME = "icy-arena"
# Health, attack, dodge and move: Moss 4 2 2 2, Tuft 3 2 2 3, Jo 2 3 1 2 (none has a keyword); Jokul 6 4 2 2.
MOSS, TUFT, JO, JOKUL = "Moss the Porter", "Tuft the Stray", "Cinder Jo", "Jokul Avalanche"


@cache
def dealt(players, **parameters):
    game = Scenario(GAME, players=players, parameters=parameters)
    return game, Snapshot(game.table)


class Round:
    def __init__(self, players=2, **parameters):
        self.game, fresh = dealt(players, **parameters)
        fresh.restore()
        self.game.status, self.table, self.turn = None, self.game.table, self.game.turn
        (self.a, self.b), self.goods, self.town = (
            self.table.players[:2],
            self.table.state.goods,
            self.table.board("town"),
        )

    def discard_everything(self):
        while self.table.phase == "recruit":
            self.turn(*[("Discard", player.pack.top) for player in self.table.players])
        return self


class Fight(Round):
    """Seat 1, from gate 1, is about to act against gate 4. A team reads "C4 Cinder Jo + Walrus Hide, A1 ...".

    Nobody has favour or broth unless it is given, so nobody is asked about them.
    """

    def __init__(self, *teams, objective="Cross the Ice", secret=None, **parameters):
        super().__init__(len(teams), **parameters)
        game, table, state, self.hex = self.game, self.table, self.table.state, self.table.board("arena")
        game.arrange(table.objectives, [objective])
        game.arrange(table.secrets, [secret] if secret else [])
        table.removed.add([card for player in table.players for card in player.pack])
        state.reached = {player: 9 - player.number for player in table.players}
        game.rules.plan(table)
        for player, gate, team in zip(table.players, (1, 4, 3), teams, strict=False):
            state.gates[player] = gate
            state.goods[player].update(favour=0, broth=0)
            for each in team.split(", "):
                card, gear, *_ = *map(game.piece, each[3:].split(" + ")), None
                game.rules.enter(table, player, card, gear, self.hex[each[:2]])
        self.on = {fighter.marker.space.id: fighter for fighter in state.fighters}
        table.phase, state._waiting = "arena", list(table.players) * table.params.bells
        with game.script() as ask:
            game.rules.carry_on(table, ask)

    def play(self, script):
        """Steps are the methods below. A fighter is named by the hex where the scene began with it."""
        for verb, *given in map(str.split, filter(None, script.split("; "))):
            getattr(self, verb)(*given)
        return self

    def give(self, amount, kind):
        self.goods[self.a][kind] = int(amount)

    def mark(self, fighter, amount, kind):
        setattr(self.on[fighter], kind, int(amount))

    def acting(self):
        return self.table.state.to_act[0]

    def move(self, place, *answers):
        self.turn(("Move", self.hex[place]), *answers)

    def wait(self, fighters=1):
        for _ in range(int(fighters)):
            self.move(self.acting().marker.space.id)

    def withdraw(self):
        self.turn(("Withdraw", self.acting()))

    def attack(self, target, dice, *answers):
        """`C4>D4` moves first. `dice` are the attacker's and then the target's, and the last repeats; or `flees`."""
        place, _, target = target.rpartition(">")
        self.game.dice(*map(int, "" if dice == "flees" else dice.ljust(20, dice[-1])))
        known = {"no": None, "gear": self.table.armoury.top} | {space.id: ("Shove", space) for space in self.hex}
        chosen = ("Attack", self.on[target], "from", self.hex[place or self.acting().marker.space.id])
        reply = ("Flee" if dice == "flees" else "Stand", self.on[target])
        self.turn(chosen, reply, *(known.get(answer, answer) for answer in answers))

    def offered(self, action):
        return {option[-1].id for option in self.game.options() if option[0] == action}

    def has_won(self, objective, **besides):
        """Whether the fight is over, and seat 1 has the printed reward, its wage and these."""
        printed = {kind: int(n) for n, kind in re.findall(r"(\d+) :(\w+):", self.game.piece(objective).reward)}
        held = Counter(self.goods[self.a], fame=self.a.score, gear=len(self.a.rack))
        return self.table.state.round == 2 and held == Counter(printed) + Counter(besides, coin=9 + 3, iron=1)


class TestTheKit:
    def test_it_lasts_four_players_four_rounds(self):
        counts = Counter(piece.component for piece in Round(4).game.pieces())
        assert [counts[each] for each in ("recruits", "secrets", "fighters")] == [4 * 4 * 4, 4 * 4, 4 * 3]

    def test_a_fifth_player_would_run_out_of_recruits_and_secrets(self):
        checks = run_json("check", GAME, "--players", 5, status=1)["checks"]
        failed = {check["name"] for check in checks if not check["passed"]}
        assert failed >= {"The recruits last without a reshuffle", "Every player has a new secret each round"}

    def test_the_setup_deals_each_player_their_tokens(self):
        asked = "total(purse, 'value', component='coins') == 9 and count(purse) == 6 and count(start) == (player == 1)"
        result = run_json("simulate", GAME, "--players", 4, "--runs", 2, "--each", "player", "--ask", asked)
        assert result["seatings"][0]["questions"][0]["mean"] == 1

    def test_each_team_has_a_lane_whose_squares_hold_a_pennant(self, tmp_path):
        run_json("build", GAME, "--only", "arena", "-o", tmp_path)
        sizes = [ink.size for ink in Pdf(tmp_path / "boards.pdf").fills()]
        assert sum(12 < width < 14 and abs(width - height) < 0.01 for width, height in sizes) == 4 * (1 + 8)

    def test_the_odds_of_a_first_pack(self):
        costs = [card.cost for card in Round().game.pieces(component="recruits")]
        dear, affordable = sum(cost > 2 for cost in costs), sum(sum(pack) <= 9 for pack in combinations(costs, 4))
        questions = run_json("simulate", GAME, "--players", 2, "--runs", 1500, "--seed", 1)["seatings"][0]["questions"]
        assert questions[0]["mean"] == pytest.approx(comb(dear, 4) / comb(64, 4), abs=0.015)
        assert questions[1]["mean"] == pytest.approx(affordable / comb(64, 4), abs=0.03)


class TestBeforeTheFight:
    def test_a_pick_is_hired_or_discarded_and_the_rest_pass_left(self):
        scene = Round(3)
        a, b, c = scene.table.players
        hired, *passed = scene.game.arrange(a.pack, [JOKUL, MOSS, TUFT, JO])
        scene.game.arrange(b.pack, ["Fen Sapling", "Hob Burr"])
        scene.game.arrange(c.pack, ["Lark Stumble", "Rolf Howler"])
        scene.turn(("Hire", hired), ("Discard", "Hob Burr"), ("Discard", "Rolf Howler"))
        assert (list(a.hand), scene.goods[a]["coin"], a.score) == ([hired], 9 - 5, 0)
        assert (list(b.hand), scene.goods[b]["coin"], b.score) == ([], 9, 1)
        assert (list(b.pack), c.pack.top.name, a.pack.top.name) == (passed, "Fen Sapling", "Lark Stumble")

    def test_nobody_hires_what_they_cannot_pay_for(self):
        scene = Round()
        dear, cheap = scene.game.arrange(scene.a.pack, [JOKUL, MOSS])
        scene.goods[scene.a]["coin"] = 4
        assert scene.game.options() == [("Hire", cheap), ("Discard", dear), ("Discard", cheap)]

    def test_pawns_only_go_forward_to_free_sponsors_and_the_furthest_fights_first(self):
        scene = Round().discard_everything()
        scene.turn(scene.town[4])
        assert [int(space.id) for space in scene.game.options()] == [1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 12]
        scene.turn(scene.town[12])
        assert [int(space.id) for space in scene.game.options()] == [5, 6, 7, 8, 9, 10, 11]
        for answers in [scene.town[11]], [], [], []:
            scene.turn(*answers)
        assert scene.goods[scene.a] == {"coin": 9 + 2, "iron": 1, "broth": 1, "favour": 1 + 2}
        assert (scene.table.phase, scene.table.current) == ("placing", scene.b)
        assert [len(zone) for zone in (scene.table.contest, scene.a.secret, scene.b.secret)] == [1, 1, 1]

    def test_a_recruit_of_the_right_clan_earns_the_bonus_and_misses_one_fight(self):
        scene = Round(visits=1).discard_everything()
        crag, ember = scene.game.arrange(scene.a.hand, [MOSS, JO])
        assert scene.game.options(scene.town[4]) == [None, ("Tour", ember)]
        scene.turn(scene.town[4], ("Tour", ember))
        scene.turn(scene.town[1])
        assert (scene.a.score, scene.game.options(1)) == (4 + 2, [None, crag])
        scene.turn(1, None)
        scene.turn(2)
        assert (scene.table.state.round, ember.zone) == (2, scene.a.hand)

    def test_the_armoury_is_refilled_and_pays_iron_once_it_is_empty(self):
        scene = Round().discard_everything()
        scene.turn(scene.town[5], taken := scene.table.armoury[1])
        assert (list(scene.a.rack), len(scene.table.armoury)) == ([taken], 3)
        scene.table.removed.add(scene.table.armoury)
        scene.turn(scene.town[8])
        assert (len(scene.b.rack), scene.goods[scene.b]["iron"]) == (0, 1 + 1)

    def test_fighters_are_armed_for_iron_and_placed_in_a_free_gate(self):
        scene = Round(visits=1).discard_everything()
        scene.turn(scene.town[12])
        scene.turn(scene.town[11])
        scene.game.arrange(scene.a.hand, [MOSS])
        hide, _ = scene.game.arrange(scene.a.rack, ["Walrus Hide", "Bearded Axe"])
        assert scene.game.options(1, MOSS) == [None, ("Arm", hide)]
        assert {space.id for space in scene.game.options(1, MOSS, None)} == {"A1", "B1", "A2"}
        scene.turn(1, MOSS, ("Arm", hide), scene.table.board("arena")["A2"])
        scene.turn()
        assert (scene.table.state.fighters[0].health, scene.goods[scene.a]["iron"]) == (4 + 2, 0)
        assert scene.game.options() == [2, 3, 4, 5, 6]


# A 4 hits and never dodges, so all 4s count the attack dice. A 6 does both, so all 6s count the difference.
GIANT, AXE = f"D4 {JOKUL}", f"C4 {JO} + Bearded Axe"
WOUNDS = {
    "two hits": (f"C4 {JO}", GIANT, "attack D4 46341", 2),
    "one dodged": (f"C4 {JO}", GIANT, "attack D4 46351", 1),
    "both dodged": (f"C4 {JO}", GIANT, "attack D4 46356", 0),
    "Cheer": (f"C4 {MOSS}", GIANT, "give 1 favour; attack D4 3441 Cheer", 2),
    "Chant": (f"C4 {MOSS}", GIANT, "give 2 favour; attack D4 3336 Chant", 3 - 2),
    "Roar": (f"C4 {MOSS}", GIANT, "give 3 favour; attack D4 3336 Roar", 3),
    "broth": (GIANT, f"G4 {JO}", "mark D4 3 wounds; give 1 broth; move D4 Drink", 3 - 2),
    "Charge": ("A4 Lark Stumble", GIANT, "attack C4>D4 4", 2 + 2),
    "Charge, too short": ("B4 Lark Stumble", GIANT, "attack C4>D4 4", 2),
    "Fury, once from two cards": ("C4 Flick Tinder + Bear Shirt", GIANT, "mark C4 1 wounds; attack D4 4", 2 + 2),
    "Fury, unhurt": ("C4 Flick Tinder", GIANT, "attack D4 4", 2),
    "Guard": (AXE, f"{GIANT}, E4 Berra Doorstop", "attack D4 6", 5 - (2 + 1)),
    "Guard, twice": (AXE, f"{GIANT}, E4 Berra Doorstop, D5 Stenna Cairn", "attack D4 6", 5 - (2 + 1)),
    "Guard, too far": (AXE, f"{GIANT}, F4 Berra Doorstop", "attack D4 6", 5 - 2),
    "Mend": ("D4 Fen Sapling", f"G4 {JO}", "mark D4 2 wounds; wait", 2 - 1),
    "Mend, a friend": (f"A4 Fen Sapling, {GIANT}", f"G4 {JO}", "mark D4 2 wounds; move C4", 2 - 1),
    "Mend, not one left behind": (f"C4 Fen Sapling, {GIANT}", f"G4 {JO}", "mark D4 2 wounds; move B4", 2),
    "Mend, not a rival": ("C4 Fen Sapling", GIANT, "mark D4 2 wounds; wait", 2),
    "Pack": (f"C4 Wren Kindling, E4 {MOSS}, D5 {JO}", GIANT, "attack D4 4", 2 + 2),
    "Pack, too far": (f"C4 Wren Kindling, B4 {MOSS}", GIANT, "attack D4 4", 2),
    "Pierce": ("C4 Minna Sprat", "D4 Bram Ironback", "attack D4 6", 2 - (3 - 2)),
    "Pierce, not below 0": ("C4 Minna Sprat", "D4 Surt Furnace", "attack D4 6", 2),
    "Quills": (f"D4 {MOSS}", "C4 Hob Burr", "attack C4 1", 1),
    "Quills, wounded": (f"D4 {MOSS}", "C4 Hob Burr", "attack C4 4", 0),
    "Quills, too far": ("D4 Pip Netmender", "B4 Hob Burr", "attack B4 1", 0),
}


class TestFighting:
    @pytest.mark.parametrize("name", WOUNDS)
    def test_the_wounds_on_the_peak(self, name):
        ours, theirs, script, wounds = WOUNDS[name]
        fight = Fight(ours, theirs).play(script)
        assert (fight.on["D4"].wounds, fight.goods[fight.a]["favour"], fight.goods[fight.a]["broth"]) == (wounds, 0, 0)

    def test_quills_can_defeat_the_attacker(self):
        fight = Fight(f"C4 {JO}, A1 {MOSS}", "D4 Hob Burr").play("mark C4 1 wounds; attack D4 1 Spare")
        assert (fight.a.hand.top.name, fight.b.score, fight.on["D4"].fame) == (JO, 1, 1)

    @pytest.mark.parametrize(("name", "beyond"), [("Odd the Bailer", {"A2", "E4"}), (MOSS, set())])
    def test_only_skate_passes_pillars_and_fighters_and_it_stops_on_neither(self, name, beyond):
        assert Fight(f"C4 {name}", GIANT).offered("Move") & {"B3", "A2", "D4", "E4"} == beyond

    def test_reach_strikes_two_hexes_over_a_pillar(self):
        assert "A3" in Fight("A3 Pip Netmender", f"C3 {JO}").offered("Attack")
        assert "A3" not in Fight("A3 Pip Netmender", f"D3 {JO}").offered("Attack")
        assert "A3" not in Fight(f"A3 {MOSS}", f"C3 {JO}").offered("Attack")

    def test_shove_needs_a_wound_and_an_open_hex_and_lights_no_brazier(self):
        fight = Fight("D4 Dunn Pebble", f"C4 {MOSS}").play("attack C4 1; wait; attack C4 4 B5")
        assert (fight.on["C4"].marker.space.id, fight.table.state.lit) == ("B5", [])
        with pytest.raises(AssertionError, match='cannot answer "Shove Moss'):
            Fight("D4 Dunn Pebble", f"C4 {MOSS}").play("attack C4 4 B3")

    @pytest.mark.parametrize(("dice", "favour"), [("4", 1), ("1", 0)])
    def test_showy_gains_favour_when_it_wounds(self, dice, favour):
        fight = Fight("C4 Dilly Spark", GIANT).play(f"attack D4 {dice}")
        assert fight.goods[fight.a]["favour"] == favour

    def test_storied_scores_more_on_leaving(self):
        assert Fight(f"C4 Uncle Smoulder, A1 {MOSS}", GIANT).play("withdraw").a.score == 1 + 1

    def test_sparing_as_in_the_rulebooks_example(self):
        fight = Fight(f"B4 Rolf Howler, D3 {MOSS}", f"D4 Brand Hothead + Whalebone Club, G4 {JO}")
        fight.play("mark D4 2 wounds; mark D4 3 fame; give 1 favour; attack C4>D4 124565 Cheer Spare")
        assert (fight.on["B4"].fame, fight.a.score, fight.goods[fight.a]["favour"]) == (2, 1, 1)
        assert (fight.b.score, fight.b.hand.top.name, fight.b.rack.top.name) == (4, "Brand Hothead", "Whalebone Club")

    @pytest.mark.parametrize(("script", "favour"), [("give 2 favour; attack D4 4 no Kill", 1), ("attack D4 4 Kill", 0)])
    def test_killing_costs_favour_and_takes_equipment_and_the_dead_still_score(self, script, favour):
        fight = Fight(f"C4 {JOKUL}", f"D4 {JO} + Whalebone Club, G4 {MOSS}").play(f"mark D4 2 fame; {script}")
        assert (fight.a.score, fight.on["C4"].fame, fight.goods[fight.a]["favour"]) == (0, 2, favour)
        assert (fight.a.rack.top.name, fight.table.graves.top.name) == ("Whalebone Club", JO)
        assert (fight.b.score, len(fight.b.hand)) == (1 + 2, 0)

    def test_a_withdrawn_fighter_scores_goes_to_hand_and_does_not_return(self):
        fight = Fight(f"C4 {MOSS}, A1 {JO}", GIANT).play("mark C4 3 fame; withdraw; wait 2")
        assert (fight.a.score, fight.a.hand.top.name, fight.table.state.to_act) == (1 + 3, MOSS, [fight.on["A1"]])

    def test_fleeing_avoids_the_dice_and_pays_the_attacker(self):
        fight = Fight(f"C4 {JOKUL}", f"D4 {JO}, G4 {MOSS}").play("attack D4 flees")
        assert (fight.on["C4"].fame, fight.b.score, fight.b.hand.top.name) == (2, 1, JO)


# Seat 1's team, all but the last step, the last step, and what it gains beside the reward.
MAIN = {
    "Capture the Flag": (f"C4 {TUFT}", "move D4; wait 3; move B2; wait 3", "move A1", {"fame": 1}),
    "King of the Mountain": (f"C4 {TUFT}", "move D4; wait 6", "wait", {"fame": 1}),
    "Light the Beacons": (f"B1 {JO}, B4 {TUFT}", "move C2; move B5; wait 4", "move E5", {"fame": 2}),
    "Cross the Ice": (f"D6 {JO}, D5 {TUFT}", "move D7", "move E6", {"fame": 2}),
    "Red Snow": (f"F4 {JO} + Bearded Axe", "attack G4 4; wait 3", "attack F3 4441", {"fame": 1 + 8, "gear": 1}),
    "Thin the Herd": (f"F4 {JO}", "attack F5 4 Kill; wait 2", "attack G4 flees gear", {"fame": 1 + 2 + 2}),
}
# How to meet each, and how to fall just short.
SIP = "mark C4 1 wounds; give 1 broth; move C4 Drink"
SECRETS = {
    "First Blood": ("attack D4 4", "wait 3; attack C4 41 no; wait; attack D4 4"),
    "Hammer Blow": ("attack D4 4", "attack D4 441; wait 4; attack D4 41"),
    "The Open Hand": ("attack C3 4 Spare", "attack C3 4 Kill"),
    "No Quarter": ("attack C3 4 Kill", "attack C3 4 Spare"),
    "Snow Ghost": ("wait 3; attack C4 1", "wait 3; attack C4 41 no; attack C4 flees"),
    "Darling of the Stands": (
        "give 3 favour; attack D4 1 Roar",
        "give 3 favour; attack D4 1 Chant; attack D5>D4 1 Cheer",
    ),
    "A Fine View": ("attack D4 flees; move D4", "attack D4 flees; move D5"),
    "Warm Paws": ("move B5; move E5", "move B5; move D5"),
    "Uninvited Guest": ("wait; move E6", "move A4; move F5; move B1"),
    "Giant's Bane": ("attack D4 4", "attack C3 41"),
    "Live to Tell It": ("mark C4 1 wounds; wait 3; attack C4 flees", "withdraw"),
    "Unbroken": ("wait 25", "withdraw; wait 20"),
    "Hammer and Anvil": ("wait; attack D5>D4 4", "attack D4 4"),
    "Bloodied but Unbowed": ("mark C4 1 wounds; attack D4 4", "attack D4 4"),
    "A Thousand Cuts": ("mark C4 2 fame; attack D4 flees gear", "attack D4 4; attack D5>D4 41"),
    "Second Wind": ("mark C4 2 wounds; give 1 broth; move C4 Drink", "; wait 4; ".join([SIP, SIP])),
}


class TestObjectives:
    def test_every_one_has_a_scene(self):
        for component, scenes in ("objectives", MAIN), ("secrets", SECRETS):
            assert {card.name for card in Round().game.pieces(component=component)} == set(scenes)

    @pytest.mark.parametrize("name", MAIN)
    def test_a_main_objective_ends_the_round_and_pays(self, name):
        ours, nearly, last, besides = MAIN[name]
        fight = Fight(ours, f"G4 {JOKUL}, F3 {MOSS}, F5 Flick Tinder", objective=name).play(nearly)
        assert fight.table.state.round == 1
        assert fight.play(last).has_won(name, **besides)

    def test_the_flag_slows_its_carrier_and_drops_at_a_shove(self):
        fight = Fight(f"D4 {TUFT}", "B4 Dunn Pebble", objective="Capture the Flag")
        assert fight.offered("Move") & {"B2", "B1"} == {"B2"}
        fight.play("move C3; attack C4>D4 4 B2; move A1")
        assert (fight.table.state.round, fight.table.state.flag.id) == (1, "C3")

    @pytest.mark.parametrize(("name", "farthest"), [(TUFT, 2), (MOSS, 2), ("Gorm Glacier", 1)])
    def test_a_carrier_moves_two_hexes_or_its_move_if_that_is_less(self, name, farthest):
        fight = Fight(f"D4 {name}", f"G4 {JO}", objective="Capture the Flag")
        assert max(fight.hex["D4"].distance(fight.hex[place]) for place in fight.offered("Move")) == farthest

    def test_passing_over_the_flag_neither_takes_it_nor_slows_a_fighter(self):
        fight = Fight(f"C4 {TUFT}", f"A1 {JO}", objective="Capture the Flag").play("move F4")
        assert fight.table.state.flag.id == "D4"

    @pytest.mark.parametrize("meets", [True, False])
    @pytest.mark.parametrize("name", SECRETS)
    def test_a_secret_objective_pays_only_when_met(self, monkeypatch, name, meets):
        fight = Fight(f"C4 {JO} + Walrus Hide, D6 {MOSS}, A1 Sella Thin-Ice", f"{GIANT}, C3 {TUFT}", secret=name)
        paid, collect = [], fight.game.rules.collect
        monkeypatch.setattr(fight.game.rules, "collect", lambda *given: (paid.append(given[2:]), collect(*given)))
        fight.play(SECRETS[name][not meets])
        assert paid == [(fight.a, fight.game.piece(name).reward)] * meets

    def test_a_secret_pays_at_once_and_only_once(self):
        fight = Fight(f"C4 {MOSS}", f"G4 {JO}", secret="A Fine View").play("move D4")
        assert (fight.a.score, fight.goods[fight.a]["coin"]) == (2, 9 + 1)
        assert fight.play("wait 2").a.score == 2


class TestEndings:
    def test_the_last_team_standing_takes_the_reward(self):
        assert Fight(f"C4 {MOSS}", GIANT).play("wait; withdraw").has_won("Cross the Ice", fame=1)

    @pytest.mark.parametrize("blow", ["4 Spare", "flees"])
    def test_nobody_drinks_once_the_last_rival_has_gone(self, blow):
        fight = Fight(f"C4 {JOKUL}", f"D4 {JO}", secret="Second Wind")
        fight.play(f"mark C4 2 wounds; give 1 broth; attack D4 {blow}")
        assert (fight.table.state.round, fight.goods[fight.a]["broth"]) == (2, 1)

    def test_a_fight_that_nobody_wins_ends_after_five_bells(self):
        fight = Fight(f"C4 {MOSS}", GIANT).play("wait 9")
        assert fight.table.state.round == 1
        assert (fight.play("wait").table.state.round, fight.a.score, fight.b.score, len(fight.a.pack)) == (2, 1, 1, 4)

    @pytest.mark.parametrize(("fame", "seat"), [((0, 5, 5), 1), ((5, 5, 0), 3), ((0, 0, 0), 2)])
    def test_the_least_famous_starts_and_a_tie_goes_clockwise(self, fame, seat):
        fight = Fight(f"A1 {MOSS}", f"D7 {JO}", f"G4 {TUFT}")
        for player, score in zip(fight.table.players, fame, strict=True):
            player.score = score
        assert fight.play("wait 15").table.current.number == seat
        assert fight.game.piece("Start").zone.owner.number == seat

    @pytest.mark.parametrize(("coins", "favour", "winners"), [(7, 0, [1]), (6, 1, [2]), (6, 3, [1]), (6, 2, [1, 2])])
    def test_leftovers_score_and_a_tie_goes_to_favour_and_then_is_shared(self, coins, favour, winners):
        fight = Fight(f"C4 {MOSS}", GIANT)
        fight.table.state.round = 4
        fight.goods[fight.b].update(coin=3, favour=2)
        fight.play(f"give {coins} coin; give {favour} favour; wait 10")
        assert (fight.a.score, fight.b.score) == (1 + (coins + 1) // 4, 1 + (3 + 1) // 4)
        assert [player.number for player in fight.game.winners] == winners


class TestTheOutlinesFlaws:
    def playtest(self, *flags):
        return run_json("playtest", GAME, "--players", 2, "--seed", 1, "--games", 4, *flags)["seatings"][0]

    def test_discarding_everything_wins_if_discards_pay_enough(self):
        """A rival who hires even once is 200 behind on discards, more than four fights can pay."""
        figures = self.playtest("--bots", "miser,steady", "--set", "discard_fame=200")
        assert (figures["bots"][0]["bot"], figures["bots"][0]["rate"]) == ("miser", 1)
        assert 16 * 200 <= figures["scores"]["highest"]["mean"] < 17 * 200

    def test_withdrawing_at_once_is_free_fame(self):
        fight = Fight(f"A1 {MOSS}, B1 {JO}, A2 {TUFT}", GIANT).play("withdraw; withdraw; withdraw")
        assert (fight.table.state.round, fight.a.score, len(fight.a.hand)) == (2, 3 * 1, 3)

    def test_if_every_target_flees_nobody_is_ever_defeated(self):
        used = {action["name"]: action["games"] for action in self.playtest("--bots", "coward")["actions"]}
        assert (used["Flee"], used["Spare"], used["Kill"]) == (4, 0, 0)
