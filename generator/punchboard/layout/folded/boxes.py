"""Tuck boxes and wrappers: measured from what they hold, and drawn on their nets."""

from collections.abc import Sequence

from punchboard import geometry
from punchboard.diagnostics import Problem, Report, quote
from punchboard.game.contents import kit_contents
from punchboard.game.model import Component, Game, Item
from punchboard.game.seatings import Seating
from punchboard.language import schema
from punchboard.language.colors import BLACK, WHITE, Color, parse_color
from punchboard.language.units import Size
from punchboard.language.values import show
from punchboard.language.yaml_nodes import Node
from punchboard.layout.face import Drawn, Face, Shape
from punchboard.layout.folded import nets
from punchboard.layout.folded.nets import Net, NetPanel
from punchboard.layout.folded.panels import NOTE, fold_lines, in_panel, lines, turned_label
from punchboard.layout.further_cards import with_further_cards
from punchboard.layout.layout_pass import LayoutPass
from punchboard.layout.lettering import label

CARD_THICKNESS = 0.32
"""A bought playing card, or heavy card stock, is this many millimetres thick."""


def box_net(game: Game, box: Component, seatings: Sequence[Seating]) -> Net:
    held = [_held(game, node) for node in box.settings.get("holds", ())]
    if not held:
        raise Problem("bad-value", f"{box.id} holds nothing", box.place, "name a deck, as in holds: cards")
    size = Size(max(min(deck.size) for deck in held), max(max(deck.size) for deck in held))
    if sleeve := box.settings.get("size"):
        if min(sleeve) < size.width - 0.01 or max(sleeve) < size.height - 0.01:
            message = f"{box.id} is made for {sleeve}, but what it holds is {size}"
            raise Problem("bad-value", message, box.place, "give the size of the sleeves, or leave size out")
        size = Size(*sorted(sleeve))
    pieces = box.settings.get("pieces") or sum(_pieces(game, deck, box, seatings) for deck in dict.fromkeys(held))
    fold = nets.wrapper if box.settings.get("style") == "wrapper" else nets.tuck_box
    return fold(size, pieces * box.settings.get("thickness", CARD_THICKNESS))


def _held(game: Game, node: Node) -> Component:
    try:
        component = game.component(schema.text_of(node))
    except Problem as problem:
        raise problem.at(node.place) from None
    if component.kind not in ("card", "tile", "token"):
        message = f"a box cannot be sized from {quote(component.id)}, which is a {component.kind}"
        raise Problem("bad-value", message, node.place, "a box holds a stack of cards, tiles or tokens")
    return component


def _pieces(game: Game, deck: Component, box: Component, seatings: Sequence[Seating]) -> int:
    """Count what the box must hold. If both box and deck come one to a player, that is the largest player's share."""
    shares: dict[object, int] = {}
    for item, copies in with_further_cards(game, deck, seatings, kit_contents(game, deck, seatings, Report())):
        owner = item.side if box.per == deck.per else None
        shares[owner] = shares.get(owner, 0) + copies
    return max(shares.values(), default=0) + deck.blanks


def box_sides(layout: LayoutPass, box: Component, item: Item, net: Net) -> tuple[Face, Face | None]:
    size = Size(*net.panel("front").box[2:])
    front = layout.front(box, item, size)
    return front, layout.back(box, item, size) if box.back else front


def draw_net(layout: LayoutPass, box: Component, item: Item, net: Net) -> Face:
    front, back = box_sides(layout, box, item, net)
    color = parse_color(layout.piece_scope(box, item, front.size)["auto"].field("color"))
    title = " · ".join(dict.fromkeys(filter(None, (layout.game.title, show(item.name)))))
    marks: list[Drawn] = []
    if layout.bleed:
        shown = (panel for panel in net.panels if panel.role not in ("flap", "glue"))
        rims = tuple(segment for panel in shown for segment in geometry.polyline(panel.outline, closed=True))
        marks.append(Shape(rims, None, color, 2 * layout.bleed, rounded=True))
    for panel in net.panels:
        outline = geometry.polyline(panel.outline, closed=True)
        fill = {"wall": color, "lid": color, "flap": color.mix(WHITE, 0.7)}.get(panel.role, WHITE)
        marks.append(Shape(outline, fill))
        if face := {"front": front, "back": back}.get(panel.role):
            marks.append(in_panel(face, panel.box, panel.angle, outline))
        elif panel.role == "glue":
            marks.append(turned_label(layout.assets.typesetter, "glue", panel.box, panel.angle))
        elif panel.role in ("wall", "lid"):
            marks.append(_spine(layout, title, panel, color))
    marks += [*fold_lines(net.folds), Shape(lines(net.cuts), None, BLACK, 0.2, rounded=True)]
    if net.waste:
        marks += label(
            layout.assets.typesetter, "Cut the solid lines and fold the dashed.", net.waste, NOTE._replace(max_lines=0)
        )
    return Face(net.size, tuple(marks), bleed=layout.bleed)


def _spine(layout: LayoutPass, title: str, panel: NetPanel, color: Color) -> Drawn:
    size = min(14, max(6, 1.4 * min(panel.box[2:])))
    style = NOTE._replace(font="heading", size=size, weight=700, color=color.ink(), max_lines=2, line_height=1.05)
    return turned_label(layout.assets.typesetter, title, panel.box, panel.angle, style)
