"""Adding, copying, renaming and removing the components in game.yaml."""

import re
from collections.abc import Container, Iterator, Mapping
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from punchboard.diagnostics import Problem, Report, listing, quote
from punchboard.editor.box_settings import change_settings, put, read_settings, settings_in
from punchboard.editor.file_lists import game_files
from punchboard.editor.new_files import free_path, numbered
from punchboard.editor.workspace import Conflict, Workspace
from punchboard.edits import yaml_text
from punchboard.files.writing import safe_name
from punchboard.game.components import KEYS_BY_KIND
from punchboard.game.parameters import RESERVED
from punchboard.language.units import parse_size
from punchboard.language.values import variable_name
from punchboard.tables.model import TableOptions
from punchboard.tables.reading import TABLE_SUFFIXES, read_table
from punchboard.web.messages import JsonObject

ComponentEntry = dict[str, Any]
"""These are the keys of one component, as plain data."""


class Starter(NamedTuple):
    """Something that can be added to the box, with the keys and the table that it starts with."""

    label: str
    doc: str
    icon: str
    entry: ComponentEntry
    table: str = ""


_CARDS = "Name,Count,Type,Cost,Text\nFirst card,3,Action,1,Draw **2** cards.\nSecond card,3,Item,2,Gain 1 :coin:.\n"
_TILES = "Name,Count,Icon,Color\nForest,4,pine-tree,#2e8b57\nLake,4,waves,#1668b0\n"
_EDITED_IN_PLACE = (".csv", ".tsv", ".txt", ".yaml", ".yml")
_HEXES = {"radius": 3, "shape": "hex"}
STARTERS = {
    "card": Starter("Cards", "A deck with a table of its own", "cards-outline", {"back": "plain"}, _CARDS),
    "tile": Starter("Tiles", "Squares or hexagons", "hexagon-multiple-outline", {"kind": "tile"}, _TILES),
    "token": Starter("Tokens", "Coins, wounds, markers", "circle-multiple-outline", {"kind": "token", "copies": 12}),
    "standee": Starter("Standees", "Figures that fold and stand", "human-handsdown", {"kind": "standee", "copies": 4}),
    "grid": Starter("Square board", "A grid of squares", "grid", {"kind": "board", "grid": {"columns": 8, "rows": 6}}),
    "hexes": Starter("Hex board", "A field of hexagons", "hexagon-slice-6", {"kind": "board", "grid": _HEXES}),
    "track": Starter("Track", "Numbered spaces in a line", "dots-horizontal", {"kind": "board", "track": 30}),
    "board": Starter("Plain board", "For a picture or your own design", "map-outline", {"kind": "board"}),
    "box": Starter("Tuck box", "Folds to fit a deck", "package-variant-closed", {"kind": "box"}),
    "supply": Starter("Supplies", "Dice or cubes: listed, not printed", "dice-5-outline", {"kind": "supply"}),
}


def add(workspace: Workspace, asked: JsonObject) -> JsonObject:
    starter, settings = STARTERS[asked["starter"]], read_settings(workspace)
    title = asked.get("title", "").strip() or starter.label
    name = _free_name(title, settings)
    entry: ComponentEntry = {"title": title, **starter.entry}
    files = {}
    if starter.table:
        entry["data"] = free_path(workspace, name, ".csv")
        files[entry["data"]] = starter.table.encode()
    elif entry["kind"] == "box":
        entry["holds"] = _first_deck(settings)
    elif entry["kind"] != "board":
        entry["items"] = [{"name": title}]
    return _add(workspace, f"Add {title}", name, entry, files)


def add_table(workspace: Workspace, asked: JsonObject, data: bytes) -> JsonObject:
    """Copy a spreadsheet into the game's folder, and make a deck of it."""
    given = PurePosixPath(asked["name"].replace("\\", "/"))
    file = safe_name(given.stem) + given.suffix.lower()
    if given.suffix.lower() not in TABLE_SUFFIXES:
        raise Problem("bad-upload", f"{quote(file)} is not a spreadsheet", hint="use a CSV, XLSX or ODS file")
    report = Report()
    with TemporaryDirectory() as scratch:
        Path(scratch, file).write_bytes(data)
        read_table(Path(scratch, file), file, report, TableOptions())
    report.stop_if_failed()
    file = free_path(workspace, given.stem, given.suffix.lower(), data)
    name = _free_name(given.stem, read_settings(workspace))
    return _add(workspace, f"Add {file}", name, {"data": file, "back": "plain"}, {file: data})


def duplicate(workspace: Workspace, asked: JsonObject) -> JsonObject:
    """The copy gets a table of its own, unless its rows come from a workbook or a Google Sheet."""
    settings = read_settings(workspace)
    entry, title = dict(_entry(settings, asked["component"])), f"{asked['title']} copy"
    name, files = _free_name(f"{asked['component']} copy", settings), {}
    source = entry["data"] if isinstance(entry.get("data"), dict) else {"file": entry.get("data") or ""}
    suffix = PurePosixPath(str(source.get("file"))).suffix.lower()
    if suffix in _EDITED_IN_PLACE and "link" not in source and (rows := workspace.read(source["file"])):
        file = free_path(workspace, name, suffix)
        files[file] = rows
        entry["data"] = {**source, "file": file} if isinstance(entry["data"], dict) else file
    return _add(workspace, f"Duplicate {asked['title']}", name, {**entry, "title": title}, files)


def _add(workspace: Workspace, label: str, name: str, entry: ComponentEntry, files: Mapping[str, bytes]) -> JsonObject:
    def change(text: str) -> str:
        if name in _components(settings_in(text, workspace.game_file)):
            raise Conflict(f"another component called {quote(name)} has just been added")
        return yaml_text.set_value(text, ("components", name), entry)

    change_settings(workspace, label, change, files)
    return {"component": name}


def rename(workspace: Workspace, asked: JsonObject) -> JsonObject:
    """Change the name by which rules know a component. The result lists the files that still have the old one."""
    old, new = asked["component"], variable_name(asked["name"])
    if not new:
        raise Problem("bad-name", f"a component cannot be called {quote(asked['name'])}", hint="use letters")

    def change(text: str) -> str:
        settings = settings_in(text, workspace.game_file)
        _entry(settings, old)
        for box, held in _boxes_holding(settings, old):
            renamed = [new if _same_name(each, old) else each for each in held]
            text = _set_holds(text, settings, box, renamed)
        return yaml_text.rename_key(text, ("components", old), new)

    change_settings(workspace, f"Rename {old}", change)
    return {"component": new, "mentions": "" if _same_name(old, new) else _mentions(workspace, old)}


def remove(workspace: Workspace, asked: JsonObject) -> JsonObject:
    """Take a component out of game.yaml, and out of any box that holds it. Its table and templates stay."""
    name = asked["component"]

    def change(text: str) -> str:
        settings = settings_in(text, workspace.game_file)
        _entry(settings, name)
        if len(_components(settings)) == 1:
            raise Problem("bad-value", "a game needs at least one component", hint="add another before removing this")
        for box, held in _boxes_holding(settings, name):
            if not (rest := [each for each in held if not _same_name(each, name)]):
                message = f"the box {quote(_entry(settings, box).get('title') or box)} would be left empty"
                raise Problem("bad-value", message, hint="remove the box first, or put something else in it")
            text = _set_holds(text, settings, box, rest)
        return yaml_text.delete(text, ("components", name))

    change_settings(workspace, f"Remove {asked.get('title') or name}", change)
    return {"mentions": _mentions(workspace, name)}


def consequences(workspace: Workspace, settings: Mapping[str, Any], name: str, key: str, value: Any) -> ComponentEntry:
    """Work out what else must change for a component's key to take a value. None removes a key."""
    entry = _entry(settings, name)
    if key == "kind" and (value or "card") in KEYS_BY_KIND:
        keys = KEYS_BY_KIND[value or "card"]
        changes: ComponentEntry = {each: None for each in entry if each.partition("@")[0].strip() not in keys}
        if entry.get("kind", "card") == "card" and value not in (None, "card"):
            # What a new deck starts with would not suit another kind, which has a size and a face of its own.
            if entry.get("size") == "poker":
                changes["size"] = None
            if _is_standard_card(workspace, entry.get("front")):
                changes["front"] = None
        return changes | ({"holds": _first_deck(settings, but=name)} if value == "box" else {})
    if key == "shape" and value not in (None, "rect") and entry.get("size"):
        size = parse_size(str(entry["size"]))
        return {"size": f"{round(min(size), 2):g} mm"} if size.width != size.height else {}
    return {}


def _is_standard_card(workspace: Workspace, front: object) -> bool:
    """Tell whether a front is the built-in card, or the starter's template of that name with nothing added."""
    if front != "card":
        return False
    lines = (line.partition("#")[0].strip() for line in _text_of(workspace, "templates/card.yaml").splitlines())
    return set(lines) <= {"", "extends: card", "elements:"}


def _components(settings: Mapping[str, Any]) -> dict[str, Any]:
    found = settings.get("components")
    return found if isinstance(found, dict) else {}


def _entry(settings: Mapping[str, Any], name: str) -> ComponentEntry:
    if name not in _components(settings):
        raise Conflict(f"there is no longer a component called {quote(name)}")
    entry = _components(settings)[name]
    return entry if isinstance(entry, dict) else {}


def _first_deck(settings: Mapping[str, Any], but: str = "") -> str:
    for name in _components(settings):
        if name != but and _entry(settings, name).get("kind", "card") == "card":
            return name
    raise Problem("bad-value", "there are no cards to put in a box", hint="add a deck first")


def _same_name(first: object, second: object) -> bool:
    return variable_name(str(first)) == variable_name(str(second))


def _boxes_holding(settings: Mapping[str, Any], name: str) -> Iterator[tuple[str, list[str]]]:
    for box in _components(settings):
        holds = _entry(settings, box).get("holds") or []
        held = holds if isinstance(holds, list) else [holds]
        if any(_same_name(each, name) for each in held):
            yield box, held


def _set_holds(text: str, settings: Mapping[str, Any], box: str, held: list[str]) -> str:
    old = _entry(settings, box)["holds"]
    return put(text, ("components", box, "holds"), held if isinstance(old, list) else held[0], old)


def _free_name(title: str, settings: Mapping[str, Any]) -> str:
    parameters = settings.get("parameters") or ()
    taken: Container[str] = {variable_name(str(name)) for name in (*_components(settings), *parameters, *RESERVED)}
    stem = variable_name(title)[:40]
    stem = stem if stem.isidentifier() else f"pieces_{stem}".strip("_")
    return next(name for name in numbered(stem, "_") if name not in taken)


def _mentions(workspace: Workspace, name: str) -> str:
    """List the places where the rules may still use a component's name, which are left for the designer to change."""
    word = re.compile(rf"\b{re.escape(variable_name(name))}\b")
    settings = read_settings(workspace)
    places = {f"the {key}": str(settings.get(key, "")) for key in ("setup", "checks", "questions", "zones")}
    for file in game_files(workspace.folder, (".py",)):
        places[file] = " ".join(re.findall(r"""(?<=["'.])\w+""", _text_of(workspace, file)))
    for file in game_files(workspace.folder, (".md",)):
        places[file] = " ".join(re.findall(r"\{[{%].*?[%}]\}", _text_of(workspace, file)))
    found = [place for place, text in places.items() if word.search(text)]
    return listing(found) if found else ""


def _text_of(workspace: Workspace, file: str) -> str:
    """Read a file's text. One that cannot be read, such as a link out of the game, is taken to be empty."""
    try:
        return (workspace.read(file) or b"").decode(errors="replace")
    except Problem:
        return ""
