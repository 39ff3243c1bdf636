"""What the end of a season has to tell."""

from collections.abc import Iterable
from datetime import date

from league.db.models import Audience, Event, Kind, Message, Season
from league.services.outbox.of_a_night import post
from league.services.outbox.writing import is_first_time, write
from league.services.work import Work


def tell_champion(work: Work, season: Season, last_night: date) -> None:
    """Closing it again says nothing more, unless a later night has been played."""
    if is_first_time(work, Kind.CHAMPION, season.request_key, last_night):
        facts = {"season": season.id}
        write(work, Message(kind=Kind.CHAMPION, audience=Audience.MEMBERS, facts=facts))
        post(work, Kind.CHAMPION, facts=facts)


def tell_qualified(work: Work, finale: Event, players: Iterable[int]) -> None:
    new = [
        each for each in players if is_first_time(work, Kind.QUALIFIED, finale.request_key, each)
    ]
    if new:
        about = {"event_id": finale.id, "players": new}
        write(work, Message(kind=Kind.QUALIFIED, audience=Audience.NAMED, **about))
