"""The Rules area: its routes, and one sitting in Chromium."""

import codecs

from playwright.sync_api import expect
from pypdfium2 import PdfDocument

from support import build, needs_program, pdftotext, write

SETTINGS = "title: Orchard # ours\nparameters:\n  hand_size: 4\ncomponents:\n  fruit: { data: fruit.csv }\n"
GAME = {"game.yaml": SETTINGS, "fruit.csv": "name,text,count\nPear,Draw a card.,3\nPlum,Steal a seed.,2\n"}


def test_a_rulebook_is_started_and_a_document_added_and_both_are_undone(serve):
    served = serve({**GAME, "notes.md": "Mine\n"})
    assert served.get("/api/documents") == []
    served.post("/api/documents/start")
    assert served.post("/api/documents/add", {"title": " Quick  {{ look }} "}) == "quick-look"
    served.post("/api/documents/add", {"title": "Notes"})
    assert [each["file"] for each in served.get("/api/documents")] == ["rulebook.md", "quick-look.md", "notes.md"]
    assert (served.folder / "notes.md").read_text() == "Mine\n"
    for name in "rulebook", "quick-look":
        shown = served.get("/api/documents/pages", name=name)
        assert (len(shown["pages"]), shown["problems"]) == (1, [])
    for title in "notes", "Rulebook", "Components", "?!", "x" * 300:
        assert served.refused("/api/documents/add", {"title": title})["code"] == "bad-name"
    for _ in range(3):
        served.post("/api/undo")
    assert sorted(path.name for path in served.folder.iterdir()) == ["fruit.csv", "game.yaml", "notes.md"]
    assert (served.folder / "game.yaml").read_text() == SETTINGS


def test_typing_keeps_the_encoding_and_line_ends_and_is_one_step_with_errors_at_their_lines(serve):
    before = codecs.BOM_UTF16_LE + "# Été\r\n".encode("utf-16-le")
    served = serve({**GAME, "game.yaml": SETTINGS + "rulebook: docs/Rules.md\n", "docs/Rules.md": before})
    assert served.get("/api/documents") == [{"name": "rulebook", "file": "docs/Rules.md"}]
    path, asked = served.folder / "docs/Rules.md", {"name": "docs/Rules.md", "merge": "typing"}
    served.post("/api/file", {**asked, "was": "# Été\n", "text": "# Été\n\n"})
    served.post("/api/file", {**asked, "was": "# Été\n\n", "text": "# Été\n\n{{ hand_sise }}\n"})
    assert path.read_bytes() == before + "\r\n{{ hand_sise }}\r\n".encode("utf-16-le")
    (problem,) = served.get("/api/documents/pages", name="rulebook")["problems"]
    assert (problem["file"], problem["line"]) == ("docs/Rules.md", 3) and "hand_size" in problem["hint"]
    assert served.refused("/api/file", {**asked, "was": "# Été\n", "text": ""})["code"] == "conflict"
    served.post("/api/undo")
    assert path.read_bytes() == before


def test_the_call_for_a_piece_shows_that_very_piece(serve):
    rows = ["Pear,1,a", "Plum,1,b", "Plum,2,c", "Plum,2,d", '"Jo\'s ""}}"" \\ fig",1,e', "007,1,f"]
    template = "elements:\n  - { text: 'Mark{{ width }}', box: [5, 5, 50, 20] }\n"
    settings = "components:\n  fruit: { data: fruit.csv, front: face }\n"
    table = "\n".join(["name,cost,width", *rows])
    served = serve({"game.yaml": settings, "fruit.csv": table, "templates/face.yaml": template})
    (offered,) = served.get("/api/documents/offers")["components"]
    calls = [served.get("/api/documents/piece", component="fruit", row=each["row"]) for each in offered["pieces"]]
    assert calls[0] == "picture(fruit, name='Pear')"
    assert calls[2] == "picture(fruit, name='Plum', cost='2')"
    text = "".join(f"{{{{ {call} }}}}\n\n{{{{ page_break() }}}}\n\n" for call in calls)
    served.post("/api/file", {"name": "rulebook.md", "was": "", "text": text})
    assert served.request("/api/documents/piece?component=fruit&row=9")[0] == 422
    pages = PdfDocument((build(served.folder, warnings=["duplicate-name"]) / "rulebook.pdf").read_bytes())
    marks = [page.get_textpage().get_text_range().partition("Mark")[2][:1] for page in pages]
    assert "".join(marks) == "abcdef"


@needs_program("pdftotext")
def test_what_is_typed_and_inserted_reaches_the_file_and_the_pdf(serve, visit):
    served = serve(GAME)
    page = visit(served, "rules")
    page.get_by_role("button", name="Start a rulebook").click()
    text, first = page.get_by_role("textbox", name="rulebook.md"), page.get_by_role("img", name="Page 1")
    started = first.get_attribute("src")
    text.fill("# Orchard\n\nHold ")
    page.get_by_role("button", name="Insert: Number").click()
    page.get_by_role("menuitem", name="hand_size").click()
    page.keyboard.type(" cards")
    page.keyboard.press("Control+Shift+ArrowLeft")
    page.get_by_role("button", name="Bold").click()
    page.get_by_role("button", name="Insert: Piece").click()
    page.get_by_role("button", name="Plum").click()
    written = "# Orchard\n\nHold {{ hand_size }} **cards**\n\n{{ picture(fruit, name='Plum') }}\n"
    expect(text).to_have_value(written)
    served.until(lambda state: (served.folder / "rulebook.md").read_text() == written)
    expect(first).not_to_have_attribute("src", started)
    printed = " ".join(pdftotext(build(served.folder) / "rulebook.pdf").split())
    assert "Hold 4 cards" in printed and "Steal a seed." in printed and "Draw a card." not in printed

    page.get_by_role("navigation").get_by_role("button", name="Box").click()
    write(served.folder, {"rulebook.md": "# Orchard\n\n{{ nothing }}\n"})
    page.locator("footer").get_by_role("button", name="nothing").click()
    expect(page.locator(".design-gutter .error")).to_have_text("3")
    expect(text).to_be_focused()
    assert text.evaluate("text => text.value.slice(text.selectionStart, text.selectionEnd)") == "{{ nothing }}"


TOOLBAR = [
    ("«one\n\n- two»", "Bold", "**one**\n\n- **two**"),
    ("«**one**\n\n- **two**»", "Bold", "one\n\n- two"),
    ("«## Head»", "Italic", "## *Head*"),
    ("a «**one**» b", "Italic", "a ***one*** b"),
    ("a wö«»rd.", "Bold", "a **wörd**."),
    ("«| a | b |\n|-|-|»", "Bold", "| **a** | **b** |\n|-|-|"),
    ("«> [!NOTE]\n> one»", "List", "> [!NOTE]\n> - one"),
    ("- a\n  - b«»", "Numbered list", "- a\n  1. b"),
    ("«1. a\n2. b»", "Numbered list", "a\nb"),
    ("|a«»|\n|-|\n|c|\n\nEnd", "Credits", "|a|\n|-|\n|c|\n\n{{ credits() }}\n\nEnd"),
    ("> a«»\n> b\n>\n> c", "Parts list", "> a\n> b\n>\n> {{ component_list() }}\n>\n> c"),
    ("> a«»\n>\n> b", "Page break", "> a\n>\n> b\n\n{{ page_break() }}\n"),
]


def test_the_toolbar_keeps_lists_tables_and_boxes_whole(serve, visit):
    """The selection is between « and »."""
    page = visit(serve({**GAME, "rulebook.md": "Sow."}), "rules")
    text = page.get_by_role("textbox", name="rulebook.md")
    expect(text).to_have_value("Sow.")
    for typed, tool, wanted in TOOLBAR:
        text.fill(typed.replace("«", "").replace("»", ""))
        text.evaluate("(text, ends) => text.setSelectionRange(...ends)", [typed.index("«"), typed.index("»") - 1])
        if "{{" in wanted:
            page.get_by_role("button", name="Insert: More").click()
        page.get_by_role("menuitem" if "{{" in wanted else "button", name=tool, exact=True).click()
        expect(text).to_have_value(wanted)
