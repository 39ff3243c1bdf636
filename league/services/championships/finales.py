"""A finale's list, filled from the best of heats or of a season until its first round."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from league.db.models import Decline, Event, Feed, Player, Season
from league.services.lists import entrants
from league.services.lookup import found, open_event
from league.services.outbox.of_a_season import tell_qualified
from league.services.standings.history import recorded_results
from league.services.standings.seasons import table_of
from league.services.work import Refused, Work, seasons_of
from league.wording import _

MOST_FEEDS = 40

_FINALES = select(Event, Feed.places).join(Event.feeds).order_by(Event.day)
_FED_BY_HEAT = _FINALES.where(Feed.heat_id == bindparam("source"))
_FED_BY_SEASON = _FINALES.where(Feed.season_id == bindparam("source"))


class Ranked(NamedTuple):
    rank: int
    player: int


class Qualification(NamedTuple):
    feed: Feed
    source: Event | Season
    is_known: bool  # a heat's is once it is finished, and a season's as it stands
    through: list[Ranked]
    declined: list[Ranked]
    next_in_line: Ranked | None

    @property
    def by_lot(self) -> bool:
        last = self.through[-1:]
        return bool(last and self.next_in_line and last[0].rank == self.next_in_line.rank)


def qualifications(session: Session, event: Event) -> list[Qualification]:
    """Whoever qualifies twice takes the first place, and the other goes to the next in line."""
    if not event.feeds:
        return []
    away = {each.player_id for each in event.declines}
    away |= {each.player_id for each in event.entrants if each.left}
    taken, all_ = set(session.scalars(select(Player.id).where(Player.erased))), []
    for feed in event.feeds:
        source = source_of(session, feed)
        ranking = _ranking(session, feed, source)
        free = [each for each in ranking or () if each.player not in taken]
        willing = [each for each in free if each.player not in away]
        next_ = next(iter(willing[feed.places :]), None)
        reached = free[: free.index(next_)] if next_ else free
        declined = [each for each in reached if each.player in away]
        taken |= {each.player for each in reached}
        known = ranking is not None
        all_.append(Qualification(feed, source, known, willing[: feed.places], declined, next_))
    return all_


def source_of(session: Session, feed: Feed) -> Event | Season:
    if feed.heat_id:
        return session.get_one(Event, feed.heat_id)
    return session.get_one(Season, feed.season_id)


def finales_of(session: Session, source: Event | Season) -> Sequence[tuple[Event, int]]:
    """Each with its number of places."""
    fed = _FED_BY_HEAT if isinstance(source, Event) else _FED_BY_SEASON
    return [(event, places) for event, places in session.execute(fed, {"source": source.id})]


def set_feed(work: Work, event_id: int, source: Event | Season, places: int) -> None:
    """With no places, the heat or season no longer counts, and those whom it sent are taken off."""
    event = _coming(work, event_id)
    feed = next((each for each in event.feeds if source_of(work.session, each) is source), None)
    if source is event or source.game != event.game:
        raise Refused(_("Choose another event or a season of the same game."))
    if feed and not places:
        event.feeds.remove(feed)
    elif feed:
        feed.places = places
    elif len(event.feeds) >= MOST_FEEDS:
        raise Refused(_("A finale has at most %(most)s heats.", most=MOST_FEEDS))
    elif places:
        column = "heat_id" if isinstance(source, Event) else "season_id"
        # Only its qualifiers can play, so it would skew any table that it counted for.
        event.in_season &= isinstance(source, Event) or bool(event.feeds)
        event.feeds.append(Feed(places=places, **{column: source.id}))
    work.record("heats_changed", event)
    fill(work, event)


def decline(work: Work, event_id: int, player_id: int, *, declined: bool = True) -> None:
    """If they change their mind, whoever stepped in steps out again."""
    event = _coming(work, event_id)
    found(work.session.get(Player, player_id))
    if declined != any(each.player_id == player_id for each in event.declines):
        others = [each for each in event.declines if each.player_id != player_id]
        event.declines = others + [Decline(player_id=player_id)] * declined
        if declined:
            entrants.remove_entrant(work, event_id, player_id)
        work.record("place_declined" if declined else "place_taken_again", event, player=player_id)
        fill(work, event)


def withdraw(work: Work, event_id: int, player_id: int) -> None:
    """Takes them off any event's list. A qualifier would be put back, so they decline."""
    event = open_event(work.session, event_id)
    through = (each.player for q in qualifications(work.session, event) for each in q.through)
    if event.is_coming and player_id in through:
        decline(work, event_id, player_id)
    else:
        entrants.remove_entrant(work, event_id, player_id)


def changes_due(event: Event, all_: Sequence[Qualification]) -> tuple[dict[int, int], list[int]]:
    """Who is to be added, with their feed, and who taken off. Nobody who has arrived is."""
    wanted = {each.player: q.feed.id for q in all_ for each in q.through}
    undecided, removable = {q.feed.id for q in all_ if not q.is_known}, entrants.removable(event)
    going = [
        each.player_id
        for each in event.entrants
        if each.feed_id and each.feed_id not in undecided and not (each.arrived or each.left)
        if each.player_id in removable and each.player_id not in wanted
    ]
    listed = event.names
    return {player: feed for player, feed in wanted.items() if player not in listed}, going


def fill(work: Work, event: Event) -> None:
    if not event.is_coming:
        return
    coming, going = changes_due(event, all_ := qualifications(work.session, event))
    for player in going:
        entrants.remove_entrant(work, event.id, player)
    if coming:
        entrants.add_entrants(work, event.id, [], list(coming), seed=event.id)
    for entrant in event.entrants:
        entrant.feed_id = coming.get(entrant.player_id, entrant.feed_id)
    settled = (q for q in all_ if isinstance(q.source, Event) or q.source.closed_at)
    tell_qualified(work, event, [each.player for q in settled for each in q.through])


def fill_after(work: Work, heat: Event) -> None:
    """Those finales that the event's result bears on, directly or through a season."""
    sources: list[Event | Season] = [heat, *seasons_of(work.session, heat)]
    for source in sources:
        fill_from(work, source)


def fill_from(work: Work, source: Event | Season) -> None:
    for finale, _places in finales_of(work.session, source):
        if not any(season.closed_at for season in seasons_of(work.session, finale)):
            fill(replace(work, confined_to=None), finale)  # it may be at another venue


def _coming(work: Work, event_id: int) -> Event:
    if not (event := open_event(work.session, event_id)).is_coming:
        raise Refused(_("Play has begun, so the list no longer follows the heats."))
    return event


def _ranking(session: Session, feed: Feed, source: Event | Season) -> list[Ranked] | None:
    """A lot parts those who share a rank."""
    if isinstance(source, Season):
        rows = [row for row in table_of(session, source, as_if_closed=True) if row.rank]
        lots = {row.player: random.Random(f"{feed.id}/{row.player}").random() for row in rows}
        ranked = [Ranked(row.rank or 0, row.player) for row in rows]
        return sorted(ranked, key=lambda each: (each.rank, lots[each.player]))
    if not source.finished_at:
        return None
    results = recorded_results(session, source)
    played = [row for row in results.standings if row.player in results.attendees]
    ranked = [Ranked(row.rank, row.player) for row in played if row.rank]
    return sorted(ranked, key=lambda each: (each.rank, results.lots[each.player]))
