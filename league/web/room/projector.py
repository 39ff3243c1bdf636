"""The page for a big screen, which follows the event by itself."""

from flask import Blueprint, render_template
from flask_login import current_user

from league.names.shortening import shortened
from league.services.lookup import load_event
from league.services.ratings.history import recorded_results
from league.services.room.watching import table_on_show
from league.web.plumbing.access import for_anyone
from league.web.plumbing.cache import cached
from league.web.plumbing.transactions import reader

blueprint = Blueprint("projector", __name__)

_LONGEST_NAME = 19  # that half a slide has room for


@blueprint.get("/events/<int:event_id>/projector")
@for_anyone
@cached
def projector(event_id: int) -> str:
    event = load_event(reader(), event_id)
    names = event.names
    latest = event.rounds[-1] if event.rounds else None
    # People look for their seat until the first game of the round is over.
    seating_is_news = (
        latest and not event.finished_at and not any(t.accepted for t in latest.tables)
    )
    return render_template(
        "room/projector.html",
        event=event,
        names=names,
        short=dict(zip(names, shortened(list(names.values()), _LONGEST_NAME), strict=True)),
        latest=latest,
        on_show=table_on_show(event) if current_user.is_authenticated else None,
        seats=latest.seats_by_name if latest and seating_is_news else [],
        results=recorded_results(reader(), event),
    )
