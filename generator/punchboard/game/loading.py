"""From what the user names (a folder, a game.yaml, a lone table, a bundled game) to a Game."""

import os
import re
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from punchboard.diagnostics import GameError, Place, Problem, Report, listing, nearest, quote, suggest
from punchboard.files.reading import CONTENT, Folder, read_bytes
from punchboard.game.cell_settings import table_named, with_cells
from punchboard.game.columns import make_items, read_with_choices
from punchboard.game.computed import computed_in_language
from punchboard.game.model import Component, Game
from punchboard.game.parameters import PARAMETERS, RESERVED, Parameter
from punchboard.game.printing import PRINT_KEYS
from punchboard.game.reference_tables import TABLES, read_tables
from punchboard.game.replacements import KEYWORDS, REPLACE, read_replacements
from punchboard.game.roles import find_roles
from punchboard.game.seatings import MAX_PLAYERS, Seating, Teams, legal_seatings
from punchboard.game.sides import Side, side
from punchboard.game.translations import GAME_WORDING, Translator
from punchboard.language import schema
from punchboard.language.colors import Color, parse_color
from punchboard.language.decoding import decode
from punchboard.language.schema import Key
from punchboard.language.units import PIECE_SIZES, Size
from punchboard.language.values import show, variable_name
from punchboard.language.yaml_nodes import Node, read_yaml
from punchboard.tables.model import DataTable, TableOptions
from punchboard.tables.reading import TABLE_SUFFIXES, read_table

FORMAT = 1
GAME_FILES = ("game.yaml", "game.yml")
_GAME_KEY = re.compile(r"""\b(?:components|format)["']?\s*:""")


def _people(text: str) -> range:
    numbers = schema.parse_range(text)
    if numbers[0] < 1 or numbers[-1] > MAX_PLAYERS:
        raise schema.bad_value(f"{quote(text)} is out of range", f"use numbers from 1 to {MAX_PLAYERS}")
    return numbers


def _duration(text: str) -> str:
    return f"{text} min" if re.fullmatch(r"\d+( ?[-–] ?\d+)?", text) else text


_PEOPLE = schema.scalar(_people, schema.RANGE.json, "range")
_TEAM_KEYS = {
    "count": Key(_PEOPLE, "the number of teams, such as 2..3", required=True),
    "size": Key(_PEOPLE, "players in a team, such as 2..6", required=True),
    "uneven": Key(schema.whole(0, MAX_PLAYERS), "the largest difference in size; 0 by default"),
}
_SIDE_KEYS = {
    "name": Key(schema.TEXT, "what the side is called"),
    "color": Key(schema.COLOR_NODE, "its colour"),
    "symbol": Key(schema.scalar(str, kind="icon"), "its icon"),
}
_ABOUT: schema.Keys = {
    "tagline": Key(schema.TEXT, "the game in one line"),
    "designers": Key(schema.list_of(schema.TEXT, lone=True), "who made it"),
    "time": Key(schema.scalar(_duration), "how long it takes, such as 30-45 minutes"),
    "age": Key(schema.TEXT, "whom it suits, such as 10+"),
    "version": Key(schema.TEXT, "your name for this draft"),
    "license": Key(schema.TEXT, "what others may do with it, such as CC BY 4.0"),
}
_SECTIONS: schema.Keys = {
    "fonts": Key(schema.unread({}), "names for font files or installed families"),
    "icons": Key(schema.unread({}), "the game's own icons"),
    "icon_sets": Key(schema.unread({}), "Iconify sets for pull to bring into icons/, such as game-icons"),
    "zones": Key(schema.unread({}), "who owns and who sees each place that pieces go"),
    "checks": Key(schema.unread({}), "what must be true of the game"),
    "setup": Key(schema.unread({}), "the steps that set up the table"),
    "questions": Key(schema.unread({}), "what to measure over many setups"),
    "rulebook": Key(schema.unread({}), "the rulebook's Markdown file"),
    "documents": Key(schema.unread({}), "further Markdown files to print, such as scenarios or a sell sheet"),
}
GAME_KEYS: schema.Keys = {
    "format": Key(schema.whole(1), f"the version of this file's format: {FORMAT}"),
    "title": Key(schema.TEXT, "the game's name"),
    **_ABOUT,
    "players": Key(_PEOPLE, "a number, or a range such as 2..4"),
    "teams": Key(schema.record(_TEAM_KEYS), "how players split into teams"),
    "sides": Key(schema.list_of(schema.record(_SIDE_KEYS, "name")), "each player's or team's name, colour and symbol"),
    "parameters": Key(PARAMETERS, "named numbers for cards, rules and rulebook to share"),
    "colors": Key(schema.map_of(schema.COLOR_NODE), "named colours; a type's name colours that type"),
    "replace": Key(REPLACE, "what designers type, such as {R}, and what it prints as"),
    "keywords": Key(KEYWORDS, "words of the rules text that get a style and a reminder"),
    "tables": Key(TABLES, "data to look things up in, which is never printed, counted or dealt"),
    "print": Key(schema.record(PRINT_KEYS), "paper, backs and bleed"),
    "ignore": Key(schema.list_of(schema.TEXT, lone=True), "codes of warnings to silence"),
    "components": Key(schema.unread({"type": "object"}), "the cards, tiles, tokens and boards", required=True),
    **_SECTIONS,
}


class LoadOptions(NamedTuple):
    parameters: Mapping[str, object] = {}
    """These are the values given with `--set`, for parameters and for cells."""
    table: TableOptions = TableOptions()
    """This applies only to a lone table."""
    size: Size | None = None
    """This applies only to a lone table."""
    allow: Sequence[Path] = ()
    language: str | None = None
    """The language is a code such as `fr` or `pt-BR`."""
    columns: Mapping[str, Sequence[Node]] = {}
    """These are a lone table's `--column` and `--hide`."""


def bundled_games() -> dict[str, Path]:
    return {file.parent.name: file.parent for file in sorted(CONTENT.glob("*/game.yaml"))}


def load_game(target: str | os.PathLike[str], options: LoadOptions | None = None) -> Game:
    """Load as much as can be loaded, so that one run reports every problem.

    Errors are left in the game's diagnostics, and a component that cannot be read is left out. `GameError` is raised
    only when there is no game to speak of.
    """
    options, report = options or LoadOptions(), Report()
    with report.catching():
        path = find_game(os.fspath(target))
        folder = Folder(path.absolute().parent, tuple(options.allow))
        root = None
        if path.suffix.lower() in (".yaml", ".yml") and _may_be_a_game(path):
            scratch = Report()
            root = read_yaml(path, path.name, scratch)
            keys = root.value if isinstance(root.value, dict) else ()
            if path.name.lower() in GAME_FILES or "components" in keys or "format" in keys:
                report.extend(scratch)
            else:
                root = None
        game = read_game(root, folder, options, report) if root else _lone_table(path, folder, options, report)
        return replace(game, diagnostics=tuple(report))
    raise GameError(report)


def origin(game: Game) -> tuple[Path, LoadOptions]:
    """Return the file and options with which to load a game again, untranslated. A lone table loses its flags."""
    return game.folder.root / game.place.file, LoadOptions(game.settings, allow=game.folder.allowed)


def _may_be_a_game(path: Path) -> bool:
    """Tell whether a YAML file could be a game. Any other is read as a lone table, whose reader forgives more."""
    if path.name.lower() in GAME_FILES:
        return True
    return bool(_GAME_KEY.search(decode(read_bytes(path, path.name), path.name, Report())))


def find_game(target: str) -> Path:
    """Find the game.yaml or lone table that `target` means."""
    path = Path(os.path.expanduser(target))  # noqa: PTH111 (leaves an unknown ~name as it is, where pathlib raises)
    try:
        if path.is_file():
            return path
        entries = sorted(path.iterdir()) if path.is_dir() else None
    except (OSError, ValueError) as error:
        raise Problem("missing-game", f"cannot open {quote(target, 200)}: {error}", hint="check the path") from None
    for entry in entries or ():
        if entry.name.lower() in GAME_FILES:
            return entry
    bundled = bundled_games()
    if target in bundled:
        return bundled[target] / GAME_FILES[0]
    if entries is not None:
        tables = [entry for entry in entries if entry.suffix.lower() in TABLE_SUFFIXES]
        hint = f"name a table, such as {tables[0]}, or start" if tables else "name a game's folder, or start"
        where = "this folder" if target == "." else target
        raise Problem("missing-game", f"there is no game.yaml in {where}", hint=f"{hint} a game: punchboard new DIR")
    siblings = [str(entry) for entry in sorted(path.parent.glob("*"))]
    match = nearest(target, [*siblings, *bundled], cutoff=0.75)
    hint = f'did you mean "{match}"?' if match else "name a game's folder, a table, or a game from: punchboard examples"
    raise Problem("missing-game", f"cannot find {quote(target, 200)}", hint=hint)


def _lone_table(path: Path, folder: Folder, options: LoadOptions, report: Report) -> Game:
    folder = replace(folder, allowed=(*folder.allowed, *_working_folder_round(path)))
    table = _read_lone_table(path, options, report)
    place, roles, name = Place(path.name), find_roles(table), path.stem
    title = " ".join(name.replace("_", " ").split())
    size = options.size or PIECE_SIZES["poker"]
    items, settings = make_items(name, table, roles), {"data": Node(path.name, place), "columns": options.columns}
    cards = Component(name, "card", title, place, "rect", size, table, roles, items, settings=settings)
    parameters = _with_settings({}, options.parameters, {cards.zone}, report)
    cards = with_cells(cards, options.parameters, report)
    translator = Translator(options.language, folder, report)
    cards, translated = translator.split_columns(cards)
    game = Game(
        name, title, folder, place, {name: cards}, parameters=parameters, lone_table=True, settings=options.parameters
    )
    return _in_language(game, {name: translated}, {}, translator, complete=True)


def _working_folder_round(table: Path) -> list[Path]:
    """A lone table's art may lie anywhere in the folder that the user ran from, if the table does too.

    That is not so of a home folder or one above it, which holds much more than a game.
    """
    with suppress(OSError, RuntimeError):
        here = Path.cwd().resolve()
        if here in table.resolve().parent.parents and not Path.home().resolve().is_relative_to(here) and here.name:
            return [here]
    return []


def _read_lone_table(path: Path, options: LoadOptions, report: Report) -> DataTable:
    def read(count: str | None, problems: Report) -> DataTable:
        return read_table(path, path.name, problems, replace(options.table, count=count or options.table.count))

    return read_with_choices(read, options.columns, report)


def _in_language(
    game: Game, components: Mapping[str, Component], wording: Mapping[str, str], translator: Translator, complete: bool
) -> Game:
    if translator.language is None:
        return game
    translator.finish(game, complete)
    about = {**game.about, **wording}
    title = about.pop("title", game.title)
    return replace(game, title=title, about=about, components=components, language=translator.language, base=game)


def read_game(root: Node, folder: Folder, options: LoadOptions, report: Report) -> Game:
    """Make a game from the YAML of its game.yaml, which need not have been saved."""
    translator = Translator(options.language, folder, report)
    root, wording = translator.split_keys(root, GAME_WORDING)
    entries = schema.entries_of(root)
    if "format" in entries and (version := GAME_KEYS["format"].form.read(entries["format"], report)) > FORMAT:
        message = f"this game is in format {version}, and this Punchboard reads format {FORMAT}"
        raise Problem("newer-format", message, entries["format"].place, "upgrade Punchboard")
    if options.columns:
        hint = "in game.yaml, give the component columns: { name: Title, hide: [Notes] }"
        report.error("bad-option", "--column and --hide apply only to a lone table", hint=hint)
    if options.size or options.table != TableOptions():
        hint = "in game.yaml, set size: on the component, and the others under its data:"
        report.error("bad-option", "--size and the flags for reading a table apply only to a lone table", hint=hint)
    values = schema.read_keys(root, GAME_KEYS, report)
    name = folder.root.resolve().name or "game"
    teams = values.get("teams", {})
    rule = Teams(**teams) if {"count", "size"} <= teams.keys() else None
    colors = _colors(values.get("colors", {}), report)
    report.ignore = set(values.get("ignore", ()))
    nodes = values.get("tables", {})
    parameters = values.get("parameters", {})
    cells = {key: value for key, value in options.parameters.items() if variable_name(key) not in parameters}
    tables, translated_tables = read_tables(nodes, parameters, cells, folder, translator, report)
    listed = values["components"].value if "components" in values else ()
    table_names = {variable_name(key) for key in (*nodes, *(listed if isinstance(listed, dict) else ()))}
    game = Game(
        name,
        values.get("title") or name,
        folder,
        Place(root.place.file),
        {},
        _seatings(values.get("players"), rule, entries.get("teams", root).key_place, report),
        rule,
        _sides(values.get("sides", []), colors, report),
        _with_settings(parameters, options.parameters, table_names, report),
        colors,
        {key: values[key] for key in _ABOUT if key in values},
        values.get("print", {}),
        {key: values[key] for key in _SECTIONS if key in values},
        ignore=frozenset(report.ignore),
        tables=tables,
        replacements=read_replacements(values, colors, report),
        settings=options.parameters,
    )
    # Without its tables, seatings and parameters, every other part of the game would only repeat their errors.
    if len(tables) < len(nodes):
        raise GameError(report)
    unsound = Report()
    with unsound.catching():
        scope = game.printed_scope(game.seatings)
    if unsound.failed or "components" not in values or _unread(entries, values, rule):
        raise GameError([*report, *unsound])
    components, translated = _components(values["components"], game, scope, cells, translator, report)
    complete = len(components) == len(schema.entries_of(values["components"]))
    game = _in_language(replace(game, components=components), translated, wording, translator, complete)
    if game.base is None:
        return game
    game = replace(game, tables=translated_tables)
    return replace(game, components={name: computed_in_language(each, game) for name, each in game.components.items()})


def _unread(entries: Mapping[str, Node], values: Mapping[str, Any], rule: Teams | None) -> bool:
    return any(key in entries and key not in values for key in ("players", "parameters")) or (
        "teams" in entries and rule is None
    )


def _seatings(players: range | None, rule: Teams | None, place: Place | None, report: Report) -> tuple[Seating, ...]:
    try:
        seatings = legal_seatings(players, rule)
    except Problem as problem:
        raise problem.at(place) from None
    if not seatings:
        hint = "widen players, or the teams' count, size or uneven"
        raise Problem("bad-seating", "no number of players can be split into these teams", place, hint)
    return seatings


def _colors(nodes: Mapping[str, Node], report: Report) -> dict[str, Color]:
    colors: dict[str, Color] = {}
    for name, node in nodes.items():
        with report.catching(node.place):
            colors[variable_name(name)] = parse_color(schema.text_of(node), colors)
    return colors


def _sides(listed: list[dict[str, Any]], colors: Mapping[str, Color], report: Report) -> tuple[Side, ...]:
    sides = []
    for index, values in enumerate(listed):
        if node := values.pop("color", None):
            with report.catching(node.place):
                values["color"] = parse_color(schema.text_of(node), colors)
        sides.append(replace(side(index), **values))
    return tuple(sides)


def _with_settings(
    parameters: Mapping[str, Parameter], settings: Mapping[str, object], tables: Collection[str], report: Report
) -> dict[str, Parameter]:
    changed = dict(parameters)
    for key, value in settings.items():
        if (name := variable_name(key)) not in parameters:
            if (table := table_named(key)) is None:
                message = f"--set: the game has no parameter {quote(key)}"
                report.error("unknown-parameter", message, hint=suggest(name, parameters, "parameters"))
            elif table not in tables:
                message = f"--set: the game has no component or table {quote(table)}"
                report.error("unknown-parameter", message, hint=suggest(table, sorted(tables), "components"))
            continue
        typed = schema.data_of(Node(value, Place("--set"))) if isinstance(value, str) else value
        if isinstance(typed, str) and isinstance(parameters[name].definition, bool):
            with suppress(Problem):
                typed = schema.parse_flag(typed)
        if isinstance(typed, str) and isinstance(parameters[name].definition, int | float):
            hint = f"it is {show(parameters[name].definition)} in game.yaml; give a value of that kind"
            report.error("bad-option", f"--set: {name} cannot be {quote(typed)}", hint=hint)
            continue
        changed[name] = replace(parameters[name], definition=typed)
    return changed


def _components(
    node: Node,
    game: Game,
    scope: Mapping[str, Any],
    cells: Mapping[str, object],
    translator: Translator,
    report: Report,
) -> tuple[dict[str, Component], dict[str, Component]]:
    """Return the components twice: as they were written, and in the language asked for."""
    from punchboard.game.board_translations import split_with_spaces
    from punchboard.game.components import read_component

    components: dict[str, Component] = {}
    translated: dict[str, Component] = {}
    taken = dict.fromkeys(RESERVED, "a name that Punchboard uses") | dict.fromkeys(game.parameters, "a parameter")
    taken |= dict.fromkeys(game.tables, "a table")
    has_logic = bool(game.sections.keys() & {"checks", "setup", "questions"}) or any(game.folder.root.glob("rules.py"))
    if not schema.entries_of(node):
        report.error("bad-value", "the game has no components", node.key_place, "add one: cards: { data: cards.csv }")
    for name, child in schema.entries_of(node).items():
        zone = variable_name(name)
        if zone in taken or not zone:
            place = game.parameters[zone].place if zone in game.parameters else child.key_place
            message = f"{quote(name)} names both a component and {taken.get(zone, 'nothing that can be written')}"
            report.error("bad-name", message, place, f"rename one; {listing(RESERVED)} are reserved")
            continue
        if name in GAME_KEYS and not isinstance(child.value, dict) and not child.empty:
            message = f"{quote(name)} is indented, which makes it one of the components"
            report.error("bad-value", message, child.key_place, "start this line with no spaces")
            continue
        taken[zone] = "another component"
        with report.catching(child.key_place):
            child, wording = translator.split_keys(child, ("title",))
            component = with_cells(read_component(name, child, scope, game.folder, report, has_logic), cells, report)
            components[name], own = split_with_spaces(component, partial(translator.split_columns, game=game))
            translated[name] = replace(own, title=wording["title"]) if wording else own
    return components, translated
