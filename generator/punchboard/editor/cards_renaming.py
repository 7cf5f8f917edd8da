"""Follows a renamed column into the expressions that use it, in its components and in their own templates."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from punchboard.editor.cards_source import Source
from punchboard.editor.workspace import Edit
from punchboard.edits import yaml_text
from punchboard.edits.text_file import editing
from punchboard.edits.yaml_paths import Step
from punchboard.game.model import Component

_EXPRESSION_KEYS = ("if", "for", "where", "copies")
_BRACES = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)


def renamed_in_component(text: str, source: Source, old: str, new: str) -> str:
    for key in ("where", "copies", "front", "back", "orientation", "with", "computed"):
        text = _renamed(text, old, new, (*source.path, key))
    return text


def renamed_in_templates(sources: Sequence[Source], old: str, new: str) -> dict[str, Edit]:
    """Plan the edits of the templates that these components use. One that others use as well is left as it is."""
    game = sources[0].workspace.snapshot.game
    own = [source.component for source in sources]
    shared = {name for component in game.components.values() if component not in own for name in _faces(component)}
    names = {name for component in own for name in _faces(component)} - shared
    spellings = (
        f"{folder}{name}{suffix}" for name in names for folder in ("templates/", "") for suffix in ("", ".yaml")
    )
    paths = (game.folder.find(spelling) for spelling in spellings if spelling.endswith((".yaml", ".yml")))
    files = [game.folder.show(path) for path in paths if path and path.is_file()]
    files = [file for file in files if file not in (sources[0].file, sources[0].workspace.game_file)]
    return {file: editing(file, partial(_renamed, old=old, new=new)) for file in files}


def _faces(component: Component) -> list[str]:
    return [face.source for face in (component.front, component.back) if face and "{" not in face.source]


def _renamed(text: str, old: str, new: str, path: tuple[Step, ...] = ()) -> str:
    whole = yaml_text.get_value(text, path)
    texts = list(_texts(whole, path))
    # A template's own `let:` name or loop variable hides the column of that name.
    if old == new or any(at[-2:] == ("let", old) or (at[-1] == "for" and f"{old} in " in was) for at, was in texts):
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


def _texts(value: Any, path: tuple[Step, ...]) -> Iterator[tuple[tuple[Step, ...], str]]:
    if isinstance(value, str) and path:
        yield path, value
    elif isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts(inner, (*path, step))
