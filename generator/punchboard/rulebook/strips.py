"""Strips: the slices of a column, such as one line of text, between which it may be broken."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

from punchboard import geometry
from punchboard.diagnostics import Place
from punchboard.geometry import Box, shift
from punchboard.language.colors import Color
from punchboard.layout.face import Drawn, Group, Shape


class Keep(IntEnum):
    """How firmly a strip holds on to the next."""

    FREE = 0
    RATHER = 1
    FIRMLY = 2


@dataclass(frozen=True, eq=False)
class Backdrop:
    """Something painted behind a run of strips, afresh in each column that they reach."""

    x: float
    width: float
    padding: float
    """It reaches this far above and below its strips."""
    paint: Callable[[Box], Sequence[Drawn]]


def filled(color: Color, radius: float, box: Box) -> list[Drawn]:
    return [Shape(geometry.rectangle(box, radius), color)]


def underlined(color: Color, thickness: float, box: Box) -> list[Drawn]:
    return [Shape(geometry.polyline([(box.x, box.bottom), (box.right, box.bottom)]), None, color, thickness)]


@dataclass(eq=False)
class Strip:
    """A strip's marks are measured from the column's left edge and from the strip's own top."""

    height: float
    place: Place
    marks: list[Drawn] = field(default_factory=list)
    baseline: float | None = None
    before: float = 0
    after: float = 0
    """Two strips are parted by the larger of the upper one's `after` and the lower one's `before`."""
    keep: Keep = Keep.FREE
    backdrops: tuple[Backdrop, ...] = ()
    header: "Sequence[Strip]" = ()
    """These strips are repeated above it if it starts a column."""
    anchors: list[tuple[str, float]] = field(default_factory=list)
    links: list[tuple[Box, str]] = field(default_factory=list)
    may_lose: float = 0
    """A picture may be made shorter by this many mm."""
    center: float = 0
    """It then keeps this distance from the column's left edge as its centre."""
    movable: bool = False
    """It is part of a picture or an example, which the text that follows may go ahead of."""
    heading: bool = False

    def shortened(self, by: float) -> "Strip":
        scale = 1 - by / self.height
        marks: list[Drawn] = [Group(tuple(self.marks), shift(self.center * (1 - scale), 0, scale))]
        return replace(self, height=self.height - by, marks=marks, may_lose=0)

    def add(self, other: "Strip", x: float, y: float) -> None:
        """Draw another strip within this one."""
        self.marks.append(Group(tuple(other.marks), shift(x, y)))
        self.anchors += [(name, y + down) for name, down in other.anchors]
        self.links += [(box._replace(x=box.x + x, y=box.y + y), target) for box, target in other.links]


def distance(above: Strip | None, below: Strip | None) -> float:
    """Return the gap between two strips. None stands for the column's end."""
    if above and below and above.backdrops == below.backdrops:
        return max(above.after, below.before)
    if not ((above and above.backdrops) or (below and below.backdrops)):
        return 0
    changed = set(above.backdrops if above else ()) ^ set(below.backdrops if below else ())
    padding = sum(sorted(backdrop.padding for backdrop in changed))
    return padding + (max(above.after, below.before) if above and below else 0)


def height_of(strips: Sequence[Strip]) -> float:
    gaps = map(distance, [None, *strips], [*strips, None])
    return sum(gaps) + sum(strip.height for strip in strips)


def tops(strips: Sequence[Strip], y: float = 0.0) -> Iterator[float]:
    """Yield where each strip starts, in a column that starts at `y`."""
    for above, strip in zip([None, *strips], strips, strict=False):
        y += distance(above, strip)
        yield y
        y += strip.height


def stack(strips: Sequence[Strip], place: Place) -> Strip:
    """Join strips into one, each below the last, and paint their backdrops."""
    whole = Strip(height_of(strips), place)
    extents: dict[Backdrop, list[float]] = {}
    for y, strip, below in zip(tops(strips), strips, [*strips[1:], None], strict=False):
        whole.add(strip, 0, y)
        if strip is strips[0] and strip.baseline is not None:
            whole.baseline = y + strip.baseline
        for depth, backdrop in enumerate(strip.backdrops):
            padding = sum(inner.padding for inner in strip.backdrops[depth:])
            extents.setdefault(backdrop, [y - padding, 0])
            if below is None or backdrop not in below.backdrops:
                extents[backdrop][1] = y + strip.height + padding
    boxes = (
        (backdrop, Box(backdrop.x, top, backdrop.width, bottom - top)) for backdrop, (top, bottom) in extents.items()
    )
    whole.marks[:0] = [mark for backdrop, box in boxes for mark in backdrop.paint(box)]
    return whole


def backed(strips: list[Strip], backdrop: Backdrop) -> list[Strip]:
    headers = {header: None for strip in strips for header in strip.header}
    for strip in dict.fromkeys([*strips, *headers]):
        strip.backdrops = (backdrop, *strip.backdrops)
    return strips


def spaced(strips: list[Strip], before: float, after: float) -> list[Strip]:
    if strips:
        strips[0].before, strips[-1].after = before, after
    return strips


def hold(strips: Sequence[Strip], keep: Keep = Keep.RATHER) -> None:
    for strip in strips:
        strip.keep = max(strip.keep, keep)


def beside(cells: Sequence[Sequence[Strip]], place: Place, tallest: float, middle: bool = False) -> list[Strip]:
    """Set cells side by side as one strip, or in slices that may part if that is taller than `tallest`."""
    if max(map(height_of, cells), default=0) <= tallest:
        return [_across([stack(cell, place) for cell in cells], place, middle)]
    slices, starts = [], [0] * len(cells)
    while any(start < len(cell) for start, cell in zip(starts, cells, strict=True)):
        least = max(cell[start].height for start, cell in zip(starts, cells, strict=True) if start < len(cell))
        parts = []
        for at, cell in enumerate(cells):
            start = end = starts[at]
            while end < len(cell) and (end == start or height_of(cell[start:end]) < least - 0.5):
                end += 1
            parts.append(stack(cell[start:end], place))
            starts[at] = end
        slices.append(_across(parts, place, middle=False))
    if len(slices) > 1:
        hold([slices[0], slices[-2]])  # neither the first slice nor the last is left by itself
    return slices


def _across(parts: Sequence[Strip], place: Place, middle: bool) -> Strip:
    whole = Strip(max((part.height for part in parts), default=0), place)
    for part in parts:
        whole.add(part, 0, (whole.height - part.height) / 2 * middle)
    return replace(whole, baseline=parts[0].baseline if parts and not middle else None)
