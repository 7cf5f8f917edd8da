"""Finding the picture, icon or QR code that an element names, and how a row's cells frame a picture."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from punchboard.art.icons import Icon, IconLibrary
from punchboard.art.pictures import Artwork
from punchboard.diagnostics import Problem, listing, quote
from punchboard.files.picture_index import SUFFIXES
from punchboard.game.model import Item
from punchboard.language.translated import base_of
from punchboard.language.values import show
from punchboard.layout.art_settings import MASK_SHAPES, read_position, read_zoom
from punchboard.layout.elements import Element
from punchboard.layout.proofing import Proof

_FRAMING = {"zoom": read_zoom, "x": read_position, "y": read_position}
"""A column named after a picture's column and one of these frames that picture."""


@lru_cache(maxsize=256)
def framing_columns(columns: tuple[str, ...]) -> tuple[tuple[str, str, str], ...]:
    """List each column that may frame a picture, with the picture's column and the setting that it gives."""
    split = ((column, *column.rpartition("_")[::2]) for column in columns)
    return tuple(found for found in split if found[2] in _FRAMING and found[1] in columns)


def framing_names(item: Item) -> set[str]:
    """Name the columns that may change how a row's pictures are framed, though no template mentions them."""
    columns = framing_columns(tuple(item.values))
    return {name for column, source, _ in columns if item.values[column] != "" for name in (column, source)}


def picture_for_row(
    element: Element, name: str, values: Mapping[str, Any], icons: IconLibrary, proof: Proof
) -> tuple[str, Mapping[str, Any]]:
    """Return the name and the settings that an image has on this face."""
    has_fallback = values.get("fallback") and not (proof.item and proof.item.is_spare)
    if has_fallback and not (name and find_art(element, name, icons, proof)[0]):
        name = values["fallback"]
    if isinstance(values.get("mask"), str):
        values = {**values, "mask": _mask(values["mask"], icons)}
    if framing := _framing(element, name, proof):
        values = {**values, **framing}
    return name, values


def _framing(element: Element, name: str, proof: Proof) -> dict[str, float]:
    """Read `zoom`, `x` and `y` from the cells beside the one that names this picture."""
    item, framing = proof.item, {}
    # A picture that a template names outright is the same on every piece, even if some row's cell names it too.
    is_fixed = element.content is not None and element.content.constant and not element.built_in
    if not (item and name) or is_fixed:
        return {}
    for column, source, setting in framing_columns(tuple(item.values)):
        picture, cell = show(item.values[source]).strip(), show(base_of(item.values[column])).strip()
        # A template that reads such a column does its own arithmetic with it.
        if not (picture and cell) or column in proof.mentioned:
            continue
        if picture == name or (element.content and source in element.content.names and picture in name):
            try:
                framing[setting] = _FRAMING[setting](cell)
            except Problem as problem:
                message = f"{problem.diagnostic.message}, so it does not frame the picture"
                proof.report.warn("bad-value", message, item.place_of(column), problem.diagnostic.hint)
                proof.clean = False
    return framing


def _mask(name: str, icons: IconLibrary) -> str | Icon | Artwork | None:
    if name.lower() == "none":
        return None
    if name.lower() in MASK_SHAPES:
        return name.lower()
    is_file = name.lower().endswith(SUFFIXES) or "/" in name
    if found := (None if is_file else icons.find(name)) or icons.gallery.find(name):
        return found
    hint = f"name a picture, an icon, SVG path data, or one of {listing(MASK_SHAPES, 'or')}"
    if is_file:
        hint = icons.gallery.hint(name)
    elif match := icons.nearest(name):
        hint = f'did you mean "{match}"? If not, {hint}'
    raise Problem("bad-value", f"cannot find the mask {quote(name, 200)}", hint=hint)


def find_art(element: Element, name: str, icons: IconLibrary, proof: Proof) -> tuple[Artwork | None, Icon | None]:
    """Return an image's picture, or the icon of an icon or QR code. A missing picture is reported, and is None."""
    try:
        if element.kind == "icon":
            return None, icons.require(name)
        if element.kind == "qr":
            from punchboard.art.qr import qr_code

            return None, qr_code(name)
        artwork = icons.gallery.find(name)
    except Problem as problem:
        raise problem.at(proof.place_of(element, name)) from None
    if artwork is None:
        proof.missing_art(name, icons.gallery.hint(name), element)
    return artwork, None
