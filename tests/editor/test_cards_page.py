"""The cards area in Chromium: each test uses it as a designer would, and then reads the files."""

import base64
import csv
import io
import time
from pathlib import Path

import pytest

from support import build, pdftotext, picture, write

GAME = "components:\n  cards:\n    data: cards.csv\n"
CARDS = "Name,Cost,Text\nImp,1,Draw a card.\nOrc,10,Fight.\nElf,2,Hide.\n"
DROP = """(target, files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, data] of files) {
    dataTransfer.items.add(new File([Uint8Array.from(atob(data), (letter) => letter.charCodeAt())], name));
  }
  target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


class Table:
    def __init__(self, served, page):
        self.folder, self.page = served.folder, page
        self.cell(0, 0).click()

    def cell(self, row, column):
        return self.page.locator(f"#cell-{row}-{column}")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name).click()

    def names(self):
        return self.page.locator(".grid-body .grid-row > :nth-child(2)").all_inner_texts()[:-1]

    def becomes(self, expected, name="cards.csv"):
        """Wait until the file holds this text, or until `expected` is true of its text."""
        path, deadline = self.folder / name, time.monotonic() + 20
        while time.monotonic() < deadline:
            text = path.read_bytes().decode("utf-8-sig", "replace") if path.exists() else ""
            if expected(text) if callable(expected) else text == expected:
                self.page.get_by_text("Saved", exact=True).wait_for()
                return text
            self.page.wait_for_timeout(30)
        raise AssertionError(f"{name} holds {text!r}, not {expected!r}")

    def drop(self, target, **files):
        target.evaluate(DROP, [[f"{name}.png", base64.b64encode(data).decode()] for name, data in files.items()])


@pytest.fixture
def table(serve, visit):
    def open_table(files=None):
        served = serve({"game.yaml": GAME, "cards.csv": CARDS, **(files or {})})
        return Table(served, visit(served, "cards"))

    return open_table


def test_typing_reaches_the_card_the_file_and_the_pdf(table):
    cards = table()
    cards.page.keyboard.type("Goblin")
    cards.page.get_by_role("img", name="Goblin, front").wait_for()
    cards.press("Tab", "0", "0", "7", "Tab")
    cards.page.keyboard.type("One, two")
    cards.press("Alt+Enter")
    cards.page.keyboard.type("three\n")
    cards.page.keyboard.type("Never, this")
    cards.press("Escape", "Control+ArrowDown", "ArrowDown")
    cards.page.keyboard.type("Ent\n")
    typed = CARDS.replace("Imp,1,Draw a card.", 'Goblin,007,"One, two\nthree"')
    cards.becomes(typed + "Ent,,\n")
    cards.press("Control+z")
    cards.becomes(typed)
    assert "Goblin" in pdftotext(build(cards.folder) / "components.pdf")


def test_ranges_are_copied_pasted_filled_and_cleared(table):
    cards = table()
    cards.press("Shift+ArrowRight", "Shift+ArrowDown", "Control+c", "ArrowDown", "ArrowDown", "Control+v")
    cards.becomes("Name,Cost,Text\nImp,1,Draw a card.\nOrc,10,Fight.\nImp,1,Hide.\nOrc,10,\n")
    cards.cell(0, 1).click()
    cards.cell(1, 1).click(modifiers=["Shift"])
    cards.page.locator(".grid-fill").drag_to(cards.cell(3, 1))
    cards.cell(1, 2).drag_to(cards.cell(2, 2))
    cards.press("Delete")
    cards.becomes("Name,Cost,Text\nImp,1,Draw a card.\nOrc,10,\nImp,19,\nOrc,28,\n")
    paste = """(text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.activeElement.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }"""
    cards.page.evaluate(paste, '"a\nb"\t=1+1\r\n"Hi"\t<b>x</b>\r\n')
    text = cards.becomes(lambda text: "Column 4" in text)
    assert [row[2:] for row in csv.reader(io.StringIO(text))][2:4] == [["a\nb", "=1+1"], ['"Hi"', "<b>x</b>"]]


def test_sorting_and_filtering_change_the_file_only_when_asked(table):
    cards = table()
    cards.click("Options for Cost")
    cards.click("Sort Z to A", "menuitem")
    assert cards.names() == ["Orc", "Elf", "Imp"]
    cards.page.get_by_role("searchbox").fill("hide")
    cards.cell(0, 1).click()
    cards.page.keyboard.type("3\n")
    cards.becomes(CARDS.replace("Elf,2", "Elf,3"))
    cards.page.get_by_role("searchbox").fill("")
    cards.click("Keep this order")
    cards.becomes("Name,Cost,Text\nOrc,10,Fight.\nElf,3,Hide.\nImp,1,Draw a card.\n")
    cards.click("Options for Name")
    cards.click("Filter…", "menuitem")
    cards.page.get_by_role("checkbox", name="Elf").uncheck()
    cards.click("Show these")
    cards.page.get_by_text("Showing 2 of 3 rows").wait_for()
    assert cards.names() == ["Orc", "Imp"]


def test_rows_and_columns_of_items_are_changed_in_the_game_file(table):
    head = "components:\n  cards:\n    items:  # the deck\n"
    cards = table({"game.yaml": head + "      - { name: Imp, cost: 1 }\n      - { name: Orc, cost: 2 }  # big\n"})
    cards.click("Duplicate the selected rows")
    cards.page.keyboard.type("Elf\n")
    cards.press("Alt+ArrowUp")
    cards.cell(0, 0).click(button="right")
    cards.click("Delete row", "menuitem")
    rows = "      - { name: Orc, cost: 2 }  # big\n      - { name: Elf, cost: 1 }\n"
    cards.becomes(head + rows, "game.yaml")
    cards.page.get_by_role("columnheader", name="cost").locator("bdi").dblclick()
    cards.page.keyboard.type("power\n")
    cards.becomes(head + rows.replace("cost", "power") + "    columns:\n      cost: power\n", "game.yaml")
    cards.click("power is used as: Cost")
    cards.click("Hidden", "menuitem")
    cards.becomes(head + rows.replace("cost", "power") + "    columns:\n      hide: [power]\n", "game.yaml")


def test_a_picture_is_dropped_and_reframed_and_an_icon_is_picked(table):
    cards = table()
    page = cards.page
    cards.drop(page.locator(".cards-stage"), owl=picture((1500, 1050), "teal"))
    cards.becomes(lambda text: "Imp,1,Draw a card.,art/owl.png" in text)
    frame = page.locator(".cards-frame")
    frame.press("+")
    cards.becomes(lambda text: "art/owl.png,1.1,50,50" in text)
    box = frame.bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + 220, box["y"] + 20)
    assert page.locator(".moving").count() == 1
    page.mouse.up()
    # The picture is wider than its box, and dragging it to the right brings its left edge into view.
    cards.becomes(lambda text: "art/owl.png,1.1,0,50" in text)
    cards.drop(page.locator(".cards-stage"), ELF=picture(color="red"), orc=picture(color="blue"))
    cards.becomes(lambda text: "Fight.,art/orc.png" in text and "Hide.,art/ELF.png" in text)
    cards.cell(1, 2).click()
    cards.click("Insert an icon")
    page.get_by_role("dialog").get_by_role("searchbox").fill("sword-cross")
    page.get_by_role("dialog").get_by_title("sword-cross", exact=True).click()
    cards.becomes(lambda text: "Fight. :sword-cross:," in text)
    assert "zoom" not in pdftotext(build(cards.folder) / "components.pdf").lower()


def test_another_programs_save_is_followed_and_a_problem_is_marked_at_its_cell(table):
    cards = table()
    write(cards.folder, {"cards.csv": "Name,Count\nImp,1\nOrc,-2\n"})
    marked = cards.page.locator('[role="gridcell"][aria-invalid="true"]')
    assert marked.get_attribute("id") == "cell-1-1"
    cards.page.locator("pb-status .first").click()
    cards.page.keyboard.type("3\n")
    cards.becomes("Name,Count\nImp,1\nOrc,3\n")
    marked.wait_for(state="detached")


def test_a_character_that_the_file_cannot_hold_is_said_and_kept(table):
    cards = table({"cards.csv": "Name,Text\nFée,Défaussez une carte à côté du héros.\n".encode("cp1252")})
    cards.page.keyboard.insert_text("★")
    cards.press("Enter")
    cards.page.get_by_text("which has no").wait_for()
    cards.click("Save as UTF-8")
    cards.becomes("Name,Text\n★,Défaussez une carte à côté du héros.\n")


def test_a_long_table_has_few_rows_in_the_page_and_a_gallery(table):
    cards = table({"cards.csv": "Name,Cost\n" + "".join(f"Card {number},1\n" for number in range(1, 2001))})
    cards.press("Control+ArrowDown")
    assert cards.names()[-1] == "Card 2000"
    assert len(cards.names()) < 50
    cards.click("Gallery")
    cards.press("ArrowLeft")
    cards.page.get_by_role("listbox").get_by_role("img", name="Card 1999, front").wait_for()
    assert cards.page.get_by_role("option").count() < 50
    cards.press("Enter", "Delete")
    cards.becomes(lambda text: text.endswith("Card 1998,1\n,1\nCard 2000,1\n"))


def test_combined_rows_are_read_only_until_they_are_converted(table):
    cards = table({"game.yaml": "components:\n  deck:\n    combine: { rank: 1..2 }\n"})
    cards.page.keyboard.type("x")
    cards.page.get_by_text("This table cannot be changed here").wait_for()
    cards.click("Convert to CSV and edit here")
    cards.cell(2, 0).click()
    cards.page.keyboard.type("3\n")
    cards.becomes("rank\n1\n2\n3\n", "deck.csv")


def test_a_workbook_says_which_copy_is_followed_and_opens_its_folder(serve, visit, monkeypatch):
    opened = []
    monkeypatch.setattr("punchboard.editor.cards.show_folder", opened.append)
    workbook = (Path(__file__).parents[1] / "tables/samples/workbook.xlsx").read_bytes()
    served = serve({"game.yaml": GAME.replace("cards.csv", "deck.xlsx"), "deck.xlsx": workbook})
    page = visit(served, "cards")
    page.get_by_text("deck.xlsx in the game's folder").wait_for()
    with page.expect_response("**/api/cards/show-folder*"):
        page.get_by_role("button", name="Open the folder").click()
    assert opened == [served.workspace.folder]
