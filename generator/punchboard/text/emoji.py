"""Emoji: which characters are meant to be in colour, and their pictures."""

import hashlib
import io
import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import uharfbuzz as hb

from punchboard.art.pictures import Artwork, raster
from punchboard.diagnostics import quote
from punchboard.geometry import Box
from punchboard.text.fonts import Font

COLOR_SELECTOR, TEXT_SELECTOR = "\ufe0f", "\ufe0e"
_EARLY_EMOJI = (
    "⌚⌛⏩⏪⏫⏬⏰⏳◽◾☔☕♈♉♊♋♌♍♎♏♐♑♒♓♿⚓⚡⚪⚫⚽"
    "⚾⛄⛅⛎⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❎❓❔❕❗➕➖➗➰➿⬛⬜⭐⭕"
)
"""These are listed so that a game with only suits and arrows need not load Unicode's tables."""
MAYBE_EMOJI = re.compile(f"[{_EARLY_EMOJI}{COLOR_SELECTOR}\U0001f000-\U0001faff]")
COLOR_HINT = "install a colour emoji font such as Noto Color Emoji, list one under fonts:, or use an :icon: instead"
_PIXELS_PER_EM = 384


def wants_color(cluster: str) -> bool:
    """Say whether Unicode shows a character, with any selector that follows it, as a colour emoji."""
    if TEXT_SELECTOR in cluster or not MAYBE_EMOJI.search(cluster):
        return False
    if cluster[0] in _EARLY_EMOJI or COLOR_SELECTOR in cluster[1:]:
        return True
    from uniseg.emoji import emoji_presentation

    return any(map(emoji_presentation, cluster))


def uncolored_message(emoji: str) -> str:
    return f"no colour font has {quote(emoji, 20)}, which will print in one colour"


class GlyphPicture(NamedTuple):
    artwork: Artwork
    box: Box
    """The box is in ems from the glyph's origin, with y running down."""


@lru_cache(maxsize=4096)
def glyph_picture(font: Font, glyph: int) -> GlyphPicture | None:
    """Return a colour glyph's picture, whether the font holds it as a bitmap or as layers."""
    if not font.source.face.has_color_png:
        return _painted(font, glyph)
    data = font.shaper.get_glyph_color_png(glyph).data
    if not data:
        return None
    artwork, (above, below) = raster(data, font.name), font.reach(glyph)
    box = Box(0, -above, font.shaper.get_glyph_h_advance(glyph) / font.upem, above + below)
    return GlyphPicture(artwork, box.fitted(artwork.aspect))


def _painted(font: Font, glyph: int) -> GlyphPicture | None:
    from PIL import Image

    extents = font.shaper.get_glyph_extents(glyph)
    if not (extents and extents.width and extents.height):
        return None
    # A glyph that claims to be many ems wide gets no more pixels than an ordinary one.
    scale = _PIXELS_PER_EM / max(font.upem, abs(extents.width), abs(extents.height))
    painter = hb.RasterPaint()
    painter.transform = scale, 0, 0, scale, 0, 0
    painter.set_glyph_extents(extents)
    painter.paint_glyph(font.shaper, glyph)
    if (painted := painter.render()) is None:
        return None
    x, y, width, height, stride = painted.extents
    image = Image.frombytes("RGBA", (width, height), painted.buffer, "raw", "BGRa", stride, -1)
    image.save(stream := io.BytesIO(), "PNG", compress_level=1)
    # The pixels may differ a little between computers, and a face's fingerprint must not.
    digest = hashlib.sha256(f"{font.source.digest} {glyph}".encode()).hexdigest()
    box = Box(*(pixels / scale / font.upem for pixels in (x, -y - height, width, height)))
    return GlyphPicture(replace(raster(stream.getvalue(), font.name), digest=digest), box)
