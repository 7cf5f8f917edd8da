"""One element of a template, compiled: fixed values are parsed once, and the rest are ready to be worked out."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from punchboard.diagnostics import Place, Problem, Report, listing, nearest, quote, suggest
from punchboard.language import schema
from punchboard.language.expressions import Expression, Phrase, Scope
from punchboard.language.sandbox import defined
from punchboard.language.schema import Key
from punchboard.language.templated_data import TEMPLATE_VALUES
from punchboard.language.translated import untranslated
from punchboard.language.units import pixels_at, stated_dpi
from punchboard.language.values import show, variable_name
from punchboard.language.yaml_nodes import Node
from punchboard.layout.keys import Colors, read_setting
from punchboard.layout.settings import CONTAINERS, SETTINGS, STYLE

CONTROLS = {
    "id": "a name, by which a template that extends this one can change it",
    "if": "draw it only when this holds",
    "for": "draw it once for each: name in list, or a number of times",
    "let": "names for values that it and its parts use",
}
INCLUDE_KEYS = {
    "include": "a template whose elements go here",
    "with": "values for the included template, which replace those of its own let",
}
_LOOP = re.compile(r"\s*(\w+(?:\s*,\s*\w+)*)\s+in\s+(.+)", re.DOTALL)
_BRACED = re.compile(r"(?<!\{)\{ ?(\w[\w ]{0,60})\}(?!\})")
_ELSEWHERE = {"x": "box", "y": "box", "position": "box", "font_size": "size", "fontsize": "size", "colour": "color"}
_ELSEWHERE |= {"background": "fill", "border": "stroke", "angle": "rotate", "rotation": "rotate", "src": "image"}


_WorkedOut = str | tuple["_WorkedOut", ...] | dict[str, "_WorkedOut"]


class Computed:
    """A setting whose value has `{{ }}` in it, and so is worked out for each item."""

    def __init__(self, source: Any, key: Key, colors: Colors, place: Place) -> None:
        self.source, self.key, self.colors, self.place = source, key, colors, place
        self._read: dict[str, Any] = {}
        self._dpi = stated_dpi()

    def value(self, scope: Scope) -> Any:
        """The value is None when it comes out empty, so that an empty cell leaves a setting at its default."""
        worked_out = untranslated(partial(_worked_out, self.source), scope)
        if worked_out == "":
            return None
        text = worked_out if isinstance(worked_out, str) else repr(worked_out)
        if text not in self._read:
            try:
                with pixels_at(self._dpi):
                    self._read[text] = read_setting(self.key, _as_node(worked_out, self.place), self.colors)
            except Problem as problem:
                raise problem.at(self.place) from None
        return self._read[text]


def _as_node(value: _WorkedOut, place: Place) -> Node:
    if isinstance(value, tuple):
        return Node([_as_node(part, place) for part in value], place)
    if isinstance(value, dict):
        return Node({name: _as_node(part, place) for name, part in value.items()}, place)
    return Node(value, place)


def _worked_out(source: Any, scope: Scope) -> _WorkedOut:
    if isinstance(source, Phrase):
        source = source.value(scope)
    if isinstance(source, list | tuple):
        return tuple(_worked_out(part, scope) for part in source)
    if isinstance(source, dict):
        return {str(key): _worked_out(part, scope) for key, part in source.items()}
    return show(defined(source))


@dataclass(eq=False)
class Element:
    kind: str
    place: Place
    fixed: dict[str, Any] = field(default_factory=dict)
    computed: dict[str, Computed] = field(default_factory=dict)
    content: Phrase | None = None
    """This holds the words of a text, the name of an image or icon, or an expression for a table's rows."""
    children: list["Element"] = field(default_factory=list)
    condition: Expression | None = None
    loop: Expression | None = None
    loop_names: tuple[str, ...] = ()
    let: Mapping[str, Any] = field(default_factory=dict)
    built_in: bool = False
    """It is written in one of Punchboard's own templates, so no hint should ask the designer to edit it."""
    spliced: bool = False
    """It is an `include` with no box of its own, so its children take their turns in the container that holds it."""
    id: str = ""


class Compiler:
    """Turns one template's YAML nodes into elements. `built_in_files` are named as places name them."""

    def __init__(self, colors: Colors, report: Report, built_in_files: Container[str]) -> None:
        self.colors, self.report, self.built_in_files = colors, report, built_in_files
        self.names: set[str] = set()
        """This gathers every variable that the compiled elements mention."""
        self.braced: dict[str, Place] = {}

    def elements(self, node: Node, within: str = "group") -> list[Element]:
        elements = []
        for child in schema.items_of(node):
            with self.report.catching(child.place):
                elements.append(self.element(_spelled_out(child, within), within))
        return elements

    def element(self, node: Node, within: str) -> Element:
        entries = schema.entries_of(node)
        if "include" in entries:
            return self._included(entries, node.place, within)
        kind = _kind(entries, node.place)
        if within == "table" and kind != "row":
            raise Problem("bad-value", "a table holds rows", node.place, "write each as [cell, cell] or as row: [...]")
        place = node.place if kind in CONTAINERS else entries[kind].place
        element = Element(kind, place, built_in=place.file in self.built_in_files)
        for key, child in entries.items():
            with self.report.catching(child.place):
                self._key(element, key, child)
        if kind == "shape" and "shape" not in element.fixed | element.computed:
            element.fixed["shape"] = "rect"  # The shape that it names is unreadable, and that has been reported.
        return element

    def _included(self, entries: Mapping[str, Node], place: Place, within: str) -> Element:
        """By now `include` holds the keys of the template that it named, rather than the name."""
        part = schema.entries_of(entries["include"])
        own = {key: node for key, node in entries.items() if key not in INCLUDE_KEYS}
        spliced = all(key in CONTROLS or key in STYLE for key in own) and "background" not in part
        element = Element("group", place, built_in=place.file in self.built_in_files, spliced=spliced)
        if within == "table" and not spliced:
            raise Problem("bad-value", "a table holds rows", place, "give the included rows their own settings")
        if "elements" in part:
            element.children = self.elements(part["elements"], within if spliced else "group")
        settings = dict(schema.entries_of(part["style"])) if "style" in part else {}
        if "background" in part:
            settings["fill"] = part["background"]
        for key, node in (settings | own).items():
            with self.report.catching(node.place):
                if key not in CONTROLS and key not in SETTINGS["group"]:
                    hint = f"to pass it to the template, write with: {{ {key}: ... }}"
                    raise Problem("unknown-key", f"unknown key {quote(key)} on include", node.key_place, hint)
                self._key(element, key, node)
        given = {**element.let, **(self.let(entries["with"]) if "with" in entries else {})}
        defaults = self.let(part["let"]) if "let" in part else {}
        element.let = given | {name: value for name, value in defaults.items() if name not in given}
        return element

    def _key(self, element: Element, key: str, node: Node) -> None:
        settings = SETTINGS[element.kind]
        if key == element.kind and key in CONTAINERS and not (key == "table" and isinstance(node.value, str)):
            element.children = self.elements(node, key)
        elif key == element.kind and key != "shape":
            element.content = self.noted(Phrase(schema.text_of(node), node.place))
            self.braced |= {variable_name(word): node.place for word in _BRACED.findall(element.content.source)}
        elif key == "if":
            element.condition = self.noted(Expression(schema.text_of(node), node.place))
        elif key == "for":
            parts = _LOOP.fullmatch(schema.text_of(node))
            element.loop = self.noted(Expression(parts[2] if parts else schema.text_of(node), node.place))
            element.loop_names = tuple(map(variable_name, parts[1].split(","))) if parts else ()
        elif key == "let":
            element.let = self.let(node)
        elif key in settings:
            self.setting(element, key, settings[key], node)
        elif key == "id":
            element.id = schema.text_of(node)
        else:
            meant = "fill" if key in ("color", "colour") and element.kind == "shape" else _ELSEWHERE.get(key, key)
            hint = suggest(meant, [*settings, *CONTROLS], "keys here")
            if key == "overflow":
                hint = "put overflow: continue on the deck, in game.yaml"
            raise Problem("unknown-key", f"unknown key {quote(key)} on {element.kind}", node.key_place, hint)

    def let(self, node: Node) -> dict[str, Any]:
        values = TEMPLATE_VALUES.read(node, self.report)
        return {variable_name(name): self.noted(value) for name, value in values.items()}

    def noted(self, value: Any) -> Any:
        if isinstance(value, Phrase | Expression):
            self.names |= value.names
        return value

    def setting(self, element: Element, name: str, key: Key, node: Node) -> None:
        if node.empty:
            return
        source = self._source(node)
        if any(_phrases(source)):
            element.computed[name] = Computed(source, key, self.colors, node.place)
        else:
            element.fixed[name] = read_setting(key, node, self.colors)

    def _source(self, node: Node) -> Any:
        if isinstance(node.value, list):
            return tuple(map(self._source, node.value))
        if isinstance(node.value, dict):
            return {key: self._source(child) for key, child in node.value.items()}
        phrase = self.noted(Phrase(node.value, node.place))
        return node.value if phrase.constant else phrase


def _phrases(source: Any) -> Iterator[Phrase]:
    if isinstance(source, Phrase):
        yield source
    elif not isinstance(source, str):
        parts = source.values() if isinstance(source, dict) else source
        for part in parts:
            yield from _phrases(part)


def _spelled_out(node: Node, within: str) -> Node:
    """In a container, plain words are a text; in a table, a list is a row."""
    if isinstance(node.value, str) and within != "group":
        return Node({"text": node}, node.place)
    return Node({"row": node}, node.place) if isinstance(node.value, list) and within == "table" else node


def _kind(entries: Mapping[str, Node], place: Place) -> str:
    kinds = [key for key in entries if key in SETTINGS]
    if len(kinds) > 1:
        hint = 'make them two elements, each starting with "- "'
        if set(kinds) == {"shape", "text"}:
            hint = "for words on a disc, give the text a fill, radius: 50%, align: center and valign: middle"
        raise Problem("bad-element", f"an element cannot be both {kinds[0]} and {kinds[1]}", place, hint)
    if not kinds:
        slips = (nearest(key, [*SETTINGS, "include"], cutoff=0.7) for key in entries if key not in ("columns", "rows"))
        slip = next(filter(None, slips), None)
        hint = f'did you mean "{slip}"?' if slip else f"give it one of {listing(SETTINGS, 'or')}"
        raise Problem("bad-element", "this element does not say what it is", place, hint)
    return kinds[0]
