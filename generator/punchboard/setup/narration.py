"""The setup as the rulebook tells it: numbered sentences, and a table of whatever varies with the seating."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from punchboard.diagnostics import Report, listing
from punchboard.game.model import Game
from punchboard.game.seatings import Seating, describe_seatings, spans
from punchboard.language.expressions import Expression, Phrase, Scope
from punchboard.language.sandbox import as_number
from punchboard.setup.dealing import noun_for
from punchboard.setup.dry_run import DryRun
from punchboard.setup.model import read_setup
from punchboard.setup.seating_table import FigureColumn, seating_table
from punchboard.setup.steps import Step
from punchboard.setup.wording import Wording, escape
from punchboard.zones.catalog import Catalog
from punchboard.zones.lint import mentions
from punchboard.zones.scope import kit_scope

Seatings = Sequence[Seating]
Render = Callable[[Phrase, Scope], str]
"""Turns a step's own `text:` into Markdown."""


def setup_markdown(game: Game, seatings: Seatings, report: Report, render: Render = Phrase.render) -> str:
    """Empty for a game with no setup, or one with errors, which go to the report."""
    narrator = _Narrator(game, seatings, report, render)
    with report.catching():
        if narrator.setup.sound:
            lines = narrator.tell(narrator.setup.steps, seatings)
            return "\n\n".join(part for part in ("\n".join(lines), seating_table(narrator.columns, seatings)) if part)
    return ""


class _Narrator:
    def __init__(self, game: Game, seatings: Seatings, report: Report, render: Render) -> None:
        self.game, self.seatings, self.report, self.setup = game, seatings, report, read_setup(game, report)
        self.scopes = {seating: game.scope(seating) for seating in seatings}
        self.render = render
        self.columns: list[FigureColumn] = []

    @cached_property
    def rehearsals(self) -> dict[Seating, DryRun]:
        return {seating: DryRun(self.game, self.setup, seating, self.report) for seating in self.seatings}

    @cached_property
    def printed(self) -> dict[str, Any]:
        return kit_scope(self.game, self.seatings, self.report)

    def wording(self, own: str = "their") -> Wording:
        zones = {name: (self.zone(name, own), noun_for(self.setup.catalogs[name])) for name in self.setup.zones}
        return Wording({name: self.printed[name] for name in self.game.parameters}, zones)

    def zone(self, name: str, own: str = "their") -> str:
        plan = self.setup.zones[name]
        title = plan.title
        if plan.home_of and title == plan.home_of.title and "title" not in plan.home_of.settings:
            title = title[:1].lower() + title[1:]
        if plan.owner in ("player", "team"):
            whose = {"each": f"each {plan.owner}'s", "all": "everyone's"}.get(own, "their")
            return f"{whose} team's {escape(title)}" if own == plan.owner == "team" else f"{whose} {escape(title)}"
        return escape(title) if title.lower().startswith("the ") else f"the {escape(title)}"

    def known(self, expression: Expression, seatings: Seatings) -> dict[Seating, list[Any]] | None:
        """Its values at each seating, for each player or team if they differ; None if chance has a say."""
        found = {}
        for seating in seatings:
            if mentions(expression.source) <= self.scopes[seating].keys():
                found[seating] = [expression.evaluate(self.scopes[seating])]
            else:
                found[seating] = self.rehearsals[seating].values.get(expression, [None])
        return None if any(value is None for values in found.values() for value in values) else found

    def vary(self, header: str, figures: dict[Seating, list[int]]) -> str | None:
        """The figure that all the seatings share; or None, and a column in the table."""
        cells = {spans(some) for some in figures.values()}
        if len(cells) == 1:
            return cells.pop()
        self.columns.append(FigureColumn(header[:1].upper() + header[1:], figures))
        return None

    def number(self, expression: Expression, noun: str, header: str, seatings: Seatings) -> tuple[str, str]:
        """`5 cards`; or else `cards`, and words for the end of the sentence that say how many."""
        nouns, values = "dice" if noun == "die" else noun + "s", self.known(expression, seatings)
        by_team_size = mentions(expression.source) & {"player", "team", "team_size"} == {"team_size"}
        if values is None or not (by_team_size or all(len(set(some)) == 1 for some in values.values())):
            return nouns, f" (how many: {self.wording().say(expression)})"
        figure = self.vary(header, {seating: [int(as_number(n)) for n in some] for seating, some in values.items()})
        if figure is None:
            return nouns, " (the table below says how many)"
        return f"{figure} {noun if figure == '1' else nouns}", ""

    def tell(self, steps: Sequence[Step], seatings: Seatings) -> list[str]:
        lines = []
        told = [entry for step in steps for entry in self.entries(step, seatings)]
        for number, (sentence, inner) in enumerate(told, 1):
            marker = f"{number}. "
            first, *rest = (sentence[:1].upper() + sentence[1:]).strip().split("\n")
            lines += [marker + first, *(" " * len(marker) + line for line in rest + inner)]
        return lines

    def entries(self, step: Step, seatings: Seatings) -> list[tuple[str, list[str]]]:
        """A step's numbered entries: each a sentence, and the lines of any list under it."""
        opening, active, others = "", seatings, seatings[:0]
        if (
            step.condition
            and (values := self.known(step.condition, seatings)) is not None
            and all(len(set(map(bool, some))) == 1 for some in values.values())
        ):
            active = [seating for seating in seatings if values[seating][0]]
            others = [seating for seating in seatings if not values[seating][0]]
            opening = f"with {describe_seatings(active, seatings)}, " if active and others else ""
        elif step.condition:
            opening, others = f"if {self.wording().say(step.condition)}, ", seatings
        if step.text:
            text = self.render(step.text, self.printed).strip() if active or (others and step.otherwise) else ""
            return [(text, [])] if text else []
        found = self.body(step, step.steps, opening, active) if active else []
        if step.otherwise and others:
            found += self.body(step, step.otherwise, "otherwise, " if found else "", others)
        return found

    def body(self, step: Step, steps: list[Step], opening: str, seatings: Seatings) -> list[tuple[str, list[str]]]:
        if step.action == "group":
            if not opening:
                return [entry for inner in steps for entry in self.entries(inner, seatings)]
            lines = self.tell(steps, seatings)
            if len(lines) == 1 and not steps[0].condition and not steps[0].text:
                return [(opening + lines[0][3].lower() + lines[0][4:], [])]
            return [(opening.removesuffix(", ") + ":", lines)] if lines else []
        if step.action == "repeat" and step.amount:
            times, note = self.number(step.amount, "time", "Repeats", seatings)
            times = f"several times{note}" if note else {"1 time": "once", "2 times": "twice"}.get(times, times)
            return [(f"{opening}do this {times}:", self.tell(steps, seatings))]
        if step.action == "redeal":
            until = self.wording("each" if step.each else "all").say(step.settings["until"])
            return [
                (
                    f"{opening}do the following, and take it back and do it again until {until}:",
                    self.tell(steps, seatings),
                )
            ]
        sentence = self.sentence(step, seatings)
        if opening.startswith("if ") and sentence.startswith(each := f"for each {step.each}, "):
            opening, sentence = each + opening, sentence.removeprefix(each)
        return [(f"{opening}{sentence}.", [])] if sentence else []

    def sentence(self, step: Step, seatings: Seatings) -> str:
        if step.action in ("roll", "choose"):
            return self.chance(step, seatings)
        names = [name.key for name in step.sources]
        if step.action == "sort":
            by = self.wording().say(step.settings["by"]).removeprefix("the ")
            return f"sort {listing(self.zone(name, 'each') for name in names)} by {by}, lowest on top"
        if step.action == "shuffle":
            zones = listing(self.zone(name, "each") for name in names)
            if step.settings.get("piles") and all(self.setup.zones[name].owner == "space" for name in names):
                return f"rearrange what is on {zones} among its spaces at random"
            if step.settings.get("piles"):
                return f"take {zones}, mix up the piles without looking, and give them out again at random"
            return f"shuffle {zones}{' separately' if names[1:] else ''}"
        return self.transfer(step, seatings)

    def chance(self, step: Step, seatings: Seatings) -> str:
        name, sides = escape(step.settings["as"].typed.replace("_", " ")), step.settings.get("sides", ())
        each, whose = (f"for each {step.each}, ", "their") if step.each else ("", "the")
        if step.amount is None:
            among = f"a {step.settings['among']}" if "among" in step.settings else listing(map(escape, sides), "or")
            among = f"a number from {sides[0]} to {sides[-1]}" if isinstance(sides, range) else among
            return f"{each}pick {among} at random as {whose} {name}"
        dice, note = self.number(step.amount, "die", f"Dice for {name}", seatings)
        faces = f"d{len(sides)}" if sides == range(1, len(sides) + 1) else ", ".join(map(escape, sides[:20]))
        return f"{each}roll {dice}{'' if faces == 'd6' else f' ({faces})'} for {whose} {name}{note}"

    def transfer(self, step: Step, seatings: Seatings) -> str:
        plans = [self.setup.zones[name.key] for name in step.sources + step.targets]
        sources, targets = plans[: len(step.sources)], plans[len(step.sources) :]
        # "Deal 5 cards to each player's hand" needs no "for each player"; a step between two owned zones does.
        plain = step.each is None or (
            not step.condition and not step.space and not step.spaces
            and all(plan.owner is None for plan in sources) and all(plan.owner == step.each for plan in targets)
        )  # fmt: skip
        own = "each" if plain else "team" if step.each == "player" else "their"
        opening = "" if plain else f"for each {step.each}, "
        source, target = (listing(self.spot(step, plan.name, own) for plan in some) for some in (sources, targets))
        home = sources[0].home_of if sources[0].owner != "space" else None
        noun = noun_for(Catalog.of([home], None) if home else self.setup.catalogs[sources[0].name])
        face = {True: " face up", False: " face down", None: ""}[step.face_up]
        which = f" {self.wording().which(step.where)}" if step.where else ""
        goal = "removed" if step.action == "remove" else f"to {self.zone(targets[0].name, 'each')}"
        header = f"{noun}s{which} {goal}"
        if step.action == "stack":
            return f"{opening}stack {source}{face}, in that order from the top, to form {target}"
        if step.action == "split":
            return f"{opening if sources[0].owner == step.each else ''}{self.split(step, face, noun, header, seatings)}"
        origin = f" from {source}"
        if home and sources[0].owner is None and source.endswith(f"{noun}s"):
            # "5 fruit cards" reads better than "5 cards from the fruit cards".
            noun, origin = source.removeprefix("the ").removesuffix("s"), ""
        pieces, note = self.number(step.amount, noun, header, seatings) if step.amount else (f"all the {noun}s", "")
        if pieces.startswith("0 "):
            return ""
        taken = f"{pieces}{which}{' at random' if step.action == 'pick' else ''}{origin}"
        if step.amount is None and not which and home:
            taken = source if step.action == "seed" or sources[0].owner else f"all {source}"
        if step.action == "remove":
            return f"{opening}return {taken} to the box{note}"
        if step.action == "seed":
            return opening + self.seeding(step, taken + note, target, seatings)
        if step.settings.get("under") or targets[0].owner == "space":
            return f"{opening}put {taken}{face} {'under' if step.settings.get('under') else 'on'} {target}{note}"
        return f"{opening}{'move' if step.action == 'move' else 'deal'} {taken}{face} to {target}{note}"

    def spot(self, step: Step, name: str, own: str) -> str:
        zone = self.zone(name, own)
        if self.setup.zones[name].owner != "space":
            return zone
        if step.space:
            return f"space {escape(step.space.source)} of {zone}" if step.space.constant else f"its space of {zone}"
        return f"each space of {zone}{' ' + self.wording().which(step.spaces) if step.spaces else ''}"

    def split(self, step: Step, face: str, noun: str, header: str, seatings: Seatings) -> str:
        name = step.sources[0].key
        source = self.zone(name, "their" if self.setup.zones[name].owner == step.each else "each")
        targets = listing(self.spot(step, each.key, "each") for each in step.targets)
        shares = {seating: self.rehearsals[seating].shares.get(step, []) for seating in seatings}
        figure = ""
        if all(shares.values()):
            size = self.vary(header, shares)
            figure = " (see the table below)" if size is None else f" ({size} {noun}{'' if size == '1' else 's'} each)"
        if step.settings.get("equal"):
            return f"deal out {source}{face} equally to {targets}{figure}, and leave any that are over"
        return f"deal out {source}{face} as evenly as possible to {targets}{figure}"

    def seeding(self, step: Step, taken: str, target: str, seatings: Seatings) -> str:
        given, only = step.settings.get("parts"), step.settings.get("only")
        parts = "one pile for each of them"
        if given:
            parts = "".join(self.number(given, "pile", f"Piles from {target}", seatings))
        if parts == "1 pile" or (not given and taken.startswith("1 ")):
            return f"shuffle {taken} into {target}"
        ends = {1: "the top pile", -1: "the bottom pile"}
        named = [ends.get(n) or f"pile {abs(n)} from the {'top' if n > 0 else 'bottom'}" for n in only or ()]
        where = f"into {named[0]}" if len(named) == 1 else f"evenly into {listing(named) or 'the piles'}"
        if not given and not only:
            return f"take {taken}. Cut {target} evenly into as many piles, shuffle one into each, and stack the piles"
        return f"cut {target} evenly into {parts}, shuffle {taken} {where}, and stack the piles again"
