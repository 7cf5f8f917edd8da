"""The fonts that every game can use: those that come with Punchboard, and those installed on this computer."""

import importlib
import os
import sys
from functools import cache, partial
from pathlib import Path

from punchboard.files.reading import package_folder
from punchboard.text.fonts import Family, Source

FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")

BUILT_IN = {
    "sans": "Source Sans 3",
    "serif": "Source Serif 4",
    "condensed": "Oswald",
    "rounded": "Fredoka",
    "fantasy": "Cinzel",
    "mono": "Fira Mono",
}
# Families that pymupdf-fonts keeps compressed in Python modules.
_PACKED = {
    "Fira Mono": {"regular": "fimo", "bold": "fimbo"},
    "FiraGO": {"regular": "figo", "bold": "figbo", "italic": "figit", "bold_italic": "figbi"},
    "Noto Sans Symbols 2": {"regular": "symbol2"},
    "Noto Sans Symbols": {"regular": "symbol1"},
    "Noto Sans Math": {"regular": "math"},
}
FALLBACKS = ("Source Sans 3", "FiraGO", "Noto Sans Symbols 2", "Noto Sans Symbols", "Noto Sans Math")


def _unpack(code: str) -> bytes:
    return bytes(importlib.import_module("pymupdf_fonts").myfont(code))


def bundled_files(family: str) -> list[Path]:
    return sorted((package_folder("fontpkg_" + family.lower().replace(" ", "_")) / "files").glob("*.ttf"))


@cache
def bundled(family: str) -> Family:
    if family in _PACKED:
        return Family.of_styles(family, {key: Source(partial(_unpack, code)) for key, code in _PACKED[family].items()})
    return Family.of_sources(family, [Source.of_file(path) for path in bundled_files(family)])


def squash(name: str) -> str:
    """Family names match whatever their case and spacing."""
    return "".join(char for char in name.casefold() if char.isalnum())


def find_bundled(name: str) -> Family | None:
    names = (
        {squash(family): family for family in (*BUILT_IN.values(), *FALLBACKS)}
        | BUILT_IN
        | {"sansserif": "Source Sans 3"}
    )
    return bundled(names[squash(name)]) if squash(name) in names else None


def font_folders() -> list[Path]:
    home, setting = Path(os.path.expanduser("~")), os.environ.get  # noqa: PTH111 (never raises, unlike Path.home)
    if sys.platform == "win32":
        local = Path(setting("LOCALAPPDATA", home / "AppData/Local"))
        return [Path(setting("WINDIR", "C:/Windows"), "Fonts"), local / "Microsoft/Windows/Fonts"]
    if sys.platform == "darwin":
        return [home / "Library/Fonts", Path("/Library/Fonts"), Path("/System/Library/Fonts")]
    shared = (setting("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    own = Path(setting("XDG_DATA_HOME") or home / ".local/share")
    return [own / "fonts", home / ".fonts", *(Path(folder, "fonts") for folder in shared)]


def sources_in(path: Path, data: bytes | None = None) -> list[Source]:
    """Return the usable faces of a file, or none if it is not a font."""
    try:
        first = Source.of_file(path, 0, data)
        sources = [first, *(Source.of_file(path, index, data) for index in range(1, first.face.count))]
        return [source for source in sources if source.drawable]
    except Exception:  # HarfBuzz has no narrower class for a file that it cannot open
        return []


@cache
def installed() -> dict[str, list[Source]]:
    """Return the installed faces by family. This is slow, so it waits until a game needs what is not bundled."""
    families: dict[str, list[Source]] = {}
    for folder in font_folders():
        files = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
        for path in sorted(file for file in files if file.suffix.lower() in FONT_SUFFIXES):
            for source in sources_in(path):
                for name in dict.fromkeys(source.family_names):
                    # macOS's hidden fonts include one that draws a placeholder for every character.
                    if not name.startswith(".") and "lastresort" not in squash(name):
                        families.setdefault(name, []).append(source)
    return dict(sorted(families.items()))


def find_installed(name: str) -> Family | None:
    for family, sources in installed().items():
        if squash(family) == squash(name):
            return Family.of_sources(family, sources)
    for sources in installed().values():
        for source in sources:
            full_name = squash(source.face.get_name(4) or "")
            if full_name and full_name == squash(name):
                return Family.of_styles(name, {"regular": source})
    return None
