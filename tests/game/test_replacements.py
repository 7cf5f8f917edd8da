"""`replace:` and `keywords:`, on cards, in the rulebook and in tooltips."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from punchboard import api
from punchboard.diagnostics import Place
from punchboard.game.printed_text import printed_text
from punchboard.game.replacements import Replacements
from punchboard.language.expressions import Phrase
from support import Card, Pdf, build, deck, errors, run_json, write

WORDS = """\
replace:
  "{R}": "[red]"
  "{R}{R}": "[two]"
  ONE: TWO
  TWO: THREE
  fire: flame
  "⚔": swords
  ":atk:": strike
  CARDNAME: "{{ name }}"
keywords:
  Flying: Costs {R} to block.
  Poison: { reminder: "Deal {{ amount }}.", color: "#008000" }
  Attack: { bold: false, italic: true }
"""


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    table = "name,attack,text,flavor\nFlying Carpet,1,x,Flying is easy.\n"
    return api.load(deck(tmp_path_factory.mktemp("words"), "- text: x", table, game=WORDS))


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("{R}, {R}{R}{R}", "[red], [two][red]"),
        ("ONE TWO", "TWO THREE"),
        ("fire Fire firefly :fire: 2fire a\\nfire", "flame Fire firefly :fire: 2flame a\\nflame"),
        ('<span color="fire">fire</span>', '<span color="fire">flame</span>'),
        ("⚔ ⚔\ufe0f :atk:", "swords swords strike"),
        ("CARDNAME's turn", "Flying Carpet's turn"),
        ("Flying. Lose Flying.", "<b>Flying</b>. <i>(Costs [red] to block.)</i> Lose <b>Flying</b>."),
        ("Flying *(Mine.)*", "<b>Flying</b> *(Mine.)*"),
        ("Poison 2", '<span color="#008000"><b>Poison 2</b></span> <i>(Deal 2.)</i>'),
        ("Cure Poison", 'Cure <span color="#008000"><b>Poison</b></span>'),
        ("Attack twice", "<i>Attack</i> twice"),
        ("Attack", "Attack"),
        ("Flying Carpet", "Flying Carpet"),
        ("Tap Flying Carpet.\nFlying is easy.", "Tap Flying Carpet.\nFlying is easy."),
    ],
)
def test_what_prints(loaded, typed, printed):
    (item,) = loaded.components["cards"].items
    assert printed_text(loaded, typed, loaded.printed_scope(loaded.seatings), item) == printed


@given(st.text("{}[]+|^$. "), st.permutations("{}[]+|^$."))
def test_nothing_is_replaced_twice(text, others):
    swaps = dict(zip("{}[]+|^$.", others, strict=True))
    replacements = Replacements({typed: Phrase(new) for typed, new in swaps.items()}, {})
    assert "".join(part.text for part in replacements.stretches(text, {})) == text.translate(str.maketrans(swaps))


def test_rows_with_the_same_text_keep_their_own_names(tmp_path):
    table = "title,text\nAce,Tap CARDNAME {R}\nKing,Tap CARDNAME {R}\n"
    assert Card(deck(tmp_path, "- text: '{{ text }}'", table, game=WORDS)).words() == "TapAce[red]TapKing[red]"


def test_rulebook_glossary_tooltips_and_checks(tmp_path):
    rulebook = """
        # Rules

        Pay {R} or ONE to :atk:, as `{R}` shows. CARDNAME has Flying.

        {% for card in cards %}Quoted: {{ card.text }}{% endfor %}

        {{ glossary(cards, pictures=false) }}
    """
    settings = WORDS + "rulebook: rulebook.md\nchecks:\n  - count(cards, text='CARDNAME is ONE. Poison 3') == 1\n"
    folder = deck(tmp_path, "- text: '{{ text }}'", "name,text\nImp,CARDNAME is ONE. Poison 3\n", game=settings)
    text = Pdf(build(write(folder, {"rulebook.md": rulebook})) / "rulebook.pdf").text()
    assert "Pay [red] or TWO to strike, as {R} shows. CARDNAME has Flying." in text
    assert text.count("Imp is TWO. Poison 3 (Deal 3.)") == 2
    run_json("check", folder)
    saved = json.loads(api.export(folder, tmp_path / "tts", to="tts", dpi=20).files[-1].path.read_text("utf-8"))
    assert saved["ObjectStates"][0]["Description"] == "Imp is TWO. Poison 3 (Deal 3.)"


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ("replace: { Ace: '{{ nmae }}' }", "unknown-column"),
        ("replace: { Ace: [1] }", "bad-value"),
        ("replace: { ' ': x }", "bad-name"),
        ("replace: { Ace: x }\nkeywords: { Ace: y }", "bad-name"),
        ("keywords: { Ace: { color: gren } }", "bad-value"),
    ],
)
def test_mistakes(tmp_path, settings, code):
    (found,) = errors(deck(tmp_path, "- text: '{{ name }}'", game=settings))
    assert (found["code"], found["file"]) == (code, "game.yaml")


def test_no_entry_is_found_inside_an_icon_after_a_number_or_a_typed_line_break():
    replacements = Replacements({"coin": Phrase("gold", Place("game.yaml"))}, {})
    printed = "".join(stretch.text for stretch in replacements.stretches(r"2:coin:\n:coin: coin", {}))
    assert printed == r"2:coin:\n:coin: gold"
