"""`count` agrees with the table, and with what a build prints."""

import pytest

from support import GAMES, Pdf, problems, run, run_json, write

HARBOUR = GAMES / "harbour"


def by_id(result, key):
    return {component["id"]: component[key] for component in result["components"]}


def test_pieces_of_every_kind():
    result = run_json("count", HARBOUR, "--players", 3)
    pieces = {"cargo": 12, "coins": 15, "sea": 6, "captains": 3, "cargo_box": 1, "secrets": 4}
    pieces |= {"chart": 1, "mats": 3, "ships": 9, "bits": 3}
    assert by_id(result, "pieces") == pieces
    assert result["pieces"] == sum(pieces.values())
    sheets = by_id(result, "sheets")
    assert [sheets[name] for name in ("cargo", "chart", "mats", "ships")] == [2, 4, 1, 0]


@pytest.mark.parametrize(
    "flags",
    [
        "",
        "--backs fold --paper letter",
        "--backs separate --bleed 3",
        "--backs none --paper a3 --players 2",
        "--only coins --only secrets --only mats",
    ],
)
def test_sheets_agree_with_the_built_files(tmp_path, flags):
    files = run_json("build", HARBOUR, "-o", tmp_path, *flags.split())["files"]
    pages = {file["path"].rpartition("/")[2]: len(Pdf(file["path"])) for file in files}
    if "--backs" not in flags:
        pages["components.pdf"] = (pages["components.pdf"] + 1) // 2
    paper = sum(pages.get(name, 0) for name in ("components.pdf", "backs.pdf", "boards.pdf"))
    assert run_json("count", HARBOUR, *flags.split())["sheets"] == paper


def test_a_back_that_no_row_names_takes_no_paper(tmp_path):
    text = "components:\n  deck: { back: '{{ rear }}', items: [{ name: A, rear: None, count: 9 }] }"
    assert run_json("count", write(tmp_path, {"game.yaml": text}), "--backs", "separate")["sheets"] == 1


def test_a_chosen_design_with_no_back_takes_no_paper_for_one(tmp_path):
    text = "components:\n  deck: { back: '{{ rear }}', items: [{ name: A, rear: none }, { name: B, rear: plain }] }"
    flags = write(tmp_path, {"game.yaml": text}), "--backs", "separate", "--only"
    assert [run_json("count", *flags, name)["sheets"] for name in ("deck:A", "deck:B")] == [1, 2]


def test_breakdowns():
    by = by_id(run_json("count", HARBOUR, "--by", "Type", "--by", "value", "--by", "player"), "by")
    assert by["cargo"] == {"Type": {"Dry": 10, "Wet": 2}}
    assert list(by["coins"]["value"].items()) == [("2", 9), ("10", 4), ("", 2)]
    assert by["ships"] == {"player": {"1": 3, "2": 3, "3": 3, "4": 3}}
    assert "83%" in run("count", HARBOUR, "--by", "type").stdout


def test_an_unknown_column_is_refused():
    (found,) = problems(run_json("count", HARBOUR, "--by", "tpye", status=2))
    assert '"type"' in found["hint"]


def test_a_piece_too_large_to_print_is_still_counted(tmp_path):
    result = run_json("count", write(tmp_path, {"game.yaml": "components:\n  slab: { kind: tile, size: 400 }"}))
    assert (result["pieces"], result["sheets"]) == (1, 0)
    assert [(found["severity"], found["code"]) for found in problems(result)] == [("warning", "piece-too-large")]


def test_columns_are_listed_only_where_a_header_differs_from_its_part(tmp_path):
    game = "title: Wood\ncomponents:\n  aids: { items: [Player aid] }\n  cards: { data: cards.csv }\n"
    write(tmp_path, {"game.yaml": game, "cards.csv": "Title,Qty\nOak,2\nAsh,3\n"})
    printed = run("count", tmp_path).stdout
    assert "cards: Title (name), Qty (count)" in printed
    assert "aids:" not in printed
    assert run_json("count", tmp_path)["components"][0]["columns"] == [{"header": "name", "part": "name"}]
