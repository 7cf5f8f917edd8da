"""How a document writes its colours. Documents are in RGB, unless they are for a press."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from punchboard.art.pictures import Artwork
from punchboard.language.colors import Color
from punchboard.pdf.objects import number

if TYPE_CHECKING:
    from PIL.Image import Image


class Inks:
    """These inks write every colour as the sRGB that it already is."""

    space = "/DeviceRGB"
    fill_operator = "rg"
    converts = False
    """Pictures must go through `picture`, and so cannot be copied into the document as they are."""

    @property
    def for_detail(self) -> "Inks":
        """These inks draw text, icons and thin lines."""
        return self

    @property
    def for_masks(self) -> "Inks":
        """These inks draw what is never printed, but says by its lightness how much of something else shows."""
        return self

    def parts(self, color: Color) -> Sequence[float]:
        return color[:3]

    def stops(self, colors: Sequence[Color]) -> list[Sequence[float]]:
        """Return a gradient's evenly spaced colours."""
        return [self.parts(color) for color in colors]

    def picture(self, image: "Image") -> "Image":
        """Convert a picture whose mode is L or RGB."""
        return image


class _Grays(Inks):
    space = "/DeviceGray"
    fill_operator = "g"
    converts = True

    def parts(self, color: Color) -> Sequence[float]:
        return (0.3 * color.red + 0.59 * color.green + 0.11 * color.blue,)

    def picture(self, image: "Image") -> "Image":
        return image.convert("L")


RGB = Inks()
GRAYS = _Grays()

PictureKey = tuple[Artwork, Color | None, Inks]
"""A PDF holds a picture once for each colour, if it is an icon, and for each set of inks."""


@lru_cache(maxsize=1024)
def set_color(inks: Inks, color: Color, stroke: bool = False) -> str:
    """Return the PDF operator that chooses a colour for filling or for stroking."""
    operator = inks.fill_operator.upper() if stroke else inks.fill_operator
    return " ".join([*(number(part) for part in inks.parts(color)), operator])
