"""Bluffery, for bots. A team decides as one, and each part of a round is a turn."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from punchboard.playtest import Ask, Piece, Player, Table, Team, best

ACTIONS = ["Buy back", "Play on", "Forced buy-back"]
ENDINGS = ["Out of cards", "Buy-back ran out"]
NOTES = [
    "A team decides as one, and bots do not talk, so they bluff only with their strength cards.",
    "Bots remember every card in a cache; people must count cards.",
    "Bots share out their cards without a plan, since who holds what pays off only rounds later.",
    "A round is two turns, or three if a team may buy back.",
]
SHARE, SIT_OUT, BUY_BACK = "How will you share your cards?", "Who sits out?", "Buy back?"
STRENGTH, NUMBERS = "Strength card", "Numbered cards"


@dataclass
class State:
    round: int = 1
    crown: Team | None = None


Ball = Table[State]
Hands = dict[Player, list[Piece]]
value: Callable[[Piece], int] = attrgetter("value")


def start(table: Ball) -> State:
    table.phase = "Sharing"
    # A round costs every team at least one card.
    table.turn_cap = 1 + 3 * len(held(table.teams[0]))
    return State()


def turn(table: Ball, ask: Ask) -> None:
    if table.phase == "Sharing":
        for hands in ask.together(table.teams, lambda team: choose_shares(ask, team, held(team))).values():
            hand_out(hands)
        table.phase = "Strength"
    elif table.phase == "Strength":
        for shows in ask.together(table.teams, lambda team: choose_strengths(table, ask, team)).values():
            for player, card in shows.items():
                player.shown.add(card)
        table.phase = "Numbers"
    elif table.phase == "Numbers":
        settle(table, ask.together(table.teams, lambda team: choose_numbers(ask, team)))
        if any(len(empty_handed(team)) == len(team.players) for team in table.teams):
            finish(table, "Out of cards")
        table.state.round += 1
        table.phase = "Strength" if all(player.hand for player in table.players) else "Buy-backs"
    else:
        first = table.teams.index(table.state.crown or table.teams[0])
        for team in (*table.teams[first:], *table.teams[:first]):
            offer_buy_back(table, ask, team)
        table.phase = "Strength"


def held(team: Team) -> list[Piece]:
    return [card for player in team.players for card in player.hand]


def points(cards: Iterable[Piece]) -> int:
    return sum(map(value, cards))


def empty_handed(team: Team) -> list[Player]:
    return [player for player in team.players if not player.hand]


def called(player: Player) -> int:
    """The cards that this player is about to play."""
    return min(player.shown.top.calls, len(player.hand)) if player.shown else 0


def cache(table: Ball, team: Team, cards: list[Piece]) -> None:
    """Everyone sees the cards before they go face down."""
    table.reveal(cards)
    team.cache.add(cards)
    team.score += points(cards)


# Sharing out


def choose_shares(ask: Ask, team: Team, cards: list[Piece]) -> Hands:
    """Picking allows any even split; the other two ways are short cuts."""
    cards, size = sorted(cards, key=value), len(team.players)
    each = len(cards) // size
    way = ask(team, SHARE, ["One each in rank order", "In runs", "Pick"], secret=True)
    if way == "One each in rank order":
        return {player: cards[at::size] for at, player in enumerate(team.players)}
    if way == "In runs":
        return {player: cards[at * each : (at + 1) * each] for at, player in enumerate(team.players)}
    hands = {}
    for player in team.players:
        hands[player] = ask.some(team, f"Cards for {player}", cards, each, secret=True)
        cards = [card for card in cards if card not in hands[player]]
    return hands


def hand_out(hands: Hands) -> None:
    """By way of one pile, so that rivals cannot tell which cards changed hands."""
    for player in hands:
        player.team.numbers.add(player.hand)
    for player, cards in hands.items():
        player.hand.add(cards)


# 1. Strength


def choose_strengths(table: Ball, ask: Ask, team: Team) -> dict[Player, Piece]:
    """The fullest hand is asked first."""
    playing, empty = sorted(team.players, key=lambda player: -len(player.hand)), empty_handed(team)
    if len(playing) > table.params.fielded:
        playing.remove(ask(team, SIT_OUT, empty if len(empty) > 1 else playing))
    left, shows = sorted(team.strengths, key=attrgetter("calls")), {}
    if playing[-1] in empty:
        shows[playing.pop()] = left.pop(0)
    for player in playing:
        shows[player] = ask(team, f"{STRENGTH} for {player}", {card.calls: card for card in left}.values())
        left.remove(shows[player])
    return shows


# 2. Numbers


def choose_numbers(ask: Ask, team: Team) -> list[Piece]:
    cards = []
    for player in team.players:
        if count := called(player):
            cards += ask.some(team, f"{NUMBERS} for {player}", sorted(player.hand, key=value), count)
    return cards


def settle(table: Ball, played: dict[Team, list[Piece]]) -> None:
    winners = best(table.teams, lambda team: (points(played[team]), -len(played[team])))
    if len(winners) == 1:
        table.state.crown = winners[0]
        table.log("{} wins the round with {}", winners[0], points(played[winners[0]]))
    else:
        table.record("Tied round")
    for team, cards in played.items():
        cache(table, winners[0] if len(winners) == 1 else team, cards)
        team.strengths.add([card for player in team.players for card in player.shown])


# 3. Buy-backs


def offer_buy_back(table: Ball, ask: Ask, team: Team) -> None:
    empty, sitting_out = len(empty_handed(team)), len(team.players) - table.params.fielded
    if empty - sitting_out > len(team.strengths.where(calls=0)):
        table.record("Forced buy-back")
    elif not empty or ask(team, BUY_BACK, ["Buy back", "Play on"]) == "Play on":
        return
    rival = ask(team, "Which team do you pay?", [other for other in table.teams if other is not team])
    cache(table, rival, [min(player.hand, key=value) for player in team.players if player.hand])
    pool = sorted(held(team), key=value)
    leftovers = len(pool) % len(team.players)
    cache(table, rival, pool[:leftovers])
    if leftovers == len(pool):
        finish(table, "Buy-back ran out")
    hand_out(choose_shares(ask, team, pool[leftovers:]))


# The end


def finish(table: Ball, ending: str) -> None:
    for team in table.teams:
        cache(table, table.state.crown or team, held(team))
    table.end(ending, best(table.teams, lambda team: (team.score, -len(team.cache))))


def evaluate(table: Ball, player: Player) -> float:
    """The lead in points won, points held that there will be time to play, and the likely share of this round."""
    hands = {team: held(team) for team in table.teams}
    fewest = min(map(len, hands.values()))
    worth, stakes = {}, {}
    for team, cards in hands.items():
        mean = points(cards) / (len(cards) or 1)
        stakes[team] = mean * sum(map(called, team.players))
        worth[team] = team.score + mean * (fewest - len(empty_handed(team))) - stakes[team]
    if odds := sum(stake**4 for stake in stakes.values()):
        for team, stake in stakes.items():
            worth[team] += sum(stakes.values()) * stake**4 / odds
    return worth.pop(player.team) - max(worth.values())


# Fixed plans, to test whether calling the most cards always wins.


def all_in(table: Ball, player: Player, prompt: str, options: list[Any]) -> Any:
    """Calls the most cards that it can, and picks them at random."""
    if prompt.startswith(STRENGTH) or prompt == SIT_OUT:
        return options[-1]
    return options[0] if prompt in (SHARE, BUY_BACK) else None


def timid(table: Ball, player: Player, prompt: str, options: list[Any]) -> Any:
    """Calls the fewest cards that it can, and picks them at random."""
    return options[0] if prompt.startswith(STRENGTH) else all_in(table, player, prompt, options)


def all_in_low(table: Ball, player: Player, prompt: str, options: list[Any]) -> Any:
    """Calls the most cards that it can, and saves the highest for last."""
    return (
        options[: wanted(player.team, options)]
        if prompt.startswith(NUMBERS)
        else all_in(table, player, prompt, options)
    )


def one_up(table: Ball, player: Player, prompt: str, options: list[Any]) -> Any:
    """Like `all_in_low`, but passes over its very lowest cards, to lose the last round with them."""
    if prompt.startswith(NUMBERS):
        count = wanted(player.team, options)
        return options[: 2 * count][-count:]
    return all_in(table, player, prompt, options)


def ambush(table: Ball, player: Player, prompt: str, options: list[Any]) -> Any:
    """Throws away its lowest cards until a rival could run out, and then plays as many of its highest as it can."""
    rivals = [team for team in table.teams if team is not player.team]
    calls = sorted(card.calls for card in (*player.team.strengths, *(c for p in player.team.players for c in p.shown)))
    strike = min(len(held(team)) for team in rivals) <= sum(calls[-table.params.fielded :])
    if prompt.startswith(NUMBERS):
        count = wanted(player.team, options)
        return options[-count:] if strike else options[:count]
    return (all_in if strike else timid)(table, player, prompt, options)


def wanted(team: Team, hand: list[Piece]) -> int:
    return next(called(player) for player in team.players if hand[0].zone is player.hand)


BOTS = {"all-in": all_in, "all-in-low": all_in_low, "one-up": one_up, "timid": timid, "ambush": ambush}
