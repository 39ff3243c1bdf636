"""An import that runs while its page is being sent, and goes on if the browser leaves."""

import logging
from collections.abc import Callable, Iterator
from queue import SimpleQueue
from threading import Thread

from sqlalchemy.exc import OperationalError

from league.exchange.refusal import FileRefused
from league.services.imports.applying import Progress
from league.services.imports.planning import Plan
from league.services.work import Refused
from league.web.plumbing.outage import explain_outage
from league.wording import _, current_language, speaking


class Job:
    def __init__(self, run: Callable[[Progress], Plan]) -> None:
        self.plan: Plan | None = None
        self.failure: str | None = None
        self._steps: SimpleQueue[tuple[int, int] | None] = SimpleQueue()
        Thread(target=self._run, args=(run, current_language())).start()

    def progress(self) -> Iterator[tuple[int, int]]:
        """How many nights are done and out of how many, until the job has ended."""
        return iter(self._steps.get, None)

    def _run(self, run: Callable[[Progress], Plan], language: str) -> None:
        with speaking(language):
            try:
                self.plan = run(lambda done, total: self._steps.put((done, total)))
            except (Refused, FileRefused) as refusal:
                self.failure = str(refusal)
            except OperationalError as error:
                self.failure = explain_outage(error)
            except Exception:
                logging.getLogger(__name__).exception("An import failed")
                self.failure = _("Go back and try again. The server’s log has the cause.")
            finally:
                self._steps.put(None)
