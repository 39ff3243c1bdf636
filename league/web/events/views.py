from flask import Blueprint, abort, render_template

from league.competition.format import Stage
from league.services import finals, standings
from league.services.lookup import load_event
from league.services.ratings import game_ratings
from league.services.rounds import next_final_stage
from league.web.access import for_anyone
from league.web.transactions import reader

blueprint = Blueprint("events", __name__, url_prefix="/events/<int:event_id>")


@blueprint.get("")
@for_anyone
def overview(event_id: int) -> str:
    event = load_event(reader(), event_id)
    ratings = game_ratings(reader(), event.game)
    rating_change = dict.fromkeys(event.names, 0.0)
    for round_ in event.rounds:
        for table in round_.tables:
            for player, change in ratings.changes.get(table.id, {}).items():
                rating_change[player] += change
    stage = None if event.finished_at else next_final_stage(event)
    absent = finals.absentees(event, event.next_number)
    return render_template(
        "events/standings.html",
        event=event,
        names=event.names,
        entrants={entrant.player_id: entrant for entrant in event.entrants},
        final_places={
            each: standings.stage_places(event, each) for each in event.format.final_stages
        },
        rows=standings.event_standings(event),
        missed=standings.missed_rounds(event),
        elo=ratings.elo,
        rating_change=rating_change,
        coming_stage=stage,
        tied_for_last_seat=finals.lot_drawers(event, stage, absent) if stage else [],
        qualifying={p for table in finals.line_up(event, stage, absent) for p in table}
        if stage
        else (),
        final_rounds=[
            (
                round_,
                finals.line_up_difference(round_),
                finals.lot_drawers(event, round_.stage, round_.absent),
            )
            for round_ in event.rounds
            if round_.stage is not Stage.REGULAR
        ],
    )


@blueprint.get("/tables")
@blueprint.get("/rounds/<int:number>")
@for_anyone
def tables(event_id: int, number: int | None = None) -> str:
    """One round's tables. By default the latest's, with any earlier ones that are still playing."""
    event = load_event(reader(), event_id)
    rounds = event.rounds
    if number is None:
        shown = rounds[-1] if rounds else None
    else:
        shown = next((round_ for round_ in rounds if round_.number == number), None) or abort(404)
    still_playing = [t for t in event.missing_tables if t.round is not shown and number is None]
    return render_template("events/tables.html", event=event, round=shown, earlier=still_playing)
