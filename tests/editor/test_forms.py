"""Forms made from the schema, their controls in Chromium, and the pickers."""

import io
import re
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from punchboard.diagnostics import Report
from punchboard.editor.forms import describe, plain
from punchboard.files.reading import TEMPLATES
from punchboard.game.components import KEYS_BY_KIND
from punchboard.game.loading import GAME_KEYS
from punchboard.language import schema
from punchboard.language.yaml_nodes import parse_yaml
from punchboard.layout.settings import SETTINGS
from support import picture

SQUARE = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><script>alert(1)</script><path d="M0 0H9V9H0z"/></svg>'
)
GAME = {
    "game.yaml": 'colors: { Deep Sea: "#102030" }\ncomponents:\n  cards: { items: [{ name: Ace }] }\n',
    "icons/sword-of-kings.svg": SQUARE,
    "art/owl.png": picture((40, 20), "blue"),
    "output/game/png/ace.png": picture((8, 8)),
}


def fields_of(keys):
    return {field["key"]: field for field in describe(keys)}


def test_a_field_carries_its_kind_limits_choices_and_parts():
    text, card, game = fields_of(SETTINGS["text"]), fields_of(KEYS_BY_KIND["card"]), fields_of(GAME_KEYS)
    assert (text["opacity"]["min"], text["opacity"]["max"]) == (0, 1)
    assert (text["size"]["label"], text["size"]["unit"], card["size"]["label"]) == ("Text size", "pt", "Size")
    assert {"value": "tarot", "label": "Tarot", "size": [70, 120]} in card["size"]["choices"]
    assert [each["kind"] for each in game["sides"]["part"]["fields"]] == ["text", "color", "icon"]


def test_a_key_that_the_editor_never_heard_of_gets_a_field():
    (field,) = describe(
        {"glow_color": schema.Key(schema.choice("warm", "ice-cold"), "its halo")}, {"glow_color": "warm"}
    )
    assert (field["label"], field["doc"], field["default"]) == ("Glow colour", "Its halo", "warm")
    assert [choice["label"] for choice in field["choices"]] == ["Warm", "Ice cold"]


def test_every_kind_has_a_control():
    controls = re.findall(r"^  (\w+): ", (TEMPLATES / "editor/forms/controls.js").read_text(), re.MULTILINE)
    assert sorted(controls) == sorted(get_args(schema.Kind))


@given(st.tuples(st.sampled_from(["", "-"]), st.text("0019.", min_size=1, max_size=15)).map("".join))
def test_a_number_keeps_its_spelling(text):
    assert str(plain(parse_yaml(f"a: {text}", "a.yaml", Report()))["a"]) == text


class Bench:
    """A form alone on the page, which takes each change as saved."""

    def __init__(self, page):
        self.page = page
        page.locator(".box-tile").first.wait_for()

    def show(self, keys, values=None, inherited=None):
        script = """([fields, values, inherited]) => {
            const form = Object.assign(document.createElement("pb-form"), { fields, values, inherited });
            form.columns = [{ name: "mana_cost", header: "Mana cost" }];
            form.addEventListener("pb-change", ({ detail }) => {
              form.values = { ...form.values, [detail.key]: detail.value };
            });
            document.body.replaceChildren(form);
        }"""
        self.page.evaluate(script, [describe(keys), values, inherited])

    def type(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        self.page.keyboard.press("Enter")

    def __getitem__(self, key):
        return self.page.evaluate("key => document.querySelector('pb-form').values[key]", key)


@pytest.fixture
def bench(serve, visit):
    return Bench(visit(serve(GAME), "box"))


def test_controls_give_values_as_a_designer_would_write_them(bench):
    page = bench.page
    bench.show(SETTINGS["text"], {"box": [1, 2, "100% - 8", 4], "padding": 2, "fill": "red"}, {"size": 9})
    page.get_by_label("Position: width").press("Shift+ArrowUp")
    page.get_by_label("Text size", exact=True).press("ArrowDown")
    page.get_by_label("Padding: set each separately").click()
    bench.type("Padding: right", "3")
    bench.type("Padding: left", "3")
    bench.type("Dashes", "2, 0.5")
    page.get_by_label("Fill style").select_option("Radial gradient")
    page.get_by_role("switch", name="Bold").check()
    page.get_by_label("Rotation: take it from a column").select_option("Mana cost")
    page.get_by_label("Opacity: take it from a column").select_option("A formula…")
    bench.type("Opacity formula", "{{ 1 / mana_cost }}")
    wanted = {
        "box": [1, 2, "100% - 3", 4], "size": 8.5, "padding": [2, 3], "dash": [2, 0.5], "bold": True,
        "fill": {"colors": ["red", "white"], "radial": True},
        "rotate": "{{ mana_cost }}", "opacity": "{{ 1 / mana_cost }}",
    }  # fmt: skip
    assert {key: bench[key] for key in wanted} == wanted
    page.get_by_label("Reset Rotation").click()
    assert bench["rotate"] is None

    page.get_by_label("Width", exact=True).fill("half typ")
    page.evaluate("document.querySelector('pb-form').values = { width: 5, height: 6 }")
    assert [page.get_by_label(name, exact=True).input_value() for name in ("Width", "Height")] == ["half typ", "6"]

    bench.show(KEYS_BY_KIND["card"], {"size": "2.5 x 3.5 in"})
    bench.type("Size: width in mm", "50")
    assert bench["size"] == "50 x 88.9 mm"
    page.get_by_label("Size", exact=True).select_option("tarot")
    page.get_by_label("Size: swap width and height").click()
    assert (bench["size"], page.get_by_label("Size: width in mm").input_value()) == ("tarot landscape", "120")


def test_the_pickers_offer_the_games_own_first(bench):
    page = bench.page
    keys = {name: SETTINGS[kind][name] for kind, name in [("text", "color"), ("text", "font"), ("icon", "icon")]}
    bench.show({**keys, "image": SETTINGS["image"]["image"]})
    page.get_by_label("Colour: choose a colour").click()
    page.get_by_role("button", name="deep_sea").click()
    assert bench["color"] == "deep_sea"
    page.get_by_label("Colour: choose a colour").click()
    page.get_by_label("Colour code or name").fill("red")
    page.get_by_label("Hue").fill("120")
    page.get_by_role("button", name="Use this colour").click()

    page.get_by_label("Icon: choose").click()
    bench.type("Search thousands of icons", "sword")
    page.get_by_label("Font: choose").click()
    page.get_by_role("button", name="Fantasy (Cinzel)").locator("path").click(force=True)
    page.get_by_label("Picture: choose").click()
    page.get_by_role("button", name="art/owl.png").wait_for()
    assert page.locator(".picker-option").count() == 2
    page.locator("dialog input[type=file]").set_input_files({"name": "Fox.png", "mimeType": "", "buffer": picture()})
    page.get_by_label("Picture: art/Fox.png").wait_for()
    assert [bench[key] for key in ("color", "icon", "font")] == ["#00ff00", "sword-of-kings", "fantasy"]


def test_a_thumbnail_is_always_a_png_of_a_file_in_the_game(serve, tmp_path):
    served = serve(GAME)
    for name, size, color in ("art/owl.png", (240, 120), (0, 0, 255)), ("icons/sword-of-kings.svg", (240, 240), None):
        image = Image.open(io.BytesIO(served.request(f"/api/pickers/thumbnail?name={name}")[1]))
        assert (image.format, image.size) == ("PNG", size)
        assert image.getpixel((99, 99)) == color if color else max(image.getpixel((99, 99))) < 40
    (tmp_path / "beside.png").write_bytes(picture())
    assert served.request("/api/pickers/thumbnail?name=../beside.png")[0] == 403
