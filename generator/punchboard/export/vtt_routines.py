"""The programs that a VirtualTabletop room runs: dealing again, and keeping a row of cards within its holder."""

from typing import Any

Routine = list[Any]

GATHERED = "gathered"
"""Pieces pass through this hidden holder, so that every old pile is gone before a new one is made."""
RESULTS = "results"


def _each(values: str, *steps: object) -> dict[str, object]:
    return {"func": "FOREACH", "in": f"${{{values}}}", "loopRoutine": list(steps)}


def _set(name: str, value: object, collection: object = "DEFAULT") -> dict[str, object]:
    return {"func": "SET", "collection": collection, "property": name, "value": value}


def deal_routine(question: str) -> Routine:
    """Deal from three properties of the button.

    `pieces` lists the pieces' ids, and a position is an index in it. `shuffles` lists groups of positions that trade
    their pieces. Each of `deals` says where the piece in each position goes, and one of them is chosen at random.
    """
    trade = _each(
        "groups",
        "var taken = ${mixed.$key}",
        "var group = ${value}",
        _each("group", "var source = ${taken.$key}", "var ids.$value = ${before.$source}"),
    )
    shuffle = _each(
        "PROPERTY shuffles",
        "var before = from ${ids}",
        "var groups = ${value}",
        "var mixed = from ${groups}",
        "var mixed = shuffle ${mixed}",
        trade,
    )
    piece = ["${id}"]
    into_holder = [{"func": "MOVE", "collection": piece, "to": "${run.holder}"}]
    onto_board = [_set("parent", None, piece), *(_set(name, f"${{run.{name}}}", piece) for name in ("x", "y", "z"))]
    lay = _each(
        "positions",
        "var id = ${ids.$value}",
        {"func": "IF", "condition": "${run.holder}", "thenRoutine": into_holder, "elseRoutine": onto_board},
        _set("activeFace", "${run.face}", piece),
        _set("rotation", "${run.turn}", piece),
    )
    return [
        {"func": "INPUT", "header": question, "fields": [{"type": "text", "text": "Every piece is taken back first."}]},
        "var ids = ${PROPERTY pieces}",
        {"func": "SELECT", "type": "card", "property": "id", "relation": "in", "value": "${ids}"},
        {"func": "MOVE", "collection": "DEFAULT", "to": GATHERED, "face": 0},
        _set("clickable", None),
        shuffle,
        "var deals = ${PROPERTY deals}",
        "var last = ${deals.length} - 1",
        "var chosen = randInt 0 ${last}",
        "var deal = ${deals.$chosen}",
        _each("deal.runs", "var run = ${value}", "var positions = ${run.positions}", lay),
        _set("text", "${deal.results}", [RESULTS]),
    ]


def fit_routine(holder: str, spare: float, widest: float) -> Routine:
    """Overlap a row's pieces just enough that they all stay within `spare` pixels of the first."""
    return [
        {"func": "COUNT", "holder": holder},
        "var steps = ${COUNT} - 1",
        "var steps = max ${steps} 1",
        f"var step = {spare:.2f} / ${{steps}}",
        f"var step = min ${{step}} {widest:.2f}",
        _set("stackOffsetX", "${step}", [holder]),
    ]


def turn_routine(degrees: int) -> Routine:
    """A click turns a piece face up, and from then on round."""
    turn = [_set("rotation", degrees, "thisButton") | {"relation": "+"}]
    flip = [_set("activeFace", 1, "thisButton")]
    return [{"func": "IF", "condition": "${PROPERTY activeFace}", "thenRoutine": turn, "elseRoutine": flip}]
