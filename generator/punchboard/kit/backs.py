"""Backs as they go on the sheets: with bleed of their own, or as cards of their own for sleeves."""

from collections.abc import Hashable, Sequence

from punchboard import geometry
from punchboard.diagnostics import Report, listing, quote
from punchboard.game.model import Component, Item
from punchboard.geometry import IDENTITY, Box
from punchboard.kit.plan import Kit, Print
from punchboard.language.colors import WHITE
from punchboard.layout.face import Face, Picture, Shape, walk
from punchboard.layout.layout_pass import LayoutPass
from punchboard.sheets.overprint import BACK_BLEED

_RIM = 1.5
"""Drift can bring this much of a back's edge on to its neighbour."""


def with_bleeding_backs(kit: Kit) -> Kit:
    """Lay the backs out again with bleed, unless they have enough. Their faults are reported already."""
    if kit.settings.bleed >= BACK_BLEED:
        return kit
    layout = LayoutPass(kit.assets, kit.layout.scope, Report(), BACK_BLEED, kit.layout.draft)
    bleeding: dict[Face, Face | None] = {}

    def with_bleed(component: Component, printed: Print) -> Print:
        if printed.back is None or component.kind == "board":
            return printed
        if printed.back not in bleeding:
            bleeding[printed.back] = layout.back(component, printed.item)
        return printed._replace(back=bleeding[printed.back] or printed.back)

    prints = {component: [with_bleed(component, each) for each in listed] for component, listed in kit.prints.items()}
    return kit._replace(prints=prints)


def rim(back: Face | None) -> Hashable:
    """Return what a back has at its edge. Two backs with the same rim, such as a white border, may touch."""
    if back is None:
        return ()
    middle, reaching = Box(0, 0, *back.size).grown(-_RIM), []
    for mark, transform in walk(back.marks):
        if isinstance(mark, Shape) and (mark.stroke or mark.fill not in (None, WHITE)):
            box = geometry.bounds(mark.path if transform is IDENTITY else geometry.transformed(mark.path, transform))
        elif isinstance(mark, Picture):
            box = transform.box_around(mark.box)
        else:
            continue
        if not geometry.within(box, middle):
            reaching.append((mark, transform))
    return tuple(reaching)


def telling_backs(kit: Kit, component: Component) -> list[Print]:
    """List the designs whose backs say something of their own, which a sleeve's blank back would lose.

    It is judged on the whole component, so that the answer does not depend on which designs are being printed.
    """
    if component.back is None or component.back.source == "front":
        return []
    layout = LayoutPass(kit.assets, kit.layout.scope, Report())
    backs = {item.index: layout.back(component, item) for item in component.items if item.row.count}
    if len(set(backs.values())) < 2:
        return []
    # Beside backs that print a row's cells, one that prints none is only the deck's usual back.
    own = {item.index for item in component.items if layout.back_shows_cells(component, item)}
    telling = own or backs.keys()
    return [printed for printed in kit.prints[component] if printed.back and printed.item.index in telling]


def printing_backs(kit: Kit, component: Component) -> set[Item]:
    """Return the designs whose backs go on paper, in whatever way."""
    if kit.settings.backs == "none":
        return set()
    sleeved = kit.settings.backs == "cards" and component.kind != "board"
    prints = telling_backs(kit, component) if sleeved else kit.prints[component]
    return {printed.item for printed in prints if printed.back}


def as_cards(kit: Kit, component: Component) -> list[Print]:
    """List the component's prints, each followed by its telling back as a further front."""
    telling = printing_backs(kit, component)
    listed = []
    for printed in kit.prints[component]:
        listed.append(printed._replace(back=None))
        if printed.back and printed.item in telling:
            listed.append(printed._replace(front=printed.back, back=None))
    return listed


def warn_of_lost_backs(kit: Kit, components: Sequence[Component], report: Report) -> None:
    for component in components:
        if lost := telling_backs(kit, component):
            names = listing(dict.fromkeys(quote(printed.item.name, 30) for printed in lost), most=5)
            message = f"the backs of {component.id} differ by row, and will not print: those of {names}"
            hint = "to print them as cards of their own, to slip behind the fronts in sleeves, use --backs cards"
            report.warn("backs-left-out", message, component.place, hint)
