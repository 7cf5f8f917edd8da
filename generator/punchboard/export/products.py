"""What the print services make. Canvases are listed and not worked out, since several sizes share one."""

from typing import NamedTuple

from punchboard.language.units import Size

CANVAS_DPI = 300


class Product(NamedTuple):
    name: str
    kinds: tuple[str, ...]
    shape: str
    trim: Size
    canvas: tuple[int, int]
    """In pixels."""


class Printer(NamedTuple):
    name: str
    safe_margin: float
    """How far text must keep inside the cut, in mm."""
    products: tuple[Product, ...]
    any_dpi: bool
    """It takes larger canvases in proportion."""
    tagged_names: bool


def _products(kinds: str, shape: str, *rows: tuple[str, float, float, int, int]) -> tuple[Product, ...]:
    """Each row is a name, the trim in inches, and the canvas."""
    return tuple(
        Product(name, tuple(kinds.split()), shape, Size(width * 25.4, height * 25.4), (across, down))
        for name, width, height, across, down in rows
    )


GAME_CRAFTER = Printer(
    "The Game Crafter",
    safe_margin=25.4 / 8,
    any_dpi=False,
    tagged_names=True,
    products=(
        *_products(
            "card",
            "rect",
            ("Poker Deck", 2.5, 3.5, 825, 1125),
            ("Euro Poker Deck", 63 / 25.4, 88 / 25.4, 825, 1125),
            ("Bridge Deck", 2.25, 3.5, 750, 1125),
            ("US Game Deck", 56 / 25.4, 87 / 25.4, 750, 1125),
            ("Mint Tin Deck", 52 / 25.4, 87 / 25.4, 750, 1125),
            ("Business Deck", 2, 3.5, 675, 1125),
            ("Domino Deck", 1.75, 3.5, 600, 1125),
            ("Mini Deck", 1.75, 2.5, 600, 825),
            ("Micro Deck", 1.25, 1.75, 450, 600),
            ("Tarot Deck", 2.75, 4.75, 900, 1500),
            ("Jumbo Deck", 3.5, 5.5, 1125, 1725),
            ("Square Deck", 3.5, 3.5, 1125, 1125),
            ("Euro Square Deck", 70 / 25.4, 70 / 25.4, 900, 900),
            ("Small Square Deck", 2.5, 2.5, 825, 825),
        ),
        *_products("card", "hex-flat", ("Hex Deck", 3.75, 3.25, 1200, 1050)),
        *_products("card", "circle", ("Circle Deck", 3.5, 3.5, 1125, 1125)),
        *_products(
            "tile token",
            "hex-flat",
            ("Mini Hex Tile", 1.25, 1.08, 450, 450),
            ("Small Hex Tile", 2, 1.75, 675, 600),
            ("Medium Hex Tile", 2.5, 2.2, 825, 750),
            ("Large Hex Tile", 3.75, 3.25, 1200, 1050),
        ),
        *_products(
            "tile token",
            "rect",
            ("Small Square Chit", 0.5, 0.5, 225, 225),
            ("Medium Square Chit", 0.75, 0.75, 300, 300),
            ("Large Square Chit", 1, 1, 375, 375),
            ("Mini Square Tile", 1.25, 1.25, 450, 450),
            ("Small Square Tile", 2, 2, 675, 675),
            ("Medium Square Tile", 2.5, 2.5, 825, 825),
            ("Large Square Tile", 3.5, 3.5, 1125, 1125),
            ("Domino Chit", 1, 2, 375, 675),
            ("Strip Chit", 1, 3, 375, 975),
            ("Domino Tile", 2, 4, 675, 1275),
        ),
        *_products(
            "tile token",
            "circle",
            ("Small Circle Chit", 0.5, 0.5, 225, 225),
            ("Medium Circle Chit", 0.75, 0.75, 300, 300),
            ("Large Circle Chit", 1, 1, 375, 375),
            ("Mini Circle Tile", 1.25, 1.25, 450, 450),
        ),
        *_products(
            "board tile",
            "rect",
            ("Sliver Board", 2, 8, 675, 2475),
            ("Strip Board", 2, 10, 675, 3075),
            ("Small Square Board", 4, 4, 1275, 1275),
            ("Domino Board", 4, 8, 1275, 2475),
            ("Skinny Board", 4, 10, 1275, 3075),
            ("Quarter Board", 5, 5, 1575, 1575),
            ("Half Board", 5, 10, 1575, 3075),
            ("Square Board", 8, 8, 2475, 2475),
            ("Large Square Board", 10, 10, 3075, 3075),
        ),
        *_products(
            "board",
            "rect",
            ("Accordion Board", 8, 16, 2475, 4875),
            ("Bi-Fold Board", 9, 18, 2775, 5475),
            ("Medium Six-Fold Board", 16, 16, 4875, 4875),
            ("Quad-Fold Board", 18, 18, 5475, 5475),
            ("Six-Fold Board", 27, 18, 8175, 5475),
        ),
    ),
)

MAKE_PLAYING_CARDS = Printer(
    "MakePlayingCards",
    safe_margin=36 / CANVAS_DPI * 25.4,
    any_dpi=True,
    tagged_names=False,
    products=_products(
        "card tile",  # it makes only cards, so a tile that is sent there is meant to be one
        "rect",
        ("Poker", 2.5, 3.5, 822, 1122),
        ("Bridge", 2.25, 3.5, 747, 1122),
        ("Mini", 1.75, 2.5, 597, 822),
        ("Tarot", 2.75, 4.75, 897, 1497),
        ("Large", 3.5, 5.75, 1122, 1797),
        ("Square", 3.5, 3.5, 1122, 1122),
    ),
)
