"""Embedding each picture once, at no more than the resolution that its largest use needs."""

import io
import math
import re
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from PIL import Image, ImageOps

from punchboard.art.pictures import Artwork, opened, orientation
from punchboard.art.profiles import in_srgb, unusual_profile
from punchboard.art.retouching import Retouch
from punchboard.diagnostics import Place, Problem
from punchboard.language.colors import BLACK, Color
from punchboard.pdf.inks import Inks
from punchboard.pdf.objects import pdf_stream

_SPARE = 1.5
"""A picture up to this much finer than needed is left as it is."""
_MAX_DRAWN = 25_000_000
"""A rendered SVG has at most this many pixels."""
_MOST_KEPT, _WIDEST_KEPT = 2**23, 1200
_SPACES = {"RGB": "/DeviceRGB", "L": "/DeviceGray", "CMYK": "/DeviceCMYK"}


def image_stream(artwork: Artwork, color: Color | None, inks: Inks, width: float, dpi: int) -> Any:
    """`width` is the largest it is printed at, in mm."""
    needed = max(1, math.ceil(width / 25.4 * dpi))
    try:
        if artwork.drawing:
            # Line art shows its pixels sooner than a photograph does.
            needed = min(2 * needed, int(math.sqrt(_MAX_DRAWN * artwork.aspect)))
        data = _rendered(artwork, color or BLACK, needed) if artwork.drawing else artwork.data()
        with opened(data, artwork.name) as image:
            return _encoded(image, data, needed, artwork.retouches, inks)
    except Problem as problem:
        raise problem.at(Place(artwork.name)) from None


def _rendered(artwork: Artwork, color: Color, width: int) -> bytes:
    from punchboard.pdf.resvg import draw_svg
    from punchboard.text.catalog import BUILT_IN, bundled_files

    assert artwork.drawing
    markup, sans, serif = artwork.drawing.markup, BUILT_IN["sans"], BUILT_IN["serif"]
    # resvg rounds a drawing's size to whole pixels before scaling it, so the root is given its final size.
    width = max(width, math.ceil(artwork.aspect))
    for side, pixels in ("width", width), ("height", round(width / artwork.aspect)):
        markup = re.sub(f' {side}="[^"]*"', f' {side}="{pixels}"', markup, count=1)
    files = [file for family in (sans, serif) for file in bundled_files(family)]
    with TemporaryDirectory() as scratch:
        for font in artwork.drawing.fonts:
            files.append(font if isinstance(font, Path) else Path(scratch, f"{len(files)}.ttf"))
            if isinstance(font, bytes):
                files[-1].write_bytes(font)
        return draw_svg(
            artwork.name,
            svg_string=markup,
            dpi=96,
            style_sheet=None if " color=" in markup else f"svg {{ color: {color._replace(alpha=1)} }}",
            skip_system_fonts="font-family" not in markup,
            font_files=list(map(str, files)),
            font_family=sans,
            sans_serif_family=sans,
            serif_family=serif,
        )


def _stream(data: bytes, image: Image.Image, **entries: Any) -> Any:
    size = {"Width": image.width, "Height": image.height, "ColorSpace": _SPACES[image.mode], "BitsPerComponent": 8}
    return pdf_stream(data, Type="/XObject", Subtype="/Image", **size, **entries)


def _encoded(image: Image.Image, data: bytes, needed: int, retouches: tuple[Retouch, ...], inks: Inks) -> Any:
    turn, jpeg, photo = orientation(image), image.format in ("JPEG", "MPO"), image.format in ("JPEG", "MPO", "AVIF")
    scale = needed / (image.height if turn >= 5 else image.width)
    reduce, profile = scale * _SPARE < 1, unusual_profile(image)
    unchanged = turn == 1 and not (reduce or profile or retouches or inks.converts)
    if jpeg and image.mode in ("RGB", "L") and unchanged:
        return _stream(data, image, Filter="/DCTDecode")
    # The editor draws one card again and again. A large picture is not kept, since a build holds each only once.
    prepare = _prepared_again if len(data) <= _MOST_KEPT and needed <= _WIDEST_KEPT else _prepared
    picture = prepare(data, scale if reduce else None, retouches)
    mask = {}
    if picture.mode == "RGBA":
        alpha, picture = picture.getchannel("A"), picture.convert("RGB")
        if alpha.getextrema()[0] != 255:
            mask["SMask"] = _stream(alpha.tobytes(), alpha)
    picture = inks.picture(picture)
    if photo and not inks.converts:  # JPEG's small errors would carry a dark picture over an ink limit
        packed = io.BytesIO()
        picture.save(packed, "JPEG", quality=90)
        return _stream(packed.getvalue(), picture, Filter="/DCTDecode", **mask)
    return _stream(picture.tobytes(), picture, **mask)


def _prepared(data: bytes, scale: float | None, retouches: tuple[Retouch, ...]) -> Image.Image:
    """Decode a picture, reduce it by `scale`, turn it upright and retouch it. The caller reports any fault."""
    with Image.open(io.BytesIO(data)) as image:
        turn, profile = orientation(image), unusual_profile(image)
        target = max(1, round(image.width * (scale or 1))), max(1, round(image.height * (scale or 1)))
        if scale:
            image.draft(None, target)
        picture = _plain(image, profile)
        if scale:
            picture = picture.resize(target, Image.Resampling.LANCZOS, reducing_gap=3)
        picture.getexif()[0x0112] = turn
        picture = ImageOps.exif_transpose(picture)
    for retouch in retouches:
        picture = retouch.apply(picture)
    return picture


_prepared_again = lru_cache(maxsize=2)(_prepared)


def _plain(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Convert a picture to Pillow's mode L, RGB or RGBA."""
    if profile:
        image = in_srgb(image, profile)
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda level: level / 257).convert("L")
    return image.convert("RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB")
