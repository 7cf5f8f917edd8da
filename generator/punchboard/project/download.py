"""The only code in Punchboard that fetches: one export from Google Sheets or one Iconify set, whole or not at all."""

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
    name: str = "Google Sheets"


GOOGLE = Service(
    "https://docs.google.com",
    re.compile(r"https://(docs\.google\.com/spreadsheets|[a-z0-9-]+\.googleusercontent\.com)/"),
)
ICONIFY = Service(
    "https://raw.githubusercontent.com", re.compile(r"https://raw\.githubusercontent\.com/iconify/"), "GitHub"
)


class _StayPut(urllib.request.HTTPRedirectHandler):
    def redirect_request(self, *request: object, **details: object) -> None:
        """`download` follows redirects itself, once it has seen where they lead."""


class _Refusals(NamedTuple):
    """What each way of being refused means for the thing that was asked for."""

    sign_in: Problem
    missing: Problem
    too_large: Problem
    by_hand: str


def download(path: str) -> bytes:
    """Fetch an export of a Google Sheet."""
    share = 'in the sheet, choose Share, and set General access to "Anyone with the link"'
    copy = "open the right tab, and copy the link again from the browser's address bar"
    shrink = "take pictures out of it, or pull one tab as a .csv file"
    refusals = _Refusals(
        Problem("private-sheet", "the sheet is private, so Google asks for a sign-in", hint=share),
        Problem("missing-sheet", "Google has no such sheet, or the sheet has no such tab", hint=copy),
        Problem("too-large", f"the sheet is larger than {MAX_BYTES // 2**20} MB", hint=shrink),
        "download the sheet by hand",
    )
    return _fetch(GOOGLE, path, refusals)


def download_icon_set(prefix: str) -> bytes:
    by_hand = f"save {prefix}.json from github.com/iconify/icon-sets in icons/ by hand"
    names = "use the last part of a set's address at icon-sets.iconify.design, such as game-icons"
    refusals = _Refusals(
        Problem("download-failed", "the request for the icon set was refused", hint=f"{_AGAIN}, or {by_hand}"),
        Problem("missing-icon-set", f"Iconify has no set called {prefix}", hint=names),
        Problem("too-large", f"the set is larger than {MAX_BYTES // 2**20} MB", hint="save single icons as SVG files"),
        by_hand,
    )
    return _fetch(ICONIFY, f"/iconify/icon-sets/master/json/{prefix}.json", refusals)


def _fetch(service: Service, path: str, refusals: _Refusals) -> bytes:
    opener, address = urllib.request.build_opener(_StayPut), service.origin + path
    for _ in range(MAX_REDIRECTS + 1):
        request = urllib.request.Request(address, headers={"User-Agent": f"Punchboard/{__version__}"})
        try:
            with opener.open(request, timeout=SILENCE_SECONDS) as response:
                return _body(response, refusals)
        except HTTPError as answer:
            with answer:
                address = _onward(service, address, answer, refusals)
        except (OSError, HTTPException, ValueError) as error:
            cause = getattr(error, "reason", error)
            hint = "check your internet connection, and try again"
            if "CERTIFICATE_VERIFY" in str(cause):
                hint = 'on macOS, run "Install Certificates" in Python\'s folder under Applications'
            raise Problem("download-failed", f"cannot reach {service.name} ({cause})", hint=hint) from None
    raise Problem("download-failed", f"{service.name} sent the request round in circles", hint=_AGAIN)


def _onward(service: Service, address: str, answer: HTTPError, refusals: _Refusals) -> str:
    if answer.code in _REDIRECTS:
        target = urljoin(address, answer.headers.get("Location", ""))
        if _SIGN_IN.match(target):
            raise refusals.sign_in
        if service.onward.match(target):
            return target
        hint = f"if this network has a sign-in page, open a browser first; or {refusals.by_hand}"
        raise Problem("download-failed", f"the request was sent on to an address outside {service.name}", hint=hint)
    if answer.code in (401, 403):
        raise refusals.sign_in
    if answer.code in (400, 404, 410):
        raise refusals.missing
    raise Problem("download-failed", f"{service.name} answered with error {answer.code}", hint=_AGAIN)


def _body(response: HTTPResponse, refusals: _Refusals) -> bytes:
    if response.headers.get_content_type() == "text/html":
        raise refusals.sign_in
    data, deadline = bytearray(), time.monotonic() + TOTAL_SECONDS
    broken = Problem("download-failed", "the download broke off", hint=_AGAIN)
    try:
        while part := response.read1(2**16):
            data += part
            if len(data) > MAX_BYTES:
                raise refusals.too_large
            if time.monotonic() > deadline:
                raise broken
    except (OSError, HTTPException):
        raise broken from None
    if response.length or response.status != 200:
        raise broken
    return bytes(data)
