"""“I come every time.” A regular skips a night by cancelling it, like anyone else."""

from sqlalchemy import delete, select

from league.db.models import Event, Regular, Series, SignUp
from league.services.lists.places import move_up
from league.services.lookup import found, open_event, the_club
from league.services.members import sign_ups
from league.services.work import Work


def set_regular(work: Work, series_id: int, *, wanted: bool) -> None:
    """Giving up also gives back their places at the nights that are not yet open to all."""
    session, series, player = (
        work.session,
        found(work.session.get(Series, series_id)),
        work.player_id,
    )
    if sign_ups.is_regular(session, series_id, player) == wanted:
        return
    if wanted:
        session.add(Regular(series_id=series_id, player_id=player))
    else:
        session.execute(delete(Regular).filter_by(series_id=series_id, player_id=player))
    work.record(
        "became_regular" if wanted else "no_longer_regular", name=series.name, player=player
    )
    today = work.now.astimezone(the_club(session).zone).date()
    coming = Event.series_id == series_id, Event.day >= today, Event.finished_at.is_(None)
    for event_id in session.scalars(select(Event.id).where(*coming)).all():
        event = open_event(session, event_id)
        is_early = sign_ups.opens_later(session, event, work.now)
        is_open = is_early or sign_ups.takes_sign_ups(session, event, work.now)
        if wanted and is_open and player not in event.names:
            sign_ups.join(work, event_id)
        elif not wanted and is_early:
            sign_ups.cancel(work, event_id)


def sign_regulars_up(work: Work, event: Event) -> None:
    """For a night that has just been made."""
    regulars = select(Regular.player_id).filter_by(series_id=event.series_id).order_by(Regular.id)
    for player in work.session.scalars(regulars).all():
        event.sign_ups.append(theirs := SignUp(player_id=player, has_place=False))
        move_up(work, event, theirs)
    work.session.flush()
