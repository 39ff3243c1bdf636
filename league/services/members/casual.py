"""A rated game that members begin by themselves. It is an event of one table."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from league.competition.format import EventKind
from league.db.models import AuditEntry, Entrant, Event, Player, Season, Table
from league.games import Json
from league.services.events import lifecycle
from league.services.events.lone_games import lone_settings, require_a_table_of, seat_lone_game
from league.services.lists.public_names import guests_met_by
from league.services.lists.roster import current_names, events_showing, player_named
from league.services.lookup import found, load_event, the_club
from league.services.players.deleting import can_delete_player, delete_player
from league.services.work import Refused, Work
from league.wording import _

MOST_A_DAY, MOST_UNCONFIRMED, MOST_GUESTS = 20, 10, 10  # for whoever begins them
_OPEN_SEASONS = select(Season).where(Season.closed_at.is_(None))


def open_games(session: Session, player_id: int | None = None) -> Sequence[Event]:
    """Those without a result yet, the latest first."""
    games = select(Event).where(Event.kind == EventKind.CASUAL, Event.finished_at.is_(None))
    if player_id:
        games = games.where(Event.entrants.any(Entrant.player_id == player_id))
    return session.scalars(games.order_by(Event.id.desc())).all()


def table_of(event: Event) -> Table:
    return event.all_rounds[0].tables[0]


def begin(
    work: Work, game: str, options: Json, seats: Sequence[int | str], request_key: str
) -> Table:
    """A seat is a player's id, or a new guest's name. Whoever begins it must have one."""
    session, club = work.session, the_club(work.session)
    if begun := session.scalar(select(Event).where(Event.request_key == request_key)):
        if not (begun.kind.is_casual and work.player_id in begun.names):
            raise lifecycle.already_created(begun.name)
        named = [begun.names.get(seat) if isinstance(seat, int) else seat.strip() for seat in seats]
        if (begun.game, begun.options, table_of(begun).names) != (game, options, named):
            raise lifecycle.already_created(begun.name)
        return table_of(begun)
    if not club.play_now:
        raise Refused(_("This club does not rate friendly games."))
    if work.player_id not in seats:
        raise Refused(_("Tap your own name too, in its place round the table."))
    _require_room_for_another(work, sum(isinstance(seat, str) for seat in seats))
    names = [_name_of(work, seat) for seat in seats]
    require_a_table_of(game, names, options)
    now = work.now.astimezone(club.zone)
    settings = replace(
        lone_settings(game, now.date(), now.time().replace(microsecond=0), names),
        name=_("Friendly game"),
        options=options,
        in_season=any(
            s.covers(now.date()) and s.rules.casual_games
            for s in session.scalars(_OPEN_SEASONS.filter_by(game=game))
        ),
    )
    event = lifecycle.create_event(work, settings, request_key, EventKind.CASUAL)
    table = seat_lone_game(work, event, names)
    for seat, given in zip(table.seats, seats, strict=True):
        seat.player.guest |= isinstance(given, str)
    work.record("casual_game_begun", event, table=table.id)
    return table


def begin_again(work: Work, event_id: int) -> Table:
    """The next player starts. Whoever else asks for it gets the same new game."""
    event = _mine(work, event_id)
    first, *others = table_of(event).player_ids
    return begin(
        work,
        event.game,
        event.options,
        [*others, first],
        f"{event.request_key[:20]} again {event.id}",
    )


def change_options(work: Work, event_id: int, options: Json) -> None:
    """For a table that picked the wrong box. What it has typed is kept."""
    event = _mine(work, event_id)
    if (table := table_of(event)).sheets or table.open_submissions:
        raise Refused(_("This game has been handed in, so its options stay as they are."))
    require_a_table_of(event.game, table.names, options)
    if options != event.options:
        lifecycle.put_settings(work, event, replace(lifecycle.Settings.of(event), options=options))


def abandon(work: Work, event_id: int) -> None:
    """By staff, or by one of its players while nothing has been sent in."""
    if work.session.get(Event, event_id) is None:
        return
    event = _mine(work, event_id)
    table = table_of(event)
    if work.player_id and (table.sheets or table.open_submissions):
        raise Refused(_("This game has been handed in. Only staff can void it."))
    if table.sheets:
        raise Refused(_("This game has had a result, so it is kept. Void it, then finish it."))
    guests = [seat.player_id for seat in table.seats if seat.player.guest]
    work.session.delete(event)
    work.record("casual_game_abandoned", deleted=event_id)
    for guest in guests:
        if can_delete_player(work.session, guest):
            delete_player(work, guest)


def allow(work: Work, *, allowed: bool) -> None:
    """Games under way can still be finished."""
    if (club := the_club(work.session)).play_now != allowed:
        club.play_now = allowed
        work.record("play_now_allowed" if allowed else "play_now_turned_off")


def waiting_guests(session: Session) -> Sequence[Player]:
    return session.scalars(select(Player).where(Player.guest).order_by(Player.id)).all()


def let_guests_in(work: Work, shown: Mapping[int, str]) -> None:
    """Their names become public. `shown` has each one's, as staff read it."""
    for guest in (each for each in waiting_guests(work.session) if shown.get(each.id) == each.name):
        guest.guest = False
        work.record("guest_let_in", also_changed=events_showing(guest.id), player=guest.id)


def _mine(work: Work, event_id: int) -> Event:
    event = load_event(work.session, event_id)
    if not (event.kind.is_casual and (work.staff_id or work.player_id in event.names)):
        raise Refused(_("You are not playing at this table."))
    return event


def _name_of(work: Work, seat: int | str) -> str:
    session = work.session
    if isinstance(seat, int):
        player = found(session.get(Player, seat))
        if player.erased or (
            player.guest and seat not in guests_met_by(session, work.player_id or 0)
        ):
            raise Refused(_("One of these players is no longer in the club. Begin a new game."))
        return player.name
    (name,) = current_names(session, [seat])
    if player_named(session, name):
        message = _(
            "The club already has a %(name)s. Tap that name if it is them, or add an initial.",
            name=seat,
        )
        raise Refused(message)
    return name


def _require_room_for_another(work: Work, new_guests: int) -> None:
    def count(query: Select[Any]) -> int:
        return work.session.scalar(select(func.count()).select_from(query.subquery())) or 0

    begun = select(AuditEntry.event_id).where(
        AuditEntry.player_id == work.player_id, AuditEntry.action == "casual_game_begun"
    )
    if count(begun.join(Event).where(Event.finished_at.is_(None))) >= MOST_UNCONFIRMED:
        message = _(
            "You have begun %(most)s games that have no result. Finish or abandon one first.",
            most=MOST_UNCONFIRMED,
        )
        raise Refused(message)
    if count(begun.where(AuditEntry.at > work.now - timedelta(days=1))) >= MOST_A_DAY:
        raise Refused(_("One player can begin %(most)s games a day.", most=MOST_A_DAY))
    guests = select(Player.id).join(Entrant).where(Player.guest, Entrant.event_id.in_(begun))
    if new_guests and count(guests.distinct()) + new_guests > MOST_GUESTS:
        message = _(
            "One player can bring %(most)s guests until staff have let them into the club.",
            most=MOST_GUESTS,
        )
        raise Refused(message)
