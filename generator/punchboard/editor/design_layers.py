"""A template as the designer sees it: one tree of layers, each of which knows where it is written."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from punchboard.diagnostics import Place, Problem
from punchboard.editor.design_files import TemplateFiles, is_built_in
from punchboard.language import schema
from punchboard.language.yaml_nodes import Node
from punchboard.layout.elements import CONTROLS, INCLUDE_KEYS
from punchboard.layout.settings import CONTAINERS, SETTINGS, STYLE

Address = tuple[int, ...]
"""A layer's address is its position in each container on the way to it. The whole design has the empty address."""


class WrittenValue(NamedTuple):
    """A value as it is written in one of a template's files, with the keys and indexes that lead to it."""

    file: str
    path: tuple[str | int, ...]
    node: Node


@dataclass(eq=False)
class DesignLayer:
    address: Address
    kind: str
    """This is empty for an element that does not say what it is."""
    entries: dict[str, Node]
    """These are its keys, with every override applied."""
    mentions: list[WrittenValue]
    """The first is where it is defined. The others override it by its id, each in a file that extends the last."""
    host: str
    """This is the file that brings it into the design, by defining it or by including the file that does."""
    parent: "DesignLayer | None" = None
    children: list["DesignLayer"] = field(default_factory=list)
    listed: WrittenValue | None = None
    """Its children are written in this list. For an include, this is where it names their file."""

    @property
    def id(self) -> str:
        return self.text("id")

    @property
    def home(self) -> WrittenValue:
        return self.mentions[0]

    @property
    def place(self) -> Place:
        """The element that is compiled from this layer has the same place."""
        return self.entries[self.kind].place if self.kind and not self.holds else self.home.node.place

    @property
    def holds(self) -> bool:
        return self.kind in (*CONTAINERS, "include")

    @property
    def spliced(self) -> bool:
        """An include with no box of its own lets its children take their turns in the container that holds it."""
        own = (key for key in self.entries if key not in INCLUDE_KEYS)
        plain_keys = self.kind == "include" and all(key in CONTROLS or key in STYLE for key in own)
        return plain_keys and "background" not in schema.entries_of(self.entries["include"])

    @property
    def arranger(self) -> "DesignLayer":
        """Return the container that arranges this one's children, which is itself unless it is spliced."""
        return self.parent.arranger if self.parent and self.spliced else self

    @property
    def arrangement(self) -> str:
        return "group" if self.arranger.kind == "include" else self.arranger.kind

    @property
    def flows(self) -> bool:
        """This is true if its container decides where it goes."""
        boxed = "box" in self.entries and not self.entries["box"].empty
        return self.parent is not None and self.parent.arrangement != "group" and not boxed

    def text(self, key: str) -> str:
        value = self.entries[key].value if key in self.entries else ""
        return value if isinstance(value, str) else ""

    def settings(self) -> dict[str, Any]:
        """Return the keys that it gives its children. An include's are those of a container that does the same."""
        own = {key: as_typed(node) for key, node in self.entries.items() if not (self.listed and key == self.kind)}
        if self.kind != "include":
            return own
        part = {key: as_typed(node) for key, node in schema.entries_of(self.entries["include"]).items()}
        names = (own.pop("let", None) or {}) | (own.pop("with", None) or {})
        names |= {name: value for name, value in (part.get("let") or {}).items() if name not in names}
        given = (part.get("style") or {}) | ({"fill": part["background"]} if "background" in part else {})
        return given | own | ({"let": names} if names else {})

    def data(self, opened: "DesignLayer | None" = None) -> dict[str, Any]:
        """Spell the layer so that it draws the same from the game's own file, with no overrides.

        An include is written out as a container if it is built in, has overrides, or holds the layer `opened`.
        """
        if self.listed is None:
            return self.settings()
        children = [child.shortest(opened) for child in self.children]
        if self.kind != "include":
            return {key: children if key == self.kind else as_typed(node) for key, node in self.entries.items()}
        inside = list(self.walk())
        borrowed = any(is_built_in(each.home.file) or len(each.mentions) > 1 for each in inside[1:])
        if opened not in inside and not borrowed:
            return {key: as_typed(self.listed.node if key == "include" else node) for key, node in self.entries.items()}
        around = self.arranger.settings() if self.spliced else {}
        flow = {key: around[key] for key in ("gap", "wrap", "columns") if key in around}
        return self.settings() | flow | {self.arrangement: children}

    def shortest(self, opened: "DesignLayer | None") -> Any:
        """Keep plain words and a table's row in the short form, if they were written in it."""
        return self.data(opened) if isinstance(self.home.node.value, dict) else self.data(opened)[self.kind]

    def walk(self) -> Iterator["DesignLayer"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def outward(self) -> Iterator["DesignLayer"]:
        """Yield this layer and then each container round it, leaving out the whole design."""
        if self.parent:
            yield self
            yield from self.parent.outward()


def as_typed(node: Node) -> Any:
    """Turn YAML into data whose every value is the text that was typed."""
    if isinstance(node.value, list):
        return [as_typed(child) for child in node.value]
    if isinstance(node.value, dict):
        return {key: as_typed(child) for key, child in node.value.items()}
    return None if node.empty else node.value


def _id(node: Node) -> str:
    name = node.value["id"].value if isinstance(node.value, dict) and "id" in node.value else ""
    return name if isinstance(name, str) else ""


def _ids(node: Node) -> Iterator[str]:
    if name := _id(node):
        yield name
    if not isinstance(node.value, str):
        for child in node.value.values() if isinstance(node.value, dict) else node.value:
            yield from _ids(child)


def _nodes(node: Node | None) -> list[Node]:
    return node.value if node and isinstance(node.value, list) else []


def _items(spot: WrittenValue) -> list[WrittenValue]:
    return [WrittenValue(spot.file, (*spot.path, index), node) for index, node in enumerate(_nodes(spot.node))]


def _element_list(file: str, document: Node) -> WrittenValue:
    if isinstance(document.value, list):
        return WrittenValue(file, (), document)
    return WrittenValue(file, ("elements",), schema.entries_of(document).get("elements", Node("", document.place)))


class DesignLayers:
    """The tree of a template's layers, across all its files. A template that cannot be read raises `Problem`."""

    def __init__(self, source: TemplateFiles) -> None:
        self.files, self.top = source.chain(), source.top
        document = source.document(self.top)
        self.own_list = _element_list(self.top, document)
        self.own_keys = document.value if isinstance(document.value, dict) else {}
        self.keys: dict[str, Node] = {}
        self.overrides: list[WrittenValue] = []
        homes: list[WrittenValue] = []
        for file in reversed(self.files):
            self.inherited_keys = self.keys
            self.inherited_ids = Counter(_ids(self.keys["elements"]) if "elements" in self.keys else ())
            for item in _items(_element_list(file, source.document(file))):
                (self.overrides if _id(item.node) in self.inherited_ids else homes).append(item)
            self.keys = source.merged(file)
        lists = (_element_list(file, source.document(file)) for file in source.texts)
        self._outermost = {item.node.place: item for listed in lists for item in _items(listed)}
        self.root = DesignLayer((), "group", {}, [WrittenValue(self.top, (), document)], self.top, listed=self.own_list)
        self._adopt(self.root, _nodes(self.keys.get("elements")), homes)

    def _adopt(self, parent: DesignLayer, nodes: list[Node], homes: list[WrittenValue]) -> None:
        for index, (node, home) in enumerate(zip(nodes, homes, strict=True)):
            shorthand = "row" if isinstance(node.value, list) else "text"
            entries = node.value if isinstance(node.value, dict) else {shorthand: node}
            kind = "include" if "include" in entries else next((key for key in entries if key in SETTINGS), "")
            through = parent.listed.file if parent.listed and parent.kind == "include" else home.file
            host = through if through in self.files else parent.host
            # Where one file overrides an id twice, only the last counts.
            heirs = self.files[: self.files.index(host)]
            changes = {each.file: each for each in self.overrides if each.file in heirs and _id(each.node) == _id(node)}
            layer = DesignLayer((*parent.address, index), kind, entries, [home, *changes.values()], host, parent)
            parent.children.append(layer)
            if kind == "include":
                layer.listed = _listed(layer)
                included = _nodes(schema.entries_of(entries[kind]).get("elements"))
                self._adopt(layer, included, [self._outermost[each.place] for each in included])
            elif layer.holds and (isinstance(entries[kind].value, list) or entries[kind].empty):
                layer.listed = _listed(layer)
                self._adopt(layer, _nodes(entries[kind]), _items(layer.listed))

    def at(self, address: Address) -> DesignLayer:
        layer = self.root
        for index in address:
            if not 0 <= index < len(layer.children):
                raise Problem("cannot-edit", "that element is no longer in the design", hint="select it again")
            layer = layer.children[index]
        return layer

    def can_override(self, layer: DesignLayer) -> bool:
        """Say whether the template's own file can change this inherited layer, and no other, by its id."""
        return layer.host != self.top and self.inherited_ids[layer.id] == 1


def _listed(layer: DesignLayer) -> WrittenValue:
    for spot in reversed(layer.mentions):
        if isinstance(spot.node.value, dict) and layer.kind in spot.node.value:
            return WrittenValue(spot.file, (*spot.path, layer.kind), spot.node.value[layer.kind])
    return layer.home  # A table's row may be written as a bare list.
