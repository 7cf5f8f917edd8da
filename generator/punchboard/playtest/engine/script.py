"""Loading a game's rules.py, and showing its mistakes at the designer's line."""

import hashlib
import itertools
import os
import sys
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from importlib.util import decode_source
from inspect import signature
from types import ModuleType
from typing import Any

from punchboard.diagnostics import Place, Problem, listing
from punchboard.files.reading import read_bytes
from punchboard.game.model import Game
from punchboard.playtest.engine.asking import Ask
from punchboard.playtest.engine.mistakes import explain
from punchboard.playtest.engine.model import Player
from punchboard.playtest.engine.table import Table

FILE = "rules.py"
ALLOWED_DIGEST = "_PUNCHBOARD_ALLOWED_RULES"
"""The editor sets this environment variable to the SHA-256 of the one text that its user has agreed to run."""
_FUNCTIONS = {
    "turn": ("table", "ask"),
    "start": ("table",),
    "evaluate": ("table", "player"),
    "imagine": ("table", "player"),
}
_loaded = itertools.count()


class Script:
    """A script is a game's rules.py, loaded and checked."""

    def __init__(self, game: Game) -> None:
        path = game.folder.find(FILE)
        if path is None or game.lone_table:
            hint = "bots need the rules as Python: see docs/rules-py.md. Without them, try: punchboard simulate"
            raise Problem("missing-rules", f"{game.title} has no {FILE}", hint=hint)
        self._path, self.text, self._lines = str(path), "", [""]
        source = read_bytes(path, FILE)
        if os.environ.get(ALLOWED_DIGEST) not in (None, hashlib.sha256(source).hexdigest()):
            raise Problem(
                "needs-consent",
                f"{FILE} is not as it was when you allowed it to run",
                hint="start again from the editor",
            )
        self.module = module = ModuleType(f"punchboard_rules_{next(_loaded)}")
        module.__file__ = self._path
        sys.modules[module.__name__] = module  # Dataclasses look their module up there.
        with self.locating_errors():
            code = compile(source, self._path, "exec", dont_inherit=True)
            self.text = decode_source(source)
            self._lines = self.text.split("\n")
            exec(code, vars(module))
        if (turn := self._function("turn")) is None:
            hint = "add one that plays a single turn: def turn(table: Table, ask: Ask) -> None:"
            raise Problem("rules-error", f"{FILE} has no function called turn", Place(FILE), hint)
        self.turn: Callable[[Table, Ask], object] = turn
        self.start: Callable[[Table], object] | None = self._function("start")
        self.evaluate: Callable[[Table, Player], float] | None = self._function("evaluate")
        self.imagine: Callable[[Table, Player], object] | None = self._function("imagine")
        self.actions, self.endings, self.notes = map(self._texts, ("ACTIONS", "ENDINGS", "NOTES"))
        self.bots: Mapping[str, Callable[..., Any]] = getattr(module, "BOTS", {})
        if not isinstance(self.bots, dict) or not all(map(callable, self.bots.values())):
            hint = 'write BOTS = {"cautious": a_function}'
            raise Problem("rules-error", "BOTS must give a function for each name", self.place_of("BOTS"), hint)

    def _function(self, name: str) -> Any:
        function, wanted = getattr(self.module, name, None), _FUNCTIONS[name]
        if function is not None:
            try:
                signature(function).bind(*wanted)
            except (TypeError, ValueError):
                message = f"{name} must be a function that takes {listing(wanted)}"
                hint = f"write def {name}({', '.join(wanted)}):, or give yours another name"
                raise Problem("rules-error", message, self.place_of(name), hint) from None
        return function

    def _texts(self, name: str) -> tuple[str, ...]:
        texts = getattr(self.module, name, ())
        if not isinstance(texts, list | tuple | dict) or not all(isinstance(text, str) for text in texts):
            hint = f'write {name} = ["one", "another"]'
            raise Problem("rules-error", f"{name} must be a list of texts", self.place_of(name), hint)
        return tuple(map(str, texts))

    def place_of(self, name: str) -> Place:
        """Find the line of rules.py that defines this function or constant."""
        found = (at for at, line in enumerate(self._lines, 1) if line.startswith((name, f"def {name}(")))
        return self._place(next(found, None))

    def _place(self, line: int | None) -> Place:
        excerpt = self._lines[line - 1].strip() if line and line <= len(self._lines) else ""
        return Place(FILE, line, excerpt=excerpt)

    def place_in(self, error: BaseException) -> Place | None:
        """Find the innermost line of rules.py in an error's traceback."""
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self._path]
        return self._place(lines[-1]) if lines else None

    def problem(self, error: BaseException) -> Problem | None:
        """Describe an error at its line of rules.py, or return None if it did not pass through that file."""
        if isinstance(error, SyntaxError) and error.filename in (self._path, None):
            place = Place(FILE, error.lineno or None, error.offset or None, excerpt=(error.text or "").strip())
            hint = "check the brackets, quotes, colons and indentation here and on the line above"
            if "decode" in error.msg or "null bytes" in error.msg:
                hint = "save the file as UTF-8"
            elif "U+00A0" in error.msg:
                hint = "that is a no-break space, which often comes from pasting; retype the spaces in this line"
            elif any(f"'{mark}'" in error.msg for mark in "“”‘’"):
                hint = "use straight quotes round text"
            elif isinstance(error, TabError):
                hint = "indent every line with spaces, four for each level"
            elif (error.text or "").startswith("```"):
                hint = "this line marks code on a web page, and is no part of it; delete it"
            return Problem("rules-error", f"this is not valid Python: {error.msg}", place, hint)
        if isinstance(error, Problem):
            return error.at(self.place_in(error))
        if (line := self.place_in(error)) is None:
            return None
        message, advice = explain(error, self._path)
        return Problem("rules-error", message, line, advice)

    @contextmanager
    def locating_errors(self) -> Iterator[None]:
        """Within the block, an error that passes through rules.py becomes a `Problem` at its line."""
        try:
            yield
        except (Exception, SystemExit) as error:
            if (problem := self.problem(error)) is None or problem is error:
                raise
            raise problem from (error if os.environ.get("PUNCHBOARD_DEBUG") else None)
