"""The inspector's forms: every key of the template schema, sorted into sections."""

from functools import cache

from punchboard.editor import forms
from punchboard.language import schema
from punchboard.language.schema import Key
from punchboard.layout.elements import CONTROLS, INCLUDE_KEYS
from punchboard.layout.settings import CONTAINERS, SETTINGS, STYLE
from punchboard.layout.templates import TEMPLATE_KEYS
from punchboard.web.messages import JsonObject

_PLACING = ("box", "width", "height", "min_height", "grow", "rotate", "padding")
_PAINT = ("fill", "stroke", "stroke_width", "dash", "radius", "opacity")
_USUAL_STYLE = ("font", "size", "color", "bold", "italic", "align", "valign")
_INCLUDE = {
    "include": Key(TEMPLATE_KEYS["extends"].form, INCLUDE_KEYS["include"], required=True),
    "with": Key(TEMPLATE_KEYS["let"].form, INCLUDE_KEYS["with"]),
}
_RULES = {
    "if": Key(schema.EXPRESSION, CONTROLS["if"]),
    "for": Key(schema.EXPRESSION, CONTROLS["for"]),
    "let": Key(TEMPLATE_KEYS["let"].form, CONTROLS["let"]),
    "id": Key(schema.TEXT, "its name in the list of layers"),
}


def _section(title: str, keys: schema.Keys, opened: bool = True, prefix: str = "") -> JsonObject:
    return {"title": title, "fields": forms.describe(keys), "open": opened, "prefix": prefix}


def _sections(kind: str) -> list[JsonObject]:
    """A key that no section claims is particular to its kind, and goes first. So a new key needs no line here."""
    keys = _INCLUDE | SETTINGS["group"] if kind == "include" else SETTINGS[kind]
    has_text = STYLE.keys() <= keys.keys()
    style = [key for key in STYLE if has_text]

    def among(*names: str) -> dict[str, Key]:
        return {name: keys[name] for name in names if name in keys}

    own = among(*(key for key in keys if key not in (*_PLACING, *_PAINT, *style)))
    usual, finer = among(*_USUAL_STYLE) if has_text else {}, among(*(key for key in style if key not in _USUAL_STYLE))
    if kind == "text":
        own, usual, finer = among("text") | usual, {}, finer | among(*(key for key in own if key != "text"))
    sections = [
        _section("Arrangement" if kind in CONTAINERS else "Content", own),
        _section("Position and size", among(*_PLACING)),
        _section("Fill and border", among(*_PAINT), kind == "shape" or kind in CONTAINERS),
        _section("Text inside it", usual, False),
        _section("More text settings", finer, False),
        _section("When and how often", _RULES),
    ]
    if kind == "shape":
        sections.insert(1, sections.pop(2))
    return [section for section in sections if section["fields"]]


@cache
def inspector_fields() -> JsonObject:
    rarer = {key: TEMPLATE_KEYS[key] for key in TEMPLATE_KEYS if key not in ("style", "elements", "background")}
    template = [
        _section("The whole design", {"background": TEMPLATE_KEYS["background"]}),
        _section("All its text", {key: STYLE[key] for key in _USUAL_STYLE}, prefix="style"),
        _section("More text settings", {key: STYLE[key] for key in STYLE if key not in _USUAL_STYLE}, False, "style"),
        _section("Advanced", rarer, False),
    ]
    return {"kinds": {kind: _sections(kind) for kind in (*SETTINGS, "include")}, "template": template}
