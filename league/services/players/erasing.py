"""Erasing a person on request. Their games stay, so nobody else's results or ratings move."""

from collections.abc import Mapping
from itertools import count

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from league.competition.format import ONE_GAME
from league.db.models import Entrant, Event, Player
from league.names.spelling import name_key
from league.services.championships.finales import fill
from league.services.events.attendance import Attendance, set_attendance
from league.services.lists.entrants import removable, remove_entrant
from league.services.lists.places import move_all_up
from league.services.lists.roster import events_of, events_showing, player_names
from league.services.lookup import found, open_event
from league.services.players.holdings import HOLDINGS
from league.services.players.mentions import mentions_of, names_of, rewrite_texts
from league.services.players.personal_data import Erasing
from league.services.work import LONGEST_NOTE, Stale, Work, bounded
from league.wording import _


def name_after_erasing(session: Session, player: Player) -> str:
    if player.erased:
        return player.name
    taken = set(map(name_key, player_names(session).values()))
    names = (_("Former player %(number)s", number=number) for number in count(player.id))
    return next(name for name in names if name_key(name) not in taken)


def erase_player(
    work: Work,
    player_id: int,
    rewritten: Mapping[str, str | None] | None = None,
    nickname: str = "",
) -> None:
    """`rewritten` has, for the key of each mention, its new text, or None to leave it as it is.

    Without it, only the texts that have their whole name are changed.
    Done again, it goes by `nickname` alone, since their name is no longer known.
    """
    session = work.session
    player = found(session.get(Player, player_id))
    ghost = name_after_erasing(session, player)
    mentions = mentions_of(session, player, ghost, nickname)
    if rewritten is None:
        rewritten = {each.key: each.suggested if each.certain else None for each in mentions}
    if any(each.key not in rewritten for each in mentions):
        raise Stale(_("Another text may mention them since this page was opened. Check it too."))
    texts = {
        each.text: bounded(new, LONGEST_NOTE * 2) or ghost
        for each in mentions
        if (new := rewritten[each.key]) is not None
    }
    if player.erased and not texts:
        return
    if texts:
        rewrite_texts(session, lambda _table, text: texts.get(text, text))
    keys = set(map(name_key, names_of(session, player)))
    for holding in HOLDINGS:
        if holding.erased_with_them:
            session.execute(delete(holding.model).filter_by(player_id=player_id))
        if holding.on_erasing:
            holding.on_erasing(session, Erasing(player_id, lambda name: name_key(name) in keys))
    player.name, player.name_key, player.erased = ghost, name_key(ghost), True
    player.guest = player.initial_only = False
    move_all_up(work)
    _seat_them_no_more(work, player_id)
    # Histories hold ids and not players' names, so only what was retyped has to be read again.
    now = list(texts.values())
    retyped = Event.name.in_(now) | Event.id.in_(
        select(Entrant.event_id).where(Entrant.team.in_(now) | Entrant.categories.in_(now))
    )
    changed = retyped | Event.finished_at.is_(None) | events_showing(player_id)
    work.record("player_erased", also_changed=changed, player=player_id)


def _seat_them_no_more(work: Work, player_id: int) -> None:
    """Their place goes to whoever waits for one. A game that they are at can still be handed in."""
    unfinished = select(Event.id).where(events_of(player_id), Event.finished_at.is_(None))
    for event_id in work.session.scalars(unfinished.where(Event.kind.not_in(ONE_GAME))).all():
        event = open_event(work.session, event_id)
        if player_id in removable(event):
            remove_entrant(work, event_id, player_id)
            fill(work, event)
        else:
            set_attendance(work, event_id, player_id, Attendance.LEFT)
