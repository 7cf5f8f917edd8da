"""The routes that every area uses: the state, undo and redo, and faces."""

from starlette.requests import Request
from starlette.responses import Response

from punchboard.editor import source_files, uploads
from punchboard.editor.desk import Desk
from punchboard.editor.routing import desk_route, get, post, upload
from punchboard.editor.workspace import Workspace
from punchboard.text.markup import plain_name
from punchboard.web.messages import JsonObject, json_response


async def _state(request: Request, desk: Desk) -> Response:
    await desk.news.wait(request.query_params.get("after", ""))
    return json_response(desk.state())


def _face(workspace: Workspace, asked: JsonObject) -> JsonObject:
    with workspace.drawing() as snapshot:
        key = snapshot.key_of(asked["component"], int(asked["row"]))
        found = workspace.shown.faces([key], asked.get("guides") == "true")[key]
        return {**found, "key": key, "name": plain_name(snapshot.name_of(key))}


routes = [
    desk_route("/api/state", "GET", _state),
    post("/api/undo", lambda workspace, asked: workspace.undo()),
    post("/api/redo", lambda workspace, asked: workspace.redo()),
    get("/api/face", _face),
    get("/api/file", source_files.read),
    post("/api/file", source_files.write),
    upload("/api/upload", uploads.add),
]
