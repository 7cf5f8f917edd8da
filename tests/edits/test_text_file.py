"""A changed file has the encoding, byte-order mark and padding that it had."""

import codecs

import pytest

from punchboard.diagnostics import Problem
from punchboard.edits.text_file import editing, with_line_ends_of

TEXT = "Name,Text\r\nFée,Défaussez une carte à côté du héros\r\n"


@pytest.mark.parametrize(
    ("mark", "codec", "padding"),
    [
        (b"", "utf-8", b""),
        (codecs.BOM_UTF8, "utf-8", b""),
        (codecs.BOM_UTF16_LE, "utf-16-le", b""),
        (codecs.BOM_UTF16_BE, "utf-16-be", b""),
        (b"", "utf-16-le", b""),
        (b"", "cp1252", b""),
        (codecs.BOM_UTF8, "utf-8", b"\x1a"),
    ],
)
def test_the_encoding_stays(mark, codec, padding):
    change = editing("cards.csv", lambda text: text.replace("Fée", "Épée"))
    assert change(mark + TEXT.encode(codec) + padding) == mark + TEXT.replace("Fée", "Épée").encode(codec) + padding


def test_a_character_that_the_code_page_lacks_is_named():
    with pytest.raises(Problem, match='windows-1252, which has no "★"'):
        editing("cards.csv", lambda text: text + "★", "windows-1252")(TEXT.encode("cp1252"))


def test_a_long_file_of_like_lines_keeps_its_mixed_line_ends():
    old = "a\r\n" + "\n" * 50_000 + "b\r\n"
    assert with_line_ends_of(old, "a\n" + "\n" * 50_000 + "b\nc\n") == old + "c\n"
