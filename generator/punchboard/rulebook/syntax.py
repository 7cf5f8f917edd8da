"""Markdown's text as a syntax tree. Whatever Markdown would drop in silence is switched off."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from punchboard.diagnostics import Place, Problem
from punchboard.rulebook.expanding import Markdown
from punchboard.rulebook.jekyll import has_class_lines, take_class_lines, without_front_matter
from punchboard.rulebook.pasted_lines import mended_lines
from punchboard.rulebook.tags import TAG

MAX_DEPTH = 24
"""Markdown may nest this deep, as its parser counts: a list takes two levels."""

_ICON = re.compile(":([\\w\ufdd0][\\w\ufdd0\ufdd1-]{0,60}):")
_IN_WORD = re.compile("[0-9A-Za-z\ufdd0\ufdd1]")
_BREAK = re.compile(r"<br\s?/?>", re.IGNORECASE)
_CODE_OR_COMMENT = re.compile(
    r"(?<!`)(`+)[^`]+\1|<!--(?:(?!<!--).)*?-->|\{::comment\}(?:(?!\{::comment).)*?\{:/(?:comment)?\}", re.DOTALL
)
_DEFINITION = re.compile(r"""(\[[^\[\]]+\]): *<?(?>https?://\S|mailto:|#\S|\S+\.[A-Za-z]{2,4}\b)\S*+(?: +["'(].*)? *""")


class Source(NamedTuple):
    nodes: Sequence[SyntaxTreeNode]
    lines: Sequence[str]
    places: Sequence[Place]
    classes: dict[int, list[str]]
    """A line that held only classes, such as `{: .tip}`, is empty, and its number is a key here."""

    def place(self, line: int) -> Place:
        return self.places[min(line, len(self.places) - 1)]


class MarkdownReader(MarkdownIt):
    """Addresses are left as typed, to be judged once their slots are filled. So are the game's `replaced` phrases."""

    def __init__(self, replaced: Collection[str]) -> None:
        super().__init__("commonmark", {"html": False, "maxNesting": MAX_DEPTH + 4})
        self.replaced = replaced
        self.enable(["table", "strikethrough"])
        self.disable("code")  # People indent within {% for %}.
        self.block.ruler.at("reference", _used_definition)
        self.inline.ruler.push("icon", self._icon_or_tag)

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url

    def read(self, markdown: Markdown) -> Source:
        text = _CODE_OR_COMMENT.sub(lambda found: found[0] if found[1] else "\n" * found[0].count("\n"), markdown.text)
        lines, classes = without_front_matter(text).split("\n"), {}
        if (mended := mended_lines(lines)) or has_class_lines(lines):
            fences = (token.map for token in self.parse("\n".join(lines)) if token.type == "fence" and token.map)
            code = {line for fence in fences for line in range(*fence)}
            lines = [line if number in code else mended.get(number, line) for number, line in enumerate(lines)]
            classes = take_class_lines(lines, code)
        source, tokens = Source((), lines, markdown.places, classes), self.parse("\n".join(lines))
        for token in tokens:
            if token.level > MAX_DEPTH and token.map:
                message = "lists and boxes are nested too deeply here"
                hint = "indent it less, or give it a heading of its own"
                raise Problem("too-large", message, source.place(token.map[0]), hint)
        return source._replace(nodes=SyntaxTreeNode(tokens).children)

    def _icon_or_tag(self, state: StateInline, silent: bool) -> bool:
        source, at = state.src, state.pos
        if found := _BREAK.match(source, at, state.posMax):
            kind = "hardbreak"
        elif (found := TAG.match(source, at, state.posMax)) and not self._is_replaced(found[0]):
            kind = "tag"
        elif found := _ICON.match(source, at, state.posMax):
            buried = _IN_WORD.match(source[at - 1 : at]) and _IN_WORD.match(source, found.end())
            if buried or found[1].isdigit():
                return False
            kind = "icon"
        else:
            return False
        if not silent:
            state.push(kind, "", 0).content = found[0]
        state.pos = found.end()
        return True

    def _is_replaced(self, tag: str) -> bool:
        return any(tag in phrase for phrase in self.replaced)


def _used_definition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`[coin]: coin.png` defines an address if the text uses `[coin]`, but `[Setup]: shuffle` is a sentence."""
    found = _DEFINITION.fullmatch(state.src, state.bMarks[start] + state.tShift[start], state.eMarks[start])
    if not found:
        return False
    if "used" not in state.env:
        state.env["used"] = set(re.findall(r"\[[^\[\]]+\](?![:(])", state.src.lower()))
    return found[1].lower() in state.env["used"] and reference(state, start, end, silent)
