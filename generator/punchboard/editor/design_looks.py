"""The gallery of looks, each drawn with the designer's own piece, and choosing one of them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from punchboard.editor import forms
from punchboard.editor.design_reading import change_design, component_settings
from punchboard.editor.design_sides import choosing, find_design, lay_out, own_templates
from punchboard.editor.workspace import Conflict, Workspace
from punchboard.edits import yaml_text
from punchboard.game.model import Component, Game
from punchboard.language.expressions import Phrase
from punchboard.language.units import parse_size
from punchboard.layout.looks import LOOKS
from punchboard.layout.settings import STYLE
from punchboard.web.messages import JsonObject

_PLAIN_BACKS = ("plain", "emblem", "stripes", "lattice")
_OPTIONS = {"color": STYLE["color"], "font": STYLE["font"]}


class _Offer(NamedTuple):
    name: str | None
    """This is what `front:` or `back:` would say. With None the key is left out."""
    title: str
    own: bool = False


def _offers(game: Game, component: Component, key: str) -> Iterator[_Offer]:
    own = own_templates(game)
    looks = LOOKS if component.kind in ("card", "tile") and component.shape == "rect" else ()
    if key == "front":
        built_in = [_Offer(None, "Standard"), *(_Offer(look.name, look.title) for look in looks)]
    else:
        built_in = [_Offer(look.back, look.title) for look in looks]
        built_in += [*(_Offer(name, name.title()) for name in _PLAIN_BACKS), _Offer("front", "Same as the front")]
    yield from (offer for offer in built_in if offer.name not in own)
    unlike = (
        other for other in game.components.values() if (other.kind, other.size) != (component.kind, component.size)
    )
    alike = (
        other for other in game.components.values() if (other.kind, other.size) == (component.kind, component.size)
    )
    elsewhere = _named(unlike) - _named(alike)
    yield from (_Offer(name, name.replace("-", " ").capitalize(), True) for name in own if name not in elsewhere)


def _named(components: Iterator[Component]) -> set[str]:
    return {choice.source.lower() for each in components for choice in (each.front, each.back) if choice}


def _changes(component: Component, key: str, name: str | None) -> dict[str, str | None]:
    """List the component's keys that change when `name` is chosen for its front or back.

    A look brings its own back if the present one is built in, and turns the card if it is drawn the other way up.
    """
    changes = {key: name}
    look = next((look for look in LOOKS if look.name == name), None)
    if key != "front":
        return changes
    if look and component.back and component.back.source in (*_PLAIN_BACKS, *(each.back for each in LOOKS)):
        changes["back"] = look.back
    was = next((each for each in LOOKS if component.front and each.name == component.front.source), None)
    wide, now_wide = (_is_wide(each.size) if each else False for each in (look, was))
    width, height = component.size
    if component.kind == "card" and (wide or now_wide) and width != height and wide != (width > height):
        changes["size"] = "landscape" if wide else "portrait"
    return changes


def _is_wide(size: str) -> bool:
    width, height = parse_size(size)
    return width > height


def gallery(workspace: Workspace, component_id: str, row: int, key: str) -> JsonObject:
    """Draw the piece in each look. One of the game's own templates is left out if it cannot draw this piece."""
    looks = []
    with workspace.drawing() as snapshot:
        component, item = find_design(snapshot, component_id, row)
        current = component.front if key == "front" else component.back
        for offer in _offers(snapshot.game, component, key):
            choice = Phrase(offer.name, component.place) if offer.name else None
            tried = replace(component, front=choice) if key == "front" else replace(component, back=choice)
            if "size" in _changes(component, key, offer.name):
                tried = replace(tried, size=tried.size.turned())
            side = lay_out(snapshot, tried, item, key)
            chosen = offer.name == (current.source.lower() if current else None)
            if side.face and (chosen or not offer.own or all(found.severity != "error" for found in side.diagnostics)):
                looks.append({**offer._asdict(), "chosen": chosen, "face": workspace.shown.offer(side.face)})
    settings = component_settings(workspace, component.id)
    given = settings.get("with") or {}
    return {
        "looks": looks,
        "chosen": settings.get(key),
        "fields": forms.describe(_OPTIONS),
        "values": {name: given.get(name) for name in _OPTIONS},
    }


def choose(workspace: Workspace, asked: JsonObject) -> None:
    """Set `front`, `back`, or one of the look's options. `was` is the value that the page showed for it."""
    component, key, value = workspace.snapshot.game.component(asked["component"]), asked["key"], asked["value"]
    settings = component_settings(workspace, component.id)
    values: dict[tuple[str, ...], object]
    if key in _OPTIONS:
        now, values = (settings.get("with") or {}).get(key), {("with", key): value}
    else:
        now, changes = settings.get(key), _changes(component, {"front": "front", "back": "back"}[key], value)
        if turn := changes.get("size"):
            upright = str(settings.get("size") or "poker").removesuffix("landscape").removesuffix("portrait").strip()
            changes["size"] = upright if _is_wide(upright) == (turn == "landscape") else f"{upright} {turn}"
        values = {(name,): each for name, each in changes.items()}
    if not yaml_text.same_value(now, asked["was"]):
        raise Conflict("the look has just been changed elsewhere")
    label = "Change the look" if key in _OPTIONS else f"Choose a look for the {key}"
    change_design(workspace, component.id, label, {workspace.game_file: choosing(workspace, component, values)}, None)
