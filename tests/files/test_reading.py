"""A stranger's game reads nothing outside its own folder."""

import pytest

from support import Card, deck, errors, picture, write

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><image width="9" height="9" href="{}"/></svg>'
ROUTES = {
    "cell": lambda name: {"cards.csv": f"name,art\nAce,{name}.png\n", "templates/face.yaml": '- image: "{{ art }}"'},
    "image": lambda name: {"templates/face.yaml": f"- image: '{name}.png'"},
    "icon": lambda name: {"templates/face.yaml": f"- icon: '{name}.png'"},
    "font": lambda name: {"templates/face.yaml": f"- {{ text: a, font: '{name}.ttf' }}"},
    "extends": lambda name: {"templates/face.yaml": f"extends: '{name}.yaml'"},
    "svg": lambda name: {"templates/face.yaml": "- image: a.svg", "a.svg": SVG.format(f"{name}.png")},
    "data": lambda name: {"game.yaml": f"components: {{ cards: {{ data: '{name}.csv' }} }}"},
    "back": lambda name: {"game.yaml": f"components: {{ cards: {{ data: cards.csv, back: '{name}.png' }} }}"},
    "icons": lambda name: {"game.yaml": f"icons: '{name}.png'\ncomponents: {{ cards: {{ data: cards.csv }} }}"},
}


@pytest.fixture
def game(tmp_path):
    private = {"a.png": picture(), "a.csv": "name\nPrivate\n", "a.yaml": "- text: Private", "a.ttf": b""}
    write(tmp_path / "private", private)
    return deck(tmp_path / "game", "- text: a")


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("way", ["relative", "absolute", "linked folder", "linked file"])
def test_a_path_that_leaves_the_folder_is_refused(game, route, way):
    private = game.parent / "private"
    (game / "link").symlink_to(private)
    for file in private.iterdir():
        (game / f"linked{file.suffix}").symlink_to(file)
    name = {"relative": "../private/a", "absolute": private / "a", "linked folder": "link/a", "linked file": "linked"}
    assert {found["code"] for found in errors(write(game, ROUTES[route](name[way])))} == {"outside-folder"}


@pytest.mark.parametrize("route", ["cell", "svg"])
def test_allow_permits_a_folder(game, route):
    card = Card(write(game, ROUTES[route]("../private/a")), "--allow", game.parent / "private")
    assert card.pixel(30, 44) == (255, 0, 0)


def test_a_drawing_within_a_drawing_cannot_leave_either(game):
    inner = SVG.format(game.parent / "private/a.png")
    write(game, {"templates/face.yaml": "- image: a.svg", "a.svg": SVG.format("b.svg"), "b.svg": inner})
    assert Card(game, warnings=["undrawn-art"]).pixel(30, 44) == (255, 255, 255)
