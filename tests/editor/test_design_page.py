"""The design area in Chromium, used with the mouse and the keys, and judged by the files and the PDF."""

import re

import pytest
import yaml
from playwright.sync_api import expect

from support import Pdf, build

TABLE = "name,type,cost,text\nOwl,Bird,2,Draw a card.\nFox,Beast,4,Take a coin from each rival and then draw.\n"
FACE = """\
# My card
elements:
  - { shape: rect, box: [4, 4, 100% - 8, 10], fill: "#ff0000" }  # the bar
  - { text: "{{ name }}", box: [10, 30, 20, 8] }
  - { shape: circle, box: [40, 44, 10, 10], fill: gold }
  - id: stats
    box: [5, 70, 50, 10]
    row:
      - { text: One, width: 15 }
      - { text: Two, width: 15 }
"""


class Designer:
    """Positions are millimetres on the piece."""

    def __init__(self, served, page):
        self.folder, self.page = served.folder, page
        page.locator(".design-piece img[src]").wait_for()
        self.settle()

    def settle(self):
        # Whatever the last input set going has begun within two frames.
        self.page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        self.page.locator("pb-design-area:not([aria-busy]) pb-design-canvas:not([aria-busy])").wait_for()
        self.page.get_by_text("Saving").wait_for(state="hidden")

    def at(self, x, y):
        box = self.page.locator(".design-piece").bounding_box()
        width = float(self.page.locator(".design-piece > svg").get_attribute("viewBox").split()[2])
        return box["x"] + x * box["width"] / width, box["y"] + y * box["width"] / width

    def click(self, x, y, key=None):
        self.drag((x, y), (x, y), key)

    def drag(self, start, end, key=None):
        mouse, keyboard = self.page.mouse, self.page.keyboard
        mouse.move(*self.at(*start))
        if key:
            keyboard.down(key)
        mouse.down()
        mouse.move(*self.at(*end), steps=2)
        mouse.up()
        if key:
            keyboard.up(key)
        self.settle()

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()
        self.settle()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.settle()

    def layer(self, name):
        return self.page.get_by_role("treeitem", name=name, exact=True)

    def text(self, file="templates/face.yaml"):
        return (self.folder / file).read_text("utf-8")

    def elements(self, file="templates/face.yaml"):
        return yaml.safe_load(self.text(file))["elements"]

    def printed(self):
        return Pdf(next(path for path in build(self.folder).rglob("*.pdf") if "checklist" not in path.name))


@pytest.fixture
def design(serve, visit):
    def start(face=FACE):
        front = ", front: face" if face else ""
        files = {"game.yaml": f"components:\n  cards: {{ data: cards.csv{front} }}\n", "cards.csv": TABLE}
        served = serve(files | ({"templates/face.yaml": face} if face else {}))
        return Designer(served, visit(served, "design"))

    return start


def test_drags_move_resize_and_rotate_in_kind_and_reach_the_pdf(design):
    designer = design()
    designer.press("Snap to guides")
    designer.drag((20, 9), (20, 14))
    designer.drag((59.5, 14), (57.5, 14))
    assert designer.text() == FACE.replace("[4, 4, 100% - 8, 10]", "[4, 9, 100% - 10, 10]")
    assert designer.printed().fills(color=(255, 0, 0))[0].size == pytest.approx((53.5, 10), abs=0.01)
    designer.click(45, 49)
    designer.page.locator(".handle.turn").hover()
    designer.page.mouse.down()
    designer.page.mouse.move(*designer.at(60, 49.2))
    designer.page.mouse.up()
    designer.settle()
    assert designer.elements()[2]["rotate"] == 90
    designer.keys("ArrowRight", "ArrowRight", "Shift+ArrowUp")
    assert designer.elements()[2]["box"] == [41, 39, 10, 10]


def test_handles_follow_and_snap_without_the_server_and_escape_gives_up(design):
    designer = design()
    page, asked = designer.page, []
    page.on("request", lambda request: "/api/design" in request.url and asked.append(request.url))
    page.mouse.move(*designer.at(45, 49))
    page.mouse.down()
    page.mouse.move(*designer.at(32.1, 58))
    corners = page.locator(".design-piece .selected").first.get_attribute("points")
    assert float(re.split("[, ]", corners)[0]) == pytest.approx(63.5 / 2 - 5)
    assert page.locator(".guide").count() and not asked
    page.keyboard.press("Escape")
    page.mouse.up()
    designer.settle()
    assert designer.text() == FACE


def test_a_marquee_selects_several_to_align_space_out_group_and_delete(design):
    designer = design()
    designer.drag((-3, 25), (60, 60))
    designer.press("Align left")
    assert [each["box"][0] for each in designer.elements()[1:3]] == [10, 10]
    designer.click(30, 9, "Shift")
    designer.press("Space evenly down")
    assert designer.elements()[1]["box"][1] == 25
    designer.keys("Control+g")
    group = designer.elements()[0]
    assert group["box"] == [4, 4, 55.5, 50] and group["group"][2]["box"] == [6, 40, 10, 10]
    designer.keys("Control+d", "Delete")
    assert len(designer.elements()) == 2


def test_a_drag_reorders_in_a_row_frees_from_it_and_drops_into_it(design):
    designer = design()
    designer.drag((10, 73), (33, 73))
    assert [each["text"] for each in designer.elements()[3]["row"]] == ["Two", "One"]
    designer.drag((27, 73), (27, 60.3))
    assert designer.elements()[4] == {"text": "One", "box": [20, pytest.approx(57.3, abs=0.4), 15, 10]}
    designer.drag((45, 49), (7, 75), "Control")
    assert designer.elements()[2]["row"][0] == {"shape": "circle", "fill": "gold", "width": 10}


def test_the_layer_tree_reorders_and_reparents_by_mouse_and_by_keyboard(design):
    designer = design()
    designer.layer("Name").drag_to(designer.layer("Stats"))
    designer.settle()
    assert designer.elements()[2]["row"][2] == {"text": "{{ name }}"}
    designer.layer("Name").click()
    designer.keys("Alt+ArrowUp")
    assert [each["text"] for each in designer.elements()[2]["row"]] == ["One", "{{ name }}", "Two"]
    designer.keys("Alt+ArrowLeft")
    assert designer.elements()[2]["box"][:2] == [20, 70] and len(designer.elements()[3]["row"]) == 2


def test_every_kind_of_element_can_be_added(design):
    designer = design("elements: []\n")
    page = designer.page
    for opener in "Add: Shape", "Add: More":
        page.get_by_role("button", name=opener).click()
        names = [name.strip() for name in page.get_by_role("menuitem").all_inner_texts()]
        page.keyboard.press("Escape")
        for name in names if opener == "Add: More" else ("Polygon", "Line", "Path"):
            designer.click(-4, -4)
            page.get_by_role("button", name=opener).click()
            designer.press(name, "menuitem")
            if name == "Another design":
                page.get_by_role("dialog").get_by_role("combobox").select_option("emblem")
                designer.press("Include")
    kinds = {key for element in designer.elements() for key in element}
    assert {"shape", "qr", "row", "column", "grid", "table", "group", "include"} <= kinds
    assert not page.locator(".design-finding.error").count()


def test_the_inspector_binds_to_a_column_sets_a_condition_and_refuses_a_slip(design):
    designer = design()
    page, inspector = designer.page, designer.page.get_by_role("region", name="Inspector")
    designer.press("Add: Text")
    inspector.get_by_label("Text: take it from a column").select_option("type")
    designer.press("Choose a condition…")
    page.get_by_label("Column", exact=True).select_option("cost")
    page.get_by_label("Test").select_option("is more than")
    page.get_by_label("Value", exact=True).fill("3")
    designer.press("Set the condition")
    inspector.get_by_label("Text size", exact=True).fill("huge")
    designer.keys("Enter")
    assert "huge" in inspector.get_by_role("alert").inner_text() and "size" not in designer.elements()[-1]
    printed = designer.printed().text()
    assert "Beast" in printed and "Bird" not in printed


def test_names_and_formulas_are_shown_in_plain_words(serve, visit):
    game = "components:\n  cards: { data: cards.csv, front: classic, back: classic-back }\n"
    served = serve({"game.yaml": game, "cards.csv": "Title,text\n<b>Owl</b>,Draw a card.\n"})
    designer = Designer(served, visit(served, "design"))
    inspector = designer.page.get_by_role("region", name="Inspector")
    expect(designer.page.locator(".design-row-name")).to_have_text("1 of 1 · Owl")
    designer.layer("Name").click()
    expect(inspector).to_contain_text("Shows the column Title")
    designer.press("Back")
    designer.layer("Emblem").click()
    expect(inspector).to_contain_text("Set by the look")


def test_a_look_is_chosen_coloured_changed_and_given_a_back(design):
    designer = design(None)
    page = designer.page
    designer.press("Look…")
    designer.press("Minimal")
    page.get_by_role("dialog").get_by_role("textbox").fill("teal")
    designer.keys("Enter")
    designer.press("Done")
    designer.layer("Name").click()
    page.get_by_role("switch", name="Italic").click()
    designer.settle()
    assert yaml.safe_load(designer.text("templates/cards.yaml")) == {
        "extends": "minimal",
        "elements": [{"id": "name", "italic": True}],
    }
    designer.press("Longest text")
    expect(page.locator(".design-row-name")).to_contain_text("Fox")
    designer.settle()
    designer.press("Back")
    designer.press("Choose a back…")
    designer.press("Lattice")
    saved = yaml.safe_load(designer.text("game.yaml"))["components"]["cards"]
    assert saved == {"data": "cards.csv", "front": "cards", "with": {"color": "teal"}, "back": "lattice"}


def test_the_source_is_saved_as_typed_with_errors_at_their_lines_and_yields_to_no_other_change(design):
    designer = design()
    page, source = designer.page, designer.page.get_by_label("Template source")
    designer.press("Source")
    source.fill(FACE.replace("fill: gold", "fil: gold"))
    assert page.locator(".design-gutter .error").inner_text() == "5"
    assert "fil: gold" in designer.text() and "fil" in page.locator("pb-design-source .design-finding").inner_text()
    page.route(
        "**/api/design/edit*",
        lambda route: [designer.folder.joinpath("templates/face.yaml").write_text("# theirs\n"), route.continue_()],
        times=1,
    )
    source.fill("# mine\n")
    page.get_by_role("button", name="Keep mine").wait_for()
    assert (designer.text(), source.input_value()) == ("# theirs\n", "# mine\n")
    designer.press("Keep mine")
    assert designer.text() == "# mine\n"


def test_resizing_a_turned_box_keeps_its_opposite_corner_still(design):
    worst = design().page.evaluate(
        """async () => {
          const { pointOf, resized } = await import("/editor/design/geometry.js");
          const misses = [];
          for (let angle = -180; angle < 180; angle += 25) {
            for (const side of [[1, 1], [-1, 1], [1, -1], [-1, -1]]) {
              const pose = { frame: [5, 7, 30, 20], angle, matrix: [0.6, 0.8, -0.8, 0.6, 3, 4].map((n) => n * 1.5) };
              const after = { ...pose, frame: resized(pose, side, [3, -2]) };
              const moved = (at) => pointOf(after, at).map((value, axis) => value - pointOf(pose, at)[axis]);
              const [x, y] = moved(side);
              misses.push(Math.hypot(x - 3, y + 2), Math.hypot(...moved([-side[0], -side[1]])));
            }
          }
          return Math.max(...misses);
        }"""
    )
    assert worst < 1e-9
