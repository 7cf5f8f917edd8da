"""Colours as the four inks of a press, by way of a print shop's ICC profile."""

import io
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise, product
from typing import NamedTuple

from PIL import Image, ImageCms, ImageFilter

from punchboard.diagnostics import Problem, quote
from punchboard.language.colors import Color
from punchboard.pdf.inks import GRAYS, Inks

_GRADIENT_STEPS = 16
"""A straight blend of two inks is not the blend of their colours, so each stretch of a gradient gets this many."""
_GRID = 33
"""The table that limits ink has this many levels of each of red, green and blue."""
_HINT = "ask the shop for the .icc file of its press and paper"


class Profile(NamedTuple):
    data: bytes
    description: str
    version: float
    to_inks: ImageCms.ImageCmsTransform
    to_screen: ImageCms.ImageCmsTransform


def read_profile(data: bytes, name: str) -> Profile:
    """Open the profile of a CMYK press. Anything else is a `Problem`."""
    try:
        opened = ImageCms.ImageCmsProfile(io.BytesIO(data))
        space, kind = opened.profile.xcolor_space.strip(), opened.profile.device_class
        description = opened.profile.profile_description or name
    except (OSError, ValueError):
        raise Problem("bad-option", f"{quote(name)} is not an ICC colour profile", hint=_HINT) from None
    if space != "CMYK":
        raise Problem("bad-option", f"{quote(name)} is a profile for {space}, not for CMYK", hint=_HINT)
    if kind != "prtr":
        raise Problem("bad-option", f"{quote(name)} is not the profile of a press", hint=_HINT)
    screen = ImageCms.createProfile("sRGB")
    intent, flags = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
    try:
        to_inks = ImageCms.buildTransform(screen, opened, "RGB", "CMYK", intent, flags)
        to_screen = ImageCms.buildTransform(opened, screen, "CMYK", "RGB", intent, flags)
    except ImageCms.PyCMSError:
        raise Problem("bad-option", f"{quote(name)} is damaged or incomplete", hint=_HINT) from None
    return Profile(data, description, opened.profile.version, to_inks, to_screen)


class ProcessInks(Inks):
    """These inks are cyan, magenta, yellow and black, mixed as the profile says."""

    space = "/DeviceCMYK"
    fill_operator = "k"
    converts = True

    def __init__(self, profile: Profile, limit: int | None = None) -> None:
        """The four inks never add up to more than `limit` per cent."""
        self.profile = profile
        self._limited = _limiting_table(profile, limit) if limit else None

    @cached_property
    def for_detail(self) -> Inks:
        return _DetailInks(self)

    @property
    def for_masks(self) -> Inks:
        return GRAYS

    def parts(self, color: Color) -> Sequence[float]:
        return self._converted([color])[0]

    def stops(self, colors: Sequence[Color]) -> list[Sequence[float]]:
        shares = [step / _GRADIENT_STEPS for step in range(_GRADIENT_STEPS)]
        blended = [start.mix(end, share) for start, end in pairwise(colors) for share in shares]
        return self._converted([*blended, colors[-1]])

    def picture(self, image: Image.Image) -> Image.Image:
        image = image.convert("RGB")
        return image.filter(self._limited) if self._limited else self.profile.to_inks.apply(image)

    def _converted(self, colors: Sequence[Color]) -> list[Sequence[float]]:
        """Flat colours go the same way as pictures, so that a picture's edge does not show against its own colour."""
        levels = bytes(round(part * 255) for color in colors for part in color[:3])
        inks = self.picture(Image.frombytes("RGB", (len(colors), 1), levels)).tobytes()
        return [[level / 255 for level in inks[at : at + 4]] for at in range(0, len(inks), 4)]


class _DetailInks(Inks):
    """These inks keep blacks and greys to the black plate. In four inks, small type blurs when a plate slips."""

    space = ProcessInks.space
    fill_operator = ProcessInks.fill_operator
    converts = True

    def __init__(self, process: ProcessInks) -> None:
        self._process = process
        tints = Image.frombytes("CMYK", (256, 1), bytes(part for black in range(256) for part in (0, 0, 0, black)))
        self._lightness = process.profile.to_screen.apply(tints).convert("L").tobytes()

    @property
    def for_masks(self) -> Inks:
        return GRAYS

    def parts(self, color: Color) -> Sequence[float]:
        lightest, darkest = max(color[:3]), min(color[:3])
        if lightest <= 0.25 and lightest - darkest <= 0.1:
            return 0, 0, 0, 1
        if lightest - darkest <= 0.05:
            wanted = GRAYS.parts(color)[0] * 255
            return 0, 0, 0, min(range(256), key=lambda black: abs(self._lightness[black] - wanted)) / 255
        return self._process.parts(color)

    def stops(self, colors: Sequence[Color]) -> list[Sequence[float]]:
        return self._process.stops(colors)

    def picture(self, image: Image.Image) -> Image.Image:
        return self._process.picture(image)


def _limiting_table(profile: Profile, limit: int) -> ImageFilter.Color3DLUT:
    """Tabulate the conversion with every entry inside the limit. What lies between entries is then inside it too."""
    levels = [round(step * 255 / (_GRID - 1)) for step in range(_GRID)]
    colors = bytes(part for blue, green, red in product(levels, repeat=3) for part in (red, green, blue))
    inks = profile.to_inks.apply(Image.frombytes("RGB", (_GRID**3, 1), colors)).tobytes()
    most = limit / 100 - 3 / 255  # each of the four inks may yet be rounded up
    table: list[float] = []
    for at in range(0, len(inks), 4):
        table += _within([level / 255 for level in inks[at : at + 4]], most)
    return ImageFilter.Color3DLUT(_GRID, table, channels=4, target_mode="CMYK")


def _within(inks: list[float], most: float) -> list[float]:
    """Trade the grey that three inks make together for black, and then thin the three if that is not enough."""
    excess = sum(inks) - most
    if excess <= 0:
        return inks
    *colored, black = inks
    # Each ink gives up grey in proportion to the paper that it leaves bare, so the hue is kept.
    bare = [1 - ink for ink in colored]
    traded = min([excess / (sum(bare) or 1), *(ink / gap for ink, gap in zip(colored, bare, strict=True) if gap)])
    colored = [ink - traded * gap for ink, gap in zip(colored, bare, strict=True)]
    black = 1 - (1 - black) / (1 + traded)
    share = min(1, (most - black) / (sum(colored) or 1))
    return [*(ink * share for ink in colored), black]
