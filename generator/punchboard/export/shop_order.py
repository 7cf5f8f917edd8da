"""What a print shop wants of its PDFs: the flags of `--to pdf`, read and checked."""

from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from punchboard.diagnostics import Problem, quote, suggest
from punchboard.files.reading import read_bytes
from punchboard.game.flags import print_flags

if TYPE_CHECKING:
    from punchboard.pdf.cmyk import ProcessInks

BACKS = ("after", "before", "separate", "none")
COPIES = ("repeat", "list")
USUAL_BLEED = 25.4 / 8
LEAST_INK, MOST_INK = 150, 400


@dataclass(frozen=True)
class ShopOrder:
    """Each field is the flag of the same name, as it was given."""

    bleed: str | float | None = None
    backs: str | None = None
    copies: str | None = None
    cmyk: Path | None = None
    ink_limit: int | None = None
    pdfx: bool = False

    def given(self) -> list[str]:
        """List the flags that were given."""
        names = (field.name for field in fields(self) if getattr(self, field.name) is not field.default)
        return ["--" + name.replace("_", "-") for name in names]

    def check(self) -> None:
        for flag, word, words in ("--backs", self.backs, BACKS), ("--copies", self.copies, COPIES):
            if word is not None and word not in words:
                raise Problem("bad-option", f"{flag}: {quote(word)} does not suit --to pdf", hint=suggest(word, words))
        if self.ink_limit is not None and not LEAST_INK <= self.ink_limit <= MOST_INK:
            hint = f"give the most that the four inks may add up to, from {LEAST_INK} to {MOST_INK} per cent"
            raise Problem("bad-option", f"--ink-limit {self.ink_limit} is out of range", hint=hint)
        if self.cmyk is None and (self.pdfx or self.ink_limit):
            message = f"{'--pdfx' if self.pdfx else '--ink-limit'} needs the shop's colour profile"
            raise Problem("bad-option", message, hint="add --cmyk PROFILE.icc")
        _ = self.bleed_mm, self.inks  # a fault in either is told before a long layout, not after it

    @property
    def bleed_mm(self) -> float:
        return float(print_flags(bleed=self.bleed).get("bleed", USUAL_BLEED))

    @cached_property
    def inks(self) -> "ProcessInks | None":
        """Read the shop's profile, if there is one."""
        if self.cmyk is None:
            return None
        from punchboard.pdf.cmyk import ProcessInks, read_profile

        if not self.cmyk.is_file():
            hint = "give the path of the .icc file that the shop sent you"
            raise Problem("bad-option", f"--cmyk: there is no file called {quote(str(self.cmyk))}", hint=hint)
        profile = read_profile(read_bytes(self.cmyk, str(self.cmyk)), self.cmyk.name)
        if self.pdfx and profile.version >= 4:
            message = f"--pdfx: {quote(self.cmyk.name)} is a version 4 profile, which PDF/X-1a cannot hold"
            raise Problem("bad-option", message, hint="ask the shop for version 2 of it, or leave out --pdfx")
        return ProcessInks(profile, self.ink_limit)
