"""What the page shows: the newest snapshot that loads, and the last good picture of whatever a save has broken."""

import secrets
import threading
import time
from collections.abc import Sequence

from punchboard.diagnostics import Diagnostic, Report
from punchboard.game.model import Component
from punchboard.layout.face import Face
from punchboard.preview.pictures import Pictures
from punchboard.preview.pieces import finding
from punchboard.preview.snapshot import GUIDE_BLEED, PAGE, GameSnapshot, Subject, surviving
from punchboard.web.messages import JsonObject
from punchboard.web.news import News

DRAWING = threading.RLock()
"""Neither layout nor PDFium is thread-safe, so whoever uses them holds this."""


class PreviewState:
    """Any thread may call its methods."""

    def __init__(self, subject: Subject, news: News | None = None, editing: bool = False) -> None:
        self.subject, self.news = subject, news or News()
        self.editing = editing
        """An editor must show a game with errors too, so it falls behind only if they cost it a component."""
        self._pictures = Pictures()
        self._saves = 0
        self.last_drawn = 0.0
        """This is when the page last asked for something, by the monotonic clock."""
        self.snapshot: GameSnapshot | None = None
        self._sound: GameSnapshot | None = None
        """This is the last snapshot whose templates had no errors."""
        self._good: dict[tuple[str, bool], tuple[int, tuple[Face, ...]]] = {}
        self._behind = False
        """The last save could not be loaded, so an earlier one is on show."""
        self._faults: dict[Diagnostic, None] = {}
        """The banner shows these, so they are not repeated under each piece."""
        self._session = secrets.token_hex(4)
        self._sections: list[JsonObject] | None = None
        self._publishing = threading.Lock()
        self._state: JsonObject = {
            "edition": None, "title": "", "pages": 0, "page_size": None, "changed": [], "edited": None,
            "broken": [], "behind": False, "checking": True, "inspection": None,
        }  # fmt: skip

    def as_json(self) -> JsonObject:
        """Describe the game without its pieces, which is cheap."""
        with self._publishing:
            return {**self._state, "version": self.news.version}

    def with_pieces(self) -> JsonObject:
        with DRAWING:
            if self._sections is None:
                self._sections = _sections(self.snapshot) if self.snapshot else []
            return {**self.as_json(), "sections": self._sections}

    def publish(self, **changes: object) -> None:
        with self._publishing:
            self._state |= changes
            self.news.announce()

    def read(self, only_templates: bool = False) -> tuple[GameSnapshot | None, list[Diagnostic]]:
        """Load the files as they are now, and list whatever stops them from replacing the last save on the page."""
        report, snapshot = Report(), None
        with DRAWING, surviving(report):
            self._saves += 1
            if only_templates and self.snapshot and not self._behind:
                snapshot = self.snapshot.with_new_templates(self._saves)
            else:
                snapshot = GameSnapshot(self.subject, self._saves)
        if snapshot is None:
            return None, [found for found in report if found.severity == "error"]
        return snapshot, snapshot.load_errors

    def show(self, snapshot: GameSnapshot | None, faults: Sequence[Diagnostic]) -> None:
        with DRAWING:
            before, changes = self.snapshot, JsonObject()
            self._behind = snapshot is None or bool(faults and before and self._keeps(before, snapshot))
            if snapshot and not self._behind:
                self.snapshot, faults = snapshot, [*faults, *snapshot.template_errors]
                if not faults:
                    self._sound = snapshot
                self._good = {key: good for key, good in self._good.items() if _still_exists(key[0], snapshot)}
                self._sections = None
                changes = {"title": snapshot.game.title}
                if before and before.pieces is not snapshot.pieces and (changed := _changed(before, snapshot)):
                    changes |= {"changed": changed, "edited": f"{self._session}.{snapshot.number}"}
            self._faults = dict.fromkeys(faults)
            broken = [finding(found) for found in self._faults]
            stamp = f"{self._session}.{self._saves}"
            self.publish(edition=stamp, broken=broken, behind=self._behind, checking=True, **changes)

    def _keeps(self, before: GameSnapshot, faulty: GameSnapshot) -> bool:
        """Tell whether the earlier save is better to show than a new one that has errors."""
        if self.editing:
            new = {each.message for each in faulty.load_errors} - {each.message for each in before.load_errors}
            return bool(new) and len(faulty.game.components) < len(before.game.components)
        return not before.load_errors

    def page_rulebook(self) -> None:
        """Lay out the rulebook to count its pages. This is slow, so it waits until the pieces on screen are drawn."""
        with DRAWING:
            if self.snapshot and not self._behind:
                book, before = self.snapshot.rulebook(), self._state["pages"]
                if not book.failed:
                    for number, page in enumerate(book.faces, 1):
                        self._good[f"{PAGE}{number}", False] = self.snapshot.number, (page,)
                if errors := [
                    each for each in book.diagnostics if each.severity == "error" and each not in self._faults
                ]:
                    pages = [f"{PAGE}{number}" for number in range(1, (before or len(book.faces)) + 1)]
                    self.publish(broken=[*self._state["broken"], *(finding(each, pages) for each in errors)])
                documents = [[name, len(pages), pages[0].size] for name, pages in self.snapshot.documents.items()]
                differs = len(book.faces) != before or documents != self._state.get("documents", [])
                if differs and not (book.failed and before):
                    size = book.faces[0].size if book.faces else None
                    self.publish(pages=len(book.faces), page_size=size, documents=documents)

    def faces(self, keys: Sequence[str], guides: bool) -> JsonObject:
        with DRAWING:
            self.last_drawn = time.monotonic()
            return {key: self._faces(self.snapshot, key, guides) for key in keys} if self.snapshot else {}

    def _faces(self, snapshot: GameSnapshot, key: str, guides: bool) -> JsonObject:
        page = key.startswith(PAGE)
        guides = guides and not page
        sides = snapshot.sides(key, guides)
        faces, stale = sides.faces, self._behind
        if not sides.failed:
            self._good[key, guides] = snapshot.number, faces
        elif earlier := self._last_good(key, guides):
            faces, stale = earlier, True
        # A page cannot tell which of its book's diagnostics are its own, but an error holds up every page.
        notes = [found for found in sides.diagnostics if found.severity == "error" or not page]
        return {
            "faces": [self.offer(face, face.bleed if guides else 0) for face in faces],
            "stale": stale,
            "notes": [finding(found) for found in notes if found.severity != "note" and found not in self._faults],
        }

    def _last_good(self, key: str, guides: bool) -> tuple[Face, ...]:
        number, faces = self._good.get((key, guides), (0, ()))
        if self._sound and self._sound.number > number and not (sides := self._sound.sides(key, guides)).failed:
            return sides.faces or faces
        return faces

    def offer(self, face: Face, bleed: float = 0) -> JsonObject:
        """Describe a face to the page, which can then ask for its picture. Hold `DRAWING` meanwhile."""
        return {"picture": self._pictures.offer(face, bleed), "size": face.size, "shape": face.shape, "bleed": bleed}

    def png(self, name: str, width: int) -> bytes | None:
        with DRAWING:
            self.last_drawn = time.monotonic()
            return self._pictures.png(name, width)


def _still_exists(key: str, snapshot: GameSnapshot) -> bool:
    return key in snapshot.pieces or key.startswith(PAGE)


def _changed(before: GameSnapshot, after: GameSnapshot) -> list[str]:
    """List the keys of the pieces whose rows are new or edited."""
    rows = {key: (piece.item.values, piece.copies) for key, piece in before.pieces.items()}
    return [key for key, piece in after.pieces.items() if rows.get(key) != (piece.item.values, piece.copies)]


def _sections(snapshot: GameSnapshot) -> list[JsonObject]:
    listed: dict[Component, list[JsonObject]] = {component: [] for component in snapshot.stocks}
    for key, piece in snapshot.pieces.items():
        listed[piece.component].append(piece.as_json(key))
    return [
        {
            "id": component.id,
            "title": component.title,
            "kind": component.kind,
            "size": component.size,
            "bleed": snapshot.settings.bleed or GUIDE_BLEED,
            "backs": component.back is not None,
            "columns": [column.header or column.name for column in component.table.columns],
            "pieces": pieces,
        }
        for component, pieces in listed.items()
    ]
