"""Where a picture lies in its box: fitting, zoom and focus, and the bleed that it may bring with it."""

from collections.abc import Mapping
from typing import Any

from punchboard.art.pictures import Artwork
from punchboard.geometry import Box, Point
from punchboard.language.units import Size

MOST_CROPPED = 0.2
"""`fit: auto` covers the box when that hides no more than this share of the picture."""

_AT = {"left": 0.0, "top": 0.0, "right": 1.0, "bottom": 1.0}
_HEAD_ROOM = 0.1
"""A picture that `fit: auto` crops loses most at the bottom, since heads are at the top."""
_USUAL_BLEEDS = (2, 3, 3.175)
_USUAL_DPI = (300, 600, 1200)


def anchor(values: Mapping[str, Any]) -> Point:
    return _AT.get(values.get("align", ""), 0.5), _AT.get(values.get("valign", ""), 0.5)


def covers(artwork: Artwork, box: Box, fit: str | None) -> bool:
    if fit != "auto":
        return fit == "cover"
    ratio = artwork.aspect / (box.width / box.height)
    return artwork.is_scene and 1 - min(ratio, 1 / ratio) <= MOST_CROPPED + 1e-9


def placed(aspect: float, box: Box, cover: bool, values: Mapping[str, Any]) -> Box:
    """Return the box of the whole picture. As in CSS, the focus is a point that the picture and the box share."""
    x, y = values.get("focus") or anchor(values)
    if cover and values.get("fit") == "auto" and not values.keys() & {"focus", "valign", "zoom", "x"}:
        y = _HEAD_ROOM
    x, y, zoom = values.get("x", x), values.get("y", y), values.get("zoom", 1)
    fitted = box.fitted(aspect, cover)
    width, height = fitted.width * zoom, fitted.height * zoom
    return Box(box.x + (box.width - width) * x, box.y + (box.height - height) * y, width, height)


def overlap(one: Box, other: Box) -> Box:
    left, top = max(one.x, other.x), max(one.y, other.y)
    return Box(left, top, min(one.right, other.right) - left, min(one.bottom, other.bottom) - top)


def own_bleed(artwork: Artwork, piece: Size) -> float:
    """Return the mm of bleed that a picture of a whole piece seems to have on each side, or 0."""
    oblong = abs(piece.width / piece.height - 1) > 0.08
    if artwork.pixels:
        for dpi in _USUAL_DPI:
            across, down = ((dots * 25.4 / dpi - side) / 2 for dots, side in zip(artwork.pixels, piece, strict=True))
            if any(max(abs(across - usual), abs(down - usual)) < 0.06 for usual in _USUAL_BLEEDS):
                return (across + down) / 2
    # A square's proportions are the same with bleed as without, and many photographs are 3 by 4 or 2 by 3.
    shape = max(artwork.aspect, 1 / artwork.aspect)
    if not oblong or any(abs(shape - usual) < 0.004 for usual in (1, 5 / 4, 4 / 3, 7 / 5, 3 / 2, 16 / 9)):
        return 0
    bleed = (artwork.aspect * piece.height - piece.width) / (2 * (1 - artwork.aspect))
    return bleed if 2.7 <= bleed <= 3.6 else 0
