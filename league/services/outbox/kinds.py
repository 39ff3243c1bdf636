"""How each kind of message behaves."""

from datetime import timedelta
from typing import NamedTuple

from league.db.models import Kind

_SECOND, _MINUTE, _HOUR = timedelta(seconds=1), timedelta(minutes=1), timedelta(hours=1)


class Habits(NamedTuple):
    waits: timedelta  # for a slip to be undone, or for someone to deal with it unprompted
    lasts: timedelta = 36 * _HOUR  # after which it is late
    replaces: bool = False  # any of its kind and event that is still waiting for the same reader


HABITS = {
    Kind.INVITATION: Habits(10 * _MINUTE),
    Kind.REMINDER: Habits(0 * _MINUTE, replaces=True),
    Kind.MOVED_UP: Habits(15 * _SECOND, replaces=True),
    Kind.MOVED: Habits(2 * _MINUTE, replaces=True),
    Kind.CALLED_OFF: Habits(0 * _MINUTE),
    Kind.TABLE: Habits(2 * _SECOND, 3 * _HOUR, replaces=True),  # open pages are told first
    Kind.CONFIRM: Habits(30 * _SECOND),
    Kind.RESULT: Habits(5 * _MINUTE, replaces=True),
    Kind.SEASON: Habits(5 * _MINUTE),
    Kind.CHAMPION: Habits(5 * _MINUTE),
    Kind.QUALIFIED: Habits(5 * _MINUTE),
    Kind.WRITTEN: Habits(30 * _SECOND),
    Kind.HOLD: Habits(10 * _SECOND, _HOUR),
    Kind.NAMES: Habits(15 * _SECOND, replaces=True),
    Kind.BACKUP: Habits(0 * _MINUTE, replaces=True),
    Kind.TEST: Habits(0 * _MINUTE, 2 * _MINUTE),
}

# What each reader can turn off.
FOR_A_PLAYER = (
    Kind.TABLE, Kind.CONFIRM, Kind.INVITATION, Kind.REMINDER, Kind.MOVED_UP, Kind.MOVED,
    Kind.RESULT, Kind.SEASON, Kind.WRITTEN,
)  # fmt: skip
FOR_STAFF = Kind.HOLD, Kind.NAMES, Kind.BACKUP
FOR_THE_CHAT = Kind.INVITATION, Kind.REMINDER, Kind.RESULT, Kind.SEASON


def switch_of(kind: Kind) -> Kind:
    shared = {
        Kind.CALLED_OFF: Kind.MOVED,
        Kind.CHAMPION: Kind.SEASON,
        Kind.QUALIFIED: Kind.MOVED_UP,
    }
    return shared.get(kind, kind)
