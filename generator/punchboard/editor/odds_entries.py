"""The lists of checks, setup steps and questions in game.yaml: showing them, and changing one entry at a time."""

from collections.abc import Callable, Iterator
from typing import Any

from punchboard.diagnostics import Problem, Report
from punchboard.editor import odds_forms
from punchboard.editor.box_settings import change_settings, settings_in
from punchboard.editor.forms import plain
from punchboard.editor.odds_sentences import SENTENCES
from punchboard.editor.workspace import Conflict, Workspace
from punchboard.edits import yaml_text
from punchboard.edits.text_file import read_text
from punchboard.edits.yaml_paths import PathStep, value_at
from punchboard.edits.yaml_spelling import Speller, scalar_text
from punchboard.language.yaml_nodes import Node, parse_yaml
from punchboard.web.messages import JsonObject

USUAL_PLAYERS = "2..4"
"""A game that does not say how many play is given these, once something needs players."""

_NOUNS = {"checks": "check", "setup": "step", "questions": "question"}
_Path = tuple[PathStep, ...]


def describe(workspace: Workspace) -> JsonObject:
    """List each section's entries as they are on disk now."""
    file = workspace.game_file
    root = parse_yaml(read_text(workspace.read(file), file).text, file, Report()).value
    sections = root if isinstance(root, dict) else {}
    return {section: _entries(sections.get(section), (section,)) for section in SENTENCES}


def _entries(node: Node | None, path: _Path) -> list[JsonObject]:
    listed = node.value if node and isinstance(node.value, list) else []
    return [_entry(each, (*path, index)) for index, each in enumerate(listed)]


def _entry(node: Node, path: _Path) -> JsonObject:
    value, lines = plain(node), list(_lines(node))
    entry = {"path": path, "was": value, "lines": [min(lines, default=0), max(lines, default=0)]}
    reading = odds_forms.read(str(path[0]), value)
    if reading is None:
        others = value if isinstance(value, dict) else {"": value}
        return entry | {"others": {key: _as_text(inner) for key, inner in others.items()}}
    sentence, parts, others = reading
    if sentence.holds and isinstance(node.value, dict):
        entry["steps"] = _entries(node.value[sentence.holds], (*path, sentence.holds))
    shown = {key: _as_text(inner) for key, inner in others.items()}
    return entry | {"sentence": sentence.name, "parts": parts, "others": shown}


def _as_text(value: Any) -> str:
    return Speller().flow(value) if isinstance(value, dict | list) else scalar_text(value)


def _lines(node: Node) -> Iterator[int]:
    if node.place.line:
        yield node.place.line
    if not isinstance(node.value, str):
        for child in node.value.values() if isinstance(node.value, dict) else node.value:
            yield from _lines(child)


def _path(asked: JsonObject) -> _Path:
    path = tuple(asked["path"])
    if path[0] not in SENTENCES or type(path[-1]) is not int or path[-1] < 0:
        raise Problem("bad-request", "this is not a check, a step or a question", hint="reload the page")
    return path


def _change(workspace: Workspace, verb: str, asked: JsonObject, change: Callable[[str, JsonObject], str]) -> None:
    """Change game.yaml, if the entry at `path` is still the one that the page was showing."""
    path = _path(asked)
    if workspace.snapshot.game.lone_table:
        raise Problem("no-game-file", "this needs a game.yaml", hint="import the table from the start page")

    def checked(text: str) -> str:
        settings = settings_in(text, workspace.game_file)
        holder_is_gone = len(path) > 2 and value_at(settings, path[:-2]) is None
        if holder_is_gone or ("was" in asked and not yaml_text.same_value(value_at(settings, path), asked["was"])):
            raise Conflict(f"this {_NOUNS[str(path[0])]} has just been changed somewhere else")
        return change(text, settings)

    change_settings(workspace, f"{verb} a {_NOUNS[str(path[0])]}", checked, merge=asked.get("merge"))


def save(workspace: Workspace, asked: JsonObject) -> JsonObject:
    """Write a `sentence` with its `parts` at `path`: in place of the entry that `was` there, or else as a new one."""
    path, parts, result = _path(asked), asked["parts"], {}

    def change(text: str, settings: JsonObject) -> str:
        old = value_at(settings, path) if "was" in asked else None
        entry = odds_forms.write(str(path[0]), asked["sentence"], parts, old)
        if _needs_players(asked["sentence"], parts) and not settings.keys() & {"players", "teams"}:
            text = yaml_text.set_value(text, ("players",), USUAL_PLAYERS)
            result["players"] = USUAL_PLAYERS
        if old is None:
            return _inserted(text, path, entry)
        return text if entry == odds_forms.in_full(str(path[0]), old) else yaml_text.set_value(text, path, entry)

    _change(workspace, "Change" if "was" in asked else "Add", asked, change)
    return result


def _inserted(text: str, path: _Path, entry: JsonObject) -> str:
    """A new entry is spelled like its neighbours, except that one which holds steps is never put on one line."""
    index = min(int(path[-1]), len(yaml_text.get_value(text, path[:-1]) or ()))
    if [] not in entry.values():
        return yaml_text.insert(text, path[:-1], index, entry)
    return yaml_text.set_value(yaml_text.insert(text, path[:-1], index, "step"), (*path[:-1], index), entry)


def _needs_players(sentence: str, parts: JsonObject) -> bool:
    named = "player" in (parts.get("each"), parts.get("among"))
    return named or bool(parts.get("seats")) or sentence in ("enough", "divisible")


def move(workspace: Workspace, asked: JsonObject) -> None:
    """Move an entry to the position `to` in its own list, or in the list of steps at the path `into`."""
    path = _path(asked)
    into = _path({"path": [*asked.get("into", path[:-1]), asked["to"]]})[:-1]

    def change(text: str, settings: JsonObject) -> str:
        moved = yaml_text.move(text, path, into, asked["to"])
        if moved.count("#") < text.count("#"):
            raise Problem("cannot-edit", "a comment would be lost in that move", hint="choose Edit as text")
        return moved

    _change(workspace, "Move", asked, change)


def remove(workspace: Workspace, asked: JsonObject) -> None:
    path = _path(asked)

    def change(text: str, settings: JsonObject) -> str:
        is_last = len(path) == 2 and len(settings[str(path[0])]) == 1
        return yaml_text.delete(text, path[:1] if is_last else path)

    _change(workspace, "Remove", asked, change)
