"""Distances on boards, against a search of every pair."""

import itertools
import json
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from punchboard.checks.checking import check
from punchboard.game.boards.model import BoardGraph
from small_games import board, evaluate, faults, make, only_fault
from support import run_json, write


def farthest(folder, board):
    write(folder, {"game.yaml": json.dumps({"components": {"b": {"kind": "board", **board}}})})
    (seating,) = run_json("simulate", folder, "--runs", 1, "--ask", "farthest(b)")["seatings"]
    return seating["questions"][0]["mean"]


def test_a_large_grid_is_measured(tmp_path):
    # From corner to corner of a square grid with no diagonals.
    assert farthest(tmp_path, {"size": "1040 x 1040 mm", "grid": {"columns": 60, "rows": 50}}) == 59 + 49


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6), st.integers(1, 9), st.booleans()), max_size=8))
def test_the_longest_way_is_that_of_a_search_of_every_pair(tmp_path_factory, extra):
    links = {frozenset((n, (n + 1) % 7)): (n, (n + 1) % 7, 5, True) for n in range(7)}
    links = {frozenset(link[:2]): link for link in extra if link[0] != link[1]} | links
    ways = {(a, b): 0 if a == b else math.inf for a in range(7) for b in range(7)}
    for start, end, length, one_way in links.values():
        ways[start, end] = length
        ways[end, start] = math.inf if one_way else length
    for via, a, b in itertools.product(range(7), repeat=3):
        ways[a, b] = min(ways[a, b], ways[a, via] + ways[via, b])
    listed = [{"from": f"P{a}", "to": f"P{b}", "length": n, "one_way": one} for a, b, n, one in links.values()]
    board = {"map": {"spaces": [f"P{n}" for n in range(7)]}, "links": listed}
    assert farthest(tmp_path_factory.mktemp("map"), board) == max(ways.values())


@pytest.mark.parametrize(
    "written",
    [
        {"each": "spaces(b)", "expect": "distance(b, id, 'A1') == distance(b, 'A1', id)"},
        # The spaces within 4 steps of a corner make a triangle.
        """count(spaces(b), "distance(b, id, ['A1']) < 5") == 15""",
    ],
)
def test_every_space_of_a_large_board_is_measured_to_one_goal_with_few_searches(monkeypatch, written):
    searches, search = [], BoardGraph.distances_from
    monkeypatch.setattr(BoardGraph, "distances_from", lambda *given: searches.append(1) or search(*given))
    board = {"kind": "board", "size": "1040 x 1040 mm", "grid": {"columns": 50, "rows": 50}}
    assert not faults(check(make(json.dumps({"components": {"b": board}, "checks": [written]}))))
    assert len(searches) <= 3


def test_a_search_back_from_the_goal_keeps_to_one_way_links():
    game = make("components: { b: { kind: board } }", b=board("A-B B-C C-D D-A", one_way=["A-B", "B-C", "C-D", "D-A"]))
    assert [evaluate(game, f"distance(b, '{start}', 'A')") for start in "BCDA"] == [3, 2, 1, 0]


def test_too_many_searches_are_blamed_on_the_distances(monkeypatch):
    monkeypatch.setattr("punchboard.language.sandbox.MAX_STEPS", 500)
    ring = board(" ".join(f"P{n}-P{(n + 1) % 200}" for n in range(200)))
    fault = only_fault(check(make("components: { b: { kind: board } }", "checks: [farthest(b) == 100]", b=ring)))
    assert "measures from too many of the board's 200 spaces" in fault.message and "loop" not in fault.hint
