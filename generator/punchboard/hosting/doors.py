"""Who gets to the table: the keys to its seats, how often each may ask, and the address for guests."""

import ipaddress
import os
import secrets
import socket
import time
from collections import defaultdict, deque
from collections.abc import Hashable

from punchboard.diagnostics import Problem, quote
from punchboard.game.seatings import MAX_PLAYERS

HOST = 0
"""The host's key has this number, and each seat's key has the seat's."""
ADDRESS_SETTING = "PUNCHBOARD_GUEST_ADDRESS"
WINDOW = 10.0
RATES = {"look": 3000, "answer": 500, "change": 30}
"""In any `WINDOW` seconds, one key may make this many requests of each kind."""


class Keys:
    def __init__(self) -> None:
        self._keys = [secrets.token_urlsafe(16) for _ in range(MAX_PLAYERS + 1)]
        self._times: dict[Hashable, deque[float]] = defaultdict(deque)

    def __getitem__(self, number: int) -> str:
        return self._keys[number]

    def number_of(self, given: str) -> int | None:
        typed = given.encode(errors="replace")
        return next((at for at, key in enumerate(self._keys) if secrets.compare_digest(typed, key.encode())), None)

    def may_ask(self, number: int, kind: str) -> bool:
        """Count a request, unless this key has made too many of its kind."""
        now, times = time.monotonic(), self._times[number, kind]
        while times and times[0] < now - WINDOW:
            times.popleft()
        if len(times) >= RATES[kind]:
            return False
        times.append(now)
        return True


def guest_address() -> str:
    """Find this computer's address on the local network. One that the whole internet can reach is refused."""
    hint = f"join the network that your guests are on, or set {ADDRESS_SETTING} to this computer's address there"
    try:
        address = ipaddress.IPv4Address(os.environ.get(ADDRESS_SETTING) or _outgoing_address())
    except ValueError:
        given = quote(os.environ[ADDRESS_SETTING])
        raise Problem("no-network", f"{given} is not an address such as 192.168.1.20", hint=hint) from None
    except OSError:
        raise Problem("no-network", "this computer is on no network", hint=hint) from None
    if address.is_global or address.is_unspecified:
        raise Problem("no-network", f"{address} is not an address on a local network", hint=hint)
    return str(address)


def _outgoing_address() -> str:
    """Ask the system which of its addresses leads out. Connecting a datagram socket sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
