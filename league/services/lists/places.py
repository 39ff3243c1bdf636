"""Who has a place at a coming event, and who waits for one."""

from collections import Counter

from sqlalchemy import BindParameter, bindparam, exists, func, select, union_all
from sqlalchemy.orm import Session

from league.db.columns import new_revision
from league.db.models import Entrant, Event, SignUp
from league.services.outbox.of_a_night import tell_moved_up
from league.services.work import Work

_IDS: BindParameter[list[int]] = bindparam("ids", expanding=True)
_IS_LISTED = exists().where(
    Entrant.event_id == SignUp.event_id, Entrant.player_id == SignUp.player_id
)
_TAKEN = union_all(
    select(Entrant.event_id, func.count())
    .where(Entrant.event_id.in_(_IDS), ~Entrant.left)
    .group_by(Entrant.event_id),
    select(SignUp.event_id, func.count())
    .where(SignUp.event_id.in_(_IDS), SignUp.has_place, ~_IS_LISTED)
    .group_by(SignUp.event_id),
)


def places_taken(event: Event) -> int:
    """Whoever staff put on the list has one too."""
    listed = sum(not entrant.left for entrant in event.entrants)
    return listed + sum(each.has_place for each in not_yet_listed(event))


def places_taken_by_event(session: Session, event_ids: list[int]) -> Counter[int]:
    """As `places_taken`, without loading the events."""
    taken = Counter[int]()
    for event_id, places in session.connection().execute(_TAKEN, {"ids": event_ids}):
        taken[event_id] += places
    return taken


def not_yet_listed(event: Event) -> list[SignUp]:
    listed = {entrant.player_id for entrant in event.entrants}
    return [each for each in event.sign_ups if each.player_id not in listed]


def waiting_list(event: Event) -> list[SignUp]:
    return [each for each in not_yet_listed(event) if not each.has_place]


def move_up(work: Work, event: Event, newcomer: SignUp | None = None) -> None:
    """Call it after anything that may have freed a place."""
    if waiting := waiting_list(event):
        free = len(waiting) if event.capacity is None else event.capacity - places_taken(event)
        for each in (lucky := waiting[: max(free, 0)]):
            each.has_place = True
        tell_moved_up(work, event, [each for each in lucky if each is not newcomer])


def move_all_up(work: Work) -> None:
    """For a change that was made past the loaded events, such as a merge."""
    session = work.session
    session.flush()
    session.expire_all()
    for event in session.scalars(select(Event).where(Event.sign_ups.any(~SignUp.has_place))):
        move_up(work, event)
        event.revision = new_revision()
