"""A step that is taken again and again, in the background."""

import logging
from collections.abc import Callable
from datetime import UTC, datetime
from threading import Event, Lock, Thread

_AFTER_A_FAILURE = 5  # seconds


class Repeating:
    def __init__(self, step: Callable[[datetime], object], seconds: float, name: str) -> None:
        self._step, self._seconds, self._name = step, seconds, name
        self._thread: Thread | None = None
        self._starting, self._stopping = Lock(), Event()

    def start(self) -> None:
        """Also after a fork, which keeps no thread. Once it runs, this does nothing."""
        with self._starting:
            if not (self._thread and self._thread.is_alive()):
                self._thread = Thread(target=self._run, name=self._name, daemon=True)
                self._thread.start()

    def stop(self) -> None:
        """Without waiting for a step that has begun."""
        self._stopping.set()

    def close(self, patience: float | None = None) -> None:
        self.stop()
        if self._thread:
            self._thread.join(patience)

    def _run(self) -> None:
        wait = 0.0
        while not self._stopping.wait(wait):
            try:
                self._step(datetime.now(UTC))
                wait = self._seconds
            except Exception:  # such as a database that is away: it must go on afterwards
                message = "The %s could not take its step, and will try again."
                logging.getLogger(__name__).exception(message, self._name)
                wait = _AFTER_A_FAILURE
