"""Tables written in YAML, in the shapes that people give them."""

import re
from collections.abc import Iterator
from itertools import chain, count

from punchboard.diagnostics import Place, Problem, Report, listing, quote
from punchboard.language.values import Text, cell, variable_name
from punchboard.language.yaml_nodes import Node
from punchboard.tables.cells import is_number, tidy
from punchboard.tables.draft import RawCell, TableDraft, check_size, name_columns
from punchboard.tables.headers import header_words
from punchboard.tables.model import MAX_TEXT

RowNodes = dict[str, Node]

_USUAL_KEYS = ("cards", "items", "rows", "deck")
_LANGUAGE = re.compile(r"[a-z]{2}(?:-[A-Za-z]{2,4})?")
_SHORT_ENTRY = 24
"""Lists of entries up to this long print on one line."""
_MOST_LINES = 8
"""A list of up to this many texts under a name may be the lines of one card."""


def draft_from_yaml_file(node: Node, report: Report) -> TableDraft:
    rows, node = _rows_of_file(node, report)
    return _draft([(place, _with_translations(fields)) for place, fields in rows], node, report)


def _rows_of_file(node: Node, report: Report) -> tuple[list[tuple[Place, RowNodes]], Node]:
    """Find the rows of a whole file, which may stand under top-level keys, and the part of it that holds them."""
    while isinstance(node.value, dict) and (keys := _keys_of_rows(node.value)):
        if others := [quote(name) for name in node.value if name not in keys]:
            message = f"the rows are those under {listing(map(quote, keys[:8]))}; {listing(others[:8])} will not print"
            report.note("rows-skipped", message, node.value[keys[0]].key_place)
        if len(keys) > 1:
            return _grouped_rows(node.value, keys), node
        node = node.value[keys[0]]
    if isinstance(node.value, dict) and (rows := _rows_of_columns(node.value) or _rows_of_piles(node.value)):
        return rows, node
    return list(_rows(node)), node


def _rows_of_columns(entries: RowNodes) -> list[tuple[Place, RowNodes]]:
    """Read a table that is stored a column at a time, as Squib and pandas write it. Anything else gives no rows."""
    columns = {key: _numbered_cells(child) for key, child in entries.items()}
    lengths = set(map(len, columns.values()))
    if (
        len(columns) < 2
        or len(lengths) > 1
        or min(lengths) < 2
        or header_words(list(columns)) < min(len(columns) / 5, 2)
    ):
        return []
    return [(cells[0].place, dict(zip(columns, cells, strict=True))) for cells in zip(*columns.values(), strict=True)]


def _numbered_cells(node: Node) -> list[Node]:
    if isinstance(node.value, dict):
        return list(node.value.values()) if all(map(str.isdecimal, node.value)) else []
    return node.value if isinstance(node.value, list) else []


def _rows_of_piles(entries: RowNodes) -> list[tuple[Place, RowNodes]]:
    """Read long lists of plain texts, such as `truths:` and `dares:`, as a card for each text."""
    return _grouped_rows(entries, list(entries)) if _are_piles(entries) else []


def _are_piles(entries: RowNodes) -> bool:
    piles = [child.value for child in entries.values() if isinstance(child.value, list)]
    if len(piles) < max(len(entries), 2) or any(key.lower() in _USUAL_KEYS for key in entries):
        return False
    return all(map(_are_mostly_texts, piles)) and sum(map(len, piles)) > _MOST_LINES * len(piles)


def _are_mostly_texts(children: list[Node]) -> bool:
    return sum(isinstance(child.value, str) for child in children) > len(children) / 2


def _grouped_rows(entries: RowNodes, keys: list[str]) -> list[tuple[Place, RowNodes]]:
    rows = ((key, place, fields) for key in keys for place, fields in _rows(entries[key]))
    return [(place, fields | _extra(fields, "group", key, place)) for key, place, fields in rows]


def _with_translations(fields: RowNodes) -> RowNodes:
    """Turn `name: {en: Oak, fr: Chêne}` into the columns `name` and `name@fr`."""
    spread: RowNodes = {}
    for key, child in fields.items():
        versions = child.value if isinstance(child.value, dict) else {}
        if "en" in versions and all(
            _LANGUAGE.fullmatch(code) and not is_number(_raw(versions[code])) for code in versions
        ):
            first, *others = versions
            spread |= {key: versions[first]} | {f"{key}@{code}": versions[code] for code in others}
        else:
            spread[key] = child
    return spread


def _keys_of_rows(entries: RowNodes) -> list[str]:
    if _is_one_row(entries) or _are_piles(entries):
        return []
    nested = {key: child.value for key, child in entries.items() if not isinstance(child.value, str)}
    lists = [key for key, inner in nested.items() if isinstance(inner, list) and any(map(_is_mapping, inner))]
    if found := lists or [key for key in nested if key.lower() in _USUAL_KEYS]:
        return found
    if len(entries) == 1 and nested:
        [inner] = nested.values()
        if isinstance(inner, list) or all(_is_mapping(child) or child.empty for child in inner.values()):
            return list(nested)
    return []


def _is_mapping(node: Node) -> bool:
    return isinstance(node.value, dict)


def _is_one_row(entries: RowNodes) -> bool:
    """Tell whether the keys are the columns of one design, and not the names of several."""
    single = [key for key, child in entries.items() if isinstance(child.value, str)]
    return header_words(single) > max(len(entries) / 3, 1) and not any(key.lower() in _USUAL_KEYS for key in entries)


def draft_from_node(node: Node, report: Report) -> TableDraft:
    return _draft(list(_rows(node)), node, report)


def _draft(rows: list[tuple[Place, RowNodes]], node: Node, report: Report) -> TableDraft:
    if _length(node) > MAX_TEXT:
        message = f"the table holds more than {MAX_TEXT:,} characters, counting repeats by alias"
        raise Problem("too-large", message, node.place, "use fewer aliases, or split it")
    headers: dict[str, tuple[int, str, Place]] = {}
    keyed_rows = []
    for _, fields in rows:
        keyed: RowNodes = {}
        for key, child in fields.items():
            # `Name` in one row and `name` in the next are one column; both in one row are two.
            name = variable_name(key) or key
            while name in keyed:
                name += " "
            keyed[name] = child
            headers.setdefault(name, (len(headers), tidy(key), child.key_place or child.place))
        keyed_rows.append(keyed)
    check_size(len(rows), len(headers), node.place)
    columns = name_columns(headers.values(), report)
    names = {key: column.name for key, column in zip(headers, columns, strict=True)}
    return TableDraft(
        node.place.file,
        columns,
        [[_raw(keyed[key]) if key in keyed else "" for keyed in keyed_rows] for key in headers],
        [place for place, _ in rows],
        [None] * len(rows),
        [{names[key]: child.place for key, child in keyed.items()} for keyed in keyed_rows],
    )


def _length(node: Node) -> int:
    if isinstance(node.value, dict):
        return sum(len(key) + _length(child) for key, child in node.value.items())
    return len(node.value) if isinstance(node.value, str) else sum(map(_length, node.value))


def _rows(node: Node) -> Iterator[tuple[Place, RowNodes]]:
    if isinstance(node.value, list):
        yield from _listed_rows([child for child in node.value if not child.empty])
    elif isinstance(node.value, dict):
        yield from [(node.place, node.value)] if _is_one_row(node.value) else _named_rows(list(node.value.items()))
    elif not node.empty:
        raise Problem("bad-table", "expected a list of rows here", node.place, 'start each row with "- "')


def _listed_rows(children: list[Node]) -> Iterator[tuple[Place, RowNodes]]:
    mappings = [child.value for child in children if isinstance(child.value, dict)]
    pairs = [pair for fields in mappings if len(fields) == 1 for pair in fields.items()]
    keys = [key for key, _ in pairs]
    # In `- Scout: 3` the key is a name, where in `- name: Scout` it is a column.
    keys_are_names = len(pairs) == len(mappings) and len(set(keys)) == len(keys) and not header_words(keys)
    among_texts = len(pairs) == len(mappings) and _are_mostly_texts(children) and not header_words(keys)
    if keys_are_names and len(pairs) == len(children) > 1:
        yield from _named_rows(pairs)
        return
    for child in children:
        if isinstance(child.value, list):
            hint = "write each row as keys and values, such as - { name: Scout, count: 3 }"
            raise Problem("bad-table", "a row cannot be a list", child.place, hint)
        if isinstance(child.value, str):
            yield child.place, {"name": child}
        elif len(child.value) == 1 and all(map(_is_mapping, child.value.values())):
            yield from _named_rows(list(child.value.items()))
        elif among_texts or (keys_are_names and len(children) > 1):
            # Among plain names, `Wanted: a thief` is one more name.
            yield child.place, {"name": child}
        else:
            yield child.place, child.value


def _named_rows(pairs: list[tuple[str, Node]]) -> Iterator[tuple[Place, RowNodes]]:
    lone = [node.value for _, node in pairs if not _is_mapping(node) and not node.empty]
    numbers = sum(isinstance(value, str) and is_number(value) for value in lone)
    lone_key = "count" if numbers > len(lone) / 2 else "text"
    for name, node in pairs:
        place = node.key_place or node.place
        fields = node.value if isinstance(node.value, dict) else {} if node.empty else {lone_key: node}
        yield place, _extra(fields, "name", name, place) | fields


def _extra(fields: RowNodes, key: str, text: str, place: Place) -> RowNodes:
    """Make a field for something that the file says outside the row, under a key that the row does not use."""
    taken = {variable_name(name) for name in fields}
    keys = chain([key, "id"] if key == "name" else [key], (f"{key}_{repeat}" for repeat in count(2)))
    return {next(free for free in keys if free not in taken): Node(text, place, quoted=True)}


def _raw(node: Node) -> RawCell:
    if not isinstance(node.value, str):
        return Text(text) if (text := _flatten(node)) else ""
    if not node.quoted and node.value in ("~", "null"):
        return ""
    text = tidy(node.value)
    # YAML itself says that 1.234 has a decimal point.
    return value if "." in text and not isinstance(value := cell(text), str) else text


def _flatten(node: Node) -> str:
    if isinstance(node.value, str):
        return str(_raw(node))
    if isinstance(node.value, list):
        entries = [text for child in node.value if (text := _flatten(child))]
    else:
        entries = [f"{tidy(key)}: {_flatten(child)}".rstrip() for key, child in node.value.items()]
    short = all(len(entry) <= _SHORT_ENTRY and not set(entry) & set(",\n") and entry[-1] != "." for entry in entries)
    return (", " if short else "\n").join(entries)
