"""`count`: pieces, the sheets they take, and breakdowns by column."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from punchboard.diagnostics import Diagnostic, GameError, Report, quote, suggest
from punchboard.game.contents import Stock
from punchboard.game.model import Component, Game
from punchboard.game.seatings import Seating
from punchboard.game.sources import SOURCE_KEYS
from punchboard.kit.backs import as_cards
from punchboard.kit.boards import paginate
from punchboard.kit.plan import KitOptions, choose_stocks, lay_out, start_layout
from punchboard.language.values import show, variable_name
from punchboard.layout.pieces import footprint
from punchboard.sheets.imposition import impose
from punchboard.sheets.model import Batch, PrintSettings


@dataclass(frozen=True)
class ComponentCount:
    id: str
    kind: str
    designs: int
    """Rows with at least one copy."""
    pieces: int
    """Blank spares included."""
    sheets: int
    """That it appears on. Small components share sheets, so these may add up to more than the kit's."""
    by: Mapping[str, Mapping[str, int]]
    """For each column asked for, the pieces with each value."""
    columns: Sequence[Mapping[str, str]] = ()
    """This gives each column's `header` and `part`, and is empty for a component with no table."""

    def as_json(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "columns" or value}


@dataclass(frozen=True)
class Count:
    pieces: int
    sheets: int
    """Of paper, for pieces and boards."""
    components: tuple[ComponentCount, ...]
    diagnostics: tuple[Diagnostic, ...]

    def as_json(self) -> dict[str, object]:
        return {
            "pieces": self.pieces,
            "sheets": self.sheets,
            "components": [count.as_json() for count in self.components],
        }


def count(game: Game, options: KitOptions, by: Sequence[str] = ()) -> Count:
    report = game.report()
    with report.catching():
        seatings = game.choose_seatings(options.players, options.teams)
        stocks = choose_stocks(game, seatings, options.only, report)
        pieces = {component: sum(copies for _, copies in listed) for component, listed in stocks.items()}
        printed = pieces | _with_board_backs(game, options, seatings, stocks) | _with_back_cards(game, options)
        backless = _backless(game, seatings, stocks) if options.only else ()
        sheets, total = _sheets(game, printed, backless, seatings, options.settings(game), report)
        _check_columns(stocks, by, report)
        report.stop_if_failed()
        counts = []
        for component, listed in stocks.items():
            designs = len({item.index for item, _ in listed if not item.is_spare})
            tallies = {column: tally for column in by if (tally := _tally(listed, variable_name(column)))}
            counts.append(
                ComponentCount(
                    component.id,
                    component.kind,
                    designs,
                    pieces[component],
                    sheets[component],
                    tallies,
                    _columns(component),
                )
            )
        return Count(sum(pieces.values()), total, tuple(counts), tuple(report))
    raise GameError(report)


def _columns(component: Component) -> list[dict[str, str]]:
    if component.settings.keys().isdisjoint(SOURCE_KEYS):
        return []
    columns = component.table.columns
    return [{"header": column.header, "part": component.parts.get(column, "value")} for column in columns]


def _with_board_backs(
    game: Game, options: KitOptions, seatings: Sequence[Seating], stocks: Mapping[Component, Sequence[Stock]]
) -> dict[Component, int]:
    """Count the sides of the boards that have backs, since each side takes paper of its own."""
    boards = [component for component in stocks if component.kind == "board" and component.back]
    if not boards or options.settings(game).backs == "none":
        return {}
    layout = start_layout(game, seatings, Report())
    return {
        board: sum(copies * (2 if layout.back(board, item) else 1) for item, copies in stocks[board])
        for board in boards
    }


def _with_back_cards(game: Game, options: KitOptions) -> dict[Component, int]:
    """Backs that print as cards of their own take paper too. Which do so shows only in their faces."""
    if options.settings(game).backs != "cards":
        return {}
    kit = lay_out(game, options, Report())
    cut_out = (component for component in kit.prints if component.kind != "board")
    return {each: sum(printed.copies for printed in as_cards(kit, each)) for each in cut_out}


def _backless(game: Game, seatings: Sequence[Seating], stocks: Mapping[Component, Sequence[Stock]]) -> set[Component]:
    """Find the components whose chosen designs have no back, though other rows may."""
    layout = start_layout(game, seatings, Report())
    return {each for each, listed in stocks.items() if not any(layout.back(each, item) for item, _ in listed)}


def _sheets(
    game: Game,
    pieces: Mapping[Component, int],
    backless: Collection[Component],
    seatings: Sequence[Seating],
    settings: PrintSettings,
    report: Report,
) -> tuple[Counter[Component], int]:
    batches, imposed = [], []
    # A piece too large for the paper is still a piece to count.
    unprintable = Report()
    for component, copies in pieces.items():
        with report.catching(component.place):
            if component.kind not in ("board", "supply") and copies:
                shape, size, two_sided = footprint(game, component, seatings)
                backed = two_sided and component not in backless
                batches.append(Batch(component.id, component.kind, shape, size, copies, backed, component.place))
                imposed.append(component)
    papers = [page for page in impose(batches, settings, unprintable) if not page.back or settings.backs == "separate"]
    boards = paginate(pieces, settings, unprintable)
    sheets = boards.pages_by_component()
    sheets.update(imposed[batch] for page in papers for batch in {slot.batch for slot in page.slots})
    for found in unprintable:
        report.warn(found.code, found.message, found.place, found.hint)
    return sheets, len(boards) + len(papers)


def _check_columns(stocks: Mapping[Component, Sequence[Stock]], by: Sequence[str], report: Report) -> None:
    known = dict.fromkeys(name for listed in stocks.values() for item, _ in listed[:1] for name in item.values)
    for column in by:
        if variable_name(column) not in known:
            report.error("bad-option", f"--by: no column {quote(column)}", hint=suggest(column, known, "columns"))


def _tally(stocks: Sequence[Stock], name: str) -> dict[str, int]:
    """Numbers in order, then the rest as the table has them."""
    tally: Counter[str] = Counter()
    values = [(item.values[name], copies) for item, copies in stocks if name in item.values]
    for value, copies in sorted(values, key=lambda pair: (1, 0) if isinstance(pair[0], str) else (0, pair[0])):
        tally[show(value)] += copies
    return dict(tally)
