"""Which cell of an Excel workbook each picture belongs to."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from xml.etree.ElementTree import Element

from punchboard.tables.archives import MOSTLY_PAST, Archive
from punchboard.tables.draft import CellPosition
from punchboard.tables.model import MAX_COLUMNS

# Drawings are measured in EMU, rows in points, and columns in the widths of a digit.
_POINT = 12_700
_DIGIT = 66_675
_NAMED_PICTURE = re.compile(r'DISPIMG\("([^"]+)"')


def _link(element: Element | None) -> str:
    """Return the id of the link that an element of a drawing follows."""
    pairs = [] if element is None else element.items()
    return next((value for key, value in pairs if key.endswith(("}embed", "}id"))), "")


def _targets(archive: Archive, part: str) -> dict[str, str]:
    return {link: target for link, _, target in archive.links(part)}


def pictures_over_cells(archive: Archive, part: str, sheet: Element) -> Iterator[tuple[CellPosition, str]]:
    """Yield the cell under each floating picture's top left corner, and the part that holds the picture."""
    drawing = _targets(archive, part).get(_link(sheet.find("{*}drawing")), "")
    if drawing.lower() not in archive.parts:
        return
    heights = {row.get("r"): float(row.get("ht", 0)) * _POINT for row in sheet.iterfind("{*}sheetData/{*}row")}
    widths: dict[int, float] = {}
    for columns in sheet.findall("{*}cols/{*}col")[:MAX_COLUMNS]:
        indexes = range(max(int(columns.get("min", 1)), 1) - 1, min(int(columns.get("max", 1)), MAX_COLUMNS))
        widths |= dict.fromkeys(indexes, float(columns.get("width", 0)) * _DIGIT)
    targets = _targets(archive, drawing)
    for anchor in archive.xml(drawing):
        picture, corner = anchor.find(".//{*}pic//{*}blip"), anchor.find("{*}from")
        if picture is None or corner is None:
            continue
        row, column, down, across = (
            int(float(corner.findtext("{*}" + name) or 0)) for name in ("row", "col", "rowOff", "colOff")
        )
        # Where the sheet gives no size, the corner's own cell is taken.
        row += 0 < heights.get(str(row + 1), 0) * MOSTLY_PAST < down
        column += 0 < widths.get(column, 0) * MOSTLY_PAST < across
        yield (row + 1, column), targets.get(_link(picture), "")


class PicturesInCells:
    """This finds the pictures that are cells' values, as Excel's Place in Cell and WPS Office make them."""

    def __init__(self, archive: Archive) -> None:
        self.archive = archive

    def find(self, metadata: str | None, formula: str) -> str | None:
        """Return the part that holds a cell's picture, given the cell's `vm` attribute and its formula."""
        if named := _NAMED_PICTURE.search(formula):
            return self._by_name.get(named[1])
        return self._by_metadata.get(metadata) if metadata else None

    @cached_property
    def _by_name(self) -> dict[str, str]:
        part, found = "xl/cellimages.xml", {}
        with suppress(KeyError):
            targets = _targets(self.archive, part)
            for picture in self.archive.xml(part).iterfind(".//{*}pic"):
                for label in picture.iterfind(".//{*}cNvPr"):
                    found[label.get("name", "")] = targets.get(_link(picture.find(".//{*}blip")), "")
        return found

    @cached_property
    def _by_metadata(self) -> dict[str, str]:
        """Follow each cell's metadata to a rich value, from there to a link, and from there to the picture."""
        found, xml, linking = {}, self.archive.xml, "xl/richData/richValueRel.xml"
        with suppress(KeyError):
            metadata, values = xml("xl/metadata.xml"), xml("xl/richData/rdrichvalue.xml")
            keys = [[key.get("n") for key in kind] for kind in xml("xl/richData/rdrichvaluestructure.xml")]
            links, targets = xml(linking), _targets(self.archive, linking)
            blocks = metadata.findall("{*}futureMetadata[@name='XLRICHVALUE']//{*}rvb")
            for number, record in enumerate(metadata.iterfind("{*}valueMetadata/{*}bk"), 1):
                # Rich values are also stock prices, places and the like, which have no such key.
                with suppress(LookupError, ValueError):
                    value = values[int(blocks[int(record[0].attrib["v"])].attrib["i"])]
                    position = keys[int(value.attrib["s"])].index("_rvRel:LocalImageIdentifier")
                    found[str(number)] = targets[_link(links[int(value[position].text or "")])]
        return found
