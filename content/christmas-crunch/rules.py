"""Christmas Crunch. Each call of `turn` plays one action, or moves the clock on."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from punchboard.playtest import Ask, Piece, Player, Space, Table, best

ACTIONS = ["Move", "Browse", "Wrap", "Give", "Party", "Snack", "Nap", "Use", "Wait"]
ENDINGS = ["Noon"]
NOTES = [
    "A turn in this report is one action, or one move of the clock.",
    "Bots gossip only by looking at taste cards: they do not hint, lie or agree to exchange presents.",
    "Feedback, greeting, tired and hungry tokens are counted rather than moved, and never run out.",
    "Bots remember every card that they have seen.",
]
PRESENTS = ("nice", "adequate")


@dataclass
class Shopper:
    standee: Piece
    tired: int = 0
    hungry: int = 0
    appreciated: int = 0
    disappointed: int = 0
    attended: tuple[Space, ...] = ()


@dataclass
class State:
    hour: int
    actions: int
    shoppers: dict[Player, Shopper]
    parties: dict[Space, str]
    """The times of those that have not closed yet, for a person playing in the terminal."""
    _opens: dict[Space, int]
    _closes: dict[Space, int]
    _host: dict[Space, Piece]
    _taste: dict[Space, Piece]
    _scarves: dict[Player, Piece]
    _met: list[Player] = field(default_factory=list)
    """Those whom the current player has just walked in on, and not yet given to."""
    _wrapper: dict[Piece, Piece] = field(default_factory=dict)
    """Round each present that a guest left on a swap table."""


Town = Table[State]


def start(table: Town) -> State:
    town, clock, rules = table.board("town"), table.board("clock"), table.params
    table.turn_cap = 2000
    shoppers = {each: Shopper(table.standees.where(name=each.character.top.name)[0]) for each in table.players}
    scarves = {each: each.scarves.top for each in table.players}
    town["home"].add(piece for each in table.players for piece in (shoppers[each].standee, scarves[each]))
    state = State(rules.first_hour, rules.actions, shoppers, {}, {}, {}, {}, {}, scarves)
    for host in table.hosts:
        place = town[host.place]
        time: Piece | Space = place if place.hours else place.where(component="schedules")[0]
        state._opens[place], state._closes[place] = time.start, time.start + time.hours
        state.parties[place] = f"{clock[time.start].name} to {clock[time.start + time.hours].name}"
        state._host[place], state._taste[place] = host, place.where(component="tastes")[0]
    return state


def turn(table: Town, ask: Ask) -> None:
    state, player = table.state, table.current
    if table.phase == "clock":
        move_clock(table)
        return
    prompt = f"It is {table.board('clock')[state.hour].name}. Take an action ({state.actions} left)"
    action, *what = ask(player, prompt, [*choices(table, player)])
    here, me = place_of(table, player), state.shoppers[player]
    match action:
        case "Move":
            state.actions -= cost(table, player, "move", here.distance(what[0]))
            arrive(table, player, what[0])
        case "Browse":
            state.actions -= cost(table, player, "browse", table.params.browse_cost[what[0]])
            browse(table, ask, player, what[0])
        case "Wrap":
            state.actions -= 1
            player.wrapped.add(what[0])
        case "Give":
            state.actions -= 1
            exchange(table, ask, player, *what)
        case "Party":
            state.actions = 0
            join_party(table, ask, player, *what)
        case "Snack":
            state.actions -= 1
            me.hungry -= 1
        case "Nap":
            state.actions -= cost(table, player, "nap", table.params.nap_cost)
            me.tired -= 1
        case "Use":
            use(table, ask, player, what[0])
        case "Wait":
            state.actions = 0
    if state.actions:
        table.next = player
    elif player is table.players[-1]:
        table.phase = "clock"
    else:
        state.actions, state._met = allowance(table, player.left), []


def choices(table: Town, player: Player) -> Iterator[tuple[Any, ...]]:
    state, rules, here = table.state, table.params, place_of(table, player)
    me, actions = state.shoppers[player], state.actions
    yield from (
        ("Move", place) for place in here.neighbors if cost(table, player, "move", here.distance(place)) <= actions
    )
    if is_selling(here, state.hour) and room(table, player) > 0:
        for deck in PRESENTS:
            if (
                deck in here.sells
                and table.zone(deck)
                and cost(table, player, "browse", rules.browse_cost[deck]) <= actions
            ):
                yield "Browse", deck
    if may_wrap(player, here) and has_paper(player):
        yield from (("Wrap", present) for present in player.hand)
    yield from (("Give", other, present) for other in state._met for present in player.wrapped)
    if here in state._host and state._opens[here] <= state.hour < state._closes[here] and here not in me.attended:
        posh = here.rule == "posh"
        yield from (("Party", present) for present in player.wrapped if present.component == "nice" or not posh)
        yield ("Party",)
    if me.hungry and here.snack:
        yield ("Snack",)
    if me.tired and may_nap(player, here) and cost(table, player, "nap", rules.nap_cost) <= actions:
        yield ("Nap",)
    for present in player.hand:
        idle = present.effect == "tape" and not (len(player.hand) > 1 and has_paper(player))
        if present.effect not in ("", "tiring") and not idle:
            yield "Use", present
    yield ("Wait",)


def place_of(table: Town, player: Player) -> Space:
    return table.state.shoppers[player].standee.space


def cost(table: Town, player: Player, action: str, usual: float) -> int:
    return int(min(usual, table.params.knack_cost) if player.character.top.knack == action else usual)


def may_wrap(player: Player, place: Space) -> bool:
    return bool(place.wrap or (place.sells and player.character.top.knack == "wrap"))


def may_nap(player: Player, place: Space) -> bool:
    return bool(place.nap or player.character.top.knack == "nap")


def is_selling(place: Space, hour: int) -> bool:
    return bool(place.sells) and not 0 < place.closes <= hour


def has_paper(player: Player) -> bool:
    return len(player.wrapped) < len(player.wrappers)


def room(table: Town, player: Player) -> int:
    most: int = table.params.armful + (table.params.big_coat if player.character.top.knack == "carry" else 0)
    return most - len(player.hand) - len(player.wrapped)


def allowance(table: Town, player: Player) -> int:
    me = table.state.shoppers[player]
    return int(max(table.params.fewest_actions, table.params.actions - me.tired - me.hungry))


def is_required(player: Player, place: Space) -> bool:
    return place.id in player.character.top.parties.split(", ")


def arrive(table: Town, player: Player, place: Space) -> None:
    place.add([table.state.shoppers[player].standee, table.state._scarves[player]])
    table.state._met = [other for other in player.others if place_of(table, other) is place]


def browse(table: Town, ask: Ask, player: Player, name: str) -> None:
    deck = table.zone(name)
    deck.deal(player.browsing, table.params.shelf)
    player.hand.add(ask(player, "Keep one of these presents", player.browsing))
    deck.add(player.browsing, under=True)


def feedback(table: Town, player: Player, appreciated: int = 0, disappointed: int = 0) -> None:
    me, rules = table.state.shoppers[player], table.params
    me.appreciated += appreciated
    me.disappointed += disappointed
    player.score = me.appreciated * rules.appreciated_points + me.disappointed * rules.disappointed_points
    if appreciated or disappointed:
        table.log("{} takes {} appreciated and {} disappointed", player, appreciated, disappointed)


def judge(table: Town, giver: Player, present: Piece, tastes: list[Piece], always_dislikes: str = "") -> None:
    matching = [taste for taste in tastes if taste.category == present.category]
    table.reveal([present, *matching])
    table.record(present, giver)
    likes = sum(taste.feeling == "Likes" for taste in matching)
    dislikes = len(matching) - likes + (present.category == always_dislikes)
    feedback(table, giver, likes + (present.component == "nice"), dislikes)


def player_unwraps(table: Town, player: Player, present: Piece, wrapper: Piece) -> None:
    assert isinstance(wrapper.owner, Player)
    judge(table, wrapper.owner, present, player.taste[:])
    player.hand.add(present)
    player.paper.add(wrapper)
    table.state.shoppers[player].tired += present.effect == "tiring"


def host_unwraps(table: Town, place: Space, present: Piece, wrapper: Piece) -> None:
    assert isinstance(wrapper.owner, Player)
    table.reveal(table.state._taste[place], to=wrapper.owner)
    judge(table, wrapper.owner, present, [table.state._taste[place]], table.state._host[place].dislikes)
    table.discard.add(present)
    wrapper.owner.wrappers.add(wrapper)


def exchange(table: Town, ask: Ask, player: Player, other: Player, present: Piece) -> None:
    table.state._met.remove(other)
    player_unwraps(table, other, present, player.wrappers.top)
    if (answer := ask(other, "Give a present in return?", [*other.wrapped, None])) is not None:
        table.record("Gave in return", other)
        player_unwraps(table, player, answer, other.wrappers.top)


def join_party(table: Town, ask: Ask, player: Player, present: Piece | None = None) -> None:
    state, rules, here = table.state, table.params, place_of(table, player)
    state.shoppers[player].attended += (here,)
    if present is None:
        table.record("Came empty-handed")
    else:
        feedback(table, player, rules.posh_welcome if here.rule == "posh" else rules.welcome)
        if here.rule == "swap":
            swap(table, ask, player, present)
        else:
            host_unwraps(table, here, present, player.wrappers.top)
        if here.rule == "thanks":
            table.adequate.deal(player.hand)
    for _ in range(rules.all_ears if player.character.top.knack == "gossip" else 1):
        gossip(table, ask, player)


def swap(table: Town, ask: Ask, player: Player, present: Piece) -> None:
    here, wrappers = place_of(table, player), table.state._wrapper
    offered = [(each, wrappers.get(each, "the host's")) for each in here if each.component in PRESENTS]
    taken, _ = ask(player, "Take a present from the swap table", offered)
    if taken in wrappers:
        player_unwraps(table, player, taken, wrappers.pop(taken))
    else:
        player.hand.add(taken)
    wrappers[present] = player.wrappers.top
    here.add(wrappers[present])
    here.add(present, face="down")


def gossip(table: Town, ask: Ask, player: Player) -> None:
    tastes: list[tuple[Piece | Player, Piece]] = [
        (table.state._host[at], card) for at, card in table.state._taste.items()
    ]
    tastes += [(other, card) for other in player.others for card in other.taste]
    if unknown := [(whose, card) for whose, card in tastes if not table.sees(player, card)]:
        table.reveal(ask(player, "Gossip: look at which taste card?", unknown)[1], to=player)


def use(table: Town, ask: Ask, player: Player, present: Piece) -> None:
    here = place_of(table, player)
    table.discard.add(present)
    table.record(present)
    company = [each for each in table.state.shoppers.values() if each.standee.zone is here]
    match present.effect:
        case "feed":
            for each in company:
                each.hungry = max(0, each.hungry - 1)
        case "wake":
            for each in company:
                each.tired = max(0, each.tired - 1)
        case "hurry":
            table.state.actions += table.params.hurry
        case "ride":
            arrive(table, player, ask(player, "Ride to", here.neighbors))
        case "tape":
            player.wrapped.add(ask(player, "Wrap which present?", player.hand))
        case "gossip":
            gossip(table, ask, player)


def move_clock(table: Town) -> None:
    state = table.state
    state.hour += 1
    hour = table.board("clock")[state.hour]
    table.log("it is {}", hour)
    for place, closes in state._closes.items():
        if closes == state.hour:
            close_party(table, place)
    if state.hour == table.params.last_hour:
        finish(table)
    for me in state.shoppers.values():
        me.tired += hour.token == "tired"
        me.hungry += hour.token == "hungry"
    table.phase, table.next = "", table.players[0]
    state.actions, state._met = allowance(table, table.next), []


def close_party(table: Town, place: Space) -> None:
    del table.state.parties[place]
    for present in place:
        if present in table.state._wrapper:
            host_unwraps(table, place, present, table.state._wrapper.pop(present))
        elif present.component in PRESENTS:
            table.discard.add(present)
    for player, me in table.state.shoppers.items():
        if is_required(player, place) and place not in me.attended:
            table.record("Missed a required party", player)
            feedback(table, player, disappointed=table.params.missed_tokens)


def generosity(player: Player, other: Player) -> int:
    """How many more presents the first gave the second than came back."""
    return sum(each.owner is player for each in other.paper[:]) - sum(each.owner is other for each in player.paper[:])


def finish(table: Town) -> None:
    for player in table.players:
        outgiven = sum(generosity(player, other) > 0 for other in player.others)
        feedback(table, player, outgiven * table.params.generous_tokens)
        table.record(player.character.top, player)
    table.end("Noon", best(table.players, lambda each: (each.score, -table.state.shoppers[each].disappointed)))


# For the bots only. The weights are guesses, in points.


def evaluate(table: Town, player: Player) -> float:
    state, rules = table.state, table.params
    me, here, rate = state.shoppers[player], place_of(table, player), allowance(table, player)
    # When this player next acts, and with how many actions.
    acting = table.current is player and table.phase != "clock"
    hour = state.hour + (table.phase == "clock" or player.number < table.current.number)
    actions = state.actions if acting else rate
    if state.hour == rules.last_hour:
        return player.score
    ahead = min(1.0, (actions + rate * (rules.last_hour - hour - 1)) / 16)
    worth, errands = player.score - 1.2 * ahead * (me.tired + me.hungry), [0.0]

    def errand(gain: float, places: Iterator[Space]) -> None:
        errands.append(gain * 0.6 * 0.75 ** min(map(here.distance, places), default=99))

    wanted: list[Piece] = []
    for place, closes in state._closes.items():
        if place in me.attended or closes <= state.hour:
            continue
        required = rules.missed_tokens * -rules.disappointed_points * is_required(player, place)
        steps = here.distance(place)
        spare = actions + rate * (closes - hour - 1) - steps - 1 if closes > hour else -1
        worth -= required
        if spare >= 0:
            worth += (required + (2.2 if player.wrapped else 0.6)) * (0.45 - 0.4 / (1 + spare / 2))
            worth += required * 0.25 + 0.02 * table.sees(player, state._taste[place])
            if player.wrapped and state._opens[place] <= hour + (steps + 2) // rate:
                errand(1.2, iter([place]))
            if table.sees(player, state._taste[place]):
                wanted.append(state._taste[place])
    for other in player.others:
        lead = generosity(player, other)
        worth += rules.generous_tokens * (0.75 * (lead > 0) - 0.25 * (lead < 0)) + 0.1 * max(-3, min(3, lead))
        wanted += [taste for taste in other.taste[:] if table.sees(player, taste)]
        if player.wrapped and lead <= 0 and other not in state._met:
            errand(0.7, iter([place_of(table, other)]))
    for zone, base in (player.hand, 0.25), (player.wrapped, 0.55):
        for present in zone[:]:
            fit = sum(0.2 if t.feeling == "Likes" else -0.1 for t in wanted if t.category == present.category)
            worth += ahead**0.5 * (base + 0.35 * (present.component == "nice") + min(fit, 0.3))
    worth += ahead * 0.4 * min(2, len(player.wrappers))
    worth += 0.6 * sum(wrapper.owner is player for wrapper in state._wrapper.values())
    places = table.board("town").spaces
    if player.hand and has_paper(player):
        errand(0.3 * len(player.hand) * ahead, (each for each in places if may_wrap(player, each)))
    if (space := room(table, player)) > 0:
        deck = "nice" if table.nice and any("nice" in p.sells and is_selling(p, hour) for p in places) else "adequate"
        gain = (0.3 if deck == "nice" else 0.15) * min(space, 3) * ahead
        errand(gain, (each for each in places if deck in each.sells and is_selling(each, hour)))
    if me.hungry:
        errand(1.2 * ahead, (each for each in places if each.snack))
    if me.tired:
        errand(1.2 * ahead, (each for each in places if may_nap(player, each)))
    # Actions that are left count for a little, so that a bot shops and wraps before it ends its turn.
    return float(worth + max(errands) + 0.01 * (actions + rate * (rules.last_hour - hour - 1)) / rate)
