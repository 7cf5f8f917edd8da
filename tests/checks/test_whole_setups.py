"""Whole setups of different kinds, in YAML alone, against arithmetic."""

from itertools import combinations
from math import comb, sqrt

import pytest

from punchboard.checks.checking import check
from small_games import answer, faults, make, only_fault

RUNS = 1500

RELAY = """
teams: { count: 2..4, size: 2..3 }
components:
  deck:
    combine: { first: [A, C, G, U], second: [A, C, G, U], third: [A, C, G, U] }
setup:
  - shuffle: deck
  - { deal: 12 // team_size, from: deck, to: hand, each: player }
  - { deal: 1, from: deck, to: chain, each: team, face: up }
  - { split: deck, to: reserve, each: team, face: down }
"""

TIMETABLE = """
teams: { count: 2..5, size: 2 }
components:
  schedule: { kind: board, grid: { columns: 3, rows: 7 } }
  classes: { kind: tile, per: team, items: [{ name: Intro, hours: 1, count: 3 }, { name: Upper, hours: 1 }] }
checks: ["total(classes, 'hours') <= count(spaces(schedule))"]
"""

COUNTRIES = """
players: 2
components:
  countries: { size: 30 x 40 mm, items: [{ cap: 1, count: 4 }, { cap: 2, count: 4 }, { cap: 3, count: 4 }] }
  homes: { size: 30 x 40 mm, items: [{ name: Home, cap: 10, count: 2 }] }
  map: { kind: board, grid: { columns: 4, rows: 2 } }
setup:
  - shuffle: countries
  - { deal: 1, from: homes, to: map, spaces: "id in ['A1', 'D2']" }
  - { deal: 1, from: countries, to: map, spaces: "not count(at(map, id))", face: up }
"""

PARTIES = """
players: 2
components:
  guests: { items: [{ name: Ann, invited: "Office, Church" }, { name: Bob, invited: "Church, Inn" }] }
  times:
    size: mini-us
    items: [{ start: 15, hours: 3 }, { start: 17, hours: 1 }, { start: 18, hours: 2 }, { start: 19, hours: 3 }]
  town:
    kind: board
    map:
      spaces: [{ name: Office, host: yes }, { name: Church, host: yes }, { name: Inn, host: yes }, { name: Mall }]
    links: [Office - Mall, Mall - Church, Church - Inn]
setup:
  - shuffle: [guests, times]
  - { deal: 1, from: guests, to: guest, each: player, face: up }
  - { deal: 1, from: times, to: town, spaces: host, face: up }
"""

TRAITORS = """
players: 3..10
parameters:
  aliens: { by_players: { 3..6: 1, 7..10: 2 } }
components:
  tokens:
    kind: token
    items: [{ type: Wrench, count: 18 }, { type: Fuel, count: 18 }, { type: Alien, count: 6 }]
setup:
  - { deal: 2, from: tokens, where: type == 'Alien', to: bag, each: player, if: player <= aliens }
  - { pick: 3 - count(bag), from: tokens, where: type != 'Alien', to: bag, each: player }
  - { shuffle: bag, piles: yes }
"""


def about(chance):
    return pytest.approx(chance, abs=4 * sqrt(chance * (1 - chance) / RUNS))


def test_a_fifth_team_runs_out_of_cards():
    game = make(RELAY)
    assert not faults(check(game, teams=4))
    assert "5 teams: needs 65 cards by this step, but deck has 64" in only_fault(check(game, teams=5)).message


def test_a_sixth_team_overflows_the_timetable():
    game = make(TIMETABLE)
    assert not faults(check(game))
    assert "is 24 but count(spaces(schedule)) is 21" in only_fault(check(game, teams=6)).message


def test_a_dealt_map_with_too_little_room():
    maps = list(combinations([1, 2, 3] * 4, 6))
    found = answer(make(COUNTRIES), "total(map, 'cap', component='countries') < 12", RUNS)
    assert found.mean == about(sum(sum(caps) < 12 for caps in maps) / len(maps))


def test_parties_at_the_places_on_a_players_card_overlap():
    ask = "clashes(at(town, guest.top.invited | split), 'start', 'start + hours') > 0"
    # Of the six pairs of times, 15-18 meets 17-18, and 18-20 meets 19-22.
    assert answer(make(PARTIES), ask, RUNS, each="player").mean == about(2 / 6)


def test_a_zone_as_a_filter_stands_for_its_pieces():
    game = make(PARTIES)
    assert answer(game, "count(guests + everyone(guest), name=guest)", each="player").mean == 1
    assert answer(game, "count(spaces(town), id=occupied(town))").mean == 3


def test_the_top_piece_of_a_mixed_pile_has_all_its_columns():
    game = make(PARTIES + "  - { move: guest, to: times }\n  - shuffle: times")
    assert answer(game, "times.top.hours > 0", RUNS).mean == about(1 / 3)
    words = dict(answer(game, "times.top.invited", RUNS).distribution)
    assert words == {"(empty)": about(1 / 3), "Office, Church": about(1 / 3), "Church, Inn": about(1 / 3)}
    assert answer(game, "times.top in times and times.top.component in ['times', 'guests']", 20).mean == 1


def test_endless_work_on_a_large_pile_is_refused(monkeypatch):
    monkeypatch.setattr("punchboard.setup.dealing.MAX_STEPS", 100)
    setup = "setup: [{ repeat: 20, steps: [shuffle: deck] }]"
    assert not faults(check(make("components: { deck: { copies: 10 } }", setup)))
    assert only_fault(check(make("components: { deck: { copies: 1000 } }", setup))).code == "too-large"


def test_hidden_stacks_with_seeded_traitors():
    game = make(TRAITORS)
    found = answer(game, "count(bag, type='Alien') == 2", RUNS, players=7, each="player")
    assert found.mean == pytest.approx(2 / 7)
    assert list(found.by_seat) == [about(2 / 7)] * 7
    found = answer(game, "count(bag, type='Fuel') == 3", RUNS, players=3, each="player")
    assert found.mean == about(2 / 3 * comb(18, 3) / comb(36, 3))
