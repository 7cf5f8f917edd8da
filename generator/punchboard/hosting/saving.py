"""The folder of a game's records."""

import itertools
import time
from contextlib import suppress
from pathlib import Path

from punchboard.diagnostics import Problem
from punchboard.playtest.engine.record import read_record
from punchboard.web.messages import JsonObject

_MOST_LISTED = 30


def new_record_path(folder: Path) -> Path:
    now = time.strftime("%Y-%m-%d-%H%M%S")
    paths = (folder / f"{now}{f'-{copy}' if copy > 1 else ''}.json" for copy in itertools.count(1))
    return next(path for path in paths if not path.exists())


def record_paths(folder: Path) -> dict[str, Path]:
    """Give the latest records by their names, which sort by date."""
    return {path.name: path for path in sorted(folder.glob("*.json"), reverse=True)[:_MOST_LISTED]}


def saved_games(folder: Path) -> list[JsonObject]:
    found = []
    for name, path in record_paths(folder).items():
        with suppress(Problem):
            record = read_record(path)
            reached = record.result or f"turn {record.moves[-1].turn if record.moves else 1}"
            found.append({"name": name, "text": f"{record.seating}, {reached[:1].lower()}{reached[1:]}"})
    return found
