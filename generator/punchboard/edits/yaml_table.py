"""A table written in YAML that is edited in place, in whichever shape its rows were given."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from punchboard.diagnostics import Place, Problem, Report, quote
from punchboard.edits import yaml_batches as batches
from punchboard.edits import yaml_text
from punchboard.edits.open_table import Cells, OpenRow, OpenTable, disturbance
from punchboard.edits.yaml_batches import YamlPath
from punchboard.edits.yaml_paths import root_of, tidied, whole_trail
from punchboard.edits.yaml_spans import YamlSpan
from punchboard.language.values import variable_name
from punchboard.language.yaml_nodes import parse_yaml
from punchboard.tables.cells import tidy
from punchboard.tables.model import Column
from punchboard.tables.yaml_lists import draft_from_node, draft_from_yaml_file


@dataclass(frozen=True, slots=True)
class _Written:
    """This says how one row is written."""

    entry: YamlPath
    """This leads to the list's item or the mapping's entry that is the whole row."""
    body: YamlPath
    """This leads to the row's keys and values, or to the one value that it has in their place."""
    value: Any
    name: str | None = None
    """In `Scout: { cost: 2 }` the key is the row's name."""

    def key_of(self, column: Column) -> str | None:
        keys = self.value if isinstance(self.value, dict) else {}
        alike = (key for key in keys if variable_name(key) == variable_name(column.header) != "")
        return column.header if column.header in keys else next(alike, None)


class YamlTable(OpenTable):
    """`path` leads to the rows within a larger file, such as game.yaml. It is empty if the file is the table."""

    def __init__(self, text: str, file: str, path: YamlPath = ()) -> None:
        self.text, self.file, self.path, self.settings = text, file, path, {}
        node = parse_yaml(text, file, Report(), "warning", bare_colors=not path)
        for step in path:
            if not isinstance(node.value, dict) or step not in node.value:
                raise disturbance(file)
            node = node.value[str(step)]
        draft = draft_from_node(node, Report()) if path else draft_from_yaml_file(node, Report())
        # An empty list has no columns, but there must be somewhere to type its first row.
        self.columns = draft.columns or [Column("name", "name")]
        by_row = zip(*draft.cells, strict=True) if draft.cells else [("",)] * len(draft.places)
        self.rows = [
            OpenRow(list(map(str, cells)), place, number)
            for number, (cells, place) in enumerate(zip(by_row, draft.places, strict=True), 1)
        ]
        self._cell_places = draft.cell_places

    @cached_property
    def _written(self) -> list[_Written]:
        return list(self._find_rows())

    def _find_rows(self) -> Iterator[_Written]:
        text = tidied(self.text)
        starts = [0]
        for line in text.split("\n"):
            starts.append(starts[-1] + len(line) + 1)
        candidates: dict[int, list[tuple[YamlPath, YamlSpan]]] = defaultdict(list)
        for path, span in _entries(root_of(text), ()):
            if path[: len(self.path)] == self.path:
                source = span if span.key else span.target or span
                candidates[source.lead if span.key else source.origin].append((path, span))
        for row, places in zip(self.rows, self._cell_places, strict=True):
            found = candidates[starts[(row.place.line or 1) - 1] + (row.place.column or 1) - 1]
            if not found:
                raise disturbance(self.file)
            path, span = found.pop(0)
            # The first key of a list's item stands at the same place as the item.
            found[:] = [each for each in found if each[0][: len(path)] != path]
            value = span.meant()
            # In `- Scout: 3` the key is a name, where in `- name: Scout` it is a column.
            named = isinstance(value, dict) and len(value) == 1 and variable_name(*value) not in (places or {})
            if span.key:
                yield _Written(path, path, value, span.name)
            elif named:
                [(name, inner)] = value.items()
                yield _Written(path, (*path, name), inner, name)
            else:
                yield _Written(path, path, value)

    def _name_column(self, row: int) -> int | None:
        """Find the column that holds a row's key, or the word that is the whole row."""
        written, places = self._written[row], self._cell_places[row] or {}
        if written.name is None and isinstance(written.value, dict):
            return None
        own = (at for at, column in enumerate(self.columns) if places.get(column.name) == self.rows[row].place)
        return next(own, None)

    def _fields(self, row: int) -> dict[str, str]:
        """Return the columns that a row fills by a value of its own, other than its name."""
        places, name = self._cell_places[row] or {}, self._name_column(row) if self._written[row].name else None
        return {
            column.header: self.rows[row].cells[at]
            for at, column in enumerate(self.columns)
            if column.name in places and at != name and not self._is_group(row, column)
        }

    def _is_group(self, row: int, column: Column) -> bool:
        return column.name == "group" and self._written[row].key_of(column) is None and len(self._lists) > 1

    @cached_property
    def _lists(self) -> set[YamlPath]:
        return {written.entry[:-1] for written in self._written}

    def set_cells(self, cells: Cells, new_columns: Sequence[str] = ()) -> OpenTable:
        if new_columns:
            wider = copy(self)
            wider.columns = [*self.columns, *(Column(header, variable_name(header)) for header in new_columns)]
            wider.rows = [row._replace(cells=[*row.cells, *[""] * len(new_columns)]) for row in self.rows]
            return wider.set_cells(cells)
        by_row: dict[int, dict[int, str]] = defaultdict(dict)
        for (row, column), text in cells.items():
            if tidy(text) != (self.rows[row].cells[column] if row < len(self.rows) else ""):
                by_row[row][column] = text
        values: dict[YamlPath, Any] = {}
        names: dict[YamlPath, str] = {}
        intended, added = [list(row.cells) for row in self.rows], []
        for row, changes in sorted(by_row.items()):
            if row >= len(self.rows):
                added.append([changes.get(column, "") for column in range(len(self.columns))])
                continue
            written = self._written[row]
            for column, text in changes.items():
                intended[row][column] = text
            if written.name is not None and (name := self._name_column(row)) in changes:
                names[written.body] = changes.pop(name)
            values |= self._values(row, {self.columns[column]: text for column, text in changes.items()})
        text = batches.set_values(self.text, values)
        for path, new_name in names.items():
            text = yaml_text.rename_key(text, path, new_name)
        if "*" in text:
            text = self._without_echoes(text, intended)
        table = self._reread(text, self._keyed(intended))
        return table._insert(len(self.rows), self._keyed(added)) if added else table

    def _without_echoes(self, text: str, intended: Sequence[Sequence[str]]) -> str:
        """Give its old value back to any cell that changed only because it repeats an edited cell by an alias."""
        table = YamlTable(text, self.file, self.path)
        values: dict[YamlPath, Any] = {}
        for row, (cells, read) in enumerate(zip(intended, table._keyed([r.cells for r in table.rows]), strict=False)):
            pairs = zip(self.columns, cells, strict=True)
            values |= table._values(row, {c: cell for c, cell in pairs if read.get(c.header, "") != tidy(cell)})
        return batches.set_values(text, values)

    def _values(self, row: int, changes: Mapping[Column, str]) -> dict[YamlPath, Any]:
        written = self._written[row]
        for column in changes:
            if self._is_group(row, column):
                message = f"a row's group is the heading that it stands under in {self.file}"
                raise Problem("cannot-edit", message, self.rows[row].place, "move the row in a text editor")
        if isinstance(written.value, dict):
            return {(*written.body, written.key_of(column) or column.header): text for column, text in changes.items()}
        before = self._fields(row)
        after = before | {column.header: text for column, text in changes.items()}
        if not changes:
            return {}
        # `Scout: 3` gives a count and `Scout: Draw 2` a text, so only a number can take a number's place.
        same_kind = written.name is None or all(after[key].isdigit() == before.get(key, "").isdigit() for key in after)
        stays_alone = len(before) == len(after) == 1 and same_kind and all(after.values())
        return {written.body: next(iter(after.values())) if stays_alone else after}

    def insert_rows(self, index: int, rows: Sequence[Sequence[str]]) -> OpenTable:
        return self._insert(index, self._keyed(rows))

    def _insert(self, index: int, rows: Sequence[dict[str, str]]) -> "YamlTable":
        beside = max(index - 1, 0)
        rows = [dict(row) for row in rows]
        if not self.rows:
            text = yaml_text.set_value(self.text, self._empty_list(), [row or {"name": ""} for row in rows])
            return self._reread(text, rows)
        like = self._written[beside]
        group = {
            c.header: self.rows[beside].cells[at] for at, c in enumerate(self.columns) if self._is_group(beside, c)
        }
        fields = [{key: text for key, text in row.items() if key not in group} for row in rows]
        position = like.entry[-1]
        if like.name is None:
            lone = list(self._fields(beside)) if isinstance(like.value, str) else None
            items: list[Any] = [
                row[lone[0]] if list(row) == lone else row or {self.columns[0].header: ""} for row in fields
            ]
            text = batches.insert_all(self.text, like.entry[:-1], int(position) + (index > 0), items)
        else:
            text = self._insert_named(beside, index > 0, rows, fields)
        present = self._keyed([row.cells for row in self.rows])
        return self._reread(text, present[:index] + [row | group for row in rows] + present[index:])

    def _insert_named(self, beside: int, after: bool, rows: list[dict[str, str]], fields: list[dict[str, str]]) -> str:
        """Add rows whose keys are their names. A row gets a number after its name if the name is taken."""
        like, header = self._written[beside], self.columns[self._name_column(beside) or 0].header
        taken, named = {written.name for written in self._written}, {}
        for row, own in zip(rows, fields, strict=True):
            name = stem = own.pop(header, "") or "New"
            while name in taken:
                name = f"{stem} {int(name.removeprefix(stem) or 1) + 1}"
            taken.add(name)
            row[header], named[name] = name, own
        parent, position = like.entry[:-1], like.entry[-1]
        if isinstance(position, int):
            return batches.insert_all(self.text, parent, position + after, [{k: v} for k, v in named.items()])
        keys = [child.name for child in whole_trail(tidied(self.text), parent)[-1].children]
        text = batches.set_values(self.text, {(*parent, name): own for name, own in named.items()})
        order = list(range(len(keys)))
        at = keys.index(position) + after
        order[at:at] = range(len(keys), len(keys) + len(named))
        return batches.reorder(text, parent, order)

    def _empty_list(self) -> YamlPath:
        whole = yaml_text.get_value(self.text, self.path)
        lists = [key for key, inner in whole.items() if inner == []] if isinstance(whole, dict) else []
        return (*self.path, *lists[:1])

    def remove_rows(self, indexes: Collection[int]) -> OpenTable:
        text = batches.delete_all(self.text, [self._written[index].entry for index in sorted(indexes)])
        going = set(indexes)
        return self._reread(text, self._keyed([row.cells for at, row in enumerate(self.rows) if at not in going]))

    def reorder_rows(self, order: Sequence[int]) -> OpenTable:
        if len(self._lists) != 1:
            message = f"the rows of {self.file} stand under several headings"
            raise Problem("cannot-edit", message, Place(self.file), "move them in a text editor")
        [parent] = self._lists
        if len(whole_trail(tidied(self.text), parent)[-1].children) != len(order):
            raise disturbance(self.file)
        text = batches.reorder(self.text, parent, order)
        return self._reread(text, self._keyed([self.rows[index].cells for index in order]))

    def insert_column(self, index: int, header: str) -> OpenTable:
        """Add the column at the end, whatever the index, since a column stands where its key is first used."""
        column = Column(header, variable_name(header))
        if not self.rows:
            return self._reread(yaml_text.set_value(self.text, self._empty_list(), [{header: ""}]), [{}])
        text = batches.set_values(self.text, self._values(len(self.rows) - 1, {column: ""}))
        return self._reread(text, self._keyed([row.cells for row in self.rows]))

    def rename_column(self, index: int, header: str) -> OpenTable:
        text, paths = self._keys_of(index)
        headers = [header if at == index else column.header for at, column in enumerate(self.columns)]
        return self._reread(
            batches.rename_keys(text, paths, header), self._keyed([r.cells for r in self.rows], headers)
        )

    def remove_column(self, index: int) -> OpenTable:
        text, paths = self._keys_of(index)
        intended = self._keyed([[*row.cells[:index], "", *row.cells[index + 1 :]] for row in self.rows])
        return self._reread(batches.delete_all(text, paths), intended)

    def _keys_of(self, index: int) -> tuple[str, list[YamlPath]]:
        """Return the paths of a column's keys, and a text in which every row that fills the column has such a key."""
        column, spelled, paths = self.columns[index], {}, []
        for row, written in enumerate(self._written):
            if self._is_group(row, column) or (written.name is not None and self._name_column(row) == index):
                message = f"{quote(column.header)} is not a key in {self.file}, but what its rows are listed under"
                raise Problem("cannot-edit", message, self.rows[row].place, "change it in a text editor")
            if not isinstance(written.value, dict) and column.header in self._fields(row):
                spelled[written.body] = self._fields(row)
                paths.append((*written.body, column.header))
            elif key := written.key_of(column):
                paths.append((*written.body, key))
        return batches.set_values(self.text, spelled), paths

    def _keyed(self, rows: Sequence[Sequence[str]], headers: Sequence[str] = ()) -> list[dict[str, str]]:
        headers = headers or [column.header for column in self.columns]
        return [{header: cell for header, cell in zip(headers, row, strict=False) if cell} for row in rows]

    def _reread(self, text: str, intended: Sequence[Mapping[str, str]]) -> "YamlTable":
        table = YamlTable(text, self.file, self.path)
        read = table._keyed([row.cells for row in table.rows])
        if list(map(_comparable, read)) != list(map(_comparable, intended)):
            raise disturbance(self.file)
        return table


def _comparable(row: Mapping[str, str]) -> dict[str, str]:
    return {variable_name(header) or header: tidy(cell) for header, cell in row.items() if tidy(cell)}


def _entries(span: YamlSpan, path: YamlPath) -> Iterator[tuple[YamlPath, YamlSpan]]:
    for index, child in enumerate(span.children):
        inner = (*path, child.name if child.key else index)
        yield inner, child
        yield from _entries(child, inner)
