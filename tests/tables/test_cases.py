"""Small files as spreadsheets really saved them, each standing for a kind of fault."""

import io
from pathlib import Path

import pytest
from PIL import Image

from punchboard.text.markup import parse_markup

CASES = Path(__file__).parent / "cases"


@pytest.fixture
def case(read):
    return lambda name, **options: read((CASES / name).read_bytes(), Path(name).name, **options)


def styled(text, style):
    return [span.text for span in parse_markup(text, lambda name: None) if getattr(span, style)]


def test_a_windows_apostrophe(case):
    result = case("apostrophe/cards.csv")
    assert result.column("text") == ["Look at your opponent’s hand."]
    assert "windows-1252" in result.one("guessed-encoding").message


@pytest.mark.parametrize(
    ("name", "designs", "left_out", "rows"),
    [
        ("checkbox-rows/cards.csv", 2, "rows 4 to 1000", 999),
        ("checkbox-rows/numbered.csv", 2, "rows 4 to 6", 5),
        ("side-statistics/cards.csv", 2, "rows 4 to 6", 5),
        ("stacked-tables/cards.csv", 4, "row 4", 5),
    ],
)
def test_rows_that_are_not_cards_are_left_out_aloud(case, name, designs, left_out, rows):
    result = case(name)
    said = result.one("rows-left-out")
    assert (result.counts, result.problems) == ([1] * designs, [])
    assert left_out in said.message and "--rows all" in said.hint
    kept = case(name, rows="all")
    assert (len(kept.counts), kept.problems) == (rows, [])


def test_statistics_stand_aside(case):
    assert [column.letter for column in case("side-statistics/cards.csv").table.columns if column.aside] == ["F", "G"]


def test_a_stacked_table_has_its_own_labels(case):
    labels = [row.labels and row.labels["nivel"] for row in case("stacked-tables/cards.csv").table.rows]
    assert labels == [None, None, "Peligro", "Peligro"]


def test_a_count_in_the_first_column(case):
    assert case("first-column-count/cards.csv").counts == [4, 6]


def test_a_count_whose_formula_gives_nothing(case):
    result = case("formula-blank-count/cards.xlsx")
    assert (result.counts, result.one("unclear-count").place.cell) == ([2, 1], "Sheet1!D3")


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_struck_and_raised_words(case, suffix):
    result = case(f"struck-out/cards.{suffix}")
    _, strike, raised, *_ = result.column("text")
    assert (styled(strike, "strike"), styled(raised, "script")) == (["3"], ["2"])
    assert "row 5" in result.one("struck-rows").message


def test_coloured_words(case):
    [text] = case("coloured-words/cards.xlsx").column("text")
    assert (styled(text, "color"), styled(text, "strike")) == (["Fury"], ["lose 2"])
    assert "#ff0000" in str(text)
    typed = case("coloured-words/cards.csv").column("text")
    assert [styled(text, "color") for text in typed] == [["Fury"], ["Fury"], [], []]


def test_a_stored_zero_is_no_result(case):
    found = case("uncalculated/cards.xlsx").all("formula-error")
    assert [(each.severity, each.place.cell) for each in found] == [("error", "Sheet1!B2"), ("error", "Sheet1!C3")]


def test_cells_dragged_far_out(case):
    result = case("wide/cards.csv")
    assert (result.names, result.counts) == (["name", "count", "text"], [2, 3])
    assert "row 3" in result.one("extra-cells").message


def test_unquoted_colours(case):
    result = case("yaml-colour/cards.yml")
    assert (result.column("inkcolor"), result.problems) == (["#000000"] * 2, ["yaml-quoting"])


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_hidden_column_stays_and_is_marked(case, suffix):
    result = case(f"hidden-column/cards.{suffix}")
    assert [column.name for column in result.table.columns if column.hidden] == ["secret_role"]
    assert (result.column("secret_role"), result.table.sheet) == (["traitor", "loyal"], "Sheet1")


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_pictures_over_cells(case, suffix):
    result = case(f"pictures-in-workbook/cards.{suffix}")
    assert [Image.open(io.BytesIO(result.table.pictures[name])).size for name in result.column("art")] == [
        (600, 400)
    ] * 2


def test_pictures_from_the_web_are_said(case):
    assert "B2 and B3" in case("pictures-in-workbook/image-formula.xlsx").one("web-picture").message
