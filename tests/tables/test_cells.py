import pytest
from hypothesis import given
from hypothesis import strategies as st

from punchboard.diagnostics import Place
from punchboard.language.values import BLANK, Flag, Text


def column(*cells, header="Cost"):
    return f"Name\t{header}\n" + "".join(f"card {index}\t{cell}\n" for index, cell in enumerate(cells))


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        *{"007": 7, "1.10": 1.1, "+1": 1, "−2": -2, "1,5": 1.5, ".5": 0.5, "0,125": 0.125, "１．５": 1.5}.items(),
        *{"25%": 0.25, "7 %": 0.07, "$5": 5, "-$1.50": -1.5, "2,50 €": 2.5, "1.5E+03": 1500}.items(),
        *{"1,234.5": 1234.5, "1.234,5": 1234.5, "1 234": 1234, "1'234": 1234, "1.234.567": 1234567}.items(),
    ],
)
def test_numbers_print_as_typed(read, text, amount):
    result = read(column(text))
    [value] = result.column("cost")
    assert (str(value), float(value), result.problems) == (text, amount, [])


@pytest.mark.parametrize(
    "text", ["X", "2/3", "1,2,3", "1.2.3", "10:30", "2-4", "3+", "(2)", "1e3", "NaN", "²", "9" * 20]
)
def test_other_text_stays_text(read, text):
    [value] = read(column(text)).column("cost")
    assert (type(value), value) == (Text, text)


@given(st.integers(-(10**11), 10**11), st.sampled_from([",.", ".,", " ,", "'."]))
def test_money_in_any_spelling(read, cents, marks):
    text = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert read(column(text)).column("cost") == [cents / 100]


def test_an_unclear_number_is_decided_by_its_column_its_file_or_a_setting(read):
    assert read(column("1,234", "2,5")).column("cost") == [1.234, 2.5]
    assert read(column("1,234", "2.5")).column("cost") == [1234, 2.5]
    assert read('Name,Cost,Weight\na,1.234,"0,5"').column("cost") == [1234]
    result = read(column("1,234"), decimal=",")
    assert (result.column("cost"), result.problems) == ([1.234], [])


def test_otherwise_it_is_reported(read):
    found = read(column("7", "1,234")).one("unclear-number")
    assert (found.place.cell, "--decimal comma" in found.hint) == ("B3", True)
    found = read(column("1.234"), place=Place("game.yaml")).one("unclear-number")
    assert "decimal: comma under data:" in found.hint


def test_flags_need_a_whole_column(read):
    yes, no, empty = read(column("Ja", "nein", "")).column("cost")
    assert (bool(yes), bool(no), str(no)) == (True, False, "nein")
    assert empty is BLANK
    for cells in (("No", "Maybe"), ("N", "N"), ("no", "3")):
        assert not any(isinstance(value, Flag) for value in read(column(*cells)).column("cost"))


def test_spreadsheet_errors_are_reported(read):
    assert read(column("1", "#REF!", "#1")).one("formula-error").place.cell == "B3"


@pytest.mark.parametrize(
    "header",
    [
        *("QTY.", "Copies", "# of copies", "No. of cards", "Number in deck", "card-count", "Quantity (pcs)", "Amount"),
        *("Anzahl", "Anzahl der Karten", "Quantite", "Nombre", "Nombre d'exemplaires", "Cantidad", "Quantità"),
        *("Aantal", "Ilość", "Кол-во", "Количество", "枚数", "数量", "수량", "כמות", "الكمية"),
    ],
)
def test_usual_names_for_the_count(read, header):
    result = read(column(4, 2, header=header))
    assert result.counts == [4, 2]
    assert header in result.one("count-column").message


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("Number", (1, 2, 3)),
        ("#", (10, 20, 30)),
        ("No", ("003", "001", "002")),
        ("Card number", (4, 2, 2)),
        ("Nombre", ("Lobo", "Oso", "Gato")),
        ("Amount", (100, 500, 1000)),
        ("Player count", (4, 2, 2)),
    ],
)
def test_columns_that_are_not_counts(read, header, cells):
    result = read(column(*cells, header=header))
    assert (result.counts, result.problems) == ([1, 1, 1], [])
    assert "--count" in result.one("no-count-column").hint


def test_a_count_column_that_the_designer_named_needs_no_note(read):
    result = read(column(4, 2, header="Qty"), count="Qty")
    assert result.counts == [4, 2] and "count-column" not in [found.code for found in result.report]


def test_a_doubtful_count_is_asked_about(read):
    result = read(column(5, 2, 2, header="Number"))
    assert result.counts == [1, 1, 1]
    assert "--count Number" in result.one("unclear-count").hint


def test_two_counts(read):
    assert "--count Count" in read("Name,Count,Copies\na,1,2").one("unclear-count").hint
    assert read("Name,Count,Copies\na,2,2").problems == []
    assert read("Name,Count,Amount\na,2,7").counts == [2]
    assert read("Name,Qty,Count\na,lots,2").counts == [2]


def test_naming_the_count(read):
    text = "Name,Count,In Box\na,2,5"
    assert [read(text, count=name).counts for name in ("in box", "in_box", "C", "none")] == [[5], [5], [5], [1]]
    assert read(text, count="In Bx").one("unknown-column").hint == 'did you mean "In Box"?'


def test_a_game_hears_of_no_count_only_if_there_is_a_candidate(read):
    place = Place("game.yaml", 3)
    assert list(read("Name,Text\na,b", place=place).report) == []
    hint = read("Name,Pakassa\na,4", place=place).one("no-count-column").hint
    assert '"Pakassa"' in hint
    assert "count: COLUMN under data:" in hint


def test_counts(read):
    assert read(column("", 0, "3.0", "3x", "x3", "×3", "３", header="Count")).counts == [1, 0, 3, 3, 3, 3, 3]


def test_every_bad_count_is_an_error_at_its_cell(read):
    errors = read(column(-1, 2.5, 2, "two", 10_001, "100%", header="Count")).all("bad-count")
    assert [found.place.cell for found in errors] == ["B2", "B3", "B5", "B6", "B7"]
