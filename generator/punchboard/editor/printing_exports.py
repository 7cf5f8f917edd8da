"""The exports as the print area offers them. A target that is not described here is offered under its own name."""

from typing import Any, NamedTuple

from punchboard.diagnostics import Place, Report
from punchboard.editor.file_kinds import PROFILE_SUFFIXES
from punchboard.editor.file_lists import game_files
from punchboard.editor.forms import describe
from punchboard.editor.workspace import Workspace
from punchboard.export import shop_order
from punchboard.export.exporting import TARGETS
from punchboard.files.reading import Folder
from punchboard.language import schema
from punchboard.language.schema import Key
from punchboard.language.yaml_nodes import Node
from punchboard.web.messages import JsonObject

_OPTIONS: schema.Keys = {
    "dpi": Key(schema.whole(1), "pixels to the inch; leave it empty for the usual"),
    "base_url": Key(schema.TEXT, "where you will upload the pictures, to play online"),
    "seed": Key(schema.whole(0), "any number deals the setup, and the same number gives the same deal"),
    "bleed": Key(schema.scalar(str, kind="length"), "how far each face carries on beyond the cut"),
    "backs": Key(schema.choice(*shop_order.BACKS), "where the shop wants the backs"),
    "copies": Key(schema.choice(*shop_order.COPIES), "how the shop is told the number of copies"),
    "cmyk": Key(schema.TEXT, "the shop's .icc file, to convert to CMYK; with none, the files are in RGB"),
    "ink_limit": Key(schema.whole(shop_order.LEAST_INK, shop_order.MOST_INK), "the most ink, in per cent, with CMYK"),
    "pdfx": Key(schema.FLAG, "for a shop that asks for it; it needs a colour profile"),
}
"""These are named as the arguments of `api.export` are."""
_USUAL = {"bleed": shop_order.USUAL_BLEED, "backs": shop_order.BACKS[0], "copies": shop_order.COPIES[0], "cmyk": "None"}


class _Target(NamedTuple):
    label: str
    doc: str = ""
    options: tuple[str, ...] = ()


_DESCRIBED = {
    "png": _Target("Pictures", "A PNG file for each face", ("dpi",)),
    "pdf": _Target(
        "A print shop", "A PDF for each component", ("bleed", "backs", "copies", "cmyk", "ink_limit", "pdfx")
    ),
    "tts": _Target("Tabletop Simulator", "A saved object, with dice and the rulebook", ("dpi", "base_url", "seed")),
    "vtt": _Target("VirtualTabletop", "A room to play in, with the setup dealt", ("dpi", "seed")),
    "gamecrafter": _Target("The Game Crafter", "Pictures at its sizes, with bleed"),
    "mpc": _Target("MakePlayingCards", "Pictures at its sizes, with bleed", ("dpi",)),
}


def describe_targets(workspace: Workspace) -> list[JsonObject]:
    profiles = [{"value": name, "label": name} for name in game_files(workspace.folder, PROFILE_SUFFIXES)]
    described = []
    for name in TARGETS:
        label, doc, options = _DESCRIBED.get(name, _Target(name.upper()))
        fields = describe({option: _OPTIONS[option] for option in options}, _USUAL)
        fields = [
            field | {"kind": "choice", "choices": profiles} if field["key"] == "cmyk" else field for field in fields
        ]
        described.append({"name": name, "label": label, "doc": doc, "fields": fields})
    return described


def arguments(workspace: Workspace, target: str, options: JsonObject) -> dict[str, Any]:
    """Read what was typed in an export's form as arguments for `api.export`."""
    given = {name: value for name, value in options.items() if value is not None}
    read = {name: _OPTIONS[name].form.read(Node(str(value), Place("")), Report()) for name, value in given.items()}
    if "cmyk" in read:
        read["cmyk"] = Folder(workspace.folder).require(read["cmyk"], what="colour profile")
    return {"to": str(target), **read}
