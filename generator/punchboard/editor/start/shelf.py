"""The designer's games: the folder where new ones go, and those that were opened lately."""

import json
import os
from contextlib import suppress
from pathlib import Path

from punchboard.diagnostics import Problem, Report
from punchboard.editor.new_files import numbered
from punchboard.files.cache import read_note, write_note
from punchboard.files.writing import OutputFile, safe_name
from punchboard.game.loading import find_game
from punchboard.language.yaml_nodes import read_yaml
from punchboard.project import new
from punchboard.web.messages import JsonObject

MOST_LISTED = 24


def games_folder() -> Path:
    if chosen := os.environ.get("PUNCHBOARD_GAMES"):
        return Path(chosen).expanduser().absolute()
    documents = Path.home() / "Documents"
    return (documents if documents.is_dir() else Path.home()) / "Punchboard"


def create(title: str, files: list[OutputFile]) -> Path:
    """Write a new game into a folder of its own, which is named after it and was not there before."""
    names = numbered(safe_name(title), " ")
    folder = next(games_folder() / name for name in names if not os.path.lexists(games_folder() / name))
    try:
        new.create(folder, files, Report())
    except Problem as problem:
        hint = "check that the disk has room, and that you may write in that folder"
        raise Problem(problem.diagnostic.code, str(problem), hint=hint) from None
    return folder


def remember(game_file: Path) -> None:
    files = list(dict.fromkeys([str(game_file), *_opened()]))[:MOST_LISTED]
    write_note("recent", games_folder(), json.dumps(files).encode())


def _opened() -> list[str]:
    with suppress(ValueError, TypeError):
        return [str(file) for file in json.loads(read_note("recent", games_folder()) or "[]")]
    return []


def game_files() -> list[Path]:
    """List the games that were opened lately, the latest first, and then any others in the folder for new games."""
    places = _opened()
    with suppress(OSError):
        places += sorted(str(folder) for folder in games_folder().iterdir() if folder.is_dir())
    found = []
    for place in places:
        with suppress(Problem, OSError):
            found.append(find_game(place).resolve())
    return list(dict.fromkeys(found))[:MOST_LISTED]


def describe(game_file: Path) -> JsonObject:
    """Read a game's title and tagline without loading it, so that a broken or a large game is listed at once."""
    words = {"title": game_file.parent.name, "tagline": ""}
    with suppress(Problem):
        root = read_yaml(game_file, game_file.name, Report()).value
        for key in words:
            if isinstance(root, dict) and key in root and isinstance(text := root[key].value, str) and text:
                words[key] = text
    return {**words, "path": str(game_file), "folder": str(game_file.parent)}
