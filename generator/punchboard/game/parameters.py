"""A game's named numbers, which may depend on the seating."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from punchboard.diagnostics import Place, Problem, Report, listing, quote
from punchboard.game.seatings import Seating, describe_seatings
from punchboard.language import schema
from punchboard.language.expressions import Phrase, Scope
from punchboard.language.templated_data import templated_data
from punchboard.language.values import Text, show, variable_name
from punchboard.language.yaml_nodes import Node

RESERVED = ("players", "teams", "team_sizes")


@dataclass(frozen=True)
class _BySeating:
    variable: str
    cases: tuple[tuple[range, Any], ...]


@dataclass(frozen=True)
class Parameter:
    name: str
    definition: Any
    place: Place | None = None

    def value(self, scope: Scope, what_if: bool = False) -> Any:
        definition = self.definition
        if isinstance(definition, _BySeating):
            number = Phrase(f"{{{{ {definition.variable} }}}}", self.place).value(scope)
            distance, index = min(
                (max(span[0] - number, number - span[-1], 0), index) for index, (span, _) in enumerate(definition.cases)
            )
            if distance and not what_if:
                message = f"{self.name} has no value for {number} {definition.variable}"
                raise Problem("bad-value", message, self.place, f"add a line for {number}, or widen a range")
            definition = definition.cases[index][1]
        return definition.value(scope) if isinstance(definition, Phrase) else definition


def _definition(node: Node) -> Any:
    if isinstance(node.value, dict) and list(node.value) in (["by_players"], ["by_teams"]):
        ((key, table),) = node.value.items()
        cases = []
        for span, child in schema.entries_of(table).items():
            try:
                cases.append((schema.parse_range(span), _definition(child)))
            except Problem as problem:
                raise problem.at(child.key_place) from None
            for earlier, _ in cases[:-1]:
                if (first := max(earlier[0], cases[-1][0][0])) <= min(earlier[-1], cases[-1][0][-1]):
                    message = f"there are two values for {first} {key.removeprefix('by_')}"
                    raise Problem("bad-value", message, child.key_place, "narrow one of the ranges")
        if not cases:
            raise Problem("bad-value", f"{key} is empty", table.place, "list values, as in { 2: 7, 3..4: 5 }")
        return _BySeating(key.removeprefix("by_"), tuple(cases))
    return templated_data(node)


def _read(node: Node, report: Report) -> dict[str, Parameter]:
    parameters: dict[str, Parameter] = {}
    for key, child in schema.entries_of(node).items():
        name = variable_name(key)
        if not name.isidentifier() or name in RESERVED or name in parameters:
            hint = f"start it with a letter, use it once, and avoid {listing(RESERVED)}"
            report.error("bad-name", f"a parameter cannot be called {quote(key)}", child.key_place, hint)
            continue
        with report.catching(child.place):
            parameters[name] = Parameter(name, _definition(child), child.key_place)
    return parameters


PARAMETERS = schema.Form(_read, {"type": "object"}, "map", part=schema.unread({}, "data"))


def resolve(parameters: Mapping[str, Parameter], scope: Scope, what_if: bool = False) -> dict[str, Any]:
    """Return the scope with the parameters added. Each may use those above it."""
    resolved = dict(scope)
    for name, parameter in parameters.items():
        resolved[name] = parameter.value(resolved, what_if)
    return resolved


def across(values: Sequence[Any], seatings: Sequence[Seating]) -> Any:
    """Put a value that may differ between seatings into words: `7 (2 players) or 5 (3–4 players)`."""
    groups: dict[str, list[Seating]] = {}
    for value, seating in zip(values, seatings, strict=True):
        groups.setdefault(show(value), []).append(seating)
    if len(groups) == 1:
        return values[0]
    return Text(listing((f"{text} ({describe_seatings(some, seatings)})" for text, some in groups.items()), "or"))
