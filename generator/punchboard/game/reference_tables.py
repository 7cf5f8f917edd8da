"""Reading `tables:`, the data that a game looks things up in."""

from collections.abc import Container, Mapping
from dataclasses import replace

from punchboard.diagnostics import Problem, Report, quote
from punchboard.files.reading import Folder
from punchboard.game.cell_settings import with_cells
from punchboard.game.columns import make_items
from punchboard.game.lookup import ReferenceTable
from punchboard.game.model import Component
from punchboard.game.parameters import RESERVED
from punchboard.game.roles import find_roles
from punchboard.game.sources import DATA, read_data
from punchboard.game.translations import Translator
from punchboard.language import schema
from punchboard.language.units import Size
from punchboard.language.values import variable_name
from punchboard.language.yaml_nodes import Node
from punchboard.tables.reading import table_from_node

MAX_TABLES = 200

TABLES = schema.map_of(schema.described_as(schema.unread({"anyOf": [{"type": "array"}, DATA.json]}), DATA))
_TAKEN = (*RESERVED, "game", "title", "item", "piece", "auto", "side", "player", "team", "loop")

Tables = dict[str, ReferenceTable]


def uncounted(node: Node) -> Node:
    """Add `count: none` to a table's settings, since its rows are not copies."""
    entries = node.value if isinstance(node.value, dict) else {"file": node}
    return replace(node, value={"count": Node("none", node.place), **entries})


def read_tables(
    nodes: dict[str, Node],
    parameters: Container[str],
    cells: Mapping[str, object],
    folder: Folder,
    translator: Translator,
    report: Report,
) -> tuple[Tables, Tables]:
    """Return the tables twice: as they were written, and in the language asked for."""
    written: Tables = {}
    translated: Tables = {}
    if len(nodes) > MAX_TABLES:
        message = f"there are {len(nodes):,} tables; the most is {MAX_TABLES}"
        report.error("too-large", message, list(nodes.values())[MAX_TABLES].key_place, "join some of them")
        return written, translated
    for key, node in nodes.items():
        with report.catching(node.key_place):
            name = variable_name(key)
            if not name.isidentifier() or name in _TAKEN or name in parameters or name in written:
                hint = "start it with a letter, and use a name that no parameter or other table has"
                raise Problem("bad-name", f"a table cannot be called {quote(key)}", hint=hint)
            if isinstance(node.value, list):
                table = table_from_node(node, report)
            else:
                table = read_data(uncounted(node), folder, report, f"under {key}:")
            # Its rows are translated as a component's are.
            roles, place = find_roles(table), node.key_place or node.place
            rows = Component(key, "supply", key, place, "rect", Size(0, 0), table, roles, make_items(key, table, roles))
            base, own = translator.split_columns(with_cells(rows, cells, report))
            written[name], translated[name] = ReferenceTable(key, base.items), ReferenceTable(key, own.items)
    return written, translated
