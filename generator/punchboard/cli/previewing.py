"""`preview` and `pull`."""

from contextlib import suppress

from punchboard.cli import terminal
from punchboard.cli.command import ForceFlag, GameArgument, PaperFlag, PlayersFlag, Run, TeamsFlag, command
from punchboard.cli.serving import NoOpenFlag, PortFlag, serve_until_stopped
from punchboard.diagnostics import plural


@command("preview cards.xlsx", "preview my-game --players 3", "preview my-game --port 9000 --no-open")
def preview(
    run: Run,
    game: GameArgument = ".",
    port: PortFlag = None,
    no_open: NoOpenFlag = False,
    players: PlayersFlag = None,
    teams: TeamsFlag = None,
    paper: PaperFlag = None,
) -> None:
    """Show every piece in the browser, redrawn at each save."""
    from punchboard.game.flags import print_flags
    from punchboard.kit.plan import KitOptions
    from punchboard.preview.session import Preview
    from punchboard.preview.snapshot import Subject

    options = KitOptions(print_flags(paper=paper), players, teams)
    with suppress(KeyboardInterrupt), Preview(Subject(game, run.load_options(), options), port) as live:
        serve_until_stopped(run, "Previewing", live.address, no_open)


@command("pull", "pull my-game", loads_game=False)
def pull(run: Run, game: GameArgument = ".", force: ForceFlag = False) -> None:
    """Refresh the tables that are linked to Google Sheets, and fetch icon sets."""
    from punchboard.project import pull

    run.data["files"] = []
    result = pull.pull(game, force)
    run.found(result.diagnostics)
    for table in result.tables:
        run.data["files"].append(table.as_json())
        name, rows = terminal.bold(terminal.safe(table.path)), plural(table.rows, table.unit)
        run.say(f"Updated {name} ({rows})" if table.changed else f"{name} is up to date ({rows})")
