"""A game as one file for VirtualTabletop: a zip of its pictures, and of a dealt room for each seating."""

import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import replace

from punchboard.diagnostics import Problem, Report
from punchboard.export.naming import slug
from punchboard.export.tabletop import Tabletop
from punchboard.export.vtt_room import Room
from punchboard.files.writing import OutputFile
from punchboard.game.model import Item
from punchboard.game.seatings import MAX_PLAYERS, Seating
from punchboard.kit.plan import Progress
from punchboard.language.values import show
from punchboard.layout.face import Face
from punchboard.layout.pieces import blank_back
from punchboard.pdf.raster import rasterize
from punchboard.setup.blind_deal import blind_deal
from punchboard.setup.model import Setup, ZonePlan
from punchboard.setup.steps import Name, Step

MAX_PIECES = 3000
"""Every piece is part of a web page, and each move searches all of them."""
_VERSION = 16
"""This is the version of the room's format. A newer server brings an older room up to date."""
_MAX_SIDE, _MAX_ROOMS, _USUAL_SEATS = 3000, 40, 4
_MOST_DEALS, _LEAST_DEALS, _STORED_POSITIONS = 200, 20, 200_000
_HELP = (
    "Click a seat to sit down: only then can you see your hand. Point at a piece to enlarge it, drag it to move it,"
    " and click it to turn it over. Click the number on a pile to shuffle or split it. Click a die to roll it."
)


class VttExport:
    """`players` gives the number of seats in a game that does not say how many play."""

    def __init__(self, top: Tabletop, players: int | None, dpi: int, report: Report, progress: Progress) -> None:
        self.top, self.dpi, self.report, self.progress = top, dpi, report, progress
        if players is not None and not 1 <= players <= MAX_PLAYERS:
            raise Problem("bad-seating", f"a table cannot seat {players} players", hint=f"use 1 to {MAX_PLAYERS}")
        self.seatings = [own if own.players else Seating(players or _USUAL_SEATS) for own in top.kit.seatings]
        if len(self.seatings) > _MAX_ROOMS:
            message = f"only the first {_MAX_ROOMS} of {len(self.seatings)} seatings get a table"
            report.note("left-out", message, top.game.place, "choose another with --players")
        self.setup = top.setup if top.has_setup else _free_play(top)
        self._assets: dict[str, bytes] = {}
        self._images: dict[Face, str] = {}
        self._backs: dict[Item, Face] = {}

    def files(self) -> Iterator[OutputFile]:
        self._draw()
        entries, seatings = {}, self.seatings[:_MAX_ROOMS]
        for number, seating in enumerate(seatings):
            self.progress("Dealing", number, len(seatings))
            state = {"_meta": {"version": _VERSION, "info": self._info(seating)}, **self._room(seating).widgets}
            entries[f"{number}.json"] = json.dumps(state, separators=(",", ":")).encode()
        yield OutputFile(f"{slug(self.top.game.name)}.vtt", _zipped(entries | self._assets))

    def _draw(self) -> None:
        for component, prints in self.top.designs.items():
            secret = component.kind in ("card", "tile") or self.top.may_be_hidden(component)
            blank = blank_back(prints[0].front) if secret else None
            self._backs |= {made.item: made.back or blank or made.front for made in prints}
            sides = (face for made in prints for face in (made.front, self._backs[made.item]))
            faces = [face for face in dict.fromkeys(sides) if face not in self._images]
            dpi = min(self.dpi, _MAX_SIDE * 25.4 / max(prints[0].front.size))
            for done, (face, image) in enumerate(zip(faces, rasterize(faces, dpi), strict=True)):
                self.progress(f"Drawing {component.id}", done, len(faces))
                image.save(stream := io.BytesIO(), "WEBP", quality=90, method=1)
                name = _asset_name(stream.getvalue())
                self._assets[name], self._images[face] = stream.getvalue(), f"/{name}"

    def _room(self, seating: Seating) -> Room:
        top, setup = self.top, self.setup
        blind = blind_deal(top.game, setup, seating)
        if blind and all(top.has(piece) for groups in blind.shuffles for group in groups for piece in group):
            first, again, shuffles = top.deals(setup, seating, 1), [top.without_absent(blind.table)], blind.shuffles
        else:
            pieces = sum(made.copies for made in top.prints.values()) * len(self.seatings[:_MAX_ROOMS])
            count = max(_LEAST_DEALS, min(_MOST_DEALS, _STORED_POSITIONS // pieces))
            deals = top.deals(setup, seating, count + 1)
            first, again, shuffles = deals[:1], deals[1:], []
            message = f"the setup does more than shuffle and deal, so the button picks one of {count} stored deals"
            self.report.note("stored-deals", message, top.game.place, "export with another --seed for other deals")
        room = Room(top, setup, first + again, self._images, self._backs)
        room.lay_out_pieces()
        room.add_button("Deal again" if top.has_setup else "Start again", again, shuffles)
        return room

    def _info(self, seating: Seating) -> dict[str, str]:
        game = self.top.kit.game
        cover = max(self.top.prints.values(), key=lambda made: made.front.size.width * made.front.size.height)
        return {
            "name": game.title,
            "image": self._images[cover.front],
            "description": show(game.about.get("tagline", "")),
            "players": str(seating.players),
            "variant": "teams of " + " + ".join(map(str, seating.teams)) if seating.teams else "",
            "helpText": _HELP,
        }


def _free_play(top: Tabletop) -> Setup:
    """A game with no setup to deal gets its decks shuffled, a hand for each player and a discard pile."""
    place, steps = top.game.place, []
    zones = {name: replace(zone) for name, zone in top.setup.zones.items()}
    chosen = {component.id: prints for component, prints in top.designs.items()}
    for zone in zones.values():
        if zone.home_of and zone.home_of.kind == "card" and len(chosen.get(zone.home_of.id, ())) > 1:
            zone.visible = "none"
            steps.append(Step("shuffle", place, [Name(zone.name, zone.name, place)]))
    if any(component.kind == "card" for component in top.designs):
        zones.setdefault("hand", ZonePlan("hand", "hand", place, "player", "owner"))
        zones.setdefault("discard", ZonePlan("discard", "discard pile", place, None, "all"))
    catalog = next(iter(top.setup.catalogs.values()))
    return Setup(steps, zones, {}, {name: top.setup.catalogs.get(name, catalog) for name in zones}, True)


def _asset_name(data: bytes) -> str:
    """The server names a picture by its length and its checksum, which it reads as a signed number."""
    checksum = int.from_bytes(zlib.crc32(data).to_bytes(4), signed=True)
    return f"assets/{checksum}_{len(data)}"


def _zipped(entries: Mapping[str, bytes]) -> bytes:
    """No entry is dated, so the same game and seed always give the same file."""
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, data in entries.items():
            packing = zipfile.ZIP_DEFLATED if name.endswith(".json") else zipfile.ZIP_STORED
            archive.writestr(zipfile.ZipInfo(name), data, packing)
    return stream.getvalue()
