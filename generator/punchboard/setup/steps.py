"""This reads the steps of `setup:` as they are written."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from punchboard.diagnostics import Place, Problem, Report, listing, nearest, quote
from punchboard.language import schema
from punchboard.language.expressions import Expression, Phrase
from punchboard.language.schema import Key
from punchboard.language.values import variable_name
from punchboard.language.yaml_nodes import Node

MAX_TRIES = 10_000
MAX_DICE = 1000
MAX_SIDES = 1_000_000
REMOVED = "removed"
"""`remove` fills this zone, whose pieces are out of the game but still counted."""
TRANSFERS = ("deal", "move", "remove", "pick", "split", "stack", "seed")
RANDOM = ("shuffle", "pick", "seed", "roll", "choose", "mulligan")


@dataclass(frozen=True)
class Name:
    """This is a zone's or a result's name, with the place where the designer wrote it."""

    key: str
    typed: str
    place: Place


@dataclass(eq=False)
class Step:
    action: str
    """This is the step's key, such as `deal`.

    It is `choose` for a `pick` among values, `group` for `steps` alone, `text` for words alone, and `broken` for a step
    with errors.
    """
    place: Place
    sources: list[Name] = field(default_factory=list)
    targets: list[Name] = field(default_factory=list)
    amount: Expression | None = None
    """This is the number of pieces, dice or repeats. For pieces, None means all."""
    each: str | None = None
    """The step is done for each `player` or `team`, or with None, just once."""
    within: str | None = None
    """The step is inside a group that is done for each `player` or `team` in turn."""
    condition: Expression | None = None
    where: Expression | None = None
    face_up: bool | None = None
    space: Phrase | None = None
    spaces: Expression | None = None
    steps: list["Step"] = field(default_factory=list)
    otherwise: list["Step"] = field(default_factory=list)
    text: Phrase | None = None
    settings: dict[str, Any] = field(default_factory=dict)
    """These are all its keys as read, including those that have no field because few actions use them."""


def walk(steps: Sequence[Step]) -> Iterator[Step]:
    for step in steps:
        yield step
        yield from walk(step.steps)
        yield from walk(step.otherwise)


def _name(node: Node, report: Report) -> Name:
    typed = schema.text_of(node).strip()
    if not variable_name(typed).isidentifier() or "{" in typed:
        raise Problem("bad-name", f"{quote(typed)} cannot be a name here", node.place, "use a word, such as hand")
    return Name(variable_name(typed), typed, node.place)


def _amount(node: Node, report: Report) -> Expression | None:
    return None if schema.text_of(node).strip().lower() == "all" else schema.EXPRESSION.read(node, report)


def _unique(node: Node, report: Report) -> Expression | None:
    word = schema.text_of(node).strip().lower()
    if word in ("no", "false"):
        return None
    return Expression("name", node.place) if word in ("yes", "true") else schema.EXPRESSION.read(node, report)


def _sides(node: Node, report: Report) -> Sequence[Any]:
    if not isinstance(node.value, list):
        text = schema.text_of(node)
        return schema.parse_range(text) if ".." in text else range(1, schema.parse_whole(text, 1, MAX_SIDES) + 1)
    if not node.value:
        raise schema.bad_value("this list is empty", "list the values, as in [hit, hit, miss]")
    for child in node.value:
        schema.text_of(child)
    return tuple(schema.data_of(node))


NAME = schema.Form(_name, {"type": "string"})
_NAMES = schema.list_of(NAME, lone=True)
_AMOUNT = schema.Form(_amount, schema.SCALAR_JSON)
_SIDES = schema.Form(_sides, {"type": ["array", "integer", "string"]})
# A schema for nested steps would have to refer to itself; the reader checks them all the same.
_STEPS = schema.Form(lambda node, report: STEPS.read(node, report), {"type": "array", "items": {"type": "object"}})

_ANY: schema.Keys = {
    "if": Key(schema.EXPRESSION, "do it only when this holds"),
    "text": Key(schema.PHRASE, 'the rulebook\'s sentence for this step; "" leaves it out'),
    "shows": Key(_NAMES, "more zones that carry this step's number in the setup diagram"),
}
_EACH: schema.Keys = {"each": Key(schema.choice("player", "team", "space"), "do it for each player or team")}
_FROM: schema.Keys = {
    "from": Key(NAME, "the zone that the pieces come from", required=True),
    "where": Key(schema.EXPRESSION, "take only pieces for which this holds"),
}
_SPACES: schema.Keys = {
    "space": Key(schema.PHRASE, "one space of the board"),
    "spaces": Key(schema.EXPRESSION, "the board's spaces for which this holds"),
}
_TO: schema.Keys = {
    "to": Key(NAME, "the zone or board that they go to", required=True),
    "face": Key(schema.choice("up", "down"), "up shows them to everyone"),
    "under": Key(schema.FLAG, "put them under what is there, not on top"),
    **_SPACES,
    **_EACH,
}
_AS: schema.Keys = {"as": Key(NAME, "a name for the result", required=True), **_EACH}
_UNIQUE: schema.Keys = {
    "unique": Key(
        schema.Form(_unique, schema.SCALAR_JSON, "expression"),
        "a column such as name; pass over a piece if one with the same value is already there",
    )
}
_IN_TURN: schema.Keys = {"each": Key(schema.choice("player", "team"), "each player or team does all the steps in turn")}
_HOW_MANY = Key(_AMOUNT, "how many pieces, or all")
_OWN_KEYS: dict[str, schema.Keys] = {
    "shuffle": {
        "shuffle": Key(_NAMES, "the zones to shuffle"),
        "piles": Key(schema.FLAG, "mix up who has which pile, and leave each pile as it is"),
        **_EACH,
    },
    "sort": {
        "sort": Key(_NAMES, "the zones to sort"),
        "by": Key(schema.EXPRESSION, "a column or formula; the lowest goes on top", required=True),
        **_EACH,
    },
    "deal": {"deal": _HOW_MANY, **_FROM, **_TO, **_UNIQUE},
    "move": {"move": _HOW_MANY, **_FROM, **_TO, **_UNIQUE},
    "remove": {"remove": _HOW_MANY, **_FROM, **_SPACES, **_EACH},
    "pick": {"pick": Key(_AMOUNT, "how many pieces to take at random"), **_FROM, **_TO, **_UNIQUE},
    "choose": {"pick": Key(schema.unread({}), "player, team, a range or a list to pick one of"), **_AS},
    "split": {
        "split": Key(NAME, "the zone to deal out, one piece at a time"),
        **_TO,
        "to": Key(_NAMES, "the zones or board that share it", required=True),
        "equal": Key(schema.FLAG, "keep the shares equal, and leave the rest"),
    },
    "stack": {"stack": Key(_NAMES, "the zones to pile up, the top one first"), **_TO},
    "seed": {
        "seed": _HOW_MANY,
        **_FROM,
        "into": Key(NAME, "the pile to shuffle them into", required=True),
        "parts": Key(schema.EXPRESSION, "how many parts to cut it into; one for each piece by default"),
        "only": Key(schema.list_of(schema.whole(-1000, 1000), lone=True), "the parts to seed: 1 is top, -1 bottom"),
        **_EACH,
    },
    "roll": {
        "roll": Key(schema.unread(schema.SCALAR_JSON), "dice such as 2d6, or how many"),
        "sides": Key(_SIDES, "a number, or a list of faces; 6 by default"),
        **_AS,
    },
    "repeat": {
        "repeat": Key(schema.EXPRESSION, "how many times"),
        "steps": Key(_STEPS, "the steps to repeat", required=True),
        **_IN_TURN,
    },
    "mulligan": {
        "mulligan": Key(NAME, "the hand to give back and draw again"),
        "from": Key(NAME, "the pile that it is shuffled into and drawn from", required=True),
        "until": Key(schema.EXPRESSION, "the hand is kept when this holds"),
        "times": Key(schema.EXPRESSION, "the most mulligans, after which any hand is kept; 1 by default"),
        "fewer": Key(schema.EXPRESSION, "how many fewer pieces are drawn each time"),
        "bottom": Key(schema.EXPRESSION, "how many pieces of the kept hand go under the pile for each mulligan"),
        "by": Key(schema.EXPRESSION, "with bottom, a column or formula; the lowest go under"),
        "where": Key(schema.EXPRESSION, "swap only the pieces for which this holds"),
        "as": Key(NAME, "a name for the number of mulligans taken"),
        "each": Key(schema.choice("player", "team"), "each player or team does it in turn"),
    },
    "redeal": {
        "redeal": Key(_STEPS, "the steps to take back and do again"),
        "until": Key(schema.EXPRESSION, "what must hold afterwards", required=True),
        "tries": Key(schema.whole(1, MAX_TRIES), "when to give up; 100 by default"),
        "each": Key(schema.choice("player", "team"), "it must hold for each player or team"),
    },
    "group": {
        "steps": Key(_STEPS, "steps that share an if, an each or a text", required=True),
        "else": Key(_STEPS, "the steps to do when the if does not hold"),
        **_IN_TURN,
    },
    "text": {},
}
STEP_KEYS = {action: {**keys, **_ANY} for action, keys in _OWN_KEYS.items()}
_ACTIONS = tuple(action for action, keys in _OWN_KEYS.items() if action in keys)


_SYNONYMS = {"draw": "deal", "give": "deal", "take": "deal", "put": "move", "place": "move", "discard": "remove"}


def _action(node: Node) -> str:
    if not isinstance(node.value, dict) or not node.value:
        hint = "write a step such as shuffle: deck, or text: for words alone"
        raise Problem("bad-value", "a step is a set of keys and values", node.place, hint)
    entries = node.value
    actions = [key for key in entries if key in _ACTIONS]
    if len(actions) > 1:
        message = f"one step cannot both {actions[0]} and {actions[1]}"
        raise Problem("bad-value", message, entries[actions[1]].key_place, 'start each step with "- "')
    if actions == ["pick"] and "from" not in entries and "to" not in entries:
        return "choose"
    if actions:
        return actions[0]
    known = {key for keys in STEP_KEYS.values() for key in keys}
    strangers = [key for key in entries if key not in known]
    for key in strangers:
        if match := _SYNONYMS.get(key) or nearest(key, _ACTIONS, cutoff=0.7):
            raise Problem(
                "unknown-key", f"unknown step {quote(key)}", entries[key].key_place, f'did you mean "{match}"?'
            )
    if entries.keys() <= _ANY.keys() and "text" in entries:
        return "text"
    if entries.keys() & {"steps", "else", "then"}:
        return "group"
    hint = f"the steps are {listing(_ACTIONS)}"
    if strangers:
        raise Problem("unknown-key", f"unknown step {quote(strangers[0])}", entries[strangers[0]].key_place, hint)
    raise Problem("missing-key", "this step does not say what to do", node.place, hint)


def _read_step(node: Node, report: Report) -> Step:
    action, entries = _action(node), schema.entries_of(node)
    keys = STEP_KEYS[action]
    if action in ("move", "remove", "seed") and "from" not in entries and _is_word(entries[action]):
        # `remove: jokers` is short for all of them.
        entries = {**entries, "from": entries[action], action: Node("all", node.place)}
    values = schema.read_keys(Node(entries, node.place), keys, report)
    if any(name not in values for name, key in keys.items() if key.required or name in entries):
        return Step("broken", node.place, targets=_listed(values, "to"), steps=values.get("steps", []), settings=values)
    step = Step(
        action,
        node.place,
        sources=_listed(values, action if action in ("shuffle", "sort", "split", "stack") else "from"),
        targets=_listed(values, "to") or _listed(values, "into"),
        amount=values[action] if action in ("deal", "move", "remove", "pick", "seed", "repeat") else None,
        each=values.get("each") if values.get("each") != "space" else None,
        condition=values.get("if"),
        where=values.get("where"),
        face_up=values["face"] == "up" if "face" in values else None,
        space=values.get("space"),
        spaces=values.get("spaces"),
        steps=values.get("redeal", values.get("steps", [])),
        otherwise=values.get("else", []),
        text=values.get("text"),
        settings=values,
    )
    if action == "remove":
        step.targets = [Name(REMOVED, REMOVED, node.place)]
    elif action == "mulligan":
        _read_mulligan(step)
    elif action == "roll":
        _read_dice(step, values["roll"], report)
    elif action == "choose":
        _read_choices(step, values["pick"], report)
    elif action in ("shuffle", "sort", "split", "stack") and not (step.sources and values.get("to", True)):
        raise Problem("bad-value", f"{action} names no zone", node.place, "name the zones")
    if "else" in values and "if" not in values:
        raise Problem("missing-key", "else needs an if", entries["else"].key_place, "add if: and a condition")
    return step


def _is_word(node: Node) -> bool:
    return isinstance(node.value, str) and node.value.lower() != "all" and variable_name(node.value).isidentifier()


def _listed(values: dict[str, Any], key: str) -> list[Name]:
    found = values.get(key, [])
    return found if isinstance(found, list) else [found]


def _read_mulligan(step: Step) -> None:
    """The hand is the step's source, since `where` chooses among its pieces, and the pile is its target."""
    keys = step.settings
    step.sources, step.targets = [keys["mulligan"]], [keys["from"]]
    if "until" not in keys and "where" not in keys:
        hint = "add until: and what a hand must hold to be kept, or where: and the pieces to swap"
        raise Problem("missing-key", "this mulligan does not say when it is taken", step.place, hint)
    if "by" in keys and "bottom" not in keys:
        raise Problem("missing-key", "by needs bottom", keys["by"].place, "add bottom: 1, or leave out by:")


def _read_dice(step: Step, node: Node, report: Report) -> None:
    text = schema.text_of(node)
    if dice := re.fullmatch(r"\s*(\d*)[dD](\d+)\s*", text):
        text = dice[1] or "1"
        step.settings.setdefault("sides", _sides(Node(dice[2], node.place), report))
    elif re.search(r"\b\d*[dD]\d+\b", text):
        hint = "roll the dice alone, as in roll: 2d6, and do the sums where you use the result"
        raise Problem("bad-value", f"cannot roll {quote(text)}", node.place, hint)
    step.settings.setdefault("sides", range(1, 7))
    step.amount = Expression(text, node.place)


def _read_choices(step: Step, node: Node, report: Report) -> None:
    if node.value in ("player", "team"):
        step.settings["among"] = node.value
    elif isinstance(node.value, list) or ".." in schema.text_of(node):
        step.settings["sides"] = _sides(node, report)
    else:
        hint = "pick a player, a team, or one of a list or range; for pieces, add from: and to:"
        raise Problem("bad-value", f"cannot pick {quote(node.value)}", node.place, hint)


STEPS: schema.Form[list[Step]] = schema.list_of(
    schema.Form(_read_step, {"anyOf": [schema.keys_json(keys) for keys in STEP_KEYS.values()]})
)
