"""How each key of a check, a step or a question holds the parts of a sentence.

`read` turns a key's value into parts, or raises `Unfit`. `write` turns parts into the value, or None for no key.
"""

from dataclasses import dataclass
from typing import Any, Protocol

from punchboard.diagnostics import Problem, quote
from punchboard.editor import odds_expressions as expressions
from punchboard.editor.odds_expressions import Unfit
from punchboard.edits.yaml_spelling import scalar_text
from punchboard.language.schema import parse_flag
from punchboard.language.values import variable_name
from punchboard.web.messages import JsonObject


class Holder(Protocol):
    def read(self, value: Any) -> JsonObject: ...

    def write(self, parts: JsonObject) -> Any: ...


@dataclass(frozen=True)
class Words:
    """The part is the value as it is typed. With `choices`, no other value fits."""

    slot: str
    choices: tuple[str, ...] = ()

    def read(self, value: Any) -> JsonObject:
        text = scalar_text(value)
        if isinstance(value, dict | list) or not text or (self.choices and text not in self.choices):
            raise Unfit
        return {self.slot: text}

    def write(self, parts: JsonObject) -> str | None:
        return str(parts.get(self.slot) or "").strip() or None


def _checked_name(typed: str) -> str:
    if not variable_name(typed).isidentifier() or "{" in typed:
        raise Problem("bad-name", f"{quote(typed)} cannot be a name here", hint="use a word, such as hand")
    return variable_name(typed)


@dataclass(frozen=True)
class Name:
    """The part names a zone or a result."""

    slot: str

    def read(self, value: Any) -> JsonObject:
        if not isinstance(value, str) or "{" in value or not variable_name(value).isidentifier():
            raise Unfit
        return {self.slot: variable_name(value)}

    def write(self, parts: JsonObject) -> str | None:
        return _checked_name(parts[self.slot]) if parts.get(self.slot) else None


@dataclass(frozen=True)
class Names:
    """The part is a list of zones. A list of one is written without brackets."""

    slot: str

    def read(self, value: Any) -> JsonObject:
        listed = value if isinstance(value, list) and value else [value]
        return {self.slot: [Name("").read(each)[""] for each in listed]}

    def write(self, parts: JsonObject) -> str | list[str]:
        names = [_checked_name(each) for each in parts[self.slot]]
        return names if len(names) > 1 else names[0]


@dataclass(frozen=True)
class Cell:
    """The part is a column, written as an expression about one piece."""

    slot: str

    def read(self, value: Any) -> JsonObject:
        if str(value).lower() in ("yes", "no"):
            raise Unfit
        return {self.slot: expressions.read_cell(expressions.tree_of(value))}

    def write(self, parts: JsonObject) -> str | None:
        return expressions.write_cell(parts[self.slot]) if parts.get(self.slot) else None


@dataclass(frozen=True)
class Switch:
    """The part is `yes`, or is empty."""

    slot: str

    def read(self, value: Any) -> JsonObject:
        try:
            return {self.slot: "yes" if parse_flag(scalar_text(value)) else ""}
        except Problem:
            raise Unfit from None

    def write(self, parts: JsonObject) -> str | None:
        return "yes" if parts.get(self.slot) else None


@dataclass(frozen=True)
class Condition:
    """The part is a list of filters, written as one condition."""

    slot: str

    def read(self, value: Any) -> JsonObject:
        return {self.slot: expressions.read_condition(expressions.tree_of(value))}

    def write(self, parts: JsonObject) -> str | None:
        return expressions.write_condition(parts.get(self.slot, ())) or None


@dataclass(frozen=True)
class Formula:
    """The parts are those that the pattern names."""

    pattern: str

    def read(self, value: Any) -> JsonObject:
        return expressions.read_pattern(self.pattern, expressions.tree_of(value))

    def write(self, parts: JsonObject) -> str:
        return expressions.write_pattern(self.pattern, parts)


@dataclass(frozen=True)
class Comparison:
    """The parts are those that the pattern names, and a bound for its figure."""

    pattern: str
    slot: str = "bound"
    percent: bool = False

    def read(self, value: Any) -> JsonObject:
        figure, bound = expressions.read_bound(expressions.tree_of(value), self.percent)
        return {**expressions.read_pattern(self.pattern, figure), self.slot: bound}

    def write(self, parts: JsonObject) -> str | None:
        if not parts.get(self.slot):
            return None
        return expressions.write_bound(expressions.write_pattern(self.pattern, parts), parts[self.slot], self.percent)


@dataclass(frozen=True)
class Turns:
    """The parts say how a question's zone is drawn to, turn by turn."""

    def read(self, value: Any) -> JsonObject:
        if not isinstance(value, dict) or value.keys() - {"draw"} != {"turns", "from", "to"}:
            raise Unfit
        amounts = Words("turns").read(value["turns"]) | Words("draw").read(value.get("draw", 1))
        return amounts | Name("from").read(value["from"]) | Name("zone").read(value["to"])

    def write(self, parts: JsonObject) -> JsonObject:
        amounts = {"turns": Words("turns").write(parts), "draw": Words("draw").write(parts) or "1"}
        return amounts | {"from": Name("from").write(parts), "to": Name("zone").write(parts)}
