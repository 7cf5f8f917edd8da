"""Embedding the glyphs that a document uses, with the text that each stands for."""

import hashlib
import io
import re
from typing import Any

import uharfbuzz as hb
from reportlab.pdfbase import pdfdoc

from punchboard.diagnostics import Problem
from punchboard.pdf.objects import pdf_stream, pdf_value
from punchboard.text.fonts import Font

_NEEDED_TABLES = {"head", "hhea", "maxp", "hmtx", "loca", "glyf", "OS/2", "name", "cmap", "post"}
_VARIATION_TABLES = {"fvar", "gvar", "avar", "HVAR", "MVAR"}


class EmbeddedFont:
    """A glyph gets a code for each text that it stands for, so ligatures and shared glyphs copy out rightly."""

    def __init__(self, font: Font, name: str, document: Any) -> None:
        self.font, self.name, self.document = font, name, document
        self._codes: dict[tuple[int, str, int], int] = {}
        self._dictionary = pdfdoc.PDFDictionary()
        self.reference = document.Reference(self._dictionary)

    def code(self, glyph: int, text: str, width: int) -> int:
        """`width` is in thousandths of an em."""
        code = self._codes.setdefault((glyph, text, width), len(self._codes) + 1)
        if code > 0xFFFF:
            raise Problem("too-large", f"too many different characters of {self.font.name}", hint="build fewer at once")
        return code

    def finish(self) -> None:
        used = sorted({0} | {glyph for glyph, _, _ in self._codes})
        program, new_ids = _subset(self.font, used) or _redrawn(self.font, used)
        tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(program).digest()[:6])
        name = f"/{tag}+{self._postscript_name()}"
        extents, scale = self.font.shaper.get_font_extents("ltr"), 1000 / self.font.upem
        # Readers size a line's selection by these, and some fonts claim far more than their letters use.
        ascent, descent = min(900, round(extents.ascender * scale)), max(-230, round(extents.descender * scale))
        descriptor = {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": 4,
            "FontBBox": [-200, descent, 1200, ascent],
            "ItalicAngle": -12 if self.font.source.italic else 0,
            "Ascent": ascent,
            "Descent": descent,
            "CapHeight": round(self.font.cap_height * 1000),
            "StemV": 80,
            "FontFile2": pdf_stream(program, Length1=len(program)),
        }
        glyph_ids = [0, *(new_ids[glyph] for glyph, _, _ in self._codes)]
        descendant = {
            "Type": "/Font",
            "Subtype": "/CIDFontType2",
            "BaseFont": name,
            "CIDSystemInfo": {"Registry": "(Adobe)", "Ordering": "(Identity)", "Supplement": 0},
            "FontDescriptor": self.document.Reference(pdf_value(descriptor)),
            "W": [1, [width for _, _, width in self._codes]],
            "CIDToGIDMap": pdf_stream(b"".join(glyph.to_bytes(2) for glyph in glyph_ids)),
        }
        self._dictionary.dict.update(
            Type="/Font",
            Subtype="/Type0",
            BaseFont=name,
            Encoding="/Identity-H",
            DescendantFonts=pdf_value([self.document.Reference(pdf_value(descendant))]),
            ToUnicode=pdf_stream(self._text_map()),
        )

    def _postscript_name(self) -> str:
        font, weight = self.font, self.font.variations.get("wght")
        if weight is None:
            name = font.source.face.get_name(6) or font.name
        else:
            style = {400: "Regular", 600: "Semibold", 700: "Bold"}.get(int(weight), str(int(weight)))
            name = f"{font.name}-{style}{'Italic' * font.source.italic}"
        return re.sub(r"[^A-Za-z0-9-]", "", name) or "Font"

    def _text_map(self) -> bytes:
        pairs = [
            f"<{code:04X}> <{text.encode('utf-16-be', 'replace').hex()}>" for (_, text, _), code in self._codes.items()
        ]
        blocks = (pairs[at : at + 100] for at in range(0, len(pairs), 100))
        return "\n".join(
            [
                "/CIDInit /ProcSet findresource begin\n12 dict begin\nbegincmap",
                "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
                "/CMapName /Adobe-Identity-UCS def\n/CMapType 2 def",
                "1 begincodespacerange\n<0000> <FFFF>\nendcodespacerange",
                *("\n".join([f"{len(block)} beginbfchar", *block, "endbfchar"]) for block in blocks),
                "endcmap\nCMapName currentdict /CMap defineresource pop\nend\nend",
            ]
        ).encode()


def _subset(font: Font, glyphs: list[int]) -> tuple[bytes, dict[int, int]] | None:
    """Cut a TrueType font down to these glyphs, and give their new numbers. Any other font gives None."""
    face = font.source.face
    if "glyf" not in face.table_tags:
        return None
    wanted = hb.SubsetInput()
    wanted.glyph_set.update(glyphs)
    wanted.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.NOTDEF_OUTLINE | hb.SubsetFlags.NO_LAYOUT_CLOSURE
    unneeded = set(face.table_tags) - _NEEDED_TABLES - _VARIATION_TABLES
    wanted.drop_table_tag_set.update([int.from_bytes(tag.encode("latin-1")) for tag in unneeded])
    for tag, value in font.variations.items():
        wanted.pin_axis_location(face, tag, value)
    try:
        plan = hb.SubsetPlan(face, wanted)
        return plan.execute().blob.data, dict(plan.old_to_new_glyph_mapping.items())
    except (RuntimeError, MemoryError):
        return None


def _redrawn(font: Font, glyphs: list[int]) -> tuple[bytes, dict[int, int]]:
    """Redraw the glyphs as a new TrueType font, for a font that `_subset` cannot cut down."""
    from fontTools.fontBuilder import FontBuilder
    from fontTools.pens.cu2quPen import Cu2QuPen
    from fontTools.pens.ttGlyphPen import TTGlyphPen

    outlines, metrics = {}, {}
    for glyph in glyphs:
        name, pen = f"g{glyph}" if glyph else ".notdef", TTGlyphPen(None)
        font.shaper.draw_glyph_with_pen(glyph, Cu2QuPen(pen, font.upem / 2000, reverse_direction=True))
        outlines[name] = pen.glyph()
        outlines[name].recalcBounds(None)
        metrics[name] = max(0, font.shaper.get_glyph_h_advance(glyph)), outlines[name].xMin
    builder = FontBuilder(font.upem, isTTF=True)
    builder.font.recalcTimestamp = False
    builder.updateHead(created=2**31 + 2**30, modified=2**31 + 2**30)
    builder.setupGlyphOrder(list(outlines))
    builder.setupCharacterMap({})
    builder.setupGlyf(outlines)
    builder.setupHorizontalMetrics(metrics)
    builder.setupHorizontalHeader(ascent=font.upem * 4 // 5, descent=-font.upem // 5)
    builder.setupNameTable({"familyName": font.name, "styleName": "Regular"}, mac=False)
    builder.setupOS2(fsType=font.source.embedding_flags)
    builder.setupPost(keepGlyphNames=False)
    program = io.BytesIO()
    builder.save(program)
    return program.getvalue(), {glyph: index for index, glyph in enumerate(glyphs)}
