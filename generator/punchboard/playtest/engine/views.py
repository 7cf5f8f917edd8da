"""What one seat can see of the table, in words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass
from itertools import groupby

from punchboard.diagnostics import listing, plural
from punchboard.language.values import show
from punchboard.playtest.engine.journal import read_by, words
from punchboard.playtest.engine.pieces import Piece, Zone
from punchboard.playtest.engine.table import GameOver, Table

MOST_DETAIL = 80
"""Characters of a piece's values in a menu. The longest values give way."""
_HEX = re.compile("#[0-9a-fA-F]{6}")
_FOR_PRINTING = {"name", "id", "count", "copies", "art", "image", "icon", "color", "colour", "flavor", "flavour"}


def view(table: Table, eyes: int, most: int | None = None) -> list[tuple[str, str]]:
    """Labelled lines. With no `eyes`, nothing is hidden.

    With `most`, it is brief: so many designs are named from another's pile, and untouched supplies are left out.
    """
    with read_by(table, eyes):
        zones = [zone for zone in table._piles if zone and not (most and table._supplies.get(zone) == zone[:])]
        return [
            *((str(zone), _pile(zone, eyes, most)) for zone in zones),
            *_standing(table, eyes),
            *_state(table.state),
        ]


def _pile(zone: Zone, eyes: int, most: int | None) -> str:
    if eyes and not any(zone._table._seen[piece._number] & eyes for piece in zone):
        return f"{len(zone):,} hidden"
    # In its owner's zone, a piece need not say whose it is.
    own, teams = f" ({zone.owner})", f" ({getattr(zone.owner, 'team', None)})"
    runs = [(name.removesuffix(own).removesuffix(teams), len(list(run))) for name, run in groupby(zone, str)]
    names = [f"{name} ×{count}" if count > 1 else name for name, count in runs]
    if most and runs[most + 1 :] and not (zone.owner and zone.owner._eyes & eyes):
        return f"{', '.join(names[:most])} and {sum(count for _, count in runs[most:]):,} more"
    return ", ".join(names)


def _standing(table: Table, eyes: int) -> Iterator[tuple[str, str]]:
    if table.teams:
        yield "teams", "; ".join(f"{team}: {words(team.players)}" for team in table.teams)
    if any(scores := table._scores()):
        yield "scores", words(dict(zip(table._sides(), scores, strict=True)))
    roles = {player: role for player in table.players if (role := player._role_for(eyes or table._everyone))}
    if roles:
        yield "roles", words(roles)


def _state(state: object) -> Iterator[tuple[str, str]]:
    if is_dataclass(state):
        state = {each.name: getattr(state, each.name) for each in fields(state)}
    for name, value in state.items() if isinstance(state, dict) else [("state", state)]:
        if not str(name).startswith("_") and (text := words(list(value) if type(value) is tuple else value)) != "none":
            yield words(name).replace("_", " "), text


def menu(table: Table, eyes: int, options: Iterable[object]) -> list[str]:
    """A piece comes with its values the first time, since the player cannot pick it up."""
    lines, told = [], set()
    for option in options:
        with read_by(table, eyes):
            lines.append(words(option))
        parts = [part for part in (option if isinstance(option, tuple) else [option]) if isinstance(part, Piece)]
        untold = [part for part in parts if table._seen[part._number] & eyes and type(part) not in told]
        if untold and len(parts) <= 2:
            told.add(type(piece := untold[-1]))
            details = _details(piece)
            while sum(len(each) + 2 for each in details) > MOST_DETAIL:
                details.remove(max(details, key=len))
            lines[-1] += f"  [{f'{piece._title}: ' if parts[1:] else ''}{', '.join(details)}]" if details else ""
    return lines


def look_up(table: Table, eyes: int, text: str) -> list[tuple[str, str]]:
    """The pieces in sight whose names hold this text, each with its values."""
    known = (piece for zone in table._piles for piece in zone if table._seen[piece._number] & eyes)
    named = (piece for piece in known if text in piece._label.lower())
    return list({piece._label: "; ".join(_details(piece)) or "-" for piece in named}.items())


def _details(piece: Piece) -> list[str]:
    left_out = _FOR_PRINTING | ({"player", "team"} if piece.owner else set())
    values = [(name, show(value)) for name, value in piece._values.items() if name not in left_out and value != ""]
    kept = [(name, value) for name, value in values if value not in piece._title.split() and not _HEX.fullmatch(value)]
    return [f"{name.replace('_', ' ')} {value}" for name, value in kept]


def verdict(table: Table, over: GameOver) -> str:
    turns = plural(table.turn, "turn")
    if over.status != "finished":
        return f"Stuck after {turns}: {over.ending}." if over.status == "stuck" else f"Timed out: {over.ending}."
    winners = [side for side in table._sides() if side._eyes & over.winners]
    won = f"{listing(winners).capitalize()} {'win' if winners[1:] else 'wins'}" if winners else "Nobody wins"
    return f"Game over after {turns}: {over.ending}. {won}."
