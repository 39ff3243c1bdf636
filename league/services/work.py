"""What every use case is given, and how it says no."""

import secrets
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy.orm import Session

from league.db.models import AuditEntry, Event, Revision
from league.exchange.names import tidy
from league.wording import _

LONGEST_NAME = 60
LONGEST_NOTE = 300


class Refused(Exception):
    """Carries a translated message that names the cause. The transaction keeps nothing."""


class Stale(Refused):
    """The request was based on a version that someone has since replaced."""


class NotFound(LookupError):
    pass


@dataclass(frozen=True)
class Work:
    """One writing transaction, with when, and who is acting: staff, a player, or neither."""

    session: Session
    staff_id: int | None
    now: datetime
    player_id: int | None = None

    def record(self, action: str, event: Event | None = None, **facts: Any) -> None:
        """Writes the audit entry, and outdates whatever was derived from the event or its game."""
        self.session.flush()
        self.session.add(
            AuditEntry(
                at=self.now,
                staff_id=self.staff_id,
                player_id=self.player_id,
                event_id=event and event.id,
                action=action,
                facts=facts,
            )
        )
        for topic in (event.game, event_topic(event.id)) if event else ():
            self.session.merge(Revision(topic=topic, token=secrets.token_hex(12)))


def event_topic(event_id: int) -> str:
    return f"event/{event_id}"


def revision(session: Session, topic: str) -> str | None:
    current = session.get(Revision, topic)
    return current.token if current else None


def checked_name(text: str) -> str:
    return _checked(text, LONGEST_NAME, _("A name is needed."))


def checked_reason(text: str) -> str:
    return _checked(text, LONGEST_NOTE, _("Please give the reason."))


def _checked(text: str, longest: int, if_empty: str) -> str:
    text = tidy(text)
    if not text:
        raise Refused(if_empty)
    if len(text) > longest:
        message = _(
            "“%(start)s…” is too long: the limit is %(longest)s characters.",
            start=text[:20],
            longest=longest,
        )
        raise Refused(message)
    return text
