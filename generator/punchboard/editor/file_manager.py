"""Showing a folder in the computer's own file manager."""

import os
import sys
from pathlib import Path

import typer


def show_folder(folder: Path) -> None:
    if sys.platform == "win32":
        os.startfile(folder)  # Typer would look for a program called "start", and there is none.
    else:
        typer.launch(str(folder))
