"""The pages' own font and icons."""

from functools import cache

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from punchboard.art.icons import icon_font_file, icon_letters
from punchboard.files.reading import package_folder
from punchboard.web.messages import json_response

_KEPT = {"Cache-Control": "private, max-age=3600"}


def _text_font(request: Request) -> Response:
    file = package_folder("fontpkg_source_sans_3") / "files" / "SourceSans3[wght].ttf"
    return Response(file.read_bytes(), 200, _KEPT, "font/ttf")


@cache
def _icon_script() -> bytes:
    return b"export default " + json_response(icon_letters()).body


font_routes = [
    Route("/editor/text.ttf", _text_font),
    Route("/editor/icons.ttf", lambda request: Response(icon_font_file().read_bytes(), 200, _KEPT, "font/ttf")),
    Route("/editor/icon-letters.js", lambda request: Response(_icon_script(), 200, _KEPT, "text/javascript")),
]
