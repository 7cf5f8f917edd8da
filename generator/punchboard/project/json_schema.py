"""JSON Schema for a game's YAML files, made from the keys that their readers use."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from punchboard.art.iconify import ICON_SETS
from punchboard.art.icons import ICONS_JSON
from punchboard.checks.checking import CHECKS
from punchboard.checks.questions import QUESTIONS
from punchboard.game.components import KEYS_BY_KIND
from punchboard.game.loading import GAME_KEYS
from punchboard.game.translations import GAME_WORDING
from punchboard.language import schema
from punchboard.language.schema import JsonSchema, Key, Keys
from punchboard.layout.elements import CONTROLS, INCLUDE_KEYS
from punchboard.layout.settings import CONTAINERS, SETTINGS, STYLE
from punchboard.layout.templates import TEMPLATE_KEYS, built_in_templates
from punchboard.rulebook.documents import DOCUMENTS
from punchboard.rulebook.theme import RULEBOOK, THEME_KEYS
from punchboard.setup.model import ZONES
from punchboard.setup.steps import STEP_KEYS
from punchboard.text.library import FONTS

_DRAFT = "http://json-schema.org/draft-07/schema#"
"""This is the latest draft that editors' YAML support fully reads."""
_SCALAR: JsonSchema = {"type": ["string", "number", "boolean", "null"]}
_MAPPING: JsonSchema = {"type": ["object", "null"]}


def _ref(name: str) -> JsonSchema:
    return {"$ref": f"#/definitions/{name}"}


def _list(items: JsonSchema) -> JsonSchema:
    return {"type": ["array", "null"], "items": items}


def _filled(keys: Keys, **forms: JsonSchema) -> JsonSchema:
    """Describe a mapping of keys. A key whose form hands its value on unread takes its description from `forms`."""
    return schema.keys_json(
        {name: key._replace(form=schema.unread(forms[name])) if name in forms else key for name, key in keys.items()}
    )


def _having(key: str, then: JsonSchema) -> JsonSchema:
    """Apply `then` to a mapping that has the key. Unlike `anyOf`, this lets an editor name the one wrong key."""
    return {"if": {"type": "object", "required": [key]}, "then": then}


def _translatable(json: JsonSchema, keys: Iterable[str]) -> JsonSchema:
    return {**json, "patternProperties": {f"^({'|'.join(keys)}) *@": schema.SCALAR_JSON}}


def _component() -> JsonSchema:
    template = {"type": "string", "examples": built_in_templates()}
    cases = []
    for kind, keys in KEYS_BY_KIND.items():
        required = [] if kind == "card" else ["kind"]  # A component that gives no kind is a card.
        condition = {"type": "object", "properties": {"kind": {"const": kind}}, "required": required}
        cases.append({"if": condition, "then": _translatable(_filled(keys, front=template, back=template), ["title"])})
    return {**_MAPPING, "properties": {"kind": _filled(KEYS_BY_KIND["card"])["properties"]["kind"]}, "allOf": cases}


def _step() -> JsonSchema:
    nested = dict.fromkeys(("steps", "else", "redeal"), _list(_ref("step")))
    forms = {action: _filled(keys, **nested) for action, keys in STEP_KEYS.items()}
    for action in "move", "remove", "seed":  # `remove: jokers` names its source
        forms[action] = {**forms[action], "required": [key for key in forms[action]["required"] if key != "from"]}
    forms["pick"] = {"anyOf": [forms["pick"], forms.pop("choose")]}
    others = {"anyOf": [forms.pop("group"), {**forms.pop("text"), "required": ["text"]}]}
    actions = {action: {"description": STEP_KEYS[action][action].doc} for action in forms}
    cases = [_having(action, form) for action, form in forms.items()]
    return {"type": "object", "properties": actions, "allOf": [*cases, _with_none_of(forms, others)]}


def _with_none_of(keys: Iterable[str], then: JsonSchema) -> JsonSchema:
    return {"if": {"properties": dict.fromkeys(keys, False)}, "then": then}


def _game() -> JsonSchema:
    keys = _filled(
        GAME_KEYS,
        components={"type": "object", "additionalProperties": _ref("component")},
        fonts=FONTS.json,
        icons=ICONS_JSON,
        icon_sets=ICON_SETS.json,
        zones=ZONES.json,
        checks=CHECKS.json,
        setup=_list(_ref("step")),
        questions=QUESTIONS.json,
        rulebook=RULEBOOK.json,
        documents=DOCUMENTS.json,
    )
    return {**_translatable(keys, GAME_WORDING), "definitions": {"component": _component(), "step": _step()}}


def _settings(keys: Keys) -> dict[str, Key]:
    """Any of a template's values may be worked out with `{{ }}`, so an editor can judge only a choice among words."""
    worked_out = {"type": ["string", "null"], "pattern": r"\{[{%]"}
    loosened = {}
    for name, key in keys.items():
        json = {"anyOf": [*key.form.json["anyOf"], worked_out]} if key.form.kind == "choice" else {}
        loosened[name] = key._replace(form=key.form._replace(json=json))
    return loosened


def _element_keys(kind: str) -> dict[str, Key]:
    keys = {name: Key(schema.unread(_MAPPING if name == "let" else _SCALAR), doc) for name, doc in CONTROLS.items()}
    keys |= _settings(SETTINGS[kind])
    if kind in CONTAINERS:
        parts = _list(_ref("element" if kind == "group" else "part"))
        rows = {"anyOf": [_list({"anyOf": [_list(_ref("part")), _ref("element")]}), {"type": "string"}]}
        keys[kind] = Key(schema.unread(rows if kind == "table" else parts), f"what is in this {kind}")
    elif kind != "shape":
        keys[kind] = keys[kind]._replace(form=schema.unread(_SCALAR))
    return keys


def _template() -> JsonSchema:
    kinds = {kind: _element_keys(kind) for kind in SETTINGS}
    kinds["include"] = {name: key for name, key in kinds["group"].items() if name != "group"}
    for name, doc in INCLUDE_KEYS.items():
        kinds["include"][name] = Key(schema.unread(_MAPPING if name == "with" else _SCALAR), doc)
    # An element with an id but no kind changes an element of the extended template, whose kind is not known here.
    any_kind = {name: key for keys in kinds.values() for name, key in keys.items()}
    change = {**schema.keys_json(any_kind), "required": ["id"]}
    cases = [_having(kind, schema.keys_json(keys)) for kind, keys in kinds.items()]
    element = {"type": "object", "allOf": [*cases, _with_none_of(kinds, change)]}
    part = {"if": {"type": "object"}, "then": _ref("element"), "else": _SCALAR}
    keys = _filled(
        TEMPLATE_KEYS,
        extends={"type": "string", "examples": built_in_templates()},
        drawn_for=schema.SCALAR_JSON,
        let=_MAPPING,
        style=schema.keys_json(_settings(STYLE)),
        elements=_list(_ref("element")),
    )
    # A template may be a bare list of elements.
    whole = {**keys, "type": ["object", "array", "null"], "items": _ref("element")}
    return {**whole, "definitions": {"element": element, "part": part}}


SCHEMAS: Mapping[str, Callable[[], JsonSchema]] = {
    "game": _game,
    "template": _template,
    "theme": lambda: schema.keys_json(THEME_KEYS),
}


def json_schema(name: str) -> dict[str, Any]:
    return {"$schema": _DRAFT, "title": f"Punchboard {name}", **SCHEMAS[name]()}
