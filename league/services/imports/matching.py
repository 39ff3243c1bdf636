"""Which of the club's players a file's names stand for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.db.models import FormerName, Player
from league.names.lookalikes import NearNames
from league.names.spelling import name_key


@dataclass(frozen=True)
class Matches:
    known: dict[str, Player]  # by the name in the file, which may be one that they used to have
    chosen: dict[str, Player]  # near matches that a person has confirmed
    new: list[str]
    near: dict[str, list[Player]]  # for names that are not known

    def club_names(self) -> dict[str, str]:
        """The name that each will go by, by the key of the name in the file."""
        matched = {name_key(name): p.name for name, p in (self.known | self.chosen).items()}
        return matched | {name_key(name): name for name in self.new}


def match_names(session: Session, names: Sequence[str], choices: Mapping[str, int]) -> Matches:
    players = {player.id: player for player in session.scalars(select(Player))}
    by_key = {old.name_key: players[old.player_id] for old in session.scalars(select(FormerName))}
    by_key |= {player.name_key: player for player in players.values()}
    known = {name: by_key[name_key(name)] for name in names if name_key(name) in by_key}
    unknown = [name for name in names if name not in known]
    lookalikes = NearNames({p.id: p.name for p in players.values() if unknown and not p.erased})
    near = {name: [players[player] for player in lookalikes.of(name)] for name in unknown}
    chosen = {name: p for name in unknown for p in near[name] if choices.get(name) == p.id}
    new = [name for name in unknown if name not in chosen]
    return Matches(known, chosen, new, {name: found for name, found in near.items() if found})
