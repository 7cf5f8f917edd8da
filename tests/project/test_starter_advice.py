"""Every piece of advice in the starter's comments works when it is followed to the letter."""

import re

import pytest

from punchboard.files.reading import TEMPLATES
from punchboard.game.loading import load_game
from support import Pdf, build, picture, problems, run_json

GAME, CARD = "game.yaml", "templates/card.yaml"
OFF = re.compile(r"(?m)^( *)#(?=[\w-]|  )")


def starter(name):
    return (TEMPLATES / "starter" / name).read_text(encoding="utf-8")


def follow(folder, name, old, new):
    text = (folder / name).read_text(encoding="utf-8")
    assert old in text
    (folder / name).write_text(text.replace(old, new, 1), encoding="utf-8")


def switch_all_on(path):
    path.write_text(OFF.sub(r"\1", path.read_text(encoding="utf-8")), encoding="utf-8")


@pytest.fixture
def game(tmp_path):
    run_json("new", tmp_path)
    return tmp_path


SWITCHES = [(name, line) for name in (GAME, CARD) for line in starter(name).splitlines() if OFF.match(line)]


@pytest.mark.parametrize(("name", "line"), SWITCHES)
def test_any_one_line_is_switched_on_by_removing_its_hash(game, name, line):
    follow(game, name, line, line.replace("#", "", 1))
    if "shape: rect" in line or "text:" in line:
        follow(game, CARD, "extends: card\n", "")
    assert [found for found in problems(run_json("check", game)) if found["severity"] == "error"] == []


def test_every_line_switched_on_makes_a_design_of_ones_own(game):
    switch_all_on(game / GAME)
    follow(game, GAME, "paper: a4", "paper: letter")
    follow(game, CARD, "extends: card\n", "")
    for line in starter(CARD).partition("all your own")[2].splitlines()[1:]:
        follow(game, CARD, line, line.replace("#", "", 1))
    pdf = Pdf(build(game) / "components.pdf")
    assert sorted(pdf.size()) == pytest.approx([215.9, 279.4], abs=0.05)
    assert pdf.text().count("Barn Owl") == 5 and "orchards" not in pdf.text()
    assert [component["id"] for component in run_json("count", game)["components"]] == ["cards", "coins"]


CHOICES = [
    (key, value, choice.removesuffix("..."))
    for key, value, choices in re.findall(r"(\w+): (\S+) # or (.*)", starter(GAME))
    for choice in choices.split(", ")
    if not choice.startswith(("a ", "or "))
]


@pytest.mark.parametrize(("key", "value", "choice"), CHOICES)
def test_each_value_that_a_comment_offers(game, key, value, choice):
    switch_all_on(game / GAME)
    follow(game, GAME, f"{key}: {value}", f"{key}: {choice}")
    assert [found for found in problems(run_json("check", game)) if found["severity"] == "error"] == []


def test_a_back_from_a_picture_or_a_template_of_ones_own(game):
    (game / "back.png").write_bytes(picture((800, 1120)))
    (game / "templates/mine.yaml").write_text("elements:\n  - { text: Mine, box: [5, 5, 50, 9] }\n")
    follow(game, GAME, "back: plain", "back: back.png")
    assert problems(run_json("check", game)) == []
    follow(game, GAME, "back: back.png", "back: mine")
    assert Pdf(build(game) / "components.pdf").text().count("Mine") == 30


def test_each_part_and_column_that_the_card_names(game):
    parts = re.search(r"by its id: (.*)\.\.\.", starter(CARD))[1].split(", ")
    columns = re.search(r"Your columns: (.*)", starter(CARD))[1]
    elements = [f"  - {{ id: {part}, opacity: 0.9 }}" for part in parts]
    elements.append(f'  - {{ text: "{columns}", box: [5, 20, 53, 30], size: 7 }}')
    follow(game, CARD, "elements:\n", "\n".join(["elements:", *elements, ""]))
    assert [found for found in problems(run_json("check", game)) if found["severity"] == "error"] == []


def test_a_game_made_from_a_table_has_colours_to_switch_on(tmp_path):
    run_json("new", tmp_path, "--from", TEMPLATES / "starter/cards.csv")
    switch_all_on(tmp_path / GAME)
    loaded = load_game(tmp_path)
    assert str(loaded.colors["spell"]) == "#a3260f" and not loaded.report().failed
