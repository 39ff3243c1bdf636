"""Who has a place at a coming event, and who waits for one."""

from collections import Counter

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from league.db.columns import new_revision
from league.db.models import Entrant, Event, SignUp


def places_taken(event: Event) -> int:
    """Whoever staff put on the list has one too."""
    listed = sum(not entrant.left for entrant in event.entrants)
    return listed + sum(each.has_place for each in not_yet_listed(event))


def places_taken_by_event(session: Session, events: list[int] | Select[int]) -> Counter[int]:
    """As `places_taken`, without loading the events."""
    listed = select(Entrant.event_id, func.count()).where(Entrant.event_id.in_(events))
    is_listed = select(Entrant).where(
        Entrant.event_id == SignUp.event_id, Entrant.player_id == SignUp.player_id
    )
    coming = select(SignUp.event_id, func.count()).where(SignUp.event_id.in_(events))
    taken = Counter[int]()
    for query in (
        listed.where(~Entrant.left).group_by(Entrant.event_id),
        coming.where(SignUp.has_place, ~is_listed.exists()).group_by(SignUp.event_id),
    ):
        taken.update(dict(session.execute(query).all()))
    return taken


def not_yet_listed(event: Event) -> list[SignUp]:
    listed = {entrant.player_id for entrant in event.entrants}
    return [each for each in event.sign_ups if each.player_id not in listed]


def waiting_list(event: Event) -> list[SignUp]:
    return [each for each in not_yet_listed(event) if not each.has_place]


def move_up(event: Event) -> None:
    """Call it after anything that may have freed a place."""
    if waiting := waiting_list(event):
        free = len(waiting) if event.capacity is None else event.capacity - places_taken(event)
        for each in waiting[: max(free, 0)]:
            each.has_place = True


def move_all_up(session: Session) -> None:
    """For a change that was made past the loaded events, such as a merge."""
    session.flush()
    session.expire_all()
    for event in session.scalars(select(Event).where(Event.sign_ups.any(~SignUp.has_place))):
        move_up(event)
        event.revision = new_revision()
