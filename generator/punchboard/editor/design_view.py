"""What the canvas, the layer tree and the inspector are told of a side."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from punchboard import geometry
from punchboard.diagnostics import Place, Problem
from punchboard.editor import forms
from punchboard.editor.design_files import is_built_in
from punchboard.editor.design_layers import DesignLayer, DesignLayers
from punchboard.editor.design_sides import DesignSide, Sources, open_side
from punchboard.editor.workspace import Workspace
from punchboard.geometry import Box, Path
from punchboard.language import schema
from punchboard.language.colors import Color
from punchboard.language.units import Length
from punchboard.language.yaml_nodes import Node
from punchboard.layout.element_map import Placed
from punchboard.layout.settings import STYLE
from punchboard.layout.shapes import shape_path
from punchboard.text.markup import plain_name
from punchboard.web.messages import JsonObject

MAX_TURNS = 60
"""The canvas is told of at most this many turns of one element's loops."""

_ONE_NAME = re.compile(r"\{\{\s*(?!loop\.)(?:\w+\.)?(\w+)\s*\}\}")


def view(workspace: Workspace, component_id: str, row: int, key: str) -> JsonObject:
    with workspace.drawing() as snapshot:
        side = open_side(snapshot, component_id, row, key)
        component, item = side.component, side.item
        shown: JsonObject = {
            "revision": workspace.shown.as_json()["edition"],
            "component": component.id,
            "row": row,
            "side": key,
            "repeats": side.key != key,
            "name": plain_name(item.name),
            "face": side.face and workspace.shown.offer(side.face),
            "columns": [{"name": each.name, "header": each.header or each.name} for each in component.table.columns],
            "parts": {role: column.name for role, column in component.roles.items()},
            "problems": [found.as_json() for found in side.diagnostics if found.severity != "note"],
            "version": "",
            "files": [],
            "root": None,
            "placed": [],
        }
    if side.found is None:
        return shown
    sources = Sources(workspace, snapshot.game, side)
    files = [{"name": file, "text": text, "builtIn": is_built_in(file)} for file, text in sources.files.texts.items()]
    shown |= {"version": sources.version, "files": files, "isNew": sources.is_new}
    try:
        layers = DesignLayers(sources.files)
    except Problem:
        return shown  # The same fault stopped the layout, so it is among the problems.
    placed = list(_Placing(side, layers).all())
    firsts = {tuple(each["at"]): each for each in reversed(placed)}
    return shown | {"root": _layer(layers, layers.root, firsts) | _own_keys(layers), "placed": placed}


def _own_keys(layers: DesignLayers) -> JsonObject:
    def values(keys: Mapping[str, Node]) -> JsonObject:
        return {key: forms.plain(node) for key, node in keys.items() if key != "elements"}

    return {"values": values(layers.own_keys), "inherited": values(layers.inherited_keys)}


def _layer(layers: DesignLayers, layer: DesignLayer, firsts: Mapping[tuple[int, ...], JsonObject]) -> JsonObject:
    written = {
        key: forms.plain(node) for key, node in layer.entries.items() if not (layer.listed and key == layer.kind)
    }
    if layer.kind == "include" and layer.listed:
        written["include"] = layer.listed.node.value
    borrowed = is_built_in(layer.home.file) or layers.can_override(layer)
    override = schema.entries_of(layer.mentions[-1].node) if borrowed and layer.mentions[-1].file == layers.top else {}
    own = {key: value for key, value in written.items() if not borrowed or (key != "id" and key in override)}
    first = firsts.get(layer.address, {})
    spot = layer.mentions[-1]
    return {
        "at": layer.address,
        "kind": layer.kind,
        "label": _label(layers, layer, first.get("content", "")),
        "values": own,
        "written": written,
        "inherited": {key: value for key, value in written.items() if key not in own} | first.get("settings", {}),
        "from": layer.home.file if layer.home.file != layers.top else None,
        "removed": layer.home.file != layers.top and layer.text("if").lower() == "false",
        "flows": layer.flows,
        "arrangement": layer.arrangement if layer.listed else None,
        "file": spot.file,
        "line": spot.node.place.line,
        "lines": sorted({(node.place.file, node.place.line or 0) for node in layer.entries.values()}),
        "children": [_layer(layers, child, firsts) for child in layer.children],
    }


def _label(layers: DesignLayers, layer: DesignLayer, content: str) -> str:
    """Call a layer by its id, or the column that it shows, or else by what it draws on this piece."""
    if layer.kind == "group" and layer.flows and not layer.children:
        return "Empty space"
    freed = layer.id.removesuffix("-2")  # A part that is freed from a look cannot keep its id, but keeps its name.
    source = "" if layer.holds else layer.text(layer.kind)
    column = _ONE_NAME.fullmatch(source.strip())
    included = str(layer.listed.node.value).rpartition("/")[2] if layer.listed and layer.kind == "include" else ""
    if name := (freed if freed in layers.inherited_ids else layer.id) or included or (column and column[1]):
        return re.sub(r"[-_]+", " ", name).capitalize()
    words = content or ("" if "{{" in source else source)
    if layer.kind == "shape" or not words:
        return {"rect": "Rectangle", "image": "Picture"}.get(
            words or layer.kind, (words or layer.kind or "Unknown").capitalize()
        )
    return re.sub(r":(?=[a-z])|(?<=[a-z]):(?!\w)", "", plain_name(words))[:40]


class _Placing:
    """Matches each placed part with its layer, and says how the canvas can take hold of it."""

    def __init__(self, side: DesignSide, layers: DesignLayers) -> None:
        self.side, self.layers = side, layers
        self.by_place: dict[Place, list[DesignLayer]] = defaultdict(list)
        self.turns: dict[DesignLayer, int] = defaultdict(int)
        self.count = 0
        for layer in list(layers.root.walk())[1:]:
            self.by_place[layer.place].append(layer)

    def all(self) -> Iterator[JsonObject]:
        if self.side.found and self.side.found.root:
            yield from self._walk(self.side.found.root, self.layers.root, None)

    def _walk(self, placed: Placed, layer: DesignLayer, parent: int | None) -> Iterator[JsonObject]:
        self.turns[layer] += 1
        if self.turns[layer] > MAX_TURNS:
            return
        index, self.count = self.count, self.count + 1
        yield {"at": layer.address, "parent": parent, **self._describe(placed)}
        for child in placed.children:
            matches = self.by_place[child.part.element.place] if self.side.files else layer.children
            if found := next((each for each in matches if each.parent and each.parent.arranger is layer), None):
                yield from self._walk(child, found, index)

    def _describe(self, placed: Placed) -> JsonObject:
        part, box, values = placed.part, placed.box, placed.part.values
        kind, angle = part.element.kind, values.get("rotate", 0)
        painted = isinstance(values.get("fill"), tuple) and getattr(values["fill"], "alpha", 1) > 0
        described = {
            "box": _short(box),
            "inner": _short(placed.inner),
            "frame": _short(box),
            "matrix": placed.to_face,
            "angle": angle,
            "grip": "box",
            "solid": painted or bool(part.content),
            "content": part.content[:200] or values.get("shape", ""),
            "settings": _settings({**part.style._asdict(), "bold": part.style.weight >= 600}, STYLE)
            | _settings(values, values),
        }
        if kind != "shape" or not (path := self._path(placed)):
            return described
        described |= {"solid": painted and values["shape"] != "line", "outline": _corners(path)}
        if values["shape"] in ("outline", "path") or "points" in values:
            # These do not fill their box, so the handles go round what they draw.
            grip = values["shape"] if values["shape"] in ("outline", "path") else "points"
            matrix = placed.turned_to_face
            described |= {"grip": grip, "frame": _short(geometry.bounds(path)), "matrix": matrix, "angle": 0}
        return described

    def _path(self, placed: Placed) -> Path:
        values, found, face = placed.part.values, self.side.found, self.side.face
        assert found and found.root and face
        inset = values.get("inset", 0)
        if values["shape"] == "outline":
            return geometry.outline(face.shape, found.root.box, -inset)
        try:
            return shape_path(values["shape"], values, placed.box.grown(-inset))
        except Problem:
            return ()


def _short(box: Box) -> list[float]:
    return [round(amount, 3) for amount in box]


def _corners(path: Path) -> list[list[float]]:
    """A curve's control points lie near enough to it for a click."""
    points = geometry.points_of(path)
    closed = points[:1] if path[-1].kind == "close" else []
    return [[round(x, 2), round(y, 2)] for x, y in [*points[:400], *closed]]


def _settings(values: Mapping[str, Any], keys: Mapping[str, Any]) -> JsonObject:
    """Pick the values that a form can show as they are. They stand in for formulas, and for what containers give."""
    shown: JsonObject = {}
    for key, value in values.items():
        if key not in keys:
            continue
        if isinstance(value, Color):
            shown[key] = str(value)
        elif isinstance(value, Length) and not value.share:
            shown[key] = round(value.mm, 2)
        elif isinstance(value, str | int | float):
            shown[key] = round(value, 2) if isinstance(value, float) else value
    return shown
