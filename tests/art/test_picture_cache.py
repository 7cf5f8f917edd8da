"""The cache of prepared pictures may only ever change how long a build takes."""

import os
import random
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from punchboard import second_process
from punchboard.art import picture_cache, pictures
from punchboard.art.threads import in_threads
from punchboard.pdf import images
from punchboard.pdf.inks import RGB
from support import build, deck, errors


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache/punchboard/pictures"


def photo(path, seed, mode="RGB"):
    noise = Image.frombytes(mode, (90, 60), random.Random(seed).randbytes(90 * 60 * len(mode)))
    noise.resize((450, 300)).save(path)


def draw_with(game, settings):
    return deck(game, f'- {{ image: "{{{{ art }}}}", {settings} }}', "name,art\nA,a.jpg\nB,b.png\nC,c.bmp\n")


@pytest.fixture
def game(tmp_path):
    folder = tmp_path / "game"
    draw_with(folder, "box: [5, 5, 15, 10]")
    photo(folder / "a.jpg", 1)
    photo(folder / "b.png", 2, "RGBA")
    photo(folder / "c.bmp", 3)
    return folder


def built(game):
    build(game)
    return next(game.parent.rglob("components.pdf")).read_bytes()


def built_afresh(game, cache):
    for entry in cache.iterdir():
        entry.unlink()
    return built(game)


def test_a_warm_build_decodes_nothing_and_gives_the_same_bytes(game, monkeypatch):
    cold = built(game)
    monkeypatch.delattr(Image, "open")
    assert built(game) == cold


def test_a_picture_saved_again_at_the_same_size_and_time_is_not_stale(game, cache):
    before, was = built(game), (game / "c.bmp").stat()
    photo(game / "c.bmp", 4)
    os.utime(game / "c.bmp", ns=(was.st_atime_ns, was.st_mtime_ns))
    assert before != built(game) == built_afresh(game, cache)


@pytest.mark.parametrize("settings", ["box: [5, 5, 21, 14]", "box: [5, 5, 15, 10], tint: red"])
def test_a_picture_drawn_another_way_is_not_stale(game, cache, settings):
    built(game)
    draw_with(game, settings)
    assert built(game) == built_afresh(game, cache)


def test_a_picture_saved_during_a_build_is_not_kept_as_the_one_before(game):
    path = game / "c.bmp"
    original = path.read_bytes()
    use = pictures.raster(original, "c.bmp", path), None, RGB

    def pixels():
        return images.image_streams({use: 15}, 300, lambda *_: None)[use].content

    photo(path, 4)
    during = pixels()
    path.write_bytes(original)
    assert pixels() != during


@pytest.mark.parametrize(
    "spoil",
    [lambda data, _: b"", lambda data, _: data[:-9], lambda data, _: data[:-9] + b"?" * 9, lambda _, other: other],
    ids=["empty", "cut short", "altered", "swapped"],
)
def test_damaged_entries_are_made_again(game, cache, spoil):
    cold, entries = built(game), {entry: entry.read_bytes() for entry in cache.iterdir()}
    assert len(entries) == 9  # each picture's measures, and its pixels for the card and for the checklist
    whole = list(entries.values())
    for at, entry in enumerate(entries):
        entry.write_bytes(spoil(whole[at], whole[at - 1]))
    assert built(game) == cold
    assert all(entry.read_bytes() != spoil(whole[at], whole[at - 1]) for at, entry in enumerate(entries))


def test_a_cache_that_cannot_be_written_changes_nothing(game, cache):
    cold = built(game)
    for entry in list(cache.iterdir()):
        entry.unlink()
        entry.mkdir()
    assert built(game) == cold
    cache.rename(cache.with_name("moved"))
    cache.write_text("a file, where the folder should be")
    assert built(game) == cold


def test_the_least_recently_used_entries_make_room(cache, monkeypatch):
    monkeypatch.setattr(picture_cache, "MAX_BYTES", 1_000_000)
    for number in range(60):
        picture_cache.keep((number,), (bytes(40_000),))
        for entry in cache.iterdir():
            os.utime(entry, (0, entry.stat().st_mtime - 10))
        assert picture_cache.recall((0,))
        assert sum(entry.stat().st_size for entry in cache.iterdir()) <= 1_000_000
    assert picture_cache.recall((59,))
    assert not picture_cache.recall((1,))


def test_an_entry_that_others_are_writing_is_whole_or_absent():
    value = (random.Random(1).randbytes(500_000),)

    def write_and_read(_):
        picture_cache.keep(("shared",), value)
        return picture_cache.recall(("shared",))

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(write_and_read, range(40))) - {None} == {value}


def test_one_thread_gives_the_same_bytes_as_several(game, cache, monkeypatch):
    monkeypatch.setattr(second_process, "cores", lambda: 4)
    several = built(game)
    monkeypatch.setattr(second_process, "cores", lambda: 1)
    assert built_afresh(game, cache) == several


def test_a_picture_cut_short_is_reported_at_its_row_however_warm_the_cache(game):
    built(game)
    (game / "a.jpg").write_bytes((game / "a.jpg").read_bytes()[:-3000])
    assert [(found["code"], found["cell"]) for found in errors(game)] == [("bad-image", "B2")]


def test_a_damaged_picture_that_no_face_shows_is_no_fault(game):
    deck(game, '- { text: "{{ name }}" }', "name,art\nA,a.jpg\nB,b.png\n")
    (game / "a.jpg").write_bytes(b"not a picture")
    assert built(game).startswith(b"%PDF")


def test_threads_leave_the_callers_warning_filters_as_they_were(game):
    before, data = list(warnings.filters), (game / "b.png").read_bytes()

    def size(_):
        with pictures.opened(data, "b.png") as image:
            return image.convert("L").size

    assert in_threads(size, range(20), lambda *_: None) == [(450, 300)] * 20
    assert warnings.filters == before


def test_notes_for_the_artist_are_not_all_looked_for_as_files(game, monkeypatch):
    deck(game, '- { text: "{{ name }}" }', "name,art\n" + "".join(f"Card {n},wolf number {n}\n" for n in range(40)))
    asked = []
    monkeypatch.setattr(pictures.Gallery, "locate", lambda _, name: asked.append(name))
    build(game)
    assert len(asked) < 10


@pytest.mark.parametrize("suffix", ["gif", "bmp", "tif"])
def test_a_picture_of_a_rarer_kind_may_be_named_as_an_icon(game, suffix):
    photo(game / f"sign.{suffix}", 1)
    deck(game, f"- {{ icon: sign.{suffix}, box: [5, 5, 9, 6] }}")
    assert b"/Subtype /Image" in built(game)
