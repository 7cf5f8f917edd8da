"""Finding the picture or icon that an element names."""

from collections.abc import Mapping
from typing import Any

from punchboard.art.icons import Icon, IconLibrary
from punchboard.art.pictures import Artwork
from punchboard.diagnostics import Problem
from punchboard.language.expressions import Scope
from punchboard.layout.elements import Element
from punchboard.layout.proofing import Proof


def picture_for_row(
    element: Element, name: str, values: Mapping[str, Any], scope: Scope, icons: IconLibrary, proof: Proof
) -> tuple[str, Mapping[str, Any]]:
    """Return the name and the settings that an image has on this face."""
    return name, values


def find_art(
    element: Element, name: str, values: Mapping[str, Any], icons: IconLibrary, proof: Proof
) -> tuple[Artwork | None, Icon | None]:
    """Return an image's picture or an icon's icon. A missing picture is reported, and is None."""
    try:
        if element.kind == "icon":
            return None, icons.require(name)
        artwork = icons.gallery.find(name)
    except Problem as problem:
        raise problem.at(proof.place_of(element, name)) from None
    if artwork is None:
        proof.missing_art(name, icons.gallery.hint(name), element)
    return artwork, None
