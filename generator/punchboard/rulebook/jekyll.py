"""What Markdown that was written for a web site has besides its text: front matter, and classes such as `{: .tip}`."""

import re
from collections.abc import Container, Sequence

_ATTRIBUTE = r"""(?:[.#][\w-]++|wide(?=$| *[,}]| +[\w.#])|[\w-]++ *= *(?:"[^"{}]*+"|'[^'{}]*+'|[^\s{}]++))"""
ATTRIBUTES = re.compile(rf" ?\{{:?((?:\s*{_ATTRIBUTE})+)\s*\}}")
"""This matches `{width=40 align=right}` and `{: .small .left}`."""
_ON_OWN_LINE = re.compile(rf"([ \t>]*)\{{:((?:\s*{_ATTRIBUTE})+|\s*toc)\s*\}}\s*")
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n[\w-]+:.*\n(?:(?:[\w-]+:.*|[ \t#-].*|)\n)*?---[ \t]*$", re.MULTILINE)
_SIDE = re.compile(r"(?!rotate|text).*?(left|right)")


def without_front_matter(text: str) -> str:
    """Its lines are left empty, so that the others keep their numbers."""
    return _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text)


def has_class_lines(lines: Sequence[str]) -> bool:
    return any(map(_ON_OWN_LINE.fullmatch, lines))


def take_class_lines(lines: list[str], code: Container[int]) -> dict[int, list[str]]:
    """Empty each line that holds only attributes, and return its classes by its number. `{:toc}` gives `toc`."""
    classes = {}
    for number, line in enumerate(lines):
        if number not in code and (found := _ON_OWN_LINE.fullmatch(line)):
            lines[number] = found[1]
            classes[number] = ["toc"] if found[2].strip() == "toc" else classes_in(found[2])
    return classes


def split_attributes(attributes: str) -> list[str]:
    return re.findall(_ATTRIBUTE, attributes)


def classes_in(attributes: str) -> list[str]:
    return [each[1:].lower() for each in split_attributes(attributes) if each[0] == "."]


def side_named_by(classes: Sequence[str]) -> str:
    """A class such as `align-right` or `pull-left` puts a picture at that side."""
    return next((found[1] for name in classes if (found := _SIDE.fullmatch(name))), "")
