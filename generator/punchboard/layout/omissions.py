"""Columns that a designer's own templates leave off the pieces, perhaps by mistake."""

from collections.abc import Collection

from punchboard.diagnostics import Report, listing, quote
from punchboard.game.computed import formulas
from punchboard.game.model import Component
from punchboard.language.expressions import Phrase
from punchboard.layout.art_finding import framing_columns
from punchboard.layout.templates import Template


def report_omissions(component: Component, templates: Collection[Template], report: Report) -> None:
    """Report the columns that none of `templates` shows. They must be all the templates that drew the component."""
    columns = {column.name: column for column in component.table.columns}
    for template in templates:
        for name, place in template.braced.items():
            if name in columns:
                message = f"{{{name}}} prints as typed, not as the column {quote(columns[name].header)}"
                report.warn("single-braces", message, place, f"write {{{{ {name} }}}}, with double braces")
    used = {name for template in templates for name in template.names}
    if "data" not in component.settings or component.kind == "board" or not templates or used & {"item", "auto"}:
        return
    steering = component.front, component.back, component.where, component.copies
    computed = formulas(component)
    used |= computed.keys()
    phrases = [value for value in component.template_values.values() if isinstance(value, Phrase)]
    for each in (*steering, *phrases, *computed.values(), component.settings.get("orientation")):
        if each:
            used |= each.names
    used |= {column for column, source, _ in framing_columns(tuple(columns)) if source in used}
    unprinted = component.table.count_column, component.roles.get("id") or component.roles.get("name")
    left_out = [
        quote(column.header)
        for name, column in columns.items()
        if name not in used and column not in unprinted and not column.private
    ]
    if left_out:
        message = f"no face of {component.id} shows the column{'s' * (len(left_out) > 1)} {listing(left_out)}"
        hint = "if that is meant, start its header with _, or add unused-column to ignore:"
        report.note("unused-column", message, component.place, hint)
