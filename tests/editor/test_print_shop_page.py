"""Exporting for a print shop from the print area."""

from pathlib import Path

import pytest
from pypdf import PdfReader

PROFILE = Path("/usr/share/color/icc/ghostscript/default_cmyk.icc")
GAME = {"game.yaml": "components:\n  fruit: { back: plain, items: [{ name: Apple, count: 3 }] }\n"}


def test_only_the_games_own_profiles_can_be_named(serve):
    asked = {"product": "export", "to": "pdf", "options": {"cmyk": "../shop.icc"}}
    assert serve(GAME).refused("/api/print/make", asked)["code"] == "outside-folder"


@pytest.mark.skipif(not PROFILE.exists(), reason="needs the CMYK profile in Debian's libgs-common")
def test_a_profile_is_added_and_every_option_reaches_the_file(serve, visit):
    served = serve(GAME)
    page = visit(served, "print")
    page.get_by_role("button", name="Export…").click()
    dialog = page.get_by_role("dialog", name="Export")
    dialog.get_by_role("radio", name="Print shop").check()
    dialog.get_by_label("Bleed", exact=True).fill("2")
    dialog.get_by_label("Backs", exact=True).select_option("Before each front")
    dialog.get_by_label("Copies", exact=True).select_option("List them in a manifest")
    dialog.locator("input[type=file]").set_input_files(PROFILE)
    dialog.locator("[data-key=cmyk].form-set").wait_for()
    dialog.get_by_label("Ink limit", exact=True).fill("240")
    dialog.get_by_label("PDF/X-1a", exact=True).check()
    dialog.get_by_role("button", name="Export", exact=True).click()
    page.get_by_role("link", name="fruit.pdf").wait_for()

    file = PdfReader(served.folder / "output/game/pdf/fruit.pdf")
    assert file.metadata["/GTS_PDFXVersion"] == "PDF/X-1a:2003"
    assert ["Apple" in each.extract_text() for each in file.pages] == [False, True]
    assert file.pages[0].trimbox.left == pytest.approx(2 / 25.4 * 72, abs=0.01)
    offered = next(target for target in served.get("/api/print/overview")["exports"] if target["name"] == "pdf")
    (profiles,) = (field["choices"] for field in offered["fields"] if field["key"] == "cmyk")
    assert [profile["value"] for profile in profiles] == ["profiles/default_cmyk.icc"]
