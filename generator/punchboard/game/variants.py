"""A variant is a game with some of its parameters or cells set. `--sweep` tries several."""

import itertools
from collections.abc import Mapping, Sequence

from punchboard.diagnostics import Problem, quote, suggest
from punchboard.game.cell_settings import table_named
from punchboard.game.model import Game
from punchboard.language.values import variable_name

MAX_VARIANTS = 50


def sweep_variants(game: Game, sweep: Mapping[str, Sequence[str]]) -> list[dict[str, str]]:
    """List every combination of the values."""
    names = [variable_name(name) if variable_name(name) in game.parameters else name for name in sweep]
    for name, values in zip(names, sweep.values(), strict=True):
        if not values:
            raise Problem("bad-option", f"--sweep {name} lacks a value", hint="write it as --sweep hand_size=5,6,7")
        if name not in game.parameters and table_named(name) is None:
            hint = suggest(variable_name(name), game.parameters, "parameters")
            raise Problem("unknown-parameter", f"--sweep: the game has no parameter {quote(name)}", hint=hint)
    variants = list(itertools.islice(itertools.product(*map(dict.fromkeys, sweep.values())), MAX_VARIANTS + 1))
    if len(variants) > MAX_VARIANTS:
        raise Problem("bad-option", f"--sweep makes over {MAX_VARIANTS} variants", hint="try fewer values at a time")
    return [dict(zip(names, values, strict=True)) for values in variants]
