"""The light hints that a rules.py may give to people who play it: a sort order, and a remark on each option."""

from collections.abc import Iterable
from inspect import signature
from random import Random

from punchboard.language.values import variable_name
from punchboard.playtest.engine.asking import Question
from punchboard.playtest.engine.model import Piece
from punchboard.playtest.engine.script import Script
from punchboard.playtest.engine.snapshots import Redeal, borrowed
from punchboard.playtest.engine.table import Table

# A rules.py from before these hints may use their names for something else, so one of another shape is passed over.


def sort_columns(script: Script) -> list[str]:
    columns = getattr(script.module, "SORT_BY", ())
    if isinstance(columns, list | tuple) and all(isinstance(column, str) for column in columns):
        return [variable_name(column) for column in columns]
    return []


def sort_key(piece: Piece, columns: Iterable[str]) -> tuple[object, ...]:
    """Order pieces by these columns, with numbers before words, and then as their tables list them."""
    values = (piece._values.get(column, "") for column in columns)
    keys = ((0, value) if isinstance(value, int | float) else (1, str(value)) for value in values)
    return *keys, (0, piece._order)


def option_hints(script: Script, table: Table, question: Question) -> list[str]:
    """`option_hint` sees a redealt table, as a bot does, so it cannot give a secret away."""
    hint = getattr(script.module, "option_hint", None)
    if not callable(hint) or not _takes(hint, 4):
        return [""] * len(question.options)
    with borrowed(table):
        table.random = Random(0)
        redeal = Redeal(table, question.eyes, table.random)
        redeal.apply()
        try:
            return [str(hint(table, question.speaker, question.prompt, option) or "") for option in question.options]
        finally:
            redeal.undo()


def _takes(function: object, arguments: int) -> bool:
    try:
        signature(function).bind(*range(arguments))  # type: ignore[arg-type]
    except (TypeError, ValueError):
        return False
    return True
