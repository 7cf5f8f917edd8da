"""How the rules put a question to a player."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from punchboard.diagnostics import Problem, quote
from punchboard.playtest.engine.model import Player, Team, Who
from punchboard.playtest.engine.table import GameOver, Table

T = TypeVar("T")
W = TypeVar("W", bound=Who)
Reply = int | tuple[int, ...]
"""A reply is the position of the chosen option, or the positions of several."""

MAX_QUESTIONS = 20_000
"""A turn that asks more questions than this is taken to be endless."""


class Question:
    __slots__ = ("options", "prompt", "secret", "sizes", "who")

    def __init__(self, who: Who, prompt: str, options: Sequence[Any], sizes: range | None, secret: bool) -> None:
        self.who, self.prompt, self.options, self.sizes, self.secret = who, prompt, options, sizes, secret
        """`sizes` is how many may be chosen, or None for a plain choice of one."""

    @property
    def eyes(self) -> int:
        """These are the seats that are asked, one bit for each."""
        return self.who._eyes

    @property
    def speaker(self) -> Player:
        """This is the player who answers, which for a team is its first."""
        return self.who._speaker

    def chosen(self, answer: Reply) -> Any:
        return self.options[answer] if isinstance(answer, int) else [self.options[index] for index in answer]

    def at_random(self, chance: Callable[[], float]) -> Reply:
        if self.sizes is None:
            return int(chance() * len(self.options))
        left = list(range(len(self.options)))
        size = self.sizes[int(chance() * len(self.sizes))]
        return tuple(sorted([left.pop(int(chance() * len(left))) for _ in range(size)]))


class Ask:
    """The rules call this to put a question to a player. Subclasses say where the answers come from."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._chooser: Who | None = None
        """During a simultaneous choice, this is the player or team whose part is being made."""
        self._asked = self._blocks = self._decisions = 0

    def __call__(self, who: Who, prompt: str, options: Iterable[T], *, secret: bool = False) -> T:
        """Ask for one of the options, and return it."""
        listed = self._listed(who, prompt, options)
        if not listed:
            raise GameOver("stuck", f"no option for {quote(prompt)}")
        forced = 0 if len(listed) == 1 else None
        chosen: T = self._put(Question(who, prompt, listed, None, secret), forced)
        return chosen

    def some(
        self, who: Who, prompt: str, options: Iterable[T], least: int, most: int | None = None, *, secret: bool = False
    ) -> list[T]:
        """Ask for `least` of the options, or any number from there to `most`. If there are too few, all are chosen."""
        listed = self._listed(who, prompt, options)
        most = least if most is None else most
        if not 0 <= least <= most:
            hint = "give the least and then the most, as in ask.some(player, prompt, options, 1, 3)"
            raise Problem("rules-error", f"nobody can choose from {least} to {most} things", hint=hint)
        sizes = range(min(least, len(listed)), min(most, len(listed)) + 1)
        forced = tuple(range(sizes[0])) if sizes[0] == len(listed) or sizes[-1] == 0 else None
        chosen: list[T] = self._put(Question(who, prompt, listed, sizes, secret), forced)
        return chosen

    def together(self, everyone: Iterable[W], choose: Callable[[W], T]) -> dict[W, T]:
        """Return what `choose` gives for each of them. Nobody learns another's answers until all have chosen."""
        if self._chooser:
            raise Problem("rules-error", "ask.together is inside another", hint="put one after the other")
        choosers, moves, answers = list(everyone), self._table._moves, {}
        self._blocks += 1
        for who in self._open(choosers):
            self._chooser = who
            self._next_chooser()
            answers[who] = choose(who)
            self._chooser = None
            if self._table._moves != moves:
                hint = "return the choice, and move the pieces once everyone has chosen"
                raise Problem("rules-error", "pieces were moved inside ask.together", hint=hint)
        self._close()
        return {who: answers[who] for who in choosers}

    def _listed(self, who: Who, prompt: str, options: Iterable[T]) -> Sequence[T]:
        """Count and check a question, and return a copy of its options."""
        self._asked += 1
        if self._asked > MAX_QUESTIONS:
            raise GameOver("timed_out", f"one turn asked over {MAX_QUESTIONS:,} questions")
        if not isinstance(who, (Player, Team)):
            hint = 'name who chooses first: ask(player, "Play a card", player.hand)'
            raise Problem("rules-error", f"{quote(who)} is not a player or a team", hint=hint)
        if self._chooser and who is not self._chooser:
            hint = "inside ask.together, ask only the player or team that the function was given"
            raise Problem("rules-error", f"{who} is asked during the choice of {self._chooser}", hint=hint)
        if isinstance(options, (list, tuple)):
            return options[:]
        if isinstance(options, set | frozenset | str):
            if isinstance(options, str):
                hint = "give the prompt first, and then a list of options"
            else:
                hint = "give a list; a set has no fixed order, so a seed would not replay the same game"
            raise Problem("rules-error", f"the options of {quote(prompt)} are a {type(options).__name__}", hint=hint)
        return list(options)

    def _put(self, question: Question, forced: Reply | None) -> Any:
        """Return what is chosen. `forced` is the reply if only one is possible, and then nobody is asked."""
        if forced is not None:
            return question.chosen(forced)
        self._decisions += 1
        return question.chosen(self._decide(question))

    def _decide(self, question: Question) -> Reply:
        raise NotImplementedError

    def _new_turn(self) -> None:
        self._asked, self._blocks, self._chooser = 0, 0, None

    def _open(self, choosers: list[W]) -> list[W]:
        """Begin a simultaneous choice, and return the order in which to ask the choosers."""
        return choosers

    def _next_chooser(self) -> None:
        pass

    def _close(self) -> None:
        pass
