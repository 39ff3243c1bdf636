"""An event's rounds, seating and scoring, in words."""

from collections.abc import Iterable
from datetime import date, time

from league.competition.format import Finals, Format, Method, Stage, Tier
from league.competition.kinds import minutes_of
from league.competition.points import Criterion
from league.competition.recurrence import Rhythm, week_of_month
from league.competition.seating import SeatingError
from league.competition.timetable import Slot
from league.wording import formats
from league.wording.language import N_, Nn_, _, ngettext

METHODS = {
    Method.SWISS: N_("Swiss"),
    Method.ROTATION: N_("Rotation"),
    Method.RANDOM: N_("Random tables"),
    Method.BY_HAND: N_("Seated by hand"),
    Method.OPEN_PLAY: N_("Open play"),
}
CRITERIA = {
    Criterion.POINTS: N_("Points"),
    Criterion.WINS: N_("Games won"),
    Criterion.STRENGTH: N_("Opponents’ strength"),
    Criterion.HEAD_TO_HEAD: N_("Head to head"),
}
_STAGES = {
    Stage.SIXTEENTH: N_("Sixteenth-finals"),
    Stage.EIGHTH: N_("Eighth-finals"),
    Stage.QUARTER: N_("Quarter-finals"),
    Stage.SEMI: N_("Semi-finals"),
    Stage.FINAL: N_("Final"),
}
_FINALS = {
    Finals.NONE: N_("%(method)s, no final"),
    Finals.FINAL: N_("%(method)s, then a final"),
    Finals.SEMIS: N_("%(method)s, then semi-finals and a final"),
}
_ROUNDS = {
    Method.SWISS: Nn_(
        "%(num)s round at tables matched by score", "%(num)s rounds at tables matched by score"
    ),
    Method.ROTATION: Nn_("%(num)s round with new opponents", "%(num)s rounds with new opponents"),
    Method.RANDOM: Nn_("%(num)s round at random tables", "%(num)s rounds at random tables"),
    Method.BY_HAND: Nn_("%(num)s round that you seat", "%(num)s rounds that you seat"),
}
_COURSES = {
    Finals.NONE: N_("%(rounds)s, in about %(length)s."),
    Finals.FINAL: N_("%(rounds)s, then a final for the best %(best)s, in about %(length)s."),
    Finals.SEMIS: N_("%(rounds)s, then semi-finals and a final, in about %(length)s."),
}
_RHYTHMS = {
    Rhythm.WEEKLY: N_("Every %(weekday)s"),
    Rhythm.FORTNIGHTLY: N_("Every other %(weekday)s"),
    Rhythm.THREE_WEEKLY: N_("Every third %(weekday)s"),
    Rhythm.FOUR_WEEKLY: N_("Every fourth %(weekday)s"),
}
_SEATING_ERRORS = {
    "too_few_players": N_("A table needs at least %(fewest)s players. Ready to play: %(players)s."),
    "table_count": N_(
        "The number of tables is set to %(tables)s, but %(players)s players need "
        "from %(least)s to %(most)s. Change it in the event’s settings."
    ),
}


def round_title(stage: Stage, number: int, game_of_final: int | None = None) -> str:
    if game_of_final:
        return _("Final, game %(number)s", number=game_of_final)
    return _("Round %(number)s", number=number) if stage == Stage.REGULAR else _(_STAGES[stage])


def slot_title(format_: Format, slot: Slot) -> str:
    several = slot.stage is Stage.FINAL and format_.final_games > 1
    return round_title(slot.stage, slot.nth, slot.nth if several else None)


def describe_tier(format_: Format, tier: Tier) -> str:
    players = ngettext("%(num)s player", "%(num)s players", tier.players)
    if tier.stage is Stage.FINAL:
        return f"{players} · {ngettext('%(num)s game', '%(num)s games', format_.final_games)}"
    return f"{players} · {ngettext('%(num)s table', '%(num)s tables', tier.tables)}"


def table_title(
    stage: Stage, round_number: int, number: int, game_of_final: int | None = None
) -> str:
    round_ = round_title(stage, round_number, game_of_final)
    return _("%(round)s, table %(table)s", round=round_, table=number)


def describe_format(format_: Format) -> str:
    method = _(METHODS[format_.method])
    if format_.finals is Finals.SEMIS and format_.cut:
        return _("%(method)s, then a top %(cut)s", method=method, cut=format_.cut)
    return _(_FINALS[format_.finals], method=method)


def foretell(format_: Format) -> str:
    """What will happen, and about how long it will take."""
    if format_.is_open_play:
        return _("Whoever is free sits down to a new game, until you call the last ones.")
    hours, minutes = divmod(minutes_of(format_), 60)
    padded = f"{minutes:02}"
    length = (
        _("%(hours)s h %(minutes)s", hours=hours, minutes=padded)
        if hours
        else _("%(minutes)s minutes", minutes=minutes)
    )
    rounds = ngettext(*_ROUNDS[format_.method], format_.rounds)
    return _(_COURSES[format_.finals], rounds=rounds, best=format_.final_size, length=length)


def describe_rhythm(rhythm: Rhythm, first: date) -> str:
    weekday, week = formats.day(first, "EEEE"), week_of_month(rhythm, first)
    if rhythm in _RHYTHMS:
        return _(_RHYTHMS[rhythm], weekday=weekday)
    if week < 0:
        return _("The last %(weekday)s of each month", weekday=weekday)
    return _("The %(nth)s %(weekday)s of each month", nth=formats.ordinal(week), weekday=weekday)


def explain_seating_error(error: SeatingError) -> str:
    return _(_SEATING_ERRORS[error.code], **error.facts)


def describe_move(name: str, source: int | None, target: int | None) -> str:
    if source is None:
        return _("%(name)s joins table %(target)s.", name=name, target=target)
    if target is None:
        return _("%(name)s gives up their seat at table %(source)s.", name=name, source=source)
    return _(
        "%(name)s moves from table %(source)s to table %(target)s.",
        name=name,
        source=source,
        target=target,
    )


def describe_places(taken: int, capacity: int | None) -> str:
    if capacity:
        return _("%(taken)s of %(capacity)s places taken", taken=taken, capacity=capacity)
    return ngettext("%(num)s is coming", "%(num)s are coming", taken) if taken else ""


def describe_difference(round_: str, entering: Iterable[str], leaving: Iterable[str]) -> str:
    return _(
        "%(round)s: with the results as they now stand, "
        "%(entering)s would have qualified in place of %(leaving)s.",
        round=round_,
        entering=formats.listed(entering),
        leaving=formats.listed(leaving),
    )


def season_is_closed(name: str) -> str:
    return _(
        "This would change the season “%(season)s”, which is closed. Reopen it first.", season=name
    )


def when_and_where(day: date, starts: time, venue: str | None) -> str:
    when = f"{formats.day(day, 'EEEE d MMMM')}, {formats.hour(starts)}"
    return f"{when} · {venue}" if venue else when
