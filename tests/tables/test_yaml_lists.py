import json

import pytest

from punchboard.diagnostics import Place
from punchboard.game.loading import load_game
from punchboard.language.values import BLANK


@pytest.mark.parametrize(
    "text",
    [
        "- {name: Scout, count: 3}\n- {Name: Knight, COUNT: 2}",
        "cards:\n- {name: Scout, count: 3}\n- {name: Knight, count: 2}",
        "title: My deck\nunits:\n- {name: Scout, count: 3}\n- {name: Knight, count: 2}",
        "Scout: {count: 3}\nKnight: {count: 2}",
        "units:\n  Scout: {count: 3}\n  Knight: {count: 2}",
        "Scout: 3\nKnight: 2",
        "- Scout: 3\n- Knight: 2",
        "- Scout: {count: 3}\n- Knight: {count: 2}",
        '[{"name": "Scout", "count": 3}, {"name": "Knight", "count": 2}]',
        '// My deck\n[{"name": "Scout", "count": 3},\n  // too strong?\n{"name": "Knight", "count": 2}]',
        '{"Name": ["Scout", "Knight"], "Qty": ["3", "2"], "Wood": [null, "1"]}',
        '{"name": {"0": "Scout", "1": "Knight"}, "count": {"0": 3, "1": 2}}',
    ],
)
def test_shapes_of_one_table(read, text):
    result = read(text, "cards.YML")
    assert (result.column("name"), result.counts, result.problems) == (["Scout", "Knight"], [3, 2], [])


def test_long_lists_of_texts_are_piles_and_short_ones_are_lines(read):
    piles = {"truths": [f"Truth {n}?" for n in range(12)], "dares": [f"Dare {n}!" for n in range(12)]}
    result = read(json.dumps(piles), "cards.json")
    assert result.column("name") == piles["truths"] + piles["dares"]
    assert result.column("group") == ["truths"] * 12 + ["dares"] * 12
    assert read("Scout: [Look, Hide]\nKnight: [Ride, Hit]", "cards.yml").column("name") == ["Scout", "Knight"]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("- Scout\n- Wanted: a thief\n- Null\n- no", [["Scout"], ["Wanted: a thief"], ["Null"], ["no"]]),
        ("name: Scout\ntext: Look.", [["Scout", "Look."]]),
        ("s1: {name: Scout}\ns2: {name: Spy}", [["s1", "Scout"], ["s2", "Spy"]]),
        ("hits: [{name: Jab}]\nguards: [{name: Duck}]", [["Jab", "hits"], ["Duck", "guards"]]),
        ("- {name: A, tags: [red, big]}", [["A", "red, big"]]),
        ("- {name: A, steps: [Draw 1., Rest.]}", [["A", "Draw 1.\nRest."]]),
        ("- {name: A, cost: {wood: 1, ore: 2}}", [["A", "wood: 1, ore: 2"]]),
    ],
)
def test_nothing_is_lost(read, text, shown):
    assert read(text, "cards.yaml").shown == shown


def test_optional_keys_numbers_and_places(read):
    result = read("- name: A\n  cost: 1.250\n- name: B\n  count: two\n  text: ~", "cards.yaml")
    assert result.column("cost")[0] == 1.25
    assert result.column("cost")[1] is result.column("text")[1] is BLANK
    assert result.problems == ["bad-count"]
    assert result.one("bad-count").place == Place("cards.yaml", 4, 10)


def test_a_repeated_key_is_a_warning(read):
    assert read("- name: A\n  name: B", "cards.yaml").one("repeated-key").severity == "warning"


def test_aliases_cannot_blow_up(read):
    text = f"- name: &a {'x' * 100_000}\n- name: [{'*a, ' * 1000}]"
    assert read(text, "cards.yaml").problems == ["too-large"]


def load(folder, source):
    (folder / "game.yaml").write_text(f"format: 1\ntitle: Test\ncomponents:\n  cards:\n    {source}\n")
    return load_game(folder)


def test_items(tmp_path):
    game = load(tmp_path, "items: [{ name: Scout, qty: 3 }, { name: Knight }]")
    assert [(item.name, item.row.count) for item in game.components["cards"].items] == [("Scout", 3), ("Knight", 1)]
    assert not game.diagnostics


def test_combine(tmp_path):
    game = load(tmp_path, "combine: { suit: [red, blue], rank: [A, 2..3] }")
    rows = [tuple(row.values.values()) for row in game.components["cards"].table.rows]
    assert rows == [(suit, rank) for suit in ("red", "blue") for rank in ("A", 2, 3)]
    assert not game.diagnostics


def test_settings_under_data(tmp_path):
    (tmp_path / "cards.txt").write_bytes("Août:1.500:4\n".encode("cp850"))
    settings = 'encoding: dos, separator: ":", header: none, decimal: comma, count: column_3'
    game = load(tmp_path, f"data: {{ file: cards.txt, {settings} }}")
    [row] = game.components["cards"].table.rows
    assert (list(row.values.values()), row.count) == (["Août", 1500, 4], 4)
    assert not game.diagnostics


@pytest.mark.parametrize("setting", ["encoding: rot13", "separator: words", "header: -1", "decimal: x"])
def test_bad_settings(tmp_path, setting):
    (tmp_path / "cards.csv").write_text("Name\nScout\n")
    [found] = load(tmp_path, f"data: {{ file: cards.csv, {setting} }}").diagnostics
    assert (found.code, found.place.line) == ("bad-value", 5)


@pytest.mark.parametrize("indent", [None, 2, "\t"])
@pytest.mark.parametrize("name", ["cards.json", "cards.txt"])
def test_json(read, indent, name):
    cards = [{"name": "Fox 🦊", "text": "C:\\ud83d\\udc00 / é", "count": 2}, {"name": "Owl", "text": None, "count": 3}]
    result = read(json.dumps({"version": 1, "cards": cards}, indent=indent), name)
    assert (result.shown, result.problems) == ([["Fox 🦊", cards[0]["text"], "2"], ["Owl", "", "3"]], [])


def test_a_colon_in_a_pile_of_texts_makes_no_column(read):
    white, black = (
        [f"Thing {n}." for n in range(12)],
        ["Why?", "Coming soon: a film.", "How?", "Coming soon: a play.", "Who?"],
    )
    text = "white:\n" + "".join(f"- {line}\n" for line in white) + "black:\n" + "".join(f"- {line}\n" for line in black)
    result = read(text, "cards.yml")
    assert (result.names, result.column("name")) == (["name", "group"], white + black)
