"""The page, in Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from browsing import CHROMIUM, launch
from punchboard.game.loading import LoadOptions
from punchboard.kit.plan import KitOptions
from punchboard.preview.session import Preview
from punchboard.preview.snapshot import Subject
from support import Pdf, deck, write

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

MARKUP = "<img src=x onerror=alert(1)><b>&amp;"
TEMPLATE = 'background: "{{ fill }}"\nelements: [{ text: "{{ name }}", box: [4, 4, 55, 10] }]'
ROWS = [f"Card {number},white,{number % 12}" for number in range(60)]
CENTRE = """image => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  canvas.drawImage(image, image.naturalWidth >> 1, image.naturalHeight >> 1, 1, 1, 0, 0, 1, 1);
  return [...canvas.getImageData(0, 0, 1, 1).data].slice(0, 3).join();
}"""


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    game = "title: '<i>Owls</i>'\nchecks: [{ name: Sixty cards, expect: count(cards) == 60 }]"
    folder = deck(tmp_path_factory.mktemp("game"), TEMPLATE, table(ROWS), "back: plain", game)
    write(folder, {"rulebook.md": "# Rules\n\nPlay."})
    expect.set_options(timeout=30_000)
    with Preview(Subject(str(folder), LoadOptions(), KitOptions()), 0) as live, sync_playwright() as playwright:
        page, surprises = launch(playwright).new_page(viewport={"width": 760, "height": 600}), []
        page.on("pageerror", lambda error: surprises.append(error))
        page.on("dialog", lambda dialog: surprises.append(dialog))
        page.on("console", lambda message: surprises.append(message.text))
        page.on("request", lambda request: live.address in request.url or surprises.append(request.url))
        page.goto(live.address)
        yield page, folder, surprises


@pytest.fixture
def page(session):
    page, folder, surprises = session
    page.save = lambda rows: write(folder, {"cards.csv": table(rows)})
    page.folder = folder
    yield page
    assert surprises == []


def table(rows):
    return "\n".join(["name,fill,cost", *rows])


def piece(page, name):
    return page.locator("main .piece").filter(has=page.get_by_text(name, exact=True))


def shows(page, name, color, state="current"):
    script = f"""([name, color, state]) => [...document.querySelectorAll(`main [data-state=${{state}}] img`)]
        .some(image => image.alt === name && ({CENTRE})(image) === color)"""
    page.wait_for_function(script, arg=[name, color, state], polling=50)


def test_it_counts_checks_searches_and_shows_each_side(page, tmp_path):
    expect(page.locator("#status")).to_have_text("1 check passed")
    expect(page.locator("#totals")).to_have_text("60 pieces on 7 sheets")
    expect(page.locator("h1")).to_have_text("<i>Owls</i>")
    page.fill("#search", "cost:1")
    expect(page.locator("main figcaption")).to_have_text([f"Card {number}" for number in range(1, 60, 12)])
    page.fill("#search", '"CARD 59"')
    card = piece(page, "Card 59")
    width = card.locator(".faces").bounding_box()["width"]
    page.fill("#zoom", "1")
    assert card.locator(".faces").bounding_box()["width"] == pytest.approx(2 * width, abs=1)
    page.fill("#zoom", "0")
    page.get_by_text("Both").click()
    expect(card.locator("img")).to_have_count(2)
    page.get_by_text("Front", exact=True).click()
    page.check("#guides")
    expect(card.locator(".cut")).to_have_count(1)
    box = "path => Math.round(10 * path.getBBox().width)"
    assert [card.locator(guide).evaluate(box) for guide in (".bleed", ".cut", ".safe")] == [695, 635, 575]
    page.uncheck("#guides")
    card.locator("figcaption").click()
    expect(page.locator("dialog dd")).to_have_text(["Card 59", "white", "11"])
    expect(page.locator("dialog img")).to_have_count(2)
    page.keyboard.press("Escape")
    page.fill("#search", "")
    page.select_option("#filter", label="Rulebook")
    expect(page.locator("main img")).to_have_attribute("alt", "Page 1")
    page.select_option("#filter", label="Everything")
    page.click("#download")
    with page.expect_download(timeout=30_000) as download:
        page.get_by_text("Sheets of pieces").click()
    assert "Card 59" in Pdf(download.value.path()).text()


def test_saves_good_and_broken_keep_the_place_on_the_page(page):
    card = piece(page, "Card 31")
    card.evaluate("card => card.scrollIntoView({ block: 'center' })")
    shows(page, "Card 31", "255,255,255")
    top = pytest.approx(card.bounding_box()["y"], abs=1)
    rows = [row.replace("31,white", "31,red") for row in ROWS]
    page.save(rows)
    shows(page, "Card 31", "255,0,0")
    assert card.bounding_box()["y"] == top

    write(page.folder, {"templates/face.yaml": TEMPLATE.replace("name", "nmae").replace("{{ fill }}", "blue")})
    expect(page.locator("#banner")).to_contain_text('did you mean "name"?')
    shows(page, "Card 31", "255,0,0", "stale")
    write(page.folder, {"templates/face.yaml": TEMPLATE.replace("{{ fill }}", "blue")})
    shows(page, "Card 31", "0,0,255")
    expect(page.locator("#banner")).to_be_hidden()
    assert card.bounding_box()["y"] == top

    # Three cards fill a row, so this adds a row far above.
    page.save([f"New {number},red,1" for number in range(3)] + rows)
    expect(page.locator("#jump")).to_contain_text("New 0 and 2 more")
    assert card.bounding_box()["y"] == top
    page.reload()
    shows(page, "Card 31", "0,0,255")
    assert card.bounding_box()["y"] == top


def test_a_problem_stands_beside_its_piece_and_card_text_stays_text(page):
    name = MARKUP + " long" * 60
    page.save([*ROWS, f"{name},white,{MARKUP}"])
    expect(page.locator("#status")).to_contain_text("2 errors")
    page.select_option("#filter", label="With problems")
    expect(page.locator("main figcaption")).to_have_text([name])
    expect(page.locator("main .notes .error")).to_contain_text("does not fit")
    expect(page.locator("#findings .checks")).to_have_text("✗ Sixty cards")
    page.click("main .faces")
    expect(page.locator("dialog dd").last).to_have_text(MARKUP)
    assert page.locator("img[src=x]").count() == 0


def test_search_reads_past_markup_and_knows_the_components(page):
    page.save(["Deal **2** damage,white,1", "Ace,white,2"])
    page.keyboard.press("Escape")
    page.select_option("#filter", label="Everything")
    page.fill("#search", '"deal 2 damage"')
    expect(page.locator("main figcaption")).to_have_text(["Deal 2 damage"])
    page.fill("#search", "cards")
    expect(page.locator("main figcaption")).to_have_count(2)
    page.fill("#search", "")


def test_a_click_enlarges_a_page_and_an_enlarged_card_outlasts_its_name(page):
    page.save(["Ace,white,1", "King,white,2"])
    small = piece(page, "Page 1").locator(".faces")
    width = small.bounding_box()["width"]
    small.click()
    large = page.locator("dialog .faces")
    first = large.bounding_box()["width"]
    page.get_by_label("Zoom in").click()
    assert large.bounding_box()["width"] > first > width * 1.2
    page.keyboard.press("Escape")
    piece(page, "King").locator("figcaption").click()
    page.save(["Ace,white,1", "Queen,white,2"])
    expect(page.locator("dialog h2")).to_have_text("Queen")
    expect(page.locator("dialog img").first).to_have_attribute("alt", "Queen")
    page.keyboard.press("Escape")
    page.set_viewport_size({"width": 390, "height": 700})
    assert page.locator("h1").evaluate("title => title.scrollWidth <= title.clientWidth")
