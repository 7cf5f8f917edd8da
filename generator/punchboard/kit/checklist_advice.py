"""The checklist's advice: what to have ready, what to leave out, and how to print and cut each file."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from punchboard.diagnostics import capital
from punchboard.game.model import Component
from punchboard.kit.checklist_entries import ChecklistEntry, ChecklistSubject, folding_style
from punchboard.kit.checklist_savings import cube_colours, is_ordinary_deck, smaller_groups
from punchboard.kit.checklist_words import TIMES
from punchboard.kit.cutter_files import CutJob
from punchboard.kit.sheets import SHEET_FILES
from punchboard.layout.fingerprint import Fingerprints
from punchboard.sheets.cutters import MARK_INSET, MARK_LENGTH, MARK_THICKNESS


def titles(subject: ChecklistSubject, components: Iterable[Component]) -> str:
    return subject.words.listing(dict.fromkeys(capital(component.title) for component in components))


def to_gather(subject: ChecklistSubject) -> Iterator[ChecklistEntry]:
    kit, words = subject.kit, subject.words
    separate = kit.settings.backs == "separate"
    if card := len(subject.boards) + sum(separate or not page.back for page in subject.sheets.pages):
        how = words("card_how", paper=words.paper(kit.settings.paper))
        yield ChecklistEntry(words("card"), words.counted(card, "sheet"), [how], icon="layers-outline")
    secret = _secret(subject)
    if sleeved := [each for each in secret if _needs_opaque_sleeves(subject, each)]:
        secret = [each for each in secret if each not in sleeved]
        number = sum(printed.copies for each in sleeved for printed in kit.prints[each])
        how = words("sleeves_how", pieces=titles(subject, sleeved))
        yield ChecklistEntry(words("sleeves"), str(number), [how], icon="cards-outline")
    if secret:
        how = words("opaque_how", pieces=titles(subject, secret))
        yield ChecklistEntry(words("opaque"), "", [how], icon="eye-off-outline")
    if tools := [words(tool) for tool in _tools(subject)]:
        yield ChecklistEntry(words("tools"), "", [" ".join(tools)], icon="content-cut")


def _secret(subject: ChecklistSubject) -> list[Component]:
    """Where the setup hides nothing, as when hands are chosen, three cards with one back are taken to be secret."""
    secret, fingerprint = [], Fingerprints().of
    for component, prints in subject.kit.prints.items():
        backs = {(fingerprint(printed.back), printed.item.index) for printed in prints if printed.back}
        shared = component.kind == "card" and any(rows > 2 for rows in Counter(back for back, _ in backs).values())
        if (
            component.id in subject.sheets.hidden
            or folding_style(component) == "wrapper"
            or (shared and not subject.sheets.hidden)
        ):
            secret.append(component)
    return secret


def _needs_opaque_sleeves(subject: ChecklistSubject, component: Component) -> bool:
    """Cards go without only if each has its back, on it or as a card of its own. Sleeves fit only rectangles."""
    if (component.kind, component.shape) != ("card", "rect") or subject.kit.settings.backs not in ("none", "cards"):
        return False
    return subject.back_cards(component) < sum(printed.copies for printed in subject.kit.prints[component])


def _tools(subject: ChecklistSubject) -> list[str]:
    settings, printed, boards = subject.kit.settings, subject.kit.prints, subject.boards
    styles = set(map(folding_style, printed)) - {""}
    by_hand = settings.cutter == "none"
    sheets_glued = settings.backs in ("fold", "separate") and any(
        slot.back for page in subject.sheets.pages for slot in page.slots
    )
    needed = {
        "knife": boards or (by_hand and printed),
        "scissors": by_hand and any(each.shape == "circle" or each.kind == "box" for each in printed),
        "scorer": styles and settings.cutter != "silhouette",
        "glue": styles - {"wrapper"} or boards or sheets_glued,
        "mount": boards,
    }
    return [tool for tool, need in needed.items() if need]


def to_save(subject: ChecklistSubject) -> Iterator[ChecklistEntry]:
    kit, words = subject.kit, subject.words
    noun, groups = smaller_groups(kit, subject.sheets, subject.boards)
    for skipped, numbers in groups.items():
        notes = []
        if skipped.components:
            file = "Cricut" if kit.settings.cutter == "cricut" else "components.pdf"
            notes.append(words("skip", file=file, sheets=subject.sheets_and_pages(skipped.components)))
        if skipped.boards:
            notes.append(words("skip", file="boards.pdf", sheets=words.numbered("sheet", skipped.boards)))
        title = words("smaller", group=words.group(numbers, noun))
        yield ChecklistEntry(title, "", notes, icon="account-multiple-outline")
    if decks := [component for component in kit.prints if is_ordinary_deck(kit, component)]:
        how = words("deck_how", pieces=titles(subject, decks))
        yield ChecklistEntry(words("deck"), "", [how], icon="cards-playing-outline")
    counters = []
    for component, prints in kit.prints.items():
        if colours := cube_colours(kit, component, subject.sheets.hidden):
            number = sum(printed.copies for printed in prints if not printed.item.is_spare)
            kinds = f" ({words.counted(colours, 'colour')})" if colours > 1 else ""
            counters.append(f"{capital(component.title)}\N{NO-BREAK SPACE}{TIMES}{number}{kinds}")
    if counters:
        how = words("cubes_how", pieces=words.listing(counters))
        yield ChecklistEntry(words("cubes"), "", [how], icon="cube-outline")


def to_print(subject: ChecklistSubject, page_counts: Mapping[str, int]) -> Iterator[ChecklistEntry]:
    settings, words = subject.kit.settings, subject.words
    if settings.cutter == "cricut":
        page_counts = {name: pages for name, pages in page_counts.items() if name not in SHEET_FILES}
    elif any(page.back for page in subject.sheets.pages) and not any(settings.back_offset):
        yield ChecklistEntry(words("test"), "", [words("test_how")], icon="crosshairs")
    for name, pages in page_counts.items():
        icon = "book-open-variant" if _is_document(name) else "printer"
        how = " ".join(_printing(subject, name, pages))
        yield ChecklistEntry(name, words.counted(pages, "page"), [how], icon=icon)


def _is_document(name: str) -> bool:
    return name not in (*SHEET_FILES, "boards.pdf")


def _printing(subject: ChecklistSubject, name: str, page_count: int) -> Iterator[str]:
    settings, words, pages = subject.kit.settings, subject.words, subject.sheets.pages
    if _is_document(name):
        yield words("rulebook")
    elif name == "components.pdf" and settings.backs == "duplex" and any(page.back for page in pages):
        yield words(settings.flip, sheets=words.counted(pages[-1].sheet, "sheet"))
        if any(not page.slots for page in pages):
            yield words("blank_pages")
    else:
        yield words("separate" if name == "backs.pdf" else "one_sided", sheets=words.counted(page_count, "sheet"))
        folded = [page.sheet for page in pages if not page.back and any(slot.back for slot in page.slots)]
        if name == "components.pdf" and folded:
            yield words("fold_sheets", sheets=words.numbered("sheet", folded))


def machine_advice(subject: ChecklistSubject) -> str:
    settings, words = subject.kit.settings, subject.words
    inset, length, thickness = map(words.millimetres, (MARK_INSET, MARK_LENGTH, MARK_THICKNESS))
    paper = words.paper(settings.paper)
    return words(f"{settings.cutter}_how", paper=paper, inset=inset, length=length, thickness=thickness)


def to_feed(subject: ChecklistSubject, jobs: Sequence[CutJob]) -> Iterator[ChecklistEntry]:
    """List the files to give to a cutting machine. A Cricut's pictures of one size share an entry."""
    words = subject.words
    if subject.kit.settings.cutter == "silhouette":
        for job in jobs:
            notes = [words.millimetres(job.box.width, job.box.height), words("score") if job.folds else ""]
            yield ChecklistEntry(f"{job.name}.dxf", "", [" · ".join(filter(None, notes))], icon="vector-square")
        return
    alike: dict[tuple[str, bool], list[str]] = {}
    for job in jobs:
        size = words.millimetres(job.box.width, job.box.height)
        alike.setdefault((size, job.slots[0].back), []).append(f"{job.name}.png")
    for (size, back), (first, *others) in alike.items():
        notes = [f"… {others[-1]}" if others else "", f"{size} · {words('cricut_backs')}" if back else size]
        yield ChecklistEntry(first, words.counted(1 + len(others), "sheet"), notes, icon="printer")
