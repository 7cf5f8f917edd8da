"""Every word is printed inside its box, or the build says which row failed."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import Card, deck, errors, needs_program, pdftotext, problems, run, run_json, write

BOXED = '- { text: "{{ text }}", box: [5, 5, 40, 20] }'


def table(text):
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_ALL).writerows([["name", "text"], ["Ace", text]])
    return file.getvalue().encode()


@given(
    words=st.lists(st.text("abgjWQÅ019", min_size=1, max_size=14), min_size=1, max_size=40),
    width=st.integers(8, 55),
    height=st.integers(3, 60),
    align=st.sampled_from(["left", "center", "right", "justify"]),
    valign=st.sampled_from(["top", "middle", "bottom"]),
    container=st.sampled_from(["group", "row", "column", "grid"]),
)
def test_text_is_whole_and_in_its_box_or_else_an_error(
    tmp_path_factory, words, width, height, align, valign, container
):
    template = f"""
        - box: [4, 4, {width}, {height}]
          {container}: [{{ text: "{{{{ text }}}}", size: 14, align: {align}, valign: {valign} }}]
    """
    game = deck(tmp_path_factory.mktemp("game"), template, table(" ".join(words)))
    if run("check", game).exit_code:
        assert [(found["code"], found["line"]) for found in errors(game)] == [("text-overflow", 2)]
        return
    card, overhang = Card(game), 0.25  # the tail of a j reaches a little past its own width
    assert card.words() == "".join(words)
    for letter in card.letters()[: len(card.words())]:
        assert 4 - overhang <= letter.left and letter.right <= 4 + width + overhang
        assert letter.top >= 4 - 0.05 and letter.bottom <= 4 + height + 0.05


@pytest.mark.parametrize(
    "text",
    ["HP<max", "{{x}}", "{% if %}", "2*3*4", "007", "None", "a&amp;b", "<cost>x</cost>", "10:30:45", "(a\\b)", "=1+1"],
)
def test_a_cell_prints_as_typed(tmp_path, text):
    assert Card(deck(tmp_path, BOXED, table(text))).words() == text.replace(" ", "")


@pytest.mark.parametrize("text", ["word " * 25, "W" * 19])
def test_text_shrinks_for_height_and_for_width(tmp_path, text):
    template = '- { text: "{{ text }}", box: [5, 5, 40, 14], size: 14 }'
    card = Card(deck(tmp_path, template, table(text)))
    (whole,) = card.find(text)
    assert whole.right <= 45 and whole.bottom <= 19


@pytest.mark.parametrize(
    ("template", "text", "code"),
    [
        (BOXED, "word " * 200, "text-overflow"),
        (BOXED, "W" * 60, "text-overflow"),
        ('- { text: "{{ text }}", box: [50, 5, 40, 20] }', "runs off the edge of it", "text-outside"),
        ('- { text: "{{ text }}", box: [0, 0, 60, 9], rotate: 45 }', "turned off the edge", "text-outside"),
        ('- { text: "{{ text }}", box: [5, 5, 20, 40], max_lines: 1 }', "word " * 9, "text-overflow"),
        (BOXED, "a \U0010ff00 b", "missing-character"),
    ],
)
def test_a_fault_names_its_cell_and_draft_prints_it_marked(tmp_path, template, text, code):
    game = deck(tmp_path, template, table(text))
    (found,) = errors(game)
    assert (found["code"], found["file"], found["cell"]) == (code, "cards.csv", "B2") and "Ace" in found["message"]
    marks = [ink.color for ink in Card(game, "--draft", warnings=[code]).fills()]
    assert any(red > 200 > blue > green for red, green, blue in marks)


@pytest.mark.parametrize(
    ("template", "text", "code"),
    [
        (BOXED + "\n- { shape: rect, fill: navy }", "covered", "text-hidden"),
        ('- { text: "{{ text }}", color: white }', "on white", "text-hidden"),
        (BOXED, "gain :cion: now", "unknown-icon"),
    ],
)
def test_text_that_may_not_show_is_a_warning(tmp_path, template, text, code):
    game = deck(tmp_path, template, table(text))
    (found,) = problems(run_json("build", game, "-o", tmp_path / "out"))
    assert (found["severity"], found["code"], found["cell"]) == ("warning", code, "B2")


@needs_program("pdftotext")
def test_the_automatic_face_prints_every_cell(tmp_path):
    cells = [
        "Drake",
        "Beast",
        "37",
        "Breathes fire twice",
        "It sneezes",
        "41",
        "Mountains",
        "Rare and much sought after",
    ]
    write(tmp_path, {"c.csv": "Name,Type,Cost,Text,Flavour,Attack,Home,Legend\n" + ",".join(cells)})
    card = Card(tmp_path / "c.csv")
    for text in card.text(), " ".join(pdftotext(card.path).split()):
        assert [cell for cell in [*cells, "Attack", "Home", "Legend"] if cell not in text] == []


def test_thousands_of_lines_in_a_clip_are_refused(tmp_path):
    game = deck(tmp_path, '- { clip: true, column: ["{{ text }}"] }', 'name,text\nAce,"' + "a\n" * 30_000 + '"')
    assert "text-overflow" in {found["code"] for found in errors(game)}


@pytest.mark.parametrize(
    "text", [r"Pay.\n:swordd:", ":coin::swordd:", ":swordd::coin:", "Pay :swordd:: draw.", "2:swordd:", ":swordd:2"]
)
def test_a_misspelt_icon_is_noticed_beside_other_markup(tmp_path, text):
    deck(tmp_path, '- text: "{{ text }}"', f"name,text\nAce,{text}\n")
    (found,) = problems(run_json("build", tmp_path, "-o", tmp_path / "out"))
    assert "did you mean :sword" in found["hint"] and "icon_sets" in found["hint"]


def test_a_cards_design_on_a_hexagon_says_what_to_use_instead(tmp_path):
    tiles = "components:\n  tiles: { kind: tile, shape: hex, size: 45, data: tiles.csv, front: card }\n"
    write(tmp_path, {"game.yaml": tiles, "tiles.csv": "Name,Terrain,Points\nMere,Pond,2\n"})
    assert all("tile or token with no front" in found["hint"] for found in errors(tmp_path))
    write(tmp_path, {"game.yaml": tiles.replace(", front: card", "")})
    assert "Mere" in Card(tmp_path).text()
