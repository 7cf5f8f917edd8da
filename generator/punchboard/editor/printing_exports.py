"""The exports as the print area offers them. A target that is not described here is offered under its own name."""

from typing import Any, NamedTuple

from punchboard.diagnostics import Place, Report
from punchboard.editor.forms import describe
from punchboard.editor.workspace import Workspace
from punchboard.export.exporting import TARGETS
from punchboard.language import schema
from punchboard.language.schema import Key
from punchboard.language.yaml_nodes import Node
from punchboard.web.messages import JsonObject

_OPTIONS: schema.Keys = {
    "dpi": Key(schema.whole(1), "pixels to the inch"),
    "base_url": Key(schema.TEXT, "where you will upload the pictures, to play online"),
}
"""These are named as the arguments of `api.export` are."""


class _Target(NamedTuple):
    label: str
    doc: str = ""
    options: tuple[str, ...] = ()


_DESCRIBED = {
    "png": _Target("Pictures", "A PNG file for each face", ("dpi",)),
    "tts": _Target("Tabletop Simulator", "A saved object, with its sheets of cards", ("dpi", "base_url")),
    "gamecrafter": _Target("The Game Crafter", "Pictures at its sizes, with bleed"),
    "mpc": _Target("MakePlayingCards", "Pictures at its sizes, with bleed", ("dpi",)),
}


def describe_targets() -> list[JsonObject]:
    described = []
    for name in TARGETS:
        label, doc, options = _DESCRIBED.get(name, _Target(name.upper()))
        fields = describe({option: _OPTIONS[option] for option in options})
        described.append({"name": name, "label": label, "doc": doc, "fields": fields})
    return described


def arguments(workspace: Workspace, target: str, options: JsonObject) -> dict[str, Any]:
    """Read what was typed in an export's form as arguments for `api.export`."""
    given = {name: value for name, value in options.items() if value is not None}
    read = {name: _OPTIONS[name].form.read(Node(str(value), Place("")), Report()) for name, value in given.items()}
    return {"to": str(target), **read}
