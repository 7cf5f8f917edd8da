"""`tables:`, `lookup` and `computed:`, as faces, checks, setups and rules.py see them."""

import json

import pytest

from punchboard import api
from punchboard.playtest.runs.spreading import files_to_send
from support import Card, deck, errors, run_json, write

FACTIONS = "Name,Motto,Motto@fr,Bonus,Count\nRed,Burn,Brûle,2,0\nBlue,Flow,Coule,5,many\n"
UNITS = "name,faction,attack,defence,count\nImp,Red,1,2,3\nEel, blue ,4,6,1\nOx,,7,,1\n"
COMPUTED = "power: attack + defence, motto: 'lookup(factions, name=faction).motto', strong: power > 5"


def game(folder, computed=COMPUTED, units=UNITS, more="", template="- text: '{{ name }}={{ power }}{{ motto }}'"):
    write(folder, {"factions.csv": FACTIONS})
    return deck(folder, template, units, f"computed: {{ {computed} }}", f"tables: {{ factions: factions.csv }}\n{more}")


def column(folder, name, **options):
    loaded = api.load(folder, **options)
    assert not loaded.report().failed, loaded.diagnostics
    return [str(item.values[name]) for item in loaded.components["cards"].items]


def test_faces_see_computed_columns_and_the_table_is_not_printed(tmp_path):
    assert Card(game(tmp_path)).words() == "Imp=3Burn" * 3 + "Eel=10FlowOx=7"


def test_checks_and_setups_see_them(tmp_path):
    more = """\
players: 2
checks:
  - total(cards, 'power') == 3 * 3 + 10 + 7
  - count(cards, strong=true) == 2
  - lookup(cards, name='Imp').power == 3
  - factions | length == 2 and lookup(factions, bonus=5.0).count == 'many'
setup:
  - { move: all, from: cards, to: elite, where: strong }
questions:
  - { name: Power, ask: "total(elite, 'power')", expect: 17..17 }
"""
    folder = game(tmp_path, more=more)
    assert [found for found in api.check(folder).diagnostics if found.severity != "note"] == []
    assert '"mean": 17' in json.dumps(run_json("simulate", folder, "--runs", 5))


def test_rules_see_them(tmp_path):
    rules = """
        def turn(table, ask):
            assert sorted(card.power for card in table.cards) == [3, 3, 3, 7, 10]
            assert sorted(card.name for card in table.cards if card.strong) == ["Eel", "Ox"]
            assert {card.motto for card in table.cards if card.name == "Imp"} == {"Burn"}
            table.end("Done", table.current)
    """
    folder = write(game(tmp_path, more="players: 2"), {"rules.py": rules})
    run_json("playtest", folder, "--games", 2, "--jobs", 1)
    assert "factions.csv" in files_to_send(api.load(folder))


def test_parameters_and_tables_in_game_yaml(tmp_path):
    settings = """
        tables: { rates: [{ kind: a, rate: 3 }, { kind: b, rate: 4 }] }
        parameters: { extra: 1, top: "{{ lookup(rates, kind='b').rate }}" }
        components:
          cards: { combine: { kind: [a, b] }, computed: { Full Price: "lookup(rates, kind=kind).rate * top + extra" } }
    """
    write(tmp_path, {"game.yaml": settings})
    assert column(tmp_path, "full_price") == ["13", "17"]
    assert column(tmp_path, "full_price", parameters={"extra": 10}) == ["22", "26"]


def test_text_follows_the_language_but_compares_as_written(tmp_path):
    folder = game(tmp_path)
    assert column(folder, "motto", language="fr") == ["Brûle", "Coule", ""]
    assert api.load(folder, language="fr").components["cards"].items[0].values["motto"] == "Burn"


def test_a_row_that_is_not_printed_may_hold_anything(tmp_path):
    assert column(game(tmp_path, units=UNITS + "Old,Grey,x,1,0\n"), "power") == ["3", "10", "7", ""]


@pytest.mark.parametrize(
    ("changes", "code", "said"),
    [
        ({"units": UNITS + "Elk,Rde,1,1,1\n"}, "missing-row", 'did you mean "Red"'),
        ({"units": UNITS + "Elk,Red,X,1,1\n", "computed": "power: attack + 1"}, "not-a-number", '"Elk": cannot'),
        ({"computed": "power: atack"}, "unknown-column", 'did you mean "attack"'),
        ({"computed": "power: 'lookup(factions, nam=faction).motto'"}, "unknown-column", "factions.csv"),
        ({"computed": "power: 'lookup(factions, faction)'"}, "bad-value", "name=faction"),
        ({"computed": "power: \"lookup(factions, name='Red')\""}, "bad-value", "choose a column"),
        ({"computed": "attack: attack + 1"}, "bad-name", "no column has"),
        ({"computed": "power: players", "more": "players: 2..3"}, "bad-value", "who is playing"),
        ({"more": "parameters: { factions: 2 }"}, "bad-name", "a table cannot"),
    ],
)
def test_mistakes(tmp_path, changes, code, said):
    found = errors(game(tmp_path, template="- text: '{{ name }}'", **changes))[0]
    assert found["code"] == code
    assert said in found["message"] + found["hint"]


def test_a_repeated_key_is_not_guessed_at(tmp_path):
    folder = write(game(tmp_path), {"factions.csv": FACTIONS + "red,Char,,1,1\n"})
    (found,) = errors(folder)
    assert (found["code"], found["file"], found["line"]) == ("ambiguous-row", "cards.csv", 2)


def test_a_game_may_have_its_own_lookup(tmp_path):
    template = """
        - text: '{% macro lookup(x) %}[{{ x }}]{% endmacro %}{{ lookup(name) }}'
        - { text: '{{ lookup }}', valign: bottom }
    """
    assert Card(deck(tmp_path, template, "name,lookup\nAce,mine\n")).words() == "[Ace]mine"
