"""The page for a big screen, which follows the event by itself."""

from flask import Blueprint, render_template

from league.services.lookup import load_event
from league.services.ratings.history import recorded_results
from league.web.plumbing.access import for_anyone
from league.web.plumbing.cache import cached
from league.web.plumbing.transactions import reader

blueprint = Blueprint("projector", __name__)


@blueprint.get("/events/<int:event_id>/projector")
@for_anyone
@cached
def projector(event_id: int) -> str:
    event = load_event(reader(), event_id)
    latest = event.rounds[-1] if event.rounds else None
    # People look for their seat until the first game of the round is over.
    seating_is_news = (
        latest and not event.finished_at and not any(t.accepted for t in latest.tables)
    )
    return render_template(
        "room/projector.html",
        event=event,
        names=event.names,
        latest=latest,
        seats=latest.seats_by_name if latest and seating_is_news else [],
        results=recorded_results(reader(), event),
    )
