"""The Jinja2 environment. It allows a short list of things, rather than forbidding the dangerous ones."""

import math
import operator
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Sized
from typing import Any

from jinja2 import Environment, StrictUndefined, Undefined, nodes, pass_context, pass_environment
from jinja2.runtime import Context, LoopContext, Macro
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.utils import Namespace

from punchboard.diagnostics import Problem, quote, suggest
from punchboard.language.translated import Translated, base_of, for_naming
from punchboard.language.values import Blank, Real, Record, Text, Whole, cell, show, variable_name

MAX_STEPS = 200_000
"""One evaluation may take this many loop turns and macro calls."""
MAX_LENGTH = 1_000_000
"""No text or list that an expression makes may be longer than this."""
MAX_NUMBER = 10**24

_TEXT_METHODS = frozenset({
    "capitalize", "count", "endswith", "find", "isdigit", "lower", "lstrip", "rstrip", "split", "splitlines",
    "startswith", "strip", "title", "upper",
})  # fmt: skip
_LOOP_FIELDS = frozenset({"cycle", "first", "index", "index0", "last", "length", "nextitem", "previtem", "revindex"})
_JINJA_FILTERS = (
    "abs", "capitalize", "d", "default", "dictsort", "first", "groupby", "items", "last", "list", "lower", "map",
    "max", "min", "reject", "rejectattr", "reverse", "select", "selectattr", "sort", "title", "trim", "unique",
    "upper", "wordcount",
)  # fmt: skip
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv,
    "//": operator.floordiv, "%": operator.mod, "**": operator.pow,
}  # fmt: skip


class UnknownName(Exception):
    """An expression used a variable or function that is not in its scope."""


class _Missing(StrictUndefined):
    __slots__ = ()

    def _fail(self, *args: Any, **kwargs: Any) -> Any:
        owner, name = self._undefined_obj, str(self._undefined_name)
        if isinstance(owner, Record):
            raise owner.unknown_field(name)
        if isinstance(owner, dict):
            raise Problem("unknown-name", f"there is no entry {quote(name)}", hint=suggest(name, map(str, owner)))
        if self._undefined_hint:
            raise Problem("bad-expression", self._undefined_hint.lower(), hint="test for an empty list first")
        if isinstance(owner, str | int | float | Sized) or callable(owner):
            raise Problem("unknown-name", f"this value has no {quote(name)}", hint="check the name, or the position")
        raise UnknownName(name)

    _fail_with_undefined_error = __str__ = __bool__ = __iter__ = __len__ = __contains__ = __call__ = _fail
    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __hash__ = __neg__ = __pos__ = _fail
    __getitem__ = __int__ = __float__ = _fail


def defined(value: Any) -> Any:
    """Raise the error that an undefined value stands for."""
    if isinstance(value, Undefined):
        value._fail_with_undefined_error()
    return value


def check_real(value: object) -> None:
    """Refuse a `nan`, and the root of a negative number."""
    if isinstance(value, complex) or (isinstance(value, float) and math.isnan(value)):
        hint = "check the numbers that go into it: none may be nan, and a negative one has no root"
        raise Problem("not-a-number", "the result is not a number", hint=hint)


class _Work(threading.local):
    """Counts the steps that this thread's expressions take.

    An evaluation never yields to other work, `steps` starts afresh with each, and `ceiling` and `running` are restored
    on the way out. So requests that share a thread cannot affect each other, as long as none awaits in an `allowance`.
    """

    steps = 0
    total = 0
    ceiling: tuple[float, str] = math.inf, ""
    """This holds the total at which the current `allowance` is used up, and the message to give then."""
    running: Any = None
    """This holds the expression or phrase that is being worked out, and its scope."""


work = _Work()


def spend(steps: int) -> None:
    work.steps += steps
    work.total += steps
    if work.steps > MAX_STEPS:
        raise Problem("too-large", f"this takes more than {MAX_STEPS:,} steps", hint="use fewer or shorter loops")
    if work.total > work.ceiling[0]:
        raise Problem("too-large", work.ceiling[1], hint="use fewer or shorter loops")


class allowance:
    """Inside this `with` block, all evaluations together may take the given number of steps."""

    def __init__(self, steps: int, what: str) -> None:
        self.steps, self.message = steps, f"this {what} takes more than {steps:,} steps"

    def __enter__(self) -> None:
        self.outer, work.ceiling = work.ceiling, (work.total + self.steps, self.message)

    def __exit__(self, *raised: object) -> None:
        work.ceiling = self.outer


def check_length(length: float) -> None:
    if length > MAX_LENGTH:
        raise Problem("too-large", "this makes a value far too long to print", hint="use smaller numbers")


def _weight(value: object) -> int:
    if isinstance(value, dict):
        value = list(value.values())
    if not isinstance(value, list | tuple):
        return len(value) if isinstance(value, str | range) else 1
    total = 1
    for part in value:
        total += _weight(part)
        check_length(total)
    return total


def as_number(value: Any) -> Any:
    """Convert a value for arithmetic. An empty cell is 0; other text is an error, never a silent 0."""
    if isinstance(value, int | float):
        return value
    if isinstance(defined(value), str) and not isinstance(found := cell(value.strip() or "0"), str):
        return found
    raise Problem("not-a-number", f"{quote(show(value))} is not a number", hint="test first, as in: cost is number")


def _format(pattern: str, *values: object) -> str:
    check_length(sum(int(width[:9]) for width in re.findall(r"%[-+ #0]*\d*?\.?(\d+)", pattern)))
    check_length(math.inf if "*" in pattern or re.search(r"\d{7}", pattern) else _weight(values))
    return pattern % values


@pass_environment
def _join(sandbox: Environment, values: Iterable[object], separator: object = "", attribute: str | None = None) -> str:
    parts = [show(sandbox.getitem(value, attribute) if attribute else value) for value in values]
    check_length(sum(map(len, parts)) + len(parts) * len(show(separator)))
    return show(separator).join(parts)


def _replace(text: object, old: object, new: object) -> str:
    check_length((show(text).count(show(old)) + 1) * len(show(new)) + len(show(text)))
    return show(text).replace(show(old), show(new))


def _repeat(text: object, times: object) -> str:
    check_length(len(show(text)) * as_number(times))
    return show(text) * int(as_number(times))


def _round(value: object, digits: int = 0, method: str = "common") -> float:
    scale = 10 ** max(-15, min(15, digits))
    amount = round(as_number(value) * scale, 9)
    # Halves round away from zero, as they do in a spreadsheet.
    rounded = {"ceil": math.ceil(amount), "floor": math.floor(amount)}.get(method)
    result = (math.copysign(math.floor(abs(amount) + 0.5), amount) if rounded is None else rounded) / scale
    return int(result) if digits <= 0 else float(result)


def _convert(kind: Callable[[Any], object]) -> Callable[..., object]:
    def convert(value: object, default: object = None) -> object:
        try:
            return kind(as_number(defined(value)))
        except Problem:
            if default is None:
                raise
            return default

    return convert


def _sum(values: Iterable[object], attribute: str | None = None) -> Any:
    total = sum(as_number(SANDBOX.getitem(value, attribute) if attribute else value) for value in values)
    if not -MAX_NUMBER < total < MAX_NUMBER:
        raise OverflowError
    return total


def _length(value: Any) -> int:
    return len(value.text if isinstance(value, Whole | Real) else value if isinstance(value, Sized) else list(value))


def _range(*ends: object) -> range:
    numbers = range(*(int(as_number(end)) for end in ends))
    spend(len(numbers))
    return numbers


def _split(text: object, separator: str | None = None) -> list[object]:
    """Split a cell into a list, at commas, semicolons and line breaks unless a separator is given."""
    if isinstance(text, Translated):
        shown, base = _split(text[:], separator), _split(text.base, separator)
        if len(shown) != len(base):
            return shown
        return [type(text)(show(s), b[:]) if isinstance(b, str) else b for s, b in zip(shown, base, strict=True)]
    parts = show(text).split(separator) if separator else re.split(r"[,;\n]", show(text))
    return [cell(part.strip()) for part in parts if part.strip()]


# Taking the context stops Jinja2 from running these while it compiles.
@pass_context
def _counted(context: Context, values: Iterable[object]) -> Iterator[object]:
    for value in values:
        spend(1)
        yield value


@pass_context
def _bounded(context: Context, value: object) -> object:
    spend(_weight(value) // 100)
    return value


def _record(value: object, always: object) -> object:
    return always if isinstance(value, Text | Whole | Real) and isinstance(always, Record) else value


def _finalize(value: object) -> str:
    if isinstance(value, Iterator):
        value = list(value)
    check_real(value)
    text = show(value)
    spend(len(text) // 100)
    return text


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(_OPERATORS)

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, Record):
            try:
                return obj.field(attribute)
            except KeyError:
                return self.undefined(obj=obj, name=attribute)
        if isinstance(defined(obj), dict):
            for key in obj:
                if attribute == key or variable_name(str(key)) == variable_name(attribute) != "":
                    return obj[key]
            if attribute in ("get", "items", "keys", "values"):
                return getattr(obj, attribute)
        elif isinstance(obj, str | Whole | Real) and attribute in _TEXT_METHODS:
            return getattr(str(obj), attribute)
        elif isinstance(obj, str | Whole | Real) and attribute in ("join", "replace"):
            return (lambda parts: _join(self, parts, obj)) if attribute == "join" else lambda a, b: _replace(obj, a, b)
        elif (
            (isinstance(obj, LoopContext) and attribute in _LOOP_FIELDS)
            or (isinstance(obj, tuple) and attribute in getattr(obj, "_fields", ()))
            or (isinstance(obj, Namespace) and not attribute.startswith("_") and hasattr(obj, attribute))
        ):
            return getattr(obj, attribute)
        return self.undefined(obj=obj if isinstance(obj, dict | str | Sized) else "", name=attribute)

    def getitem(self, obj: Any, argument: Any) -> Any:
        if isinstance(defined(obj), dict):
            return obj[argument] if argument in obj else self.getattr(obj, show(argument))
        if isinstance(defined(argument), str):
            return self.getattr(obj, argument)
        try:
            return (str(obj) if isinstance(obj, Whole | Real) else obj)[argument]
        except (TypeError, LookupError):
            return self.undefined(obj="", name=str(argument))

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        for argument in args:
            defined(argument)
        if isinstance(function, Macro | LoopContext):
            spend(10)
            return context.call(function, *args, **kwargs)
        if kwargs:
            kwargs = {name: defined(value) for name, value in kwargs.items() if not name.startswith("_")}
        return function(*args, **kwargs)

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if not (isinstance(left, int | float) and isinstance(right, int | float)):
            if (result := _combine(operator, defined(left), defined(right))) is not None:
                return result
            left, right = as_number(left), as_number(right)
        if operator == "**" and abs(left) > 1 and right * math.log10(abs(left)) > 24:
            raise OverflowError
        result = _OPERATORS[operator](left, right)
        if type(result) is not int:
            check_real(result)
        if not -MAX_NUMBER < result < MAX_NUMBER:
            raise OverflowError
        return int(result) if isinstance(result, float) and result.is_integer() else result


class _NamingSandbox(_Sandbox):
    """Runs expressions that name a thing. Every cell that they read from a record or a function prints its base."""

    def getattr(self, obj: Any, attribute: str) -> Any:
        return for_naming(super().getattr(obj, attribute))

    def getitem(self, obj: Any, argument: Any) -> Any:
        return for_naming(super().getitem(obj, argument))

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        return for_naming(super().call(context, function, *args, **kwargs))


def _combine(operator: str, left: Any, right: Any) -> Any:
    """Join, repeat or format text and lists. Return None if the operation is arithmetic after all."""
    if operator == "+" and isinstance(left, Sized) and isinstance(right, Sized):
        if isinstance(left, Blank) and isinstance(right, Blank):
            return None
        spend((_weight(left) + _weight(right)) // 100)
        return left + right  # type: ignore[operator]
    if operator == "%" and type(left) is str:
        return _format(left, *(right if isinstance(right, tuple) else (right,)))
    if operator == "*":
        # Only text written in the expression repeats: a cost of X times 2 must not print as XX.
        for repeated, times in (left, right), (right, left):
            if type(repeated) in (str, list, tuple):
                check_length(_weight(repeated) * as_number(times))
                return repeated * int(as_number(times))
    return None


def _make_sandbox(kind: type[_Sandbox], finalize: Callable[[object], str]) -> _Sandbox:
    # "{#" would swallow "{#fff}" and Markdown's "{#anchor}" as a comment.
    sandbox = kind(undefined=_Missing, finalize=finalize, comment_start_string="{##", comment_end_string="##}")
    sandbox.keep_trailing_newline = True
    sandbox.optimized = False  # Looking for constants to fold slows compiling, and there are hardly any.
    sandbox.globals.clear()
    sandbox.filters = {name: sandbox.filters[name] for name in _JINJA_FILTERS} | {
        "count": _length, "float": _convert(float), "format": _format, "int": _convert(int), "join": _join,
        "length": _length, "repeat": _repeat, "replace": _replace, "round": _round, "split": _split,
        "string": show, "sum": _sum, "_bounded": _bounded, "_counted": _counted, "_record": _record,
    }  # fmt: skip
    sandbox.tests = sandbox.tests | {
        "odd": lambda value: as_number(value) % 2 == 1,
        "even": lambda value: as_number(value) % 2 == 0,
        "divisibleby": lambda value, by: as_number(value) % as_number(by) == 0,
    }
    return sandbox


SANDBOX = _make_sandbox(_Sandbox, _finalize)
NAMING_SANDBOX = _make_sandbox(_NamingSandbox, lambda value: base_of(_finalize(value)))


def is_offered(node: nodes.Filter | nodes.Test) -> bool:
    return node.name in (SANDBOX.filters if isinstance(node, nodes.Filter) else SANDBOX.tests)


BASIC_FUNCTIONS: dict[str, Callable[..., object]] = {
    "abs": lambda value: abs(as_number(value)),
    "ceil": lambda value: _round(value, 0, "ceil"),
    "floor": lambda value: _round(value, 0, "floor"),
    "len": _length,
    "max": max,
    "min": min,
    "namespace": Namespace,
    "range": _range,
    "round": _round,
    "sum": _sum,
}
