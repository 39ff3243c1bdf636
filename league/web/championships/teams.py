"""Teams and categories: their standings, and saying who is in which."""

from collections import defaultdict
from dataclasses import replace

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from league.competition.teams import side_prizes, team_standings
from league.db.models import Entrant, Event
from league.exchange.records import Labels
from league.names.pasted import split_categories
from league.names.spelling import LONGEST_NAME
from league.services.championships import teams
from league.services.lookup import found
from league.services.members import sign_ups
from league.services.ratings.history import recorded_results
from league.web.events.entrant_forms import TeamForm
from league.web.events.entrants import announce, player
from league.web.plumbing.access import for_anyone, for_members, for_organisers
from league.web.plumbing.cache import cached
from league.web.plumbing.chance import new_seed
from league.web.plumbing.security import next_page
from league.web.plumbing.transactions import attempting, reader
from league.web.widgets.forms import status_of_form_page
from league.wording import _

blueprint = Blueprint("teams", __name__, url_prefix="/events/<int:event_id>")
blueprint.add_app_template_global(team_standings)
blueprint.add_app_template_global(side_prizes)


@blueprint.get("/teams")
@for_anyone
@cached
def table(event_id: int) -> str:
    event = found(reader().get(Event, event_id))
    results = recorded_results(reader(), event)
    return render_template(
        "championships/teams.html", event=event, results=results, names=event.names
    )


@blueprint.route("/teams/members", methods=["GET", "POST"])
@for_organisers
def manage(event_id: int) -> ResponseReturnValue:
    if request.method == "POST":
        with attempting() as work:
            text, as_categories = request.form["groups"], "as_categories" in request.form
            added = teams.paste(work, event_id, text, as_categories=as_categories, seed=new_seed())
            flash(_("Saved."))
            if added.known or added.new:
                announce(replace(added, already_in=[]))
            return redirect(request.path)
    event = found(reader().get(Event, event_id))
    by_team, by_category = (
        defaultdict[str, list[Entrant]](list),
        defaultdict[str, list[Entrant]](list),
    )
    for entrant in sorted(event.entrants, key=lambda each: each.player.name_key):
        by_team[entrant.team or ""].append(entrant)
        for category in split_categories(entrant.categories):
            by_category[category].append(entrant)
    page = render_template(
        "championships/groups.html",
        event=event,
        without_team=by_team.pop("", []),
        teams=by_team,
        categories=by_category,
    )
    return page, status_of_form_page()


@blueprint.post("/teams/rename")
@for_organisers
def rename(event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        old, new = request.form["old"][:LONGEST_NAME], request.form["new"]
        teams.rename(work, event_id, old, new, as_categories="as_categories" in request.form)
    return redirect(url_for(".manage", event_id=event_id))


@blueprint.post("/players/<int:player_id>/team")
@for_organisers
def label(event_id: int, player_id: int) -> ResponseReturnValue:
    form = TeamForm(request.form, prefix="team")
    with attempting() as work:
        teams.label(
            work, event_id, player_id, Labels(form.team.data or "", form.categories.data or "")
        )
        flash(_("Saved."))
        return redirect(url_for("entrants.player", event_id=event_id, player_id=player_id))
    return player(event_id, player_id, team=form)


@blueprint.post("/my-team")
@for_members
def mine(event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        sign_ups.give_team(work, event_id, session["device"], request.form["team"])
        flash(_("Saved."))
    return redirect(next_page(url_for("events.overview", event_id=event_id)))
