"""Python's errors in a rules.py, in the words of the game."""

import re
import traceback

from punchboard.diagnostics import nearest, quote, suggest
from punchboard.playtest.engine.model import Fixture, Holder, Piece, Space, Zone
from punchboard.playtest.engine.table import Parameters, Table

_ASK = "ask", "who chooses, a prompt and a list of options", 'ask(player, "Play a card", player.hand)'
_CALLS = {
    "Ask.__call__": _ASK,
    "Match.__call__": _ASK,
    "Ask.some": ("ask.some", "who chooses, a prompt, the options and how many", 'ask.some(player, "Keep", cards, 2)'),
    "Ask.together": (
        "ask.together",
        "a list of players and a function",
        'ask.together(table.players, lambda player: ask(player, "Bid", [1, 2]))',
    ),
    "Zone.add": ("add", "a piece or a list of pieces", "player.hand.add(table.deck.top)"),
    "Zone.deal": ("deal", "a zone and a whole number", "table.deck.deal(player.hand, 2)"),
    "Zone.where": ("where", "columns and their values", 'player.hand.where(suit="hearts")'),
    "Table.end": (
        "table.end",
        "the ending's name, then the winning players or teams",
        'table.end("Last card", player)',
    ),
    "Table.log": ("table.log", "a text, then a value for each {} in it", 'table.log("{} is hungry", player)'),
    "Table.record": ("table.record", "a name, a piece or a list of pieces", "table.record(card, by=player)"),
    "Table.reveal": ("table.reveal", "pieces, then who may look", "table.reveal(card, to=player)"),
    "Table.roll": ("table.roll", "how many dice, and their sides", "table.roll(2, 6)"),
}
"""For each function of the engine, this gives its name in a rules.py, what it takes, and an example."""
_IN_STATE = "keep what changes during a game in table.state"
_BY_WORDS = {
    r"'Parameters' object is not subscriptable": "write table.params.hand_size",
    r"not supported between instances of '(Piece|Player|Team|Space)'": "add a key, as in key=lambda card: card.cost",
    r"'int' and 'list'|'list' and 'int'": "this is a list, as table.roll() gives: take sum(...) of it",
    r"index out of range": "there are fewer than this line expects, or none: test len(...) first",
    r"empty sequence|iterable argument is empty": "there is nothing to choose from: test for that first",
}
_FIXTURES = r"'(Player|Team|Table|Piece|Parameters|Space|Zone)' object (?:attribute|has no attribute) '(\w+)'"


def explain(error: BaseException, path: str) -> tuple[str, str]:
    """Return a message and a hint for an error that passed through the file at `path`."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    last = max(at for at, frame in enumerate(frames) if frame.f_code.co_filename == path)
    # A call with the wrong arguments has no frame of its own, but Python's message begins with the function's name.
    called = frames[last + 1].f_code.co_qualname if last + 1 < len(frames) else str(error).partition("(")[0]
    if called in _CALLS and isinstance(error, TypeError | AttributeError | IndexError | KeyError):
        name, takes, example = _CALLS[called]
        return f"{name} takes {takes}", f"write it like {example}"
    if isinstance(error, AttributeError) and (found := _missing(error)):
        return found
    if isinstance(error, NameError) and error.name:
        match = nearest(error.name, [*frames[last].f_locals, *frames[last].f_globals], cutoff=0.7)
        hint = f'did you mean "{match}"?' if match else "define or import it first; a text needs quotes"
        return f"nothing is called {quote(error.name)}", hint
    hints = (hint for words, hint in _BY_WORDS.items() if re.search(words, str(error)))
    message = f"{type(error).__name__}: {error}".removesuffix(": ")
    return message, next(hints, "correct this line of rules.py, or what it is given")


def _missing(error: AttributeError) -> tuple[str, str] | None:
    thing, name = error.obj, error.name or ""
    known = [each for each in dir(thing) if not each.startswith("_") and each != name]
    if isinstance(thing, Piece | Space):
        return f"no column {quote(name)} in {thing}", suggest(name, thing._values, "columns")
    if isinstance(thing, Parameters):
        return f"the game has no parameter {quote(name)}", suggest(name, known, "parameters")
    if isinstance(thing, Holder):
        return f"{thing} has no {quote(name)}", _whose(thing, name, known)
    if isinstance(thing, Fixture):
        offered = [each for each in known if not (isinstance(thing, Zone) and hasattr(list, each))]
        return f"{thing} has no {quote(name)}", suggest(name, offered, "names")
    if setting := re.match(_FIXTURES, str(error)):
        return f"a {setting[1].lower()}'s {quote(setting[2])} cannot be set", _IN_STATE
    if str(error).startswith("'NoneType'"):
        hint = "test for None first; if this is table.state, return it from start(table)"
        attribute = str(error).partition("attribute ")[2].split()[0].replace("'", '"')
        return f"this is None, so it has no {attribute}", hint
    return None


def _whose(holder: Holder, name: str, known: list[str]) -> str:
    """Give a hint on where to find a name that this player, team or table lacks."""
    table = holder if isinstance(holder, Table) else holder._speaker._table
    assert isinstance(table, Table)
    if name == "team" and not table.teams:
        return "this game has no teams: add teams: to game.yaml"
    others = {"table": table, "table.params": table.params, "player": table.players[0]}
    if table.teams:
        others["team"] = table.teams[0]
    for prefix, other in others.items():
        if hasattr(other, name):
            return f"write {prefix}.{name}"
    if hasattr(table.state, name):
        return f"write table.state.{name}"
    if match := nearest(name, known, cutoff=0.7):
        return f'did you mean "{match}"?'
    return f"list a zone under zones: in game.yaml, with owner: player or team if each has one; {_IN_STATE}"
