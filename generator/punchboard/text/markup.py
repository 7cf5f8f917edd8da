"""The little markup that a cell knows. Whatever is not clearly markup prints as typed."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from typing import NamedTuple

from punchboard.art.icons import Icon
from punchboard.diagnostics import Problem
from punchboard.language.colors import BLACK, Color, parse_color


class Span(NamedTuple):
    """Text in one style, or an icon. Only a rulebook sets `font` and `link`; a cell cannot."""

    text: str
    bold: bool = False
    italic: bool = False
    icon: Icon | None = None
    color: Color | None = None
    font: str | None = None
    link: str | None = None
    underline: bool = False
    strike: bool = False
    script: str = ""
    """This is `sup` for raised text and `sub` for lowered text."""


MAYBE_MARKUP = re.compile(r"[*<]|%n|\\n|~~|:\S+:")
ICON_NAME = re.compile(r":([^\W_][\w-]{0,60}):")

# Tags match as ASCII, or ignoring case would take the Turkish dotless and dotted capital i for an i.
_TOKEN = r"""(?ix)
      (?P<stars> \*+ )
    | (?P<tildes> ~+ )
    | < (?P<opening> (?a: [bius] | strong | em | sup | sub ) ) >
    | < (?P<coloring> (?a: span | font ) ) (?a: [ ]+ colou?r ) [ ]* = [ ]*
        ["'“”„‘’]? (?P<color> [^"'“”„‘’<>=\n]{1,60} ) ["'“”„‘’]? [ ]* >
    | </ (?P<closing> (?a: [bius] | strong | em | sup | sub | span | font ) ) >
    | (?P<line_break> <br \s? /? > | (?<! \\ ) \\ (?-i: n ) )
    | (?P<percent_n> (?-i: %n ) )
    | (?P<icon> (?= :[^\W_] ) )  # Takes no text, since the colon may turn out not to start an icon.
    """
_STYLES = {
    "*": ("italic",),
    "**": ("bold",),
    "***": ("bold", "italic"),
    "~~": ("strike",),
    "b": ("bold",),
    "strong": ("bold",),
    "i": ("italic",),
    "em": ("italic",),
    "u": ("underline",),
    "s": ("strike",),
    "sup": ("sup",),
    "sub": ("sub",),
    "span": (),
    "font": (),
}
"""Each mark turns on these styles until it is closed. Those with none give a colour instead."""


def _in_word(char: str) -> bool:
    """Scripts written without spaces have a word boundary at every character."""
    return char.isalnum() and not ("\u0e00" <= char <= "\u0eff" or "\u2e80" <= char <= "\uffef")


def parse_markup(
    text: str, find_icon: Callable[[str], Icon | None], colors: Mapping[str, Color] | None = None
) -> list[Span]:
    """Read a cell's styles, icons and line breaks. `colors` are the game's own, which a tag may name."""

    def find_color(name: str) -> Color | None:
        try:
            color = parse_color(name, colors)
        except Problem:
            return None
        return color if color.alpha else None

    return _spans(text, _Scanner(text, find_icon, find_color).scan())


def plain_text(text: str) -> str:
    """Take the markup out of a cell's text, for places that have no styles. Icons stay as they were typed."""
    if not MAYBE_MARKUP.search(text):
        return text
    return "".join(span.text for span in _spans(text, _Scanner(text, lambda name: None, lambda name: BLACK).scan()))


def plain_name(name: str) -> str:
    """Return a design's name as a list or a report shows it: on one line, and with no markup."""
    return " ".join(plain_text(name).split())


def colors_named(text: str) -> list[str]:
    """List the colours that the text's tags ask for, whether or not they exist."""
    return [token["color"].strip() for token in re.finditer(_TOKEN, text) if token["color"]]


class _Markup(NamedTuple):
    """A stretch of the text that does not print as typed."""

    start: int
    end: int
    span: Span | None = None
    """This prints in its place."""
    opens: tuple[str, ...] = ()
    closes: tuple[str, ...] = ()
    color: Color | None = None
    """The text takes this colour from here until `color_end`."""
    color_end: int = 0


class _Scanner:
    """Finds the markup in a text. An opening mark counts only once something closes it, so a stray one prints."""

    def __init__(
        self, text: str, find_icon: Callable[[str], Icon | None], find_color: Callable[[str], Color | None]
    ) -> None:
        self.text, self.find_icon, self.find_color = text, find_icon, find_color
        self.found: list[_Markup] = []
        self.unclosed: dict[str, list[tuple[int, int]]] = defaultdict(list)
        """Each mark has the start and end of every opening that waits to be closed, the latest last."""
        self.colors: dict[int, Color | None] = {}
        """The tag that starts at each of these places names this colour, or one that does not exist."""
        self.icon_end = 0
        self.break_end: int | None = None
        """The latest typed line break ends here."""

    def scan(self) -> list[_Markup]:
        for token in re.finditer(_TOKEN, self.text):
            start, end = token.span()
            if start < self.icon_end:
                continue  # the colon that ends one icon does not start another
            match token.lastgroup:
                case "stars":
                    self._stars(token[0], start, end)
                case "tildes":
                    self._tildes(token[0], start, end)
                case "color":
                    self.colors[start] = self.find_color(token["color"])
                    self._open(token["coloring"].lower(), start, end)
                case "opening":
                    self._open(token["opening"].lower(), start, end)
                case "closing":
                    self._close(token["closing"].lower(), start, end)
                case "line_break":
                    self._line_break(start, end)
                case "percent_n":
                    self._percent_n(start, end)
                case "icon":
                    self._icon(start)
        return sorted(self.found, key=lambda markup: markup.start)

    def _neighbors(self, start: int, end: int) -> tuple[str, str]:
        """Return the characters on either side of a stretch. The ends of the text count as spaces."""
        # Every typed line break counts as <br>, since the n that ends the other kinds is no part of a word.
        before = ">" if start == self.break_end else self.text[start - 1 : start]
        return before or " ", self.text[end : end + 1] or " "

    def _line_break(self, start: int, end: int) -> None:
        self.found.append(_Markup(start, end, Span("\n")))
        self.break_end = end

    def _open(self, mark: str, start: int, end: int) -> None:
        self.unclosed[mark].append((start, end))

    def _close(self, mark: str, start: int, end: int) -> None:
        if not self.unclosed[mark]:
            return
        opening = self.unclosed[mark].pop()
        color = self.colors.get(opening[0])
        if color or _STYLES[mark]:
            self.found.append(_Markup(*opening, opens=_STYLES[mark], color=color, color_end=start))
            self.found.append(_Markup(start, end, closes=_STYLES[mark]))

    def _icon(self, start: int) -> None:
        name = ICON_NAME.match(self.text, start)
        if not name:
            return
        before, after = self._neighbors(start, name.end())
        if before.isalpha() and _in_word(before) and _in_word(after):
            return
        if icon := self.find_icon(name[1]):
            self.found.append(_Markup(start, name.end(), Span(name[0], icon=icon)))
            self.icon_end = name.end()

    def _percent_n(self, start: int, end: int) -> None:
        before, after = self._neighbors(start, end)
        if not (before.isdigit() and after.islower()):  # not in "100%natural"
            self._line_break(start, end)

    def _tildes(self, tildes: str, start: int, end: int) -> None:
        if tildes != "~~":
            return
        before, after = self._neighbors(start, end)
        if self.unclosed[tildes] and not before.isspace():
            self._close(tildes, start, end)
        elif not after.isspace():
            self._open(tildes, start, end)

    def _stars(self, stars: str, start: int, end: int) -> None:
        if stars not in _STYLES:
            return
        self._forget_bullets(start)
        before, after = self._neighbors(start, end)
        may_close = not before.isspace() and not _in_word(after)
        # The stars in `*/*`, `(*)` and `(a+b)*(c+d)` are symbols.
        is_symbol = after in "/)," or before in ")]%"
        may_open = not after.isspace() and not _in_word(before) and not is_symbol
        if may_close and stars != "***" and self.unclosed["***"]:
            self._split_triple(inner=stars)
        if may_close and self.unclosed[stars]:
            self._close(stars, start, end)
        elif may_close and stars == "***" and self.unclosed["*"] and self.unclosed["**"]:
            self._close("*", start, start + 1)
            self._close("**", start + 1, end)
        elif may_open:
            self._open(stars, start, end)

    def _forget_bullets(self, at: int) -> None:
        """A single star that is not closed on its own line is a bullet or a footnote."""
        singles = self.unclosed["*"]
        if singles:
            _, end = singles[-1]
            if "\n" in self.text[end:at]:
                singles.clear()

    def _split_triple(self, inner: str) -> None:
        """Take an opening `***` as two marks, since in `***a* b**` they are closed one at a time."""
        start, end = self.unclosed["***"].pop()
        outer = "**" if inner == "*" else "*"
        middle = start + len(outer)
        self._open(outer, start, middle)
        self._open(inner, middle, end)


def _spans(text: str, found: list[_Markup]) -> list[Span]:
    """Cut the text at its markup, and give each part the styles that are open there."""
    spans: list[Span] = []
    depths: Counter[str] = Counter()
    coloring: list[_Markup] = []
    at = 0
    for markup in found:
        while coloring and coloring[-1].color_end <= at:
            coloring.pop()
        color = coloring[-1].color if coloring else None
        if markup.start > at:
            spans.append(_styled(Span(text[at : markup.start]), depths, color))
        if markup.span:
            spans.append(_styled(markup.span, depths, color))
        if markup.color:
            coloring.append(markup)
        depths.update(markup.opens)
        depths.subtract(markup.closes)
        at = markup.end
    if at < len(text):
        spans.append(Span(text[at:]))
    return spans


def _styled(span: Span, depths: Counter[str], color: Color | None) -> Span:
    if not (color or any(depths.values())):
        return span
    on = {style for style, depth in depths.items() if depth > 0}
    return span._replace(
        bold="bold" in on,
        italic="italic" in on,
        color=color,
        underline="underline" in on,
        strike="strike" in on,
        script="sup" if "sup" in on else "sub" if "sub" in on else "",
    )
