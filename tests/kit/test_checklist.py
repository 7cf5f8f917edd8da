"""checklist.pdf is a guide to making the game."""

import re

import pytest
import yaml

from punchboard.kit.checklist_words import FOLDER
from support import GAMES, Pdf, build, run_json, write

TIMES = "\N{MULTIPLICATION SIGN}"


def checklist(folder, *flags):
    run_json("build", GAMES / "harbour", "-o", folder, *flags)
    return Pdf(folder / "checklist.pdf").text()


def test_it_lists_files_supplies_and_pieces(tmp_path):
    text = checklist(tmp_path, "--players", 3)
    pages = len(Pdf(tmp_path / "components.pdf"))
    assert re.search(
        rf"components.pdf Two-sided, flipped on the long edge, on {(pages + 1) // 2} sheets.*? {pages} pages", text
    )
    for words in [
        "for 3 players",
        "On A4 paper at 100%",
        "boards.pdf One-sided, on 5 sheets of card. 5 pages",
        "Ship 3 each for Red, Blue and Yellow. 9",
        "Six-sided die 2",
        "Bag One that you cannot see into. 1",
        f"components.pdf, sheets 1\N{EN DASH}2 (pages 1\N{EN DASH}4) Tea {TIMES}7 · Silk {TIMES}3 · Rum {TIMES}2 12",
        "2 blank spares 15",
        "1 of each: calm 1 · calm 2",
        "Hexagonal, 40 mm across the flats",
        "Joins from 4 sheets, 2 across and 2 down",
        "boards.pdf, sheet 5",
    ]:
        assert words in text


@pytest.mark.parametrize(
    ("flags", "said", "unsaid"),
    [
        ("--flip short --paper letter", ["short edge", "On Letter paper"], "long edge"),
        ("--backs fold", ["in half and glue"], "Two-sided"),
        ("--backs separate", ["backs.pdf One-sided"], "Two-sided"),
    ],
)
def test_it_follows_the_print_settings(tmp_path, flags, said, unsaid):
    text = checklist(tmp_path, *flags.split())
    assert all(words in text for words in said)
    assert unsaid not in text


def test_each_component_has_its_picture(tmp_path):
    text = "components:\n  a: { kind: token, front: red }\n  b: { kind: box, holds: a, front: red, back: none }"
    out = build(write(tmp_path, {"game.yaml": text, "templates/red.yaml": "background: red"}))
    assert len(Pdf(out / "checklist.pdf").fills(0, (255, 0, 0))) == 2


@pytest.mark.parametrize("paper", ["a5", "80 x 120"])
def test_a_long_list_runs_on_within_the_margins(tmp_path, paper):
    rows = "name,text\n" + "".join(f"Thing<{n}>,{'word ' * (n * 5)}\n" for n in range(30))
    text = "components:\n  bits: { kind: supply, data: bits.csv }"
    pdf = Pdf(build(write(tmp_path, {"game.yaml": text, "bits.csv": rows}), "--paper", paper) / "checklist.pdf")
    assert len(pdf) > 1
    assert re.findall(r"Thing<(\d+)>", pdf.text()) == [str(n) for n in range(30)]
    assert pdf.text().count("word") == 5 * sum(range(30))
    width, height = pdf.size()
    for ink in (ink for page in range(len(pdf)) for ink in pdf.letters(page)):
        assert min(ink.left, ink.top, width - ink.right, height - ink.bottom) > 5


def guide(folder, game, *flags, **tables):
    files = {"game.yaml": game, **{f"{name}.csv": rows for name, rows in tables.items()}}
    run_json("build", write(folder, files), "-o", folder / "out", *flags)
    return Pdf(folder / "out" / "checklist.pdf").text().replace("\N{EN DASH}", "-")


def test_a_plain_deck_gets_no_advice_that_it_does_not_need(tmp_path):
    text = guide(tmp_path, "components:\n  cards: { items: [{ name: Ace, count: 10 }] }")
    assert re.search("Card A4, 200-300 .*? 2 sheets Tools A craft knife", text)
    assert not re.search("glue|Opaque|Scissors|calibrate|Fold|Save|Bring|Silhouette", text)


@pytest.mark.parametrize(
    ("piece", "step"),
    [
        ("kind: standee", "Glue one foot"),
        ("kind: box, holds: cards", "Glue the side tab"),
        ("kind: box, holds: cards, style: wrapper", "Fold the back up"),
    ],
)
def test_it_shows_only_the_folds_of_this_game(tmp_path, piece, step):
    text = guide(tmp_path, f"components:\n  cards: {{ items: [Ace] }}\n  thing: {{ {piece} }}")
    assert re.findall("Glue one foot|Glue the side tab|Fold the back up", text) == [step]


def test_ids_are_never_shown(tmp_path):
    game = "components:\n  tastes: { data: t.csv, front: plain }\n  bits: { kind: supply, data: b.csv }"
    rows = "id,type,count\ngem-like-1,Gems,1\ngem-like-2,Gems,1\ntoy-like-1,Toys,3\n"
    text = guide(tmp_path, game, t=rows, b="id,name\ndie-like-6,Die\n")
    assert f"3 designs · Gems {TIMES}2 · Toys {TIMES}3" in text
    assert "-like-" not in text


def test_it_names_the_sheets_that_smaller_groups_skip(tmp_path):
    # At nine to a sheet, six cards each take two sheets for 2 or 3 players, and three for 4.
    game = "players: 2..4\ncomponents:\n  hands: { per: player, back: plain, items: [{ name: A, count: 6 }] }"
    text = guide(tmp_path, game + "\n  mats: { kind: board, size: 180 x 250, per: player }")
    assert "for 2 players components.pdf: skip sheet 3 (pages 5-6). boards.pdf: skip sheets 3-4." in text
    assert "for 3 players components.pdf: skip sheet 3 (pages 5-6). boards.pdf: skip sheet 4." in text
    assert "for 4 players" not in text


def test_a_sheet_is_skipped_only_if_the_others_hold_enough(tmp_path):
    game = "players: 2..4\ncomponents:\n  cards: { copies: 5 * players, items: [A] }"
    # The 20 cards lie 9, 9 and 2 to a sheet. Two players need 10 and three need 15, so both keep two sheets.
    assert "for 2-3 players components.pdf: skip sheet 3." in guide(tmp_path, game)


@pytest.mark.parametrize(("ranks", "power", "ordinary"), [(13, 0, True), (12, 0, False), (13, 1, False)])
def test_only_an_ordinary_deck_can_be_replaced_by_one(tmp_path, ranks, power, ordinary):
    cards = [(suit, rank) for suit in ("Spades", "Hearts", "Clubs", "Diamonds") for rank in range(1, ranks + 1)]
    rows = "suit,rank,power\n" + "".join(f"{s},{r},{at * power}\n" for at, (s, r) in enumerate(cards))
    text = guide(tmp_path, "components:\n  deck: { data: deck.csv }", deck=rows)
    assert ("Ordinary playing cards" in text) == ordinary


def test_hidden_pieces_must_be_opaque_and_open_counters_may_be_cubes(tmp_path):
    tokens = "{ kind: token, items: [{ name: A, count: 6 }, { name: B, count: 6 }] }"
    game = f"players: 2\ncomponents:\n  clues: {tokens}\n  coins: {tokens}\nsetup:\n  - shuffle: clues"
    text = guide(tmp_path, game)
    assert "Nobody may see through these: Clues." in text
    assert f"They can stand in for: Coins {TIMES}12 (2 colours)." in text


def test_it_explains_backs_that_print_on_their_own(tmp_path):
    game = """
    components:
      plain: { back: stripes, items: [A, B, E] }
      quiz: { back: "{{ pattern }}", items: [{ name: C, pattern: plain }, { name: D, pattern: stripes }] }
      map: { kind: board, size: 180 x 250, back: plain }
    """
    text = guide(tmp_path, game, "--backs", "cards")
    assert "so sleeve these: Plain cards. 3" in text
    assert re.findall(r"cards of their own: (\d+)", text) == ["2"]
    assert "The back prints as a board of its own (sheet 2)" in text


@pytest.mark.parametrize(("cutter", "ending"), [("silhouette", "dxf"), ("cricut", "png")])
def test_it_lists_a_cutters_files(tmp_path, cutter, ending):
    text = guide(tmp_path, "components:\n  coin: { kind: token, size: 20, back: front }", "--cutter", cutter)
    names = [path.name for path in (tmp_path / "out").glob(f"*.{ending}")]
    assert names
    assert all(f"{name} 20 {TIMES} 20 mm" in text for name in names)
    assert ("components.pdf" in text) == ("inset 10 mm, length 5 mm, thickness 0.5 mm" in text) == (ending == "dxf")
    assert "knife" not in text


def test_it_follows_the_language(tmp_path):
    game = "title@fr-CA: Jeu\ntitle@ja: Game\nplayers: 2..3\ncomponents:\n  cards: { back: plain, items: [A] }"
    text = guide(tmp_path, game, "--language", "fr-CA")
    assert "pour 2-3 joueurs" in text
    assert f"63,5 {TIMES} 88,9 mm · components.pdf, feuille 1 (pages 1-2)" in text
    assert not re.search(r"\b(the|and|sheets?|of)\b", text)
    assert "How to make the game" in guide(tmp_path, game, "--language", "ja")


def test_each_of_the_rulebooks_languages_has_every_word_with_the_same_blanks():
    def blanks(language):
        words = yaml.load((FOLDER / f"{language}.yaml").read_text("utf-8"), yaml.BaseLoader)
        return {key: sorted(re.findall(r"\{\w+\}|\||\*\*", text)) for key, text in words.items()}

    for language in yaml.safe_load((FOLDER.parent / "rulebooks" / "words.yaml").read_text("utf-8")):
        assert blanks(language) == blanks("en")


@pytest.mark.parametrize(("shape", "sleeved"), [("rect", True), ("hex", False)])
def test_only_rectangular_cards_are_put_in_sleeves(tmp_path, shape, sleeved):
    text = f"players: 2\nsetup: [shuffle: c]\ncomponents:\n  c: {{ shape: {shape}, size: 60, items: [A, B, C] }}"
    said = Pdf(build(write(tmp_path, {"game.yaml": text}), "--backs", "none") / "checklist.pdf").text()
    assert ("Sleeves with opaque backs" in said, "Opaque card" in said) == (sleeved, not sleeved)
