"""Questions that count pieces in a uniformly dealt hand get exact answers, by the hypergeometric distribution."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from jinja2 import nodes

from punchboard.diagnostics import Problem
from punchboard.game.model import Item
from punchboard.language.expressions import Expression, Scope, functions
from punchboard.language.values import variable_name
from punchboard.setup.dry_run import DryRun
from punchboard.zones.counting import where
from punchboard.zones.lint import calls, tree_of
from punchboard.zones.model import ZoneView

MAX_HANDS = 2000
"""If a hand has more different make-ups than this, the question gets no exact answer."""


def exact_mean(ask: Expression, scopes: Sequence[Scope], dry_run: DryRun) -> float | None:
    """Return the mean over these seats, or None unless each of them has an exact answer."""
    name = _counted_zone(ask, dry_run) if dry_run.certain else None
    if name is None:
        return None
    means: list[Fraction] = []
    known: dict[object, Fraction | None] = {}
    for scope in scopes:
        hand: ZoneView = scope[name]
        fixed = [piece for piece in hand if dry_run.is_fixed([piece])]
        pools = {dry_run.pools.get(piece) for piece in hand if not dry_run.is_fixed([piece])}
        if len(pools) != 1 or (pool := pools.pop()) is None:
            return None
        seat = [scope.get(key) for key in ("player", "team", "team_size") if key in ask.source.lower()]
        key = pool, len(hand), tuple(fixed), tuple(seat)
        if key not in known:
            try:
                known[key] = _mean(ask, scope, name, fixed, list(pool), len(hand) - len(fixed))
            except Problem:
                return None
        if (mean := known[key]) is None:
            return None
        means.append(mean)
    return float(sum(means) / len(means)) if means else None


def _counted_zone(ask: Expression, dry_run: DryRun) -> str | None:
    """Name the one zone that the question uses, if it does nothing but count it."""
    used = dry_run.setup.changing(ask)
    if len(used) != 1 or (name := used.pop()) not in dry_run.setup.zones:
        return None
    tree = tree_of(ask.source)
    uses = [node for node in tree.find_all(nodes.Name) if variable_name(node.name) == name]
    counts = [call for function, call in calls(tree) if function in ("count", "share") and call.args]
    for call in counts:
        inside = [node for node in call.find_all(nodes.Name) if any(node is use for use in uses)]
        texts = " ".join(
            str(argument.as_const()) if isinstance(argument, nodes.Const) else name for argument in call.args[1:]
        )
        if len(inside) != 1 or inside[0] is not call.args[0] or name in texts.lower():
            return None
    return name if uses and len(uses) == len(counts) else None


def _mean(ask: Expression, scope: Scope, name: str, fixed: list[Item], pool: list[Item], drawn: int) -> Fraction | None:
    """Average the question over every hand of `drawn` pieces from the pool, together with the fixed pieces.

    Pieces that pass the same filters are alike to the question, so one hand of each make-up stands for all.
    """
    hand: ZoneView = scope[name]
    kept = []
    for function, call in list(calls(tree_of(ask.source))):
        if function in ("count", "share"):
            narrowed = {**scope, name: hand.holding(pool), **functions({function: where})}
            kept.append(set(Expression(ask.source, ask.place, tree=call).evaluate(narrowed)))
    groups: dict[tuple[bool, ...], list[Item]] = {}
    for piece in pool:
        groups.setdefault(tuple(piece in some for some in kept), []).append(piece)
    kinds, total = list(groups.values()), Fraction(0)
    for tried, taken in enumerate(_make_ups([len(kind) for kind in kinds], drawn)):
        if tried >= MAX_HANDS:
            return None
        pieces = fixed + [piece for kind, number in zip(kinds, taken, strict=True) for piece in kind[:number]]
        answer = ask.evaluate({**scope, name: hand.holding(pieces)})
        if not isinstance(answer, int | float):
            return None
        # This many hands have this make-up, which is its weight in the multivariate hypergeometric distribution.
        total += Fraction(answer) * math.prod(map(math.comb, map(len, kinds), taken))
    return total / math.comb(len(pool), drawn)


def _make_ups(sizes: Sequence[int], drawn: int) -> Iterator[tuple[int, ...]]:
    """Yield each way to divide `drawn` pieces among groups of these sizes."""
    if not sizes:
        yield ()
        return
    for number in range(max(0, drawn - sum(sizes[1:])), min(drawn, sizes[0]) + 1):
        yield from ((number, *rest) for rest in _make_ups(sizes[1:], drawn - number))
