"""An import under way: a game in a scratch folder, made again at each correction until the designer keeps it."""

import hashlib
import threading
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from zipfile import is_zipfile

from punchboard.diagnostics import Problem, quote
from punchboard.editor import file_kinds
from punchboard.editor.start import samples, shelf
from punchboard.editor.start.decks import Deck, describe_columns, notes_on
from punchboard.edits import yaml_text
from punchboard.files.cache import write_note
from punchboard.files.picture_index import COMMON_SUFFIXES
from punchboard.files.reading import read_bytes
from punchboard.files.writing import OutputFile, safe_name, write_files
from punchboard.game.loading import GAME_FILES
from punchboard.game.model import Component
from punchboard.game.parameters import RESERVED
from punchboard.game.sheet_links import parse_link
from punchboard.language.units import parse_size
from punchboard.language.values import variable_name
from punchboard.preview.pieces import finding
from punchboard.preview.state import PreviewState
from punchboard.project.download import download
from punchboard.tables.reading import TABLE_SUFFIXES, card_sheets
from punchboard.tables.workbooks import sheet_names
from punchboard.web.messages import JsonObject

MAX_FILES = 5000
MAX_BYTES = 2 * 2**30
MAX_DECKS = 100


class ImportDraft:
    """The files and choices of one import. Hold `lock` while using it."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._scratch = TemporaryDirectory(prefix="punchboard-import-", ignore_cleanup_errors=True)
        self.folder = Path(self._scratch.name).resolve()
        self.decks: list[Deck] = []
        self.look, self.size = samples.ALL_LOOKS[0], ""
        self.link: str | None = None
        self._sizes: dict[str, int] = {}
        self._shown: PreviewState | None = None
        self._ids: dict[int, str] = {}
        """These are the names of the decks' components, by each deck's position."""
        self._edition = 0

    def close(self) -> None:
        with self.lock:
            self._scratch.cleanup()

    def add_file(self, given: str, data: bytes) -> None:
        """Take a table or a picture. A picture keeps the folders that it was dropped in, or else goes into `art`."""
        *folders, last = PurePosixPath(given.replace("\\", "/")).parts or [""]
        suffix = PurePosixPath(last).suffix.lower()
        name = safe_name(PurePosixPath(last).stem) + suffix
        if name.lower() in GAME_FILES:
            raise Problem("bad-upload", "this is a game already", hint='use "Open a folder" to work on it where it is')
        if suffix in (".xls", ".numbers"):
            raise Problem("bad-upload", f"{quote(name)} cannot be read", hint="save or export it as XLSX or CSV")
        if suffix not in TABLE_SUFFIXES:
            file_kinds.check(name, data, (*COMMON_SUFFIXES, *TABLE_SUFFIXES))
            name = "/".join([*([safe_name(folder) for folder in folders[-4:]] or ["art"]), name])
        if len(self._sizes) >= MAX_FILES or sum(self._sizes.values()) + len(data) > MAX_BYTES:
            message = f"an import takes at most {MAX_FILES:,} files, and {MAX_BYTES // 2**30} GB"
            raise Problem("too-large", message, hint="add the other pictures in the editor")
        self._sizes[name] = len(data)
        write_files(self.folder, [OutputFile(name, data)], force=True)
        for deck in self.decks:
            deck.files = None  # A new picture may show which column holds the art.
        self._shown = None
        if suffix in TABLE_SUFFIXES:
            self.add_table(self.folder / name)

    def add_link(self, link: str) -> None:
        self.add_file("cards.xlsx", download(parse_link(link).export_path("xlsx")))
        self.link = link.strip()

    def add_table(self, path: Path) -> None:
        data = read_bytes(path, path.name)
        sheets = sheet_names(data, path.name) if is_zipfile(path) else []
        likely = card_sheets(path, path.name) or sheets[:1]
        self.decks = [deck for deck in self.decks if deck.table != path]
        # A text file that comes with a spreadsheet is more likely a note than a second deck.
        wanted = not self.decks or path.suffix.lower() not in (".txt", ".yaml", ".yml")
        self.decks += [Deck(path, sheet, sheet in likely) for sheet in sheets] or [Deck(path, None, wanted)]
        del self.decks[MAX_DECKS:]
        self._shown = None

    def choose(self, asked: JsonObject) -> None:
        """Make one correction: to the look, the size, or one deck's inclusion, reading or columns."""
        if "look" in asked:
            self.look = samples.find_look(asked["look"])
        if "size" in asked:
            parse_size(asked["size"] or "poker")
            self.size = asked["size"]
        if "deck" in asked:
            deck = self.decks[asked["deck"]]
            deck.included = bool(asked.get("included", deck.included))
            if "reading" in asked:
                deck.read_as(asked["reading"], asked["value"])
            if "part" in asked and (component := self._component(asked["deck"])):
                deck.give_part(component, asked["column"], asked["part"])
        self._shown = None

    def _files(self, title: str, linked: bool = False) -> dict[str, str]:
        """Write game.yaml and the templates for the decks that are included and can be read."""
        for deck in self.decks:
            if deck.included:
                deck.prepare(self.folder)
        decks = {index: deck for index, deck in enumerate(self.decks) if deck.included and deck.files}
        self._ids, files, entries = {}, dict[str, str](), dict[str, JsonObject]()
        for index, deck in decks.items():
            name = self._ids[index] = _component_name(deck.label, list(entries)) if len(decks) > 1 else "cards"
            entries[name] = entry = deck.entry()
            entry["front"] = self._front(deck, files)
            entry["size"] = self.size or self.look.size
            if "back" in entry:
                entry["back"] = self.look.back
            if len(decks) > 1:
                entry["title"] = deck.label
            if linked and self.link:
                entry["data"] = {**entry["data"], "link": self.link}
        if not decks:
            return {}
        game = (next(iter(decks.values())).files or {})["game.yaml"]
        if (first := next(iter(entries))) != "cards":
            game = yaml_text.rename_key(game, ["components", "cards"], first)
        game = yaml_text.set_value(game, ["components"], entries)
        return {"game.yaml": yaml_text.set_value(game, ["title"], title), **files}

    def _front(self, deck: Deck, files: dict[str, str]) -> str:
        """Add the deck's template to `files`, and return its name. Decks that start from the same face share one."""
        text = (deck.files or {})[samples.TEMPLATE]
        if self.look is not samples.ALL_LOOKS[0]:
            text = samples.template_of(self.look.name)
        base = yaml_text.get_value(text, ["extends"])
        for path, other in files.items():
            if yaml_text.get_value(other, ["extends"]) == base:
                return PurePosixPath(path).stem
        name = f"card-{len(files) + 1}" if files else "card"
        files[f"templates/{name}.yaml"] = text
        return name

    @property
    def title(self) -> str:
        stem = self.decks[0].table.stem if self.decks else ""
        words = " ".join(stem.replace("_", " ").replace("-", " ").split())
        if words.lower() in ("", "cards", "deck", "data", "game"):
            return "My Game"
        return words.title() if words.islower() else words

    def _game(self) -> PreviewState | None:
        if self._shown is None and (files := self._files(self.title)):
            write_files(self.folder, _as_files(files), force=True)
            self._shown = samples.shown(self.folder / "game.yaml")
            self._edition += 1
        return self._shown

    def _component(self, deck: int) -> Component | None:
        state = self._game()
        return state.snapshot.game.components.get(self._ids.get(deck, "")) if state and state.snapshot else None

    def picture(self, deck: int, row: int, width: int, back: bool) -> bytes | None:
        state, component = self._game(), self._component(deck)
        if not (state and state.snapshot and component):
            return None
        return samples.picture(state, state.snapshot.key_of(component.id, row), width, back)

    def as_json(self) -> JsonObject:
        self._game()
        return {
            "title": self.title,
            "look": self.look.name,
            "size": self.size,
            "linked": self.link is not None,
            "edition": f"{self.folder.name}-{self._edition}",
            "pictures": sum(path.suffix.lower() in COMMON_SUFFIXES for path in self.folder.rglob("*")),
            "decks": [self._describe(index, deck) for index, deck in enumerate(self.decks)],
        }

    def _describe(self, index: int, deck: Deck) -> JsonObject:
        state, component = self._game(), self._component(index)
        rows = component.table.rows if component else ()
        names = {item.index: item.name for item in component.items} if component else {}
        return {
            "label": deck.label,
            "file": deck.table.name,
            "workbook": deck.sheet is not None,
            "included": deck.included,
            "reading": deck.reading,
            "trouble": finding(deck.trouble) if deck.included and deck.trouble else None,
            "notes": notes_on(state.snapshot, component) if state and state.snapshot and component else [],
            "columns": describe_columns(component) if component else [],
            "names": [names.get(row, "") for row in range(len(rows))],
            "pieces": sum(row.count for row in rows),
            "size": component.size if component else None,
            "backs": bool(component and component.back),
        }

    def keep(self, title: str, linked: bool) -> Path:
        """Make the game in the folder for new games, and return its folder."""
        own = self._files(title, linked)
        if not own:
            raise Problem("empty-table", "there is no list of cards to make a game from", hint="choose a sheet")
        tables = {self.decks[index].table.name for index in self._ids}
        paths = {path.relative_to(self.folder).as_posix(): path for path in self.folder.rglob("*") if path.is_file()}
        wanted = (name for name, path in paths.items() if name in tables or path.suffix.lower() not in TABLE_SUFFIXES)
        copied = [OutputFile(name, paths[name].read_bytes()) for name in sorted(wanted)]
        folder = shelf.create(title, [*_as_files(own), *copied])
        if linked and self.link:  # This tells `pull` that the file holds no edits to be set aside.
            sheet = (folder / "cards.xlsx").resolve()
            write_note("pulls", sheet, hashlib.sha256(sheet.read_bytes()).digest())
        return folder


def _as_files(texts: dict[str, str]) -> list[OutputFile]:
    return [OutputFile(name, text.encode(errors="replace")) for name, text in texts.items()]


def _component_name(label: str, taken: list[str]) -> str:
    name = variable_name(label)
    name = name if name.isidentifier() else f"cards_{name}".rstrip("_")
    while name in (*taken, *RESERVED, "hand_size"):
        name += "_cards"
    return name
