"""What a kit holds: the designs, their copies and their faces."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from punchboard.diagnostics import Problem, Report, plural
from punchboard.files.picture_index import PICTURE_NAME
from punchboard.game.contents import Stock, blank_item, kit_contents
from punchboard.game.model import Component, Game, Item
from punchboard.game.seatings import Seating
from punchboard.kit.choosing import narrowed
from punchboard.language.values import show
from punchboard.layout.assets import Assets
from punchboard.layout.column_notes import report_columns
from punchboard.layout.face import Face
from punchboard.layout.further_cards import with_further_cards
from punchboard.layout.layout_pass import LayoutPass
from punchboard.layout.omissions import report_omissions
from punchboard.layout.sharing import all_sides
from punchboard.sheets.cutters import machine_keys
from punchboard.sheets.model import PrintSettings
from punchboard.zones.scope import kit_scope

_MOST_ERRORS = 30
"""Text that does not fit is slow to lay out, so a deck that cannot print is given up after this many errors."""

Progress = Callable[[str, int, int], None]
"""A progress function is told what is being done, how much of it is done, and how much there is."""


def no_progress(task: str, done: int, total: int) -> None:
    pass


class KitOptions(NamedTuple):
    print: Mapping[str, Any] = {}
    """These keys of `print:`, already read, override the game's."""
    players: int | None = None
    teams: int | None = None
    only: Sequence[str] = ()
    draft: bool = False
    changed: bool = False
    """Build only what differs from the record of what is printed."""

    def settings(self, game: Game) -> PrintSettings:
        given = machine_keys({**game.print, **self.print})
        return PrintSettings(**{key: value for key, value in given.items() if key != "version_mark"})

    def version_mark(self, game: Game) -> bool:
        return bool({**game.print, **self.print}.get("version_mark"))


class Print(NamedTuple):
    item: Item
    copies: int
    front: Face
    back: Face | None


class Kit(NamedTuple):
    game: Game
    seatings: tuple[Seating, ...]
    settings: PrintSettings
    layout: LayoutPass
    stocks: Mapping[Component, Sequence[Stock]]
    """These are the designs and copies of every chosen component, with supplies and blank spares included."""
    prints: Mapping[Component, Sequence[Print]]
    """These are the faces of the components that are printed, which leaves out supplies."""

    @property
    def assets(self) -> Assets:
        return self.layout.assets


def choose_stocks(
    game: Game, seatings: Sequence[Seating], only: Sequence[str], report: Report
) -> dict[Component, list[Stock]]:
    """List the kit's designs and copies. `only` holds the values of `--only`."""
    stocks = {component: kit_contents(game, component, seatings, report) for component in game.components.values()}
    for component, listed in stocks.items():
        if component.blanks:
            listed.append(Stock(blank_item(component), component.blanks))
    if only:
        stocks = narrowed(game, stocks, only, report)
    return {component: with_further_cards(game, component, seatings, listed) for component, listed in stocks.items()}


def start_layout(
    game: Game, seatings: Sequence[Seating], report: Report, bleed: float = 0, draft: bool = False
) -> LayoutPass:
    """Begin a layout pass whose faces see the kit for these seatings."""
    scope = kit_scope(game, seatings, report)
    return LayoutPass(Assets(game, report), scope, report, bleed, draft)


def lay_out(game: Game, options: KitOptions, report: Report, progress: Progress = no_progress) -> Kit:
    """Make every face. Whatever is wrong with them goes to the report."""
    seatings, settings = game.choose_seatings(options.players, options.teams), options.settings(game)
    stocks = choose_stocks(game, seatings, options.only, report)
    layout = start_layout(game, seatings, report, settings.bleed, options.draft)
    return Kit(game, seatings, settings, layout, stocks, make_prints(layout, stocks, seatings, report, progress))


def make_prints(
    layout: LayoutPass,
    stocks: Mapping[Component, Sequence[Stock]],
    seatings: Sequence[Seating],
    report: Report,
    progress: Progress = no_progress,
) -> dict[Component, list[Print]]:
    prints: dict[Component, list[Print]] = {}
    for component, listed in stocks.items():
        if component.kind == "supply" or not listed:
            continue
        sides = all_sides(layout, component, [item for item, _ in listed], seatings)
        with report.catching(component.place), closing(sides):
            report_columns(layout.assets.column_roles(component), report)
            for names in _picture_columns(component, listed):
                layout.assets.gallery.read_ahead(names, partial(progress, "Reading pictures"))
            done: list[Print] = []
            errors_before = report.errors
            for item, copies in listed:
                if report.errors - errors_before >= _MOST_ERRORS:
                    message = f"the last {plural(len(listed) - len(done), 'design')} of {component.id} went unchecked"
                    raise Problem(
                        "too-many-errors", message, hint="mend the other errors, or see them all with --draft"
                    )
                progress(f"Laying out {component.id}", len(done), len(listed))
                done.append(Print(item, copies, *next(sides)))
            prints[component] = done
            report_omissions(component, layout.templates_used[component], report)
    return prints


def _picture_columns(component: Component, listed: Sequence[Stock]) -> Iterator[list[str]]:
    """Yield the cells of each column that is likely to name pictures, judging by its part or its first filled cell."""
    for column in component.table.columns:
        cells = (show(cell).strip() for item, _ in listed if (cell := item.values.get(column.name)))
        first = next(cells, "")
        if first and (column == component.plain_roles.get("art") or PICTURE_NAME.fullmatch(first)):
            yield [first, *cells]
