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
from punchboard.setup.steps import NAME, Name

MAX_TURNS = 50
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


@dataclass(frozen=True)
class ByTurn:
    turns: range
    """The question is asked after each of these turns. Turn 0 is the table as it was set up."""
    source: Name
    target: Name
    draw: Expression | None = None
    """This many pieces are drawn each turn, or with None, one."""


def _turns(text: str) -> range:
    turns = schema.parse_range(text) if ".." in text else range(1, schema.parse_whole(text, 1) + 1)
    if turns[0] < 0 or turns[-1] > MAX_TURNS:
        raise schema.bad_value(f"cannot ask about the turns {quote(text)}", f"keep within 0..{MAX_TURNS}")
    return turns


_BY_TURN = schema.record(
    {
        "turns": Key(
            schema.described_as(schema.scalar(_turns), schema.RANGE),
            "the last turn, or a range such as 0..8, where 0 is before any draw",
            required=True,
        ),
        "draw": Key(schema.EXPRESSION, "how many pieces are drawn each turn; 1 by default"),
        "from": Key(NAME, "the pile that they are drawn from", required=True),
        "to": Key(NAME, "the zone that they go to", required=True),
    }
)


@dataclass(frozen=True, eq=False)
class OddsQuestion:
    name: str
    ask: Expression
    each: str | None = None
    condition: Expression | None = None
    target: Target | None = None
    place: Place | None = None
    by_turn: ByTurn | None = None

    @property
    def identity(self) -> tuple[str, Place | None]:
        """This is the same in every variant of a sweep, each of which reads its questions afresh."""
        return self.name, self.place


_KEYS: schema.Keys = {
    "name": Key(schema.TEXT, "what reports call it"),
    "ask": Key(schema.EXPRESSION, "a yes or no, a number or a word, about the table after setup", required=True),
    "each": Key(schema.choice("player", "team"), "ask it of each player or team"),
    "if": Key(schema.EXPRESSION, "count only the seatings and deals for which this holds"),
    "by_turn": Key(_BY_TURN, "ask it after each turn's draw, for a curve; the last turn is judged"),
    "expect": Key(schema.Form(read_target, schema.SCALAR_JSON), "a target, such as below 5%, above 2 or 2..4"),
}


def _question(node: Node, report: Report) -> OddsQuestion | None:
    values = schema.record(_KEYS, "ask").read(node, report)
    by_turn = None
    if "by_turn" in values:
        keys = values["by_turn"]
        if not keys.keys() >= {"turns", "from", "to", *schema.entries_of(schema.entries_of(node)["by_turn"])}:
            return None
        by_turn = ByTurn(keys["turns"], keys["from"], keys["to"], keys.get("draw"))
    if "ask" not in values or (isinstance(node.value, dict) and node.value.keys() - values.keys()):
        return None
    name = values.get("name") or values["ask"].source
    return OddsQuestion(
        name, values["ask"], values.get("each"), values.get("if"), values.get("expect"), node.place, by_turn
    )


QUESTIONS = schema.list_of(schema.Form(_question, schema.record(_KEYS, "ask").json))


def read_questions(game: Game, report: Report) -> list[OddsQuestion]:
    with report.catching():
        if "questions" in game.sections:
            return [question for question in QUESTIONS.read(game.sections["questions"], report) if question]
    return []
