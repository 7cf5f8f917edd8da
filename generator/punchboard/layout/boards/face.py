"""A board's face: its front, then its roads, its spaces and their labels."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from punchboard import geometry
from punchboard.diagnostics import Place, Problem, quote
from punchboard.game.boards.model import BoardGraph, BoardSpace, Link, Region
from punchboard.game.boards.plots import GATE_GAP
from punchboard.game.boards.reading import frame
from punchboard.game.model import Component, Item
from punchboard.game.roles import find_roles
from punchboard.geometry import Box, Point, centered, meet
from punchboard.language.colors import Color, parse_color
from punchboard.language.expressions import Scope, functions
from punchboard.language.translated import untranslated
from punchboard.language.units import Size
from punchboard.language.values import BLANK, Fields, Flag, show
from punchboard.layout.automatic import Auto
from punchboard.layout.boards.cutting import cut
from punchboard.layout.boards.links import Road, clear_road, covers, draw_road, draw_step, label_spots, over, road
from punchboard.layout.column_roles import ColumnRoles
from punchboard.layout.face import Drawn, Face, Group
from punchboard.layout.layout_pass import LayoutPass
from punchboard.tables.model import Column, DataTable

_BADGE = 6.4


def board_face(layout: LayoutPass, component: Component, item: Item) -> Face:
    return _BoardLayout(layout, component, item).face()


def _record(space: BoardSpace, kind: str, tag: str) -> Fields:
    """Make the record that templates see for a space."""
    box = space.box
    measures = {"x": space.x, "y": space.y, "width": box.width, "height": box.height, "box": list(box)}
    return Fields(space.id, **{**measures, "shape": space.shape, **space.values, "layout": kind, "tag": tag})


def _with_roles(table: DataTable) -> tuple[DataTable, dict[str, Column]]:
    """Return the table as `auto` reads it, and its columns' roles. A space with no type takes its terrain as one."""
    others = tuple(column for column in table.columns if column.name != "terrain")
    roles = find_roles(replace(table, columns=others)) if table.rows else {}
    for column in set(table.columns) - set(others):
        roles.setdefault("type", column)
    return replace(table, rows=tuple(replace(row, values=_typed(row.values, roles)) for row in table.rows)), roles


def _typed(values: Mapping[str, Any], roles: Mapping[str, Column]) -> Mapping[str, Any]:
    if "terrain" not in values or "type" not in roles or values[roles["type"].name] != "":
        return values
    return {**values, "terrain": BLANK, roles["type"].name: values["terrain"]}


def _obstacles(lines: Iterable[Box]) -> list[BoardSpace]:
    return [BoardSpace("", {}, *line.center, line.width, line.height) for line in lines]


class _BoardLayout:
    def __init__(self, layout: LayoutPass, component: Component, item: Item) -> None:
        self.layout, self.component, self.item = layout, component, item
        self.board = component.board or BoardGraph()
        self.records = {
            space: _record(space, region.kind, tag)
            for region in self.board.regions
            for space, tag in zip(region.spaces, region.tags, strict=True)
        }
        self.scope = self._scope()
        self.color = parse_color(self.scope["_auto"].field("color")).readable()
        self.words: list[Box] = []
        self.faces: dict[object, Face] = {}

    def _scope(self) -> dict[str, Any]:
        board, records = self.board, self.records
        links = [
            Fields(
                f"{link.start} - {link.end}",
                start=records[board.space(link.start)],
                end=records[board.space(link.end)],
                length=link.length,
                one_way=link.one_way,
            )
            for link in board.links
        ]
        margin, header = frame(self.component.size)
        own = Fields(self.component.title, spaces=list(records.values()), links=links, margin=margin, header=header)
        scope = self.layout.piece_scope(self.component, self.item, self.component.size)
        return {**scope, **functions({"space": lambda name: records[board.space(name)]}), "board": own}

    def face(self) -> Face:
        front = self._front()
        self.words += front.text_boxes
        beneath: list[Drawn] = []
        spaces: list[Drawn] = []
        for region in self.board.regions:
            with self.layout.report.catching(region.place):
                beneath += self._steps(region)
                spaces += self._spaces(region)
                spaces += (self._label(role, text, box, region.place) for role, text, box in region.labels)
                spaces += self._gates(region)
                self._check_cover(region, front)
        roads, above = self._roads(front), list[Drawn]()
        for link, way, raised in roads:
            layer = above if raised else beneath
            layer.extend(draw_road(way, link, self._link_color(link), raised))
        marks = (*front.marks, *beneath, *spaces, *above, *self._lengths(roads))
        return Face(self.component.size, marks, bleed=front.bleed, text_boxes=tuple(self.words))

    def _front(self) -> Face:
        choice, size = self.component.front, self.component.size
        with self.layout.report.catching(choice.place if choice else self.component.place):
            name = untranslated(choice.render, self.scope).strip() if choice else ""
            if name.lower() != "none":
                template = self.layout.assets.template(name, "board", choice.place if choice else None)
                return self.layout.face(template, self.scope, size, item=self.item)
        return Face(size, ())

    def _check_cover(self, region: Region, front: Face) -> None:
        """Warn if a built-in space covers text on the front. A designer's own spaces may be see-through."""
        if region.template is not None:
            return
        for line in front.text_boxes:
            ends = (line.x, line.center[1]), line.center, (line.right, line.center[1])
            for space in region.spaces:
                if meet(space.box, line) and (space.shape == "rect" or any(covers(space, end) for end in ends)):
                    message = f"the space {quote(space.id)} covers text on the front of {self.component.id}"
                    hint = f"move the text or the space, or give the {region.kind} an area"
                    self.layout.report.warn("text-hidden", message, space.place, hint)
                    return

    def _placed(self, face: Face, box: Box, angle: float = 0) -> Drawn:
        place = geometry.shift(box.x, box.y)
        place = place.then(geometry.rotation(angle, box.center)) if angle else place
        self.words += (place.box_around(line) for line in face.text_boxes)
        return Group(face.marks, place)

    def _spaces(self, region: Region) -> Iterator[Drawn]:
        layout, table = self.layout, region.described
        # The spaces are to their region what items are to a component, so that `auto` works as it does on cards.
        shown = tuple(column for column in table.columns if column.name != "gate" or region.kind != "track")
        table, roles = _with_roles(replace(table, columns=shown))
        columns = ColumnRoles(
            layout.game,
            replace(self.component, table=table, roles=roles, front=region.template, settings={}),
            layout.assets.icons,
        )
        # On a card a colour's name is printed too; on a board it would only crowd the space.
        columns.others = [column for column in columns.others if column[0] != columns.roles.get("color")]
        outer, choice = self.scope["_piece"], region.template
        written = choice.place if choice else None
        for index, (space, row, tag) in enumerate(zip(region.spaces, region.table.rows, region.tags, strict=True)):
            size = Size(space.width, space.height)
            item = Item(
                self.component.id, index, space.id, show(space.values["name"]) or space.id, space.values, row, table
            )
            measures = {"width": size.width, "height": size.height, "shape": space.shape, "bleed": 0}
            piece = Fields(str(outer), **{**outer.values, **measures, "color": self.scope["_auto"].field("color")})
            auto = Auto(columns, replace(item, values=_typed(item.values, roles)), piece, {})
            own = {"item": item, "piece": piece, "auto": auto}
            scope = {
                **self.scope,
                **own,
                **{f"_{name}": record for name, record in own.items()},
                **space.values,
                "space": self.records[space],
            }
            name = untranslated(choice.render, scope).strip() if choice else ""
            if name.lower() == "none":
                continue
            place = item.place_of(choice.name) if choice and choice.name in row.values else written
            template = layout.assets.template(name, "space", place)
            # Most spaces of a large grid are alike.
            plain = not name and not tag and not any(map(show, row.values.values()))
            key = (region, size, space.shape) if plain else space
            if key not in self.faces:
                self.faces[key] = cut(layout.face(template, scope, size, space.shape, item, bleed=0))
            yield self._placed(self.faces[key], space.box)

    def _label(
        self, role: str, text: str, box: Box, place: Place | None, color: Color | None = None, angle: float = 0
    ) -> Drawn:
        template = self.layout.assets.templates.get("board-label")
        size, row = Size(*box[2:]), replace(self.item.row, place=place or self.component.place, cell_places={})
        # Problems are reported at the line that the label comes from.
        item = replace(self.item, name=f"{self.component.title}, {role}", values={}, row=row)
        own = Fields(text, role=role, text=text, color=str(color or self.color), width=size.width, height=size.height)
        scope: Scope = {**self.scope, "label": own}
        return self._placed(self.layout.face(template, scope, size, item=item, bleed=0), box, angle)

    def _steps(self, region: Region) -> Iterator[Drawn]:
        unseen = region.template and region.template.source == "none"
        if region.kind != "track" or unseen:
            return
        for link in region.links:
            start, end = self.board.space(link.start), self.board.space(link.end)
            yield from draw_step(start, end, link, self.color, arrow=not end.values.get("gate"))

    def _gates(self, region: Region) -> Iterator[Drawn]:
        """Draw a bar across the track, on the way into each space that has a `gate`."""
        before = {link.end: self.board.space(link.start) for link in region.links}
        for space, row in zip(region.spaces, region.table.rows, strict=True):
            if region.kind != "track" or not (gate := space.values.get("gate")):
                continue
            place = (row.cell_places or {}).get("gate", row.place)
            if space.id not in before:
                hint = "a gate stands before its space, so move it on, or add a space to start from"
                raise Problem("bad-value", "the first space of this track cannot have a gate", place, hint)
            way = road(before[space.id], space)
            dx, dy = way.heading(0.5)
            level = abs(dy) > abs(dx)
            bar = centered(
                way.along(0.5), Size(space.width if level else space.height, min(way.length, GATE_GAP) - 1.6)
            )
            angle = (math.degrees(math.atan2(dy, dx)) + 180) % 180 - 90
            text = "" if isinstance(gate, Flag) or show(gate).lower() in ("yes", "true") else show(gate)
            yield self._label("gate", text, bar, place, angle=angle)

    def _roads(self, front: Face) -> list[tuple[Link, Road, bool]]:
        """Find each listed link's course, and whether it lies over the spaces, as a short cut on a track does."""
        board, size = self.board, self.component.size
        edge = Box(0, 0, *size).grown(-2).inset(0, 0 if self.component.front else frame(size)[1], 0, 0)
        words, solid = _obstacles(self.words), [*board.spaces, *_obstacles(front.text_boxes)]
        bends: dict[frozenset[BoardSpace], set[Point]] = {}
        roads = []
        for link in board.links:
            if not (link.listed and self._link_color(link).alpha):
                continue
            start, end = board.space(link.start), board.space(link.end)
            raised = any(self.records[space].field("layout") != "map" for space in (start, end))
            taken = bends.setdefault(frozenset((start, end)), set())
            way = clear_road(start, end, words if raised else solid, edge, taken)
            roads.append((link, over(way, words) if raised else way, raised))
        return roads

    def _lengths(self, roads: Sequence[tuple[Link, Road, bool]]) -> Iterator[Drawn]:
        """Where any link is not 1 long, every link says how long it is."""
        if all(link.length == 1 for link, _, _ in roads):
            return
        places = [space for region in self.board.regions if region.kind == "map" for space in region.spaces]
        spots = label_spots([way for _, way, _ in roads], _BADGE, places + _obstacles(self.words))
        for (link, _, _), spot in zip(roads, spots, strict=True):
            text = show(link.length)
            badge = centered(spot, Size(max(_BADGE, 2.1 * len(text) + 2.5), _BADGE))
            yield self._label("length", text, badge, link.place, self._link_color(link).readable())

    def _link_color(self, link: Link) -> Color:
        with self.layout.report.catching(link.place):
            return parse_color(link.color, self.layout.game.colors) if link.color else self.color
        return self.color
