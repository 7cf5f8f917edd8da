"""Picture files are found and measured here. Their pixels are read when a PDF knows how large it needs them."""

import hashlib
import io
import math
import re
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING
from urllib.parse import unquote

from punchboard.art import picture_cache
from punchboard.art.profiles import profile_shows, unusual_profile
from punchboard.art.retouching import Retouch, Tint
from punchboard.art.threads import in_threads
from punchboard.diagnostics import Problem, listing
from punchboard.files.picture_index import COMMON_SUFFIXES
from punchboard.files.reading import Folder, read_bytes
from punchboard.language.colors import BLACK

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFile import ImageFile

    from punchboard.art.svg import Drawing

MAX_PIXELS = 120_000_000
FOLDERS = ("", "art/", "images/", "img/")
"""A picture is looked for in these folders, in order."""

_MOST_SEARCHED_HINTS = 10
"""Looking for a similar name reads a whole folder, so it is done only for the first pictures that are missed."""
_MOST_MISSES = 5
"""Looking in vain is slow, so reading ahead stops when the names that fail outnumber the others by more than this."""
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
_ORIENTATION = 0x0112
_JPEG_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7]")
"""This finds any marker but those that belong among a JPEG's pixels."""
_JPEG_END = b"\xff\xd9"
_LEAST_CACHED_BYTES = 20_000
"""A smaller file is measured afresh each time, which is about as quick as looking it up."""
_HUGE_PIXELS = 30_000_000
_one_huge_picture = threading.RLock()
"""Threads take turns at huge pictures, each of which may need hundreds of megabytes."""


@dataclass(frozen=True)
class Artwork:
    """Two are equal if their bytes are, so a picture is embedded once under however many names it goes."""

    digest: str
    name: str = field(compare=False)
    aspect: float = field(compare=False)
    pixels: tuple[int, int] | None = field(default=None, compare=False)
    """This is the width and height once the picture is turned upright. A drawing has none."""
    source: Path | bytes | None = field(default=None, compare=False)
    drawing: "Drawing | None" = field(default=None, compare=False)
    cutout: bool = field(default=True, compare=False)
    """A drawing, or a picture with clear parts, is a figure to show whole rather than a scene to crop."""
    corner_radius: float = field(default=0, compare=False)
    """A picture that is clear only at its round corners has their radius here, as a share of its width."""
    retouches: tuple[Retouch, ...] = ()
    variant: str = field(default="", compare=False)
    """This tells its fingerprint from that of the same bytes drawn another way, as a record may have them."""

    @property
    def is_opaque(self) -> bool:
        return self.drawing.opaque if self.drawing else not self.cutout

    @property
    def is_scene(self) -> bool:
        """Say whether it is painted out to its edges, and so may be cropped or carried on beyond them."""
        return self.is_opaque or bool(self.corner_radius)

    def retouched(self, retouch: Retouch) -> "Artwork":
        """Return the picture with a change made to it. A drawing stays vectors under a tint alone."""
        drawing = self.drawing
        if drawing:
            vectors = None
            if isinstance(retouch, Tint) and drawing.vectors is not None:
                vectors = retouch.of_layers(drawing.vectors, silhouette=drawing.colors <= {None, BLACK})
            drawing = replace(drawing, vectors=vectors, layers=None)
        return replace(self, drawing=drawing, retouches=(*self.retouches, retouch))

    def data(self) -> bytes:
        return read_bytes(self.source, self.name) if isinstance(self.source, Path) else self.source or b""


@contextmanager
def opened(data: bytes, name: str) -> Iterator["ImageFile"]:
    """Open a picture, and turn any fault in reading it into a `Problem`."""
    from PIL import Image, UnidentifiedImageError

    hint = "save it again as PNG or JPEG"
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
                if image.width * image.height > MAX_PIXELS:
                    raise Image.DecompressionBombError
                with _one_huge_picture if image.width * image.height > _HUGE_PIXELS else nullcontext():
                    yield image
    except Image.DecompressionBombError:
        message = f"{name} has more than {MAX_PIXELS // 10**6} million pixels"
        raise Problem("too-large", message, hint="save a smaller copy; 300 pixels an inch is enough") from None
    except UnidentifiedImageError:
        raise Problem("bad-image", f"{name} is not a picture that can be read", hint=hint) from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise Problem("bad-image", f"{name} is damaged ({error})", hint=hint) from None


def orientation(image: "Image") -> int:
    """Return the EXIF orientation, in which 1 is upright and 5 to 8 lie on their side."""
    if image.format == "TIFF":
        return 1  # Pillow turns a TIFF upright by itself.
    return int(image.getexif().get(_ORIENTATION) or 1)


def raster(data: bytes, name: str, path: Path | None = None) -> Artwork:
    digest = hashlib.sha256(data).hexdigest()
    is_cached = len(data) >= _LEAST_CACHED_BYTES
    measures = picture_cache.recall(("measures", digest)) if is_cached else None
    if measures is None:
        measures = _measured(data, name)
        if is_cached:
            picture_cache.keep(("measures", digest), measures)
    width, height, clear, radius, variant = measures
    pixels, source = (width, height), path or data
    return Artwork(digest, name, width / height, pixels, source, cutout=clear, corner_radius=radius, variant=variant)


def _measured(data: bytes, name: str) -> tuple[int, int, bool, float, str]:
    """Read a whole picture, and return its width, height, `cutout`, `corner_radius` and `variant`."""
    with opened(_without_jpeg_pixels(data, name), name) as image:
        width, height = image.size[::-1] if orientation(image) >= 5 else image.size
        # Pillow turns a TIFF as it loads it, and then forgets that it did.
        is_turned_tiff = image.format == "TIFF" and image.getexif().get(_ORIENTATION) in range(2, 9)
        image.draft(None, (1, 1))
        image.load()  # Loading finds a file that is cut short now, while the row that names it is known.
        variant = "turned" * is_turned_tiff + "profiled" * _is_profiled_beyond_rgb(image)
        alpha = image.convert("RGBA").getchannel("A") if image.has_transparency_data else None
    clear = alpha is not None and alpha.getextrema()[0] != 255
    return width, height, clear, _corner_radius(alpha) / width if alpha and clear else 0, variant


def _without_jpeg_pixels(data: bytes, name: str) -> bytes:
    """Leave out a JPEG's pixels if they run unbroken to its end marker. Any other file is returned whole.

    The decoder accepts whatever such pixels hold, so it finds the same faults without them, and much sooner.
    """
    with opened(data, name) as image:
        if image.format != "JPEG" or image.fp is None:
            return data
        pixels_start = image.fp.tell()
    marker = _JPEG_MARKER.search(data, pixels_start)
    return data[:pixels_start] + _JPEG_END if marker and marker[0] == _JPEG_END else data


def _is_profiled_beyond_rgb(image: "Image") -> bool:
    """Say whether a colour profile acts on a picture that has transparency or a palette."""
    if image.mode in ("RGB", "CMYK"):
        return image.has_transparency_data and unusual_profile(image) is not None
    return profile_shows(image)


def _corner_radius(alpha: "Image") -> float:
    """Measure in pixels the round corners of a picture that is clear nowhere else. Any other picture gives 0."""
    (width, height), reach = alpha.size, min(alpha.size) // 8
    if reach < 2:
        return 0
    # The outermost pixels are often softened all round.
    bands = (reach, 1, width - reach, height - 1), (1, reach, width - 1, height - reach)
    if any(sum(alpha.crop(band).histogram()[:250]) for band in bands):
        return 0
    clear = sum(alpha.crop((0, 0, reach, reach)).histogram()[:128])
    return math.sqrt(clear / (1 - math.pi / 4))


def _for_resvg(data: bytes, name: str) -> bytes:
    """Return a picture in a format that resvg reads, since it passes over any other without a word."""
    with opened(data, name) as image:
        image.load()
        if image.format in ("PNG", "JPEG", "MPO", "GIF", "WEBP"):
            return data
        image.convert("RGBA").save(packed := io.BytesIO(), "PNG", compress_level=0)
        return packed.getvalue()


def vector(drawing: "Drawing", name: str) -> Artwork:
    return Artwork(hashlib.sha256(drawing.markup.encode()).hexdigest(), name, drawing.aspect, drawing=drawing)


class Gallery:
    """A gallery finds a game's pictures by the names that its tables and templates give them."""

    def __init__(self, folder: Folder, embedded: Mapping[str, bytes] | None = None) -> None:
        """`embedded` holds the pictures that were placed in a workbook's cells, by the names that the cells got."""
        self.folder, self._embedded = folder, embedded or {}
        self._hints_left = _MOST_SEARCHED_HINTS
        self.check: Callable[[Artwork], Artwork] = lambda artwork: artwork
        """Each drawing is passed through this once it is read."""
        self._found: dict[str, Artwork | Problem | None] = {}

    def find(self, name: str) -> Artwork | None:
        """Return the picture, or None if there is no such file. The name may leave out its suffix."""
        if name not in self._found:
            try:
                if name in self._embedded:
                    self._found[name] = self._of_bytes(self._embedded[name], name)
                else:
                    self._found[name] = self.read(path) if (path := self.locate(name)) else None
            except Problem as problem:
                self._found[name] = problem
        found = self._found[name]
        if isinstance(found, Problem):
            raise Problem(found.diagnostic.code, found.diagnostic.message, hint=found.diagnostic.hint)
        return found

    def read_ahead(self, names: Iterable[str], progress: Callable[[int, int], None]) -> None:
        """Read several pictures at once, ready for `find`, which is still what reports their faults.

        Drawings are left to `find`, since reading one is all Python, and may give warnings.
        """
        waiting: dict[str, Path] = {}
        unread = (name for name in dict.fromkeys(names) if name not in self._found and name not in self._embedded)
        for tried, name in enumerate(unread):
            if tried > 2 * len(waiting) + _MOST_MISSES:
                break
            with suppress(Problem):
                if not name.lower().endswith(".svg") and (path := self.locate(name)) and path.suffix.lower() != ".svg":
                    waiting[name] = path

        def read(path: Path) -> Artwork | Problem:
            try:
                return self.read(path)
            except Problem as problem:
                return problem

        self._found.update(zip(waiting, in_threads(read, list(waiting.values()), progress), strict=True))

    def provide(self, artwork: Artwork) -> None:
        """Let a picture that has no file be found by its name."""
        self._found[artwork.name] = artwork

    def hint(self, name: str) -> str:
        if "://" in name:
            return self.folder.hint(name)
        if len(matches := self.folder.pictures.matches(name)) > 1:
            return f"it could be {listing(map(self.folder.show, matches), 'or', most=4)}; give its folder too"
        if namesakes := self.folder.pictures.namesakes(name):
            return f'did you mean "{name.rpartition(".")[0]}{namesakes[0].suffix}"?'
        self._hints_left -= 1
        if self._hints_left >= 0:
            for prefix in FOLDERS:
                if match := self.folder.similar(prefix + name):
                    return f'did you mean "{match}"?'
        return "put it in the game's folder or one below it, or name the folder that holds it with --allow FOLDER"

    def locate(self, name: str) -> Path | None:
        """Look at the path as it is written, and then for the one picture of that file name in any folder."""
        try:
            path = self._as_written(name)
        except Problem:
            # A path from another computer can still name a file that is here.
            if len(matches := self.folder.pictures.matches(name)) == 1:
                return matches[0]
            raise
        if path is None and "://" not in name and len(matches := self.folder.pictures.matches(name)) == 1:
            return matches[0]
        return path

    def _as_written(self, name: str) -> Path | None:
        suffixes = [""] if name.lower().endswith(COMMON_SUFFIXES) else ["", *COMMON_SUFFIXES]
        for prefix in FOLDERS:
            for suffix in suffixes:
                if path := self.folder.find(prefix + name + suffix):
                    return path
        return None

    def read(self, path: Path) -> Artwork:
        shown = self.folder.show(path)
        return self._of_bytes(read_bytes(path, shown), shown, path)

    def _of_bytes(self, data: bytes, shown: str, path: Path | None = None) -> Artwork:
        return self.read_drawing(data, shown) if shown.lower().endswith(".svg") else raster(data, shown, path)

    def read_drawing(self, markup: bytes | str, shown: str) -> Artwork:
        from punchboard.art.svg import read_svg

        def linked(target: str) -> bytes:
            name = target if "://" in target else str(PurePosixPath(shown).parent / unquote(target))
            data = read_bytes(self.folder.require(name, what=f"picture that {shown} links to,"), name)
            return data if name.lower().endswith(".svg") else _for_resvg(data, name)

        return self.check(vector(read_svg(markup, shown, linked), shown))
