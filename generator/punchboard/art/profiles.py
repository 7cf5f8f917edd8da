"""Colour profiles in picture files, and turning the colours that they describe into sRGB."""

import io
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_PROFILED = {"RGB": "RGB", "RGBA": "RGB", "P": "RGB", "PA": "RGB", "LA": "L", "CMYK": "CMYK"}
"""A picture in one of these modes has its colours, without any transparency, in the second mode."""
_UNSEEN = 2
"""A colour that moves by this many levels in 255, or fewer, looks the same."""


def unusual_profile(image: "Image") -> bytes | None:
    """Return the picture's colour profile unless it is sRGB. A phone's or a print shop's must be converted."""
    profile = image.info.get("icc_profile")
    standard = profile and (b"sRGB" in profile or "sRGB".encode("utf-16-be") in profile)
    return profile if profile and not standard and image.mode in _PROFILED else None


def in_srgb(image: "Image", profile: bytes) -> "Image":
    from PIL import ImageCms

    clear = image.convert("RGBA") if image.has_transparency_data else None
    colors = (clear or image).convert(_PROFILED[image.mode])
    try:
        converted = ImageCms.profileToProfile(
            colors, io.BytesIO(profile), ImageCms.createProfile("sRGB"), outputMode="RGB"
        )
    except ImageCms.PyCMSError:
        return image  # a damaged profile is no reason to refuse the picture
    assert converted
    if clear:
        converted.putalpha(clear.getchannel("A"))
    return converted


def profile_shows(image: "Image") -> bool:
    """Say whether the picture's profile changes its colours visibly, judging by a grid of its pixels."""
    from PIL import Image, ImageChops

    if not (profile := unusual_profile(image)):
        return False
    sample = image.resize((128, 128), Image.Resampling.NEAREST)
    moved = ImageChops.difference(sample.convert("RGBA"), in_srgb(sample, profile).convert("RGBA"))
    return max(moved.tobytes()) > _UNSEEN
