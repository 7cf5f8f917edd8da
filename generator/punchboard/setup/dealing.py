"""The dealer carries out a setup's steps, again and again, on one table. `moves.py` has what each step does."""

from collections.abc import Sequence
from random import Random
from typing import Any

from punchboard.diagnostics import Problem, Report, plural, quote
from punchboard.game.boards.model import BoardGraph, BoardSpace
from punchboard.game.model import Game
from punchboard.game.seatings import Seating
from punchboard.language.expressions import Scope
from punchboard.setup.dealt_table import DealtTable, Pile
from punchboard.setup.model import Setup
from punchboard.setup.moves import MAX_STEPS, Misdeal, Mover, Turn
from punchboard.setup.steps import Step, walk

DEFAULT_TRIES = 100

_Actor = tuple[str | None, int]
"""This is the `player` or `team` whose turn it is in a group with `each`, and their index."""
_WHOLE_TABLE: _Actor = (None, 0)


def random_for(seed: int, seating: Seating) -> Random:
    """Each seating has its own stream, so its figures do not depend on which others are run."""
    return Random(f"{seed} {seating.players} {seating.teams}")


class Dealer(Mover):
    """Deals one seating's setup. `table` is reused by the next deal, so `copy` what you mean to keep."""

    def __init__(self, game: Game, setup: Setup, seating: Seating, report: Report) -> None:
        super().__init__(game, setup, seating, report)
        self.redeals: dict[Step, int] = {}
        """This counts how many times each redeal step started over in the last deal."""
        self._actor: _Actor = _WHOLE_TABLE
        self._turns: dict[tuple[Step, _Actor], list[Turn]] = {}
        self._touched: dict[Step | None, list[Pile]] = {}
        self._boxed = self._snapshot(None)

    def deal(self, random: Random) -> DealtTable:
        self._restore(self._boxed)
        self._random, self._steps_left, self.redeals = random, MAX_STEPS, {}
        self._actor = _WHOLE_TABLE
        self._run(self.setup.steps)
        return self.table

    def _snapshot(self, within: Step | None) -> tuple[Any, ...]:
        """Save all that the steps within a redeal can change, or with None, all that the setup can."""
        table = self.table
        if within not in self._touched:
            steps = walk(within.steps if within else self.setup.steps)
            names = dict.fromkeys(name.key for step in steps for name in step.sources + step.targets)
            self._touched[within] = [pile for name in names for pile in table.piles[name]]
        results = {name: values[:] for name, values in table.results.items()}
        return [(pile, pile[:]) for pile in self._touched[within]], table.faces.copy(), results

    def _restore(self, snapshot: tuple[Any, ...]) -> None:
        piles, faces, results = snapshot
        for pile, pieces in piles:
            pile[:] = pieces
        self.table.faces = faces.copy()
        for name, values in results.items():
            self.table.results[name] = values[:]
            self.viewpoints.show_result(name)

    def _run(self, steps: Sequence[Step]) -> None:
        for step in steps:
            self._spend(step)
            if step.action in ("group", "repeat", "redeal"):
                self._run_in_turn(step)
            elif step.action != "text":
                turns = self._turns.get((step, self._actor))
                self._act(step, self._plan(step) if turns is None else turns)

    def _taking_part(self, each: str | None) -> list[tuple[int, Scope]]:
        """List the players or teams, each with their index. Inside a group with `each`, only the actor's are left."""
        scopes = self.viewpoints.scopes[each]
        return [(index, scopes[index]) for index in self.viewpoints.shares(each, *self._actor) or range(len(scopes))]

    def _run_in_turn(self, step: Step) -> None:
        outer, each = self._actor, step.within if step.action == "redeal" else step.each
        for index, scope in self._taking_part(each):
            self._actor = each, index
            self._run_block(step, scope)
        self._actor = outer

    def _run_block(self, step: Step, scope: Scope) -> None:
        if step.condition and not self._value(step.condition, scope):
            self._run(step.otherwise)
        elif step.action == "redeal":
            self._redeal(step)
        else:
            for _ in range(self._number(step.amount, scope) if step.amount else 1):
                self._spend(step)
                self._run(step.steps)

    def _redeal(self, step: Step) -> None:
        before, tries = self._snapshot(step), step.settings.get("tries", DEFAULT_TRIES)
        self.redeals.setdefault(step, 0)
        for _ in range(tries):
            self._run(step.steps)
            if self._settled(step):
                return
            self.redeals[step] += 1
            self._restore(before)
        detail = f"{quote(step.settings['until'].source)} did not hold in {plural(tries, 'try', 'tries')}"
        raise Misdeal("redeal-failed", "the redeal gives up", step, detail, "loosen the condition, or raise tries:")

    def _settled(self, step: Step) -> bool:
        return all(step.settings["until"].evaluate(scope) for _, scope in self._taking_part(step.each))

    def _plan(self, step: Step) -> list[Turn]:
        """Work out who takes part in a step, and with which piles."""
        plans = [self.setup.zones[name.key] for name in step.sources + step.targets]
        board = next((plan.board for plan in plans if plan.owner == "space"), None) if step.targets else None
        turns = []
        for index, scope in self._taking_part(step.each):
            if step.condition and not self._value(step.condition, scope):
                continue
            for number, space in _spaces_of(step, board, scope):
                turn = Turn(index, scope, space, [], [])
                if step.spaces and not self._value(step.spaces, turn.scope):
                    continue
                for position, plan in enumerate(plans):
                    piles = self.table.piles[plan.name]
                    own = [number] if space and plan.owner == "space" else None
                    shares = own or self.viewpoints.shares(plan.owner, step.each, index) or range(len(piles))
                    side = turn.sources if position < len(step.sources) else turn.targets
                    side.extend(piles[share] for share in shares)
                turns.append(turn)
        if not any(self.setup.changing(each) for each in (step.condition, step.spaces, step.space) if each):
            self._turns[step, self._actor] = turns
        return turns


def _spaces_of(step: Step, board: BoardGraph | None, scope: Scope) -> Sequence[tuple[int, BoardSpace | None]]:
    """List the spaces that a step may use, each with its index. A step with no board runs once, on no space."""
    if not board:
        return [(0, None)]
    if not step.space:
        return list(enumerate(board.spaces))
    try:
        named = board.space(step.space.render(scope))
    except Problem as problem:
        raise problem.at(step.space.place) from None
    return [(board.spaces.index(named), named)]
