"""Follow docs/tutorial.md in Chromium, and renew its pictures: python docs/images/tutorial.py"""

import os
import re
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from punchboard.editor.app import Editor

HERE = Path(__file__).parent
PATIENCE = 120_000
ALL_ON_SCREEN_LOADED = """() => [...document.images].every(
    (image) => image.complete || !image.checkVisibility() || image.getBoundingClientRect().top > innerHeight
)"""


def photograph(page: Page, name: str) -> None:
    expect(page.locator(".toast")).to_have_count(0)
    page.mouse.move(0, 0)
    page.wait_for_timeout(2000)  # The pieces' pictures are still being asked for.
    page.wait_for_function(ALL_ON_SCREEN_LOADED)
    page.screenshot(path=HERE / f"tutorial-{name}.jpg", quality=80)


def click(page: Page, name: str, within: str = "") -> None:
    part = page.get_by_role("navigation", name=within) if within else page
    part.get_by_role("button", name=name, exact=True).click()


def type_in_cell(page: Page, row: int, column: int, text: str) -> None:
    page.locator(f"#cell-{row}-{column}").click()
    page.keyboard.type(f"{text}\n")
    expect(page.locator(f"#cell-{row}-{column}")).to_have_text(text)
    page.get_by_text("Saved", exact=True).wait_for()


def make_cards(page: Page) -> None:
    cards = (HERE.parent / "tutorial.md").read_text("utf-8").split('title="cards.csv"\n')[1].split("```")[0]
    click(page, "Paste cells…")
    page.get_by_role("textbox").fill(cards)
    click(page, "Show my cards")
    page.get_by_label("Name of your game").fill("Harbour")
    page.get_by_role("img", name="Galleon").wait_for()
    photograph(page, "import")
    click(page, "Create game")
    page.locator("#cell-3-4").click()
    page.get_by_text("No problems").wait_for()
    photograph(page, "cards")
    click(page, "Design", "Areas")
    click(page, "Look…")
    page.get_by_role("button", name="Classic").click()
    photograph(page, "look")
    click(page, "Done")


def find_the_flaw(page: Page) -> None:
    click(page, "Odds", "Areas")
    click(page, "Setup", "Odds")
    click(page, "Shuffle Cards and deal 5 to each player")
    page.get_by_role("img", name="The table").wait_for()
    click(page, "Questions", "Odds")
    click(page, "Add a question")
    page.get_by_role("menuitem", name="How often a hand holds some cards").click()
    page.get_by_role("combobox", name="Value").select_option(label="Ship")
    click(page, "Add")
    odds = page.locator(".odds-answer b").first
    expect(odds).to_have_text(re.compile(r"^6[5-9]\."))
    photograph(page, "odds")
    click(page, "Cards", "Areas")
    type_in_cell(page, 0, 5, "8")
    type_in_cell(page, 2, 5, "7")
    click(page, "Odds", "Areas")
    expect(odds).to_have_text(re.compile(r"^(8[7-9]|9[01])\."))


def print_and_reprint(page: Page) -> None:
    click(page, "Rules", "Areas")
    click(page, "Start a rulebook")
    page.get_by_role("img", name="Page 1").wait_for()
    photograph(page, "rules")
    click(page, "Print", "Areas")
    click(page, "Make the PDF")
    page.get_by_role("button", name="I have printed this").wait_for()
    photograph(page, "print")
    click(page, "I have printed this")
    click(page, "Cards", "Areas")
    type_in_cell(page, 3, 2, "4")
    click(page, "Print", "Areas")
    click(page, "Only what changed")
    page.get_by_text("Galleon").first.wait_for()


if __name__ == "__main__":
    expect.set_options(timeout=PATIENCE)
    with tempfile.TemporaryDirectory() as work, sync_playwright() as playwright:
        os.environ |= {"PUNCHBOARD_GAMES": str(Path(work, "Punchboard")), "XDG_CACHE_HOME": work}
        with Editor(None, 0) as editor:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.set_default_timeout(PATIENCE)
            page.goto(editor.address)
            for steps in make_cards, find_the_flaw, print_and_reprint:
                steps(page)
            browser.close()
