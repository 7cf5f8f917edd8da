"""Which rows are designs, and how many copies of each there are."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import problems, run_json, write

DECK = "Name,Text,Count\nScout,Look.,2\nKnight,Draw.,4\n"


def lines(result):
    return [row.place.line for row in result.table.rows]


@pytest.mark.parametrize(
    ("table", "kept"),
    [
        (DECK + "Total,,6", [2, 3]),
        (DECK + ",,6", [2, 3]),
        (DECK + "Total,,60", [2, 3]),
        (DECK + "Total cards:,,6\nAverage,,3", [2, 3]),
        (DECK + "Subtotal,,6\nSpy,Hide.,1\nSubtotal,,1\nTotal,,7", [2, 3, 5]),
        (DECK + ",,1\n" * 50, [2, 3]),
        (DECK + "# Spells\nBolt,Zap.,1", [2, 3, 5]),
        ("Count,Name,Text\nUnits,,\n2,Scout,Look.", [3]),
        ("Count,Name,,Text\nCount,Name,Extra,Text\n2,Scout,,Look.", [3]),
        ("Name,Cost\nstring,int\nScout,1", [3]),
        ("ID,Name,Cost\nA-1,Scout,{R}\nA-2,Spy,{G}\nA-3,,{}\nA-4,,{}\nA-5,,{}", [2, 3]),
        ("Name,Text,Ratio\nScout,Look.,2\nSpy,Hide.,1\n,,#DIV/0!\n,,#DIV/0!", [2, 3]),
        ("Name,Text,Power\nScout,Look.,2\nSpy,Hide.,1\n,,0\n,,0", [2, 3]),
        ("Name,Text,,,\nScout,Look.,,Units,1\n,,,Spells,0", [2]),
        ("Units\nName,Text\nScout,Look.\nSpy,Hide.\nSpells\nName,Effect\nBolt,Zap.", [3, 4, 7]),
    ],
)
def test_rows_that_are_left_out(read, table, kept):
    result = read(table)
    assert (lines(result), result.problems) == (kept, [])
    assert "--rows all" in result.one("rows-left-out").hint


@pytest.mark.parametrize(
    "table",
    [
        "Number\n1\n2\n3\n6",
        "Value,Count\n1,5\n2,5\n3,10",
        "Value,Penalty\n5,1\n5,\n10,",
        "Name,Value\nSkip,\n,0\n,1\n,2\n,3",
        "Name,Text,Value\nSkip,Lose a turn.,\nFlip,Turn round.,\n,,5\n,,5\n,,10",
        "Rank,Name,Text\n1,Ace,High.\n2,,\n3,,\n4,,\n5,Jack,Low.",
        "Number,Effect\n1,Draw.\n2,Skip.\n3,\n4,\n5,",
        "ID,Text\nspy,Look.\nwood,\nstone,",
        DECK + ",,10",
        DECK + "Total War,Attack.,6",
        DECK + "Sum,Add two dice.,6",
        "Name,Text\nYes,\nNo,\nVeto,Cancel a vote.",
        "Symbol,Text\n+,\n+,\n+,\nx,Multiply.",
        "Name,Text,Attack,Defence\nOgre,Smash.,5,1\nElf,Shoot.,1,1\n,,3,4",
        "Name,Flying,Haste\nRat,,Haste\nBird,Flying,Haste\nCat,,\nDog,,",
        "Name,Type,Text\nRope,Item,Climb.\n\nName of the Rose,Book,Read it.\nMap,Item,Look.",
        "Name,Text,Art\nScout,Look.,card1.png\n,,card2.png\n,,card3.png\n,,card4.png",
    ],
)
def test_rows_that_may_be_cards_stay(read, table):
    assert len(read(table).table.rows) == table.replace("\n\n", "\n").count("\n")


@given(
    st.lists(st.tuples(st.integers(0, 9), st.integers(1, 9)), min_size=2, max_size=8), st.integers(0, 15), st.booleans()
)
def test_the_deck_is_the_same_whatever_follows_it(read, cards, spare_rows, with_total):
    rows = [f"{at},Unit {at},Go.,{cost},TRUE,{count}" for at, (cost, count) in enumerate(cards, 1)]
    rows += [f"{len(cards) + at + 1},,,,FALSE," for at in range(spare_rows)]
    rows += [f",Total,,,,{sum(count for _, count in cards)}"] * with_total
    assert read("\n".join(["ID,Name,Text,Cost,Promo,Count", *rows])).counts == [count for _, count in cards]


def test_a_stacked_table_may_order_its_columns_otherwise(read):
    result = read(
        "Name,Count,Text\nScout,2,Look.\nSpy,1,Hide.\nName,Text,Count\nBolt,Zap.,3\nName,Damage,Text\nAxe,7,Hit."
    )
    assert (result.column("text"), result.counts) == (["Look.", "Hide.", "Zap.", "Hit."], [2, 1, 3, 1])
    assert result.table.rows[2].place_of(result.table.columns[1]).cell == "C5"
    assert result.table.rows[3].labels["count"] == "Damage"


def test_a_wider_table_below_does_not_hide_the_first(read):
    result = read("Name,Cost,Text\nA,1,Go.\nB,2,Go.\nC,3,Go.\nName,Cost,Text,Type\nD,4,Go.,trap")
    assert result.column("name") == ["A", "B", "C", "D"]


@pytest.mark.parametrize(
    "headers",
    [",Gives,,Needs,\nName,Wood,Ore,Wood,Ore", "Name,Gives,,Needs,\n,Wood,Ore,Wood,Ore"],
    ids=["above", "below"],
)
def test_two_rows_of_headers(read, headers):
    result = read(f"{headers}\nMill,1,2,3,4\nMine,0,1,2,0")
    assert (result.names, result.problems) == (["name", "wood", "ore", "wood_2", "ore_2"], [])
    assert [column.group for column in result.table.columns] == ["", "Gives", "Gives", "Needs", "Needs"]
    assert result.column("name") == ["Mill", "Mine"]


@pytest.mark.parametrize("header", ["Duplication", "Card Quantity", "deckCount", "numberOfCards", "cnt", "In box", ""])
def test_more_headers_of_counts(read, header):
    assert read(f"{header},Name,Text\n3,A,Go.\n1,B,Go.\n3,C,Go.").counts == [3, 1, 3]


@pytest.mark.parametrize(("header", "numbers"), [("Repeat", "313"), ("#", "313"), ("", "113")])
def test_a_doubtful_count_is_not_guessed(read, header, numbers):
    result = read(f"{header},Name,Text\n" + "\n".join(f"{number},Scout,Go." for number in numbers))
    assert (result.counts, result.problems) == ([1, 1, 1], ["unclear-count"])


def test_statistics_give_no_count(read):
    assert read("Name,Text,,,Count\nScout,Look.,,Units,2\nSpy,Hide.,,Spells,0").counts == [1, 1]


@pytest.mark.parametrize(
    ("row", "code"), [("A,many", "bad-count"), ("A,1,more", "extra-cells"), ("#REF!,1", "formula-error")]
)
def test_a_message_about_many_rows_comes_once(read, row, code):
    assert "39 more" in read("Name,Count\n" + f"{row}\n" * 40).one(code).message


def counted(folder, component, more="", table="ID,Name,Text\n1,Scout,Look.\n2,Spy,Hide.\n3,,\n4,,\n"):
    game = f"components:\n  cards: {{ {component} }}\n{more}"
    write(folder, {"game.yaml": game, "cards.csv": table, "own.yaml": "elements: [{ text: '{{ id }}' }]"})
    result = run_json("count", folder)
    return result["pieces"], [found["code"] for found in problems(result)]


@pytest.mark.parametrize(
    ("keys", "more"),
    [("front: own.yaml", ""), ("where: id > 0", ""), ("kind: supply", ""), ("", "checks: ['count(cards) == 4']")],
)
def test_a_game_that_may_rely_on_a_row_keeps_it(tmp_path, keys, more):
    assert counted(tmp_path, f"data: cards.csv, {keys}", more) == (4, ["stray-rows"])
    assert counted(tmp_path, f"data: {{ file: cards.csv, rows: all }}, {keys}", more) == (4, [])
    assert counted(tmp_path, f"data: {{ file: cards.csv, rows: designs }}, {keys}", more) == (2, [])


def test_rules_may_rely_on_any_row(tmp_path):
    assert counted(tmp_path, "data: cards.csv") == (2, [])
    assert run_json("count", tmp_path / "cards.csv", "--rows", "all")["pieces"] == 4
    write(tmp_path, {"rules.py": ""})
    assert counted(tmp_path, "data: cards.csv") == (4, ["stray-rows"])


def test_listed_rows_all_stay(tmp_path):
    assert counted(tmp_path, "items: [{ id: 1, name: Scout, text: Look. }, { id: 2 }]") == (2, [])


def test_a_game_that_multiplies_by_a_rarer_header_is_not_multiplied_twice(tmp_path):
    table = "Duplication,Name\n4,Oak\n6,Elm\n"
    assert counted(tmp_path, "data: cards.csv, copies: duplication", table=table) == (10, [])
