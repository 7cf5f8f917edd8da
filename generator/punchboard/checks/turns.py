"""A question with `by_turn` is asked again after each turn's draw, and its answers make a curve."""

from collections.abc import Callable
from dataclasses import replace

from punchboard.checks.answers import Answer, AnswerTally, Caution, TurnAnswer
from punchboard.checks.exact import exact_mean
from punchboard.checks.questions import ByTurn, OddsQuestion
from punchboard.checks.stakes import Stake
from punchboard.diagnostics import Problem, quote, suggest
from punchboard.game.model import Game
from punchboard.setup.dealt_table import DealtTable, Viewpoints
from punchboard.setup.dry_run import DryRun
from punchboard.setup.model import Setup
from punchboard.setup.moves import whole_number
from punchboard.zones.lint import mentions


class TurnDraws:
    """This draws turn after turn on a dealt table, and then puts it back as it was."""

    def __init__(self, game: Game, setup: Setup, table: DealtTable, plan: ByTurn) -> None:
        for name in plan.source, plan.target:
            if name.key not in setup.zones:
                hint = suggest(name.key, setup.zones, "zones")
                raise Problem("unknown-zone", f"there is no zone {quote(name.typed)}", name.place, hint)
        source, target = setup.zones[plan.source.key], setup.zones[plan.target.key]
        if source is target or "space" in (source.owner, target.owner):
            hint = "write from: deck and to: hand"
            raise Problem("bad-value", "by_turn draws from one pile to another", plan.target.place, hint)
        self.plan, self.table = plan, table
        catalog = setup.catalogs[target.name].union(setup.catalogs[source.name])
        self.viewpoints = Viewpoints(game, replace(setup, catalogs={**setup.catalogs, target.name: catalog}), table)
        self.each = next((owner for owner in ("player", "team") if owner in (source.owner, target.owner)), None)
        """Each player or team draws, if either pile is their own."""
        self._draws = []
        for index, scope in enumerate(self.viewpoints.scopes[self.each]):
            own = [(self.viewpoints.shares(zone.owner, self.each, index) or [0])[0] for zone in (source, target)]
            self._draws.append((scope, table.piles[source.name][own[0]], table.piles[target.name][own[1]]))
        self._scopes = [scope for scopes in self.viewpoints.scopes.values() for scope in scopes]
        self._show(0)

    def _show(self, turn: int) -> None:
        for scope in self._scopes:
            scope["turn"] = turn

    def play(self, visit: Callable[[int], None]) -> None:
        """Call `visit` after the draws of each turn that is asked about. An empty pile gives nothing."""
        draw = self.plan.draw
        saved = [(pile, pile[:]) for _, *piles in self._draws for pile in piles]
        for name in self.table.results:
            self.viewpoints.show_result(name)
        try:
            for turn in range(self.plan.turns[-1] + 1):
                self._show(turn)
                for scope, source, target in self._draws if turn else ():
                    amount = whole_number(draw, draw.evaluate(scope)) if draw else 1
                    target[:0] = source[:amount]
                    del source[:amount]
                if turn in self.plan.turns:
                    visit(turn)
        finally:
            for pile, pieces in saved:
                pile[:] = pieces


class TurnTally(AnswerTally):
    """This tallies the last turn as any question is tallied, and keeps a tally for each earlier one."""

    def __init__(self, question: OddsQuestion, table: Viewpoints, draws: TurnDraws, stake: Stake) -> None:
        seats = draws.viewpoints.scopes[question.each]
        super().__init__(question, table.scopes[None][0], seats, stake)
        self._draws = draws
        self._turns = {turn: AnswerTally(question, {}, seats, stake) for turn in draws.plan.turns[:-1]}
        self._turns[draws.plan.turns[-1]] = self

    def observe(self) -> None:
        if self.is_asked():
            self._draws.play(lambda turn: self._turns[turn].record())
            if any(tally.kind == "word" for tally in self._turns.values()):
                message = f"{quote(self.question.name)} is answered in words, which make no curve"
                raise Problem("bad-question", message, self.question.ask.place, "compare it with a word, using ==")

    def curve(self, exact: dict[int, float | None], caution: Caution) -> Answer | None:
        answers = {turn: tally.answer(exact.get(turn), caution) for turn, tally in self._turns.items()}
        points = [TurnAnswer(turn, one.mean, one.low, one.high, one.exact) for turn, one in answers.items() if one]
        last = answers[self._draws.plan.turns[-1]]
        return last and replace(last, by_turn=tuple(points))


def exact_by_turn(game: Game, question: OddsQuestion, plan: ByTurn, dry_run: DryRun) -> dict[int, float | None]:
    """A draw from the top looks at no piece, so a hand that was a fair sample of its pile still is one."""
    found: dict[int, float | None] = {}
    looks = plan.draw and dry_run.setup.changing(plan.draw) & mentions(plan.draw.source, sizes=False)
    if dry_run.certain and not looks and not (question.condition and dry_run.is_chancy(question.condition)):
        draws = TurnDraws(game, dry_run.setup, dry_run.table, plan)
        scopes = draws.viewpoints.scopes[question.each]
        draws.play(lambda turn: found.update({turn: exact_mean(question.ask, scopes, dry_run)}))
    return found
