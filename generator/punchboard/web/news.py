"""Letting a page wait for the next change, without holding a thread for it."""

import asyncio
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial

POLL_SECONDS = 20


class News:
    """A version that changes whenever there is something new to show. Any thread may announce."""

    def __init__(self) -> None:
        self.session = secrets.token_hex(4)
        self.number = 0
        self._lock = threading.Lock()
        self._waiting: set[Callable[[], object]] = set()
        self._closed = False

    @property
    def version(self) -> str:
        return f"{self.session}.{self.number}"

    def announce(self) -> None:
        with self._lock:
            self.number += 1
            for wake in self._waiting:
                wake()

    def close(self) -> None:
        """Answer everyone who waits, so that the server can stop."""
        self._closed = True
        self.announce()

    async def wait(self, after: str) -> None:
        """Return once the version is other than `after`, or when the page has waited long enough."""
        changed = asyncio.Event()
        wake = partial(asyncio.get_running_loop().call_soon_threadsafe, changed.set)
        with self._lock:
            if self._closed or after != self.version:
                return
            self._waiting.add(wake)
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), POLL_SECONDS)
        finally:
            with self._lock:
                self._waiting.remove(wake)
