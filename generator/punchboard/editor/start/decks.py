"""One table or sheet of an import, with the designer's corrections to how it is read."""

from dataclasses import dataclass, field
from pathlib import Path

from punchboard.diagnostics import Diagnostic, GameError, Problem, Report
from punchboard.editor.hints import without_flags
from punchboard.editor.start.samples import TEMPLATE
from punchboard.edits import yaml_text
from punchboard.files.writing import OutputFile, write_files
from punchboard.game.columns import PARTS
from punchboard.game.flags import load_flags
from punchboard.game.loading import LoadOptions
from punchboard.game.model import Component
from punchboard.language.values import show
from punchboard.preview.pieces import concerned, finding
from punchboard.preview.snapshot import GameSnapshot
from punchboard.preview.state import DRAWING
from punchboard.project.from_table import from_table
from punchboard.web.messages import JsonObject

READING = ("header", "separator", "encoding", "decimal")
_CARDS_CHECKED = 8
_MOST_NOTES = 20
_SHARED_PARTS = ("text", "value", "hidden")


class _Patient(Report):
    """A slip in one cell does not stop an import, since the editor is the easiest place to mend it."""

    def stop_if_failed(self) -> None:
        pass


@dataclass
class Deck:
    table: Path
    sheet: str | None
    included: bool
    reading: dict[str, str] = field(default_factory=dict)
    parts: dict[str, str] = field(default_factory=dict)
    """Once one guess has been corrected this holds every column's part, by name, so that no other guess shifts."""
    files: dict[str, str] | None = None
    """These are game.yaml and the template, as `new --from` writes them for this table alone."""
    trouble: Diagnostic | None = None
    """This says why the table cannot be read."""

    @property
    def label(self) -> str:
        return self.sheet or self.table.stem

    def read_as(self, key: str, value: str) -> None:
        if key not in READING:
            raise ValueError(key)
        self.reading = {name: text for name, text in {**self.reading, key: value}.items() if text}
        self.parts, self.files = {}, None

    def give_part(self, component: Component, name: str, part: str) -> None:
        if part not in PARTS:
            raise ValueError(part)
        self.parts = {column.name: its for column, its in component.parts.items()}
        if part not in _SHARED_PARTS:
            self.parts = {other: "value" if its == part else its for other, its in self.parts.items()}
        self.parts[name] = part
        self.files = None

    def prepare(self, folder: Path) -> None:
        """Read the table, and copy it and its pictures into `folder` if they are elsewhere."""
        if self.files is not None:
            return
        self.files, self.trouble = {}, None
        try:
            made = from_table(folder, str(self.table), self._options(), _Patient())
        except Problem as problem:
            self.trouble = problem.diagnostic
        except GameError as error:
            self.trouble = next(found for found in error.diagnostics if found.severity == "error")
        else:
            own: list[OutputFile] = [file for file in made if file.name in ("game.yaml", TEMPLATE)]
            self.files = {file.name: file.data.decode() for file in own}
            write_files(folder, (file for file in made if file not in own and not (folder / file.name).exists()))

    def _options(self) -> LoadOptions:
        columns = {part: [name for name, its in self.parts.items() if its == part] for part in PARTS}
        chosen = {part: names or ["none"] for part, names in columns.items() if part not in ("value", "hidden")}
        chosen |= {part: columns[part] for part in ("value", "hidden") if columns[part]}
        settings: JsonObject = {"sheet": self.sheet, **self.reading}
        return load_flags(columns=chosen if self.parts else None, **settings)

    def entry(self) -> JsonObject:
        """Return the deck's entry under `components:`."""
        return dict(yaml_text.get_value((self.files or {})["game.yaml"], ["components", "cards"]))


def describe_columns(component: Component) -> list[JsonObject]:
    described = []
    for column in component.table.columns:
        cells = (show(row.values[column.name]) for row in component.table.rows)
        described.append(
            {
                "name": column.name,
                "header": column.header or f"Column {column.letter or column.name}",
                "part": component.parts.get(column, "value"),
                "sample": next(filter(None, cells), "")[:120],
                "why": component.left_off.get(column),
            }
        )
    return described


def notes_on(snapshot: GameSnapshot, component: Component) -> list[JsonObject]:
    """List what is wrong with a deck's table, and with its first few cards, such as a picture that is missing."""
    with DRAWING:
        drawn = [snapshot.sides(snapshot.key_of(component.id, row)) for row in range(_CARDS_CHECKED)]
    in_table = [each for each in snapshot.game.diagnostics if each.place and each.place.file == component.table.file]
    own = [
        each
        for each, keys in concerned(in_table, snapshot.pieces).items()
        if not keys or any(snapshot.pieces[key].component is component for key in keys)
    ]
    found = dict.fromkeys([*own, *(each for sides in drawn for each in sides.diagnostics)])
    return [without_flags(finding(each)) for each in found if each.severity != "note"][:_MOST_NOTES]
