"""A human's seat: showing them their view, and reading their answers."""

import math
import re
from collections.abc import Callable
from itertools import chain

from punchboard.playtest.engine.asking import Question, Reply
from punchboard.playtest.engine.hints import option_hints, sort_columns, sort_key
from punchboard.playtest.engine.journal import Journal, read_by, words
from punchboard.playtest.engine.match import Bot, Match
from punchboard.playtest.engine.model import Piece, Player, eyes_of, is_seen
from punchboard.playtest.engine.sketch import sketch
from punchboard.playtest.engine.table import Table
from punchboard.playtest.engine.views import look_up, view

HELP = "Type v to view the whole table, a piece's name to read it, or q to quit."
MOST_NAMED = 12
MENU_ROWS, MENU_WIDTH = 10, 80


class HumanQuit(BaseException):
    """The human has quit."""


class Human:
    def __init__(
        self,
        table: Table,
        player: Player,
        show: Callable[[list[str]], None],
        tabulate: Callable[[list[tuple[str, str]]], list[str]],
        read: Callable[[str], str],
        at_keyboard: bool,
    ) -> None:
        """Menus of pieces are sorted only `at_keyboard`. Answers from a file count on the order of the rules."""
        self._at_keyboard = at_keyboard
        self._table, self._eyes = table, eyes_of(player, table)
        self._show, self._tabulate, self._read = show, tabulate, read
        self.journal = Journal(table, self._eyes)
        self._lines_shown = 0
        self._last_view: list[tuple[str, str]] = []
        self._sketches: list[list[str]] = []
        self._viewed_on = -1

    def sharing_with(self, bot: Bot) -> Bot:
        """Make a bot that asks the human when they or their team are asked, and otherwise asks `bot`."""

        def answer(match: Match, question: Question) -> Reply:
            if question.eyes & self._eyes:
                return self._answer(match, question)
            return bot(match, question)

        return answer

    def brief_view(self, match: Match) -> list[tuple[str, str]]:
        return view(self._table, self._eyes, MOST_NAMED, sort_columns(match.script))

    def catch_up(self) -> None:
        """Show the lines of the log that the human has not yet read."""
        self._show(self.journal.lines[self._lines_shown :])
        self._lines_shown = len(self.journal.lines)

    def _answer(self, match: Match, question: Question) -> Reply:
        table, eyes, sort_by = match.table, question.eyes, sort_columns(match.script)
        self.catch_up()
        self._show_changes(view(table, eyes, MOST_NAMED, sort_by), _sketches(table, eyes))
        order = self._order(question, sort_by)
        choices = ["", str(question.prompt), *_in_columns(_menu(match, question, order))]
        self._show(choices)
        while True:
            try:
                typed = self._read(f"{_wanted(question)} (? for help): ").strip().lower()
            except (EOFError, KeyboardInterrupt):
                raise HumanQuit from None
            if typed in ("q", "quit"):
                raise HumanQuit
            if typed in ("v", "view"):
                self._show(
                    [*chain(*_sketches(table, eyes)), "", *self._tabulate(view(table, eyes, None, sort_by)), *choices]
                )
            elif typed in ("?", "h", "help"):
                self._show([f"  {HELP}"])
            elif (answer := _parse(typed, question, order)) is not None:
                return answer
            elif re.search(r"[^\d\s,]", typed) and (pieces := look_up(table, eyes, typed)):
                self._show(self._tabulate(pieces))
            else:
                self._show([f"That is not one of the choices. {HELP}"])

    def _show_changes(self, rows: list[tuple[str, str]], sketches: list[list[str]]) -> None:
        """Until a turn goes by without the human, only what has changed is shown again."""
        afresh = self._table.turn > self._viewed_on + 1
        self._show([line for lines in sketches if afresh or lines not in self._sketches for line in lines])
        news = [row for row in rows if afresh or row not in self._last_view]
        self._show(["", *self._tabulate(news)] if news else [])
        self._last_view, self._sketches, self._viewed_on = rows, sketches, self._table.turn

    def _order(self, question: Question, sort_by: list[str]) -> list[int]:
        """List the options' positions in the order in which the menu shows them."""
        options, positions = question.options, list(range(len(question.options)))
        if self._at_keyboard and all(isinstance(each, Piece) and is_seen(each, question.eyes) for each in options):
            positions.sort(key=lambda at: sort_key(options[at], sort_by))
        return positions


def _sketches(table: Table, eyes: int) -> list[list[str]]:
    """Draw each board on which something stands."""
    drawn = {board: sketch(board, eyes) for board in table._boards.values() if any(board.spaces)}
    return [
        [
            "",
            f"  {words(board).replace('_', ' ')}: [ ] holds something, < > something of yours",
            *(f"  {line}" for line in lines),
        ]
        for board, lines in drawn.items()
        if lines
    ]


def _menu(match: Match, question: Question, order: list[int]) -> list[str]:
    hints, width = option_hints(match.script, match.table, question), len(str(len(order)))
    with read_by(match.table, question.eyes):
        texts = [words(question.options[at]) + (f"  ({hints[at]})" if hints[at] else "") for at in order]
    return [f"  {number:>{width}}. {text}" for number, text in enumerate(texts, 1)]


def _in_columns(lines: list[str]) -> list[str]:
    width = max(map(len, lines)) + 1
    columns = max(1, min(MENU_WIDTH // width, math.ceil(len(lines) / MENU_ROWS)))
    rows = math.ceil(len(lines) / columns)
    return ["".join(line.ljust(width) for line in lines[row::rows]).rstrip() for row in range(rows)]


def _wanted(question: Question) -> str:
    among, sizes = f"from 1 to {len(question.options)}", question.sizes
    if sizes is None or sizes == range(1, 2):
        return f"Type a number {among}"
    least, most = sizes[0], sizes[-1]
    if least == 0:
        how_many = "a number" if most == 1 else f"up to {most} numbers"
        return f"Type {how_many} {among}, or nothing"
    how_many = f"{least}" if least == most else f"{least} to {most}"
    return f"Type {how_many} different numbers {among}"


def _parse(typed: str, question: Question, order: list[int]) -> Reply | None:
    parts = [part for part in re.split(r"[\s,]+", typed) if part]
    if not all(re.fullmatch("[0-9]{1,9}", part) and 1 <= int(part) <= len(question.options) for part in parts):
        return None
    chosen = tuple(sorted({order[int(part) - 1] for part in parts}))
    if question.sizes is None:
        return chosen[0] if len(parts) == 1 else None
    return chosen if len(chosen) == len(parts) and len(chosen) in question.sizes else None
