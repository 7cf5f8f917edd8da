"""The template language, as read from the finished PDF. Expected boxes are worked out by hand."""

import io
from itertools import product

import pytest
from PIL import Image, ImageChops
from pytest import approx

from support import Card, Pdf, build, deck, errors, run_json, write

RED, BLUE, WHITE = (255, 0, 0), (0, 0, 255), (255, 255, 255)


def near(*boxes):
    return [approx(box, abs=0.02) for box in boxes]


@pytest.mark.parametrize(
    ("template", "boxes"),
    [
        ("- { shape: rect, fill: red, box: [1, 2, 3, 4] }", [(1, 2, 3, 4)]),
        ("- { shape: rect, fill: red, box: [50%, 1 in, 72 pt, 100% - 8 cm] }", [(31.75, 25.4, 25.4, 8.9)]),
        ("- { shape: circle, fill: red, box: [0, 0, 30, 10] }", [(10, 0, 10, 10)]),
        ("- { shape: outline, fill: red, inset: 3 }", [(3, 3, 57.5, 82.9)]),
        ("- { shape: rect, fill: red, box: [10, 20, 20, 10], rotate: 90 }", [(15, 15, 10, 20)]),
        ("- { shape: polygon, fill: red, box: [5, 5, 20, 20], points: [[0, 0], [100%, 2], [3, 9]] }", [(5, 5, 20, 9)]),
        ("- { shape: path, fill: red, box: [5, 6, 9, 9], path: M 1 1 h 4 v 7 z }", [(6, 7, 4, 7)]),
        ("- { box: [10, 10, 20, 40], group: [{ shape: rect, fill: red, box: [50%, 50%, 2, 2] }] }", [(20, 30, 2, 2)]),
        (
            "- { box: [0, 0, 50, 10], gap: 2, padding: 1, row: [{ shape: rect, fill: red, width: 8 },"
            " { shape: rect, fill: red }, { shape: rect, fill: red, grow: 2 }] }",
            [(1, 1, 8, 8), (11, 1, 12, 8), (25, 1, 24, 8)],
        ),
        (
            "- { box: [0, 0, 20, 40], valign: bottom, align: center, gap: 1,"
            " column: [{ shape: rect, fill: red, height: 5, width: 10, for: 2 }] }",
            [(5, 29, 10, 5), (5, 35, 10, 5)],
        ),
        (
            "- { box: [0, 0, 21, 41], columns: 2, gap: 1, grid: [{ shape: rect, fill: red, for: 3 }] }",
            [(0, 0, 10, 20), (11, 0, 10, 20), (0, 21, 10, 20)],
        ),
        (
            "- { box: [0, 0, 25, 40], wrap: true, row: [{ shape: rect, fill: red, width: 10, height: 4, for: 3 }] }",
            [(0, 0, 10, 4), (10, 0, 10, 4), (0, 4, 10, 4)],
        ),
        (
            '- { shape: rect, fill: red, for: "x in [1, 2, 3]", if: x != 2,'
            ' box: ["{{ x * 10 }}", "{{ loop.index }}", 1, 1] }',
            [(10, 1, 1, 1), (30, 3, 1, 1)],
        ),
        ("drawn_for: 127 x 177.8\nelements: [{ shape: rect, fill: red, box: [10, 20, 30, 40] }]", [(5, 10, 15, 20)]),
        (
            'let: { a: 4, b: "{{ a * 2 }}" }\nelements: [{ shape: rect, fill: red, box: [0, 0, "{{ b }}", 1] }]',
            [(0, 0, 8, 1)],
        ),
    ],
)
def test_where_things_land(tmp_path, template, boxes):
    assert Card(deck(tmp_path, template)).boxes(RED) == near(*boxes)


@pytest.mark.parametrize(
    ("padding", "inside"),
    [
        ("[1, 2, 3, 4]", (14, 21, 34, 26)),
        ('[1, "{{ 1 + 1 }}", 3, 4]', (14, 21, 34, 26)),
        ("[1, 2]", (12, 21, 36, 28)),
    ],
)
def test_padding_runs_clockwise_from_the_top(tmp_path, padding, inside):
    template = f"- {{ box: [10, 20, 40, 30], padding: {padding}, group: [{{ shape: rect, fill: red }}] }}"
    assert Card(deck(tmp_path, template)).boxes(RED) == near(inside)


def test_a_picture_at_the_edge_is_mirrored_into_the_bleed(tmp_path):
    # At 10 pixels a mm, the picture is blue with a red rim 1.5 mm wide.
    art, file = Image.new("RGB", (635, 889), RED), io.BytesIO()
    art.paste(BLUE, (15, 15, 620, 874))
    art.save(file, "PNG")
    game = write(deck(tmp_path, "- { image: rim.png, fit: cover }"), {"rim.png": file.getvalue()})
    page = Pdf(build(game, "--bleed", 3) / "components.pdf").image(per_mm=10)
    reds = ImageChops.subtract(page.getchannel("R"), page.getchannel("B"), offset=-128)
    left, top, right, bottom = reds.getbbox()
    assert (right - left, bottom - top) == approx((635 + 60, 889 + 60), abs=3)
    # Going out from the cut, the 3 mm of bleed are red for half the way and then blue, at each side and corner.
    for depth, color in (7, BLUE), (22, RED):
        x, y = (left + right) // 2, (top + bottom) // 2
        spots = set(product((left + depth, x, right - depth), (top + depth, y, bottom - depth))) - {(x, y)}
        assert [page.getpixel(spot) for spot in spots] == [approx(color, abs=8)] * 8


@pytest.mark.parametrize("name", ["mine.yaml", "built-in-remake.yaml"])
def test_a_designers_own_template_gets_advice_on_editing_it_whatever_its_name(tmp_path, name):
    files = {
        "game.yaml": f"components:\n  cards: {{ data: cards.csv, front: {name} }}\n",
        "cards.csv": "name\nExtraordinarily\n",
        name: '- { text: "{{ name }}", box: [5, 5, 5, 5] }',
    }
    (found,) = errors(write(tmp_path, files))
    assert found["hint"] == f"shorten it, or enlarge its box or lower min_size ({name}:1); --draft builds anyway"


def test_an_inherited_built_in_element_gets_no_advice_on_editing_it(tmp_path):
    (found,) = errors(deck(tmp_path, "extends: card", f"name,text\nAce,{'word ' * 900}\n"))
    assert found["hint"].startswith("shorten it, or make the piece or space larger; ")


@pytest.mark.parametrize("record", ["item", "_item", "auto", "_auto"])
def test_a_face_that_reads_its_row_through_a_record_is_not_shared(tmp_path, record):
    game = deck(tmp_path, f'- {{ text: "{{{{ {record}.name }}}}" }}', "name\nAce\nTwo\n")
    assert Card(game).words() == "AceTwo"


def test_a_table_lines_up_its_columns(tmp_path):
    card = Card(deck(tmp_path, "- { box: [0, 0, 60, 40], widths: [20, auto], table: [[Aces, Six], [Longer, Two]] }"))
    (aces,), (six,), (longer,), (two,) = map(card.find, ["Aces", "Six", "Longer", "Two"])
    assert [six.left, two.left] == approx([1 + 20 + 2] * 2, abs=0.3)
    assert aces.bottom < longer.top


def test_gradients_opacity_and_clipping(tmp_path):
    template = """
        - { shape: rect, box: [0, 0, 20, 40], fill: [red, blue] }
        - { shape: rect, box: [30, 0, 20, 20], fill: black, opacity: 0.5 }
        - { box: [0, 50, 10, 10], clip: true, group: [{ shape: rect, fill: red, box: [0, 0, 30, 30] }] }
        - { shape: line, box: [30, 60, 30, 0], stroke: blue, stroke_width: 2, dash: [5, 5] }
    """
    card = Card(deck(tmp_path, template))
    assert card.pixel(10, 10) == approx((191, 0, 64), abs=4)
    assert card.pixel(40, 10) == approx((128, 128, 128), abs=2)
    assert [card.pixel(5, 55), card.pixel(15, 55), card.pixel(32, 60), card.pixel(37, 60)] == [RED, WHITE, BLUE, WHITE]


def test_extending_changes_removes_and_adds(tmp_path):
    game = deck(tmp_path, "extends: base\nelements: [{ id: a, fill: blue }, { id: b, if: false }, { text: New }]")
    base = "- { id: a, shape: rect, fill: red, box: [9, 9, 1, 1] }\n- { id: b, shape: rect, fill: red }"
    card = Card(write(game, {"templates/base.yaml": base}))
    assert (card.boxes(RED), card.boxes(BLUE), card.words()) == ([], near((9, 9, 1, 1)), "New")


def test_columns_win_over_other_names_but_hide_nothing(tmp_path):
    template = (
        """- text: "{{ hit_points }}/{{ item['Hit Points'] }}/{{ title }}/{{ game.title }}/{{ count(cards) }}" """
    )
    game = deck(tmp_path, template, "Title,HIT POINTS,Game,Count\nAce,07,x,1\n", game="title: Harbour")
    assert Card(game).words() == "07/07/Ace/Harbour/1"


def test_a_heading_keeps_its_size_when_the_body_must_shrink(tmp_path):
    template = """
        - column:
            - { height: 10, row: [{ text: HH, size: 14 }] }
            - text: "{{ 'word ' * words }}"
    """
    short, long = (Card(deck(tmp_path / str(n), template, f"name,words\nAce,{n}\n")) for n in (1, 250))
    assert long.find("word")[0].size[0] < short.find("word")[0].size[0] * 0.9
    assert long.find("HH")[0].size == approx(short.find("HH")[0].size)


@pytest.mark.parametrize(
    ("template", "code", "hint"),
    [
        ('- text: "{{ nmae }}"', "unknown-column", '"name"'),
        ("- { text: a, colr: red }", "unknown-key", '"color"'),
        ("- { text: a, font_size: 9 }", "unknown-key", '"size"'),
        ("- { txet: a }", "bad-element", '"text"'),
        ("- { text: a, image: b }", "bad-element", "two elements"),
        ("- { text: a, box: [1, 2, 3] }", "bad-value", "[x, y, width, height]"),
        ("- { text: a, color: gren }", "bad-value", '"green"'),
        ("- { text: a, font: serf }", "unknown-font", '"serif"'),
        ("- { icon: swrod }", "unknown-icon", "sword"),
        ("- { shape: polygon }", "missing-key", "sides"),
        ("- { text: a, for: game.title }", "bad-value", "split"),
        ('- text: "{{ 1 / 0 }}"', "division-by-zero", "if"),
        ("- text: {{ name }}", "yaml-quoting", '"{{ name }}"'),
        ("- text: **Bold**", "yaml-quoting", '"**Bold**"'),
        ("- text: :coin: 3", "yaml-quoting", '":coin: 3"'),
        ("- { text: Draw 2, then stop }", "yaml-quoting", "quotes"),
        ("background: #f00", "yaml-quoting", '"#f00"'),
        ("extends: crad", "unknown-template", '"card"'),
        ("extends: face", "bad-template", "template"),
    ],
)
def test_a_mistake_is_reported_once_at_its_line(tmp_path, template, code, hint):
    (found,) = errors(deck(tmp_path, "# a face\n" + template, "name\nAce\nTwo\n"))
    assert (found["code"], found["file"], found["line"]) == (code, "templates/face.yaml", 2)
    assert hint in found["hint"]


def test_all_mistakes_are_reported_together(tmp_path):
    found = errors(deck(tmp_path, '- text: "{{ a }}"\n- { text: b, sise: 3 }\n- { shape: blob }'))
    assert sorted(problem["line"] for problem in found) == [1, 2, 3]


@pytest.mark.parametrize(
    "template",
    [
        '- text: "{{ 9**9**9 }}"',
        "- text: \"{{ 'a' * 10**10 }}\"",
        '- text: "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}"',
        "- { for: 999, group: [{ for: 999, group: [{ for: 999, shape: rect }] }] }",
        "- { for: 9999, shape: rect, if: range(99999) | length }",
        "- { for: 9999, text: \"{{ 'a ' * 9999 }}\" }",
        "- { for: 10**9, shape: rect }",
    ],
)
def test_endless_work_is_refused_once(tmp_path, template):
    table = "name\n" + "".join(f"Card {n}\n" for n in range(500))
    (found,) = errors(deck(tmp_path, template + '\n- text: "{{ name }}"', table))
    assert (found["code"], found["line"]) == ("too-large", 1)


def test_braces_are_worked_out_at_any_depth(tmp_path):
    template = """
        let: { lines: ["{{ name }}!", { inner: "{{ words.fury }}" }] }
        elements: [{ text: "{{ lines[0] }}{{ lines[1].inner }}{{ given[0] + 1 }}" }]
    """
    parameters = 'parameters: { dice: 2, words: { fury: "+{{ dice }}" } }'
    assert (
        Card(deck(tmp_path, template, component='with: { given: ["{{ dice }}"] }', game=parameters)).words()
        == "Ace!+23"
    )


def test_a_shared_face_can_list_the_sides_and_ask_for_a_column(tmp_path):
    template = """- text: "{{ game.sides | join('/') }}/{{ 'Name' in item }}/{{ 'cost' in item }}" """
    game = deck(tmp_path, template, game="players: 2..3\nsides: [North, South]")
    assert Card(game).words() == "North/South/Yellow/yes/no"


def test_a_part_that_repeats_is_still_proofread_on_each_card(tmp_path):
    template = 'background: "{{ ground }}"\nelements: [{ text: Same, color: navy }]'
    game = deck(tmp_path, template, "name,ground\nAce,white\nTwo,navy\n")
    assert [word.left for word in Card(game, warnings=["text-hidden"]).find("Same")] == approx([0, 63.5], abs=0.3)


def test_a_loop_of_equal_rows_prints_every_one(tmp_path):
    assert len(Card(deck(tmp_path, "- table: [{ for: 3, row: [Same, Again] }]")).find("Same")) == 3


def test_parts_that_grow_from_nothing_share_the_whole_row(tmp_path):
    template = """
        - box: [0, 0, 60, 20]
          row:
            - { text: I, width: 0, grow: 1, fill: red }
            - { text: A much longer text, width: 0, grow: 2, fill: red }
            - { text: Fixed, width: 15, grow: 1, fill: red }
    """
    assert [box[2] for box in Card(deck(tmp_path, template)).boxes((255, 0, 0))] == approx([15, 30, 15], abs=0.01)


@pytest.mark.parametrize("name", ["built-in look.yaml", "built-in card.yaml", "built-in faces/look.yaml"])
def test_a_games_template_never_passes_for_a_built_in_one(tmp_path, name):
    game = f"components: {{ cards: {{ items: [Ace], front: {name} }} }}"
    write(tmp_path, {"game.yaml": game, name: "extends: card\nelements:\n  - text: '{{ name | uper }}'"})
    (found,) = run_json("build", tmp_path, "-o", tmp_path / "kit", status=1)["diagnostics"]
    assert (found["code"], found["file"], found["line"]) == ("bad-expression", f"./{name}", 3)
    assert '"upper"' in found["hint"]
