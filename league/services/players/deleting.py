"""Deleting a player who has no games, such as one who came in by a typing mistake."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from league.db.models import (
    AuditEntry,
    Decline,
    Device,
    Entrant,
    KeptApart,
    PastName,
    Player,
    Regular,
    SignUp,
)
from league.services.lists.places import move_all_up
from league.services.lists.roster import events_showing
from league.services.players.personal_data import columns_naming_players
from league.services.work import Refused, Work
from league.wording import _

_GO_WITH_THEM = Decline, Device, Entrant, KeptApart, PastName, Regular, SignUp


def can_delete_player(session: Session, player_id: int) -> bool:
    harmless = [model.__table__ for model in (*_GO_WITH_THEM, AuditEntry)]
    traces = [
        column == player_id for column in columns_naming_players() if column.table not in harmless
    ]
    traces.append((Entrant.player_id == player_id) & Entrant.given_points.is_not(None))
    return not any(session.scalar(select(1).where(trace).limit(1)) for trace in traces)


def delete_player(work: Work, player_id: int) -> None:
    session = work.session
    if (player := session.get(Player, player_id)) is None:
        return
    if not can_delete_player(session, player_id):
        message = _(
            "%(name)s has a seat, a game or points. Merge or erase them instead.", name=player.name
        )
        raise Refused(message)
    work.record("player_deleted", also_changed=events_showing(player_id))
    session.execute(
        update(AuditEntry).where(AuditEntry.player_id == player_id).values(player_id=None)
    )
    for column in columns_naming_players():
        if column.table in [model.__table__ for model in _GO_WITH_THEM]:
            session.execute(delete(column.table).where(column == player_id))
    session.delete(player)
    move_all_up(work)
