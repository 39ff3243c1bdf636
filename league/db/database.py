"""Connections and transactions that behave alike on SQLite and PostgreSQL.

Readers see one consistent snapshot. Only one writer runs at a time, across all processes: a club's
writes are short and few, and a use case that checks and then acts needs no further locking.
"""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from threading import Event, Lock, Thread
from time import monotonic, sleep
from typing import Any, TypeVar, cast

from sqlalchemy import (
    URL,
    Connection,
    Dialect,
    Engine,
    NullPool,
    QueuePool,
    create_engine,
    event,
    exc,
    make_url,
    text,
)
from sqlalchemy.orm import Session
from sqlalchemy.util import LRUCache

_Kept = TypeVar("_Kept")

_WAIT_SECONDS = 10
_KEPT, _KEPT_ON_A_HOST, _MOST = 10, 3, 20  # connections: one for each of the server's threads
_CHANNEL = "league_committed"
_WRITER_LOCK = 0x536B756C6C  # any number, as long as every process uses it
_compiled = LRUCache[Any, Any](1000)


class Database:
    def __init__(self, url: str | URL, quota: int | None = None) -> None:
        """`quota` is in bytes, for SQLite. Results may still be written, up to twice as much."""
        url, self.quota, self._own = make_url(url), quota, dict[object, object]()
        if url.drivername in ("postgres", "postgresql"):
            url = url.set(drivername="postgresql+psycopg")
        self._writing, self._listeners = Lock(), list[Callable[[], object]]()
        self.is_sqlite = url.get_backend_name() == "sqlite"
        if self.is_sqlite:
            self.engine = _sqlite_engine(url, _KEPT_ON_A_HOST if quota else _KEPT)
            event.listen(self.engine, "connect", _set_up_sqlite)
            event.listen(self.engine, "connect", self._limit_size)
            event.listen(self.engine, "begin", _begin_sqlite)
        else:
            self.engine = create_engine(
                url,
                pool_size=_KEPT,
                pool_pre_ping=True,
                hide_parameters=True,
                client_encoding="utf8",
            )
            event.listen(self.engine, "begin", _begin_postgresql)
        self.writer = self.engine.execution_options(writes=True)

    def read(self) -> Session:
        return Session(self.engine, autoflush=False, info={Database: self})

    @contextmanager
    def write(self) -> Iterator[Session]:
        """Commits at the end of the block and announces it, or keeps nothing if it raises."""
        # SQLite's own queue is a sleep that doubles, in which a writer can be overtaken for long.
        if not self._writing.acquire(timeout=_WAIT_SECONDS):
            raise exc.TimeoutError("Waiting for the writer's lock timed out.")
        try:
            session = Session(self.writer, expire_on_commit=False, info={Database: self})
            with session, session.begin():
                yield session
                if not self.is_sqlite:
                    session.execute(text(f"NOTIFY {_CHANNEL}"))
        finally:
            self._writing.release()
        for listener in list(self._listeners):
            listener()

    @contextmanager
    def announcing(self, listener: Callable[[], object]) -> Iterator[None]:
        """Calls it, from any thread, after each commit: on SQLite, only this process's.

        Its end waits for the thread that listens to PostgreSQL, which may be calling it.
        """
        self._listeners.append(listener)
        ended = Event()
        thread = Thread(target=self._listen, args=[listener, ended], name="listen", daemon=True)
        if not self.is_sqlite:
            thread.start()
        try:
            yield
        finally:
            self._listeners.remove(listener)
            ended.set()
            if thread.is_alive():
                thread.join(2)  # no longer, in case the database is away

    def _listen(self, listener: Callable[[], object], ended: Event) -> None:
        while not ended.is_set():
            outages = exc.SQLAlchemyError, self.engine.dialect.loaded_dbapi.Error
            with suppress(*outages), closing(self.engine.raw_connection()) as pooled:
                connection: Any = pooled.driver_connection
                pooled.detach()
                connection.autocommit = True
                connection.execute(f"LISTEN {_CHANNEL}")
                while not ended.is_set():
                    for _notice in connection.notifies(timeout=0.25, stop_after=1):
                        listener()
            ended.wait(1)

    def own(self, make: Callable[[], _Kept]) -> _Kept:
        """This club's one of those, such as a cache. One process can serve many clubs."""
        if make not in self._own:
            self._own.setdefault(make, make())
        return cast(_Kept, self._own[make])

    def forget_old_pages(self) -> None:
        """SQLite's log keeps what was overwritten until it is emptied."""
        if self.is_sqlite:
            with closing(self.engine.raw_connection()) as connection:
                connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        self.engine.dispose()

    def _limit_size(self, connection: sqlite3.Connection, _record: object) -> None:
        if self.quota:
            [(page,)] = connection.execute("PRAGMA page_size")
            connection.execute(f"PRAGMA max_page_count = {2 * self.quota // page}")


def database_of(session: Session) -> Database:
    return cast(Database, session.info[Database])


def is_damage(error: BaseException) -> bool:
    code = getattr(getattr(error, "orig", error), "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def bytes_used(session: Session) -> int:
    """On SQLite, with what this transaction has written."""
    pages, free, size = (
        session.connection().exec_driver_sql(f"PRAGMA {name}").scalar_one()
        for name in ("page_count", "freelist_count", "page_size")
    )
    return int((pages - free) * size)


def _sqlite_engine(url: URL, kept: int) -> Engine:
    """Its connections are its own. Compiled SQL, which is larger than a club, is shared."""
    pool = create_engine(
        url,
        poolclass=QueuePool,
        pool_size=kept,
        max_overflow=_MOST - kept,
        pool_use_lifo=True,  # each connection fills a cache of its own
        connect_args={"timeout": _WAIT_SECONDS},
    ).pool
    return Engine(
        pool,
        _sqlite_dialect(),
        url,
        hide_parameters=True,
        execution_options={"compiled_cache": _compiled},
    )


@cache
def _sqlite_dialect() -> Dialect:
    """Statements are kept under it. It learns what SQLite can do from a first connection."""
    with create_engine("sqlite://", poolclass=NullPool).connect() as connection:
        return connection.dialect


def _set_up_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None  # the driver's own BEGIN comes too late to stop lost updates
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # an erased name must not linger in free pages
    # Switching to WAL ignores the busy timeout, so two first starts at once must take turns.
    deadline = monotonic() + _WAIT_SECONDS
    while monotonic() < deadline:
        with suppress(sqlite3.OperationalError):
            connection.execute("PRAGMA journal_mode = WAL")
            return
        sleep(0.05)
    connection.execute("PRAGMA journal_mode = WAL")


def _begin_sqlite(connection: Connection) -> None:
    connection.exec_driver_sql("BEGIN IMMEDIATE" if _writes(connection) else "BEGIN")


def _begin_postgresql(connection: Connection) -> None:
    if _writes(connection):
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{_WAIT_SECONDS}s'")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITER_LOCK})")
    else:
        connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")


def _writes(connection: Connection) -> bool:
    return bool(connection.get_execution_options().get("writes"))
