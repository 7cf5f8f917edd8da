"""Boxes and wrappers fold up round what they hold."""

import math
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from punchboard.language.units import Size
from punchboard.layout.folded.nets import tuck_box, wrapper
from support import Pdf, build, errors, write

cards = st.builds(Size, st.floats(20, 90), st.floats(30, 140))


def middle(points):
    return tuple(sum(axis) / len(points) for axis in zip(*points, strict=True))


def has_edge(panel, edge):
    return all(any(math.dist(end, corner) < 1e-6 for corner in panel.outline) for end in edge)


def folded(net, panel, points):
    """Where points of a panel end up when every crease between it and the root is bent square, away from the print."""
    while panel.hinge:
        (x1, y1), (x2, y2) = panel.hinge
        length = math.dist(*panel.hinge)
        nx, ny = (y2 - y1) / length, (x1 - x2) / length
        x, y = middle(panel.outline)
        if (x - x1) * nx + (y - y1) * ny < 0:
            nx, ny = -nx, -ny
        moved = []
        for x, y, z in points:
            out = (x - x1) * nx + (y - y1) * ny
            moved.append((x - (out + z) * nx, y - (out + z) * ny, out))
        (parent,) = (other for other in net.panels if other is not panel and has_edge(other, panel.hinge))
        points, panel = moved, parent
    return points


def solid(net):
    """Each panel's role, and its lowest and highest x, y and z once folded."""
    for panel in net.panels:
        axes = list(zip(*folded(net, panel, [(x, y, 0) for x, y in panel.outline]), strict=True))
        yield panel.role, tuple(map(min, axes)), tuple(map(max, axes))


def closed_sides(net):
    """The folded size, and which of its six sides are wholly covered by a panel."""
    panels = list(solid(net))
    low = [min(panel[1][axis] for panel in panels) for axis in range(3)]
    high = [max(panel[2][axis] for panel in panels) for axis in range(3)]
    sides = {}
    for axis in range(3):
        for end, at in ("low", low[axis]), ("high", high[axis]):
            corners = [*low[:axis], at, *low[axis + 1 :], *high[:axis], at, *high[axis + 1 :]]
            for role, least, most in panels:
                if role not in ("flap", "glue") and [*least, *most] == approx(corners, abs=1e-6):
                    sides["xyz"[axis], end] = role
    return [b - a for a, b in zip(low, high, strict=True)], sides


@settings(max_examples=40, deadline=None)
@given(cards, st.floats(0, 50))
def test_a_tuck_box_closes_round_its_deck(card, stack):
    net = tuck_box(card, stack)
    (width, height, depth), sides = closed_sides(net)
    # No flap sticks out, or the size would be larger.
    assert (width, height, depth) == approx((card.width + 1.5, card.height + 1, max(6, stack + 1)))
    assert sorted(sides.values()) == ["back", "front", "lid", "lid", "wall", "wall"]
    assert {sides["z", "low"], sides["z", "high"]} == {"front", "back"}


@settings(max_examples=40, deadline=None)
@given(cards, st.floats(2, 50))
def test_a_wrapper_is_open_only_at_the_top(card, stack):
    size, sides = closed_sides(wrapper(card, stack))
    assert size == approx([card.width + 1.5, card.height + 1, stack + 1])
    assert len(sides) == 5
    assert ("y", "low") not in sides


def test_a_wrapper_for_one_card_folds_flat_and_hides_all_of_it():
    net = wrapper(Size(63.5, 88.9), 0.32)
    front, back = net.panel("front").box, net.panel("back").box
    assert back == approx((front.x, front.bottom, front.width, front.height))
    assert (front.width, front.height) == approx((65.32, 90.22))
    assert len(net.panel("front").outline) == 4
    assert len(net.folds) == 3


@settings(max_examples=40, deadline=None)
@given(st.sampled_from([tuck_box, wrapper]), cards, st.floats(0, 50))
def test_a_net_is_one_piece_of_paper_within_its_size(make, card, stack):
    net = make(card, stack)
    boxes = [panel.box for panel in net.panels]
    assert (min(box.x for box in boxes), min(box.y for box in boxes)) == approx((0, 0), abs=1e-6)
    assert (max(box.right for box in boxes), max(box.bottom for box in boxes)) == approx(net.size)
    for a, b in combinations(boxes + [net.waste] * bool(net.waste), 2):
        assert min(min(a.right, b.right) - max(a.x, b.x), min(a.bottom, b.bottom) - max(a.y, b.y)) < 1e-6
    assert len(net.folds) == len(net.panels) - 1
    assert len(net.cuts) == sum(len(panel.outline) for panel in net.panels) - 2 * len(net.folds)


def boxed(folder, keys, deck="copies: 50"):
    text = f"""
        title: Trial
        players: 2..3
        components:
          deck: {{ size: 60 x 90, {deck} }}
          dice: {{ kind: supply }}
          case: {{ kind: box, with: {{ color: blue }}, {keys} }}
    """
    return write(folder, {"game.yaml": text, "templates/red.yaml": "background: red"})


@pytest.mark.parametrize(
    ("keys", "deck", "inside"),
    [
        ("", "copies: 50", (61.5, 91, 17)),
        ("", "copies: 45, blanks: 5", (61.5, 91, 17)),
        ("", "copies: 25, per: player", (61.5, 91, 25)),
        ("per: player", "copies: 25, per: player", (61.5, 91, 9)),
        ("pieces: 20, thickness: 0.6, size: 66 x 92", "copies: 50", (67.5, 93, 13)),
    ],
)
def test_a_printed_box_is_sized_from_its_deck(tmp_path, keys, deck, inside):
    out = build(boxed(tmp_path, f"holds: deck, front: red, {keys}", deck), "--only", "case")
    pdf, (width, height, depth) = Pdf(out / "components.pdf"), inside
    panels = [sorted(ink.size) for color in [(255, 0, 0), (0, 0, 255)] for ink in pdf.fills(0, color)[:4]]
    assert panels[0] == approx([width, height], abs=0.02)
    expected = [depth, width] * 2 + [depth, height] * 2
    assert [side for panel in sorted(panels[-4:], key=max) for side in panel] == approx(expected, abs=0.02)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_three_wrappers_for_poker_cards_fit_a_sheet(tmp_path, paper):
    text = "components:\n  gifts: {}\n  wrap: { kind: box, holds: gifts, style: wrapper, pieces: 1, copies: 12 }"
    out = build(write(tmp_path, {"game.yaml": text}), "--only", "wrap", "--paper", paper)
    assert len(Pdf(out / "components.pdf")) == 4


@pytest.mark.parametrize(
    ("keys", "code", "words"),
    [
        ("holds: dekc", "unknown-component", 'did you mean "deck"'),
        ("holds: dice", "bad-value", "supply"),
        ("holds: case", "bad-value", "which is a box"),
        ("pieces: 5", "missing-key", "holds"),
        ("holds: []", "bad-value", "holds"),
        ("holds: deck, size: 50 x 90", "bad-value", "sleeves"),
        ("holds: deck, pieces: 400", "piece-too-large", "between boxes"),
    ],
)
def test_bad_boxes_are_errors_at_their_line(tmp_path, keys, code, words):
    found = errors(boxed(tmp_path, keys))[0]
    assert found["code"] == code
    assert (found["file"], found["line"]) == ("game.yaml", 6)
    assert words in found["message"] + found["hint"]
