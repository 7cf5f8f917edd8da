"""Sentences become ordinary game.yaml, mean what they say, and read back as they were."""

import csv
import io
import operator
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from punchboard import api
from punchboard.diagnostics import Problem
from punchboard.editor import odds_choices, odds_forms
from punchboard.editor.box_settings import settings_in
from punchboard.editor.odds_sentences import SENTENCES
from punchboard.edits import yaml_text
from punchboard.game.loading import bundled_games
from punchboard.language.values import variable_name
from support import write

AWKWARD = [
    "it's",
    'say "hi"',
    "\\",
    "a\\'b\"",
    "{{ 1 }}",
    "}}",
    "#1",
    "a: b",
    "é",
    "名前",
    "🂡",
    "yes",
    "007",
    "1e3",
    "-0",
]
HEADERS = ["Hit Points", "2nd cost", "in", "if", "None", "self", "item", "class", "Coût (€)", "名前", "a'b", "players"]
texts = st.sampled_from(AWKWARD) | st.text(max_size=8) | st.integers(-99, 99).map(str)
numbers = st.integers(-99, 99).map(str) | st.sampled_from(["2.5", "0.125"])
columns = (st.sampled_from(HEADERS) | st.text(max_size=6)).map(variable_name).filter(bool)


def filters_of(tests, values):
    return st.fixed_dictionaries({"column": columns, "test": st.sampled_from(tests), "values": values})


filters = st.lists(
    filters_of(["==", "!="], st.lists(texts, min_size=1, max_size=3))
    | filters_of(["contains"], st.lists(texts, min_size=1, max_size=1))
    | filters_of(["<", "<=", ">", ">="], st.lists(numbers, min_size=1, max_size=1))
    | filters_of(["number"], st.just([])),
    max_size=3,
)
bounds = st.fixed_dictionaries(
    {"sign": st.sampled_from(["==", "!=", "<", "<=", ">", ">="]), "amount": numbers}
) | st.fixed_dictionaries({"sign": st.just("between"), "amount": numbers, "upper": numbers})
zones = st.sampled_from(["deck", "hand", "défausse"])
owners = st.sampled_from(["player", "team"])
PARTS = {
    **dict.fromkeys(["zone", "extra", "boxed", "owned", "place", "target", "name"], zones),
    **dict.fromkeys(["bound", "percent", "seats"], bounds),
    **dict.fromkeys(["pieces", "some"], filters.filter(bool)),
    **dict.fromkeys(["column", "number"], columns),
    **dict.fromkeys(["whose", "times", "seat"], owners),
    **dict.fromkeys(["chance", "goal"], st.sampled_from(["below 5%", "2..4"])),
    "amount": st.sampled_from(["3", "all", "12 // team_size"]),
    "figure": numbers | st.just("hand_size"),
    "zones": st.lists(zones, min_size=1, max_size=3),
    "measure": st.sampled_from(["total", "average", "lowest", "highest"]),
    "face": st.sampled_from(["up", "down"]),
    "switch": st.just("yes"),
    "words": st.just("2d6"),
    "prose": st.sampled_from(["Take: one", "#1 'a'"]),
}
OFFERED = [(section, each) for section, own in SENTENCES.items() for each in own if each.label]


@pytest.mark.parametrize(("section", "sentence"), OFFERED, ids=[f"{section}-{each.name}" for section, each in OFFERED])
@settings(max_examples=8, deadline=None, derandomize=True)
@given(data=st.data())
def test_what_a_sentence_writes_reads_back_as_the_same_sentence(section, sentence, data):
    slots = re.findall(r"\{(\w+):(\w+)\}", " ".join([sentence.words, *sentence.clauses]))
    parts = data.draw(st.fixed_dictionaries({slot: PARTS[control] for slot, control in slots}))
    text = yaml_text.insert("title: T\n", (section,), 0, odds_forms.write(section, sentence.name, parts))
    assert odds_forms.read(section, settings_in(text, "game.yaml")[section][0]) == (sentence, parts, {})


@settings(max_examples=20, deadline=None, derandomize=True)
@given(
    header=st.sampled_from(HEADERS),
    cells=st.lists(st.sampled_from([*AWKWARD[:11], "3", "2.5"]), min_size=1, max_size=6),
    test=st.sampled_from([("==", operator.eq), ("!=", operator.ne), ("contains", operator.contains)]),
)
def test_a_filter_on_any_header_and_value_keeps_the_right_cards(tmp_path_factory, header, cells, test):
    table = io.StringIO()
    csv.writer(table).writerows([["Name", header], *([f"Card {index}", cell] for index, cell in enumerate(cells))])
    text = "players: 2\ncomponents:\n  cards: { data: { file: cards.csv, separator: ',', decimal: . } }\n"
    folder = write(tmp_path_factory.mktemp("game"), {"game.yaml": text, "cards.csv": table.getvalue()})
    column = odds_choices.describe(api.load(folder))["columns"]["cards"][1]
    chosen = [{"column": column["name"], "test": test[0], "values": [cells[0]]}]
    assert cells[0] in dict(column["values"])
    step = odds_forms.write("setup", "move", {"amount": "all", "from": "cards", "to": "pile", "where": chosen})
    text = yaml_text.insert(text, ("setup",), 0, step)
    for zones, kept in ("pile", []), ("pile", chosen), ("cards", chosen):
        question = odds_forms.write("questions", "how-many", {"zone": zones, "filters": kept})
        text = yaml_text.insert(text, ("questions",), 9, question)
    result = api.simulate(write(folder, {"game.yaml": text}), runs=1)
    expected = sum(test[1](cell, cells[0]) for cell in cells)
    assert [answer.mean for answer in result.seatings[0].answers] == [expected, expected, 0]


def test_the_usual_question_is_written_as_the_manual_writes_it():
    land = [{"column": "type", "test": "==", "values": ["Land"]}]
    parts = {"zone": "hand", "each": "player", "filters": land, "bound": {"sign": ">=", "amount": "1"}}
    assert odds_forms.write("questions", "holds", parts) == {"ask": "count(hand, type='Land') >= 1", "each": "player"}


@pytest.mark.parametrize(
    "ask",
    [
        "count(hand) + 1 > 2",
        "count(hand, 'cost > 1 or cost < 0') > 2",
        "count(hand, cost=range(2)) > 2",
        "count(hand, foil=true) > 2",
        "count(hand, 'foil') > 2",
        "count(hand, *more) > 2",
        "count(hand[:3]) > 2",
        "count(hand) > 0.00000001",
        "1 < count(hand) < 3",
        "total(hand, 'attack + health') > 2",
        "total(hand, '-cost')",
        "longest_run(hand, 'rank', 'suit') >= 3",
        "not count(hand)",
        "count(hand",
        "",
    ],
)
def test_an_expression_that_says_more_than_a_sentence_fits_none(ask):
    assert odds_forms.read("questions", {"ask": ask}) is None


def test_a_change_leaves_the_other_keys_and_their_spelling_alone():
    old = {"deal": 2, "from": "Main Deck", "to": "bag", "where": 'type=="Alien"', "if": "player <= aliens", "text": ""}
    sentence, parts, others = odds_forms.read("setup", old)
    assert others == {"if": "player <= aliens", "text": ""}
    assert odds_forms.write("setup", sentence.name, parts | {"amount": "3"}, old) == old | {"deal": "3"}


@pytest.mark.parametrize("amount", ["", "two words", "1) or count(deck", "1e9"])
def test_an_amount_that_is_no_number_is_refused(amount):
    with pytest.raises(Problem, match="is not a number"):
        odds_forms.write("checks", "count", {"zone": "deck", "filters": [], "bound": {"sign": "==", "amount": amount}})


@pytest.mark.parametrize("game", bundled_games())
def test_saving_a_bundled_games_entry_unchanged_changes_nothing(game):
    found = settings_in((bundled_games()[game] / "game.yaml").read_text("utf-8"), "game.yaml")
    waiting, fitted = [(section, entry) for section in SENTENCES for entry in found.get(section, [])], 0
    for section, entry in waiting:
        if reading := odds_forms.read(section, entry):
            waiting += [(section, step) for step in entry.get(reading.sentence.holds, [])]
            written = odds_forms.write(section, reading.sentence.name, reading.parts, entry)
            assert written == odds_forms.in_full(section, entry)
            fitted += 1
    assert fitted
