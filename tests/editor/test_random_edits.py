"""Random edits of every bundled game alter only the lines intended, and undoing them restores every byte.

Set PUNCHBOARD_EDITS to a number for a longer run.
"""

import csv
import io
import os
import random
import shutil

import pytest
import yaml

from punchboard.editor import cards_columns, cards_rows, cards_table
from punchboard.editor.workspace import Workspace
from punchboard.edits import yaml_text
from punchboard.edits.text_file import editing
from punchboard.game.loading import bundled_games

EDITS = int(os.environ.get("PUNCHBOARD_EDITS", "4"))
TEXTS = ["7", "007", "=A1", "Draw 2, then stop", 'Say "no"', "it's: #1", "two\nlines", "- [a] {b}", "Épée ★", "yes"]


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_only_lines_changed(old, new, first, end):
    """Check that the lines before `first`, and those from `end` on, are the same bytes. They count from 0."""
    lines = old.splitlines(keepends=True)
    head, tail = b"".join(lines[:first]), b"".join(lines[end:])
    assert new.startswith(head)
    assert new[len(head) :].endswith(tail)


def lines_of_row(table, row, data):
    """Find a row's lines by Python's own CSV reader, or in YAML by their indentation."""
    first, lines = table["lines"][row] - 1, data.decode("utf-8-sig").splitlines(keepends=True)
    if table["file"].endswith(".csv"):
        reader = csv.reader(lines[first:])
        next(reader)
        return first, first + reader.line_num
    depths = [len(line) - len(line.lstrip(" ")) if line.strip() else 99 for line in lines]
    return first, next((at for at in range(first + 1, len(lines)) if depths[at] <= depths[first]), len(lines))


def edit_table(workspace, rng, turn):
    names = list(workspace.snapshot.game.components)
    tables = ((name, cards_table.describe(workspace, {"component": name})) for name in rng.sample(names, len(names)))
    name, table = next(each for each in tables if not each[1]["readOnly"] and len(each[1]["rows"]) > 1)
    headers = [column["header"] for column in table["columns"] if not column["computed"]]
    rows, old = [row[: len(headers)] for row in table["rows"]], workspace.read(table["file"])
    row, column = rng.randrange(len(rows)), rng.randrange(len(headers))
    first, end = lines_of_row(table, row, old)
    asked, which = {"component": name, "headers": headers, "length": len(rows)}, {"at": row, "was": list(rows[row])}
    action = rng.choice(["set", "set", "duplicate", "remove", "column"])
    if action == "set":
        rows[row][column] = text = rng.choice(TEXTS)
        cards_rows.set_cells(workspace, {**asked, "rows": [{**which, "cells": {column: text}}]})
    elif action == "duplicate":
        rows.insert(row + 1, rows[row])
        cards_rows.insert_rows(workspace, {**asked, "after": which, "cells": [rows[row]]})
    elif action == "remove" and len(rows) > 2:
        del rows[row]
        cards_rows.remove_rows(workspace, {**asked, "rows": [which]})
        first -= not old.splitlines()[first - 1].strip()  # An empty line that set the row apart goes with it.
    else:
        rows = [[*cells, ""] for cells in rows]
        cards_columns.add_column(workspace, {**asked, "column": len(headers), "header": f"Extra {turn}"})
        first, end = lines_of_row(table, len(rows) - 1, old)
    new = workspace.read(table["file"])
    if table["file"].endswith(".csv"):
        assert list(csv.reader(io.StringIO(new.decode("utf-8-sig"))))[1:] == rows
    else:
        after = cards_table.describe(workspace, {"component": name})["rows"]
        # A column of a YAML list stands where its key is first used, so an edit may move it.
        assert [sorted(filter(None, cells)) for cells in after] == [sorted(filter(None, cells)) for cells in rows]
    if action == "column" and table["file"].endswith(".csv"):
        pairs = zip(new.splitlines(), old.splitlines(), strict=True)
        assert {line.removeprefix(was) for line, was in pairs} <= {b"", b",", f",Extra {turn}".encode()}
    else:
        assert_only_lines_changed(old, new, first, end)
    return table["file"]


def scalars(node, path=()):
    if isinstance(node, yaml.ScalarNode):
        yield path, node
    elif isinstance(node, yaml.SequenceNode):
        for index, child in enumerate(node.value):
            yield from scalars(child, (*path, index))
    else:
        for key, child in node.value:
            yield from scalars(child, (*path, key.value))


def edit_template(workspace, rng, turn):
    file = f"templates/{rng.choice(sorted(path.name for path in (workspace.folder / 'templates').glob('*.yaml')))}"
    old, text = workspace.read(file), rng.choice(TEXTS)
    found = list(scalars(yaml.compose(old, yaml.CBaseLoader)))
    # A value that an alias repeats is listed once for each place, and would change in them all.
    nodes = [id(node) for _, node in found]
    path, node = rng.choice([(path, node) for path, node in found if nodes.count(id(node)) == 1])
    workspace.change("Edit", {file: editing(file, lambda was: yaml_text.set_value(was, path, text))})
    new = workspace.read(file)
    assert_only_lines_changed(old, new, node.start_mark.line, node.end_mark.line + bool(node.end_mark.column))
    expected = {each: scalar.value for each, scalar in found} | {path: text}
    assert {each: scalar.value for each, scalar in scalars(yaml.compose(new, yaml.CBaseLoader))} == expected
    return file


@pytest.mark.parametrize("name", sorted(bundled_games()))
def test_random_edits_alter_only_their_lines_and_undo_restores_every_byte(name, tmp_path):
    folder = shutil.copytree(bundled_games()[name], tmp_path / name)
    rng, history = random.Random(name), [contents(folder)]
    workspace = Workspace(folder)
    assert contents(folder) == history[0]
    for turn in range(EDITS):
        file = (edit_template if turn % 3 == 2 else edit_table)(workspace, rng, turn)
        now = contents(folder)
        assert now == {**history[-1], file: now[file]}
        if now != history[-1]:
            history.append(now)
        if workspace.state()["behind"]:
            # The edit has cost the game a component, as a word in a board's column of numbers does.
            workspace.undo()
            history.pop()
    assert len(history) > 1
    for earlier in reversed(history[:-1]):
        workspace.undo()
        assert contents(folder) == earlier
    assert workspace.state()["undo"] is None
