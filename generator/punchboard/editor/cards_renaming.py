"""Follows a renamed column into the expressions that use it, in its components and in their own templates."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from punchboard.diagnostics import Problem
from punchboard.editor.cards_source import CardsSource
from punchboard.editor.workspace import Edit, Workspace
from punchboard.edits import yaml_text
from punchboard.edits.text_file import editing, read_text
from punchboard.edits.yaml_paths import PathStep
from punchboard.game.model import Component

_EXPRESSION_KEYS = ("if", "for", "where", "copies")
_BRACES = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)


def renamed_in_component(text: str, source: CardsSource, old: str, new: str) -> str:
    for key in ("where", "copies", "front", "back", "orientation", "with", "computed"):
        text = _renamed(text, old, new, (*source.path, key))
    return text


def renamed_in_templates(sources: Sequence[CardsSource], old: str, new: str) -> dict[str, Edit]:
    """Plan the edits of the templates that these components use. One that others use as well is left as it is."""
    workspace, own = sources[0].workspace, [source.component for source in sources]
    others = [component for component in workspace.snapshot.game.components.values() if component not in own]
    files = _template_files(workspace, own, old) - _template_files(workspace, others)
    files -= {sources[0].file, workspace.game_file}
    return {file: editing(file, partial(_renamed, old=old, new=new)) for file in sorted(files)}


def _template_files(workspace: Workspace, components: Sequence[Component], column: str | None = None) -> set[str]:
    """Find the game's templates that the components use, with those that these extend or include.

    The search goes no further from a template that gives the name `column` a meaning of its own.
    """
    folder, files = workspace.snapshot.game.folder, set[str]()
    waiting = [name for component in components for name in _faces(component)]
    while waiting:
        name = waiting.pop()
        spellings = (f"templates/{name}.yaml", f"templates/{name}.yml", f"templates/{name}", name)
        with suppress(Problem):  # A template that cannot be read is among the game's problems already.
            paths = (folder.find(spelling) for spelling in spellings if spelling.lower().endswith((".yaml", ".yml")))
            path = next(filter(None, paths), None)
            if path is None or (file := folder.show(path)) in files:
                continue
            texts = list(_texts(yaml_text.get_value(read_text(workspace.read(file), file).text), ()))
            files.add(file)
            if not column or not (_hides(texts, column) or any(at[-2:] == ("with", column) for at, _ in texts)):
                waiting += [text for at, text in texts if at[-1] in ("extends", "include")]
    return files


def _hides(texts: Sequence[tuple[tuple[PathStep, ...], str]], column: str) -> bool:
    """A template's own `let:` name or loop variable hides the column of that name."""
    return any(at[-2:] == ("let", column) or (at[-1] == "for" and f"{column} in " in text) for at, text in texts)


def _faces(component: Component) -> list[str]:
    return [face.source for face in (component.front, component.back) if face and "{" not in face.source]


def _renamed(text: str, old: str, new: str, path: tuple[PathStep, ...] = ()) -> str:
    whole = yaml_text.get_value(text, path)
    texts = list(_texts(whole, path))
    if old == new or _hides(texts, old):
        return text
    spelled = new if new.isidentifier() else f"item[{new!r}]"
    word = re.compile(rf"""('[^']*'|"[^"]*")|(?<![\w.|])(?<!\| )(item\.)?{re.escape(old)}(?![\w(]|\s*=[^=])""")

    def in_expression(expression: str) -> str:
        return word.sub(
            lambda found: found[1] or (found[2] + new if found[2] and spelled == new else spelled), expression
        )

    for at, was in texts:
        bare = "{{" not in was and (at[-1] in _EXPRESSION_KEYS or at[-2:-1] == ("computed",))
        now = in_expression(was) if bare else _BRACES.sub(lambda found: in_expression(found[0]), was)
        if now != was:
            text = yaml_text.set_value(text, at, now)
    return text


def _texts(value: Any, path: tuple[PathStep, ...]) -> Iterator[tuple[tuple[PathStep, ...], str]]:
    if isinstance(value, str) and path:
        yield path, value
    elif isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts(inner, (*path, step))
