"""QR codes as vectors, from ReportLab's encoder."""

from functools import lru_cache
from itertools import groupby

from reportlab.graphics.barcode import qrencoder

from punchboard import geometry
from punchboard.art.icons import Icon
from punchboard.art.layers import Layer
from punchboard.diagnostics import Problem
from punchboard.geometry import Box, Segment

MAX_BYTES = 1000
"""A code that holds this much has 121 squares a side, which is already too fine for a card."""
_MARGIN = 4
"""The standard asks for this many clear squares all round."""


@lru_cache(maxsize=256)
def qr_code(text: str) -> Icon:
    """Return the dark squares as an icon whose box includes the clear margin."""
    data = text.encode(errors="replace")
    if len(data) > MAX_BYTES:
        message = f"a QR code cannot hold more than {MAX_BYTES:,} bytes, and this one is given {len(data):,}"
        raise Problem("bad-value", message, hint="put the words on a web page, and give the code its address")
    code = qrencoder.QRCode(None, qrencoder.QRErrorCorrectLevel.M)
    code.addData(qrencoder.QR8bitByte(data))
    code.make()
    side = 1 / (code.getModuleCount() + 2 * _MARGIN)
    path: list[Segment] = []
    for y, row in enumerate(code.modules, _MARGIN):
        x = _MARGIN
        for dark, run in groupby(row):
            length = len(list(run))
            if dark:
                path += geometry.rectangle(Box(x * side, y * side, length * side, side))
            x += length
    return Icon(text, layers=(Layer(tuple(path), None),))


def square_size(code: Icon) -> float:
    """Return the side of one square, as a share of the code's side."""
    return geometry.bounds(code.layers[0].path).x / _MARGIN


def qr_svg(text: str) -> bytes:
    """Draw a code for a web page, black on white."""
    corners = (point for _, points in qr_code(text).layers[0].path for point in points)
    squares = [geometry.box_around(four) for four in zip(*[corners] * 4, strict=True)]
    path = "".join(f"M{box.x:.5f} {box.y:.5f}H{box.right:.5f}V{box.bottom:.5f}H{box.x:.5f}Z" for box in squares)
    frame = 'xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1" shape-rendering="crispEdges"'
    return f'<svg {frame}><path d="M0 0H1V1H0Z" fill="#fff"/><path d="{path}"/></svg>'.encode()
