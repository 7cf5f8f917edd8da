"""Follows a renamed column into the checks, setup steps and questions that read as sentences."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from punchboard.diagnostics import Report
from punchboard.editor import odds_forms
from punchboard.editor.box_settings import settings_in
from punchboard.editor.odds_forms import Reading
from punchboard.editor.odds_sentences import SENTENCES
from punchboard.edits import yaml_text
from punchboard.edits.yaml_paths import PathStep
from punchboard.game.model import Component, Game
from punchboard.language.values import variable_name
from punchboard.setup.model import read_setup
from punchboard.tables.model import Column
from punchboard.web.messages import JsonObject

_Path = tuple[PathStep, ...]


def renamed_in_sentences(text: str, game: Game, renamed: Sequence[Component], old: Column, header: str) -> str:
    """A zone that may also hold another component with a column of the old name is left to that one."""
    zones = set()
    for name, zone in read_setup(game, Report()).zones.items():
        having = {each for each in zone.components if any(own.name == old.name for own in each.table.columns)}
        if having and having <= set(renamed):
            zones.add(name)
    settings = settings_in(text, game.place.file)
    for section in SENTENCES:
        for path, entry, (sentence, parts, _) in _sentences(settings.get(section), (section,)):
            changes = _changes(parts, old.name, variable_name(header))
            if changes and parts.get("zone", parts.get("from")) in zones:
                if old.header and "name" in parts:
                    changes["name"] = re.sub(rf"(?<!\w){re.escape(old.header)}(?!\w)", lambda _: header, parts["name"])
                new = odds_forms.write(section, sentence.name, parts | changes, entry)
                text = yaml_text.set_value(text, path, new)
    return text


def _sentences(entries: Any, path: _Path) -> Iterator[tuple[_Path, Any, Reading]]:
    """Find the entries that read as sentences, each before the steps within it."""
    for index, entry in enumerate(entries if isinstance(entries, list) else ()):
        if reading := odds_forms.read(str(path[0]), entry):
            yield (*path, index), entry, reading
            if holds := reading.sentence.holds:
                yield from _sentences(entry[holds], (*path, index, holds))


def _changes(parts: JsonObject, old: str, new: str) -> JsonObject:
    changes: JsonObject = {slot: new for slot in ("column", "other", "unique") if parts.get(slot) == old}
    for slot in "filters", "where":
        if any(each["column"] == old for each in parts.get(slot, ())):
            changes[slot] = [each | {"column": new} if each["column"] == old else each for each in parts[slot]]
    return changes
