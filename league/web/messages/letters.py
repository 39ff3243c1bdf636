"""A player's messages in words, from what is true now. Phones and My page get the same."""

from collections.abc import Callable, Collection
from datetime import datetime
from typing import TypeAlias

from flask import url_for

from league.carriers.push import Letter
from league.db.models import Device, Event, Kind, Message, Season
from league.games import GAMES
from league.services.lookup import load_tables
from league.services.outbox.delivering import Unsent
from league.services.room.clock import time_up_at
from league.services.sheets.submissions import Awaits, awaits, may_confirm
from league.services.standings.history import game_history
from league.services.standings.seasons import champions
from league.web.members.invitation import Invitation
from league.web.plumbing.club import club, club_names, club_time
from league.web.plumbing.transactions import reader
from league.wording import _, formats, ngettext
from league.wording.events import when_and_where

Worded: TypeAlias = Letter | Unsent

_WITHOUT_A_CLOCK, _LAST_MINUTE = 3600, 60  # seconds for which a table's message is kept
_REMINDS_WITHIN = 26 * 3600  # or the night has been moved since


class Letters:
    def __init__(self, messages: Collection[Message], now: datetime) -> None:
        self._tables = load_tables(reader(), {each.table_id for each in messages if each.table_id})
        self._now = now

    def to(self, device: Device, message: Message) -> Worded:
        if message.kind is Kind.CALLED_OFF:
            return called_off(message)
        if message.kind is Kind.CHAMPION:
            return champion(message)
        event = reader().get(Event, message.event_id) if message.event_id else None
        if message.kind is Kind.WRITTEN:
            title, page = event.name if event else club().name, url_for("me.home", _anchor="news")
            return Letter(title, message.text or "", page, f"written-{message.id}")
        if event is None:
            return Unsent.UNTRUE
        if at_a_table := {Kind.TABLE: self._table, Kind.CONFIRM: self._confirm}.get(message.kind):
            return at_a_table(device, event, message.table_id or 0)
        if message.kind is Kind.RESULT:
            return _result(device, event)
        return self._of_a_coming_night(device, event, message)

    def _of_a_coming_night(self, device: Device, event: Event, message: Message) -> Worded:
        invitation, kind = Invitation(event, device), message.kind
        turn, to_go = invitation.my_turn, (event.start_in(club().zone) - self._now).total_seconds()
        has_joined = turn is not None
        is_true = {
            Kind.INVITATION: not has_joined and to_go > 0 and invitation.is_open_at(self._now),
            Kind.REMINDER: has_joined and 0 < to_go < _REMINDS_WITHIN,
            Kind.MOVED_UP: turn == 0,
            Kind.MOVED: has_joined,
            Kind.QUALIFIED: turn == 0,
        }[kind]
        if not (is_true and event.is_coming and event.day >= club_time(self._now).date()):
            return Unsent.UNTRUE
        venue = event.where if device.holds or event.public_place else None
        body = when_and_where(event.day, event.starts, venue) + _and_later(message)
        if turn:
            body += "\n" + _("You are %(place)s on the waiting list", place=formats.ordinal(turn))
        elif has_joined:
            body += "\n" + _("Cannot come? Tap to give your place back.")
        page = url_for("events.overview", event_id=event.id)
        title = _TITLES[kind](event.name)
        return Letter(title, body, page, f"night-{event.id}", max(to_go, _WITHOUT_A_CLOCK))

    def _table(self, device: Device, event: Event, table_id: int) -> Worded:
        table = self._tables.get(table_id)
        if table is None or device.player_id not in table.player_ids:
            return Unsent.UNTRUE
        if not table.is_live:
            return Unsent.NOT_YET if table.round.is_draft else Unsent.UNTRUE
        seat, ends = table.player_ids.index(device.player_id) + 1, time_up_at(table.round, table)
        mine = _("Seat 1: you start") if seat == 1 else _("Seat %(seat)s", seat=seat)
        return Letter(
            f"{_('Table %(number)s', number=table.number)} · {mine}",
            f"{event.name} · {table.round.title}",
            url_for("room.me", event_id=event.id),
            "table",
            max((ends - self._now).total_seconds(), _LAST_MINUTE) if ends else _WITHOUT_A_CLOCK,
            unless_shown=True,
        )

    def _confirm(self, device: Device, event: Event, table_id: int) -> Worded:
        table = self._tables.get(table_id)
        if not (table and table.open_submissions and device.player_id in table.player_ids):
            return Unsent.UNTRUE
        sent = table.open_submissions[-1]
        is_theirs = may_confirm(reader(), sent, device.player_id, device.id)
        if not is_theirs or awaits(table, sent) is not Awaits.ANYONE:
            return Unsent.UNTRUE
        game, name = GAMES[event.game].name, club_names()[sent.player_id]
        return Letter(
            _("Confirm the result"),
            _("%(name)s sent the result of your game of %(game)s.", name=name, game=game),
            url_for("room.me", event_id=event.id),
            f"confirm-{table.id}",
            unless_shown=True,
        )


def called_off(message: Message) -> Letter:
    start = club_time(datetime.fromisoformat(message.facts["start"]))
    return Letter(
        _("Called off: %(event)s", event=message.text),
        when_and_where(start.date(), start.time(), None) + _and_later(message),
        url_for("me.home", _anchor="news"),
        f"night-{message.facts['event']}",
    )


def _and_later(message: Message) -> str:
    later = (message.facts or {}).get("later", 0)
    words = ngettext(
        "The same goes for %(num)s later night.", "The same goes for %(num)s later nights.", later
    )
    return f"\n{words}" if later else ""


def champion(message: Message) -> Worded:
    season = reader().get(Season, message.facts["season"])
    if season is None or not (winners := champions(reader(), season)):
        return Unsent.UNTRUE
    if not season.closed_at:
        return Unsent.NOT_YET
    names = formats.listed(club_names()[player] for player in winners)
    body = ngettext(
        "%(names)s is the champion.", "%(names)s are the champions.", len(winners), names=names
    )
    page = url_for("seasons.table", season_id=season.id)
    return Letter(_("%(season)s is over", season=season.name), body, page, f"season-{season.id}")


def moved(name: str) -> str:
    return _("Moved: %(event)s", event=name)


def _result(device: Device, event: Event) -> Worded:
    if not event.finished_at:
        return Unsent.NOT_YET
    history, player = game_history(reader(), event.game), device.player_id or 0
    results, ratings = history.events[event.id].results, history.ratings_in(event.id)
    if player not in results.attendees:
        return Unsent.UNTRUE
    facts = []
    if rank := results.standing_of(player).rank:
        place, field = formats.ordinal(rank), len(results.attendees)
        facts.append(_("%(place)s of %(players)s", place=place, players=field))
    if player in ratings.after:
        rating, gain = ratings.after[player].value, ratings.gains[player]
        facts.append(f"{_('Elo')} {formats.number(rating, 0)} ({formats.signed(gain, 0)})")
    title = _("Your result: %(event)s", event=event.name)
    page = url_for("events.overview", event_id=event.id)
    return Letter(title, " · ".join(facts), page, f"night-{event.id}")


_TITLES: dict[Kind, Callable[[str], str]] = {
    Kind.INVITATION: lambda name: _("Sign-up is open: %(event)s", event=name),
    Kind.REMINDER: lambda name: _("Reminder: %(event)s", event=name),
    Kind.MOVED_UP: lambda name: _("You have a place: %(event)s", event=name),
    Kind.MOVED: moved,
    Kind.QUALIFIED: lambda name: _("You have qualified: %(event)s", event=name),
}
