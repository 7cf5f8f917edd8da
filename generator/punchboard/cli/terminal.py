"""Diagnostics, tables and progress in the terminal. Colour and movement appear only when a person is watching."""

import os
import re
import sys
import time
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Any

import typer

from punchboard.diagnostics import Diagnostic, plural

_COLORS = {"error": "red", "warning": "yellow", "note": "cyan"}
_MOST_SHOWN = {"error": 50, "warning": 8, "note": 8}
"""Of one code. `--json` lists them all."""
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_STYLE_CODE = re.compile("\x1b\\[[0-9;]*m")


def safe(text: object) -> str:
    """A designer's text on one line, with nothing in it that a terminal would obey."""
    return _CONTROL.sub(" ", str(text))


def styled(text: str, **style: Any) -> str:
    """`typer.echo` takes the style off again when the output is piped."""
    return text if os.environ.get("NO_COLOR") else typer.style(text, **style)


def bold(text: str) -> str:
    return styled(text, bold=True)


def show_diagnostics(diagnostics: Sequence[Diagnostic]) -> None:
    # The note on a table's columns names its count too.
    summed_up = {found.place for found in diagnostics if found.code == "columns"}
    diagnostics = [
        each for each in diagnostics if each.hint or each.code != "count-column" or each.place not in summed_up
    ]
    seen: Counter[tuple[str, str]] = Counter()
    totals = Counter((found.severity, found.code) for found in diagnostics)
    lines = []
    for found in sorted(diagnostics, key=lambda found: ("note", "warning", "error").index(found.severity)):
        kind, most = (found.severity, found.code), _MOST_SHOWN[found.severity]
        seen[kind] += 1
        if seen[kind] > most:
            continue
        code = styled(f" [{found.code}]", dim=True) if found.severity != "error" else ""
        lines.append(
            f"{styled(found.severity + ':', fg=_COLORS[found.severity], bold=True)} {safe(found.message)}{code}"
        )
        if found.place:
            excerpt = f"   {styled(safe(found.place.excerpt), dim=True)}" if found.place.excerpt else ""
            lines.append(f"  {safe(found.place)}{excerpt}")
        if found.hint:
            lines.append(f"  {bold('hint:')} {safe(found.hint)}")
        if seen[kind] == most < totals[kind]:
            lines.append(
                f"... and {plural(totals[kind] - most, 'more ' + found.severity)} of this kind; --json lists them all"
            )
    if lines:
        typer.echo("\n".join(lines), err=True)


def _width(text: str) -> int:
    letters = (char for char in _STYLE_CODE.sub("", text) if not unicodedata.combining(char))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in letters)


def table(rows: Sequence[Sequence[object]], header: bool = True) -> list[str]:
    """Lined-up columns; those that hold numbers to the right."""
    cells = [[f"{cell:,}" if type(cell) is int else safe(cell) for cell in row] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    numeric = [any(type(cell) is int for cell in column) for column in zip(*rows, strict=True)]
    lines = []
    for row in cells:
        spare = (" " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True))
        padded = (gap + cell if right else cell + gap for cell, gap, right in zip(row, spare, numeric, strict=True))
        lines.append("  ".join(padded).rstrip())
    return [bold(lines[0]), *lines[1:]] if header and lines else lines


def bar(share: float, width: int = 30) -> str:
    block = "█" if "utf" in (sys.stdout.encoding or "").lower() else "#"
    return block * max(share > 0, round(share * width))


class ProgressBar:
    """Shown on a terminal once the work has gone on long enough to wonder about."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 0.7 if sys.stderr.isatty() else None
        self._bar: Any = None

    def __call__(self, task: str, done: int, total: int) -> None:
        if self._due is None or time.monotonic() < self._due:
            return
        self._due = time.monotonic() + 0.08
        if self._bar is None:
            from rich.console import Console
            from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

            columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn()
            left = TimeRemainingColumn(compact=True)
            self._bar = Progress(*columns, left, console=Console(stderr=True), transient=True, auto_refresh=False)
            self._bar.add_task("")
            self._bar.start()
        if self._bar.tasks[0].description != safe(task):
            self._bar.reset(self._bar.task_ids[0], completed=done)
        self._bar.update(self._bar.task_ids[0], description=safe(task), completed=done, total=total, refresh=True)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.stop()
            self._bar = None
