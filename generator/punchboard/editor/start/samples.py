"""New games to start from, the starter in each look and the examples, and a picture of any game's first card."""

from pathlib import Path
from tempfile import TemporaryDirectory

from punchboard import __version__
from punchboard.diagnostics import Problem, quote, suggest
from punchboard.edits import yaml_text
from punchboard.files.cache import read_note, write_note
from punchboard.files.reading import TEMPLATES
from punchboard.files.writing import OutputFile, write_files
from punchboard.game.loading import LoadOptions, bundled_games
from punchboard.kit.plan import KitOptions
from punchboard.layout.looks import LOOKS, Look
from punchboard.preview.snapshot import Subject
from punchboard.preview.state import PreviewState
from punchboard.project import new

TEMPLATE = "templates/card.yaml"
ALL_LOOKS = (Look("card", "Standard", "plain", "poker"), *LOOKS)
COVER_WIDTH = 320


def find_look(name: str) -> Look:
    for look in ALL_LOOKS:
        if look.name == name:
            return look
    hint = suggest(name, (look.name for look in ALL_LOOKS), "looks")
    raise Problem("bad-request", f"there is no look called {quote(name)}", hint=hint)


def template_of(base: str) -> str:
    return f"# The front of a card. It starts from the built-in {base}.\nextends: {base}\n"


def from_look(name: str, title: str) -> list[OutputFile]:
    look = find_look(name)
    files = {file.name: file.data for file in new.blank(Path("game")) if file.name != "rulebook.md"}
    game = files["game.yaml"].decode()
    # The starter's checks, setup and rulebook speak of its own cards, and would fail as soon as those were removed.
    game = yaml_text.set_value(game[: game.rindex("\n# Checks")], ["title"], title)
    for key, value in ("size", look.size), ("back", look.back):
        game = yaml_text.set_value(game, ["components", "cards", key], value)
    files["game.yaml"] = game.encode(errors="replace")
    if look is not ALL_LOOKS[0]:
        files[TEMPLATE] = template_of(look.name).encode()
    return [OutputFile(*file) for file in files.items()]


def from_example(name: str, title: str) -> list[OutputFile]:
    def titled(file: OutputFile) -> OutputFile:
        text = yaml_text.set_value(file.data.decode(), ["title"], title)
        return file._replace(data=text.encode(errors="replace"))

    return [titled(file) if file.name == "game.yaml" else file for file in new.from_example(name)]


def shown(game: Path) -> PreviewState:
    state = PreviewState(Subject(str(game), LoadOptions(), KitOptions()), editing=True)
    state.show(*state.read())
    return state


def picture(state: PreviewState, key: str, width: int, back: bool = False) -> bytes | None:
    faces = state.faces([key], False).get(key, {}).get("faces", [])
    return state.png(faces[back]["picture"], width) if len(faces) > back else None


def cover(game: Path) -> bytes | None:
    """Draw the game's first card, or its first piece if it has no cards."""
    state = shown(game)
    pieces = state.snapshot.pieces if state.snapshot else {}
    printed = [key for key, piece in pieces.items() if piece.component.kind != "supply"]
    cards = [key for key in printed if pieces[key].component.kind == "card"]
    return picture(state, (cards or printed)[0], COVER_WIDTH) if printed else None


def built_in_cover(kind: str, name: str) -> bytes | None:
    """Draw a look or an example. The picture is kept in the user's cache until the files that it comes from change."""
    folder = TEMPLATES / "faces" if kind == "look" else bundled_games()[name]
    newest = max(path.stat().st_mtime for path in folder.rglob("*"))
    about = folder / f"{name} {__version__} {newest}"
    if data := read_note("covers", about):
        return data
    with TemporaryDirectory() as scratch:
        if kind == "look":
            folder = Path(scratch)
            write_files(folder, from_look(name, "My Game"))
        if data := cover(folder):
            write_note("covers", about, data)
    return data
