"""Reading a game's rulebook: its file, its title block, and its blocks with their cross-references resolved."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from punchboard.diagnostics import Place, Problem, Report, quote, suggest
from punchboard.files.reading import read_bytes
from punchboard.game.contents import samples
from punchboard.game.model import Game
from punchboard.game.seatings import Seating, spans
from punchboard.language import schema
from punchboard.language.decoding import decode
from punchboard.language.expressions import Phrase, Scope, functions
from punchboard.language.yaml_nodes import Node
from punchboard.layout.layout_pass import LayoutPass
from punchboard.rulebook.anatomy import Anatomist
from punchboard.rulebook.blocks import Block, Blocks, Callout, Divider, Exhibit, Heading, Prose, walk
from punchboard.rulebook.credits import byline, credits_block, icon_credit
from punchboard.rulebook.documents import document_settings
from punchboard.rulebook.exhibits import Exhibits
from punchboard.rulebook.expanding import Expander, Markdown
from punchboard.rulebook.listings import Listings
from punchboard.rulebook.parsing import parse_markdown
from punchboard.rulebook.setup_diagram import SetupDiagrams
from punchboard.rulebook.theme import Theme, read_theme
from punchboard.setup.narration import setup_markdown
from punchboard.setup.seating_table import table_of
from punchboard.text.breaks import OBJECT
from punchboard.text.markup import Span

MAX_CHARACTERS = 500_000
TOP = "top"
"""Links to the title use this anchor."""


@dataclass(frozen=True)
class Manuscript:
    theme: Theme
    title: Prose
    tagline: Prose | None
    facts: Prose | None
    """This gives players, time and age, each as an icon and its words, with a space before the next."""
    credit: Prose | None
    cover: Exhibit | None
    blocks: list[Block]
    headings: list[Heading]
    """The headings' levels count from 1."""
    game: Game
    back: list[Block]
    """These blocks make the back page."""
    has_cover_page: bool
    finished_cover: Exhibit | None
    """This picture is the whole cover, title and all."""

    def contents(self) -> list[Heading]:
        """Return the headings to list: the sections, and their parts too if the list stays short."""
        both = [heading for heading in self.headings if heading.level <= 2]
        return both if len(both) <= 21 else [heading for heading in both if heading.level == 1]


def read_manuscript(
    layout: LayoutPass, seatings: Sequence[Seating], report: Report, name: str = "rulebook"
) -> Manuscript:
    """`name` is `rulebook`, or that of one of the game's further documents."""
    game, given = layout.game, document_settings(layout.game, name, report)
    theme, exhibits = read_theme(layout, given, report), Exhibits(layout, seatings, report)
    path = _find(game, given.get("file"), name, report)
    if "file" in given:
        exhibits.home = PurePosixPath(schema.text_of(given["file"]).replace("\\", "/")).parent
    if name != "rulebook":
        entry = schema.entries_of(game.sections["documents"])[name]
        theme = replace(theme, place=entry.key_place or entry.place)
    place = Place(game.folder.show(path))
    source = decode(read_bytes(path, place.file), place.file, report)
    if len(source) > MAX_CHARACTERS:
        raise Problem("too-large", f"{place.file} has over {MAX_CHARACTERS:,} characters", place, "shorten it")
    blocks, listings = _blocks(source, place, exhibits, theme, report), Listings(exhibits, theme)
    title = _take_title(blocks, game) or Prose([Span(game.title)], game.place)
    headings = [block for block in walk(blocks) if isinstance(block, Heading)]
    _name_headings(headings, report)
    _resolve_links([title, *blocks], headings, title, report)
    blocks, back = _split_off_back(blocks, report)
    if not any(isinstance(block, Callout) and block.kind == "credits" for block in walk([*blocks, *back])):
        blocks += (icon_credit(credit, place) for credit in layout.assets.icons.credits)
    has_cover_page, finished_cover = _cover_page(theme.cover_page, exhibits, report)
    cover = None
    if theme.cover:
        with report.catching(theme.cover.place):
            cover = _cover(schema.text_of(theme.cover), theme.cover.place, listings)
    elif has_cover_page and not finished_cover:
        printed = (each for each, component in game.components.items() if component.kind != "supply")
        cover = next(filter(None, (_cover(each, place, listings) for each in printed)), None)
    about = game.about
    credit = " · ".join(filter(None, [byline(game, theme), about.get("version")]))
    return Manuscript(
        theme,
        title,
        exhibits.words(about.get("tagline")),
        _facts(layout, seatings, theme),
        Prose([Span(credit)], game.place) if credit else None,
        cover,
        blocks,
        headings,
        game,
        back,
        has_cover_page,
        finished_cover,
    )


def _split_off_back(blocks: list[Block], report: Report) -> tuple[list[Block], list[Block]]:
    starts = [(at, block) for at, block in enumerate(blocks) if isinstance(block, Divider) and block.back_page]
    for _, extra in starts[1:]:
        report.error("bad-value", "there is only one back page", extra.place, "for a new page, use page_break()")
    return (blocks[: starts[0][0]], blocks[starts[0][0] + 1 :]) if starts else (blocks, [])


def _cover_page(setting: Node | None, exhibits: Exhibits, report: Report) -> tuple[bool, Exhibit | None]:
    """Say whether the cover takes a page, and return the picture that is all of that page, if one is named."""
    if setting:
        with report.catching(setting.place):
            text = schema.text_of(setting)
            with suppress(Problem):
                return schema.parse_flag(text), None
            if text in exhibits.layout.game.components:
                hint = f"write cover_page: true and cover: {text}"
                raise Problem("bad-value", "cover_page takes true or a picture file, not a component", hint=hint)
            return True, exhibits.of_file(text, setting.place)
    return False, None


def _find(game: Game, named: Node | None, document: str, report: Report) -> Path:
    name, place = (schema.text_of(named), named.place) if named else (f"{document}.md", game.place)
    base, what = PurePosixPath(name), "rulebook" if document == "rulebook" else "document"
    if not game.language:
        return game.folder.require(name, place, what)
    for language in game.language, game.language.split("-")[0]:
        translated = str(base.parent / f"{base.stem}.{language}{base.suffix}")
        with report.catching(place):
            if path := game.folder.find(translated):
                return path
    path = game.folder.require(name, place, what)
    message = f"there is no {translated}, so the {what} is not translated"
    report.warn("untranslated", message, Place(game.folder.show(path)), f"copy it to {translated} and translate it")
    return path


def _blocks(source: str, place: Place, exhibits: Exhibits, theme: Theme, report: Report) -> list[Block]:
    layout, expander, listings = exhibits.layout, Expander(report), Listings(exhibits, theme)
    parse = partial(parse_markdown, expander=expander, exhibits=exhibits, theme=theme)

    def told(text: Phrase, scope: Scope) -> str:
        return expander.expand(text.source, text.place or place, {**scope, **functions(own)}).text

    @cache
    def narrated() -> str:
        return setup_markdown(layout.game, exhibits.seatings, report, told)

    def setup_steps() -> Blocks:
        here = exhibits.place
        if "setup" not in layout.game.sections:
            hint = "add setup: to game.yaml, or write the steps here as a numbered list"
            raise Problem("bad-value", "setup_steps() has no steps to tell: the game has no setup", hint=hint)
        return Blocks(parse(Markdown(narrated(), [here])))

    def seating_table(columns: object = None) -> Blocks:
        here = exhibits.place
        return Blocks(parse(Markdown(table_of(layout.game, exhibits.seatings, columns, report), [here])))

    own: dict[str, Callable[..., object]] = {
        "anatomy": Anatomist(exhibits, theme).anatomy,
        "component_list": listings.component_list,
        "glossary": listings.glossary,
        "page_break": lambda: Blocks([Divider(exhibits.place, new_page=True)]),
        "picture": exhibits.picture,
        "row": exhibits.row,
    }
    whole = own | {"setup_steps": setup_steps, "seating_table": seating_table}
    whole["setup_diagram"] = SetupDiagrams(exhibits, theme, told).diagram
    whole["back_page"] = lambda: Blocks([Divider(exhibits.place, new_page=True, back_page=True)])
    whole["credits"] = lambda more=None: credits_block(exhibits, theme, more)
    return parse(expander.expand(source, place, {**layout.scope, **functions(whole)}))


def _take_title(blocks: list[Block], game: Game) -> Prose | None:
    """An opening `#` heading is the title, unless it is just the first of several sections."""
    tops = [block for block in blocks if isinstance(block, Heading) and block.level == 1]
    if tops and tops[0] is blocks[0] and (len(tops) == 1 or game.title.casefold() in str(tops[0].words).casefold()):
        del blocks[0]
        return tops[0].words
    return None


def _slug(text: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", re.sub("['’]", "", unicodedata.normalize("NFC", text).casefold())))


def _name_headings(headings: Sequence[Heading], report: Report) -> None:
    """Close up their levels, and give each an anchor that no other has."""
    levels, taken = sorted({heading.level for heading in headings}), {TOP}
    for heading in sorted(headings, key=lambda heading: not heading.anchor):
        anchor = name = _slug(heading.anchor or str(heading.words)) or "section"
        if heading.anchor and name in taken:
            report.error("bad-name", f"two headings are called #{name}", heading.words.place, "rename one")
        repeats = 0
        while anchor in taken:
            repeats += 1
            anchor = f"{name}-{repeats}"
        taken.add(anchor)
        heading.anchor, heading.level = anchor, levels.index(heading.level) + 1


def _resolve_links(blocks: Sequence[Block], headings: Sequence[Heading], title: Prose, report: Report) -> None:
    named = {_slug(str(title)): (TOP, title), TOP: (TOP, title)}
    named |= {heading.anchor: (heading.anchor, heading.words) for heading in headings}
    for prose in dict.fromkeys(block for block in walk(blocks) if isinstance(block, Prose)):
        for at, span in enumerate(prose.spans):
            if not (span.link and span.link.startswith("#")):
                continue
            anchor, words = named.get(_slug(unquote(span.link)), ("", None))
            if words is None:
                hint = suggest(span.link, [f"#{heading.anchor}" for heading in headings], "headings")
                place = prose.link_places.get(span.link, prose.place)
                report.error("unknown-heading", f"no heading is called {quote(span.link)}", place, hint)
            text = str(words) if words and span.text == span.link else span.text
            prose.spans[at] = span._replace(text=text, link=f"#{anchor}" if words else None)


def _cover(name: str, place: Place, listings: Listings) -> Exhibit | None:
    component = listings.layout.game.components.get(name)
    if component is None:
        return listings.exhibits.of_file(name, place)
    stocks = listings.stocks(component)
    return listings.exhibits.fan(samples(component, stocks)) if stocks else None


def _facts(layout: LayoutPass, seatings: Sequence[Seating], theme: Theme) -> Prose | None:
    about, players = layout.game.about, spans(seating.players for seating in seatings if seating.players)
    facts = {
        "account-group": players and f"{players} {theme.words['player' if players == '1' else 'players']}",
        "timer-sand": about.get("time"),
        "human-male-child": about.get("age"),
    }
    found: list[Span] = []
    for name, text in facts.items():
        if text:
            if found:
                found.append(Span("\u2003 "))
            found += [
                Span(OBJECT, icon=layout.assets.icons.require(name)),
                Span("\u00a0" + text.replace(" ", "\u00a0")),
            ]
    return Prose(found, layout.game.place) if found else None
