"""The web page, in a browser the size of a phone."""

import pytest

from browsing import CHROMIUM, launch

MARKDOWN = """# Grove <img src=x onerror=go()>

<script>document.title = 'ran'</script> See [the end](#end), and pay :coin:. LONG

## Pieces

{{ component_list() }}

{{ row(fruit, '->', field, caption='All of them') }}

## Table

WIDE

|Piece|Words|
|-|-|
|{{ picture(fruit) }}|Plant it, and then draw until your hand is full again.|

## End

{{ glossary(fruit) }}
""".replace("LONG", "long" * 60).replace("WIDE", f"{'|Heading' * 12}|\n{'|-' * 12}|")


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_the_page_stands_alone_and_fits_a_phone(grove):
    from playwright.sync_api import sync_playwright

    path = grove.make(MARKDOWN, "--html", warnings=["raw-html"])
    with sync_playwright() as playwright:
        browser, asked, complaints = launch(playwright), [], []
        page = browser.new_page(viewport={"width": 360, "height": 640})
        page.on("request", lambda request: asked.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(path.as_uri())
        assert [url for url in asked if not url.startswith("data:")] == [path.as_uri()] and not complaints
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        assert page.locator("script, img").count() == 0
        assert page.title() == "Grove <img src=x onerror=go()>"
        assert "<script>document.title = 'ran'</script>" in page.inner_text("main")
        assert "19 Fruit cards" in page.inner_text("main")
        assert page.locator("figure .picture").count() == 21
        assert page.locator("image").count() == 3 + 3 + 1  # each fruit, three of the markers, and the board
        cell, picture = (page.locator(each).first.bounding_box() for each in ("td:has(.picture)", "td .picture"))
        assert cell["x"] <= picture["x"] and picture["width"] <= cell["width"]
        page.click("main p a")
        assert 0 <= page.locator("#end").bounding_box()["y"] < 640
        assert page.locator(".to-contents").bounding_box()["y"] < 640
        browser.close()
