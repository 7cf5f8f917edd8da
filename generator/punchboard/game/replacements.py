"""`replace:` and `keywords:`, which say once for the whole game how what a designer types is printed."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from punchboard.diagnostics import Problem, Report, quote
from punchboard.language import schema
from punchboard.language.colors import Color, parse_color
from punchboard.language.expressions import Phrase, Scope
from punchboard.language.sandbox import check_length
from punchboard.language.schema import Key
from punchboard.language.values import cell
from punchboard.language.yaml_nodes import Node

MAX_ENTRIES = 2_000

_KEYWORD_KEYS: schema.Keys = {
    "reminder": Key(schema.PHRASE, "what it means, printed after it in italics; {{ amount }} is the number after it"),
    "color": Key(schema.COLOR_NODE, "its colour"),
    "bold": Key(schema.FLAG, "whether it is bold; true by default"),
    "italic": Key(schema.FLAG, "whether it is italic"),
    "icon": Key(schema.scalar(str, kind="icon"), "an icon to print before it"),
}
REPLACE = schema.map_of(schema.unread({"type": ["string", "number", "boolean", "null"]}, "text"))
_KEYWORD = schema.record(_KEYWORD_KEYS, "reminder")
KEYWORDS = schema.map_of(schema.described_as(schema.unread(_KEYWORD.json), _KEYWORD))

_PRESENTATION = "\ufe0f"
"""Some keyboards add this invisible character to an emoji, and some do not."""
# Scripts that are written without spaces have a word boundary at every character.
_LETTER = r"[^\W\d_\u0e00-\u0eff\u2e80-\uffef]"
_WORD_START = rf"(?:(?<!{_LETTER})|(?<=[\\%]n))"
"""No letter comes before this, unless it is the n of a typed line break."""
_MARKUP = rf"{_WORD_START}:[^\W_][\w-]{{0,60}}:|</?[A-Za-z]{{1,8}}(?: +colou?r *=[^<>\n]{{1,64}})?>|\\n"
_AMOUNT = re.compile(r"[ \u00a0]([+\-−]?[0-9]+|X)(?!\w)")
_OWN_REMINDER = re.compile(r"[\s.*]*(?:</?[bi]>\s*)*[(（]")


class Stretch(NamedTuple):
    text: str
    replaced: bool = False
    """Its text is not what was typed, and is written in a cell's markup."""


class Keyword(NamedTuple):
    opening: str
    """This is the markup that goes before the word."""
    closing: str
    reminder: Phrase | None


def _bare(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace(_PRESENTATION, "")


def _pattern(typed: str) -> str:
    """Match what is typed, but not as a part of a longer word or number."""
    pattern = "".join(re.escape(char) + ("" if char.isascii() else f"{_PRESENTATION}?") for char in typed)
    if re.match(_LETTER, typed[0]):
        pattern = _WORD_START + pattern
    elif typed[0].isdecimal():
        pattern = rf"(?<!\d){pattern}"
    if re.match(_LETTER, typed[-1]):
        return rf"{pattern}(?!{_LETTER})"
    return rf"{pattern}(?!\d)" if typed[-1].isdecimal() else pattern


def _finder(typed: Iterable[str]) -> re.Pattern[str]:
    """The longest entry wins. Icons and tags are matched too, so that no entry is found inside one."""
    entries = "|".join(map(_pattern, sorted(typed, key=len, reverse=True))) or "(?!)"
    return re.compile(f"(?P<typed>{entries})|{_MARKUP}")


class Replacements:
    """Text is read once from left to right, so nothing is ever replaced in what a replacement made."""

    def __init__(self, phrases: Mapping[str, Phrase], keywords: Mapping[str, Keyword]) -> None:
        self.phrases, self.keywords = phrases, keywords

    def __bool__(self) -> bool:
        return bool(self.phrases or self.keywords)

    @cached_property
    def names(self) -> frozenset[str]:
        """These are the variables that the replacements and reminders mention."""
        reminders = (keyword.reminder for keyword in self.keywords.values() if keyword.reminder)
        return frozenset(name for phrase in (*self.phrases.values(), *reminders) for name in phrase.names)

    @cached_property
    def _any(self) -> re.Pattern[str]:
        return _finder([*self.phrases, *self.keywords])

    @cached_property
    def _phrases_only(self) -> re.Pattern[str]:
        return _finder(self.phrases)

    def stretches(
        self, text: str, scope: Scope, keywords: bool = False, spared: Sequence[str] = ()
    ) -> Iterator[Stretch]:
        """Cut text into what stays and what is replaced. No keyword is found inside one of the `spared` texts.

        If the scope is not about a piece, keywords get no reminders, and what needs a piece's cells stays as typed.
        """
        finder, at, length = self._any if keywords else self._phrases_only, 0, 0
        kept = [found.span() for each in spared if each for found in re.finditer(re.escape(each), text)]
        reminded: set[str] = set()
        for found in finder.finditer(text):
            (start, end), typed = found.span(), _bare(found["typed"] or "")
            if not typed or start < at:
                continue
            if typed in self.phrases:
                result = _render(self.phrases[typed], scope)
            elif any(low <= start and end <= high and high - low > end - start for low, high in kept):
                continue
            else:
                result, end = self._keyword(found, scope, reminded)
            if result is not None:
                check_length(length := length + len(result))
                yield from (Stretch(text[at:start]), Stretch(result, replaced=True))
                at = end
        yield Stretch(text[at:])

    def _keyword(self, found: re.Match[str], scope: Scope, reminded: set[str]) -> tuple[str, int]:
        """Return a keyword in its style, and where it ends. A text gives each reminder only once."""
        keyword, text, end = self.keywords[_bare(found[0])], found.string, found.end()
        number = _AMOUNT.match(text, end) if keyword.reminder and "amount" in keyword.reminder.names else None
        end = number.end() if number else end
        words = text[found.start() : end]
        styled = keyword.opening + words + keyword.closing
        is_first = words not in reminded
        reminded.add(words)
        if not (keyword.reminder and is_first and "_item" in scope) or _OWN_REMINDER.match(text, end):
            return styled, end
        if "amount" in keyword.reminder.names and not number:
            return styled, end  # The card speaks of the keyword, rather than having it.
        reminder = keyword.reminder.render({**scope, "amount": cell(number[1] if number else "")}).strip()
        reminder = "".join(stretch.text for stretch in self.stretches(reminder, scope))
        if not reminder:
            return styled, end
        stop = "." if text.startswith(".", end) else ""  # The reminder follows the sentence that the keyword ends.
        return f"{styled}{stop} <i>({reminder})</i>", end + len(stop)


def _render(phrase: Phrase, scope: Scope) -> str | None:
    if "_item" not in scope and not phrase.names <= scope.keys():
        with suppress(Problem):
            return phrase.render(scope)
        return None
    return phrase.render(scope)


def read_replacements(values: Mapping[str, Any], colors: Mapping[str, Color], report: Report) -> Replacements:
    """`values` are the keys of game.yaml, as `REPLACE` and `KEYWORDS` read them."""
    phrases: dict[str, Phrase] = {}
    keywords: dict[str, Keyword] = {}
    entries = [(name, key, node) for name in ("replace", "keywords") for key, node in values.get(name, {}).items()]
    if len(entries) > MAX_ENTRIES:
        message = f"replace and keywords have {len(entries):,} entries; the most is {MAX_ENTRIES:,}"
        raise Problem("too-large", message, entries[MAX_ENTRIES][2].key_place, "use tables: and lookup for so many")
    for section, key, node in entries:
        with report.catching(node.key_place):
            if not (typed := _bare(key)).strip():
                raise Problem("bad-name", "there is nothing here to look for", hint="give the text that is typed")
            if typed in phrases or typed in keywords:
                raise Problem("bad-name", f"{quote(key)} is already replaced", hint="keep one of the two")
            if section == "replace":
                phrases[typed] = Phrase(_replacement(node), node.place)
            else:
                keywords[typed] = _read_keyword(node, colors, report)
    return Replacements(phrases, keywords)


def _replacement(node: Node) -> str:
    if not isinstance(node.value, str):
        raise Problem("bad-value", "a replacement is text", node.place, 'put it in quotes, as in "{{ name }}"')
    return node.value


def _read_keyword(node: Node, colors: Mapping[str, Color], report: Report) -> Keyword:
    values = {} if node.empty else _KEYWORD.read(node, report)
    opening = f":{values['icon'].strip(':')}:\u00a0" if values.get("icon") else ""
    closing = ""
    for tag, wanted in ("b", values.get("bold", True)), ("i", values.get("italic")):
        if wanted:
            opening, closing = f"{opening}<{tag}>", f"</{tag}>{closing}"
    if "color" in values:
        try:
            color = parse_color(schema.text_of(values["color"]), colors)
        except Problem as problem:
            raise problem.at(values["color"].place) from None
        opening, closing = f'<span color="{color}">{opening}', f"{closing}</span>"
    return Keyword(opening, closing, values.get("reminder"))
