"""Makes the server answer one request at a time, in the order that they came.

Python runs one thread at a time anyway, and threads that interleave at every database query each
take several times as long. Only a slow request, or one that waits for a lock, is overtaken.
"""

import logging
from queue import SimpleQueue
from threading import Event, Thread, current_thread
from time import monotonic
from typing import Protocol

KEPT_WAITING = "league.kept_waiting"  # in a request's environ
_LONGEST_TURN, _LONG_WAIT = 0.05, 0.02  # seconds
_MOST_THREADS = 8
_PATIENCE_AT_CLOSING = 5


class _Request(Protocol):
    def service(self) -> None: ...


class Turns:
    """In place of waitress's pool of threads. One thread takes the requests. When it is slow, a new
    one takes over, and the old one ends with its request."""

    def __init__(self) -> None:
        self.queue = SimpleQueue[tuple[_Request, float] | None]()
        self._behind_until = 0.0
        self._threads: list[Thread] = []  # the last has the turn
        self._busy_since: dict[Thread, float] = {}
        self._closing = Event()
        self._hand_over()
        Thread(target=self._watch, name="turns", daemon=True).start()

    @property
    def is_behind(self) -> bool:
        """For as long again as a request has waited, since others queue unseen at the socket."""
        return self._busy_since.get(current_thread(), 0) < self._behind_until

    def add_task(self, request: _Request) -> None:
        self.queue.put((request, monotonic()))

    def shutdown(self) -> None:
        self._closing.set()
        self.queue.put(None)
        deadline = monotonic() + _PATIENCE_AT_CLOSING
        for thread in self._threads:
            thread.join(max(deadline - monotonic(), 0))

    def _hand_over(self) -> None:
        alive = [thread for thread in self._threads if thread.is_alive()]
        if len(alive) < _MOST_THREADS:
            self._threads = [*alive, Thread(target=self._serve, name="requests", daemon=True)]
            self._threads[-1].start()

    def _serve(self) -> None:
        me = current_thread()
        while self._threads[-1] is me and (waiting := self.queue.get()):
            request, since = waiting
            self._busy_since[me] = now = monotonic()
            if (waited := now - since) > _LONG_WAIT:
                self._behind_until = max(self._behind_until, now + waited)
            try:
                request.service()
            except BaseException:
                logging.getLogger(__name__).exception("A request could not be answered.")
            del self._busy_since[me]

    def _watch(self) -> None:
        while not self._closing.wait(_LONGEST_TURN / 2):
            since = self._busy_since.get(self._threads[-1])
            if since and monotonic() - since > _LONGEST_TURN:
                self._hand_over()
