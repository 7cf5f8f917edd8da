"""`new`, `examples` and `schema`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from punchboard.cli import terminal
from punchboard.cli.command import ForceFlag, Run, command
from punchboard.diagnostics import Problem, shell_word


@command("new my-game", "new my-game --from cards.xlsx", "new my-game --rules")
def new(
    run: Run,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The game's folder. No file in it is lost.")],
    table: Annotated[str | None, typer.Option("--from", metavar="TABLE", help="Start from your own card list.")] = None,
    example: Annotated[str | None, typer.Option(metavar="NAME", help="Start from a copy of a bundled game.")] = None,
    rules: Annotated[
        bool, typer.Option("--rules", help="Add a rules.py that bots can play, to a new game or to the one in DIR.")
    ] = False,
    force: ForceFlag = False,
) -> None:
    """Start a game that builds at once."""
    from punchboard.project import new
    from punchboard.project.from_table import from_table

    if table and example:
        raise Problem("bad-option", "--from and --example cannot be used together", hint="choose one")
    if not table and (idle := [name for name, value in run.flags.items() if value and name != "json"]):
        raise Problem("bad-option", f"--{idle[0]} goes with --from", hint="leave it out, and set it in game.yaml")
    if rules and not force:
        new.refuse_to_replace_rules(folder)
    adding = rules and not table and not example and new.holds_game(folder)
    if table:
        files = from_table(folder, table, run.load_options(), run.report)
    else:
        files = [] if adding else new.from_example(example) if example else new.blank(folder)
    written = new.create(folder, files, run.report, force) if files else ()
    if rules and not any(file.name == "rules.py" for file in files):
        from punchboard.game.loading import load_game
        from punchboard.project.first_rules import first_rules

        files.append(first_rules(load_game(folder), run.report))
        written += new.create(folder, files[-1:], run.report, force)
    run.data["files"] = [file.as_json() for file in written]
    run.say(
        f"{'Added to the' if adding else 'Started a'} game in {terminal.bold(terminal.safe(folder))}:",
        *(f"  {terminal.safe(file.name)}" for file in files),
        "",
    )
    name = terminal.safe(shell_word(folder.as_posix()))
    if not adding:
        run.say(f"See it as you edit: punchboard preview {name}", f"Make the PDFs:      punchboard build {name}")
    if rules:
        run.say(f"Let bots play it:   punchboard playtest {name}")


@command("examples", loads_game=False)
def list_examples(run: Run) -> None:
    """List the games that come with Punchboard."""
    from punchboard.game.loading import bundled_games, load_game
    from punchboard.game.seatings import spans

    listed = []
    for name, folder in bundled_games().items():
        game = load_game(folder)
        players = spans(seating.players for seating in game.seatings if seating.players)
        listed.append({"name": name, "title": game.title, "players": players, "tagline": game.about.get("tagline", "")})
    run.data["examples"] = listed
    run.say(*terminal.table([("Name", "Title", "Players", ""), *(tuple(game.values()) for game in listed)]))
    run.say("", "Build one with: punchboard build NAME", "Copy one with:  punchboard new DIR --example NAME")


class Described(StrEnum):
    game = "game"
    template = "template"
    theme = "theme"


@command("schema", "schema template", "schema --into my-game", loads_game=False)
def schema(
    run: Run,
    file: Annotated[Described, typer.Argument(help="The kind of file that it describes.")] = Described.game,
    into: Annotated[
        str | None, typer.Option(metavar="GAME", help="Write them all into a game's folder, set up for VS Code.")
    ] = None,
    force: ForceFlag = False,
) -> None:
    """Print the JSON Schema with which an editor completes and checks your YAML."""
    import json

    from punchboard.project.json_schema import json_schema
    from punchboard.project.vscode import equip

    if into is None:
        run.data["schema"] = json_schema(file.value)
        run.say(json.dumps(run.data["schema"], indent=2))
    else:
        run.wrote(equip(into, run.report, force))
