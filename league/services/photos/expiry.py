"""Pictures are kept to settle disputes, and no longer."""

from datetime import datetime, timedelta

from sqlalchemy import delete, func, select

from league.db import Database
from league.db.models import Event, Photo

DAYS_KEPT = 30


def drop_old_photos(database: Database, now: datetime) -> None:
    """That long after the event was finished or the photo taken, whichever is later."""
    limit = now - timedelta(days=DAYS_KEPT)
    old = select(Photo.id).join(Event)
    old = old.where(
        Photo.taken_at < limit, func.coalesce(Event.finished_at, Photo.taken_at) < limit
    )
    with database.read() as session:
        if session.scalar(old.limit(1)) is None:
            return
    with database.write() as session:
        session.execute(delete(Photo).where(Photo.id.in_(old)))
