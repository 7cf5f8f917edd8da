"""Changes one value in a YAML text, and leaves its comments, order, quoting and line ends as they are.

A value is addressed by a path of keys and list indexes, such as `("components", "cards", "size")`. Every edit is
parsed again and compared with what was intended, and is refused with a `Problem` if the two differ.

An edit at an alias, or of a key that comes from `<<`, changes that one place. An edit at an anchor shows in its
aliases too, as its author meant it to.
"""

from collections.abc import Iterable
from typing import Any

import yaml

from punchboard.diagnostics import Problem, quote
from punchboard.edits import yaml_splices as splices
from punchboard.edits.yaml_paths import (
    KeyPath,
    PathStep,
    checked,
    has,
    holder_of,
    missing,
    plain_data,
    restored,
    root_of,
    same_value,
    tidied,
    trail_to,
    value_at,
    whole_trail,
    with_value,
)
from punchboard.edits.yaml_spans import YamlSpan, column, find_spans
from punchboard.edits.yaml_spelling import Speller
from punchboard.edits.yaml_splices import Splice, spliced

__all__ = ["delete", "get_value", "insert", "move", "rename_key", "same_value", "set_value"]


def get_value(text: str, path: KeyPath = ()) -> Any:
    """Return the value at the path, or None if there is none. Numbers and truths come back as the text typed."""
    return value_at(root_of(tidied(text)).meant(), path)


def set_value(text: str, path: KeyPath, value: Any) -> str:
    """Set the value, making any mappings that are missing. The parts of it that are the same are not touched."""
    return restored(text, _set(tidied(text), tuple(path), plain_data(value)))


def delete(text: str, path: KeyPath) -> str:
    """Remove a key or a list's item, if it is there. The last one leaves `{}` or `[]` behind."""
    return restored(text, _delete(tidied(text), tuple(path)))


def insert(text: str, list_path: KeyPath, index: int, value: Any) -> str:
    """Put an item into a list, so that it has the position `index`. A missing list is made."""
    return restored(text, _insert(tidied(text), tuple(list_path), index, plain_data(value)))


def move(text: str, path: KeyPath, list_path: KeyPath, index: int) -> str:
    """Move a list's item, with its comments, within its list or to another.

    Both paths are as they are before the move. `index` is the position that the item has afterwards.
    """
    return restored(text, _move(tidied(text), tuple(path), tuple(list_path), index))


def rename_key(text: str, path: KeyPath, name: str) -> str:
    """Give the last key of the path another name, in the same place."""
    if path[-1] == name:
        return text
    tidy = _own(tidied(text), tuple(path))
    *_, parent, span = whole_trail(tidy, path)
    if span.key is None or parent.child(name):
        raise Problem("cannot-edit", f"there is already a {quote(name)} here", hint="choose another name")
    intended = root_of(tidy).written()
    holder = holder_of(intended, path)
    entries = [(name if key == span.name else key, value) for key, value in holder.items()]
    holder.clear()
    holder.update(entries)
    return restored(text, checked(tidy, intended, lambda _: splices.rename_entry(parent, span, name)))


def _set(text: str, path: tuple[PathStep, ...], value: Any) -> str:
    root = root_of(text)
    trail = trail_to(root, path)
    span, reached, rest = trail[-1], path[: len(trail) - 1], path[len(trail) - 1 :]
    if rest:
        whole = with_value(span.meant(), rest, value)
        if span.kind != "mapping":
            return text if same_value(whole, span.meant()) else _replace(text, reached, whole)
        key = str(rest[0])
        if key in span.meant() and same_value(whole[key], span.meant()[key]):
            return text
        return _add(text, reached, len(span.children), key, whole[key])
    old = span.meant()
    if same_value(old, value) and not (span.empty and value == ""):
        return text
    if span.children and isinstance(value, dict) and isinstance(old, dict) and old.keys() & value.keys():
        for key, inner in value.items():
            text = _set(text, (*path, key), inner)
        for key in old:
            text = text if key in value else _delete(text, (*path, key))
        return text
    if span.children and value and isinstance(value, list) and isinstance(old, list):
        for index, inner in enumerate(value):
            text = _set(text, (*path, index), inner) if index < len(old) else _insert(text, path, index, inner)
        for _ in old[len(value) :]:
            text = _delete(text, (*path, len(value)))
        return text
    return _replace(text, path, value)


def _replace(text: str, path: tuple[PathStep, ...], value: Any) -> str:
    text = _without_aliases_of(text, whole_trail(text, path)[-1].children)
    *above, span = whole_trail(text, path)
    intended = with_value(root_of(text).written(), path, value)
    parent = above[-1] if above else None
    return checked(text, intended, lambda speller: splices.replace_value(text, parent, span, value, speller))


def _add(text: str, path: tuple[PathStep, ...], index: int, key: str | None, value: Any) -> str:
    *above, span = whole_trail(text, path)
    whole = span.written()
    if key is None:
        whole.insert(index, value)
    else:
        whole[key] = value
    if not span.children and not (above and above[-1].style):
        return _replace(text, path, whole)
    intended = with_value(root_of(text).written(), path, whole)
    return checked(text, intended, lambda speller: splices.add_entry(text, span, index, key, value, speller))


def _insert(text: str, path: tuple[PathStep, ...], index: int, value: Any) -> str:
    items = value_at(root_of(text).meant(), path)
    if items is None:
        return _set(text, path, [value])
    if not isinstance(items, list):
        raise missing((*path, index))
    return _add(_own(text, (*path, 0)), path, max(0, min(index, len(items))), None, value)


def _delete(text: str, path: tuple[PathStep, ...], with_comments: bool = False) -> str:
    holder = value_at(root_of(text).meant(), path[:-1])
    if not path or not has(holder, path[-1]):
        return text
    text = _own(text, path)
    text = _without_aliases_of(text, whole_trail(text, path)[-1:])
    *_, parent, span = whole_trail(text, path)
    if parent.is_block and len(parent.children) == 1:
        return _replace(text, path[:-1], type(holder)())
    intended = root_of(text).written()
    if repeated := parent.repeats_of(span)[:-1]:
        holder_of(intended, path)[path[-1]] = repeated[-1].written()
    else:
        del holder_of(intended, path)[path[-1]]
    text = checked(text, intended, lambda _: splices.remove_entry(text, parent, span, with_comments))
    # A repeated key, or one that `<<` also gives, would otherwise show again.
    return _delete(text, path) if isinstance(holder, dict) else text


def _move(text: str, path: tuple[PathStep, ...], list_path: tuple[PathStep, ...], index: int) -> str:
    depth, position = len(path) - 1, path[-1]
    if not isinstance(position, int) or list_path[: len(path)] == path:
        raise Problem("cannot-edit", "this cannot be moved there", hint="choose a place outside it")
    if list_path == path[:-1] and index == position:
        return text
    text = _own(text, path)
    text = _without_aliases_of(text, whole_trail(text, path)[-1:])
    *_, parent, span = whole_trail(text, path)
    if list_path[:depth] == path[:-1] and len(list_path) > depth and int(list_path[depth]) > position:
        list_path = (*list_path[:depth], int(list_path[depth]) - 1, *list_path[depth + 1 :])
    rest = _delete(text, path, with_comments=True)
    done = _insert(rest, list_path, index, span.meant())
    target = whole_trail(done, list_path)[-1]
    placed = target.children[max(0, min(index, len(target.children) - 1))]
    # The item is now in place. Where its own spelling can stand there, that replaces the new one.
    if parent.is_block and target.is_block:
        lines = splices.carried_lines(text, span, column(done, placed.lead))
        own = Splice(placed.lead, placed.end, lines)
    else:
        own = Splice(placed.start, placed.end, text[span.start : span.end])
    carried = spliced(done, [own])
    try:
        return carried if same_value(find_spans(carried).meant(), root_of(done).meant()) else done
    except yaml.YAMLError:
        return done


def _own(text: str, path: tuple[PathStep, ...]) -> str:
    """Write out in full any alias or `<<` that the path goes through, so that it can be changed alone."""
    trail = trail_to(root_of(text), path)
    span, reached = trail[-1], path[: len(trail) - 1]
    if reached == path:
        return text
    if span.kind == "mapping" and len(reached) < len(path) - 1 and has(span.meant(), path[len(reached)]):
        key = str(path[len(reached)])
        return _add(text, reached, len(span.children), key, span.meant()[key])
    return _replace(text, reached, span.meant()) if span.kind == "alias" or span.child("<<") else text


def _without_aliases_of(text: str, going: Iterable[YamlSpan]) -> str:
    """Write out in full each alias of a value that is about to go, so that nothing else is lost with it."""
    inside = {id(inner) for span in going for inner in span.walk()}
    root = root_of(text)
    found = [
        (parent, child)
        for parent in root.walk()
        for child in parent.children
        if id(child.target) in inside and id(child) not in inside
    ]
    speller = Speller.of(text, one_line=True)
    return spliced(text, [Splice(s.start, s.end, speller.flow(s.meant(), bool(parent.style))) for parent, s in found])
