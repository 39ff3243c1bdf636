"""Makes GET requests queue up, so that a process answers one at a time.

Python runs one thread at a time anyway, and threads that interleave at every database query each
take several times as long. Writers and long downloads still use the other threads.
"""

from collections.abc import Iterable
from threading import Lock
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

_LONGEST_WAIT = 0.1  # seconds, after which a request goes ahead beside a slow one


def taking_turns(app: WSGIApplication) -> WSGIApplication:
    turn = Lock()

    def in_turn(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        mine = environ["REQUEST_METHOD"] == "GET" and turn.acquire(timeout=_LONGEST_WAIT)
        try:
            return app(environ, start)
        finally:
            if mine:
                turn.release()

    return in_turn
