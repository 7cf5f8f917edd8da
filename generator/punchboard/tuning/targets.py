"""What `--target` names: a measure of the game, and a goal for it."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from punchboard.checks.questions import Target, read_questions, read_target
from punchboard.diagnostics import Place, Problem, Report, nearest, quote
from punchboard.game.model import Game
from punchboard.language.yaml_nodes import Node

PLAYED = ("turns", "top score", "seat gap", "team gap", "role gap", "draws", "finished")
"""These measures of played games take no name. `wins` and `ending` take one."""
MAX_TARGETS = 20
_NAMED = re.compile(r"""(wins|ending)(?: of|:)? ["'“]?(.+?)["'”]?""", re.IGNORECASE)
_EXAMPLE = 'write it as --target "turns: 20..30", or --target "seat gap: below 5%"'

TargetFlags = Sequence[str] | Mapping[str, str]


@dataclass(frozen=True, eq=False)
class Aim:
    """An aim is one `--target`."""

    measure: str
    """This is the measure as it was typed."""
    kind: str
    """The kind is `question`, `wins`, `ending`, or one of `PLAYED`."""
    name: str
    """This names the question, the side or the ending."""
    goal: Target

    def __str__(self) -> str:
        return f"{self.measure}: {self.goal.text}"


def folded(text: str) -> str:
    return " ".join(text.replace("_", " ").casefold().split())


def read_aims(game: Game, flags: TargetFlags, report: Report) -> list[Aim]:
    """Read the targets, without running rules.py. A question's name wins over any other measure."""
    own = Report()
    questions = {folded(question.name): question.name for question in read_questions(game, own)}
    pairs = flags.items() if isinstance(flags, Mapping) else [flag.rpartition(":")[::2] for flag in flags]
    if not pairs:
        raise Problem("bad-option", "there is no target to tune for", hint=_EXAMPLE)
    if len(pairs) > MAX_TARGETS:
        message = f"--target: there are {len(pairs):,} targets; the most is {MAX_TARGETS}"
        raise Problem("bad-option", message, hint="keep those that matter most")
    try:
        return [_aim(" ".join(measure.split()), str(goal), questions) for measure, goal in pairs]
    except Problem:
        for found in own:  # The measure may be a question that could not be read.
            report.add(found)
        raise


def needs_rules(game: Game, flags: TargetFlags) -> bool:
    """Tell whether tuning for these targets would run the game's rules.py."""
    return any(aim.kind != "question" for aim in read_aims(game, flags, Report()))


def _aim(measure: str, text: str, questions: Mapping[str, str]) -> Aim:
    if not measure or not text.strip():
        raise Problem("bad-option", f"--target {quote(measure or text)} needs a measure and a goal", hint=_EXAMPLE)
    try:
        goal = read_target(Node(text, Place("--target")), Report())
    except Problem as problem:
        raise Problem("bad-option", f"--target {measure}: {problem}", hint=problem.diagnostic.hint) from None
    key = folded(measure)
    if key in questions:
        return Aim(measure, "question", questions[key], goal)
    if key in PLAYED:
        aim = Aim(measure, key.replace("team gap", "seat gap"), "", goal)
    elif named := _NAMED.fullmatch(measure):
        aim = Aim(measure, named[1].lower(), named[2], goal)
    else:
        hint = "use turns, top score, seat gap, role gap, draws, finished, wins SIDE, ending NAME, or a question's name"
        if meant := nearest(measure, [*PLAYED, *questions.values()], cutoff=0.75):
            hint = f'did you mean "{meant}"?'
        raise Problem("bad-option", f"--target: there is no measure {quote(measure, 100)}", hint=hint)
    if aim.kind not in ("turns", "top score"):
        check_is_share(aim)
    return aim


def check_is_share(aim: Aim) -> None:
    """Refuse `below 5` for a share, since it is always true, and `below 5%` is what was meant."""
    for limit in aim.goal.low, aim.goal.high:
        if 1 < limit < math.inf:
            message = f"--target: {aim.measure} is a share, so it is never {limit:g}"
            raise Problem("bad-option", message, hint=f"write {limit:g}%")
