"""Pieces on a print service's canvases."""

import math

from punchboard import geometry
from punchboard.diagnostics import Report, quote
from punchboard.export.png import Designs, Series, label, mounted
from punchboard.export.products import CANVAS_DPI, Printer, Product
from punchboard.game.model import Component
from punchboard.geometry import Box
from punchboard.kit.plan import Print
from punchboard.language.units import Size
from punchboard.layout.face import Face

BLEED = 6.0
"""Enough to fill the widest margin of any canvas, in mm."""
_NEAR_ENOUGH = 1.0
"""A product may differ from the piece by this many mm: half of it at each edge, well within the cutter's drift."""
_UNNOTICED = 0.1


def on_canvases(designs: Designs, printer: Printer, report: Report) -> list[Series]:
    """The components that the printer makes. The others are reported."""
    found = []
    for component, prints in designs.items():
        if product := _choose(component, prints[0].front, printer, report):
            found.append(_series(component, designs, product, printer, report))
    return found


def _turned(face: Face, product: Product) -> bool:
    return face.shape == "hex" or (face.size.width - face.size.height) * (product.trim.width - product.trim.height) < 0


def _trim(face: Face, product: Product) -> Size:
    """The product's, held as the face is."""
    return product.trim.turned() if _turned(face, product) else product.trim


def _misfit(face: Face, product: Product) -> float:
    return max(abs(own - cut) for own, cut in zip(face.size, _trim(face, product), strict=True))


def _choose(component: Component, face: Face, printer: Printer, report: Report) -> Product | None:
    shape = "hex-flat" if face.shape == "hex" else face.shape
    alike = [product for product in printer.products if component.kind in product.kinds and product.shape == shape]
    product = min(alike, key=lambda product: _misfit(face, product), default=None)
    if product and _misfit(face, product) <= _NEAR_ENOUGH:
        if _misfit(face, product) > _UNNOTICED:
            message = f"{component.id} is {face.size}, and will be cut as {product.name}, {_trim(face, product)}"
            report.note("other-size", message, component.place)
        return product
    what, hint = f"{component.kind} like this", "get its pictures with --to png"
    if product:
        trim = _trim(face, product)
        size = str(trim) if shape == "rect" else f"{round(min(trim), 2):g} mm"
        what, hint = f"{component.kind} of {face.size}", f"the nearest is {product.name} (size: {size}); or {hint}"
    message = f"{component.id} is left out: Punchboard knows no canvas at {printer.name} for a {what}"
    report.warn("left-out", message, component.place, hint)
    return None


def _series(component: Component, designs: Designs, product: Product, printer: Printer, report: Report) -> Series:
    canvas = Size(*(side / CANVAS_DPI * 25.4 for side in product.canvas))
    mounts: dict[tuple[Face, int], Face] = {}

    def mount(made: Print, face: Face, side: str, turn: int) -> Face:
        if (face, turn) not in mounts:
            mounts[face, turn] = mounted(face, canvas, turn=turn * _turned(face, product))
            if (clear := clearance(face, _trim(face, product))) < printer.safe_margin - _UNNOTICED:
                message = f"{quote(label(made.item), 40)}: text on the {side} is {max(clear, 0):.1f} mm from the cut"
                hint = f"{printer.name} may cut off what is within {printer.safe_margin:.1f} mm; move it further in"
                report.warn("outside-safe-zone", message, made.item.place_of(), hint)
        return mounts[face, turn]

    # Front and back turn opposite ways, so that both stand upright when the piece is turned over like a page.
    prints = [
        made._replace(
            front=mount(made, made.front, "front", -90), back=made.back and mount(made, made.back, "back", 90)
        )
        for made in designs[component]
    ]
    if component.kind == "card" and not any(made.back for made in prints):
        message = f"{component.id} has no back, and {printer.name} will ask for one"
        report.note("no-back", message, component.place, "give it back: plain in game.yaml, or upload your own")
    return Series(component, prints, {"product": product.name})


def clearance(face: Face, trim: Size) -> float:
    """From the cut to the nearest text, in mm."""
    cut = Box((face.size.width - trim.width) / 2, (face.size.height - trim.height) / 2, *trim)
    outline = geometry.corners(face.shape, cut)
    gaps = (
        ((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1)) / math.hypot(x2 - x1, y2 - y1)
        for (x1, y1), (x2, y2) in zip(outline, outline[1:] + outline[:1], strict=True)
        for box in face.text_boxes
        for x, y in box.corners
    )
    return min(gaps, default=math.inf)
