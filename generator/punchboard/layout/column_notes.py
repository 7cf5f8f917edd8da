"""Telling the designer what the built-in faces took from a table, what they left off, and how to change that."""

import re

from punchboard.diagnostics import Place, Report, listing, plural, quote, shell_word
from punchboard.game.columns import prints_back_column
from punchboard.language.values import show
from punchboard.layout.column_roles import ColumnRoles
from punchboard.tables.model import Column

_TOLD = {"name": "title", "text": "text", "art": "art", "back": "backs", "count": "count"}


def how_to_say(as_flag: bool, key: str, header: str) -> str:
    """Write a choice as this designer would give it: as a flag for a lone table, or else in game.yaml."""
    if as_flag:
        return f"--hide {shell_word(header)}" if key == "hide" else f"--column {key}={shell_word(header)}"
    word = header if re.fullmatch(r"\w[\w-]*", header) else quote(header)
    return f"columns: {{ {key}: {word} }}"


def report_columns(columns: ColumnRoles, report: Report, in_game_yaml: bool = False) -> None:
    """With `in_game_yaml`, the hints speak of the game that a lone table is about to become."""
    if columns.by_parts and "data" in columns.component.settings:
        _note_the_guess(columns, columns.game.lone_table and not in_game_yaml, report)
        _warn_of_unknown_icons(columns, report)


def _called(column: Column) -> str:
    return quote(column.header) if column.header else f"column {column.letter or column.name}"


def _note_the_guess(columns: ColumnRoles, as_flag: bool, report: Report) -> None:
    component, game = columns.component, columns.game
    left_off = {column: why for column, why in component.left_off.items() if not column.private}
    if not (component.is_guessed or game.lone_table or left_off):
        return  # game.yaml says it all
    taken = []
    for part, word in _TOLD.items():
        found = [column for column, its in component.parts.items() if its == part]
        named = [_called(column) for column in found]
        if columns.has_finished_faces and part in ("name", "art"):
            word = "whole faces" if part == "art" else "unprinted names"
        if named and (part != "back" or prints_back_column(component, found[0])):
            taken.append(f"{word} from {listing(named, most=6)}")
    if columns.mostly_zero:
        taken.append(f"{plural(len(columns.mostly_zero), 'figure')} only where not 0")
    if not taken and not left_off:
        return
    message = f"{component.table.sheet or component.id}: {', '.join(taken) or 'no title or text'}"
    hint = f"to change that, use {how_to_say(as_flag, 'name', 'HEADER')} or {how_to_say(as_flag, 'hide', 'HEADER')}"
    if left_off:
        groups = {why: [_called(column) for column in left_off if left_off[column] == why] for why in left_off.values()}
        message += ". Left off: " + "; ".join(f"{listing(names, most=6)} ({why})" for why, names in groups.items())
        first = next(iter(left_off))
        hint += f"; to print one that is left off, {how_to_say(as_flag, 'value', first.header or first.name)}"
    report.note("columns", message, Place(component.table.file), hint)


def _warn_of_unknown_icons(columns: ColumnRoles, report: Report) -> None:
    if (name := columns.roles.get("icon")) is None:
        return
    items = {show(item.values[name]): item for item in reversed(columns.component.items) if item.row.count}
    unknown = [cell for cell in reversed(items) if cell and not columns.icons.find(cell) and not columns.picture(cell)]
    if unknown:
        are = "is not an icon, and is" if len(unknown) == 1 else "are not icons, and are"
        message = (
            f"{plural(len(unknown), 'name')} in the icon column {are} left off: {listing(map(quote, unknown), most=8)}"
        )
        hint = "search for others with punchboard icons WORD, or put pictures of those names in an icons/ folder"
        report.warn("unknown-icon", message, items[unknown[0]].place_of(name), hint)
