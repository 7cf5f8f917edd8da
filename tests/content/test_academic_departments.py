"""Academic Departments: the kit's counts, its overflowing schedule, and scenes from the designer's text."""

from collections import Counter
from math import comb

import pytest

from punchboard.game.loading import load_game
from punchboard.playtest import Scenario
from support import run_json

GAME = "academic-departments"


class Term:
    """A game of two departments, in which a test lays out the schedule."""

    def __init__(self, teams=2, **parameters):
        self.game = Scenario(GAME, teams=teams, parameters=parameters)
        self.table, self.rules = self.game.table, self.game.rules
        self.a, self.b = self.table.teams[:2]
        self.staff = {rating: self.game.pieces(component="professors", rating=rating) for rating in (1, 2, 3)}

    @property
    def state(self):
        return self.table.state

    def course(self, team, name):
        return next(piece for piece in self.game.pieces(name) if piece.owner is team)

    def slot(self, hour, room=0):
        return [space for space in self.table.board("schedule") if space.hour == hour][room]

    def planned(self, team, name, professor=1):
        course, teacher = self.course(team, name), self.staff[professor].pop()
        team.office.add(course)
        team.faculty.add(teacher)
        self.state.teachers[course] = teacher
        return course

    def teach(self, team, name, hour, *students, room=0, professor=1):
        course = self.planned(team, name, professor)
        self.rules.place(self.table, course, self.slot(hour, room))
        self.state.enrolled[course] = students
        return course

    def give(self, team, **tiles):
        self.state.tiles[team].update(tiles)
        team.score = sum(held == 4 for held in self.state.tiles[team].values())

    def skip(self, turns):
        for _ in range(turns):
            self.game.turn(*[("Pass",)] * (len(self.offered()) > 1))

    def offered(self):
        """The next player's actions, even where passing is the only one."""
        seen = []

        def look(who, prompt, options):
            seen.extend(options)
            raise LookupError

        with pytest.raises(LookupError):
            self.rules.turn(self.table, look)
        return seen

    def finish(self):
        """Everyone declines the last assignment."""
        self.table.phase = "Last assignment"
        self.skip(len(self.table.players))


@pytest.fixture
def term():
    return Term()


def test_the_box_holds_what_the_text_lists():
    pieces = {each["id"]: each["pieces"] for each in run_json("count", GAME)["components"]}
    assert pieces["markers"] == 20 * 4
    assert pieces["professors"] == pieces["professor_tokens"] >= 4 * 4
    assert pieces["aids"] == 2 * 4


def test_the_table_is_set_as_the_text_says(term):
    assert Counter(space.hour for space in term.table.board("schedule")) == dict.fromkeys(range(9, 16), 3)
    assert len({area.name for area in term.table.board("students")}) == 20
    for team in term.table.teams:
        assert Counter(course.level for course in team.office) == {"intro": 3, "upper": 1}
        assert len(team.faculty) == 4
        assert sorted(course.roll for course in team.catalogue) == [1, 2, 3, 4, 5, 6]


def test_a_class_tile_covers_its_slots_and_no_more():
    components = load_game(GAME).components
    slot = components["schedule"].board.spaces[0]
    for hours, name in enumerate(["short_classes", "double_classes", "triple_classes"], 1):
        width, height = components[name].size
        assert 0 <= hours * slot.width - width <= 1 and 0 <= slot.height - height <= 1


@pytest.mark.parametrize(("teams", "needed"), [(5, {"they take 25"}), (6, {"they take 30", "24 classes need"})])
def test_more_departments_overflow_the_schedule(teams, needed):
    """Six need 6 x 4 of the 3 x 7 slots whatever the lengths; at 1 + 1 + 1 + 2 hours each, five are too many."""
    result = run_json("check", GAME, "--teams", teams, status=1)
    failed = {check["name"]: check["failed_at"] for check in result["checks"] if not check["passed"]}
    assert failed["The starting classes fit at their full length"] == [{"players": 2 * teams, "teams": [2] * teams}]
    assert ("The schedule has a slot for every starting class" in failed) == (teams * 4 > 3 * 7)
    messages = [found["message"] for found in result["diagnostics"] if found["severity"] == "error"]
    assert all(any(words in message and "there are 21" in message for message in messages) for words in needed)


def test_the_chance_of_no_top_professor():
    (seating,) = run_json("simulate", GAME, "--teams", 2, "--runs", 20)["seatings"]
    (question,) = [each for each in seating["questions"] if "no top professor" in each["name"]]
    assert question["exact"] == pytest.approx(comb(16, 4) / comb(24, 4), abs=1e-4)


def test_advisors_go_before_chairs_and_the_bell_moves_on():
    term, order = Term(teams=3, rounds=1), []
    for _ in range(3 * 6):
        order.append(term.table.current.number)
        term.skip(1)
    assert order == [1, 2, 3, 4, 5, 6] * 2 + [2, 3, 1, 5, 6, 4]


def test_each_role_has_its_own_actions(term):
    for name, hour in ("Lecture", 9), ("Survey", 10):
        term.teach(term.a, name, hour)
    term.planned(term.a, "Tutorial")
    term.a.faculty.add(term.staff[2].pop())
    term.give(term.a, Ada=4)
    assert {action for action, *_ in term.offered()} == {"Plan", "Assign", "Advise", "Develop", "Pass"}
    term.skip(2)
    chair = {"Schedule", "Hire", "Assign", "Fundraise", "Switch times", "Switch professors", "Pass"}
    assert {action for action, *_ in term.offered()} == chair


def test_a_class_is_planned_and_then_scheduled_for_a_fee():
    term = Term(starting_money=7, schedule_cost=2)
    seminar, professor = term.course(term.a, "Seminar"), term.a.faculty.top
    term.teach(term.b, "Lecture", 12)
    term.game.turn(("Plan", seminar), professor)
    term.skip(1)
    openings = term.game.options(("Schedule", seminar))
    assert [space.hour for space in openings if space.room == "Great Hall"] == [9, 10, 13, 14]
    term.game.turn(("Schedule", seminar), term.slot(14))
    assert (seminar.space, term.state.teachers[seminar], term.state.money[term.a]) == (term.slot(14), professor, 5)


def test_developing_hiring_and_fundraising():
    term = Term(starting_money=10, develop_cost=2, hire_cost=3, donation=2)
    term.give(term.b, Ada=4, Ben=4, Cleo=3)
    term.game.turn(("Develop",))
    term.skip(1)
    term.game.turn(("Hire",))
    term.game.turn(("Fundraise",))
    assert (len(term.a.office), len(term.a.faculty)) == (5, 5)
    assert term.state.money == {term.a: 10 - 2 - 3, term.b: 10 + 2 * 2}


def test_tokens_and_markers_follow_their_classes_and_come_home():
    term = Term()
    lecture, survey, (one, other) = term.course(term.a, "Lecture"), term.course(term.a, "Survey"), term.a.faculty[:2]

    def lying(hour):
        return sorted(piece.name for piece in term.slot(hour))

    for course, professor, hour in (lecture, one, 9), (survey, other, 10):
        term.game.turn(("Plan", course), professor)
        term.skip(1)
        term.game.turn(("Schedule", course), term.slot(hour))
        term.game.turn(("Assign", course), "Ada")
    assert lying(9) == sorted(["Ada", "Lecture", one.name])
    term.skip(2)
    term.game.turn(("Switch professors",))
    assert (lying(9), lying(10)) == (sorted(["Lecture", other.name]), sorted(["Survey", one.name]))
    term.game.turn(("Assign", survey), "Ben")
    term.finish()
    assert not any(term.table.board("schedule")) and len(term.a.staff) == 4
    assert [len(area) for area in term.table.board("students")] == [4] * 20
    assert (len(term.a.bell), len(term.b.bell)) == (0, 1)


def test_no_two_students_look_alike():
    students = Scenario(GAME, teams=2).table.board("students").spaces
    assert len({each.shirt for each in students}) == len({each.icon for each in students}) == 20


def test_without_money_no_class_is_ever_taught():
    """The text gives none to start with, and only majors bring any in."""
    game = Scenario(GAME, teams=2, parameters={"starting_money": 0, "grant": 0})
    game.play()
    assert game.ending == "Shared win" and not any(game.table.state.tiles.values())


def test_a_long_class_clashes_in_each_of_its_hours(term):
    term.teach(term.b, "Seminar", 10, "Ada")
    names = ["Lecture", "Survey", "Tutorial", "Workshop"]
    courses = [term.teach(term.a, name, hour, room=1) for hour, name in enumerate(names, 9)]
    assert ["Ada" in term.game.options(("Assign", course)) for course in courses] == [True, False, False, True]


def test_a_full_class_and_a_student_with_four_classes_take_no_more(term):
    for hour, name in enumerate(["Lecture", "Showcase", "Tutorial"], 9):
        term.teach(term.a, name, hour, "Ada", "Ben")
    full, spare = term.teach(term.b, "Survey", 12, "Ada", "Cleo"), term.teach(term.b, "Lecture", 13)
    students = term.game.options(("Assign", spare))
    assert ("Assign", full) not in term.offered() and "Ada" not in students and len(students) == 19


def test_an_upper_class_takes_only_the_advisors_majors(term):
    seminar = term.teach(term.b, "Seminar", 9)
    term.give(term.a, Ada=4, Ben=4, Cleo=3)
    assert ("Assign", seminar) not in term.offered()
    assert term.game.options(("Advise", seminar)) == ["Ada", "Ben"]


def test_switching_times_empties_both_classes_and_needs_room(term):
    seminar, lecture = term.teach(term.a, "Seminar", 9, "Ada"), term.teach(term.a, "Lecture", 12, "Ben")
    late = term.teach(term.a, "Survey", 15, "Cleo")
    term.skip(2)
    assert term.game.options(("Switch times",)) == [(seminar, lecture), (lecture, late)]
    term.game.turn(("Switch times",), (seminar, lecture))
    assert (seminar.space.hour, lecture.space.hour) == (12, 9)
    assert term.state.enrolled == {seminar: (), lecture: (), late: ("Cleo",)}
    covered = [
        hour for hour in range(9, 16) if not term.rules.is_open(term.table, late, term.slot(hour), term.state._covered)
    ]
    assert covered == [9, 12, 13, 15]


def test_switching_professors_empties_both_classes(term):
    one, other = term.teach(term.a, "Lecture", 9, "Ada", professor=3), term.teach(term.a, "Survey", 10, "Ben")
    term.skip(2)
    term.game.turn(("Switch professors",))
    assert [term.state.teachers[course].rating for course in (one, other)] == [1, 3]
    assert term.state.enrolled == {one: (), other: ()}


def test_the_last_class_scheduled_gives_everyone_one_last_assignment(term):
    for room, team in enumerate(term.table.teams):
        for hour, name in enumerate(["Lecture", "Survey", "Tutorial"], 9):
            term.teach(team, name, hour, room=room, professor=2)
    theirs, ours = term.teach(term.b, "Seminar", 12, room=1, professor=3), term.planned(term.a, "Seminar", 3)
    term.skip(2)
    term.game.turn(("Schedule", ours), term.slot(14))
    assert {action for action, *_ in term.offered()} == {"Assign", "Pass"}
    for seat, course in enumerate([ours, theirs, term.course(term.a, "Lecture"), term.course(term.b, "Survey")], 1):
        assert (term.table.current.number, term.state.semester) == (seat, 1)
        term.game.turn(("Assign", course), "Ada")
    assert term.state.tiles == {term.a: {"Ada": 1}, term.b: {"Ada": 2}}
    assert term.state.semester == 2 and len(term.a.office) == 4 and not term.state.teachers


def test_if_everyone_hurries_the_last_assignment_is_the_only_one(term):
    """Four classes take an advisor four turns to plan, and the chair the same four to schedule."""

    def hurry(who, prompt, options):
        if prompt != "Take an action":
            return options[0]
        return next(option for option in options if option[0] in ("Plan", "Schedule"))

    for _ in range(4 * 4):
        assert term.table.phase == "Rounds"
        term.rules.turn(term.table, hurry)
        term.table.current = term.table.next
    assert term.table.phase == "Last assignment"
    assert list(term.state.enrolled.values()) == [()] * 8


def test_one_class_held_back_keeps_the_semester_going_to_its_last_round():
    term = Term(rounds=3)
    for room, team in enumerate(term.table.teams):
        for hour, name in enumerate(["Lecture", "Survey", "Tutorial"], 9):
            term.teach(team, name, hour, room=room)
    term.teach(term.b, "Seminar", 12, professor=2)
    term.skip(3 * 4 - 1)
    assert term.table.phase == "Rounds"
    term.skip(1)
    assert term.table.phase == "Last assignment"


def test_a_class_that_cannot_fit_holds_nobody_up():
    term = Term(teams=4)
    short = [(team, name) for team in term.table.teams for name in ("Lecture", "Survey", "Tutorial")]
    for at, (team, name) in enumerate(short):
        term.teach(team, name, 12 + at % 4, room=at // 4, professor=1 + at % 2)
    for room, team in enumerate(term.table.teams[:3]):
        term.teach(team, "Seminar", 9, room=room, professor=3)
    term.skip(1)  # three slots are open, but no two of them adjoin
    assert term.table.phase == "Last assignment"


def test_the_worst_class_counts_its_professor_and_a_lone_class_is_the_worst(term):
    term.teach(term.a, "Lecture", 9, "Ada", "Ben", professor=3)  # 1 + 3
    term.teach(term.b, "Survey", 10, "Ada", professor=1)  # 2 + 1
    term.finish()
    assert term.state.tiles == {term.a: {"Ada": 1}, term.b: {}}


@pytest.mark.parametrize(("hour", "tiles"), [(9, [{"Ada": 1}, {}]), (11, [{}, {"Ada": 1}])])
def test_of_two_worst_classes_the_later_is_written_off(term, hour, tiles):
    term.teach(term.a, "Survey", hour, "Ada")
    term.teach(term.b, "Survey", 10, "Ada")
    term.finish()
    assert list(term.state.tiles.values()) == tiles


def test_a_department_gives_at_most_two_tiles_after_the_worst_is_gone(term):
    for hour, name in enumerate(["Survey", "Tutorial", "Showcase"], 9):
        term.teach(term.a, name, hour, "Ada", "Ben", professor=3)
    term.teach(term.a, "Lecture", 12, "Ada")
    term.teach(term.b, "Seminar", 13, "Ben", professor=3)
    term.finish()
    assert term.state.tiles == {term.a: {"Ada": 2, "Ben": 2}, term.b: {"Ben": 1}}


def test_four_tiles_make_a_major_who_pays_once_if_taught():
    term = Term(starting_money=0, grant=0, donation=10)
    term.give(term.a, Ada=3, Ben=4, Cleo=4, Dev=2)
    term.give(term.b, Ada=3)
    term.teach(term.a, "Lecture", 9, "Ada", "Ben", "Dev")
    term.teach(term.a, "Survey", 10, "Ada", "Dev")
    term.teach(term.b, "Survey", 11, "Ada", "Cleo")
    term.finish()
    assert (term.a.score, term.b.score) == (3, 1)
    assert term.state.money == {term.a: 20, term.b: 10}  # Ada twice over, and Ben; Cleo went elsewhere


@pytest.mark.parametrize(
    ("theirs", "ending", "seats"),
    [
        ({"Ben": 3, "Cleo": 3, "Dev": 3}, "Most majors", [1, 3]),
        ({"Ada": 4, "Cleo": 2}, "Tie broken by tiles", [2, 4]),
        ({"Ada": 4, "Cleo": 1}, "Shared win", [1, 2, 3, 4]),
    ],
)
def test_the_eighth_semester_decides_it(term, theirs, ending, seats):
    term.give(term.a, Ada=4, Ben=1)
    term.give(term.b, **theirs)
    term.state.semester = 7
    term.finish()
    assert term.game.status is None
    term.finish()
    assert (term.game.ending, [player.number for player in term.game.winners]) == (ending, seats)
