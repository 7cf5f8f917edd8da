"""The sentences from which checks, setup steps and questions are built.

In a sentence's words, `{slot:control}` stands for a part, and names the control that the page shows for it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from punchboard.editor.odds_keys import Cell, Comparison, Condition, Formula, Holder, Name, Names, Switch, Turns, Words
from punchboard.web.messages import JsonObject

_Keys = Mapping[str, Holder]


@dataclass(frozen=True)
class Sentence:
    name: str
    label: str
    """The menu offers the sentence in these words. One with no label is read, but never offered."""
    words: str
    needs: _Keys
    """An entry is this sentence if it has all of these keys, and they fit."""
    may: _Keys = field(default_factory=dict)
    """If one of these keys does not fit, it is shown as text beside the sentence."""
    clauses: tuple[str, ...] = ()
    """These words follow the sentence, each when its part is given."""
    holds: str | None = None
    """This key holds further steps."""
    start: JsonObject = field(default_factory=dict)
    """A new entry starts with these parts, where the control's own first choice would not suit."""

    def as_json(self) -> JsonObject:
        return {name: getattr(self, name) for name in ("name", "label", "words", "clauses", "holds", "start")}


_SEATS: _Keys = {"if": Comparison("players", "seats")}
_EACH: _Keys = {"each": Words("each", ("player", "team"))}
_ONLY_WITH = "only with {seats:seats}"
_COUNT = "count(ZONE, FILTERS)"
_MEASURE = "MEASURE(ZONE, COLUMN, FILTERS)"
_MOST = "most(ZONE, COLUMN, FILTERS)"
_DISTINCT = "distinct(ZONE, COLUMN, FILTERS)"


def _bound(sign: str, amount: int, upper: int | None = None) -> JsonObject:
    return {"bound": {"sign": sign, "amount": str(amount)} | ({"upper": str(upper)} if upper else {})}


def _check(name: str, label: str, words: str, expect: Holder, start: JsonObject | None = None) -> Sentence:
    may: _Keys = {"name": Words("name"), **_SEATS}
    return Sentence(name, label, words, {"expect": expect}, may, (_ONLY_WITH,), start=start or {})


CHECKS = (
    _check(
        "count",
        "How many cards there are",
        "There must be {bound:bound} {filters:pieces} in {zone:boxed}",
        Comparison(_COUNT),
    ),
    _check(
        "share",
        "What share are of one kind",
        "In {zone:boxed}, {bound:percent} must be {filters:some}",
        Comparison("share(ZONE, FILTERS)", percent=True),
        _bound("between", 30, 50),
    ),
    _check(
        "measure",
        "A total, an average, a lowest or a highest",
        "In {zone:boxed}, the {measure:measure} {column:number} of the {filters:pieces} must be {bound:bound}",
        Comparison(_MEASURE),
    ),
    _check(
        "every",
        "Something is true of every card",
        "There must be nothing in {zone:boxed} but {filters:some}",
        Formula("every(ZONE, FILTERS)"),
    ),
    _check(
        "most",
        "A limit on copies",
        "In {zone:boxed}, the largest set of {filters:pieces} with the same {column:column} must have {bound:bound}",
        Comparison(_MOST),
        {"column": "name", **_bound("<=", 4)},
    ),
    _check(
        "distinct",
        "How many different values there are",
        "In {zone:boxed}, the {filters:pieces} must have {bound:bound} different values of {column:column}",
        Comparison(_DISTINCT),
        _bound(">=", 2),
    ),
    _check(
        "equal",
        "Suits or types are equally large",
        "There must be equally many of each {column:column} in {zone:boxed}",
        Formula("most(ZONE, COLUMN) == fewest(ZONE, COLUMN)"),
    ),
    _check(
        "falling",
        "A cost curve falls",
        "In {zone:boxed}, {filters:pieces} must never grow more common as {column:number} rises",
        Formula("falling(curve(ZONE, COLUMN, FILTERS))"),
    ),
    _check(
        "unique",
        "No two designs share a value",
        "No two designs in {zone:boxed} may have the same {column:column}",
        Formula("unique(designs(ZONE), COLUMN)"),
        {"column": "name"},
    ),
    _check(
        "complete",
        "Every combination comes once",
        "Each combination of {column:column} and {other:column} must come exactly once in {zone:boxed}",
        Formula("complete(ZONE, COLUMN, OTHER)"),
    ),
    _check(
        "enough",
        "There are enough for every player",
        "There must be enough {filters:pieces} in {zone:boxed} to give each player {amount:figure}",
        Formula(f"{_COUNT} >= AMOUNT * players"),
        {"amount": "5"},
    ),
    _check(
        "divisible",
        "It deals out evenly",
        "{zone:boxed} must deal out evenly among the players",
        Formula("divisible(ZONE, players)"),
    ),
)


def _step(
    name: str,
    label: str,
    words: str,
    needs: _Keys,
    may: _Keys | None = None,
    clauses: tuple[str, ...] = (),
    holds: str | None = None,
    start: JsonObject | None = None,
) -> Sentence:
    optional = {**(may or {}), **_SEATS, "text": Words("text")}
    return Sentence(name, label, words, needs, optional, (*clauses, _ONLY_WITH), holds, start or {})


_WHERE: _Keys = {"where": Condition("where")}
_LYING: _Keys = {**_EACH, "face": Words("face", ("up", "down")), "under": Switch("under")}
_LYING_CLAUSES = ("face {face:face}", "under what is there{under:switch}")


def _transfer(key: str, label: str, verb: str, amount: str, manner: str = "") -> Sentence:
    words = f"{verb} {{amount:amount}} {{where:pieces}} {manner}from {{from:zone}} to {{each:whose}} {{to:target}}"
    needs: _Keys = {key: Words("amount"), "from": Name("from"), "to": Name("to")}
    may: _Keys = {**_WHERE, **_LYING, "unique": Cell("unique")}
    clauses = (*_LYING_CLAUSES, "with no two of the same {unique:column}")
    return _step(key, label, words, needs, may, clauses, start={"amount": amount})


_MULLIGAN: _Keys = {"mulligan": Name("zone"), "from": Name("from")}
_TRIES: _Keys = {"times": Words("times"), "fewer": Words("fewer"), "bottom": Words("bottom"), "as": Name("as")}
_TRIES_CLAUSES = (
    "up to {times:amount} times",
    "drawing {fewer:amount} fewer each time",
    "then putting {bottom:amount} under the pile for each mulligan",
    "calling the number of mulligans {as:name}",
)
_AGAIN = "Do these steps, and take them back and do them again"

STEPS = (
    _step(
        "shuffle",
        "Shuffle",
        "Shuffle {zones:zones}",
        {"shuffle": Names("zones")},
        {"piles": Switch("piles")},
        ("mixing up only who has which pile{piles:switch}",),
    ),
    _transfer("deal", "Deal", "Deal", "5"),
    _transfer("move", "Move", "Move", "1"),
    _transfer("pick", "Pick at random", "Pick", "1", "at random "),
    _step(
        "split",
        "Deal out a whole pile",
        "Deal out all of {from:zone} to {each:whose} {to:target}",
        {"split": Name("from"), "to": Name("to")},
        {**_LYING, "equal": Switch("equal")},
        (*_LYING_CLAUSES, "in equal shares, leaving the rest{equal:switch}"),
    ),
    _step(
        "remove",
        "Return to the box",
        "Return {amount:amount} {where:pieces} from {from:zone} to the box",
        {"remove": Words("amount"), "from": Name("from")},
        _WHERE,
    ),
    _step(
        "mulligan",
        "Mulligan",
        "Unless {zone:owned} holds {bound:bound} {filters:some}, shuffle it into {from:zone} and draw again",
        {**_MULLIGAN, "until": Comparison(_COUNT)},
        _TRIES,
        _TRIES_CLAUSES,
        start=_bound(">=", 2),
    ),
    _step(
        "swap",
        "Mulligan some cards only",
        "Swap the {where:some} in {zone:owned} for others from {from:zone}",
        {**_MULLIGAN, **_WHERE},
        _TRIES,
        _TRIES_CLAUSES,
    ),
    _step(
        "seed",
        "Spread special cards through a pile",
        "Shuffle {amount:amount} {where:pieces} from {from:extra} into {to:zone}, spread evenly",
        {"seed": Words("amount"), "from": Name("from"), "into": Name("to")},
        {**_WHERE, "parts": Words("parts")},
        ("over {parts:amount} parts",),
    ),
    _step(
        "stack",
        "Stack piles up",
        "Stack {zones:zones}, the first on top, to make {each:whose} {to:target}",
        {"stack": Names("zones"), "to": Name("to")},
        _LYING,
        _LYING_CLAUSES,
    ),
    _step(
        "sort",
        "Sort",
        "Sort {from:zone} by {column:column}, with the lowest on top",
        {"sort": Name("from"), "by": Cell("column")},
    ),
    _step(
        "roll",
        "Roll dice",
        "Roll {dice:words} {each:times}, and call the result {as:name}",
        {"roll": Words("dice"), "as": Name("as")},
        _EACH,
        start={"dice": "2d6", "as": "roll"},
    ),
    _step(
        "choose",
        "Choose a player at random",
        "Choose a {among:seat} at random, and call that seat {as:name}",
        {"pick": Words("among", ("player", "team")), "as": Name("as")},
        start={"as": "first"},
    ),
    _step(
        "repeat",
        "Repeat some steps",
        "Do these steps {amount:amount} times, {each:times}",
        {"repeat": Words("amount")},
        _EACH,
        holds="steps",
        start={"amount": "3"},
    ),
    _step(
        "redeal",
        "Deal again until it is good",
        _AGAIN + " until {zone:place} holds {bound:bound} {filters:some}",
        {"until": Comparison(_COUNT)},
        _EACH,
        holds="redeal",
    ),
    _step(
        "redeal-distinct",
        "Deal again until it is varied",
        _AGAIN + " until the {filters:pieces} in {zone:place} have {bound:bound} different values of {column:column}",
        {"until": Comparison(_DISTINCT)},
        _EACH,
        holds="redeal",
        start=_bound(">=", 2),
    ),
    _step("redeal-other", "", _AGAIN, {}, holds="redeal"),
    _step("group", "Several steps for each player", "Do these steps {each:times}", {}, _EACH, holds="steps"),
    Sentence("text", "Words for the rulebook only", "{text:prose}", {"text": Words("text")}, _SEATS, (_ONLY_WITH,)),
)


def _question(name: str, label: str, words: str, needs: _Keys, start: JsonObject) -> Sentence:
    may: _Keys = {"name": Words("name"), **_EACH, **_SEATS, "expect": Words("goal")}
    goal = "It should be {goal:chance}" if words.startswith("How often") else "On average it should be {goal:goal}"
    return Sentence(name, label, words, needs, may, (goal, _ONLY_WITH.capitalize()), start=start)


_DRAWING = "after each of {turns:amount} turns, drawing {draw:amount} a turn from {from:zone}?"

QUESTIONS = (
    _question(
        "holds",
        "How often a hand holds some cards",
        "How often does {zone:place} hold {bound:bound} {filters:some}?",
        {"ask": Comparison(_COUNT)},
        {},
    ),
    _question(
        "holds-by-turn",
        "The same, turn by turn",
        "How often does {zone:place} hold {bound:bound} {filters:some} " + _DRAWING,
        {"ask": Comparison(_COUNT), "by_turn": Turns()},
        {"turns": "8", **_bound(">=", 3)},
    ),
    _question(
        "how-many",
        "How many cards of a kind a hand holds",
        "How many {filters:some} does {zone:place} hold?",
        {"ask": Formula(_COUNT)},
        {},
    ),
    _question(
        "how-many-by-turn",
        "How many, turn by turn",
        "How many {filters:some} does {zone:place} hold " + _DRAWING,
        {"ask": Formula(_COUNT), "by_turn": Turns()},
        {"turns": "8"},
    ),
    _question(
        "measure",
        "A hand's total or average",
        "What is the {measure:measure} {column:number} of the {filters:pieces} in {zone:place}?",
        {"ask": Formula(_MEASURE)},
        {},
    ),
    _question(
        "measure-bound",
        "How often that is high or low",
        "How often is the {measure:measure} {column:number} of the {filters:pieces} in {zone:place} {bound:bound}?",
        {"ask": Comparison(_MEASURE)},
        _bound("<", 8),
    ),
    _question(
        "alike",
        "Pairs, triples and flushes",
        "How often does the largest set of {filters:pieces} with the same {column:column} in {zone:place} "
        "have {bound:bound}?",
        {"ask": Comparison(_MOST)},
        _bound(">=", 3),
    ),
    _question(
        "run",
        "Runs of numbers",
        "How often is the longest run by {column:number} in {zone:place} {bound:bound} long?",
        {"ask": Comparison("longest_run(ZONE, COLUMN)")},
        _bound(">=", 3),
    ),
    _question(
        "variety",
        "Variety in a hand",
        "How often do the {filters:pieces} in {zone:place} have {bound:bound} different values of {column:column}?",
        {"ask": Comparison(_DISTINCT)},
        _bound(">=", 2),
    ),
    _question(
        "spread",
        "The gap between the best and worst hands",
        "How far apart are the best and the worst {zone:owned} in the total {column:number} of their {filters:pieces}?",
        {"ask": Formula("spread(totals(ZONE, COLUMN, FILTERS))")},
        {},
    ),
)

SENTENCES = {"checks": CHECKS, "setup": STEPS, "questions": QUESTIONS}
