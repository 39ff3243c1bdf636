from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from league.competition.format import Stage
from league.services import events, rounds
from league.services.drawing import free_players
from league.services.finals import line_up_difference
from league.services.lookup import load_event
from league.services.review import review_round
from league.services.tables import limits_of
from league.web.access import for_organisers, for_staff
from league.web.forms import posted_number, whole_number
from league.web.transactions import attempting, reader
from league.wording import _

blueprint = Blueprint("desk", __name__, url_prefix="/events/<int:event_id>")


@blueprint.get("/desk")
@for_staff
def desk(event_id: int) -> str:
    event = load_event(reader(), event_id)
    latest = event.rounds[-1] if event.rounds else None
    under_way = latest and not event.finished_at and any(t.is_missing for t in latest.tables)
    return render_template(
        "desk/desk.html",
        event=event,
        names=event.names,
        latest=latest,
        review=review_round(latest) if latest and under_way else None,
        stage=rounds.next_stage(event),
        final_stage=rounds.next_final_stage(event),
        free=free_players(event),
        fewest=limits_of(event).fewest,
        only_regular=all(round_.stage is Stage.REGULAR for round_ in event.rounds),
        differences=[(r, change) for r in event.rounds if (change := line_up_difference(r))],
    )


@blueprint.get("/go")
@for_staff
def go_to_table(event_id: int) -> ResponseReturnValue:
    """The latest table with that number that still needs a result, or else the latest at all."""
    event, typed = load_event(reader(), event_id), request.args.get("table", "")
    latest_first = [table for round_ in reversed(event.rounds) for table in round_.tables]
    for table in sorted(latest_first, key=lambda table: not table.is_missing):
        if table.number == whole_number(typed):
            return redirect(url_for("entry.sheet", table_id=table.id))
    flash(_("There is no table “%(table)s”.", table=typed[:20]), "error")
    return redirect(url_for(".desk", event_id=event_id))


@blueprint.post("/plan")
@for_organisers
def plan_rounds(event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        events.plan_rounds(work, event_id, posted_number("rounds"))
    return redirect(url_for(".desk", event_id=event_id))


@blueprint.post("/finish")
@for_organisers
def finish(event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        events.finish_event(work, event_id, despite_missing="despite_missing" in request.form)
        return redirect(url_for("events.overview", event_id=event_id))
    return redirect(url_for(".desk", event_id=event_id))


@blueprint.post("/reopen")
@for_organisers
def reopen(event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        events.reopen_event(work, event_id)
    return redirect(url_for(".desk", event_id=event_id))
