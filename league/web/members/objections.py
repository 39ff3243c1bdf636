"""A player's own games, disputing one of them, and staff's answer."""

from collections.abc import Sequence
from typing import NamedTuple

from flask import Blueprint, flash, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user
from sqlalchemy import select

from league.competition.career import Career, PlayedGame
from league.db.models import Objection, Sheet, Table
from league.games import GAMES
from league.services.lists.roster import player_names
from league.services.lookup import STANDING_OBJECTIONS, load_table
from league.services.sheets import objections
from league.services.standings.history import game_history
from league.web.plumbing.access import for_members, for_staff
from league.web.plumbing.security import next_page
from league.web.plumbing.transactions import attempting, reader
from league.web.widgets.forms import posted_number
from league.web.widgets.paging import Page
from league.wording import _

blueprint = Blueprint("objections", __name__)

_GAMES_A_PAGE = 25


class MyGame(NamedTuple):
    played: PlayedGame
    version: int
    objection: Objection | None


def games_in_the_name_of(player_id: int) -> list[PlayedGame]:
    """The latest recorded first, whatever date they were given."""
    careers = (Career.of(player_id, game_history(reader(), game)) for game in GAMES)
    return sorted((game for each in careers for game in each.games), key=lambda g: -g.table.id)


def with_objections(player_id: int, games: Sequence[PlayedGame]) -> list[MyGame]:
    counting = Sheet.accepted, Sheet.table_id.in_([game.table.id for game in games])
    versions = dict(reader().execute(select(Sheet.table_id, Sheet.version).where(*counting)).all())
    mine = objections.objections_by(reader(), player_id)
    return [MyGame(game, versions[game.table.id], mine.get(game.table.id)) for game in games]


@blueprint.app_template_global()
def open_objections(event_id: int | None = None) -> list[tuple[Objection, Table]]:
    every = objections.open_objections(reader())
    at = ((each, reader().get_one(Table, each.table_id)) for each in every)
    return [
        (each, table)
        for each, table in at
        if event_id in (None, table.round.event_id) and not table.round.is_draft
        if current_user.confined_to in (None, table.round.event.venue_id or -1)
    ]


@blueprint.app_template_global()
def objections_at(table: Table) -> Sequence[Objection]:
    return reader().scalars(STANDING_OBJECTIONS.where(Table.id == table.id)).all()


@blueprint.get("/me/games")
@for_members
def my_games() -> str:
    games = games_in_the_name_of(g.player_id)
    page = Page.asked_for(len(games), _GAMES_A_PAGE)
    shown = with_objections(g.player_id, page.of(games))
    return render_template(
        "members/games.html", games=shown, page=page, names=player_names(reader())
    )


@blueprint.post("/me/games/<int:table_id>/dispute")
@for_members
def dispute(table_id: int) -> ResponseReturnValue:
    with attempting() as work:
        if "undo" in request.form:
            objections.withdraw_objection(work, table_id)
        else:
            objections.object_to(work, table_id, posted_number("version"), request.form["reason"])
            flash(_("Staff will look at that result."))
    return redirect(next_page(url_for(".my_games")))


@blueprint.post("/tables/<int:table_id>/objections/<int:objection_id>")
@for_staff
def overrule(table_id: int, objection_id: int) -> ResponseReturnValue:
    load_table(reader(), table_id)
    with attempting() as work:
        objections.overrule(work, objection_id, overruled="undo" not in request.form)
    return redirect(url_for("results.table", table_id=table_id))
