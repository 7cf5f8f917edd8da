"""The key schema as JSON, from which the page makes its forms. No form names its keys by hand."""

import math
import re
from collections.abc import Mapping
from typing import Any

from punchboard.editor.form_wording import choice_label, help_for, label_for, unit_for
from punchboard.language.schema import Form, Key, Keys
from punchboard.language.units import PAPERS, PIECE_SIZES
from punchboard.language.yaml_nodes import Node

Field = dict[str, Any]

_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,11}|-?(0|[1-9][0-9]{0,8})\.[0-9]{0,3}[1-9]")
"""These are the numbers that a browser writes back exactly as they were written."""
_NAMED_SIZES = PIECE_SIZES | PAPERS


def describe(keys: Keys, defaults: Mapping[str, Any] | None = None) -> list[Field]:
    """Describe keys as `<pb-form>` takes them in `.fields`. A default is shown in a field that is not set."""
    fields = [describe_key(name, key) for name, key in keys.items()]
    for field in fields:
        if defaults and field["key"] in defaults:
            field["default"] = defaults[field["key"]]
    return fields


def describe_key(name: str, key: Key) -> Field:
    wording = {"label": label_for(name, key.form.kind), "doc": help_for(name, key)}
    return {"key": name, **wording, "required": key.required, **_describe_form(name, key.form)}


def _describe_form(name: str, form: Form[Any]) -> Field:
    field: Field = {"kind": form.kind}
    if unit := unit_for(name, form.kind):
        field["unit"] = unit
    if form.choices:
        field["choices"] = [_describe_choice(name, form, word) for word in form.choices]
    if form.limits:
        ends = zip(("min", "max"), form.limits, strict=True)
        field |= {end: limit for end, limit in ends if math.isfinite(limit)}
    if form.keys is not None:
        field |= {"fields": describe(form.keys), "shorthand": form.shorthand}
    if form.part is not None:
        field["part"] = _describe_form("", form.part)
    return field


def _describe_choice(name: str, form: Form[Any], word: str) -> dict[str, Any]:
    choice: dict[str, Any] = {"value": word, "label": choice_label(name, word)}
    if form.kind == "size" and word in _NAMED_SIZES:
        choice["size"] = list(_NAMED_SIZES[word])
    return choice


def plain(node: Node) -> Any:
    """Turn YAML into the data that `<pb-form>` takes in `.values`. Nothing changes its spelling on the way."""
    if isinstance(node.value, dict):
        return {name: plain(child) for name, child in node.value.items()}
    if isinstance(node.value, list):
        return [plain(child) for child in node.value]
    if node.quoted:
        return node.value
    if _NUMBER.fullmatch(node.value):
        return float(node.value) if "." in node.value else int(node.value)
    return {"": None, "true": True, "false": False}.get(node.value, node.value)
