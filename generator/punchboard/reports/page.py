"""The frame of a report: one HTML file that needs no other, and runs no script."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from punchboard import __version__
from punchboard.diagnostics import plural
from punchboard.files.ownership import sealed
from punchboard.files.reading import TEMPLATES


def render_page(template: str, **values: object) -> bytes:
    """Fill in a template from templates/reports, which extends page.html. Every value is escaped."""
    pages = Environment(
        loader=FileSystemLoader(TEMPLATES / "reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return sealed(
        pages.get_template(template).render(values, version=__version__, plural=plural).encode(errors="replace")
    )
