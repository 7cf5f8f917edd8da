"""Font files, and the choice of a weight and slant from a family of them."""

import hashlib
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from pathlib import Path as FilePath
from typing import Any

import uharfbuzz as hb

from punchboard.art.glyphs import glyph_outline
from punchboard.geometry import Path

FAKE_SLANT = 0.2
FAKE_BOLD = 0.03
"""When a family has no bold, its letters are thickened with a stroke of this many ems."""


class Source:
    """One face of a font file, read when first needed."""

    def __init__(self, read: Callable[[], Any], index: int = 0, path: FilePath | None = None) -> None:
        self._read, self._index, self.path = read, index, path
        self._fonts: dict[tuple[int, bool], Font] = {}

    @classmethod
    def of_file(cls, path: FilePath, index: int = 0, data: bytes | None = None) -> "Source":
        """Without its `data` the file is mapped, which is quicker but fatal if the file is then overwritten."""
        return cls(lambda: hb.Blob.from_file_path(str(path)) if data is None else hb.Blob(data), index, path)

    @cached_property
    def face(self) -> Any:
        return hb.Face(self._read(), self._index)

    @cached_property
    def _default(self) -> Any:
        return hb.Font(self.face)

    @cached_property
    def axes(self) -> dict[str, Any]:
        return {axis.tag: axis for axis in self.face.axis_infos}

    @cached_property
    def family_names(self) -> tuple[str, ...]:
        """The typographic family comes first, then the older name that may carry a weight."""
        return tuple(name for name_id in (16, 1) if (name := self.face.get_name(name_id)))

    @cached_property
    def weights(self) -> tuple[float, float]:
        if axis := self.axes.get("wght"):
            return axis.min_value, axis.max_value
        weight = self._default.get_style_value(hb.StyleTag.WEIGHT)
        return weight, weight

    @cached_property
    def italic(self) -> bool:
        style = self._default.get_style_value
        return bool(style(hb.StyleTag.ITALIC) or style(hb.StyleTag.SLANT_ANGLE))

    @cached_property
    def narrowing(self) -> float:
        """Say how far the face is from normal width, in percent."""
        return 0 if "wdth" in self.axes else abs(self._default.get_style_value(hb.StyleTag.WIDTH) - 100)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.face.blob.data).hexdigest() + str(self._index)

    @property
    def drawable(self) -> bool:
        tables = self.face.table_tags
        return self.face.glyph_count > 0 and (self.face.has_color_png or bool({"glyf", "CFF ", "CFF2"} & set(tables)))

    @property
    def embedding_flags(self) -> int:
        return int.from_bytes(self.face.reference_table("OS/2").data[8:10])

    @cached_property
    def has(self) -> Callable[[str], bool]:
        """This tells whether the face has a character."""
        return cache(lambda char: bool(self._default.get_nominal_glyph(ord(char))))

    @cached_property
    def color_font(self) -> "Font | None":
        """Return the font that draws this face's emoji as pictures, or None if it has no colour."""
        if self.face.has_color_png:
            return self.font(400, False)
        return Font(self, 400, False, layered=True) if self.face.has_color_layers or self.face.has_color_paint else None

    def font(self, weight: int, italic: bool) -> "Font":
        if (weight, italic) not in self._fonts:
            self._fonts[weight, italic] = Font(self, weight, italic)
        return self._fonts[weight, italic]


class Font:
    """A source at one weight and slant. Measures are in ems."""

    def __init__(self, source: Source, weight: int, italic: bool, layered: bool = False) -> None:
        self.source, self.shaper, self.upem = source, hb.Font(source.face), source.face.upem
        # Card text is small, so a font with optical sizes is set in its sturdy small cut.
        wanted = {"wght": weight, "opsz": 11, "wdth": 100} | ({"ital": 1, "slnt": -12} if italic else {})
        self.variations: dict[str, float] = {
            tag: min(max(wanted.get(tag, axis.default_value), axis.min_value), axis.max_value)
            for tag, axis in source.axes.items()
        }
        self.shaper.set_variations(self.variations)
        self.cut = source, *self.variations.values()
        """Two fonts have equal cuts if they have the same outlines."""
        self.fake_bold = weight >= 600 and source.weights[1] < 550
        self.fake_italic = italic and not source.italic and not {"ital", "slnt"} & source.axes.keys()
        self.bitmap: bool = layered or source.face.has_color_png
        """Its glyphs are drawn as pictures."""
        self.cap_height: float = self.shaper.get_metric_position_with_fallback(hb.OTMetricsTag.CAP_HEIGHT) / self.upem
        self.name = (source.family_names or ("Font",))[0]
        self._reach: dict[int, tuple[float, float]] = {}
        self._outlines: dict[int, Path] = {}

    @cached_property
    def has_small_caps(self) -> bool:
        face = self.source.face
        scripts = range(len(face.get_table_script_tags("GSUB")))
        return any("smcp" in face.get_language_feature_tags("GSUB", script) for script in scripts)

    def reach(self, glyph: int) -> tuple[float, float]:
        """Return how far the glyph's ink rises above the baseline, and how far it falls below."""
        if glyph not in self._reach:
            ink = self.shaper.get_glyph_extents(glyph)
            top, height = (ink.y_bearing, ink.height) if ink else (0, 0)
            self._reach[glyph] = top / self.upem, -(top + height) / self.upem
        return self._reach[glyph]

    def outline(self, glyph: int) -> Path:
        if glyph not in self._outlines:
            self._outlines[glyph] = glyph_outline(self.shaper, glyph, FAKE_SLANT * self.fake_italic)
        return self._outlines[glyph]


class Family:
    def __init__(self, name: str, pick: Callable[[int, bool], Font]) -> None:
        self.name, self.pick = name, pick

    @classmethod
    def of_sources(cls, name: str, sources: Sequence[Source]) -> "Family":
        """Make a family from files that say for themselves which weight and slant they are."""

        def pick(weight: int, italic: bool) -> Font:
            def distance(source: Source) -> tuple[float, ...]:
                low, high = source.weights
                return source.narrowing, source.italic != italic, max(low - weight, weight - high, 0), -high

            return min(sources, key=distance).font(weight, italic)

        return cls(name, pick)

    @classmethod
    def of_styles(cls, name: str, styles: dict[str, Source]) -> "Family":
        """Make a family from its `regular`, and any of `bold`, `italic` and `bold_italic`."""

        def pick(weight: int, italic: bool) -> Font:
            bold = weight >= 600
            order = ["bold_italic"] * (bold and italic) + ["italic"] * italic + ["bold"] * bold + ["regular"]
            style = next(style for style in order if style in styles)
            source = styles[style]
            # A file named as the bold or the italic is believed, whatever it says of itself.
            named_bold = "bold" in style and "wght" not in source.axes
            return source.font(400 if named_bold else weight, italic and "italic" not in style)

        return cls(name, pick)
