import hashlib
import json

import pytest

from punchboard.export.ledger import LEDGER
from support import run_json, write

SMALL = "--dpi", 20


def cards(*names):
    return {"front": "paint", "items": [{"name": name, "paint": "red"} for name in names]}


def listed(folder):
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.name != LEDGER)


def test_a_second_export_removes_its_own_stale_files_and_no_others(export):
    folder = export({"a": cards("Kept", "Gone", "Retouched"), "b": cards("Gone")}, *SMALL).folder
    write(folder, {"a/mine.png": b"mine", "a/retouched.png": b"my work", "notes.csv": "mine"})
    export({"a": cards("Kept")}, *SMALL)
    assert listed(folder) == ["a", "a/kept.png", "a/mine.png", "a/retouched.png", "manifest.csv", "notes.csv"]
    export({"a": cards("Retouched")}, *SMALL, codes=["set-aside"])
    assert (folder / "a/retouched.edited.png").read_bytes() == b"my work"


def test_a_partial_export_or_one_to_another_place_removes_nothing(export):
    folder = export({"a": cards("One", "Two")}, *SMALL).folder
    export({"a": cards("One", "Two")}, *SMALL, "--only", "a:One")
    export({"a": cards("One", "Two")}, *SMALL, "--to", "tts")
    assert (folder / "a/two.png").exists()
    export({"a": cards("One")}, *SMALL)
    assert not (folder / "a/two.png").exists() and (folder / "game.json").exists()


def test_a_designers_file_is_not_written_over(export, tmp_path):
    folder = write(tmp_path / "out", {"art/two.png": b"my painting"})
    export({"art": cards("One", "Two")}, *SMALL, status=1, codes=["cannot-write"])
    assert listed(folder) == ["art", "art/two.png"] and (folder / "art/two.png").read_bytes() == b"my painting"


def test_force_replaces_a_designers_file(export, tmp_path):
    write(tmp_path / "out", {"art/two.png": b"my painting"})
    assert export({"art": cards("Two")}, *SMALL, "--force").image("art/two.png").getpixel((20, 30))[:3] == (255, 0, 0)
    assert listed(tmp_path / "out") == ["art", "art/two.png", "manifest.csv"]


@pytest.mark.parametrize("flags", [[], ["--force"]])
def test_a_retouched_picture_is_set_aside_each_time(export, flags):
    folder = export({"a": cards("One", "Two")}, *SMALL).folder
    drawn = (folder / "a/one.png").read_bytes()
    for work, copy in (b"first retouch", "a/one.edited.png"), (b"second retouch", "a/one.edited-2.png"):
        write(folder, {"a/one.png": work})
        again = export({"a": cards("One", "Two")}, *SMALL, *flags, codes=["set-aside"])
        assert str(folder / copy) in again.messages("set-aside")[0] and len(again.result["files"]) == 3
        assert (folder / copy).read_bytes() == work and (folder / "a/one.png").read_bytes() == drawn
    export({"a": cards("One")}, *SMALL)
    assert listed(folder) == ["a", "a/one.edited-2.png", "a/one.edited.png", "a/one.png", "manifest.csv"]


def test_names_in_a_game_stay_inside(export, tmp_path):
    folder = export({"../up": cards("../../out", str(tmp_path / "x")[:30])}, *SMALL).folder
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game", "out"]
    assert len(list(folder.glob("up/*.png"))) == 2


def test_a_ledger_cannot_steer_a_removal_outside(export, tmp_path):
    other = write(tmp_path / "other", {"x.png": b"x"})
    (folder := tmp_path / "out").mkdir()
    (folder / "link").symlink_to(other)
    (folder / "x.png").symlink_to(other / "x.png")
    names = ["../other/x.png", str(other / "x.png"), "link/x.png", "x.png", "", "\0", "\ud800", "x" * 5000]
    entries = [[name, "png", hashlib.sha256(b"x").hexdigest()] for name in names]
    write(folder, {LEDGER: json.dumps({"files": entries})})
    export({"a": cards("One")}, *SMALL)
    assert (other / "x.png").read_bytes() == (folder / "x.png").read_bytes() == b"x"


@pytest.mark.parametrize(
    "ledger", ["", "[]", '{"files": [1]}', '{"files": [["a"]]}', pytest.param("[" * 9999, id="deep")]
)
def test_a_damaged_ledger_is_passed_over(export, tmp_path, ledger):
    write(tmp_path / "out", {LEDGER: ledger})
    assert len(export({"a": cards("One")}, *SMALL).lines) == 1


@pytest.mark.parametrize(("link", "to"), [("a", "."), ("a/one.png", "one.png"), ("manifest.csv", "one.png")])
def test_a_link_in_the_folder_is_not_followed(export, tmp_path, link, to):
    other = write(tmp_path / "other", {"one.png": b"mine"})
    (tmp_path / "out" / link).parent.mkdir(parents=True)
    (tmp_path / "out" / link).symlink_to(other / to)
    export({"a": cards("One")}, *SMALL, status=1, codes=["cannot-write"])
    assert listed(other) == ["one.png"] and (other / "one.png").read_bytes() == b"mine"


def test_the_default_folder_is_named_for_the_target_and_is_no_link(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"cards.csv": "name\nOne\n", "other/keep": ""}))
    assert run_json("export", "cards.csv", *SMALL)["files"][-1]["path"] == "output/cards/png/manifest.csv"
    (tmp_path / "output/cards/tts").symlink_to(tmp_path / "other")
    run_json("export", "cards.csv", "--to", "tts", status=1)
    assert listed(tmp_path / "other") == ["keep"]
