"""The `print:` section. Flags override it, and are read by the same forms."""

import re

from punchboard.diagnostics import quote
from punchboard.language import schema
from punchboard.language.schema import Key
from punchboard.language.units import PAPERS, Size, parse_mm, parse_size


def _paper(text: str) -> Size:
    size = parse_size(text, PAPERS)
    if min(size) < 50:
        raise schema.bad_value(f"{size} is too small for paper", "sizes are in mm unless you add a unit: 8.5 x 11 in")
    return Size(*sorted(size))


def _short(text: str) -> float:
    if (length := parse_mm(text)) > 50:
        raise schema.bad_value(f"{quote(text)} is more than 50 mm", "lengths are in millimetres; 3 is usual")
    return length


def _offset(text: str) -> tuple[float, float]:
    parts = re.split(r"\s*;\s*|,\s+" if re.search(r";|,.*,", text) else r"\s*,\s*", text.strip())
    if len(parts) != 2:
        raise schema.bad_value(f"{quote(text)} is not an offset", "give mm to the right and down, as in 1.5,-0.5")
    right, down = (parse_mm(part, signed=True) for part in parts)
    if max(abs(right), abs(down)) > 20:
        raise schema.bad_value(f"{quote(text)} is more than 20 mm", "measure it with: punchboard calibrate")
    return right, down


_OFFSET = schema.Form(
    lambda node, report: _offset(
        "; ".join(map(schema.text_of, node.value)) if isinstance(node.value, list) else schema.text_of(node)
    ),
    {"type": ["array", "string"]},
    "offset",
)
_SHORT = schema.scalar(_short, kind="length")

PRINT_KEYS: schema.Keys = {
    "paper": Key(schema.size(_paper, PAPERS), "a4, letter, a3, legal, tabloid, or a size such as 330 x 480 mm"),
    "backs": Key(schema.choice("duplex", "fold", "separate", "none", "cards"), "how backs are printed"),
    "flip": Key(schema.choice("long", "short"), "the edge on which the printer turns the sheet"),
    "back_offset": Key(_OFFSET, "mm to move the backs right and down, as read from punchboard calibrate"),
    "bleed": Key(_SHORT, "mm of extra picture beyond the cut"),
    "bleed_around": Key(schema.choice("piece", "grid"), "bleed round each piece, or only round a grid of them"),
    "gap": Key(_SHORT, "mm between pieces"),
    "margin": Key(_SHORT, "mm at the paper's edge that pieces keep out of"),
    "marks": Key(schema.choice("crop", "outline", "none"), "cut marks in the margin, or a line round each piece too"),
    "cutter": Key(schema.choice("none", "silhouette", "cricut"), "the machine to lay sheets out and write files for"),
    "corner_radius": Key(_SHORT, "mm by which a cutting machine rounds the corners of cards, tiles and tokens"),
    "low_ink": Key(schema.FLAG, "outlines in place of filled areas, and pale pictures"),
    "version_mark": Key(schema.FLAG, "a tiny label on each front, to tell old prints from new"),
}
