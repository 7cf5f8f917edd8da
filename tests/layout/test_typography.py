"""Styles of text, read back from the finished PDF."""

import math
import re

import pytest

from support import Card, deck, errors, needs_program, pdftotext, problems, run_json

RED = (255, 0, 0)
LONG = "Each rival picks a tile and turns it over before the harbour closes for the night. "


def card(folder, *elements, text="x", warnings=(), game="", flags=()):
    template = "".join(f"- {element}\n" for element in elements)
    return Card(deck(folder, template, f'text\n"{text}"\n', game=game), *flags, warnings=warnings)


def printed(keys="", box="[5, 5, 50, 70]"):
    return f'{{ text: "{{{{ text }}}}", box: {box}, {keys} }}'


def on_card(page):
    return [letter for letter in page.letters() if letter.bottom < 88.9]


def test_rules_lie_under_and_through_their_words_in_their_colour(tmp_path):
    text = "a <span color=fire><u>ONCE</u> ~~HH~~</span> b"
    page = card(tmp_path, printed("size: 20"), text=text, game="colors: { fire: red }")
    under, through = page.fills(color=RED)
    (once,), (struck,) = page.find("ONCE"), page.find("HH")
    assert (under.left, under.right) == pytest.approx((once.left, once.right), abs=0.7)
    assert once.bottom < under.top < once.bottom + 1.5
    assert struck.top + 1 < through.top < through.bottom < struck.bottom - 1


def test_scripts_are_smaller_and_off_the_baseline(tmp_path):
    plain, raised, lowered, after = on_card(card(tmp_path, printed("size: 20"), text="H<sup>H</sup><sub>H</sub>H"))
    assert raised.size[1] == pytest.approx(lowered.size[1], abs=0.02) and raised.size[1] < plain.size[1] * 0.8
    assert raised.bottom + 1 < plain.bottom < lowered.bottom - 0.5
    assert plain.right < raised.left < raised.right < lowered.left < lowered.right < after.left


def test_a_colour_that_does_not_exist_is_said_and_prints_as_typed(tmp_path):
    page = card(tmp_path, printed(), text="<font color=rde>a</font>", warnings=["unknown-color"])
    assert page.words() == "<fontcolor=rde>a</font>"


@pytest.mark.parametrize("align", ["start", "center", "justify"])
def test_a_list_item_hangs_from_its_marker(tmp_path, align):
    page = card(tmp_path, printed(f"bullets: true, align: {align}", "[5, 5, 20, 70]"), text="- HHH H HHH HHH\n12. HHH")
    lines = {}
    for letter in on_card(page):
        if letter.text == "H":
            lines.setdefault(round(letter.top), letter.left)
    assert len(lines) >= 3 and max(lines.values()) - min(lines.values()) < 0.02
    assert page.find("•")[0].left < 5.5 and page.find("12.")[0].right < min(lines.values())


def test_a_dash_is_a_dash_unless_bullets_are_asked_for(tmp_path):
    assert card(tmp_path, printed(), text="a\n- b").words() == "a-b"


@pytest.mark.parametrize("font", ["serif", "rounded"])
def test_small_capitals_copy_out_as_typed_and_have_no_descenders(tmp_path, font):
    page = card(tmp_path, printed(f"small_caps: true, size: 30, font: {font}"), text="Hph")
    capital, p, h = on_card(page)
    assert page.words() == "Hph"
    assert p.bottom == pytest.approx(capital.bottom, abs=0.15) and p.top == pytest.approx(h.top, abs=0.15)
    assert 0.6 < h.size[1] / capital.size[1] < 0.9


def test_words_are_hyphenated_only_when_asked(tmp_path):
    word, box = "Donaudampfschiff", "[5, 5, 13, 70]"
    page = card(tmp_path, printed("hyphenate: de, min_size: 10", box), text=word)
    assert re.findall("[A-Za-z]+", page.words()) == ["Donau", "dampf", "schiff"]
    (error,) = errors(deck(tmp_path, f"- {printed('hyphenate: no, min_size: 10', box)}", f"text\n{word}\n"))
    assert error["code"] == "text-overflow"


@pytest.mark.parametrize(
    "keys", ["hyphenate: klingon", "flow_around: [middle, 1, 1]", "flow_around: 3", "shadow_blur: 99", "arc: round"]
)
def test_a_bad_setting_is_an_error(tmp_path, keys):
    (error,) = errors(deck(tmp_path, f"- {printed(keys)}", "text\nx\n"))
    assert error["code"] == "bad-value"


@pytest.mark.parametrize("valign", ["top", "middle", "bottom"])
def test_text_keeps_out_of_corners_and_fills_the_rest(tmp_path, valign):
    keys = f"valign: {valign}, padding: 1, flow_around: [[top-left, 20, 15], [bottom-right, 25, 15]]"
    page = card(tmp_path, printed(keys, "[5, 5, 50, 45]"), text=LONG * 2)
    letters = on_card(page)
    assert page.words() == LONG.replace(" ", "") * 2
    assert not [c for c in letters if (c.left < 24.9 and c.top < 19.9) or (c.right > 30.1 and c.bottom > 35.1)]
    assert min(c.left for c in letters) < 7 and max(c.right for c in letters) > 48


def test_text_on_an_arc_keeps_its_distance_from_the_centre(tmp_path):
    box = "[10, 10, 40, 40]"
    page = card(tmp_path, printed("arc: 50%", box), printed("arc: -50%, valign: bottom", box), text="O" * 16)
    letters = on_card(page)
    top, bottom = letters[:16], letters[16:]
    assert all(17 < math.dist(letter.center, (30, 30)) < 19.5 for letter in letters)
    assert top[0].top > top[8].top + 4 and bottom[0].top < bottom[8].top - 4
    assert top[0].left < top[-1].left and bottom[0].left < bottom[-1].left


def test_text_too_long_for_its_circle_is_an_error(tmp_path):
    (error,) = errors(deck(tmp_path, f"- {printed('arc: 8')}", f"text\n{LONG}\n"))
    assert "larger radius" in error["message"]


def test_a_shadow_fades_and_is_not_a_second_copy_of_the_text(tmp_path):
    element = printed("size: 80, bold: true, color: white, shadow: black, shadow_offset: [6, 0], shadow_blur: 2")
    page = card(tmp_path, element, text="I")
    (letter,) = on_card(page)
    greys = [page.pixel(letter.center[0] + 6 + step, letter.center[1])[0] for step in (0, 1.5, 2.5, 8)]
    assert greys == sorted(set(greys)) and greys[0] < 60 and greys[-1] == 255
    spared = card(tmp_path, element, text="I", flags=["--low-ink"])
    assert spared.pixel(letter.center[0] + 6, letter.center[1]) == (255, 255, 255)


def test_texts_that_overlap_get_one_warning(tmp_path):
    template = f"- {printed()}\n- {{ text: Badge, box: [20, 9, 30, 9], size: 18 }}"
    (found,) = problems(run_json("build", deck(tmp_path, template, f"text\n{LONG}\n"), "-o", tmp_path / "out"))
    assert found["code"] == "text-overlap" and "Badge" in found["message"]


@pytest.mark.parametrize(
    "other",
    [
        printed("color: grey", "[5.3, 5.3, 50, 70]"),
        "{ text: DRAFT, box: [5, 5, 50, 20], size: 30, opacity: 0.2 }",
        "{ text: DRAFT, box: [5, 5, 50, 20], size: 30, color: gainsboro }",
        '{ text: ":shield:", box: [5, 5, 50, 20], size: 30, color: red }',
        "{ text: Beside, box: [25, 5, 30, 20] }",
    ],
)
def test_shadows_watermarks_and_neighbours_are_not_overlaps(tmp_path, other):
    assert card(tmp_path, other, printed(), text="Ace").find("Ace")


@needs_program("pdftotext")
def test_icons_copy_out_as_their_names_and_the_names_do_not_show(tmp_path):
    text = "Pay 2 :coin::coin: for a :heart:."
    page = card(tmp_path, printed(), text=text)
    assert text in page.text() and text in pdftotext(page.path)
    unseen = card(tmp_path, printed("size: 80"), text=":checkbox-blank-outline:")
    assert {unseen.pixel(x, y) for x in range(13, 27) for y in range(13, 27)} == {(255, 255, 255)}
