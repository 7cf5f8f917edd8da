"""The layout pass, which makes a face from a template and an item."""

import math
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

from punchboard.diagnostics import Diagnostic, Problem, Report
from punchboard.files.picture_index import PICTURE_NAME
from punchboard.game.contents import item_scope
from punchboard.game.model import Component, Item
from punchboard.game.printed_text import printed_text
from punchboard.geometry import Box
from punchboard.language.colors import BLACK, WHITE, Color, parse_color
from punchboard.language.expressions import Phrase, Scope, functions
from punchboard.language.sandbox import allowance, as_number
from punchboard.language.translated import base_of, untranslated
from punchboard.language.units import Size
from punchboard.language.values import Fields, show
from punchboard.layout.art_finding import framing_names
from punchboard.layout.assets import Assets
from punchboard.layout.automatic import Auto
from punchboard.layout.crowding import drop_what_does_not_fit
from punchboard.layout.deck_text import DeckText, PartsReviser
from punchboard.layout.drawing import Drawer
from punchboard.layout.face import Drawn, Face, Group
from punchboard.layout.fingerprint import Fingerprints
from punchboard.layout.measuring import Squeeze
from punchboard.layout.numbering import Design, Numbering
from punchboard.layout.orientation import lies_on_its_side, turned
from punchboard.layout.parts import Leaves, Resolver, with_let
from punchboard.layout.placed_pieces import MOST_NESTED, PiecePictures
from punchboard.layout.proofing import Proof
from punchboard.layout.templates import Template
from punchboard.text.typesetting import DEFAULT_MIN_SIZE, TextStyle

MAX_FACE_STEPS = 1_000_000
"""All the expressions of one face may take this many steps between them."""


def _color_functions(named: Mapping[str, Color]) -> Scope:
    @lru_cache(maxsize=1024)
    def changed(name: str, change: Callable[..., Color], *how: object) -> str:
        return str(change(parse_color(name, named), *how))

    def tint(value: object, share: object = 0.85) -> str:
        return changed(show(base_of(value)), Color.mix, WHITE, as_number(share))

    def shade(value: object, share: object = 0.3) -> str:
        return changed(show(base_of(value)), Color.mix, BLACK, as_number(share))

    return functions(
        {
            "tint": tint,
            "shade": shade,
            "ink_on": lambda value: changed(show(base_of(value)), Color.ink),
            "readable": lambda value: changed(show(base_of(value)), Color.readable),
        }
    )


class LayoutPass:
    """Lays out faces with one scope and one bleed, and reuses the work that they have in common.

    Every face sees the names in `scope`. Problems go to `report`; under `draft`, text that fails is only a warning.
    """

    def __init__(self, assets: Assets, scope: Scope, report: Report, bleed: float = 0, draft: bool = False) -> None:
        self.assets, self.game = assets, assets.game
        self.report, self.bleed, self.draft = report, bleed, draft
        self.scope = {**scope, **_color_functions(self.game.colors)}
        self.scope |= functions({"picture": PiecePictures(self.game, assets.gallery, self._to_place).picture})
        if self.game.lone_table:
            self.scope["game"] = scope["_game"]  # The cards of game.csv are a zone of that name.
        self.templates_used: dict[Component, dict[Template, None]] = defaultdict(dict)
        self.sides: dict[Item, tuple[Face, Face | None]] = {}
        """These are the fronts and backs of the pieces that have been laid out whole."""
        self.fingerprints = Fingerprints()
        self._by_inputs: dict[tuple[object, ...], Face] = {}
        self._by_looks: dict[tuple[object, ...], Face] = {}
        self._pieces: dict[tuple[object, ...], Fields] = {}
        self._faults: set[Diagnostic] = set()
        self._leaves: Leaves = defaultdict(dict)
        self._abandoned: set[Template] = set()
        self.shows_pieces = False
        """Some face has had another piece drawn on it."""
        self._turned: dict[Face, Face] = {}
        self._numbering = Numbering(self.game)
        self.deck_text = DeckText(self.game, assets.typesetter, partial(self._rehearse, assets, scope))
        self._revise: PartsReviser = self.deck_text.revise

    @staticmethod
    def _rehearse(
        assets: Assets, scope: Scope, component: Component, item: Item, back: bool, revise: PartsReviser
    ) -> None:
        stand_in = LayoutPass(assets, scope, Report())
        stand_in._revise = revise
        lay_out = stand_in.back if back else stand_in.front
        lay_out(component, item)

    def _to_place(self, component: Component, item: Item, back: bool) -> Face | None:
        """Lay out a piece that another one shows. Its own faults are reported where it is printed full size."""
        self.shows_pieces = True
        depth, found = self.scope.get("_nesting", 0), Report()
        if depth < MOST_NESTED:
            inner = LayoutPass(self.assets, {**self.scope, "_nesting": depth + 1}, found, draft=True)
            face = inner.back(component, item) if back else inner.front(component, item)
            if not any(each.code == "too-deep" for each in found):
                return face
        message = f"pieces that show pieces may go only {MOST_NESTED} deep, and none may show itself"
        raise Problem("too-deep", message, hint="show a piece whose own template has no picture(...)")

    def report_faults_again(self) -> None:
        """A fault in a template is reported only for the first piece to meet it. After this, the next one is first."""
        self._faults.clear()

    def forget_parts(self) -> None:
        """Drop the parts that were kept for reuse."""
        self._leaves.clear()

    def front(self, component: Component, item: Item, size: Size | None = None) -> Face:
        """`size` is for a face that is not the component's own size, such as one panel of a box."""
        size, columns = size or component.size, self.assets.column_roles(component)
        if columns.may_drop and columns.dropped is None:
            drop_what_does_not_fit(columns, partial(self._fits, component), self.report)
        sideways = False
        if "orientation" in component.settings:
            with self.report.catching(component.place):
                sideways = lies_on_its_side(component, item, self.scope)
        face = self._side(component, item, component.front, columns.face, size.turned() if sideways else size)
        if face and sideways:
            return self._on_its_side(face)
        return face or Face(size, (), component.shape)

    def _on_its_side(self, face: Face) -> Face:
        if face not in self._turned:
            self._turned[face] = turned(face)
        return self._turned[face]

    def upright(self, face: Face) -> Face:
        """Return a face the way up that it is read, which differs if its row's `orientation` turned it."""
        return next((drawn for drawn, on_piece in self._turned.items() if on_piece is face), face)

    def _fits(self, component: Component, item: Item) -> bool:
        """Lay out the item's front on trial, and tell whether all its words found room."""
        found = Report()
        LayoutPass(self.assets, self.scope, found).front(component, item)
        return not any(each.code in ("text-overflow", "does-not-fit", "text-outside") for each in found)

    def back(self, component: Component, item: Item, size: Size | None = None) -> Face | None:
        """The result is None if the piece has no back. `back: front` repeats the front."""
        if not component.back:
            return None
        if component.back.source == "front":
            return self.front(component, item, size)
        return self._side(component, item, component.back, None, size or component.size)

    def back_shows_cells(self, component: Component, item: Item) -> bool:
        """Tell whether the item's back is its own: a picture that its row names, or a template that reads its cells."""
        with suppress(Problem):
            scope = self.piece_scope(component, item, component.size)
            name = untranslated(component.back.render, scope).strip() if component.back else ""
            if name and name.lower() != "none":
                template = self.assets.template(name, None, None)
                return bool(PICTURE_NAME.fullmatch(name) or template.names & {"item", "auto", *item.values})
        return False

    def piece_scope(self, component: Component, item: Item, size: Size) -> dict[str, Any]:
        """Gather the names that a template sees for one piece."""
        columns, scope = self.assets.column_roles(component), item_scope(item, self.scope)
        if self._numbering.is_offered:
            scope.setdefault("design", Design(self._numbering, component, item))
        given = {}
        if component.template_values:
            worked_out = with_let(scope, component.template_values)
            given = {name: worked_out[name] for name in component.template_values}
        key = component, item.side, size
        if given or key not in self._pieces:  # Only the values under `with:` can make it differ from row to row.
            self._pieces[key] = columns.piece(
                item, given, width=size.width, height=size.height, shape=component.shape, bleed=self.bleed
            )
        piece = self._pieces[key]
        auto = Auto(columns, item, piece, given)
        return {**scope, "piece": piece, "_piece": piece, "auto": auto, "_auto": auto, **given, **item.values}

    def _side(
        self, component: Component, item: Item, choice: Phrase | None, usual: str | None, size: Size
    ) -> Face | None:
        try:
            scope = self.piece_scope(component, item, size)
            name = untranslated(choice.render, scope).strip() if choice else ""
            if name.lower() == "none" or not (name or usual):
                return None
            place = choice.place if choice else None
            if choice and choice.name in item.values:
                place = item.place_of(choice.name)
            template = self.assets.template(name, usual, place)
            self.templates_used[component][template] = None
        except Problem as problem:
            if not item.is_spare:
                self.report.add(problem.at(component.place).diagnostic)
            return None
        worked_out = any(isinstance(value, Phrase) for value in component.template_values.values())
        if template.names & {"item", "auto", "design"} or worked_out:
            return self.face(template, scope, size, component.shape, item)
        # Most backs, and many fronts, depend on few columns or none, so rows that agree in those share a face.
        names = template.names | framing_names(item)
        cells = ((column, show(value), base_of(value)) for column, value in item.values.items() if column in names)
        key = template, component.id, size, item.side, item.is_spare, item.continuation, *cells
        if key in self._by_inputs:
            return self._by_inputs[key]
        proof = Proof(self.report, item, component.shape, size, self.draft, self._faults)
        face = self._face(template, scope, proof, self.bleed)
        if proof.clean:
            self._by_inputs[key] = face
        return face

    def face(
        self,
        template: Template,
        scope: Scope,
        size: Size,
        shape: str = "rect",
        item: Item | None = None,
        bleed: float | None = None,
    ) -> Face:
        """Lay out any template at any size. Problems name `item`, if there is one."""
        proof = Proof(self.report, item, shape, size, self.draft, self._faults)
        return self._face(template, scope, proof, self.bleed if bleed is None else bleed)

    def _printed(self, scope: Scope, proof: Proof, text: str) -> str:
        printed = printed_text(self.game, text, scope, proof.item)
        if printed != text and (self.game.replacements.names or self.game.replacements.keywords):
            proof.clean = False  # It may depend on cells that the template never mentions.
        return printed

    def _drawer(self, proof: Proof, trim: Box, bleed: float, scale: float) -> Drawer:
        return Drawer(self.assets.typesetter, proof, trim, bleed, scale)

    def _face(self, template: Template, scope: Scope, proof: Proof, bleed: float) -> Face:
        proof.mentioned = template.names
        for name in template.names & self.game.parameters.keys():
            if place := self.game.parameters[name].place:
                proof.parameters[name] = str(self.scope.get(name, "")), place
        size, scale = proof.size, _scale(template.drawn_for, proof.size)
        trim, least = Box(0, 0, size.width / scale, size.height / scale), DEFAULT_MIN_SIZE / scale
        style = TextStyle(size=max(10, least), min_size=least)
        drawer = self._drawer(proof, trim, bleed / scale, scale)
        marks: list[Drawn] = []
        roots = [] if template in self._abandoned else [template.root]
        with allowance(MAX_FACE_STEPS, "face"):
            parts = Resolver(
                self.assets.typesetter, proof, scale, self._leaves, partial(self._printed, scope, proof)
            ).parts(roots, scope, style)
        for root in self._revise(parts, proof):
            if not proof.exhausted:
                marks += drawer.draw(root, trim, Squeeze())
        proof.check_overlaps()
        if proof.exhausted and not (proof.item and proof.item.is_spare):
            self._abandoned.add(template)
        drawn = tuple(marks) if scale == 1 else (Group(tuple(marks), drawer.upright),)
        return self.adopt(Face(size, drawn, proof.shape, bleed, tuple([line.box for line in proof.lines])))

    def adopt(self, face: Face) -> Face:
        """Return the pass's one face that looks like this, so that a PDF stores it once."""
        return self._by_looks.setdefault((face.size, face.shape, face.bleed, face.marks), face)


def _scale(drawn_for: Size | None, size: Size) -> float:
    """Scale a template by area, but by no more than its shorter side allows. A change under 2% is ignored."""
    if drawn_for is None:
        return 1
    scale = min(math.sqrt(size.width * size.height / (drawn_for.width * drawn_for.height)), min(size) / min(drawn_for))
    return 1 if abs(scale - 1) < 0.02 else scale
