from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from league.competition.format import Stage
from league.services.events import lifecycle
from league.services.lookup import load_event
from league.services.ratings.history import recorded_results
from league.services.room import clock
from league.services.room.watching import typing_in_event
from league.services.seating import rounds
from league.services.seating.compromises import review_round
from league.services.seating.constraints import limits_of
from league.services.seating.drawing import free_players
from league.services.seating.finals import line_up_difference
from league.services.work import Refused
from league.web.club.backups import back_up_after_event
from league.web.plumbing.access import for_organisers, for_staff
from league.web.plumbing.security import next_page
from league.web.plumbing.transactions import attempting, reader
from league.web.widgets.forms import posted_number, whole_number
from league.wording import _

blueprint = Blueprint("desk", __name__, url_prefix="/events/<int:event_id>")

_USUAL_MINUTES = 40
_MOST_MINUTES = 600


@blueprint.get("/desk")
@for_staff
def desk(event_id: int) -> str:
    event = load_event(reader(), event_id)
    results = recorded_results(reader(), event)
    latest = event.rounds[-1] if event.rounds else None
    under_way = latest and not event.finished_at and any(t.is_missing for t in latest.tables)
    return render_template(
        "desk/desk.html",
        event=event,
        names=event.names,
        latest=latest,
        typing=typing_in_event(reader(), event_id),
        minutes=next(
            filter(None, (r.clock_minutes for r in reversed(event.rounds))), _USUAL_MINUTES
        ),
        review=review_round(latest) if latest and under_way else None,
        stage=rounds.next_stage(event),
        final_stage=rounds.next_final_stage(event),
        free=free_players(event),
        fewest=limits_of(event).fewest,
        only_regular=all(round_.stage is Stage.REGULAR for round_ in event.rounds),
        differences=[
            (r, change) for r in event.rounds if (change := line_up_difference(r, results))
        ],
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
    return redirect(next_page(url_for(".desk", event_id=event_id)))


@blueprint.post("/clock/<int:round_id>")
@for_staff
def set_clock(event_id: int, round_id: int) -> ResponseReturnValue:
    with attempting() as work:
        match request.form.get("action"):
            case "start":
                clock.start_clock(work, round_id, _minutes(least=1))
            case "add":
                clock.add_time(
                    work, round_id, _minutes(least=-_MOST_MINUTES), posted_number("based_on")
                )
            case "pause" | "resume" as action:
                clock.run_clock(work, round_id, running=action == "resume")
            case "clear":
                clock.clear_clock(work, round_id)
            case _:
                abort(400)
    return redirect(url_for(".desk", event_id=event_id))


@blueprint.post("/plan")
@for_organisers
def plan_rounds(event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        lifecycle.plan_rounds(work, event_id, posted_number("rounds"))
    return redirect(url_for(".desk", event_id=event_id))


@blueprint.post("/finish")
@for_organisers
def finish(event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        lifecycle.finish_event(work, event_id, despite_missing="despite_missing" in request.form)
    if not load_event(reader(), event_id).finished_at:
        return redirect(url_for(".desk", event_id=event_id))
    back_up_after_event()
    return redirect(url_for("events.overview", event_id=event_id))


@blueprint.post("/reopen")
@for_organisers
def reopen(event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        lifecycle.reopen_event(work, event_id)
    return redirect(url_for(".desk", event_id=event_id))


def _minutes(least: int) -> int:
    minutes = whole_number(request.form.get("minutes", ""))
    if minutes is None or not least <= minutes <= _MOST_MINUTES:
        raise Refused(
            _("Type a whole number from %(least)s to %(most)s.", least=least, most=_MOST_MINUTES)
        )
    return minutes
