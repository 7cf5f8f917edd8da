"""Embedding each picture once, at no more than the resolution that its largest use needs."""

import hashlib
import io
import math
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from PIL import Image, ImageOps

from punchboard.art import picture_cache
from punchboard.art.pictures import Artwork, opened, orientation
from punchboard.art.profiles import in_srgb, unusual_profile
from punchboard.art.retouching import Retouch
from punchboard.art.threads import in_threads
from punchboard.diagnostics import Place, Problem
from punchboard.language.colors import BLACK, Color
from punchboard.pdf.inks import Inks, PictureKey
from punchboard.pdf.objects import deflated, pdf_stream

_SPARE = 1.5
"""A picture up to this much finer than needed is left as it is."""
_MAX_DRAWN = 25_000_000
"""A rendered SVG has at most this many pixels."""
_LEAST_CACHED_PIXELS = 100_000
"""A smaller picture is prepared afresh each time, which is about as quick as looking it up."""
_SPACES = {"RGB": "/DeviceRGB", "L": "/DeviceGray", "CMYK": "/DeviceCMYK"}


class _Encoded(NamedTuple):
    """A picture's pixels are here in the form that the PDF stores."""

    width: int
    height: int
    mode: str
    filter: str
    data: bytes
    alpha: bytes | None = None


def image_streams(
    widths: Mapping[PictureKey, float], dpi: int, progress: Callable[[int, int], None]
) -> dict[PictureKey, Any]:
    """`widths` gives the largest width that each picture is printed at, in mm."""

    def stream(use: PictureKey) -> Any:
        artwork, color, inks = use
        needed = max(1, math.ceil(widths[use] / 25.4 * dpi))
        try:
            if artwork.drawing:
                return _stream(_of_drawing(artwork, color, inks, needed))
            return _stream(_of_file(artwork, inks, needed))
        except Problem as problem:
            raise problem.at(Place(artwork.name)) from None

    return dict(zip(widths, in_threads(stream, list(widths), progress), strict=True))


def _of_file(artwork: Artwork, inks: Inks, needed: int) -> _Encoded:
    is_cached = not inks.converts and math.prod(artwork.pixels or ()) >= _LEAST_CACHED_PIXELS
    key = "encoded", artwork.digest, needed, artwork.retouches
    if is_cached and (kept := picture_cache.recall(key)):
        return _Encoded(*kept)
    data = artwork.data()
    with opened(data, artwork.name) as image:
        encoded = _encoded(image, data, needed, artwork.retouches, inks)
    # The file may have been saved again since it was measured, and the new picture must not be kept as the old one.
    if is_cached and encoded.data is not data and hashlib.sha256(data).hexdigest() == artwork.digest:
        picture_cache.keep(key, tuple(encoded))
    return encoded


def _of_drawing(artwork: Artwork, color: Color | None, inks: Inks, needed: int) -> _Encoded:
    # Line art shows its pixels sooner than a photograph does.
    needed = min(2 * needed, int(math.sqrt(_MAX_DRAWN * artwork.aspect)))
    data = _rendered(artwork, color or BLACK, needed)
    with opened(data, artwork.name) as image:
        return _encoded(image, data, needed, artwork.retouches, inks)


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


def _stream(picture: _Encoded) -> Any:
    entries = {"Type": "/XObject", "Subtype": "/Image", "Width": picture.width, "Height": picture.height}
    entries |= {"ColorSpace": _SPACES[picture.mode], "BitsPerComponent": 8, "Filter": picture.filter}
    if picture.alpha:
        entries["SMask"] = _stream(_Encoded(picture.width, picture.height, "L", "/FlateDecode", picture.alpha))
    return pdf_stream(picture.data, **entries)


def _encoded(image: Image.Image, data: bytes, needed: int, retouches: tuple[Retouch, ...], inks: Inks) -> _Encoded:
    turn, jpeg, photo = orientation(image), image.format in ("JPEG", "MPO"), image.format in ("JPEG", "MPO", "AVIF")
    scale = needed / (image.height if turn >= 5 else image.width)
    reduce, profile = scale * _SPARE < 1, unusual_profile(image)
    unchanged = turn == 1 and not (reduce or profile or retouches or inks.converts)
    if jpeg and image.mode in ("RGB", "L") and unchanged:
        return _Encoded(*image.size, image.mode, "/DCTDecode", data)
    picture, mask = _prepared(image, scale if reduce else None, retouches), None
    if picture.mode == "RGBA":
        alpha, picture = picture.getchannel("A"), picture.convert("RGB")
        if alpha.getextrema()[0] != 255:
            mask = deflated(alpha.tobytes())
    picture = inks.picture(picture)
    if photo and not inks.converts:  # JPEG's small errors would carry a dark picture over an ink limit
        packed = io.BytesIO()
        picture.save(packed, "JPEG", quality=90)
        return _Encoded(*picture.size, picture.mode, "/DCTDecode", packed.getvalue(), mask)
    return _Encoded(*picture.size, picture.mode, "/FlateDecode", deflated(picture.tobytes()), mask)


def _prepared(image: Image.Image, scale: float | None, retouches: tuple[Retouch, ...]) -> Image.Image:
    """Decode a picture, reduce it by `scale`, turn it upright and retouch it."""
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


def _plain(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Convert a picture to Pillow's mode L, RGB or RGBA."""
    if profile:
        image = in_srgb(image, profile)
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda level: level / 257).convert("L")
    return image.convert("RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB")
