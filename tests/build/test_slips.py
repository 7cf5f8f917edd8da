"""Slips that a new user makes: each is either forgiven, or told with the way out."""

import pytest

from support import Card, Pdf, build, deck, picture, problems, run_json, write

TABLE = "Name,Status,Ore,Flavour,_Notes,Count\nPick,Keep,1,Sharp.,too good,2\nDrill,Cut,3,Loud.,nerf?,3\n"


def told(folder, *command, status=0):
    found = run_json(*(command or ["check"]), folder, status=status)["diagnostics"]
    return {each["code"]: each for each in found}


def game(folder, component, more="", table=TABLE):
    return write(folder, {"game.yaml": f"components:\n  cards: {{ {component} }}\n{more}", "cards.csv": table})


@pytest.mark.parametrize(
    ("component", "hint"),
    [
        ("kind: token, count: 30", '"copies"'),
        ("data: cards.csv, sheet: Cards", "data: { file: ..., sheet: ... }"),
        ("data: cards.csv, color: red", "with: { color: ... }"),
        ("data: cards.csv, front: mine.yaml", "make the file templates/mine.yaml"),
    ],
)
def test_a_guessed_key_leads_to_the_real_one(tmp_path, component, hint):
    (error,) = problems(run_json("check", game(tmp_path, component), status=1))
    assert hint in error["hint"]


@pytest.mark.parametrize(
    ("template", "hint"),
    [('- text: "{{ Card Name }}"', "card_name"), ("- { shape: circle, text: 3 }", "radius: 50%")],
)
def test_a_guessed_element_leads_to_the_real_one(tmp_path, template, hint):
    (error,) = problems(run_json("check", deck(tmp_path, template, "Card Name\nAce\n"), status=1))
    assert hint in error["hint"]


def test_columns_that_no_face_shows_are_listed(tmp_path):
    found = told(deck(tmp_path, '- text: "{{ name }} {flavour} {T}"', TABLE, "where: status == 'Keep'"))
    assert found["unused-column"]["message"].endswith('the columns "Ore" and "Flavour"')
    assert "{{ flavour }}" in found["single-braces"]["hint"] and found["single-braces"]["line"] == 1


def test_a_private_column_stays_off_the_automatic_face_and_the_glossary(tmp_path):
    write(game(tmp_path, "data: cards.csv"), {"rulebook.md": "{{ glossary(cards) }}"})
    for file in "components.pdf", "rulebook.pdf":
        text = Pdf(build(tmp_path) / file).text()
        assert "Drill" in text and "nerf" not in text
    assert Card(deck(tmp_path / "own", '- text: "{{ notes }}"', "Name,_Notes\nAce,mine\n")).words() == "mine"


def test_where_warns_of_a_near_miss_but_not_of_nothing_to_drop(tmp_path):
    assert '"Cut"' in told(game(tmp_path, "data: cards.csv, where: status != 'cut'"))["no-match"]["hint"]
    assert "no-match" not in told(game(tmp_path, "data: cards.csv, where: status != 'retired'"))


def test_headings_and_totals_are_each_told_unless_where_drops_them(tmp_path):
    table = "Name,Type,Cost,Count\nTOOLS,,,\nPick,tool,1,2\nDrill,tool,3,3\nLamp,tool,1,1\nTOTAL,,,6\n"
    stray = {"heading-row", "totals-row"}
    assert stray <= told(game(tmp_path, "data: cards.csv, copies: 1", table=table)).keys()
    assert stray.isdisjoint(told(game(tmp_path, "data: cards.csv, where: type", table=table)))


@pytest.mark.parametrize(("each", "warned"), [("", True), (", each: player", False)])
def test_a_question_for_each_player_needs_something_that_a_player_owns(tmp_path, each, warned):
    rules = f"players: 2\nsetup: [{{ deal: 2, from: cards, to: hand{each} }}]\n"
    rules += "questions: [{ each: player, ask: count(hand) }]"
    assert ("same-for-all" in told(game(tmp_path, "data: cards.csv", rules))) == warned


def test_a_picture_with_another_suffix_is_suggested(tmp_path):
    write(game(tmp_path, "data: cards.csv", table="Name,Art\nDrill,drill.jpg\n"), {"Art/drill.jpeg": b""})
    assert '"drill.jpeg"' in told(tmp_path)["missing-art"]["hint"]


def test_flags_written_without_their_names(tmp_path):
    assert "--to tts" in told("tts", "export", status=2)["bad-option"]["hint"]
    found = told(game(tmp_path, "data: cards.csv"), "count", "--only", "drill", status=2)
    assert "--only cards:drill" in found["bad-option"]["hint"]


def test_a_number_finds_the_key_that_spells_it(tmp_path):
    template = """
        let: { pips: { 2: two, 3: "{{ name }}" }, plain: { 2: deux } }
        elements: [{ text: "{{ pips[rank] }} {{ pips.get(rank + 1) }} {{ rank in plain }} {{ plain.get(9, 'x') }}" }]
    """
    assert Card(deck(tmp_path, template, "name,rank\nAce,2\n")).words() == "twoAceyesx"


def test_a_box_and_a_time_need_no_more_words(tmp_path):
    more = "  box: { kind: box, holds: cards, thickness: 3 }\ntitle: Seam\ntime: 45"
    text = Pdf(build(game(tmp_path, "data: cards.csv", more), "--only", "box") / "components.pdf").text()
    assert "45 min" in text and text.count("Box") == 1  # the sheet's caption


def test_numbered_rows_are_no_total(tmp_path):
    assert "totals-row" not in told(game(tmp_path, "data: cards.csv", table="Step,Text\n0,Go\n1,\n2,\n3,\n"))


def test_a_players_column_does_not_stand_in_for_the_number_of_players(tmp_path):
    table = "Name,Players\nA,2\nB,3\nC,4\n"
    game(tmp_path, """data: cards.csv, where: "players >= item['Players']", copies: players""", "players: 2..4", table)
    assert [run_json("count", tmp_path, "--players", n)["pieces"] for n in (2, 4)] == [1 * 2, 3 * 4]
    assert told(tmp_path)["name-clash"]["hint"].startswith("write item['Players']")


@pytest.mark.parametrize(("art", "hidden"), [(picture(), True), (picture(color=(0, 0, 0, 0), mode="RGBA"), False)])
def test_text_under_an_opaque_picture(tmp_path, art, hidden):
    write(deck(tmp_path, "[{ text: Words, box: [5, 5, 50, 10] }, { image: a.png, fit: cover }]"), {"a.png": art})
    assert ("text-hidden" in told(tmp_path)) == hidden


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [("format:\xa01\ntitle: T\n", 1, "no-break space"), ("```yaml\ntitle: T\n```\n", 1, "web page")],
)
def test_what_pasting_leaves_in_a_game_file(tmp_path, text, line, words):
    (error,) = problems(run_json("check", write(tmp_path, {"game.yaml": text}), status=1))
    assert error["line"] == line and words in error["message"]


def test_words_for_a_number_are_told_once(tmp_path):
    game(tmp_path, "data: cards.csv, copies: sets * 2", "parameters: { sets: 1 }")
    (error,) = problems(run_json("check", tmp_path, "--set", "sets=abc", status=2))
    assert error["message"] == '--set: sets cannot be "abc"'


def test_files_that_a_build_leaves_behind_are_named(tmp_path):
    write(game(tmp_path, "data: cards.csv"), {"rulebook.md": "Play."})
    run_json("rulebook", tmp_path, "--booklet", "-o", tmp_path / "out")
    assert "booklet" in told(tmp_path, "build", "-o", tmp_path / "out")["left-as-it-was"]["message"]
    assert "kit-replaced" in told(tmp_path, "build", "--only", "cards:Pick", "-o", tmp_path / "out")


def test_sorting_a_spreadsheet_leaves_the_rulebook_as_it_was(tmp_path):
    rows, books = ["Pick,2", "Drill,3", "Lamp,1", "Cart,4"], []
    for order in rows, rows[::-1]:
        game(tmp_path, "data: cards.csv", "rulebook: { cover: cards }", "\n".join(["Name,Count", *order]))
        books.append((build(write(tmp_path, {"rulebook.md": "{{ component_list() }}"})) / "rulebook.pdf").read_bytes())
    assert books[0] == books[1]


def test_a_switch_can_be_set_to_no(tmp_path):
    game(tmp_path, "data: cards.csv, copies: 2 if double else 1", "parameters: { double: true }")
    assert [run_json("count", tmp_path, "--set", f"double={word}")["pieces"] for word in ("no", "Yes")] == [5, 10]
