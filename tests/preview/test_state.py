"""What is shown after each kind of save."""

import io
import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

from punchboard.diagnostics import Problem
from punchboard.game.loading import LoadOptions
from punchboard.kit.plan import KitOptions
from punchboard.preview.inspection import inspect
from punchboard.preview.snapshot import Subject
from punchboard.preview.state import PreviewState
from punchboard.text.catalog import bundled_files
from support import GAMES, Card, Pdf, build, deck, picture, run_json, write

TEMPLATE = """
    background: "{{ fill }}"
    elements:
      - { text: "{{ name }}", box: [4, 4, 55, 10], font: body }
      - { image: "{{ art }}", box: [4, 60, 20, 20] }
"""
TABLE = "name,fill,art,count\nAce,red,a.png,1\nKing,blue,b.png,2\n"
RED, BLUE, LIME = (255, 0, 0), (0, 0, 255), (0, 255, 0)


class Page:
    """Asks the preview what the page would."""

    def __init__(self, folder):
        self.folder, self.preview = folder, PreviewState(Subject(str(folder), LoadOptions(), KitOptions()))
        self.save({})

    def save(self, files):
        write(self.folder, files)
        self.preview.show(*self.preview.read())
        self.preview.page_rulebook()
        self.state = self.preview.with_pieces()
        self.keys = {piece["name"]: piece["key"] for part in self.state["sections"] for piece in part["pieces"]}

    def piece(self, name, guides=False):
        key = self.keys.get(name, name)
        return self.preview.faces([key], guides)[key]

    def names(self):
        return [self.piece(name)["faces"][0]["picture"] for name in self.keys]

    def image(self, name, guides=False, width=254):
        data = self.preview.png(self.piece(name, guides)["faces"][0]["picture"], width)
        return Image.open(io.BytesIO(data))

    def color(self, name, spot=(127, 178)):
        return self.image(name).getpixel(spot)


@pytest.fixture
def page(tmp_path):
    write(tmp_path, {"a.png": picture(color="black"), "b.png": picture(color="black")})
    shutil.copy(bundled_files("Oswald")[0], tmp_path / "body.ttf")
    return Page(deck(tmp_path, TEMPLATE, TABLE, game="fonts: { body: body.ttf }"))


def test_a_picture_is_the_printed_card(page):
    card = Card(page.folder)
    printed = card.image(per_mm=8).crop(
        [round(8 * mm) for mm in (card.left, card.top, card.left + 63.5, card.top + 88.9)]
    )
    shown = page.image("Ace", width=508)
    assert max(ImageStat.Stat(ImageChops.difference(printed, shown)).mean) < 1.5
    assert max(ImageStat.Stat(ImageChops.difference(printed, page.image("King", width=508))).mean) > 100


def test_guides_add_three_millimetres_of_real_bleed(page):
    image = page.image("Ace", guides=True, width=695)
    assert (image.size, image.getpixel((2, 2))) == ((695, 949), RED)


def test_only_the_edited_row_gets_a_new_picture(page):
    ace, king = page.names()
    page.save({"cards.csv": TABLE.replace("blue", "lime")})
    assert (page.names()[0], page.color("King"), page.state["changed"]) == (ace, LIME, [page.keys["King"]])
    assert page.names()[1] != king


def test_a_changed_template_picture_or_font_is_never_shown_as_it_was(page):
    assert (page.color("Ace", (50, 280)), page.color("King")) == ((0, 0, 0), BLUE)
    king = page.names()[1]
    page.save({"a.png": picture(color="lime")})
    assert (page.color("Ace", (50, 280)), page.names()[1]) == (LIME, king)
    lettering = page.image("King").tobytes()
    page.save({"body.ttf": bundled_files("Cinzel")[0].read_bytes()})
    assert page.image("King").tobytes() != lettering
    page.save({"templates/face.yaml": TEMPLATE.replace("{{ fill }}", "lime")})
    assert (page.color("King"), page.piece("King")["stale"]) == (LIME, False)


def test_art_saved_after_layout_is_not_kept_under_the_old_name(page):
    old, (name, _) = (page.folder / "a.png").read_bytes(), page.names()
    write(page.folder, {"a.png": picture(color="lime")})
    with pytest.raises(Problem):
        page.preview.png(name, 254)
    page.save({"a.png": old})
    assert page.color("Ace", (50, 280)) == (0, 0, 0)


@pytest.mark.parametrize(
    ("file", "broken"),
    [
        ("game.yaml", "components: [unclosed"),
        ("cards.csv", ""),
        ("cards.csv", TABLE.replace("red,a.png,1", "lime,a.png,two")),
        ("templates/face.yaml", "elements: [unclosed"),
        ("templates/face.yaml", "elements: [{ text: '{{ nmae }}' }]"),
        ("templates/face.yaml", "elements: [{ text: a, colr: red }]"),
    ],
)
def test_a_broken_save_shows_its_error_over_the_last_good_pictures(page, file, broken):
    good = (page.folder / file).read_bytes()
    page.save({file: broken})
    assert page.state["broken"] and all(found["place"] for found in page.state["broken"])
    # King has not been looked at yet, nor has either with guides.
    assert [(page.color(name), page.piece(name)["stale"]) for name in ("Ace", "King")] == [(RED, True), (BLUE, True)]
    assert page.image("King", guides=True).getpixel((2, 2)) == BLUE
    page.save({file: good})
    assert (page.state["broken"], page.piece("King")["stale"]) == ([], False)


def test_a_fault_in_one_row_holds_back_only_that_piece(page):
    page.save({"cards.csv": TABLE + "Jack,lime,a.png,1\n"})
    page.names()
    page.save({"cards.csv": TABLE.replace("red", "lime").replace("blue", "bleu") + "Jack,bleu,a.png,1\n"})
    assert [(page.color(name), page.piece(name)["stale"]) for name in page.keys] == [
        (LIME, False), (BLUE, True), (LIME, True),
    ]  # fmt: skip
    assert all(name in page.piece(name)["notes"][0]["message"] for name in ("King", "Jack"))


def test_a_game_that_starts_broken_shows_what_it_can(tmp_path):
    page = Page(write(tmp_path, {"game.yaml": "components: ["}))
    assert (page.state["sections"], len(page.state["broken"])) == ([], 1)
    page.save({"game.yaml": "components: { a: { items: [name: Ace] }, b: { data: none.csv } }"})
    assert (page.piece("Ace")["stale"], len(page.state["broken"])) == (False, 1)


def test_rows_of_one_name_and_each_players_pieces_are_listed_apart(tmp_path):
    text = "players: 2..3\ncomponents: { a: { items: [name: Ace, name: Ace] }, pawn: { kind: token, per: player } }"
    sections = Page(write(tmp_path, {"game.yaml": text})).state["sections"]
    assert [len({piece["key"] for piece in section["pieces"]}) for section in sections] == [2, 3]


@pytest.mark.parametrize("name", ["orchard", "harbour"])
def test_every_piece_board_and_page_is_shown_and_counted_as_it_is_built(tmp_path, name):
    page = Page(Path(shutil.copytree(GAMES / name, tmp_path / name)))
    out, found = build(page.folder), inspect(page.preview.subject)
    assert sorted(found["files"]) == sorted(path.name for path in out.iterdir())
    counted = run_json("count", page.folder)
    assert found["sheets"] == counted["sheets"]
    assert sum(piece["copies"] for part in page.state["sections"] for piece in part["pieces"]) == counted["pieces"]
    assert page.state["pages"] == (len(Pdf(out / "rulebook.pdf")) if "rulebook.pdf" in found["files"] else 0)
    firsts = [part["pieces"][0]["key"] for part in page.state["sections"] if part["kind"] != "supply"]
    for key in firsts + [f"page {number + 1}" for number in range(page.state["pages"])]:
        assert max(ImageStat.Stat(page.image(key, width=96).convert("RGB")).stddev) > 3, key


def test_a_broken_rulebook_keeps_its_pages_and_leaves_the_cards_alone(page):
    page.save({"rulebook.md": "# Rules\n\nPlay."})
    before = Page(page.folder).piece("page 1")["faces"]
    page.save({"rulebook.md": "# Rules\n\n{{ nothing_here }}"})
    after = page.piece("page 1")
    assert (page.state["pages"], after["faces"], after["stale"], page.piece("Ace")["stale"]) == (1, before, True, False)
    assert "nothing_here" in after["notes"][0]["message"]


def test_findings_name_the_pieces_that_they_concern(tmp_path):
    text = """
        components:
          cards: { data: cards.csv, front: face }
          made: { combine: { name: [Short, LONG] }, front: face }
        checks: [{ name: Three cards, expect: count(cards) == 3 }]
    """.replace("LONG", "Long" * 40)
    face = "elements: [{ text: '{{ name }}', box: [4, 4, 20, 5] }]"
    table = f"name\nAce\n{'King' * 40}\n"
    page = Page(write(tmp_path, {"game.yaml": text, "cards.csv": table, "templates/face.yaml": face}))
    found = inspect(page.preview.subject)
    assert found["checks"] == [{"name": "Three cards", "passed": False, "where": ""}]
    errors = [each["pieces"] for each in found["findings"] if each["severity"] == "error"]
    assert errors == [[], [page.keys["King" * 40]], [page.keys["Long" * 40]]]


def test_a_picture_caught_half_written_keeps_the_last_good_card(page):
    before = page.image("King").tobytes()
    page.save({"b.png": picture()[:100]})
    king = page.piece("King")
    assert (king["stale"], page.piece("Ace")["stale"], page.image("King").tobytes()) == (True, False, before)
    assert "b.png" in king["notes"][0]["message"]


def test_deleting_the_last_row_empties_the_page(page):
    page.save({"cards.csv": "name,fill,art,count\n"})
    assert (page.keys, page.state["broken"], page.state["behind"]) == ({}, [], False)


def test_a_templates_fault_is_traced_to_the_pieces_that_meet_it(page):
    page.save({"templates/face.yaml": "elements: [{ text: '{{ nmae }}', if: fill == 'blue' }]"})
    (found,) = [each for each in inspect(page.preview.subject)["findings"] if each["severity"] == "error"]
    assert found["pieces"] == [page.keys["King"]]


def test_an_error_in_the_rulebook_is_in_the_banner(page):
    page.save({"rulebook.md": "# Rules\n\nPlay."})
    page.save({"rulebook.md": "# Rules\n\nDraw {{ hand_sise }}."})
    assert [(each["file"], each["line"], each["pieces"]) for each in page.state["broken"]] == [
        ("rulebook.md", 3, ["page 1"])
    ]


def test_a_long_parameter_is_blamed_once_and_not_the_cells(tmp_path):
    template = "elements: [{ text: '{{ motto }}', box: [4, 4, 20, 5] }]"
    deck(tmp_path, template, "name,cost\nAce,1\nKing,1\n", game=f"parameters:\n  motto: {'Draw 1 card. ' * 20}")
    (found,) = [each for each in run_json("check", tmp_path, status=1)["diagnostics"] if each["severity"] == "error"]
    assert (found["code"], found["file"], found["line"]) == ("text-overflow", "game.yaml", 2)
    assert "templates/face.yaml:1" in found["hint"]
