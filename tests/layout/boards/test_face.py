"""What a board shows, read from the finished PDF."""

import math

import pytest

from punchboard.game.boards.model import BoardSpace
from punchboard.geometry import Box
from punchboard.layout.boards.links import clear_road
from support import Pdf, build, errors, picture, write


def game(folder, keys, **templates):
    head = "title: Fable\nplayers: 2\nparameters: { pay: 4 }\ncomponents:\n  field:\n    kind: board\n"
    files = {f"templates/{name.replace('_', '-')}.yaml": text for name, text in templates.items()}
    return write(folder, {"game.yaml": head + "".join(f"    {line}\n" for line in keys), **files})


def printed(folder, keys, *flags, warnings=(), **templates):
    return Pdf(build(game(folder, keys, **templates), "--only", "field", *flags, warnings=warnings) / "boards.pdf")


def test_a_space_stands_under_its_column_and_beside_its_row(tmp_path):
    spaces = "[{ column: Noon, row: Hall, name: Lunch }]"
    pdf = printed(tmp_path, [f"grid: {{ columns: [Dawn, Noon, Dusk], rows: [Lab, Hall], spaces: {spaces} }}"])
    [lunch], [noon], [hall] = (pdf.find(word) for word in ("Lunch", "Noon", "Hall"))
    assert lunch.center == pytest.approx((noon.center[0], hall.center[1]), abs=0.6)


@pytest.mark.parametrize("shape", ["rect", "circle", "hex", "hex-flat"])
@pytest.mark.parametrize("layout", ["grid: { columns: 2, rows: 1,", "track: {", "map: { size: 60,"])
def test_automatic_spaces_print_every_cell_as_typed(tmp_path, layout, shape):
    row = "name: Well, type: Rest, cost: 9g, text: 'Heal if HP<max, then draw {{x}} from the top of the deck.', "
    row += "flavor: Deep, Gold: 731, Owner: Anna, icon: water"
    text = printed(tmp_path, [f"{layout} shape: {shape}, spaces: [{{ {row} }}, Pit] }}"]).text()
    for words in "Well", "Rest", "9g", "HP<max", "{{x}}", "Deep", "Gold 731", "Anna", "Pit":
        assert words in text


def test_a_gate_stands_between_its_space_and_the_one_before(tmp_path):
    spaces = "[Home, Yard, Lane, { name: Keep, gate: Toll }]"
    pdf = printed(tmp_path, [f"track: {{ columns: 3, spaces: {spaces} }}"])
    [lane], [toll], [keep] = (pdf.find(word) for word in ("Lane", "Toll", "Keep"))
    assert lane.bottom < toll.top < toll.bottom < keep.top
    assert toll.center[0] == pytest.approx(keep.center[0], abs=4)


def test_a_links_length_stands_midway(tmp_path):
    places = "[{ name: Mill, x: 40, y: 60 }, { name: Inn, x: 200, y: 140 }]"
    pdf = printed(tmp_path, [f"map: {{ spaces: {places} }}", "links: [Mill -> Inn: 37]"])
    [mill], [inn], [length] = (pdf.find(word) for word in ("Mill", "Inn", "37"))
    midway = [(a + b) / 2 for a, b in zip(mill.center, inn.center, strict=True)]
    assert length.center == pytest.approx(midway, abs=1)


def test_a_road_bends_round_a_place_and_apart_from_its_twin():
    west, middle, east = (BoardSpace(str(x), {}, x, 100, 30, 30, "circle") for x in (30, 130, 230))
    taken = set()
    roads = [clear_road(*ends, [middle], Box(0, 0, 260, 200), taken) for ends in ((west, east), (east, west))]
    for road in roads:
        assert min(math.dist(road.along(step / 100), (130, 100)) for step in range(101)) > 15 + 2
    assert math.dist(roads[0].along(0.5), roads[1].along(0.5)) > 7


def test_the_front_lies_beneath_the_spaces_and_knows_where_they_are(tmp_path):
    front = """
        - { shape: rect, fill: "#ff0000", box: "{{ space('B1').box }}" }
        - { for: spot in board.spaces, shape: rect, fill: "#0000ff", box: ["{{ spot.x }}", "{{ spot.y }}", 2, 2] }
    """
    cell = """
        - { shape: circle, fill: "#00ff00", inset: 10 }
        - { text: "{{ id }} pays {{ pay * number }}" }
    """
    keys = ["front: under", "grid: { columns: 2, rows: 1, size: 40, template: cell }"]
    pdf = printed(tmp_path, keys, under=front, cell=cell)
    [red], blues = pdf.fills(color=(255, 0, 0)), pdf.fills(color=(0, 0, 255))
    assert red.size == pytest.approx((40, 40), abs=0.01)
    assert [blue.left - red.center[0] for blue in blues] == pytest.approx([-40, 0], abs=0.01)
    assert pdf.image().getpixel(tuple(round(4 * (at + 1)) for at in red.center)) == (0, 255, 0)
    assert "A1 pays 4" in pdf.text()
    assert "B1 pays 8" in pdf.text()


RED, WHITE = (255, 0, 0), (255, 255, 255)
MIDDLE = (297 / 2, 210 / 2)


def lone_space(folder, shape, keys, *flags, warnings=(), **templates):
    """One space, 60 mm across, in the middle of a bare page. Returns the colour at any offset from its centre."""
    write(folder, {"red.png": picture(), "figure.png": picture(color=(255, 0, 0, 250), mode="RGBA")})
    grid = f"grid: {{ columns: 1, rows: 1, shape: {shape}, size: 60, labels: no, area: [0, 0, 100%, 100%], {keys} }}"
    image = printed(folder, ["front: none", grid], *flags, warnings=warnings, **templates).image()
    return lambda x, y: image.getpixel((round(4 * (MIDDLE[0] + x)), round(4 * (MIDDLE[1] + y))))


@pytest.mark.parametrize("shape", ["hex", "hex-flat", "circle"])
@pytest.mark.parametrize(
    ("keys", "template"),
    [
        ("template: red.png", "[]"),
        ("spaces: [{ art: red.png }]", "[]"),
        ("template: own", "{ background: '#ff0000', elements: [{ text: Up, align: center, valign: middle }] }"),
        ("template: own", "[{ rotate: 90, group: [{ image: red.png }, { text: Up, box: [25, 25, 9, 9] }] }]"),
    ],
)
def test_a_space_is_filled_to_its_outline_and_no_further(tmp_path, shape, keys, template):
    color = lone_space(tmp_path, shape, keys, own=template)
    assert [color(x, y) for x, y in ((-28, 0), (28, 0), (0, -28), (0, 28))] == [RED] * 4
    assert [color(x, y) for x in (-27, 27) for y in (-27, 27)] == [WHITE] * 4


def test_cutting_a_space_keeps_its_layers_in_order_and_its_rim_whole(tmp_path):
    own = """
        - { shape: outline, fill: "#0000ff", stroke: "#0000ff", stroke_width: 4 }
        - { shape: rect, box: [50%, 0, 50%, 100%], fill: "#ff0000" }
    """
    color = lone_space(tmp_path, "hex", "template: own", own=own)
    assert [color(x, 0) for x in (-31.5, 29, 31.5, 33)] == [(0, 0, 255), RED, (0, 0, 255), WHITE]


def test_text_beyond_a_spaces_outline_is_an_error_and_is_not_cut_in_a_draft(tmp_path):
    own = "[{ group: [{ shape: rect, fill: '#ff0000' }, { text: HH, size: 16, bold: true, color: black }] }]"
    color = lone_space(tmp_path, "circle", "template: own", "--draft", warnings=["text-outside"], own=own)
    assert (0, 0, 0) in {color(-30 + x / 4, -30 + y / 4) for x in range(28) for y in range(28)}
    assert [found["code"] for found in errors(tmp_path)] == ["text-outside"]


def test_words_on_a_filled_space_stand_on_a_plate_and_a_figure_is_shown_whole(tmp_path):
    color = lone_space(tmp_path, "square", "spaces: [{ art: red.png, name: Wood }]")
    assert color(-28, -28) == RED
    assert min(color(-28, 27)) > 200
    assert lone_space(tmp_path, "square", "spaces: [{ art: figure.png, name: Wood }]")(-28, -28) == WHITE


@pytest.mark.parametrize("second", ["terrain", "type"])
def test_a_terrain_looks_just_as_a_type_does(tmp_path, second):
    def board(*headers):
        rows = "[{{ id: B2, {}: Lake }}, {{ id: A1, {}: Forest }}]".format(*headers)
        folder = game(tmp_path, [f"grid: {{ radius: 1, spaces: {rows} }}"])
        write(folder, {"game.yaml": (folder / "game.yaml").read_text() + "colors: { lake: '#0000ff' }"})
        return Pdf(build(folder) / "boards.pdf")

    with_terrain = board("terrain", second)
    assert len(with_terrain.fills(color=(184, 184, 255))) == 1  # 72% of the way from blue to white
    assert with_terrain.image().tobytes() == board("type", "type").image().tobytes()


def test_labels_can_be_restyled(tmp_path):
    label = 'extends: board-label\nelements: [{ id: heading, fill: "#ff0000" }]'
    pdf = printed(tmp_path, ["grid: { columns: [X, Y, Z], rows: 2 }"], board_label=label)
    assert len(pdf.fills(color=(255, 0, 0))) == 3


def test_text_that_overflows_a_space_is_an_error_at_its_line_and_prints_in_a_draft(tmp_path):
    keys = ["track:", "  size: 12", "  spaces:", "    - name: Go", f"    - text: {'many words ' * 40}"]
    [found] = errors(game(tmp_path, keys))
    assert (found["code"], found["file"], found["line"]) == ("text-overflow", "game.yaml", 11)
    assert "draft" in printed(tmp_path, keys, "--draft", warnings=["text-overflow"]).text()


@pytest.mark.parametrize(
    ("keys", "code"),
    [
        ("track: { length: 3, template: nope }", "unknown-template"),
        ("front: nope", "unknown-template"),
        ("track: { spaces: [{ name: Go, gate: Key }, Inn] }", "bad-value"),
        (f"grid: {{ columns: 2, rows: [{'x' * 90}] }}", "text-overflow"),
    ],
)
def test_faults_in_drawing_name_the_line_of_the_board(tmp_path, keys, code):
    [found] = errors(game(tmp_path, [keys]))
    assert (found["code"], found["file"], found["line"]) == (code, "game.yaml", 7)


def test_a_space_that_covers_the_title_is_warned_of(tmp_path):
    keys = ["map: { spaces: [{ name: Mill, x: 20, y: 12, size: 20 }] }"]
    assert "Mill" in printed(tmp_path, keys, warnings=["text-hidden"]).text()


def test_spaces_print_in_one_language_at_a_time(tmp_path):
    places = "[{ name: Mill, name@fr: Moulin, text: 'Pay {{ pay }}', text@fr: 'Payez {{ pay }}' }]"
    keys = [f"map: {{ expand: text, spaces: {places} }}"]
    written, french = (printed(tmp_path, keys, *flags).text() for flags in ((), ("--language", "fr")))
    assert "Mill Pay 4" in written
    assert "Moulin Payez 4" in french
    assert "Moulin" not in written
    assert "Mill" not in french


def test_spaces_and_links_can_be_left_to_the_art(tmp_path):
    keys = ["front: none", "track: { length: 6, template: none }", "links: [1 - 5: { length: 3, color: none }]"]
    with_spaces, without = (printed(tmp_path, lines).image().tobytes() for lines in (keys, keys[:1]))
    assert with_spaces == without
