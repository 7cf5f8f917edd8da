"""The part that each column is guessed to play, and the ways to correct it."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from punchboard import api
from punchboard.game.columns import PARTS
from punchboard.game.header_words import as_label
from support import problems, run_json, write


def parts(folder, table, *flags):
    write(folder, {"cards.csv": table})
    (cards,) = run_json("count", folder / "cards.csv", *flags)["components"]
    return " ".join(column["part"] for column in cards["columns"])


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("name,title\nfire_bolt,Fire Bolt\nice_wall,Ice Wall", "hidden name"),
        ("Name,Title\nAda Byron,Countess\nBo Diddley,King", "name value"),
        ("key,Hero,Does\nab_1,Ann,Draws two cards.\nab_2,Bob,Gains a coin.", "id name text"),
        ("Set name,Spell name,Text\nCore,Spark,Hit.\nCore,Gust,Push.", "value name text"),
        ("Name,Top action,Bottom action\nA,Move 2.,Hit 1.\nB,Heal.,Run.", "name text text"),
        ("Name,Effect type,Effect,Effect cost\nA,Quick,Draw a card.,1\nB,Slow,Gain a coin.,2", "name value text value"),
        ("Name,effect,description\nA,draw_2,Draw two cards.\nB,gain_1,Gain a coin.", "name hidden text"),
        ("Name,text_en,text_fr\nA,Draw a card.,Piochez.\nB,Gain a coin.,Gagnez.", "name text hidden"),
        ("Name,Upright,Reversed\nFool,You begin.,You stumble.\nSun,You shine.,You burn.", "name text text"),
        ("Name,Status\nA,done\nB,WIP", "name hidden"),
        ("Name,Status\nA,Poisoned\nB,Stunned", "name value"),
        ("Name,Note\nDo,C\nRe,D", "name value"),
        ("Name,Designer notes,Art prompt\nA,nerf it,a fox at dusk\nB,,an owl", "name hidden hidden"),
        ("Name,Cost,Text\nA,{R}{G},[fire] Hit.\nB,{2},{T}: Draw.", "name cost text"),
        ('Name,data,css\nA,"{""hp"": 1}",font-size: 9px\nB,[],color: #fff;', "name hidden hidden"),
        ("Name,sound,onPlay\nA,sfx/a.ogg,draw(2)\nB,sfx/b.ogg,hit(1)", "name hidden hidden"),
        ("Name,made\nA,2026-01-02 10:00\nB,2026-01-03 11:00", "name hidden"),
        ("Name,frame,portrait,Back\nA,f.png,a.png,x.png\nB,f.png,b.png,y.png", "name hidden art back"),
        ("Name,Image,Image zoom\nA,a.png,2\nB,b.png,", "name art hidden"),
        ("Name,text_color,accent\nA,#000000,#aa0000\nB,#ffffff,#00aa00", "name hidden color"),
        ("Name,Card,Text\nA,#001,Hit.\nB,#002,Run.", "name value text"),
        ("Name,Art\nA,a wolf howling at the moon on a hill\nB,an old woman by the fire at night", "name hidden"),
        ("id,deck_id,Name,Deck\n1,7,A,Core\n2,7,B,Core", "id hidden name type"),
        (",Text,Cost\nWolf,Bite.,1\nBear,Maul.,2", "name text cost"),
        ("Question,Answer\nWhat is two and two?,Four\nWho wrote it all?,Ann", "text name"),
        ("Name,Version,Est. turns,Per coin\nA,0.3.0,2,6.666667\nB,v2,3,1.5", "name hidden hidden hidden"),
        ("name,Title\n0,Ann\n1,Bob", "hidden name"),
        ("Name,Artist\nA,Bo\nB,Bo\nC,Bo\nD,Bo", "name hidden"),
        ("Name,Artist\nA,Bo\nB,Cy\nC,Bo\nD,Di", "name value"),
        ("Name,Version\nA,Foil\nB,Plain", "name value"),
        ("Name,look\nA,{ color: black }\nB,{ background: #f9a54d }", "name hidden"),
        ("Name,text_layout,Snark\nA,top_text,So it goes.\nB,low_text,Oh well.", "name hidden flavor"),
        ("cardtitle,cardcolor,iconcolor\nA,dark_one,#000000\nB,pale_one,gold_ink", "name hidden hidden"),
        ("Name,x,y,scale\nA,1,2,3\nB,4,5,6", "name hidden hidden hidden"),
        ("Name,x,y\nA,1,2\nB,4,5", "name value value"),
        ("Name,Face\nTwo,0\nSix,-\nTen,none\nKing,king.png", "name art"),
        ("Name,GameIcon\nA,anvil\nB,crown", "name icon"),
        ("Name,Stem\nFire Bolt,fire_bolt\nIce,ice\nOld Oak,old-oak", "name hidden"),
        ("LP,Typ karty,Nazwa,Efekt dobry\n1,Ruch,Bieg,+1 pole\n2,Ruch,Skok,+2 pola", "id type name text"),
        ("Nom,Type de carte,Nombre dans le jeu\nRoi,Noble,2\nFou,Valet,3", "name type count"),
        ("Name,Duel name,Duel text\nA,Feint,Draw a card.\nB,Lunge,Gain a coin.", "name text text"),
        ("Base,,,v2\ncardNumber,cardName,cardYear,cardText\n1,Ann,1999,Hit.\n2,Bob,2001,Run.", "id name value text"),
        ("3,J,Bread,1\n1,J,Bread,2\n2,M,Rope,1\n1,M,Rope,3\n2,Z,Knife,1", "value value name value"),
    ],
)  # fmt: skip
def test_the_guess(tmp_path, table, expected):
    assert parts(tmp_path, table) == expected


@pytest.mark.parametrize(
    ("header", "label"),
    [("buyCost", "Buy cost"), ("power_delta", "Power delta"), ("maxHP", "Max HP"), ("hp", "HP"), (":deck", "Deck"),
     ("Hit Points", "Hit Points"), ("d6", "D6"), ("VP", "VP")],
)  # fmt: skip
def test_labels_read_as_words(header, label):
    assert as_label(header) == label


TABLE = "Name,Alias,Text,Notes,Amount,N\nA,Ant,Bite.,weak,3,1\nB,Bee,Sting.,fine,2,4"


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ([], "name value text hidden count value"),
        (["--column", "name=alias"], "value name text hidden count value"),
        (["--column", "text=Notes", "--column", "text=Text"], "name value text text count value"),
        (["--hide", "Alias", "--hide", "F", "--column", "value=Notes"], "name hidden text value count hidden"),
        (["--column", "count=N"], "name value text hidden value count"),
        (["--column", "cost=Amount"], "name value text hidden cost value"),
        (["--column", "text=none"], "name value value hidden count value"),
    ],
)
def test_flags_correct_it(tmp_path, flags, expected):
    assert parts(tmp_path, TABLE, *flags) == expected


@pytest.mark.parametrize(
    ("flags", "hint"),
    [(["--column", "title=Name"], "parts"), (["--column", "Name"], "name=Title"), (["--hide", "Ntoes"], '"Notes"'),
     (["--column", "name=Text", "--hide", "Text"], "keep one"),
     (["--column", "art=Name", "--column", "art=Text"], "once")],
)  # fmt: skip
def test_a_wrong_flag_is_wrong_usage(tmp_path, flags, hint):
    (error,) = problems(run_json("count", write(tmp_path, {"c.csv": TABLE}) / "c.csv", *flags, status=2))
    assert hint in error["hint"]


def test_columns_in_game_yaml(tmp_path):
    game = "components:\n  cards:\n    data: c.csv\n    columns:\n      count: N\n      name: {}\n"
    write(tmp_path, {"c.csv": TABLE, "game.yaml": game.format("Alias")})
    assert run_json("count", tmp_path, "--only", "cards:Bee")["pieces"] == 4
    write(tmp_path, {"game.yaml": game.format("Alais")})
    (error,) = problems(run_json("count", tmp_path, status=1))
    assert (error["line"], error["hint"]) == (6, 'did you mean "Alias"?')


def test_a_better_title_does_not_rename_a_card_for_its_rules(tmp_path):
    table = "Card,Display name\nstormLate,Storm\ncalmEarly,Calm"
    write(tmp_path, {"c.csv": table, "game.yaml": "components:\n  cards:\n    data: c.csv\n"})
    assert [item.name for item in api.load(tmp_path).components["cards"].items] == ["Storm", "Calm"]
    write(tmp_path, {"rules.py": ""})
    cards = api.load(tmp_path).components["cards"]
    assert [item.name for item in cards.items] == ["stormLate", "calmEarly"]
    assert [column.header for column, part in cards.parts.items() if part == "name"] == ["Display name"]


HEADERS = ["name", "Title", "id", "Text", "line1", "Notes", "Art", "Icon", "Back", "color", "Cost", "x", "", "#", "_p"]
CELLS = ["", "1", "Ann", "a_b", "Draw a card.", "a.png", "#123456", "yes", "x", "[]", "{", "http://a/b", "火"]


@given(st.data())
def test_every_column_gets_one_part_and_few_parts_are_shared(tmp_path_factory, data):
    headers = data.draw(st.lists(st.sampled_from(HEADERS), min_size=2, max_size=7, unique=True))
    row = st.lists(st.sampled_from(CELLS), min_size=len(headers), max_size=len(headers))
    csv.writer(text := io.StringIO()).writerows([headers, *data.draw(st.lists(row, min_size=1, max_size=4))])
    path = write(tmp_path_factory.mktemp("list"), {"c.csv": text.getvalue().encode()}) / "c.csv"
    (cards,) = api.load(path, header=1).components.values()
    assert set(cards.parts) == set(cards.table.columns) and set(cards.parts.values()) <= set(PARTS)
    single = [part for part in cards.parts.values() if part not in ("text", "value", "hidden")]
    assert len(single) == len(set(single))
