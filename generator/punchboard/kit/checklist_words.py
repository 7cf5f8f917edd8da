"""The checklist's own words, in the language of the build."""

from collections.abc import Iterable
from functools import cache

from punchboard.diagnostics import Report, listing
from punchboard.files.reading import TEMPLATES
from punchboard.game.seatings import spans
from punchboard.language import schema
from punchboard.language.units import PAPERS, Size
from punchboard.language.yaml_nodes import read_yaml

FOLDER = TEMPLATES / "checklist"
TIMES = "\N{MULTIPLICATION SIGN}"


@cache
def _read(language: str) -> dict[str, str]:
    path = next((path for path in FOLDER.iterdir() if path.stem == language), FOLDER / "en.yaml")
    found: dict[str, str] = schema.data_of(read_yaml(path, path.name, Report()))
    return found


class Words:
    """A language that Punchboard does not speak gets English."""

    def __init__(self, language: str | None) -> None:
        self._words = _read((language or "en").split("-")[0])

    def __call__(self, key: str, **values: object) -> str:
        return self._words[key].format(**values)

    def _noun(self, key: str, single: bool) -> str:
        return self._words[key].split("|")[0 if single else 1]

    def counted(self, number: int, noun: str) -> str:
        """Write `3 sheets`."""
        return f"{number} {self._noun(noun, number == 1)}"

    def group(self, numbers: Iterable[int], noun: str) -> str:
        """Write `2–4 or 6 players`."""
        runs, conjunction = spans(numbers), f" {self('or')} "
        return f"{runs.replace(' or ', conjunction)} {self._noun(noun, runs == '1')}"

    def numbered(self, noun: str, numbers: Iterable[int]) -> str:
        """Write `sheets 1–3 and 5`."""
        runs, conjunction = spans(numbers), f" {self('and')} "
        return f"{self._noun(noun, runs.isdigit())} {runs.replace(' or ', conjunction)}"

    def listing(self, names: Iterable[object]) -> str:
        return listing(names, self("and"))

    def millimetres(self, *lengths: float) -> str:
        numbers = (f"{round(length, 1):g}".replace(".", self("decimal")) for length in lengths)
        return f" {TIMES} ".join(numbers) + "\N{NO-BREAK SPACE}mm"

    def paper(self, paper: Size) -> str:
        return next((name.title() for name, size in PAPERS.items() if size == paper), self.millimetres(*paper))
