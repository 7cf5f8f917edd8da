"""A space's face, cut to its outline as scissors would cut a piece's."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from punchboard import geometry
from punchboard.geometry import IDENTITY, Box, Path, Transform
from punchboard.layout.face import Drawn, Face, Group, Lettering, Shape


def cut(face: Face) -> Face:
    """Text is left whole, and so is a line along the outline, half of which lies outside it.

    A rectangle is not cut: only what its template puts there on purpose lies beyond it.
    """
    if face.shape == "rect":
        return face
    outline = geometry.outline(face.shape, Box(0, 0, *face.size))
    marks: list[Drawn] = []
    for whole, run in _runs(face.marks, outline, IDENTITY):
        marks += run if whole else [Group(run, clip=outline)]
    return replace(face, marks=tuple(marks))


def _runs(marks: Sequence[Drawn], outline: Path, to_face: Transform) -> Iterator[tuple[bool, tuple[Drawn, ...]]]:
    """Yield the marks in runs, each with whether it is left whole. A group that holds both kinds is divided."""
    judged: list[tuple[bool, Drawn]] = []
    for mark in marks:
        if isinstance(mark, Group):
            inner = _runs(mark.marks, outline, mark.transform.then(to_face))
            judged += ((whole, mark._replace(marks=run)) for whole, run in inner)
        else:
            rim = isinstance(mark, Shape) and _same(geometry.transformed(mark.path, to_face), outline)
            judged.append((rim or isinstance(mark, Lettering), mark))
    for whole, entries in groupby(judged, key=lambda entry: entry[0]):
        yield whole, tuple(mark for _, mark in entries)


def _same(path: Path, other: Path) -> bool:
    if [segment.kind for segment in path] != [segment.kind for segment in other]:
        return False
    return math.hypot(*map(math.dist, geometry.points_of(path), geometry.points_of(other))) < 0.01
