"""A cell's markup shows in the rulebook as it does on a card, and is taken out where only plain text will do."""

import pytest

from support import Pdf, build, run_json, write

TEXT = "<font color=fire><u>Once</u></font> ~~3~~ 10<sup>2</sup> <span color=white>pale</span>"


@pytest.fixture
def game(tmp_path):
    files = {
        "game.yaml": "colors: { fire: red }\ncomponents:\n  cards: { data: cards.csv }\n",
        "cards.csv": f"name,text\n<u>Ace</u>,{TEXT}\n",
        "rulebook.md": "# Rules\n\n{{ glossary(cards, pictures=false) }}\n",
    }
    return write(tmp_path, files)


def test_the_pdf_has_the_styles_and_no_tags(game):
    book = Pdf(build(game) / "rulebook.pdf")
    (word,), (rule,) = book.find("Once"), book.fills(color=(255, 0, 0))
    assert rule.center == pytest.approx((word.center[0], word.bottom), abs=0.8)
    assert "<" not in book.text() and "~" not in book.text()


def test_the_web_page_has_the_styles_and_darkens_what_would_not_show(game):
    run_json("rulebook", game, "--html", "-o", game / "out")
    page = (game / "out" / "rulebook.html").read_text("utf-8")
    assert '<span style="color:#ff0000"><u>Once</u></span> <s>3</s> 10<sup>2</sup>' in page
    assert "pale</span>" in page and 'color:#ffffff">pale' not in page


def test_exported_files_are_named_without_tags(game):
    run_json("export", game, "--to", "png", "--dpi", "72", "-o", game / "out")
    assert [path.stem.lower() for path in (game / "out").rglob("*.png")] == ["ace"]
