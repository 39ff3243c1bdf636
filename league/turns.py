"""Makes the server answer one request at a time, in the order that they came.

Python runs one thread at a time anyway, and threads that interleave at every query or socket each
take several times as long. So one thread both tends the sockets and answers. Only a slow request,
or one that waits for a lock, is overtaken: a new thread takes over, and the old one ends with it.
"""

import gc
import logging
from collections import deque
from threading import Lock, Thread, current_thread
from time import monotonic, sleep
from typing import Protocol

KEPT_WAITING = "league.kept_waiting"  # in a request's environ
_LONGEST_TURN, _LONG_RUSH = 0.1, 0.04  # seconds
_MOST_AT_ONCE = 8
_MOST_NEW_OBJECTS, _SWEEPS_TO_A_FULL_ONE = 5000, 200
_PATIENCE_AT_CLOSING = 5


class _Request(Protocol):
    def service(self) -> None: ...


class Sockets(Protocol):
    def tend(self, *, waiting: bool) -> None:
        """Reads and writes what it can, and gives each whole request to `Turns.add_task`."""

    def wake(self) -> None:
        """Ends the wait in `tend`, from another thread."""


class Turns:
    """In place of waitress's loop and its pool of threads."""

    def __init__(self, sockets: Sockets) -> None:
        self.queue = deque[_Request]()
        self._sockets = sockets
        self._leader: Thread | None = None
        self._busy_since: dict[Thread, float] = {}
        self._rested_at = monotonic()
        self._changing, self._is_closing = Lock(), False

    @property
    def is_behind(self) -> bool:
        """Requests have followed each other with no pause, so more are waiting at the socket."""
        return monotonic() - self._rested_at > _LONG_RUSH

    @property
    def is_my_turn(self) -> bool:
        return self._leader is current_thread()

    def add_task(self, request: _Request) -> None:
        self.queue.append(request)

    def run(self) -> None:
        """Until `stop`."""
        leader = self._hand_over()
        while not self._is_closing:
            sleep(_LONGEST_TURN / 2)
            if not (leader.is_alive() or self._is_closing):
                raise RuntimeError("The server can no longer tend its sockets.")
            with self._changing:
                if monotonic() - self._busy_since.get(leader, monotonic()) > _LONGEST_TURN:
                    leader = self._hand_over()

    def stop(self) -> None:
        """It takes no lock, so a signal's handler may call it."""
        self._is_closing = True

    def shutdown(self) -> None:
        self.stop()
        self._sockets.wake()
        deadline = monotonic() + _PATIENCE_AT_CLOSING
        for thread in filter(None, [self._leader, *self._busy_since]):
            thread.join(max(deadline - monotonic(), 0))

    def _hand_over(self) -> Thread:
        leader = self._leader = Thread(target=self._lead, name="requests", daemon=True)
        leader.start()
        return leader

    def _lead(self) -> None:
        while self.is_my_turn and not self._is_closing:
            if self.queue and len(self._busy_since) < _MOST_AT_ONCE:
                self._answer(self.queue.popleft())
                continue
            self._sockets.tend(waiting=bool(self.queue))
            if not self.queue:
                self._sockets.tend(waiting=True)
                self._rested_at = monotonic()
        if not self._is_closing:
            self._sockets.wake()

    def _answer(self, request: _Request) -> None:
        self._busy_since[current_thread()] = monotonic()
        try:
            request.service()
        except BaseException:
            logging.getLogger(__name__).exception("A request could not be answered.")
        with self._changing:
            del self._busy_since[current_thread()]
        _collect_garbage()


def _collect_garbage() -> None:
    """Between two requests. Within one, all that it uses would be kept for a far longer sweep."""
    new_objects, _, sweeps = gc.get_count()
    if new_objects > _MOST_NEW_OBJECTS:
        gc.collect(2 if sweeps > _SWEEPS_TO_A_FULL_ONE else 1)
