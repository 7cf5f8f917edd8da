"""The list of commands."""

import importlib
from typing import Annotated

import typer

from punchboard import __version__
from punchboard.cli.command import examples, register

_COMMANDS = {
    "edit": ("Make", "editing", "edit"),
    "new": ("Make", "project", "new"),
    "build": ("Make", "building", "build"),
    "count": ("Make", "building", "count"),
    "rulebook": ("Make", "rulebooks", "rulebook"),
    "export": ("Make", "exporting", "export"),
    "check": ("Test", "checking", "check"),
    "simulate": ("Test", "checking", "simulate"),
    "playtest": ("Test", "playing", "playtest"),
    "tune": ("Test", "tuning", "tune"),
    "play": ("Test", "play", "play"),
    "preview": ("Revise", "previewing", "preview"),
    "pull": ("Revise", "previewing", "pull"),
    "printed": ("Revise", "reprinting", "printed"),
    "examples": ("Help", "project", "list_examples"),
    "icons": ("Help", "lookup", "icons"),
    "fonts": ("Help", "lookup", "fonts"),
    "calibrate": ("Help", "building", "calibrate"),
    "schema": ("Help", "project", "schema"),
}
"""Each command has its panel in `--help`, its module in this package, and its function there."""


def make_app(first_argument: str = "") -> typer.Typer:
    """If the first argument names a command, the others are left out, since setting them up takes time."""
    app = typer.Typer(
        help="Print-and-play kits from a spreadsheet. Start with: punchboard build cards.csv",
        epilog=examples(
            "build cards.csv",
            "new my-game --from cards.csv",
            "build my-game --paper letter",
            "build --help",
        ),
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    for name in [first_argument] if first_argument in _COMMANDS else _COMMANDS:
        panel, module, function = _COMMANDS[name]
        register(app, name, panel, getattr(importlib.import_module(f"punchboard.cli.{module}"), function))
    return app


def __getattr__(name: str) -> typer.Typer:
    """`app` has all the commands. It is made only for a program that imports it, as one that drives Typer does."""
    if name != "app":
        raise AttributeError(name)
    return make_app()


def _show_version(asked: bool) -> None:
    if asked:
        print(f"punchboard {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    pass
