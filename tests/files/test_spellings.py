"""Wherever a game names a file or a folder, letter case and the direction of slashes do not matter."""

import json

import pytest

from punchboard.files.reading import Folder
from punchboard.text import catalog
from support import Card, Pdf, build, deck, errors, picture, problems, run_json, write

RED = (255, 0, 0)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'
SQUARE = '<path fill="currentColor" d="M0 0h9v9H0z"/>'
ICON_SET = json.dumps({"width": 9, "height": 9, "icons": {"blot": {"body": SQUARE}}})
CARDS = "components: { cards: { data: cards.csv } }\n"

spellings = pytest.mark.parametrize(
    "spell", [str.lower, str.upper, lambda name: name.replace("/", "\\")], ids=["lower", "upper", "backslash"]
)


@pytest.mark.parametrize("folder", ["Icons", "ICONS"])
def test_the_icons_folder(tmp_path, folder):
    game = deck(tmp_path, "- { icon: blot, color: red }")
    assert Card(write(game, {f"{folder}/Blot.SVG": SVG.format(SQUARE)})).pixel(30, 44) == RED


@spellings
@pytest.mark.parametrize(
    ("section", "name"),
    [
        ("'{}'", "My/Marks"),
        ("['{}']", "My/Marks/"),
        ("['{}']", "My/Marks/Blot.svg"),
        ("['{}']", "My/Set.json"),
        ("{{ blot: '{}' }}", "My/Marks/Blot.svg"),
        ("{{ set: '{}' }}", "My/Set.json"),
    ],
)
def test_paths_under_icons(tmp_path, spell, section, name):
    game = deck(tmp_path, "- { icon: blot, color: red }", game="icons: " + section.format(spell(name)))
    write(game, {"My/Marks/Blot.svg": SVG.format(SQUARE), "My/Set.json": ICON_SET})
    assert Card(game).pixel(30, 44) == RED


@spellings
@pytest.mark.parametrize("route", ["image", "icon", "within art", "link in a drawing"])
def test_pictures(tmp_path, spell, route):
    name = spell("Set/Red.png" if route == "within art" else "Art/Set/Red.png")
    faces = {"icon": f"- icon: '{name}'", "link in a drawing": "- image: a.svg"}
    game = deck(tmp_path, faces.get(route, f"- image: '{name}'"))
    write(game, {"Art/Set/Red.png": picture(), "a.svg": SVG.format(f'<image width="9" height="9" href="{name}"/>')})
    assert Card(game).pixel(30, 44) == RED


@spellings
@pytest.mark.parametrize("name", ["Set/Own", "Set/Own.yaml", "Templates/Set/Own.yaml"])
def test_templates(tmp_path, spell, name):
    files = {"game.yaml": f"components: {{ cards: {{ data: cards.csv, front: '{spell(name)}' }} }}"}
    files |= {"cards.csv": "name\nAce\n", "Templates/Set/Own.yaml": f"extends: '{spell('Set/Base.yaml')}'"}
    assert Card(write(tmp_path, files | {"Templates/Set/Base.yaml": "- text: Found"})).words() == "Found"


@spellings
def test_data_backs_and_fonts(tmp_path, spell):
    data, back, font = map(spell, ("Data/Cards.csv", "Art/Back.png", "Fonts/Own.ttf"))
    files = {
        "Game.YAML": f"fonts: {{ body: '{font}' }}\ncomponents: {{ cards: {{ data: '{data}', back: '{back}' }} }}",
        "Data/Cards.csv": "name\nAce\n",
        "Art/Back.png": picture(),
        "Fonts/Own.ttf": catalog.bundled_files(catalog.BUILT_IN["serif"])[0].read_bytes(),
    }
    sheets = Pdf(build(write(tmp_path, files)) / "components.pdf")
    assert "Ace" in sheets.text(0)
    assert RED in {color for _, color in sheets.image(1).getcolors(2**24)}


@spellings
def test_a_rulebook_with_its_theme_and_picture(tmp_path, spell):
    files = {
        "game.yaml": f"{CARDS}rulebook: {{ file: '{spell('Text/Rules.md')}', theme: '{spell('Own')}' }}",
        "cards.csv": "name\nAce\n",
        "Text/Rules.md": f"# Rules\n\nTake turns.\n\n![]({spell('Art/Red.png')})\n",
        "Art/Red.png": picture(),
        "Templates/Rulebooks/Own.yaml": "columns: 1",
    }
    assert "Take turns." in Pdf(build(write(tmp_path, files)) / "rulebook.pdf").text()


def test_a_theme_named_after_a_built_in_one_builds_on_it_in_any_case(tmp_path):
    def first_page(theme):
        files = {"game.yaml": f"title: T\n{CARDS}rulebook: {{ theme: {theme} }}", "cards.csv": "name\nAce\n"}
        files |= {"rulebook.md": "# Rules\n\n## Turns\n\nTake turns.", "templates/rulebooks/classic.yaml": "columns: 1"}
        return Pdf(build(write(tmp_path / str(theme.islower()), files)) / "rulebook.pdf").image().tobytes()

    assert first_page("Classic") == first_page("classic")


def test_the_usual_rulebook_and_its_translation(tmp_path):
    files = {"game.yaml": CARDS, "cards.csv": "name\nAce\n", "RULEBOOK.MD": "Take turns.", "RULEBOOK.FR.MD": "Jouez."}
    game = write(tmp_path, files)
    assert "Take turns." in Pdf(build(game) / "rulebook.pdf").text()
    run_json("rulebook", game, "--language", "fr", "-o", tmp_path / "fr")
    assert "Jouez." in Pdf(tmp_path / "fr/rulebook.pdf").text()


def test_the_rules_script(tmp_path):
    rules = "def turn(table, ask): table.end('Luck', table.random.choice(table.players))"
    game = write(tmp_path, {"game.yaml": f"players: 2\n{CARDS}", "cards.csv": "name\nAce\n", "Rules.PY": rules})
    result = run_json("playtest", game, "--games", "2", "--jobs", "1")
    assert not [found for found in problems(result) if found["severity"] == "error"]
    assert "Luck" in json.dumps(result)


@spellings
def test_a_misspelt_file_is_suggested(tmp_path, spell):
    folder = Folder(write(tmp_path, {"Data/cards.csv": "name"}))
    assert folder.hint(spell("Data/crads.csv")).lower() == 'did you mean "data/cards.csv"?'


def test_a_misspelt_template_is_suggested(tmp_path):
    files = {"game.yaml": "components: { cards: { data: cards.csv, front: monstr } }", "cards.csv": "name\nAce\n"}
    (found,) = errors(write(tmp_path, files | {"Templates/monster.YAML": "- text: a"}))
    assert found["hint"].startswith('did you mean "monster"?')


def test_a_backslash_does_not_lead_out_of_the_folder(tmp_path):
    write(tmp_path, {"private/blot.svg": SVG.format(SQUARE)})
    game = deck(tmp_path / "game", "- text: a", game="icons: '..\\private'")
    assert {found["code"] for found in errors(game)} == {"outside-folder"}
