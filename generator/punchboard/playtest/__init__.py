"""Whole games: what a game's rules.py imports, and the bots and statistics behind `playtest` and `play`."""

from punchboard.playtest.engine.asking import Ask
from punchboard.playtest.engine.model import Board, Piece, Player, Space, Team, Zone
from punchboard.playtest.engine.scenario import Scenario
from punchboard.playtest.engine.table import Table, best

__all__ = ["Ask", "Board", "Piece", "Player", "Scenario", "Space", "Table", "Team", "Zone", "best"]
