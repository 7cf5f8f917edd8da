"""The `documents:` section of game.yaml: what a game prints besides its rulebook, such as scenarios."""

import re
from collections.abc import Iterator
from typing import Any

from punchboard.diagnostics import Report, quote
from punchboard.game.model import Game
from punchboard.language import schema
from punchboard.rulebook.theme import RULEBOOK

MAX_DOCUMENTS = 200

DOCUMENTS = schema.map_of(RULEBOOK)
_NAME = re.compile(r"[^\W_][\w-]{0,59}")
_TAKEN = re.compile(
    r"rulebook|components|backs|boards|checklist|.*-(booklet|draft)|con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE
)
"""These name the kit's other files, or devices on Windows."""
_OWN_KEYS = ("file", "cover", "cover_page", "contents", "pages")
"""A document takes every setting but these from the rulebook."""


def document_names(game: Game, report: Report) -> Iterator[str]:
    """Yield the name of each further document, which is also that of its PDF."""
    section, seen = game.sections.get("documents"), set[str]()
    if not section or section.empty:
        return
    entries = {}
    with report.catching(section.place):
        entries = schema.entries_of(section)
    if len(entries) > MAX_DOCUMENTS:
        message = f"there are {len(entries):,} documents; the most is {MAX_DOCUMENTS}"
        report.error("too-large", message, section.place, "join some of them, with page_break() between")
        return
    for name, node in entries.items():
        place = node.key_place or node.place
        if not _NAME.fullmatch(name):
            hint = "use letters, digits and hyphens, as in sell-sheet"
            report.error("bad-name", f"{quote(name)} cannot name a document's file", place, hint)
        elif _TAKEN.fullmatch(name) or name.casefold() in seen:
            report.error("bad-name", f"the file name {quote(name)} is taken", place, "give the document another name")
        else:
            seen.add(name.casefold())
            yield name


def document_settings(game: Game, name: str, report: Report) -> dict[str, Any]:
    section = game.sections.get("rulebook")
    given = RULEBOOK.read(section, report) if section and not section.empty else {}
    if name == "rulebook":
        return given
    node = schema.entries_of(game.sections["documents"])[name]
    own = {} if node.empty else RULEBOOK.read(node, report)
    return {key: value for key, value in given.items() if key not in _OWN_KEYS} | own
