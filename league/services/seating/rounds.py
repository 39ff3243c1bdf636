"""A round's life: drawn as a draft, published, taken back, discarded."""

from dataclasses import replace

from league.competition.format import Finals, Stage, ending_for
from league.competition.seating import SeatingError
from league.db.models import Event, Round, RoundState, Table
from league.services.championships.finales import fill
from league.services.lists.entrants import removable, remove_entrant
from league.services.lists.seats import new_seats
from league.services.lookup import open_event, open_round
from league.services.outbox.of_a_night import tell_seats
from league.services.room.availability import busy_players, note_vacated, unnote_vacated
from league.services.room.clock import start_usual_clock
from league.services.seating import drawing, finals
from league.services.seating.briefs import FinalsBrief, brief_for
from league.services.seating.changes import drop_empty_tables
from league.services.seating.compromises import faults_of
from league.services.seating.staleness import fingerprint, freshness_of
from league.services.standings.records import results_of
from league.services.work import Refused, Stale, Work
from league.wording import _
from league.wording.events import explain_seating_error


class ResultsMissing(Refused):
    """The organiser may go ahead all the same, once they have seen which."""


def require_results(event: Event) -> None:
    def titles(tables: list[Table]) -> str:
        return "; ".join(table.title for table in tables)

    if missing := event.missing_tables:
        raise ResultsMissing(_("No result yet: %(tables)s.", tables=titles(missing)))
    if disputed := event.disputed_tables:
        raise ResultsMissing(_("A result is disputed: %(tables)s.", tables=titles(disputed)))


def draw_round(
    work: Work,
    event_id: int,
    number: int,
    stage: Stage = Stage.REGULAR,
    *,
    seed: int,
    despite_missing: bool = False,
) -> Round:
    """Makes the draft of round `number`. If that round already exists, it is the answer."""
    event = open_event(work.session, event_id)
    for round_ in *event.rounds, event.draft:
        if round_ and round_.number == number:
            return round_
    if number != event.next_number or stage not in (event.next_stage, event.next_final_stage):
        raise Stale(_("The event’s rounds have changed since this page was opened."))
    if not despite_missing and not (event.format.is_open_play and stage is Stage.REGULAR):
        require_results(event)
    return _new_draft(work, event, stage, seed, follow_plan=True)


def draw_again(work: Work, round_id: int, *, seed: int) -> Round:
    old = open_round(work.session, round_id)
    event = old.event
    _discard(work, old)
    # With fewer players, a stage may have become needless.
    stage = old.stage if old.stage is Stage.REGULAR else event.next_final_stage or old.stage
    return _new_draft(work, event, stage, seed, follow_plan=False)


def publish_round(work: Work, round_id: int, based_on: int, seen: str | None = None) -> Round:
    """A draft that is out of date needs `seen`: the fingerprint on the page that said so."""
    round_ = open_round(work.session, round_id)
    if not round_.is_draft:
        return round_
    if based_on != round_.seating_version:
        raise Stale(_("The seating has changed since this page was opened. Check it again."))
    event = round_.event
    now = freshness_of(work.session, round_, results_of(work.session, event.id))
    if now.changes and seen != now.fingerprint:
        raise Stale(_("This draft is out of date, so it was not published. Look at it again."))
    if problems := faults_of(round_).problems:
        raise Refused(" ".join(problems))
    if event.expected.only_present:
        event.only_present = True
    round_.state, round_.earlier_seats = RoundState.PUBLISHED, None
    round_.drawn_from = now.fingerprint
    drop_empty_tables(round_)
    note_vacated(event)
    if event.planned_finals and round_.stage is Stage.REGULAR:
        _fit_the_ending(event, event.planned_finals)
    if event.room_key and event.next_stage is not Stage.REGULAR:
        _send_back_those_too_late(work, event)
    work.record_round("round_published", round_, seating=round_.seating)
    tell_seats(work, round_)
    if event.format.runs_itself:
        start_usual_clock(work, round_)
    return round_


def _fit_the_ending(event: Event, planned: Finals) -> None:
    if (ending := ending_for(planned, event.format, event.expected.turnout)) != event.format.finals:
        event.format = replace(event.format, finals=ending)
        event.settings_version += 1


def _send_back_those_too_late(work: Work, event: Event) -> None:
    """Those who changed to this game while still playing the other, and missed its last round."""
    playing = busy_players(event, event.next_number, Stage.FINAL)
    for player in sorted(removable(event) & playing.keys() & event.expected.here):
        remove_entrant(work, event.id, player)


def take_back_round(work: Work, round_id: int) -> None:
    """The round becomes a draft again. Its results are kept, and count once it is republished."""
    round_ = open_round(work.session, round_id)
    if round_.is_draft:
        return
    if round_.event.kind.is_casual:
        raise Refused(_("A friendly game has no round to take back. Abandon it, or void it."))
    if round_.event.draft or round_ is not round_.event.rounds[-1]:
        raise Refused(_("A later round has been seated. Discard that one first."))
    round_.state, round_.was_taken_back = RoundState.DRAFT, True
    round_.event.next_step_at = None
    work.record_round("round_taken_back", round_)


def discard_draft(work: Work, round_id: int) -> None:
    """The director would only draw it again, so it waits to be told."""
    round_ = open_round(work.session, round_id)
    round_.event.paused = round_.event.format.runs_itself and bool(round_.event.rounds)
    _discard(work, round_)


def _discard(work: Work, round_: Round) -> None:
    event = round_.event
    if not round_.is_draft:
        raise Refused(_("This round is published. Take it back first."))
    for table in round_.tables:
        if table.result:
            message = _(
                "Table %(table)s has a result. To drop it, publish the round again "
                "and withdraw the result on the table’s page.",
                table=table.number,
            )
            raise Refused(message)
        if table.voided_for is None and table.has_started:
            message = _(
                "Table %(table)s has a sheet under way. To drop it, publish the round "
                "again, then throw "
                "its score away or turn down what its phones sent.",
                table=table.number,
            )
            raise Refused(message)
    work.record_round("draft_discarded", round_, seed=round_.seed)
    if any(table.sheets or table.has_started for table in round_.tables):
        round_.state = RoundState.DISCARDED
    else:
        event.all_rounds.remove(round_)
    work.session.flush()
    if round_.was_taken_back:
        unnote_vacated(event)


def _new_draft(work: Work, event: Event, stage: Stage, seed: int, *, follow_plan: bool) -> Round:
    if not event.rounds and event.feeds:  # a heat may have been corrected since it was finished
        fill(work, event)
    brief = brief_for(work.session, event, results_of(work.session, event.id), stage)
    if isinstance(brief, FinalsBrief):
        finals.require_ready(event, stage, brief.line_up)
    try:
        drawn = drawing.draw(brief, seed, follow_plan=follow_plan)
    except SeatingError as error:
        raise Refused(explain_seating_error(error)) from error
    round_ = Round(
        number=event.next_number,
        stage=stage,
        state=RoundState.DRAFT,
        seed=drawn.seed,
        plan=drawn.plan,
        drawn_from=fingerprint(brief),
        tables=[Table(number=n, seats=new_seats(work, table)) for n, table in drawn.tables.items()],
    )
    event.all_rounds.append(round_)
    event.next_step_at = None
    work.session.flush()
    if stage is not Stage.REGULAR:
        finals.note_line_up(round_, round_.seating)
    work.record_round("round_drawn", round_, seed=drawn.seed)
    return round_
