"""An event's public pages."""

from flask import Blueprint, abort, render_template

from league.competition.format import Stage
from league.competition.standings import Score
from league.db.models import Event
from league.services.championships.outlook import outlook_of
from league.services.lookup import live_table_ids, load_event, load_table
from league.services.seating.finals import line_up_difference, lot_drawers
from league.services.standings.history import game_history
from league.services.standings.honours import honours_in
from league.web.events.lines import rows_of, tie_between
from league.web.events.recap import Recap
from league.web.members.invitation import invitation_page
from league.web.plumbing.access import for_anyone
from league.web.plumbing.cache import cached
from league.web.plumbing.transactions import read_row, reader
from league.wording import formats

blueprint = Blueprint("events", __name__, url_prefix="/events/<int:event_id>")
blueprint.add_app_template_global(tie_between)
blueprint.add_app_template_global(line_up_difference)
blueprint.add_app_template_global(lot_drawers)


@blueprint.get("")
@for_anyone
@cached
def overview(event_id: int) -> str:
    event = read_row(Event, event_id)
    if event.is_coming and not any(entrant.given_points for entrant in event.entrants):
        return invitation_page(event)
    history = game_history(reader(), event.game)
    record = history.events[event_id]
    results, outlook = record.results, outlook_of(event.game, record)
    stage = event.next_final_stage if results.attendees and not event.finished_at else None
    if results.stage_places(Stage.FINAL) or any(
        t.stage is not Stage.REGULAR for t in results.missing
    ):
        stage = None  # nobody is in line while a stage is being played
    away = record.expected.not_coming
    tied = results.lot_drawers(stage, away) if stage else []
    in_line = {p for table in results.line_up(stage, away) for p in table} if stage else ()
    live_ids = live_table_ids(reader(), event) if results.missing else ()
    live = [table for table in results.missing if table.id in live_ids]
    rows = list(
        rows_of(event, history, outlook, live=live, in_line=in_line, tied_for_last_seat=set(tied))
    )
    names, recap = {row.player: row.name for row in rows}, None
    if event.finished_at and results.podium:
        recap = Recap(event, results, names, honours_in(reader(), event.game, [record], history)[0])
    return render_template(
        "events/standings.html",
        event=event,
        rows=rows,
        playing=len(live),
        names=names,
        voided=[load_table(reader(), t.id) for t in results.tables if t.voided and t.players],
        results=results,
        recap=recap,
        outlook=outlook,
        coming_stage=stage,
        tied_for_last_seat=tied,
    )


@blueprint.get("/tables")
@blueprint.get("/rounds/<int:number>")
@for_anyone
@cached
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


@blueprint.app_template_filter()
def scored(score: Score) -> str:
    return f"{formats.ordinal(score.place)} ({formats.number(score.points)})"
