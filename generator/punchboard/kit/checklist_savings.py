"""What need not be made: the sheets that a smaller group can skip, and the pieces that everyday things can replace."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from punchboard.diagnostics import Report
from punchboard.game.contents import kit_contents
from punchboard.game.model import Component, Item
from punchboard.game.seatings import Seating
from punchboard.kit.boards import BoardPages
from punchboard.kit.plan import Kit
from punchboard.kit.sheets import Sheets

_SUITS = {"spades": "♠", "hearts": "♥", "diamonds": "♦", "clubs": "♣"}
_SUIT_NAMES = {name: suit for suit, sign in _SUITS.items() for name in (suit, suit[:-1], suit[0], sign)}
_COURT = {"ace": 1, "jack": 11, "queen": 12, "king": 13}
_RANK_NAMES = {str(rank): rank for rank in range(1, 14)} | _COURT | {name[0]: rank for name, rank in _COURT.items()}
_MOST_COLOURS, _FEWEST_CUBES, _FEWEST_OF_A_COLOUR = 6, 10, 4


class Skipped(NamedTuple):
    """The numbers of the sheets that a group can do without."""

    components: tuple[int, ...]
    boards: tuple[int, ...]


def smaller_groups(kit: Kit, sheets: Sheets, boards: BoardPages) -> tuple[str, dict[Skipped, list[int]]]:
    """Say whether groups are told apart by `team` or by `player`, and list the numbers that can skip the same."""
    by_team = len({len(seating.teams) for seating in kit.seatings}) > 1
    groups: dict[int, list[Seating]] = {}
    for seating in kit.seatings:
        groups.setdefault(len(seating.teams) if by_team else seating.players or 0, []).append(seating)
    found: dict[Skipped, list[int]] = {}
    if len(groups) > 1:
        for number in sorted(groups):
            needed = _needed(kit, groups[number])
            skipped = Skipped(_spare_sheets(sheets, needed), _spare_boards(boards, needed))
            if any(skipped):
                found.setdefault(skipped, []).append(number)
    return "team" if by_team else "player", found


def _needed(kit: Kit, seatings: Sequence[Seating]) -> dict[Item, int]:
    """Return how many copies of each of the kit's prints these seatings need. Blank spares are always kept."""
    needed = {}
    for component, prints in kit.prints.items():
        stocks = kit_contents(kit.game, component, seatings, Report())
        wanted = {(item.index, item.side): copies for item, copies in stocks}
        for item, copies, _, _ in prints:
            needed[item] = copies if item.is_spare else wanted.get((item.index, item.side), 0)
    return needed


def _spare_sheets(sheets: Sheets, needed: dict[Item, int]) -> tuple[int, ...]:
    """Take sheets away from the last, while the rest still hold enough of everything."""
    spare = Counter((printed.item, printed.front) for batch in sheets.pieces for printed in batch)
    for item, front in spare:
        spare[item, front] -= needed[item]
    skipped = []
    for page in reversed(sheets.pages):
        prints = (sheets.pieces[slot.batch][slot.piece] for slot in page.slots if not slot.back)
        held = Counter((printed.item, printed.front) for printed in prints)
        if held and all(spare[key] >= copies for key, copies in held.items()):
            spare.subtract(held)
            skipped.append(page.sheet)
    return tuple(sorted(skipped))


def _spare_boards(boards: BoardPages, needed: dict[Item, int]) -> tuple[int, ...]:
    used = {page for assembly in boards.assemblies if needed[assembly.item] for page in assembly.pages}
    return tuple(page for page in range(1, len(boards) + 1) if page not in used)


def is_ordinary_deck(kit: Kit, component: Component) -> bool:
    """Say whether the cards are the usual 52, and tell a player nothing that their suit and rank do not."""
    stocks = [stock for stock in kit.stocks[component] if not stock.item.is_spare]
    if component.kind != "card" or len(stocks) != 52 or len({copies for _, copies in stocks}) > 1:
        return False
    if "text" in component.roles:
        return False
    looks = {component.roles[role] for role in ("id", "name", "art", "flavor") if role in component.roles}
    cells = {
        column: [str(item.row.values.get(column.name, "")).strip().casefold() for item, _ in stocks]
        for column in component.table.columns
    }
    suits = next(([_SUIT_NAMES[c] for c in some] for some in cells.values() if set(some) <= _SUIT_NAMES.keys()), None)
    if suits:
        for some in cells.values():
            ranks = [_RANK_NAMES.get(cell) for cell in some]
            if suits and all(ranks) and len(set(zip(suits, ranks, strict=True))) == 52:
                told = (values for column, values in cells.items() if column not in looks)
                return all(_follows(values, suits) or _follows(values, ranks) for values in told)
    return False


def _follows(values: Sequence[object], keys: Sequence[object]) -> bool:
    return len(set(zip(keys, values, strict=True))) == len(set(keys))


def cube_colours(kit: Kit, component: Component, hidden: Collection[str]) -> int:
    """Return how many colours of cube could replace a component, or 0 if its pieces are more than counters."""
    if component.kind != "token" or component.id in hidden or "text" in component.roles:
        return 0
    prints = [printed for printed in kit.prints[component] if not printed.item.is_spare]
    turned_over = component.back and component.back.source != "front" and any(each.back for each in prints)
    enough = sum(each.copies for each in prints) >= max(_FEWEST_CUBES, _FEWEST_OF_A_COLOUR * len(prints))
    return len(prints) if enough and len(prints) <= _MOST_COLOURS and not turned_over else 0
