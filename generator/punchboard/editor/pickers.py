"""What the pickers offer: the game's colours, looks and files, and samples of fonts, icons and pictures."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

import uharfbuzz as hb
from starlette.responses import Response

from punchboard import geometry
from punchboard.art.icons import FOLDER as ICON_FOLDER
from punchboard.art.icons import Icon
from punchboard.diagnostics import Problem, Report, quote
from punchboard.editor.file_lists import game_files
from punchboard.editor.form_wording import choice_label
from punchboard.editor.routing import get
from punchboard.editor.workspace import Workspace
from punchboard.files.picture_index import COMMON_SUFFIXES
from punchboard.game.model import Game
from punchboard.geometry import Box, path_data
from punchboard.kit.icon_sheet import search_icons
from punchboard.language import schema
from punchboard.language.colors import INK
from punchboard.language.units import Size
from punchboard.layout.assets import Assets
from punchboard.layout.face import Face
from punchboard.layout.lettering import draw_icon
from punchboard.layout.templates import built_in_templates
from punchboard.tables.reading import TABLE_SUFFIXES
from punchboard.text import catalog
from punchboard.web.messages import JsonObject

MAX_ICONS = 240
"""A search shows this many icons, and says how many more there are."""

_THUMBNAIL_PIXELS = 240


def table_files(workspace: Workspace) -> list[str]:
    found = game_files(workspace.folder, TABLE_SUFFIXES)
    others = (workspace.game_file, "printed.yaml")
    return [name for name in found if name not in others and not name.startswith(("templates/", f"{ICON_FOLDER}/"))]


def own_templates(workspace: Workspace) -> list[str]:
    found = game_files(workspace.folder / "templates", (".yaml", ".yml"))
    return [name.rpartition(".")[0] for name in found if not name.startswith("rulebooks/")]


@lru_cache(maxsize=1)
def _assets(game: Game) -> Assets:
    """The pickers have assets of their own, so that what is merely looked at adds no problem to the game's list."""
    return Assets(game, Report())


def _catalog(workspace: Workspace, asked: JsonObject) -> JsonObject:
    snapshot, own = workspace.shown.snapshot, own_templates(workspace)
    colors, components = (snapshot.game.colors, snapshot.game.components) if snapshot else ({}, {})
    built_in = [name for name in built_in_templates() if name not in own]
    return {
        "colors": {name: str(color) for name, color in colors.items()},
        "templates": [{"value": name, "label": name} for name in own]
        + [{"value": name, "label": f"{choice_label('', name)} (built in)", "builtIn": True} for name in built_in],
        "components": [{"value": each.id, "label": each.title} for each in components.values()],
        "tables": [{"value": name, "label": name} for name in table_files(workspace)],
    }


def _fonts(workspace: Workspace, asked: JsonObject) -> JsonObject:
    with workspace.drawing() as snapshot:
        section = snapshot.game.sections.get("fonts")
        named = list(schema.entries_of(section)) if section else []
        own = dict.fromkeys([*named, "heading", "body", *game_files(workspace.folder, catalog.FONT_SUFFIXES)])
        return {"own": list(own), "built_in": catalog.BUILT_IN, "installed": list(catalog.installed())}


def _font_sample(workspace: Workspace, asked: JsonObject) -> JsonObject:
    """Set a few words as outlines, so that the page shows the very font that will print without loading it."""
    with workspace.drawing() as snapshot:
        font = _assets(snapshot.game).fonts.family(asked["name"]).pick(400, False)
        words = hb.Buffer()
        words.add_str(asked["text"][:60] or " ")
        words.guess_segment_properties()
        hb.shape(font.shaper, words)
        path: list[geometry.Segment] = []
        width = 0.0
        for glyph, position in zip(words.glyph_infos, words.glyph_positions, strict=True):
            place = geometry.shift(width + position.x_offset / font.upem, -position.y_offset / font.upem)
            path += geometry.transformed(font.outline(glyph.codepoint), place)
            width += position.x_advance / font.upem
    return {"box": [0, -1, max(width, 0.1), 1.3], "shapes": [{"path": path_data(tuple(path))}]}


def _icons(workspace: Workspace, asked: JsonObject) -> JsonObject:
    with workspace.drawing() as snapshot:
        library = _assets(snapshot.game).icons
        names, own = search_icons(library, asked.get("words", "").split()), set(library.own_names())
        names.sort(key=lambda name: name not in own)

        def samples() -> Iterator[JsonObject]:
            for name in names[:MAX_ICONS]:
                with suppress(Problem):  # A file that cannot be read is no use as an icon.
                    yield {"name": name, "own": name in own, **_drawing(workspace, library.require(name))}

        return {"icons": list(samples()), "more": max(0, len(names) - MAX_ICONS)}


def _icon_sample(workspace: Workspace, asked: JsonObject) -> JsonObject:
    with workspace.drawing() as snapshot:
        return _drawing(workspace, _assets(snapshot.game).icons.require(asked["name"]))


def _drawing(workspace: Workspace, icon: Icon) -> JsonObject:
    """Describe an icon as shapes, which take the colour of the page's text, or else as a picture."""
    if icon.artwork:
        return workspace.shown.offer(_face_of(icon))
    shapes = [
        {"path": path_data(layer.path), "fill": color and str(color), "even_odd": layer.even_odd}
        for layer in icon.layers
        for color in [layer.fill or icon.color]
    ]
    return {"box": [0, 0, icon.aspect, 1], "shapes": shapes}


def _pictures(workspace: Workspace, asked: JsonObject) -> JsonObject:
    found = game_files(workspace.folder, COMMON_SUFFIXES)
    return {"pictures": sorted(found, key=lambda name: name.startswith(f"{ICON_FOLDER}/"))}


def _thumbnail(workspace: Workspace, asked: JsonObject) -> Response:
    """Draw a picture as it would print. An SVG file therefore never reaches the page as SVG."""
    with workspace.drawing() as snapshot:
        gallery = _assets(snapshot.game).gallery
        if (artwork := gallery.find(asked["name"])) is None:
            raise Problem("missing-file", f"cannot find {quote(asked['name'])}", hint=gallery.hint(asked["name"]))
        face = _face_of(Icon(artwork.name, artwork.aspect, artwork=artwork))
        width = round(_THUMBNAIL_PIXELS * min(1, artwork.aspect))
        return Response(workspace.shown.png(workspace.shown.offer(face)["picture"], width), media_type="image/png")


def _face_of(icon: Icon) -> Face:
    box = Box(0, 0, 30, 30).fitted(icon.aspect, at=(0, 0))
    return Face(Size(box.width, box.height), (draw_icon(icon, box, INK),))


routes = [
    get("/api/pickers/catalog", _catalog),
    get("/api/pickers/fonts", _fonts),
    get("/api/pickers/font", _font_sample),
    get("/api/pickers/icons", _icons),
    get("/api/pickers/icon", _icon_sample),
    get("/api/pickers/pictures", _pictures),
    get("/api/pickers/thumbnail", _thumbnail),
]
