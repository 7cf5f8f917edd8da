"""Rummy Runner, in the order of its rulebook."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations
from operator import attrgetter
from typing import Any

from punchboard.playtest import Ask, Piece, Player, Space, Table, best

ACTIONS = ["Draw", "Pick up", "Gift draw", "Trade", "2 for 1", "Lay a trick", "Add to a trick", "Gift", "Burn"]
ENDINGS = ["Finish line", "Deck ran out"]
NOTES = [
    "Seat 1 is the player on the dealer's left.",
    "The optional 2 for 1 is allowed unless two_for_one is false.",
    "Greedy bots look no further than their own turn, and expect a rival in a trade to pass back any cards.",
]

Trick = tuple[Piece, ...]
"""Lowest card first."""

by_rank = attrgetter("rank")


@dataclass
class State:
    tricks: list[Trick] = field(default_factory=list)
    """Each with all that was added to it, in front of whomever those cards lie."""
    turns_without_a_draw: int = 0
    _openings: int = 0
    _runners: dict[Player, Piece] = field(default_factory=dict)
    _track: tuple[Space, ...] = ()
    _snail: list[Piece] = field(default_factory=list)


Race = Table[State]


def start(table: Race) -> State:
    track = table.board("track").spaces
    runners = {runner.owner: runner for runner in track[0] if isinstance(runner.owner, Player)}
    snail = list(table.snail)
    track[0].add(snail)
    return State(_runners=runners, _track=track, _snail=snail)


def turn(table: Race, ask: Ask) -> None:
    player = table.current
    get_cards(table, ask, player)
    if player.hand:
        play(table, ask, player)
    if player.hand:
        table.discard.add(ask(player, "Discard", player.hand))
    else:
        table.record("Could not discard")
        run_back(table, player, table.params.no_discard_steps)


# Getting cards


def get_cards(table: Race, ask: Ask, player: Player) -> None:
    hand, params, state = player.hand, table.params, table.state
    options = ["Draw", "Gift draw"] if hand else ["Draw"]
    if state.turns_without_a_draw < params.idle_rounds * len(table.players):
        if table.discard:
            options.append("Pick up")
        if hand:
            options.append("Trade")
        if params.two_for_one and len(hand) >= params.steal_price and any(rival.hand for rival in player.others):
            options.append("2 for 1")
    else:
        table.record("No dawdling")

    action = ask(player, "Get cards", options)
    move_snail(table, 0 if action in ("Draw", "Gift draw") else state.turns_without_a_draw + 1)
    if action == "Draw":
        draw(table, player, 1)
    elif action == "Gift draw":
        draw(table, player, params.gift_draw[give(table, ask, player).band])
    elif action == "Pick up":
        run_back(table, player, len(table.discard) // params.cards_per_step_back)
        hand.add(table.discard)
    elif action == "Trade":
        trade(table, ask, player)
    else:
        rival = ask(player, "Take from whom?", [rival for rival in player.others if rival.hand])
        hand.add(table.random.choice(rival.hand))
        pass_back(ask, player, rival, params.steal_price)


def move_snail(table: Race, turns: int) -> None:
    """It keeps short of the finish, even if `idle_rounds` is set so high that the track cannot show the count."""
    state = table.state
    if turns != state.turns_without_a_draw:
        state.turns_without_a_draw = turns
        state._track[min(turns, len(state._track) - 2)].add(state._snail)


def draw(table: Race, player: Player, cards: int) -> None:
    table.deck.deal(player.hand, cards)
    if not table.deck:
        finish(table, "Deck ran out")


def give(table: Race, ask: Ask, player: Player) -> Piece:
    card = ask(player, "Give a card", player.hand)
    table.reveal(card)
    choose_rival(ask, player).hand.add(card)
    return card


def trade(table: Race, ask: Ask, player: Player) -> None:
    owed = []
    for _ in range(ask(player, "How many cards?", [*range(1, min(table.params.trade_limit, len(player.hand)) + 1)])):
        card = ask(player, "Trade away", player.hand)
        owed.append(choose_rival(ask, player))
        owed[-1].hand.add(card)
    for rival in player.others:
        pass_back(ask, rival, player, owed.count(rival))


def pass_back(ask: Ask, giver: Player, taker: Player, cards: int) -> None:
    for _ in range(cards):
        taker.hand.add(ask(giver, "Pass back", giver.hand))


def choose_rival(ask: Ask, player: Player) -> Player:
    return player.left if player.left is player.right else ask(player, "To whom?", player.others)


# Playing


def play(table: Race, ask: Ask, player: Player) -> None:
    params, state, hand = table.params, table.state, player.hand[:]
    held, options = bits(hand), ["Gift", "Burn"]
    if held & state._openings:
        options.insert(0, "Add to a trick")
    if in_tricks(held, params.shortest_trick):
        options.insert(0, "Lay a trick")

    action = ask(player, "Play", options)
    if action == "Gift":
        run(table, player, params.gift_move[give(table, ask, player).band])
    elif action == "Burn":
        card = ask(player, "Burn a card", hand)
        table.burnt.add(card)
        run(table, player, params.burn_move[card.band])
    elif action == "Lay a trick":
        lay(table, player, ask(player, "Which trick?", new_tricks(hand, params.shortest_trick)))
    else:
        cards, _, trick = ask(player, "Which cards?", additions(hand, state.tricks))
        lay(table, player, cards, onto=trick)


def lay(table: Race, player: Player, cards: Trick, onto: Trick = ()) -> None:
    state = table.state
    state.tricks = [*(trick for trick in state.tricks if trick != onto), tuple(sorted(onto + cards, key=by_rank))]
    state._openings = 0
    for trick in state.tricks:
        state._openings |= openings(trick)
    player.tricks.add(cards)
    player.score += worth(table, cards)
    table.record(cards)


def new_tricks(hand: Sequence[Piece], shortest: int) -> list[Trick]:
    usable = in_tricks(bits(hand), shortest)
    cards = sorted([card for card in hand if SUITS[card.suit] << RANK * card.rank & usable], key=by_rank)
    found: list[Trick] = []
    for rank in dict.fromkeys(map(by_rank, cards)):
        alike = [card for card in cards if card.rank == rank]
        for size in range(shortest, len(alike) + 1):
            found += combinations(alike, size)
    for first in cards:
        row: Trick = (first,)
        for card in cards:
            if card.suit == first.suit and card.rank == row[-1].rank + 1:
                row += (card,)
                if len(row) >= shortest:
                    found.append(row)
    return found


def additions(hand: Sequence[Piece], tricks: list[Trick]) -> list[tuple[Trick, str, Trick]]:
    """Each way to lengthen a trick, as (cards, "onto", trick)."""
    found: list[tuple[Trick, str, Trick]] = []
    held = {(card.suit, card.rank): card for card in hand}
    for trick in tricks:
        suit, low, high = trick[0].suit, trick[0].rank, trick[-1].rank
        if low == high:
            found += [((card,), "onto", trick) for card in hand if card.rank == low]
        elif (suit, low - 1) in held or (suit, high + 1) in held:
            below: list[Trick] = [()]
            above: list[Trick] = [()]
            while card := held.get((suit, low - len(below))):
                below.append((card, *below[-1]))
            while card := held.get((suit, high + len(above))):
                above.append((*above[-1], card))
            found += [(under + over, "onto", trick) for under in below for over in above if under or over]
    return found


# Every turn asks whether a hand holds a trick, so for that a set of cards is one number with a bit for each.
# Each rank has a hexadecimal digit, and each suit one bit of that digit.

RANK = 4
SUITS = {"spades": 1, "hearts": 2, "clubs": 4, "diamonds": 8}
SPADES = 0x1111_1111_1111_10
WHOLE_RANK = 0xF


def bits(cards: Sequence[Piece]) -> int:
    held = 0
    for card in cards:
        held |= SUITS[card.suit] << RANK * card.rank
    return held


def in_tricks(held: int, shortest: int) -> int:
    """Those of the cards that are part of a trick."""
    counts = (held & SPADES) + (held >> 1 & SPADES) + (held >> 2 & SPADES) + (held >> 3 & SPADES)
    # A digit reaches 8 where its rank's count reaches the shortest trick.
    found = held & ((counts + (8 - shortest) * SPADES) >> 3 & SPADES) * WHOLE_RANK
    starts = held
    for _ in range(shortest - 1):
        starts &= starts >> RANK
    if starts:
        for step in range(shortest):
            found |= starts << RANK * step
    return found


def openings(trick: Trick) -> int:
    """The cards that would fit it, and perhaps some that it has already."""
    suit, low, high = SUITS[trick[0].suit], int(trick[0].rank), int(trick[-1].rank)
    return WHOLE_RANK << RANK * low if low == high else suit << RANK * (low - 1) | suit << RANK * (high + 1)


# The track


def position(table: Race, player: Player) -> int:
    return int(table.state._runners[player].space.id)


def run(table: Race, player: Player, steps: int) -> None:
    track, runner, laid = table.state._track, table.state._runners[player], len(player.tricks)
    here = there = position(table, player)
    for space in track[here + 1 : here + 1 + steps]:
        if space.needs > laid:
            table.record("Stopped at a gate")
            break
        there += 1
    if there > here:
        track[there].add(runner)
        if there == len(track) - 1:
            finish(table, "Finish line")


def run_back(table: Race, player: Player, steps: int) -> None:
    if steps and (here := position(table, player)):
        table.state._track[max(0, here - steps)].add(table.state._runners[player])


# The end


def worth(table: Race, cards: Sequence[Piece]) -> int:
    points = table.params.points
    return sum([points[card.band] for card in cards])


def shortfall(table: Race, player: Player) -> int:
    return int(table.params.space_penalty * (len(table.state._track) - 1 - position(table, player)))


def finish(table: Race, ending: str) -> None:
    for player in table.players:
        player.score = worth(table, player.tricks) - worth(table, player.hand) - shortfall(table, player)
    table.end(ending, best(table.players, lambda player: (player.score, position(table, player))))


# For the bots


def promise(table: Race, held: int) -> tuple[int, int]:
    """The cards that could be laid now, and those that lack one more."""
    shortest = table.params.shortest_trick
    split = held & (held >> 2 * RANK | held << 2 * RANK)
    return in_tricks(held, shortest) | held & table.state._openings, in_tricks(held, shortest - 1) | split


def prospects(table: Race, player: Player) -> float:
    """The score if the game ended now. While turns remain, a hand counts as a hope more than as a debt."""
    hand, points = player.hand[:], table.params.points
    ready, near = promise(table, bits(hand))
    turns = len(table.deck) / len(table.players) / 2
    usable = min(1, turns / 4, 2 * turns / (len(hand) or 1))
    total = player.score + usable * len(player.tricks) - shortfall(table, player)
    for card in hand:
        bit, value = SUITS[card.suit] << RANK * card.rank, points[card.band]
        chance = 0.6 if bit & ready else 0.2 if bit & near else 0
        total += usable * (value + 1 + chance * value) - value
    return total


def evaluate(table: Race, player: Player) -> float:
    if not table.deck or table.state._track[-1]:
        return player.score - max(rival.score for rival in player.others)
    return prospects(table, player) - sum(prospects(table, rival) for rival in player.others) / len(player.others)


def racer(move: str, table: Race, player: Player, prompt: str, options: list[Any]) -> Any:
    """Makes for the finish: lays all that it can, runs with the rest, and picks up a pile only for a trick."""
    hand, pile = player.hand[:], table.discard[:]
    ready, near = promise(table, bits(hand))
    if prompt == "Get cards":
        gained = promise(table, bits(hand + pile))[0].bit_count() - ready.bit_count()
        if "Pick up" in options and gained > 1 + len(pile) // 4:
            return "Pick up"
        return "Gift draw" if 0 < len(hand) < table.params.shortest_trick else "Draw"
    if prompt == "Play":
        through = len(player.tricks) >= table.state._track[-1].needs
        return move if through or options[0] == "Gift" else options[0]
    if prompt == "Which trick?":
        return max(options, key=len)
    if prompt == "Which cards?":
        return max(options, key=lambda option: len(option[0]))
    if prompt in ("Give a card", "Burn a card", "Pass back", "Discard"):
        sign = 1 if prompt in ("Pass back", "Discard") else -1
        return min(
            options, key=lambda card: (bits([card]) & ready > 0, bits([card]) & near > 0, sign * worth(table, [card]))
        )
    return None


BOTS = {"gifter": partial(racer, "Gift"), "burner": partial(racer, "Burn")}
