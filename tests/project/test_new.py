"""`new` and `examples`."""

import csv

import pytest

from punchboard.game import loading
from support import GAMES, Pdf, build, picture, problems, run, run_json, write


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_starter_builds_checks_and_simulates_at_once(tmp_path):
    game = tmp_path / "deep/hedge-wars"
    written = run_json("new", game)["files"]
    assert {file["path"] for file in written} == {(game / name).as_posix() for name in contents(game)}
    out = build(game)
    text = Pdf(out / "components.pdf").text()
    for row in csv.DictReader((game / "cards.csv").read_text().splitlines()):
        assert text.count(row["Name"]) == int(row["Count"])
    rules = Pdf(out / "rulebook.pdf").text()
    assert "Hedge Wars" in rules and "hold 5 cards" in rules and "Markdown" not in rules
    assert [check["passed"] for check in run_json("check", game, "--strict")["checks"]] == [True]
    assert len(run_json("simulate", game, "--runs", 50)["seatings"]) == 3


@pytest.mark.parametrize("name", ["no", "a: b #c", "Été {{ 1 }}"])
def test_any_folder_name_is_the_title(tmp_path, name):
    run_json("new", tmp_path / name)
    assert loading.load_game(tmp_path / name).title.lower() == name.lower()


@pytest.mark.parametrize(
    ("table", "flags"),
    [
        ("Name;Hit Points;Art;Qty\nOwl;3;owl;2\nFox :paw:;4;pics/fox.png;1\n", ["--size", "tarot"]),
        ("Name,Count,Stock\nOwl,2,1\nFox,1,3\n", ["--count", "Stock"]),
        ("Rank,Suit\nA,spades\n7,hearts\n", []),
    ],
)
def test_a_game_from_a_table_has_the_fronts_that_the_table_gave(tmp_path, table, flags):
    art = {"art/owl.png": picture((900, 900)), "pics/fox.png": picture((900, 900), "blue")}
    paw = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9Z"/></svg>'
    source = write(tmp_path / "source", {"my: cards.csv": table, "icons/paw.svg": paw, "taxes.png": picture(), **art})
    run_json("new", tmp_path / "cards", "--from", source / "my: cards.csv", *flags)
    assert (tmp_path / "cards/my: cards.csv").read_text() == table
    assert not (tmp_path / "cards/taxes.png").exists()
    alone = Pdf(build(source / "my: cards.csv", *flags) / "components.pdf").image(per_mm=2)
    started = Pdf(build(tmp_path / "cards", "--backs", "none") / "components.pdf").image(per_mm=2)
    above_the_caption = (30, 30, alone.width - 30, alone.height - 40)
    assert started.crop(above_the_caption).tobytes() == alone.crop(above_the_caption).tobytes()


def test_a_game_can_be_started_round_a_table_where_it_lies(tmp_path):
    write(tmp_path, {"cards.csv": "Name,Hit Points\nOwl,3\n"})
    assert "--from" in problems(run_json("new", tmp_path, status=1))[0]["hint"]
    run_json("new", tmp_path, "--from", tmp_path / "cards.csv")
    assert "{{ hit_points }}" in (tmp_path / "templates/card.yaml").read_text()
    assert "Owl" in Pdf(build(tmp_path) / "components.pdf").text()


def test_a_table_with_errors_starts_nothing(tmp_path):
    write(tmp_path, {"cards.csv": "name,count\nOwl,two\n"})
    assert problems(run_json("new", tmp_path / "game", "--from", tmp_path / "cards.csv", status=1))[0]["cell"] == "B2"
    assert not (tmp_path / "game").exists()


@pytest.mark.parametrize("name", ["game.yaml", "game.yml", "Game.YAML", "cards.csv", "templates/card.yaml"])
def test_nothing_is_overwritten_or_added_when_a_file_is_in_the_way(tmp_path, name):
    write(tmp_path, {name: "mine"})
    assert problems(run_json("new", tmp_path, status=1))[0]["code"] == "already-exists"
    assert problems(run_json("new", tmp_path / name, status=1))[0]["code"] == "already-exists"
    assert contents(tmp_path) == {name: b"mine"}


def test_other_files_and_editor_settings_are_no_obstacle_and_are_kept(tmp_path):
    own = {"notes.txt": b"mine", ".vscode/settings.json": b"{}", ".vscode/game.schema.json": b"{}"}
    run_json("new", write(tmp_path, own))
    assert contents(tmp_path).items() > own.items()


def test_examples_are_listed_and_copied_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "CONTENT", GAMES)
    listed = {game["name"]: game for game in run_json("examples")["examples"]}
    assert listed.keys() == {path.parent.name for path in GAMES.glob("*/game.yaml")}
    assert listed["orchard"]["title"] == "Orchard" and "Orchard" in run("examples").stdout
    run_json("new", tmp_path, "--example", "orchard")
    assert contents(tmp_path).items() > contents(GAMES / "orchard").items()
    assert problems(run_json("new", tmp_path / "b", "--example", "orchad", status=2))[0]["hint"].count("orchard")


@pytest.mark.parametrize("flags", [["--from", "a.csv", "--example", "b"], ["--size", "tarot"]])
def test_flags_that_do_not_go_together_are_wrong_usage(tmp_path, flags):
    run_json("new", tmp_path / "game", *flags, status=2)
    assert not (tmp_path / "game").exists()


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("  spell:", "spell:", "2 spaces too few"),
        ("    front:", "  front:", "2 spaces too few"),
        ("  - { deal:", "  - { deal", 'a colon is missing after "deal"'),
        ("checks:", "  checks:", "is indented"),
    ],
)
def test_a_slip_in_the_starter_is_told_at_its_own_line(tmp_path, right, wrong, cause):
    run_json("new", tmp_path)
    before, _, after = (tmp_path / "game.yaml").read_text().partition(f"\n{right}")
    write(tmp_path, {"game.yaml": f"{before}\n{wrong}{after}"})
    found = run_json("check", tmp_path, status=1)["diagnostics"]
    assert any(cause in each["message"] and each["line"] == before.count("\n") + 2 for each in found), found


def test_a_template_in_capitals_still_extends_the_built_in_face(tmp_path):
    run_json("new", tmp_path)
    (tmp_path / "templates/card.yaml").rename(tmp_path / "templates/Card.yaml")
    assert (build(tmp_path) / "components.pdf").exists()
