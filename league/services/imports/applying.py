"""Carries a plan out."""

import secrets
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from league.competition.format import Format
from league.competition.points import Scoring
from league.competition.seasons import SeasonRules
from league.db.bulk import insert_rows
from league.db.models import Event, FormerName, Import, Player
from league.games import GAMES, Json
from league.names.spelling import LONGEST_NAME, name_key, tidy
from league.services.championships.teams import label_from_file
from league.services.events.lifecycle import usual_options
from league.services.imports.comparing import Difference
from league.services.imports.planning import Plan
from league.services.imports.seasons import GridSeason
from league.services.imports.writing import USUAL_START, NightWriter
from league.services.lists import entrants
from league.services.lookup import load_event
from league.services.quota import require_within_quota
from league.services.seasons import lifecycle
from league.services.sheets import guard
from league.services.work import Refused, Work
from league.wording import _

_NIGHTS_AT_ONCE = 100

Progress = Callable[[int, int], object]  # told how many nights are done, and out of how many


def apply_import(
    work: Work,
    plan: Plan,
    file_name: str,
    progress: Progress = lambda _done, _total: None,
    reading: Json | None = None,
) -> Import | None:
    """With nothing to do, there is no record. `reading` is remembered for the next such file."""
    if not plan.changes_something:
        return None
    if plan.undecided:
        raise Refused(
            _("This file would replace results that the club has, and nobody has agreed to that.")
        )
    session = work.session
    record = Import(
        file_name=tidy(file_name)[: LONGEST_NAME * 2],
        at=work.now,
        players=len(plan.new_players),
        events=len(plan.nights),
        games=sum(len(night.games) for night in plan.nights),
        reading=reading,
        earlier={str(each.event.id): _before(each) for each in plan.corrected},
    )
    session.add(record)
    session.flush()
    _add_people(work, plan, record)
    for season in plan.seasons:
        _add_season(work, season, record)
    writer = NightWriter(work, record.id)
    record.listed = [writer.ids[name] for name in dict.fromkeys(plan.listed)]
    for start in range(0, len(plan.new_nights), _NIGHTS_AT_ONCE):
        nights = plan.new_nights[start:][:_NIGHTS_AT_ONCE]
        writer.fill(dict(zip(writer.add_events(nights), nights, strict=True)))
        progress(start + len(nights), record.events)
    for done, difference in enumerate(plan.corrected, len(plan.new_nights) + 1):
        guard.allow_change(work, session.get_one(Event, difference.event.id), _("File imported"))
        writer.correct(difference)
        progress(done, record.events)
    corrected = Event.id.in_([difference.event.id for difference in plan.corrected])
    work.record("file_imported", also_changed=corrected, file=record.file_name)
    require_within_quota(session)
    return record


def remembered_readings(session: Session) -> dict[str, Json]:
    """By the signature of their headings. An import that is undone is forgotten."""
    kept = select(Import.reading).where(Import.reading.is_not(None), Import.undone_at.is_(None))
    return {each["signature"]: each for each in session.scalars(kept.order_by(Import.id)) if each}


def _before(difference: Difference) -> dict[str, Any]:
    results = difference.event.results
    points = [(player, str(given)) for player, given in results.given_points.items()]
    moved = {"day": str(difference.event.day), "name": difference.event.name}
    before = {"format": asdict(results.format), "points": points}
    return before | moved if difference.event.day != difference.night.day else before


def _add_people(work: Work, plan: Plan, record: Import) -> None:
    def named(name: str) -> dict[str, Any]:
        return {"name": name, "name_key": name_key(name), "import_id": record.id}

    insert_rows(work.session, Player, list(map(named, plan.new_players)))
    aliases = [named(name) | {"player_id": p.id} for name, p in plan.matches.chosen.items()]
    insert_rows(work.session, FormerName, aliases)
    if plan.event_id and plan.entering:
        entrants.add_entrants(work, plan.event_id, plan.entering, seed=record.id)
        for entrant in load_event(work.session, plan.event_id).entrants:
            if entrant.player.name in plan.entering:
                entrant.import_id = record.id
    if plan.event_id and plan.labels:
        label_from_file(event := load_event(work.session, plan.event_id), plan.labels, record.id)
        work.record("team_changed", event)


def _add_season(work: Work, wanted: GridSeason, record: Import) -> None:
    if season := wanted.extended:
        dates = str(season.first_day), str(season.last_day)
        record.earlier_season = [*record.earlier_season, season.id, *dates]
        season.first_day, season.last_day = wanted.first_day, wanted.last_day
        season.settings_version += 1
        return
    game, first, last = GAMES[wanted.game], wanted.first_day, wanted.last_day
    years = "–".join(map(str, sorted({first.year, last.year})))
    name = (
        wanted.name
        if any(map(str.isalpha, wanted.name))
        else _("Season %(year)s", year=wanted.name or years)
    )
    play = USUAL_START, usual_options(work.session, game.key), Format(), Scoring()
    settings = lifecycle.SeasonSettings(name, game.key, first, last, SeasonRules(), *play)
    lifecycle.create_season(work, settings, secrets.token_urlsafe()).import_id = record.id
