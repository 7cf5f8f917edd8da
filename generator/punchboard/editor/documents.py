"""The routes for the rulebook and the further documents. Their text is read and saved as any text file's is."""

import re
from dataclasses import replace

from punchboard.diagnostics import Problem, Report, quote
from punchboard.editor import documents_inserts
from punchboard.editor.box_settings import change_settings, settings_in
from punchboard.editor.documents_files import document_files
from punchboard.editor.hints import without_flags
from punchboard.editor.routing import get, post
from punchboard.editor.workspace import Workspace
from punchboard.edits import yaml_text
from punchboard.language import schema
from punchboard.language.yaml_nodes import parse_yaml
from punchboard.preview.pieces import finding
from punchboard.web.messages import JsonObject

_RULEBOOK = """\
# {{{{ title }}}}

## Components

{{{{ component_list() }}}}

## Setup

{setup}

## Your turn

Say what a player does on their turn.

## Winning

Say when the game ends, and who wins.
"""


def _list(workspace: Workspace, asked: JsonObject) -> list[JsonObject]:
    return [{"name": name, "file": file} for name, file in document_files(workspace.snapshot.game).items()]


def _pages(workspace: Workspace, asked: JsonObject) -> JsonObject:
    """Typeset a document. The problems are those of all the documents, and each names its file."""
    with workspace.drawing() as snapshot:
        problems = [without_flags(finding(found)) for found in snapshot.rulebook().diagnostics]
        pages = [workspace.shown.offer(page) for page in snapshot.documents.get(asked["name"], ())]
    return {"pages": pages, "problems": problems}


def _start_rulebook(workspace: Workspace, asked: JsonObject) -> str:
    setup = "{{ setup_steps() }}" if "setup" in workspace.snapshot.game.sections else "Say how to set out the table."
    text = _RULEBOOK.format(setup=setup).encode()
    workspace.change("Start the rulebook", {"rulebook.md": lambda old: text if old is None else old})
    return "rulebook"


def _add(workspace: Workspace, asked: JsonObject) -> str:
    """List a further document in game.yaml, and return its name. A file that already has that name is kept."""
    title = " ".join(asked["title"].split())
    name = "-".join(re.findall(r"[^\W_]+", title.lower()))
    file = f"{name}.md"

    def listed(text: str) -> str:
        if name in (settings_in(text, workspace.game_file).get("documents") or ()):
            raise Problem("bad-name", f"there is already a document {quote(name)}", hint="give this one another title")
        text = yaml_text.set_value(text, ("documents", name), file)
        _require_usable(workspace, text, name)
        return text

    if not name or len(name) > 60:
        raise Problem("bad-name", f"{quote(title)} cannot name a document", hint="use a word or two, such as Scenarios")
    heading = re.sub(r"[\\`*_\[\]<>{}#%&]", r"\\\g<0>", title)
    new_files = {} if workspace.read(file) is not None else {file: f"# {heading}\n\n".encode()}
    change_settings(workspace, f"Add {title}", listed, new_files)
    return name


def _require_usable(workspace: Workspace, settings: str, name: str) -> None:
    from punchboard.rulebook.documents import document_names

    section = schema.entries_of(parse_yaml(settings, workspace.game_file, Report()))["documents"]
    if name not in document_names(replace(workspace.snapshot.game, sections={"documents": section}), Report()):
        raise Problem("bad-name", f"the file name {quote(name)} is taken", hint="give the document another title")


routes = [
    get("/api/documents", _list),
    get("/api/documents/pages", _pages),
    get("/api/documents/offers", documents_inserts.offers),
    get("/api/documents/piece", documents_inserts.piece_call),
    post("/api/documents/start", _start_rulebook),
    post("/api/documents/add", _add),
]
