"""This judges how much one piece or die could change a question's answer, from the numbers that the question reads.

No number of deals shows a prize that has not come up. The game's tables do, and an interval must leave room for it.
"""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from jinja2 import nodes

from punchboard.diagnostics import Problem
from punchboard.language.expressions import Expression, Scope, parse_expression
from punchboard.language.values import variable_name
from punchboard.setup.model import Setup
from punchboard.setup.steps import walk
from punchboard.zones.catalog import Catalog
from punchboard.zones.model import is_column

_OF_A_COLUMN = ("total", "totals", "average", "lowest", "highest")
_OF_NUMBERS = ("abs", "max", "min", "round", "spread", "sum")


class Stake(NamedTuple):
    size: float = 1
    signed: bool = False
    """The answer may be below 0."""


def stake_of(ask: Expression, setup: Setup, scope: Scope) -> Stake:
    catalog = Catalog.of(
        {c: None for name in setup.changing(ask) if name in setup.zones for c in setup.zones[name].components}, None
    )
    faces = {step.settings["as"].key: step.settings["sides"] for step in walk(setup.steps) if "sides" in step.settings}
    return _Reader(catalog, faces, scope).stake(parse_expression(ask.source))


def _of_values(values: Iterable[object]) -> Stake:
    ends = [values[0], values[-1]] if isinstance(values, range) else values
    numbers = [value for value in ends if isinstance(value, int | float)] or [1]
    return Stake(max(map(abs, numbers)), min(numbers) < 0)


class _Reader(NamedTuple):
    catalog: Catalog
    faces: Mapping[str, Any]
    """Each roll's name maps to the faces of its dice."""
    scope: Scope

    def stake(self, node: nodes.Node) -> Stake:
        if isinstance(node, nodes.Const):
            return _of_values([node.value])
        if isinstance(node, nodes.Name):
            name = variable_name(node.name)
            return self._column(name) or _of_values(self.faces.get(name) or [self.scope.get(name)])
        if isinstance(node, nodes.Getattr):
            return self._column(node.attr) or Stake()
        if isinstance(node, nodes.Call):
            return self._call(node)
        if isinstance(node, nodes.Compare | nodes.Not | nodes.Test):
            return Stake()
        parts = [self.stake(part) for part in node.iter_child_nodes(exclude=("test",))] or [Stake()]
        signed = isinstance(node, nodes.Sub | nodes.Neg) or any(part.signed for part in parts)
        if isinstance(node, nodes.Mul):
            return Stake(parts[0].size * parts[1].size, signed)
        if isinstance(node, nodes.Div | nodes.FloorDiv) and isinstance(node.right, nodes.Const):
            return Stake(parts[0].size / (parts[1].size or 1), signed)
        return Stake(max(part.size for part in parts), signed)

    def _column(self, name: str) -> Stake | None:
        column = self.catalog.find(name)
        return _of_values(self.catalog.cells(column)) if column else None

    def _call(self, call: nodes.Call) -> Stake:
        function = variable_name(call.node.name) if isinstance(call.node, nodes.Name) else ""
        if function in _OF_NUMBERS or (function in _OF_A_COLUMN and len(call.args) == 1):
            found = self.stake(nodes.Tuple(call.args, "load"))
            return Stake(found.size, found.signed and function not in ("abs", "spread"))
        if function in _OF_A_COLUMN and call.args and isinstance(column := call.args[1], nodes.Const):
            text = str(column.value)
            if is_column(self.catalog, text):
                return self._column(text) or Stake()
            try:
                return self.stake(parse_expression(text))
            except Problem:  # Asking the question reports it, with its place.
                return Stake()
        return Stake()
