"""Translations of what is on a board's spaces, made as those of a component's rows are."""

from collections.abc import Callable
from dataclasses import replace

from punchboard.game.boards.model import Region, with_same_names
from punchboard.game.columns import make_items
from punchboard.game.model import Component
from punchboard.game.roles import find_roles

Split = Callable[[Component], tuple[Component, Component]]


def split_with_spaces(component: Component, split: Split) -> tuple[Component, Component]:
    """Return the component as written and in the language, with `split` applied to each region's table too."""
    written, translated = split(component)
    if not (board := component.board) or not board.regions:
        return written, translated
    pairs = [_split_region(component, region, split) for region in board.regions]
    boards = []
    for version in zip(*pairs, strict=True):
        regions = with_same_names(
            version, leaving={column.name for old in board.regions for column in old.table.columns}
        )
        spaces = tuple(space for region in regions for space in region.spaces)
        boards.append(replace(board, spaces=spaces, regions=regions))
    return replace(written, board=boards[0]), replace(translated, board=boards[1])


def _split_region(component: Component, region: Region, split: Split) -> tuple[Region, ...]:
    table, roles = region.table, find_roles(region.described)
    items = make_items(component.id, table, roles)
    rows = replace(component, place=region.place, table=table, roles=roles, items=items, settings={"items": ()})
    return tuple(
        replace(
            region,
            table=version.table,
            spaces=tuple(
                replace(space, values={**space.values, **item.values})
                for space, item in zip(region.spaces, version.items, strict=True)
            ),
        )
        for version in split(rows)
    )
