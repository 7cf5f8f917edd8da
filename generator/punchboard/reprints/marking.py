"""The version mark: a tiny label that tells an old print of a piece from a new one."""

from dataclasses import replace

from punchboard import geometry
from punchboard.game.model import Component, Game
from punchboard.geometry import Box
from punchboard.language.colors import WHITE, Color
from punchboard.language.units import MM_PER_PT
from punchboard.layout.face import Face, Shape
from punchboard.layout.lettering import label
from punchboard.text.markup import Span
from punchboard.text.typesetting import TextStyle, Typesetter

_STYLE = TextStyle("sans", 4.5, 4.5, color=Color(0.3, 0.3, 0.33), align="center", valign="middle", max_lines=1)
_HEIGHT = 1.8
_EDGE = 0.55
"""Between the label and the cut. It then clears the frame of the built-in card."""
_HEX_EDGE = 3.2
"""A hexagon's point has no room outside its frame, so the label goes within."""
_ROOMY = 30
"""The narrowest piece that shows the game's version beside the code."""


def mark_text(game: Game, component: Component, fingerprint: str) -> str:
    """The code changes whenever the front does, so it works for those who forget to raise `version`."""
    if component.kind == "box":
        return ""  # its net does not fill its face, and its edges are glued
    version = " ".join(game.about.get("version", "").split())[:20] if component.size.width >= _ROOMY else ""
    return f"{version} · {fingerprint[:4]}" if version else fingerprint[:4]


def stamped(front: Face, text: str, typesetter: Typesetter) -> Face:
    """Only ever a front: on backs, marks would tell cards apart."""
    if not text:
        return front
    words = typesetter.set_spans([Span(text)], _STYLE).paragraphs[0].words
    width = sum(word.advance for word in words) * _STYLE.size * MM_PER_PT + 1.4
    box = _free_spot(front, min(width, front.size.width))
    ground = Shape(geometry.rectangle(box, (_HEIGHT / 2,) * 4), WHITE)
    return replace(front, marks=(*front.marks, ground, *label(typesetter, text, box, _STYLE)))


def _free_spot(face: Face, width: float) -> Box:
    """As near the foot as the outline and the piece's own text allow."""
    trim = Box(0, 0, *face.size)
    outline = geometry.corners(face.shape, trim.grown(-_HEX_EDGE if face.shape.startswith("hex") else 0.01 - _EDGE))
    across = (trim.width - width) / 2, _EDGE + 2, trim.width - width - _EDGE - 2
    first = None
    for step in range(int(trim.height / 2 / 0.5)):
        for y in trim.height - _EDGE - 0.05 - _HEIGHT - step * 0.5, _EDGE + 0.05 + step * 0.5:
            for box in (Box(x, y, width, _HEIGHT) for x in across):
                if all(geometry.inside(corner, outline, 0) for corner in box.corners):
                    if not any(_overlap(box, text) for text in face.text_boxes):
                        return box
                    first = first or box
    return first or Box(across[0], max(0, trim.height - _HEIGHT), width, _HEIGHT)


def _overlap(a: Box, b: Box) -> bool:
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom
