"""Each command still prints the JSON fields that it printed in the release, with the same types."""

import pytest

from release.records import broken_fields, released
from release.sessions import lay_out_games, run_lines, stand_in_for_google

RUNS = released("json")


@pytest.mark.parametrize("lines", RUNS)
def test_a_command_keeps_its_exit_status_and_its_fields(tmp_path, monkeypatch, lines):
    monkeypatch.chdir(lay_out_games(tmp_path))
    stand_in_for_google(monkeypatch)
    status, printed = run_lines(lines)
    assert status == RUNS[lines]["status"], printed["diagnostics"]
    assert broken_fields(RUNS[lines]["fields"], printed) == []


def test_every_released_command_has_its_json_recorded():
    recorded = {lines.split(" && ")[-1].split()[0] for lines in RUNS}
    assert recorded == released("commands").keys() - {"punchboard", "preview"}  # the preview has tests of its own


@pytest.mark.parametrize(
    ("value", "broken"),
    [
        ({"files": [{"pages": 1, "added": True}]}, []),
        ({"files": [{"sheets": 1}]}, ["files[].pages is missing"]),
        ({"files": [{"pages": "1"}]}, ["files[].pages was integer, and is text"]),
        ({"files": [{"pages": True}]}, ["files[].pages was integer, and is boolean"]),
        ({"files": [{"pages": None}]}, ["files[].pages was integer, and is null"]),
    ],
)
def test_the_comparison_allows_only_additions(value, broken):
    assert broken_fields({"files": ["list"], "files[].pages": ["integer"]}, value) == broken
