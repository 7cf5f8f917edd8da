"""Finding where a language lets a word be divided."""

import re
from functools import cache
from typing import Any

from punchboard.diagnostics import Problem, quote, suggest
from punchboard.text.breaks import SOFT_HYPHEN

_WORD = re.compile(rf"(?<![\w{SOFT_HYPHEN}])[^\W\d_]{{6,60}}(?![\w{SOFT_HYPHEN}])")
"""A short word is left whole, and so is one in which the designer has typed a soft hyphen."""


def find_language(code: str) -> str:
    """Return the name of the patterns that serve a language such as `de` or `pt-BR`, or "" if there are none."""
    import pyphen

    return pyphen.language_fallback(code.strip()) or ""


def parse_language(code: str) -> str:
    """Read the value of `hyphenate`. `no` turns it off, so Norwegian must be given as `nb` or `nn`."""
    import pyphen

    if code.strip().lower() in ("no", "none", "false", "off"):
        return ""
    if language := find_language(code):
        return language
    codes = sorted(name for name in pyphen.LANGUAGES if "_" not in name)
    hint = f"give a language's code, such as en-US or de; {suggest(code, codes, 'codes')}"
    raise Problem("bad-value", f"there is no hyphenation for the language {quote(code)}", hint=hint)


@cache
def _patterns(language: str) -> Any:
    import pyphen

    return pyphen.Pyphen(lang=language, left=2, right=3)


def hyphenated(text: str, language: str) -> str:
    """Put a soft hyphen wherever a word may be divided without changing its spelling."""

    def divided(word: re.Match[str]) -> str:
        cuts = [at for at in _patterns(language).positions(word[0]) if not at.data]
        return SOFT_HYPHEN.join(word[0][start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True))

    return _WORD.sub(divided, text)
