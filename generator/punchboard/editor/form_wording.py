"""What the editor calls each key. A key that is not listed is called by its own name, with its help from the schema."""

from punchboard.diagnostics import capital
from punchboard.language.schema import Key, Kind

_LABELS = {
    # Templates
    "box": "Position", "min_size": "Smallest size", "valign": "Vertical align", "line_height": "Line spacing",
    "paragraph_gap": "Paragraph gap", "max_lines": "Max. lines", "min_height": "Min. height", "rotate": "Rotation",
    "stroke": "Border", "stroke_width": "Border width", "dash": "Dashes", "radius": "Corners", "image": "Picture",
    "clip": "Crop to box", "grow": "Stretch", "id": "Name", "if": "Show when", "for": "Repeat", "let": "Named values",
    "extends": "Based on", "drawn_for": "Designed for", "widths": "Column widths", "header": "Header row",
    "qr": "QR code", "arc": "Curve", "fallback": "If it is missing", "same_size": "One size for all",
    # Components
    "data": "Table", "items": "Rows", "combine": "Combinations", "per": "A set for each", "where": "Only rows where",
    "copies": "Copies of each", "expand": "Columns with formulas", "with": "Look settings", "blanks": "Blank spares",
    "pieces": "Cards inside", "thickness": "Card thickness", "link": "Google Sheet", "decimal": "Decimal mark",
    "omit": "Leave out", "template": "Look", "computed": "Calculated columns",
    "overflow": "Long text",
    # The game
    "time": "Playing time", "age": "Ages", "uneven": "Uneven by", "ignore": "Silenced warnings",
    "replace": "Replacements",
    # Printing
    "flip": "Printer flips on", "back_offset": "Shift the backs", "marks": "Cut marks", "low_ink": "Save ink",
    "cutter": "Cutting machine", "dpi": "Resolution", "base_url": "Web folder", "cmyk": "Colour profile",
    "pdfx": "PDF/X-1a",
}  # fmt: skip
_LABELS_BY_KIND = {
    ("size", "number"): "Text size",
    ("size", "range"): "Players in each",
    ("count", "range"): "How many",
    ("count", "text"): "Count column",
    ("copies", "choice"): "Copies",
    ("radius", "expression"): "Rings",
}
_HELP = {
    "box": "where it is and how large, from the top left; 50% and 100% - 8 also work",
    "area": "the part of the board that it fits into, from the top left",
    "dash": "the length of a dash and of a gap, such as 2, 1",
    "points": "the corners, from the box's top left, such as 0, 0; 10, 0; 5, 8",
    "front": "a look or a picture; with none, the columns decide",
    "back": "a look or a picture",
    "where": "leave out the other rows, as in cost > 0",
    "copies": "a number, or a sum such as players + 1",
    "players": "the fewest and the most who can play",
    "expand": "columns whose cells have {{ }} to work out",
    "back_offset": "as measured on the calibration page",
    "paper": "what is in the printer",
    "labels": "show its numbers or coordinates",
}
_UNITS = {"size": "pt", "min_size": "pt", "font_size": "pt", "rotate": "°", "angle": "°", "line_height": "×"}
_CHOICES = {
    "rect": "Rectangle", "hex": "Hexagon, point up", "hex-flat": "Hexagon, flat top", "center": "Centre",
    "contain": "Show all", "cover": "Fill", "us": "US", "mini-us": "Mini US", "tarot-us": "Tarot US",
    "duplex": "Double-sided", "tuck": "Tuck box", "start": "By language",
}  # fmt: skip
_CHOICES_BY_KEY = {
    "backs": {
        "fold": "Fold and glue",
        "separate": "In their own file",
        "none": "No backs",
        "cards": "As cards",
        "after": "After each front",
        "before": "Before each front",
    },
    "copies": {"repeat": "Repeat their pages", "list": "List them in a manifest"},
    "flip": {"long": "Long edge", "short": "Short edge"},
    "bleed_around": {"piece": "Each piece", "grid": "The grid"},
    "marks": {"crop": "Margin", "outline": "Outlines"},
}


def _words(name: str) -> str:
    words = name.replace("_", " ").replace("-", " ").replace("color", "colour")
    return capital(words)


def label_for(name: str, kind: Kind) -> str:
    return _LABELS_BY_KIND.get((name, kind)) or _LABELS.get(name) or _words(name)


def help_for(name: str, key: Key) -> str:
    words = key.doc if key.form.kind == "choice" else _HELP.get(name, key.doc)
    return capital(words)


def unit_for(name: str, kind: Kind) -> str:
    if kind in ("length", "box", "padding", "corners", "offset"):
        return "mm"
    return _UNITS.get(name, "") if kind == "number" else ""


def choice_label(name: str, word: str) -> str:
    return _CHOICES_BY_KEY.get(name, {}).get(word) or _CHOICES.get(word) or _words(word)
