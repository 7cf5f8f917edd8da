"""Makes many edits of a YAML text in one pass, since one parse for each would make a long list slow.

Where one pass will not do, as when aliases are involved, the edits are made one at a time.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from punchboard.diagnostics import Problem
from punchboard.edits import yaml_splices as splices
from punchboard.edits import yaml_text
from punchboard.edits.yaml_paths import PathStep, checked, holder_of, restored, root_of, tidied, value_at, whole_trail
from punchboard.edits.yaml_spans import YamlSpan, line_end
from punchboard.edits.yaml_spelling import Speller
from punchboard.edits.yaml_splices import Splice

YamlPath = tuple[PathStep, ...]
SplicePlan = Callable[[str, Any, Speller], list[Splice]]
"""A plan takes the text and its data. It changes the data to what it intends, and returns the splices for that."""


def set_values(text: str, values: Mapping[YamlPath, Any]) -> str:
    def plan(tidy: str, data: Any, speller: Speller) -> list[Splice]:
        found = []
        for path, value in values.items():
            parent = _collection(tidy, path[:-1])
            holder_of(data, path)[path[-1]] = value
            if span := parent.child(path[-1]):
                found += splices.replace_value(tidy, parent, span, value, speller)
            else:
                found += splices.add_entry(tidy, parent, len(parent.children), str(path[-1]), value, speller)
        return found

    if (done := _at_once(text, plan)) is not None:
        return done
    for path, value in values.items():
        text = yaml_text.set_value(text, path, value)
    return text


def delete_all(text: str, paths: Sequence[YamlPath]) -> str:
    """Remove the entries, which are listed in the order of the text."""

    def plan(tidy: str, data: Any, speller: Speller) -> list[Splice]:
        found = []
        for path in reversed(paths):
            *_, parent, span = whole_trail(tidy, path)
            del holder_of(data, path)[path[-1]]
            found += [splice for each in parent.repeats_of(span) for splice in splices.remove_entry(tidy, parent, each)]
        return found

    if (done := _at_once(text, plan)) is not None:
        return done
    for path in reversed(paths):
        text = yaml_text.delete(text, path)
    return text


def insert_all(text: str, list_path: YamlPath, index: int, values: Sequence[Any]) -> str:
    def plan(tidy: str, data: Any, speller: Speller) -> list[Splice]:
        parent = _collection(tidy, list_path)
        value_at(data, list_path)[index:index] = values
        return [splice for value in values for splice in splices.add_entry(tidy, parent, index, None, value, speller)]

    if (done := _at_once(text, plan)) is not None:
        return done
    for offset, value in enumerate(values):
        text = yaml_text.insert(text, list_path, index + offset, value)
    return text


def rename_keys(text: str, paths: Sequence[YamlPath], name: str) -> str:
    def plan(tidy: str, data: Any, speller: Speller) -> list[Splice]:
        found = []
        for path in paths:
            *_, parent, span = whole_trail(tidy, path)
            holder = holder_of(data, path)
            holder[name] = holder.pop(path[-1])
            found += splices.rename_entry(parent, span, name)
        return found

    if (done := _at_once(text, plan)) is not None:
        return done
    for path in paths:
        if yaml_text.get_value(text, path) is not None:
            text = yaml_text.rename_key(text, path, name)
    return text


def reorder(text: str, path: YamlPath, order: Sequence[int]) -> str:
    """Put the entries of a list or mapping, with their comments, in the order of these present positions."""

    def plan(tidy: str, data: Any, speller: Speller) -> list[Splice]:
        parent, items = _collection(tidy, path), value_at(data, path)
        if isinstance(items, list):
            items[:] = [items[index] for index in order]
        slots = [_extent(tidy, parent, child) for child in parent.children]
        return [Splice(*slot, tidy[slice(*slots[index])]) for slot, index in zip(slots, order, strict=True)]

    if (done := _at_once(text, plan)) is not None:
        return done
    if not isinstance(yaml_text.get_value(text, path), list):
        message = "in this order an alias would come before the anchor that it repeats"
        raise Problem("cannot-edit", message, hint="move the rows in a text editor")
    present = list(range(len(order)))
    for position, wanted in enumerate(order):
        text = yaml_text.move(text, (*path, present.index(wanted)), path, position)
        present.insert(position, present.pop(present.index(wanted)))
    return text


def _extent(text: str, parent: YamlSpan, span: YamlSpan) -> tuple[int, int]:
    if parent.style:
        return span.lead, span.end
    # A comment above the first entry is more often about the whole list.
    own_comments = span is not parent.children[0]
    return splices.start_with_comments(text, span) if own_comments else span.lead, line_end(text, span.end)


def _collection(text: str, path: YamlPath) -> YamlSpan:
    span = whole_trail(text, path)[-1]
    if not span.children:
        raise Problem("cannot-edit", "there is no entry here to write beside")
    return span


def _at_once(text: str, plan: SplicePlan) -> str | None:
    tidy = tidied(text)
    intended = root_of(tidy).written()
    with suppress(Problem):
        found = plan(tidy, intended, Speller.of(tidy))
        return restored(text, checked(tidy, intended, lambda _: found))
    return None
