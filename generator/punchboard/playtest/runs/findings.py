"""What a playtest shows, in plain words. A difference is stated only if chance would rarely have made it."""

import math
from collections.abc import Callable, Iterator, Sequence
from statistics import NormalDist
from typing import NamedTuple

from punchboard.diagnostics import listing, plural, quote
from punchboard.playtest.runs.batches import replay_flags
from punchboard.playtest.runs.figures import Figures, Rate
from punchboard.playtest.runs.tally import TalliedDesign
from punchboard.stats import figure, percent, wilson

ENOUGH = 30
"""Games, before anything is said of rates or of what never happened."""
FALSE_ALARMS = 0.01
"""The chance that a fair game is accused, for each kind of finding, however many comparisons it takes."""
NOTABLE = 0.03
RARE, COMMON, LOPSIDED = 0.1, 0.1, 0.7
MOST_NAMED = 3


class Finding(NamedTuple):
    code: str
    text: str


Case = tuple[Figures, float, str]
"""Where something was seen, how strongly, and its figure."""


def threshold(comparisons: int) -> float:
    """In standard errors."""
    return NormalDist().inv_cdf(1 - FALSE_ALARMS / 2 / max(1, comparisons))


def label(figures: Figures, among: Sequence[Figures] = ()) -> str:
    """Without the seating, if all those that it is among share it."""
    seating = [] if len({each.trial.seating for each in among}) == 1 else [str(figures.trial.seating)]
    return ", ".join([*seating, *(f"{name}={value}" for name, value in figures.trial.variant.items())])


def _at(text: str, figures: Figures, among: Sequence[Figures]) -> str:
    return f"{text} with {where}" if (where := label(figures, among)) else text


def findings(everything: Sequence[Figures]) -> list[Finding]:
    kinds = (_unfinished, _sweep, _skill, _balance, _roles, _draws, _endings, _actions, _unused, _cards)
    return [finding for kind in kinds for finding in kind(everything)]


def _cases(cases: Sequence[Case], everything: Sequence[Figures]) -> str:
    """The strongest few, in the report's order; or, if it was seen everywhere, the two extremes."""
    if len(cases) == len(everything) > 2:
        where = "in every variant" if everything[0].trial.variant else "at every seating"
        least, most = min(cases, key=lambda case: case[1]), max(cases, key=lambda case: case[1])
        if all(case[2] == most[2] for case in cases):
            return f"{most[2]} {where}"
        return f"{where}, between {_at(least[2], least[0], everything)} and {_at(most[2], most[0], everything)}"
    strongest = sorted(cases, key=lambda case: -case[1])[:MOST_NAMED]
    named = [_at(case[2], case[0], everything) for case in cases if case in strongest]
    more = len(cases) - len(named)
    return "; ".join(named) + (f"; and likewise in {plural(more, 'more case')}" if more else "")


def _some(names: Sequence[str], most: int = 8) -> str:
    return listing([*map(quote, names[:most]), *([f"{len(names) - most:,} more"] if names[most:] else [])])


def _z(rate: Rate) -> float:
    par = rate.par or 0
    if rate.games < ENOUGH or not 0 < par < 1:
        return 0
    # Less half a game, since counts move in steps and the normal curve does not.
    gap = max(0, abs(rate.rate - par) - 0.5 / rate.games)
    return math.copysign(gap, rate.rate - par) / math.sqrt(par * (1 - par) / rate.games)


def _against(rate: Rate, par: str) -> str:
    return f"{percent(rate.rate)} ({par} {percent(rate.par or 0)})"


def _unfinished(everything: Sequence[Figures]) -> Iterator[Finding]:
    for status, words in ("stuck", "Games get stuck"), ("timed_out", "Games run past the turn cap"):
        shares = [(each, each.trial.tally.with_status(status) / each.trial.tally.games) for each in everything]
        if cases := [(each, share, percent(share)) for each, share in shares if share]:
            worst = max(cases, key=lambda case: case[1])[0]
            ending = next(ending for ending in worst.endings if ending.status == status)
            flags = "".join(f" --set {name}={value}" for name, value in worst.trial.variant.items())
            flags = replay_flags(worst.trial.seating, ending.seed or 0) + flags
            why = f" Most often: {ending.name}." if status == "stuck" else ""
            how = "replace --sweep with" if worst.trial.variant else "add"
            text = f"{words}: {_cases(cases, everything)}.{why} To read one, {how} {flags}"
            yield Finding(status.replace("_", "-"), text)


def _balance(everything: Sequence[Figures]) -> Iterator[Finding]:
    bar = threshold(sum(len(each.places) for each in everything))
    found: dict[tuple[str, str], list[Case]] = {}
    for each in everything:
        # Between two sides, one's advantage is the other's handicap.
        for rate in each.places:
            gap, z = rate.rate - (rate.par or 0), _z(rate)
            if abs(z) > bar and abs(gap) >= NOTABLE and (z > 0 or len(each.places) > 2):
                case = each, abs(gap), _against(rate, "a fair share is")
                found.setdefault((rate.name, "more" if z > 0 else "less"), []).append(case)
    for (name, how), cases in sorted(found.items(), key=lambda item: -max(case[1] for case in item[1]))[:4]:
        yield Finding("imbalance", f"{name.capitalize()} wins {how} than its share: {_cases(cases, everything)}.")


def smallest_lead(everything: Sequence[Figures]) -> float:
    """The gap that it takes for a side to be accused, at the worst seating; 0 if any that matters would do."""
    bar = threshold(sum(len(each.places) for each in everything))
    shares = [(each.places[0].par or 0, each.finished) for each in everything if each.finished]
    gap = max((bar * math.sqrt(max(0, par * (1 - par)) / games) + 0.5 / games for par, games in shares), default=0)
    return gap if gap > 2 * NOTABLE else 0


def _roles(everything: Sequence[Figures]) -> Iterator[Finding]:
    bar, found = threshold(len(everything)), dict[str, list[Case]]()
    for each in everything:
        for rate in each.roles if each.roles[1:] else ():
            if rate.rate >= LOPSIDED and _z(rate._replace(par=0.5)) > bar:
                found.setdefault(rate.name, []).append((each, rate.rate, percent(rate.rate)))
    for name, cases in found.items():
        yield Finding("imbalance", f"The {quote(name)} side wins most games: {_cases(cases, everything)}.")


def _draws(everything: Sequence[Figures]) -> Iterator[Finding]:
    shares = [(each, each.draws / each.finished) for each in everything if each.finished >= ENOUGH and each.places[1:]]
    if cases := [(each, share, percent(share)) for each, share in shares if wilson(share, each.finished)[0] > COMMON]:
        yield Finding("draws", f"Many games end without a single winner: {_cases(cases, everything)}.")


def _endings(everything: Sequence[Figures]) -> Iterator[Finding]:
    games = sum(each.finished for each in everything)
    for name in everything[0].script.endings if games >= ENOUGH else ():
        counts = [(each, each.trial.tally.endings["finished", name]) for each in everything if each.finished]
        rare = [(each, n / each.finished) for each, n in counts if wilson(n / each.finished, each.finished)[1] < RARE]
        if not any(count for _, count in counts):
            yield Finding("rare-ending", f"The ending {quote(name)} never came in {games:,} finished games.")
        elif rare:
            cases = [(each, -share, percent(share)) for each, share in rare]
            yield Finding("rare-ending", f"The ending {quote(name)} is rare: {_cases(cases, everything)}.")


def _actions(everything: Sequence[Figures]) -> Iterator[Finding]:
    games = sum(each.trial.tally.games for each in everything)
    actions = everything[0].script.actions
    never = [name for name in actions if not any(each.trial.tally.actions[name] for each in everything)]
    if never and games >= ENOUGH:
        subject = f"The actions {_some(never)} were" if never[1:] else f"The action {_some(never)} was"
        yield Finding("unused-action", f"{subject} never used in {games:,} games.")


def _unused(everything: Sequence[Figures]) -> Iterator[Finding]:
    games = sum(each.trial.tally.games for each in everything)
    used: dict[TalliedDesign, int] = {}
    for card in (card for each in everything for card in each.cards):
        used[card.design] = used.get(card.design, 0) + card.games
    for component in dict.fromkeys(design[0] for design in used) if games >= ENOUGH else ():
        counts = {name: count for (each, name), count in used.items() if each == component}
        # In a large deck, some cards go unused by luck alone.
        by_luck = len(counts) * math.exp(-sum(counts.values()) / len(counts))
        if (never := [name for name, count in counts.items() if not count]) and by_luck < FALSE_ALARMS:
            yield Finding("unused-piece", f"Of {component}, nobody used {_some(never)} in {games:,} games.")


def _cards(everything: Sequence[Figures]) -> Iterator[Finding]:
    bar = threshold(sum(len(each.cards) for each in everything))
    for sign, outcome in (1, "winning"), (-1, "losing"):
        found = [
            (card, each)
            for each in everything
            for card in each.cards
            if card.wins.games >= ENOUGH
            and sign * card.z > bar
            and abs(card.wins.rate - (card.wins.par or 0)) > NOTABLE
        ]
        if found:
            found.sort(key=lambda pair: -sign * (pair[0].wins.rate - (pair[0].wins.par or 0)))
            (card, each), names = found[0], list(dict.fromkeys(card.design[1] for card, _ in found))
            users = f"those who used {quote(card.design[1])}" if names[1:] else "its users"
            detail = _at(f"{users} won {_against(card.wins, 'par is')}", each, everything)
            yield Finding(f"{outcome}-piece", f"Using {_some(names, 5)} goes with {outcome}: {detail}.")


def _skill(everything: Sequence[Figures]) -> Iterator[Finding]:
    mixed = [each for each in everything if each.bots]
    bar, found = threshold(sum(len(each.bots) - 1 for each in mixed)), dict[str, list[Case]]()
    for each in mixed:
        if _z(rate := each.bots[0]) > bar:
            found.setdefault(rate.name, []).append((each, _z(rate), _against(rate, "chance gives")))
    for name, cases in found.items():
        yield Finding("skill", f"Skill matters: the {name} bot wins {_cases(cases, everything)}.")
    # Where players share a role's win, or can change sides, equal shares of the wins do not show equal play.
    alone = [each for each in mixed if not each.trial.tally.roles]
    close = [each for each in alone if each.bots[0].interval[1] < (each.bots[0].par or 0) + 0.1]
    if cases := [(each, 0, _against(each.bots[0], "chance gives")) for each in close if _z(each.bots[0]) <= bar]:
        yield Finding("luck", f"These bots do about equally well; the best wins {_cases(cases, everything)}.")


Measure = tuple[float, float, int]
"""A mean, the variance of one game, and the number of games."""


def _share(rate: float, games: int) -> Measure:
    padded = (rate * games + 1) / (games + 2)
    return rate, padded * (1 - padded), games


def _measures(each: Figures) -> Iterator[tuple[str, Measure, Callable[[float], str]]]:
    games = each.trial.tally.games
    yield "the share of games that finish", _share(each.finished / games, games), percent
    for name, spread in ("the mean number of turns", each.turns), ("the mean top score", each.scores.get("highest")):
        if spread:
            yield name, (spread.moments.mean, spread.moments.variance, spread.moments.count), figure
    for rate in each.wins[:1] if len(each.wins) == 2 else each.wins:
        yield f"the wins of {rate.name}", _share(rate.rate, rate.games), percent
    endings = [ending for ending in each.endings if ending.status == "finished"]
    for ending in sorted(endings)[:1] if len(endings) == 2 else endings:
        share = _share(ending.games / (each.finished or 1), each.finished)
        yield f"the share that end with {quote(ending.name)}", share, percent


def _sweep(everything: Sequence[Figures]) -> Iterator[Finding]:
    groups: dict[tuple[str, object], list[tuple[Measure, Figures, Callable[[float], str]]]] = {}
    for each in everything:
        for name, measure, written in _measures(each) if each.trial.variant else ():
            if measure[2] >= ENOUGH:
                groups.setdefault((name, each.trial.seating), []).append((measure, each, written))
    bar, found = threshold(sum(math.comb(len(group), 2) for group in groups.values())), dict[str, list[str]]()
    several = len({each.trial.seating for each in everything}) > 1
    for (name, seating), group in groups.items():
        ends = min(group, key=lambda one: one[0][0]), max(group, key=lambda one: one[0][0])
        (first, one, written), (last, other, _) = sorted(ends, key=group.index)
        if abs(last[0] - first[0]) > bar * math.sqrt(first[1] / first[2] + last[1] / last[2]):
            one_at, other_at = (", ".join(each.trial.variant.values()) for each in (one, other))
            change = f"from {written(first[0])} (at {one_at}) to {written(last[0])} (at {other_at})"
            found.setdefault(name, []).append(f"{change} with {seating}" if several else change)
    swept = listing(everything[0].trial.variant)
    for name, changes in found.items():
        more = f"; and in {plural(len(changes) - MOST_NAMED, 'more case')}" if changes[MOST_NAMED:] else ""
        yield Finding("sweep", f"Changing {swept} moves {name} {'; '.join(changes[:MOST_NAMED])}{more}.")
    if not found and any(group[1:] for group in groups.values()):
        yield Finding("sweep", f"Changing {swept} made no difference that these games can tell from chance.")
