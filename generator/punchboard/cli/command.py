"""What every command shares: the flags for loading a game, `--json`, diagnostics and the exit status."""

import errno
import gc
import inspect
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from punchboard.cli import terminal
from punchboard.diagnostics import Diagnostic, GameError, Problem, Report

if TYPE_CHECKING:
    from punchboard.files.writing import WrittenFile
    from punchboard.game.loading import LoadOptions
    from punchboard.game.model import Game

F = TypeVar("F", bound=Callable[..., None])

GAME_HELP = "A game's folder or game.yaml, a lone table such as cards.csv, or a bundled game's name."
GameArgument = Annotated[str, typer.Argument(metavar="GAME", help=GAME_HELP, show_default="the current folder")]
OutputFlag = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="DIR", help="Where to write.", show_default="output/<game>")
]
PlayersFlag = Annotated[int | None, typer.Option(metavar="N", min=1, max=100, help="Only for this many players.")]
TeamsFlag = Annotated[int | None, typer.Option(metavar="N", min=1, max=100, help="Only for this many teams.")]
OnlyFlag = Annotated[
    list[str] | None, typer.Option(metavar="ID", help="One component, id:name or column=value. Repeatable.")
]
PaperFlag = Annotated[
    str | None, typer.Option(metavar="SIZE", help="a4, letter, a3, legal, tabloid, or 330x480mm.", show_default="a4")
]
DraftFlag = Annotated[
    bool, typer.Option("--draft", help="Print despite failed checks and text that does not fit, marking the place.")
]
ForceFlag = Annotated[bool, typer.Option("--force", help="Replace files that Punchboard did not make.")]


def _table_flag(metavar: str, doc: str) -> Any:
    return Annotated[str | None, typer.Option(metavar=metavar, help=doc, rich_help_panel="For a lone table")]


def _table_flags(metavar: str, doc: str) -> Any:
    return Annotated[list[str] | None, typer.Option(metavar=metavar, help=doc, rich_help_panel="For a lone table")]


_JSON = {"json": Annotated[bool, typer.Option("--json", help="Print one JSON object in place of the usual output.")]}
_LOADING = {
    "set": Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Change a parameter or a cell. Repeatable.")
    ],
    "allow": Annotated[list[Path] | None, typer.Option(metavar="FOLDER", help="Let the game read files here too.")],
    "size": _table_flag("SIZE", "Of the cards: poker, bridge, tarot, mini-euro, 63x88mm..."),
    "column": _table_flags("PART=HEADER", "Say which column is the name, text, art, back and so on. Repeatable."),
    "hide": _table_flags("HEADER", "Keep a column off the cards. Repeatable."),
    "sheet": _table_flag("NAME", "The workbook's sheet."),
    "count": _table_flag("COLUMN", "The column that gives each row's copies, or none."),
    "encoding": _table_flag("NAME", "Such as utf-8, windows-1252 or cp850."),
    "separator": _table_flag("NAME", "comma, semicolon, tab, pipe or none."),
    "header": _table_flag("ROW", "The row that holds the headers, or none."),
    "decimal": _table_flag("MARK", "point or comma: decides what 1,234 is."),
    "rows": _table_flag("WHICH", "all keeps totals, further headers and leftovers; designs leaves them out."),
}
_LANGUAGE = {
    "language": Annotated[
        str | None, typer.Option(metavar="CODE", help="Use a translation: fr takes text@fr columns and rulebook.fr.md.")
    ]
}
_WORDLESS = ("simulate", "playtest", "tune", "play", "pull", "new")
"""Commands that work on base values alone, and so take no --language."""
_USAGE_CODES = ("bad-option", "bad-seating", "unknown-parameter")


@dataclass
class Run:
    """One run of a command. It gathers what to tell the user, as text or as JSON."""

    flags: dict[str, Any]
    report: Report = field(default_factory=Report)
    data: dict[str, Any] = field(default_factory=dict)
    """The fields of the JSON object, beside `diagnostics`."""
    lines: list[str] = field(default_factory=list)
    progress: terminal.ProgressBar = field(default_factory=terminal.ProgressBar)
    closing: ExitStack = field(default_factory=ExitStack)
    """What is entered here is left when the command's work ends."""
    strict: bool = False
    """Warnings fail the run too."""

    def _loading(self) -> dict[str, Any]:
        parameters = {}
        for setting in self.flags.get("set") or ():
            name, equals, parameters[name] = setting.partition("=")
            if not equals:
                raise Problem("bad-option", f"--set {setting} gives no value", hint="write it as --set hand_size=6")
        columns: dict[str, list[str]] = {}
        for choice in self.flags.get("column") or ():
            part, equals, header = choice.partition("=")
            if not equals:
                raise Problem(
                    "bad-option", f"--column {choice} gives no header", hint="write it as --column name=Title"
                )
            columns.setdefault(part, []).append(header)
        others = {name: value for name, value in self.flags.items() if name not in ("set", "column", "json")}
        given = {name: value for name, value in others.items() if value is not None}
        return {"parameters": parameters, "columns": columns, **given}

    def load_options(self) -> "LoadOptions":
        """For the commands that load a game more than once."""
        from punchboard.game.flags import load_flags

        return load_flags(**self._loading())

    def load(self, target: str, parameters: Mapping[str, str] | None = None) -> "Game":
        """`parameters` replace those of `--set`. The game may have errors, which the work on it will report."""
        from punchboard import api

        flags = self._loading()
        if parameters is not None:
            flags["parameters"] = parameters
        return api.load(target, **flags)

    def found(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            self.report.add(diagnostic)

    def say(self, *lines: str) -> None:
        """For standard output, after the diagnostics. Pass a designer's text through `terminal.safe`."""
        self.lines += lines

    def wrote(self, files: Iterable["WrittenFile"]) -> None:
        for file in files:
            self.data.setdefault("files", []).append(file.as_json())
            pages = "" if file.pages is None else f" ({file.pages} page{'s' * (file.pages != 1)})"
            self.say(f"Wrote {terminal.bold(terminal.safe(file.path))}{pages}")


def read_sweep(flags: Iterable[str]) -> dict[str, list[str]]:
    """Read each `--sweep NAME=A,B,C`."""
    sweep: dict[str, list[str]] = {}
    for flag in flags:
        name, _, listed = flag.partition("=")
        if not all(values := [value.strip() for value in listed.split(",")]):
            raise Problem("bad-option", f"--sweep {flag} lacks a value", hint="write it as --sweep hand_size=5,6,7")
        sweep.setdefault(name.strip(), []).extend(values)
    return sweep


def check_report_path(html: Path | None, force: bool) -> None:
    """Refuse a `--html FILE` that would cost a file now, and not after the long run that fills it."""
    from punchboard.files.writing import refuse_to_replace

    if html is None:
        return
    if os.path.isdir(html) or (os.path.exists(html) and html.suffix.lower() not in (".html", ".htm")):  # noqa: PTH110, PTH112 (never raise)
        raise Problem("bad-option", f"--html would replace {html}", hint="name a web page, such as report.html")
    if not force:
        refuse_to_replace([html])


def write_report(run: Run, html: Path, page: bytes, force: bool) -> None:
    """Write the page that `--html FILE` asks for, and say so."""
    from punchboard.files.writing import OutputFile, write_files

    run.say("")
    run.wrote(write_files(html.parent, [OutputFile(html.name, page)], force=force))


def examples(*lines: str) -> str:
    return "Examples:\n\n" + "\n\n".join(f"punchboard {line}" for line in lines)


def command(*shown: str, loads_game: bool = True) -> Callable[[F], F]:
    """Mark a function as a command, with examples for its help. Its first parameter receives the `Run`."""

    def mark(function: F) -> F:
        vars(function).update(examples=shown, loads_game=loads_game)
        return function

    return mark


def register(app: typer.Typer, name: str, panel: str, function: Callable[..., None]) -> None:
    marks = vars(function)
    loading = _LOADING if name in _WORDLESS else _LANGUAGE | _LOADING
    shared = (loading if marks["loads_game"] else {}) | _JSON
    app.command(name, epilog=examples(*marks["examples"]), rich_help_panel=panel)(_wrap(function, shared))


def _wrap(function: Callable[..., None], shared: dict[str, Any]) -> Callable[..., None]:
    """Typer reads a command's flags from its signature, so the shared ones are added to that."""

    def wrapper(**arguments: Any) -> None:
        run = Run({name: arguments.pop(name) for name in shared})
        raise typer.Exit(_finish(run, _attempt(run, lambda: function(run, **arguments))))

    parameters = list(inspect.signature(function).parameters.values())[1:]
    for name, kind in shared.items():
        default = False if name == "json" else None
        parameters.append(inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=kind))
    vars(wrapper)["__signature__"] = inspect.Signature(parameters)
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    wrapper.__doc__ = function.__doc__
    return wrapper


def _attempt(run: Run, work: Callable[[], None]) -> int:
    # A build makes many small objects and few cycles; collecting as often as usual costs a tenth of its time.
    thresholds = gc.get_threshold()
    gc.set_threshold(100_000, 20, 100)
    try:
        with run.report.catching(), run.closing:
            work()
    except GameError as error:
        run.found(error.diagnostics)
    except KeyboardInterrupt:
        run.report.error("interrupted", "stopped; no file is left half written")
        return 130
    except Exception as error:
        if isinstance(error, OSError) and error.errno == errno.ENOSPC:
            run.report.error("cannot-write", "there is no space left to write to", hint="free some space on the disk")
            return 1
        if os.environ.get("PUNCHBOARD_DEBUG"):
            raise
        hint = "this is a fault in Punchboard, not in your game; set PUNCHBOARD_DEBUG=1 for details to report"
        run.report.error("internal-error", f"unexpected {type(error).__name__}: {error}", hint=hint)
    finally:
        run.progress.close()
        gc.set_threshold(*thresholds)
    if any(found.code in _USAGE_CODES and found.place is None for found in run.report):
        return 2
    return int(run.report.failed or (run.strict and any(found.severity == "warning" for found in run.report)))


def _finish(run: Run, status: int) -> int:
    terminal.show_diagnostics(list(run.report))
    if run.flags["json"]:
        import json

        print(json.dumps({"diagnostics": [found.as_json() for found in run.report], **run.data}, indent=2))
    elif run.lines:
        typer.echo("\n".join(run.lines))
    return status
