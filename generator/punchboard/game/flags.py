"""Flags and keyword arguments that stand for keys of game.yaml, and are read as the keys are."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from punchboard.diagnostics import Place, Problem, Report
from punchboard.game.columns import read_column_flags
from punchboard.game.loading import LoadOptions
from punchboard.game.printing import PRINT_KEYS
from punchboard.language import schema
from punchboard.language.units import parse_size
from punchboard.language.yaml_nodes import Node
from punchboard.tables.model import TableOptions
from punchboard.tables.options import OPTION_KEYS

_SIZE = {"size": schema.Key(schema.scalar(parse_size), "")}


def _read(keys: schema.Keys, flags: Mapping[str, object]) -> dict[str, Any]:
    """Read each flag as its key in game.yaml is read. Flags that were not given are left out."""
    values = {}
    for name, given in flags.items():
        if given is not None:
            text = "; ".join(map(str, given)) if isinstance(given, tuple | list) else str(given)
            try:
                values[name] = keys[name].form.read(Node(text, Place("")), Report())
            except Problem as problem:
                message = f"--{name.replace('_', '-')}: {problem}"
                raise Problem("bad-option", message, hint=problem.diagnostic.hint) from None
    return values


def print_flags(**flags: object) -> dict[str, Any]:
    return _read(PRINT_KEYS, flags)


def load_flags(
    parameters: Mapping[str, object] | None = None,
    language: str | None = None,
    allow: Iterable[str | os.PathLike[str]] | None = None,
    size: str | None = None,
    columns: Mapping[str, str | Iterable[str]] | None = None,
    hide: str | Iterable[str] = (),
    **table: object,
) -> LoadOptions:
    return LoadOptions(
        parameters or {},
        TableOptions(**_read(OPTION_KEYS, table)),
        _read(_SIZE, {"size": size}).get("size"),
        [Path(folder) for folder in allow or ()],
        language,
        read_column_flags(columns or {}, hide),
    )
