"""Academic Departments, for bots. The first seats are the advisors and the rest are the chairs."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from punchboard.playtest import Ask, Piece, Player, Space, Table, Team, best

ACTIONS = ["Plan", "Assign", "Advise", "Develop", "Schedule", "Hire", "Fundraise", "Switch times", "Switch professors"]
ENDINGS = ["Most majors", "Tie broken by tiles", "Shared win"]
NOTES = [
    "A partner always agrees to develop or hire, and partners make no plans together.",
    "Money, major tiles, semesters and rounds are kept as numbers, so their pieces never move.",
]


@dataclass
class State:
    money: dict[Team, int]
    tiles: dict[Team, dict[str, int]]
    """By student; a major counts as the full number of tiles."""
    semester: int = 1
    round: int = 1
    teachers: dict[Piece, Piece] = field(default_factory=dict)
    enrolled: dict[Piece, tuple[str, ...]] = field(default_factory=dict)
    """The students of each scheduled class."""
    _turns: int = 0
    """Taken in this round."""
    _covered: int = 0
    """A bit for each slot that lies under a class."""


College = Table[State]


def start(table: College) -> State:
    rules = table.params
    table.turn_cap = rules.semesters * (rules.rounds + 1) * len(table.players) + 1
    table.phase = "Rounds"
    for team in table.teams:
        table.money.add(team.purse)
        team.staff.add([table.professor_tokens.where(name=professor.name)[0] for professor in team.faculty])
    return State(dict.fromkeys(table.teams, rules.starting_money), {team: {} for team in table.teams})


def turn(table: College, ask: Ask) -> None:
    state, player, teams = table.state, table.current, len(table.teams)
    last = table.phase == "Last assignment"
    options = assignments(table, "Assign", upper=last)
    if not last:
        options += (advisor_options if state._turns < teams else chair_options)(table, player.team)
    action, *chosen = ask(player, "Make a last assignment" if last else "Take an action", [*options, ("Pass",)])
    if action != "Pass":
        DO[action](table, ask, player, *chosen)

    state._turns = (state._turns + 1) % len(table.players)
    if last:
        if not state._turns:
            end_semester(table)
    elif all_scheduled(table) or (not state._turns and state.round == table.params.rounds):
        table.record("Semester ran to its last round" if not all_scheduled(table) else "Schedule completed")
        table.phase, state._turns = "Last assignment", 0
    elif not state._turns:
        state.round += 1
    role, place = divmod(state._turns, teams)
    table.next = table.teams[(table.state.semester - 1 + place) % teams].players[role]


def advisor_options(table: College, team: Team) -> list[tuple[Any, ...]]:
    options = assignments(table, "Advise", upper=True, only=majors(table, team)) if team.score else []
    if free_professors(table, team):
        options += [("Plan", course) for course in team.office if course not in table.state.teachers]
    if team.catalogue and table.state.money[team] >= table.params.develop_cost:
        options.append(("Develop",))
    return options


def chair_options(table: College, team: Team) -> list[tuple[Any, ...]]:
    state, rules = table.state, table.params
    options: list[tuple[Any, ...]] = [("Fundraise",)] if team.score else []
    if state.money[team] >= rules.schedule_cost:
        options += [("Schedule", course) for course in team.office if course in state.teachers and fits(table, course)]
    if table.professors and state.money[team] >= rules.hire_cost:
        options.append(("Hire",))
    if any(can_switch(table, *pair) for pair in pairs(team, state.enrolled)):
        options.append(("Switch times",))
    if pairs(team, state.teachers):
        options.append(("Switch professors",))
    return options


# The schedule. Slots are numbered along each room in turn, and a set of slots or hours is a number with a bit for each.


def slots(course: Piece, first: Space) -> int:
    return int(((1 << course.hours) - 1) << first.number)


def hours(course: Piece) -> int:
    return int(((1 << course.hours) - 1) << course.space.hour)


def is_open(table: College, course: Piece, first: Space, covered: int) -> bool:
    closing = table.board("schedule").spaces[-1].hour + 1
    return not slots(course, first) & covered and first.hour + course.hours <= closing


def fits(table: College, course: Piece) -> bool:
    return any(is_open(table, course, first, table.state._covered) for first in table.board("schedule").spaces[::-1])


def all_scheduled(table: College) -> bool:
    return not any(fits(table, course) for team in table.teams for course in team.office)


def pairs(team: Team, courses: dict[Piece, Any]) -> list[tuple[Piece, Piece]]:
    return list(combinations([course for course in courses if course.owner is team], 2))


def can_switch(table: College, one: Piece, other: Piece) -> bool:
    rest = table.state._covered ^ slots(one, one.space) ^ slots(other, other.space)
    return is_open(table, one, other.space, rest) and is_open(table, other, one.space, rest | slots(one, other.space))


# Students


def area_of(table: College, student: str) -> Space:
    return next(area for area in table.board("students").spaces if area.name == student)


def dismiss(table: College, course: Piece) -> None:
    """A scheduled class loses its students, and its professor's token goes back to the department."""
    table.state.enrolled[course] = ()
    for marker in course.space.where(component="markers"):
        area_of(table, marker.name).add(marker)
    department(table, course).staff.add(course.space.where(component="professor_tokens"))


def department(table: College, course: Piece) -> Team:
    return next(team for team in table.teams if team is course.owner)


def majors(table: College, team: Team) -> list[str]:
    return [student for student, tiles in table.state.tiles[team].items() if tiles == table.params.tiles_for_major]


def timetables(state: State) -> dict[str, list[Piece]]:
    found: dict[str, list[Piece]] = {}
    for course, students in state.enrolled.items():
        for student in students:
            found.setdefault(student, []).append(course)
    return found


def can_join(table: College, course: Piece, taken: list[Piece]) -> bool:
    return len(taken) < table.params.class_limit and not any(hours(course) & hours(other) for other in taken)


def assignments(table: College, action: str, upper: bool, only: list[str] | None = None) -> list[tuple[Any, ...]]:
    state, taken = table.state, timetables(table.state)
    courses = [c for c, seated in state.enrolled.items() if len(seated) < c.seats and (upper or c.level == "intro")]
    if only or len(taken) == len(table.board("students").spaces):  # otherwise someone is free all day
        courses = [c for c in courses if any(can_join(table, c, taken.get(student, [])) for student in only or taken)]
    return [(action, course) for course in courses]


# The actions


def assign(table: College, ask: Ask, player: Player, course: Piece, only: list[str] | None = None) -> None:
    barred = {student for student, taken in timetables(table.state).items() if not can_join(table, course, taken)}
    students = only or [area.name for area in table.board("students").spaces]
    student = ask(player, "Which student?", [name for name in students if name not in barred])
    table.state.enrolled[course] += (student,)
    area_of(table, student).deal(course.space)


def advise(table: College, ask: Ask, player: Player, course: Piece) -> None:
    assign(table, ask, player, course, majors(table, player.team))


def free_professors(table: College, team: Team) -> list[Piece]:
    busy = set(table.state.teachers.values())
    return [professor for professor in team.faculty if professor not in busy]


def plan(table: College, ask: Ask, player: Player, course: Piece) -> None:
    table.state.teachers[course] = ask(player, "Which professor?", free_professors(table, player.team))


def develop(table: College, ask: Ask, player: Player) -> None:
    table.state.money[player.team] -= table.params.develop_cost
    player.team.office.add(table.random.choice(player.team.catalogue), under=True)


def place(table: College, course: Piece, first: Space) -> None:
    state = table.state
    first.add(course)
    first.add(department(table, course).staff.where(name=state.teachers[course].name))
    state._covered |= slots(course, first)
    state.enrolled[course] = ()


def schedule(table: College, ask: Ask, player: Player, course: Piece) -> None:
    state = table.state
    state.money[player.team] -= table.params.schedule_cost
    openings = [first for first in table.board("schedule").spaces if is_open(table, course, first, state._covered)]
    place(table, course, ask(player, "In which slot does it start?", openings))
    table.record([course, state.teachers[course]])


def hire(table: College, ask: Ask, player: Player) -> None:
    table.state.money[player.team] -= table.params.hire_cost
    (professor,) = table.professors.deal(player.team.faculty)
    player.team.staff.add(table.professor_tokens.where(name=professor.name))


def fundraise(table: College, ask: Ask, player: Player) -> None:
    table.state.money[player.team] += table.params.donation * len(majors(table, player.team))


def switch_times(table: College, ask: Ask, player: Player) -> None:
    state = table.state
    possible = [pair for pair in pairs(player.team, state.enrolled) if can_switch(table, *pair)]
    one, other = ask(player, "Which two classes switch times?", possible)
    dismiss(table, one)
    dismiss(table, other)
    here, there = one.space, other.space
    state._covered ^= slots(one, here) | slots(other, there)
    place(table, one, there)
    place(table, other, here)


def switch_professors(table: College, ask: Ask, player: Player) -> None:
    state = table.state
    one, other = ask(player, "Which two classes switch professors?", pairs(player.team, state.teachers))
    state.teachers[one], state.teachers[other] = state.teachers[other], state.teachers[one]
    scheduled = [course for course in (one, other) if course in state.enrolled]
    for course in scheduled:
        dismiss(table, course)
    for course in scheduled:
        place(table, course, course.space)


DO: dict[str, Callable[..., None]] = {
    "Plan": plan,
    "Assign": assign,
    "Advise": advise,
    "Develop": develop,
    "Schedule": schedule,
    "Hire": hire,
    "Fundraise": fundraise,
    "Switch times": switch_times,
    "Switch professors": switch_professors,
}


# The end of a semester


def tiles_earned(table: College, taken: list[Piece]) -> dict[Any, int]:
    """By department, for a student who took these classes."""
    teachers, earned = table.state.teachers, dict.fromkeys([course.owner for course in taken], 0)
    worst = min(taken, key=lambda course: (course.rating + teachers[course].rating, -course.space.hour))
    for course in taken:
        if course is not worst and earned[course.owner] < table.params.tile_cap:
            earned[course.owner] += 1
    return earned


def end_semester(table: College) -> None:
    state, rules = table.state, table.params
    for student, taken in timetables(state).items():
        for team, earned in tiles_earned(table, taken).items():
            had = state.tiles[team].get(student, 0)
            if (now := min(had + earned, rules.tiles_for_major)) > had:
                state.tiles[team][student] = now
                table.log("{} has {} of {}'s tiles", student, now, team)
            if now == rules.tiles_for_major:
                team.score += now > had
                state.money[team] += rules.donation
    if state.semester == rules.semesters:
        leaders = best(table.teams, lambda team: team.score)
        winners = best(leaders, lambda team: sum(state.tiles[team].values()))
        table.end(ENDINGS[(len(leaders) > 1) + (len(winners) > 1)], winners)
    for course in state.enrolled:
        dismiss(table, course)
        department(table, course).office.add(course, under=True)
    starter = table.teams[state.semester % len(table.teams)]
    starter.bell.add([bell for team in table.teams for bell in team.bell])
    money = {team: held + rules.grant for team, held in state.money.items()}
    table.state, table.phase = State(money, state.tiles, state.semester + 1), "Rounds"


def evaluate(table: College, player: Player) -> float:
    """In majors: those won or on their way, and a little for what it takes to win more."""
    state, rules = table.state, table.params
    full, left = rules.tiles_for_major, rules.semesters - state.semester

    def progress(tiles: float) -> float:
        return float(min(1, tiles / full) ** 1.5)

    worth = {team: sum([(held / full) ** 1.5 for held in tiles.values()]) for team, tiles in state.tiles.items()}
    for student, taken in timetables(state).items():
        for team, earned in tiles_earned(table, taken).items():
            had = state.tiles[team].get(student, 0)
            # A lone class earns nothing yet, but the next one will.
            worth[team] += progress(had + earned + 0.45 * (len(taken) == 1)) - progress(had)
    for team in table.teams:
        planned = [course for course in state.teachers if course.owner is team]
        offered = {course.space.hour: course for course in planned if course in state.enrolled}
        ready = [c.seats + state.teachers[c].rating / 4 + (4 if c.level == "intro" else 2) for c in planned]
        worth[team] += 0.01 * sum(ready)
        worth[team] += sum([0.2 if course.level == "intro" else 0.12 for course in offered.values()])
        staff = sorted([professor.rating for professor in team.faculty])[-rules.starting_professors :]
        worth[team] += left * (
            0.01 * sum(staff) - 0.025 * max(4, len(team.catalogue)) + 0.025 * state.money[team] ** 0.5
        )
    own = worth.pop(player.team)
    return own - (max(worth.values()) + sum(worth.values()) / len(worth)) / 2
