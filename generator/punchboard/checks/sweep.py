"""A sweep simulates each variant of a game on the same seed, and says which answers differ beyond chance."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from punchboard.checks.answers import Answer
from punchboard.checks.defaults import DEFAULT_SEED
from punchboard.checks.simulation import DealProgress, SeatingResult, Simulation, simulate
from punchboard.diagnostics import Diagnostic, GameError, listing, plural, quote
from punchboard.game.loading import load_game, origin
from punchboard.game.model import Game
from punchboard.game.seatings import Seating
from punchboard.game.variants import sweep_variants
from punchboard.stats import FALSE_ALARMS, figure

_IN_THE_TABLE = ("expectation-missed", "near-miss")
"""A sweep is meant to try values that miss, so each variant's target is only shown among its answers."""

_Row = tuple[Mapping[str, str], Answer]


def sweep(
    game: Game, values: Mapping[str, Sequence[str]], progress: DealProgress, seed: int = DEFAULT_SEED, **options: Any
) -> Simulation:
    """Simulate every combination of the values, with the other options of `simulate`."""
    file, loading = origin(game)
    variants = sweep_variants(game, values)
    games = [load_game(file, loading._replace(parameters={**loading.parameters, **each})) for each in variants]
    # A value that is refused leaves the game's own in place, whose odds must not be shown under its name.
    refusals = (found for varied in games for found in varied.diagnostics if found not in game.diagnostics)
    if errors := [found for found in dict.fromkeys(refusals) if found.severity == "error"]:
        raise GameError(errors)
    results: list[SeatingResult] = []
    found: list[tuple[dict[str, str], Diagnostic]] = []
    for number, (variant, varied) in enumerate(zip(variants, games, strict=True)):

        def tell(done: int, total: int, earlier: int = number) -> None:
            progress(earlier * total + done, len(variants) * total)

        one = simulate(varied, seed=seed, progress=tell, false_alarms=FALSE_ALARMS / len(variants), **options)
        results += [replace(result, variant=variant) for result in one.seatings]
        found += [(variant, each) for each in one.diagnostics if each.code not in _IN_THE_TABLE]
    report, times = game.report(), Counter(diagnostic for _, diagnostic in found)
    for variant, diagnostic in found:
        common = times[diagnostic] == len(variants)
        report.add(diagnostic if common else replace(diagnostic, message=f"at {_name(variant)}, {diagnostic.message}"))
    for diagnostic in _compare(results, listing(variants[0])):
        report.add(diagnostic)
    order = list(dict.fromkeys(result.seating for result in results))
    return Simulation(seed, tuple(sorted(results, key=lambda result: order.index(result.seating))), tuple(report))


def _name(variant: Mapping[str, str]) -> str:
    return " ".join(f"{name}={value}" for name, value in variant.items())


def _compare(results: Sequence[SeatingResult], swept: str) -> Iterator[Diagnostic]:
    by_question: dict[object, dict[Seating, list[_Row]]] = defaultdict(lambda: defaultdict(list))
    answers = [(result, answer) for result in results for answer in result.answers if answer.mean is not None]
    for result, answer in answers:
        by_question[answer.question.identity][result.seating].append((result.variant, answer))
    for by_seating in by_question.values():
        rows = [row for some in by_seating.values() for row in some]
        question = rows[0][1].question
        name = quote(question.name, 100) + (f" by turn {question.by_turn.turns[-1]}" if question.by_turn else "")
        missing = {_name(variant) for variant, answer in rows if answer.on_target is False}
        if question.target and missing == {_name(variant) for variant, _ in rows}:
            message = f"{name} should be {question.target.text}, but misses in every variant"
            yield Diagnostic("warning", "expectation-missed", message, question.target.place, "try other values")
        gaps = {seating: gap for seating, some in by_seating.items() if (gap := _gap(some, len(answers)))}
        if gaps:
            seating, *others = gaps
            where = f" with {seating}" if seating.players else ""
            more = f", and also at {plural(len(others), 'other seating')}" if others else ""
            yield Diagnostic("note", "sweep", f"changing {swept} moves {name} {gaps[seating]}{where}{more}")
        elif any(some[1:] for some in by_seating.values()):
            message = f"changing {swept} makes no difference to {name} that these deals can tell from chance"
            yield Diagnostic("note", "sweep", message)


def _gap(rows: Sequence[_Row], figures: int) -> str | None:
    """Word the difference between two variants whose intervals lie apart, if any do.

    The intervals of all the `figures` hold together, so this is sound however the shared seed links the variants.
    """
    bounds = [answer.bounds(FALSE_ALARMS / figures) for _, answer in rows]
    lowest = min(range(len(rows)), key=lambda index: bounds[index][1])
    highest = max(range(len(rows)), key=lambda index: bounds[index][0])
    if bounds[highest][0] <= bounds[lowest][1] + 1e-12:
        return None
    first, last = (
        f"{figure(answer.best or 0, answer.kind == 'yes/no')} at {', '.join(variant.values())}"
        for variant, answer in (rows[index] for index in sorted((lowest, highest)))
    )
    return f"from {first} to {last}"
