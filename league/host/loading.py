"""The clubs that are in memory. One is loaded for its first request, and unloaded when idle."""

import logging
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from threading import Lock
from time import monotonic

from flask import Flask

from league.app import served_club
from league.gateway import Gateway
from league.host.apart import Apart
from league.installation import Installation
from league.services.desk.timer import Timer
from league.services.work import Refused
from league.web.live.streams import Streams
from league.web.messages.courier import Courier
from league.web.plumbing.chance import new_seed
from league.web.plumbing.served import Hosting, ServedClub

IDLE_SECONDS, MOST_IDLE = 300, 20
_AFTER_A_FAILURE = 30  # seconds
_LOADED_AT_ONCE = 16  # so that a few slow upgrades keep no other club waiting

_log = logging.getLogger(__name__)


class Loaded:
    """Each has its own connections, caches, threads and streams."""

    def __init__(
        self, club: Installation, app: Flask, streams: Callable[[ServedClub], Streams]
    ) -> None:
        self.is_suspended = club.suspension.exists()
        database = club.open_existing()
        self.served = served_club(club, database, lambda: club.public_url)
        self.served.hosting = Hosting(self.is_suspended, Apart(club))
        self.gateway = Gateway(app, streams(self.served))
        courier = Courier(app, self.served)
        self._timer = Timer(database, club.backup_folder, new_seed, courier=courier.tick)

    def keep_time(self) -> None:
        if not self.is_suspended:
            self._timer.start()

    def fall_silent(self) -> None:
        self.gateway.end_streams()
        self._timer.close()

    def close(self) -> None:
        self.fall_silent()
        self.gateway.close()
        self.served.database.close()


@dataclass(eq=False)
class _Slot:
    club: Installation
    identity: Hashable
    loading: Future[Loaded]
    made_at: float = field(default_factory=monotonic)
    visited_at: float | None = None
    users: int = 0

    @property
    def loaded(self) -> Loaded | None:
        return self.loading.result() if self.loading.done() and not self.has_failed else None

    @property
    def has_failed(self) -> bool:
        return self.loading.done() and self.loading.exception() is not None

    @property
    def is_current(self) -> bool:
        is_worth_retrying = self.has_failed and monotonic() > self.made_at + _AFTER_A_FAILURE
        if self.loaded and self.loaded.served.has_met_damage:
            return False
        return not is_worth_retrying and self.identity == _identity_of(self.club)


class LoadedClubs:
    def __init__(self, app: Flask, most_streams: int) -> None:
        self._app, self._most_streams = app, most_streams
        self._slots: dict[str | None, _Slot] = {}
        self._replaced: list[_Slot] = []  # until their last request has ended
        self._lock, self._loaders = Lock(), ThreadPoolExecutor(_LOADED_AT_ONCE, "loading")

    @contextmanager
    def visiting(self, club: Installation) -> Iterator[Future[Loaded]]:
        """It never waits, so the event loop may call it. The club then stays for a while."""
        slot = self._take(club)
        slot.visited_at = monotonic()
        try:
            yield slot.loading
        finally:
            with self._lock:
                slot.users, slot.visited_at = slot.users - 1, monotonic()

    @contextmanager
    def borrowing(self, club: Installation) -> Iterator[Loaded]:
        """For the host's own errands. A club that was loaded for one is unloaded after it."""
        slot = self._take(club)
        try:
            yield slot.loading.result()
        finally:
            with self._lock:
                slot.users -= 1
            if slot.visited_at is None:
                self._unload(slot)

    def visited(self) -> set[str | None]:
        """These keep their own time."""
        return {name for name, slot in list(self._slots.items()) if slot.visited_at}

    def unload_idle(self, is_awaited: Callable[[Installation], bool]) -> None:
        """And any that was suspended, removed or replaced since it was loaded."""
        with self._lock:
            for slot in [slot for slot in self._slots.values() if not slot.is_current]:
                self._replaced.append(self._slots.pop(slot.club.hosted_as))
            replaced, idle = list(self._replaced), [s for s in self._slots.values() if not s.users]
        for slot in replaced:
            if slot.loaded:
                slot.loaded.fall_silent()
            self._unload(slot)
        idle.sort(key=lambda slot: slot.visited_at or 0, reverse=True)
        for position, slot in enumerate(idle):
            is_recent = position < MOST_IDLE and monotonic() < (slot.visited_at or 0) + IDLE_SECONDS
            if not (is_recent or is_awaited(slot.club)):
                self._unload(slot)

    def end_streams(self) -> None:
        for loaded in self._all_loaded():
            loaded.gateway.end_streams()

    def close(self) -> None:
        self._loaders.shutdown(wait=False, cancel_futures=True)
        for loaded in self._all_loaded():
            loaded.close()

    def _take(self, club: Installation) -> _Slot:
        with self._lock:
            slot = self._slots.get(club.hosted_as)
            if slot is None or not slot.is_current:
                self._replaced += [slot] if slot else []
                slot = _Slot(club, _identity_of(club), self._loaders.submit(self._load, club))
                self._slots[club.hosted_as] = slot
            slot.users += 1
            return slot

    def _load(self, club: Installation) -> Loaded:
        def streams(served: ServedClub) -> Streams:
            return Streams(self._app, served, self._most_streams, self._count_streams)

        try:
            return Loaded(club, self._app, streams)
        except Exception as error:
            is_a_surprise = not isinstance(error, Refused)
            _log.error("%s cannot be opened. %s", club.hosted_as, error, exc_info=is_a_surprise)
            raise

    def _unload(self, slot: _Slot) -> None:
        with self._lock:
            if slot.users or not slot.loading.done():
                return
            if slot in self._replaced:
                self._replaced.remove(slot)
            elif self._slots.get(slot.club.hosted_as) is slot:
                del self._slots[slot.club.hosted_as]
        if slot.loaded:
            slot.loaded.close()

    def _count_streams(self) -> int:
        return sum(
            each.gateway.streams.count for each in self._all_loaded() if each.gateway.streams
        )

    def _all_loaded(self) -> list[Loaded]:
        slots = [*self._slots.values(), *self._replaced]
        return [slot.loaded for slot in slots if slot.loaded]


def _identity_of(club: Installation) -> Hashable:
    """It differs for a new club of the same name, a restored file, or a suspension."""
    with suppress(OSError):
        key = (club.folder / "secret-key").read_bytes()
        return key, club.file.stat().st_ino, club.suspension.exists()
    return None
