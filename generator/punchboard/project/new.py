"""`new`: a game's first files. Only `--force` replaces a file, and it keeps a copy."""

import json
import os
from pathlib import Path

from punchboard.diagnostics import Problem, Report, listing, quote, shell_word, suggest
from punchboard.files.reading import TEMPLATES, Folder
from punchboard.files.writing import Delivery, OutputFile, WrittenFile, plain_file
from punchboard.game.loading import GAME_FILES, bundled_games
from punchboard.project.vscode import editor_files

STARTER = TEMPLATES / "starter"


def yaml_text(text: object) -> str:
    """JSON's quoting is YAML's too."""
    return json.dumps(str(text), ensure_ascii=False)


def _copy(folder: Path) -> list[OutputFile]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return [OutputFile(path.relative_to(folder).as_posix(), path.read_bytes()) for path in paths]


def starter_game_file(folder: Path) -> str:
    title = " ".join(folder.resolve().name.replace("-", " ").replace("_", " ").split())
    text = (STARTER / "game.yaml").read_text(encoding="utf-8")
    return text.replace(
        "title: My Game", f"title: {yaml_text(title.title() if title.islower() else title or 'My Game')}", 1
    )


def blank(folder: Path) -> list[OutputFile]:
    return [
        OutputFile(file.name, starter_game_file(folder).encode(errors="replace")) if file.name == "game.yaml" else file
        for file in _copy(STARTER)
    ]


def from_example(name: str) -> list[OutputFile]:
    games = bundled_games()
    if name not in games:
        raise Problem(
            "bad-option", f"--example: no bundled game is called {quote(name)}", hint=suggest(name, games, "games")
        )
    return _copy(games[name])


def _exists(folder: Path, name: str) -> bool:
    """In any letter case, since that is how a game finds its files."""
    try:
        return os.path.lexists(folder / name) or Folder(folder).find(name) is not None
    except Problem:
        return True  # the way to it is a link that leads out of the folder


def holds_game(folder: Path) -> bool:
    return any(_exists(folder, name) for name in GAME_FILES)


def refuse_to_replace_rules(folder: Path) -> None:
    if _exists(folder, "rules.py"):
        hint = f"play it with: punchboard playtest {shell_word(folder)}; to start again and keep a copy, add --force"
        raise Problem("already-exists", f"{folder} already has rules.py", hint=hint)


def create(folder: Path, files: list[OutputFile], report: Report, force: bool = False) -> tuple[WrittenFile, ...]:
    if os.path.lexists(folder) and not os.path.isdir(folder):  # noqa: PTH112 (never raises)
        hint = f"name a new folder; to start from a table: punchboard new my-game --from {shell_word(folder)}"
        raise Problem("already-exists", f"{folder} is a file", hint=hint)
    is_whole_game = any(file.name in GAME_FILES for file in files)
    names = dict.fromkeys([*(GAME_FILES if is_whole_game else ()), *(file.name for file in files)])
    taken = [name for name in names if _exists(folder, name)]
    if taken and not force:
        hint = "choose another folder; nothing was changed"
        if not set(taken) & set(GAME_FILES) and "cards.csv" in taken:
            hint = f"to start from your own cards, add --from {shell_word(folder / 'cards.csv')}"
        raise Problem("already-exists", f"{folder} already has {listing(taken[:4])}", hint=hint)
    try:
        with Delivery(folder) as delivery:
            copies = [delivery.set_aside(file.name) for file in files if plain_file(folder, file.name)]
            for file in [*files, *(editor_files(folder, report) if is_whole_game else ())]:
                delivery.add(file)
            written = delivery.commit()
    except Problem as problem:
        raise Problem(problem.diagnostic.code, str(problem), hint="choose a folder that you may write to") from None
    if copies:
        report.note("set-aside", f"the files that were replaced are kept as {listing(copies, most=5)}")
    return tuple(file for file in written if file.path not in copies)
