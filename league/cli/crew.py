"""Shares the pages of a large club's site between this computer's cores."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context

from league.app import create_app
from league.installation import Installation
from league.web.exports.site import File, Visitor
from league.web.plumbing.warming import warm_up

FEWEST_SHARED = 1000  # files: a process takes seconds to start
_MOST_PROCESSES = 4  # each holds the club's history
_BATCH = 20


class Crew:
    def __init__(self, installation: Installation, language: str) -> None:
        self._job = installation, language
        self._size = min(os.cpu_count() or 1, _MOST_PROCESSES)
        self._pool: ProcessPoolExecutor | None = None

    def fetch_all(self, visitor: Visitor, addresses: Sequence[str]) -> Iterator[File]:
        if self._pool is None and self._size > 1 and len(addresses) >= FEWEST_SHARED:
            self._pool = ProcessPoolExecutor(self._size, get_context("spawn"))
        if self._pool is None:
            yield from map(visitor.fetch, addresses)
            return
        batches = [addresses[at : at + _BATCH] for at in range(0, len(addresses), _BATCH)]
        jobs: deque[Future[list[File] | None]] = deque(
            self._pool.submit(_fetch, *self._job, visitor.revision, batch) for batch in batches
        )
        for batch in batches:
            yield from jobs.popleft().result() or map(visitor.fetch, batch)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def _fetch(
    installation: Installation, language: str, revision: str, addresses: Sequence[str]
) -> list[File] | None:
    """None if the club changed before this process began, since a site shows one moment."""
    visitor = _visitor(installation, language)
    return list(map(visitor.fetch, addresses)) if visitor.revision == revision else None


@cache
def _visitor(installation: Installation, language: str) -> Visitor:
    database = installation.open_database()
    app = create_app(installation, database)
    visitor = Visitor(app, language, database.read())
    warm_up(app, patience=0)
    return visitor
