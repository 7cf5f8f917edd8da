"""The user's consent to run a game's rules.py, which is a program with their permissions.

Consent is for one text of the file, and lasts until the game is closed. Nothing here runs it. A route that is about to
calls `require`, and gives the digest that it gets to `run_only` in the separate process that does.
"""

import hashlib
import os
from weakref import WeakKeyDictionary

from punchboard.diagnostics import Problem
from punchboard.editor.routing import get, post
from punchboard.editor.workspace import Conflict, Workspace
from punchboard.playtest.engine.script import ALLOWED_DIGEST, FILE
from punchboard.web.messages import JsonObject

_allowed: WeakKeyDictionary[Workspace, str] = WeakKeyDictionary()


def _source(workspace: Workspace) -> bytes:
    if (source := workspace.read(FILE)) is None:
        raise Problem("missing-rules", f"this game has no {FILE}", hint="bots need the rules written in Python")
    return source


def _digest(source: bytes) -> str:
    return hashlib.sha256(source).hexdigest()


def require(workspace: Workspace) -> str:
    """Return the digest of rules.py as it is now, or refuse with `needs-consent` if the user has not allowed that."""
    digest = _digest(_source(workspace))
    if _allowed.get(workspace) != digest:
        raise Problem("needs-consent", f"{FILE} has not been allowed to run", hint="look at it, and allow it")
    return digest


def run_only(digest: str | None) -> None:
    """Let this process load only the rules.py with this digest, even if the file changes. With None it loads none."""
    os.environ[ALLOWED_DIGEST] = digest or "none"


def _describe(workspace: Workspace, asked: JsonObject) -> JsonObject:
    source = _source(workspace)
    digest, allowed = _digest(source), _allowed.get(workspace)
    return {"text": source.decode(errors="replace"), "digest": digest, "changed": allowed not in (None, digest)}


def _allow(workspace: Workspace, asked: JsonObject) -> None:
    if asked["digest"] != _digest(_source(workspace)):
        raise Conflict(f"{FILE} changed while you were looking at it", "start again, to see it as it is now")
    _allowed[workspace] = asked["digest"]


routes = [get("/api/consent", _describe), post("/api/consent", _allow)]
