"""The folder of a game's records."""

import time
from contextlib import suppress
from pathlib import Path

from punchboard.diagnostics import Problem
from punchboard.playtest.engine.record import free_path, read_record
from punchboard.web.messages import JsonObject

_MOST_LISTED = 30


def new_record_path(folder: Path) -> Path:
    return free_path(folder / time.strftime("%Y-%m-%d-%H%M%S.json"))


def record_paths(folder: Path) -> dict[str, Path]:
    """Give the latest records by their names, which sort by date."""
    paths = sorted(folder.glob("*.json"), key=lambda path: path.stem, reverse=True)
    return {path.name: path for path in paths[:_MOST_LISTED]}


def saved_games(folder: Path) -> list[JsonObject]:
    found = []
    for name, path in record_paths(folder).items():
        with suppress(Problem):
            record = read_record(path)
            reached = record.result or f"turn {record.moves[-1].turn if record.moves else 1}"
            found.append({"name": name, "text": f"{record.seating}, {reached[:1].lower()}{reached[1:]}"})
    return found
