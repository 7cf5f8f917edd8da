"""The keys that only pictures and icons have."""

from punchboard.layout.keys import choice_key, simple_key

IMAGE_KEYS = {
    "image": simple_key(str, "a picture file", "picture"),
    "fit": choice_key("show all of it, or fill the box and crop", "contain", "cover"),
}
ICON_KEYS = {"icon": simple_key(str, "an icon's name", "icon")}
