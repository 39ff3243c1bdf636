from flask import Blueprint, render_template
from sqlalchemy import select

from league.competition.seasons import Cut, cut_for
from league.db.models import Event, Season
from league.services.championships.finales import finales_of
from league.services.seasons import lifecycle
from league.services.standings.seasons import champions, season_events, table_of
from league.services.work import seasons_of
from league.web.plumbing.access import for_anyone
from league.web.plumbing.cache import cached
from league.web.plumbing.club import club_names
from league.web.plumbing.transactions import read_row, reader
from league.web.widgets.paging import Page

blueprint = Blueprint("seasons", __name__, url_prefix="/seasons")

_SEASONS_A_PAGE = 12
_ROWS_A_PAGE = 40


@blueprint.app_template_global()
def seasons_taking(event: Event) -> list[Season]:
    return seasons_of(reader(), event)


@blueprint.app_template_global()
def seasons_open_to(event: Event) -> list[Season]:
    every = (each for each in lifecycle.all_seasons(reader()) if each.game == event.game)
    return [season for season in every if not season.closed_at or season.takes(event)]


@blueprint.app_template_global()
def has_seasons() -> bool:
    return reader().scalar(select(Season.id).limit(1)) is not None


@blueprint.app_template_global()
def cut_of(season: Season, player: int) -> Cut | None:
    """While it is open, and has a finale."""
    finales = () if season.closed_at else finales_of(reader(), season)
    return cut_for(player, table_of(reader(), season), finales[0][1]) if finales else None


@blueprint.get("")
@for_anyone
@cached
def index() -> str:
    every = lifecycle.all_seasons(reader())
    page = Page.asked_for(len(every), _SEASONS_A_PAGE)
    return render_template(
        "seasons/index.html",
        seasons=[
            (season, champions(reader(), season) if season.closed_at else [])
            for season in page.of(every)
        ],
        page=page,
        names=club_names(),
    )


@blueprint.get("/<int:season_id>")
@for_anyone
@cached
def table(season_id: int) -> str:
    season = read_row(Season, season_id)
    rows = table_of(reader(), season)
    page = Page.asked_for(len(rows), _ROWS_A_PAGE)
    return render_template(
        "seasons/table.html",
        season=season,
        rows=page.of(rows),
        page=page,
        champions=[row.player for row in rows if row.rank == 1] if season.closed_at else [],
        finished=sum(event.finished for event in season_events(reader(), season)),
        names=club_names(),
    )


@blueprint.get("/<int:season_id>/events")
@for_anyone
@cached
def events(season_id: int) -> str:
    season = read_row(Season, season_id)
    every = season_events(reader(), season)
    listed = [e for e in reversed(every) if e.finished] + [e for e in every if not e.finished]
    page = Page.asked_for(len(listed), _ROWS_A_PAGE)
    return render_template(
        "seasons/events.html",
        season=season,
        events=page.of(listed),
        page=page,
        names=club_names(),
    )
