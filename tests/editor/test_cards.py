"""The routes that change a table: what they write, and what they refuse."""

import csv
import io
import shutil
from pathlib import Path

import pytest

from punchboard.diagnostics import Problem
from punchboard.editor import cards_columns, cards_convert, cards_draft, cards_pictures, cards_rows, cards_table
from punchboard.editor.workspace import Conflict, Workspace
from support import picture, write

GAME = "components:\n  cards:\n    data: cards.csv  # the deck\n"
CARDS = "Name,Cost,Text\nImp,1,Draw a card.\nOrc,2,Fight.\n"


class Cards:
    """Asks as the page does, about the table as it was when this was made."""

    def __init__(self, folder, files):
        self.folder = write(folder, {"game.yaml": GAME, "cards.csv": CARDS, **files})
        self.workspace = Workspace(self.folder)
        self.table = self.describe()

    def describe(self):
        return cards_table.describe(self.workspace, {"component": "cards"})

    def ask(self, handler, **asked):
        headers = [column["header"] for column in self.table["columns"] if not column["computed"]]
        return handler(
            self.workspace, {"component": "cards", "headers": headers, "length": len(self.table["rows"]), **asked}
        )

    def row(self, at, **more):
        return {"at": at, "was": self.table["rows"][at] if at < len(self.table["rows"]) else [], **more}

    def set(self, at, column, text, **asked):
        self.ask(cards_rows.set_cells, rows=[self.row(at, cells={column: text}, typed=asked.pop("typed", []))], **asked)

    def text(self, name="cards.csv"):
        return (self.folder / name).read_text(encoding="utf-8-sig")

    def parts(self):
        return {column["header"]: column["part"] for column in self.describe()["columns"]}


@pytest.fixture
def cards(tmp_path):
    return lambda files=None: Cards(tmp_path, files or {})


def test_the_table_has_the_rows_that_do_not_print_and_the_translations(cards):
    table = cards({"cards.csv": "My deck\n\nName,Text,Text@fr,Qty\nImp,Draw,Piochez,3\n\nOrc,Fight,,0\n"}).table
    assert table["rows"] == [["Imp", "Draw", "Piochez", "3"], ["", "", "", ""], ["Orc", "Fight", "", "0"]]
    assert (table["numbers"], table["items"], table["copies"]) == ([4, 5, 6], [0, None, 1], [3, 0, 0])
    assert [column["part"] for column in table["columns"]] == ["name", "text", None, "count"]


@pytest.mark.parametrize(
    ("meanwhile", "expected"),
    [
        ("Name,Cost,Text\nOrc,2,Fight.\nImp,1,Draw a card.\n", "Name,Cost,Text\nOrc,2,Fight.\nImp,9,Draw a card.\n"),
        (CARDS.replace("Draw a", "Take a"), CARDS.replace("1,Draw a", "9,Take a")),
        (CARDS.replace("Imp,1", "Imp,5"), None),
        (CARDS.replace("Imp,1,Draw a card.", "Elf,1,Draw a card."), None),
        (CARDS.replace("Name,Cost", "Name,Price"), None),
    ],
)
def test_a_change_made_meanwhile_is_kept(cards, meanwhile, expected):
    game = cards()
    write(game.folder, {"cards.csv": meanwhile})
    if expected:
        game.set(0, 1, "9")
    else:
        with pytest.raises(Conflict):
            game.set(0, 1, "9")
    assert game.text() == (expected or meanwhile)


def test_a_new_row_goes_below_one_that_was_added_meanwhile(cards):
    game = cards()
    write(game.folder, {"cards.csv": CARDS + "Elf,3,Hide.\n"})
    game.set(2, 0, "Ent")
    assert game.text() == CARDS + "Elf,3,Hide.\nEnt,,\n"


def test_keystrokes_leave_nothing_behind(cards):
    game = cards()
    game.set(0, 0, "Imp,", typing=True, merge="a")
    game.set(0, 0, "Imps", typing=True, merge="a", typed=["Imp,"])
    assert game.text() == CARDS.replace("Imp", "Imps")
    game.set(0, 0, "Imp", typing=True, merge="a", typed=["Imps"])
    assert (game.text(), game.workspace.state()["undo"]) == (CARDS, None)


def test_a_guess_that_an_edit_would_change_goes_into_the_game_file(cards):
    game = cards({"cards.csv": "Apple\nPear\nPlum\n"})
    game.set(0, 0, "Name")
    assert "    data:  # the deck\n      file: cards.csv\n      header: none\n" in game.text("game.yaml")
    assert len(game.workspace.snapshot.game.components["cards"].items) == 3


def test_a_code_page_is_kept_until_it_cannot_hold_a_character(cards):
    text = "Name,Text\r\nFée,Défaussez une carte à côté du héros.\r\n"
    game = cards({"cards.csv": text.encode("cp1252")})
    game.set(0, 0, "Épée")
    assert (game.folder / "cards.csv").read_bytes() == text.replace("Fée", "Épée").encode("cp1252")
    game.table = game.describe()
    with pytest.raises(Problem, match='has no "★"'):
        game.set(0, 0, "★")
    game.ask(cards_convert.to_utf8)
    game.set(0, 0, "★")
    assert (game.folder / "cards.csv").read_bytes() == text.replace("Fée", "★").encode("utf-8-sig")


def test_a_part_is_chosen_and_left_to_the_guess_again(cards):
    game = cards()
    game.ask(cards_columns.set_part, name="cost", part="text")
    assert game.text("game.yaml") == GAME + "    columns:\n      text: [Text, Cost]\n"
    game.ask(cards_columns.set_part, name="text", part="hidden")
    assert game.parts() == {"Name": "name", "Cost": "text", "Text": "hidden"}
    for name in ("cost", "text"):
        game.ask(cards_columns.set_part, name=name, part=None)
    assert game.text("game.yaml") == GAME


def test_a_renamed_column_keeps_its_part_and_its_translation_in_one_step(cards):
    files = {"cards.csv": "Name,Cost,Cost@fr\nImp,1,un\nOrc,2,deux\n"}
    game = cards(files)
    game.ask(cards_columns.rename_column, column=1, header="Sparks")
    assert game.parts() == {"Name": "name", "Sparks": "cost", "Sparks@fr": None}
    game.workspace.undo()
    assert (game.text(), game.text("game.yaml")) == (files["cards.csv"], GAME)


def test_a_renamed_column_is_followed_into_expressions(cards):
    template = "- text: \"cost {{ cost + 1 }} {{ 'cost' }}\"  # cost\n  if: item.cost > 0\n"
    game = cards({"game.yaml": GAME + "    front: own\n    where: cost < 9\n", "templates/own.yaml": template})
    game.ask(cards_columns.rename_column, column=1, header="Mana price")
    assert game.text("templates/own.yaml") == template.replace("{ cost", "{ mana_price").replace(".cost", ".mana_price")
    assert "where: mana_price < 9" in game.text("game.yaml")


def test_a_removed_column_is_no_longer_named_in_the_game_file(cards):
    game = cards({"game.yaml": GAME + "    columns: { name: Text, hide: [Name, Cost] }\n"})
    game.ask(cards_columns.remove_column, column=2)
    assert game.text() == "Name,Cost\nImp,1\nOrc,2\n"
    assert game.text("game.yaml") == GAME + "    columns: { hide: [Name, Cost] }\n"


def test_a_column_cannot_take_the_name_of_another(cards):
    with pytest.raises(Problem, match="already a column"):
        cards().ask(cards_columns.add_column, column=0, header="cost")


def test_a_workbook_is_never_written_but_can_be_converted(cards, tmp_path):
    workbook = shutil.copy(Path(__file__).parents[1] / "tables/samples/workbook.xlsx", tmp_path / "deck.xlsx")
    before = workbook.read_bytes()
    game = cards({"game.yaml": GAME.replace("cards.csv", "deck.xlsx")})
    assert game.table["readOnly"] == "workbook"
    with pytest.raises(Problem, match="cannot be changed here"):
        game.set(0, 0, "x")
    with pytest.raises(Problem, match="cannot be changed here"):
        game.ask(cards_convert.to_utf8)
    assert game.ask(cards_convert.to_csv) == {"file": "cards-2.csv"}
    assert list(csv.reader(io.StringIO(game.text("cards-2.csv"))))[1:] == game.table["rows"]
    assert (game.describe()["readOnly"], workbook.read_bytes(), game.text()) == (None, before, CARDS)


def test_combinations_become_rows(cards):
    game = cards({"game.yaml": "components:\n  cards:\n    combine: { suit: [Sun, Moon], rank: 1..2 }\n"})
    parts = game.parts()
    game.ask(cards_convert.to_csv)
    assert game.text("cards-2.csv") == "suit,rank\nSun,1\nSun,2\nMoon,1\nMoon,2\n"
    assert game.parts() == parts


def test_a_pulled_sheet_is_read_only(cards):
    link = "https://docs.google.com/spreadsheets/d/abcdefghijkl/edit"
    game = cards({"game.yaml": GAME.replace("cards.csv", f"{{ file: cards.csv, link: '{link}' }}")})
    assert game.table["readOnly"] == "pulled"


def test_a_picture_is_described_where_the_template_puts_it(cards):
    template = '- { image: "art/{{ photo }}.png", box: [5, 10, 40, 20], fit: cover }\n'
    files = {"cards.csv": "Name,Photo,photo_x\nImp,imp,25\n", "art/imp.png": picture((600, 600))}
    game = cards({**files, "game.yaml": GAME + "    front: own\n", "templates/own.yaml": template})
    [frame] = game.ask(cards_pictures.describe, row=0)
    assert (frame["column"], frame["before"], frame["after"], frame["box"]) == (
        "photo",
        "art/",
        ".png",
        (5, 10, 40, 20),
    )
    assert (frame["art"]["fitted"], frame["art"]["x"], frame["art"]["y"]) == ((40, 40), 25, 50)


def test_a_draft_is_the_picture_that_the_saved_cell_gives(cards):
    game = cards()
    draft = game.ask(cards_draft.draw, row=1, cells='{"text": "Fight **twice**."}')
    assert game.text() == CARDS
    game.set(1, 2, "Fight **twice**.")
    key = game.workspace.snapshot.key_of("cards", 1)
    assert game.workspace.shown.faces([key], False)[key]["faces"] == [draft]


COMPUTED = {"game.yaml": GAME + "    computed: { power: cost + 1 }\n"}


@pytest.mark.parametrize(
    ("handler", "asked", "words"),
    [
        (cards_columns.add_column, {"column": 0, "header": "Power"}, "already a column"),
        (cards_columns.rename_column, {"column": 2, "header": "Power"}, "already a column"),
        (cards_columns.remove_column, {"column": 1}, '"power" is computed from "Cost"'),
        (cards_columns.remove_column, {"column": 3}, "no such column"),
        (cards_columns.remove_column, {"column": -1}, "no such column"),
    ],
)
def test_no_change_of_columns_breaks_a_computed_one(cards, handler, asked, words):
    game = cards(COMPUTED)
    with pytest.raises(Problem, match=words):
        game.ask(handler, **asked)
    assert (game.text(), game.text("game.yaml")) == (CARDS, COMPUTED["game.yaml"])


@pytest.mark.parametrize(
    ("handler", "asked", "choices"),
    [
        (cards_columns.add_column, {"column": 0, "header": "Set"}, "{ name: Text, hide: [Name, Cost] }"),
        (cards_columns.remove_column, {"column": 0}, "{ name: Text, hide: [Cost] }"),
        (cards_columns.rename_column, {"column": 2, "header": "Title"}, "{ name: Title, hide: [A, B] }"),
        (cards_columns.set_part, {"name": "cost", "part": "cost"}, "{ name: C, hide: [A], cost: Cost }"),
    ],
)
def test_a_column_that_is_named_by_its_letter_keeps_its_part(cards, handler, asked, choices):
    game = cards({"game.yaml": GAME + "    columns: { name: C, hide: [A, B] }\n"})
    game.ask(handler, **asked)
    assert game.text("game.yaml") == f"{GAME}    columns: {choices}\n"


def test_a_column_that_went_meanwhile_is_a_conflict(cards):
    game = cards()
    write(game.folder, {"cards.csv": "Name\nImp\n"})
    with pytest.raises(Conflict):
        game.ask(cards_columns.rename_column, column=2, header="Rule")


def test_a_component_that_went_meanwhile_is_not_brought_back(cards):
    game, other = cards(), GAME.replace("  cards:", "  deck:")
    write(game.folder, {"game.yaml": other})
    with pytest.raises(Conflict):
        game.ask(cards_pictures.set_back, picture="back.png")
    assert game.text("game.yaml") == other


def test_a_renamed_column_still_turns_its_cards(cards):
    turned = GAME + '    orientation: "{{ way }}"\n'
    game = cards({"game.yaml": turned, "cards.csv": "Name,Way\nImp,landscape\n"})
    game.ask(cards_columns.rename_column, column=1, header="Turn")
    assert game.text("game.yaml") == turned.replace("way", "turn")


def test_a_reference_table_of_the_same_file_is_read_as_before(cards):
    tables = "tables:\n  fruit: cards.csv\n  other: other.csv\n"
    game = cards({"game.yaml": GAME + tables, "cards.csv": "Apple\nPear\nPlum\n", "other.csv": CARDS})
    game.set(0, 0, "Name")
    assert game.text("game.yaml").endswith("  fruit:\n    file: cards.csv\n    header: none\n  other: other.csv\n")


def test_an_unquoted_colour_is_replaced_and_its_comment_is_kept(cards):
    rows = "- name: Imp\n  color: #00ff00  # green\n"
    game = cards({"game.yaml": GAME.replace(".csv", ".yaml"), "cards.yaml": rows})
    game.set(0, 1, "blue")
    assert game.text("cards.yaml") == rows.replace("#00ff00", "blue")


def test_a_nul_character_is_refused(cards):
    game = cards()
    with pytest.raises(Problem, match="NUL"):
        game.set(0, 0, "a\0b")
    assert game.text() == CARDS


def test_undo_never_mixes_two_encodings(cards):
    text = "Name,Text\nFée,Défaussez une carte.\nOrc,Rien.\nElfe,À côté du héros.\n"
    game = cards({"cards.csv": text})
    game.set(0, 0, "Imp")
    game.table = game.describe()
    game.set(0, 1, "Rien.")
    saved_by_excel = game.text().encode("cp1252")
    write(game.folder, {"cards.csv": saved_by_excel})
    with pytest.raises(Conflict):
        game.workspace.undo()
    assert (game.folder / "cards.csv").read_bytes() == saved_by_excel


def test_a_new_column_leaves_an_empty_choice_and_tells_repeated_headers_apart(cards):
    files = {"cards.csv": "Name,Note,Note\nImp,a,b\n", "game.yaml": GAME + "    columns: { text: [], flavor: C }\n"}
    game = cards(files)
    game.ask(cards_columns.add_column, column=0, header="Set")
    assert [column["part"] == "flavor" for column in game.describe()["columns"]] == [False, False, False, True]
    assert "text: []" in game.text("game.yaml")


def test_a_renamed_column_is_followed_into_what_only_its_own_templates_extend_and_include(cards):
    part = '- text: "{{ cost }}"\n'
    other = "  coins:\n    items: [{ name: Penny, cost: 1 }]\n    front: coin\n"
    files = {
        "game.yaml": f"{GAME}    front: own\n{other}",
        "templates/own.yaml": "extends: base\n",
        "templates/base.yaml": "elements:\n  - include: price\n  - include: shared\n",
        "templates/coin.yaml": "- include: shared\n",
        "templates/price.yaml": part,
        "templates/shared.yaml": part,
    }
    game = cards(files)
    game.ask(cards_columns.rename_column, column=1, header="Mana")
    assert [game.text(f"templates/{name}.yaml") for name in ("price", "shared")] == [part.replace("cost", "mana"), part]


@pytest.mark.parametrize("value", [None, True, ["x"], {"a": "b"}])
def test_only_text_reaches_a_file(cards, value):
    deck = cards()
    for handler, asked in [
        (cards_rows.set_cells, {"rows": [deck.row(0, cells={0: value})]}),
        (cards_rows.set_cells, {"rows": [], "newColumns": [value]}),
        (cards_rows.insert_rows, {"cells": [[value, "1", ""]], "after": None}),
        (cards_columns.add_column, {"header": value, "column": 1}),
        (cards_columns.rename_column, {"header": value, "column": 1}),
        (cards_pictures.set_back, {"picture": value}),
    ]:
        with pytest.raises(Problem, match="where text belongs"):
            deck.ask(handler, **asked)
    assert (deck.text(), deck.text("game.yaml")) == (CARDS, GAME)


def test_no_row_is_added_past_the_limit(cards):
    deck = cards()
    with pytest.raises(Problem, match="more than 100,000 rows"):
        deck.ask(cards_rows.insert_rows, cells=[["Elf", "1", ""]] * 99_999, after=None)
    assert deck.text() == CARDS
