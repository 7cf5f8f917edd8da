"""`--only` by a column's value, and the numbers of designs, which it must not change."""

import pytest

from support import Card, Pdf, build, deck, problems, run_json, write

TABLE = "name,faction,cost,count\nA,Red,1,2\nCut,Red,1,0\nB,Blue,2,1\nC,Red,2,1\ncost=1,,3,1\n"
NUMBERED = "- text: '{{ name }}:{{ design.number }}of{{ design.total }};'"


@pytest.mark.parametrize(
    ("choices", "printed"),
    [
        ([], "A:1of4;A:1of4;B:2of4;C:3of4;cost=1:4of4;"),
        (["faction=Red"], "A:1of4;A:1of4;C:3of4;"),
        (["cards:Faction = blue"], "B:2of4;"),
        (["cost=2.0", "faction="], "B:2of4;C:3of4;cost=1:4of4;"),
        (["cards:cost=1"], "cost=1:4of4;"),
    ],
)
def test_only(tmp_path, choices, printed):
    flags = [word for choice in choices for word in ("--only", choice)]
    assert Card(deck(tmp_path, NUMBERED, TABLE), *flags).words() == printed


def test_only_for_a_lone_table(tmp_path):
    table = write(tmp_path, {"list.csv": "name,faction\nImp,Red\nEel,Blue\n"}) / "list.csv"
    text = Pdf(build(table, "--only", "faction=Blue") / "components.pdf").text()
    assert ("Eel" in text, "Imp" in text) == (True, False)


@pytest.mark.parametrize(("choice", "meant"), [("facton=Red", "faction"), ("cards:faction=Bleu", "Blue")])
def test_a_slip_gets_a_hint(tmp_path, choice, meant):
    (found,) = problems(run_json("count", deck(tmp_path, NUMBERED, TABLE), "--only", choice, status=2))
    assert f'"{meant}"' in found["hint"]


def test_numbers_are_steady_under_players(tmp_path):
    table, where = "name,least\nA,3\nB,2\n", "where: players >= least"
    game = deck(tmp_path, "- text: '{{ name }}{{ design }}'", table, where, "players: 2..3")
    assert Card(game, "--players", 2).words() == "B2/2"


@pytest.mark.parametrize(
    ("table", "game"), [("name,design\nA,mine\n", ""), ("name\nA\n", "parameters: {design: mine}")]
)
def test_a_game_keeps_its_own_design(tmp_path, table, game):
    assert Card(deck(tmp_path, "- text: '{{ design }}'", table, game=game)).words() == "mine"
