"""Bots play well, and only on what their seat may know."""

from random import Random

import pytest

from punchboard.game.loading import load_game
from punchboard.playtest.bots.strategies import make_bot
from punchboard.playtest.engine.match import at_random
from punchboard.playtest.runs.batches import LoadedGame
from support import run, run_json

BOTS = ["random", "greedy", "search:24", "peeker"]
PEEKER = """
def peek(table, player, prompt, options):
    return min(options, key=lambda option: abs(option - player.left.hand.top.value))

BOTS = {"peeker": peek}
"""


def first_answer(folder, name, seat, change, seed, others=at_random):
    """Deal a game, let `change` alter the table, and return the first answer of the bot in this seat."""
    game, answers = load_game(folder), []
    seating = game.seatings[-1]
    loaded = LoadedGame(game, [seating], game.report())
    match, bot = loaded.match(seating), make_bot(name, loaded.script)

    def watched(match, question):
        match.random = Random(seed)
        answers.append(question.chosen(bot(match, question)))
        raise StopIteration

    match.deal(1, [watched if each == seat else others for each in range(seating.players)])
    change(match.table)
    with pytest.raises(StopIteration):
        match.turn()
    assert not match.imagined_errors
    return answers[0]


def swap_in(index, show=False):
    def change(table):
        hand = table.players[1].hand
        card, old = table.deck[index], hand.top
        hand.add(card)
        table.deck.add(old)
        if show:
            table.reveal(card, to=table.players[0])
        table.state = card.value if show else None

    return change


GUESS = (
    PEEKER
    + """
def turn(table, ask):
    player = table.current
    guess = ask(player, "Guess", range(1, 13))
    table.end("Guessed", player if guess == player.left.hand.top.value else player.left)

def evaluate(table, player):
    return player.left.hand.top.value
"""
)


@pytest.mark.parametrize("bot", BOTS)
def test_unseen_cards_do_not_change_a_choice(make, bot):
    folder = make(GUESS)
    for seed in range(4):
        assert len({first_answer(folder, bot, 0, swap_in(index), seed) for index in range(3)}) == 1


@pytest.mark.parametrize("bot", ["greedy", "search", "peeker"])
def test_a_card_that_was_peeked_at_is_used(make, bot):
    folder = make(GUESS)
    for index in range(3):
        tables = []

        def change(table, index=index, tables=tables):
            swap_in(index, show=True)(table)
            tables.append(table)

        assert first_answer(folder, bot, 0, change, 1) == tables[0].state


@pytest.mark.parametrize("bot", BOTS[:3])
def test_a_hidden_card_held_in_a_variable_is_redealt_too(make, bot):
    folder = make("""
        def turn(table, ask):
            card = table.deck.top
            guess = ask(table.current, "Guess", range(1, 13))
            table.end("Guessed", table.current if guess == card.value else [])
    """)
    changes = [lambda table, index=index: table.deck.add(table.deck[index]) for index in range(3)]
    assert len({first_answer(folder, bot, 0, change, 5) for change in changes}) == 1


MATCHING = """
def turn(table, ask):
    def choose(player):
        return ask(player, "Tens", range(3)) * 10 + ask(player, "Units", range(3))

    one, two, _ = table.players
    said = ask.together([one, two], choose)
    table.end("Shown", two if said[one] // 10 == said[two] // 10 else one)
"""


@pytest.mark.parametrize("bot", BOTS[:3])
def test_an_earlier_simultaneous_answer_does_not_change_a_choice(make, bot):
    folder = make(MATCHING)
    for seed in range(3):
        answers = {first_answer(folder, bot, 1, id, seed, lambda *_, said=said: said) for said in range(3)}
        assert len(answers) == 1


@pytest.mark.parametrize("bot", BOTS[1:3])
def test_an_earlier_open_answer_does(make, bot):
    folder = make(MATCHING.replace("ask.together([one, two], choose)", "{each: choose(each) for each in (one, two)}"))
    assert [first_answer(folder, bot, 1, id, 1, lambda *_, said=said: said) for said in range(3)] == [0, 1, 2]


ROLES = """
def start(table):
    for player, role in zip(table.players, ["human", "human", "alien"]):
        player.role = role

def turn(table, ask):
    accused = ask(table.current, "Accuse", [2, 3])
    table.end("Accused", table.current if table.players[accused - 1].role == "alien" else [])
"""


def cast(*roles, show=False):
    def change(table):
        for player, role in zip(table.players[1:], roles, strict=True):
            player.role = role
        if show:
            table.players[1].reveal_role(to=table.current)

    return change


@pytest.mark.parametrize("bot", BOTS[:3])
def test_hidden_roles_and_conversions_do_not_change_a_choice(make, bot):
    folder, casts = make(ROLES), [cast("human", "alien"), cast("alien", "human"), cast("alien", "alien")]
    for seed in range(4):
        assert len({first_answer(folder, bot, 0, change, seed) for change in casts}) == 1


@pytest.mark.parametrize("bot", BOTS[1:3])
def test_a_role_that_was_shown_is_used(make, bot):
    casts = [cast("human", "alien", show=True), cast("alien", "human", show=True)]
    assert [first_answer(make(ROLES), bot, 0, change, 1) for change in casts] == [3, 2]


@pytest.mark.parametrize("bot", BOTS[:3])
def test_dice_to_come_do_not_change_a_choice(make, bot):
    folder = make("""
        def turn(table, ask):
            guess = ask(table.current, "Guess", range(1, 7))
            table.end("Rolled", table.current if [guess] == table.roll() else [])
    """)
    changes = [lambda table, seed=seed: table.random.seed(seed) for seed in range(6)]
    assert len({first_answer(folder, bot, 0, change, 1) for change in changes}) == 1


def won_by(bot, folder, games):
    result = run_json("playtest", folder, "--players", 2, "--games", games, "--bots", f"{bot},random")
    assert not result["diagnostics"]
    return {each["bot"]: each["rate"] for each in result["seatings"][0]["bots"]}[bot]


def test_search_needs_no_evaluation(make):
    nim = """
        def start(table):
            return {"left": 10}

        def turn(table, ask):
            state = table.state
            state["left"] -= ask(table.current, "Take", [1, 2, 3][: state["left"]])
            if not state["left"]:
                table.end("Took the last", table.current)
    """
    assert won_by("search", make(nim), 40) >= 32 / 40  # one chance in 10,000 for a coin


@pytest.mark.parametrize("bot", ["greedy:6", "search:6"])
def test_bots_follow_the_evaluation_through_a_long_game(make, bot):
    long = """
        def turn(table, ask):
            table.current.score += ask(table.current, "Take", [0, 1]) + table.roll()[0]
            if table.turn == 600:
                table.end("Time")

        def evaluate(table, player):
            return player.score - player.left.score
    """
    # A perfect player leads by 150, with a standard deviation of 43.
    assert won_by(bot, make(long), 2) == 1


def test_greedy_copes_with_millions_of_subsets(make):
    subsets = """
        def turn(table, ask):
            table.current.score = sum(ask.some(table.current, "Take", range(60), 6))
            if table.turn == 2:
                table.end("Counted")
    """
    assert won_by("greedy", make(subsets), 10) == 1


def test_a_games_own_bot_may_leave_questions_to_another(make):
    folder = make("""
        def turn(table, ask):
            player = table.current
            table.record(f"{player} {ask(player, 'Mood', ['calm', 'wild'])}")
            player.score = ask(player, "Score", range(20))
            if table.turn == 2:
                table.end("Scored")

        BOTS = {"calm": lambda table, player, prompt, options: "calm" if prompt == "Mood" else None}
    """)
    (seating,) = run_json("playtest", folder, "--players", 2, "--games", 10, "--bots", "calm+greedy")["seatings"]
    assert [action["name"] for action in seating["actions"]] == ["seat 1 calm", "seat 2 calm"]
    assert seating["scores"]["all"]["min"] == 19
    refused = run("playtest", folder, "--bots", "clam+greedy")
    assert refused.exit_code == 2 and 'did you mean "calm"' in refused.stderr


def test_a_games_own_bot_may_rank_more_than_it_can_take(make):
    folder = make("""
        def turn(table, ask):
            table.current.score = sum(ask.some(table.current, "Take", range(10), 1, 2))
            table.end("Taken")

        BOTS = {"high": lambda table, player, prompt, options: options[::-1]}
    """)
    (seating,) = run_json("playtest", folder, "--players", 2, "--games", 1, "--bots", "high")["seatings"]
    assert seating["scores"]["highest"]["max"] == 9 + 8


def test_state_outside_the_table_is_reported(make):
    rules = """
        asked = []

        def turn(table, ask):
            asked.append(1)
            ask(table.current, "Pick", range(1 + len(asked)))
    """
    (found,) = run_json("playtest", make(rules), "--bots", "greedy", status=1)["diagnostics"]
    assert "went differently" in found["message"] and found["line"] == 5


def test_an_error_only_in_imagined_games_is_a_warning(make):
    rules = """
        def turn(table, ask):
            value = table.deck.top.value
            ask(table.current, "Pick", [1, 2])
            assert table.deck.top.value == value
            table.end("Done")
    """
    (found,) = run_json("playtest", make(rules), "--bots", "search:8", "--games", 2)["diagnostics"]
    assert (found["severity"], found["code"], found["line"]) == ("warning", "imagined-error", 4)


DOOR = """
def turn(table, ask):
    player = table.current
    table.next = player
    if table.turn == 1:
        table.state = ask(player, "A door", ["Stay", "Enter"])
    elif table.state == "Enter":
        table.state = ask(player, "Inside", ["Fall in the pit", "Take the coin"])

def evaluate(table, player):
    return {"Fall in the pit": -100, "Take the coin": 1}.get(table.state, 0)
"""


@pytest.mark.parametrize("seed", range(4))
def test_search_does_not_expect_to_blunder_later(make, seed):
    """Entering is worth 1 to a player who then takes the coin, and -49.5 to one who then chooses at random."""
    assert first_answer(make(DOOR), "search", 0, lambda table: None, seed) == "Enter"


SHARING = """
def turn(table, ask):
    player = table.current
    winners = ask(player, "How many win?", %r)
    table.end("Shared", table.players[:winners])
"""


@pytest.mark.parametrize("bot", ["greedy", "search"])
@pytest.mark.parametrize(("options", "fewest"), [([1, 2, 3], 1), ([2, 3], 2), ([0, 3], 3)])
def test_a_win_is_worth_less_the_more_share_it_but_more_than_a_loss(make, bot, options, fewest):
    folder = make(SHARING % options)
    assert {first_answer(folder, bot, 0, lambda table: None, seed) for seed in range(8)} == {fewest}
