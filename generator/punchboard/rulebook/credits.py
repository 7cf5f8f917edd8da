"""`credits()`: who made the game, its version and licence, and whose fonts and icons it uses."""

from collections.abc import Iterator
from contextlib import suppress

from punchboard.art.iconify import Credit
from punchboard.diagnostics import Place, Problem, Report, listing
from punchboard.game.contents import in_steady_order, item_scope, kit_contents, samples
from punchboard.game.model import Component, Game, Item
from punchboard.layout.face import Lettering, walk
from punchboard.layout.layout_pass import LayoutPass
from punchboard.layout.pieces import pictured_sides
from punchboard.rulebook.blocks import Blocks, Callout, Prose
from punchboard.rulebook.exhibits import Exhibits
from punchboard.rulebook.theme import Theme
from punchboard.text.fonts import Font
from punchboard.text.markup import Span

_BUILT_IN_ICONS = "Material Design Icons © Pictogrammers · Apache 2.0"
_FONT_LICENSES = {"open font license": "SIL Open Font License", "/ofl": "SIL Open Font License", "apache": "Apache 2.0"}
"""A font has the licence on the right if what it says of its own licence holds the words on the left."""


def byline(game: Game, theme: Theme) -> str:
    designers, by = game.about.get("designers"), theme.words["by"]
    return f"{by} {listing(designers, 'and' if by == 'by' else '&')}" if designers else ""


def icon_credit(credit: Credit, place: Place) -> Prose:
    """Name a pulled icon set, its author and its licence. The line has no words of its own to translate."""
    made = " © ".join(filter(None, [credit.name, credit.author]))
    parts = (part.removeprefix("https://") for part in (made, credit.address, credit.license, credit.license_address))
    return Prose([Span(" · ".join(filter(None, parts)))], place, "detail")


def credits_block(exhibits: Exhibits, theme: Theme, more: object = None) -> Blocks:
    """`more` maps further labels, such as Art, to their words."""
    game, place, words = exhibits.layout.game, exhibits.place, theme.words
    if not isinstance(more, dict | None):
        hint = "write credits() or credits({'Art': 'who drew it'})"
        raise Problem("bad-value", "credits takes labels, each with its words", hint=hint)
    icon_sets = [str(icon_credit(credit, place)) for credit in exhibits.layout.assets.icons.credits]
    facts = [
        (words["version"], game.about.get("version")),
        *(more or {}).items(),
        (words["license"], game.about.get("license")),
        (words["fonts"], _font_credits(exhibits, theme)),
        (words["icons"], "; ".join([_BUILT_IN_ICONS, *icon_sets])),
    ]
    lines = [Prose([Span(game.title, bold=True), Span(f" {byline(game, theme)}".rstrip())], place)]
    for label, value in facts:
        if text := exhibits.words(value):
            lines.append(Prose([Span(f"{label}: ", bold=True), *text.spans], place))
    return Blocks([Callout("credits", None, list(lines), place)])


def _font_credits(exhibits: Exhibits, theme: Theme) -> str:
    """Name the font families, with those that share a licence together."""
    library = exhibits.layout.assets.fonts
    families = [library.family(theme.font), library.family(theme.heading_font), *library.own.values()]
    fonts = {font.name: font for font in (*_fonts_on_pieces(exhibits), *(each.pick(400, False) for each in families))}
    by_license: dict[str, list[str]] = {}
    for name, font in sorted(fonts.items()):
        terms = " ".join(font.source.face.get_name(name_id) or "" for name_id in (13, 14)).lower()
        known = next((title for sign, title in _FONT_LICENSES.items() if sign in terms), "")
        by_license.setdefault(known, []).append(name)
    return "; ".join(" · ".join(filter(None, [", ".join(names), known])) for known, names in by_license.items())


def _fonts_on_pieces(exhibits: Exhibits) -> Iterator[Font]:
    """Faults in the pieces are for `build` to report, so they are laid out here in a pass of their own."""
    layout = LayoutPass(exhibits.layout.assets, exhibits.layout.scope, Report(), draft=True)
    for component in layout.game.components.values():
        if component.kind != "supply":
            for item in _representatives(exhibits, component):
                with suppress(Problem):
                    for face in filter(None, pictured_sides(layout, component, item, exhibits.seatings)):
                        lines = (mark for mark, _ in walk(face.marks) if isinstance(mark, Lettering))
                        yield from (
                            run.font for line in lines for run in line.runs if not run.icon and run.text.strip()
                        )


def _representatives(exhibits: Exhibits, component: Component) -> list[Item]:
    """Choose a few pieces of the component, among them one for each template that its rows name."""
    stocks = kit_contents(exhibits.layout.game, component, exhibits.seatings, Report())
    by_template: dict[tuple[str, ...], Item] = {}
    for item, _ in in_steady_order(component, stocks):
        with suppress(Problem):
            scope = item_scope(item, exhibits.layout.scope)
            names = (choice.render(scope) for choice in (component.front, component.back) if choice)
            # A name with a suffix is a picture's, and a picture has no fonts.
            by_template.setdefault(tuple(name for name in names if "." not in name), item)
    return list(dict.fromkeys([*by_template.values(), *(samples(component, stocks) if stocks else ())]))
