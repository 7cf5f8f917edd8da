"""How much room parts want, and how containers share out what there is."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from punchboard.geometry import Box
from punchboard.language.units import MM_PER_PT, Length
from punchboard.layout.parts import Part
from punchboard.text.arcs import bend
from punchboard.text.lines import TextBlock, break_lines
from punchboard.text.shaping import ICON_SIZE

_NO_PADDING = (0.0, 0.0, 0.0, 0.0)
_CELL_PADDING = 0.5
_SLACK = 0.01
_STEPS = 32
_SMALLEST = 0.1
_ALONG = {"left": 0, "start": 0, "justify": 0, "top": 0, "center": 0.5, "middle": 0.5, "right": 1, "bottom": 1}


class Squeeze(NamedTuple):
    """How far a container has pressed its parts. All its text shrinks together, so sizes stay in proportion."""

    scale: float = 1
    minimums: bool = True
    """While this is true, growing parts keep their `min_height`."""


class Arrangement(NamedTuple):
    boxes: list[tuple[Part, Box]]
    squeeze: Squeeze
    excess: float = 0
    """Even when squeezed, the parts overrun the container by this many millimetres."""


def type_size(part: Part, squeeze: Squeeze) -> float:
    size = part.style.size
    return size if squeeze.scale == 1 else max(size * squeeze.scale, min(size, part.style.min_size))


def _block(part: Part, width: float, squeeze: Squeeze) -> TextBlock:
    assert part.passage
    key = type_size(part, squeeze), width
    if key not in part.blocks:
        part.blocks[key] = break_lines(part.passage, part.style, *key)
    return part.blocks[key]


def _flowing(part: Part) -> list[Part]:
    return [child for child in part.children if "box" not in child.values]


def _gap(part: Part) -> float:
    return float(part.values.get("gap", 2 if part.element.kind == "table" else 0))


def _growth(part: Part, along: str) -> float:
    """Find a part's share of the spare room. Unless `grow` says otherwise, only one with no size of its own grows."""
    if along in part.values and part.values[along].of(1):
        return 0  # A size of 0 does not count, so that parts can grow alike whatever they hold.
    kind, values = part.element.kind, part.values
    sizeless = kind == "group" or (kind == "shape" and values["shape"] != "line") or (kind == "image" and part.content)
    return float(values.get("grow", bool(sizeless) and (along == "height" or "height" not in values)))


def _widths(part: Part, room: float, squeeze: Squeeze) -> tuple[float, float]:
    """Measure the least width that a part can take, and the width that it would like."""
    values, kind = part.values, part.element.kind
    if "width" in values:
        return values["width"].of(room), values["width"].of(room)
    left, top, right, bottom = values.get("padding", _NO_PADDING)
    height = values["height"].mm - top - bottom if "height" in values and not values["height"].share else None
    least = most = 0.0
    if part.passage:
        least, most = _block(part, 0, squeeze).width + _SLACK, _block(part, math.inf, squeeze).width + _SLACK
        least = most if part.style.max_lines == 1 or "arc" in values else least
    elif part.icon:
        least = most = (height or _icon_height(part, squeeze)) * part.icon.aspect
    elif kind in ("image", "shape", "group"):
        least = most = (height or 0) * (part.artwork.aspect if part.artwork else 1)
    elif children := [_widths(child, room, squeeze) for child in _flowing(part)]:
        across = {"row": len(children), "grid": _grid_shape(part)[0]}.get(kind, 1)
        least, most = (sum(side) if kind == "row" else max(side) * across for side in zip(*children, strict=True))
        least, most = least + _gap(part) * (across - 1), most + _gap(part) * (across - 1)
        least = max(width for width, _ in children) if values.get("wrap") else least
    return least + left + right, most + left + right


def _icon_height(part: Part, squeeze: Squeeze) -> float:
    return type_size(part, squeeze) * MM_PER_PT * ICON_SIZE


def _height(part: Part, width: float, room: float, squeeze: Squeeze) -> float:
    """Measure the height that a part needs at this width."""
    values = part.values
    if "height" in values:
        return float(values["height"].of(room))
    left, top, right, bottom = values.get("padding", _NO_PADDING)
    inner, needed = width - left - right, 0.0
    if part.passage and "arc" in values and (radius := values["arc"].of(inner)):
        needed = bend(part.passage, part.style, type_size(part, squeeze), radius).bounds.height
    elif part.passage:
        needed = _block(part, inner, squeeze).height
    elif part.icon and not values.get("grow"):
        needed = inner / part.icon.aspect if "width" in values else _icon_height(part, squeeze)
    elif part.element.kind in ("row", "column", "grid", "table"):
        needed = _contents_height(part, inner, room, squeeze)
    elif "width" in values and not values.get("grow") and part.element.kind != "text":
        needed = inner / (part.artwork.aspect if part.artwork else 1)
    least = values["min_height"].of(room) if squeeze.minimums and "min_height" in values else 0
    return float(max(least, needed + top + bottom))


def _width_in_column(part: Part, room: float) -> float:
    return float(part.values["width"].of(room)) if "width" in part.values else room


def _share_widths(wants: Sequence[tuple[float, float]], growth: Sequence[float], room: float) -> list[float]:
    least, most = (sum(side) for side in zip(*wants, strict=True))
    if most <= room:
        return [like + (room - most) * grow / (sum(growth) or 1) for (_, like), grow in zip(wants, growth, strict=True)]
    if least >= room:
        # Text can still shrink, so it gives way before anything of a fixed width does.
        firm = sum(low for low, like in wants if low == like)
        if firm < room and firm < least:
            return [low if low == like else low * (room - firm) / (least - firm) for low, like in wants]
        return [low for low, _ in wants]
    return [low + (like - low) * (room - least) / (most - least) for low, like in wants]


def _lines(row: Part, width: float, squeeze: Squeeze) -> list[list[tuple[Part, float]]]:
    """Give each of a row's parts a width. They make one line, unless the row wraps."""
    parts, gap = _flowing(row), _gap(row)
    wants = {part: _widths(part, width, squeeze) for part in parts}
    lines: list[list[Part]] = []
    used = math.inf
    for part in parts:
        if not lines or (row.values.get("wrap") and used + wants[part][1] > width + _SLACK):
            lines.append([])
            used = 0
        lines[-1].append(part)
        used += wants[part][1] + gap
    shared = []
    for line in lines:
        room, growth = width - gap * (len(line) - 1), [_growth(part, "width") for part in line]
        widths = _share_widths([wants[part] for part in line], growth, room)
        shared.append(_narrowed(list(zip(line, widths, strict=True)), room))
    return shared


def _narrowed(line: list[tuple[Part, float]], room: float) -> list[tuple[Part, float]]:
    """Take any excess width from the parts that have no `width` of their own, if they have that much to give."""
    excess = sum(width for _, width in line) - room
    flexible = sum(width for part, width in line if "width" not in part.values)
    if not 0 < excess < flexible:
        return line
    return [(part, width if "width" in part.values else width * (1 - excess / flexible)) for part, width in line]


def _table_lines(table: Part, width: float, squeeze: Squeeze) -> list[list[tuple[Part, float]]]:
    rows, given = [row.children for row in table.children], table.values.get("widths", ())
    wants, growth = [], []
    for index in range(max(map(len, rows), default=0)):
        fixed: Length | None = given[index] if index < len(given) else None
        cells = [_widths(row[index], width, squeeze) for row in rows if index < len(row)]
        least, most = (fixed.of(width),) * 2 if fixed else map(max, zip(*cells, strict=True))
        wants.append((least, most))
        growth.append(0 if fixed else most)
    room = width - _gap(table) * len(wants)
    widths = _share_widths(wants, growth, room) if wants else []
    widths = [cell * min(1, room / (sum(widths) or 1)) for cell in widths]
    return [list(zip(row, widths, strict=False)) for row in rows]


def _line_height(line: Sequence[tuple[Part, float]], room: float, squeeze: Squeeze) -> float:
    return max((_height(part, width, room, squeeze) for part, width in line), default=0)


def _grid_shape(grid: Part) -> tuple[int, int]:
    count = len(_flowing(grid))
    rows = grid.values.get("rows")
    columns = grid.values.get("columns") or max(1, math.ceil(count / rows if rows else math.sqrt(count)))
    return columns, max(rows or 1, math.ceil(count / columns))


def _contents_height(part: Part, width: float, room: float, squeeze: Squeeze) -> float:
    kind, gap = part.element.kind, _gap(part)
    if kind == "table":
        lines = _table_lines(part, width, squeeze)
        return sum(_line_height(line, room, squeeze) + 2 * _CELL_PADDING for line in lines)
    if kind == "grid":
        columns, rows = _grid_shape(part)
        cell = (width - gap * (columns - 1)) / columns
        heights = [_line_height([(child, cell) for child in _flowing(part)], room, squeeze)] * rows
    elif kind == "row":
        heights = [_line_height(line, room, squeeze) for line in _lines(part, width, squeeze)]
    else:
        heights = [_height(child, _width_in_column(child, width), room, squeeze) for child in _flowing(part)]
    return sum(heights) + gap * max(0, len(heights) - 1)


def _squeezed(part: Part, box: Box, squeeze: Squeeze) -> tuple[Squeeze, float]:
    """Find, by bisection, the least squeeze under which the contents fit, and the height that they then take."""

    def tried(step: int, minimums: bool) -> tuple[Squeeze, float]:
        trial = Squeeze(squeeze.scale - (squeeze.scale - _SMALLEST) * step / _STEPS, minimums)
        return trial, _contents_height(part, box.width, box.height, trial)

    best = tried(0, squeeze.minimums)
    if best[1] <= box.height + _SLACK:
        return best
    attempts = (True, False) if squeeze.minimums else (False,)  # Minimum heights are the last thing to be given up.
    for minimums in attempts:
        low, high, best = 0, _STEPS, tried(_STEPS, minimums)
        if best[1] <= box.height + _SLACK:
            while low < high:
                middle = (low + high) // 2
                if (trial := tried(middle, minimums))[1] <= box.height + _SLACK:
                    best, high = trial, middle
                else:
                    low = middle + 1
            break
    return best


@lru_cache(maxsize=1024)
def _box_in(box: tuple[Length, ...], within: Box) -> Box:
    (x, y, width, height), across, down = box, within.width, within.height
    return Box(within.x + x.of(across), within.y + y.of(down), width.of(across), height.of(down))


def own_box(part: Part, within: Box) -> Box:
    """Place a part that no container arranges: at its `box`, by its width and height, or filling `within`."""
    values = part.values
    if "box" in values:
        return _box_in(values["box"], within)
    if "width" not in values and "height" not in values:
        return within
    width = _width_in_column(part, within.width)
    height = values["height"].of(within.height) if "height" in values else within.height
    x, y = _ALONG[part.style.align], _ALONG[part.style.valign]
    return Box(within.x + (within.width - width) * x, within.y + (within.height - height) * y, width, height)


def arrange(part: Part, box: Box, squeeze: Squeeze) -> Arrangement:
    """Find a box for each of a container's parts. For a table, each row comes before its cells."""
    kind = part.element.kind
    if "height" in part.values or "min_height" in part.values:
        squeeze = squeeze._replace(scale=1)  # smaller text in it would free no room for its neighbours
    if kind == "group":
        return Arrangement([(child, own_box(child, box)) for child in part.children], squeeze)
    squeeze, needed = _squeezed(part, box, squeeze)
    placed = {"column": _column, "row": _row, "grid": _grid, "table": _table}[kind](part, box, squeeze, needed)
    excess = max([inner.right - box.right for inner in placed.values()], default=0)
    # A row or grid hands its own height to its parts, and they shrink into it or complain.
    if kind in ("column", "table") or part.values.get("wrap"):
        excess = max(excess, needed - box.height)
    order = list(placed) if kind == "table" else part.children
    boxes = [(child, placed.get(child) or own_box(child, box)) for child in order]
    return Arrangement(boxes, squeeze, excess if excess > 2 * _SLACK else 0)


def _column(column: Part, box: Box, squeeze: Squeeze, needed: float) -> dict[Part, Box]:
    parts, spare = _flowing(column), max(0.0, box.height - needed)
    growth = sum(_growth(part, "height") for part in parts)
    y, placed = box.y + (0 if growth else spare * _ALONG[column.style.valign]), {}
    for part in parts:
        width = _width_in_column(part, box.width)
        height = _height(part, width, box.height, squeeze) + spare * _growth(part, "height") / (growth or 1)
        placed[part] = Box(box.x + (box.width - width) * _ALONG[column.style.align], y, width, height)
        y += height + _gap(column)
    return placed


def _row(row: Part, box: Box, squeeze: Squeeze, needed: float) -> dict[Part, Box]:
    lines, placed, down = _lines(row, box.width, squeeze), {}, _ALONG[row.style.valign]
    y = box.y + (max(0.0, box.height - needed) * down if row.values.get("wrap") else 0)
    for line in lines:
        tall = _line_height(line, box.height, squeeze) if row.values.get("wrap") else box.height
        spare = max(0.0, box.width - sum(width for _, width in line) - _gap(row) * (len(line) - 1))
        x = box.x + spare * _ALONG[row.style.align]
        for part, width in line:
            height = part.values["height"].of(box.height) if "height" in part.values else tall
            placed[part] = Box(x, y + (tall - height) * down, width, height)
            x += width + _gap(row) + (spare / max(1, len(line) - 1) if row.style.align == "justify" else 0)
        y += tall + _gap(row)
    return placed


def _grid(grid: Part, box: Box, squeeze: Squeeze, needed: float) -> dict[Part, Box]:
    (columns, rows), gap = _grid_shape(grid), _gap(grid)
    across, down = (box.width + gap) / columns, (box.height + gap) / rows
    return {
        part: own_box(part, Box(box.x + at % columns * across, box.y + at // columns * down, across - gap, down - gap))
        for at, part in enumerate(_flowing(grid))
    }


def _table(table: Part, box: Box, squeeze: Squeeze, needed: float) -> dict[Part, Box]:
    y, placed, gap = box.y + max(0.0, box.height - needed) * _ALONG[table.style.valign], {}, _gap(table)
    for row, line in zip(table.children, _table_lines(table, box.width, squeeze), strict=True):
        x, tall = box.x + gap / 2, _line_height(line, box.height, squeeze)
        placed[row] = Box(box.x, y, box.width, tall + 2 * _CELL_PADDING)
        for part, width in line:
            placed[part] = own_box(part, Box(x, y + _CELL_PADDING, width, tall))
            x += width + gap
        y += tall + 2 * _CELL_PADDING
    return placed
