"""A component's make-up: how many pieces have each value of a column, or each pair of values of two."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from punchboard.editor.odds_choices import in_order, is_number, label_of
from punchboard.editor.workspace import Conflict, Workspace
from punchboard.game.model import Item
from punchboard.language.values import plain, show
from punchboard.web.messages import JsonObject

MAX_GROUPS = 24
MAX_NAMED = 6
"""A chart names this many of the designs behind each of its figures."""
EMPTY, OTHERS = "(empty)", "(all others)"

_Counted = Sequence[tuple[Item, int]]


class _Axis(NamedTuple):
    labels: list[str]
    position: Callable[[Item], int]
    mean: float | None
    """This is the mean of the cells that are numbers, if most of them are."""


def chart(workspace: Workspace, asked: JsonObject) -> JsonObject:
    """Count by `column`, and within that by any column `against` it. With `designs`, copies are not counted."""
    snapshot = workspace.snapshot
    component = snapshot.game.component(asked["component"])
    names = {column.name for column in component.table.columns} | {"name", ""}
    if not names >= {asked["column"], asked.get("against", "")}:
        raise Conflict("that column is no longer in the table")
    counted = [(item, copies) for item, copies in snapshot.stocks.get(component, ()) if copies and not item.is_spare]
    if asked.get("designs") == "true":
        counted = list({item.index: (item, 1) for item, _ in counted}.values())
    across = _axis(counted, asked["column"])
    down = _axis(counted, asked["against"]) if asked.get("against") else _Axis([""], lambda item: 0, None)
    counts = [[0 for _ in across.labels] for _ in down.labels]
    named: list[list[dict[str, None]]] = [[{} for _ in across.labels] for _ in down.labels]
    for item, copies in counted:
        row, column = down.position(item), across.position(item)
        counts[row][column] += copies
        if len(named[row][column]) <= MAX_NAMED:
            named[row][column][label_of(item.name)] = None
    return {
        "across": across.labels,
        "down": down.labels,
        "counts": counts,
        "names": [[_some(list(names)) for names in row] for row in named],
        "endsEmpty": across.labels[-1:] == [EMPTY],
        "mean": across.mean,
    }


def _some(names: list[str]) -> str:
    return ", ".join(names[:MAX_NAMED]) + (" and more" if names[MAX_NAMED:] else "")


def _axis(counted: _Counted, column: str) -> _Axis:
    def cell(item: Item) -> Any:
        return item.values.get(column, item.name)

    weights: Counter[Any] = Counter()
    for item, copies in counted:
        weights[cell(item)] += copies
    values = in_order(weights)
    numbers = [plain(value) for value in values if is_number(value)]
    numbered, mean = sum(weights[number] for number in numbers), None
    labels: list[str] = []
    positions: dict[Any, int] = {}
    if 2 * numbered > sum(weights[value] for value in values):
        mean = sum(number * weights[number] for number in numbers) / numbered
        labels, positions = _scale(numbers)
    words = sorted((value for value in values if value not in positions), key=lambda value: -weights[value])
    kept = words if len(words) <= MAX_GROUPS else words[: MAX_GROUPS - 1]
    groups = [(label_of(value), [value]) for value in kept]
    groups += [(OTHERS, words[len(kept) :]), (EMPTY, [value for value in weights if value == ""])]
    for label, members in groups:
        if members:
            positions |= dict.fromkeys(members, len(labels))
            labels.append(label)
    return _Axis(labels, lambda item: positions[cell(item)], mean)


def _scale(numbers: list[float]) -> tuple[list[str], dict[Any, int]]:
    """Lay numbers out in order. A gap among whole numbers shows, and too many numbers are grouped in ranges."""
    low, high, whole = numbers[0], numbers[-1], all(isinstance(number, int) for number in numbers)
    if whole and high - low < MAX_GROUPS:
        return [str(each) for each in range(int(low), int(high) + 1)], {each: int(each - low) for each in numbers}
    if len(numbers) <= MAX_GROUPS:
        return list(map(show, numbers)), {number: index for index, number in enumerate(numbers)}
    least = (high - low) / (MAX_GROUPS / 2)
    power = 10.0 ** math.floor(math.log10(least))
    width = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    slots = {number: math.floor(number / width + 1e-9) for number in numbers}
    starts = [slot * width for slot in range(slots[low], slots[high] + 1)]
    labels = [f"{show(start)} to {show(start + width - whole)}" for start in starts]
    return labels, {number: slot - slots[low] for number, slot in slots.items()}
