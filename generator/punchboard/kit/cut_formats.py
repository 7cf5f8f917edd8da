"""Lines to cut and lines to fold, written as DXF and as SVG. Both are in mm, and place the lines on the whole page."""

from collections.abc import Iterator

from punchboard import geometry
from punchboard.files.ownership import sealed, sealed_dxf
from punchboard.geometry import SVG_COMMANDS, Path, Point
from punchboard.language.units import Size

_RED, _BLUE = 1, 5
"""These are DXF's numbers for the colours."""


def svg(page: Size, cuts: Path, folds: Path) -> bytes:
    width, height = (f"{side:g}" for side in page)
    size = f'width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}"'
    rows = [f'<svg xmlns="http://www.w3.org/2000/svg" {size}>']
    for name, color, path in ("fold", "#0000ff", folds), ("cut", "#ff0000", cuts):
        if path:
            rows.append(f'<g id="{name}" fill="none" stroke="{color}" stroke-width="0.1">')
            rows += [f'<path d="{_path_data(figure)}"/>' for figure in geometry.figures(path)]
            rows.append("</g>")
    return sealed("\n".join([*rows, "</svg>\n"]).encode())


def _path_data(path: Path) -> str:
    return " ".join(SVG_COMMANDS[kind] + " ".join(f"{x:.3f},{y:.3f}" for x, y in points) for kind, points in path)


def dxf(page: Size, cuts: Path, folds: Path) -> bytes:
    """Write release 12 of the format, with polylines alone, which is the least that a program can be asked to read."""
    layers = ("FOLD", _BLUE, folds), ("CUT", _RED, cuts)
    tags: list[tuple[int, object]] = [(0, "SECTION"), (2, "HEADER"), (9, "$ACADVER"), (1, "AC1009")]
    tags += [(9, "$INSUNITS"), (70, 4), (9, "$LIMMIN"), (10, 0), (20, 0)]
    tags += [(9, "$LIMMAX"), (10, page.width), (20, page.height), (0, "ENDSEC")]
    tags += [(0, "SECTION"), (2, "TABLES"), (0, "TABLE"), (2, "LTYPE"), (70, 1)]
    tags += [(0, "LTYPE"), (2, "CONTINUOUS"), (70, 0), (3, "Solid line"), (72, 65), (73, 0), (40, 0), (0, "ENDTAB")]
    tags += [(0, "TABLE"), (2, "LAYER"), (70, len(layers))]
    for name, color, _ in layers:
        tags += [(0, "LAYER"), (2, name), (70, 0), (62, color), (6, "CONTINUOUS")]
    tags += [(0, "ENDTAB"), (0, "ENDSEC"), (0, "SECTION"), (2, "ENTITIES")]
    # Folds come first, since a piece that is cut free may move.
    for name, color, path in layers:
        for figure in geometry.figures(path):
            closed = figure[-1].kind == "close"
            tags += [(0, "POLYLINE"), (8, name), (62, color), (66, 1), (10, 0), (20, 0), (70, int(closed))]
            points = dict.fromkeys((f"{x:.3f}", f"{page.height - y:.3f}") for x, y in _flattened(figure))
            for x, y in points:
                tags += [(0, "VERTEX"), (8, name), (10, x), (20, y)]
            tags += [(0, "SEQEND"), (8, name)]
    tags += [(0, "ENDSEC"), (0, "EOF")]
    return sealed_dxf("".join(f"{code}\n{value}\n" for code, value in tags).encode())


def _flattened(figure: Path) -> Iterator[Point]:
    """Follow a figure in straight steps that stray about a hundredth of a millimetre from its quarter circles."""
    pen = (0.0, 0.0)
    for kind, points in figure:
        if kind == "curve":
            controls = (pen, *points)
            steps = 2 + int(6 * max(geometry.box_around(controls)[2:]) ** 0.5)
            for t in (step / steps for step in range(1, steps)):
                weights = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
                weighted = [(x * weight, y * weight) for (x, y), weight in zip(controls, weights, strict=True)]
                yield sum(x for x, _ in weighted), sum(y for _, y in weighted)
        if points:
            pen = points[-1]
            yield pen
