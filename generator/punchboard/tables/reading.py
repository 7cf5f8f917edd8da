"""This is the way in: it reads a file or a YAML list into a `DataTable`."""

import json
import re
from pathlib import Path

from punchboard.diagnostics import Place, Problem, Report
from punchboard.files.reading import read_bytes
from punchboard.language.decoding import decode
from punchboard.language.yaml_nodes import Node, parse_yaml
from punchboard.tables.cells import read_cells
from punchboard.tables.counts import find_count_column, read_counts
from punchboard.tables.delimited import read_delimited
from punchboard.tables.draft import TableDraft
from punchboard.tables.folding import folding
from punchboard.tables.grid import draft_from_grid
from punchboard.tables.model import MAX_TEXT, DataTable, Row, TableOptions
from punchboard.tables.options import OPTION_KEYS, setting
from punchboard.tables.stray_rows import warn_of_stray_rows
from punchboard.tables.yaml_lists import draft_from_node, draft_from_yaml_file

__all__ = ["OPTION_KEYS", "TABLE_SUFFIXES", "card_sheets", "read_table", "table_from_node"]

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".ods")
_YAML_SUFFIXES = (".yaml", ".yml", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", ".txt", *WORKBOOK_SUFFIXES, *_YAML_SUFFIXES)

_SAVE_AS = "open it in its own program, and save or export it as XLSX or CSV"
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel file (.xls), or a workbook with a password",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "a compressed file",
}
_MARKUP = re.compile(r"\s*<(?:!doctype|html|\?xml|table|meta)\b", re.IGNORECASE)
_FENCE = re.compile(r"\s*```\w*[ \r]*\n")
_YAML_START = re.compile(r"(?:[ \t]*(?:#.*|---)?\r?\n){0,50}(?:\w+:[ \r]*\n *)?(?:- +\w+: .*\n +\w+:|\[\s*\{\s*\")")
_JSON_START = re.compile(r'\s*\{\s*"[^"\n]*"\s*:')
_SURROGATES = re.compile(r"\\\\|\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}")


def read_table(path: Path, file: str, report: Report, options: TableOptions) -> DataTable:
    """Read the file's table. Its content decides how it is read, since suffixes are often wrong."""
    with folding(report) as found:
        draft = _read_draft(path, file, found, options)
        if not draft.places:
            found.warn("empty-table", f"{file} has no rows to print", Place(file), "add a row for each design")
        return _finish(draft, found, options)


def card_sheets(path: Path, file: str) -> list[str]:
    """Name the sheets of a workbook that are lists of cards, in their order. Any other file has none."""
    data = read_bytes(path, file)
    if not data.startswith(b"PK\x03\x04"):
        return []
    from punchboard.tables.workbooks import sheets_of_cards

    return sheets_of_cards(data, file)


def table_from_node(node: Node, report: Report) -> DataTable:
    with folding(report) as found:
        return _finish(draft_from_node(node, found), found, None)


def _read_draft(path: Path, file: str, report: Report, options: TableOptions) -> TableDraft:
    suffix = path.suffix.lower()
    if suffix == ".numbers":
        raise Problem("bad-table", f"{file} is an Apple Numbers file, which cannot be read", Place(file), _SAVE_AS)
    data = read_bytes(path, file)
    if data.startswith(b"PK\x03\x04"):
        from punchboard.tables.workbooks import read_workbook

        _warn_of_idle_settings(file, "a workbook", ("encoding", "separator"), report, options)
        return draft_from_grid(read_workbook(data, file, report, options), report, options)
    for start, what in _OTHER_FORMATS.items():
        if data.startswith(start):
            raise Problem("bad-table", f"{file} is {what}, which cannot be read as a table", Place(file), _SAVE_AS)
    if data.startswith(b"version https://git-lfs"):
        message = f"{file} only stands in for a file that Git LFS keeps"
        raise Problem("bad-table", message, Place(file), "fetch the file itself with: git lfs pull")
    if len(data) > MAX_TEXT:
        message = f"{file} is over {MAX_TEXT // 10**6} MB, which is too large for a table"
        raise Problem("too-large", message, Place(file), "split it")
    text = decode(data, file, report, options.encoding, setting(options, "encoding", "NAME"))
    if fence := _FENCE.match(text):
        # Blank lines in its place keep the line numbers true.
        text = "\n" * fence[0].count("\n") + text[fence.end() :].rstrip().removesuffix("```")
    if _MARKUP.match(text):
        hint = "if it is a download, it may be a sign-in page; save the table as XLSX or CSV"
        raise Problem("bad-table", f"{file} is a web page or XML, not a table", Place(file), hint)
    if suffix in _YAML_SUFFIXES or _YAML_START.match(text) or _JSON_START.match(text):
        root = parse_yaml(_as_yaml(text), file, report, "warning", bare_colors=True)
        # YAML takes the lines of a CSV file or a plain list for one long text.
        if not isinstance(root.value, str) or root.empty:
            _warn_of_idle_settings(file, "YAML", ("sheet", "separator", "header"), report, options)
            return draft_from_yaml_file(root, report)
    _warn_of_idle_settings(file, "plain text", ("sheet",), report, options)
    return draft_from_grid(read_delimited(text, file, report, options), report, options)


def _as_yaml(text: str) -> str:
    """JSON is YAML, except for indenting with tabs, `//` comments, and spelling an emoji as two escapes."""
    bare = re.sub(r"(?m)^[ \t]*//.*", "", text)
    if not bare.lstrip().startswith(("[", "{")):
        return text
    text = re.sub(r"(?m)^\t+", lambda tabs: " " * len(tabs[0]), bare)
    return _SURROGATES.sub(lambda found: found[0] if len(found[0]) == 2 else json.loads(f'"{found[0]}"'), text)


def _warn_of_idle_settings(file: str, what: str, keys: tuple[str, ...], report: Report, options: TableOptions) -> None:
    for key in keys:
        if getattr(options, key) is not None:
            message = f"{key if options.place else '--' + key} does nothing here, since {file} is {what}"
            report.warn("unused-setting", message, options.place or Place(file), "leave it out")


def _finish(draft: TableDraft, report: Report, options: TableOptions | None) -> DataTable:
    cells = dict(zip(draft.columns, read_cells(draft, report, options), strict=True))
    counted = None
    with report.catching():
        counted = find_count_column(draft, cells, report, options)
    counts = read_counts(draft, counted, cells, report)
    names = [column.name for column in draft.columns]
    values = [dict(zip(names, row, strict=True)) for row in zip(*cells.values(), strict=True)]
    places = draft.places, draft.cell_patterns, draft.cell_places
    rows = tuple(map(Row, values or [{}] * len(counts), counts, *places, map(draft.labels.get, range(len(counts)))))
    cautious = options is not None and options.cautious
    table = DataTable(draft.file, tuple(draft.columns), rows, counted, draft.sheet, draft.pictures, cautious)
    if options and draft.after_gap is not None:
        warn_of_stray_rows(table, draft.after_gap, report, options)
    return table
