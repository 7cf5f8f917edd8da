"""Reading an entry of `checks:`, `setup:` or `questions:` as a sentence, and writing the sentence back.

Whatever a sentence cannot say is left in the entry as it was.
"""

from contextlib import suppress
from typing import Any, NamedTuple

from punchboard.diagnostics import Problem, quote
from punchboard.editor.odds_expressions import Unfit
from punchboard.editor.odds_keys import Holder
from punchboard.editor.odds_sentences import SENTENCES, Sentence
from punchboard.language.values import variable_name
from punchboard.setup.steps import STEP_KEYS
from punchboard.web.messages import JsonObject

_LONE_KEY = {"checks": "expect", "questions": "ask"}
_ACTIONS = {action for action, keys in STEP_KEYS.items() if action in keys} - {"text"} | {"steps"}


class Reading(NamedTuple):
    sentence: Sentence
    parts: JsonObject
    others: JsonObject
    """These keys are no part of the sentence, or hold more than it can say."""


def in_full(section: str, entry: Any) -> Any:
    """Spell out the short ways of writing an entry."""
    if isinstance(entry, str) and section in _LONE_KEY:
        return {_LONE_KEY[section]: entry}
    if section == "setup" and isinstance(entry, dict) and "from" not in entry:
        for key in entry.keys() & {"move", "remove", "seed"}:
            if isinstance(zone := entry[key], str) and zone.lower() != "all" and variable_name(zone).isidentifier():
                return {**entry, key: "all", "from": zone}
    return entry


def read(section: str, entry: Any) -> Reading | None:
    """Find the sentence that says the most of an entry, or None if none fits."""
    entry, readings = in_full(section, entry), []
    for sentence in SENTENCES[section] if isinstance(entry, dict) else ():
        with suppress(Unfit):
            readings.append(_read_as(sentence, entry))
    return min(readings, key=lambda reading: len(reading.others), default=None)


def _read_as(sentence: Sentence, entry: JsonObject) -> Reading:
    holds = {sentence.holds} if sentence.holds else set()
    if not entry.keys() >= sentence.needs.keys() | holds or entry.keys() & (_ACTIONS - sentence.needs.keys() - holds):
        raise Unfit
    if any(not isinstance(entry[key] or [], list) for key in holds):
        raise Unfit
    parts: JsonObject = {}
    for key, holder in sentence.needs.items():
        parts = _with(parts, holder, entry[key])
    others = {key: value for key, value in entry.items() if key not in sentence.needs and key not in holds}
    for key in sentence.may.keys() & entry.keys():
        with suppress(Unfit):
            parts = _with(parts, sentence.may[key], entry[key])
            del others[key]
    return Reading(sentence, parts, others)


def _with(parts: JsonObject, holder: Holder, value: Any) -> JsonObject:
    """Add a key's parts. Two keys that hold the same part must agree about it."""
    more = holder.read(value)
    if any(parts.get(slot, part) != part for slot, part in more.items()):
        raise Unfit
    return parts | more


def write(section: str, name: str, parts: JsonObject, old: Any = None) -> JsonObject:
    """Make the entry for the sentence called `name`. In an `old` one, only the keys whose parts differ are changed."""
    sentence = {each.name: each for each in SENTENCES[section]}[name]
    entry = dict(in_full(section, old)) if old is not None else {}
    before = read(section, old)
    if old is not None and (before is None or before.sentence is not sentence):
        raise Problem("bad-request", "this entry is not that sentence", hint="reload the page")
    if sentence.holds == "redeal":
        entry.setdefault("redeal", [])  # It names the step, so it comes first.
    holders = {**sentence.needs, **sentence.may}
    for key in sorted(holders, key=lambda key: key != "name"):
        if before and key in before.others:
            continue
        value = holders[key].write(parts)
        if value is None and key in sentence.needs:
            raise Problem("missing-key", f"{quote(sentence.label)} is not complete", hint="fill in every field")
        if before and key in entry and value == holders[key].write(before.parts):
            continue
        if value is None:
            entry.pop(key, None)
        else:
            entry[key] = value
    if sentence.holds:
        entry.setdefault(sentence.holds, [])
    return entry
