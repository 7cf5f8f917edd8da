"""Changes one value in a YAML text, and leaves its comments, order, quoting and line ends as they are.

A value is addressed by a path of keys and list indexes, such as `("components", "cards", "size")`. Every edit is
parsed again and compared with what was intended, and is refused with a `Problem` if the two differ.

An edit at an alias, or of a key that comes from `<<`, changes that one place. An edit at an anchor shows in its
aliases too, as its author meant it to.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import yaml

from punchboard.diagnostics import Problem, Report, quote
from punchboard.edits import yaml_splices as splices
from punchboard.edits.text_file import LINE_END, with_line_ends_of
from punchboard.edits.yaml_spans import Alias, Span, column, find_spans
from punchboard.edits.yaml_spelling import Speller, scalar_text, spell_key
from punchboard.edits.yaml_splices import Splice, spliced
from punchboard.language.yaml_nodes import parse_yaml

Step = str | int
KeyPath = Sequence[Step]


def get_value(text: str, path: KeyPath = ()) -> Any:
    """Return the value at the path, or None if there is none. Numbers and truths come back as the text typed."""
    return _at(_root(_tidy(text)).meant(), path)


def same_value(one: Any, other: Any) -> bool:
    """Tell whether two values read the same once written, as `2` and `"2"` do."""
    return bool(_comparable(one) == _comparable(other))


def set_value(text: str, path: KeyPath, value: Any) -> str:
    """Set the value, making any mappings that are missing. The parts of it that are the same are not touched."""
    return _restored(text, _set(_tidy(text), tuple(path), _plain(value)))


def set_values(text: str, values: Mapping[tuple[Step, ...], Any]) -> str:
    """Set many values. Those that replace a plain text are all set in one pass, which keeps a long list quick."""
    tidy = _tidy(text)
    root = _root(tidy)
    trails = {path: _trail(root, path) for path in values}
    simple = {path: trail for path, trail in trails.items() if len(trail) > len(path) > 0 and trail[-1].kind == "text"}
    intended = root.written()
    for path in simple:
        _holder(intended, path)[path[-1]] = values[path]
    changed = [(trail, values[path]) for path, trail in simple.items() if trail[-1].written() != values[path]]

    def plan(speller: Speller) -> list[Splice]:
        return [
            s for trail, value in changed for s in splices.replace_value(tidy, trail[-2], trail[-1], value, speller)
        ]

    done = _checked(tidy, intended, plan)
    for path in values:
        if path not in simple:
            done = _set(done, path, _plain(values[path]))
    return _restored(text, done)


def delete(text: str, path: KeyPath) -> str:
    """Remove a key or a list's item, if it is there. The last one leaves `{}` or `[]` behind."""
    return _restored(text, _delete(_tidy(text), tuple(path)))


def insert(text: str, list_path: KeyPath, index: int, value: Any) -> str:
    """Put an item into a list, so that it has the position `index`. A missing list is made."""
    return _restored(text, _insert(_tidy(text), tuple(list_path), index, _plain(value)))


def move(text: str, path: KeyPath, list_path: KeyPath, index: int) -> str:
    """Move a list's item, with its comments, within its list or to another.

    Both paths are as they are before the move. `index` is the position that the item has afterwards.
    """
    return _restored(text, _move(_tidy(text), tuple(path), tuple(list_path), index))


def rename_key(text: str, path: KeyPath, name: str) -> str:
    """Give the last key of the path another name, in the same place."""
    if path[-1] == name:
        return text
    tidy = _own(_tidy(text), tuple(path))
    *_, parent, span = _whole_trail(tidy, path)
    if span.key is None or parent.child(name):
        raise Problem("cannot-edit", f"there is already a {quote(name)} here", hint="choose another name")
    intended = _root(tidy).written()
    holder = _holder(intended, path)
    entries = [(name if key == span.name else key, value) for key, value in holder.items()]
    holder.clear()
    holder.update(entries)
    splice = Splice(span.key.start, span.key.end, spell_key(name, bool(parent.style), span.key.style))
    return _restored(text, _checked(tidy, intended, lambda _: [splice]))


def _set(text: str, path: tuple[Step, ...], value: Any) -> str:
    root = _root(text)
    trail = _trail(root, path)
    span, reached, rest = trail[-1], path[: len(trail) - 1], path[len(trail) - 1 :]
    if rest:
        whole = _with(span.meant(), rest, value)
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


def _replace(text: str, path: tuple[Step, ...], value: Any) -> str:
    text = _without_aliases_of(text, _whole_trail(text, path)[-1].children)
    *above, span = _whole_trail(text, path)
    intended = _with(_root(text).written(), path, value)
    parent = above[-1] if above else None
    return _checked(text, intended, lambda speller: splices.replace_value(text, parent, span, value, speller))


def _add(text: str, path: tuple[Step, ...], index: int, key: str | None, value: Any) -> str:
    *above, span = _whole_trail(text, path)
    whole = span.written()
    if key is None:
        whole.insert(index, value)
    else:
        whole[key] = value
    if not span.children and not (above and above[-1].style):
        return _replace(text, path, whole)
    intended = _with(_root(text).written(), path, whole)
    return _checked(text, intended, lambda speller: splices.add_entry(text, span, index, key, value, speller))


def _insert(text: str, path: tuple[Step, ...], index: int, value: Any) -> str:
    items = _at(_root(text).meant(), path)
    if items is None:
        return _set(text, path, [value])
    if not isinstance(items, list):
        raise _missing((*path, index))
    return _add(_own(text, (*path, 0)), path, max(0, min(index, len(items))), None, value)


def _delete(text: str, path: tuple[Step, ...], with_comments: bool = False) -> str:
    holder = _at(_root(text).meant(), path[:-1])
    if not path or not _has(holder, path[-1]):
        return text
    text = _own(text, path)
    text = _without_aliases_of(text, _whole_trail(text, path)[-1:])
    *_, parent, span = _whole_trail(text, path)
    if parent.is_block and len(parent.children) == 1:
        return _replace(text, path[:-1], type(holder)())
    intended = _root(text).written()
    del _holder(intended, path)[path[-1]]
    text = _checked(text, intended, lambda _: splices.remove_entry(text, parent, span, with_comments))
    # A repeated key, or one that `<<` also gives, would otherwise show again.
    return _delete(text, path) if isinstance(holder, dict) else text


def _move(text: str, path: tuple[Step, ...], list_path: tuple[Step, ...], index: int) -> str:
    depth, position = len(path) - 1, path[-1]
    if not isinstance(position, int) or list_path[: len(path)] == path:
        raise Problem("cannot-edit", "this cannot be moved there", hint="choose a place outside it")
    if list_path == path[:-1] and index == position:
        return text
    text = _own(text, path)
    text = _without_aliases_of(text, _whole_trail(text, path)[-1:])
    *_, parent, span = _whole_trail(text, path)
    if list_path[:depth] == path[:-1] and len(list_path) > depth and int(list_path[depth]) > position:
        list_path = (*list_path[:depth], int(list_path[depth]) - 1, *list_path[depth + 1 :])
    rest = _delete(text, path, with_comments=True)
    done = _insert(rest, list_path, index, span.meant())
    target = _whole_trail(done, list_path)[-1]
    placed = target.children[max(0, min(index, len(target.children) - 1))]
    # The item is now in place. Where its own spelling can stand there, that replaces the new one.
    if parent.is_block and target.is_block:
        lines = splices.carried_lines(text, span, column(done, placed.lead))
        own = Splice(placed.lead, placed.end, lines)
    else:
        own = Splice(placed.start, placed.end, text[span.start : span.end])
    carried = spliced(done, [own])
    try:
        return carried if same_value(find_spans(carried).meant(), _root(done).meant()) else done
    except yaml.YAMLError:
        return done


def _own(text: str, path: tuple[Step, ...]) -> str:
    """Write out in full any alias or `<<` that the path goes through, so that it can be changed alone."""
    trail = _trail(_root(text), path)
    span, reached = trail[-1], path[: len(trail) - 1]
    if reached == path:
        return text
    if span.kind == "mapping" and len(reached) < len(path) - 1 and _has(span.meant(), path[len(reached)]):
        key = str(path[len(reached)])
        return _add(text, reached, len(span.children), key, span.meant()[key])
    return _replace(text, reached, span.meant()) if span.kind == "alias" or span.child("<<") else text


def _without_aliases_of(text: str, going: Iterable[Span]) -> str:
    """Write out in full each alias of a value that is about to go, so that nothing else is lost with it."""
    inside = {id(inner) for span in going for inner in span.walk()}
    root = _root(text)
    found = [
        (parent, child)
        for parent in root.walk()
        for child in parent.children
        if id(child.target) in inside and id(child) not in inside
    ]
    speller = Speller.of(text, one_line=True)
    return spliced(text, [Splice(s.start, s.end, speller.flow(s.meant(), bool(parent.style))) for parent, s in found])


def _checked(text: str, intended: Any, plan: Callable[[Speller], list[Splice]]) -> str:
    for one_line in (False, True):
        changed = spliced(text, plan(Speller.of(text, one_line)))
        try:
            if same_value(find_spans(changed).written(), intended):
                return changed
        except yaml.YAMLError:
            continue
    message = "this change cannot be made without disturbing something else in the file"
    raise Problem("cannot-edit", message, hint="make it in a text editor")


def _root(text: str) -> Span:
    try:
        root = find_spans(text)
    except (yaml.YAMLError, RecursionError):
        parse_yaml(text, "the file", Report())
        raise Problem("bad-yaml", "the file is not YAML", hint="mend it in a text editor") from None
    if "*" in text and any(span.target for span in root.walk()):
        # The usual reader refuses aliases that repeat too much.
        parse_yaml(text, "the file", Report())
    return root


def _trail(root: Span, path: KeyPath) -> list[Span]:
    """List the values that the path goes through, as far as they are written out."""
    trail = [root]
    for step in path:
        if (child := trail[-1].child(step)) is None:
            break
        trail.append(child)
    return trail


def _whole_trail(text: str, path: KeyPath) -> list[Span]:
    trail = _trail(_root(text), path)
    if len(trail) <= len(path):
        raise _missing(path)
    return trail


def _missing(path: KeyPath) -> Problem:
    named = " > ".join(str(step + 1) if isinstance(step, int) else step for step in path)
    return Problem("cannot-edit", f"the file has no place for {named}", hint="it may have been changed elsewhere")


def _has(holder: Any, step: Step) -> bool:
    if isinstance(holder, list):
        return isinstance(step, int) and 0 <= step < len(holder)
    return isinstance(holder, dict) and step in holder


def _at(data: Any, path: KeyPath) -> Any:
    for step in path:
        data = data[step] if _has(data, step) else None
    return data


def _holder(data: Any, path: KeyPath) -> Any:
    return _at(data, path[:-1])


def _with(data: Any, path: KeyPath, value: Any) -> Any:
    """Return a copy of the data that has the value at the path."""
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(data, list) and isinstance(step, int) and _has(data, step):
        return [*data[:step], _with(data[step], rest, value), *data[step + 1 :]]
    if isinstance(step, str) and (data is None or isinstance(data, dict)):
        return {**(data or {}), step: _with((data or {}).get(step), rest, value)}
    raise _missing(path)


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): _plain(inner) for key, inner in value.items()}
    return [_plain(inner) for inner in value] if isinstance(value, list | tuple) else value


def _comparable(value: Any) -> Any:
    if isinstance(value, str):
        # A block of text gains or loses its last line end according to whether the file ends with one.
        return value.rstrip("\n")
    if isinstance(value, dict):
        return {str(key): _comparable(inner) for key, inner in value.items()}
    if isinstance(value, Alias):
        return value
    return [_comparable(inner) for inner in value] if isinstance(value, list | tuple) else scalar_text(value)


def _tidy(text: str) -> str:
    """Return the text with no byte-order mark, and with every line ending in LF."""
    tidy = text.removeprefix("\ufeff")
    tidy = LINE_END.sub("\n", tidy) if "\r" in tidy else tidy
    return tidy if tidy.endswith("\n") or not tidy else tidy + "\n"


def _restored(old: str, new: str) -> str:
    if old.removeprefix("\ufeff") and not old.endswith(("\n", "\r")):
        new = new.removesuffix("\n")
    mark = "\ufeff" * old.startswith("\ufeff")
    return mark + with_line_ends_of(old.removeprefix(mark), new)
