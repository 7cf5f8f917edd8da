"""The settings for reading a table: keys under `data:`, and flags of the same names for a lone table."""

import re

from punchboard.diagnostics import quote, shell_word
from punchboard.language import schema
from punchboard.language.decoding import parse_encoding
from punchboard.language.schema import Key
from punchboard.tables.model import MAX_ROWS, TableOptions

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "pipe": "|", "space": " ", "none": ""}
_DECIMALS = {".": ".", "point": ".", "dot": ".", "period": ".", ",": ",", "comma": ","}


def _separator(text: str) -> str:
    word = text.strip().lower().removesuffix("s").replace("\\t", "tab")
    if word in SEPARATORS:
        return SEPARATORS[word]
    if len(text) != 1 or text.isalnum() or text in '"\r\n':
        hint = "write comma, semicolon, tab, pipe, space or none, or one sign in quotes"
        raise schema.bad_value(f"{quote(text)} is not a separator", hint)
    return text


def _header(text: str) -> int:
    return 0 if text.strip().lower() in ("none", "no", "false") else schema.parse_whole(text, 0, MAX_ROWS)


def _decimal(text: str) -> str:
    if (mark := _DECIMALS.get(text.strip().lower())) is None:
        raise schema.bad_value(f"{quote(text)} is not a decimal mark", "write point or comma")
    return mark


OPTION_KEYS: schema.Keys = {
    "sheet": Key(schema.TEXT, "the workbook's sheet, by name or number"),
    "count": Key(schema.TEXT, "the column that gives each row's copies, or none"),
    "encoding": Key(schema.scalar(parse_encoding), "the text's encoding, such as utf-8, windows-1252 or cp850"),
    "separator": Key(schema.scalar(_separator), "what stands between cells: comma, semicolon, tab, pipe or none"),
    "header": Key(schema.scalar(_header), "the number of the row that holds the headers, or none"),
    "decimal": Key(schema.scalar(_decimal), "the decimal mark, point or comma, which decides what 1,234 is"),
    "rows": Key(schema.choice("all", "designs"), "keep every row, or leave out totals, further headers and leftovers"),
}


def setting(options: TableOptions, key: str, value: object) -> str:
    """Spell a setting as this designer would give it: `--count Qty`, or `count: Qty under data:`."""
    if options.place is None:
        return f"--{key} {shell_word(value)}"
    word = str(value) if re.fullmatch(r"\w[\w-]*", str(value)) else quote(value)
    return f"{key}: {word} {options.position or 'under data:'}"
