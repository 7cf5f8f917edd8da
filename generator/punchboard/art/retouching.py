"""Changes to a picture's pixels. A face only names them, and they are made when its PDF is written."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from punchboard.art.layers import Layer, Layers, Veil
from punchboard.geometry import Box
from punchboard.language.colors import WHITE, Color

if TYPE_CHECKING:
    from PIL.Image import Image

_DARK = 24
"""A picture with no level above this, of 255, is a black silhouette."""
_GROUND_SIDE = 96
"""A ground has no detail, so this many pixels along its longer side are enough."""


@dataclass(frozen=True)
class Tint:
    """White becomes the colour and black stays black. A black silhouette, which that would not change, takes it too."""

    color: Color

    @property
    def _filter(self) -> Color:
        return WHITE.mix(self.color._replace(alpha=1), self.color.alpha)

    def apply(self, image: "Image") -> "Image":
        from PIL import Image, ImageChops

        image = image.convert("RGBA")
        on_black = Image.alpha_composite(Image.new("RGBA", image.size, "black"), image).convert("RGB")
        silhouette = not on_black.point(lambda level: level > _DARK).getbbox()
        wash = Image.new("RGB", image.size, tuple(round(part * 255) for part in self._filter[:3]))
        tinted = wash if silhouette else ImageChops.multiply(image.convert("RGB"), wash)
        tinted.putalpha(image.getchannel("A"))
        return tinted

    def of_layers(self, layers: Layers, silhouette: bool) -> Layers:
        def tinted(own: Color | None) -> Color:
            base = WHITE if silhouette else own or Color(0, 0, 0)
            return Color(*(a * b for a, b in zip(base[:3], self._filter[:3], strict=True)))

        changed = []
        for layer in layers:
            if isinstance(layer, Veil):
                layer = layer._replace(layers=self.of_layers(layer.layers, silhouette))
            elif isinstance(layer, Layer):
                layer = layer._replace(fill=tinted(layer.fill))
            else:
                layer = layer._replace(color=tinted(layer.color))
            changed.append(layer)
        return tuple(changed)


@dataclass(frozen=True)
class SquareCorners:
    """The clear corners of a finished face are filled with the colour beside each, so that its bleed is solid."""

    radius: float
    """The radius is a share of the picture's width."""

    def apply(self, image: "Image") -> "Image":
        from PIL import Image

        image, (width, height) = image.convert("RGBA"), image.size
        # A quarter circle crosses the diagonal 0.29 of its radius from each edge.
        near = min(round(self.radius * width * 0.33) + 2, width - 1, height - 1)
        colors = Image.new("RGB", (2, 2))
        for column, x in enumerate((near, width - 1 - near)):
            for row, y in enumerate((near, height - 1 - near)):
                colors.paste(image.crop((x, y, x + 1, y + 1)), (column, row))
        under = colors.resize(image.size, Image.Resampling.NEAREST).convert("RGBA")
        return Image.alpha_composite(under, image).convert("RGB")


@dataclass(frozen=True)
class Ground:
    """The picture's edges are carried outwards and blurred, to fill a box that the picture itself does not."""

    aspect: float
    place: Box
    """This is the part of the box that the picture lies in, in shares of the box's sides."""

    def apply(self, image: "Image") -> "Image":
        from PIL import Image, ImageFilter

        canvas = Box(0, 0, _GROUND_SIDE, _GROUND_SIDE).fitted(self.aspect)
        width, height = max(3, round(canvas.width)), max(3, round(canvas.height))
        left, right = _stretch(self.place.x, self.place.right, width)
        top, bottom = _stretch(self.place.y, self.place.bottom, height)
        small = image.convert("RGB").resize((48, 48), Image.Resampling.BOX)
        ground = Image.new("RGB", (width, height))
        # Only the rim is used, so that nothing from the middle of the picture is blurred out into the ground.
        inside = small.copy()
        for start, end, strip in (1, 24, 0), (24, 47, 47):
            if left == 0 and right == width:
                inside.paste(small.crop((0, strip, 48, strip + 1)).resize((48, end - start)), (0, start))
            else:
                inside.paste(small.crop((strip, 0, strip + 1, 48)).resize((end - start, 48)), (start, 0))
        for x, x2, u, u2 in (0, left, 0, 1), (left, right, 0, 48), (right, width, 47, 48):
            for y, y2, v, v2 in (0, top, 0, 1), (top, bottom, 0, 48), (bottom, height, 47, 48):
                if x < x2 and y < y2:
                    ground.paste(inside.crop((u, v, u2, v2)).resize((x2 - x, y2 - y)), (x, y))
        ground = ground.filter(ImageFilter.GaussianBlur(_GROUND_SIDE / 14))
        return ground.resize((width * 3, height * 3), Image.Resampling.BICUBIC)


def _stretch(start: float, end: float, pixels: int) -> tuple[int, int]:
    return max(0, round(start * pixels)), min(pixels, round(end * pixels))


Retouch = Tint | SquareCorners | Ground
