"""This explains why a condition is false, by giving the values on both sides or the pieces that spoil it."""

import re

from jinja2 import nodes

from punchboard.diagnostics import Problem, listing, quote
from punchboard.language.expressions import Expression, Scope, parse_expression
from punchboard.language.values import show
from punchboard.zones.counting import GroupSize
from punchboard.zones.patterns import Verdict

_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[=!<>]=|not\s+in\b|\w+|\S""")
_WANTED = {"==": "", "!=": "anything but ", "<": "below ", "<=": "at most ", ">": "above ", ">=": "at least "}
_COMPARISONS = (*_WANTED, "in", "not in")


def explain(expression: Expression, scope: Scope) -> str:
    return _why(expression.source, scope)


def _split_at(source: str, operators: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """Split source text at the operators outside all brackets, and return the operands and the operators.

    The text is scanned because Jinja2's tree does not say where its nodes were written.
    """
    parts, found, depth, start = [], [], 0, 0
    for token in _TOKEN.finditer(source):
        word = " ".join(token[0].split())
        depth += (word in ("(", "[", "{")) - (word in (")", "]", "}"))
        if depth == 0 and word in operators:
            parts.append(source[start : token.start()].strip())
            found.append(word)
            start = token.end()
    return [*parts, source[start:].strip()], found


def _why(source: str, scope: Scope) -> str:
    tree = parse_expression(source)
    if isinstance(tree, nodes.And | nodes.Or | nodes.Compare):
        both = isinstance(tree, nodes.And)
        parts, operators = _split_at(
            source, _COMPARISONS if isinstance(tree, nodes.Compare) else ("and" if both else "or",)
        )
        if not operators:
            return _why(source[1:-1].strip(), scope)
        if isinstance(tree, nodes.Compare):
            return _explain_comparison(parts, operators, scope)
        reasons = []
        for part in parts:
            try:
                if not Expression(part).evaluate(scope):
                    reasons.append(_why(part, scope))
            except Problem:
                break  # An earlier part guards this one, so the check itself never evaluated it.
        return ", and ".join(reasons)
    expression = Expression(source)
    value = expression.evaluate(scope)
    if isinstance(value, Verdict):
        return value.reason()
    names = [name for name in sorted(expression.names) if isinstance(scope.get(name), int | float | str)]
    return listing(
        [f"{source} is {_shown(value)}", *(f"{name} is {_shown(scope[name])}" for name in names if name != source)]
    )


def _explain_comparison(parts: list[str], operators: list[str], scope: Scope) -> str:
    is_literal = [not Expression(part).names and "(" not in part for part in parts]
    told = []
    for part, literal in zip(parts, is_literal, strict=True):
        try:
            told.append(part if literal else f"{part} is {_shown(Expression(part).evaluate(scope))}")
        except Problem:
            break
    if len(told) == 2 and is_literal == [False, True] and operators[0] in _WANTED:
        return f"{told[0]}, but should be {_WANTED[operators[0]]}{told[1]}"
    if any(is_literal):
        worked = [text for text, literal in zip(told, is_literal, strict=False) if not literal]
        whole = " ".join(f"{part} {operator}" for part, operator in zip(parts, [*operators, ""], strict=True)).strip()
        return f"{listing(worked)}, so {whole} does not hold" if worked else f"{whole} does not hold"
    return (" but " if len(told) == 2 else " and ").join(told)


def _shown(value: object) -> str:
    if isinstance(value, GroupSize) and value.group is not None:
        return f"{value} ({quote(show(value.group))})"
    if isinstance(value, float):
        return show(round(value, 4) or value)
    if isinstance(value, int):
        return show(value)
    if isinstance(value, dict):
        value = [f"{show(key)}: {show(entry)}" for key, entry in value.items()]
    return f"[{quote(show(value), 120)[1:-1]}]" if isinstance(value, list | tuple | range) else quote(show(value), 120)
