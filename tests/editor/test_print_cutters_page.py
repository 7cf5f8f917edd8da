"""Choosing a cutting machine in the print area."""

import zipfile

import pytest

GAME = {"game.yaml": "components:\n  coins: { kind: token, size: 20, items: [{ name: Coin, count: 1 }] }\n"}


@pytest.mark.parametrize(
    ("machine", "file"), [("silhouette", "cut-sheet-01.dxf"), ("cricut", "cricut-sheet-01-20mm-wide.png")]
)
def test_a_cutters_files_come_with_the_kit(serve, visit, machine, file):
    served = serve(GAME)
    page = visit(served, "print")
    page.get_by_label("Cutting machine", exact=True).select_option(machine)
    page.locator("[data-key=cutter].form-set").wait_for()
    page.get_by_role("button", name="Make the PDF").click()
    with page.expect_download() as download:
        page.get_by_role("link", name=file).click()
    assert download.value.path().read_bytes() == (served.folder / "output/game" / file).read_bytes()


def test_many_files_come_in_one_archive_and_the_pdfs_are_still_listed(serve, visit):
    decks = "".join(f"  deck{size}: {{ size: {size} }}\n" for size in range(40, 44))
    page = visit(serve({"game.yaml": "print: { cutter: silhouette }\ncomponents:\n" + decks}), "print")
    page.get_by_role("button", name="Make the PDF").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download all 10 files").click()
    assert sum(name.endswith(".dxf") for name in zipfile.ZipFile(download.value.path()).namelist()) == 4
    assert page.locator(".print-file strong").all_inner_texts() == ["components.pdf", "checklist.pdf"]
