import pytest

from punchboard.build.gathering import gathered
from punchboard.diagnostics import Diagnostic, Place


@pytest.mark.parametrize(
    ("file", "unit"), [("cards.csv", "line"), ("Cards.XLSX", "row"), ("cards.ods", "row"), ("cards.xlsm", "row")]
)
def test_a_fault_of_many_rows_is_said_once_in_the_files_own_terms(file, unit):
    (found,) = gathered(Diagnostic("error", "text-outside", "too wide", Place(file, line)) for line in range(2, 8))
    assert found.message.startswith(f"too wide; likewise 5 more, at {unit} 3, {unit} 4")
