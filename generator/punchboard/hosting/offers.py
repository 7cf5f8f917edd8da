"""The questions that wait for people, and the answers that people have given and the game has yet to use."""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from typing import NamedTuple

from punchboard.diagnostics import Problem
from punchboard.playtest.engine.asking import Question, Reply
from punchboard.playtest.engine.model import Player, Who
from punchboard.playtest.engine.recording import is_allowed, option_text
from punchboard.web.messages import JsonObject


class Offer(NamedTuple):
    """An offer is a question that waits for a person."""

    question: Question
    wording: object
    shown: JsonObject
    """This is the question as a page is sent it."""
    scenes: dict[int, JsonObject]
    """For each seat that is asked, this is the table as it sees it while it decides."""


def wording_of(question: Question) -> object:
    """Return a value that is equal for two questions that read the same."""
    return str(question.prompt), question.sizes, [option_text(option) for option in question.options]


class Offers:
    """Each player or team has at most one offer. The game's lock must be held to use any of this."""

    def __init__(self, game_name: str) -> None:
        self._game_name = game_name
        self._waiting: dict[Who, Offer] = {}
        self._made: Counter[Who] = Counter()
        self._given: dict[Who, deque[tuple[object, Reply]]] = defaultdict(deque)
        """Each answer is kept with the wording of its question."""

    def add(self, offer: Offer) -> None:
        """A question's id counts only the questions put to the same chooser, so it tells nothing of the others."""
        who = offer.question.who
        self._made[who] += 1
        offer.shown["id"] = f"{self._game_name}, {who}, {self._made[who]}"
        self._waiting[who] = offer

    def to(self, who: Who) -> Offer | None:
        return self._waiting.get(who)

    def open_to(self, player: Player) -> Offer | None:
        """Find the offer to this player or to their team."""
        return next((offer for who, offer in self._waiting.items() if who._eyes & player._eyes), None)

    def withdraw(self, who: Who) -> None:
        self._waiting.pop(who, None)

    def clear(self) -> None:
        self._waiting.clear()
        self._given.clear()

    def accept(self, offer: Offer, options: Sequence[int]) -> None:
        """Keep a person's answer to an offer, until the game reaches that question."""
        question = offer.question
        reply = options[0] if question.sizes is None and len(options) == 1 else tuple(sorted(options))
        if not is_allowed(question, reply):
            raise Problem("bad-request", "That is not one of the choices.")
        self.withdraw(question.who)
        self._given[question.who].append((offer.wording, reply))

    def given_by(self, who: Who) -> list[Reply]:
        return [reply for _, reply in self._given[who]]

    def take_answer(self, who: Who, wording: object) -> Reply | None:
        """Return the answer that was given to a question with this wording, if there is one."""
        if given := self._given[who]:
            answered, reply = given.popleft()
            if answered == wording:
                return reply
            # An earlier chooser's part changed this one, so what was answered ahead no longer holds.
            given.clear()
        return None
