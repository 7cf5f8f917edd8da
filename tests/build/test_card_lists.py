"""Card lists as designers really keep them, read from the finished PDF."""

import os
import shutil
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

from punchboard.layout import layout_pass
from support import Card, Pdf, build, errors, picture, problems, run, run_json, write

LISTS = Path(__file__).parent / "lists"
RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture
def case(tmp_path):
    return lambda name: Path(shutil.copytree(LISTS / name, tmp_path / name))


def printed(table, *flags, warnings=()):
    return Pdf(build(table, *flags, warnings=warnings) / "components.pdf")


def said(table, code="columns"):
    (found,) = [each for each in run_json("check", table)["diagnostics"] if each["code"] == code]
    return found


def images(pdf, page=0):
    return [thing for thing in pdf.document[page].get_objects(max_depth=12) if thing.type == 3]


def test_a_display_name_beats_an_id(case):
    text = printed(case("display-name") / "cards.json").text()
    assert (text.count("Storm"), text.count("Calm")) == (2, 1) and "stormLate" not in text


def test_what_is_for_machines_stays_off_and_is_said(case):
    table = case("machine-columns") / "cards.csv"
    assert printed(table).text().startswith("Miner Gain 3 coins. Guard Block 2. cards")
    note = said(table)
    taken, _, left_off = note["message"].partition("Left off")
    assert 'text from "effectText"' in taken and "--column value=" in note["hint"]
    assert all(f'"{header}"' in left_off for header in ("effect", "frame_image", "source_url", "Notes"))


def test_the_terminal_has_one_note_for_title_text_and_count(tmp_path):
    result = run("build", write(tmp_path, {"c.csv": "Name,Text,Qty\nA,Hit.,2"}) / "c.csv", "-o", tmp_path)
    assert (
        result.stderr.count("note:") == 1 and 'title from "Name", text from "Text", count from "Qty"' in result.stderr
    )


@pytest.mark.parametrize("name", ["cards.xlsx", "cards.ods"])
def test_a_hidden_column_is_left_off_and_said(case, name):
    table = case("hidden-column") / name
    sheet = openpyxl.load_workbook(LISTS / "hidden-column/cards.xlsx").active
    header, secret, *_ = next(sheet[letter] for letter, column in sheet.column_dimensions.items() if column.hidden)
    assert secret.value not in printed(table).text()
    assert f'"{header.value}" (hidden in the workbook)' in said(table)["message"]
    assert secret.value in printed(table, "--column", f"value={header.value}").text()


def test_in_german_art_is_the_type(case):
    assert printed(case("german-art") / "cards.csv").text().startswith("Ritter Kreatur Zieh eine Karte.")


def test_known_icons_draw_and_the_others_are_said_once(case):
    folder = case("icon-column")
    good, mixed = printed(folder / "good.csv"), printed(folder / "cards.csv", warnings=["unknown-icon"])
    first_two = (0, 0, 4 * 136, 4 * 104)
    assert mixed.image().crop(first_two).tobytes() == good.image().crop(first_two).tobytes()
    assert "wingfoot" not in mixed.text() and "Icon" not in mixed.text()
    assert '"battle-axe" and "wingfoot"' in said(folder / "cards.csv", "unknown-icon")["message"]


def test_text_columns_keep_their_order_and_the_labels_that_mean_something(tmp_path):
    write(tmp_path, {"a.csv": "Name,line3,line1,line2\nA,Third.,If you win,you gain 1."})
    assert printed(tmp_path / "a.csv").text().startswith("A If you win you gain 1. Third.")
    write(tmp_path, {"b.csv": "Name,Top action,Ability name,Ability\nA,Move 2.,Dash,Run on."})
    assert printed(tmp_path / "b.csv").text().startswith("A Top action: Move 2. Dash: Run on.")


def test_labels_are_words_and_ticks_are_tags(tmp_path):
    write(tmp_path, {"c.csv": "Name,buyCost,is_promo,Flying\nAnt,3,TRUE,\nBee,4,FALSE,x"})
    text = printed(tmp_path / "c.csv").text()
    assert all(text.count(word) == times for word, times in (("Buy cost", 2), ("Promo", 1), ("Flying", 1), ("TRUE", 0)))
    assert text.index("Promo") < text.index("Flying")


def test_further_columns_that_do_not_fit_leave_the_whole_deck(tmp_path):
    essay = "Many more words than a card can hold. " * 60
    write(tmp_path, {"c.csv": f"Name,Text,Power,History\nAnt,Bite.,7,Brief\nBee,Sting.,8,{essay}"})
    for flags in [], ["--only", "Ant"]:
        text = printed(tmp_path / "c.csv", *flags, warnings=["columns-left-off"]).text()
        assert "Bite." in text and "Power" in text and "Brief" not in text
    write(tmp_path, {"c.csv": f"Name,Text,Power\nAnt,{essay},7"})
    assert [found["code"] for found in errors(tmp_path / "c.csv")] == ["text-overflow"]


def test_a_list_that_cannot_print_is_given_up_early_with_few_messages(tmp_path, monkeypatch):
    laid_out, real = [], layout_pass.LayoutPass.front
    monkeypatch.setattr(layout_pass.LayoutPass, "front", lambda *given: laid_out.append(1) or real(*given))
    write(tmp_path, {"c.csv": "Name,Text\n" + "".join(f"Card {n},{'w' * 90}{n}\n" for n in range(600))})
    assert [found["code"] for found in errors(tmp_path / "c.csv")] == ["text-overflow", "too-many-errors"]
    assert len(laid_out) == 30


def test_a_designers_own_template_and_checks_still_see_everything(tmp_path):
    game = "components:\n  cards: { data: c.csv, front: own }\nchecks:\n  - expect: count(cards, notes='weak') == 1"
    own = "- text: '{{ auto.name }}{% for p in auto.labelled %} {{ p.label }}={{ p.value }}{% endfor %}'"
    table = "name,displayName,Notes,is_rare\nantHill,Ant,weak,no"
    write(tmp_path, {"game.yaml": game, "templates/own.yaml": own, "c.csv": table})
    assert printed(tmp_path).text().startswith("antHill displayName=Ant Notes=weak is_rare=no")


def test_a_tall_picture_shows_whole(case):
    folder = case("art-cropped")
    with Image.open(folder / "tall.png") as tall:
        width, height = tall.size
    marked = Image.new("RGB", (width, height), "gray")
    marked.paste(RED, (0, 0, width, height // 30))
    marked.paste(BLUE, (0, height - height // 30, width, height))
    marked.save(folder / "tall.png")
    card = Card(folder / "cards.csv")
    assert {RED, BLUE} <= {card.pixel(32, y / 4) for y in range(4 * 88)}


def test_art_in_a_sibling_folder_is_found_from_the_folder_above(case, monkeypatch):
    monkeypatch.chdir(case("art-in-sibling-folder"))
    assert images(printed(Path("data/cards.csv")))
    monkeypatch.chdir("data")
    assert "--allow" in said("cards.csv", "missing-art")["hint"]
    assert images(printed(Path("cards.csv"), "--allow", ".."))


@pytest.mark.parametrize("cell", ["fox", "FOX.png", "C:\\Users\\me\\fox.png", "/old/place/fox.png", "red/owl.png"])
def test_a_picture_is_found_by_its_name(tmp_path, cell):
    files = {"a/b/fox.png": picture(), "a/red/owl.png": picture(), "a/blue/owl.png": picture(color="blue")}
    write(tmp_path, {**files, "c.csv": f"Name,Image,Text\nA,{cell},Hit."})
    assert Card(tmp_path / "c.csv").pixel(32, 35) == RED


def test_namesakes_are_listed_and_not_chosen_from(tmp_path):
    write(tmp_path, {"red/owl.png": picture(), "blue/owl.png": picture(color="blue"), "c.csv": "Name,Image\nA,owl.png"})
    assert "blue/owl.png or red/owl.png" in said(tmp_path / "c.csv", "missing-art")["hint"]


def test_a_game_does_not_search_outside_its_folder(tmp_path, monkeypatch):
    game = {"g/game.yaml": "components:\n  cards: { data: c.csv }", "g/c.csv": "Name,Image\nA,fox.png"}
    monkeypatch.chdir(write(tmp_path, {**game, "private/fox.png": picture()}))
    (tmp_path / "g/link").symlink_to(tmp_path / "private")
    assert said("g", "missing-art")


def test_missing_pictures_cost_no_listing_each_and_are_said_once(tmp_path, monkeypatch):
    write(tmp_path, {f"art/other{n}.png": b"" for n in range(5)})
    listings = []
    for call in "listdir", "scandir":
        monkeypatch.setattr(os, call, lambda path=".", real=getattr(os, call): listings.append(path) or real(path))  # noqa: B008
    write(tmp_path, {"c.csv": "Name,Image\n" + "".join(f"Card {n},gone{n}.png\n" for n in range(150))})
    assert "149 more" in said(tmp_path / "c.csv", "missing-art")["message"]
    assert sum(str(path).startswith(str(tmp_path)) for path in listings) < 40


def test_finished_faces_fill_their_cards(case):
    folder = case("finished-faces")
    card = Card(folder / "cards.csv")
    with Image.open(folder / "fox.png") as fox:
        corner = fox.convert("RGB").getpixel((5, 5))
    assert card.words() == "" and card.pixel(0.6, 0.6) == pytest.approx(corner, abs=8)


@pytest.mark.parametrize("target", [".", "cards.csv"])
def test_back_pictures_are_on_the_backs_only(case, target):
    pdf = printed(case("back-on-front") / target)
    assert not images(pdf, 0) and len({bytes(each.get_data()) for each in images(pdf, 1)}) == 2
    assert "png" not in pdf.text()


def test_words_in_a_back_column_print_on_the_back(tmp_path):
    pdf = printed(write(tmp_path, {"c.csv": "Front,Back\nchien,dog\nchat,"}) / "c.csv")
    assert pdf.text(0).startswith("chien chat") and pdf.text(1).startswith("dog") and "dog" not in pdf.text(0)


@pytest.mark.parametrize("name", ["cards.xlsx", "cards.ods"])
def test_pictures_in_a_workbook_are_the_art(case, name):
    assert images(printed(case("pictures-in-workbook") / name))


def test_a_card_with_no_art_spends_no_room_on_an_ornament(tmp_path):
    card = Card(write(tmp_path, {"c.csv": "Name,Text\nAnt,Bite."}) / "c.csv")
    assert {card.pixel(x, y) for x in range(6, 58, 2) for y in range(17, 42)} == {(255, 255, 255)}


def test_new_writes_the_guess_and_brings_the_pictures(tmp_path, monkeypatch):
    table = "name,displayName,Image,Back,Text,Notes,Qty\nantHill,Ant,ant,sky.png,Bite.,weak,2"
    files = {"old/data/c.csv": table, "old/pics/ant.png": picture(), "old/pics/sky.png": picture((750, 1050), "blue")}
    monkeypatch.chdir(write(tmp_path, files) / "old")
    run_json("new", tmp_path / "game", "--from", "data/c.csv")
    text = (tmp_path / "game/game.yaml").read_text()
    assert all(line in text for line in ("name: displayName", "art: Image", "count: Qty", "hide: [name, Notes]"))
    monkeypatch.chdir(tmp_path / "game")
    card = Card(tmp_path / "game")
    assert card.words() == "AntBite." * 2 and card.pixel(32, 35) == RED
    assert card.image(1).getpixel((4 * 170, 4 * 50)) == BLUE


def test_new_makes_a_component_of_each_card_sheet(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    for title, rows in ("Spells", [("Spark", "Hit.", 2), ("Gust", "Push.", 1)]), ("2 Foes", [("Orc", "Roar.", 4)] * 2):
        sheet = book.create_sheet(title)
        for row in ("Name", "Text", "Count"), *rows:
            sheet.append(row)
    book.save(tmp_path / "c.xlsx")
    assert problems(run_json("new", tmp_path / "game", "--from", tmp_path / "c.xlsx")) == []
    counted = run_json("count", tmp_path / "game")["components"]
    assert [(each["id"], each["pieces"]) for each in counted] == [("spells", 3), ("cards_2_foes", 8)]


def test_new_leaves_out_the_rows_that_the_lone_table_did(tmp_path):
    write(tmp_path, {"c.csv": "Name,Text,Count\nAnt,Bite.,2\nBee,Sting.,3\nCow,Moo.,4\nTotal,,9"})
    run_json("new", tmp_path / "game", "--from", tmp_path / "c.csv")
    assert run_json("count", tmp_path / "game")["pieces"] == 9


def test_only_a_figure_that_is_often_zero_goes_unprinted(tmp_path):
    rows = "".join(f"N{n},{n},{9 * (n == 1)},2,3,4,5,{n + 6}\n" for n in range(4))
    text = printed(write(tmp_path, {"c.csv": "Name,Attack,Poison,a,b,c,d,e\n" + rows}) / "c.csv").text()
    assert (text.count("Attack"), text.count("Poison")) == (4, 1)


def test_nested_figures_and_languages_print_as_columns_do(tmp_path):
    row = '{"name": {"en": "Oak", "fr": "Chêne"}, "stats": {"move": 1, "maxHealth": 4}, "pay": {"wood": 2}}'
    table = write(tmp_path, {"c.json": f"[{row}]"}) / "c.json"
    assert printed(table).text().startswith("Oak 1 Move 4 Max health 2 Pay: Wood")
    assert printed(table, "--language", "fr").text().startswith("Chêne 1")


def test_a_named_ability_keeps_what_its_header_says_and_a_dash_is_no_picture(tmp_path):
    table = "Name,Duel name,Duel text,Image\nDawn,Feint,Draw a card.,-\nDusk,Lunge,Gain a coin.,fox.png"
    shutil.copy(LISTS / "finished-faces/fox.png", tmp_path)
    found = run_json("check", write(tmp_path, {"c.csv": table}) / "c.csv")["diagnostics"]
    assert "missing-art" not in [each["code"] for each in found]
    Image.new("RGB", (900, 900), RED).save(tmp_path / "fox.png")
    assert printed(tmp_path / "c.csv").text().startswith("Dawn Duel – Feint: Draw a card.")


def test_texts_numbered_in_words_need_no_label(tmp_path):
    table = write(tmp_path, {"c.csv": "Name,rulesOne,rulesTwo\nOak,Draw a card.,Gain a coin."}) / "c.csv"
    assert printed(table).text().startswith("Oak Draw a card. Gain a coin.")
