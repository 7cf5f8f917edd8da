"""A CSV table that is edited in place. Whatever stands above its headers or below its last row is left alone."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import zip_longest

from punchboard.diagnostics import Place, Problem, Report
from punchboard.edits.csv_records import WrittenRecord, join_records, spell_cell, split_records
from punchboard.edits.open_table import Cells, OpenRow, OpenTable, disturbance
from punchboard.edits.text_file import LINE_END, usual_line_end
from punchboard.tables.cells import tidy
from punchboard.tables.delimited import read_delimited
from punchboard.tables.draft import column_letter
from punchboard.tables.grid import draft_from_grid
from punchboard.tables.headers import HEADER_SEARCH_ROWS
from punchboard.tables.model import Column, TableOptions
from punchboard.tables.options import SEPARATORS

CsvLine = tuple[WrittenRecord, Sequence[str]]
"""This is a record as it is written, and the texts of its cells as they are read."""


class CsvTable(OpenTable):
    def __init__(self, text: str, file: str, options: TableOptions) -> None:
        self.text, self.file, self.options, self.settings = text, file, options, {}
        grid = read_delimited(text, file, Report(), options)
        # Only the headers are wanted from the draft, and the reader finds those from the first rows alone.
        top = slice((options.header or 0) + HEADER_SEARCH_ROWS * 5)
        head = grid._replace(rows=grid.rows[top], numbers=grid.numbers[top], lines=grid.lines[top])
        draft = draft_from_grid(head, Report(), replace(options, rows="all"))
        self.separator = grid.separator
        texts = {line: list(map(str, cells)) for line, cells in zip(grid.lines, grid.rows, strict=True)}
        numbered = split_records(text, self.separator)
        self._lines: list[CsvLine] = [(record, texts.get(line, ())) for line, record in numbered]
        filled = [index for index, (line, _) in enumerate(numbered) if line in texts]
        if len(filled) < len(texts) or any(len(record.cells) < len(cells) for record, cells in self._lines):
            raise disturbance(file)
        # A first line such as `sep=;` is not one of the spreadsheet's rows.
        self._first_number = grid.numbers[0] - filled[0]
        first_row = draft.places[0].line if draft.places else None
        above = [index for index in filled if first_row is None or numbered[index][0] < first_row]
        self._header = self._find_header(above, draft.columns)
        self._start = filled[0] if self._header is None else self._header + 1
        if self._start < len(numbered) and self._is_rule(self._lines[self._start]):
            self._start += 1
        body = range(self._start, filled[-1] + 1)
        by_column = zip_longest(*(cells for _, cells in self._lines[self._header or 0 :]))
        self._positions = [position for position, cells in enumerate(by_column) if any(cells)]
        known = {column.letter: column for column in draft.columns}
        letters = map(column_letter, self._positions)
        self.columns = [known.get(letter) or Column("", "", letter) for letter in letters]
        self.rows = [
            OpenRow(self._cells(index), Place(file, numbered[index][0]), index + self._first_number) for index in body
        ]

    def _find_header(self, candidates: Sequence[int], columns: Sequence[Column]) -> int | None:
        headers = {(column.letter, column.header) for column in columns if column.header}

        def likeness(index: int) -> int:
            return sum((column_letter(at), cell) in headers for at, cell in enumerate(self._lines[index][1]))

        return max(candidates, key=likeness, default=None) if headers else None

    def _is_rule(self, line: CsvLine) -> bool:
        return not line[1] and "---" in "".join(line[0].cells)

    def _cells(self, index: int) -> Sequence[str]:
        cells = self._lines[index][1]
        if len(cells) == len(self._positions) == self._positions[-1] + 1:
            return cells
        return [cells[position] if position < len(cells) else "" for position in self._positions]

    @cached_property
    def _line_end(self) -> str:
        return usual_line_end(self.text)

    @cached_property
    def _line_end_in_cells(self) -> str:
        """Excel ends rows with CRLF, but breaks the lines of a cell with LF."""
        cells = (cell for record, _ in self._lines for cell in record.cells if "\n" in cell)
        found = LINE_END.search(next(cells, ""))
        return found[0] if found else self._line_end

    @cached_property
    def _model(self) -> Sequence[str]:
        """New cells are padded like those of this record, and have quotes if all of its cells do."""
        return self._lines[self._start + len(self.rows) - 1 if self.rows else self._header or 0][0].cells

    def _spell(self, text: str, position: int, old: str = "", separator: str | None = None) -> str:
        quoted = not old.strip() and all(cell.strip().startswith('"') for cell in self._model if cell)
        model = self._model[min(position, len(self._model) - 1)]
        padding = " " * model.startswith(" ") + "x" + " " * model.endswith(" ")
        like = old if old.strip() else padding if text else old
        return spell_cell(text, separator or self.separator, self._line_end_in_cells, like, quoted and bool(text))

    def _with_cells(self, line: CsvLine, changes: Mapping[int, str]) -> CsvLine:
        width = max(changes, default=0) + 1
        written, texts = (list(cells) + [""] * (width - len(cells)) for cells in (line[0].cells, line[1]))
        for position, text in changes.items():
            written[position], texts[position] = self._spell(text, position, written[position]), tidy(text)
        return WrittenRecord(written, line[0].end), texts

    def _blank_line(self) -> CsvLine:
        return WrittenRecord([""] * max(len(self._model), self._positions[-1] + 1), self._line_end), ()

    def set_cells(self, cells: Cells, new_columns: Sequence[str] = ()) -> OpenTable:
        if new_columns:
            return self.insert_column(len(self.columns), new_columns[0]).set_cells(cells, new_columns[1:])
        by_row: dict[int, dict[int, str]] = {}
        for (row, column), text in cells.items():
            if tidy(text) != (self.rows[row].cells[column] if row < len(self.rows) else ""):
                by_row.setdefault(self._start + row, {})[self._positions[column]] = text
        lines = list(self._lines)
        lines += [self._blank_line()] * (max(by_row, default=0) + 1 - len(lines))
        for index, changes in by_row.items():
            record = lines[index][0]
            if record.cells == [""]:
                lines[index] = WrittenRecord(self._blank_line()[0].cells, record.end), ()
            lines[index] = self._with_cells(lines[index], changes)
        return self._reread(lines, self._header)

    def insert_rows(self, index: int, rows: Sequence[Sequence[str]]) -> OpenTable:
        at = self._start + index
        new = [self._with_cells(self._blank_line(), dict(zip(self._positions, row, strict=False))) for row in rows]
        return self._reread(self._lines[:at] + new + self._lines[at:], self._header)

    def remove_rows(self, indexes: Collection[int]) -> OpenTable:
        going = {self._start + index for index in indexes}
        return self._reread([line for index, line in enumerate(self._lines) if index not in going], self._header)

    def reorder_rows(self, order: Sequence[int]) -> OpenTable:
        lines = list(self._lines)
        lines[self._start : self._start + len(order)] = [self._lines[self._start + index] for index in order]
        return self._reread(lines, self._header)

    def insert_column(self, index: int, header: str) -> OpenTable:
        table = self._with_headers()
        position = table._positions[index] if index < len(table._positions) else table._positions[-1] + 1
        separator, lines = table.separator or ",", []
        for at, (record, texts) in enumerate(table._lines):
            written = list(record.cells)
            if not table.separator and texts:
                written = [table._spell(texts[0], 0, written[0], separator)]
            is_header = at == table._header
            if is_header or (table._is_in_table(at) and len(written) >= position and written != [""]):
                cell = table._spell(header, position, "", separator) if is_header else ""
                written += [""] * (position - len(written))
                written.insert(position, "---" if table._is_rule((record, texts)) else cell)
                padded = [*texts, *[""] * (position - len(texts))]
                texts = [*padded[:position], tidy(header) if is_header else "", *padded[position:]]
            lines.append((WrittenRecord(written, record.end), texts))
        return table._reread(lines, table._header, separator)

    def rename_column(self, index: int, header: str) -> OpenTable:
        table = self._with_headers()
        lines, at = list(table._lines), table._header or 0
        for index_of_line in table._header_lines():
            lines[index_of_line] = table._with_cells(lines[index_of_line], {table._positions[index]: header})
        return table._reread(lines, at)

    def remove_column(self, index: int) -> OpenTable:
        position, lines = self._positions[index], list(self._lines)
        for at, (record, texts) in enumerate(lines):
            if self._is_in_table(at) and position < len(record.cells):
                written = [*record.cells[:position], *record.cells[position + 1 :]]
                lines[at] = WrittenRecord(written, record.end), [*texts[:position], *texts[position + 1 :]]
        return self._reread(lines, self._header)

    def _is_in_table(self, index: int) -> bool:
        return index >= (self._start if self._header is None else self._header)

    def _header_lines(self) -> list[int]:
        """List the headers' line, and any line below that repeats it."""
        headers = self._lines[self._header or 0][1]
        repeats = [at for at, (_, texts) in enumerate(self._lines) if at >= self._start and texts == headers]
        return [self._header or 0, *(repeats if len(self._positions) > 1 else ())]

    def _with_headers(self) -> "CsvTable":
        """Return the table itself, or, if it has no headers, a table that has its columns' names for headers."""
        if self._header is not None:
            return self
        names = {position: column.name for position, column in zip(self._positions, self.columns, strict=True)}
        lines = list(self._lines)
        lines.insert(self._start, self._with_cells(self._blank_line(), names))
        return self._reread(lines, self._start)

    def _reread(self, lines: Sequence[CsvLine], header: int | None, separator: str | None = None) -> "CsvTable":
        separator = self.separator if separator is None else separator
        text = join_records((record for record, _ in lines), separator, self._line_end, bool(self._lines[-1][0].end))
        number = 0 if header is None else header + self._first_number
        sign = next((name for name, sign in SEPARATORS.items() if sign == separator), separator)
        intended = _trimmed([texts for _, texts in lines])
        # Where an edit would change the guess of the separator or the headers, the earlier guess is written down.
        attempts: list[tuple[dict[str, str | int], TableOptions]] = [
            ({}, self.options),
            ({"header": number or "none"}, replace(self.options, header=number)),
            ({"separator": sign}, replace(self.options, separator=separator)),
            (
                {"separator": sign, "header": number or "none"},
                replace(self.options, separator=separator, header=number),
            ),
        ]
        for settings, options in attempts:
            with suppress(Problem):
                table = CsvTable(text, self.file, options)
                if table._header == header and _trimmed([texts for _, texts in table._lines]) == intended:
                    table.settings = {**self.settings, **settings}
                    return table
        # If the reader itself refuses the text, its reason is the more useful one.
        CsvTable(text, self.file, attempts[-1][1])
        raise disturbance(self.file)


def _trimmed(rows: Sequence[Sequence[str]]) -> str:
    """Join the rows' texts, leaving out empty cells and rows at the ends, so that two tables can be compared."""
    return "\1".join("\0".join(cells).rstrip("\0") for cells in rows).rstrip("\1")
