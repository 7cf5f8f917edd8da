"""What a game's faces are made from: its pictures, icons, fonts and templates."""

from collections import ChainMap
from contextlib import suppress
from copy import copy
from functools import partial

from punchboard.art.icons import IconLibrary
from punchboard.art.pictures import Gallery
from punchboard.diagnostics import Place, Problem, Report
from punchboard.files.picture_index import PICTURE_NAME
from punchboard.game.model import Component, Game
from punchboard.language.expressions import Phrase
from punchboard.layout.column_roles import ColumnRoles
from punchboard.layout.elements import Element
from punchboard.layout.svg_checks import checked
from punchboard.layout.templates import Template, Templates
from punchboard.text.library import FontLibrary
from punchboard.text.typesetting import Typesetter


class Assets:
    """Each file is read once, when it is first needed, and any number of layout passes may share the result."""

    def __init__(self, game: Game, report: Report, templates: Templates | None = None) -> None:
        self.game = game
        self.gallery = Gallery(game.folder, ChainMap(*(dict(each.table.pictures) for each in game.components.values())))
        self.fonts = FontLibrary(game.folder, game.sections.get("fonts"), report)
        self.gallery.check = partial(checked, self.fonts, report)
        icons, sets = game.sections.get("icons"), game.sections.get("icon_sets")
        self.icons = IconLibrary(self.gallery, icons, dict(game.colors), report, sets)
        self.typesetter = Typesetter(self.fonts, self.icons, game.colors, game.language)
        self.templates = templates or Templates(game.folder, game.colors, report)
        self._column_roles: dict[str, ColumnRoles] = {}
        self._picture_templates: dict[str, Template] = {}

    def with_templates(self, templates: Templates) -> "Assets":
        """Share the pictures, icons and fonts that have been read, but nothing that depends on a template."""
        other = copy(self)
        other.templates, other._column_roles = templates, {}
        return other

    def column_roles(self, component: Component) -> ColumnRoles:
        if component.id not in self._column_roles:
            self._column_roles[component.id] = ColumnRoles(
                self.game, component, self.icons, self._has_own_front(component)
            )
        return self._column_roles[component.id]

    def _has_own_front(self, component: Component) -> bool:
        """Tell whether the designer decides what is printed, with a template of their own or the reference card."""
        if component.front is None:
            return False
        with suppress(Problem):
            if component.front.constant:
                template = self.template(component.front.source.strip(), component.kind, None)
                # A copy of a look still prints by `auto`, so with its columns' parts given it behaves as the look does.
                copied = template.base is None and "auto" in template.names and component.settings.get("columns")
                return template.base in (None, "reference") and not copied
        return True

    def template(self, name: str, usual: str | None, place: Place | None) -> Template:
        """Find what a `front:` or `back:` names: a template, a picture, or with no name the built-in `usual`."""
        if PICTURE_NAME.fullmatch(name):
            return self._picture_template(name, place or self.game.place)
        try:
            return self.templates.get(name) if name else self.templates.get(str(usual), built_in=True)
        except Problem as problem:
            raise problem.at(place) from None

    def _picture_template(self, name: str, place: Place) -> Template:
        """Make a template in which one picture covers the whole face."""
        if name not in self._picture_templates:
            content = Phrase("")
            content.source = name  # Braces in a file's name must not be read as an expression.
            picture = Element("image", place, {"fit": "cover", "bleed": "auto"}, content=content, built_in=True)
            self._picture_templates[name] = Template(Element("group", place, children=[picture]), frozenset())
        return self._picture_templates[name]
