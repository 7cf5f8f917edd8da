"""Links to Google Sheets. Only the sheet's id and tab are kept, so a link cannot say where to fetch from."""

import re
from typing import NamedTuple
from urllib.parse import unquote_plus

from punchboard.diagnostics import Problem, quote

_LINK = (
    r"(?:https?://)?docs\.google\.com/(?:a/[\w.-]+/)?spreadsheets/(?:u/[0-9]+/)?d/"
    r"(?P<published>e/)?(?P<id>[\w-]{10,200})(?P<rest>[/?#]\S*)?"
)


class SheetLink(NamedTuple):
    id: str
    tab: str | None
    """This is Google's `gid` for the tab. None means the first tab."""
    published: bool
    """This is true for a link from "Publish to web", which has ids of its own."""
    tab_name: str | None = None
    """This is the name after `sheet=` in a link with no `gid`. Google's downloads cannot choose a tab by its name."""

    def require_tab(self, file_format: str, sheet: object) -> None:
        """Refuse a link that names a tab if another would be read. `sheet` is the `sheet:` given beside it, if any."""
        if self.tab_name is None:
            return
        name = quote(self.tab_name, 100)
        if file_format in ("csv", "tsv"):
            hint = "open that tab and copy the browser's address, which ends in gid= and a number"
            hint += f"; or use a file that ends in .xlsx, and add sheet: {name}"
            raise Problem("bad-link", f"the link asks for the tab {name} by name, but would get the first", hint=hint)
        if sheet is None:
            hint = f"add sheet: {name} beside the link"
            raise Problem("bad-link", f"the link asks for the tab {name}, but the first would be read", hint=hint)

    def export_path(self, file_format: str) -> str:
        """Return the path that downloads the sheet. A workbook holds every tab, and a text file only one."""
        tab = self.tab if file_format in ("csv", "tsv") else None
        if self.published:
            return f"/spreadsheets/d/e/{self.id}/pub?output={file_format}" + (f"&gid={tab}&single=true" if tab else "")
        return f"/spreadsheets/d/{self.id}/export?format={file_format}" + (f"&gid={tab}" if tab else "")


def parse_link(text: str) -> SheetLink:
    parts = re.fullmatch(_LINK, text.strip(), re.ASCII)
    if not parts:
        hint = "open the sheet and copy the browser's address, which starts https://docs.google.com/spreadsheets/d/"
        raise Problem("bad-link", f"{quote(text, 80)} is not a link to a Google Sheet", hint=hint)
    # The address bar may hold two; the one after the # is the tab on show.
    tabs = re.findall(r"[?#&]gid=([0-9]{1,20})(?![0-9])", parts["rest"] or "")
    named = None if tabs else re.search(r"[?#&]sheet=([^&#]+)", parts["rest"] or "", re.IGNORECASE)
    name = unquote_plus(named[1]) if named else None
    return SheetLink(parts["id"], tabs[-1] if tabs else None, bool(parts["published"]), name)
