"""The key schema. A form says what a YAML value may be: it reads the value, and describes it to editors."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from punchboard.diagnostics import Problem, Report, listing, nearest, quote, suggest
from punchboard.language.expressions import Expression, Phrase
from punchboard.language.values import Entries, Text, cell
from punchboard.language.yaml_nodes import Node

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
JsonSchema = Mapping[str, Any]

MAX_RANGE = 100_000
SCALAR_JSON: JsonSchema = {"type": ["string", "number", "boolean"]}


Kind = Literal[
    "text", "flag", "number", "whole", "range", "length", "choice", "color", "paint", "expression",
    "size", "box", "padding", "corners", "offset", "font", "icon", "picture", "template", "component", "file",
    "list", "record", "map", "data", "other",
]  # fmt: skip
"""The sort of value that a form takes, which decides the control that the editor shows for it.

`paint` is a colour or a gradient, `data` is any YAML at all, and `other` has a syntax of its own.
"""


class Form(NamedTuple, Generic[T_co]):
    """What one value may be. `read` raises `Problem` if it finds nothing usable."""

    read: Callable[[Node, Report], T_co]
    json: JsonSchema
    kind: Kind = "other"
    choices: tuple[str, ...] = ()
    """These are the words to offer. They are the only ones allowed when the kind is `choice`."""
    limits: tuple[float, float] | None = None
    """These are the least and the most that a number may be."""
    keys: "Keys | None" = None
    """These are the keys of a record."""
    shorthand: str | None = None
    """A lone value in place of a record stands for this key."""
    part: "Form[Any] | None" = None
    """This is the form of each value in a list or a map."""


class Key(NamedTuple):
    """One key of a mapping, in game.yaml, a theme or a template. `doc` is the help that an editor shows for it."""

    form: Form[Any]
    doc: str
    required: bool = False


Keys = Mapping[str, Key]

_OTHER_SPELLINGS = {"colour": "color", "colours": "colors", "centre": "center"}
_YES, _NO = ("true", "yes", "on"), ("false", "no", "off")


def bad_value(message: str, hint: str) -> Problem:
    return Problem("bad-value", message, hint=hint)


def text_of(node: Node) -> str:
    if isinstance(node.value, str):
        return node.value
    found = "a list" if isinstance(node.value, list) else "a mapping"
    hint = "if it is meant as text, put it in quotes"
    raise Problem("bad-value", f"expected a single value here, not {found}", node.place, hint)


def items_of(node: Node) -> list[Node]:
    if isinstance(node.value, list):
        return node.value
    if node.empty:
        return []
    raise Problem("bad-value", "expected a list here", node.place, 'start each entry on its own line with "- "')


def entries_of(node: Node) -> dict[str, Node]:
    if isinstance(node.value, dict):
        return node.value
    if node.empty:
        return {}
    hint = "write indented lines of the form key: value, with a space after the colon"
    raise Problem("bad-value", "expected keys and values here", node.place, hint)


def read_keys(node: Node, keys: Keys, report: Report, hints: Mapping[str, str] | None = None) -> dict[str, Any]:
    """Read a mapping's values. Unknown, missing and unreadable keys are reported and left out.

    `hints` are for unknown keys that people often guess.
    """
    entries, values = entries_of(node), {}
    for name, child in entries.items():
        if name not in keys:
            hint = (hints or {}).get(name) or suggest(_OTHER_SPELLINGS.get(name, name), keys, "keys here")
            report.error("unknown-key", f"unknown key {quote(name)}", child.key_place, hint)
            continue
        with report.catching(child.place):
            values[name] = keys[name].form.read(child, report)
    misspelt = {nearest(name, keys) for name in entries if name not in keys}
    for name, key in keys.items():
        if key.required and name not in entries and name not in misspelt:
            report.error("missing-key", f'"{name}" is missing', node.key_place or node.place, f"add {name}: {key.doc}")
    return values


def keys_json(keys: Keys) -> JsonSchema:
    required = [name for name, key in keys.items() if key.required]
    return {
        "type": "object" if required else ["object", "null"],
        "properties": {name: {**key.form.json, "description": key.doc} for name, key in keys.items()},
        "required": required,
        "additionalProperties": False,
    }


def scalar(parse: Callable[[str], T], json: JsonSchema = SCALAR_JSON, kind: Kind = "text") -> Form[T]:
    def read(node: Node, report: Report) -> T:
        try:
            return parse(text_of(node))
        except Problem as problem:
            raise problem.at(node.place) from None

    return Form(read, json, kind)


def size(parse: Callable[[str], T], names: Iterable[str]) -> Form[T]:
    """Make the form of a width and a height, for which the editor offers these names."""
    return scalar(parse, kind="size")._replace(choices=tuple(names))


def record(keys: Keys, shorthand: str | None = None) -> Form[dict[str, Any]]:
    """Make the form of a mapping with known keys. With `shorthand`, a lone value stands for that key."""

    def read(node: Node, report: Report) -> dict[str, Any]:
        if shorthand and not isinstance(node.value, dict):
            node = Node({shorthand: node}, node.place)
        return read_keys(node, keys, report)

    json = keys_json(keys)
    json = {"anyOf": [json, keys[shorthand].form.json]} if shorthand else json
    return Form(read, json, "record", keys=keys, shorthand=shorthand)


def list_of(form: Form[T], lone: bool = False) -> Form[list[T]]:
    """Make the form of a list. With `lone`, a single value stands for a list of one."""

    def read(node: Node, report: Report) -> list[T]:
        is_single = lone and not isinstance(node.value, list) and not node.empty
        children = [node] if is_single else items_of(node)
        values = []
        for child in children:
            with report.catching(child.place):
                values.append(form.read(child, report))
        return values

    json = {"type": ["array", "null"], "items": form.json}
    return Form(read, {"anyOf": [json, form.json]} if lone else json, "list", part=form)


def map_of(form: Form[T]) -> Form[dict[str, T]]:
    """Make the form of a mapping whose keys the designer chooses."""

    def read(node: Node, report: Report) -> dict[str, T]:
        values = {}
        for name, child in entries_of(node).items():
            with report.catching(child.place):
                values[name] = form.read(child, report)
        return values

    return Form(read, {"type": ["object", "null"], "additionalProperties": form.json}, "map", part=form)


def unread(json: JsonSchema, kind: Kind = "other") -> Form[Node]:
    """Make a form that hands on the node itself, for code that needs its place or reads it later."""
    return Form(lambda node, report: node, json, kind)


def described_as(form: Form[T], like: Form[Any]) -> Form[T]:
    """Make a form that reads as `form` does, and that the editor shows as it shows `like`."""
    return like._replace(read=form.read, json=form.json)


def parse_choice(text: str, choices: tuple[str, ...]) -> str:
    word = text.strip().lower()
    word = _OTHER_SPELLINGS.get(word, word)
    if word not in choices:
        raise bad_value(f"{quote(text)} is not {listing(choices, 'or')}", suggest(word, choices))
    return word


def _words_json(offered: list[Any], words: Iterable[str]) -> JsonSchema:
    """Have an editor offer the values in `offered`, and also accept any of `words` in any letter case."""
    either_case = (re.sub("[a-z]", lambda letter: f"[{letter[0]}{letter[0].upper()}]", word) for word in words)
    return {"anyOf": [{"enum": offered}, {"type": "string", "pattern": f"^({'|'.join(either_case)})$"}]}


def choice(*choices: str) -> Form[str]:
    words = [*choices, *(word for word, usual in _OTHER_SPELLINGS.items() if usual in choices)]
    form = scalar(lambda text: parse_choice(text, choices), _words_json(list(choices), words), "choice")
    return form._replace(choices=choices)


def parse_flag(text: str) -> bool:
    word = text.strip().lower()
    if word not in _YES + _NO:
        raise bad_value(f"{quote(text)} is not true or false", "write true or false")
    return word in _YES


def parse_number(text: str, low: float = -math.inf, high: float = math.inf) -> float:
    """Read a number, with a decimal point or comma; `40%` is 0.4."""
    word = text.strip()
    value = cell(word.removesuffix("%").strip().replace(",", "."))
    if isinstance(value, str):
        raise bad_value(f"{quote(text)} is not a number", "write it in digits, such as 3 or 2.5")
    amount = value / 100 if word.endswith("%") else float(value)
    if not low <= amount <= high:
        limits = f"from {low:,.10g} to {high:,.10g}" if high < math.inf else f"of {low:,.10g} or more"
        raise bad_value(f"{quote(text)} is out of range", f"use a number {limits}")
    return amount


def parse_whole(text: str, low: float = 0, high: float = math.inf) -> int:
    amount = parse_number(text, low, high)
    if not amount.is_integer():
        raise bad_value(f"{quote(text)} is not a whole number", f"use {math.floor(amount)} or {math.ceil(amount)}")
    return int(amount)


def whole(low: float = 0, high: float = math.inf) -> Form[int]:
    form = scalar(lambda text: parse_whole(text, low, high), {"type": "integer"}, "whole")
    return form._replace(limits=(low, high))


def number(low: float, high: float, json: JsonSchema = SCALAR_JSON) -> Form[float]:
    return scalar(lambda text: parse_number(text, low, high), json, "number")._replace(limits=(low, high))


def parse_range(text: str) -> range:
    """Read `3`, or `2..5` with both ends included."""
    ends = re.fullmatch(r"\s*(-?[0-9]{1,12})\s*(?:(?:\.\.\.?|[-–]|to)\s*(-?[0-9]{1,12})\s*)?", text)
    if not ends:
        raise bad_value(f"{quote(text)} is not a number or a range", "write it as 4 or as 2..5")
    first, last = int(ends[1]), int(ends[2] or ends[1])
    if last < first:
        raise bad_value(f"the range {quote(text)} runs backwards", f"write {last}..{first}")
    if last - first >= MAX_RANGE:
        raise Problem("too-large", f"{quote(text)} has more than {MAX_RANGE:,} numbers", hint="use a shorter range")
    return range(first, last + 1)


def data_of(node: Node) -> Any:
    """Read free-form data for expressions: lists, mappings, numbers, true and false, and text."""
    if isinstance(node.value, list):
        return [data_of(child) for child in node.value]
    if isinstance(node.value, dict):
        return Entries({name: data_of(child) for name, child in node.value.items()})
    if node.quoted and node.value:
        return Text(node.value)
    return node.value.lower() == "true" if node.value.lower() in ("true", "false") else cell(node.value)


TEXT = scalar(str)
FLAG = scalar(parse_flag, _words_json([True, False], _YES + _NO), "flag")
RANGE = scalar(parse_range, {"type": ["integer", "string"]}, "range")
EXPRESSION = Form(lambda node, report: Expression(text_of(node), node.place), SCALAR_JSON, "expression")
PHRASE = Form(lambda node, report: Phrase(text_of(node), node.place), SCALAR_JSON, "text")
TEMPLATE = PHRASE._replace(kind="template")
COLOR_NODE = unread({"type": "string"}, "color")
"""A colour may name one of the game's own, so it is read once those are known."""
