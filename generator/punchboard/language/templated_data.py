"""Free-form YAML data in which text, at any depth, may hold `{{ }}`."""

from collections.abc import Iterator
from typing import Any

from punchboard.language import schema
from punchboard.language.expressions import Phrase, Scope
from punchboard.language.sandbox import defined
from punchboard.language.values import Entries
from punchboard.language.yaml_nodes import Node


class _Nested(Phrase):
    """A list or mapping that has phrases among its parts is itself worked out as a phrase."""

    def __init__(self, parts: list[Any] | dict[str, Any], node: Node) -> None:
        super().__init__("", node.place)
        self.parts, self.node, self.constant = parts, node, False
        self.names = frozenset().union(*(phrase.names for phrase in _phrases(parts)))

    def value(self, scope: Scope) -> Any:
        if isinstance(self.parts, dict):
            return Entries({key: _value(part, scope) for key, part in self.parts.items()})
        return [_value(part, scope) for part in self.parts]

    def __reduce__(self) -> tuple[object, ...]:
        return _Nested, (self.parts, self.node)


def _value(part: Any, scope: Scope) -> Any:
    return defined(part.value(scope)) if isinstance(part, Phrase) else part


def _phrases(parts: list[Any] | dict[str, Any]) -> Iterator[Phrase]:
    return (part for part in (parts.values() if isinstance(parts, dict) else parts) if isinstance(part, Phrase))


def templated_data(node: Node) -> Any:
    """Return the node as plain data or, if any text in it holds `{{ }}`, as a `Phrase` that works out the data."""
    if isinstance(node.value, str):
        phrase = Phrase(node.value, node.place)
        return schema.data_of(node) if phrase.constant else phrase
    parts: list[Any] | dict[str, Any]
    if isinstance(node.value, dict):
        parts = Entries({key: templated_data(child) for key, child in node.value.items()})
    else:
        parts = [templated_data(child) for child in node.value]
    return _Nested(parts, node) if any(_phrases(parts)) else parts


TEMPLATE_VALUES = schema.map_of(schema.Form(lambda node, report: templated_data(node), {}, "data"))
"""This reads named values for a template. Text with `{{ }}` stays a `Phrase`, to be worked out for each item."""
