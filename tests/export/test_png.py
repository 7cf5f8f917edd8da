import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from punchboard.export.manifest import as_text
from punchboard.export.naming import Names
from punchboard.pdf import raster
from support import GAMES, run_json

NAVY, RED = (0, 0, 128), (255, 0, 0)


def painted(**more):
    return {"front": "paint", "items": [{"name": "One", "paint": "#000080"}], **more}


@pytest.mark.parametrize(
    ("size", "dpi", "pixels"),
    [("poker", 300, (750, 1050)), ("poker", 72, (180, 252)), ("trading", 300, (744, 1039)), ("41x63", 97, (157, 241))],
)
def test_a_picture_has_its_exact_size_and_colour_to_the_edge(export, size, dpi, pixels):
    image = export({"a": painted(size=size)}, *["--dpi", dpi] * (dpi != 300)).image("a/one.png")
    assert image.size == pixels
    assert image.info["dpi"] == pytest.approx((dpi, dpi), abs=0.02)
    assert image.getcolors() == [(pixels[0] * pixels[1], NAVY)]


@pytest.mark.parametrize(("shape", "share"), [("circle", 3.14159 / 4), ("hex", 0.75), ("hex-flat", 0.75)])
def test_a_shaped_piece_is_clear_outside_and_has_no_pale_fringe(export, shape, share):
    image = export({"a": painted(kind="tile", shape=shape, size="30 mm")}).image("a/one.png")
    colors = image.getcolors(1000)
    assert image.getpixel((0, 0))[3] == 0
    assert {color[:3] for _, color in colors if color[3]} == {NAVY}
    assert sum(n * color[3] for n, color in colors) / 255 / image.width / image.height == pytest.approx(
        share, abs=0.005
    )


def test_strips_and_batches_do_not_show(export, monkeypatch):
    cards = {"a": {"items": [{"name": name, "text": "Draw two cards, then discard one."} for name in "ABC"]}}
    whole = export(cards, "--dpi", 100).image("a/c.png")
    monkeypatch.setattr(raster, "_STRIP_PIXELS", 10_000)
    monkeypatch.setattr(raster, "_BATCH_PIXELS", 100_000)
    parts = export(cards, "--dpi", 100).image("a/c.png")
    assert max(abs(a - b) for a, b in zip(whole.tobytes(), parts.tobytes(), strict=True)) <= 8


def test_the_manifest_counts_the_worked_example(tmp_path):
    result = run_json("export", GAMES / "orchard", "--to", "png", "--dpi", 30, "-o", tmp_path)
    lines = [line.split(",") for line in (tmp_path / "manifest.csv").read_text("utf-8-sig").splitlines()[1:]]
    counts = {name: sum(int(line[2]) for line in lines if line[0] == name) for name, *_ in lines}
    assert counts == {"fruit": 40, "plots": 12, "markers": 4, "field": 1}
    listed = {(tmp_path / name).as_posix() for line in lines for name in [*line[3:5], "manifest.csv"] if name}
    assert listed == {file["path"] for file in result["files"]}
    assert [found["message"].split()[0] for found in result["diagnostics"] if found["code"] == "left-out"] == ["pawns"]


@pytest.mark.parametrize("target", ["png", "tts", "gamecrafter", "mpc"])
def test_every_kind_is_exported_or_named_as_left_out(export, target):
    kinds = ["card", "tile", "token", "standee", "supply"]
    components = {f"my_{kind}": {"kind": kind, "items": [{"name": "A", "count": 20}]} for kind in kinds}
    components["my_box"] = {"kind": "box", "holds": "my_card"}
    components["my_board"] = {"kind": "board", "size": "90x60", "grid": {"shape": "square", "columns": 3, "rows": 2}}
    done = export(components, "--to", target, codes=["left-out"] * (target in ("gamecrafter", "mpc")))
    left_out = [message.split()[0] for message in done.messages("left-out")]
    assert sorted([line["component"] for line in done.lines] + left_out) == sorted(components)


def test_awkward_names_each_keep_their_own_pictures(export):
    names = ["Fire", "FIRE", "fire 2", "../../up", "CON", "back", "Éa", "E\u0301a", "?", "x " * 40, "Fire back"]
    items = [{"name": name, "paint": f"#0000{n + 16:02x}"} for n, name in enumerate(names)]
    done = export({"a": painted(items=items, back="front")}, "--dpi", 20, codes=["duplicate-name"])
    assert len({line[side].casefold() for line in done.lines for side in ("front", "back")}) == 2 * len(names)
    for n, line in enumerate(done.lines):
        assert done.image(line["front"]).getpixel((9, 9)) == done.image(line["back"]).getpixel((9, 9)) == (0, 0, n + 16)


@given(st.lists(st.text() | st.text("aAıIİßsé\u0301 -.2") | st.sampled_from(["nul", "COM1", "Aux."]), max_size=12))
def test_names_are_legal_and_distinct_everywhere(texts):
    names = Names()
    taken = [names.take(text) for text in texts]
    for fold in str.upper, str.casefold, lambda name: unicodedata.normalize("NFD", name):
        assert len(set(map(fold, taken))) == len(texts)
    for name in taken:
        assert 0 < len(name.encode()) < 140
        assert not re.search(r'[\x00-\x20<>:"/\\|?*.%#]|^(nul|com1|aux)$', name)


@pytest.mark.parametrize(
    "text", ["=1+1", "+1 Sword", "-2", "@home", "007", "1/2", "3-4", "1e5", "TRUE", "May 4", "1:30"]
)
def test_text_that_a_spreadsheet_would_change_is_marked(text):
    assert as_text(text) == as_text(f"\t {text}") == f"'{text}"


@pytest.mark.parametrize("text", ["Fire", "7", "7 of Hearts", "March", "HP<max", "a=b", "1/2.png", "Épée"])
def test_other_text_is_left_alone(text):
    assert as_text(text) == text


def test_the_manifest_holds_no_formula(export):
    done = export({"=a": painted(items=[{"name": "=SUM(1;=2)", "paint": "red"}])}, "--dpi", 20)
    assert [done.lines[0][column] for column in ("component", "name", "front")] == [
        "'=a",
        "'=SUM(1;'=2)",
        "a/sum-1-2.png",
    ]


def test_too_many_pixels_are_refused_before_any_are_drawn(export):
    done = export({"a": painted(size="1000x1000")}, status=1, codes=["too-large"])
    # The square root of 120 million is 10,954 pixels, over 39.37 inches.
    assert [found["hint"] for found in done.result["diagnostics"]] == ["use --dpi 278 or less"]
    assert not done.folder.exists()


@pytest.mark.parametrize(
    "flags",
    ["--to jpeg", "--dpi 0", "--dpi 9999", "--to gamecrafter --dpi 600", "--to mpc --dpi 150", "--base-url http://a/",
     "--to tts --base-url a.com"],
)  # fmt: skip
def test_wrong_flags_are_wrong_usage(export, flags):
    assert not export({"a": painted()}, *flags.split(), status=2, codes=["bad-option"]).folder.exists()


def test_a_failed_check_stops_an_export_unless_it_is_a_draft(export):
    top = {"checks": [{"name": "Two", "expect": "count(a) == 2"}]}
    assert not export({"a": painted()}, top=top, status=1, codes=["check-failed"]).folder.exists()
    assert len(export({"a": painted()}, "--draft", top=top, codes=["check-failed"]).lines) == 1
