"""Templates that include a shared part. Expected boxes are worked out by hand."""

import pytest
from pytest import approx

from support import Card, deck, errors, write

RED = (255, 0, 0)
BAR = 'let: { long: 5 }\nelements: [{ id: bar, shape: rect, fill: red, if: long > 0, width: "{{ long }}" }]'


def game(folder, template, **parts):
    write(folder, {f"templates/{name}.yaml": text for name, text in {"bar": BAR, **parts}.items()})
    return deck(folder, template, "name,cost\nAce,3\n")


@pytest.mark.parametrize(
    ("parts", "spans"),
    [
        ("{ include: bar }", [(0, 5)]),
        ("{ include: bar, with: { long: 8 } }, { include: bar }", [(0, 8), (9, 5)]),
        ('{ include: bar, with: { long: "{{ cost * 2 }}" } }', [(0, 6)]),
        ("{ include: bar, with: { long: 0 } }, { include: bar }", [(0, 5)]),
        ('{ include: bar, for: cost, with: { long: "{{ loop.index }}" } }', [(0, 1), (2, 2), (5, 3)]),
        ("{ include: bar, if: cost > 3 }", []),
        ("{ include: pair }", [(0, 5), (6, 2)]),
        ("{ include: bar, width: 20 }, { include: bar }", [(0, 5), (21, 5)]),
    ],
)
def test_a_part_takes_its_turn_with_its_values(tmp_path, parts, spans):
    template = f"- {{ box: [0, 0, 60, 4], gap: 1, row: [{parts}] }}"
    card = Card(game(tmp_path, template, pair="[{ include: bar }, { include: bar, with: { long: 2 } }]"))
    assert card.boxes(RED) == [approx((x, 0, width, 4), abs=0.02) for x, width in spans]


@pytest.mark.parametrize("change", ["{ id: bar, width: 7 }", "{ id: slot, with: { long: 7 } }"])
def test_an_extending_template_changes_a_part(tmp_path, change):
    base = "- { id: slot, include: bar, box: [2, 3, 20, 4] }"
    card = Card(game(tmp_path, f"extends: base\nelements: [{change}]", base=base))
    assert card.boxes(RED) == [approx((2, 3, 7, 4), abs=0.02)]


@pytest.mark.parametrize(
    ("template", "code", "said"),
    [
        ("- include: bra", "unknown-template", 'did you mean "bar"'),
        ("- include: face", "bad-template", "includes itself"),
        ("- include: parts/rules", "unknown-template", "no template"),
        ('- include: "{{ name }}"', "bad-value", "if:"),
        ("- { include: bar, long: 3 }", "unknown-key", "with:"),
        ("- { includ: bar }", "bad-element", 'did you mean "include"'),
        ("- include: many\n" * 20, "too-large", "more than 200"),
    ],
)
def test_mistakes(tmp_path, template, code, said):
    (found,) = errors(game(tmp_path, template, many="- include: bar\n" * 20))
    assert found["code"] == code
    assert said in found["message"] + found["hint"]
