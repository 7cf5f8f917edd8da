"""Tables are changed in place, whatever their separator, quoting, line ends or YAML shape."""

import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from punchboard.diagnostics import Problem
from punchboard.edits.csv_table import CsvTable
from punchboard.edits.yaml_table import YamlTable
from punchboard.tables.model import TableOptions

TWO = "Name,Cost\nImp,1\nOrc,2\n"
CSV_CASES = [
    (TWO, "set_cells", ({(1, 1): "=1+1"},), "Name,Cost\nImp,1\nOrc,=1+1\n"),
    (TWO, "set_cells", ({(0, 1): "007"},), "Name,Cost\nImp,007\nOrc,2\n"),
    (TWO, "set_cells", ({(0, 0): 'A "b", c'},), 'Name,Cost\n"A ""b"", c",1\nOrc,2\n'),
    (TWO, "set_cells", ({(3, 0): "Elf"},), TWO + ",\nElf,\n"),
    (TWO, "set_cells", ({(0, 2): "x"}, ["Art"]), "Name,Cost,Art\nImp,1,x\nOrc,2,\n"),
    (TWO[:-1], "set_cells", ({(2, 0): "Elf"},), TWO + "Elf,"),
    ("Name;Cost\r\nImp;1,5\r\n", "set_cells", ({(0, 0): "a\nb, c"},), 'Name;Cost\r\n"a\r\nb, c";1,5\r\n'),
    (
        'Name,Text\r\nImp,"a\nb"\r\nOrc,c\r\n',
        "set_cells",
        ({(1, 1): "c\nd"},),
        'Name,Text\r\nImp,"a\nb"\r\nOrc,"c\nd"\r\n',
    ),
    ("Name\tCost\rImp\t1\r", "set_cells", ({(0, 1): "2"},), "Name\tCost\rImp\t2\r"),
    ("Name, Cost\nImp, 1\n", "insert_rows", (1, [["Orc", "2"]]), "Name, Cost\nImp, 1\nOrc, 2\n"),
    ('"Name","Cost"\n"Imp","1"\n', "insert_rows", (0, [["Orc", "2"]]), '"Name","Cost"\n"Orc","2"\n"Imp","1"\n'),
    ('Name,Text\nImp,5" tall\n', "set_cells", ({(0, 0): "Elf"},), 'Name,Text\nElf,5" tall\n'),
    ("Name,Cost,Text\nImp\n", "set_cells", ({(0, 2): "x"},), "Name,Cost,Text\nImp,,x\n"),
    ("sep=;\nName;Cost\nImp;1\n", "set_cells", ({(0, 1): "2"},), "sep=;\nName;Cost\nImp;2\n"),
    ("My deck\n\n" + TWO, "remove_column", (0,), "My deck\n\nCost\n1\n2\n"),
    ("My deck\n\n" + TWO, "insert_column", (1, "Type"), "My deck\n\nName,Type,Cost\nImp,,1\nOrc,,2\n"),
    (",Name,Cost\n,Imp,1\n,,\n,Orc,2\n,,\n", "set_cells", ({(2, 1): "3"},), ",Name,Cost\n,Imp,1\n,,\n,Orc,3\n,,\n"),
    (TWO + "Name,Cost\nElf,3\n", "rename_column", (1, "Price"), "Name,Price\nImp,1\nOrc,2\nName,Price\nElf,3\n"),
    (TWO, "remove_rows", ([0],), "Name,Cost\nOrc,2\n"),
    (TWO[:-1], "reorder_rows", ([1, 0],), "Name,Cost\nOrc,2\nImp,1"),
    ("Name\nImp, Jr.\nOrc\n", "insert_column", (1, "Cost"), 'Name,Cost\n"Imp, Jr.",\nOrc,\n'),
    (
        "| Name | Cost |\n|---|---|\n| Imp | 1 |\n",
        "set_cells",
        ({(0, 1): "2"},),
        "| Name | Cost |\n|---|---|\n| Imp | 2 |\n",
    ),
]


@pytest.mark.parametrize(("text", "edit", "arguments", "expected"), CSV_CASES)
def test_a_csv_edit_alters_only_the_cells_concerned(text, edit, arguments, expected):
    assert getattr(CsvTable(text, "cards.csv", TableOptions()), edit)(*arguments).text == expected


def test_a_guess_that_an_edit_would_change_is_written_down():
    table = CsvTable("Apple\nPear\nPlum\n", "words.csv", TableOptions()).set_cells({(0, 0): "Name"})
    assert (table.text, table.settings) == ("Name\nPear\nPlum\n", {"header": "none"})
    assert len(table.rows) == 3


CELL = st.text('ab1 ,;\t"\né', max_size=5).map(str.strip)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(CELL, min_size=2, max_size=2), min_size=1, max_size=4),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    CELL,
    st.data(),
)
def test_pythons_own_reader_sees_just_the_one_cell_changed(cells, separator, line_end, quoting, typed, data):
    rows = [["Name", "Type", "Text"], *([f"Card {number}", *row] for number, row in enumerate(cells))]
    written = io.StringIO()
    csv.writer(written, delimiter=separator, lineterminator=line_end, quoting=quoting).writerows(rows)
    row, column = data.draw(st.integers(0, len(cells) - 1)), data.draw(st.integers(1, 2))
    changed = CsvTable(written.getvalue(), "cards.csv", TableOptions()).set_cells({(row, column): typed}).text
    rows[row + 1][column] = typed
    assert list(csv.reader(io.StringIO(changed, newline=None), delimiter=separator)) == rows


LIST = "# Deck\n- name: Imp  # small\n  cost: 1\n# The big one\n- name: Orc\n  cost: 2\n"
YAML_CASES = [
    (LIST, "set_cells", ({(0, 0): "Elf"},), LIST.replace("Imp", "Elf")),
    (LIST, "set_cells", ({(1, 2): "a\nb"}, ["text"]), LIST + "  text: |-\n    a\n    b\n"),
    (LIST, "set_cells", ({(2, 0): "Elf"},), LIST + "- name: Elf\n"),
    (LIST, "rename_column", (1, "price"), LIST.replace("cost", "price")),
    (LIST, "remove_column", (1,), "# Deck\n- name: Imp  # small\n# The big one\n- name: Orc\n"),
    (LIST, "insert_column", (2, "text"), LIST + '  text: ""\n'),
    (LIST, "remove_rows", ([0],), "# Deck\n# The big one\n- name: Orc\n  cost: 2\n"),
    (LIST, "remove_rows", ([0, 1],), None),
    (
        LIST,
        "reorder_rows",
        ([1, 0],),
        "# Deck\n# The big one\n- name: Orc\n  cost: 2\n- name: Imp  # small\n  cost: 1\n",
    ),
    ("- name: Imp\n  color: #f00\n", "set_cells", ({(0, 1): "#0f0"},), '- name: Imp\n  color: "#0f0"\n'),
    ("[]\n", "set_cells", ({(0, 0): "Imp"},), "- name: Imp\n"),
    ("cards: []\n", "set_cells", ({(0, 0): "Imp"},), "cards:\n  - name: Imp\n"),
    ("cards: [Imp, Orc]\n", "set_cells", ({(0, 0): "A, b"},), 'cards: ["A, b", Orc]\n'),
    ("- Imp\n- Orc\n", "set_cells", ({(1, 1): "2"}, ["cost"]), "- Imp\n- name: Orc\n  cost: 2\n"),
    ("- Imp\n- Orc\n", "insert_rows", (1, [["Elf"]]), "- Imp\n- Elf\n- Orc\n"),
    ("Imp: 3\nOrc: 2\n", "set_cells", ({(0, 0): "Elf", (0, 1): "4"},), "Elf: 4\nOrc: 2\n"),
    ("- Imp: 3\n- Orc: 2\n", "set_cells", ({(1, 0): "Elf", (0, 1): "4"},), "- Imp: 4\n- Elf: 2\n"),
    (
        "Imp: { cost: 1 }\nOrc: { cost: 2 }\n",
        "insert_rows",
        (1, [["Imp", "1"]]),
        "Imp: { cost: 1 }\nImp 2: { cost: 1 }\nOrc: { cost: 2 }\n",
    ),
    (
        "- &imp { name: Imp, cost: 1 }\n- { <<: *imp, name: Orc }\n",
        "set_cells",
        ({(1, 1): "2"},),
        "- &imp { name: Imp, cost: 1 }\n- { <<: *imp, name: Orc, cost: 2 }\n",
    ),
    (
        "- &imp { name: Imp, cost: 1 }\n- { <<: *imp, name: Orc }\n",
        "set_cells",
        ({(0, 1): "2"},),
        "- &imp { name: Imp, cost: 2 }\n- { <<: *imp, name: Orc, cost: 1 }\n",
    ),
    (
        "red:\n  - { name: Imp }\nblue:\n  - { name: Orc }\n",
        "insert_rows",
        (1, [["Elf", ""]]),
        "red:\n  - { name: Imp }\n  - { name: Elf }\nblue:\n  - { name: Orc }\n",
    ),
]


@pytest.mark.parametrize(("text", "edit", "arguments", "expected"), YAML_CASES)
def test_a_yaml_edit_keeps_the_shape_of_the_rows(text, edit, arguments, expected):
    table = getattr(YamlTable(text, "cards.yaml"), edit)(*arguments)
    assert table.text == expected if expected else table.rows == []


def test_rows_within_a_larger_file_are_found_by_their_path():
    text = "a:\n  items: [{ name: Imp }]\nb:\n  items: [{ name: Imp }]\n"
    changed = YamlTable(text, "game.yaml", ("b", "items")).set_cells({(0, 0): "Orc"})
    assert changed.text == "a:\n  items: [{ name: Imp }]\nb:\n  items: [{ name: Orc }]\n"


def test_a_heading_cannot_be_typed_over():
    table = YamlTable("red:\n  - { name: Imp }\nblue:\n  - { name: Orc }\n", "cards.yaml")
    with pytest.raises(Problem, match="heading"):
        table.set_cells({(0, 1): "blue"})
