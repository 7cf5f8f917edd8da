"""The only code in Punchboard that fetches: one export from Google Sheets, whole or not at all."""

import re
import time
import urllib.request
from http.client import HTTPException, HTTPResponse
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.parse import urljoin

from punchboard import __version__
from punchboard.diagnostics import Problem

MAX_BYTES = 100 * 2**20
MAX_REDIRECTS = 5
SILENCE_SECONDS, TOTAL_SECONDS = 30, 300

_REDIRECTS = (301, 302, 303, 307, 308)
_SIGN_IN = re.compile(r"https://accounts\.google\.com/|.*/(ServiceLogin|signin)\b")
_AGAIN = "try again in a minute"


class Service(NamedTuple):
    origin: str
    onward: re.Pattern[str]
    """The addresses to which it may send a request on."""


GOOGLE = Service(
    "https://docs.google.com",
    re.compile(r"https://(docs\.google\.com/spreadsheets|[a-z0-9-]+\.googleusercontent\.com)/"),
)


class _StayPut(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *request: object, **details: object) -> None:
        """`download` follows redirects itself, once it has seen where they lead."""


def download(path: str) -> bytes:
    opener, address = urllib.request.build_opener(_StayPut), GOOGLE.origin + path
    for _ in range(MAX_REDIRECTS + 1):
        request = urllib.request.Request(address, headers={"User-Agent": f"Punchboard/{__version__}"})
        try:
            with opener.open(request, timeout=SILENCE_SECONDS) as response:
                return _body(response)
        except HTTPError as answer:
            with answer:
                address = _onward(address, answer)
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", error)
            hint = "check your internet connection, and try again"
            if "CERTIFICATE_VERIFY" in str(cause):
                hint = 'on macOS, run "Install Certificates" in Python\'s folder under Applications'
            raise Problem("download-failed", f"cannot reach Google Sheets ({cause})", hint=hint) from None
    raise Problem("download-failed", "Google sent the request round in circles", hint=_AGAIN)


def _private() -> Problem:
    hint = 'in the sheet, choose Share, and set General access to "Anyone with the link"'
    return Problem("private-sheet", "the sheet is private, so Google asks for a sign-in", hint=hint)


def _onward(address: str, answer: HTTPError) -> str:
    if answer.code in _REDIRECTS:
        target = urljoin(address, answer.headers.get("Location", ""))
        if _SIGN_IN.match(target):
            raise _private()
        if GOOGLE.onward.match(target):
            return target
        hint = "if this network has a sign-in page, open a browser first; or download the sheet by hand"
        raise Problem("download-failed", "the request was sent on to an address outside Google Sheets", hint=hint)
    if answer.code in (401, 403):
        raise _private()
    if answer.code in (400, 404, 410):
        hint = "open the right tab, and copy the link again from the browser's address bar"
        raise Problem("missing-sheet", "Google has no such sheet, or the sheet has no such tab", hint=hint)
    raise Problem("download-failed", f"Google answered with error {answer.code}", hint=_AGAIN)


def _body(response: HTTPResponse) -> bytes:
    if response.headers.get_content_type() == "text/html":
        raise _private()
    data, deadline = bytearray(), time.monotonic() + TOTAL_SECONDS
    broken = Problem("download-failed", "the download broke off", hint=_AGAIN)
    try:
        while part := response.read1(2**16):
            data += part
            if len(data) > MAX_BYTES:
                message = f"the sheet is larger than {MAX_BYTES // 2**20} MB"
                raise Problem("too-large", message, hint="take pictures out of it, or pull one tab as a .csv file")
            if time.monotonic() > deadline:
                raise broken
    except (OSError, HTTPException):
        raise broken from None
    if response.length or response.status != 200:
        raise broken
    return bytes(data)
