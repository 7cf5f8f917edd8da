import pytest

from punchboard.game.loading import LoadOptions, load_game
from support import Pdf, build, problems, run_json, write

CARDS = """
    name,name@fr,type,Type @ FR,text,text@fr,text@de,count
    Fireball,Boule de feu,Spell,Sort,Burn it.,Brûlez-le.,Verbrenne es.,2
    Pit,Fosse,Trap,Piège,Fall in.,,,1
"""
WHOLE = CARDS.replace("Fall in.,,", "Fall in.,Tombez.,")


def text_of(game, *flags, **expected):
    return Pdf(build(game, *flags, **expected) / "components.pdf").text()


def test_translations_never_print_as_columns(tmp_path):
    write(tmp_path, {"a/cards.csv": CARDS})
    write(tmp_path, {"b/cards.csv": "name,type,text,count\nFireball,Spell,Burn it.,2\nPit,Trap,Fall in.,1\n"})
    a, b = (build(tmp_path / name / "cards.csv") / "components.pdf" for name in "ab")
    assert a.read_bytes() == b.read_bytes()


def test_falls_back_cell_by_cell_and_lists_the_gaps(tmp_path):
    table = write(tmp_path, {"cards.csv": CARDS}) / "cards.csv"
    text = text_of(table, "--language", "FR", warnings=["untranslated"])
    assert [text.count(words) for words in ("Boule de feu", "Brûlez-le.", "Fosse", "Fall in.")] == [2, 2, 1, 1]
    assert not any(words in text for words in ("Fireball", "Spell", "Verbrenne", "@"))
    [gap] = problems(run_json("check", table, "--language", "fr"))
    assert (gap["cell"], "Pit" in gap["message"]) == ("F3", True)
    gaps = [gap["message"] for gap in problems(run_json("count", table, "--language", "de"))]
    assert gaps[:2] == ["name of cards is not translated (2 cells)", "type of cards is not translated (2 cells)"]
    assert len(gaps) == 3


def test_a_region_falls_back_to_its_language(tmp_path):
    rows = "name,name@fr,name@fr_CA\nCar,Voiture,Char\nBoat,Bateau,\n"
    game = load_game(write(tmp_path, {"cards.csv": rows}) / "cards.csv", LoadOptions(language="fr-CA"))
    assert [(item.id, str(item)[:]) for item in game.components["cards"].items] == [("Car", "Char"), ("Boat", "Bateau")]
    assert (game.language, problems({"diagnostics": [d.as_json() for d in game.diagnostics]})) == ("fr-ca", [])


@pytest.mark.parametrize("language", ["es", "../fr", ""])
def test_a_language_with_no_translation_is_an_error(tmp_path, language):
    table = write(tmp_path, {"cards.csv": CARDS}) / "cards.csv"
    [error] = problems(run_json("build", table, "-o", tmp_path / "out", "--language", language, status=2))
    assert "de or fr" in error["hint"]
    assert not (tmp_path / "out").exists()


def test_rules_and_templates_work_on_base_values(tmp_path):
    game = """
        title: Traps
        title@fr: Pièges
        players: 2
        colors: { spell: "#ff0000", trap: "#0000ff" }
        components:
          cards: { data: cards.csv, front: "{{ type | lower }}", copies: 2 if type == 'Trap' else 1 }
        checks:
          - count(cards, type='Spell') == 2
          - { each: cards, expect: "name | length < 9" }
        setup:
          - { deal: 1, from: cards, to: hand, each: player }
    """
    face = """
        elements:
          - { shape: rect, box: [5, 60, 9, 9], fill: "{{ type }}" }
          - { image: "{{ name }}.svg", box: [30, 60, 9, 9] }
          - { text: "{{ name | upper }} of {{ game.title }}", box: [5, 5, 55, 9] }
          - { text: "{{ item.type }} {{ count(cards, type=type) }}", box: [5, 20, 55, 9] }
          - { text: "magic", if: "type == 'Spell' and 'Burn' in text", box: [5, 30, 55, 9] }
          - { text: "{{ cards | map(attribute='name') | unique | join('+') }}", box: [5, 40, 55, 9] }
    """
    picture = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9Z"/></svg>'
    files = {"game.yaml": game, "cards.csv": WHOLE, "templates/spell.yaml": face, "templates/trap.yaml": face}
    write(tmp_path, files | {"Fireball.svg": picture, "Pit.svg": picture})
    pdf = Pdf(build(tmp_path, "--language", "fr") / "components.pdf")
    phrases = "BOULE DE FEU of Pièges", "Sort 2", "Piège 2", "magic", "Boule de feu+Fosse"
    assert [pdf.text().count(words) for words in phrases] == [2, 2, 2, 2, 4]
    assert len(pdf.fills(color=(255, 0, 0))) == len(pdf.fills(color=(0, 0, 255))) == 2
    assert all(check["passed"] for check in run_json("check", tmp_path, "--language", "fr")["checks"])
    for name in "Pit", "Fosse":
        assert "Sort" not in text_of(tmp_path, "--language", "fr", "--only", f"cards:{name}")


def test_automatic_colours_are_those_of_the_base_language(tmp_path):
    table = write(tmp_path, {"cards.csv": WHOLE}) / "cards.csv"
    base, french = (Pdf(build(table, *flags) / "components.pdf").fills() for flags in ((), ("--language", "fr")))
    assert {fill.color for fill in base} == {fill.color for fill in french}


def test_listed_cells_numbers_and_parameters(tmp_path):
    game = """
        parameters: { goal: 7 }
        components:
          cards: { data: cards.csv, front: face, expand: text }
    """
    rows = 'name,name@fr,tags,tags@fr,cost,cost@fr,text,text@fr\nA,A,"heart, star","cœur, étoile",2,deux,Win {{ goal }},Gagnez {{ goal }}\n'  # noqa: E501
    face = """
        elements:
          - box: [5, 5, 50, 70]
            column:
              - text: "{{ text }} {{ cost }} {{ cost + 1 }} {{ 'oui' if 'star' in tags | split }}"
              - { for: tag in tags | split, row: [{ icon: "{{ tag }}" }, { text: "{{ tag }}" }] }
    """
    write(tmp_path, {"game.yaml": game, "cards.csv": rows, "templates/face.yaml": face})
    assert "Gagnez 7 deux 3 oui cœur étoile" in text_of(tmp_path, "--language", "fr")


def test_text_that_does_not_fit_is_placed_at_the_translation(tmp_path):
    table = write(tmp_path, {"cards.csv": WHOLE.replace("Tombez.", "mot " * 900)}) / "cards.csv"
    [error] = problems(run_json("check", table, "--language", "fr", status=1))
    assert (error["code"], error["cell"]) == ("text-overflow", "F3")


def test_columns_that_only_look_like_translations(tmp_path):
    rows = "name,damage,damage@max,text@en,text@fr,nmae@fr\nAxe,1,9,Chop.,Coupez.,Hache\n"
    table = write(tmp_path, {"cards.csv": rows}) / "cards.csv"
    text = text_of(table, warnings=["stray-translation"])
    assert "Damage@max" in text and "Chop." in text and "Coupez" not in text and "Hache" not in text


def test_a_rulebook_alone_makes_a_language(tmp_path):
    files = {"rulebook.md": "# Rules\n\nTake turns.\n", "rulebook.fr.md": "# Règles\n\nJouez.\n"}
    write(tmp_path, files | {"game.yaml": "components:\n  cards: { combine: { number: 1..3 } }\n"})
    assert "Jouez." in Pdf(build(tmp_path, "--language", "fr") / "rulebook.pdf").text()


def test_one_formula_both_names_a_colour_and_prints(tmp_path):
    game = "colors: { spell: red }\ncomponents:\n  cards: { data: cards.csv, front: face }\n"
    formula = """{{ values(cards, 'type | lower | replace(1, 2)') | first }}"""
    face = f'elements:\n  - {{ shape: rect, box: [5, 60, 9, 9], fill: "{formula}" }}\n'
    face += f'  - {{ text: "{formula}", box: [5, 5, 55, 9] }}\n'
    rows = "name,name@fr,type,type@fr\nA,A,Spell,Sort\n"
    write(tmp_path, {"game.yaml": game, "cards.csv": rows, "templates/face.yaml": face})
    pdf = Pdf(build(tmp_path, "--language", "fr") / "components.pdf")
    assert "sort" in pdf.text() and len(pdf.fills(color=(255, 0, 0))) == 1
