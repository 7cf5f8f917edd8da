import pytest

from punchboard.checks.checking import check
from small_games import faults, make


def typos(table):
    return faults(check(make("components: { deck: { data: d.csv } }", files={"d.csv": table})))


def column(header, cells):
    return f"Name,{header}\n" + "".join(f"Card {number},{value}\n" for number, value in enumerate(cells.split("|")))


def test_spellings_of_one_category():
    found = typos(column("Type", "Spell|Spell|Spell|spell |Speel|Creature|Creature"))
    assert [(each.code, each.severity, each.place.line, each.hint) for each in found] == [
        ("similar-category", "warning", line, 'did you mean "Spell"?') for line in (5, 6)
    ]


@pytest.mark.parametrize("cells", ["Fire|Fire|Fier", "apple|apple|aple", "Sea Dog|Sea Dog|Seadog", "SPELL|SPELL|SPEEL"])
def test_typos(cells):
    assert [found.code for found in typos(column("Type", cells))] == ["similar-category"]


@pytest.mark.parametrize(
    "cells",
    [
        "UAA|UAA|UAA|UAG",
        "AUGCA|AUGCA|AUGCC",
        "Groupe 1|Groupe 1|Groupe 1|Groupe 2",
        "Type A|Type A|Type B",
        "Age II|Age II|Age III",
        "Might|Might|Night",
        "Fire|Fire|Fine",
        "Glu|Glu|Gln",
        "Sword|Sword|Sword|Swore|Swore|Swore",
    ],
)
def test_categories_that_only_look_alike(cells):
    assert typos(column("Type", cells)) == []


@pytest.mark.parametrize("odd", ["three", "1O", "O", "2 gold"])
def test_text_among_numbers(odd):
    (found,) = typos(column("Cost", f"1|2|{odd}|4"))
    assert (found.code, found.place.line, found.place.cell) == ("text-in-numbers", 4, "B4")


@pytest.mark.parametrize("odd", ["X", "*", "-", "X+1", "2+", "1d6", "1-3", "n/a", "", "Jack", "?"])
def test_what_stands_for_a_number(odd):
    assert typos(column("Cost", f"1|2|{odd}|4")) == []


def test_a_repeated_name():
    (found,) = typos("Name,Cost\nBolt,1\nWall,2\nbolt,3\n")
    assert (found.code, found.place.line) == ("duplicate-name", 4)
    assert "line 2" in found.message


@pytest.mark.parametrize(
    "table",
    ["Name,Player\nScout,Red\nScout,Blue\nKing,Red\n", "Name,Cost\n" + "Imp,1\nImp,2\nElf,1\nElf,2\nOrc,1\nOrc,2\n"],
)
def test_names_that_repeat_by_design(table):
    assert typos(table) == []


def test_a_likely_typo_can_be_ignored():
    game = make(
        "ignore: duplicate-name\ncomponents: { deck: { data: d.csv } }", files={"d.csv": "Name,Cost\nA,1\nA,2\n"}
    )
    assert faults(check(game)) == []
