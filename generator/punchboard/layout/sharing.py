"""Laying out a long deck on two cores. A second process works back from the end, until the two meet.

Every face is the same as if one process had made them all, and so is the report, since the second process stops at the
first design that has anything to report. That design and all those before it are left to the first process.
"""

import io
import pickle
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack
from typing import Any, NamedTuple

from punchboard.diagnostics import Report
from punchboard.game.model import Component, Game, Item
from punchboard.game.seatings import Seating
from punchboard.layout.assets import Assets
from punchboard.layout.face import Face
from punchboard.layout.layout_pass import LayoutPass
from punchboard.layout.pieces import printed_sides
from punchboard.second_process import Results, second_process
from punchboard.text.shaping import GlyphRun
from punchboard.text.typesetting import Typesetter
from punchboard.zones.scope import kit_scope

BATCH = 100
"""The second process sends this many designs at a time."""
LEAST_SECONDS = 1.0
"""With less work than this left, a second process would hardly have started when it was done."""

Sides = tuple[Face, Face | None]


class _Batch(NamedTuple):
    sides: list[Sides]
    fingerprints: dict[Face, str]
    templates: set[str]
    """These are the files of the templates that drew it."""


def all_sides(
    layout: LayoutPass, component: Component, items: Sequence[Item], seatings: Sequence[Seating]
) -> Generator[Sides, None, None]:
    """Yield each item's `printed_sides`. Close the generator afterwards, which ends the second process."""
    if len(items) < 3 * BATCH or component.kind not in ("card", "tile", "token") or "orientation" in component.settings:
        yield from (printed_sides(layout, component, item, seatings) for item in items)
        return
    batches = [items[start : start + BATCH] for start in range(0, len(items), BATCH)]
    received: list[_Batch] = []
    with ExitStack() as stack:
        stack.callback(layout.forget_parts)  # Which parts were kept depends on which process laid out what.
        results = Results()
        for at, batch in enumerate(batches):
            from_end, began = len(batches) - 1 - at, time.thread_time()
            while len(received) <= from_end and (data := results.get(len(received))):
                received.append(_Unpacker(data, layout.assets.typesetter).load())
            # A template that is new to this process must be met here, to be checked for the columns that it leaves out.
            if from_end < len(received) and received[from_end].templates <= _templates_used(layout, component):
                for face, fingerprint in received[from_end].fingerprints.items():
                    layout.fingerprints.note(face, fingerprint)
                for front, back in received[from_end].sides:
                    yield layout.adopt(front), back and layout.adopt(back)
            else:
                yield from (printed_sides(layout, component, item, seatings) for item in batch)
            # The first batch also loads fonts and pictures, so it is the second that shows the pace.
            if at == 1 and (time.thread_time() - began) * from_end >= LEAST_SECONDS:
                job = layout.game, component, batches, seatings, layout.bleed, layout.draft
                results = stack.enter_context(second_process(lay_out_backwards, *job))


def lay_out_backwards(
    game: Game,
    component: Component,
    batches: Sequence[Sequence[Item]],
    seatings: Sequence[Seating],
    bleed: float,
    draft: bool,
) -> Iterator[bytes]:
    """This runs in the second process, and yields packed batches from the last one back."""
    report = Report()
    layout = LayoutPass(Assets(game, report), kit_scope(game, seatings, report), report, bleed, draft)
    # The first process has made this design too, so it knows of the faults that are not any one row's.
    printed_sides(layout, component, batches[0][0], seatings)
    known = list(report)
    if any(found.code == "installed-font" for found in known):
        return  # Which installed font is borrowed depends on the order of the rows.
    for batch in reversed(batches):
        layout.templates_used.clear()
        sides = [printed_sides(layout, component, item, seatings) for item in batch]
        if list(report) != known or layout.shows_pieces:
            return
        # The record of what is printed has no use for the fingerprint of a face with bleed.
        fingerprints = {} if bleed else {front: layout.fingerprints.of(front) for front, _ in sides}
        try:
            yield _pack(_Batch(sides, fingerprints, _templates_used(layout, component)), layout.assets.typesetter)
        except pickle.PicklingError:
            return


def _templates_used(layout: LayoutPass, component: Component) -> set[str]:
    return {template.root.place.file for template in layout.templates_used[component]}


def _pack(batch: _Batch, typesetter: Typesetter) -> bytes:
    """Runs of glyphs are told apart by identity, so each is sent as a recipe by which to find its counterpart."""
    recipes = typesetter.recipes()

    def pack_run(run: GlyphRun) -> Any:
        if run not in recipes:
            raise pickle.PicklingError("a run that was made for one text, as on an arc, has no counterpart")
        return Typesetter.run_of, (recipes[run],)

    pickler = pickle.Pickler(file := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = {GlyphRun: pack_run}
    pickler.dump(batch)
    return file.getvalue()


class _Unpacker(pickle.Unpickler):
    """Reads a packed batch, and has this process's typesetter follow its recipes."""

    def __init__(self, data: bytes, typesetter: Typesetter) -> None:
        super().__init__(io.BytesIO(data))
        self.typesetter = typesetter

    def find_class(self, module: str, name: str) -> Any:
        return self.typesetter.run_of if name == Typesetter.run_of.__qualname__ else super().find_class(module, name)
