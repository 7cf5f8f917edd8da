"""This finds likely typos in a table, with no checks written. Any may be meant, so doubtful ones are passed over."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from punchboard.diagnostics import Report, plural, quote
from punchboard.game.model import Component, Item
from punchboard.language.values import Flag, show
from punchboard.tables.model import Column

MAX_CATEGORIES = 300
"""A column with more different values than this is not a set of categories."""
MAX_WARNINGS = 20
"""One column gets at most this many warnings of one kind."""

_SIDES = {"player", "players", "team", "side", "color", "colour", "owner", "suit", "faction", "deck", "language"}
_FREE_TEXT = ("id", "name", "text", "flavor", "art")
# Designers write these among numbers on purpose: X, *, 2+, 1-3, 1d6, X+1, n/a, a court card.
_STANDS_FOR_NUMBER = (
    r"(?i)[\W_]+|[^\W\dolI]|n/?a|none|any|all|free|var(?:ies|iable)?\.?|inf|ace|jack|queen|king|knight|page|joker|wild"
    r"|[-+<>≤≥~×]?(?:\d*d\d+|\d*[xyn]|x\d+|\d+)(?: ?(?:[-+–/*×]|\.\.) ?(?:\d*d\d+|\d*[xyn*]|\d+))*[+*%]?"
)


def warn_of_typos(component: Component, report: Report) -> None:
    if component.board is not None or "combine" in component.settings:
        return
    items = [item for item in component.items if item.row.count]
    for role in "id", "name":
        if role in component.plain_roles:
            _repeats(component, component.plain_roles[role], role, items, report)
    skipped = [component.table.count_column, *(component.plain_roles.get(role) for role in _FREE_TEXT)]
    if component.front is None:
        skipped += component.left_off
    for column in component.table.columns:
        if column not in skipped and column.name not in component.expand:
            filled = [item for item in items if item.values[column.name] != ""]
            _categories(column, filled, column == component.plain_roles.get("type"), report)
            _text_among_numbers(column, filled, report)


def _folded(value: object) -> str:
    return " ".join(show(value).casefold().split())


def _repeats(component: Component, column: Column, role: str, items: Sequence[Item], report: Report) -> None:
    sides = [other.name for other in component.table.columns if other.name in _SIDES]
    # Rows that `where:` chooses between are one design at different player counts.
    if component.where and items:
        sides += [name for name in component.where.names if name in items[0].values]
    groups: dict[tuple[str, ...], list[Item]] = {}
    for item in items:
        if name := _folded(item.values[column.name]):
            groups.setdefault((name, *(_folded(item.values[side]) for side in sides)), []).append(item)
    repeated = [group for group in groups.values() if len(group) > 1]
    rows = sum(map(len, repeated))
    if rows > 4 and rows > len(items) / 2:
        return  # With so many repeats, they are surely meant.
    for first, second, *others in repeated[:MAX_WARNINGS]:
        same = first.values == second.values
        line = first.place_of(column.name).line
        message = f"the {role} {quote(second.values[column.name])} is also on line {line}"
        message += f", and on {plural(len(others), 'more line')}" if others else ""
        hint = "for copies, keep one row and give it a count" if same else f"give each design its own {role}"
        report.warn("duplicate-name", message, second.place_of(column.name), hint)


def _categories(column: Column, items: Sequence[Item], is_type: bool, report: Report) -> None:
    first: dict[str, Item] = {}
    uses: Counter[str] = Counter()
    for item in items:
        if isinstance(value := item.values[column.name], str) and not isinstance(value, Flag) and len(value) <= 40:
            first.setdefault(value, item)
            uses[value] += 1
    spellings: dict[str, list[str]] = {}
    for value, _ in uses.most_common():
        spellings.setdefault(_folded(value), []).append(value)
    if len(spellings) > MAX_CATEGORIES or not (is_type or len(spellings) <= 0.75 * len(items)):
        return
    typos = {odd: usual for usual, *others in spellings.values() for odd in others if len(usual.strip()) > 2}
    rows = {word: sum(uses[value] for value in values) for word, values in spellings.items()}
    for pair in combinations(spellings, 2):
        rare, common = sorted(pair, key=rows.__getitem__)
        if rows[rare] <= 2 and rows[common] >= 2 * rows[rare] and is_typo(spellings[rare][0], spellings[common][0]):
            typos.setdefault(spellings[rare][0], spellings[common][0])
    for odd, usual in list(typos.items())[:MAX_WARNINGS]:
        message = f'{column.header or column.name} is "{odd}" here, but {quote(usual)} in {plural(uses[usual], "row")}'
        report.warn("similar-category", message, first[odd].place_of(column.name), f"did you mean {quote(usual)}?")


def is_typo(word: str, usual: str, shortest: int = 5) -> bool:
    """Test whether two words are one keystroke apart (a Damerau-Levenshtein distance of 1).

    Pairs that look like members of a series, such as `Tier 1` and `Tier 2`, do not count.
    """
    if abs(len(word) - len(usual)) > 1:
        return False
    ours, theirs = (re.split(r"[\s_-]+", each.strip()) for each in (word, usual))
    if "".join(ours).casefold() == "".join(theirs).casefold():
        return True
    differing = [(a, b) for a, b in zip(ours, theirs, strict=False) if a.casefold() != b.casefold()]
    if len(ours) != len(theirs) or len(differing) != 1:
        return False
    a, b = differing[0]
    if not (a + b).isalpha() or ((a + b).isupper() and (len(a) < 5 or set(a + b) <= set("ACGTUIVXLWBR"))):
        return False
    a, b = sorted((a.casefold(), b.casefold()), key=len)
    at = next((index for index, letter in enumerate(a) if letter != b[index]), len(a))
    if len(b) < 4 or at == 0:
        return False  # Short words, and pairs such as Might and Night, are usually both meant.
    if len(a) < len(b):
        return len(b) >= shortest and a[at:] == b[at + 1 :]
    swapped = a[at : at + 2] == b[at : at + 2][::-1] and a[at + 2 :] == b[at + 2 :]
    return swapped or (len(a) >= 5 and a[at + 1 :] == b[at + 1 :])


def _text_among_numbers(column: Column, items: Sequence[Item], report: Report) -> None:
    words = [item for item in items if isinstance(item.values[column.name], str)]
    odd = [item for item in words if not re.fullmatch(_STANDS_FOR_NUMBER, item.values[column.name].strip()[:60])]
    numbers = len(items) - len(words)
    if numbers < 2 or numbers < 2 * len(odd) or (len(odd) > 2 and numbers < 9 * len(odd)):
        return
    uses = Counter(item.values[column.name] for item in odd)
    for item in [item for item in odd if uses[item.values[column.name]] < 3][:MAX_WARNINGS]:
        message = (
            f"{column.header or column.name} is {quote(item.values[column.name])} here, but a number in other rows"
        )
        report.warn("text-in-numbers", message, item.place_of(column.name), "write it in digits, or leave it empty")
