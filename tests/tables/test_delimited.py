import csv
import io
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from punchboard.diagnostics import Place
from punchboard.tables.model import MAX_ROWS

SAMPLES = Path(__file__).parent / "samples"
ROWS = [["Name", "Text", "Count"], ["Mühle", 'Draw 2, then; say "hi".', "3"], ["Thief", "One\nTwo", "4"]]


def saved(rows=ROWS, **dialect):
    csv.writer(text := io.StringIO(), **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


VARIANTS = {
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "pipes": saved(delimiter="|"),
    "declared": "sep=^\n" + saved(delimiter="^"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "backslashes": saved().replace('""hi""', '\\"hi\\"'),
    "inner quotes not doubled": saved().replace('""hi""', '"hi"'),
    "spaces": 'Name , Text , Count\nMühle , "Draw 2, then; say ""hi""." , 3\nThief, "One\nTwo", 4',
    "crlf": saved().replace("\n", "\r\n"),
    "cr": saved().replace("\n", "\r"),
    "cr cr lf": saved(lineterminator="\r\r\n"),
    "decomposed": unicodedata.normalize("NFD", saved()),
    "capitals": saved([["NAME", "TEXT", "COUNT"], *ROWS[1:]]),
    "title": "My deck\n\n" + saved(),
    "title with a comma": "My deck, version 3\n" + saved(delimiter=";"),
    "notes above": "Deck,,\nVersion:,3,\nAuthor:,Me,\n,,\n" + saved(),
    "labels above": saved([["Card", "", "Printing"], *ROWS]),
    "margins": saved([[], *(["", *row, "", ""] for row in ROWS), ["", ""]]),
    "headers again": saved([*ROWS[:2], ROWS[0], ROWS[2]]),
    "lines quoted whole": saved([[saved([row])[:-1]] for row in ROWS], quoting=csv.QUOTE_ALL),
    "fenced": f"```csv\n{saved()}```\n",
    "utf-16": saved(delimiter="\t").encode("utf-16"),
    "windows": saved().encode("cp1252"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_variants_give_the_clean_result(read, variant):
    result = read(VARIANTS[variant])
    assert (result.names, result.shown, result.counts) == (["name", "text", "count"], ROWS[1:], [3, 4])
    assert result.problems == []


@pytest.mark.parametrize(
    ("name", "options", "pieces", "designs", "text", "problems"),
    [
        ("excel-german.csv", {}, 8, 3, "Zahle 5 €.", []),
        ("utf16.csv", {}, 35, 2, "Écu", []),
        ("padded.csv", {}, 5, 2, "Cross the river.", []),
        ("semicolon-in-text.csv", {}, 4, 2, "Strike first; then retreat; then draw", []),
        ("title-row.csv", {}, 5, 2, "Load 2 crates.", []),
        ("sections.tsv", {}, 16, 5, "Block 1.", ["heading-row"]),
        ("as-typed.csv", {}, 4, 4, "If HP<max & rested: heal 2*3*4.", []),
        ("odd-count.csv", {"count": "Pakassa"}, 10, 2, "Hirvi", []),
        ("workbook.xlsx", {"sheet": "Cards"}, 9, 3, "25%", []),
        ("workbook.xlsx", {}, 9, 3, "25%", []),
    ],
)
def test_samples(read, name, options, pieces, designs, text, problems):
    result = read((SAMPLES / name).read_bytes(), name, **options)
    assert (sum(result.counts), sum(map(bool, result.counts)), result.problems) == (pieces, designs, problems)
    assert any(text in row for row in result.shown)


@given(
    st.lists(st.lists(st.text('ab1 ,;|\t"\n\\é', max_size=8).map(str.strip), min_size=2, max_size=2), max_size=6),
    st.sampled_from(",;\t|"),
)
def test_whatever_a_spreadsheet_writes_comes_back(read, cells, separator):
    rows = [["x", *row] for row in cells]
    assert read(saved([["Name", "Text", "Type"], *rows], delimiter=separator)).shown == rows


@given(st.text('a1 ,;|\t"\r\n\\#.-ß\u2028', max_size=60) | st.binary(max_size=40))
def test_any_file_gives_a_table_or_an_error(read, content):
    result = read(content)
    assert result.report.failed or all(list(row.values) == result.names for row in result.table.rows)


def test_places_tell_lines_from_rows(read):
    table = read('Title\n\nName,Text\nA,"one\ntwo"\nB,three\n').table
    assert table.rows[1].place_of(table.columns[1]) == Place("cards.csv", 6, cell="B5")


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("Name\nFire, Ice\nWater", ["Fire, Ice", "Water"]),
        ("Word\nup;down\nleft;right", ["up;down", "left;right"]),
        ("My words\n\nWord\napple\npear", ["apple", "pear"]),
        ("apple\nname\npear", ["apple", "name", "pear"]),
        ("Hello, world\nWho, me?\nYes\nNever", ["Hello, world", "Who, me?", "Yes", "Never"]),
    ],
)
def test_lists_of_one_column(read, text, cells):
    result = read(text, "words.TXT")
    assert (result.shown, result.problems) == ([[cell] for cell in cells], [])


def test_markdown_table(read):
    assert read("| Name | Qty |\n|:---|---:|\n| Scout | 2 |\n", "cards.txt").shown == [["Scout", "2"]]


@pytest.mark.parametrize(
    "text", ["Scout,3\nKnight,2", "Sword,Card,3\nShield,Item,2", "a;1,5\nb;2,5", "a,a.png\nb,b.png"]
)
def test_without_headers_every_row_prints(read, text):
    result = read(text)
    assert (result.names[:2], result.counts) == (["column_1", "column_2"], [1, 1])
    assert result.table.columns[0].header == ""
    assert "--header 1" in result.one("no-header").hint


def test_doubtful_headers_are_questioned_until_set(read):
    text = "cat,dog\nhot,cold"
    assert "--header none" in read(text).one("unclear-header").hint
    assert (read(text, header=0).counts, read(text, header=0).problems) == ([1, 1], [])
    assert (read(text, header=1).names, read(text, header=1).problems) == (["cat", "dog"], [])
    assert read(text, header=7).problems == ["bad-value"]


def test_player_counts_as_headers(read):
    result = read("Role,5,6,7\nSpy,2,2,3\nRebel,3,4,4")
    assert (result.names, result.problems) == (["role", "5", "6", "7"], [])


def test_a_row_that_reads_like_headers_hides_nothing_above_it(read):
    assert len(read("Word,Wort\ncat,Katze\nname,Titel\ndog,Hund").shown) == 3


def test_repeated_and_empty_headers(read):
    result = read("Name,Text,text,,Text 2\na,b,c,d,e")
    assert result.names == ["name", "text", "text_3", "column_4", "text_2"]
    assert result.one("repeated-column").place.cell == "C1"


def test_extra_cells_are_kept_and_reported(read):
    result = read("Name,Text\nA,Draw, then discard\nB")
    assert result.shown == [["A", "Draw", "then discard"], ["B", "", ""]]
    assert result.one("extra-cells").place == Place("cards.csv", 2, cell="C2")


def test_quotes_in_text_print(read):
    assert read('Name,Text\nA,"Hi" she said\nB,5" nail').column("text") == ['"Hi" she said', '5" nail']


@pytest.mark.parametrize("last", ["C,Rest,1", 'C,"Rest",1', 'C,Move 12",1'])
def test_an_unclosed_quote_swallows_no_rows_in_silence(read, last):
    assert read(f'Name,Text,Count\nA,"Draw 2,3\nB,Steal,2\n{last}').one("unclosed-quote").place.line == 2


@pytest.mark.parametrize("last", ["Total,,5", "Summe:,,5", ",,5", "Deck total,,5"])
def test_totals_that_a_game_may_rely_on_print_with_a_warning(read, last):
    result = read(f"Name,Text,Count\nA,x,2\nB,y,3\n{last}", cautious=True)
    assert (result.counts, result.problems) == ([2, 3, 5], ["totals-row"])


def test_plain_cards_are_not_taken_for_headings_or_totals(read):
    assert read("Name,Text,Count\nGold,,2\nWood,,\nSpy,Look.,3\nTotal War,Attack.,6").problems == []


@pytest.mark.parametrize(
    ("content", "name", "words"),
    [
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "cards.xls", "old Excel"),
        (b"PK\x03\x04", "cards.numbers", "Numbers"),
        (b"<!DOCTYPE html><html>Sign in", "cards.csv", "web page"),
        (b"{\\rtf1 Name}", "cards.txt", "RTF"),
        (b"PK\x03\x04 cut short", "cards.xlsx", "damaged"),
    ],
)
def test_other_formats_are_refused(read, content, name, words):
    found = read(content, name).one("bad-table")
    assert words in found.message
    assert found.hint


def test_content_wins_over_suffix(read):
    assert read("Name,Count\nA,2", "cards.xlsx").counts == [2]
    assert read("Name,Count\nA,2", "cards.yaml").counts == [2]
    assert read("- name: A\n  count: 2", "cards.txt").counts == [2]
    assert read((SAMPLES / "workbook.xlsx").read_bytes(), "cards.csv").counts == [4, 2, 3]


def test_nothing_and_too_much(read):
    assert read(",,\n\n").one("empty-table").severity == "error"
    assert read("Name,Count\n").one("empty-table").severity == "warning"
    assert read("Name\n" + "a\n" * (MAX_ROWS + 1)).problems == ["too-large"]
    assert read("Name,Count\nA,1", sheet="Cards").problems == ["unused-setting"]


def test_plain_csv_needs_no_heavy_imports():
    script = """
import sys, pathlib
from punchboard.diagnostics import Report
from punchboard.tables.reading import TableOptions, read_table
read_table(pathlib.Path(sys.argv[1]), "t", Report(), TableOptions())
assert not {"openpyxl", "xml.etree"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script, SAMPLES / "as-typed.csv"], check=True)
