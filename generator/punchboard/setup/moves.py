"""What each step of a setup does to the piles and the dice. `dealing.py` decides when, and for whom."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, field
from random import Random
from typing import Any

from punchboard.diagnostics import Problem, Report, plural, quote
from punchboard.game.boards.model import BoardSpace
from punchboard.game.model import Game, Item
from punchboard.game.seatings import Seating
from punchboard.language.expressions import Expression, Scope
from punchboard.language.sandbox import as_number
from punchboard.language.values import Whole, show
from punchboard.setup.dealt_table import Pile, Roll, Seat, Viewpoints, headcount, unbox
from punchboard.setup.model import Setup
from punchboard.setup.steps import MAX_DICE, Step
from punchboard.zones.catalog import Catalog
from punchboard.zones.model import piece_scope

MAX_STEPS = 100_000
"""One setup may take this many steps, repeats and redeals included. A step on many pieces counts as several."""


class Misdeal(Problem):
    """This is raised when a setup cannot be finished. Another shuffle may fare better."""

    def __init__(self, code: str, message: str, step: Step, detail: str, hint: str) -> None:
        super().__init__(code, message, step.place, hint)
        self.detail = detail


@dataclass(slots=True)
class Turn:
    """A turn is one player's, team's or space's part in a step."""

    index: int
    own_scope: Scope
    space: BoardSpace | None
    sources: list[Pile]
    targets: list[Pile]
    amount: int | None = None
    """This caches how many pieces the turn takes, if that never changes."""
    wanted: dict[Item, bool] | None = None
    """This caches whether each piece passes the step's `where`, if that never changes."""
    likenesses: dict[Item, str] = field(default_factory=dict)
    """This caches each piece's value for the step's `unique`."""

    @property
    def scope(self) -> Scope:
        return {**self.own_scope, **self.space.values, "space": self.space} if self.space else self.own_scope


def noun_for(catalog: Catalog) -> str:
    kinds = {component.kind for component in catalog.components}
    return kinds.pop() if len(kinds) == 1 and kinds != {"supply"} else "piece"


def whole_number(expression: Expression, value: Any, least: int = 0) -> int:
    """Take the value that an expression gave as a count, or say what is wrong with it."""
    try:
        number = as_number(value)
    except Problem as problem:
        raise problem.at(expression.place) from None
    if number != int(number) or number < least:
        hint = f"it must be a whole number, {least} or more; // divides and rounds down"
        raise Problem("bad-count", f"{quote(expression.source)} gives {show(number)}", expression.place, hint)
    return int(number)


class Mover:
    """Carries out one step at a time, on a table that starts as the unopened box."""

    def __init__(self, game: Game, setup: Setup, seating: Seating, report: Report) -> None:
        self.setup, self.table = setup, unbox(game, setup, seating, report)
        self.viewpoints = Viewpoints(game, setup, self.table)
        self._boxed_sizes = {id(pile): len(pile) for piles in self.table.piles.values() for pile in piles}
        self._random, self._steps_left = Random(0), 0

    def _act(self, step: Step, turns: list[Turn]) -> None:
        if turns and turns[0].sources:
            self._steps_left -= len(turns) // 10 + len(turns[0].sources[0]) // 20
        _ACTIONS[step.action](self, step, turns)

    def _spend(self, step: Step) -> None:
        self._steps_left -= 1
        if self._steps_left < 0:
            message = f"this setup takes more than {MAX_STEPS:,} steps"
            raise Problem("too-large", message, step.place, "use fewer repeats or tries, or smaller piles")

    def _value(self, expression: Expression, scope: Scope) -> Any:
        return expression.evaluate(scope)

    def _number(self, expression: Expression, scope: Scope, least: int = 0) -> int:
        return whole_number(expression, self._value(expression, scope), least)

    def _amount(self, step: Step, turn: Turn) -> int | None:
        if turn.amount is not None or step.amount is None:
            return turn.amount
        amount = self._number(step.amount, turn.scope)
        if not self.setup.changing(step.amount):
            turn.amount = amount
        return amount

    def _with_amounts(self, step: Step, turns: list[Turn]) -> list[Turn]:
        """Fix the amounts before anything moves, so that `count(deck) // players` is the same for everyone."""
        if len(turns) > 1 and step.amount and self.setup.changing(step.amount):
            turns = list(map(copy, turns))
            for turn in turns:
                turn.amount = self._number(step.amount, turn.scope)
        return turns

    def _candidates(self, step: Step, turn: Turn) -> Pile:
        source, where = turn.sources[0], step.where
        if where is None:
            return source
        catalog, wanted = self.setup.catalogs[step.sources[0].key], turn.wanted
        if wanted is None:
            wanted = {}
            turn.wanted = None if self.setup.changing(where, catalog.blanks) else wanted
        rows: dict[int, bool] = {}
        for piece in [piece for piece in source if piece not in wanted]:
            if id(piece.values) not in rows:
                rows[id(piece.values)] = bool(where.evaluate(piece_scope(piece, catalog, turn.scope)))
            wanted[piece] = rows[id(piece.values)]
        return [piece for piece in source if wanted[piece]]

    def _take(self, step: Step, turn: Turn, turns: list[Turn]) -> Pile:
        source, amount, candidates = turn.sources[0], self._amount(step, turn), self._candidates(step, turn)
        if amount is not None and amount > len(candidates):
            raise self._shortage(step, turn, turns, len(candidates))
        if step.settings.get("unique"):
            taken = self._unlike(step, turn, candidates, amount)
        elif step.action == "pick":
            taken = self._random.sample(candidates, len(candidates) if amount is None else amount)
        else:
            taken = candidates[:amount]
            if candidates is source:
                del source[:amount]
                return taken
        _remove(source, taken)
        return taken

    def _unlike(self, step: Step, turn: Turn, candidates: Pile, amount: int | None) -> Pile:
        """Choose pieces that are like none in the target, nor like each other. An empty value is like no other."""
        unique: Expression = step.settings["unique"]
        source, target = (self.setup.catalogs[name.key] for name in step.sources + step.targets)
        catalog = source.union(target)
        if self.setup.changing(unique, catalog.blanks):
            turn.likenesses.clear()

        def likeness(piece: Item) -> str:
            if piece not in turn.likenesses:
                turn.likenesses[piece] = show(unique.evaluate(piece_scope(piece, catalog, turn.scope)))
            return turn.likenesses[piece]

        seen, taken = set(map(likeness, turn.targets[0])), list[Item]()
        for piece in _at_random(candidates, self._random) if step.action == "pick" else candidates:
            if len(taken) == amount:
                break
            if not likeness(piece) or likeness(piece) not in seen:
                seen.add(likeness(piece))
                taken.append(piece)
        if amount is not None and len(taken) < amount:
            noun = noun_for(source)
            detail = (
                f"needs {plural(amount, noun)} with a new {unique.source}, but {step.sources[0].key} has {len(taken):,}"
            )
            hint = f"add different {noun}s, take fewer, or leave out unique:"
            raise Misdeal("out-of-pieces", f"the setup runs out of different {noun}s", step, detail, hint)
        return taken

    def _shortage(self, step: Step, turn: Turn, turns: list[Turn], left: int) -> Misdeal:
        name, sharing = step.sources[0].key, [other for other in turns if other.sources[0] is turn.sources[0]]
        position = next(index for index, other in enumerate(sharing) if other is turn)
        amounts = [self._amount(step, other) or 0 for other in sharing]
        needed, left = sum(amounts), left + sum(amounts[:position])
        noun = noun_for(self.setup.catalogs[name])
        boxed = self._boxed_sizes[id(turn.sources[0])]
        if step.where:
            detail = f"needs {plural(needed, noun)} where {step.where.source}, but {name} has {left:,}"
        elif boxed > left:
            detail = f"needs {plural(boxed - left + needed, noun)} by this step, but {name} has {boxed:,}"
        else:
            detail = f"needs {plural(needed, noun)}, but {name} has {left:,}"
        hint = f"add {noun}s, deal fewer, or narrow the range of players"
        return Misdeal("out-of-pieces", f"the setup runs out of {noun}s", step, detail, hint)

    def _put(self, step: Step, pieces: Pile, target: Pile) -> None:
        if step.face_up is not None:
            self.table.faces.update(dict.fromkeys(pieces, step.face_up))
        elif self.table.faces:
            for piece in pieces:
                self.table.faces.pop(piece, None)
        if step.settings.get("under"):
            target += pieces
        else:
            target[:0] = pieces

    def _transfer(self, step: Step, turns: list[Turn]) -> None:
        turns = self._with_amounts(step, turns)
        for turn in turns:
            self._put(step, self._take(step, turn, turns), turn.targets[0])

    def _split(self, step: Step, turns: list[Turn]) -> None:
        groups: dict[int, tuple[Pile, list[Pile]]] = {}
        for turn in turns:
            groups.setdefault(id(turn.sources[0]), (turn.sources[0], []))[1].extend(turn.targets)
        for source, targets in groups.values():
            left_over = len(source) % len(targets) if step.settings.get("equal") else 0
            dealt = source[: len(source) - left_over]
            del source[: len(dealt)]
            for index, target in enumerate(targets):
                self._put(step, dealt[index :: len(targets)], target)

    def _stack(self, step: Step, turns: list[Turn]) -> None:
        for turn in turns:
            pieces: Pile = []
            for source in turn.sources:
                pieces += source
                source.clear()
            self._put(step, pieces, turn.targets[0])

    def _seed(self, step: Step, turns: list[Turn]) -> None:
        turns = self._with_amounts(step, turns)
        for turn in turns:
            special, pile = self._take(step, turn, turns), turn.targets[0]
            given = step.settings.get("parts")
            count = self._number(given, turn.scope, least=1) if given else len(special) or 1
            only = step.settings.get("only") or range(1, count + 1)
            if count > len(pile) + len(special) + 1 or any(not 0 < abs(part) <= count for part in only):
                message = f"cannot seed those of {plural(count, 'part')} of a pile of {len(pile):,}"
                raise Problem("bad-count", message, step.place, "check parts: and only:, where 1 is the top part")
            size, larger = divmod(len(pile), count)
            cuts = [index * size + min(index, larger) for index in range(count + 1)]
            parts = [pile[cuts[index] : cuts[index + 1]] for index in range(count)]
            for index, number in enumerate(only):
                part = parts[number - 1 if number > 0 else number]
                self._put(step, special[index :: len(only)], part)
                self._shuffle(part)
            pile[:] = [piece for part in parts for piece in part]

    def _mulligan(self, step: Step, turns: list[Turn]) -> None:
        keys = step.settings
        for turn in turns:
            times, fewer, bottom = (
                self._number(keys[key], turn.scope) if key in keys else usual
                for key, usual in (("times", 1), ("fewer", 0), ("bottom", 0))
            )
            taken = 0
            while True:
                if "as" in keys:
                    self.table.results[keys["as"].key][turn.index] = taken
                    self.viewpoints.show_result(keys["as"].key)
                if taken == times or ("until" in keys and keys["until"].evaluate(turn.scope)):
                    break
                if not (unwanted := self._candidates(step, turn)[:]):
                    break
                self._swap(step, turn, unwanted, max(0, len(unwanted) - fewer))
                taken += 1
            if taken and bottom:
                self._put_under(step, turn, taken * bottom)

    def _swap(self, step: Step, turn: Turn, unwanted: Pile, amount: int) -> None:
        """Shuffle some of a hand into its pile, and draw. Pieces that `where` chose cannot be drawn straight back."""
        hand, pile, face_up = turn.sources[0], turn.targets[0], self.table.faces.get(unwanted[0])
        self._steps_left -= len(pile) // 20
        self._spend(step)
        _remove(hand, unwanted)
        if not step.where:
            self._put(step, unwanted, pile)
            self._shuffle(pile)
        elif amount > len(pile):
            noun = noun_for(self.setup.catalogs[step.targets[0].key])
            detail = f"needs {plural(amount, noun)} to swap, but {step.targets[0].key} has {len(pile):,}"
            raise Misdeal(
                "out-of-pieces", f"the setup runs out of {noun}s", step, detail, f"add {noun}s, or deal fewer"
            )
        drawn = pile[:amount]
        del pile[:amount]
        self._put(step, drawn, hand)
        if face_up is not None:
            self.table.faces.update(dict.fromkeys(drawn, face_up))
        if step.where:
            self._put(step, unwanted, pile)
            self._shuffle(pile)

    def _put_under(self, step: Step, turn: Turn, amount: int) -> None:
        """Pay for a mulligan with pieces of the hand, which go under the pile."""
        hand, under = turn.sources[0], list[Item]()
        if "by" in step.settings:
            self._order(hand, step.settings["by"], self.setup.catalogs[step.sources[0].key], turn.scope)
        self._put(step, hand[:amount], under)
        del hand[:amount]
        turn.targets[0].extend(under)

    def _shuffle(self, pile: Pile) -> None:
        self._random.shuffle(pile)

    def _mix(self, piles: list[Pile]) -> None:
        for pile, pieces in zip(piles, self._random.sample([pile[:] for pile in piles], len(piles)), strict=True):
            pile[:] = pieces

    def _shuffle_zones(self, step: Step, turns: list[Turn]) -> None:
        if step.settings.get("piles"):
            if turns:
                for name in step.sources:
                    self._mix(self.table.piles[name.key])
            return
        for turn in turns:
            for pile in turn.sources:
                self._shuffle(pile)

    def _sort(self, step: Step, turns: list[Turn]) -> None:
        catalog = Catalog.of({c: None for name in step.sources for c in self.setup.zones[name.key].components}, None)
        for turn in turns:
            for pile in turn.sources:
                self._order(pile, step.settings["by"], catalog, turn.scope)

    def _order(self, pile: Pile, by: Expression, catalog: Catalog, scope: Scope) -> None:
        ranks = {piece: _rank(by.evaluate(piece_scope(piece, catalog, scope))) for piece in pile}
        pile.sort(key=ranks.__getitem__)

    def _roll(self, step: Step, turns: list[Turn]) -> None:
        name, among = step.settings["as"].key, step.settings.get("among")
        sides = range(1, headcount(self.table.seating, among) + 1) if among else step.settings["sides"]
        summed = step.action == "roll" and (isinstance(sides, range) or all(isinstance(s, Whole) for s in sides))
        for turn in turns:
            number = self._amount(step, turn) if step.amount else 1
            if number is None or number > MAX_DICE:
                raise Problem("too-large", f"this rolls more than {MAX_DICE:,} dice", step.place, "roll fewer")
            dice = self._random.choices(sides, k=number)
            if among:
                seat = Seat(dice[0])
                seat.of = among
                dice = [seat]
            if summed:
                self.table.results[name][turn.index] = Roll(dice)
            else:
                self.table.results[name][turn.index] = dice[0] if number == 1 else dice
        self.viewpoints.show_result(name)


def _remove(pile: Pile, pieces: Pile) -> None:
    gone = set(pieces)
    pile[:] = [piece for piece in pile if piece not in gone]


def _at_random(pieces: Pile, random: Random) -> Iterator[Item]:
    """Yield the pieces in a random order, without the cost of shuffling those that are never reached."""
    left = pieces[:]
    while left:
        yield left.pop(random.randrange(len(left)))


def _rank(value: object) -> tuple[Any, ...]:
    """Numbers come before text, so that a column may hold both."""
    if isinstance(value, list | tuple):
        return 2, [_rank(part) for part in value]
    return (0, float(value)) if isinstance(value, int | float) else (1, show(value).casefold())


_ACTIONS = {
    **dict.fromkeys(("deal", "move", "remove", "pick"), Mover._transfer),
    **dict.fromkeys(("roll", "choose"), Mover._roll),
    "mulligan": Mover._mulligan,
    "seed": Mover._seed,
    "shuffle": Mover._shuffle_zones,
    "sort": Mover._sort,
    "split": Mover._split,
    "stack": Mover._stack,
}
