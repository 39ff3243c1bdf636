"""What the organiser should know about a seating, in words."""

from collections.abc import Iterator
from dataclasses import dataclass

from league.competition.format import Stage
from league.competition.seating import Compromises, compromises
from league.db.models import Round
from league.services.seating.constraints import history_before, limits_of, pairs_apart, pins_of
from league.services.seating.drawing import free_players
from league.wording import _, ngettext


@dataclass(frozen=True)
class Review:
    problems: list[str]  # these keep a draft from being published
    compromises: list[str]
    waiting: list[int]  # ready to play, and without a seat
    meeting_again: set[int]


def review_round(round_: Round) -> Review:
    event = round_.event
    seated = {player for table in round_.tables for player in table.player_ids}
    free = set(free_players(event, round_.number))
    waiting = [player for player in event.names if player in free - seated]
    problems = list(_problems(round_))
    if round_.stage is not Stage.REGULAR:
        return Review(problems, [], waiting, set())
    history = history_before(event, round_.number)
    found = compromises(round_.seating, history, apart=pairs_apart(event))
    again = {player for rematch in found.rematches for player in (rematch.a, rematch.b)}
    notes = [*_wishes_not_met(round_, found), *_rematches(found, event.names)]
    return Review(problems, notes, waiting, set() if found.unavoidable else again)


def _problems(round_: Round) -> Iterator[str]:
    event, limits = round_.event, limits_of(round_.event)
    away = {entrant.player_id for entrant in event.entrants if not entrant.plays(round_.number)}
    if not any(round_.seating):
        yield _("Nobody has a seat yet.")
    for table in round_.tables:
        if not table.is_missing or not table.seats:
            continue
        if not limits.fewest <= len(table.seats) <= limits.most:
            yield _(
                "Table %(table)s is a table of %(count)s, "
                "and the game takes %(fewest)s to %(most)s players.",
                table=table.number,
                count=len(table.seats),
                fewest=limits.fewest,
                most=limits.most,
            )
        for seat in table.seats:
            if seat.player_id in away and not table.has_started:
                name, number = seat.player.name, table.number
                yield _(
                    "%(name)s has a seat at table %(table)s, but is away.", name=name, table=number
                )


def _wishes_not_met(round_: Round, found: Compromises[int]) -> Iterator[str]:
    names, pins = round_.event.names, pins_of(round_.event)
    for a, b in found.together:
        yield _("%(a)s and %(b)s share a table, but should be kept apart.", a=names[a], b=names[b])
    for table in round_.tables:
        for player in table.player_ids:
            if pins.get(player, table.number) != table.number:
                yield _(
                    "%(name)s is pinned to table %(pinned)s, but sits at table %(table)s.",
                    name=names[player],
                    pinned=pins[player],
                    table=table.number,
                )


def _rematches(found: Compromises[int], names: dict[int, str]) -> Iterator[str]:
    if found.unavoidable:
        yield ngettext(
            "There are too few players to avoid every rematch: %(num)s pair meets again.",
            "There are too few players to avoid every rematch: %(num)s pairs meet again.",
            len(found.rematches),
        )
        return
    for rematch in found.rematches:
        a, b = names[rematch.a], names[rematch.b]
        if rematch.times == 2:
            yield _("%(a)s and %(b)s meet again.", a=a, b=b)
        else:
            yield _("%(a)s and %(b)s will have met %(times)s times.", a=a, b=b, times=rematch.times)
