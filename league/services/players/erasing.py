"""Erasing a person on request. Their games stay, so nobody else's results or ratings move."""

from collections import defaultdict
from collections.abc import Callable
from itertools import count
from typing import Any

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from league.db.columns import new_revision
from league.db.models import (
    Adjustment,
    AuditEntry,
    Draft,
    Entrant,
    Event,
    FormerName,
    Import,
    Phone,
    Player,
    Round,
    Season,
    Sheet,
    Table,
)
from league.names.redaction import Redaction
from league.names.spelling import name_key, words_of
from league.services.lookup import found
from league.services.players.roster import former_names, player_names
from league.services.work import Work
from league.wording import _

_SHORTEST_PART = 3
_NEVER_NAMES = ("result", "attendance", "role", "points", "time_zone")  # keys, in JSON


def name_after_erasing(session: Session, player: Player) -> str:
    taken = set(map(name_key, player_names(session).values()))
    names = (_("Former player %(number)s", number=number) for number in count(player.id))
    return next(name for name in names if name_key(name) not in taken)


def erase_player(work: Work, player_id: int) -> None:
    session = work.session
    player = found(session.get(Player, player_id))
    if player.erased:
        return
    names, ghost = (
        [player.name, *former_names(session, player_id)],
        name_after_erasing(session, player),
    )
    names += [" ".join(reversed(name.split())) for name in names]
    others = {other: name for other, name in player_names(session).items() if other != player_id}
    anywhere = Redaction(names, ghost, others.values())
    in_event = _redactions_by_event(session, player_id, names, ghost, others)
    _redact_notes(session, lambda event_id: in_event.get(event_id, anywhere))
    for model, field in (Season, "name"), (Import, "file_name"):
        for row in session.scalars(select(model)):
            setattr(row, field, anywhere(getattr(row, field)))
    for event in session.scalars(select(Event)):
        if event.id in in_event or anywhere(event.name) != event.name:
            event.name, event.revision = (
                in_event.get(event.id, anywhere)(event.name),
                new_revision(),
            )
    for phone in session.scalars(select(Phone)):
        if phone.player_id == player_id or anywhere(phone.new_name or "") == ghost:
            session.delete(phone)
    session.execute(delete(FormerName).where(FormerName.player_id == player_id))
    player.name, player.name_key, player.erased = ghost, name_key(ghost), True
    work.record("player_erased", player=player_id)


def _redactions_by_event(
    session: Session, player_id: int, names: list[str], ghost: str, others: dict[int, str]
) -> dict[int | None, Redaction]:
    """Where they played, a first or last name alone is theirs too, unless another shares it."""
    parts = {word for name in names for word in words_of(name) if len(word) >= _SHORTEST_PART}
    theirs = select(Entrant.event_id).where(Entrant.player_id == player_id)
    company: dict[int, set[str]] = defaultdict(set)
    for event_id, other in session.execute(
        select(Entrant.event_id, Entrant.player_id).where(Entrant.event_id.in_(theirs))
    ):
        company[event_id] |= parts & set(words_of(others.get(other, "")))
    by_shared = {
        shared: Redaction([*names, *(parts - shared)], ghost, others.values())
        for shared in set(map(frozenset, company.values()))
    }
    return {event_id: by_shared[frozenset(shared)] for event_id, shared in company.items()}


def _redact_notes(session: Session, redaction_for: Callable[[int | None], Redaction]) -> None:
    at_tables = select(Round.event_id).select_from(Round).join(Table)
    for field, rows in {
        "reason": select(Adjustment.event_id, Adjustment),
        "disqualified_for": select(Entrant.event_id, Entrant).where(Entrant.disqualified_for != ""),
        "voided_for": at_tables.add_columns(Table).where(Table.voided_for != ""),
        "facts": select(AuditEntry.event_id, AuditEntry),
    }.items():
        for event_id, row in session.execute(rows):
            setattr(row, field, _redacted(getattr(row, field), redaction_for(event_id)))
    for model, field in (Sheet, "reason"), (Draft, "parked_for"):
        for event_id, row in session.execute(at_tables.join_from(Table, model).add_columns(model)):
            redact = redaction_for(event_id)
            setattr(row, field, _redacted(getattr(row, field), redact))
            row.content = row.content | {"lines": _redacted(row.content["lines"], redact)}


def _redacted(value: Any, redact: Redaction) -> Any:
    """A line that could not be read keeps whatever was typed in it, which may be a name."""
    match value:
        case str():
            return redact(value)
        case list():
            return [_redacted(each, redact) for each in value]
        case dict():
            return {k: v if k in _NEVER_NAMES else _redacted(v, redact) for k, v in value.items()}
    return value
