from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from punchboard.diagnostics import Problem
from punchboard.reprints.comparing import Coverage, compare
from punchboard.reprints.record import Lot, PrintRecord, merged, read_record, write_record


def lots(words):
    fields = st.dictionaries(words, words, max_size=2).map(lambda cells: tuple(sorted(cells.items())))
    lot = st.builds(Lot, words, words, words, words, fields, words, words, st.just(False), words, st.integers(1, 4))
    return st.lists(lot, max_size=8)


FEW = lots(st.sampled_from("ab"))


def by_looks(some):
    return Counter((lot.front, lot.back) for lot in some for _ in range(lot.copies))


@given(FEW, FEW)
def test_a_reprint_is_exactly_the_difference_in_looks(table, wanted):
    found = compare(table, wanted, Coverage())
    assert by_looks(change.lot for change in found.to_print) == by_looks(wanted) - by_looks(table)
    assert by_looks(change.lot for change in found.to_remove) == by_looks(table) - by_looks(wanted)
    again = compare([*found.kept, *(change.lot for change in found.to_print)], wanted, Coverage())
    assert not again.to_print and not again.to_remove


@given(FEW, FEW)
def test_a_partial_build_leaves_other_components_alone(table, wanted):
    found = compare(table, [lot for lot in wanted if lot.component == "a"], Coverage(frozenset("a")))
    assert merged(found.untouched) == merged(lot for lot in table if lot.component == "b")


@given(lots(st.text(min_size=1, max_size=4)))
def test_a_record_reads_back_whatever_its_order(some):
    data = write_record(PrintRecord(some, {"rulebook": "abc"}))
    assert data == write_record(PrintRecord(some[::-1], {"rulebook": "abc"}))
    assert read_record(data, "printed.json") == PrintRecord(merged(some), {"rulebook": "abc"})


@given(FEW, st.integers(0, 400), st.binary(max_size=3))
def test_a_damaged_record_is_read_or_refused_with_a_hint(some, at, junk):
    data = write_record(PrintRecord(some))
    try:
        assert read_record(data[:at] + junk + data[at + 2 :], "printed.json").pieces >= 0
    except Problem as problem:
        assert problem.diagnostic.hint and problem.diagnostic.place.file == "printed.json"
