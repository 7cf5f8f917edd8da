"""Unseen text over an inline icon or a colour emoji, so that it can be searched for and copied."""

from punchboard.language.units import MM_PER_PT
from punchboard.layout.face import Lettering
from punchboard.pdf.fonts import EmbeddedFont
from punchboard.text.breaks import OBJECT
from punchboard.text.catalog import BUILT_IN, bundled
from punchboard.text.fonts import Font
from punchboard.text.shaping import GlyphRun


def carrier_font(run: GlyphRun) -> Font:
    """Choose the font to write the text in. A colour font has no letters that could be embedded."""
    return bundled(BUILT_IN["sans"]).pick(400, False) if run.font.bitmap else run.font


def hidden_text(embedded: EmbeddedFont, line: Lettering, run: GlyphRun, x: float) -> str:
    """Write one invisible letter for each picture in the run, as wide as the picture and standing for its text."""
    if run.text == OBJECT:
        return ""  # Punchboard's own ornaments were never typed, and have no name to copy.
    letter = embedded.font.shaper.get_nominal_glyph(ord("M")) or 0
    pictures = [(run.text, run.width / run.scale)] if run.icon else [(each.text, each.advance) for each in run.glyphs]
    codes = "".join(f"{embedded.code(letter, text, round(width * 1000)):04X}" for text, width in pictures if text)
    at = f"{x / MM_PER_PT:.2f} {-line.y / MM_PER_PT:.2f}"
    return f"q BT 3 Tr /{embedded.name} {line.size:.5g} Tf {at} Td <{codes}> Tj ET Q"
