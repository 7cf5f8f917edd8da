"""This puts expressions into English, for the setup in the rulebook."""

import re

from jinja2 import nodes

from punchboard.diagnostics import Problem, listing
from punchboard.language.expressions import Expression, Scope, parse_expression
from punchboard.language.values import show, variable_name

_RELATIONS = {
    "eq": "is {}", "ne": "is not {}", "lt": "is below {}", "lteq": "is at most {}", "gt": "is above {}",
    "gteq": "is at least {}", "in": "is {}", "notin": "is not {}",
}  # fmt: skip
_AMOUNTS = {"eq": "exactly", "lt": "fewer than", "lteq": "at most", "gt": "more than", "gteq": "at least"}
_JOINS = {
    nodes.And: "and", nodes.Or: "or", nodes.Add: "plus", nodes.Sub: "minus", nodes.Mul: "times",
    nodes.Div: "divided by", nodes.FloorDiv: "divided by",
}  # fmt: skip
_OF_COLUMN = {
    "total": "the total {} in {}", "average": "the average {} in {}", "lowest": "the lowest {} in {}",
    "highest": "the highest {} in {}", "distinct": "the number of different kinds of {} in {}",
    "most": "the largest group of one {} in {}", "fewest": "the smallest group of one {} in {}",
}  # fmt: skip
_EMPTY_SPACE = r"notcount\(at\(\w+,(id|space)\)\)|count\(at\(\w+,(id|space)\)\)==0"


def escape(text: object) -> str:
    """Escape a designer's words, so that Markdown prints them as they are."""
    return re.sub(r"([\\`*_\[\]<>|#&~{}]|:(?=\w+:))", r"\\\1", " ".join(show(text).split()))


class _Unspeakable(Exception):
    pass


class Wording:
    def __init__(self, constants: Scope, zones: dict[str, tuple[str, str]]) -> None:
        """`zones` maps each zone's name to the words for it and the noun for one of its pieces."""
        self._constants, self._zones = constants, zones

    def say(self, expression: Expression) -> str:
        """Put an expression into words if it has a common shape, or else give it as it was written."""
        try:
            return self._say(parse_expression(expression.source))
        except _Unspeakable:
            return escape(expression.source)
        except Problem as problem:
            raise problem.at(expression.place) from None

    def which(self, expression: Expression) -> str:
        """Word a condition on pieces so that it can follow their noun, as in `whose type is apple`."""
        tree = parse_expression(expression.source)
        if re.fullmatch(_EMPTY_SPACE, expression.source.replace(" ", "")):
            return "that is empty"
        try:
            return self._which(tree)
        except _Unspeakable:
            return f"for which {self.say(expression)}"
        except Problem as problem:
            raise problem.at(expression.place) from None

    def _which(self, node: nodes.Node) -> str:
        if isinstance(node, nodes.And | nodes.Or):
            return f"{self._which(node.left)} {_JOINS[type(node)]} {self._which(node.right)}"
        if isinstance(node, nodes.Name):
            return f"marked {_words(node.name)}"
        if isinstance(node, nodes.Not) and isinstance(node.node, nodes.Name):
            return f"not marked {_words(node.node.name)}"
        if not (isinstance(node, nodes.Compare) and isinstance(node.expr, nodes.Name) and len(node.ops) == 1):
            raise _Unspeakable
        relation, value = node.ops[0].op, self._say(node.ops[0].expr)
        if variable_name(node.expr.name) == "name" and relation in ("eq", "in", "ne", "notin"):
            return f"{'named' if relation in ('eq', 'in') else 'not named'} {value}"
        return f"whose {_words(node.expr.name)} {_RELATIONS[relation].format(value)}"

    def _say(self, node: nodes.Node) -> str:
        if isinstance(node, nodes.Const):
            return escape(node.value) or "empty"
        if isinstance(node, nodes.Name):
            return self._name(variable_name(node.name))
        if isinstance(node, nodes.List | nodes.Tuple):
            return listing(map(self._say, node.items), "or")
        if isinstance(node, nodes.Compare) and len(node.ops) == 1:
            return self._comparison(node.expr, node.ops[0].op, self._say(node.ops[0].expr))
        if isinstance(node, nodes.Compare) and [each.op for each in node.ops] == ["lteq", "lteq"]:
            middle, most = (self._say(each.expr) for each in node.ops)
            return f"{middle} is from {self._say(node.expr)} to {most}"
        if isinstance(node, nodes.BinExpr) and type(node) in _JOINS:
            sides = [
                f"({self._say(side)})"
                if isinstance(side, nodes.BinExpr) and _needs_brackets(node, side)
                else self._say(side)
                for side in (node.left, node.right)
            ]
            rounding = ", rounded down" if isinstance(node, nodes.FloorDiv) else ""
            return f"{sides[0]} {_JOINS[type(node)]} {sides[1]}{rounding}"
        if isinstance(node, nodes.CondExpr) and node.expr2:
            return f"{self._say(node.expr1)} if {self._say(node.test)}, otherwise {self._say(node.expr2)}"
        function, zone, noun, which, columns = self._call(node)
        if function == "count" and not columns:
            return f"the number of {noun}s{which} in {zone}"
        if function in _OF_COLUMN and len(columns) == 1:
            return _OF_COLUMN[function].format(columns[0], f"the {noun}s{which} in {zone}" if which else zone)
        raise _Unspeakable

    def _name(self, name: str) -> str:
        if name in ("players", "teams"):
            return f"the number of {name}"
        if name in ("player", "team"):
            return f"the {name}'s number"
        if name in self._zones:
            return self._zones[name][0]
        return escape(self._constants[name]) if name in self._constants else f"the {_words(name)}"

    def _comparison(self, left: nodes.Node, relation: str, right: str) -> str:
        if isinstance(left, nodes.Call) and relation in _AMOUNTS:
            function, zone, noun, which, columns = self._call(left)
            if function == "count" and not columns and right.isdigit():
                if (relation, right) == ("gt", "0"):
                    relation, right = "gteq", "1"
                amount = "no" if (relation, right) == ("eq", "0") else f"{_AMOUNTS[relation]} {right}"
                return f"{zone} holds {amount} {noun}{'' if right == '1' else 's'}{which}"
        return f"{self._say(left)} {_RELATIONS[relation].format(right)}"

    def _call(self, node: nodes.Node) -> tuple[str, str, str, str, list[str]]:
        """Take apart a call on a zone: its function, the zone's words and noun, its filters and its columns."""
        if not (isinstance(node, nodes.Call) and isinstance(node.node, nodes.Name) and node.args):
            raise _Unspeakable
        first, *others = node.args
        if not isinstance(first, nodes.Name) or variable_name(first.name) not in self._zones:
            raise _Unspeakable
        columns, filters = [], []
        for other in others:
            if not (isinstance(other, nodes.Const) and isinstance(other.value, str)):
                raise _Unspeakable
            if re.fullmatch(r"[\w ]+", other.value) and variable_name(node.node.name) != "count":
                columns.append(_words(other.value))
            else:
                filters.append(self.which(Expression(other.value)))
        for keyword in node.kwargs:
            filters.append(
                self._which(nodes.Compare(nodes.Name(keyword.key, "load"), [nodes.Operand("eq", keyword.value)]))
            )
        which = " " + " and ".join(filters) if filters else ""
        return variable_name(node.node.name), *self._zones[variable_name(first.name)], which, columns


def _needs_brackets(outer: nodes.BinExpr, inner: nodes.BinExpr) -> bool:
    if isinstance(outer, nodes.And | nodes.Or):
        return isinstance(inner, nodes.And | nodes.Or) and type(inner) is not type(outer)
    return not (
        inner is outer.left and isinstance(outer, nodes.Add | nodes.Sub) and isinstance(inner, nodes.Add | nodes.Sub)
    )


def _words(name: str) -> str:
    return escape(name.replace("_", " "))
