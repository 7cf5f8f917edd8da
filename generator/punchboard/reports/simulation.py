"""`simulate --html`: the answers as charts, and one dealt table in the game's own pieces."""

import base64
import io
from dataclasses import dataclass

from punchboard.checks.simulation import Simulation
from punchboard.diagnostics import Report
from punchboard.game.model import Game, Item
from punchboard.kit.plan import start_layout
from punchboard.layout.face import Face
from punchboard.layout.pieces import table_sides
from punchboard.pdf.raster import rasterize
from punchboard.reports.charts import scale
from punchboard.reports.page import render_page, settings_of
from punchboard.reports.summary import DealtPile, dealt_piles, mishaps, results, sections, subtitle
from punchboard.setup.dealt_table import DealtTable
from punchboard.text.markup import plain_name

MAX_SPREAD = 16
"""At most this many pieces of one pile are shown side by side."""
MAX_PICTURES = 300
MAX_PIXELS = 1600
_DPI = 96


@dataclass(frozen=True)
class Shown:
    name: str
    picture: int | None
    """This is its number among the page's pictures, or None for what is not printed, such as a pawn or a bare back."""
    width: float = 0
    height: float = 0
    color: str = ""


class _TablePictures:
    """This draws the pieces of a dealt table. Each different face gets a number, so the page holds its picture once."""

    def __init__(self, game: Game, table: DealtTable) -> None:
        # Faults in the faces are for `check` and `build` to report.
        self.game, self.table, report = game, table, Report()
        self.layout = start_layout(game, [table.seating], report, draft=True)
        self.faces: dict[int, tuple[int, Face]] = {}

    def show(self, item: Item, face_down: bool = False) -> Shown:
        component = self.game.components[item.component]
        if component.kind != "supply" and len(self.faces) < MAX_PICTURES:
            with Report().catching():
                front, back = table_sides(self.layout, component, item, [self.table.seating])
                if (face := back if face_down else front) is None:
                    return Shown("face down", None, *front.size)
                number, _ = self.faces.setdefault(id(face), (len(self.faces), face))
                return Shown("face down" if face_down else plain_name(item.name), number, *face.size)
        return Shown(plain_name(item.name), None, color=str(item.side.color) if item.side else "")

    def pile(self, spot: DealtPile) -> dict[str, object]:
        """A pile that nobody may look at is a stack of backs; any other is spread out."""
        hidden = spot.seen_by == "hidden"
        shown = [self.show(piece, hidden) for piece in spot.pieces[: 1 if hidden else MAX_SPREAD]]
        return {"spot": spot, "pieces": shown, "stacked": hidden, "more": len(spot.pieces) - len(shown)}

    def board(self, item: Item) -> dict[str, object]:
        component, table = self.game.components[item.component], self.table
        spaces = component.board.spaces if component.board else ()
        held = []
        for index, (space, pile) in enumerate(zip(spaces, table.piles[component.zone], strict=True)):
            # The top four are drawn from the lowest up, so that the top one covers the others.
            top = reversed(pile[:4])
            shown = [self.show(piece, not table.can_see(None, component.zone, index, piece)) for piece in top]
            if shown:
                held.append((space, shown))
        return {"title": component.title, "face": self.show(item), "spaces": held}

    def pictures(self) -> list[str]:
        faces, found = [face for _, face in self.faces.values()], {}
        dpis = [min(_DPI, MAX_PIXELS * 25.4 / max(1, *face.size)) for face in faces]
        for dpi in set(dpis):
            numbers = [number for number, own in enumerate(dpis) if own == dpi]
            for number, image in zip(numbers, rasterize([faces[n] for n in numbers], dpi), strict=True):
                image.save(stream := io.BytesIO(), "WEBP", quality=85)
                found[number] = "data:image/webp;base64," + base64.b64encode(stream.getvalue()).decode()
        return [found[number] for number in range(len(faces))]


def simulation_page(game: Game, simulation: Simulation) -> bytes:
    table = next((result.sample for result in simulation.seatings if result.sample), None)
    sample = None
    if table:
        drawn = _TablePictures(game, table)
        sample = {
            "seating": table.seating,
            "boards": [drawn.board(item) for item in table.boards],
            "piles": [drawn.pile(spot) for spot in dealt_piles(table) if table.zones[spot.zone].owner != "space"],
            "results": results(table),
            "pictures": drawn.pictures(),
        }
    return render_page(
        "simulation.html",
        settings_of(game),
        title=game.title,
        subtitle=subtitle(simulation, max(result.runs for result in simulation.seatings)),
        scale=scale,
        differences=[found.message for found in simulation.diagnostics if found.code == "sweep"],
        findings=[found for found in simulation.diagnostics if found.severity != "note"],
        sections=sections(simulation),
        mishaps=mishaps(simulation),
        sample=sample,
    )
