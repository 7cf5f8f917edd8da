"""A drawing as vectors, one unit tall."""

from collections.abc import Iterator
from typing import NamedTuple

from punchboard.geometry import Path
from punchboard.language.colors import BLACK, Color

CAPS = ("butt", "round", "square")
JOINS = ("miter", "round", "bevel")


class Pen(NamedTuple):
    """How a stroke ends, turns corners and starts its dashes."""

    cap: int
    """`cap` and `join` are positions in `CAPS` and `JOINS`, which is how PDF numbers them."""
    join: int
    miter_limit: float
    dash_offset: float = 0


class Layer(NamedTuple):
    """A filled shape."""

    path: Path
    fill: Color | None
    """With no fill of its own, it takes the colour of the text round it."""
    even_odd: bool = False
    opacity: float = 1


class Stroke(NamedTuple):
    path: Path
    color: Color | None
    width: float
    dash: tuple[float, ...]
    pen: Pen
    opacity: float = 1


class Veil(NamedTuple):
    """Layers that are faded as one, or cut to a shape."""

    layers: "Layers"
    opacity: float = 1
    clip: Path | None = None


Layers = tuple[Layer | Stroke | Veil, ...]


def colors_of(layers: Layers) -> Iterator[Color | None]:
    for layer in layers:
        if isinstance(layer, Veil):
            yield from colors_of(layer.layers)
        else:
            yield layer.fill if isinstance(layer, Layer) else layer.color


def tintable(layers: tuple[Layer, ...]) -> tuple[Layer, ...]:
    """A drawing that is all black takes the colour of the text round it, as an icon should."""
    if all(layer.fill in (None, BLACK) for layer in layers):
        return tuple(layer._replace(fill=None) for layer in layers)
    return layers
