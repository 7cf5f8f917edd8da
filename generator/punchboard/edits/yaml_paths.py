"""Follows paths through a YAML text, and checks that an edit of it gave what was intended."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import yaml

from punchboard.diagnostics import Problem, Report
from punchboard.edits.text_file import LINE_END, with_line_ends_of
from punchboard.edits.yaml_spans import Alias, YamlSpan, find_spans
from punchboard.edits.yaml_spelling import Speller, scalar_text
from punchboard.edits.yaml_splices import Splice, spliced
from punchboard.language.yaml_nodes import MAX_DEPTH, parse_yaml

PathStep = str | int
KeyPath = Sequence[PathStep]


def same_value(one: Any, other: Any) -> bool:
    """Tell whether two values read the same once written, as `2` and `"2"` do."""
    return bool(_comparable(one) == _comparable(other))


def checked(text: str, intended: Any, plan: Callable[[Speller], list[Splice]]) -> str:
    """Apply the planned splices, and refuse the result unless it reads as `intended`."""
    if _is_too_deep(intended):
        raise Problem("too-large", f"this would be nested more than {MAX_DEPTH} deep", hint="flatten it")
    for one_line in (False, True):
        changed = spliced(text, plan(Speller.of(text, one_line)))
        try:
            if same_value(find_spans(changed).written(), intended):
                return changed
        except yaml.YAMLError:
            continue
    message = "this change cannot be made without disturbing something else in the file"
    raise Problem("cannot-edit", message, hint="make it in a text editor")


def _is_too_deep(value: Any) -> bool:
    """Tell whether the usual reader would refuse a file that holds this value."""
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        holders = (each.values() if isinstance(each, dict) else each for each in level if type(each) in (dict, list))
        level = [inner for holder in holders for inner in holder]
    return bool(level)


def root_of(text: str) -> YamlSpan:
    try:
        root = find_spans(text)
    except (yaml.YAMLError, RecursionError):
        parse_yaml(text, "the file", Report())
        raise Problem("bad-yaml", "the file is not YAML", hint="mend it in a text editor") from None
    if "*" in text and any(span.target for span in root.walk()):
        # The usual reader refuses aliases that repeat too much.
        parse_yaml(text, "the file", Report())
    return root


def trail_to(root: YamlSpan, path: KeyPath) -> list[YamlSpan]:
    """List the values that the path goes through, as far as they are written out."""
    trail = [root]
    for step in path:
        if (child := trail[-1].child(step)) is None:
            break
        trail.append(child)
    return trail


def whole_trail(text: str, path: KeyPath) -> list[YamlSpan]:
    trail = trail_to(root_of(text), path)
    if len(trail) <= len(path):
        raise missing(path)
    return trail


def missing(path: KeyPath) -> Problem:
    named = " > ".join(str(step + 1) if isinstance(step, int) else step for step in path)
    return Problem("cannot-edit", f"the file has no place for {named}", hint="it may have been changed elsewhere")


def has(holder: Any, step: PathStep) -> bool:
    if isinstance(holder, list):
        return isinstance(step, int) and 0 <= step < len(holder)
    return isinstance(holder, dict) and step in holder


def value_at(data: Any, path: KeyPath) -> Any:
    for step in path:
        data = data[step] if has(data, step) else None
    return data


def holder_of(data: Any, path: KeyPath) -> Any:
    return value_at(data, path[:-1])


def with_value(data: Any, path: KeyPath, value: Any) -> Any:
    """Return a copy of the data that has the value at the path."""
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(data, list) and isinstance(step, int) and has(data, step):
        return [*data[:step], with_value(data[step], rest, value), *data[step + 1 :]]
    if isinstance(step, str) and (data is None or isinstance(data, dict)):
        return {**(data or {}), step: with_value((data or {}).get(step), rest, value)}
    raise missing(path)


def plain_data(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): plain_data(inner) for key, inner in value.items()}
    return [plain_data(inner) for inner in value] if isinstance(value, list | tuple) else value


def _comparable(value: Any) -> Any:
    if isinstance(value, str):
        # A block of text gains or loses its last line end according to whether the file ends with one.
        return value.rstrip("\n")
    if isinstance(value, dict):
        return {str(key): _comparable(inner) for key, inner in value.items()}
    if isinstance(value, Alias):
        return value
    return [_comparable(inner) for inner in value] if isinstance(value, list | tuple) else scalar_text(value)


def tidied(text: str) -> str:
    """Return the text with no byte-order mark, and with every line ending in LF."""
    tidy = text.removeprefix("\ufeff")
    tidy = LINE_END.sub("\n", tidy) if "\r" in tidy else tidy
    return tidy if tidy.endswith("\n") or not tidy else tidy + "\n"


def restored(old: str, new: str) -> str:
    """Give a tidied text the byte-order mark and line ends of the text that it came from."""
    if old.removeprefix("\ufeff") and not old.endswith(("\n", "\r")):
        new = new.removesuffix("\n")
    mark = "\ufeff" * old.startswith("\ufeff")
    return mark + with_line_ends_of(old.removeprefix(mark), new)
