"""The frame of the page, in Chromium."""

import errno
import os
from urllib.parse import urlsplit

from playwright.sync_api import expect

from punchboard.editor.app import Editor
from support import write

GAME = {
    "game.yaml": "title: Owls\ncomponents:\n  cards: { data: cards.csv }\n",
    "cards.csv": "name,count\nAce,2\nKing,0\n",
}
NOTE_WHERE_LED = """async () => {
  const { store } = await import("/editor/store.js");
  store.subscribe(() => { if (store.selection.reveal) window.led = store.selection; });
}"""

expect.set_options(timeout=20_000)


def retitle(page, title):
    page.get_by_role("heading", level=1).get_by_role("button").click()
    page.get_by_role("menuitem", name="Edit game.yaml as text").click()
    page.get_by_role("textbox", name="game.yaml").fill(GAME["game.yaml"].replace("Owls", title))
    page.get_by_role("button", name="Save", exact=True).click()


def test_counts_follow_saves_and_keys_undo_and_redo(serve, visit):
    served = serve(GAME)
    page = visit(served, "overview")
    expect(page.locator("footer")).to_contain_text("2 pieces on 1 sheet")
    write(served.folder, {"cards.csv": "name,count\nAce,10\nKing,0\n"})
    expect(page.locator("footer")).to_contain_text("10 pieces on 2 sheets")
    retitle(page, "Larks")
    expect(page).to_have_title("Larks · Punchboard")
    page.keyboard.press("Control+z")
    expect(page).to_have_title("Owls · Punchboard")
    assert (served.folder / "game.yaml").read_text() == GAME["game.yaml"]
    overview = page.frame_locator("iframe")
    overview.get_by_role("button", name="Enlarge Ace").click()
    page.keyboard.press("Control+Shift+z")
    expect(page).to_have_title("Larks · Punchboard")
    overview.get_by_role("button", name="Edit the design").click()
    expect(page.get_by_role("navigation").get_by_role("button", name="Design")).to_have_attribute(
        "aria-pressed", "true"
    )


def test_undo_straight_after_a_save_does_not_wait_for_its_answer(serve, visit):
    served = serve(GAME)
    page, held = visit(served, "overview"), []
    page.route(lambda address: "/api/file?key" in address, lambda route: held.append((route, route.fetch())), times=1)
    retitle(page, "Larks")
    expect(page).to_have_title("Larks · Punchboard")
    page.keyboard.press("Control+z")
    while not held:
        page.evaluate("new Promise(requestAnimationFrame)")
    route, answer = held[0]
    route.fulfill(response=answer)
    expect(page).to_have_title("Owls · Punchboard")


def test_a_refused_save_brings_back_what_was_typed(serve, visit):
    served = serve(GAME)
    page = visit(served, "overview")
    page.get_by_role("heading", level=1).get_by_role("button").click()
    page.get_by_role("menuitem", name="Edit game.yaml as text").click()
    page.get_by_role("textbox", name="game.yaml").fill("title: Typed")
    write(served.folder, {"game.yaml": GAME["game.yaml"].replace("Owls", "Larks")})
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("changed elsewhere")
    expect(page.get_by_role("textbox", name="game.yaml")).to_have_value("title: Typed")


def test_a_problem_leads_to_its_cell_its_element_or_its_line(serve, visit):
    files = {
        "game.yaml": "components:\n  cards: { data: cards.csv, front: face }\nplayrs: 2\n",
        "cards.csv": f"name,text\nAce,Short\nKing,{'word ' * 300}\nQueen,\n",
        "templates/face.yaml": "elements:\n  - { text: '{{ text }}', box: [4, 4, 50, 9] }\n",
    }
    served = serve(files)
    page = visit(served, "overview")
    page.locator("pb-status .verdict").click()
    problems = page.get_by_role("list", name="Problems")
    problems.get_by_role("button", name="playrs").click()
    text = page.get_by_role("textbox", name="game.yaml")
    assert text.evaluate("text => text.value.slice(text.selectionStart, text.selectionEnd)") == "playrs: 2"
    text.fill(files["game.yaml"].replace("playrs", "players"))
    page.get_by_role("button", name="Save", exact=True).click()
    page.evaluate(NOTE_WHERE_LED)
    problems.get_by_role("button", name="does not fit").click()
    led = page.evaluate("led")
    assert (led["area"], led["row"], led["reveal"]["column"]) == ("cards", 1, 1)
    write(served.folder, {"templates/face.yaml": "elements:\n  - { text: '{{ nmae }}', if: name == 'Queen' }\n"})
    problems.get_by_role("button", name="nmae").click()
    led = page.evaluate("led")
    assert (led["area"], led["row"], led["reveal"]) == ("design", 2, {"file": "templates/face.yaml", "line": 2})


def test_a_game_that_cannot_be_read_opens_to_be_mended(serve, visit):
    page = visit(serve({**GAME, "game.yaml": "components: [unclosed"}))
    page.get_by_role("button", name="Open game.yaml").click()
    page.get_by_role("textbox", name="game.yaml").fill(GAME["game.yaml"])
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("footer")).to_contain_text("2 pieces")


def test_a_change_waits_out_a_full_disk(serve, visit, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    served = serve(GAME)
    page = visit(served, "overview")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        retitle(page, "Larks")
        expect(page.locator("pb-banner")).to_contain_text("the disk is full")
        expect(page.locator("pb-header")).to_contain_text("Not saved")
    expect(page).to_have_title("Larks · Punchboard")
    expect(page.locator("pb-banner")).to_be_empty()


def test_a_change_outlasts_a_stopped_server(serve, visit, tmp_path):
    folder = write(tmp_path / "game", GAME)
    with Editor(str(folder), 0) as first:
        page = visit(first, "overview")
        page.get_by_role("button", name="Owls").click()
        page.get_by_role("menuitem", name="Edit game.yaml as text").click()
        page.get_by_role("textbox", name="game.yaml").fill(GAME["game.yaml"].replace("Owls", "Larks"))
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator("pb-banner")).to_contain_text(
        "Punchboard has stopped. Start it again to carry on. Keep this page"
    )
    with Editor(None, urlsplit(first.address).port) as second:
        again = visit(second)
        again.get_by_role("region", name="Your games").get_by_role("button", name="Owls").click()
        expect(again).to_have_title("Larks · Punchboard")
    assert "title: Larks" in (folder / "game.yaml").read_text()


def test_names_and_drawings_never_run_and_a_row_with_no_copies_is_drawn(serve, visit):
    name = "<img src=x onerror=window.ran=1>"
    drawing = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" onload="top.ran=1"/>'
    served = serve(
        {
            "game.yaml": GAME["game.yaml"].replace("Owls", name),
            "cards.csv": f"name,art,count\nAce,a.svg,1\n{name},a.svg,0\n",
        }
    )
    served.post("/api/upload?name=a.svg", drawing)
    page = visit(served, "overview")
    page.evaluate("""document.body.insertAdjacentHTML("afterbegin", '<pb-face component="cards" row="1"></pb-face>')""")
    page.get_by_role("img", name=f"{name}, front").wait_for()
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    assert page.evaluate("window.ran") is None


def test_the_theme_and_the_area_outlast_a_reload(serve, visit):
    page = visit(serve(GAME), "overview")
    ground = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(ground)
    page.get_by_role("button", name="Light or dark").press("Enter")
    page.keyboard.press("End")
    page.keyboard.press("Enter")
    page.wait_for_url("**#area=overview*")
    page.reload()
    page.locator("iframe").wait_for()
    assert page.evaluate(ground) != light
