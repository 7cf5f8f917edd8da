"""The finished card designs that a new game can start from."""

from typing import NamedTuple


class Look(NamedTuple):
    name: str
    """This is the built-in template to give as `front:`."""
    title: str
    back: str
    """This is the built-in template to give as `back:`."""
    size: str
    """This is the `size:` that suits it best, though it works at any."""


LOOKS = (
    Look("full-art", "Full art", "full-art-back", "poker"),
    Look("classic", "Classic fantasy", "classic-back", "poker"),
    Look("minimal", "Minimal", "minimal-back", "poker"),
    Look("party", "Party game", "party-back", "poker"),
    Look("landscape", "Landscape", "landscape-back", "poker landscape"),
    Look("ink-saver", "Ink saver", "ink-saver-back", "poker"),
)
