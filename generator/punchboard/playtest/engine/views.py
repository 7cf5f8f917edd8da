"""What one seat can see of the table, in words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass
from itertools import groupby

from punchboard.diagnostics import listing, plural
from punchboard.language.values import show
from punchboard.playtest.engine.hints import sort_key
from punchboard.playtest.engine.journal import read_by, words
from punchboard.playtest.engine.model import Piece, Player, Team, Zone, is_seen
from punchboard.playtest.engine.table import GameOver, Table, scores_of, sides_of

_HEX = re.compile("#[0-9a-fA-F]{6}")
_FOR_PRINTING = {"name", "id", "count", "copies", "art", "image", "icon", "color", "colour", "flavor", "flavour"}


def view(
    table: Table, eyes: int, most: int | None = None, sort_by: Sequence[str] | None = None
) -> list[tuple[str, str]]:
    """Describe the table in labelled lines. If `eyes` is 0, nothing is hidden.

    With `most`, the view is brief: it names only that many designs from another's pile, and leaves out supplies that
    nobody has touched. With `sort_by`, what these seats hold in their own hands is sorted by those columns.
    """
    with read_by(table, eyes):
        zones = [zone for zone in table._piles if zone and not (most and table._supplies.get(zone) == zone[:])]
        return [
            *((str(zone), _pile(zone, eyes, most, sort_by)) for zone in zones),
            *_standing(table, eyes),
            *_state(table.state),
        ]


def _pile(zone: Zone, eyes: int, most: int | None, sort_by: Sequence[str] | None) -> str:
    if eyes and not any(zone._table._seen[piece._number] & eyes for piece in zone):
        return f"{len(zone):,} hidden"
    pieces = zone[:]
    if sort_by is not None and zone._outsiders and zone._viewers & eyes:
        pieces.sort(key=lambda piece: sort_key(piece, sort_by) if is_seen(piece, eyes) else ((2, ""),))
    elif zone._outsiders & eyes:
        # Onlookers know what they have seen go into a hand, but not where in it each piece is kept.
        pieces.sort(key=str)
    # In its owner's zone, a piece need not say whose it is.
    own, teams = f" ({zone.owner})", f" ({getattr(zone.owner, 'team', None)})"
    runs = [(name.removesuffix(own).removesuffix(teams), len(list(run))) for name, run in groupby(pieces, str)]
    names = [f"{name} ×{count}" if count > 1 else name for name, count in runs]
    # A space's owner is whatever its board's "owner" column says, so it need not be a player or a team.
    is_own = isinstance(zone.owner, Player | Team) and zone.owner._eyes & eyes
    if most and len(runs) > most + 1 and not is_own:
        return f"{', '.join(names[:most])} and {sum(count for _, count in runs[most:]):,} more"
    return ", ".join(names)


def _standing(table: Table, eyes: int) -> Iterator[tuple[str, str]]:
    if table.teams:
        yield "teams", "; ".join(f"{team}: {words(team.players)}" for team in table.teams)
    if any(scores := scores_of(table)):
        yield "scores", words(dict(zip(sides_of(table), scores, strict=True)))
    roles = {player: role for player in table.players if (role := player._role_for(eyes or table._everyone))}
    if roles:
        yield "roles", words(roles)


def public_state(state: object) -> Iterator[tuple[str, object]]:
    """Label each part of `table.state` that is neither private nor empty."""
    if is_dataclass(state):
        state = {each.name: getattr(state, each.name) for each in fields(state)}
    parts = state if isinstance(state, dict) else {"state": state}
    for name, value in parts.items():
        if not str(name).startswith("_") and words(value) != "none":
            yield words(name).replace("_", " "), value


def _state(state: object) -> Iterator[tuple[str, str]]:
    for label, value in public_state(state):
        # A tuple is written as a list, so that its first word is not taken for an action.
        yield label, words(list(value) if type(value) is tuple else value)


def look_up(table: Table, eyes: int, text: str) -> list[tuple[str, str]]:
    """List the pieces in sight whose names hold this text, each with its values."""
    known = (piece for zone in table._piles for piece in zone if table._seen[piece._number] & eyes)
    named = (piece for piece in known if text in piece._label.lower())
    return list({piece._label: "; ".join(_details(piece)) or "-" for piece in named}.items())


def telling_values(design: type[Piece]) -> dict[str, str | float]:
    """Return a design's columns, without those that are empty or only say how it is printed."""
    left_out = _FOR_PRINTING | ({"player", "team"} if design.owner else set())
    values = {name: value for name, value in design._values.items() if name not in left_out and value != ""}
    plain = {name: value if isinstance(value, int | float) else show(value) for name, value in values.items()}
    return {name: value for name, value in plain.items() if not _HEX.fullmatch(str(value))}


def _details(piece: Piece) -> list[str]:
    values = [(name, show(value)) for name, value in telling_values(type(piece)).items()]
    return [f"{name.replace('_', ' ')} {value}" for name, value in values if value not in piece._title.split()]


def verdict(table: Table, over: GameOver) -> str:
    turns = plural(table.turn, "turn")
    if over.status == "stuck":
        return f"Stuck after {turns}: {over.ending}."
    if over.status == "timed_out":
        return f"Timed out: {over.ending}."
    winners = [side for side in sides_of(table) if over.won_by(side)]
    won = f"{listing(winners).capitalize()} {'win' if len(winners) > 1 else 'wins'}" if winners else "Nobody wins"
    return f"Game over after {turns}: {over.ending}. {won}."
