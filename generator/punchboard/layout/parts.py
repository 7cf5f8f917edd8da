"""Elements worked out for one item: loops unrolled, conditions tested, text shaped and pictures found."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from punchboard.art.icons import Icon
from punchboard.art.pictures import Artwork
from punchboard.diagnostics import Problem, quote
from punchboard.language.colors import parse_color
from punchboard.language.expressions import Phrase, Scope
from punchboard.language.translated import untranslated
from punchboard.language.values import Fields, show
from punchboard.layout.art_finding import find_art, picture_for_row
from punchboard.layout.elements import Element
from punchboard.layout.proofing import Proof
from punchboard.layout.settings import STYLE
from punchboard.text.lines import TextBlock
from punchboard.text.markup import ICON_NAME, colors_named
from punchboard.text.typesetting import Notch, Passage, TextStyle, Typesetter

MAX_PARTS = 20_000
"""One face may have this many parts, counting each turn of a loop."""
MAX_TEXT = 100_000

_LIKE_AN_ICON = re.compile(r"(?<![^\W\d]|:):([a-z][\w-]{2,30}):(?![^\W\d])")
"""A number may stand on either side, as in `2:coin:`, and a colon may follow, as in `Pay 1 :coin:: draw`."""


@dataclass(slots=True, eq=False)
class Part:
    element: Element
    values: Mapping[str, Any]
    style: TextStyle
    children: list["Part"] = field(default_factory=list)
    content: str = ""
    passage: Passage | None = None
    artwork: Artwork | None = None
    icon: Icon | None = None
    blocks: dict[tuple[float, float], TextBlock] = field(default_factory=dict)
    """This keeps the passage broken into lines at each size and width, since containers try several."""
    drawn: dict[tuple[object, ...], Any] | None = None
    """A part that several faces share keeps its marks here, for each box and setting that it was drawn in."""

    def twin(self) -> "Part":
        """Copy the part, since containers tell parts apart by identity and a loop may give the same one twice."""
        found = self.content, self.passage, self.artwork, self.icon
        return Part(self.element, self.values, self.style, self.children, *found, self.blocks, self.drawn)


def texts_in(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        if part.passage:
            yield part
        yield from texts_in(part.children)


def revised(parts: Sequence[Part], changes: Mapping[Part, Part | None], in_column: bool = False) -> list[Part]:
    """Copy parts with some of their texts changed. One changed to None leaves a column, and is blank elsewhere."""
    copies = []
    for part in parts:
        if part.children:
            copies.append(replace(part, children=revised(part.children, changes, part.element.kind == "column")))
        elif changed := changes.get(part, part):
            copies.append(changed)
        elif not in_column:
            copies.append(Part(part.element, part.values, part.style))
    return copies


Leaves = defaultdict[Element, dict[tuple[object, ...], Part]]
"""Parts with no children are kept under all that they depend on, since most of a card repeats the card before."""
_MOST_KEPT = 200
"""An element keeps at most this many parts. One that differs on every card would otherwise fill the memory."""


def with_let(scope: Scope, let: Mapping[str, Any]) -> dict[str, Any]:
    inner = dict(scope)
    for name, value in let.items():
        inner[name] = value.value(inner) if isinstance(value, Phrase) else value
    return inner


@lru_cache(maxsize=4096)
def _cell(table: Element, row: int, column: int) -> Element:
    return Element("text", table.place, content=Phrase(f"{{{{ cell{row}x{column} }}}}"), built_in=table.built_in)


def _within_padding(values: Mapping[str, Any]) -> tuple[Notch, ...]:
    """`flow_around` is measured from the corners of the box, while the text is set inside its padding."""
    left, top, right, bottom = values.get("padding", (0, 0, 0, 0))
    notches = (
        Notch(at_bottom, at_right, width - (right if at_right else left), height - (bottom if at_bottom else top))
        for at_bottom, at_right, width, height in values["flow_around"]
    )
    return tuple(notch for notch in notches if notch.width > 0 and notch.height > 0)


def _restyled(style: TextStyle, values: Mapping[str, Any], scale: float) -> TextStyle:
    changes = {key: value for key, value in values.items() if key in STYLE}
    if not changes:
        return style
    if "bold" in changes:
        changes.setdefault("weight", 700 if changes["bold"] else 400)
        del changes["bold"]
    # Scaling a template down must not take its type below what can be read.
    if "min_size" in changes:
        changes["min_size"] /= scale
    if "size" in changes and scale < 1:
        changes["size"] = max(changes["size"], changes.get("min_size", style.min_size))
    return style._replace(**changes)


@lru_cache(maxsize=256)
def _fixed_style(style: TextStyle, element: Element, scale: float) -> TextStyle:
    return _restyled(style, element.fixed, scale)


class Resolver:
    def __init__(
        self, typesetter: Typesetter, proof: Proof, scale: float, leaves: Leaves, printed: Callable[[str], str]
    ) -> None:
        """`printed` applies the game's replacements and keywords to a text."""
        self.printed = printed
        self.typesetter, self.proof, self.scale, self.leaves = typesetter, proof, scale, leaves
        self.turns = self.letters = 0

    def parts(self, elements: Iterable[Element], scope: Scope, style: TextStyle) -> list[Part]:
        """An element that fails is reported and left out. Only one that passes a limit ends the work on the face."""
        parts: list[Part] = []
        for element in elements:
            try:
                scopes = self._turns(element, scope) if element.loop else [scope]
                for inner in scopes:
                    if self.proof.exhausted:
                        return parts
                    if element.condition is None or element.condition.evaluate(inner):
                        part = self._part(element, with_let(inner, element.let) if element.let else inner, style)
                        parts += part.children if element.spliced else [part]
            except Problem as problem:
                self.proof.failed(problem.at(element.place))
                if self.proof.exhausted:
                    break
        return parts

    def _spend(self, turns: int) -> None:
        self.turns += turns
        if self.turns > MAX_PARTS:
            raise Problem(
                "too-large", f"this face has more than {MAX_PARTS:,} parts", hint="use fewer or shorter loops"
            )

    def _turns(self, element: Element, scope: Scope) -> Iterator[Scope]:
        assert element.loop
        values = element.loop.evaluate(scope)
        if values == "":
            values = []
        elif isinstance(values, int):
            values = range(1, values + 1)
        if isinstance(values, str) or not isinstance(values, Iterable):
            hint = f"for a cell that lists things, write: for: thing in {element.loop.source} | split"
            raise Problem("bad-value", f"for needs a list or a whole number, not {quote(show(values))}", hint=hint)
        self._spend(len(values) if isinstance(values, range) else 0)
        values, names = list(values), element.loop_names
        self._spend(len(values) // 2)
        for index, value in enumerate(values):
            if len(names) > 1 and not (isinstance(value, list | tuple) and len(value) == len(names)):
                hint = "for a mapping, write: for: key, value in mapping.items()"
                raise Problem("bad-value", f"{quote(show(value))} is not {len(names)} values", hint=hint)
            last = index == len(values) - 1
            loop = Fields("", index=index + 1, index0=index, first=not index, last=last, length=len(values))
            yield {**scope, "loop": loop, **dict(zip(names, value if len(names) > 1 else [value], strict=False))}

    def _part(self, element: Element, scope: Scope, style: TextStyle) -> Part:
        self._spend(1)
        values = element.fixed
        if element.computed:
            worked_out = ((key, computed.value(scope)) for key, computed in element.computed.items())
            values = values | {key: value for key, value in worked_out if value is not None}
        if element.kind != "table" and not element.children:
            leaf = self._leaf(element, values, scope, style)
            self.proof.wants_same_size |= leaf.style.same_size
            return leaf
        part = Part(element, values, self._styled(style, element, values))
        table = element.kind == "table"
        part.children = self._rows(part, scope) if table else self.parts(element.children, scope, part.style)
        return part

    def _leaf(self, element: Element, values: Mapping[str, Any], scope: Scope, style: TextStyle) -> Part:
        content = ""
        if element.content:
            render = element.content.render
            content = (self.printed(render(scope)) if element.kind == "text" else untranslated(render, scope)).strip()
        self.letters += len(content)
        if element.kind == "image":
            content, values = picture_for_row(element, content, values, self.typesetter.icons, self.proof)
        if self.letters > MAX_TEXT:
            raise Problem("too-large", f"this face has more than {MAX_TEXT:,} characters", hint="shorten its text")
        varying = values.items() if values is not element.fixed else ()
        kept, key = self.leaves[element], (content, style, self.scale, *varying)
        if part := kept.get(key):
            return part.twin()
        part = Part(element, values, self._styled(style, element, values), content=content)
        findings = self.proof.findings
        if content and element.kind == "text":
            self._text(part)
        elif content:
            part.artwork, part.icon = find_art(element, content, self.typesetter.icons, self.proof)
        if self.proof.findings == findings and len(kept) < _MOST_KEPT:
            part.drawn, kept[key] = {}, part
        return part

    def _styled(self, style: TextStyle, element: Element, values: Mapping[str, Any]) -> TextStyle:
        if values is element.fixed:
            return _fixed_style(style, element, self.scale)
        return _restyled(style, values, self.scale)

    def _rows(self, table: Part, scope: Scope) -> list[Part]:
        element, rows = table.element, table.element.children
        if element.content:
            data = element.content.value(scope)
            data = list(data) if isinstance(data, Iterable) and not isinstance(data, str) else [data]
            if not all(isinstance(row, list | tuple) for row in data):
                raise Problem("bad-value", "a table needs a list of rows", hint='list them, as in - ["Aces", 6]')
            scope = {**scope, **{f"cell{r}x{c}": cell for r, row in enumerate(data) for c, cell in enumerate(row)}}
            cells = ([_cell(element, r, c) for c in range(len(row))] for r, row in enumerate(data))
            rows = [Element("row", element.place, children=children, built_in=element.built_in) for children in cells]
        if table.values.get("header") and rows:
            rows = [replace(rows[0], fixed={"bold": True} | rows[0].fixed), *rows[1:]]
        return self.parts(rows, scope, table.style)

    def _text(self, part: Part) -> None:
        if "flow_around" in part.values and "arc" not in part.values:
            part.style = part.style._replace(notches=_within_padding(part.values))
        part.passage = self.typesetter.set_text(part.content, part.style)
        if "</" in part.content:
            for name in colors_named(part.content):
                try:
                    parse_color(name, self.typesetter.colors)
                except Problem as problem:
                    self.proof.unknown_color(problem, part.element, part.content)
        icons = self.typesetter.icons
        if ":" in part.content and not all(map(icons.find, ICON_NAME.findall(part.content))):
            # The markup is read first, so that a name is noticed right after an icon or a typed line break.
            words = "".join(" " if span.icon else span.text for span in self.typesetter.spans(part.content))
            for name in _LIKE_AN_ICON.findall(words):
                if not icons.find(name):
                    self.proof.unknown_icon(name, icons.nearest(name), part.element, part.content)
