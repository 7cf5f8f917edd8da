"""The routes that every area uses: the state, undo and redo, faces, and the page's own font and icons."""

from functools import cache

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from punchboard.art.icons import icon_font_file, icon_letters
from punchboard.editor import source_files, uploads
from punchboard.editor.desk import Desk
from punchboard.editor.routing import desk_route, get, post, upload
from punchboard.editor.workspace import Workspace
from punchboard.files.reading import package_folder
from punchboard.text.markup import plain_name
from punchboard.web.messages import JsonObject, json_response

_KEPT = {"Cache-Control": "private, max-age=3600"}


async def _state(request: Request, desk: Desk) -> Response:
    await desk.news.wait(request.query_params.get("after", ""))
    return json_response(desk.state())


def _face(workspace: Workspace, asked: JsonObject) -> JsonObject:
    with workspace.drawing() as snapshot:
        key = snapshot.key_of(asked["component"], int(asked["row"]))
        found = workspace.shown.faces([key], asked.get("guides") == "true")[key]
        return {**found, "key": key, "name": plain_name(snapshot.name_of(key))}


def _text_font(request: Request) -> Response:
    file = package_folder("fontpkg_source_sans_3") / "files" / "SourceSans3[wght].ttf"
    return Response(file.read_bytes(), 200, _KEPT, "font/ttf")


@cache
def _icon_script() -> bytes:
    return b"export default " + json_response(icon_letters()).body


routes = [
    desk_route("/api/state", "GET", _state),
    post("/api/undo", lambda workspace, asked: workspace.undo()),
    post("/api/redo", lambda workspace, asked: workspace.redo()),
    get("/api/face", _face),
    get("/api/file", source_files.read),
    post("/api/file", source_files.write),
    upload("/api/upload", uploads.add),
]
icon_routes = [
    Route("/editor/text.ttf", _text_font),
    Route("/editor/icons.ttf", lambda request: Response(icon_font_file().read_bytes(), 200, _KEPT, "font/ttf")),
    Route("/editor/icon-letters.js", lambda request: Response(_icon_script(), 200, _KEPT, "text/javascript")),
]
