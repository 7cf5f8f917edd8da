"""Finding a template, joining it with those it extends and includes, and compiling it once."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from punchboard.diagnostics import Place, Problem, Report, quote, suggest
from punchboard.files.reading import BUILT_IN, TEMPLATES, Folder
from punchboard.language import schema
from punchboard.language.schema import Key
from punchboard.language.units import PIECE_SIZES, Size, parse_size, pixels_at
from punchboard.language.yaml_nodes import Node, read_yaml
from punchboard.layout.elements import Compiler, Element
from punchboard.layout.keys import Colors
from punchboard.layout.settings import BACKGROUND, CONTAINERS, SETTINGS, STYLE

MAX_EXTENDS = 20
MAX_INCLUDES = 200
"""One template may hold this many includes, counting those in the templates that it includes."""

_FACES = TEMPLATES / "faces"
_PARTS = _FACES / "parts"
"""Only the built-in faces can include or extend these, so they are free to change."""
_KINDS = (*SETTINGS, "include")
_HOLDERS = (*CONTAINERS, "include", "elements")
"""Elements stand inside these keys."""
_DRAWN_FOR = schema.described_as(schema.unread({"type": "string"}), schema.size(parse_size, PIECE_SIZES))
_LET = schema.described_as(schema.unread({"type": "object"}), schema.map_of(schema.unread({}, "data")))
_DPI = schema.whole(10, 10_000)
TEMPLATE_KEYS: schema.Keys = {
    "extends": Key(schema.unread({"type": "string"}, "template"), "a template to draw first and build on"),
    "drawn_for": Key(_DRAWN_FOR, "the size it was measured for; it scales to any other"),
    "dpi": Key(schema.described_as(schema.unread(_DPI.json), _DPI), "how many px make an inch, for lengths in pixels"),
    "let": Key(_LET, "names for values that its elements use"),
    "style": Key(schema.unread({"type": "object"}), "text settings for all its elements"),
    "background": Key(schema.unread({}, "paint"), BACKGROUND.doc),
    "elements": Key(schema.unread({"type": "array"}), "what to draw, from the bottom up"),
}


@dataclass(frozen=True, eq=False)
class Template:
    root: Element
    """The root is a group that fills the piece."""
    names: frozenset[str]
    """These are the variables that the template mentions."""
    drawn_for: Size | None = None
    braced: Mapping[str, Place] = field(default_factory=dict)
    """These words stand in single braces in its texts, where double ones may have been meant."""
    base: str | None = None
    """This names the built-in face that the template is, or that it extends in the end."""


def built_in_templates() -> list[str]:
    return sorted(path.stem for path in _FACES.glob("*.yaml"))


class Templates:
    """Finds a template by name among the game's own, and failing that among the built-in ones."""

    def __init__(self, folder: Folder, colors: Colors, report: Report) -> None:
        self.folder, self.colors, self.report = folder, colors, report
        self._compiled: dict[tuple[str, bool], Template] = {}
        self._built_in_files: set[str] = set()
        self._includes = 0
        self._parents: dict[str, str] = {}
        self._paths: dict[str, Path] = {}

    def lineage(self, template: Template) -> dict[str, Path]:
        """List a template's file and then those that it extends, as places name them. A picture has none."""
        files: dict[str, Path] = {}
        shown = template.root.place.file
        while shown in self._paths and shown not in files:
            files[shown] = self._paths[shown]
            shown = self._parents.get(shown, "")
        return files

    def get(self, name: str, built_in: bool = False) -> Template:
        """With `built_in`, a game's template of the same name is passed over."""
        if (name, built_in) not in self._compiled:
            path, shown = self._find(name, built_in)
            self._includes = 0
            try:
                keys = self._read(path, shown, ())
            except Problem as problem:
                self.report.add(problem.at(Place(shown)).diagnostic)
                keys = {}
            self._compiled[name, built_in] = self._compile(keys, Place(shown, 1))
        return self._compiled[name, built_in]

    def _find(self, name: str, built_in: bool) -> tuple[Path, str]:
        stem = re.sub(r"(?i)\.ya?ml$", "", name.strip())
        if not built_in:
            for candidate in f"templates/{stem}.yaml", f"templates/{stem}.yml", name:
                if candidate.lower().endswith((".yaml", ".yml")) and (path := self.folder.find(candidate)):
                    return path, self.folder.show(path)
        if stem.lower() in built_in_templates():
            return _FACES / f"{stem.lower()}.yaml", f"{BUILT_IN}{stem.lower()}.yaml"
        own = [
            Path(file).stem
            for file in self.folder.files_in("templates") or ()
            if file.lower().endswith((".yaml", ".yml"))
        ]
        hint = suggest(stem, dict.fromkeys([*own, *built_in_templates()]), "templates")
        hint += f"{' If not,' if hint.endswith('?') else '; or'} make the file templates/{stem}.yaml"
        raise Problem("unknown-template", f"there is no template {quote(name)} in templates/ or built in", hint=hint)

    def _document(self, path: Path, shown: str) -> Node:
        return read_yaml(path, shown, self.report)

    def _read(self, path: Path, shown: str, heirs: tuple[Path, ...]) -> dict[str, Node]:
        """Read a template's keys, with all that it extends and includes. `heirs` are the templates that led here."""
        self._paths[shown] = path
        if _FACES in path.parents:
            self._built_in_files.add(shown)
        document = self._document(path, shown)
        if isinstance(document.value, list):
            document = Node({"elements": document}, document.place)
        keys: dict[str, Node] = schema.read_keys(document, TEMPLATE_KEYS, self.report)
        if "elements" in keys:
            keys["elements"] = self._with_includes(keys["elements"], shown, (*heirs, path))
        if "extends" in keys:
            keys = extend(self._named(keys.pop("extends"), "extend", shown, (*heirs, path)), keys)
        if path.parent == _FACES:
            keys.setdefault("base", Node(path.stem, document.place))
        return keys

    def _named(self, node: Node, verb: str, shown: str, heirs: tuple[Path, ...]) -> dict[str, Node]:
        """Read the template that the last of `heirs` names in order to extend or include it."""
        path = heirs[-1]
        try:
            name = schema.text_of(node)
            if _FACES in path.parents and name.startswith("parts/"):
                other, other_shown = _PARTS / f"{Path(name).name}.yaml", f"{BUILT_IN}{name}.yaml"
            else:
                # A game's card.yaml may extend the built-in card.
                namesake = name.lower() == path.stem.lower() and name.lower() in built_in_templates()
                other, other_shown = self._find(name, _FACES in path.parents or namesake)
        except Problem as problem:
            raise problem.at(node.place) from None
        if other in heirs or len(heirs) > MAX_EXTENDS + 1:
            message = f"{shown} {verb}s itself" if other in heirs else f"too many templates {verb} each other"
            raise Problem("bad-template", message, node.place, "move what they share into a template of its own")
        if verb == "extend":
            self._parents[shown] = other_shown
        return self._read(other, other_shown, heirs)

    def _with_includes(self, node: Node, shown: str, heirs: tuple[Path, ...]) -> Node:
        """Replace the name after each `include:`, at any depth, with the keys of the template that it names."""
        if isinstance(node.value, str):
            return node
        if isinstance(node.value, list):
            return replace(node, value=[self._with_includes(child, shown, heirs) for child in node.value])
        entries = dict(node.value)
        for key in CONTAINERS:
            if key in entries:
                entries[key] = self._with_includes(entries[key], shown, heirs)
        if "include" in entries:
            name = entries["include"]
            self._includes += 1
            if self._includes > MAX_INCLUDES:
                message = f"this template includes more than {MAX_INCLUDES} others"
                raise Problem("too-large", message, name.place, "repeat an include with for:")
            if "{{" in schema.text_of(name):
                hint = "write an include for each choice, and give each an if:"
                raise Problem("bad-value", "include needs a template's name, without {{ }}", name.place, hint)
            entries["include"] = replace(name, value=self._named(name, "include", shown, heirs))
        return replace(node, value=entries)

    def _compile(self, keys: dict[str, Node], place: Place) -> Template:
        """`keys` are those of `TEMPLATE_KEYS`, with `extends` already merged in."""
        compiler = Compiler(self.colors, self.report, self._built_in_files)
        root = Element("group", place, built_in=place.file in self._built_in_files)
        drawn_for = dpi = None
        if "dpi" in keys:
            with self.report.catching(keys["dpi"].place):
                dpi = _DPI.read(keys["dpi"], self.report)
        for key, node in keys.items():
            with self.report.catching(node.place), pixels_at(dpi):
                if key == "elements":
                    root.children = compiler.elements(node)
                elif key == "let":
                    root.let = compiler.let(node)
                elif key == "background":
                    compiler.setting(root, "fill", BACKGROUND, node)
                elif key == "drawn_for":
                    drawn_for = parse_size(schema.text_of(node))
                elif key == "style":
                    self._style(compiler, root, node)
        return Template(
            root,
            frozenset(compiler.names),
            drawn_for,
            compiler.braced,
            base=schema.text_of(keys["base"]) if "base" in keys else None,
        )

    def _style(self, compiler: Compiler, root: Element, node: Node) -> None:
        known = {name: key._replace(form=schema.unread({})) for name, key in STYLE.items()}
        for name, child in schema.read_keys(node, known, self.report).items():
            with self.report.catching(child.place):
                compiler.setting(root, name, STYLE[name], child)


def extend(parent: dict[str, Node], own: dict[str, Node]) -> dict[str, Node]:
    """An element with the id of one of the parent's changes it in place; the others are drawn on top."""
    keys = parent | own
    for key in {"let", "style"} & parent.keys() & own.keys():
        keys[key] = replace(own[key], value=schema.entries_of(parent[key]) | schema.entries_of(own[key]))
    if "elements" in parent and "elements" in own:
        known = set(_ids(parent["elements"]))
        changes = {_id(node): node for node in schema.items_of(own["elements"]) if _id(node) in known}
        added = [node for node in schema.items_of(own["elements"]) if _id(node) not in known]
        for node in added:
            if (name := _id(node)) and not any(kind in schema.entries_of(node) for kind in _KINDS):
                message = f"the extended template has no element with the id {quote(name)}"
                raise Problem("bad-element", message, node.place, suggest(name, sorted(known), "ids"))
        keys["elements"] = replace(
            own["elements"], value=[*schema.items_of(_changed(parent["elements"], changes)), *added]
        )
    return keys


def _id(node: Node) -> str | None:
    return schema.text_of(node.value["id"]) if isinstance(node.value, dict) and "id" in node.value else None


def _ids(node: Node) -> Iterator[str]:
    if name := _id(node):
        yield name
    if not isinstance(node.value, str):
        children = node.value.values() if isinstance(node.value, dict) else node.value
        for child in children:
            yield from _ids(child)


def _changed(node: Node, changes: dict[str | None, Node]) -> Node:
    """Apply changes by id at any depth. An element that changes its kind keeps only its position and size."""
    if isinstance(node.value, list):
        return replace(node, value=[_changed(child, changes) for child in node.value])
    if isinstance(node.value, str):
        return node
    entries = {key: _changed(child, changes) if key in _HOLDERS else child for key, child in node.value.items()}
    if change := changes.get(_id(node)):
        own = schema.entries_of(change)
        if any(kind in own and kind not in entries for kind in _KINDS):
            entries = {key: child for key, child in entries.items() if key in ("box", "width", "height", "grow")}
        entries |= own
    return replace(node, value=entries)
