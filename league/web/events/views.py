"""An event's public pages."""

from itertools import groupby, pairwise
from operator import attrgetter
from typing import Any

from flask import Blueprint, abort, render_template
from sqlalchemy import select

from league.competition.format import Stage
from league.competition.results import Results
from league.competition.standings import Score, Standing
from league.db.models import Entrant, Event, Player
from league.services.championships.outlook import outlook_of
from league.services.events.honours import honours_in
from league.services.lookup import found, load_event, load_table
from league.services.ratings.history import game_history
from league.services.seating import finals
from league.services.seating.rounds import next_final_stage
from league.services.work import season_on
from league.web.events.recap import Recap
from league.web.members.invitation import invitation_page
from league.web.plumbing.access import for_anyone
from league.web.plumbing.cache import cached
from league.web.plumbing.transactions import reader
from league.wording import formats

blueprint = Blueprint("events", __name__, url_prefix="/events/<int:event_id>")

_WHOSE = attrgetter("player_id")


@blueprint.get("")
@for_anyone
@cached
def overview(event_id: int) -> str:
    event = found(reader().get(Event, event_id))
    if event.is_coming and not any(entrant.given_points for entrant in event.entrants):
        return invitation_page(event)
    history = game_history(reader(), event.game)
    results, ratings = history.events[event_id].results, history.ratings_in(event_id)
    stage = None if event.finished_at else next_final_stage(event)
    missing = [table for table in results.tables if not (table.finishes or table.voided)]
    entrants = _entrants(event_id)
    if results.stage_places(Stage.FINAL) or any(t.stage is not Stage.REGULAR for t in missing):
        stage = None  # nobody is in line while a stage is being played
    absent = history.events[event_id].absent
    recap = None
    if event.finished_at and results.podium:
        recap = Recap(
            event, results, honours_in(reader(), event.game, [history.events[event_id]], history)[0]
        )
    return render_template(
        "events/standings.html",
        event=event,
        season=season_on(reader(), event.game, event.day) if event.in_season else None,
        names={player: entrant.name for player, entrant in entrants.items()},
        entrants=entrants,
        missing=missing,
        tied_with=_tied_with(results),
        adjustments={
            player: list(theirs)
            for player, theirs in groupby(sorted(event.adjustments, key=_WHOSE), _WHOSE)
        },
        voided=[load_table(reader(), t.id) for t in results.tables if t.voided and t.players],
        results=results,
        history=history,
        ratings=ratings,
        recap=recap,
        outlook=outlook_of(event.game, history.events[event_id]),
        coming_stage=stage,
        tied_for_last_seat=results.lot_drawers(stage, absent) if stage else [],
        qualifying={p for table in results.line_up(stage, absent) for p in table} if stage else (),
        final_rounds=[
            (
                round_,
                finals.line_up_difference(round_, results),
                results.lot_drawers(round_.stage, round_.absent),
            )
            for round_ in event.rounds
            if round_.has_line_up
        ],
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


def _entrants(event_id: int) -> dict[int, Any]:
    """Plain rows, which cost a fraction of the models."""
    columns = Entrant.team, Entrant.categories, Entrant.disqualified_for, Entrant.left.label("left")
    rows = (
        select(Player.id, Player.name, *columns).join(Entrant).where(Entrant.event_id == event_id)
    )
    return {row.id: row for row in reader().connection().execute(rows)}


@blueprint.app_template_filter()
def scored(score: Score) -> str:
    return f"{formats.ordinal(score.place)} ({formats.number(score.points)})"


def _tied_with(results: Results) -> dict[int, Standing]:
    """For each player whom a tie-break put ahead, the one below them."""
    first, ranked = results.scoring.order[0], (row for row in results.standings if row.rank)
    levels = [list(level) for _rank, level in groupby(ranked, attrgetter("rank"))]
    return {
        row.player: below
        for level, (below, *_rest) in pairwise(levels)
        for row in level
        if row.ahead_on
        if row.reached is not Stage.REGULAR or getattr(row, first) == getattr(below, first)
    }
