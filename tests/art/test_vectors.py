"""SVG drawn as vectors, held against resvg's picture of the same file."""

import io
from dataclasses import replace

import pytest
import resvg_py
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageFilter
from pypdf import PdfReader
from pytest import approx

from punchboard.art.pictures import vector
from punchboard.art.svg import read_svg
from punchboard.geometry import Box
from punchboard.language.colors import Color
from punchboard.language.units import Size
from punchboard.layout.face import Face, Group, Picture
from punchboard.layout.fingerprint import Fingerprints
from punchboard.pdf.raster import rasterize
from support import Card, deck, write

SPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
RED, WHITE = approx((255, 0, 0), abs=6), approx((255, 255, 255), abs=2)
PIXELS = 400


def svg(body, root=""):
    return f'<svg {SPACES} viewBox="-2 -1 40 40" {root}>{body}</svg>'


def read(markup):
    return read_svg(markup, "a.svg", linked=None)


def wrong_pixels(markup):
    """How many are over 12 levels from all that the other picture has within a pixel, as edges are smoothed unalike."""
    face = Face(Size(100, 100), (Picture(vector(read(markup), "a.svg"), Box(0, 0, 100, 100)),))
    (ours,) = rasterize([face], PIXELS * 0.254)
    png = resvg_py.svg_to_bytes(svg_string=markup, width=PIXELS, dpi=96, background="#fff")
    theirs = Image.open(io.BytesIO(bytes(png))).convert("RGB")
    off = Image.new("RGB", ours.size)
    for one, other in [(ours, theirs), (theirs, ours)]:
        above = ImageChops.subtract(one, other.filter(ImageFilter.MaxFilter(3)))
        below = ImageChops.subtract(other.filter(ImageFilter.MinFilter(3)), one)
        off = ImageChops.lighter(off, ImageChops.lighter(above, below))
    red, green, blue = off.split()
    return sum(ImageChops.lighter(red, ImageChops.lighter(green, blue)).histogram()[13:])


def some(*choices):
    return st.sampled_from(choices)


def text(pattern, *parts):
    return st.builds(pattern.format, *parts)


at, size = st.integers(4, 32), st.integers(8, 20)
colors = some("red", "#08f", "#2e8b57", "rgb(90, 0, 160)", "rgba(200,120,0,0.5)", "currentColor", "none")
shares = some("1", "0.5", ".3", "70%")
even = st.one_of(
    text("translate({})", st.integers(-5, 5)),
    text("translate({},{})", st.integers(-5, 5), st.integers(-5, 5)),
    text("rotate({} 18 18)", st.integers(-180, 180)),
    some("rotate(10)", "scale(.8)", "scale(1.2,1.2)", "matrix(-1 0 0 1 36 0)", "matrix(.8.6-.6.8 14-7)"),
)
uneven = some("scale(1.2 .7)", "skewX(15)", "skewY(-10)")
transforms = st.lists(st.one_of(even, even, even, uneven), max_size=2).map(" ".join)
properties = st.fixed_dictionaries(
    {},
    optional={
        "fill": colors,
        "stroke": colors,
        "color": some("teal", "#c0c"),
        "stroke-width": some("1", "2", "2.5px", "0.5mm", "0"),
        "stroke-linecap": some("butt", "round", "square"),
        "stroke-linejoin": some("miter", "round", "bevel"),
        "stroke-miterlimit": some("1", "4", "10"),
        "stroke-dasharray": some("none", "none", "4.3", "5.1,3.3", "6.1 3.2 1.4"),
        "stroke-dashoffset": some("0", "2.13", "-3.07"),
        "fill-rule": some("nonzero", "evenodd"),
        "fill-opacity": shares,
        "stroke-opacity": shares,
        "opacity": shares,
        "paint-order": some("normal", "stroke", "markers fill stroke"),
    },
)
corners = some("5,5 30,8 12,30", "18 3 27 31 3 13 33 13 9 31", "4,30 12,6 20,30 28,6")
shapes = st.one_of(
    text('rect x="{}" y="{}" width="{}" height="{}" {}', at, at, size, size, some("", 'rx="3"', 'rx="30" ry="4"')),
    text('circle cx="{}" cy="{}" r="{}"', at, at, size),
    text('ellipse cx="{}" cy="{}" rx="{}" ry="{}"', at, at, size, size),
    text('line x1="{}" y1="2" x2="{}" y2="{}"', at, at, at),
    text('{} points="{}"', some("polygon", "polyline"), corners),
    text('path d="M4 {}C12 0 20 36 26 18s6-9 9-4{}"', at, some("", "z", "v15h-9")),
    text('path d="M3 18q7-{} 14 0t14 0M6 30h20"', size),
    text('path d="m10 14a{} 9 {} {} 14 5"', some(0, 7, 12), some(0, 30), some("0 0", "01", "1,0", "11")),
)


@st.composite
def attributes(draw):
    found, transform = list(draw(properties).items()), draw(transforms)
    cut = draw(st.integers(0, len(found)))
    style = ";".join(f"{key}:{value}" for key, value in found[cut:])
    plain = " ".join(f'{key}="{value}"' for key, value in found[:cut])
    return f'{plain} style="{style}"' + f' transform="{transform}"' * bool(transform)


clips = some("", "", 'clip-path="url(#clip)"')
leaves = text("<{} {}/>", shapes | text('use xlink:href="#part" x="{}" y="3"', st.integers(-5, 5)), attributes())
trees = st.recursive(
    leaves,
    lambda inner: text("<g {} {}>{}</g>", attributes(), clips, st.lists(inner, min_size=1, max_size=3).map("".join)),
    max_leaves=4,
)
DEFS = (
    '<defs><{} id="part"/><clipPath id="clip"><circle cx="15" cy="18" r="14" transform="rotate(5)"/></clipPath></defs>'
)


@settings(max_examples=100)
@given(trees, shapes, some("", 'stroke="navy" stroke-width="2"', 'stroke="currentColor" fill="none"'))
def test_vectors_look_as_resvg_draws_them(tree, part, root):
    markup = svg(DEFS.format(part) + tree, root)
    assume(read(markup).vectors is not None)
    assert wrong_pixels(markup) <= 40


LINE = 'fill="none" stroke="currentColor" stroke-width="4" stroke-linecap="round" stroke-linejoin="round"'
INKSCAPE = (
    "color:#000000;font-variation-settings:normal;display:inline;overflow:visible;vector-effect:none;fill:#ff6600;"
    "fill-opacity:1;stroke:#000080;stroke-width:2.26458;stroke-miterlimit:4;stroke-dasharray:none;marker:none;"
    "paint-order:stroke fill markers;stop-color:#000000;-inkscape-stroke:none"
)
ORDINARY = {
    "icon set": svg('<path stroke="none" d="M0 0h24v24H0z"/><path d="M18 18m-14 0a14 14 0 1 0 28 0M18 9v.01"/>', LINE),
    "dots": svg('<path d="M9 9h0M20 20z"/><path d="M28 9l0 0" stroke-linecap="square"/>', LINE),
    "dotted": svg('<circle cx="18" cy="18" r="12" stroke-dasharray="0 7"/>', LINE),
    "inkscape": svg(
        '<i:namedview xmlns:i="urn:editor"/><defs><linearGradient id="unused"/></defs>'
        '<g transform="matrix(1.26458,0,0,1.26459,-3,2)">'
        f'<rect style="{INKSCAPE}" x="5" y="3" width="20" height="12" ry="3"/></g>'
        '<g style="display:none"><text>hidden layer</text></g>'
    ),
    "figma": svg(
        '<g clip-path="url(#frame)"><circle opacity="0.5" cx="20" cy="20" r="15" fill="#D9D9D9" stroke="black"/></g>'
        '<defs><clipPath id="frame"><rect width="24" height="24" fill="white"/></clipPath></defs>',
        'fill="none"',
    ),
    "stretched fill": svg('<ellipse rx="9" ry="5" transform="translate(18 18) skewX(20) scale(1 2)"/>'),
    "style over attribute": svg('<rect width="20" height="20" style="fill:red" fill="blue" visibility="inherit"/>'),
    "no size": svg('<rect x="9" height="20" stroke="red"/><circle cx="9" cy="9" stroke="red"/>'),
    "use": svg('<path id="a" d="M2 2h9v9z"/><use href="#a" x="12" fill="red" transform="rotate(20)"/>'),
    "dashed box": svg('<rect x="4" y="4" width="20" height="20" fill="none" stroke="red" stroke-dasharray="6 3.1"/>'),
}


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_drawings_stay_vector(name):
    assert read(ORDINARY[name]).vectors is not None
    assert wrong_pixels(ORDINARY[name]) <= 10


BOX = 'width="20" height="20"'
DOUBLING = "".join(f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(40))


@pytest.mark.parametrize(
    "body",
    [
        f'<linearGradient id="a"/><rect {BOX} fill="url(#a)"/>',
        f"<defs><style>rect {{ fill: red }}</style></defs><rect {BOX}/>",
        f'<rect {BOX} stroke="red" transform="scale(1 2)"/>',
        f'<rect {BOX} stroke="red" vector-effect="non-scaling-stroke"/>',
        f'<rect {BOX} stroke="red" stroke-linejoin="miter-clip"/>',
        f'<rect {BOX} stroke="red" stroke-dasharray="7 4"/>',
        f'<rect {BOX} stroke="red" stroke-dasharray="1e-6"/>',
        f'<rect {BOX} style="fill:red !important"/>',
        f'<rect {BOX} style="mix-blend-mode:multiply"/>',
        f'<rect {BOX} style="transform:rotate(5deg)"/>',
        f'<rect {BOX} transform="rotate(5)" transform-origin="center"/>',
        f'<rect {BOX} transform="rotate(5 5)"/>',
        f'<rect {BOX} filter="blur(1)"/>',
        f'<rect {BOX} fill="ff0000"/>',
        '<rect width="50%" height="9"/>',
        '<rect width="-9" height="9"/>',
        '<path d="M0 0L05 09 20 3"/>',
        '<path d="M0 0H9V9 # 3"/>',
        '<text y="9">A</text>',
        f"<svg {BOX}><rect {BOX}/></svg>",
        f'<symbol id="a"><rect {BOX}/></symbol><use href="#a"/>',
        '<g id="a"><use href="#b"/></g><g id="b"><use href="#a"/></g>',
        f'<rect id="g0" {BOX}/>{DOUBLING}',
    ],
    ids=lambda body: body[:70],
)
def test_what_is_not_understood_is_left_to_resvg(body):
    assert read(svg(body)).vectors is None


def bar(stroke):
    return f'<svg {SPACES} viewBox="0 0 10 10"><path d="M1 5H9" stroke="{stroke}" stroke-width="4"/></svg>'


def icon_card(folder, markup, settings, *flags):
    return Card(write(deck(folder, f"- {{ icon: bar, {settings} }}"), {"icons/bar.svg": markup}), *flags)


@pytest.mark.parametrize(
    ("stroke", "seen"), [("currentColor", (255, 0, 0)), ("black", (255, 0, 0)), ("blue", (0, 0, 255))]
)
def test_a_stroked_icon_takes_the_colour_of_the_text_unless_it_has_its_own(tmp_path, stroke, seen):
    card = icon_card(tmp_path, bar(stroke), "color: red, box: [10, 10, 10, 10]")
    assert [card.pixel(15, 13.5), card.pixel(15, 12.5)] == [approx(seen, abs=6), WHITE]
    assert not PdfReader(card.path).pages[0].images


@pytest.mark.parametrize("stroke", ["currentColor", "black", "white"])
def test_low_ink_darkens_a_white_stroked_icon(tmp_path, stroke):
    card = icon_card(tmp_path, bar(stroke), "color: white, box: [10, 10, 10, 10]", "--low-ink")
    assert max(card.pixel(15, 13.5)) < 60


def test_low_ink_thins_a_large_stroked_icon(tmp_path):
    card = icon_card(tmp_path, bar("black"), "color: black, box: [10, 10, 40, 40]", "--low-ink")
    assert max(card.pixel(30, 30)) < 60 and card.pixel(30, 28) == WHITE


def test_low_ink_pales_a_drawing_as_a_whole(tmp_path):
    markup = svg('<rect width="40" height="40" fill="blue"/><path d="M0 19H40" stroke="red" stroke-width="9"/>')
    card = Card(write(deck(tmp_path, "- { image: a.svg, box: [10, 10, 40, 40] }"), {"a.svg": markup}), "--low-ink")
    assert card.pixel(30, 30) == approx((255, 255 * 0.78, 255 * 0.78), abs=3)


@pytest.mark.parametrize(("stroke", "same"), [("currentColor", True), ("blue", True), ("black", False)])
def test_an_icon_has_the_fingerprint_of_its_raster_unless_it_looks_different(stroke, same):
    def code(drawing):
        picture = Picture(vector(drawing, "a.svg"), Box(0, 0, 9, 9), Color(1, 0, 0))
        return Fingerprints().of(Face(Size(9, 9), (Group((picture,), role="icon"),)))

    drawing = read(bar(stroke))
    assert (code(drawing) == code(replace(drawing, vectors=None))) == same


def test_a_drawing_left_to_resvg_fills_its_box_whatever_its_view_box(tmp_path):
    body = '<style>rect { fill: red }</style><rect width="2.6" height="1.3"/>'
    markup = f'<svg {SPACES} viewBox="0 0 2.6 2.6">{body}</svg>'
    card = Card(write(deck(tmp_path, "- { image: a.svg, box: [10, 10, 40, 40] }"), {"a.svg": markup}))
    assert [card.pixel(49, 29), card.pixel(49, 31)] == [RED, WHITE]
