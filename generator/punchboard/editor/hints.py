"""Hints as the editor gives them, without the advice that is for the command line."""

import re

from punchboard.web.messages import JsonObject

_FOR_THE_TERMINAL = re.compile(r"(?:^|; |, or )(?:(?!; |, or ).)*(?<![\w-])--[a-z](?:(?!; |, or ).)*")


def without_flags(found: JsonObject) -> JsonObject:
    """Drop each clause of a finding's hint that names a flag, unless nothing would be left."""
    hint = found["hint"]
    shorter = hint and re.sub(r"^(?:; (?:or )?|, or )", "", _FOR_THE_TERMINAL.sub("", hint))
    return {**found, "hint": shorter or hint}
