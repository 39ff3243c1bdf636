"""Who is in an event, who is there for the next round, and where they may sit."""

import random
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from sqlalchemy import select

from league.db.models import Entrant, Event, KeptApart, Player, Round
from league.names.spelling import name_key, words_of
from league.services.lists.places import move_up
from league.services.lists.roster import current_names, find_or_add
from league.services.lists.seats import reseat
from league.services.lookup import entrant_of, events_in_room, open_event, other_games
from league.services.work import Refused, Work
from league.wording import _

MOST_ENTRANTS = 5000


@dataclass(frozen=True)
class Added:
    known: list[str]
    new: list[str]
    already_in: list[str]
    taken_as_one: list[tuple[str, str]]  # a name as typed, and the player whom it was taken for
    guests: list[str]  # members' guests, who are the club's players from now on


def add_entrants(
    work: Work, event_id: int, names: Collection[str], ticked: Collection[int] = (), *, seed: int
) -> Added:
    event = open_event(work.session, event_id)
    if not names and not ticked:
        raise Refused(_("Type or tick at least one name."))
    if len(event.entrants) + len(names) + len(ticked) > MOST_ENTRANTS:
        raise Refused(_("An event takes at most %(most)s players.", most=MOST_ENTRANTS))
    known, new = find_or_add(work, names)
    known += work.session.scalars(select(Player).where(Player.id.in_(ticked), ~Player.erased))
    present = event.names
    arriving = [player for player in dict.fromkeys(known + new) if player.id not in present]
    guests = [player for player in arriving if player.guest and not event.kind.is_casual]
    given_at_sign_up = {each.player_id: each.team for each in event.sign_ups}
    for player in arriving:
        lot = random.Random(f"{seed}/{player.id}").randrange(1, 1_000_000)
        # Whoever is added once play has begun is a latecomer, standing at the desk.
        entrant = Entrant(player_id=player.id, player=player, lot=lot, arrived=bool(event.rounds))
        entrant.team = given_at_sign_up.get(player.id)
        event.entrants.append(entrant)
        player.guest &= event.kind.is_casual
    work.session.flush()
    for player in arriving if event.room_key else ():
        bring_to(event, player.id)
    if arriving:
        work.record("entrants_added", event, players=[player.id for player in arriving])
    return Added(
        taken_as_one=_taken_as_one(names, current_names(work.session, names), known + new),
        known=_names(set(arriving) - set(new)),
        new=_names(new),
        guests=_names(guests),
        already_in=_names(set(known) - set(arriving)),
    )


def removable(event: Event) -> set[int]:
    """Those who have left no trace in the event yet. A draft that nobody has seen is none."""
    tables = [table for round_ in event.all_rounds if round_.was_seen for table in round_.tables]
    seated = {player for table in tables for player in table.player_ids}
    placed = {p.player_id for table in tables for sheet in table.sheets for p in sheet.placings}
    adjusted = {adjustment.player_id for adjustment in event.adjustments}
    return set(event.names) - seated - placed - adjusted


def remove_entrant(
    work: Work, event_id: int, player_id: int, *, keep_sign_up: bool = False
) -> None:
    event = open_event(work.session, event_id)
    if player_id not in event.names:
        return
    if player_id not in removable(event):
        message = _(
            "%(name)s has a seat or points in this event. Mark them as having left instead.",
            name=event.names[player_id],
        )
        raise Refused(message)
    if event.draft:
        _take_out_of(work, event.draft, player_id)
    event.entrants.remove(entrant_of(event, player_id))
    event.kept_apart = [p for p in event.kept_apart if player_id not in (p.player_id, p.other_id)]
    event.sign_ups = [
        each for each in event.sign_ups if each.player_id != player_id or keep_sign_up
    ]
    move_up(work, event)
    leave_to_other_game(event, player_id)
    work.record("entrant_removed", event, player=player_id)


def pin(work: Work, event_id: int, player_id: int, table: int | None) -> None:
    event = open_event(work.session, event_id)
    entrant = entrant_of(event, player_id)
    if entrant.pinned_table != table:
        entrant.pinned_table = table
        work.record("pin_changed", event, player=player_id, table=table)


def keep_apart(work: Work, event_id: int, one: int, other: int, *, apart: bool = True) -> None:
    event = open_event(work.session, event_id)
    if one == other:
        raise Refused(_("Choose two different players."))
    pair = sorted(entrant_of(event, player).player_id for player in (one, other))
    kept = next((k for k in event.kept_apart if [k.player_id, k.other_id] == pair), None)
    if apart and not kept:
        event.kept_apart.append(KeptApart(player_id=pair[0], other_id=pair[1]))
        work.record("kept_apart", event, players=pair)
    elif kept and not apart:
        event.kept_apart.remove(kept)
        work.record("no_longer_apart", event, players=pair)


def note_seen(event: Event, entrant: Entrant) -> None:
    """Staff say that they play. Before the start that is no check-in, which others would lack."""
    entrant.arrived |= bool(event.rounds) or event.expected.only_present


def bring_to(event: Event, player_id: int) -> None:
    """Makes it the one game in its room that they are at. Their check-in and phone come along."""
    room = events_in_room(event)
    entries = {each: e for each in room for e in each.entrants if e.player_id == player_id}
    for entrant in entries.values():
        entries[event].arrived |= entrant.arrived and not entrant.is_gone
    for each, entrant in entries.items():
        entrant.elsewhere = entrant.elsewhere if each.finished_at else each is not event
    for device in (d for each in room if each is not event for d in each.devices):
        if device.player_id == player_id:  # so that it follows them if the room is split
            device.event_id, device.found_as = event.id, None


def leave_to_other_game(event: Event, player_id: int) -> None:
    """Whoever was taken from the room's other game by mistake goes back to it."""
    for other in other_games(event):
        if player_id in other.names:
            bring_to(other, player_id)
            return


def _take_out_of(work: Work, draft: Round, player_id: int) -> None:
    for table in (table for table in draft.tables if player_id in table.player_ids):
        reseat(work, table, [player for player in table.player_ids if player != player_id])
        draft.seating_version += 1
        draft.plan, draft.earlier_seats = [], None
        # Or it would match its fingerprint again, a seat short, if they were put back.
        draft.drawn_from = re.sub(r"\b(players|line_up):\w+", r"\1:", draft.drawn_from or "")


def _taken_as_one(
    names: Iterable[str], current: Iterable[str], players: list[Player]
) -> list[tuple[str, str]]:
    """Repeats, former names, and those that match only without spaces, like Dan A and Dana."""
    by_key, seen, found = {player.name_key: player for player in players}, set(), []
    for name, now in zip(names, current, strict=True):
        player = by_key[name_key(now)]
        spaced_alike = words_of(name) == words_of(player.name)
        if player in seen or not spaced_alike:
            found.append((name, player.name))
        if spaced_alike:
            seen.add(player)
    return found


def _names(players: Iterable[Player]) -> list[str]:
    return [player.name for player in sorted(players, key=lambda player: player.name_key)]
