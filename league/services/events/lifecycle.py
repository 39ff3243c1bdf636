"""An event's life: created, set up, finished and reopened."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from datetime import date, datetime, time
from typing import Any, TypeVar

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from league.competition.format import (
    FINAL_STAGES,
    ONE_GAME,
    EventKind,
    Finals,
    Format,
    Stage,
    fits_the_stages,
)
from league.competition.points import ANY_SIZE, Scoring, System
from league.db.columns import new_token
from league.db.models import Entrant, Event, Series
from league.games import GAMES, Json
from league.services.championships.finales import fill_after
from league.services.club import venues
from league.services.lists.places import move_up
from league.services.lookup import events_in_room, load_event, open_event, other_games, the_club
from league.services.outbox.of_a_night import Plans, tell_called_off, tell_moved, tell_results
from league.services.room.availability import join_room
from league.services.seating.rounds import require_results
from league.services.work import (
    LONGEST_NOTE,
    KeyUsed,
    Refused,
    Work,
    bounded,
    checked_name,
    require_open_season,
    require_own_venue,
    require_same_settings,
    seasons_of,
)
from league.wording import _
from league.wording.sheets import WORDS

_Settings = TypeVar("_Settings")

MOST_ROUNDS = 30
_NOT_FOR_HOSTS = {"venue", "in_season", "rated"}
_NOT_CASUAL = Event.kind != EventKind.CASUAL
_IS_SHOWN = _NOT_CASUAL | Event.finished_at.is_not(None)  # a friendly game, once it counts


@dataclass(frozen=True)
class Settings:
    name: str
    game: str
    day: date
    starts: time
    options: Json
    format: Format
    scoring: Scoring
    rated: bool = True
    in_season: bool = True
    venue: str | None = None  # its name
    welcome: str | None = None
    capacity: int | None = None
    closes_at: datetime | None = None

    def tidied(self, session: Session) -> "Settings":
        return replace(
            self,
            name=checked_name(self.name),
            options=dict(self.options),
            venue=venues.known_as(session, self.venue),
            welcome=bounded(self.welcome or "", LONGEST_NOTE) or None,
        )

    @classmethod
    def of(cls, event: Event) -> "Settings":
        values = {field.name: getattr(event, field.name) for field in fields(cls)}
        return replace(cls(**values), venue=event.venue.name if event.venue else None)

    @classmethod
    def of_a_night(cls, series: Series, day: date) -> "Settings":
        play = series.starts, series.options, series.format, series.scoring
        venue = series.venue.name if series.venue else None
        more: dict[str, Any] = {"welcome": series.welcome, "capacity": series.capacity}
        return cls(series.name_for(day), series.game, day, *play, venue=venue, **more)

    def changed_from(self, other: "Settings") -> set[str]:
        return set(changes_between(other, self))


def changes_between(old: Any, new: Any) -> dict[str, Any]:
    """Of two settings. The format's fields count one by one, as `format.rounds`."""

    def flat(settings: Any) -> dict[str, Any]:
        values = dict(vars(settings))
        return values | {f"format.{name}": v for name, v in vars(values.pop("format")).items()}

    before = flat(old)
    return {name: value for name, value in flat(new).items() if value != before[name]}


def with_changes(settings: _Settings, changes: Mapping[str, Any]) -> _Settings:
    """Passes over those that it has no field for."""
    inner = {name.partition(".")[2]: value for name, value in changes.items() if "." in name}
    own = {name: value for name, value in changes.items() if name in vars(settings)}
    return type(settings)(
        **vars(settings) | own | {"format": replace(vars(settings)["format"], **inner)}
    )


def count_events(session: Session) -> int:
    return session.scalar(select(func.count(Event.id)).where(_IS_SHOWN)) or 0


def count_unfinished(session: Session) -> int:
    return (
        session.scalar(select(func.count(Event.id)).where(_NOT_CASUAL, Event.finished_at.is_(None)))
        or 0
    )


def list_events(
    session: Session, limit: int, offset: int = 0, *, nights_only: bool = False
) -> Sequence[tuple[Event, int]]:
    """Each with its number of players: unfinished ones first, then the latest."""
    players = select(func.count()).where(Entrant.event_id == Event.id).scalar_subquery()
    order = Event.finished_at.is_not(None), Event.day.desc(), Event.starts.desc(), Event.id.desc()
    page = (
        select(Event.id)
        .where(_NOT_CASUAL if nights_only else _IS_SHOWN)
        .order_by(*order)
        .limit(limit)
        .offset(offset)
    )
    rows = session.execute(select(Event, players).where(Event.id.in_(page)).order_by(*order))
    return [(event, count) for event, count in rows]


def last_night(session: Session) -> Event | None:
    """The latest finished event that was more than a lone game."""
    finished = select(Event).where(Event.finished_at.is_not(None), Event.kind.not_in(ONE_GAME))
    order = Event.day.desc(), Event.starts.desc(), Event.id.desc()
    return session.scalar(finished.order_by(*order).limit(1))


def latest_event(session: Session, game: str | None = None) -> Event | None:
    """The one set up here last, whose settings are the best guess for the next."""
    latest = select(Event).where(Event.kind == EventKind.PLANNED).order_by(Event.id.desc()).limit(1)
    return session.scalar(latest.where(Event.game == game) if game else latest)


def usual_options(session: Session, game: str) -> Json:
    """The club's latest. They are empty while it has yet to say which box it has."""
    if latest := latest_event(session, game):
        return latest.options
    return {} if GAMES[game].has_boxes else GAMES[game].default_options


def create_event(
    work: Work,
    settings: Settings,
    request_key: str,
    kind: EventKind = EventKind.PLANNED,
    series: Series | None = None,
) -> Event:
    if event := work.session.scalar(select(Event).where(Event.request_key == request_key)):
        if Settings.of(event) != settings.tidied(work.session):
            raise already_created(event.name)
        return event
    event = Event(request_key=request_key, kind=kind)
    _apply(work, settings, event)
    if series:
        event.series, event.series_day, event.planned_finals = (
            series,
            event.day,
            event.format.finals,
        )
    work.session.add(event)
    _spare_closed_seasons(work, event)
    work.record("event_created", event)
    return event


def already_created(name: str) -> KeyUsed:
    message = _(
        "This form has already created “%(name)s”, with other values, and nothing was changed. "
        "Change them there, or send this form again to create a second one.",
        name=name,
    )
    return KeyUsed(message)


def change_settings(work: Work, event_id: int, settings: Settings, based_on: int) -> None:
    """By hand. Its series then leaves alone whatever was changed."""
    event = open_event(work.session, event_id)
    if not (changed := settings.tidied(work.session).changed_from(Settings.of(event))):
        return
    require_same_settings(event, based_on)
    recounts = "day" in changed and event.rounds  # its seasons go by its day
    if work.confined_to is not None and (changed & _NOT_FOR_HOSTS or recounts):
        raise Refused(_("Only an organiser can change a night’s venue, or what it counts for."))
    if event.series:
        edited = {*(event.edited or ()), *changed}
        event.edited = sorted(
            edited
            & settings.changed_from(
                Settings.of_a_night(event.series, event.series_day or event.day)
            )
        )
        if settings.name == event.series.name_for(event.day):
            settings = replace(settings, name=event.series.name_for(settings.day))
    if settings.format.finals is not event.format.finals:
        event.planned_finals = None
    put_settings(work, event, settings)


def put_settings(work: Work, event: Event, settings: Settings) -> None:
    if settings.tidied(work.session).venue != Settings.of(event).venue and other_games(event):
        raise Refused(_("It shares its room. Stop that before changing its venue."))
    if settings.game != event.game and (event.draft or _has_history(event)):
        raise Refused(_("The game cannot change once a round has been seated."))
    if settings.game == event.game and settings.options != event.options:
        _check_against_tables(settings.options, event)
    _check_against_rounds(settings.format, event)
    if settings.format != event.format:
        event.next_step_at = None  # any break starts afresh
    if settings.format.round_minutes != event.format.round_minutes:
        for round_ in event.rounds:
            round_.clock_minutes = None
    if event.timetable and (moved := settings.day - event.day):
        zone = the_club(work.session).zone  # each keeps its time of day
        event.timetable = {key: at.astimezone(zone) + moved for key, at in event.timetable.items()}
        event.next_step_at = None
    if settings.format.only_present != event.format.only_present:
        event.only_present = settings.format.only_present or None
    if settings.format.is_open_play and not event.format.is_open_play:
        for table in (table for round_ in event.rounds[:-1] for table in round_.tables):
            table.vacated = True
    event.paused &= event.format.runs_itself
    plans = Plans.of(work, event)
    _apply(work, settings, event)
    tell_moved(work, event, plans)
    move_up(work, event)
    event.settings_version += 1
    work.record("settings_changed", event)


def plan_rounds(work: Work, event_id: int, rounds: int) -> None:
    """Adds a round to the plan, or drops one that has not been played."""
    change_format(work, event_id, rounds=rounds)


def change_format(work: Work, event_id: int, **changes: Any) -> None:
    event = open_event(work.session, event_id)
    settings = replace(Settings.of(event), format=replace(event.format, **changes))
    change_settings(work, event_id, settings, event.settings_version)


def finish_event(work: Work, event_id: int, *, despite_missing: bool = False) -> None:
    event = load_event(work.session, event_id)
    if event.finished_at:
        return
    if not event.rounds and all(entrant.given_points is None for entrant in event.entrants):
        raise Refused(_("No round has been played yet."))
    if not despite_missing:
        require_results(event)
    event.finished_at, event.next_step_at, event.notice = work.now, None, None
    if not other_games(event):  # the room's links end with its last game, and for good
        for each in events_in_room(event):
            each.room_token = new_token()
    work.record("event_finished", event)
    tell_results(work, event)
    fill_after(work, event)


def reopen_event(work: Work, event_id: int) -> None:
    event = load_event(work.session, event_id)
    if event.finished_at:
        event.finished_at = None
        event.paused = event.format.runs_itself  # or the director would finish it again
        if other_games(event):
            join_room(event)
        work.record("event_reopened", event)


def can_delete(event: Event) -> bool:
    return not _has_history(event)


def delete_event(work: Work, event_id: int, *, quietly: bool = False) -> None:
    """For one that is called off, or was created by mistake. Its series skips that date."""
    if work.session.get(Event, event_id) is None:
        return
    event = load_event(work.session, event_id)
    if not can_delete(event):
        raise Refused(_("An event with a published round or a scoresheet cannot be deleted."))
    require_open_season(work.session, event)
    require_own_venue(work, event.venue_id)
    if not quietly:
        tell_called_off(work, event)
    if event.series and event.series_day:
        event.series.skipped = [*event.series.skipped, event.series_day.isoformat()]
    work.session.delete(event)
    work.record("event_deleted", deleted=event_id, name=event.name)


def _has_history(event: Event) -> bool:
    return bool(event.rounds) or any(t.sheets for r in event.all_rounds for t in r.tables)


def _check_against_tables(options: Json, event: Event) -> None:
    """A wrong box can be put right, as long as that changes no result."""
    game = GAMES[event.game]
    most = game.seat_limits(options).most
    for table in (table for round_ in event.rounds for table in round_.tables):
        if len(table.seats) > most and table.voided_for is None:
            message = _("%(table)s has more players than those options allow.", table=table.title)
            raise Refused(message)
    for table in (table for round_ in event.all_rounds for table in round_.tables):
        if (sheet := table.accepted) and sheet.checked:
            verdict = game.judge({**sheet.content, "options": options})
            if not verdict.finished or game.results(verdict) != game.results(
                game.judge_accepted(sheet.content)
            ):
                message = _(
                    "Those options would change the result of %(table)s. Withdraw it first, "
                    "and hand it in again afterwards.",
                    table=table.title,
                )
                raise Refused(message)


def _check_against_rounds(format_: Format, event: Event) -> None:
    stages = [round_.stage for round_ in (*event.rounds, event.draft) if round_]
    regular = stages.count(Stage.REGULAR)
    if not format_.is_open_play and format_.rounds < regular:
        message = _("Round %(number)s is already seated. Discard it first.", number=regular)
        raise Refused(message)
    if regular < len(stages) and (
        format_.finals is not event.format.finals
        or format_.rounds > event.format.rounds
        or (format_.tiers[:-1] != event.format.tiers[:-1] and (format_.cut or event.format.cut))
        or format_.final_games < min(stages.count(Stage.FINAL), event.format.final_games)
    ):
        raise Refused(_("The finals are already seated. Discard them first."))


def _apply(work: Work, settings: Settings, event: Event) -> None:
    check_play(settings.game, settings.options, settings.format, settings.scoring)
    values = vars(settings.tidied(work.session))
    for name, value in (values | {"venue": venues.find_or_add(work, values["venue"])}).items():
        setattr(event, name, value)


def _spare_closed_seasons(work: Work, event: Event) -> None:
    """A month's cup that is over must not stop a night that has something else to count for."""
    work.session.flush()
    seasons = seasons_of(work.session, event)
    if event.series or event.kind.is_casual or not all(each.closed_at for each in seasons):
        for season in (each for each in seasons if each.closed_at):
            season.missed = [*(season.missed or ()), event.id]


def check_play(key: str, options: Json, format_: Format, scoring: Scoring) -> None:
    game = GAMES[key]
    fewest, most, _comfortable = game.seat_limits(options)
    if fault := game.judge(game.sheet(options, fewest, [], time_called=False)).fault:
        raise Refused(WORDS[key].explain(fault))
    sizes = [format_.table_size] + [format_.final_size] * (format_.finals is not Finals.NONE)
    if not all(fewest <= size <= most for size in sizes):
        message = _("A table seats %(fewest)s to %(most)s players.", fewest=fewest, most=most)
        raise Refused(message)
    if format_.finals is Finals.SEMIS and format_.cut:
        _check_cut(format_.cut, format_.final_size, fewest)
    if not 1 <= format_.rounds <= MOST_ROUNDS:
        raise Refused(_("An event has 1 to %(most)s rounds.", most=MOST_ROUNDS))
    if scoring.system is System.LIST and ANY_SIZE not in scoring.lists:
        for size in range(fewest, most + 1):
            if size not in scoring.lists:
                raise Refused(_("The points for a table of %(size)s are missing.", size=size))


def _check_cut(cut: int, size: int, fewest_at_a_table: int) -> None:
    if cut < (least := max(2 * fewest_at_a_table, size + 1)):
        message = _(
            "Semi-finals need at least %(least)s qualifiers. For fewer, choose a final table.",
            least=least,
        )
        raise Refused(message)
    if not fits_the_stages(cut, size):
        message = _(
            "That takes more than %(most)s stages. Choose a smaller cut, or larger tables.",
            most=len(FINAL_STAGES),
        )
        raise Refused(message)
