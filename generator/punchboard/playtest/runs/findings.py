"""What a playtest shows, in plain words. A difference is stated only if chance would rarely have made it."""

import bisect
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from statistics import NormalDist
from typing import NamedTuple

from punchboard.diagnostics import listing, plural, quote, shell_word
from punchboard.playtest.runs.batches import replay_flags
from punchboard.playtest.runs.figures import Figures, Rate
from punchboard.playtest.runs.tally import TalliedDesign
from punchboard.stats import FALSE_ALARMS, binomial_tail, figure, percent, student

ENOUGH = 30
"""It takes this many games before anything is said of rates, or of what never happened."""
NOTABLE, CLOSE = 0.03, 0.1
RARE, COMMON, LOPSIDED = 0.1, 0.1, 0.7
MOST_NAMED = 3


class Finding(NamedTuple):
    code: str
    text: str
    sure: bool = True
    """This is false if the games were so few that luck could explain the finding."""


class Case(NamedTuple):
    """A case is one trial in which something was seen, with how strongly and with its figure as it is printed."""

    figures: Figures
    strength: float
    text: str


def _strength(case: Case) -> float:
    return case.strength


def _allowed(comparisons: int) -> float:
    """Return how unlikely by chance one result must be. Bonferroni's correction shares out `FALSE_ALARMS`."""
    return FALSE_ALARMS / max(1, comparisons)


def _is_above(rate: float, games: float, limit: float, allowed: float) -> bool:
    """Test whether a rate is over a limit beyond chance, by the exact binomial tail."""
    return rate > limit and binomial_tail(rate * games, games, limit) < allowed


def _is_below(rate: float, games: float, limit: float, allowed: float) -> bool:
    return _is_above(1 - rate, games, 1 - limit, allowed)


def label(figures: Figures, among: Sequence[Figures] = ()) -> str:
    """Name a trial by its seating and variant. The seating is left out if all those in `among` share it."""
    seating = [] if len({each.trial.seating for each in among}) == 1 else [str(figures.trial.seating)]
    return ", ".join([*seating, *(f"{name}={value}" for name, value in figures.trial.variant.items())])


def _at(text: str, figures: Figures, among: Sequence[Figures]) -> str:
    return f"{text} with {where}" if (where := label(figures, among)) else text


def findings(everything: Sequence[Figures]) -> list[Finding]:
    kinds = (_unfinished, _sweep, _skill, _balance, _roles, _draws, _endings, _actions, _unused, _cards)
    return [finding for kind in kinds for finding in kind(everything)]


def _cases(cases: Sequence[Case], everything: Sequence[Figures]) -> str:
    """Write the strongest few cases in the report's order or, if every trial is one, the two extremes."""

    def placed(case: Case) -> str:
        return _at(case.text, case.figures, everything)

    if len(cases) == len(everything) > 2:
        where = "in every variant" if everything[0].trial.variant else "at every seating"
        least, most = min(cases, key=_strength), max(cases, key=_strength)
        if all(case.text == most.text for case in cases):
            return f"{most.text} {where}"
        return f"{where}, between {placed(least)} and {placed(most)}"
    strongest = sorted(cases, key=_strength, reverse=True)[:MOST_NAMED]
    named = [placed(case) for case in cases if case in strongest]
    more = len(cases) - len(named)
    return "; ".join(named) + (f"; and likewise in {plural(more, 'more case')}" if more else "")


def _some(names: Sequence[str], most: int = 8) -> str:
    shown = [quote(name) for name in names[:most]]
    if len(names) > most:
        shown.append(f"{len(names) - most:,} more")
    return listing(shown)


def _against(rate: Rate, par: str) -> str:
    return f"{percent(rate.rate)} ({par} {percent(rate.par or 0)})"


def _unfinished(everything: Sequence[Figures]) -> Iterator[Finding]:
    for status, words in ("stuck", "Games get stuck"), ("timed_out", "Games run past the turn cap"):
        shares = [(each, each.trial.tally.with_status(status) / each.trial.tally.games) for each in everything]
        if cases := [Case(each, share, percent(share)) for each, share in shares if share]:
            worst = max(cases, key=_strength).figures
            ending = next(ending for ending in worst.endings if ending.status == status)
            flags = "".join(f" --set {shell_word(f'{name}={value}')}" for name, value in worst.trial.variant.items())
            flags = replay_flags(worst.trial.seating, ending.seed or 0) + flags
            why = f" Most often: {ending.name}." if status == "stuck" else ""
            how = "replace --sweep with" if worst.trial.variant else "add"
            where = _at(f"Seed {ending.seed or 0}", worst, ())
            step = f"{where} is one, which the editor's Play area or --web steps through."
            text = f"{words}: {_cases(cases, everything)}.{why} {step} To read it in a terminal, {how} {flags}"
            yield Finding(status.replace("_", "-"), text)


def _allowed_for_places(everything: Sequence[Figures]) -> float:
    """Each side may be too high or too low, except that with two sides only the stronger is named."""
    return _allowed(sum(len(each.places) * (2 if len(each.places) > 2 else 1) for each in everything))


def _balance(everything: Sequence[Figures]) -> Iterator[Finding]:
    allowed = _allowed_for_places(everything)
    found: dict[tuple[str, str], list[Case]] = {}
    for each in everything:
        for rate in each.places:
            par = rate.par or 0
            if rate.games < ENOUGH or abs(rate.rate - par) < NOTABLE:
                continue
            more = _is_above(rate.rate, rate.games, par, allowed)
            if more or (len(each.places) > 2 and _is_below(rate.rate, rate.games, par, allowed)):
                case = Case(each, abs(rate.rate - par), _against(rate, "a fair share is"))
                found.setdefault((rate.name, "more" if more else "less"), []).append(case)
    for (name, how), cases in sorted(found.items(), key=lambda item: -max(map(_strength, item[1])))[:4]:
        yield Finding("imbalance", f"{name.capitalize()} wins {how} than its share: {_cases(cases, everything)}.")


def smallest_lead(everything: Sequence[Figures]) -> float:
    """Return the least lead that would be reported at every seating, or 0 if it is too small to matter."""
    allowed = _allowed_for_places(everything)

    def lead(par: float, games: int) -> float:
        wins = bisect.bisect(range(games), False, key=lambda wins: _is_above(wins / games, games, par, allowed))
        return wins / games - par

    gap = max((lead(each.places[0].par or 0, each.finished) for each in everything if each.finished), default=0)
    return gap if gap > 2 * NOTABLE else 0


def _roles(everything: Sequence[Figures]) -> Iterator[Finding]:
    allowed = _allowed(sum(len(each.roles) for each in everything))
    found: dict[str, list[Case]] = {}
    for each in everything:
        if len(each.roles) < 2:
            continue
        for rate in each.roles:
            if rate.games >= ENOUGH and rate.rate >= LOPSIDED and _is_above(rate.rate, rate.games, 0.5, allowed):
                found.setdefault(rate.name, []).append(Case(each, rate.rate, percent(rate.rate)))
    for name, cases in found.items():
        yield Finding("imbalance", f"The {quote(name)} side wins most games: {_cases(cases, everything)}.")


def _draws(everything: Sequence[Figures]) -> Iterator[Finding]:
    cases = []
    for each in everything:
        if each.finished >= ENOUGH and len(each.places) > 1:
            share = each.draws / each.finished
            if _is_above(share, each.finished, COMMON, _allowed(len(everything))):
                cases.append(Case(each, share, percent(share)))
    if cases:
        yield Finding("draws", f"Many games end without a single winner: {_cases(cases, everything)}.")


def _never(code: str, text: str, games: int, allowed: float) -> Finding:
    """What never happened is surely a flaw only if something that is not rare would have happened by now."""
    if _is_below(0, games, RARE, allowed):
        return Finding(code, f"{text}.")
    return Finding(code, f"{text}, but luck could explain that: more games would tell.", sure=False)


def _endings(everything: Sequence[Figures]) -> Iterator[Finding]:
    games, names = sum(each.finished for each in everything), everything[0].script.endings
    if games < ENOUGH:
        return
    # Each ending is judged at each seating and, if there are several, over them all.
    allowed = _allowed(len(names) * (len(everything) + (len(everything) > 1)))
    for name in names:
        shares = [
            (each, each.trial.tally.endings["finished", name] / each.finished) for each in everything if each.finished
        ]
        rare = [(each, share) for each, share in shares if _is_below(share, each.finished, RARE, allowed)]
        if not any(share for _, share in shares):
            yield _never(
                "rare-ending", f"The ending {quote(name)} never came in {games:,} finished games", games, allowed
            )
        elif rare:
            cases = [Case(each, -share, percent(share)) for each, share in rare]
            yield Finding("rare-ending", f"The ending {quote(name)} is rare: {_cases(cases, everything)}.")


def _actions(everything: Sequence[Figures]) -> Iterator[Finding]:
    games = sum(each.trial.tally.games for each in everything)
    actions = everything[0].script.actions
    never = [name for name in actions if not any(each.trial.tally.actions[name] for each in everything)]
    if never and games >= ENOUGH:
        subject = f"The actions {_some(never)} were" if len(never) > 1 else f"The action {_some(never)} was"
        yield _never("unused-action", f"{subject} never used in {games:,} games", games, _allowed(len(actions)))


def _unused(everything: Sequence[Figures]) -> Iterator[Finding]:
    """In a large deck, some cards go unused by luck alone, and above all those with few copies."""
    games = sum(each.trial.tally.games for each in everything)
    if games < ENOUGH:
        return
    used: Counter[TalliedDesign] = Counter()
    expected: defaultdict[TalliedDesign, float] = defaultdict(float)
    for each in everything:
        uses, copies = Counter[str](), Counter[str]()
        for card in each.cards:
            used[card.design] += card.games
            uses[card.design[0]] += card.games
            copies[card.design[0]] += each.trial.designs[card.design]
        for design in (card.design for card in each.cards):
            expected[design] += uses[design[0]] * each.trial.designs[design] / copies[design[0]]
    never: dict[str, list[str]] = {}
    for (component, name), count in used.items():
        if not count and math.exp(-expected[component, name]) < _allowed(len(used)):
            never.setdefault(component, []).append(name)
    for component, names in never.items():
        yield Finding("unused-piece", f"Of {component}, nobody used {_some(names)} in {games:,} games.")


def _cards(everything: Sequence[Figures]) -> Iterator[Finding]:
    bar = -NormalDist().inv_cdf(_allowed(2 * sum(len(each.cards) for each in everything)))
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
            card, each = found[0]
            names = list(dict.fromkeys(card.design[1] for card, _ in found))
            users = f"those who used {quote(card.design[1])}" if len(names) > 1 else "its users"
            detail = _at(f"{users} won {_against(card.wins, 'par is')}", each, everything)
            yield Finding(f"{outcome}-piece", f"Using {_some(names, 5)} goes with {outcome}: {detail}.")


def _is_close(bot: Rate, allowed: float) -> bool:
    """Every bot must pass this, since the one that is truly ahead may have been unlucky."""
    return _is_below(bot.rate, bot.games, (bot.par or 0) + CLOSE, allowed)


def _skill(everything: Sequence[Figures]) -> Iterator[Finding]:
    mixed = [each for each in everything if each.bots and each.bots[0].games >= ENOUGH]
    allowed = _allowed(sum(len(each.bots) for each in mixed))
    found: dict[str, list[Case]] = {}
    close = []
    for each in mixed:
        best = each.bots[0]
        par = best.par or 0
        case = Case(each, best.rate - par, _against(best, "chance gives"))
        if _is_above(best.rate, best.games, par, allowed):
            found.setdefault(best.name, []).append(case)
        # Where players share a role's win, or can change sides, equal shares of the wins do not show equal play.
        elif not each.trial.tally.roles and all(_is_close(rate, _allowed(len(mixed))) for rate in each.bots):
            close.append(case)
    for name, cases in found.items():
        yield Finding("skill", f"Skill matters: the {name} bot wins {_cases(cases, everything)}.")
    if close:
        yield Finding("luck", f"These bots do about equally well; the best wins {_cases(close, everything)}.")


class Measure(NamedTuple):
    """A measure is a mean that a sweep may move, with the variance of one game and the way to write the mean."""

    mean: float
    variance: float
    games: int
    write: Callable[[float], str]


def _share(rate: float, games: int) -> Measure:
    # One success and one failure are added, so that a rate of 0 or 1 still has some variance.
    padded = (rate * games + 1) / (games + 2)
    return Measure(rate, padded * (1 - padded), games, percent)


def _measures(each: Figures) -> Iterator[tuple[str, Measure]]:
    games = each.trial.tally.games
    yield "the share of games that finish", _share(each.finished / games, games)
    for name, spread in ("the mean number of turns", each.turns), ("the mean top score", each.scores.get("highest")):
        if spread:
            yield name, Measure(spread.moments.mean, spread.moments.variance, spread.moments.count, figure)
    # Where there are just two sides or two endings, the second would only mirror the first.
    wins = each.wins[:1] if len(each.wins) == 2 else each.wins
    for rate in wins:
        yield f"the wins of {rate.name}", _share(rate.rate, rate.games)
    endings = [ending for ending in each.endings if ending.status == "finished"]
    if len(endings) == 2:
        endings = [min(endings)]
    for ending in endings:
        share = _share(ending.games / (each.finished or 1), each.finished)
        yield f"the share that end with {quote(ending.name)}", share


def _change(measures: dict[Figures, Measure], allowed: float) -> str | None:
    """Describe the gap between the lowest and the highest variant, if it is beyond chance by a t-test."""
    lowest = min(measures, key=lambda each: measures[each].mean)
    highest = max(measures, key=lambda each: measures[each].mean)
    one, other = sorted([lowest, highest], key=list(measures).index)
    first, last = measures[one], measures[other]
    error = math.sqrt(first.variance / first.games + last.variance / last.games)
    if abs(last.mean - first.mean) > student(allowed, first.games + last.games - 2) * error:
        one_at, other_at = (", ".join(each.trial.variant.values()) for each in (one, other))
        return f"from {first.write(first.mean)} (at {one_at}) to {last.write(last.mean)} (at {other_at})"
    return None


def _sweep(everything: Sequence[Figures]) -> Iterator[Finding]:
    groups: dict[tuple[str, object], dict[Figures, Measure]] = {}
    for each in everything:
        if not each.trial.variant:
            continue
        for name, measure in _measures(each):
            if measure.games >= ENOUGH:
                groups.setdefault((name, each.trial.seating), {})[each] = measure
    allowed = _allowed(2 * sum(math.comb(len(group), 2) for group in groups.values()))
    found: dict[str, list[str]] = {}
    several = len({each.trial.seating for each in everything}) > 1
    for (name, seating), group in groups.items():
        if change := _change(group, allowed):
            found.setdefault(name, []).append(f"{change} with {seating}" if several else change)
    swept = listing(everything[0].trial.variant)
    for name, changes in found.items():
        more = f"; and in {plural(len(changes) - MOST_NAMED, 'more case')}" if len(changes) > MOST_NAMED else ""
        yield Finding("sweep", f"Changing {swept} moves {name} {'; '.join(changes[:MOST_NAMED])}{more}.")
    if not found and any(len(group) > 1 for group in groups.values()):
        yield Finding("sweep", f"Changing {swept} made no difference that these games can tell from chance.")
