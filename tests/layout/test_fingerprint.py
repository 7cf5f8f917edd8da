"""The codes that say whether a face has changed."""

from punchboard import geometry
from punchboard.kit.icon_sheet import plain_assets
from punchboard.language.colors import BLACK, Color
from punchboard.language.units import Size
from punchboard.layout.face import Face, Lettering, Shape
from punchboard.layout.fingerprint import Fingerprints
from punchboard.text.markup import Span
from punchboard.text.typesetting import TextStyle


def fingerprint(mark):
    return Fingerprints().of(Face(Size(40, 40), (mark,)))


def word_in(color):
    runs = plain_assets().typesetter.voice(TextStyle(), Span("", color=color)).runs("Draw")
    return Lettering(5, 20, 10, BLACK, runs)


def test_the_colour_of_one_run_of_text_counts():
    red, blue = Color(1, 0, 0), Color(0, 0, 1)
    assert fingerprint(word_in(red)) == fingerprint(word_in(red))
    assert len({fingerprint(word_in(color)) for color in (None, red, blue)}) == 3


def test_a_move_differs_from_a_line_to_the_same_point():
    start, end = geometry.move_to((0, 0)), geometry.line_to((9, 9))
    paths = [(start, step((9, 0)), end) for step in (geometry.move_to, geometry.line_to)]
    assert len({fingerprint(Shape(path, None, BLACK)) for path in paths}) == 2
