"""A round's life: drawn as a draft, published, taken back, discarded."""

from league.competition.format import Stage
from league.competition.seating import SeatingError
from league.db.models import Event, Round, RoundState, Table
from league.services.events.standings import results_of
from league.services.lookup import open_event, open_round
from league.services.seating import drawing, finals
from league.services.seating.by_hand import drop_empty_tables
from league.services.seating.compromises import review_round
from league.services.seating.constraints import limits_of
from league.services.seating.seats import new_seats
from league.services.work import Refused, Stale, Work
from league.wording import _
from league.wording.events import explain_seating_error
from league.wording.formats import listed


class ResultsMissing(Refused):
    """The organiser may go ahead all the same, once they have seen which."""


def next_stage(event: Event) -> Stage | None:
    """What the event's format calls for next. None when only finishing is left."""
    format_, played = event.format, [round_.stage for round_ in event.rounds]
    if set(played) <= {Stage.REGULAR} and (format_.is_open_play or len(played) < format_.rounds):
        return Stage.REGULAR
    return next_final_stage(event)


def next_final_stage(event: Event) -> Stage | None:
    """The organiser may also cut to the finals early, and in open play must say when."""
    played = [round_.stage for round_ in event.rounds]
    to_come = [stage for stage in event.format.final_stages if stage not in played]
    return to_come[0] if played and to_come else None


def require_results(event: Event) -> None:
    if missing := event.missing_tables:
        tables = [
            _("table %(table)s of round %(round)s", table=table.number, round=table.round.number)
            for table in missing
        ]
        raise ResultsMissing(_("No result yet from %(tables)s.", tables=listed(tables)))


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
    if number != event.next_number or stage not in (next_stage(event), next_final_stage(event)):
        raise Stale(_("The event’s rounds have changed since this page was opened."))
    if not despite_missing and not (event.format.is_open_play and stage is Stage.REGULAR):
        require_results(event)
    return _new_draft(work, event, stage, seed, follow_plan=True)


def draw_again(work: Work, round_id: int, *, seed: int) -> Round:
    old = open_round(work.session, round_id)
    event = old.event
    discard_draft(work, round_id)
    return _new_draft(work, event, old.stage, seed, follow_plan=False)


def publish_round(work: Work, round_id: int, based_on: int) -> Round:
    round_ = open_round(work.session, round_id)
    if not round_.is_draft:
        return round_
    if based_on != round_.seating_version:
        raise Stale(_("The seating has changed since this page was opened. Check it again."))
    if problems := review_round(round_).problems:
        raise Refused(" ".join(problems))
    round_.state = RoundState.PUBLISHED
    drop_empty_tables(round_)
    work.record("round_published", round_.event, round=round_.number, seating=round_.seating)
    return round_


def take_back_round(work: Work, round_id: int) -> None:
    """The round becomes a draft again. Its results are kept, and count once it is republished."""
    round_ = open_round(work.session, round_id)
    if round_.is_draft:
        return
    if round_.event.draft or round_ is not round_.event.rounds[-1]:
        raise Refused(_("A later round has been seated. Discard that one first."))
    round_.state, round_.was_taken_back = RoundState.DRAFT, True
    work.record("round_taken_back", round_.event, round=round_.number)


def discard_draft(work: Work, round_id: int) -> None:
    round_ = open_round(work.session, round_id)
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
                "Table %(table)s has a sheet under way. To drop it, publish the round again, "
                "then throw its lines away or turn down what its phones sent.",
                table=table.number,
            )
            raise Refused(message)
    if any(table.sheets or table.has_started for table in round_.tables):
        round_.state = RoundState.DISCARDED
    else:
        event.all_rounds.remove(round_)
    work.record("draft_discarded", event, round=round_.number, seed=round_.seed)


def _new_draft(work: Work, event: Event, stage: Stage, seed: int, *, follow_plan: bool) -> Round:
    try:
        if stage is Stage.REGULAR:
            drawn = drawing.draw(work.session, event, seed, follow_plan=follow_plan)
        else:
            drawn = drawing.Draw(dict(enumerate(_qualifiers(work, event, stage), 1)), seed)
    except SeatingError as error:
        raise Refused(explain_seating_error(error, event.names.__getitem__)) from error
    round_ = Round(
        number=event.next_number,
        stage=stage,
        state=RoundState.DRAFT,
        seed=drawn.seed,
        plan=drawn.plan,
        tables=[Table(number=n, seats=new_seats(work, table)) for n, table in drawn.tables.items()],
    )
    event.all_rounds.append(round_)
    if stage is not Stage.REGULAR:
        finals.note_line_up(round_, round_.seating)
    work.record("round_drawn", event, round=round_.number, seed=drawn.seed)
    return round_


def _qualifiers(work: Work, event: Event, stage: Stage) -> list[list[int]]:
    results = results_of(work.session, event.id)
    tables = results.line_up(stage, finals.absentees(event, event.next_number))
    needed, present = len(tables) * limits_of(event).fewest, sum(map(len, tables))
    if present < needed:
        message = _(
            "This stage needs at least %(needed)s players. Ready to play: %(present)s.",
            needed=needed,
            present=present,
        )
        raise Refused(message)
    return tables
