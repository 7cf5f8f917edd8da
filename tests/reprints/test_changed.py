"""The playtest loop, as a designer goes round it: build, printed, edit, build --changed."""

import io
import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from punchboard.text.catalog import bundled_files
from support import Pdf, problems, run, run_json, write

GAME = """
    title: Tides
    players: 2..4
    components:
      cards: { data: cards.csv, front: face, back: rear }
"""
CARDS = "name,cost,text,count\nGull,1,Fly.,2\nCrab,2,Pinch.,3\nSeal,3,Dive.,1\n"
FACE = """
    elements:
      - { shape: rect, box: [0, 0, 100%, 20], fill: skyblue }
      - { text: "{{ name }} {{ cost }}", box: [5, 5, 50, 10] }
      - { text: "{{ text }}", box: [5, 30, 50, 10] }
"""
REAR = "elements:\n  - { text: Tides, box: [5, 30, 50, 10] }\n"
FORMAT_1 = Path(__file__).parents[1] / "fixtures" / "format-1" / "lighthouse"


class Designer:
    def __init__(self, folder):
        self.game = write(folder / "tides", {"game.yaml": GAME, "cards.csv": CARDS})
        self.write({"templates/face.yaml": FACE, "templates/rear.yaml": REAR})
        self.out = folder / "output" / "tides"

    def write(self, files):
        write(self.game, files)

    def edit(self, file, old, new):
        text = (self.game / file).read_text()
        assert old in text
        (self.game / file).write_text(text.replace(old, new))

    def print(self, *flags):
        run_json("build", self.game, *flags)
        return run_json("printed", self.game)["pieces"]

    def changed(self, *flags):
        """What to print and what to take out, as sorted (name, copies, reason)."""
        self.result = run_json("build", self.game, "--changed", *flags)
        [self.changes] = self.result["changes"]
        self.files = sorted(Path(file["path"]).name for file in self.result["files"])
        return tuple(
            sorted((entry["name"], entry["copies"], entry["reason"]) for entry in self.changes[key])
            for key in ("print", "remove")
        )

    def reprint(self):
        return Pdf(self.out / "changed" / "components.pdf")

    def fails(self, *arguments):
        [error] = problems(run_json(*arguments, self.game, status=1))
        assert error["hint"]
        return error["code"]


NOTHING = [], []


@pytest.fixture
def me(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return Designer(tmp_path)


def png(color):
    Image.new("RGB", (400, 400), color).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def test_one_edit_prints_one_design_and_names_the_field(me):
    assert me.print() == 6
    me.edit("cards.csv", "Crab,2", "Crab,5")
    assert me.changed() == ([("Crab", 3, "front")], [("Crab", 3, "replaced")])
    assert me.changes["print"][0]["fields"] == {"cost": {"old": "2", "new": "5"}}
    assert me.files == ["components.pdf"]
    assert (me.reprint().text().count("Crab 5"), "Gull" in me.reprint().text()) == (3, False)
    said = run("build", me.game, "--changed").stdout
    assert "cost 2 -> 5" in said and "Take 3 pieces out of the box" in said
    assert run_json("printed", me.game)["pieces"] == 6
    assert me.changed() == NOTHING
    assert me.files == [] and not (me.out / "changed" / "components.pdf").exists()
    assert "Gull" in Pdf(me.out / "components.pdf").text()


def test_printed_records_the_build_and_not_later_edits(me, tmp_path, monkeypatch):
    files = set(me.game.rglob("*"))
    run_json("build", me.game, "-o", tmp_path / "elsewhere")
    assert set(me.game.rglob("*")) == files
    me.edit("cards.csv", "Dive.", "Swim.")
    me.write({"game.yaml": "components: ["})
    monkeypatch.chdir(me.game)
    run_json("printed")
    me.write({"game.yaml": GAME})
    assert me.changed()[0] == [("Seal", 1, "front")]


def test_a_failed_build_is_not_the_last_build(me):
    run_json("build", me.game)
    me.edit("cards.csv", "Dive.", "word " * 200)
    run_json("build", me.game, status=1)
    run_json("printed", me.game)
    me.write({"cards.csv": CARDS})
    assert me.changed() == NOTHING


def test_order_of_rows_leaves_no_trace(me):
    me.print()
    record = (me.game / "printed.json").read_bytes()
    me.write({"cards.csv": "name,cost,text,count\nSeal,3,Dive.,1\nCrab,2,Pinch.,1\nGull,1,Fly.,2\nCrab,2,Pinch.,2\n"})
    assert me.changed() == NOTHING
    me.print()
    assert (me.game / "printed.json").read_bytes() == record


@pytest.mark.parametrize(
    "flags", ["--paper letter", "--bleed 3", "--backs fold", "--backs none", "--low-ink", "--draft", "--version-mark"]
)
def test_how_it_is_printed_changes_nothing(me, flags):
    me.write({"game.yaml": GAME + "      plain: { data: cards.csv }\n", "rulebook.md": "# Tides\n\nTake turns.\n"})
    me.print()
    assert me.changed(*flags.split()) == NOTHING
    assert me.files == []


def test_the_record_survives_a_move_and_windows_line_ends(me, tmp_path, monkeypatch):
    me.edit("templates/face.yaml", "elements:", "elements:\n  - { image: fin.svg, box: [5, 45, 20, 20] }")
    me.write({"fin.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">\n<path d="M0 0\nH9V9Z"/>\n</svg>'})
    me.print("--bleed", "2")
    me.game = shutil.move(me.game, tmp_path / "other name")
    for path in me.game.rglob("*.*"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "another machine"))
    assert me.changed() == NOTHING


def test_more_fewer_new_gone_and_renamed(me):
    me.print()
    me.write({"cards.csv": "name,cost,text,count\nGull,1,Fly.,5\nCrab,2,Pinch.,1\nOtter,3,Dive.,1\nEel,9,Zap.,2\n"})
    assert me.changed() == (
        [("Eel", 2, "new"), ("Gull", 3, "copies"), ("Otter", 1, "front")],
        [("Crab", 2, "copies"), ("Seal", 1, "replaced")],
    )
    assert run_json("printed", me.game)["pieces"] == 5 + 1 + 1 + 2
    me.edit("cards.csv", "Eel,9,Zap.,2\n", "")
    assert me.changed() == ([], [("Eel", 2, "removed")])


def test_rows_that_share_a_name(me):
    me.write({"cards.csv": "name,cost,text\nGull,1,Fly.\nGull,2,Soar.\nGull,3,Dive.\n"})
    me.print()
    me.write({"cards.csv": "name,cost,text\nGull,3,Dive.\nGull,1,Fly.\nGull,7,Soar.\n"})
    assert me.changed() == ([("Gull", 1, "front")], [("Gull", 1, "replaced")])
    assert me.changes["print"][0]["fields"] == {"cost": {"old": "2", "new": "7"}}
    assert 'Gull (cost 2, text "Soar.")' in run("build", me.game, "--changed").stdout


def test_what_does_not_show_prints_nothing(me):
    me.print()
    me.write({"cards.csv": "id,name,cost,text,count\na,Gull,1,Fly.,2\nb,Crab,2,Pinch.,3\nc,Seal,3,Dive.,1\n"})
    me.edit("game.yaml", "cards: {", "animals: {")
    assert me.changed() == NOTHING


def test_fewer_copies_reprint_only_the_checklist(me):
    me.print()
    me.edit("cards.csv", "Pinch.,3", "Pinch.,1")
    assert (me.changed(), me.files) == (([], [("Crab", 2, "copies")]), ["checklist.pdf"])
    assert "Crab ×1" in Pdf(me.out / "changed" / "checklist.pdf").text()


def test_a_changed_back_alone(me):
    me.print()
    me.edit("templates/rear.yaml", "Tides", "Waves")
    assert me.changed()[0] == [("Crab", 3, "back"), ("Gull", 2, "back"), ("Seal", 1, "back")]
    assert me.changed("--backs", "none") == NOTHING


def test_templates_pictures_and_fonts_change_the_pieces_they_touch(me):
    more = """elements:
  - { image: crab.png, box: [5, 45, 20, 20], if: cost == 2 }
  - { text: Rare, font: own, box: [5, 70, 50, 10], if: cost == 3 }
  - { shape: circle, box: [40, 45, 9, 9], fill: red, if: cost == 1 }"""
    me.edit("templates/face.yaml", "elements:", more)
    fonts = [bundled_files(family)[0].read_bytes() for family in ("Oswald", "Cinzel")]
    me.write({"crab.png": png("red"), "own.ttf": fonts[0], "game.yaml": GAME + "    fonts: { own: own.ttf }\n"})
    me.print()
    me.write({"renamed.png": png("red")})
    me.edit("templates/face.yaml", "crab.png", "renamed.png")
    assert me.changed() == NOTHING
    me.write({"renamed.png": png("blue")})
    assert [name for name, *_ in me.changed()[0]] == ["Crab"]
    me.write({"own.ttf": fonts[1]})
    assert [name for name, *_ in me.changed()[0]] == ["Crab", "Seal"]
    me.edit("templates/face.yaml", "fill: red", "fill: green")
    assert [name for name, *_ in me.changed()[0]] == ["Crab", "Gull", "Seal"]


def test_changes_to_several_decks_share_a_sheet(me):
    me.write({"game.yaml": "components:\n  a: { data: cards.csv }\n  b: { data: cards.csv }\n"})
    me.print()
    me.edit("cards.csv", "Crab,2", "Crab,5")
    me.changed()
    assert (len(me.reprint()), me.reprint().text().count("Crab")) == (1, 6)


def test_only_records_its_part_and_keeps_the_rest(me):
    assert me.print("--only", "cards:Gull") == 2
    assert me.changed()[0] == [("Crab", 3, "new"), ("Seal", 1, "new")]
    run_json("printed", me.game)
    me.edit("cards.csv", ".,", "!,")
    assert me.changed("--only", "cards:Seal") == ([("Seal", 1, "front")], [("Seal", 1, "replaced")])
    assert me.print("--only", "cards:Crab") == 6
    assert me.changed()[0] == [("Gull", 2, "front"), ("Seal", 1, "front")]


def test_fewer_players_leave_the_other_players_pieces_in_the_box(me):
    me.edit("game.yaml", "back: rear", "copies: players, where: cost < players")
    assert me.print("--players", "2") == 2 * 2
    assert me.changed()[0] == [("Crab", 12, "new"), ("Gull", 4, "copies"), ("Seal", 4, "new")]
    assert run_json("printed", me.game)["pieces"] == 6 * 4
    assert me.changed("--players", "2") == NOTHING
    assert me.print("--players", "2") == 6 * 4
    me.edit("cards.csv", "Fly.", "Soar.")
    assert me.changed("--players", "2") == ([("Gull", 4, "front")], [("Gull", 8, "replaced")])
    run_json("printed", me.game)
    assert me.changed() == ([("Gull", 4, "copies")], [])


def test_stand_ins_are_reprinted_when_the_real_thing_is_asked_for(me):
    me.print("--backs", "none")
    assert {reason for *_, reason in me.changed()[0]} == {"back"}
    me.print()
    me.edit("cards.csv", "Dive.", "Swim.")
    me.print("--changed", "--low-ink")
    assert me.changed("--low-ink") == NOTHING
    assert me.changed()[0] == [("Seal", 1, "low-ink")]


def test_a_draft_is_recorded_with_its_faults(me):
    me.edit("cards.csv", "Dive.", "word " * 200)
    me.print("--draft")
    me.write({"cards.csv": CARDS})
    assert me.changed()[0] == [("Seal", 1, "front")]


def test_draft_prints_through_a_failed_check_but_not_a_mistyped_one(me):
    me.write({"game.yaml": GAME + "    checks: [count(cards) == 7]\n"})
    assert [(p["severity"], p["code"]) for p in problems(run_json("build", me.game, "--draft"))] == [
        ("warning", "check-failed")
    ]
    me.edit("game.yaml", "count(cards)", "count(crads)")
    assert me.fails("build", "--draft") == "unknown-zone"


def test_a_translation_is_another_look(me):
    me.write({"cards.csv": "name,name@fr,cost,text\nGull,Mouette,1,Fly.\nCrab,,2,Pinch.\n"})
    me.print("--language", "fr")
    assert me.changed("--language", "fr") == NOTHING
    assert me.changed() == ([("Gull", 1, "front")], [("Mouette", 1, "replaced")])


def test_every_kind_of_piece_and_the_documents(me):
    more = """\
      map: { kind: board, size: 150 x 100 mm, grid: { columns: 3, rows: 2 } }
      pawns: { kind: standee, items: [{ name: Diver }] }
      coins: { kind: token, per: player, items: [{ name: Coin }] }
      plots: { kind: tile, items: [{ name: Reef }] }
      case: { kind: box, holds: cards }
"""
    me.write({"game.yaml": GAME + more, "rulebook.md": "# Tides\n\nTake turns.\n"})
    assert me.print("--version-mark") == 6 + 1 + 1 + 4 + 1 + 1
    assert (me.changed("--bleed", "2", "--paper", "letter"), me.files) == (NOTHING, [])
    me.edit("rulebook.md", "Take turns", "Play at once")
    assert (me.changed(), me.files, me.changes["documents"]) == (NOTHING, ["rulebook.pdf"], ["rulebook"])
    run_json("printed", me.game)
    me.edit("game.yaml", "columns: 3", "columns: 4")
    assert (me.changed()[0], me.files) == ([("Map", 1, "front")], ["boards.pdf"])
    run_json("printed", me.game)
    me.edit("game.yaml", "Diver", "Sailor")
    me.edit("game.yaml", "Reef", "Shoal")
    assert me.changed()[0] == [("Sailor", 1, "new"), ("Shoal", 1, "new")]
    assert me.files == ["checklist.pdf", "components.pdf"]


def test_a_reprint_into_the_kits_own_folder_says_so_and_deletes_none_of_it(me):
    me.print()
    me.write({"kit": (me.out / "components.pdf").read_bytes()})
    me.changed("-o", me.out)
    assert (me.out / "components.pdf").read_bytes() == (me.game / "kit").read_bytes()
    me.edit("cards.csv", "Dive.", "Swim.")
    me.changed("-o", me.out)
    assert "kit-replaced" in [found["code"] for found in me.result["diagnostics"]]
    run_json("printed", me.game)
    me.changed("-o", me.out)
    assert [path.name for path in me.out.iterdir()] == ["checklist.pdf"]


def test_with_no_record_everything_is_new_unless_that_would_lose_a_build(me):
    assert me.fails("printed") == "no-build"
    assert me.changed()[0] == [("Crab", 3, "new"), ("Gull", 2, "new"), ("Seal", 1, "new")]
    me.edit("cards.csv", "Dive.", "Swim.")
    assert me.fails("build", "--changed") == "no-record"
    run_json("printed", me.game)
    assert me.changed()[0] == [("Seal", 1, "front")]


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "bad-record"),
        (b"\xff\x00\xfe", "bad-record"),
        (b"[" * 100_000, "bad-record"),
        (b'{"format": 1, "pieces": [{"component": "a", "id": "b", "copies": "2", "front": ""}]}', "bad-record"),
        (b'{"format": 2}', "newer-format"),
    ],
    ids=["empty", "binary", "deep", "mistyped", "newer"],
)
def test_an_unreadable_record_is_left_whole_and_stops_no_plain_build(me, content, code):
    me.write({"printed.json": content})
    run_json("build", me.game, "--only", "cards")
    assert me.fails("build", "--changed") == me.fails("printed") == code
    assert (me.game / "printed.json").read_bytes() == content


def test_a_reprint_is_not_recorded_over_someone_elses_record(me):
    me.print()
    me.edit("cards.csv", "Dive.", "Swim.")
    me.changed()
    me.edit("printed.json", '"copies": 3', '"copies": 1')
    assert me.fails("printed") == "stale-build"
    me.print("--changed")
    assert run_json("printed", me.game)["pieces"] == 6


@pytest.mark.parametrize("link", ["output/tides", "output/tides/changed"])
def test_a_link_in_place_of_the_default_folder_is_not_followed(me, tmp_path, link):
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (tmp_path / link).parent.mkdir(parents=True)
    (tmp_path / link).symlink_to(elsewhere, target_is_directory=True)
    assert me.fails("build", "--changed") == "cannot-write"
    assert not list(elsewhere.iterdir())


def test_several_games_keep_their_own_records(me, tmp_path):
    other = shutil.copytree(me.game, tmp_path / "reefs")
    me.print()
    result = run_json("build", me.game, other, "--changed")
    assert [len(changes["print"]) for changes in result["changes"]] == [0, 3]
    assert result["files"][0]["path"] == "output/reefs/changed/components.pdf"


def test_a_build_needs_no_cache_folder(me, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(me.game / "cards.csv"))
    assert "not-remembered" in [found["code"] for found in run_json("build", me.game)["diagnostics"]]


def test_each_sheet_of_a_lone_workbook_is_its_own_deck(me):
    import openpyxl

    book = openpyxl.Workbook()
    for title, name in ("Birds", "Gull"), ("Fish", "Eel"):
        sheet = book.create_sheet(title)
        sheet.append(["name", "text"])
        sheet.append([name, "Move."])
    book.save(me.game / "decks.xlsx")
    me.game /= "decks.xlsx"
    assert (me.print("--sheet", "Birds"), me.print("--sheet", "Fish")) == (1, 2)
    assert me.changed("--sheet", "Birds") == NOTHING
    assert me.game.with_name("decks.printed.json").exists()


def test_the_version_mark_is_on_fronts_only_and_follows_the_look(me):
    me.write({"game.yaml": GAME + "    version: v7\n    print: { version_mark: true }\n"})
    me.print()
    kit = Pdf(me.out / "components.pdf")
    marks = {lot["id"]: lot["mark"] for lot in json.loads((me.game / "printed.json").read_text())["pieces"]}
    assert [kit.text(0).count(marks[name]) for name in ("Gull", "Crab", "Seal")] == [2, 3, 1]
    assert not any(mark[-4:] in kit.text(1) for mark in marks.values())
    me.edit("game.yaml", "v7", "v8")
    assert me.changed() == NOTHING
    me.edit("cards.csv", "Dive.", "Swim.")
    me.changed()
    assert me.changes["remove"][0]["mark"] == marks["Seal"]
    assert marks["Seal"][-4:] not in me.reprint().text()


def test_a_format_1_record_still_opens(me, tmp_path):
    me.game = shutil.copytree(FORMAT_1, tmp_path / "lighthouse")
    # A release may restyle the built-in faces. The game's own template must keep its fingerprint.
    assert me.changed("--only", "lamps") == NOTHING
    me.edit("signals.csv", "Flare,1", "Flare,4")
    me.edit("game.yaml", "count: 3", "count: 4")
    to_print, to_remove = me.changed()
    assert to_print.count(("Lamp", 1, "copies")) == 2
    assert ("Flare", 2, "replaced") in to_remove
    fields = [entry["fields"] for entry in me.changes["print"] if entry["fields"]]
    assert fields == [{"cost": {"old": "1", "new": "4"}}]


def test_a_reprint_ends_with_a_command_that_works_from_where_it_was_built(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"my cards.csv": "name\nGull\n"}))
    assert run("build", "my cards.csv", "--changed").stdout.rstrip().endswith('punchboard printed "my cards.csv"')
