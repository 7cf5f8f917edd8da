"""`new`: a game's first files. Only `--force` replaces a file, and it keeps a copy."""

import json
import os
import re
import textwrap
from dataclasses import fields
from pathlib import Path

from punchboard.art import icons
from punchboard.art.pictures import Gallery
from punchboard.diagnostics import Problem, Report, listing, quote, suggest
from punchboard.files.reading import TEMPLATES, Folder, read_bytes
from punchboard.files.writing import Delivery, OutputFile, WrittenFile, plain_file
from punchboard.game.loading import GAME_FILES, LoadOptions, bundled_games, load_game
from punchboard.game.model import Component, Game
from punchboard.language.values import show, variable_name
from punchboard.layout.assets import Assets
from punchboard.project.vscode import editor_files

_STARTER = TEMPLATES / "starter"
_CARD = "templates/card.yaml"


def _yaml(text: object) -> str:
    """JSON's quoting is YAML's too."""
    return json.dumps(str(text), ensure_ascii=False)


def _copy(folder: Path) -> list[OutputFile]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return [OutputFile(path.relative_to(folder).as_posix(), path.read_bytes()) for path in paths]


def _game_file(folder: Path, data: str = "cards.csv", size: str = "poker") -> str:
    title = " ".join(folder.resolve().name.replace("-", " ").replace("_", " ").split())
    text = (_STARTER / "game.yaml").read_text(encoding="utf-8")
    text = text.replace("size: poker", f"size: {size}", 1).replace("data: cards.csv", f"data: {data}", 1)
    return text.replace(
        "title: My Game", f"title: {_yaml(title.title() if title.islower() else title or 'My Game')}", 1
    )


def blank(folder: Path) -> list[OutputFile]:
    return [
        OutputFile(file.name, _game_file(folder).encode(errors="replace")) if file.name == "game.yaml" else file
        for file in _copy(_STARTER)
    ]


def from_example(name: str) -> list[OutputFile]:
    games = bundled_games()
    if name not in games:
        raise Problem(
            "bad-option", f"--example: no bundled game is called {quote(name)}", hint=suggest(name, games, "games")
        )
    return _copy(games[name])


def from_table(folder: Path, table: str, options: LoadOptions, report: Report) -> list[OutputFile]:
    """A game round a copy of the table and the pictures that it names."""
    game = load_game(table, options)
    for found in game.diagnostics:
        report.add(found)
    report.stop_if_failed()
    if not game.lone_table:
        raise Problem(
            "bad-option", f"--from: {quote(table)} is a game, not a table", hint="name a CSV file or a workbook"
        )
    (cards,) = game.components.values()
    name = cards.table.file
    given = {
        field.name: value
        for field in fields(options.table)
        if (value := getattr(options.table, field.name)) is not None
    }
    data = ", ".join(f"{key}: {_yaml(value)}" for key, value in {"file": name, **given}.items())
    text = _game_file(folder, f"{{ {data} }}" if given else _yaml(name), str(options.size or "poker"))
    # The starter's colours and rules speak of its own cards, so the colours become a comment and the rules go.
    text = re.sub(r"(?m)^colors:\n(  .*\n)+", lambda block: textwrap.indent(block[0], "#"), text)
    own = [
        OutputFile("game.yaml", text[: text.rindex("\n# Checks")].encode(errors="replace")),
        OutputFile(_CARD, _template(game, cards).encode(errors="replace")),
    ]
    if folder.resolve() == game.folder.root.resolve():
        return own
    return [*own, OutputFile(name, read_bytes(game.folder.root / name, name)), *_pictures(game, cards)]


def _template(game: Game, cards: Component) -> str:
    def usage(name: str) -> str:
        return name if name.isidentifier() and name == variable_name(name) else f"item['{name}']"

    text = (_STARTER / _CARD).read_text(encoding="utf-8")
    names = ", ".join(f"{{{{ {usage(column.name)} }}}}" for column in cards.table.columns)
    lines = [f"# Your columns: {names}" if line.startswith("# Your columns") else line for line in text.split("\n")]
    # A table of ranks and suits, say, keeps the face that it had alone.
    if (face := Assets(game, Report()).column_roles(cards).face()) != "card":
        lines = [line for line in lines if " id: " not in line]
        lines[0] = f"# The front of a card. It starts from the built-in {face}."
    return "\n".join(lines).replace("\nextends: card\n", f"\nextends: {face}\n")


def _pictures(game: Game, cards: Component) -> list[OutputFile]:
    gallery, found = Gallery(game.folder), {}
    with Report().catching():
        found = {name: path for name in game.folder.files_in(icons.FOLDER) or () if (path := game.folder.find(name))}
    if art := cards.roles.get("art"):
        for row in cards.table.rows:
            with Report().catching():  # the build will say what is wrong with it
                if (name := show(row.values[art.name])) and (path := gallery.locate(name)):
                    found[game.folder.show(path)] = path
    return [OutputFile(name, read_bytes(path, name)) for name, path in found.items() if not Path(name).is_absolute()]


def _exists(folder: Path, name: str) -> bool:
    """In any letter case, since that is how a game finds its files."""
    try:
        return os.path.lexists(folder / name) or Folder(folder).find(name) is not None
    except Problem:
        return True  # the way to it is a link that leads out of the folder


def create(folder: Path, files: list[OutputFile], report: Report, force: bool = False) -> tuple[WrittenFile, ...]:
    if os.path.lexists(folder) and not os.path.isdir(folder):  # noqa: PTH112 (never raises)
        hint = f"name a new folder; to start from a table: punchboard new my-game --from {folder}"
        raise Problem("already-exists", f"{folder} is a file", hint=hint)
    names = dict.fromkeys([*GAME_FILES, *(file.name for file in files)])
    taken = [name for name in names if _exists(folder, name)]
    if taken and not force:
        hint = "choose another folder; nothing was changed"
        if not set(taken) & set(GAME_FILES) and "cards.csv" in taken:
            hint = f"to start from your own cards, add --from {folder / 'cards.csv'}"
        raise Problem("already-exists", f"{folder} already has {listing(taken[:4])}", hint=hint)
    try:
        with Delivery(folder) as delivery:
            copies = [delivery.set_aside(file.name) for file in files if plain_file(folder, file.name)]
            for file in [*files, *editor_files(folder, report)]:
                delivery.add(file)
            written = delivery.commit()
    except Problem as problem:
        raise Problem(problem.diagnostic.code, str(problem), hint="choose a folder that you may write to") from None
    if copies:
        report.note("set-aside", f"the files that were replaced are kept as {listing(copies, most=5)}")
    return tuple(file for file in written if file.path not in copies)
