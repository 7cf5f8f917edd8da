"""Tries a value on the template compiler before it is saved, so that a slip is refused rather than written."""

from collections.abc import Mapping
from typing import Any

from punchboard.diagnostics import Place, Problem, Report
from punchboard.language import schema
from punchboard.language.units import parse_size, pixels_at
from punchboard.language.yaml_nodes import Node
from punchboard.layout.elements import Compiler
from punchboard.layout.keys import Colors
from punchboard.layout.settings import CONTAINERS, STYLE


def _node(value: Any) -> Node:
    nowhere = Place("")
    if isinstance(value, dict):
        return Node({str(key): _node(inner) for key, inner in value.items()}, nowhere)
    if isinstance(value, list):
        return Node([_node(inner) for inner in value], nowhere)
    return Node("" if value is None else str(value).lower() if isinstance(value, bool) else str(value), nowhere)


def _refuse_errors(report: Report) -> None:
    for found in report:
        if found.severity == "error":
            raise Problem(found.code, found.message, hint=found.hint)


def check_element(element: Mapping[str, Any], within: str, colors: Colors) -> None:
    report = Report()
    own: dict[str, Any] = {
        key: [] if isinstance(value, list) and key in CONTAINERS else value for key, value in element.items()
    }
    if "include" not in own:
        with pixels_at(300):  # Only the spelling is being checked, so any resolution will do.
            Compiler(colors, report, ()).elements(_node([own]), within)
    _refuse_errors(report)


def check_own_key(key: str, value: Any, colors: Colors) -> None:
    section, _, name = key.partition(".")
    if section == "style" and name in STYLE:
        check_element({"group": [], name: value}, "group", colors)
    elif section == "let":
        check_element({"group": [], "let": {name: value} if name else value}, "group", colors)
    elif key == "background":
        check_element({"group": [], "fill": value}, "group", colors)
    elif key == "drawn_for":
        parse_size(str(value))
    elif key == "dpi":
        schema.parse_whole(str(value), 10, 10_000)
    elif key != "extends":
        raise Problem("unknown-key", f"a template has no setting called {key}", hint="reload the page")
