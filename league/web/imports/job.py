"""An import that runs while its page is being sent, and goes on if the browser leaves."""

import logging
from collections.abc import Callable, Iterator
from queue import SimpleQueue
from threading import Thread
from typing import Generic, TypeVar

from league.exchange.refusal import FileRefused
from league.services.work import Refused
from league.wording import _, current_language, speaking

_Result = TypeVar("_Result")


class Job(Generic[_Result]):
    def __init__(self, run: Callable[[Callable[[int], None]], _Result]) -> None:
        self.result: _Result | None = None
        self.failure: str | None = None
        self._steps: SimpleQueue[int | None] = SimpleQueue()
        Thread(target=self._run, args=(run, current_language())).start()

    def progress(self) -> Iterator[int]:
        """How much is done so far, each time that it grows, until the job has ended."""
        done = 0
        for step in iter(self._steps.get, None):
            yield (done := done + step)

    def _run(self, run: Callable[[Callable[[int], None]], _Result], language: str) -> None:
        with speaking(language):
            try:
                self.result = run(self._steps.put)
            except (Refused, FileRefused) as refusal:
                self.failure = str(refusal)
            except Exception:
                logging.getLogger(__name__).exception("An import failed")
                self.failure = _("Go back and try again. The server’s log has the cause.")
            finally:
                self._steps.put(None)
