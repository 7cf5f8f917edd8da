"""Making a game in a test, running the command line on it, and reading the finished PDF."""

import ctypes
import io
import json
import shutil
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from textwrap import dedent

import pypdfium2
import pytest
from PIL import Image
from typer.testing import CliRunner

from punchboard.cli.app import make_app

MM = 25.4 / 72
GAMES = Path(__file__).parent / "games"

app = make_app()


def write(folder, files):
    """Write files, given by their paths within the folder. Text is dedented."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode())
    return folder


def run(*arguments):
    return CliRunner().invoke(
        app, [str(argument) for argument in arguments], env={"PUNCHBOARD_DEBUG": "1"}, catch_exceptions=False
    )


def run_json(*arguments, status=0):
    result = run(*arguments, "--json")
    assert result.exit_code == status, result.stderr
    return json.loads(result.stdout)


def problems(result):
    """The errors and warnings in a command's JSON."""
    return [found for found in result["diagnostics"] if found["severity"] != "note"]


def build(game, *flags, warnings=()):
    """Build into `out` beside the game's files, and return that folder. An unexpected warning fails the test."""
    out = (game if game.is_dir() else game.parent) / "out"
    found = problems(run_json("build", game, "-o", out, *flags))
    assert {problem["code"] for problem in found} == set(warnings), found
    return out


def errors(game, *flags):
    """The errors of a build that must fail."""
    out = (game if game.is_dir() else game.parent) / "out"
    found = [p for p in problems(run_json("build", game, "-o", out, *flags, status=1)) if p["severity"] == "error"]
    assert all(problem["hint"] for problem in found)
    return found


def needs_program(name):
    return pytest.mark.skipif(not shutil.which(name), reason=f"{name} is not installed")


def pdftotext(path):
    return subprocess.run(["pdftotext", "-enc", "UTF-8", path, "-"], capture_output=True, check=True).stdout.decode()


@dataclass
class Ink:
    """Something on a page, in mm from its top left."""

    left: float
    top: float
    right: float
    bottom: float
    text: str = ""
    color: tuple = ()

    @property
    def size(self):
        return self.right - self.left, self.bottom - self.top

    @property
    def center(self):
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


class Pdf:
    """A finished PDF as PDFium reads it."""

    def __init__(self, path):
        self.document = pypdfium2.PdfDocument(Path(path).read_bytes())

    def __len__(self):
        return len(self.document)

    def size(self, page=0):
        return tuple(side * MM for side in self.document.get_page_size(page))

    def text(self, page=None):
        """With each run of white space as one space."""
        pages = range(len(self)) if page is None else [page]
        return " ".join(" ".join(self.document[at].get_textpage().get_text_range() for at in pages).split())

    def _ink(self, page, xs, ys, **more):
        height = self.size(page)[1]
        return Ink(min(xs) * MM, height - max(ys) * MM, max(xs) * MM, height - min(ys) * MM, **more)

    def letters(self, page=0):
        text = self.document[page].get_textpage()
        chars = (
            (chr(pypdfium2.raw.FPDFText_GetUnicode(text, at)), text.get_charbox(at)) for at in range(text.count_chars())
        )
        return [self._ink(page, box[::2], box[1::2], text=char) for char, box in chars if not char.isspace()]

    def find(self, words, page=0):
        """The box round each place where the words stand."""
        letters, wanted = self.letters(page), words.replace(" ", "")
        joined = "".join(letter.text for letter in letters)
        found = [letters[at : at + len(wanted)] for at in range(len(joined)) if joined.startswith(wanted, at)]
        return [
            Ink(
                min(c.left for c in some),
                min(c.top for c in some),
                max(c.right for c in some),
                max(c.bottom for c in some),
                words,
            )
            for some in found
        ]

    def fills(self, page=0, color=None):
        """The box round each filled path, before any clipping; with `color`, only those of that (r, g, b)."""
        raw, found, matrices = pypdfium2.raw, [], {}
        for thing in self.document[page].get_objects(max_depth=12):
            if thing.type == raw.FPDF_PAGEOBJ_SHADING:
                continue  # A gradient has no matrix to ask for.
            matrix = thing.get_matrix().multiply(matrices.get(thing.level - 1, pypdfium2.PdfMatrix()))
            matrices[thing.level] = matrix
            mode, stroked = ctypes.c_int(), ctypes.c_int()
            if (
                thing.type != raw.FPDF_PAGEOBJ_PATH
                or not raw.FPDFPath_GetDrawMode(thing, mode, stroked)
                or not mode.value
            ):
                continue
            parts = [ctypes.c_uint() for _ in range(4)]
            raw.FPDFPageObj_GetFillColor(thing, *parts)
            fill, points = tuple(part.value for part in parts[:3]), []
            for at in range(raw.FPDFPath_CountSegments(thing) if color in (None, fill) else 0):
                x, y = ctypes.c_float(), ctypes.c_float()
                raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(thing, at), x, y)
                points.append(matrix.on_point(x.value, y.value))
            if points:
                found.append(self._ink(page, *zip(*points, strict=True), color=fill))
        return found

    def image(self, page=0, per_mm=4):
        return self.document[page].render(scale=per_mm * MM).to_pil().convert("RGB")


def deck(folder, template, table="name\nAce\n", component="", game=""):
    """A game of one card per row of `table`, drawn by `template`. `component` and `game` hold further keys."""
    settings = f"{dedent(game)}\ncomponents:\n  cards: {{ data: cards.csv, front: face, {component} }}\n"
    return write(folder, {"game.yaml": settings, "cards.csv": table, "templates/face.yaml": template})


def picture(size=(600, 600), color="red", kind="PNG", mode="RGB", **saving):
    file = io.BytesIO()
    Image.new(mode, size, color).save(file, kind, **saving)
    return file.getvalue()


class Card(Pdf):
    """The one poker card in a build, which is the first of a centred grid of nine on A4."""

    left, top = (210 - 3 * 63.5) / 2, (297 - 3 * 88.9) / 2

    def __init__(self, game, *flags, warnings=()):
        self.path = build(game, *flags, warnings=warnings) / "components.pdf"
        super().__init__(self.path)

    def _ink(self, page, xs, ys, **more):
        """Measured from the card's corner."""
        ink = super()._ink(page, xs, ys, **more)
        return Ink(ink.left - self.left, ink.top - self.top, ink.right - self.left, ink.bottom - self.top, **more)

    def boxes(self, color):
        return [(ink.left, ink.top, *ink.size) for ink in self.fills(color=color)]

    def words(self):
        """Without the sheet's caption."""
        return "".join(letter.text for letter in self.letters() if letter.bottom < 3 * 88.9)

    @cached_property
    def _pixels(self):
        return self.image()

    def pixel(self, x, y):
        return self._pixels.getpixel((int((self.left + x) * 4), int((self.top + y) * 4)))
