"""A text file of the game, whole, for mending a problem that no form can show."""

from punchboard.diagnostics import Problem, quote
from punchboard.editor.workspace import Conflict, Workspace
from punchboard.edits.text_file import LINE_END, editing, read_text, with_line_ends_of
from punchboard.web.messages import JsonObject

SUFFIXES = (".yaml", ".yml", ".md", ".markdown", ".csv", ".tsv", ".txt")


def read(workspace: Workspace, asked: JsonObject) -> JsonObject:
    name = _text_file(asked["name"])
    if (data := workspace.read(name)) is None:
        raise Problem("missing-file", f"the game has no file {quote(name, 200)}", hint="it may have been moved")
    return {"text": LINE_END.sub("\n", read_text(data, name).text)}


def write(workspace: Workspace, asked: JsonObject) -> None:
    name = _text_file(asked["name"])

    def replace(old: str) -> str:
        if LINE_END.sub("\n", old) != asked["was"]:
            hint = "copy what you typed, and open the file again"
            raise Conflict(f"{name} has been changed elsewhere since it was opened here", hint)
        return with_line_ends_of(old, asked["text"])

    workspace.change(f"Edit {name}", {name: editing(name, replace)}, asked.get("merge"))


def _text_file(name: str) -> str:
    if not name.lower().endswith(SUFFIXES):
        raise Problem("bad-request", f"{quote(name, 200)} cannot be shown as text", hint="open it in its own program")
    return name
