"""The checklist's entries for what the game holds: the things to bring, and the pieces to cut out."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from punchboard.diagnostics import capital
from punchboard.game.contents import Stock, samples
from punchboard.game.model import Component, Item
from punchboard.game.sides import Side
from punchboard.kit.boards import BoardPages
from punchboard.kit.checklist_words import TIMES, Words
from punchboard.kit.plan import Kit
from punchboard.kit.sheets import Sheets
from punchboard.language.units import Size
from punchboard.language.values import show
from punchboard.layout.face import Face
from punchboard.layout.pieces import pictured_sides
from punchboard.tables.model import Column

_MOST_LISTED = 24


class ChecklistEntry(NamedTuple):
    """One tick box."""

    title: str
    amount: str
    notes: Sequence[str]
    faces: Sequence[Face] = ()
    icon: str = ""
    """The icon is shown when there are no faces. Without one, each side shows its symbol."""
    sides: Sequence[Side] = ()


@dataclass(frozen=True)
class ChecklistSubject:
    """The kit that a checklist describes."""

    kit: Kit
    sheets: Sheets
    boards: BoardPages

    @cached_property
    def words(self) -> Words:
        return Words(self.kit.game.language)

    def back_cards(self, component: Component) -> int:
        """Count the backs that print as cards of their own."""
        on_sheets = self.sheets.pieces[self.sheets.components.index(component)]
        return len(on_sheets) - sum(printed.copies for printed in self.kit.prints[component])

    def sheets_and_pages(self, sheets: Iterable[int]) -> str:
        """Name some sheets of components.pdf, with their pages if those differ, since a print dialog asks for pages."""
        wanted, pages = set(sheets), self.sheets.pages
        named = self.words.numbered("sheet", wanted)
        if self.kit.settings.backs != "duplex" or len(pages) == pages[-1].sheet:
            return named
        numbers = [number for number, page in enumerate(pages, 1) if page.sheet in wanted]
        return f"{named} ({self.words.numbered('page', numbers)})"


def folding_style(component: Component) -> str:
    """Return `standee`, `tuck` or `wrapper`, or nothing for a flat piece."""
    if component.kind == "box":
        return str(component.settings.get("style", "tuck"))
    return "standee" if component.kind == "standee" else ""


def _id_columns(component: Component) -> list[Column]:
    return [column for column in component.table.columns if column == component.roles.get("id") or column.name == "id"]


def _printed_name(component: Component, item: Item) -> str:
    """A row with no name is known by its id, which means nothing to a player. It has no name here."""
    roles, ids = component.roles, _id_columns(component)
    if "name" in roles and roles["name"] not in ids and show(item.values[roles["name"].name]):
        return item.name
    return "" if any(item.name == show(item.values[column.name]) for column in ids) else item.name


def to_bring(subject: ChecklistSubject) -> Iterator[ChecklistEntry]:
    for component, stocks in subject.kit.stocks.items():
        if component.kind != "supply":
            continue
        rows: dict[int, list[Stock]] = {}
        for stock in stocks:
            rows.setdefault(stock.item.index, []).append(stock)
        roles = component.roles
        left_out = {component.table.count_column, *_id_columns(component), *map(roles.get, ("name", "icon", "text"))}
        others = [column for column in component.table.columns if column not in left_out and not column.private]
        for listed in rows.values():
            item = listed[0].item
            cells = {role: show(item.values[column.name]) for role, column in roles.items()}
            details = "; ".join(f"{c.header}: {show(item.values[c.name])}" for c in others if item.values[c.name] != "")
            notes = [cells.get("text", ""), details, _shares(subject.words, listed)]
            icon = cells.get("icon") or subject.kit.assets.icons.guess(f"{component.id} {item.name}")
            sides = [stock.item.side for stock in listed if stock.item.side]
            name = capital(_printed_name(component, item) or component.title)
            yield ChecklistEntry(name, str(sum(copies for _, copies in listed)), notes, (), icon, sides)


def to_cut(subject: ChecklistSubject, located: bool) -> Iterator[ChecklistEntry]:
    kit, words = subject.kit, subject.words
    for component, prints in kit.prints.items():
        stocks, faces = kit.stocks[component], _pictures(kit, component)
        copies = sum(printed.copies for printed in prints)
        facts = _measure(words, component, faces[-1].size) + (f" · {_place(subject, component)}" if located else "")
        notes = [facts, _designs(words, component, stocks), _shares(words, stocks)]
        notes += _assembly(subject, component, copies, located)
        yield ChecklistEntry(capital(component.title), str(copies), notes, faces)


def _place(subject: ChecklistSubject, component: Component) -> str:
    if component.kind == "board":
        pages = (page for board in subject.boards.assemblies if board.component is component for page in board.pages)
        return f"boards.pdf, {subject.words.numbered('sheet', pages)}"
    batch = subject.sheets.components.index(component)
    found = [page.sheet for page in subject.sheets.pages if any(slot.batch == batch for slot in page.slots)]
    return "components.pdf, " * (subject.kit.settings.cutter != "cricut") + subject.sheets_and_pages(found)


def _pictures(kit: Kit, component: Component) -> list[Face]:
    """Choose the faces to show: a back if there is one, then some fronts."""
    chosen = samples(component, kit.stocks[component])
    sides = [pictured_sides(kit.layout, component, item, kit.seatings) for item in chosen]
    fronts = [front for front, _ in sides]
    back = sides[0][1] if kit.settings.backs not in ("none", "cards") else None
    return list(dict.fromkeys([back, *fronts] if back and back not in fronts else fronts))


def _measure(words: Words, component: Component, size: Size) -> str:
    if component.shape == "rect":
        return words.millimetres(*size)
    return words("round" if component.shape == "circle" else "hexagonal", size=words.millimetres(min(size)))


def _designs(words: Words, component: Component, stocks: Sequence[Stock]) -> str:
    """List each design with its count or, if the designs are many or have no names, each type."""
    real = [stock for stock in stocks if not stock.item.is_spare]
    designs = len({item.index for item, _ in real})
    by_name = designs <= _MOST_LISTED and any(_printed_name(component, item) for item, _ in real)
    tally: Counter[str] = Counter()
    typed = component.roles.get("type")
    for item, copies in real:
        if by_name:
            tally[_printed_name(component, item) or words("other")] += copies
        elif typed:
            tally[show(item.values[typed.name]) or words("other")] += copies
    parts = [f"{name}\N{NO-BREAK SPACE}{TIMES}{copies}" for name, copies in tally.items()]
    if not by_name:
        parts = [words.counted(designs, "design"), *(parts if 1 < len(parts) <= _MOST_LISTED else ())]
    elif len(tally) > 2 and len(set(tally.values())) == 1:
        parts = [words("of_each", number=max(tally.values()), names=" · ".join(tally))]
    if component.blanks:
        parts.append(words.counted(component.blanks, "spare"))
    return " · ".join(" ".join(part.splitlines()) for part in parts) if designs > 1 or component.blanks else ""


def _shares(words: Words, stocks: Sequence[Stock]) -> str:
    tally: Counter[Side] = Counter()
    for item, copies in stocks:
        if item.side and not item.is_spare:
            tally[item.side] += copies
    if len(set(tally.values())) == 1:
        return words("each_for", number=max(tally.values()), sides=words.listing(tally))
    shares = [words("share", number=copies, sides=side) for side, copies in tally.items()]
    return words.listing(shares) + "." if shares else ""


def _assembly(subject: ChecklistSubject, component: Component, copies: int, located: bool) -> Iterator[str]:
    """Whatever is printed beyond a board's copies is their backs."""
    words = subject.words
    if boards := [board for board in subject.boards.assemblies if board.component is component]:
        first = boards[0]
        if len(first.pages) > 1:
            sheets = words.counted(len(first.pages), "sheet")
            yield words("joins", sheets=sheets, columns=first.columns, rows=first.rows)
        if located and (backs := [page for board in boards[copies:] for page in board.pages]):
            yield words("board_back", sheets=words.numbered("sheet", backs))
    elif further := subject.back_cards(component):
        yield words("back_cards", number=further)
