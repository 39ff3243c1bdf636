"""Says who a change of seats moves."""

from collections.abc import Sequence

from league.db.models import Event
from league.services.seating.changes import Move
from league.wording import _
from league.wording.events import describe_move

_IN_A_MESSAGE = 12  # it travels in a cookie, which has little room


def described(moves: Sequence[Move], event: Event) -> list[str]:
    names = event.names if moves else {}
    return [describe_move(names.get(move.player, "?"), move.source, move.target) for move in moves]


def in_a_message(moves: Sequence[Move], event: Event) -> str:
    rest = len(moves) - _IN_A_MESSAGE
    more = [_("And %(count)s more.", count=rest)] if rest > 0 else []
    return " ".join(described(moves[:_IN_A_MESSAGE], event) + more)
