"""Spells plain data as YAML, in the style of what it replaces or stands beside."""

import json
import re
import textwrap
from dataclasses import dataclass
from typing import Any

import yaml

from punchboard.edits.yaml_spans import Alias, YamlSpan
from punchboard.language.yaml_slips import LOADER

_NEEDS_ESCAPE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ud800-\udfff\ufffe\uffff]")
_WIDTH = 100


def scalar_text(value: object) -> str:
    """Return the text that Punchboard reads back from a number, a truth or a text."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return f"{value:.10f}".rstrip("0").rstrip(".") if abs(value) > 1e-10 else "0"
    return "" if value is None else str(value)


def spell_scalar(value: object, in_flow: bool, style: str = "") -> str:
    """Spell a value on one line. It keeps the quotes of `style`, and otherwise has quotes only if it needs them."""
    if isinstance(value, Alias):
        return f"*{value.name}"
    text = scalar_text(value)
    if not isinstance(value, str) and text:
        return text
    if not _NEEDS_ESCAPE.search(text) and "\n" not in text and style != '"':
        if style == "'":
            return "'" + text.replace("'", "''") + "'"
        if _can_be_plain(text, in_flow):
            return text
    return _NEEDS_ESCAPE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False))


def _can_be_plain(text: str, in_flow: bool) -> bool:
    if text in ("", "~", "null", "<<") or text.startswith(("---", "...")):
        return False
    # PyYAML's two parsers differ about these characters, and either may be the one installed.
    if "\t" in text or (in_flow and re.search(r"[?:]", text)):
        return False
    try:
        events = list(yaml.parse(f"[{text}]" if in_flow else f"- {text}", LOADER))
    except yaml.YAMLError:
        return False
    return len(events) == 7 and getattr(events[3], "value", None) == text


@dataclass(frozen=True, slots=True)
class Speller:
    """A speller writes new values with the habits of one file."""

    step: int = 2
    """Each level is indented by this many spaces."""
    padding: str = " "
    """This stands just inside braces."""
    one_line: bool = False
    """If this is true, every value is written on one line, which is safe wherever it goes."""

    @classmethod
    def of(cls, text: str, one_line: bool = False) -> "Speller":
        indented = re.search(r"^\w[^\n]*:\n( +)\w", text, re.MULTILINE)
        tight = re.search(r"[-:] \{\w+: ", text) and not re.search(r"[-:] \{ \w+: ", text)
        return cls(len(indented[1]) if indented else 2, "" if tight else " ", one_line)

    def flow(self, value: Any, in_flow: bool = True, style: str = "") -> str:
        if isinstance(value, dict):
            entries = ", ".join(f"{spell_key(key, True)}: {self.flow(inner)}" for key, inner in value.items())
            return f"{{{self.padding}{entries}{self.padding}}}" if value else "{}"
        if isinstance(value, list):
            return f"[{', '.join(map(self.flow, value))}]"
        return spell_scalar(value, in_flow, style)

    def after(self, sign: str, value: Any, indent: int, like: YamlSpan | None = None) -> str:
        """Spell what follows the colon or dash, `sign`, of a block entry that starts in the column `indent`."""
        if value is None:
            return ""
        style = like.style if like else ""
        if isinstance(value, str) and not self.one_line and (block := self._text_block(value, indent, style)):
            return block
        if self.one_line or not self._wants_lines(value, like):
            return " " + self.flow(value, False, style)
        if sign == "-":
            return " " + self.block(value, indent + 2)
        return "\n" + " " * (indent + self.step) + self.block(value, indent + self.step)

    def block(self, value: dict[str, Any] | list[Any], indent: int) -> str:
        """Spell a collection with an entry on each line. The first line is not indented."""
        pairs = value.items() if isinstance(value, dict) else [(None, inner) for inner in value]
        return ("\n" + " " * indent).join(self.entry(key, inner, indent) for key, inner in pairs)

    def entry(self, key: str | None, value: Any, indent: int, like: YamlSpan | None = None) -> str:
        if key is None:
            return "-" + self.after("-", value, indent, like)
        return f"{spell_key(key, False)}:" + self.after(":", value, indent, like)

    def _wants_lines(self, value: Any, like: YamlSpan | None) -> bool:
        if not isinstance(value, dict | list) or not value:
            return False
        if like and like.children and (like.kind == "list") == isinstance(value, list):
            return like.is_block
        return isinstance(value, dict) or any(isinstance(inner, dict | list) for inner in value)

    def _text_block(self, text: str, indent: int, style: str) -> str | None:
        body = text.removesuffix("\n")
        wanted = style in ("|", ">") or ("\n" in body and style != '"')
        if not wanted or not body or body != body.strip() or _NEEDS_ESCAPE.search(body):
            return None
        sign, lines = "|", body.split("\n")
        if style == ">" and body == " ".join(body.split()):
            sign, lines = ">", textwrap.wrap(body, _WIDTH, break_long_words=False, break_on_hyphens=False)
        margin = " " * (indent + self.step)
        return f" {sign}{'-' if body == text else ''}" + "".join(
            f"\n{margin}{line}" if line else "\n" for line in lines
        )


def spell_key(key: str, in_flow: bool, style: str = "") -> str:
    return key if key == "<<" else spell_scalar(key, in_flow, style)
