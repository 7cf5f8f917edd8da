"""Station Theta as its rulebook states it, a small step to a turn. What guides the bots comes last."""

from dataclasses import dataclass, field
from typing import Any

from punchboard.playtest import Ask, Piece, Player, Space, Table, Zone

ACTIONS = ["Disable / Repair Craft", "Fuel Craft", "Launch Craft", "Blood Test", "Torch", "Siphon Craft", "Explore"]
ACTIONS += ["Raise / Lower Mast", "Call for Rescue", "Traded", "Assimilated", "Havoc", "Torched in error"]
ENDINGS = ["Clean rescue", "Infected rescue", "Launch", "Storm"]
NOTES = [
    "Table talk is modelled as one public claim after each look in a bag, true or false as the bot likes. All bots "
    "share one suspicion figure for each player, moved only by those claims, trades and torchings.",
    "Bots do not plan together, persuade, remember whom they infected, or read anything into votes and plays. The win "
    "rates of Humans and Aliens are therefore weak evidence of how people will fare.",
]
HUMAN, ALIEN = "Human", "Alien"
LOYALTY = 40  # what staying Human is worth to a bot, while there is time to torch the carriers and call


@dataclass
class State:
    rounds_left: int
    watch: Player
    _suspicion: dict[Player, float]
    _locations: tuple[Space, ...]
    _actions: tuple[Space, ...]
    craft: str = "working"
    tank: str = "empty"
    mast: str = "down"
    rescue_called: bool = False
    _shed: int = 0  # Alien tokens that all have seen leave a bag, by torching or in a stack
    torched: list[Player] = field(default_factory=list)
    sealed: list[Space] = field(default_factory=list)
    traded: list[Player] = field(default_factory=list)
    resolvers: list[Player] = field(default_factory=list)
    votes: dict[Player, Player | None] = field(default_factory=dict)
    _accusers: dict[Player, Player] = field(default_factory=dict)
    _queue: list[Player] = field(default_factory=list)
    _played: int = 0
    _place: int = 0
    _pending: list[Space] = field(default_factory=list)  # the opened location's actions, still to be judged
    _extra: str = ""  # the resolver's extra token, until it is spent
    _may_skip: bool = False


Station = Table[State]


def start(table: Station) -> State:
    for player in table.players:
        player.role = ALIEN if aliens_in(player.bag) else HUMAN
    table.reveal(table.removed)
    spaces = [space for space in table.board("station") if space.region == "map"]
    table.phase, table.turn_cap = "Draw", 3000
    locations, actions = tuple(each for each in spaces if each.order), tuple(each for each in spaces if each.step)
    return State(table.params.rounds, table.current, dict.fromkeys(table.players, 1.0), locations, actions)


def turn(table: Station, ask: Ask) -> None:
    table.next = table.current
    PHASES[table.phase](table, ask, table.current)


def aliens_in(tokens: Zone | list[Piece]) -> list[Piece]:
    return [token for token in tokens[:] if token.name == ALIEN]


def from_watch(table: Station) -> list[Player]:
    return [table.state.watch, *table.state.watch.others]


def crew(table: Station) -> list[Player]:
    return [player for player in from_watch(table) if player not in table.state.torched]


def here(table: Station) -> Space:
    return table.state._locations[table.state._place]


def unsealed(table: Station) -> list[Space]:
    return [place for place in table.state._locations if place not in table.state.sealed]


def go_round(table: Station, phase: str, players: list[Player]) -> None:
    table.phase, table.next, table.state._queue = phase, players[0], players[1:]


def pass_on(table: Station) -> bool:
    """False once everyone has had their go."""
    if not table.state._queue:
        return False
    table.next = table.state._queue.pop(0)
    return True


def to_main_bag(table: Station, tokens: list[Piece]) -> None:
    table.tokens.add(tokens)
    table.tokens.shuffle()


def assimilate(table: Station, player: Player) -> None:
    if player.role == HUMAN:
        player.role = ALIEN
        table.record("Assimilated")


def draw(table: Station, ask: Ask, player: Player) -> None:
    for each in table.players:
        each.bag.shuffle()
        each.bag.deal(each.hand, table.params.hand_size)
    table.state.traded, table.state.resolvers = [], []
    go_round(table, "Trade", crew(table))


def offers(table: Station, player: Player) -> list[Piece]:
    spare = len(aliens_in(player.hand)) >= table.params.aliens_to_give
    return [token for token in player.hand if spare or token.name != ALIEN]


def trade(table: Station, ask: Ask, player: Player) -> None:
    """Those with nothing to give are asked too, so that onlookers cannot tell them from those who would rather not."""
    state = table.state
    free = [other for other in crew(table) if other not in state.traded and other.hand]
    others = [other for other in free if other is not player and offers(table, player)]
    partner = ask(player, "Offer a trade to whom?", [None, *others]) if player in free else None
    replies = ["Refuse", "Accept"] if partner and offers(table, partner) else ["Refuse"]
    if partner and ask(partner, f"Trade with {player}?", replies) == "Accept":
        gifts = ask.together([player, partner], lambda who: ask(who, "Give a token", offers(table, who), secret=True))
        for receiver, token in (partner, gifts[player]), (player, gifts[partner]):
            receiver.hand.add(token)
            if token.name == ALIEN:
                assimilate(table, receiver)
        table.record("Traded")
        state.traded += [player, partner]
        state._suspicion[player] = state._suspicion[partner] = max(state._suspicion[player], state._suspicion[partner])
    if not pass_on(table):
        go_round(table, "Play", from_watch(table))


def placements(tokens: list[Piece], places: list[Space]) -> list[tuple[Any, ...]]:
    return [("Pass",), *(("Put", token, to) for token in {one.name: one for one in tokens}.values() for to in places)]


def play(table: Station, ask: Ask, player: Player) -> None:
    state, torched = table.state, player in table.state.torched
    if move := ask(player, "Play a token", placements(player.hand[:], unsealed(table)))[1:]:
        move[1].add(move[0], face="up" if torched else "down")
        state._played += 1
        if player.hand and state._played < (table.params.torched_limit if torched else table.params.play_limit):
            return
    player.bag.add(player.hand)
    state._played = 0
    if not pass_on(table):
        table.phase = "Rations"


def ration(table: Station, player: Player, count: int) -> None:
    """Alien tokens that come up go back, so this is the first so many others."""
    found = [token for token in table.tokens[:] if token.name != ALIEN][:count]
    table.reveal(found)
    player.bag.add(found)


def rations(table: Station, ask: Ask, player: Player) -> None:
    for each in from_watch(table):
        ration(table, each, table.params.rations + table.params.trade_rations * (each in table.state.traded))
    table.tokens.shuffle()
    table.phase, table.state._place = "Next location", -1


def next_location(table: Station, ask: Ask, player: Player) -> None:
    state = table.state
    state.votes, state._place, state._extra = {}, state._place + 1, ""
    if state._place == len(state._locations):
        end_round(table)
    elif here(table) in state.sealed:
        state.sealed.remove(here(table))
    elif any(each not in state.resolvers for each in crew(table)):
        table.log("Who resolves {}?", here(table))
        go_round(table, "Vote", crew(table))


def vote(table: Station, ask: Ask, player: Player) -> None:
    state = table.state
    names: list[Player | None] = [each for each in crew(table) if each not in state.resolvers]
    if len(names) < sum(place.order >= here(table).order for place in unsealed(table)):
        names.append(None)
    state.votes[player] = ask(player, f"Who resolves {here(table).name}?", names)
    if not pass_on(table):
        cast = list(state.votes.values())
        elected = max(cast, key=cast.count)  # of those that tie, the first named
        state.resolvers += [elected] if elected else []
        table.phase, table.next = ("Open", elected) if elected else ("Next location", player)


def open_stack(table: Station, ask: Ask, player: Player) -> None:
    place, job, table.phase = here(table), player.profession.top, "Explore"
    if place and ask(player, f"Open the stack at {place.name}?", ["Open", "Leave"]) == "Open":
        table.phase, table.state._extra, table.state._may_skip = "Inspect", job.free, job.name == "Commander"
        place.shuffle()


def inspect(table: Station, ask: Ask, player: Player) -> None:
    """Stack and bag go out of sight together, so that onlookers see the same moves whether or not an Alien is kept."""
    state, place = table.state, here(table)
    stack, own = place[:], player.bag[:]
    player.hand.add(stack + own)
    player.hand.shuffle()
    found = aliens_in(stack)
    stack = [token for token in stack if token not in found]
    if kept := bool(found) and keeps(table, ask, player):
        spare = [token for token in own if token.name != ALIEN]
        stack += ask.some(player, "Replace the Alien tokens from your bag", spare, len(found), secret=True)
    place.add(sorted(stack, key=lambda token: token.name), face="up")
    if found and not kept:
        state._shed += len(found)
        havoc(table, ask, player, found)
    player.bag.add(player.hand)
    state._pending = [action for action in state._actions if action.location == place.name and action.tokens]
    next_action(table)


def keeps(table: Station, ask: Ask, player: Player) -> bool:
    kept = ask(player, "You find an Alien token. Reveal it, or keep it?", ["Reveal", "Keep"], secret=True) == "Keep"
    if kept:
        assimilate(table, player)
    return kept


def havoc(table: Station, ask: Ask, player: Player, found: list[Piece]) -> None:
    table.reveal(found)
    if player.profession.top.name == "Xenobiologist":
        table.removed.add(found, face="up")
        return
    struck = ask(player, "Which location does the havoc seal?", unsealed(table))
    to_main_bag(table, found + struck[:])
    table.state.sealed.append(struck)
    table.record("Havoc")


def possible(table: Station, action: Space) -> bool:
    state, full = table.state, table.state.tank == "full"
    needs = {"fuel": not full, "launch": full and state.craft == "working", "siphon": full}
    needs |= {"rescue": state.mast == "up", "torch": len(state.torched) < len(table.players) - 1}
    return needs.get(action.id, True)


def funds(table: Station) -> list[str]:
    return [token.name for token in here(table)[:]] + [table.state._extra] * bool(table.state._extra)


def complete(table: Station, action: Space) -> bool:
    names = funds(table)
    return bool(names.count(action.of) >= action.least and len(names) >= action.tokens and possible(table, action))


def next_action(table: Station) -> None:
    pending = table.state._pending
    while pending and not complete(table, pending[0]):
        del pending[0]
    table.phase = "Next location" if here(table) in table.state.sealed else "Act" if pending else "Explore"


def act(table: Station, ask: Ask, player: Player) -> None:
    state, action = table.state, table.state._pending.pop(0)
    if state._may_skip and ask(player, f"Skip {action.name}?", ["Go ahead", "Skip"]) == "Skip":
        state._may_skip = False
    else:
        pay(table, ask, player, action)
        carry_out(table, ask, player, action)
    next_action(table)


def pay(table: Station, ask: Ask, player: Player, action: Space) -> None:
    state, spare = table.state, sorted(funds(table), key=lambda name: (name != action.of, name))[action.least :]
    rest = ask.some(player, f"Pay the rest of the price of {action.name}", spare, action.tokens - action.least)
    price = [action.of] * action.least + rest
    if state._extra in price:
        price.remove(state._extra)
        state._extra = ""
    kinds = dict.fromkeys(price)
    to_main_bag(table, [token for name in kinds for token in here(table).where(name=name)[: price.count(name)]])


def carry_out(table: Station, ask: Ask, player: Player, action: Space) -> None:
    state = table.state
    table.record(action.name)
    match action.id:
        case "repair":
            state.craft = ask(player, "Set the craft to", ["disabled", "working"])
        case "fuel" | "siphon":
            state.tank = "full" if action.id == "fuel" else "empty"
        case "launch":
            finish(table, "Launch", ALIEN)
        case "test":
            count = table.params.tests + table.params.doctor_tests * (player.profession.top.name == "Doctor")
            for subject in ask.some(player, "Whose bags do you test?", player.others, count):
                look(table, ask, player, subject, subject.bag[:])
        case "torch":
            torch(table, ask(player, "Torch whom?", [other for other in crew(table) if other is not player]))
        case "mast":
            state.mast = ask(player, "Set the mast to", ["up", "down"])
        case "rescue":
            state.rescue_called = True


def look(table: Station, ask: Ask, player: Player, subject: Player, tokens: list[Piece]) -> None:
    table.reveal(tokens, to=player)
    suspicion = table.state._suspicion
    if ask(player, f"Tell the table that {subject} is", ["clean", "infected"]) == "infected":
        suspicion[subject] = (suspicion[subject] + 2) * len(table.players)
        table.state._accusers[subject] = player
        suspicion[player] *= 1.5
    else:
        suspicion[subject] *= 1 - 0.9 * len(tokens) / max(1, len(subject.bag))


def torch(table: Station, victim: Player) -> None:
    state = table.state
    table.reveal(victim.bag)
    state.torched.append(victim)
    if burnt := aliens_in(victim.bag):
        table.removed.add(burnt, face="up")
        victim.reveal_role()
        state._shed += len(burnt)
    else:
        advance_storm(table, table.params.panic)
        table.record("Torched in error")
        if accuser := state._accusers.get(victim):
            state._suspicion[accuser] = state._suspicion[victim]


def explore(table: Station, ask: Ask, player: Player) -> None:
    state, place, job = table.state, here(table), player.profession.top.name
    count = sum(action.draw for action in state._actions if action.location == place.name)
    table.phase = "Finish"
    if count and table.tokens and ask(player, "Explore?", ["Explore", "Stay"]) == "Explore":
        drawn = table.tokens.deal(player.hand, count + table.params.geologist_draw * (job == "Geologist"))
        if (found := aliens_in(drawn)) and not keeps(table, ask, player):
            havoc(table, ask, player, found)
        player.bag.add(player.hand)
    if place in state.sealed:
        table.phase = "Next location"


def finish_location(table: Station, ask: Ask, player: Player) -> None:
    place, table.phase = here(table), "Next location"
    match player.profession.top.name:
        case "Security Chief":
            if subject := ask(player, "Pat down whom?", [None, *(other for other in player.others if other.bag)]):
                look(table, ask, player, subject, [table.random.choice(subject.bag)])
        case "Cook":
            for diner in player, ask(player, "Share a meal with whom?", player.others):
                ration(table, diner, table.params.meal)
            table.tokens.shuffle()
        case "Quartermaster":
            shown = [token for token in place if all(table.sees(each, token) for each in table.players)]
            moves = placements(shown, [to for to in unsealed(table) if to is not place])
            if move := ask(player, "Move a face-up token to another location?", moves)[1:]:
                move[1].add(move[0], face="up")


def advance_storm(table: Station, steps: int) -> None:
    table.state.rounds_left -= steps
    track, left = [space for space in table.board("station") if space.region == "track"], table.state.rounds_left
    (track[-left] if left > 0 else table.markers).add([marker for space in track for marker in space])


def end_round(table: Station) -> None:
    state = table.state
    if state.rescue_called:
        if any(aliens_in(player.bag) for player in table.players):
            finish(table, "Infected rescue", ALIEN)
        finish(table, "Clean rescue", HUMAN)
    advance_storm(table, 1)
    if state.rounds_left <= 0:
        finish(table, "Storm", ALIEN)
    holder = state.watch
    state.watch = next(player for player in (*holder.others, holder) if player not in state.torched)
    state.watch.zone("watch").add(holder.zone("watch"))
    table.phase = "Draw"


def finish(table: Station, ending: str, side: str) -> None:
    table.end(ending, [player for player in table.players if player.role == side])


PHASES = {"Draw": draw, "Trade": trade, "Play": play, "Rations": rations, "Next location": next_location, "Vote": vote}
PHASES |= {"Open": open_stack, "Inspect": inspect, "Act": act, "Explore": explore, "Finish": finish_location}


def imagine(table: Station, player: Player) -> None:
    """Guess the uncaught Aliens by suspicion, then trade unseen tokens with the main bag to match the guess."""
    state, doubt = table.state, {}
    for other in player.others:
        held = other.bag[:] + other.hand[:]
        if other not in state.torched:
            seen = [token for token in held if table.sees(player, token)]
            other.role = ALIEN if aliens_in(seen) else HUMAN
            if other.role == HUMAN and len(seen) < len(held) and state._suspicion[other] > 0.15:
                doubt[other] = state._suspicion[other]
    accused = any(weight > len(table.players) for weight in doubt.values())
    at_large = max(table.params.starting_aliens - state._shed // table.params.alien_tokens, accused)
    for _ in range(min(at_large - sum(each.role == ALIEN for each in crew(table)), len(doubt))):
        suspect = table.random.choices(list(doubt), list(doubt.values()))[0]
        suspect.role = ALIEN
        del doubt[suspect]
    for other in player.others:
        held, wanted = other.bag[:] + other.hand[:], other.role == ALIEN and other not in state.torched
        if wanted != bool(aliens_in(held)):
            wrong = [token for token in held if not table.sees(player, token) and (token.name == ALIEN) != wanted]
            right = (token for token in table.tokens[::-1] if (token.name == ALIEN) == wanted)
            for token, swap in zip(wrong[:1] if wanted else wrong, right, strict=False):
                token.zone.add(swap)
                table.tokens.add(token, under=True)


def evaluate(table: Station, player: Player) -> float:
    """The Humans' prospects, which an Alien wants low, and a little for the player's own tokens and vote."""
    state, standing = table.state, crew(table)
    carriers = [each for each in standing if aliens_in(each.bag) or aliens_in(each.hand)]
    doubt = sum(state._suspicion[each] for each in standing)
    exposure = sum(state._suspicion[each] for each in carriers) / doubt
    grounded, call = state.craft == "disabled", not carriers or state.rounds_left <= 3
    wish = {
        "repair": 0 if grounded else 0.4 if state.tank == "empty" else 1,
        "fuel": -0.7 if state.tank == "empty" else 0,
        "launch": -2 if possible(table, state._actions[2]) else -0.4,
        "siphon": 0.6 * (state.tank == "full" and not grounded),
        "test": 1.2 * (1 - exposure) if carriers else 0,
        "torch": 3 * (exposure - 0.4) if carriers else -0.5,
        "mast": 0 if state.mast == "up" else 2 if call else 1,
        "rescue": (2 if call else -1) * (1 if state.mast == "up" else 0.3),
    }
    humans = 0.2 * state.rounds_left - 4 * len(carriers) - 3 * bool(carriers) + 1.5 * exposure
    humans += 1.5 * grounded - 1.5 * (state.tank == "full") + (state.mast == "up") * (4 if call else 2)
    humans += state.rescue_called * (-20 if carriers else 20)
    stacks = {place.name: [token.name for token in place[:]] for place in state._locations}
    worth = dict.fromkeys(stacks, 0.0)
    for action in state._actions:
        if action.tokens and (names := stacks[action.location]):
            named = min(names.count(action.of), action.least)
            paid = (named + min(len(names) - named, action.tokens - action.least) / 2) / action.tokens
            opened = table.phase in ("Inspect", "Act") and action.location == here(table).name
            worth[action.location] += wish[action.id] * (paid**1.5 + (opened and complete(table, action)))
    humans += sum(worth.values()) - 0.2 * sum(names.count(ALIEN) for names in stacks.values())
    own = 0.04 * (len(player.bag) + len(player.hand))
    if table.phase in ("Trade", "Play") and player in state.traded:
        own += 0.04 - 0.5 * (player.role == HUMAN) * state._suspicion[player] * len(carriers) / len(standing)
    if player in state.votes:
        choice, better = state.votes[player], [each > worth[here(table).name] for each in worth.values()]
        spared = sum(better[state._place :]) >= len(standing) - len(state.resolvers)
        trust = 3 * spared - 1 if choice is None else 1 - (choice is not player) * state._suspicion[choice] / doubt
        own += 0.02 * (trust + 0.3 * list(state.votes.values()).count(choice))
    hope = state.rounds_left > len(carriers) + (state.mast == "down") and 2 * len(carriers) <= len(standing)
    return float(own + (humans + LOYALTY * hope if player.role == HUMAN else -humans))
