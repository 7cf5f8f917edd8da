"""One side of one piece, opened for designing: its face, its element map, and the files that it is made from."""

import hashlib
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from punchboard.diagnostics import Diagnostic, Problem, quote
from punchboard.editor.design_files import TemplateFiles, is_built_in
from punchboard.editor.new_files import numbered
from punchboard.editor.workspace import Conflict, Edit, Workspace
from punchboard.edits import yaml_text
from punchboard.edits.text_file import LINE_END, editing, read_text, with_line_ends_of
from punchboard.files.picture_index import PICTURE_NAME
from punchboard.files.writing import safe_name
from punchboard.game.model import Component, Game, Item
from punchboard.language.expressions import Phrase
from punchboard.language.units import Size
from punchboard.language.values import show
from punchboard.layout.element_map import ElementMap
from punchboard.layout.face import Face
from punchboard.layout.folded.boxes import box_net
from punchboard.layout.pieces import table_sides
from punchboard.layout.templates import built_in_templates
from punchboard.preview.snapshot import GameSnapshot


@dataclass
class DesignSide:
    component: Component
    item: Item
    key: str
    """This is `front` or `back`. A back that repeats the front is opened as the front."""
    face: Face | None = None
    found: ElementMap | None = None
    files: dict[str, Path] = field(default_factory=dict)
    """These are the template's file and those that it extends. A side that is a picture has none."""
    diagnostics: list[Diagnostic] = field(default_factory=list)

    @property
    def choice(self) -> Phrase | None:
        return self.component.front if self.key == "front" else self.component.back


def find_design(snapshot: GameSnapshot, component: str, row: int) -> tuple[Component, Item]:
    design = snapshot.design_of(snapshot.key_of(component, row))
    if design is None:
        raise Problem("no-piece", "there is no such piece to show", hint="add a row to its table")
    return design


@lru_cache(maxsize=1)
def open_side(snapshot: GameSnapshot, component: str, row: int, key: str) -> DesignSide:
    """The last side is kept, since an edit starts from the one on show. Call this within `Workspace.drawing`."""
    return lay_out(snapshot, *find_design(snapshot, component, row), key)


def lay_out(snapshot: GameSnapshot, component: Component, item: Item, key: str) -> DesignSide:
    """Lay out one side of a piece, and find its template's files. Call this within `Workspace.drawing`."""
    repeats = component.back is not None and component.back.source == "front"
    side = DesignSide(component, item, "front" if repeats else key)
    if component.kind == "supply":
        return side
    with snapshot.mapping() as (layout, side.diagnostics):
        if component.kind == "board":
            side.face = table_sides(layout, component, item, snapshot.seatings)[side.key == "back"]
        else:
            net = box_net(snapshot.game, component, snapshot.seatings) if component.kind == "box" else None
            size = Size(*net.panel("front").box[2:]) if net else None
            side.face = (layout.front if side.key == "front" else layout.back)(component, item, size)
        unnamed = component.kind == "board" and side.choice and side.choice.source.lower() == "none"
        if side.face and layout.maps and not unnamed:
            side.found = layout.maps[0]
            side.files = layout.assets.templates.lineage(side.found.template)
    side.diagnostics = list(dict.fromkeys(side.diagnostics))
    return side


class Sources:
    """The texts of a side's template as they are on disk, with LF line ends.

    A side that has no template of the game's own is given one here, which is saved only with its first change.
    """

    def __init__(self, workspace: Workspace, game: Game, side: DesignSide) -> None:
        self.workspace, self.side = workspace, side
        self._saved: dict[str, bytes | None] = {}
        top = next(iter(side.files), None)
        self.is_new = top is None or is_built_in(top)
        self._new_choice: str | None = None
        """Once the new template is saved, `front:` or `back:` must say this."""
        self.hidden_look: str | None = None
        """The game has a template with this look's name, so a new template cannot name the look to extend it."""
        top, text = self._begin(game) if self.is_new or top is None else (top, self._read(top))
        self.files = TemplateFiles(game.folder, top, text, self._read, self.hidden_look)
        with suppress(Problem):  # The same fault stops the layout, so it is shown from there.
            self.files.chain()
        self.version = hashlib.sha256(repr(self.files.texts).encode("utf-8", "replace")).hexdigest()[:16]

    def _read(self, file: str) -> str:
        self._saved[file] = self.workspace.read(file)
        return LINE_END.sub("\n", read_text(self._saved[file], file).text)

    def _begin(self, game: Game) -> tuple[str, str]:
        """Choose the new template's file, and the text with which it draws what the side draws now."""
        side, choice, taken = self.side, self.side.choice, own_templates(game)
        name = self._new_choice = _unused(side, {*taken, *built_in_templates()})
        if not side.files:
            assert choice
            picture = {"id": "picture", "image": choice.source, "fit": "cover"}
            return f"templates/{name}.yaml", yaml_text.set_value("", ("elements",), [picture])
        look = next(iter(side.files.values())).stem
        if choice and not choice.constant:
            if choice.name and side.item.values.get(choice.name) == "":
                self._new_choice = f"{{{{ {choice.name} or '{name}' }}}}"
            else:  # Each row chooses its look, and a game's file takes the place of the built-in one of its name.
                name, self._new_choice = look, None
        self.hidden_look = look if look in taken else None
        return f"templates/{name}.yaml", f"extends: {look}\n"

    def edits(self, changed: Mapping[str, str]) -> dict[str, Edit]:
        """Turn new texts into edits for the workspace, which refuse a file that has changed since it was read."""
        edits = {file: self._replacing(file, text) for file, text in changed.items()}
        if edits and self.is_new:
            self._require_pictures()
            if self._new_choice:
                edits[self.workspace.game_file] = choosing(
                    self.workspace, self.side.component, {(self.side.key,): self._new_choice}
                )
        return edits

    def _replacing(self, file: str, text: str) -> Edit:
        write = editing(file, lambda old: with_line_ends_of(old, text))

        def edit(data: bytes | None) -> bytes:
            if data != self._saved.get(file):
                raise Conflict(f"{quote(file, 200)} has been changed in another program")
            return write(data)

        return edit

    def _require_pictures(self) -> None:
        choice = self.side.choice
        if not self.side.files and choice and choice.name:
            cells = (show(item.values.get(choice.name, "")) for item in self.side.component.items)
            if not all(PICTURE_NAME.fullmatch(cell) for cell in cells if cell):
                message = "this side is a picture on some rows and a design on others"
                raise Problem("cannot-edit", message, hint="step to a row that has a design, or choose a look for all")


def own_templates(game: Game) -> list[str]:
    files = game.folder.files_in("templates") or ()
    return sorted({Path(file).stem.lower() for file in files if file.lower().endswith((".yaml", ".yml"))})


def _unused(side: DesignSide, taken: set[str]) -> str:
    stem = re.sub(r"[\W_]+", "-", side.component.id.lower()).strip("-")[:60] or "design"
    stem += "-back" if side.key == "back" else ""
    return next(name for name in numbered(safe_name(stem)) if name not in taken and name != "none")


def choosing(
    workspace: Workspace, component: Component, values: Mapping[tuple[str, ...], object]
) -> Callable[[bytes | None], bytes]:
    """Make the edit of game.yaml that sets some keys of a component. None removes a key."""

    def change(text: str) -> str:
        own = ("components", component.id)
        if component.id not in (yaml_text.get_value(text, own[:1]) or {}):
            raise Conflict(f"{quote(component.id)} is no longer in {workspace.game_file}")
        for path, value in values.items():
            if value is not None:
                text = yaml_text.set_value(text, (*own, *path), value)
                continue
            text = yaml_text.delete(text, (*own, *path))
            if len(path) > 1 and not yaml_text.get_value(text, (*own, path[0])):
                text = yaml_text.delete(text, (*own, path[0]))
        return text

    return editing(workspace.game_file, change)
