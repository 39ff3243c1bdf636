"""After a restore, whoever was being told still is, and nothing is told again."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import delete, insert, select
from sqlalchemy.orm import Session

from league.db.models import Delivery, Device, Said, Staff, Stand, Subscription
from league.services.work import Work

_KEPT = "browser", "chat", "sealed", "digest", "language", "muted", "resting_until"


@dataclass(frozen=True)
class LivingOutbox:
    """As plain rows, since the restore replaces every one of them."""

    subscriptions: list[Any]
    said: dict[str, Any]

    @classmethod
    def of(cls, session: Session) -> "LivingOutbox":
        rows = select(*Subscription.__table__.c, Device.token_hash, Staff.name_key)
        rows = rows.select_from(Subscription).outerjoin(Device).outerjoin(Staff)
        said = session.execute(select(Said.digest, Said.at)).all()
        return cls(list(session.execute(rows)), dict(said))


def settle_outbox(work: Work, living: LivingOutbox, *, was_empty: bool) -> None:
    """Once it is settled who may get in. An empty club takes the backup's subscriptions."""
    session = work.session
    session.execute(delete(Delivery).where(Delivery.stand != Stand.SENT))
    known = set(session.scalars(select(Said.digest)))
    if since := [{"digest": d, "at": at} for d, at in living.said.items() if d not in known]:
        session.execute(insert(Said), since)
    if was_empty:
        return
    session.execute(delete(Subscription))
    devices = {d.token_hash: d.id for d in session.scalars(select(Device)) if d.name}
    staff = dict(session.execute(select(Staff.name_key, Staff.id)).all())
    for row in living.subscriptions:
        owner = {"device_id": devices.get(row.token_hash), "staff_id": staff.get(row.name_key)}
        if row.chat or any(owner.values()):
            session.add(Subscription(**owner, **{name: getattr(row, name) for name in _KEPT}))
