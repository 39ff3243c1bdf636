"""What the organiser should know about a seating, in words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from league.competition.format import Stage
from league.competition.seating import (
    Compromises,
    SeatingError,
    compromises,
    forced_rematches,
    suited_size,
    table_sizes,
)
from league.db.models import Event, Round
from league.services.seating.availability import absentees, free_players, present_for
from league.services.seating.constraints import (
    history_before,
    limits_of,
    pairs_apart,
    pins_of,
    table_size_for,
    teams_of,
)
from league.services.seating.seats import still_playing
from league.wording import _, formats, ngettext


@dataclass(frozen=True)
class Review:
    problems: list[str]  # these keep a draft from being published
    compromises: list[str]
    waiting: list[int]  # ready to play, and without a seat
    meeting_again: set[int]


def faults_of(round_: Round) -> Review:
    """Without the compromises, which take the earlier rounds to find."""
    return Review(list(problems_of(round_)), [], waiting_for_a_seat(round_), set())


def review_round(round_: Round) -> Review:
    event, faults = round_.event, faults_of(round_)
    if round_.stage is not Stage.REGULAR:
        return faults
    history = history_before(event, round_.number)
    found = compromises(round_.seating, history, apart=pairs_apart(event))
    again = {player for rematch in found.rematches for player in (rematch.a, rematch.b)}
    notes = [*_wishes_not_met(round_, found), *_rematches(round_, found)]
    return replace(faults, compromises=notes, meeting_again=set() if found.unavoidable else again)


def waiting_for_a_seat(round_: Round) -> list[int]:
    event = round_.event
    seated = {player for table in round_.tables for player in table.player_ids}
    unseated = set(free_players(event, round_.number)) - seated
    return [player for player in event.names if player in unseated] if unseated else []


def away_from(round_: Round) -> set[int]:
    """Once people have sat down, not having checked in is no sign of being away."""
    event = round_.event
    if round_.was_seen:
        return {entrant.player_id for entrant in event.entrants if entrant.is_gone}
    if round_.stage is Stage.REGULAR:
        return set(event.names) - present_for(event, round_.number)
    return set(absentees(event))


def cost_of_size(event: Event, players: int) -> str | None:
    """What the chosen size or number of tables will cost, if smaller tables would do better."""
    format_, limits = event.format, limits_of(event)
    if not format_.avoids_rematches:
        return None
    try:
        size = table_size_for(event, players)
        sizes = table_sizes(players, table_size=size, limits=limits, tables=format_.tables)
    except SeatingError:
        return None
    best = suited_size(players, format_.rounds, usual=max(sizes), limits=limits)
    better = table_sizes(players, table_size=best, limits=limits)
    cost, least = (forced_rematches(each, format_.rounds) for each in (sizes, better))
    if cost <= least:
        return None
    return _(
        "With %(players)s players at %(tables)s tables, expect about %(cost)s rematches in "
        "%(rounds)s rounds. With tables of %(size)s, that falls to about %(least)s.",
        players=players,
        tables=len(sizes),
        cost=cost,
        rounds=format_.rounds,
        size=best,
        least=least,
    )


def problems_of(round_: Round) -> Iterator[str]:
    event, limits = round_.event, limits_of(round_.event)
    away = set() if round_.was_seen else away_from(round_)  # if seen, they may have played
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
        if round_.is_draft and not table.was_played:
            yield from still_playing(event, table.player_ids, round_.number, round_.stage)
        for seat in table.seats:
            if seat.player_id in away:
                name, number = seat.player.name, table.number
                yield _(
                    "%(name)s has a seat at table %(table)s, but is away.", name=name, table=number
                )


def _wishes_not_met(round_: Round, found: Compromises[int]) -> Iterator[str]:
    names, pins = round_.event.names, pins_of(round_.event)
    named = [{pair.player_id, pair.other_id} for pair in round_.event.kept_apart]
    teams = teams_of(round_.event)
    for a, b in (pair for pair in found.together if set(pair) in named):
        yield _("%(a)s and %(b)s share a table, but should be kept apart.", a=names[a], b=names[b])
    for table in round_.tables:
        for team, members in teams.items():
            if len(together := [names[p] for p in table.player_ids if p in members]) > 1:
                yield _(
                    "Table %(table)s has teammates: %(names)s (%(team)s).",
                    table=table.number,
                    names=formats.listed(together),
                    team=team,
                )
        for player in table.player_ids:
            if pins.get(player, table.number) != table.number:
                yield _(
                    "%(name)s is pinned to table %(pinned)s, but sits at table %(table)s.",
                    name=names[player],
                    pinned=pins[player],
                    table=table.number,
                )


def _rematches(round_: Round, found: Compromises[int]) -> Iterator[str]:
    names = round_.event.names
    if round_.number == 1 and (cost := cost_of_size(round_.event, sum(map(len, round_.seating)))):
        yield cost
    if found.unavoidable:
        yield ngettext(
            "Too few tables of this size to avoid every rematch: %(num)s pair meets again.",
            "Too few tables of this size to avoid every rematch: %(num)s pairs meet again.",
            len(found.rematches),
        )
        return
    for rematch in found.rematches:
        a, b = names[rematch.a], names[rematch.b]
        if rematch.times == 2:
            yield _("%(a)s and %(b)s meet again.", a=a, b=b)
        else:
            yield _("%(a)s and %(b)s will have met %(times)s times.", a=a, b=b, times=rematch.times)
