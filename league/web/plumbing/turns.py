"""Makes requests queue up, so that a process answers one at a time, in the order that they came.

Python runs one thread at a time anyway, and threads that interleave at every database query each
take several times as long. Only a slow request, or one that waits for a lock, is overtaken.
"""

from collections.abc import Iterable
from threading import Event, Lock
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_LONGEST_TURN = 0.25  # seconds


class _Turn:
    def __init__(self) -> None:
        self.begun, self.over = Event(), Event()


def taking_turns(app: WSGIApplication) -> WSGIApplication:
    queueing = Lock()
    last: _Turn | None = None

    def in_turn(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        nonlocal last
        with queueing:
            ahead, mine = last, _Turn()
            last = mine
        try:
            if ahead:
                ahead.begun.wait()
                ahead.over.wait(_LONGEST_TURN)
            mine.begun.set()
            return app(environ, start)
        finally:
            mine.over.set()

    return in_turn
