"""This reads a game's `questions:`, and the targets that their `expect` sets."""

import math
import re
from dataclasses import dataclass

from punchboard.diagnostics import Place, Report, quote
from punchboard.game.model import Game
from punchboard.language import schema
from punchboard.language.expressions import Expression
from punchboard.language.schema import Key
from punchboard.language.yaml_nodes import Node

_NUMBER = r"([-+]?(?:\d+(?:[.,]\d+)?|\.\d+) ?%?)"


@dataclass(frozen=True)
class Target:
    text: str
    low: float = -math.inf
    high: float = math.inf
    open: bool = False
    """This is true for `below` and `above`, whose limit is itself a miss."""
    place: Place | None = None

    def meets(self, low: float, high: float) -> bool:
        """Test whether any figure from `low` to `high` is on target."""
        slack = -1e-12 if self.open else 1e-12
        return high >= self.low - slack and low <= self.high + slack


def read_target(node: Node, report: Report) -> Target:
    text = " ".join(schema.text_of(node).lower().split())
    if text in ("never", "always"):
        return Target(text, float(text == "always"), float(text == "always"), place=node.place)
    if found := re.fullmatch(rf"(below|above|at most|at least) {_NUMBER}", text):
        limit, ceiling = schema.parse_number(found[2]), found[1] in ("below", "at most")
        strict = found[1] in ("below", "above")
        if ceiling:
            return Target(text, high=limit, open=strict, place=node.place)
        return Target(text, low=limit, open=strict, place=node.place)
    if found := re.fullmatch(rf"(?:between )?{_NUMBER}(?: ?(?:\.\.|to|and|–|-) ?{_NUMBER})?", text):
        first, last = found[1], found[2] or found[1]
        first += "%" if last.endswith("%") and not first.endswith("%") else ""
        low, high = schema.parse_number(first), schema.parse_number(last)
        if low > high:
            raise schema.bad_value(f"the range {quote(text)} runs backwards", f"write {last}..{first}")
        return Target(text, low, high, place=node.place)
    hint = "write below 5%, above 2, at most 3, at least 90%, 2..4, never or always"
    raise schema.bad_value(f"cannot read {quote(text)} as a target", hint)


@dataclass(frozen=True, eq=False)
class OddsQuestion:
    name: str
    ask: Expression
    each: str | None = None
    condition: Expression | None = None
    target: Target | None = None
    place: Place | None = None


_KEYS: schema.Keys = {
    "name": Key(schema.TEXT, "what reports call it"),
    "ask": Key(schema.EXPRESSION, "a yes or no, a number or a word, about the table after setup", required=True),
    "each": Key(schema.choice("player", "team"), "ask it of each player or team"),
    "if": Key(schema.EXPRESSION, "count only the seatings and deals for which this holds"),
    "expect": Key(schema.Form(read_target, schema.SCALAR_JSON), "a target, such as below 5%, above 2 or 2..4"),
}


def _question(node: Node, report: Report) -> OddsQuestion | None:
    values = schema.record(_KEYS, "ask").read(node, report)
    if "ask" not in values or (isinstance(node.value, dict) and node.value.keys() - values.keys()):
        return None
    name = values.get("name") or values["ask"].source
    return OddsQuestion(name, values["ask"], values.get("each"), values.get("if"), values.get("expect"), node.place)


QUESTIONS = schema.list_of(schema.Form(_question, schema.record(_KEYS, "ask").json))


def read_questions(game: Game, report: Report) -> list[OddsQuestion]:
    with report.catching():
        if "questions" in game.sections:
            return [question for question in QUESTIONS.read(game.sections["questions"], report) if question]
    return []
