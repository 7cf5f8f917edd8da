"""Faces as pixels, by way of the PDF drawing, so that a picture of a piece can never differ from its print."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import Any

import pypdfium2
from PIL import Image

from punchboard import geometry
from punchboard.diagnostics import Problem
from punchboard.language.colors import BLACK, WHITE
from punchboard.language.units import Size
from punchboard.layout.face import Drawn, Face, Group, Shape
from punchboard.pdf.document import Document

MAX_PIXELS = 120_000_000
"""One picture may have this many pixels, since it is held whole at four bytes a pixel."""
_BATCH_PIXELS = 60_000_000
"""One PDF holds all its faces' pictures, so a long run of faces is split among several."""
_STRIP_PIXELS = 8_000_000


def pixel_size(size: Size, dpi: float) -> tuple[int, int]:
    return max(1, round(size.width / 25.4 * dpi)), max(1, round(size.height / 25.4 * dpi))


def check_pixels(size: Size, dpi: float) -> None:
    width, height = pixel_size(size, dpi)
    if width * height > MAX_PIXELS:
        most = int(25.4 * (0.999 * MAX_PIXELS / (size.width * size.height)) ** 0.5)
        message = f"{size} at {dpi:g} dpi is {width:,} x {height:,} pixels; the most is {MAX_PIXELS:,} in all"
        raise Problem("too-large", message, hint=f"use --dpi {most} or less")


def rasterize(faces: Sequence[Face], dpi: float, bleed: float = 0) -> Iterator[Image.Image]:
    """Yield each face with `bleed` mm round it: as RGB if it is a rectangle, else RGBA and clear outside.

    A face that was laid out with more bleed than is asked for here has no pale fringe along a curved or sloping edge.
    PDFium is not thread-safe, so only one thread may be in here at a time.
    """
    batch: list[tuple[Face, Size]] = []
    held = 0
    for face in faces:
        whole = Size(face.size.width + 2 * bleed, face.size.height + 2 * bleed)
        check_pixels(whole, dpi)
        batch.append((face, whole))
        width, height = pixel_size(whole, dpi)
        held += width * height
        if held >= _BATCH_PIXELS:
            yield from _rasterize_batch(batch, dpi, bleed)
            batch, held = [], 0
    if batch:
        yield from _rasterize_batch(batch, dpi, bleed)


def _rasterize_batch(batch: Sequence[tuple[Face, Size]], dpi: float, bleed: float) -> Iterator[Image.Image]:
    document = Document("", dpi=max(72, round(dpi)))

    def add_page(whole: Size, *marks: Drawn) -> int:
        document.add_page(whole, [Group(marks, geometry.shift(bleed, bleed))])
        return document.pages - 1

    pages = [add_page(whole, *face.marks) for face, whole in batch]
    # The outline is drawn apart, as a stencil. As a clip it would let each layer show through the next at the edge.
    stencils: dict[tuple[str, Size], int] = {}
    for face, whole in batch:
        if face.shape != "rect" and (face.shape, whole) not in stencils:
            trim = geometry.Box(0, 0, *face.size)
            ground = Shape(geometry.rectangle(trim.grown(bleed + 1)), BLACK)
            stencil = Shape(geometry.outline(face.shape, trim, bleed), WHITE)
            stencils[face.shape, whole] = add_page(whole, ground, stencil)
    with closing(pypdfium2.PdfDocument(document.finish())) as pdf:
        for page, (face, whole) in zip(pages, batch, strict=True):
            image = _render(pdf, page, pixel_size(whole, dpi), "RGB")
            if face.shape != "rect":
                image.putalpha(_render(pdf, stencils[face.shape, whole], image.size, "L"))
            yield image


def _render(pdf: Any, index: int, size: tuple[int, int], mode: str) -> Image.Image:
    """The page is fitted to a whole number of pixels, so that no edge is left half covered."""
    raw, (width, height) = pypdfium2.raw, size
    image, step = Image.new(mode, size), max(1, _STRIP_PIXELS // width)
    with closing(pdf[index]) as page:
        for top in range(0, height, step):
            rows = min(step, height - top)
            with closing(pypdfium2.PdfBitmap.new_native(width, rows, raw.FPDFBitmap_BGR)) as strip:
                strip.fill_rect((255, 255, 255, 255), 0, 0, width, rows)
                raw.FPDF_RenderPageBitmap(strip, page, 0, -top, width, height, 0, 0)
                image.paste(strip.to_pil(), (0, top))
    return image
