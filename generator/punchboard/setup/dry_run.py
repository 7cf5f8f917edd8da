"""A dry run is one deal, watched closely to learn what is true of every deal.

It follows which pieces chance has touched. That tells a setup that must run out from one that was merely unlucky. It
also tells a hand that is a uniform sample of a pile from one that a filter, a seeding or a redeal has biased.
"""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from punchboard.diagnostics import Problem, Report
from punchboard.game.model import Game, Item
from punchboard.game.seatings import Seating
from punchboard.language.expressions import Expression, Phrase, Scope
from punchboard.setup.dealing import Dealer
from punchboard.setup.dealt_table import Pile
from punchboard.setup.model import Setup
from punchboard.setup.moves import Turn
from punchboard.setup.steps import Step, walk
from punchboard.zones.lint import mentions

ItemPool = frozenset[Item]


class DryRun(Dealer):
    def __init__(self, game: Game, setup: Setup, seating: Seating, report: Report) -> None:
        super().__init__(game, setup, seating, report)
        self.certain = True
        """This is true if every deal takes the same steps and leaves piles of the same sizes."""
        self.pools: dict[Item, ItemPool] = {}
        """In another deal, a piece here could be any piece of its pool, each as likely as another."""
        self.values: dict[Expression, list[Any]] = {}
        """These are the values that the steps' expressions gave, with None for any that depends on chance."""
        self.shares: dict[Step, list[int]] = {}
        """These are the sizes, in turn, of the shares that each split is certain to make."""
        self.fault: Problem | None = None
        """This is the problem that stops every deal, if there is one."""
        self._groups: dict[Item, ItemPool] = {}
        """Each piece that chance has touched maps to the set of pieces that it may have changed places with."""
        try:
            self.deal(Random(0))
        except Problem as problem:
            if self.certain:
                self.fault = problem
            self.certain = False

    def is_fixed(self, pieces: Iterable[Item]) -> bool:
        """Test whether these pieces are in the same places in every deal."""
        return not any(piece in self._groups for piece in pieces)

    def is_chancy(self, expression: Expression | Phrase, columns: Mapping[str, Any] | None = None) -> bool:
        """Test whether an expression's value may differ from one deal to the next."""
        used = self.setup.changing(expression, columns)
        if used and (not self.certain or used & self.setup.results.keys()):
            return True
        looked_at = used & mentions(expression.source, sizes=False) if isinstance(expression, Expression) else used
        return not self.is_fixed(self._held(looked_at))

    def _held(self, zones: Iterable[str]) -> Pile:
        return [piece for name in zones for pile in self.table.piles.get(name, ()) for piece in pile]

    def _groups_of(self, pieces: Iterable[Item]) -> list[ItemPool]:
        return list({id(group): group for piece in pieces if (group := self._groups.get(piece))}.values())

    def _is_whole(self, pile: Pile) -> bool:
        """Test whether the pile holds these same pieces in every deal, in whatever order."""
        held = set(pile)
        return all(group <= held for group in self._groups_of(pile))

    def _pool_of(self, pile: Pile) -> ItemPool | None:
        """Return the pool that all of a pile's pieces share, if they share one."""
        pools = [self.pools.get(piece) for piece in pile]
        return pools[0] if pools and all(pool is pools[0] for pool in pools) else None

    def _mingle(self, pieces: Pile, pool: ItemPool | None) -> None:
        """Record that these pieces may have changed places, and are now a uniform sample of `pool`, if given."""
        group = frozenset(pieces).union(*self._groups_of(pieces))
        self._groups.update(dict.fromkeys(group, group))
        self._assign(pieces, pool)

    def _assign(self, pieces: Iterable[Item], pool: ItemPool | None) -> None:
        for piece in pieces:
            if pool:
                self.pools[piece] = pool
            else:
                self.pools.pop(piece, None)

    def _value(self, expression: Expression, scope: Scope) -> Any:
        chancy = self.is_chancy(expression)
        self.certain &= not chancy
        value = super()._value(expression, scope)
        self.values.setdefault(expression, []).append(None if chancy else value)
        return value

    def _shuffle(self, pile: Pile) -> None:
        if pile[1:]:
            self._mingle(pile, frozenset(pile) if self._is_whole(pile) else self._pool_of(pile))
        super()._shuffle(pile)

    def _mix(self, piles: list[Pile]) -> None:
        pieces = [piece for pile in piles for piece in pile]
        self.certain &= len(set(map(len, piles))) < 2
        self._mingle(pieces, self._pool_of(pieces))
        super()._mix(piles)

    def _take(self, step: Step, turn: Turn, turns: list[Turn]) -> Pile:
        source = turn.sources[0]
        if step.settings.get("unique"):
            return self._take_unlike(step, turn, turns)
        if step.where is None and step.action != "pick":
            return super()._take(step, turn, turns)
        before, whole, pool = source[:], self._is_whole(source), self._pool_of(source)
        if step.where:
            columns = self.setup.catalogs[step.sources[0].key].blanks
            self.certain &= whole and not self.is_chancy(step.where, columns)
        candidates = self._candidates(step, turn)[:]
        taken = super()._take(step, turn, turns)
        if step.where is None and pool:
            return taken
        if step.action != "pick" and self.is_fixed(before):
            return taken
        # The first matches in a shuffled pile are a fair sample of all the matches. What is left is short of matches
        # near its top, unless they all went.
        fair = whole and (pool is not None or step.action == "pick")
        if whole and len(taken) == len(candidates):
            for part in taken, source:
                self._groups.update(dict.fromkeys(part, frozenset(part)))
            self._assign(source, frozenset(source) if pool else None)
        else:
            self._mingle(before, None)
        self._assign(taken, frozenset(candidates) if fair else None)
        return taken

    def _take_unlike(self, step: Step, turn: Turn, turns: list[Turn]) -> Pile:
        """Passing over duplicates biases both what is taken and what is left, and may run out by chance."""
        source, columns = turn.sources[0], self.setup.catalogs[step.sources[0].key].blanks
        steady = self._is_whole(turn.targets[0]) and not any(
            self.is_chancy(formula, columns) for formula in (step.where, step.settings["unique"]) if formula
        )
        self.certain &= steady and self._is_whole(source)
        if step.action == "pick" or not (steady and self.is_fixed(source)):
            self._mingle(source, None)
        return super()._take(step, turn, turns)

    def _act_mulligan(self, step: Step, turns: list[Turn]) -> None:
        """Whether or not this deal takes one, another may, and then neither hand nor pile is a uniform sample."""
        may_run_out = step.where and any(len(turn.targets[0]) < len(turn.sources[0]) for turn in turns)
        self.certain &= not (may_run_out or step.settings.keys() & {"fewer", "bottom"})
        super()._act(step, turns)
        for turn in turns:
            self._mingle(turn.sources[0] + turn.targets[0], None)

    def _act(self, step: Step, turns: list[Turn]) -> None:
        if step.action == "mulligan":
            self._act_mulligan(step, turns)
            return
        if step.action == "sort":
            for turn in turns:
                for pile in turn.sources:
                    if not self.is_fixed(pile) or self.is_chancy(step.settings["by"]):
                        self._mingle(pile, None)
        targets = [(pile, len(pile)) for turn in turns for pile in turn.targets]
        super()._act(step, turns)
        if step.action == "split" and self.certain:
            self.shares.setdefault(step, []).extend(len(pile) - size for pile, size in targets)

    def _plan(self, step: Step) -> list[Turn]:
        if step.space and self.is_chancy(step.space):
            self.certain = False
        return super()._plan(step)

    def _settled(self, step: Step) -> bool:
        """Accept a redeal's first try. What its condition looked at is no longer a uniform sample."""
        used = self.setup.changing(step.settings["until"])
        # The number of mulligans tells something of the pile that the hands came from.
        used |= {inner.targets[0].key for inner in walk(step.steps) if inner.action == "mulligan"}
        for group in self._groups_of(self._held(used)):
            self._assign(group, None)
        return True
