"""RNA Race: the genetic code, cards that join up, the deck that runs out, and scenes from the designer's text."""

import re
from itertools import product
from math import comb

import pytest

from punchboard.playtest import Scenario
from support import Pdf, problems, run_json

GAME = "rna-race"

# NCBI's translation table 1, the standard code: a letter for each codon, from UUU, UUC, UUA ... to GGG.
CODONS = ["".join(bases) for bases in product("UCAG", repeat=3)]
LETTERS = "FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG"
NAMES = {
    "A": "Alanine", "C": "Cysteine", "D": "Aspartic acid", "E": "Glutamic acid", "F": "Phenylalanine",
    "G": "Glycine", "H": "Histidine", "I": "Isoleucine", "K": "Lysine", "L": "Leucine", "M": "Methionine",
    "N": "Asparagine", "P": "Proline", "Q": "Glutamine", "R": "Arginine", "S": "Serine", "T": "Threonine",
    "V": "Valine", "W": "Tryptophan", "Y": "Tyrosine", "*": "STOP",
}  # fmt: skip
CODE = {codon: NAMES[letter] for codon, letter in zip(CODONS, LETTERS, strict=True)}
PRINTED = ["UCA", "CAG", "AGU", "GUC"]
INK = (0x17, 0x26, 0x3C)


class Race:
    """A game in pairs, in which a test lays out the chains and plays for the first player."""

    def __init__(self, teams=2):
        self.game = Scenario(GAME, players=2 * teams, teams=teams)
        self.table = self.game.table
        self.us, self.them = self.table.teams[:2]
        self.player = self.table.players[0]
        self.cards = {card.first + card.second + card.third: card for card in self.game.pieces(component="deck")}
        # With nothing to draw, a turn asks only what the test is about. The last player's card keeps the game going.
        self.table.deck.add(list(self.cards.values()))
        self.table.players[-1].hand.add(self.cards["CCC"])

    def chain(self, team, *cards):
        """From the starter on."""
        self.game.arrange(team.chain, [self.cards[card] for card in reversed(cards)])

    def play(self, card, team, draw=(), ends=False):
        self.table.current = self.table.next = self.player
        self.player.hand.add(self.cards[card])
        move = ("Extend" if team is self.us else "Spoil", team, self.cards[card])
        self.game.turn(*draw, move, *([] if ends else ["U"]))

    def leave(self, name):
        self.table.removed.add([token for token in self.table.amino_acids if token.name != name])

    def give(self, team, *names, ones=0):
        tokens = [self.game.piece(name) for name in names] + list(self.table.point_tokens)[:ones]
        team.scored.add(tokens)
        team.score += sum(token.points for token in tokens)


def spelled(zone):
    return sorted(card.first + card.second + card.third for card in zone)


def names(zone):
    return sorted(piece.name for piece in zone)


@pytest.fixture(scope="module")
def kit(tmp_path_factory):
    out = tmp_path_factory.mktemp("kit")
    only = ["--only=reference", *(f"--only=deck:{' '.join(card)}" for card in PRINTED)]
    assert problems(run_json("build", GAME, "-o", out, "--backs", "none", *only)) == []
    return out


def test_the_box_holds_64_cards_20_amino_acids_and_50_points():
    pieces = {found["id"]: found["pieces"] for found in run_json("count", GAME)["components"]}
    assert [pieces[name] for name in ("deck", "amino_acids", "point_tokens", "reference")] == [64, 20, 50, 1]


def test_the_printed_board_is_the_standard_genetic_code(kit):
    printed = re.findall(rf"\b([UCAG]{{3}}) ({'|'.join(NAMES.values())})", Pdf(kit / "boards.pdf").text())
    assert sorted(printed) == sorted(CODE.items())


def test_the_board_gives_the_designers_four_signals(kit):
    text = Pdf(kit / "boards.pdf").text()
    for signal in "Uracil Tighten your lips", "Cytosine Raise your eyebrows", "Adenine Open your mouth", "Guanine Wink":
        assert signal in text


def test_every_lab_card_gives_the_stop_marker_and_all_three_endings(tmp_path):
    run_json("build", GAME, "--only", "aids", "--backs", "none", "-o", tmp_path)
    text = " ".join(Pdf(tmp_path / "components.pdf").text().split())
    for words in "Back to 0", "Up 1", "last amino acid token", "reserve pile is empty", "marker reaches 6":
        assert text.count(words) == 4, words


def test_each_token_lists_its_codons_and_is_worth_more_for_fewer():
    tokens = Race().table.amino_acids
    assert names(tokens) == sorted(set(NAMES.values()) - {"STOP"})
    for token in tokens:
        codons = [codon for codon in CODE if CODE[codon] == token.name]
        assert token.codons.split(", ") == codons
        assert token.points == {1: 5, 2: 3, 3: 2, 4: 2, 6: 1}[len(codons)]


def test_printed_cards_join_up_with_three_bases_between_dotted_lines(kit):
    pdf, seen = Pdf(kit / "components.pdf"), []
    for page in range(len(pdf)):
        ink = pdf.fills(page, INK)
        dots = [dot for dot in ink if dot.size == pytest.approx((1.3, 1.3), abs=0.05)]
        labels = [found for base in ("Uracil", "Cytosine", "Adenine", "Guanine") for found in pdf.find(base, page)]
        # A backbone is as long as the card, so it meets the next card's.
        for bone in (found for found in ink if found.size == pytest.approx((1.4, 63.5), abs=0.05)):
            line, bases = (
                [each for each in found if bone.top < each.top < bone.bottom and 0 < each.left - bone.left < 38]
                for found in (dots, labels)
            )
            bases.sort(key=lambda label: label.top)
            assert len(line) > 10
            assert all(dot.center[1] - bone.top == pytest.approx(63.5 * 2 / 3, abs=0.05) for dot in line)
            assert [int((label.top - bone.top) / 63.5 * 3) for label in bases] == [0, 1, 2]
            seen.append("".join(label.text[0] for label in bases))
    assert sorted(seen) == sorted(PRINTED)


def test_every_codon_plays_as_the_genetic_code_says():
    race = Race()
    for codon, meaning in CODE.items():
        card = codon[1:] + "A"
        race.chain(race.us, ("GG" if card != "GG" + codon[0] else "UU") + codon[0])
        race.play(card, race.us)
        assert names(race.us.scored) == ["One point" if meaning == "STOP" else meaning], codon
        race.table.amino_acids.add(race.us.scored.where(component="amino_acids"))
        race.table.point_tokens.add(race.us.scored)
        race.table.deck.add(race.us.reserve)


@pytest.mark.parametrize(("teams", "size"), list(product([2, 3, 4], [2, 3])))
def test_the_deal(teams, size):
    table = Scenario(GAME, players=teams * size, teams=teams).table
    assert {len(player.hand) for player in table.players} == {{2: 6, 3: 4}[size]}
    assert {len(team.chain) for team in table.teams} == {1}
    assert [len(team.reserve) for team in table.teams] == {2: [19, 19], 3: [9, 8, 8], 4: [3, 3, 3, 3]}[teams]


def test_five_teams_run_out_of_cards():
    assert 4 * (12 + 1) <= 4**3 < 5 * (12 + 1)
    result = run_json("check", GAME, "--teams", 5, status=1)
    (failed,) = [check for check in result["checks"] if not check["passed"]]
    assert failed["name"] == "The deck has a hand and a starter for every team"
    assert failed["failed_at"] == [{"players": 10, "teams": [2] * 5}, {"players": 15, "teams": [3] * 5}]
    (short,) = [found for found in problems(result) if found["code"] == "out-of-pieces"]
    assert "65" in short["message"] and "64" in short["message"]


def test_the_opening_odds_match_arithmetic():
    (seating,) = run_json("simulate", GAME, "--players", 4, "--runs", 600)["seatings"]
    no_stop, no_tryptophan, rarest, _, draws = seating["questions"]
    # 12 cards begin AA, AG or GA, and 4 begin GG.
    assert no_stop["exact"] == pytest.approx(comb(52, 6) / comb(64, 6), abs=1e-5)
    assert no_tryptophan["exact"] == pytest.approx(comb(60, 12) / comb(64, 12), abs=1e-5)
    # 32 starters end in A or U. Each wants one of 4 cards, and UGA and GGU are themselves among the 4.
    chance = sum(starters * (1 - comb(63 - wanted, 6) / comb(63, 6)) for starters, wanted in [(30, 4), (2, 3)]) / 64
    assert rarest["mean"] == pytest.approx(chance, abs=0.03)
    assert draws["mean"] == 64 - 2 * 13


def test_a_player_draws_from_any_pile_and_may_play_that_card_on_any_chain():
    race = Race(teams=3)
    race.them.reserve.add(race.cards["UGU"])
    race.table.teams[2].reserve.add(race.cards["AAA"])
    assert race.game.options() == list(race.table.teams[1:])
    assert [play[1:] for play in race.game.options(race.them)] == [(t, race.cards["UGU"]) for t in race.table.teams]


def test_the_rulebooks_example():
    race = Race()
    race.chain(race.us, "GCA")
    race.play("UGU", race.us)
    assert (names(race.us.scored), race.us.score) == (["Methionine"], 5)
    race.play("AAC", race.us)
    assert (names(race.us.scored), race.us.score) == (["Methionine", "One point", "One point"], 7)
    assert (spelled(race.us.chain), spelled(race.us.reserve), race.table.state.stops) == (["AAC"], ["GCA", "UGU"], 1)


def test_a_codon_on_a_rivals_chain_boxes_its_token():
    race = Race()
    race.chain(race.them, "UGU")
    race.play("GGA", race.them)
    assert names(race.table.removed) == ["Tryptophan"]
    assert (race.us.score, race.them.score, race.them.chain.top.third) == (0, 0, "A")


def test_a_token_that_has_gone_scores_nothing():
    race = Race()
    race.give(race.them, "Methionine")
    race.chain(race.us, "GCA")
    race.table.state.stops = 2
    race.play("UGU", race.us)
    assert (race.us.score, race.them.score, len(race.us.chain), race.table.state.stops) == (0, 5, 2, 2)


@pytest.mark.parametrize("card", ["AAG", "AGG", "GAG"])
@pytest.mark.parametrize("own", [True, False])
def test_a_stop_restarts_any_chain_but_pays_only_on_ones_own(card, own):
    race = Race()
    team = race.us if own else race.them
    race.chain(team, "GCA", "CAC", "GGG", "UCU")
    race.play(card, team)
    assert (race.us.score, len(race.us.scored), race.them.score) == ((4, 4, 0) if own else (0, 0, 0))
    assert (spelled(team.chain), spelled(team.reserve)) == ([card], ["CAC", "GCA", "GGG", "UCU"])


def test_stop_letters_on_one_card_are_out_of_frame():
    race = Race()
    race.chain(race.us, "GGC")
    race.play("UAA", race.us)
    assert (names(race.us.scored), len(race.us.chain)) == (["Leucine"], 2)


def test_a_stop_pays_in_full_when_the_tokens_run_out():
    race = Race()
    race.give(race.them, ones=49)
    race.chain(race.us, "GCA", "CAC", "UCU")
    race.play("AAG", race.us)
    assert race.us.score == 3


@pytest.mark.parametrize(
    ("theirs", "ones", "winners"),
    [
        ([], 4, [1]),
        ([], 6, [2]),
        ([], 5, [1]),
        (["Tyrosine", "Valine"], 0, [2]),
        (["Tryptophan"], 0, [1, 2]),
    ],
)
def test_the_last_token_ends_the_game_and_ties_go_to_the_most_amino_acids(theirs, ones, winners):
    race = Race()
    race.leave("Methionine")
    race.give(race.them, *theirs, ones=ones)
    race.chain(race.us, "GCA")
    race.play("UGU", race.us, ends=True)
    assert race.game.ending == "Last amino acid"
    assert sorted({player.team.number for player in race.game.winners}) == winners


def test_boxing_the_last_token_ends_the_game_too():
    race = Race()
    race.leave("Methionine")
    race.give(race.us, "Serine")
    race.chain(race.them, "GCA")
    race.play("UGU", race.them, ends=True)
    assert (race.game.ending, list(race.game.winners)) == ("Last amino acid", list(race.us.players))


def test_empty_hands_pass_until_the_last_card_is_played():
    race = Race()
    race.chain(race.them, "GGC")
    for _ in range(3):
        race.game.turn()
    race.game.turn(("Extend", race.them, race.cards["CCC"]))
    assert (race.game.ending, names(race.them.scored)) == ("No cards left", ["Proline"])


def test_the_sixth_stop_in_a_row_is_scored_and_ends_the_game():
    race = Race()
    race.chain(race.us, "UCU")
    race.table.state.stops = 5
    race.play("AAG", race.us, ends=True)
    assert (race.game.ending, race.us.score) == ("Stop track", 1)


def test_an_amino_acid_clears_the_stop_track():
    race = Race()
    race.chain(race.them, "GCA")
    race.table.state.stops = 5
    race.play("UGU", race.them)
    assert (race.game.status, race.table.state.stops) == (None, 0)


def test_random_play_can_use_up_every_card_with_amino_acids_unclaimed():
    """Only a Stop returns cards, so the designer's one ending may never come."""
    for seed in range(30):
        game = Scenario(GAME, players=8, seed=seed)
        game.play()
        if game.ending == "No cards left":
            break
    assert sum(len(team.chain) for team in game.table.teams) == 64
    assert len(game.table.amino_acids) > 0
