"""Every bundled game with a rules.py, at every seating."""

from collections import Counter
from contextlib import contextmanager, suppress
from copy import deepcopy
from random import Random

import pytest

from punchboard.game.contents import contents
from punchboard.game.loading import bundled_games, load_game
from punchboard.playtest.bots.strategies import Greedy, Search
from punchboard.playtest.engine.asking import Ask
from punchboard.playtest.engine.journal import Journal, words
from punchboard.playtest.engine.match import at_random, take_turn
from punchboard.playtest.engine.snapshots import Redeal, Snapshot
from punchboard.playtest.engine.table import GameOver
from punchboard.playtest.engine.views import view
from punchboard.playtest.runs.batches import LoadedGame

PLAYABLE = [name for name, folder in bundled_games().items() if (folder / "rules.py").exists()]


def in_the_box(game, seating):
    boxed = Counter()
    for component in game.components.values():
        if not (component.board and component.board.spaces and not component.per):
            for item, copies in contents(game, component, seating, game.report()):
                boxed[component.id, item.name] += copies
    return boxed


def on_the_table(table):
    pieces = [piece for zone in table._piles for piece in zone]
    assert len(set(pieces)) == len(pieces)
    assert all(piece.zone is zone for zone in table._piles for piece in zone)
    return Counter((piece._component, piece._title) for piece in pieces)


def load(name):
    game = load_game(name)
    return game, LoadedGame(game, game.seatings, game.report())


@pytest.mark.parametrize("name", PLAYABLE)
def test_random_play_makes_and_loses_no_piece(name):
    game, loaded = load(name)
    for seating in game.seatings:
        boxed, table = in_the_box(game, seating), loaded.match(seating).table
        for seed in range(3):
            loaded.play(seating, ["random"], seed)
            assert table.turn > 0
            assert on_the_table(table) == boxed


@pytest.mark.parametrize("name", PLAYABLE)
def test_imagining_leaves_no_trace_on_the_real_game(name):
    """Rollouts would leave a trace if the rules kept anything outside the table."""

    def random_after_searching(match, question):
        real, match.random = match.random, Random(match.decisions)
        if match.random.random() < 0.05:
            Search(2)(match, question)
        match.random = real
        return at_random(match, question)

    game, loaded = load(name)
    match, logs = loaded.match(game.seatings[0]), []
    for bot in at_random, random_after_searching:
        journal = Journal(match.table)
        match.play(1, [bot] * len(match.table.players), journal)
        logs.append((journal.lines, view(match.table, 0)))
    assert logs[0] == logs[1]
    assert not match.imagined_errors


class Reached(BaseException):
    pass


class Retrace(Ask):
    """This gives the turn's answers again, and stops at the next question."""

    def __init__(self, match):
        super().__init__(match.table)
        self.answers = match.answers[::-1]

    def _decide(self, question):
        if not self.answers:
            raise Reached(question)
        return self.answers.pop()


def as_it_looks(match, eyes):
    """Replay this turn from its start, and return all that these seats see of it, or None if it cannot be replayed."""
    table = match.table
    now, usage = Snapshot(table, keep=True), table._usage
    match.opening.restore(Random())
    table._journal, table._usage = Journal(table, eyes), None
    try:
        take_turn(table, match.script, Retrace(match))
    except Reached as reached:
        (question,) = reached.args
        places = [zone[:] for zone in table._piles]
        return table._journal.lines, view(table, eyes), places, question.who, words(question.options)
    except (Exception, GameOver):
        return None
    finally:
        table._journal, table._usage = None, usage
        now.restore()


@contextmanager
def another_deal(match, who, seed):
    """Within the block, what `who` cannot see was dealt differently before this turn. Yield whether that shows."""
    table, opening = match.table, match.opening
    now, before, redeal = Snapshot(table, keep=True), view(table, 0), Redeal(table, who._eyes, Random(seed))
    seats = opening._players
    table.random, table.state = Random(seed), deepcopy(table.state)
    redeal.apply()
    if match.script.imagine:
        match.script.imagine(table, who._speaker)
    roles = [player.role for player in table.players]
    now.restore()
    for player, role in zip(table.players, roles, strict=True):
        player.role = role
    opening._players = [(score, role, told) for (score, _, told), role in zip(seats, roles, strict=True)]
    try:
        yield view(table, 0) != before
    finally:
        redeal.undo()
        now.restore()
        opening._players = seats


def choices_in_two_deals(name, bots, wanted=8):
    """Return what the bots choose in the real game, and in one that looks the same from their seat."""
    pairs, picker = [], Random(1)

    def choose(match, question):
        real, match.random = match.random, Random(match.decisions)
        try:
            return [bot(match, question) for bot in bots]
        finally:
            match.random = real

    def twice(match, question):
        if len(pairs) < wanted and picker.random() < 0.15:
            looks = as_it_looks(match, question.who._eyes)
            assert looks
            with another_deal(match, question.who, match.decisions) as differs:
                # With other cards, what was done earlier in this turn might not have been possible.
                alike = differs and as_it_looks(match, question.who._eyes) == looks
                other = choose(match, question) if alike else None
            if alike:
                pairs.append((choose(match, question), other))
        return at_random(match, question)

    game, loaded = load(name)
    match = loaded.match(game.seatings[0])
    for seed in range(20):
        with suppress(GameOver):
            match.deal(seed, [twice] * len(match.table.players))
            while len(pairs) < wanted:
                match.turn()
    assert len(pairs) == wanted
    return pairs


@pytest.mark.parametrize("name", PLAYABLE)
def test_unseen_pieces_and_roles_do_not_change_a_choice(name):
    for real, other in choices_in_two_deals(name, [Greedy(4), Search(6)]):
        assert real == other


def test_that_comparison_catches_a_bot_that_peeks(make):
    def peek(match, question):
        return [card.value for card in question.who.left.hand]

    assert any(real != other for real, other in choices_in_two_deals(make(), [peek]))
