"""The pictures that a workbook holds in or over its cells, which become those cells' values."""

import hashlib
import posixpath
from collections import Counter

from punchboard.diagnostics import Report, listing, plural
from punchboard.files.picture_index import SUFFIXES
from punchboard.tables.archives import SheetContents
from punchboard.tables.draft import CellPosition, column_letter


def place_pictures(contents: SheetContents, sheet: str, header: int, report: Report) -> dict[str, bytes]:
    """Write a file name into each picture's cell, and return the pictures by those names.

    `header` is the number of the row of headers, or 0. A name follows from the picture alone, so it survives sorting.
    """
    archive, titles = contents.archive, contents.rows.get(header, [])
    below = [cells for row, cells in contents.rows.items() if row > header]
    written_in = {column for cells in below for column, cell in enumerate(cells) if cell != ""}
    pictures_in = Counter(column for (_, column), _ in contents.pictures)
    names: dict[str, str] = {}
    pictures, unused = {}, []
    for (row, column), part in contents.pictures:
        if row <= header:
            continue
        cells, suffix = contents.rows.get(row, []), posixpath.splitext(part)[1].lower()
        is_free = column >= len(cells) or cells[column] == ""
        is_headed = column < len(titles) and titles[column] != ""
        # A picture that floats beside or below the table is a sketch or a logo.
        is_in_table = (is_headed or pictures_in[column] * 2 >= len(below)) and (cells or column not in written_in)
        if not (is_free and is_in_table and suffix in SUFFIXES and part.lower() in archive.parts):
            unused.append((row, column))
            continue
        if part not in names:
            data = archive.picture(part)
            names[part] = f"picture-{hashlib.sha256(data).hexdigest()[:12]}{suffix}"
            pictures[names[part]] = data
        contents.put(row, column, names[part])
    if unused:
        message = f"{plural(len(unused), 'picture')} will not print, at {_cells(unused)}"
        hint = "embed each as PNG, JPEG or SVG, with its top left corner in an empty cell of its design's row"
        report.note("pictures-left-out", message, contents.place(sheet, min(unused)), hint)
    if fetched := contents.web_pictures:
        message = (
            f"=IMAGE() shows a picture from the web, which is not in the file and will not print: {_cells(fetched)}"
        )
        hint = "place the pictures in the cells, or save them beside the workbook and write their file names"
        report.warn("web-picture", message, contents.place(sheet, fetched[0]), hint)
    return pictures


def _cells(spots: list[CellPosition]) -> str:
    return listing((f"{column_letter(column)}{row}" for row, column in sorted(set(spots))), most=9)
