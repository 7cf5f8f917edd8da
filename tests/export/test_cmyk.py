"""Files for a press, read back with pypdf."""

import io
from contextlib import closing
from pathlib import Path

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageCms, ImageStat
from pypdf import PdfReader
from pypdf.generic import ContentStream

from punchboard.pdf.cmyk import ProcessInks, read_profile
from support import picture, run_json, write

PROFILE = Path("/usr/share/color/icc/ghostscript/default_cmyk.icc")
needs_profile = pytest.mark.skipif(not PROFILE.exists(), reason="needs the CMYK profile in Debian's libgs-common")

EVERYTHING = """
    background: "#2e8b57"
    elements:
      - { shape: rect, box: [2, 2, 12, 12], fill: black, stroke: red, stroke_width: 1 }
      - { shape: rect, box: [16, 2, 12, 12], fill: [navy, black, gold] }
      - { shape: rect, box: [30, 2, 12, 12], fill: ["#ff000000", "#ff0000"] }
      - { shape: circle, box: [44, 2, 12, 12], fill: "#0000ff80" }
      - { image: photo.jpg, box: [2, 16, 12, 12] }
      - { image: clear.png, box: [16, 16, 12, 12] }
      - { image: photo.jpg, box: [30, 16, 12, 12], mask: ramp.png }
      - { image: photo.jpg, box: [44, 16, 12, 12], mask: clear.png }
      - { image: flat.svg, box: [2, 30, 12, 12], opacity: 0.5 }
      - { image: shaded.svg, box: [16, 30, 12, 12] }
      - { image: ramp.png, box: [30, 30, 12, 12] }
      - { icon: sword, box: [44, 30, 12, 12] }
      - { shape: rect, box: [2, 46, 58, 30], fill: "#ffffffc0" }
      - { text: Black, box: [4, 48, 50, 8], color: black }
      - { text: "Usual :heart: **ink**", box: [4, 58, 50, 8], color: "#1a1a1f" }
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}<circle cx="4" cy="4" r="4" fill="{}"/></svg>'
BLEND = '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/></linearGradient>'


def saved(image):
    image.save(stream := io.BytesIO(), "PNG")
    return stream.getvalue()


@pytest.fixture
def press(export):
    def press(*flags, template=EVERYTHING, cmyk=True):
        frame = Image.new("RGBA", (635, 889), "brown")
        frame.paste((0, 0, 0, 0), (30, 30, 605, 859))
        files = {
            "templates/t.yaml": template,
            "photo.jpg": picture((200, 200), "#100808", "JPEG"),
            "clear.png": picture((200, 200), (200, 0, 200, 128), mode="RGBA"),
            "ramp.png": saved(Image.linear_gradient("L").convert("RGB")),
            "frame.png": saved(frame),
            "flat.svg": SVG.format("", "orange"),
            "shaded.svg": SVG.format(BLEND, "url(#g)"),
        }
        cards = {"a": {"front": "t", "items": ["One"]}}
        done = export(cards, "--to", "pdf", "--dpi", 100, *["--cmyk", PROFILE] * cmyk, *flags, files=files)
        return Walked((done.folder / "a.pdf").read_bytes(), done.messages("text-flattened"))

    return press


class Walked:
    """Every dictionary, name and drawing operator that can be reached in a file."""

    def __init__(self, data, flattened):
        self.data, self.flattened, self.reader = data, flattened, PdfReader(io.BytesIO(data), strict=True)
        self.dictionaries, self.names, self._seen = [], set(), set()
        self._visit(self.reader.trailer)
        streams = [page["/Contents"] for page in self.reader.pages] + self.having("/Subtype", "/Form")
        self.operations = [each for stream in streams for each in ContentStream(stream, self.reader).operations]

    def _visit(self, value):
        value = value.get_object()
        if isinstance(value, str):
            self.names.add(value)
        elif isinstance(value, dict | list) and id(value) not in self._seen:
            self._seen.add(id(value))
            if isinstance(value, dict):
                self.dictionaries.append(value)
                self.names.update(value)
            for inner in value.values() if isinstance(value, dict) else value:
                self._visit(inner)

    def having(self, key, value):
        return [each for each in self.dictionaries if each.get(key) == value]

    def rgb(self):
        spaces = self.names & {"/DeviceRGB", "/CalRGB", "/Lab", "/ICCBased", "/Indexed"}
        return spaces | ({operator for _, operator in self.operations} & {b"rg", b"RG", b"cs", b"CS", b"INLINE IMAGE"})

    def text_inks(self):
        inks, current = [], None
        for operands, operator in self.operations:
            if operator == b"k":
                current = tuple(operands)
            elif operator == b"TJ":
                inks.append(current)
        return inks

    def most_ink(self):
        """In per cent, for flat colours, gradients and pictures."""
        flat = [sum(operands) for operands, operator in self.operations if operator in (b"k", b"K")]
        stops = [sum(each[end]) for each in self.having("/FunctionType", 2) for end in ("/C0", "/C1")]
        pictures = [each.get_data() for each in self.having("/ColorSpace", "/DeviceCMYK") if "/Width" in each]
        pixels = [max(map(sum, zip(*(data[ink::4] for ink in range(4)), strict=True))) / 255 for data in pictures]
        return [100 * max(found, default=0) for found in (flat, stops, pixels)]

    def image(self):
        with closing(pypdfium2.PdfDocument(self.data)) as pdf:
            return pdf[0].render(scale=2).to_pil().convert("RGB")


@needs_profile
@pytest.mark.parametrize("flags", [(), ("--pdfx",)])
def test_the_file_holds_no_rgb_and_names_its_press(press, flags):
    assert press(cmyk=False).rgb() == {"/DeviceRGB", b"rg", b"RG"}
    file = press(*flags)
    assert file.rgb() == set()
    (intent,) = file.reader.root_object["/OutputIntents"]
    assert (intent["/S"], intent["/DestOutputProfile"]["/N"]) == ("/GTS_PDFX", 4)
    assert intent["/DestOutputProfile"].get_data() == PROFILE.read_bytes()
    assert intent["/OutputConditionIdentifier"]


@needs_profile
@pytest.mark.parametrize("flags", [(), ("--pdfx", "--ink-limit", 240)])
def test_black_and_near_black_text_is_type_on_the_black_plate(press, flags):
    file = press(*flags)
    assert set(file.text_inks()) == {(0, 0, 0, 1)}
    assert {"Black", "Usual", "ink"} <= set(file.reader.pages[0].extract_text().split())
    assert not file.flattened


@needs_profile
def test_a_colour_is_the_profiles_and_grey_text_is_a_tint_of_black(press):
    template = """
        background: gold
        elements:
          - { text: Sea, box: [5, 10, 50, 10], color: "#2e8b57" }
          - { text: Fog, box: [5, 30, 50, 10], color: gray }
          - { text: Snow, box: [5, 50, 50, 10], color: white }
    """
    file = press(template=template)
    sea, fog, white = file.text_inks()
    pixel, screen = Image.new("RGB", (1, 1), "#2e8b57"), ImageCms.createProfile("sRGB")
    wanted = ImageCms.profileToProfile(pixel, screen, str(PROFILE), 1, "CMYK", flags=8192).getpixel((0, 0))
    assert [ink * 255 for ink in sea] == pytest.approx(wanted, abs=0.5)
    assert fog[:3] == (0, 0, 0)
    assert 0.5 < fog[3] < 0.7
    assert white == (0, 0, 0, 0)


@needs_profile
def test_the_ink_limit_holds_for_colours_gradients_and_pictures(press):
    assert min(press().most_ink()) > 260
    assert press("--ink-limit", 240).most_ink() == pytest.approx([238, 238, 238], abs=2)
    assert max(press("--ink-limit", 240, "--pdfx").most_ink()) <= 240


@needs_profile
@settings(max_examples=3, derandomize=True, deadline=None)
@given(st.integers(150, 300), st.randoms(use_true_random=True))
def test_no_pixel_passes_any_limit(limit, random):
    noise = Image.frombytes("RGB", (100, 100), bytes(level // 2 for level in random.randbytes(30_000)))
    inked = ProcessInks(read_profile(PROFILE.read_bytes(), "shop.icc"), limit).picture(noise).tobytes()
    assert max(sum(inked[at : at + 4]) for at in range(0, len(inked), 4)) <= limit * 2.55


@needs_profile
def test_pdfx_has_what_the_standard_asks_and_nothing_that_it_forbids(press):
    transparency = {"/SMask", "/ca", "/CA", "/Transparency"}
    assert transparency <= press().names
    file = press("--pdfx")
    assert not file.names & {*transparency, "/ExtGState", "/Annots", "/Encrypt", "/ViewerPreferences", "/JavaScript"}
    assert file.data.startswith(b"%PDF-1.4")
    info = file.reader.metadata
    assert (info["/GTS_PDFXVersion"], info["/Trapped"], info["/Title"]) == ("PDF/X-1a:2003", "/False", "Test: a")
    assert info.creation_date and info.modification_date and file.reader.trailer["/ID"]
    assert all("/TrimBox" in page and "/ArtBox" not in page for page in file.reader.pages)
    fonts = file.having("/Type", "/FontDescriptor")
    assert fonts and all("/FontFile2" in font for font in fonts)
    assert file.data == press("--pdfx").data


@needs_profile
def test_a_flattened_face_looks_as_it_did(press):
    before, after = press().image(), press("--pdfx").image()
    difference = ImageChops.difference(before, after).reduce(28)  # squares of 5 mm
    assert max(most for _, most in difference.getextrema()) < 40
    assert max(ImageStat.Stat(difference).mean) < 8


@needs_profile
def test_the_solid_border_of_a_translucent_panel_stays_a_black_line(press):
    file = press("--pdfx", template='elements: [{shape: rect, box: [5, 5, 30, 30], fill: "#ff000080", stroke: black}]')
    assert [tuple(operands) for operands, operator in file.operations if operator == b"K"] == [(0, 0, 0, 1)]


@needs_profile
def test_an_opaque_face_is_not_flattened(press):
    file = press("--pdfx", template="{background: [navy, gold], elements: [{text: Hi}, {icon: sword}]}")
    assert not file.having("/Subtype", "/Image")


@needs_profile
@pytest.mark.parametrize(
    ("over", "lost"),
    [("{image: frame.png, box: [0, 0, 63.5, 88.9]}", False), ('{shape: outline, fill: "#ff000040"}', True)],
)
def test_text_is_flattened_only_under_something_that_touches_it(press, over, lost):
    file = press("--pdfx", template=f"elements: [{{text: Under, box: [10, 30, 40, 10]}}, {over}]")
    assert ("Under" not in file.reader.pages[0].extract_text()) == lost
    assert [message.split(" of text")[0] for message in file.flattened] == ["a.pdf: 1 line"] * lost


def refusal(tmp_path, profile, *flags):
    write(tmp_path, {"cards.csv": "name\nAce\n", "shop.icc": profile})
    flags = "--to", "pdf", "--cmyk", tmp_path / "shop.icc", "-o", tmp_path / "out", *flags
    (found,) = run_json("export", tmp_path / "cards.csv", *flags, status=2)["diagnostics"]
    assert found["hint"]
    assert not (tmp_path / "out").exists()
    return found["message"]


@pytest.mark.parametrize("data", [b"", b"PK\3\4 a zip of profiles", picture()], ids=["empty", "zip", "picture"])
def test_a_file_that_is_no_profile_is_refused(tmp_path, data):
    assert refusal(tmp_path, data) == '"shop.icc" is not an ICC colour profile'


def test_a_screens_profile_is_refused(tmp_path):
    screen = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    assert refusal(tmp_path, screen) == '"shop.icc" is a profile for RGB, not for CMYK'


@needs_profile
def test_half_a_download_and_too_new_a_profile_are_refused(tmp_path):
    whole = PROFILE.read_bytes()
    assert "shop.icc" in refusal(tmp_path, whole[: len(whole) // 2])
    assert "version 4" in refusal(tmp_path, whole[:8] + b"\4" + whole[9:], "--pdfx")
