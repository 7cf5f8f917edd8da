"""`tune`, from its flags to its result."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from punchboard.checks.checking import check
from punchboard.diagnostics import GameError, Problem, Report, listing, plural, quote, suggest
from punchboard.game.model import Game
from punchboard.game.seatings import Seating
from punchboard.language.values import variable_name
from punchboard.playtest.bots.strategies import make_bot
from punchboard.playtest.engine.script import Script
from punchboard.playtest.runs import spreading
from punchboard.playtest.runs.batches import GameVariant, LoadedGame, check_run
from punchboard.stats import percent
from punchboard.tuning.candidates import Candidate
from punchboard.tuning.race import Race, budget_for
from punchboard.tuning.readings import Reading
from punchboard.tuning.results import Tuning, spelled, trade_offs
from punchboard.tuning.sampling import Sampler
from punchboard.tuning.targets import Aim, TargetFlags, check_is_share, folded, read_aims
from punchboard.tuning.varying import Varied, VaryFlags, combinations, read_varied

DEFAULT_GAMES, DEFAULT_DEALS = 1000, 10_000


def tune(
    game: Game,
    vary: VaryFlags,
    target: TargetFlags,
    *,
    players: int | None,
    teams: int | None,
    games: int | None,
    seed: int,
    bots: Sequence[str],
    jobs: int,
    scheduler: str | None,
    progress: Callable[[str, int, int], None],
) -> Tuning:
    """Find the smallest change that meets the targets, or else the nearest miss."""
    report = game.report()
    report.stop_if_failed()
    with report.catching():
        seatings = game.choose_seatings(players, teams)
        varied, aims = read_varied(game, seatings, vary), read_aims(game, target, report)
        plays = any(aim.kind != "question" for aim in aims)
        if games is None:
            games = DEFAULT_GAMES if plays else DEFAULT_DEALS
        check_run(games, jobs, bots)
        script = _rules(game, seatings, aims, bots, report) if plays else None
        candidates = [
            Candidate(values, round(sum(each.change(values[each.name]) for each in varied), 9))
            for values in combinations(varied)
        ]
        as_it_is = Candidate({each.name: each.current for each in varied}, 0)
        current = next((each for each in candidates if not each.change), as_it_is)
        budget, task = budget_for(len(candidates), games) * len(seatings), "Searching"
        files = spreading.files_to_send(game) if scheduler else {}

        def tell(done: int) -> None:
            progress(task, done, budget)

        with spreading.workers_for(jobs, scheduler) as workers:
            sampler = Sampler(game, script, seatings, aims, tuple(bots), seed, files, workers, tell)
            race = Race(candidates, current, games, sampler.play)
            race.measure_current()
            race.screen()
            _stop_if_all_failed(candidates, report)
            _check_names(aims, sampler, [each for each in (current, *candidates) if not each.fault])
            race.narrow()
            _stop_if_all_failed(candidates, report)
            task = "Confirming"
            best, fresh = race.confirm()
            _stop_if_all_failed([fresh], report)
        _warn_of_faults(candidates, report)
        _warn_of_side_effects(game, varied, fresh, report)
        _judge(fresh, len(candidates), len(seatings) > 1, report)
        return Tuning(
            game,
            seed,
            tuple(bots) if plays else (),
            sampler.games,
            budget,
            len(candidates),
            tuple(varied),
            fresh,
            current,
            trade_offs(best, candidates),
            tuple(report),
        )
    raise GameError(report)


def _rules(game: Game, seatings: Sequence[Seating], aims: Sequence[Aim], bots: Sequence[str], report: Report) -> Script:
    """Load rules.py, and refuse a wrong name before any game is played."""
    script = LoadedGame(game, seatings, report).script
    for name in bots:
        make_bot(name, script)
    for aim in aims:
        if aim.kind == "ending" and script.endings:
            _check_known(aim, script.endings, "endings in ENDINGS")
    return script


def _check_known(aim: Aim, names: Sequence[str], what: str) -> None:
    if folded(aim.name) not in map(folded, names):
        message = f"--target: {quote(aim.name)} is not one of the {what}"
        raise Problem("bad-option", message, hint=suggest(aim.name, names, what))


def _check_names(aims: Sequence[Aim], sampler: Sampler, candidates: Sequence[Candidate]) -> None:
    """Refuse a target about a role, an ending or a question that the first games have not met."""
    everything = [each for candidate in candidates for each in sampler.figures(candidate) if each.finished]
    for aim in aims:
        estimates = [each.estimate for one in candidates for each in one.readings if each.aim is aim and each.estimate]
        if aim.kind == "question" and not estimates:
            message = f"--target: {quote(aim.name, 100)} was never asked, since its if held in no deal"
            raise Problem("bad-option", message, hint="loosen the if, or choose another number of players")
        if aim.kind == "question" and all(each.is_rate for each in estimates):
            check_is_share(aim)
        if not everything:
            continue
        if aim.kind == "wins":
            sides = {rate.name: None for each in everything for rate in (*each.roles, *each.places)}
            _check_known(aim, list(sides), "sides")
        elif aim.kind == "ending":
            endings = {end.name: None for each in everything for end in each.endings if end.status == "finished"}
            _check_known(aim, list(endings), "endings that came")
        elif aim.kind == "role gap" and not any(len(each.roles) > 1 for each in everything):
            raise Problem("bad-option", "--target: this game has no roles to compare", hint="use seat gap")
        elif aim.kind == "seat gap" and not any(len(each.places) > 1 for each in everything):
            raise Problem("bad-option", "--target: there is only one seat or team", hint="use wins seat 1")


def _stop_if_all_failed(candidates: Sequence[Candidate], report: Report) -> None:
    first = min(candidates, key=lambda each: each.change)
    if first.fault and all(each.fault for each in candidates):
        report.add(replace(first.fault, message=f"with {spelled(first.values)}: {first.fault.message}"))
        raise GameError(report)


def _warn_of_faults(candidates: Sequence[Candidate], report: Report) -> None:
    failed = sorted((each for each in candidates if each.fault), key=lambda each: each.change)
    if failed and (fault := failed[0].fault):
        message = f"{plural(len(failed), 'candidate')} could not be played; with {spelled(failed[0].values)}: "
        report.warn("candidate-failed", message + fault.message, fault.place, fault.hint)


def _warn_of_side_effects(game: Game, varied: Sequence[Varied], fresh: Candidate, report: Report) -> None:
    values = spelled(fresh.values)
    if fresh.unfinished:
        message = f"with {values}, {percent(fresh.unfinished / fresh.games)} of games get stuck or time out"
        hint = 'the figures leave those out; add the target "finished: at least 99%"'
        report.warn("unfinished", message, hint=hint)
    if not fresh.change:
        return
    for each in varied:
        parameter = None if each.cell else game.parameters[variable_name(each.name)]
        if parameter and not isinstance(parameter.definition, int | float | str):
            message = f"{parameter.name} is not one plain value in game.yaml, and each candidate replaced all of it"
            report.note("replaced-whole", message, parameter.place, "tune it for one number of players")
    for found in check(GameVariant.of(game, fresh.values).load()).diagnostics:
        if found.severity == "error":
            report.warn("fails-check", f"with {values}, check fails: {found.message}", found.place, found.hint)


def _judge(fresh: Candidate, tried: int, several_seatings: bool, report: Report) -> None:
    def told(reading: Reading) -> str:
        where = f" with {reading.seating}" if several_seatings else ""
        if reading.estimate is None:
            return f"no figure for {reading.aim.measure}{where}, since most games do not finish or it does not apply"
        return f"{reading.aim.measure} {reading.text}{where} (wanted {reading.aim.goal.text})"

    if not fresh.met:
        missed = listing(told(reading) for reading in fresh.worst if not reading.met)
        message = f"nothing met the targets, of {plural(tried, 'candidate')}; the nearest, {spelled(fresh.values)}, has"
        hint = "try a wider range, vary something else, or loosen a target"
        if not fresh.surely_missed:
            hint = "the miss is within chance, so more games may settle it"
        elif any(each.is_point and not each.met for each in fresh.worst):
            hint += "; one number is seldom hit, so a range makes a better target"
        report.error("target-missed", f"{message} {missed}", hint=hint)
    elif close := [each for each in fresh.worst if not each.surely_met and not each.is_point]:
        message = f"on target, but within chance of missing: {listing(map(told, close))}"
        report.warn("near-miss", message, hint="more games would settle it")
