"""Boards as they are read: their spaces, links and distances, and what is said of bad ones."""

import io
import math
from itertools import combinations, pairwise

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from punchboard.diagnostics import Place, Problem, Report
from punchboard.game.boards.maps import plan_map
from punchboard.game.boards.plots import SpaceGrid, Track, plan_grid, plan_track
from punchboard.game.loading import load_game
from punchboard.geometry import Box
from punchboard.language.values import cell
from punchboard.tables.model import Column, DataTable, Row
from support import problems, run_json, write

QUICK = settings(max_examples=60, deadline=None, derandomize=True)


@pytest.fixture
def load(tmp_path):
    """The board's keys start on line 6 of game.yaml."""

    def load(*lines, **files):
        head = "players: 2..4\nparameters: { laps: 6 }\ncomponents:\n  field:\n    kind: board\n"
        tables = {f"{name}.csv": text for name, text in files.items()}
        game = load_game(write(tmp_path, {"game.yaml": head + "".join(f"    {line}\n" for line in lines), **tables}))
        return game.components["field"].board, [found for found in game.diagnostics if found.severity != "note"]

    return load


@pytest.fixture
def read(load):
    def read(*lines, **files):
        board, found = load(*lines, **files)
        assert not found
        return board

    return read


def near(board, name):
    return {space.id for space in board.neighbors(name)}


def test_a_square_grid_counts_steps_along_rows_and_columns(read):
    board = read("grid: { columns: 8, rows: 6, size: 20, gap: 2 }")
    assert (len(board.spaces), len(board.links)) == (48, 7 * 6 + 8 * 5)
    assert near(board, "b3") == {"A3", "C3", "B2", "B4"}
    assert board.distance("A1", "H6") == 7 + 5
    first, last = board.space("A1"), board.space("H6")
    assert (first.width, last.x - first.x, last.y - first.y) == pytest.approx((20, 7 * 22, 5 * 22))


def test_diagonals_and_holes_change_the_way(read):
    assert read("grid: { columns: 8, rows: 6, diagonals: true }").distance("A1", "H6") == 7
    assert read("grid: { columns: 3, rows: 3, omit: [B1, B2] }").distance("A1", "C1") == 6


@pytest.mark.parametrize("shape", ["hex", "hex-flat"])
def test_a_hexagon_of_hexes_has_rings_of_six_and_twelve(read, shape):
    board = read(f"grid: {{ radius: 2, shape: {shape} }}")
    assert sorted(board.distances("C3").values()) == [0] + [1] * 6 + [2] * 12
    assert all(space.values["ring"] == board.distance("C3", space) for space in board.spaces)


def test_rows_find_their_spaces_by_id_by_heading_or_in_order(read):
    board = read(
        "grid:",
        "  - { columns: 9..11, rows: [Lab, Hall], spaces: [{ column: 10, row: hall, name: Lunch }] }",
        "  - { columns: 2, rows: 2, prefix: S, title: Codons, spaces: codons.csv }",
        "track: { length: laps, spaces: [{ id: '1, 4..5', type: Mud }, { id: 5, gate: Key }] }",
        codons="Codon,Amount\nUUU,7\nUUC,8\nUUA,9\n",
    )
    assert board.space("B2").values["name"] == "Lunch"
    assert [board.space(name).values["codon"] for name in ("SA1", "SB1", "SA2", "SB2")] == ["UUU", "UUC", "UUA", ""]
    assert [space.id for space in board.spaces if space.values["type"] == "Mud"] == ["1", "4", "5"]
    assert board.space(5).values["gate"] == "Key"
    assert {space.values["region"] for space in board.spaces} == {"grid", "Codons", "track"}
    assert len({tuple(space.values) for space in board.spaces}) == 1


@pytest.mark.parametrize("header", ["Hex", "Where", "Name"])
def test_a_column_of_ids_finds_the_spaces_under_any_header(read, header):
    board = read("grid: { radius: 1, spaces: m.csv }", m=f"Terrain,{header},Ore\nLake,B2,1\nForest,a1,2\nHill,B3,3\n")
    assert {s.id: s.values["ore"] for s in board.spaces if s.values["terrain"]} == {"B2": 1, "A1": 2, "B3": 3}
    assert board.space("B2").values[header.lower()] == "B2"
    printed = [column.name for column in board.regions[0].table.columns]
    assert (header.lower() in printed) == (header == "Name")


def test_a_tracks_numbers_are_ids_only_under_a_header_that_says_so(read):
    board = read("track: { spaces: t.csv }", t="Name,Space\nEnd,3\nGo,1\nInn,2\n")
    assert [space.values["name"] for space in board.spaces] == ["Go", "Inn", "End"]
    board = read("track: { spaces: t.csv }", t="Name,Gold\nEnd,3\nGo,1\nInn,2\n")
    assert [(space.values["name"], space.values["gold"]) for space in board.spaces] == [
        ("End", 3),
        ("Go", 1),
        ("Inn", 2),
    ]


def test_a_column_that_points_to_other_spaces_is_not_their_ids(read):
    board = read("grid: { columns: 3, rows: 1, spaces: m.csv }", m="Name,Exit\nHall,C1\nLab,C1\nYard,A1\n")
    assert [space.values["name"] for space in board.spaces] == ["Hall", "Lab", "Yard"]


@pytest.mark.parametrize(
    ("keys", "table", "cell", "words"),
    [
        ("grid: { radius: 1, spaces: m.csv }", "Hex,Name\nB2,Lake\nZ9,Pit\nA1,Wood\n", "A3", 'no space "Z9"'),
        ("grid: { radius: 1, spaces: m.csv }", "Name,At\nLake,B2\nPit,\nWood,A1\n", "B3", "has none"),
        ("track: { spaces: m.csv }", "Day,Name\n2,Fair\n1,Rain\n", "A2", "numbers"),
    ],
)
def test_a_column_that_may_hold_ids_is_warned_of(load, keys, table, cell, words):
    [found] = load(keys, m=table)[1]
    assert (found.severity, found.code, found.place.cell) == ("warning", "unclear-id", cell)
    assert words in found.message


def test_spaces_and_links_come_from_the_sheets_named_for_them(read, tmp_path):
    book = openpyxl.Workbook()
    sheets = {
        "Card list": [["Name", "Count"], ["Scout", 3], ["Knight", 2]],
        "Map": [["Note", "By"], ["Redraw", "May"]],
        "Field": [["Id", "Name"], ["B1", "Lake"], ["A1", "Wood"]],
        "Score": [["Name", "Text"], ["Go", "Begin"], ["End", "Win"]],
        "Links": [["From", "To", "Length"], ["Lake", "End", 5]],
    }
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    write(tmp_path, {"all.xlsx": data.getvalue()})
    grid = "grid: { columns: 2, rows: 1, spaces: all.xlsx }"
    board = read(grid, "track: { title: Score, spaces: all.xlsx }", "links: all.xlsx")
    assert [space.values["name"] for space in board.spaces] == ["Wood", "Lake", "Go", "End"]
    assert board.distance("A1", 1) == 1 + 5 + 1
    chosen = read(grid.replace("all.xlsx", "{ file: all.xlsx, sheet: Score }"))
    assert chosen.space("A1").values["name"] == "Go"


def test_omitted_outer_spaces_take_no_room(read):
    area = "area: [10, 20, 100, 100], labels: no"
    board = read(f"grid: {{ columns: 3, rows: 3, omit: [A1, B1, C1, A2, A3], size: 50, {area} }}")
    boxes = {space.id: space.box for space in board.spaces}
    assert boxes == {"B2": (10, 20, 50, 50), "C2": (60, 20, 50, 50), "B3": (10, 70, 50, 50), "C3": (60, 70, 50, 50)}
    # Without its corners, a hexagon of radius 2 is four hexes wide, not five.
    star = read("grid: { radius: 2, omit: [A1, C1, A3, E3, A5, C5], area: [0, 0, 120, 190] }")
    assert (star.space("C3").x, star.space("C3").width) == pytest.approx((60, 30))


def test_a_wholly_omitted_outer_line_loses_its_label(read):
    [region] = read("grid: { columns: 3, rows: [P, Q], omit: [A1, A2, B1, C1] }").regions
    labels, (first, second) = {label.text: label.box.center for label in region.labels}, region.spaces
    assert labels.keys() == {"B", "C", "Q"}
    assert (labels["B"][0], labels["C"][0], labels["Q"][1]) == pytest.approx((first.x, second.x, first.y))


def test_a_track_with_x_and_y_lies_there_and_keeps_its_links(read):
    table = "Space,X,Y,Size\n3,200,100,\n2,50%,40,\n0,30,150,30\n1,70,120,\n"
    board = read("track: { start: 0, path: loop, one_way: true, size: 20, spaces: t.csv }", t=table)
    places = [(space.x, space.y, space.width) for space in board.spaces]
    assert places == [(30, 150, 30), (70, 120, 20), (132.5, 40, 20), (200, 100, 20)]
    assert (board.distance(0, 3), board.distance(3, 0)) == (3, 1)
    assert not board.regions[0].table.columns


def test_only_expanded_cells_are_templates(read):
    spaces = "[{ name: 'Lap {{ number }} of {{ laps }}', text: '{{ laps }}', count: 2 }]"
    board = read(f"track: {{ expand: name, spaces: {spaces} }}")
    assert [space.values["name"] for space in board.spaces] == ["Lap 1 of 6", "Lap 2 of 6"]
    assert board.space(2).values["text"] == "{{ laps }}"


@pytest.mark.parametrize(
    ("keys", "there", "back"),
    [("path: winding", 18, 18), ("path: loop", 3, 3), ("path: ring, one_way: true", 18, 3), ("one_way: yes", 18, None)],
)
def test_distances_on_a_track_of_21(read, keys, there, back):
    board = read(f"track: {{ length: 21, start: 0, {keys} }}")
    assert (board.distance(0, 18), board.distance(18, 0)) == (there, back)


@pytest.mark.parametrize(
    "links",
    [
        "[Mill - Half-way Inn - docks, Mill -> Docks: 1.5]",
        "[{from: Mill, to: inn}, inn <-> Docks, Mill - Docks: {length: 1.5, one_way: true}]",
        "roads.csv",
    ],
)
def test_links_read_alike_however_they_are_written(read, links):
    board = read(
        "map: places.csv",
        f"links: {links}",
        "size: 270 x 190",
        places="Id,Name,X,Y,Size,Shape\n,Mill,30,50,40 x 20,\ninn,Half-way Inn,50%,4 in,30,hex\n,Docks,200,150,,\n",
        roads="From,To,Length,One way,Notes\nMill,inn,,,old\ninn,Docks,1,no,\nMill,Docks,1.5,yes,\n",
    )
    assert (board.distance("Mill", "Docks"), board.distance("Docks", "Mill")) == (1.5, 2)
    assert board.space("Mill").box == (10, 40, 40, 20)
    inn = board.space("inn")
    assert (inn.x, inn.y, inn.width, inn.height) == pytest.approx((135, 101.6, 30, 60 / math.sqrt(3)))


def test_measures_follow_the_tables_way_of_writing_numbers(read):
    places, roads = "Name;X;Y\nMill;30,5;50\nInn;200;50\n", "From;To;Length\nMill;Inn;1.250,5\n"
    board = read("map: places.csv", "links: roads.csv", places=places, roads=roads)
    assert (board.space("Mill").x, board.distance("Mill", "Inn")) == (30.5, 1250.5)


def test_rough_positions_are_spread_over_the_area(read):
    places = "[{name: A, column: 1, row: 1}, {name: B, column: 2, row: 5}, {name: C, column: 4, row: 5}]"
    board = read(f"map: {{ area: [10, 20, 200, 50%], size: 20, spaces: {places} }}")
    centres = [at for space in board.spaces for at in (space.x, space.y)]
    assert centres == pytest.approx([20, 30, 80, 105, 200, 105], abs=0.01)


PLACES = "map: { spaces: [Mill, Inn] }"


@pytest.mark.parametrize(
    ("lines", "code", "line", "hint"),
    [
        ([PLACES, "links:", "  - Mill - Inn", "  - Inn - Mil"], "unknown-space", 9, 'did you mean "Mill"?'),
        ([PLACES, "links: [Mill-Inn]"], "bad-value", 7, "spaces round the dash"),
        ([PLACES, "links: [Mill - Mill]"], "bad-value", 7, "different"),
        ([PLACES, "links: [Mill - Inn: -2]"], "bad-value", 7, "from 0"),
        ([PLACES, "links: [{from: Mill, to: Inn, lenght: 2}]"], "unknown-key", 7, "length"),
        (["map: { spaces: [Mill, mill] }"], "repeated-space", 6, "own id"),
        (["map:", "  spaces:", "  - {name: A, x: 50, y: 50}", "  - {name: B, x: 99}"], "missing-key", 9, "x and y"),
        (["map: { spaces: [{name: A, x: 265, y: 50, size: 20}] }"], "does-not-fit", 6, "move it"),
        (
            ["map: { size: 20, spaces: [{name: A, x: 50, y: 50}, {name: B, x: 65, y: 50}] }"],
            "spaces-overlap",
            6,
            "move",
        ),
        (["grid: { colums: 3, rows: 3 }"], "unknown-key", 6, "columns"),
        (["grid: { columns: 3 }"], "missing-key", 6, "rows"),
        (["grid: { columns: 0, rows: 3 }"], "bad-value", 6, "from 1"),
        (["grid: { columns: 101, rows: 100 }"], "too-large", 6, "fewer"),
        (["grid: { columns: 99, rows: 99 }"], "does-not-fit", 6, "fewer"),
        (["grid: { columns: 4, rows: 2, size: 30, labels: no, area: [0, 0, 100, 99] }"], "does-not-fit", 6, "25 mm"),
        (["grid: { radius: 1, area: [200, 0, 100, 100] }", "size: 250"], "does-not-fit", 6, "250 x 250"),
        (["grid: { radius: 2, shape: square }"], "bad-value", 6, "hex"),
        (["grid: { columns: 2, rows: 2, spaces: [{id: C1, name: Well}] }"], "unknown-space", 6, "A1 to B2"),
        (["grid: { columns: 2, rows: [Lab], spaces: [{column: A, row: Labs}] }"], "unknown-space", 6, '"Lab"'),
        (["track: { length: 2, spaces: [Go, Jail, Park] }"], "too-many-spaces", 6, "add spaces"),
        (["track: { length: 3, spaces: [{id: 1, name: A}, {id: 1, name: B}] }"], "repeated-space", 6, "once"),
        (["track: { length: 2, spaces: [{x: 50, y: 50}] }"], "missing-key", 6, "x and y"),
        (["track: { size: 20, spaces: [{x: 50, y: 50}, {x: 60, y: 50}] }"], "spaces-overlap", 6, "move"),
        (["track: { size: 20, spaces: [{x: 5, y: 50}] }"], "does-not-fit", 6, "move it"),
        (["grid: { columns: 1, rows: 1, omit: A1 }"], "bad-value", 6, "omit fewer"),
        (["track: 0..30"], "bad-value", 6, "{ start: 0, length: 31 }"),
        (["track:", "  path: loop", "  length: 1..20"], "bad-value", 8, "{ start: 1, length: 20 }"),
        (["grid: { columns: 4, rows: 2, size: 30, labels: no, area: [0, 0, 80, 99] }"], "does-not-fit", 6, "about 50%"),
        (["size: 5", "track: 16"], "does-not-fit", 7, "fewer"),
        (["track: { length: players }"], "bad-value", 6, "game.max_players"),
        (["track: { length: 2, path: loop }"], "bad-value", 6, "length"),
        (["track:", "  - 5", "  - 6"], "repeated-space", 8, "prefix"),
        (["track: 40", "grid: { radius: 1, area: [50, 50, 90, 90] }"], "spaces-overlap", 7, "area"),
    ],
)
def test_a_bad_board_gets_one_message_at_its_line(load, lines, code, line, hint):
    [found] = load(*lines)[1]
    assert (found.code, found.place.line) == (code, line)
    assert hint in found.hint


def test_a_bad_link_in_a_table_names_its_cell(load):
    [found] = load(PLACES, "links: roads.csv", roads="From,To\nMill,Inn\nMill,Pub\n")[1]
    assert (found.code, found.place.file, found.place.cell) == ("unknown-space", "roads.csv", "B3")


def checked(folder, board, rules):
    game = f"components:\n  pawns: {{ kind: token }}\n  map: {{ kind: board, {board} }}\n{rules}"
    return problems(run_json("check", write(folder, {"game.yaml": game}), status=1))


@pytest.mark.parametrize("expect", ["count(map, terrain='Lake') == 1", "count(map, \"terrain == 'Lake'\") == 1"])
def test_asking_a_board_for_a_column_of_its_spaces_leads_to_them(tmp_path, expect):
    [found] = checked(tmp_path, "grid: { radius: 1, spaces: [{ id: B2, terrain: Lake }] }", f"checks:\n  - {expect}")
    assert found["code"] == "unknown-column"
    assert "spaces(map)" in found["hint"]


@pytest.mark.parametrize(
    ("board", "code"),
    [
        ("grid: { radius: 1, area: [-7, 1, 144, 128] }", "does-not-fit"),
        ("grid: { radius: 1, area: [-7, 1, 144, 128] }, track: 4", "does-not-fit"),
        ("gird: { radius: 1 }", "unknown-key"),
    ],
)
def test_a_boards_error_brings_no_others_from_the_rules_that_use_it(tmp_path, board, code):
    rules = (
        "checks: ['count(spaces(map, ring=1)) == 6', 'connected(map)', 'count(pawns) == 2']\n"
        "setup: [{ move: 1, from: pawns, to: map, spaces: ring == 0 }]\n"
        "questions: [{ ask: \"count(at(map, 'B2'))\" }]\n"
    )
    own, unrelated = checked(tmp_path, board, rules)
    assert (own["code"], own["line"]) == (code, 3)
    assert "count(pawns) == 2" in unrelated["message"]


def test_a_question_about_a_column_of_the_spaces_leads_to_them(tmp_path):
    rules = "questions: [{ ask: \"count(map, terrain='Lake')\" }]"
    [found] = checked(tmp_path, "grid: { radius: 1, spaces: [{ id: B2, terrain: Lake }] }", rules)
    assert "spaces(map)" in found["hint"]


AREAS = st.builds(Box, st.floats(0, 50), st.floats(0, 50), st.floats(20, 500), st.floats(20, 500))
SHAPES = st.sampled_from(["rect", "square", "circle", "hex", "hex-flat"])


def assert_apart_and_within(plots, area):
    for box in (plot.box for plot in plots):
        assert min(box.x - area.x, box.y - area.y, area.right - box.right, area.bottom - box.bottom) > -1e-6
    for one, other in combinations(plots, 2):
        (x1, y1), (x2, y2), (width, height) = one.box.center, other.box.center, one.box[2:]
        if one.shape == "rect":
            assert abs(x1 - x2) > width - 1e-6 or abs(y1 - y2) > height - 1e-6
        else:
            assert math.hypot(x1 - x2, y1 - y2) > min(width, height) - 1e-6


@QUICK
@given(SHAPES, st.integers(1, 7), st.integers(1, 7), st.floats(0, 3), AREAS)
def test_a_grids_neighbours_are_exactly_the_spaces_that_face_each_other(shape, columns, rows, gap, area):
    shape = "square" if shape == "rect" else shape
    try:
        plots, pairs, _ = plan_grid(SpaceGrid(shape, columns, rows, gap=gap), area)
    except Problem:
        assert min(area.width / columns, area.height / rows) < 16
        return
    assert_apart_and_within(plots, area)
    pitch = min(plots[0].box[2:]) + gap
    centres = [plot.box.center for plot in plots]
    facing = {(a, b) for a, b in combinations(range(len(plots)), 2) if math.dist(centres[a], centres[b]) < 1.01 * pitch}
    assert sorted(tuple(sorted(pair)) for pair in pairs) == sorted(facing)


@settings(QUICK, max_examples=150)
@given(st.integers(3, 40), st.sampled_from(["straight", "winding", "loop", "ring"]), SHAPES, AREAS)
def test_a_track_fits_its_area_and_each_space_follows_the_last(length, path, shape, area):
    try:
        plots = plan_track(Track(length, path, shape), area).plots
    except Problem:
        assert min(area[2:]) < 6 * length + 10
        return
    assert [plot.id for plot in plots] == [str(number + 1) for number in range(length)]
    assert_apart_and_within(plots, area)
    for one, other in pairwise(plots + plots[:1] * (path in ("loop", "ring"))):
        assert math.dist(one.box.center, other.box.center) <= 2 * (max(one.box[2:]) + 9)


@settings(QUICK, max_examples=30)
@given(st.sets(st.tuples(st.integers(1, 5), st.integers(1, 4)), min_size=1, max_size=12), SHAPES, st.integers(1, 80))
def test_a_maps_automatic_places_fit_its_area_and_never_overlap(spots, shape, letters):
    names, area = ("name", "column", "row"), Box(10, 20, 250, 160)
    cells = (map(cell, ("x" * letters, str(column), str(row))) for column, row in sorted(spots))
    rows = tuple(Row(dict(zip(names, row, strict=True)), 1, Place("places.csv")) for row in cells)
    table = DataTable("places.csv", tuple(Column(name, name) for name in names), rows)
    plots = plan_map(table, shape, None, area, area, True, Report())[0].plots
    assert len(plots) == len(spots)
    assert_apart_and_within(plots, area)
