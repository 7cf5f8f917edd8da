"""Pictures, icons and QR codes, in the boxes that they were given, as marks on a face."""

from typing import Protocol

from punchboard import geometry
from punchboard.art.icons import Icon
from punchboard.art.pictures import Artwork
from punchboard.art.retouching import Ground, SquareCorners, Tint
from punchboard.diagnostics import Place
from punchboard.geometry import Box, Path, Transform
from punchboard.language.colors import BLACK, WHITE, Color
from punchboard.language.units import Size
from punchboard.layout.face import Drawn, Group, Picture, Shape
from punchboard.layout.framing import anchor, covers, overlap, own_bleed, placed
from punchboard.layout.lettering import draw_icon, label
from punchboard.layout.parts import Part
from punchboard.layout.placed_pieces import PieceArt, draw_piece
from punchboard.layout.proofing import Proof
from punchboard.layout.shapes import radii, shape_path
from punchboard.text.typesetting import TextStyle, Typesetter

_PLACEHOLDER = Color(0.94, 0.94, 0.95)
_PLACEHOLDER_STYLE = TextStyle("sans", 7, color=Color(0.42, 0.42, 0.46), align="center", valign="middle")
_FINEST_SQUARE = 0.33
"""A phone is unsure of a QR code whose squares are under this many mm."""


class Surface(Protocol):
    """What this module needs to know of the face that is being drawn."""

    typesetter: Typesetter
    proof: Proof
    trim: Box
    bleed: float
    scale: float
    opaque: bool
    upright: Transform
    to_face: Transform

    def on_face(self, box: Box) -> Box: ...
    def edges(self, box: Box) -> tuple[bool, ...]: ...
    def painted(self, part: Part, box: Box, color: object, covers: bool) -> None: ...


def draw_art(drawer: Surface, part: Part, box: Box) -> list[Drawn]:
    if part.icon:
        box = box.fitted(part.icon.aspect, at=anchor(part.values))
    drawer.painted(part, box, None, covers=False)
    if part.icon and part.element.kind == "qr":
        return [_qr_code(drawer, part, part.icon, box)]
    if part.icon:
        return [draw_icon(part.icon, box, part.style.color)]
    if isinstance(part.artwork, PieceArt):
        return draw_piece(part.artwork, box.fitted(part.artwork.aspect, at=anchor(part.values)))
    return _image(drawer, part, part.artwork, box) if part.artwork else _placeholder(drawer, part, box)


def panel_outline(part: Part, box: Box) -> Path:
    """Return the line round a part, which follows a picture's mask if that is a shape."""
    mask = part.values.get("mask")
    if isinstance(mask, Icon) and mask.layers:
        box = box.fitted(mask.aspect)
        return geometry.transformed(mask.layers[0].path, geometry.shift(box.x, box.y, box.height))
    if mask == "diamond":
        x, y = box.center
        return geometry.polyline([(x, box.y), (box.right, y), (x, box.bottom), (box.x, y)], closed=True)
    if isinstance(mask, str):
        return shape_path(mask, {}, box)
    if isinstance(mask, tuple):
        return shape_path("path", {"path": mask}, box)
    return geometry.rectangle(box, radii(part.values, box))


def _qr_code(drawer: Surface, part: Part, code: Icon, box: Box) -> Drawn:
    """A code brings its own white ground, and never inherits a colour, so that it scans on any face."""
    from punchboard.art.qr import square_size

    color, report, place = part.values.get("color", BLACK), drawer.proof.report, part.element.place
    least = _FINEST_SQUARE / square_size(code)
    if box.width * drawer.scale < least:
        hint = f"make it at least {least + 0.5:.0f} mm a side, or shorten what it holds"
        report.warn("unreadable-code", "this QR code is too small to scan surely", place, hint)
    if WHITE.mix(color._replace(alpha=1), color.alpha).contrast(WHITE) < 3:
        report.warn("unreadable-code", "this QR code is too pale to scan surely", place, "give it a darker color")
    squares = geometry.transformed(code.layers[0].path, geometry.shift(box.x, box.y, box.height))
    return Group((Shape(geometry.rectangle(box), WHITE), Shape(squares, color)), role="code")


def _image(drawer: Surface, part: Part, artwork: Artwork, box: Box) -> list[Drawn]:
    values, proof = part.values, drawer.proof
    is_face = _fills_piece(drawer, box)
    margin = _margin(drawer, part, artwork, box, is_face)
    frame = box.grown(margin) if margin else box
    cover = covers(artwork, frame, values.get("fit"))
    whole = placed(artwork.aspect, frame, cover, values)
    if artwork.pixels:
        proof.resolution(artwork.name, artwork.pixels, whole.width * drawer.scale)
    if "tint" in values and values["tint"].alpha:
        artwork = artwork.retouched(Tint(values["tint"]))
    # What shows through a face's round corners is kept, unless it is only the paper.
    bare = all(color == WHITE for _, color, _ in proof.grounds[:-1])
    if artwork.corner_radius and is_face and drawer.bleed and bare:
        artwork = artwork.retouched(SquareCorners(artwork.corner_radius))

    fills = geometry.within(box, whole)
    grounded = values.get("fit") == "auto" and artwork.is_scene and not fills
    cropped = cover or grounded or not geometry.within(whole, box)
    shown = whole if not cropped else box if fills or grounded else overlap(box, whole)
    plain = "radius" not in values and not values.get("mask")
    if not artwork.cutout and plain and drawer.opaque and drawer.to_face is drawer.upright:
        proof.painted(drawer.on_face(shown), None, part.element)

    marks: tuple[Drawn, ...] = (Picture(artwork, whole),)
    if grounded:
        marks = (_ground(artwork, whole, frame), *marks)
    if values.get("mask"):
        picture = _masked(part, marks, box)
        return [*_reflections(picture, box, drawer.edges(box)), picture]
    edges = drawer.edges(shown)
    if "radius" in values and not (bare and all(edges) and _are_cut_corners(radii(values, shown), shown)):
        picture = Group(marks, clip=geometry.rectangle(shown, radii(values, shown)))
        return [*_reflections(picture, shown, edges), picture]
    if margin and drawer.bleed:
        # The picture's own bleed is used as far as it goes, and only the rest is mirrored.
        edges = (True,) * 4 if is_face and shown == box else edges
        shown = overlap(shown.inset(*(-margin * edge for edge in edges)), frame if grounded else whole)
        edges = edges if drawer.bleed > margin else (False,) * 4
    picture = Group(marks, clip=geometry.rectangle(shown)) if cropped or margin else marks[0]
    return [*_reflections(picture, shown, edges), picture]


def _are_cut_corners(corners: float | tuple[float, ...], face: Box) -> bool:
    """Say whether a face's corners are rounded only as a cutter rounds them. Under bleed, the cutter does that."""
    largest = max(corners) if isinstance(corners, tuple) else corners
    return largest <= min(face.width, face.height) / 8


def _fills_piece(drawer: Surface, box: Box) -> bool:
    piece = Box(0, 0, *drawer.proof.size)
    return all(abs(own - other) < 0.3 for own, other in zip(drawer.on_face(box), piece, strict=True))


def _margin(drawer: Surface, part: Part, artwork: Artwork, box: Box, is_face: bool) -> float:
    """Return how much of each of the picture's edges is bleed, and say so if that is a guess."""
    declared, proof = part.values.get("bleed"), drawer.proof
    if isinstance(declared, float):
        return declared
    if not (is_face and (bleed := own_bleed(artwork, Size(box.width * drawer.scale, box.height * drawer.scale)))):
        return 0
    size = "{} x {} pixels".format(*artwork.pixels) if artwork.pixels else "these proportions"
    seems = f"a picture of {size} seems to have {bleed:.1f} mm of bleed round a piece of {proof.size}"
    # A template that was measured against the shrunken picture must not be changed behind its designer's back.
    if not (declared or part.element.built_in or part.values.get("fit") == "auto"):
        hint = "give the image bleed: auto to put that outside the cut, or bleed: 0 if it has none"
        proof.report.warn("own-bleed", f"{seems}, but is shrunk to fit inside the cut", part.element.place, hint)
        return 0
    hint = "if it has none, draw it in a template as an image with bleed: 0"
    place = Place(proof.item.table.file) if proof.item else None
    proof.report.note("own-bleed", f"{seems}, so that much of it lies outside the cut", place, hint)
    return bleed / drawer.scale


def _ground(artwork: Artwork, whole: Box, box: Box) -> Drawn:
    shares = (whole.x - box.x) / box.width, (whole.y - box.y) / box.height
    place = Box(*(round(share, 3) for share in (*shares, whole.width / box.width, whole.height / box.height)))
    return Group((Picture(artwork.retouched(Ground(round(box.width / box.height, 3), place)), box),), role="ground")


def _masked(part: Part, marks: tuple[Drawn, ...], box: Box) -> Drawn:
    mask, frame = part.values["mask"], geometry.rectangle(box, radii(part.values, box))
    if isinstance(mask, Icon):
        return Group(marks, clip=frame, mask=draw_icon(mask, box, BLACK))
    if isinstance(mask, Artwork):
        return Group(marks, clip=frame, mask=Picture(mask, box))
    return Group((Group(marks, clip=panel_outline(part, box)),), clip=frame)


def _placeholder(drawer: Surface, part: Part, box: Box) -> list[Drawn]:
    marks: list[Drawn] = [Shape(panel_outline(part, box), _PLACEHOLDER)]
    words = box.inset(1, 0, 1, 0)
    if box.height > 16 and (icon := drawer.typesetter.icons.find("image-outline")):
        side = min(10.0, box.width / 2)
        spot = Box(box.x, box.center[1] - side * 0.5 - 2.5, box.width, side)
        marks.append(draw_icon(icon, spot, _PLACEHOLDER_STYLE.color.mix(WHITE, 0.5)))
        words = Box(words.x, spot.bottom, words.width, min(6.0, box.bottom - spot.bottom))
    style = _PLACEHOLDER_STYLE._replace(size=7 / min(1, drawer.scale), min_size=6 / drawer.scale)
    return marks + label(drawer.typesetter, part.content.replace("\\", "/").rpartition("/")[2], words, style)


def _reflections(picture: Drawn, box: Box, edges: tuple[bool, ...]) -> list[Drawn]:
    """A picture is mirrored into the bleed, not enlarged, so the cut card looks the same with bleed as without."""
    left, top, right, bottom = edges
    # Each copy is a scale and a shift along one axis. It overlaps the picture by 0.05 mm, so that no seam shows.
    across, down = [(1, 0.0)], [(1, 0.0)]
    if left:
        across.append((-1, 2 * box.x + 0.05))
    if right:
        across.append((-1, 2 * box.right - 0.05))
    if top:
        down.append((-1, 2 * box.y + 0.05))
    if bottom:
        down.append((-1, 2 * box.bottom - 0.05))
    return [Group((picture,), Transform(a, 0, 0, d, e, f)) for a, e in across for d, f in down if (a, d) != (1, 1)]
