"""The names that a browser is offered."""

from collections.abc import Collection
from dataclasses import dataclass

from league.db.models import Member, Player
from league.services.members.names import held_from
from league.services.players.roster import all_players
from league.web.plumbing.access import my_member
from league.web.plumbing.device import this_browser
from league.web.plumbing.transactions import reader


@dataclass(frozen=True)
class NameChoice:
    mine: Member | None
    expected: list[Player]
    others: list[Player]
    held: list[Player]  # by other browsers

    @classmethod
    def of(
        cls, expected: Collection[int | None] = (), taken: Collection[int | None] = ()
    ) -> "NameChoice":
        mine, held = my_member(), held_from(reader(), this_browser()).union(taken)
        players = [player for player in all_players(reader()) if not player.guest]
        free = [player for player in players if player.id not in held]
        return cls(
            mine,
            [player for player in free if player.id in expected],
            [player for player in free if player.id not in expected],
            [player for player in players if player.id in held],
        )
