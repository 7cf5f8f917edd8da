"""Text that continues on a further card, and text of one size across a deck."""

import json
import re
from pathlib import Path

import pytest

from punchboard.game.loading import LoadOptions
from punchboard.kit.plan import KitOptions
from punchboard.preview.snapshot import GameSnapshot, Subject
from support import Card, Pdf, build, deck, errors, run_json, write

BOX = '- { text: "{{ name }}", box: [5, 5, 50, 6] }\n- { text: "{{ text }}", box: [5, 12, 50, 20], KEYS }\n'


def numbered(words):
    return " ".join(f"w{number:03}" + "." * (number % 10 == 9) for number in range(words))


def ritual(folder, words=420, game=""):
    table = f"Name,Text,Flavor,Count\nSpark,Deal 1.,,1\nRitual,{numbered(words)},Endless,2\n"
    settings = f"{game}\ncomponents:\n  cards: {{ data: cards.csv, overflow: continue, back: stripes }}\n"
    return write(folder, {"game.yaml": settings, "cards.csv": table})


def test_the_hint_names_both_ways_on(tmp_path):
    (error,) = errors(write(tmp_path, {"cards.csv": f"Name,Text\nRitual,{numbered(420)}\n"}) / "cards.csv")
    assert "--draft" in error["hint"] and "overflow: continue" in error["hint"]
    assert "punchboard new DIR --from TABLE" in error["hint"]  # A lone table has no game.yaml yet.


def test_the_automatic_card_continues_and_every_output_agrees(tmp_path):
    game = ritual(tmp_path, game="checks: [{ name: Three are dealt, expect: count(cards) == 3 }]")
    text = Pdf(build(game) / "components.pdf").text(0)
    assert sorted(re.findall(r"w\d{3}", text)) == sorted(f"w{number:03}" for number in range(420) for _ in "12")
    assert [text.count(words) for words in ("Ritual", "(1/2)", "(2/2)", "Endless")] == [4, 2, 2, 2]
    assert re.search(r"w\d\d9\. \(1/2\)", text) and "Endless (2/2)" in text

    (counted,) = run_json("count", game)["components"]
    assert (counted["designs"], counted["pieces"]) == (2, 5)
    assert run_json("count", game, "--only", "cards:Ritual")["pieces"] == 4
    shown = GameSnapshot(Subject(str(game), LoadOptions(), KitOptions()), 1)
    assert [piece.item.name for piece in shown.pieces.values()] == ["Spark", "Ritual", "Ritual (2/2)"]
    assert all(len(shown.sides(key).faces) == 2 and not shown.sides(key).diagnostics for key in shown.pieces)

    files = run_json("export", game, "--to", "tts", "--dpi", "72", "-o", tmp_path / "tts")["files"]
    stacks = json.loads(Path(files[-1]["path"]).read_text("utf-8"))["ObjectStates"]
    assert [len(stack["DeckIDs"]) for stack in stacks] == [3, 2]


def test_only_the_card_whose_words_changed_is_reprinted(tmp_path):
    game = ritual(tmp_path)
    run_json("build", game)
    run_json("printed", game)
    assert run_json("build", game, "--changed", "--bleed", "3")["changes"][0]["print"] == []
    table = game / "cards.csv"
    table.write_text(table.read_text().replace("w415", "w999"))
    (changes,) = run_json("build", game, "--changed")["changes"]
    assert [(entry["name"], entry["copies"]) for entry in changes["print"]] == [("Ritual (2/2)", 2)]


@pytest.mark.parametrize(
    "keys", ["", "bullets: true", "hyphenate: en", "same_size: true", "flow_around: [top-left, 9, 9]"]
)
def test_a_template_loses_no_word_however_many_cards_it_takes(tmp_path, keys):
    table = f'name,text\nAce,"{numbered(130).replace(". ", ".<br>- ")}"\n'
    page = Card(deck(tmp_path, BOX.replace("KEYS", keys), table, "overflow: continue"))
    assert re.findall(r"w\d{3}", page.text()) == [f"w{number:03}" for number in range(130)]
    cards = page.text().count("Ace")
    assert cards > 2 and re.findall(r"\((\d+)/(\d+)\)", page.text()) == [
        (str(at + 1), str(cards)) for at in range(cards)
    ]


@pytest.mark.parametrize("text", ["W" * 80 + " and more", numbered(3000)], ids=["wide word", "too many cards"])
def test_what_continuing_cannot_help_is_still_an_error(tmp_path, text):
    (error,) = errors(deck(tmp_path, BOX.replace("KEYS", ""), f"name,text\nAce,{text}\n", "overflow: continue"))
    assert error["code"] == "text-overflow" and "overflow: continue" not in error["hint"]


def test_same_size_is_that_of_the_fullest_card_whichever_are_built(tmp_path):
    table = f"name,text\nAce,H\nTwo,H {numbered(45)}\n"

    def heights(keys, *flags):
        page = Card(deck(tmp_path, BOX.replace("KEYS", keys), table), *flags)
        return [letter.size[1] for letter in page.find("H")]

    short, long = heights("")
    assert short > long * 1.1
    assert heights("same_size: true") == pytest.approx([long, long], abs=0.01)
    assert heights("same_size: true", "--only", "cards:Ace") == pytest.approx([long], abs=0.01)
