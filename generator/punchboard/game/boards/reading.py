"""A board component's keys, read into spaces and links."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from punchboard import geometry
from punchboard.diagnostics import Place, Problem, Report, quote, suggest
from punchboard.files.reading import Folder
from punchboard.game.boards.data import Index, addressing, merged, read_links, read_listed, share_out
from punchboard.game.boards.keys import REGION_KEYS, headings, quantity
from punchboard.game.boards.maps import MAX_PLACES, PLACING, place_track, plan_map
from punchboard.game.boards.model import MAX_SPACES, BoardGraph, BoardSpace, Label, Link, Region, with_same_names
from punchboard.game.boards.plots import (
    GATE_GAP,
    Plan,
    Plot,
    SpaceGrid,
    Track,
    grid_plots,
    loose_track,
    plan_grid,
    plan_track,
)
from punchboard.geometry import Box, meet, within
from punchboard.language import schema
from punchboard.language.expressions import Phrase, Scope
from punchboard.language.units import Size
from punchboard.language.values import BLANK, Text, cell, variable_name
from punchboard.language.yaml_nodes import Node
from punchboard.tables.model import Column, DataTable, Row

_TITLE = 8.0
_BETWEEN = 6.0
_STRIP = 22.0
"""A short track that shares its board is at most this many millimetres high."""


def frame(size: Size) -> tuple[float, float]:
    """Return the margin and the height of the title's band. Spaces keep clear of both unless given an area."""
    return min(max(min(size) * 0.035, 2.5), 10, min(size) / 5), min(max(min(size) * 0.075, 7), 22, size.height / 4)


class _Draft(NamedTuple):
    """A draft is a region that has been read, but has yet to be given its room on the board."""

    kind: str
    place: Place
    keys: Mapping[str, Any]
    table: DataTable
    pattern: SpaceGrid | Track | None

    @property
    def traced(self) -> bool:
        """A traced track is one whose rows say where its spaces lie."""
        return self.kind == "track" and {"x", "y"} <= {column.name for column in self.table.columns}


def read_board(
    values: Mapping[str, Any], node: Node, size: Size, scope: Scope, folder: Folder, report: Report, name: str
) -> BoardGraph:
    """Read a board's spaces and links. `values` are the component's keys, and `scope` holds the parameters."""
    found, drafts = Report(), []
    for kind in (key for key in values if key in REGION_KEYS):
        children = values[kind].value if isinstance(values[kind].value, list) else [values[kind]]
        for child in children:
            with found.catching(child.key_place or child.place):
                if (keys := _keys(kind, child, found)) is not None:
                    own = keys.get("title", ""), name, name.replace("_", " "), values.get("title", "")
                    table = _spaces(keys, (*own, kind, "spaces", "map", "board"), child.place, folder, found)
                    drafts.append(_draft(kind, child.key_place or child.place, keys, table, scope))
    if sum(_count(draft) for draft in drafts) > MAX_SPACES:
        message = f"this board has more than {MAX_SPACES:,} spaces"
        found.error("too-large", message, drafts[-1].place, "use fewer, or make several boards")
        drafts = []
    made = []
    for draft, area in zip(drafts, _areas(drafts, size), strict=True):
        with found.catching(draft.place):
            made.append(_region(draft, area, size, "links" in values, scope, found))
    regions = with_same_names(made)
    spaces = [space for region in regions for space in region.spaces]
    _check_spaces(regions, size, found)
    links = [link for region in regions for link in region.links]
    # With spaces missing, their links would only repeat the error.
    if "links" in values and not found.failed:
        with found.catching(values["links"].place):
            links += read_links(values["links"], spaces, folder, found)
    report.extend(found)
    errors = [diagnostic for diagnostic in found if diagnostic.severity == "error"]
    # A key that could not be read may have been meant to give spaces.
    unread = {child.key_place for key, child in schema.entries_of(node).items() if key not in values}
    errors += [diagnostic for diagnostic in report if diagnostic.severity == "error" and diagnostic.place in unread]
    return BoardGraph(tuple(spaces), tuple(links), regions, errors[0] if errors else None)


def _keys(kind: str, node: Node, report: Report) -> dict[str, Any] | None:
    """Read a region's keys. Return None if any is wrong, since going on would only bring errors that mislead."""
    if kind != "grid" and isinstance(node.value, str) and not node.empty:
        node = replace(node, value={"length" if kind == "track" else "spaces": node})
    if kind == "track" and isinstance(node.value, dict):
        _refuse_range(schema.entries_of(node).get("length"))
    found = Report()
    keys = schema.read_keys(node, REGION_KEYS[kind], found)
    report.extend(found)
    return None if found.failed else keys


def _refuse_range(length: Node | None) -> None:
    """A score track is easily written as `0..30`, since other keys take ranges."""
    if length and isinstance(length.value, str) and ".." in length.value:
        numbers = schema.parse_range(length.value)
        hint = f"write track: {{ start: {numbers.start}, length: {len(numbers)} }}"
        raise Problem("bad-value", "a track's length is a number of spaces, not a range", length.place, hint)


def _spaces(keys: Mapping[str, Any], sheets: Sequence[str], place: Place, folder: Folder, report: Report) -> DataTable:
    return read_listed(keys["spaces"], sheets, folder, report) if "spaces" in keys else DataTable(place.file, (), ())


def _draft(kind: str, place: Place, keys: Mapping[str, Any], table: DataTable, scope: Scope) -> _Draft:
    pattern = _grid(keys, scope) if kind == "grid" else _track(keys, table, scope) if kind == "track" else None
    return _Draft(kind, place, keys, table, pattern)


def _grid(keys: Mapping[str, Any], scope: Scope) -> SpaceGrid:
    plain = {key: keys[key] for key in ("size", "gap", "diagonals", "labels") if key in keys}
    if "radius" in keys:
        shape = keys.get("shape", "hex")
        if keys.keys() & {"columns", "rows"} or not shape.startswith("hex"):
            hint = "use radius with shape: hex or hex-flat, and columns and rows for any other grid"
            raise schema.bad_value("radius makes a hexagon of hexes, with no columns or rows", hint)
        radius = quantity(keys["radius"], scope, 0)
        grid = SpaceGrid(shape, 2 * radius + 1, 2 * radius + 1, radius, **plain)
    else:
        for key in ("columns", "rows"):
            if key not in keys:
                raise Problem("missing-key", f'"{key}" is missing', hint=f"add {key}: a number, or a list of headings")
        columns, rows = headings(keys["columns"], scope), headings(keys["rows"], scope)
        oblong = not (isinstance(columns, int) and isinstance(rows, int)) or len(set(keys.get("size", ()))) > 1
        grid = SpaceGrid(keys.get("shape", "rect" if oblong else "square"), columns, rows, **plain)
    if grid.diagonals and grid.shape.startswith("hex"):
        raise schema.bad_value("a hex grid has no diagonals", "leave diagonals out")
    return grid


def _track(keys: Mapping[str, Any], table: DataTable, scope: Scope) -> Track:
    if "length" in keys:
        length = quantity(keys["length"], scope, 1)
    elif table.rows and all(column.name != "id" for column in table.columns):
        length = sum(row.count for row in table.rows)
    else:
        raise Problem("missing-key", '"length" is missing', hint="add length: the number of spaces")
    path = keys.get("path", "winding")
    if length < (least := 3 if path in ("loop", "ring") else 1):
        raise schema.bad_value(f"a {path} track needs at least {least} spaces", "give it a greater length")
    if "columns" in keys and path in ("straight", "ring"):
        raise schema.bad_value(f"a {path} track has no columns", "leave columns out, or use path: winding or loop")
    gated = any(row.values.get("gate") for row in table.rows)
    if gated and keys.get("gap", GATE_GAP) < GATE_GAP - 2:
        raise schema.bad_value("the gap is too narrow for gates", f"leave gap out, or make it {GATE_GAP - 2:g} or more")
    plain = {key: keys[key] for key in ("start", "columns", "size", "gap", "labels") if key in keys}
    shape = keys.get("shape", "circle" if path == "ring" else "rect")
    return Track(length, path, shape, least_gap=GATE_GAP if gated else 3.5 if keys.get("one_way") else 1.2, **plain)


def _count(draft: _Draft) -> int:
    pattern = draft.pattern
    if isinstance(pattern, SpaceGrid):
        return math.prod(pattern.counts) if pattern.radius is None else 3 * pattern.radius * (pattern.radius + 1) + 1
    return pattern.length if pattern else len(draft.table.rows)


def _height(draft: _Draft, width: float) -> tuple[float, bool]:
    """Return the height that a region would like, and whether it needs exactly that."""
    pattern, extra = draft.pattern, _TITLE * ("title" in draft.keys)
    if isinstance(pattern, SpaceGrid):
        columns, rows = pattern.counts
        if pattern.size:
            return rows * (pattern.size.height + pattern.gap) + 14 + extra, True
        return min(width / columns, 40) * rows + extra, False
    if pattern and (pattern.path == "straight" or (pattern.path == "winding" and width / pattern.length > 15)):
        tall = pattern.size.height * 1.16 if pattern.size else min(width / pattern.length, _STRIP)
        return (tall + extra, True) if not pattern.columns else (width / 3, False)
    return width / 2 + extra, False


def _areas(drafts: Sequence[_Draft], size: Size) -> Iterator[Box]:
    """Yield each region's area. Those with none of their own share the board, one below another."""
    margin, header = frame(size)
    room = Box(0, 0, *size).inset(margin, header + margin, margin, margin)
    sharing = {at: draft for at, draft in enumerate(drafts) if "area" not in draft.keys and not draft.traced}
    wants = {at: _height(draft, room.width) for at, draft in sharing.items()}
    spare = room.height - _BETWEEN * (len(wants) - 1)
    firm = sum(height for height, fixed in wants.values() if fixed)
    soft = sum(height for height, fixed in wants.values() if not fixed)
    y = room.y
    for at, draft in enumerate(drafts):
        if at not in wants:
            given = [length.of(size[index % 2]) for index, length in enumerate(draft.keys.get("area", ()))]
            yield Box(*given) if given else room
            continue
        height, fixed = wants[at]
        if not soft or firm > 0.8 * spare:
            height *= spare / (firm + soft)
        elif not fixed:
            height *= (spare - firm) / soft
        yield room._replace(y=y, height=height)
        y += height + _BETWEEN


class _Placed(NamedTuple):
    """A region's spaces have been given their places, and the rows of its table have been matched to them."""

    plan: Plan
    shares: list[list[Row]]
    """These are the rows that describe each plot, in the plan's order."""
    placing: set[str]
    """These columns only say which space a row means, or where it lies, and so are not printed."""
    id_column: str = "id"


def _region(draft: _Draft, area: Box, size: Size, linked: bool, scope: Scope, report: Report) -> Region:
    kind, place, keys, table, _ = draft
    placed = _place_spaces(draft, area, size, linked, report)
    plots, prefix = placed.plan.plots, keys.get("prefix", "")
    columns = [column for column in table.columns if column.name not in placed.placing and column != table.count_column]
    rows = [merged(table, share, [column.name for column in columns], place, report) for share in placed.shares]
    for node in keys.get("expand", ()):
        for column in _columns(node, columns):
            rows = [_expanded(row, column, {**scope, **plot.values}) for row, plot in zip(rows, plots, strict=True)]
    spaces = tuple(_space(draft, plot, row, placed.id_column) for plot, row in zip(plots, rows, strict=True))
    one_way = keys.get("one_way", False)
    links = tuple(Link(spaces[a].id, spaces[b].id, one_way=one_way, place=place) for a, b in placed.plan.pairs)
    labels = tuple(placed.plan.labels)
    if "title" in keys and spaces:
        labels += (_title_label(keys["title"], placed.plan, area),)
    described = DataTable(table.file, tuple(columns), tuple(rows))
    tags = tuple(prefix + plot.tag if plot.tag and kind != "track" else plot.tag for plot in plots)
    return Region(kind, place, spaces, links, labels, described, tags, keys.get("template"))


def _place_spaces(draft: _Draft, area: Box, size: Size, linked: bool, report: Report) -> _Placed:
    keys, table, pattern = draft.keys, draft.table, draft.pattern
    board, prefix = Box(0, 0, *size), keys.get("prefix", "")
    if "area" in keys and (not within(area, board) or min(area.width, area.height) <= 0):
        hint = f"write it as [x, y, width, height], within {size}"
        raise Problem("does-not-fit", "this area does not lie on the board", hint=hint)
    room = area.inset(0, _TITLE if "title" in keys else 0, 0, 0)
    page = area if "area" in keys else board
    if pattern is None:
        plan, listed = plan_map(table, keys.get("shape", "rect"), keys.get("size"), room, page, linked, report)
        return _Placed(plan, [[row] for row in listed], {"id", *PLACING})
    if isinstance(pattern, SpaceGrid):
        plan = plan_grid(pattern._replace(omit=_omitted(pattern, keys.get("omit", ()), report)), room)
    elif draft.traced:
        plan = loose_track(pattern)
    else:
        plan = plan_track(pattern, room)
    by = addressing(table, plan.plots, prefix, report)
    shares = share_out(table, by, plan.plots, prefix, report)
    placing = set(by) - {"name"}
    if isinstance(pattern, Track) and draft.traced:
        placing |= {"x", "y", "size", "shape"}
        names = [column.name for column in table.columns]
        spots = tuple(merged(table, share, names, draft.place, report) for share in shares)
        plan = place_track(pattern, plan, replace(table, rows=spots), page)
    return _Placed(plan, shares, placing, by[0] if len(by) == 1 else "id")


def _space(draft: _Draft, plot: Plot, row: Row, id_column: str) -> BoardSpace:
    own_id = draft.keys.get("prefix", "") + plot.id
    values = {"name": BLANK, "region": Text(draft.keys.get("title", draft.kind)), **plot.values, **row.values}
    for column in ("id", id_column):
        values.setdefault(column, cell(own_id))
    return BoardSpace(own_id, values, *plot.box.center, plot.box.width, plot.box.height, plot.shape, row.place)


def _title_label(title: str, plan: Plan, area: Box) -> Label:
    """Put the title just above the region's spaces and their labels."""
    boxes = [plot.box for plot in plan.plots] + [label.box for label in plan.labels]
    used = geometry.box_around(corner for box in boxes for corner in box.corners)
    return Label("title", title, Box(used.x, max(used.y - _TITLE, 0), area.right - used.x, _TITLE))


def _omitted(grid: SpaceGrid, nodes: Sequence[Node], report: Report) -> set[str]:
    index, gone = Index(grid_plots(grid) if nodes else ()), set[str]()
    for node in nodes:
        with report.catching(node.place):
            gone.update(index.plots[at].id for at in index.named(schema.text_of(node)))
    if gone and len(gone) == len(index.plots):
        raise schema.bad_value("every space is omitted", "omit fewer, or remove the grid")
    return gone


def _columns(node: Node, columns: Sequence[Column]) -> list[str]:
    """Return the name of the column that the node asks for, and those of its translations."""
    name = variable_name(schema.text_of(node))
    if found := [each.name for each in columns if name in (each.name, variable_name(each.header.partition("@")[0]))]:
        return found
    hint = suggest(name, (column.name for column in columns), "columns")
    raise Problem("unknown-column", f"the spaces have no column {quote(node.value)}", node.place, hint)


def _expanded(row: Row, name: str, scope: Scope) -> Row:
    if not isinstance(text := row.values[name], Text) or "{" not in text:
        return row
    words = Phrase(text, (row.cell_places or {}).get(name)).render({**scope, **row.values})
    return replace(row, values={**row.values, name: cell(words)})


def _check_spaces(regions: Sequence[Region], size: Size, report: Report) -> None:
    """Check that each space has an id of its own and lies on the board, clear of the others."""
    seen: dict[str, Region] = {}
    for region in regions:
        for space in region.spaces:
            if (first := seen.get(space.id.casefold())) is not None:
                hint = f"give this {region.kind} a prefix for its ids, such as prefix: S"
                hint, place = ("give each its own id", space.place) if region.kind == "map" else (hint, region.place)
                report.error("repeated-space", f"two spaces have the id {quote(space.id)}", place, hint)
                if first is not region:
                    break
            seen[space.id.casefold()] = region
            if not within(space.box, Box(0, 0, *size)):
                message = f"{quote(space.id)} reaches beyond the edge of the board, which is {size}"
                report.error("does-not-fit", message, space.place, "move it, make it smaller, or enlarge the board")
    for at, region in enumerate(regions):
        free = region.kind != "grid" and len(region.spaces) <= MAX_PLACES
        for other in regions[: at + free]:
            if pair := _overlap(region.spaces, other.spaces):
                hint = "move one, or give it a smaller size" if other is region else "give each an area of its own"
                message = f"the spaces {quote(pair[0])} and {quote(pair[1])} overlap"
                report.warn("spaces-overlap", message, pair[0].place, hint)


def _overlap(some: Sequence[BoardSpace], others: Sequence[BoardSpace]) -> tuple[BoardSpace, BoardSpace] | None:
    extent = geometry.box_around(corner for space in others for corner in space.box.corners)
    boxes = [(other, other.box) for other in others]
    for space in reversed(some):
        own = space.box
        if not meet(own, extent):
            continue
        for other, box in boxes:
            if meet(own, box) and other is not space and not _parted(space, other) and not _parted(other, space):
                return space, other
    return None


def _parted(space: BoardSpace, other: BoardSpace) -> bool:
    """Tell whether the other space lies wholly beyond one of this space's edges."""
    ring, points = geometry.corners(space.shape, space.box), geometry.corners(other.shape, other.box)
    return any(
        all((x2 - x1) * (y - y1) - (y2 - y1) * (x - x1) < 0.05 * math.hypot(x2 - x1, y2 - y1) for x, y in points)
        for (x1, y1), (x2, y2) in zip(ring, ring[1:] + ring[:1], strict=True)
    )
