"""Which Markdown file each of a game's documents is written in."""

from contextlib import suppress

from punchboard.diagnostics import Problem, Report
from punchboard.game.model import Game
from punchboard.kit.rulebooks import documents_of
from punchboard.language import schema


def document_files(game: Game) -> dict[str, str]:
    """Map each document's name to its file, spelled as problems spell it. The file need not exist yet."""
    from punchboard.rulebook.documents import document_settings

    files, report = {}, Report()
    for name in documents_of(game, report):
        files[name] = f"{name}.md"
        with suppress(Problem):  # The full check reports a faulty setting.
            if named := document_settings(game, name, report).get("file"):
                files[name] = schema.text_of(named)
            if path := game.folder.find(files[name]):
                files[name] = game.folder.show(path)
    return files
