"""A game's Elo ratings, replayed from its accepted sheets in the order that they were played."""

from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.competition.ratings import PROVISIONAL_BELOW, Elo
from league.db.models import Event, Placing, Player, Round, RoundState, Sheet, Table
from league.services.work import revision
from skull_engine.verdict import places_by


@dataclass(frozen=True)
class Ratings:
    elo: Elo[int]
    changes: dict[int, dict[int, float]]  # by table id, then by player id


class Rung(NamedTuple):
    rank: int
    player: Player
    rating: float
    games: int
    provisional: bool


_latest: dict[str, tuple[str | None, Ratings]] = {}


def game_ratings(session: Session, game: str) -> Ratings:
    """Replays only when the game's revision has changed since the last call."""
    token, known = revision(session, game), _latest.get(game)
    if known is None or known[0] != token:
        known = _latest[game] = token, replay_ratings(session, game)
    return known[1]


def replay_ratings(session: Session, game: str) -> Ratings:
    rows = session.execute(
        select(Table.id, Placing.player_id, Placing.place)
        .select_from(Event)
        .join(Round)
        .join(Table)
        .join(Sheet)
        .join(Placing)
        .where(Event.game == game, Round.state == RoundState.PUBLISHED)
        .where(Table.voided_for.is_(None), Sheet.accepted)
        .order_by(Event.day, Event.starts, Event.id, Round.number, Table.number, Placing.seat)
    )
    elo: Elo[int] = Elo()
    changes = {
        table_id: elo.record({player: place for _, player, place in placings})
        for table_id, placings in groupby(rows, itemgetter(0))
    }
    return Ratings(elo, changes)


def ladder(session: Session, game: str) -> list[Rung]:
    """Everyone who has played the game, highest first."""
    elo = game_ratings(session, game).elo
    rated = [player for player in session.scalars(select(Player)) if elo.games(player.id)]
    rated.sort(key=lambda player: (-round(elo.rating(player.id), 6), player.name_key))
    ranks = places_by([round(elo.rating(player.id), 6) for player in rated])
    return [
        Rung(rank, p, elo.rating(p.id), elo.games(p.id), elo.games(p.id) < PROVISIONAL_BELOW)
        for rank, p in zip(ranks, rated, strict=True)
    ]
