"""The frame of a report: one HTML file that needs no other, and runs no script."""

from collections.abc import Sequence

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from punchboard import __version__
from punchboard.diagnostics import plural, shell_word
from punchboard.files.ownership import sealed
from punchboard.files.reading import TEMPLATES
from punchboard.game.model import Game
from punchboard.language.values import show


def settings_of(game: Game) -> list[str]:
    """List what `--set` changed, as it would be typed."""
    return [f"{name}={show(value)}" for name, value in game.settings.items()]


def render_page(template: str, changed: Sequence[str] = (), **values: object) -> bytes:
    """Fill in a template from templates/reports, which extends page.html. Every value is escaped.

    `changed` holds the parameters that were given with `--set`, as they were typed.
    """
    pages = Environment(
        loader=FileSystemLoader(TEMPLATES / "reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return sealed(
        pages.get_template(template)
        .render(values, changed=[shell_word(each) for each in changed], version=__version__, plural=plural)
        .encode(errors="replace")
    )
