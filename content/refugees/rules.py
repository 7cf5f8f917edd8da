"""Refugees, for bots: move one space, take one action, and be the first with an empty home."""

from dataclasses import dataclass, field
from typing import Any

from punchboard.playtest import Ask, Piece, Player, Table, Zone, best

ACTIONS = ["Give", "Draw Offence", "Draw Defence", "Play Offence", "Play Defence", "Pass"]
ENDINGS = ["Home emptied", "Last round"]
NOTES = [
    "Bots make no deals: they never agree to spare each other's homes, or to hold back the leader together.",
    "Caps, closures and the round are kept as numbers, so their markers never move.",
]


@dataclass
class State:
    """A place is known by its card, which lies on the map under its refugees."""

    avatars: dict[Player, Piece]
    caps: dict[Piece, int]
    closures: dict[tuple[Piece, Player], int] = field(default_factory=dict)
    """The turns for which a player has still closed a country."""
    round: int = 1
    _homes: dict[Player, Piece] = field(default_factory=dict)
    _roads: dict[Piece, tuple[Piece, ...]] = field(default_factory=dict)
    _standees: dict[Player, Piece] = field(default_factory=dict)


Game = Table[State]


def start(table: Game) -> State:
    roads = {space[-1]: tuple(other[-1] for other in space.neighbors if other) for space in table.board("map") if space}
    homes = {place.owner: place for place in roads if isinstance(place.owner, Player)}
    caps = {place: table.params.home_cap if place.owner else place.cap for place in roads if place.component != "un"}
    table.turn_cap = table.params.rounds * len(table.players) + 1
    standees = {player: home.space.where(component="avatars")[0] for player, home in homes.items()}
    return State(dict(homes), caps, _homes=homes, _roads=roads, _standees=standees)


# The map


def refugees(country: Piece) -> int:
    return len(country.space.where(component="refugees"))


def send(country: Piece, to: Zone, most: int) -> None:
    to.add(country.space.where(component="refugees")[:most])


def stand(table: Game, player: Player, place: Piece) -> None:
    table.state.avatars[player] = place
    place.space.add(table.state._standees[player])


def room(table: Game, player: Player, country: Piece) -> int:
    """How many refugees this player may add: none, where a rival has closed the country."""
    if any(place is country and closer is not player for place, closer in table.state.closures):
        return 0
    return table.state.caps[country] - refugees(country)


def adjacent(table: Game, place: Piece) -> list[Piece]:
    """Countries only, so never the U.N."""
    return [other for other in table.state._roads[place] if other in table.state.caps]


def in_reach(table: Game, card: Piece, place: Piece) -> list[Piece]:
    if card.reach == "any":
        return list(table.state.caps)
    if card.reach == "home":
        return [place]
    nearby = [place, *adjacent(table, place)]
    return [country for country in nearby if not (country.owner and card.reach.endswith("neutral"))]


# The cards


def cap_after(table: Game, card: Piece, country: Piece) -> int:
    cap, params = table.state.caps[country], table.params
    if card.effect == "lower":
        return int(max(cap - card.amount, refugees(country), params.lowest_cap))
    return int(min(cap + card.amount, params.highest_home_cap if country.owner else params.highest_neutral_cap))


def destinations(table: Game, player: Player, country: Piece) -> list[Piece]:
    return [other for other in adjacent(table, country) if room(table, player, other)]


def visitors(table: Game, player: Player, country: Piece) -> list[Player]:
    return [rival for rival in player.others if table.state.avatars[rival] is country]


def changes(table: Game, player: Player, card: Piece, country: Piece) -> bool:
    """Whether the card would do anything to this country."""
    state = table.state
    match card.effect:
        case "resettle":
            return refugees(country) > 0
        case "move":
            return refugees(country) > 0 and bool(destinations(table, player, country))
        case "close":
            return True
        case "recall":
            return bool(visitors(table, player, country))
        case "reopen" if any(place is country for place, _ in state.closures):
            return True
    return cap_after(table, card, country) != state.caps[country]


def targets(table: Game, player: Player, card: Piece, place: Piece) -> list[Piece]:
    return [country for country in in_reach(table, card, place) if changes(table, player, card, country)]


def affect(table: Game, ask: Ask, player: Player, card: Piece, country: Piece) -> None:
    state = table.state
    match card.effect:
        case "resettle":
            send(country, table.resettled, card.amount)
        case "move":
            there = ask(player, "Move the refugees to", destinations(table, player, country))
            send(country, there.space, min(card.amount, room(table, player, there)))
        case "close":
            state.closures[country, player] = card.amount
        case "recall":
            for rival in visitors(table, player, country):
                stand(table, rival, state._homes[rival])
                table.offence_discards.add([held for held in rival.hand if held.component == "offence"])
        case "raise" | "lower":
            state.caps[country] = cap_after(table, card, country)
        case "reopen":
            state.caps[country] = cap_after(table, card, country)
            state.closures = {key: left for key, left in state.closures.items() if key[0] is not country}


def discard(table: Game, card: Piece) -> None:
    table.zone(f"{card.component}_discards").add(card)


def play(table: Game, ask: Ask, player: Player, card: Piece) -> None:
    state = table.state
    countries = targets(table, player, card, state.avatars[player])
    discard(table, card)
    table.record(card)
    if countries and not card.reach.startswith("each"):
        countries = [ask(player, f"{card.name}: choose a country", countries)]
    if card.effect == "close":
        state.closures = {key: left for key, left in state.closures.items() if key[1] is not player}
    for country in countries:
        affect(table, ask, player, card, country)
    if card.component == "defence":
        send(state._homes[player], table.resettled, card.resettles)


def draw(table: Game, ask: Ask, player: Player, name: str) -> None:
    deck = table.zone(name)
    if not deck:
        deck.add(table.zone(f"{name}_discards"))
        deck.shuffle()
    deck.deal(player.hand)
    if len(player.hand) > table.params.hand_limit:
        discard(table, ask(player, "Discard a card", player.hand))


# A turn


def actions(table: Game, player: Player, place: Piece) -> list[tuple[Any, ...]]:
    """What the player could do after moving here."""
    if place.component == "un":
        return [("Draw Offence", place), ("Pass", place)]
    found: list[tuple[Any, ...]] = []
    if place.owner is player:
        found.append(("Draw Defence", place))
    elif room(table, player, place):
        found.append(("Give", place))
    deck = "defence" if place.owner is player else "offence"
    for card in {card.name: card for card in player.hand if card.component == deck}.values():
        if deck == "defence" or targets(table, player, card, place):
            found.append((f"Play {deck.title()}", place, card))
    return [*found, ("Pass", place)]


def turn(table: Game, ask: Ask) -> None:
    state, player = table.state, table.current
    closures = {key: left - (key[1] is player) for key, left in state.closures.items()}
    state.closures = {key: left for key, left in closures.items() if left}

    options = [action for place in state._roads[state.avatars[player]] for action in actions(table, player, place)]
    action, place, *cards = ask(player, "Where do you go, and what do you do there?", options)
    stand(table, player, place)
    if action == "Give":
        send(state._homes[player], place.space, 1)
    elif action.startswith("Draw"):
        draw(table, ask, player, "defence" if place.owner else "offence")
    elif cards:
        play(table, ask, player, cards[0])

    for owner, home in state._homes.items():
        owner.score = table.params.home_refugees - refugees(home)
    for owner, home in state._homes.items():
        if not refugees(home):
            table.end("Home emptied", owner)
    if player is table.players[-1]:
        if state.round == table.params.rounds:
            table.end("Last round", best(table.players, lambda p: (p.score, state.caps[state._homes[p]])))
        state.round += 1


# For the bots


def can_give(table: Game, player: Player) -> bool:
    steps = adjacent(table, table.state.avatars[player])
    return any(room(table, player, country) for country in steps if country.owner is not player)


def evaluate(table: Game, player: Player) -> float:
    """Refugees placed, room to give into, cards in hand, and a home that rivals cannot refill."""
    state, rivals = table.state, player.others
    home = state._homes[player]
    exposed = min(state.caps[home] - refugees(home), 6)
    worth = player.score - 0.3 * state.caps[home] + 0.2 * can_give(table, player)
    # Room in a rival's home counts too, or bots would hand the same refugees to and fro for ever.
    worth += 0.5 * sum(room(table, player, country) for country in state.caps if country is not home)
    offence = sum(card.component == "offence" for card in player.hand)
    defence = sum(card.resettles for card in player.hand if card.component == "defence")
    worth += 0.55 * offence**0.7 + 0.45 * defence**0.7
    worth += 0.1 * min(exposed, 3) * state.closures.get((home, player), 0)
    # At the U.N., a full hand of useless cards can be changed.
    worth += 0.1 * (state.avatars[player] not in state.caps)
    worth -= 0.6 * max(0, 4 - min(refugees(state._homes[rival]) for rival in rivals))
    worth -= 0.5 * sum(can_give(table, rival) + len(rival.hand) for rival in rivals) / len(rivals)
    return float(worth)
