"""Running a one-line expression straight from its syntax tree, with the same results as Jinja2's compiled code.

Compiling takes as long as running a few hundred times, and a game has hundreds of expressions that run only a few times
each. Every step still goes through the sandbox. Loops, macros and other rare things are left to Jinja2's compiler.
"""

import operator
from collections.abc import Callable, Sequence
from typing import Any

from jinja2 import nodes
from jinja2.runtime import Context

from punchboard.language.sandbox import is_offered

Step = Callable[[Context], Any]

_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    "eq": operator.eq, "ne": operator.ne, "lt": operator.lt, "lteq": operator.le, "gt": operator.gt,
    "gteq": operator.ge, "in": lambda part, whole: part in whole, "notin": lambda part, whole: part not in whole,
}  # fmt: skip
_SIGNS: dict[str, Callable[[Any], Any]] = {"not": operator.not_, "-": operator.neg, "+": operator.pos}


class NeedsCompiling(Exception):
    """The tree holds something that cannot be run directly."""


def step_for(node: nodes.Node) -> Step:
    """Make the function that gives an expression's value, or the text that a template prints."""
    if (node.lineno or 1) > 1:
        raise NeedsCompiling  # Only compiled code can say on which line it failed.
    match node:
        case nodes.Name(name=name) if name != "self":
            return lambda context: context.resolve(name)
        case nodes.Const(value=value):
            return lambda context: value
        case nodes.Getattr(attr=name):
            owner = step_for(node.node)
            return lambda context: context.environment.getattr(owner(context), name)
        case nodes.Getitem():
            owner, key = step_for(node.node), step_for(node.arg)
            return lambda context: context.environment.getitem(owner(context), key(context))
        case nodes.List() | nodes.Tuple():
            kind, items = list if isinstance(node, nodes.List) else tuple, [step_for(item) for item in node.items]
            return lambda context: kind([item(context) for item in items])
        case nodes.CondExpr() if node.expr2:
            test, then, otherwise = step_for(node.test), step_for(node.expr1), step_for(node.expr2)
            return lambda context: then(context) if test(context) else otherwise(context)
        case nodes.UnaryExpr():
            sign, operand = _SIGNS[node.operator], step_for(node.node)
            return lambda context: sign(operand(context))
        case nodes.BinExpr():
            return _operation(node.operator, step_for(node.left), step_for(node.right))
        case nodes.Compare(ops=[only]):
            compare, left, right = _COMPARISONS[only.op], step_for(node.expr), step_for(only.expr)
            return lambda context: compare(left(context), right(context))
        case nodes.Call() | nodes.Filter() | nodes.Test():
            return _call(node)
        case nodes.Template():
            return _joined([step_for(statement) for statement in node.body])
        case nodes.Output():
            return _joined([_printed(part) for part in node.nodes])
        case nodes.If(elif_=[]):
            then, otherwise = (_joined([step_for(each) for each in branch]) for branch in (node.body, node.else_))
            test = step_for(node.test)
            return lambda context: then(context) if test(context) else otherwise(context)
    raise NeedsCompiling


def _operation(sign: str, left: Step, right: Step) -> Step:
    if sign == "and":
        return lambda context: left(context) and right(context)
    if sign == "or":
        return lambda context: left(context) or right(context)

    def arithmetic(context: Context) -> Any:
        sandbox: Any = context.environment
        return sandbox.call_binop(context, sign, left(context), right(context))

    return arithmetic


def _call(node: nodes.Call | nodes.Filter | nodes.Test) -> Step:
    """A faulty call is left to the compiler, which reports it."""
    named = {str(keyword.key): step_for(keyword.value) for keyword in node.kwargs}
    if node.node is None or node.dyn_args or node.dyn_kwargs or len(named) < len(node.kwargs):
        raise NeedsCompiling
    if not isinstance(node, nodes.Call) and not is_offered(node):
        raise NeedsCompiling
    subject, others = step_for(node.node), [step_for(argument) for argument in node.args]

    def call(context: Context) -> Any:
        sandbox: Any = context.environment
        first, args = subject(context), [other(context) for other in others]
        kwargs = {name: value(context) for name, value in named.items()} if named else {}
        if isinstance(node, nodes.Call):
            return sandbox.call(context, first, *args, **kwargs)
        apply = sandbox.call_filter if isinstance(node, nodes.Filter) else sandbox.call_test
        return apply(node.name, first, args, kwargs, context)

    return call


def _printed(node: nodes.Expr) -> Step:
    if isinstance(node, nodes.TemplateData):
        return lambda context: node.data
    value = step_for(node)
    return lambda context: str(context.environment.finalize(value(context)))  # type: ignore[misc]


def _joined(parts: Sequence[Step]) -> Step:
    return lambda context: "".join([part(context) for part in parts])
