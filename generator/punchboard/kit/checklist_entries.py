"""What the checklist says: the files to print, the things to bring, and the pieces to cut out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from punchboard.diagnostics import listing, plural
from punchboard.files.writing import OutputFile
from punchboard.game.contents import Stock, samples
from punchboard.game.model import Component
from punchboard.game.seatings import spans
from punchboard.game.sides import Side
from punchboard.kit.boards import BoardPages
from punchboard.kit.plan import Kit
from punchboard.kit.sheets import Sheets
from punchboard.language.units import PAPERS, Size
from punchboard.language.values import show
from punchboard.layout.face import Face
from punchboard.layout.pieces import table_sides

_MOST_LISTED = 24
_ASSEMBLY = {
    "standee": "Fold on the dashed lines, printed side out, and glue one foot over the other.",
    "tuck": "Cut the solid lines and fold the dashed, printed side out. Glue the side, then the floor.",
    "wrapper": "Fold the back up behind the front, then the two flaps round the back. Tape is optional.",
}


class ChecklistEntry(NamedTuple):
    """One tick box."""

    title: str
    amount: str
    notes: Sequence[str]
    faces: Sequence[Face] = ()
    icon: str = ""
    """The icon is shown when there are no faces. Without one, each side shows its symbol."""
    sides: Sequence[Side] = ()


def paper_name(paper: Size) -> str:
    return next((name.title() for name, size in PAPERS.items() if size == paper), str(paper))


def to_print(kit: Kit, sheets: Sheets, files: Sequence[OutputFile]) -> Iterator[ChecklistEntry]:
    for file in files:
        if file.pages:
            paper, how = _printing(kit, sheets, file.name, file.pages)
            icon = "book-open-variant" if file.name.startswith("rulebook") else "printer"
            yield ChecklistEntry(file.name, plural(file.pages, "page"), [how.format(plural(paper, "sheet"))], icon=icon)


def _printing(kit: Kit, sheets: Sheets, name: str, pages: int) -> tuple[int, str]:
    """Return how many sheets a file takes, and how to print it, with `{}` where that number goes."""
    settings = kit.settings
    if name == "backs.pdf":
        return (
            pages,
            "One-sided, on {}. Glue each behind the sheet with its number, or print it on that sheet's back.",
        )
    if name.startswith("rulebook"):
        return pages, "On plain paper, one-sided or two-sided." if pages > 1 else "On plain paper."
    if name == "components.pdf":
        if settings.backs == "duplex" and any(page.back for page in sheets.pages):
            how = f"**Two-sided, flipped on the {settings.flip} edge**, on {{}} of card."
            if any(not page.slots for page in sheets.pages):
                how += " Keep the blank pages: they hold the backs in step."
            return sheets.pages[-1].sheet, how
        if folded := [page.sheet for page in sheets.pages if not page.back and any(s.back for s in page.slots)]:
            return pages, f"One-sided, on {{}}. Fold {_numbered('sheet', folded)} in half and glue, then cut."
    return pages, "One-sided, on {} of card."


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def _numbered(noun: str, numbers: Sequence[int]) -> str:
    return f"{noun}{'s' * (len(set(numbers)) > 1)} {spans(numbers).replace(' or ', ' and ')}"


def to_bring(kit: Kit) -> Iterator[ChecklistEntry]:
    for component, stocks in kit.stocks.items():
        if component.kind != "supply":
            continue
        rows: dict[int, list[Stock]] = {}
        for stock in stocks:
            rows.setdefault(stock.item.index, []).append(stock)
        for listed in rows.values():
            item, roles = listed[0].item, component.roles
            cells = {role: show(item.values[column.name]) for role, column in roles.items()}
            named = {roles[role].name for role in ("name", "icon", "text") if role in roles}
            others = [c for c in component.table.columns if c.name not in named and c != component.table.count_column]
            details = "; ".join(f"{c.header}: {show(item.values[c.name])}" for c in others if item.values[c.name] != "")
            notes = [cells.get("text", ""), details, _shares(listed)]
            icon = cells.get("icon") or kit.assets.icons.guess(f"{component.id} {item.name}")
            sides = [stock.item.side for stock in listed if stock.item.side]
            yield ChecklistEntry(
                _capital(item.name), f"{sum(copies for _, copies in listed):,}", notes, (), icon, sides
            )


def to_cut(kit: Kit, sheets: Sheets, boards: BoardPages, located: bool) -> Iterator[ChecklistEntry]:
    found: dict[Component, set[int]] = {component: set() for component in kit.prints}
    for page in sheets.pages:
        for slot in page.slots:
            found[sheets.components[slot.batch]].add(page.sheet)
    for assembly in boards.assemblies:
        found[assembly.component].update(assembly.pages)
    for component, prints in kit.prints.items():
        stocks, faces = kit.stocks[component], _pictures(kit, component)
        where = _numbered("sheet", sorted(found[component]))
        if component.kind != "board" and kit.settings.backs == "duplex" and len(sheets.pages) > sheets.pages[-1].sheet:
            pages = [number for number, page in enumerate(sheets.pages, 1) if page.sheet in found[component]]
            where += f" ({_numbered('page', pages)})"
        file = "boards.pdf" if component.kind == "board" else "components.pdf"
        facts = _measure(component, faces[-1].size) + f" · {file}, {where}" * located
        notes = [facts, _designs(component, stocks), _shares(stocks), _assembly(component, boards)]
        yield ChecklistEntry(_capital(component.title), f"{sum(printed.copies for printed in prints):,}", notes, faces)


def _pictures(kit: Kit, component: Component) -> list[Face]:
    """Choose the faces to show: a back if there is one, then some fronts."""
    chosen = samples(component, kit.stocks[component])
    sides = [table_sides(kit.layout, component, item, kit.seatings) for item in chosen]
    fronts = [front for front, _ in sides]
    back = sides[0][1] if kit.settings.backs != "none" else None
    return list(dict.fromkeys([back, *fronts] if back and back not in fronts else fronts))


def _measure(component: Component, size: Size) -> str:
    if component.shape == "rect":
        return str(Size(round(size.width, 1), round(size.height, 1))).replace(" x ", " \N{MULTIPLICATION SIGN} ")
    across = f"{round(min(size), 1):g} mm"
    return f"Round, {across}" if component.shape == "circle" else f"Hexagonal, {across} across the flats"


def _designs(component: Component, stocks: Sequence[Stock]) -> str:
    """List each design with its count or, if there are many designs, each type."""
    real = [stock for stock in stocks if not stock.item.is_spare]
    designs = len({item.index for item, _ in real})
    tally: Counter[str] = Counter()
    typed = component.roles.get("type")
    for item, copies in real:
        if designs <= _MOST_LISTED:
            tally[item.name] += copies
        elif typed:
            tally[show(item.values[typed.name])] += copies
    parts = [f"{name or 'other'}\N{NO-BREAK SPACE}\N{MULTIPLICATION SIGN}{copies}" for name, copies in tally.items()]
    if designs > _MOST_LISTED:
        parts = [plural(designs, "design"), *(parts if 1 < len(parts) <= _MOST_LISTED else ())]
    elif len(tally) > 2 and len(set(tally.values())) == 1:
        parts = [f"{max(tally.values())} of each: {' · '.join(tally)}"]
    if component.blanks:
        parts.append(plural(component.blanks, "blank spare"))
    return " · ".join(" ".join(part.splitlines()) for part in parts) if designs > 1 or component.blanks else ""


def _shares(stocks: Sequence[Stock]) -> str:
    tally: Counter[Side] = Counter()
    for item, copies in stocks:
        if item.side and not item.is_spare:
            tally[item.side] += copies
    if len(set(tally.values())) == 1:
        return f"{max(tally.values())} each for {listing(tally)}."
    return listing(f"{copies} for {side}" for side, copies in tally.items()) + "." if tally else ""


def _assembly(component: Component, boards: BoardPages) -> str:
    for board in boards.assemblies:
        if board.component is component and len(board.pages) > 1:
            grid = f"{board.columns} across and {board.rows} down"
            return f"Joins from {len(board.pages)} sheets, {grid}. Trim each seam, then glue it over the next flap."
    return _ASSEMBLY.get(component.settings.get("style", "tuck") if component.kind == "box" else component.kind, "")
