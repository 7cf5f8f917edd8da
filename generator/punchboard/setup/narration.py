"""This tells the setup for the rulebook, as numbered sentences and a table of whatever varies with the seating."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from punchboard.diagnostics import Report, capital, listing
from punchboard.game.model import Component, Game
from punchboard.game.seatings import Seating, describe_seatings, spans
from punchboard.language.expressions import Expression, Phrase, Scope
from punchboard.language.sandbox import as_number
from punchboard.setup.dry_run import DryRun
from punchboard.setup.model import Setup, ZonePlan, read_setup
from punchboard.setup.moves import noun_for
from punchboard.setup.seating_table import FigureColumn, seating_table
from punchboard.setup.steps import Name, Step
from punchboard.setup.wording import Wording, escape
from punchboard.zones.catalog import Catalog
from punchboard.zones.lint import mentions
from punchboard.zones.scope import kit_scope

Seatings = Sequence[Seating]
Render = Callable[[Phrase, Scope], str]
"""A renderer turns a step's own `text:` into Markdown."""

_FACES = {True: " face up", False: " face down", None: ""}
_TIMES: dict[int | None, str] = {1: "once", 2: "twice"}


class Entry(NamedTuple):
    """An entry in a numbered list is a sentence and the lines of any list under it."""

    sentence: str
    inner: list[str]
    steps: Sequence[Step]
    """It tells these steps, and any within them."""


class _Quantity(NamedTuple):
    """This says how many of something a step takes."""

    words: str
    """These are `5 cards`, or just `cards` if no one figure can be given."""
    note: str = ""
    """If there is no one figure, these words for the end of the sentence say where to find it."""
    exactly: int | None = None
    """This is the number, if it is the same for everyone at every seating."""


_ONCE = _Quantity("1 time", exactly=1)


class _Sentence(NamedTuple):
    """The words for one step are kept apart from their opening, which depends on the step's condition."""

    words: str
    for_each: bool = False
    """If true, the sentence must open with `for each player` or `for each team`."""


def setup_markdown(game: Game, seatings: Seatings, report: Report, render: Render = Phrase.render) -> str:
    """Tell the setup in Markdown. The text is empty if there is no setup, or if it has errors to report."""
    narrator = _Narrator(game, seatings, report, render)
    with report.catching():
        if narrator.setup.sound:
            lines = narrator.tell(narrator.setup.steps, seatings)
            return "\n\n".join(part for part in ("\n".join(lines), seating_table(narrator.columns, seatings)) if part)
    return ""


def setup_entries(game: Game, seatings: Seatings, report: Report, render: Render) -> tuple[Setup, list[Entry]]:
    """Read the setup, and list the entries that `setup_markdown` numbers from 1."""
    narrator = _Narrator(game, seatings, report, render)
    return narrator.setup, narrator.all_entries(narrator.setup.steps, seatings) if narrator.setup.sound else []


class _Narrator:
    def __init__(self, game: Game, seatings: Seatings, report: Report, render: Render) -> None:
        self.game, self.seatings, self.report, self.setup = game, seatings, report, read_setup(game, report)
        self.scopes = {seating: game.scope(seating) for seating in seatings}
        self.render = render
        self.columns: list[FigureColumn] = []

    @cached_property
    def dry_runs(self) -> dict[Seating, DryRun]:
        return {seating: DryRun(self.game, self.setup, seating, self.report) for seating in self.seatings}

    @cached_property
    def printed(self) -> dict[str, Any]:
        return kit_scope(self.game, self.seatings, self.report)

    def wording(self, own: str = "their") -> Wording:
        zones = {name: (self.zone(name, own), noun_for(self.setup.catalogs[name])) for name in self.setup.zones}
        return Wording({name: self.printed[name] for name in self.game.parameters}, zones)

    def zone(self, name: str, own: str = "their") -> str:
        """Name a zone in a sentence.

        For an owned zone, `own` picks the possessive: `each` gives "each player's", `all` gives "everyone's", `team`
        gives "their team's" if teams own it, and `their` gives "their".
        """
        plan = self.setup.zones[name]
        title = plan.title
        if plan.home_of and title == plan.home_of.title and "title" not in plan.home_of.settings:
            title = title[:1].lower() + title[1:]
        if plan.owner in ("player", "team"):
            whose = {"each": f"each {plan.owner}'s", "all": "everyone's"}.get(own, "their")
            return f"{whose} team's {escape(title)}" if own == plan.owner == "team" else f"{whose} {escape(title)}"
        return escape(title) if title.lower().startswith("the ") else f"the {escape(title)}"

    def known(self, expression: Expression, seatings: Seatings) -> dict[Seating, list[Any]] | None:
        """Return an expression's values at each seating, or None if they depend on chance."""
        found = {}
        for seating in seatings:
            if mentions(expression.source) <= self.scopes[seating].keys():
                found[seating] = [expression.evaluate(self.scopes[seating])]
            else:
                found[seating] = self.dry_runs[seating].values.get(expression, [None])
        return None if any(value is None for values in found.values() for value in values) else found

    def vary(self, header: str, figures: dict[Seating, list[int]]) -> str | None:
        """Return the figure that all the seatings share, or else add a column to the table and return None."""
        cells = {spans(some) for some in figures.values()}
        if len(cells) == 1:
            return cells.pop()
        self.columns.append(FigureColumn(capital(header), figures))
        return None

    def number(self, expression: Expression, noun: str, header: str, seatings: Seatings) -> _Quantity:
        """Put an amount into words. If it varies with the seating, it gets a column under `header` in the table."""
        nouns = "dice" if noun == "die" else noun + "s"
        values = self.known(expression, seatings)
        by_team_size = mentions(expression.source) & {"player", "team", "team_size"} == {"team_size"}
        if values is None or not (by_team_size or all(len(set(some)) == 1 for some in values.values())):
            return _Quantity(nouns, f" (how many: {self.wording().say(expression)})")
        figures = {seating: [int(as_number(n)) for n in some] for seating, some in values.items()}
        figure = self.vary(header, figures)
        if figure is None:
            return _Quantity(nouns, " (the table below says how many)")
        different = {n for some in figures.values() for n in some}
        exactly = different.pop() if len(different) == 1 else None
        return _Quantity(f"{figure} {noun if exactly == 1 else nouns}", exactly=exactly)

    def tell(self, steps: Sequence[Step], seatings: Seatings) -> list[str]:
        """Return the lines of a numbered Markdown list of the steps."""
        return _numbered(self.all_entries(steps, seatings))

    def all_entries(self, steps: Sequence[Step], seatings: Seatings) -> list[Entry]:
        return [entry for step in steps for entry in self.entries(step, seatings)]

    def entries(self, step: Step, seatings: Seatings) -> list[Entry]:
        """Tell one step, opening with its condition if it has one."""
        if step.action in ("group", "repeat") and step.each != step.within and not step.text:
            lines = _numbered(self.entries(replace(step, within=step.each), seatings))
            return [Entry(f"{_for_each(step)} in turn:", lines, [step])] if lines else []
        opening, active, others = "", seatings, seatings[:0]
        asks_players = False
        if step.condition:
            values = self.known(step.condition, seatings)
            if values is not None and all(len(set(map(bool, some))) == 1 for some in values.values()):
                # The seating alone decides the condition, so the rulebook names the seatings.
                active = [seating for seating in seatings if values[seating][0]]
                others = [seating for seating in seatings if not values[seating][0]]
                opening = f"with {describe_seatings(active, seatings)}, " if active and others else ""
            else:
                opening, others, asks_players = f"if {self.wording().say(step.condition)}, ", seatings, True
        if step.text:
            text = self.render(step.text, self.printed).strip() if active or (others and step.otherwise) else ""
            return [Entry(text, [], [step])] if text else []
        found = self.body(step, opening, active, asks_players) if active else []
        if step.otherwise and others:
            found += self.group(step.otherwise, "otherwise, " if found else "", others)
        return found

    def body(self, step: Step, opening: str, seatings: Seatings, asks_players: bool) -> list[Entry]:
        """Tell what a step does. With `asks_players`, the opening is a condition that is tested at the table."""
        if step.action == "group":
            return self.group(step.steps, opening, seatings)
        if step.action == "repeat" and step.amount:
            repeats = self.number(step.amount, "time", "Repeats", seatings)
            times = f"several times{repeats.note}" if repeats.note else _TIMES.get(repeats.exactly, repeats.words)
            return [Entry(f"{opening}do this {times}:", self.tell(step.steps, seatings), [step])]
        if step.action == "redeal":
            whose = "all" if step.each is None else _own(step) if step.each == step.within else "each"
            until = self.wording(whose).say(step.settings["until"])
            words = f"{opening}do the following, and take it back and do it again until {until}:"
            return [Entry(words, self.tell(step.steps, seatings), [step])]
        sentence = self.sentence(step, seatings)
        if sentence is None:
            return []
        if sentence.for_each and step.each != step.within:
            # Each player tests the condition for themselves, so "for each player" comes before the "if".
            each = f"{_for_each(step)}, "
            opening = each + opening if asks_players else opening + each
        return [Entry(f"{opening}{sentence.words}.", [], [step])]

    def group(self, steps: list[Step], opening: str, seatings: Seatings) -> list[Entry]:
        """Put several steps in a list under their opening, or a lone plain step in one sentence with it."""
        entries = self.all_entries(steps, seatings)
        if not opening or not entries:
            return entries
        lines = _numbered(entries)
        if len(lines) == 1 and not steps[0].condition and not steps[0].text:
            sentence = entries[0].sentence
            return [Entry(opening + sentence[:1].lower() + sentence[1:], [], steps)]
        return [Entry(opening.removesuffix(", ") + ":", lines, steps)]

    def sentence(self, step: Step, seatings: Seatings) -> _Sentence | None:
        """Word a step that has no steps within it, or return None if it moves nothing."""
        if step.action in ("roll", "choose"):
            return _Sentence(self.chance(step, seatings), for_each=bool(step.each))
        if step.action == "mulligan":
            return _Sentence(self.mulligan(step, seatings), for_each=bool(step.each))
        if step.action not in ("sort", "shuffle"):
            return self.transfer(step, seatings)
        zones = listing(self.zone(name.key, _own(step) if step.within else "each") for name in step.sources)
        if step.action == "sort":
            return _Sentence(f"sort {zones} by {self.column(step.settings['by'])}, lowest on top", bool(step.within))
        return _Sentence(self.shuffle(step, zones), bool(step.within))

    def column(self, formula: Expression) -> str:
        return self.wording().say(formula).removeprefix("the ")

    def first_by(self, formula: Expression) -> str:
        """Say what comes first in an order. By `-cost`, that is the highest cost."""
        if formula.source.startswith("-") and formula.source[1:].strip().isidentifier():
            return f"highest {self.column(Expression(formula.source[1:].strip()))}"
        return f"lowest {self.column(formula)}"

    def mulligan(self, step: Step, seatings: Seatings) -> str:
        keys, noun = step.settings, self.noun(step)
        hand, pile = (self.zone(name.key, _own(step)) for name in step.sources + step.targets)
        words = f"unless {self.wording(_own(step)).say(keys['until'])}, " if "until" in keys else ""
        draw = f"the same number of {noun}s"
        if (
            "fewer" in keys
            and (fewer := self.number(keys["fewer"], noun, "Fewer after a mulligan", seatings)).exactly != 0
        ):
            draw = f"{fewer.words} fewer{fewer.note}" if not fewer.note else f"fewer {fewer.words}{fewer.note}"
        if step.where:
            words += f"set aside the {noun}s{self.which(step)} from {hand}, "
            words += f"draw {draw} from {pile}, and shuffle the old ones into it"
        else:
            words += f"shuffle {hand} into {pile} and draw {draw}"
        times = self.number(keys["times"], "time", "Most mulligans", seatings) if "times" in keys else _ONCE
        if times.note:
            words += f". Do this up to a set number of times{times.note}"
        else:
            words += f". Do this at most {_TIMES.get(times.exactly, times.words)}"
        if "bottom" in keys and (under := self.number(keys["bottom"], noun, "Put under", seatings)).exactly != 0:
            order = f", {self.first_by(keys['by'])} first" if "by" in keys else ""
            words += f". For each time, put {under.words} from {hand} under {pile}{order}{under.note}"
        return words

    def shuffle(self, step: Step, zones: str) -> str:
        if not step.settings.get("piles"):
            return f"shuffle {zones}{' separately' if len(step.sources) > 1 else ''}"
        if all(plan.owner == "space" for plan in self.plans(step.sources)):
            return f"rearrange what is on {zones} among its spaces at random"
        return f"take {zones}, mix up the piles without looking, and give them out again at random"

    def chance(self, step: Step, seatings: Seatings) -> str:
        """Word a roll of dice, or a pick among values."""
        name, sides = escape(step.settings["as"].typed.replace("_", " ")), step.settings.get("sides", ())
        whose = "their" if step.each else "the"
        if step.amount is None:
            if "among" in step.settings:
                among = f"a {step.settings['among']}"
            elif isinstance(sides, range):
                among = f"a number from {sides[0]} to {sides[-1]}"
            else:
                among = listing(map(escape, sides), "or")
            return f"pick {among} at random as {whose} {name}"
        dice = self.number(step.amount, "die", f"Dice for {name}", seatings)
        if sides == range(1, 7):
            faces = ""
        elif sides == range(1, len(sides) + 1):
            faces = f" (d{len(sides)})"
        else:
            faces = f" ({', '.join(map(escape, sides[:20]))})"
        return f"roll {dice.words}{faces} for {whose} {name}{dice.note}"

    def plans(self, names: Sequence[Name]) -> list[ZonePlan]:
        return [self.setup.zones[name.key] for name in names]

    def transfer(self, step: Step, seatings: Seatings) -> _Sentence | None:
        """Word a step that moves pieces from one zone to another, or return None if it moves none."""
        for_each = self.needs_for_each(step)
        own = _own(step) if for_each else "each"
        source = listing(self.spot(step, name.key, own) for name in step.sources)
        target = listing(self.spot(step, name.key, own) for name in step.targets)
        face = _FACES[step.face_up]
        if step.action == "stack":
            return _Sentence(f"stack {source}{face}, in that order from the top, to form {target}", for_each)
        if step.action == "split":
            owned = self.plans(step.sources)[0].owner == step.each
            return _Sentence(self.split(step, seatings), for_each and (owned or bool(step.within)))
        taken = self.taken(step, source, seatings)
        if taken.exactly == 0:
            return None
        if step.action == "remove":
            words = f"return {taken.words} to the box{taken.note}"
        elif step.action == "seed":
            words = self.seeding(step, taken, target, seatings)
        elif step.settings.get("under"):
            words = f"put {taken.words}{face} under {target}{taken.note}"
        elif self.plans(step.targets)[0].owner == "space":
            words = f"put {taken.words}{face} on {target}{taken.note}"
        else:
            verb = "move" if step.action == "move" else "deal"
            words = f"{verb} {taken.words}{face} to {target}{taken.note}"
        if unique := step.settings.get("unique"):
            words += f", skipping any with the same {self.column(unique)} as one already there"
        return _Sentence(words, for_each)

    def needs_for_each(self, step: Step) -> bool:
        """A plain "deal 5 cards to each player's hand" needs no "for each player", but other owned moves do."""
        if step.each is None:
            return False
        if step.within or step.condition or step.space or step.spaces:
            return True
        from_shared = all(plan.owner is None for plan in self.plans(step.sources))
        to_own = all(plan.owner == step.each for plan in self.plans(step.targets))
        return not (from_shared and to_own)

    def home(self, step: Step) -> Component | None:
        """Return the component whose pieces start in the step's first source, if there is one."""
        source = self.plans(step.sources)[0]
        return None if source.owner == "space" else source.home_of

    def noun(self, step: Step) -> str:
        """Return the word for one of the pieces that a step moves, such as `card`."""
        home = self.home(step)
        return noun_for(Catalog.of([home], None) if home else self.setup.catalogs[step.sources[0].key])

    def which(self, step: Step) -> str:
        """Word the step's `where`, to follow a noun."""
        return f" {self.wording().which(step.where)}" if step.where else ""

    def header(self, step: Step) -> str:
        """Name the step's column in the seating table, as in `cards to each player's hand`."""
        goal = "removed" if step.action == "remove" else f"to {self.zone(step.targets[0].key, 'each')}"
        return f"{self.noun(step)}s{self.which(step)} {goal}"

    def taken(self, step: Step, source: str, seatings: Seatings) -> _Quantity:
        """Say which pieces a step takes from `source`, as in `2 cards whose suit is sun from the deck`."""
        home, owner = self.home(step), self.plans(step.sources)[0].owner
        if home and step.amount is None and step.where is None:
            return _Quantity(source if step.action == "seed" or owner else f"all {source}")
        noun, origin = self.noun(step), f" from {source}"
        if home and owner is None and source.endswith(f"{noun}s"):
            # "5 fruit cards" reads better than "5 cards from the fruit cards".
            noun, origin = source.removeprefix("the ").removesuffix("s"), ""
        if step.amount:
            pieces = self.number(step.amount, noun, self.header(step), seatings)
        else:
            pieces = _Quantity(f"all the {noun}s")
        at_random = " at random" if step.action == "pick" else ""
        return pieces._replace(words=f"{pieces.words}{self.which(step)}{at_random}{origin}")

    def spot(self, step: Step, name: str, own: str) -> str:
        """Name a zone, or for a board, the spaces of it that the step uses."""
        zone = self.zone(name, own)
        if self.setup.zones[name].owner != "space":
            return zone
        if step.space:
            return f"space {escape(step.space.source)} of {zone}" if step.space.constant else f"its space of {zone}"
        return f"each space of {zone}{' ' + self.wording().which(step.spaces) if step.spaces else ''}"

    def split(self, step: Step, seatings: Seatings) -> str:
        name, noun, face = step.sources[0].key, self.noun(step), _FACES[step.face_up]
        source = self.zone(name, "their" if self.setup.zones[name].owner == step.each else "each")
        targets = listing(self.spot(step, each.key, _own(step) if step.within else "each") for each in step.targets)
        shares = {seating: self.dry_runs[seating].shares.get(step, []) for seating in seatings}
        figure = ""
        if all(shares.values()):
            size = self.vary(self.header(step), shares)
            figure = " (see the table below)" if size is None else f" ({size} {noun}{'' if size == '1' else 's'} each)"
        if step.settings.get("equal"):
            return f"deal out {source}{face} equally to {targets}{figure}, and leave any that are over"
        return f"deal out {source}{face} as evenly as possible to {targets}{figure}"

    def seeding(self, step: Step, taken: _Quantity, target: str, seatings: Seatings) -> str:
        """Word a `seed` step, which cuts the target into parts and shuffles the taken pieces into them."""
        given, only = step.settings.get("parts"), step.settings.get("only")
        pieces = taken.words + taken.note
        if given:
            parts = self.number(given, "pile", f"Piles from {target}", seatings)
        else:
            parts = _Quantity("one pile for each of them", exactly=taken.exactly)
        if parts.exactly == 1:
            return f"shuffle {pieces} into {target}"
        if not given and not only:
            return f"take {pieces}. Cut {target} evenly into as many piles, shuffle one into each, and stack the piles"
        ends = {1: "the top pile", -1: "the bottom pile"}
        named = [ends.get(n) or f"pile {abs(n)} from the {'top' if n > 0 else 'bottom'}" for n in only or ()]
        where = f"into {named[0]}" if len(named) == 1 else f"evenly into {listing(named) or 'the piles'}"
        cut = f"cut {target} evenly into {parts.words}{parts.note}"
        return f"{cut}, shuffle {pieces} {where}, and stack the piles again"


def _own(step: Step) -> str:
    """Choose the possessive for a sentence about one player or team, in the terms of `_Narrator.zone`."""
    return "team" if step.each == "player" else "their"


def _for_each(step: Step) -> str:
    return "for each of its players" if step.within else f"for each {step.each}"


def _numbered(entries: Sequence[Entry]) -> list[str]:
    lines = []
    for number, (sentence, inner, _) in enumerate(entries, 1):
        marker = f"{number}. "
        first, *rest = capital(sentence).strip().split("\n")
        lines += [marker + first, *(" " * len(marker) + line for line in rest + inner)]
    return lines
