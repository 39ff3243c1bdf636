"""Erasing a person on request. Their games stay, so nobody else's results or ratings move."""

from collections import defaultdict
from itertools import count
from typing import Any

from sqlalchemy import select, true
from sqlalchemy.orm import Session

from league.db.models import (
    Entrant,
    Player,
)
from league.names.redaction import Redaction
from league.names.spelling import name_key, words_of
from league.services.lookup import found
from league.services.personal_data import Erasing
from league.services.players.holdings import HOLDINGS
from league.services.players.roster import former_names, player_names
from league.services.work import Work
from league.wording import _

_SHORTEST_PART = 3
_NEVER_NAMES = ("result", "attendance", "role", "stage", "points", "time_zone")  # keys, in JSON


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

    def redacted(event_id: int | None, value: Any) -> Any:
        return _redacted(value, in_event.get(event_id, anywhere))

    for holding in HOLDINGS:
        for field in holding.typed_text:
            holding.rewrite(session, field, redacted)
        if holding.on_erasing:
            holding.on_erasing(session, Erasing(player_id, lambda name: anywhere(name) == ghost))
    player.name, player.name_key, player.erased = ghost, name_key(ghost), True
    work.record("player_erased", also_changed=true(), player=player_id)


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


def _redacted(value: Any, redact: Redaction) -> Any:
    match value:
        case str():
            return redact(value)
        case list():
            return [_redacted(each, redact) for each in value]
        case dict():
            return {k: v if k in _NEVER_NAMES else _redacted(v, redact) for k, v in value.items()}
    return value
