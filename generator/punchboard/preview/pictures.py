"""Faces as PNG files, named by how they look, so that a save redraws only what it changed."""

import hashlib
import io
from collections import OrderedDict
from pathlib import Path

from punchboard.diagnostics import Problem
from punchboard.layout.face import Face, Picture, walk
from punchboard.layout.fingerprint import Fingerprints
from punchboard.pdf.raster import rasterize

MAX_SIDE = 4096
"""No picture is more pixels than this across or down."""
MAX_FACES = 4000
MAX_BYTES = 200 * 2**20


class Pictures:
    def __init__(self) -> None:
        self._faces: OrderedDict[str, tuple[Face, float]] = OrderedDict()
        self._files: OrderedDict[tuple[str, int], bytes] = OrderedDict()
        self._bytes = 0

    def offer(self, face: Face, bleed: float) -> str:
        """Keep a face, and return the name by which `png` will draw it."""
        name = f"{Fingerprints().of(face)}-{round(bleed * 1000)}"
        self._faces[name] = face, bleed
        self._faces.move_to_end(name)
        if len(self._faces) > MAX_FACES:
            self._faces.popitem(last=False)
        return name

    def png(self, name: str, width: int) -> bytes | None:
        if (name, width) not in self._files:
            if name not in self._faces:
                return None
            self._files[name, width] = data = _draw(*self._faces[name], width)
            self._bytes += len(data)
        self._files.move_to_end((name, width))
        while self._bytes > MAX_BYTES:
            self._bytes -= len(self._files.popitem(last=False)[1])
        return self._files[name, width]


def _draw(face: Face, bleed: float, width: int) -> bytes:
    across, down = (side + 2 * bleed for side in face.size)
    (image,) = rasterize([face], 25.4 * min(max(width, 16) / across, MAX_SIDE / max(across, down)), bleed)
    # Art is read again to be drawn. If it was saved meanwhile, this picture must not be kept under the old name.
    for art in {mark.artwork for mark, _ in walk(face.marks) if isinstance(mark, Picture)}:
        if isinstance(art.source, Path) and hashlib.sha256(art.data()).hexdigest() != art.digest:
            raise Problem("changed-file", f"{art.name} has changed since this piece was laid out")
    packed = io.BytesIO()
    image.save(packed, "PNG", compress_level=0)  # it only crosses loopback, where packing takes longer than sending
    return packed.getvalue()
