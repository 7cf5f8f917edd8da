"""Writing the parts of a sentence as an expression, and reading them back out of one.

A pattern is an expression whose words in capitals stand for parts, as in `total(ZONE, COLUMN, FILTERS)`. Reading
matches syntax trees, so spacing and quotes do not matter, and an expression with anything more in it does not fit.
"""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from jinja2 import TemplateError, nodes

from punchboard.diagnostics import Problem, quote
from punchboard.language.expressions import parse_expression
from punchboard.language.values import show, variable_name
from punchboard.web.messages import JsonObject

Filter = JsonObject
"""A filter has a `column`, a `test` and `values`, which are texts. Only `==` and `!=` take several."""

MEASURES = ("total", "average", "lowest", "highest")

_SIGNS = {"eq": "==", "ne": "!=", "gt": ">", "gteq": ">=", "lt": "<", "lteq": "<="}
_NUMBER = re.compile(r"(?!-0$)-?(0|[1-9][0-9]{0,8})(\.[0-9]{0,5}[1-9])?")
_RESERVED = frozenset(("and", "or", "not", "in", "is", "if", "else", "true", "false", "none", "self"))


class Unfit(Exception):
    """What is written says something that this form cannot."""


def _is_name(text: str) -> bool:
    return text.isidentifier() and text == variable_name(text) and text not in _RESERVED


def _spell_name(text: str) -> str:
    if not _is_name(variable_name(text)):
        hint = "in Box, change its name in the rules to a word that starts with a letter"
        raise Problem("bad-name", f"{quote(text)} cannot be named in a check or a question", hint=hint)
    return variable_name(text)


def _spell_number(text: str, percent: bool = False) -> str:
    typed = text.strip().replace(",", ".")
    if not re.fullmatch(r"-?([0-9]{1,11}(\.[0-9]{0,6})?|\.[0-9]{1,6})", typed):
        raise Problem("bad-value", f"{quote(text)} is not a number", hint="write one such as 3 or 2.5")
    return show(float(Decimal(typed) / (100 if percent else 1)))


def _spell_amount(text: str, percent: bool = False) -> str:
    """An amount is a number, or the name of a parameter."""
    return text if _is_name(text) and not percent else _spell_number(text, percent)


def _spell_value(text: str) -> str:
    return text if _NUMBER.fullmatch(text) else repr(text)


def _spell_values(values: Sequence[str]) -> str:
    return _spell_value(values[0]) if len(values) == 1 else f"[{', '.join(map(_spell_value, values))}]"


def write_cell(column: str) -> str:
    """Name a piece's column. `yes` and `no` mean something else to some keys, so they take the long way too."""
    return column if _is_name(column) and column not in ("yes", "no") else f"item[{column!r}]"


def _spell_test(each: Filter) -> str:
    column, test, values = each["column"], each["test"], each["values"]
    cell = write_cell(column)
    if test == "number":
        return f"{cell} is number"
    if test == "contains":
        return f"{values[0]!r} in {cell}"
    if test in ("==", "!="):
        sign = test if len(values) == 1 else {"==": "in", "!=": "not in"}[test]
        return f"{cell} {sign} {_spell_values(values)}"
    return f"{cell} {_sign(test)} {_spell_number(values[0])}"


def _sign(sign: str) -> str:
    if sign not in _SIGNS.values():
        raise ValueError(f"{sign} is not a comparison")
    return sign


def write_condition(filters: Sequence[Filter]) -> str:
    return " and ".join(map(_spell_test, filters))


def _spell_arguments(filters: Sequence[Filter]) -> str:
    """Write `type='Land'` where that can say it all, since such a question also gets an exact answer."""
    columns = [each["column"] for each in filters]
    if len(set(columns)) == len(columns) and all(map(_is_name, columns)) and all(f["test"] == "==" for f in filters):
        return "".join(f", {each['column']}={_spell_values(each['values'])}" for each in filters)
    return f", {write_condition(filters)!r}"


def write_pattern(pattern: str, parts: JsonObject) -> str:
    def spell(found: re.Match[str]) -> str:
        slot = found[0].strip(", ").lower()
        part = parts[slot]
        if slot == "filters":
            return _spell_arguments(part)
        if slot in ("column", "other"):
            return repr(str(part))
        return _spell_amount(part) if slot == "amount" else _spell_name(part)

    return re.sub(r", FILTERS|[A-Z]+", spell, pattern)


def write_bound(figure: str, bound: JsonObject, percent: bool = False) -> str:
    """A bound has an `amount` and a `sign`, which is a comparison, or `between` with an `upper` amount as well."""
    amount = _spell_amount(bound["amount"], percent)
    if bound["sign"] == "between":
        return f"{amount} <= {figure} <= {_spell_amount(bound['upper'], percent)}"
    return f"{figure} {_sign(bound['sign'])} {amount}"


def tree_of(source: object) -> nodes.Expr:
    if not isinstance(source, str):
        raise Unfit
    try:
        return parse_expression(source)
    except (TemplateError, RecursionError, ValueError):
        raise Unfit from None


def _read_number(node: nodes.Node) -> str:
    match node:
        case nodes.Neg(node=nodes.Const(value=value)) if type(value) in (int, float):
            value = -value
        case nodes.Const(value=value) if type(value) in (int, float):
            pass
        case _:
            raise Unfit
    if not _NUMBER.fullmatch(show(value)) or float(show(value)) != value:
        raise Unfit
    return show(value)


def _read_name(node: nodes.Node) -> str:
    if isinstance(node, nodes.Name) and _is_name(variable_name(node.name)):
        return variable_name(node.name)
    raise Unfit


def _read_amount(node: nodes.Node, percent: bool = False) -> str:
    if percent:
        return show(float(Decimal(_read_number(node)) * 100))
    return _read_name(node) if isinstance(node, nodes.Name) else _read_number(node)


def _read_text(node: nodes.Node) -> str:
    if isinstance(node, nodes.Const) and isinstance(node.value, str):
        return node.value
    raise Unfit


def _read_value(node: nodes.Node) -> str:
    return node.value if isinstance(node, nodes.Const) and isinstance(node.value, str) else _read_number(node)


def _read_values(node: nodes.Node) -> list[str]:
    return list(map(_read_value, node.items if isinstance(node, nodes.List) and node.items else [node]))


def _read_column(node: nodes.Node) -> str:
    """Read a column's name in quotes. A formula may stand in the same place, and does not fit."""
    text = _read_text(node)
    if text and (text.isidentifier() or text == variable_name(text)):
        return variable_name(text)
    raise Unfit


def read_cell(node: nodes.Node) -> str:
    match node:
        case nodes.Getitem(node=nodes.Name(name="item"), arg=header):
            return variable_name(_read_text(header))
    return _read_name(node)


def read_condition(node: nodes.Node) -> list[Filter]:
    match node:
        case nodes.And(left=left, right=right):
            return read_condition(left) + read_condition(right)
        case nodes.Test(node=cell, name="number", args=[], kwargs=[]):
            test, values = "number", []
        case nodes.Compare(expr=nodes.Const() as text, ops=[nodes.Operand(op="in", expr=cell)]):
            test, values = "contains", [_read_text(text)]
        case nodes.Compare(expr=cell, ops=[nodes.Operand(op="in" | "notin" as op, expr=nodes.List() as listed)]):
            test, values = "==" if op == "in" else "!=", _read_values(listed)
        case nodes.Compare(expr=cell, ops=[nodes.Operand(op=op, expr=value)]) if op in _SIGNS:
            test, values = _SIGNS[op], [_read_value(value) if op in ("eq", "ne") else _read_number(value)]
        case _:
            raise Unfit
    return [{"column": read_cell(cell), "test": test, "values": values}]


def _read_arguments(conditions: Sequence[nodes.Expr], keywords: Sequence[nodes.Keyword]) -> list[Filter]:
    filters = [each for text in conditions for each in read_condition(tree_of(_read_text(text)))]
    for keyword in keywords:
        filters.append({"column": variable_name(keyword.key), "test": "==", "values": _read_values(keyword.value)})
    return filters


_READERS = {"ZONE": _read_name, "COLUMN": _read_column, "OTHER": _read_column, "AMOUNT": _read_amount}


def read_pattern(pattern: str, node: nodes.Node) -> JsonObject:
    parts: JsonObject = {}
    _match(tree_of(pattern), node, parts)
    return parts


def _match(wanted: Any, given: Any, parts: JsonObject) -> None:
    def note(slot: str, part: object) -> None:
        if parts.setdefault(slot, part) != part:
            raise Unfit

    if isinstance(wanted, nodes.Name) and wanted.name in _READERS:
        note(wanted.name.lower(), _READERS[wanted.name](given))
    elif wanted == nodes.Name("MEASURE", "load") and _read_name(given) in MEASURES:
        note("measure", _read_name(given))
    elif type(wanted) is not type(given):
        raise Unfit
    elif isinstance(wanted, nodes.Call) and wanted.args[-1] == nodes.Name("FILTERS", "load"):
        fixed = len(wanted.args) - 1
        _match([wanted.node, wanted.args[:fixed]], [given.node, given.args[:fixed]], parts)
        _match([None, None], [given.dyn_args, given.dyn_kwargs], parts)
        note("filters", _read_arguments(given.args[fixed:], given.kwargs))
    elif isinstance(wanted, nodes.Node):
        for field in wanted.fields:
            _match(getattr(wanted, field), getattr(given, field), parts)
    elif isinstance(wanted, list) and len(wanted) == len(given):
        for pair in zip(wanted, given, strict=True):
            _match(*pair, parts)
    elif wanted != given:
        raise Unfit


def read_bound(node: nodes.Node, percent: bool = False) -> tuple[nodes.Node, JsonObject]:
    """Split a comparison into the figure that is compared and its bound."""
    match node:
        case nodes.Compare(expr=figure, ops=[nodes.Operand(op=op, expr=amount)]) if op in _SIGNS:
            return figure, {"sign": _SIGNS[op], "amount": _read_amount(amount, percent)}
        case nodes.Compare(expr=low, ops=[nodes.Operand(op="lteq", expr=figure), nodes.Operand(op="lteq", expr=high)]):
            return figure, {
                "sign": "between",
                "amount": _read_amount(low, percent),
                "upper": _read_amount(high, percent),
            }
    raise Unfit
