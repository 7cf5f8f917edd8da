"""One picture for each face, in a folder for each component."""

import io
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from PIL import Image

from punchboard import geometry
from punchboard.diagnostics import Report
from punchboard.export.manifest import ManifestRow, manifest
from punchboard.export.naming import Names
from punchboard.files.writing import OutputFile
from punchboard.game.model import Component, Item
from punchboard.kit.plan import Print, Progress
from punchboard.language.units import Size
from punchboard.layout.face import Face, Group
from punchboard.pdf.raster import check_pixels, pixel_size, rasterize
from punchboard.text.markup import plain_text

Designs = Mapping[Component, Sequence[Print]]
"""These are each component's designs, with their faces as players see them."""


class Series(NamedTuple):
    """One component's pictures."""

    component: Component
    designs: Sequence[Print]
    columns: ManifestRow
    """These further columns go on each of its lines in the manifest."""


def label(item: Item) -> str:
    return plain_text(f"{item.name} ({item.side})" if item.side else item.name)


def png(image: Image.Image, dpi: float) -> bytes:
    # Packing is most of an export's time, and level 3 is quicker than the usual 6 for slightly larger files.
    image.save(stream := io.BytesIO(), "PNG", dpi=(dpi, dpi), compress_level=3)
    return stream.getvalue()


def mounted(face: Face, size: Size, shape: str = "rect", turn: float = 0) -> Face:
    """The face, turned clockwise and at its own scale, in the middle of another. Its bleed shows round it."""
    place = geometry.shift((size.width - face.size.width) / 2, (size.height - face.size.height) / 2)
    place = place.then(geometry.rotation(turn, (size.width / 2, size.height / 2)))
    return Face(size, (Group(face.marks, place),), shape)


def check_sizes(all_series: Sequence[Series], dpi: int, report: Report) -> None:
    for series in all_series:
        with report.catching(series.component.place):
            for made in series.designs:
                check_pixels(made.front.size, dpi)


def picture_files(
    all_series: Sequence[Series], dpi: int, progress: Progress, tagged: bool = False
) -> Iterator[OutputFile]:
    """`tagged` puts side and count in each name, as `apple[face,3].png`, for The Game Crafter's bulk upload."""
    folders = Names()
    lines: list[ManifestRow] = []
    for component, designs, columns in all_series:
        folder, backs = folders.take(component.id), {made.back for made in designs}
        shared = len(backs) == 1 and None not in backs
        names = Names(["back"] * shared)
        faces: dict[str, Face] = {}
        for made in designs:
            stem = names.take(label(made.item))
            front, back = f"{folder}/{stem}{f'[face,{made.copies}]' * tagged}.png", ""
            faces[front] = made.front
            if made.back:
                own = f"{stem}[back,{made.copies}]" if tagged else f"{stem}.back"
                back = f"{folder}/{'back' if shared else own}.png"
                faces[back] = made.back
            width, height = pixel_size(made.front.size, dpi)
            design: ManifestRow = {"component": component.id, "name": label(made.item), "count": made.copies}
            lines.append({**design, "front": front, "back": back, "width": width, "height": height, **columns})
        images = rasterize(list(faces.values()), dpi)
        for done, name in enumerate(faces):
            progress(f"Drawing {component.id}", done, len(faces))
            yield OutputFile(name, png(next(images), dpi))
    yield manifest(lines)
