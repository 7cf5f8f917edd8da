"""One dealt table, drawn as the rulebook's setup diagram is, with the pieces of its small piles listed."""

from dataclasses import replace

from punchboard.diagnostics import Report
from punchboard.editor.odds_choices import label_of
from punchboard.editor.workspace import Workspace
from punchboard.kit.plan import start_layout
from punchboard.reports.summary import DealtPile, dealt_piles, results
from punchboard.rulebook.exhibits import Exhibits
from punchboard.rulebook.table_drawing import TableDrawing
from punchboard.rulebook.theme import read_theme
from punchboard.setup.dealt_table import DealtTable
from punchboard.setup.example import Example, deal_example
from punchboard.setup.model import read_setup
from punchboard.setup.narration import Entry
from punchboard.web.messages import JsonObject

MAX_SPREAD = 20
"""At most this many pieces of one pile are listed."""


def deal(workspace: Workspace, asked: JsonObject) -> JsonObject:
    """Deal for the seating at the position `seating`. With `peek`, what players hold is turned face up."""
    with workspace.drawing() as snapshot:
        game, report = snapshot.game, Report()
        seating = game.seatings[min(int(asked.get("seating", 0)), len(game.seatings) - 1)]
        setup = read_setup(game, report)
        report.stop_if_failed()
        # The steps are numbered as the page lists them, and not as the rulebook joins them.
        entries = [Entry(step.text.source if step.text else "", [], [step]) for step in setup.steps]
        example = deal_example(game, setup, entries, seating, (), {}, seed=int(asked["seed"]))
        piles = [pile for pile in dealt_piles(example.table) if _is_dealt(example.table, pile)]
        if asked.get("peek") == "true":
            example = _opened(example, [pile for pile in piles if pile.owner])
        layout = start_layout(game, [seating], report, draft=True)
        drawing = TableDrawing(Exhibits(layout, [seating], report), read_theme(layout, {}, report), example)
        return {
            **workspace.shown.offer(drawing.face()),
            "description": drawing.description(),
            "piles": [_pile(pile) for pile in sorted(piles, key=lambda pile: not pile.owner)],
            "results": results(example.table),
        }


def _opened(example: Example, piles: list[DealtPile]) -> Example:
    """Let everyone see these piles."""
    table = example.table
    zones = {**table.zones, **{pile.zone: replace(table.zones[pile.zone], visible="all") for pile in piles}}
    shown = {piece for pile in piles for piece in pile.pieces}
    faces = {piece: face_up for piece, face_up in table.faces.items() if piece not in shown}
    return replace(example, setup=replace(example.setup, zones=zones), table=replace(table, zones=zones, faces=faces))


def _is_dealt(table: DealtTable, pile: DealtPile) -> bool:
    return table.zones[pile.zone].home_of is None


def _pile(pile: DealtPile) -> JsonObject:
    return {
        "title": pile.title,
        "owner": pile.owner,
        "seenBy": pile.seen_by,
        "count": len(pile.pieces),
        "pieces": [
            {"component": piece.component, "row": piece.index, "name": label_of(piece.name)}
            for piece in pile.pieces[:MAX_SPREAD]
        ],
    }
