"""Draw the pictures in the README and the manual from the games that they show: python docs/images/make.py"""

import shutil
import tempfile
from pathlib import Path

import pypdfium2
from PIL import Image, ImageDraw, ImageFilter
from playwright.sync_api import sync_playwright

from punchboard import api
from punchboard.editor.app import Editor
from punchboard.hosting.app import TableServer
from punchboard.hosting.session import Session
from punchboard.playtest.engine.record import Record
from punchboard.playtest.runs.seats import seats_for_play

HERE = Path(__file__).parent
TABLE = (236, 232, 224, 255)
CARDS = {
    "academic-departments": "professors",
    "bluffery": "strengths:THREE",
    "christmas-crunch": "hosts:Grandma",
    "icy-arena": "recruits:Queen Aurora",
    "refugees": "offence:Safe Passage",
    "rna-race": "deck:A U G",
    "rummy-runner": "deck:Q♥",
    "station-theta": "professions",
}


def card(game: str, design: str, work: Path) -> Image.Image:
    files = api.export(game, work / "png" / game, only=design, dpi=300).files
    return with_round_corners(next(file.path for file in files if "back" not in file.path.name))


def trading_cards(work: Path) -> list[Image.Image]:
    """Return the example's fronts in order, and then its back."""
    files = api.export(HERE.parent / "examples" / "three-banners", work / "three-banners", dpi=300).files
    faces = {file.path.name: file.path for file in files if file.path.suffix == ".png"}
    return [with_round_corners(faces[name]) for name in sorted(faces, key=lambda name: name == "back.png")]


def with_round_corners(path: Path) -> Image.Image:
    front = Image.open(path).convert("RGBA")
    outline = Image.new("L", front.size)
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, *front.size), front.width / 20, fill=255)
    front.putalpha(outline)
    return front


def cover(game: str, work: Path) -> Image.Image:
    document = pypdfium2.PdfDocument(api.rulebook(game, work / game).files[0].path.read_bytes())
    page: Image.Image = document[0].render(scale=2).to_pil().convert("RGBA")
    return page


def lay_out(pictures: list[Image.Image], columns: int, width: int, height: int, name: str) -> None:
    gap = width // 12
    rows = len(pictures) // columns
    table = Image.new("RGBA", (columns * (width + gap) + gap, rows * (height + gap) + gap), TABLE)
    for at, picture in enumerate(pictures):
        picture.thumbnail((width, height), Image.Resampling.LANCZOS)
        x = gap + at % columns * (width + gap) + (width - picture.width) // 2
        y = gap + at // columns * (height + gap) + (height - picture.height) // 2
        shadow = Image.new("RGBA", table.size)
        shadow.paste((0, 0, 0, 70), (x, y + 2), picture)
        table.alpha_composite(shadow.filter(ImageFilter.GaussianBlur(4)))
        table.alpha_composite(picture, (x, y))
    table.convert("RGB").save(HERE / name, quality=88, subsampling=0)


def photograph_editor(work: Path) -> None:
    """Save a picture of the Design area, with an element selected. This needs Chromium."""
    game = shutil.copytree(HERE.parent / "examples" / "three-banners", work / "editor")
    with Editor(str(game), 0) as editor, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 744}, device_scale_factor=1.5)
        page.goto(f"{editor.address}#area=design")
        page.get_by_role("treeitem", name="Name", exact=True).click()
        page.get_by_text("No problems").wait_for()
        page.mouse.move(300, 400)
        page.wait_for_timeout(2000)  # The piece and the sample of its font are still on their way.
        page.screenshot(path=HERE / "editor.jpg", quality=88)
        browser.close()


def photograph_table(work: Path) -> None:
    """Save a picture of a game at the table, at its first question."""
    game = api.load("rummy-runner")
    session, seating = Session(lambda parameters: game, work, 1, "greedy"), game.choose_seatings(3)[0]
    session.open(Record(game.title, seating, 1, {}, seats_for_play(seating, 1, ["greedy"], guests=False)))
    with TableServer(session) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 744}, device_scale_factor=1.5)
        page.goto(server.address)
        page.get_by_role("button", name="Gift draw").wait_for()
        page.wait_for_timeout(2000)
        page.wait_for_function("() => [...document.images].every((image) => image.complete)")
        page.screenshot(path=HERE / "table.jpg", quality=88)
        browser.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as work:
        lay_out([card(game, design, Path(work)) for game, design in CARDS.items()], 8, 230, 322, "cards.jpg")
        lay_out([cover(game, Path(work)) for game in CARDS], 4, 400, 566, "gallery.jpg")
        lay_out(trading_cards(Path(work)), 5, 280, 392, "trading-cards.jpg")
        photograph_editor(Path(work))
        photograph_table(Path(work))
