"""The Icy Arena, in the rulebook's order. A turn here is one pick, visit, placing or fighter's action."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from punchboard.playtest import Ask, Piece, Player, Space, Table, best

ACTIONS = ["Hire", "Discard", "Tour", "Arm", "Move", "Attack", "Cheer", "Chant", "Roar", "Shove", "Drink"]
ACTIONS += ["Withdraw", "Flee", "Spare", "Kill", "Objective met", "Last team standing", "Last bell", "Secret met"]
NOTES = [
    "The rules let a fighter withdraw at any time. Here it may when it is about to act, and when it is attacked.",
    "Seat 1 has been furthest north. Bots make no deals, and count their tokens as numbers, which never run out.",
]


@dataclass(eq=False)
class Fighter:
    owner: Player
    marker: Piece
    card: Piece
    gear: Piece | None
    keywords: frozenset[str]
    health: int
    attack: int
    dodge: int
    move: int
    wounds: int = 0
    fame: int = 0

    def __str__(self) -> str:
        return f"{self.card} ({self.owner}, {self.health - self.wounds} health, on {self.marker.space.id})"


@dataclass
class State:
    goods: dict[Player, dict[str, int]]
    starter: Player
    round: int = 1
    _waiting: list[Player] = field(default_factory=list)  # still to visit, place or fight in this phase
    reached: dict[Player, int] = field(default_factory=dict)  # on the sponsorship track
    gates: dict[Player, int] = field(default_factory=dict)
    fighters: list[Fighter] = field(default_factory=list)
    to_act: list[Fighter] = field(default_factory=list)
    flag: Space | None = None
    lit: list[tuple[Player, Space]] = field(default_factory=list)
    feats: dict[Player, dict[str, int]] = field(default_factory=dict)  # by the names in the objectives' Feat column


Game = Table[State]


def start(table: Game) -> State:
    for player in table.players:
        # From here on, tokens are counted in the state.
        for token in player.purse:
            table.zone(token.component).add(token)
    table.phase = "recruit"
    return State({player: dict(table.params.start_with) for player in table.players}, table.current)


def turn(table: Game, ask: Ask) -> None:
    {"recruit": draft, "sponsorship": visit, "placing": place, "arena": fight}[table.phase](table, ask)
    state = table.state
    table.next = state.to_act[0].owner if state.to_act else state._waiting[0] if state._waiting else state.starter


def listed(reward: str) -> list[str]:
    return [kind for amount, kind in re.findall(r"(\d+) :(\w+):", reward) for _ in range(int(amount))]


def collect(table: Game, ask: Ask, player: Player, reward: str) -> None:
    for kind in listed(reward):
        if kind == "fame":
            player.score += 1
        elif kind == "gear" and table.armoury:
            player.rack.add(ask(player, "Take equipment", table.armoury))
            table.equipment.deal(table.armoury)
        else:
            table.state.goods[player]["iron" if kind == "gear" else kind] += 1


def draft(table: Game, ask: Ask) -> None:
    def pick(player: Player) -> tuple[str, Piece]:
        hires = [("Hire", card) for card in player.pack if card.cost <= state.goods[player]["coin"]]
        return ask(player, "Pick a recruit, to hire or to discard", hires + [("Discard", card) for card in player.pack])

    state = table.state
    for player, (action, card) in ask.together(table.players, pick).items():
        table.reveal(card)
        if action == "Hire":
            state.goods[player]["coin"] -= card.cost
            player.hand.add(card)
        else:
            player.score += table.params.discard_fame
            table.discard.add(card)
    for player, pack in [(player, list(player.pack)) for player in table.players]:
        player.left.pack.add(pack)
    if not state.starter.pack:
        table.phase, state._waiting = "sponsorship", [state.starter, *state.starter.others] * table.params.visits


def visit(table: Game, ask: Ask) -> None:
    state, player, track = table.state, table.state._waiting.pop(0), table.board("town")
    here = state.reached.setdefault(player, 0)
    if ahead := [space for space in track.spaces[here:] if not space]:
        sponsor = ask(player, "Visit a sponsor", ahead)
        sponsor.add(track[here] if here else player.pawns)
        state.reached[player] = int(sponsor.id)
        collect(table, ask, player, sponsor.gift)
        tours = [("Tour", card) for card in player.hand.where(clan=sponsor.clan)]
        if tour := ask(player, "Send a recruit on tour?", [None, *tours]):
            player.touring.add(tour[1])
            table.record(tour[1], player)
            collect(table, ask, player, sponsor.bonus)
    if not state._waiting:
        plan(table)


def plan(table: Game) -> None:
    state = table.state
    table.objectives.deal(table.contest)
    state.flag = hexes(table, "peak")[0] if table.contest.top.feat == "flag" else None
    for player in sorted(table.players, key=lambda player: -state.reached[player]):
        table.secrets.deal(player.secret)
        state.feats[player] = {}
        state._waiting += [player] * table.params.fielded
    table.phase = "placing"


def hexes(table: Game, terrain: str) -> list[Space]:
    return [space for space in table.board("arena").spaces if space.terrain == terrain]


def place(table: Game, ask: Ask) -> None:
    state, player, rim = table.state, table.state._waiting.pop(0), hexes(table, "gate")
    if player not in state.gates:
        state.gates[player] = ask(player, "Take a gate", sorted({each.entry for each in rim} - {*state.gates.values()}))
    if card := ask(
        player, "Place another fighter?" if team(table, player) else "Place a fighter?", [None, *player.hand]
    ):
        arms = [("Arm", gear) for gear in player.rack if gear.iron <= state.goods[player]["iron"]]
        _, gear = ask(player, f"Arm {card}?", [None, *arms]) or (None, None)
        state.goods[player]["iron"] -= gear.iron if gear else 0
        free = [space for space in rim if space.entry == state.gates[player] and not space]
        enter(table, player, card, gear, ask(player, f"Where in your gate does {card} stand?", free))
    else:
        state._waiting = [other for other in state._waiting if other is not player]
    if not state._waiting:
        table.phase, state._waiting = "arena", [*state.gates] * table.params.bells
        carry_on(table, ask)


def enter(table: Game, player: Player, card: Piece, gear: Piece | None, space: Space) -> None:
    cards = [card, gear] if gear else [card]
    keywords = frozenset(word for each in cards for word in re.findall(r"\w+", each.keywords))
    stats = [sum(each[stat] for each in cards) for stat in ("health", "attack", "dodge", "move")]
    marker = min(player.fighters, key=lambda marker: marker.number)
    table.state.fighters.append(Fighter(player, marker, card, gear, keywords, *stats))
    player.lineup.add(cards)
    space.add(marker)
    table.record(cards, player)


def team(table: Game, player: Player, beside: Fighter | None = None) -> list[Fighter]:
    fighters = [fighter for fighter in table.state.fighters if fighter.owner is player]
    return [each for each in fighters if each.marker.space in beside.marker.space.neighbors] if beside else fighters


def is_open(space: Space) -> bool:
    return not space and space.terrain != "pillar"


def walks(table: Game, fighter: Fighter) -> list[Space]:
    here, skates = fighter.marker.space, "Skate" in fighter.keywords
    found, edge = {here: None}, [here]
    for _ in range(min(fighter.move, table.params.flag_move) if here is table.state.flag else fighter.move):
        edge = [near for each in edge for near in each.neighbors if near not in found and (skates or is_open(near))]
        found.update(dict.fromkeys(edge))
    return [space for space in found if space is here or is_open(space)]


def fight(table: Game, ask: Ask) -> None:
    fighter = table.state.to_act.pop(0)
    player, origin, goods = fighter.owner, fighter.marker.space, table.state.goods[fighter.owner]
    spaces, reach = walks(table, fighter), table.params.reach if "Reach" in fighter.keywords else 1
    options: list[tuple[Any, ...]] = [("Withdraw", fighter), *(("Move", space) for space in spaces)]
    for rival, there in [(other, other.marker.space) for other in table.state.fighters if other.owner is not player]:
        options += [("Attack", rival, "from", space) for space in spaces if there.distance(space) <= reach]
    action, *choice = ask(player, f"What does {fighter.card}, on {origin.id}, do?", options)
    if action == "Withdraw":
        leave(table, ask, fighter, retreats=fighter.wounds)
    else:
        move(table, ask, fighter, choice[-1])
        if action == "Attack" and not decided(table):
            attack(table, ask, fighter, choice[0], origin.distance(choice[-1]) >= table.params.charge_run)
        thirsty = fighter.wounds and goods["broth"] and fighter in table.state.fighters and not decided(table)
        if thirsty and ask(player, "Drink broth?", ["Keep", "Drink"]) == "Drink":
            goods["broth"] -= 1
            table.state.feats[player]["draught"] = heal(fighter, table.params.broth_heals)
            note(table, ask, player)
    carry_on(table, ask)


def move(table: Game, ask: Ask, fighter: Fighter, space: Space) -> None:
    state, player, gate = table.state, fighter.owner, table.state.gates[fighter.owner]
    if carries := fighter.marker.space is state.flag:
        state.flag = space
    space.add(fighter.marker)
    if lights := space.terrain == "brazier" and (player, space) not in state.lit:
        state.lit.append((player, space))
    stands = [each.marker.space for each in team(table, player)]
    state.feats[player]["crossing"] = sum(each.opposite == gate for each in stands)
    state.feats[player]["hearths"] = sum(each.terrain == "brazier" for each in stands)
    note(table, ask, player, beacons=lights, flag=carries and space.entry == gate, summit=space.terrain == "peak")
    note(table, ask, player, trespass=space.entry != gate and space.entry in state.gates.values())
    if "Mend" in fighter.keywords:
        for friend in fighter, *team(table, player, beside=fighter):
            heal(friend, table.params.power["Mend"])


def heal(fighter: Fighter, most: int) -> int:
    healed = min(most, fighter.wounds)
    fighter.wounds -= healed
    return healed


def earn(table: Game, fighter: Fighter, fame: int) -> None:
    fighter.fame += fame
    table.state.feats[fighter.owner]["glory"] = fighter.fame


def attack(table: Game, ask: Ask, fighter: Fighter, target: Fighter, ran: bool) -> None:
    rules, player, goods = table.params, fighter.owner, table.state.goods[fighter.owner]
    if ask(target.owner, f"{fighter.card} attacks. Stand or flee?", [("Stand", target), ("Flee", target)])[0] == "Flee":
        earn(table, fighter, rules.flee_fame)
        leave(table, ask, target, retreats=target.wounds)
        note(table, ask, player, routs=1)
        return
    calls = [None, *rules.crowd]
    spent = calls.index(ask(player, "Call on the crowd?", calls[: goods["favour"] + 1]))
    cheer, chant, roar = (call in calls[: spent + 1] for call in ("Cheer", "Chant", "Roar"))
    goods["favour"] -= spent
    note(table, ask, player, roars=roar)
    power = Counter({word: amount for word, amount in rules.power.items() if word in fighter.keywords})
    pack = sum(friend is not fighter for friend in team(table, player, beside=target))
    dice = fighter.attack + power["Charge"] * ran + power["Fury"] * (fighter.wounds > 0) + power["Pack"] * pack
    guarded = any("Guard" in friend.keywords for friend in team(table, target.owner, beside=target))
    dodges = 0 if roar else max(0, target.dodge + rules.power["Guard"] * guarded - power["Pierce"])
    hit_on = rules.chant_hit_on if chant else rules.hit_on
    hits = sum(die >= hit_on for die in table.roll(dice + rules.cheer_dice * cheer))
    wounds = min(hits - sum(die >= rules.dodge_on for die in table.roll(dodges)), target.health - target.wounds)
    if wounds <= 0:
        note(table, ask, target.owner, escapes=1)
        if "Quills" in target.keywords and fighter in team(table, player, beside=target):
            wound(table, ask, target, fighter, rules.power["Quills"])
        return
    goods["favour"] += power["Showy"]
    table.state.feats[player]["blow"] = wounds
    note(table, ask, player, upsets=target.card.cost > fighter.card.cost, pincers=pack, defiance=fighter.wounds)
    wound(table, ask, fighter, target, wounds)
    if "Shove" in fighter.keywords and target in table.state.fighters and not decided(table):
        pushes = [("Shove", space) for space in target.marker.space.neighbors if is_open(space)]
        if push := ask(player, f"Shove {target.card}?", [None, *pushes]):
            push[1].add(target.marker)


def wound(table: Game, ask: Ask, fighter: Fighter, target: Fighter, wounds: int) -> None:
    rules, player, goods = table.params, fighter.owner, table.state.goods[fighter.owner]
    earn(table, fighter, wounds)
    target.wounds += wounds
    table.log("{} wounds {}: {}", fighter.card, target.card, wounds)
    note(table, ask, player, wounds=wounds, first=not any("wounds" in each for each in table.state.feats.values()))
    if target.wounds < target.health:
        return
    leave(table, ask, target)
    if ask(player, f"{target.card} is defeated. Spare or kill?", ["Spare", "Kill"]) == "Spare":
        player.score += rules.spare_fame
        goods["favour"] += rules.spare_favour
        note(table, ask, player, routs=1, spares=1)
    else:
        goods["favour"] = max(0, goods["favour"] - rules.kill_favour)
        table.graves.add(target.card)
        player.rack.add(target.gear or [])
        note(table, ask, player, routs=1, kills=1)


def leave(table: Game, ask: Ask, fighter: Fighter, **feats: int) -> None:
    player, state, rules = fighter.owner, table.state, table.params
    player.score += rules.exit_fame + fighter.fame + rules.power["Storied"] * ("Storied" in fighter.keywords)
    player.fighters.add(fighter.marker)
    player.hand.add(fighter.card)
    player.rack.add(fighter.gear or [])
    state.fighters.remove(fighter)
    state.to_act = [other for other in state.to_act if other is not fighter]
    note(table, ask, player, **feats)


def note(table: Game, ask: Ask, player: Player, **feats: int) -> None:
    """Add to what a team has done in this fight, and pay for its secret objective the moment that it is met."""
    done = table.state.feats[player]
    done.update({feat: done.get(feat, 0) + amount for feat, amount in feats.items() if amount})
    if player.secret and progress(table, player, secret := player.secret.top) >= 1:
        table.discard.add(secret)
        table.record("Secret met")
        table.record(secret, player)
        collect(table, ask, player, secret.reward)


def progress(table: Game, player: Player, objective: Piece) -> float:
    return float(table.state.feats[player].get(objective.feat, 0) / objective.need)


def winner(table: Game) -> Player | None:
    return next((player for player in table.players if progress(table, player, table.contest.top) >= 1), None)


def decided(table: Game) -> bool:
    """Say whether the main objective is met, or at most one team is left. Either ends the fight at once."""
    return bool(winner(table)) or len({fighter.owner for fighter in table.state.fighters}) <= 1


def carry_on(table: Game, ask: Ask) -> None:
    """Find the next fighter to act, or else end the fight."""
    state, teams = table.state, list({fighter.owner: None for fighter in table.state.fighters})
    while not state.to_act and state._waiting and not decided(table):
        state.to_act = team(table, player := state._waiting.pop(0))
        note(table, ask, player, reign=any(fighter.marker.space.terrain == "peak" for fighter in state.to_act))
    if champion := winner(table):
        end_fight(table, ask, "Objective met", [champion])
    elif len(teams) <= 1:
        end_fight(table, ask, "Last team standing", teams)
    elif not state.to_act:
        end_fight(table, ask, "Last bell", [])


def end_fight(table: Game, ask: Ask, how: str, champions: list[Player]) -> None:
    state, rules = table.state, table.params
    table.record(how)
    table.log("the fight ends: {}", how)
    for champion in champions:
        table.record(table.contest.top, champion)
        collect(table, ask, champion, table.contest.top.reward)
    table.discard.add(table.contest)
    for player in state.gates:
        note(table, ask, player, standing=len(team(table, player)))
        table.discard.add(player.secret)
        for fighter in team(table, player):
            leave(table, ask, fighter)
        player.hand.add(player.touring)
        player.pawns.add(table.board("town")[state.reached[player]] if state.reached[player] else [])
    if state.round == rules.rounds:
        for player, goods in state.goods.items():
            player.score += (goods["coin"] + goods["iron"] + goods["broth"]) // rules.leftovers
        table.end("Off to the dragon", best(table.players, lambda each: (each.score, state.goods[each]["favour"])))
    for player in table.players:
        state.goods[player]["coin"] += rules.wage
        table.recruits.deal(player.pack, rules.pack_size)
    trailer = min([*state.starter.others, state.starter], key=lambda player: player.score)
    table.state = State(state.goods, trailer if rules.trailer_starts else state.starter, state.round + 1)
    table.state.starter.zone("start").add(state.starter.zone("start"))
    table.phase = "recruit"


# What the bots think things are worth, in fame.
WORTH = {"fame": 1, "gear": 1.5, "coin": 0.5, "iron": 0.6, "broth": 0.5, "favour": 0.7}


def goals(table: Game, fighter: Fighter) -> list[Space]:
    state, player, feat, gate = table.state, fighter.owner, table.contest.top.feat, table.state.gates[fighter.owner]
    if state.flag is fighter.marker.space or feat == "crossing":
        return [each for each in hexes(table, "gate") if gate == (each.entry if feat == "flag" else each.opposite)]
    if feat == "beacons":
        return [space for space in hexes(table, "brazier") if (player, space) not in state.lit]
    return hexes(table, "peak") if state.flag is None else [state.flag]


def prospects(table: Game, player: Player) -> float:
    state, fighters, goods = table.state, team(table, player), table.state.goods[player]
    later = table.params.rounds - state.round
    worth: float = player.score + 0.3 * min(goods["coin"], 12) * (1 + bool(later)) + 0.9 * min(len(player.rack), 3)
    worth += sum(WORTH[kind] * min(goods[kind], 5) for kind in ("iron", "broth", "favour"))
    ready = sorted((card.cost for card in player.hand), reverse=True)
    owned = sorted(ready + [card.cost for card in (*player.touring, *(each.card for each in fighters))], reverse=True)
    worth += later * sum((0.6 + 0.3 * cost) * min(1, 1.2 - 0.12 * rank) for rank, cost in enumerate(owned[:7]))
    places = {"arena": 0, "placing": state._waiting.count(player)}.get(table.phase, table.params.fielded)
    worth += sum(table.params.exit_fame + 1.3 + 0.5 * cost for cost in ready[:places])
    if table.phase == "sponsorship":
        worth -= 0.15 * state.reached.get(player, 0) * state._waiting.count(player)
    for each in fighters:
        worth += table.params.exit_fame + each.fame + 0.3 * each.attack + 0.45 * (each.health - each.wounds)
        way = min(map(each.marker.space.distance, goals(table, each)), default=0)
        worth += 2.8 - 0.5 * way + 2 * bool(each.gear) + 3 * (each.marker.space is state.flag)
    for objective in table.contest:
        worth += 4 * progress(table, player, objective)
    return float(worth)


def evaluate(table: Game, player: Player) -> float:
    return prospects(table, player) - fmean(prospects(table, other) for other in player.others)


def habit(always: str = "") -> Callable[[Game, Player, str, list[Any]], Any]:
    """A quick bot that goes by rules of thumb, but takes one action whenever it can."""

    def choose(table: Game, player: Player, prompt: str, options: list[Any]) -> Any:
        def appeal(option: Any) -> Any:
            match option:
                case ("Hire", card):
                    return (len(player.hand) < 7) * (card.cost if len(player.hand) > 2 else 5 - abs(card.cost - 3))
                case ("Tour", card):
                    return (len(player.hand) > table.params.fielded) * 7 - card.cost
                case ("Flee", fighter):
                    return -1 if fighter.health - fighter.wounds > 1 or fighter.card.cost < 3 else 1
                case ("Move", space):
                    return 9 - min(map(space.distance, places), default=0)
                case ("Attack", target, "from", space):
                    return appeal(("Move", space)) + 1.5 + 1 / (target.health - target.wounds)
                case Space() if table.phase == "sponsorship":
                    return sum(WORTH[kind] for kind in listed(option.gift)) - 0.1 * int(option.id)
                case Piece() if table.phase == "placing":
                    return option.cost
            return {"Discard": 0.5, "Arm": 1, "Drink": 1, "Chant": 1, "Roar": 2, "Spare": 1}.get(verb(option), 0)

        places = goals(table, options[0][1]) if verb(options[0]) == "Withdraw" else []
        return table.random.choice(best([option for option in options if verb(option) == always] or options, appeal))

    return choose


def verb(option: Any) -> Any:
    return option[0] if isinstance(option, tuple) else option


BOTS = {"steady": habit(), "killer": habit("Kill"), "miser": habit("Discard")}
BOTS |= {"quitter": habit("Withdraw"), "coward": habit("Flee")}
