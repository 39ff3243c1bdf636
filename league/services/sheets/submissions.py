"""Results sent from players' phones. One counts once a second player, or staff, confirms it."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum

from sqlalchemy.orm import Session

from league.db.models import Result, Submission, Table, Why
from league.games import GAMES, Json
from league.games.merging import same
from league.services.devices.names import has_been
from league.services.lookup import found, load_table
from league.services.outbox.of_a_night import ask_to_confirm
from league.services.sheets import guard, results, working
from league.services.sheets.content import as_at, judge
from league.services.sheets.places import reported_result
from league.services.sheets.results import Basis
from league.services.work import Refused, Work
from league.wording import _

MOST_KEPT = 10  # of each player's, at each table


class Awaits(StrEnum):
    ANYONE = "anyone"  # a second player, or staff
    STAFF = "staff"
    SENDING_AGAIN = "sending_again"  # its lines have been changed since. Staff may still accept it.
    DECISION = "decision"  # it came late or disagrees, so it is only a proposal


def awaits(table: Table, submission: Submission) -> Awaits:
    sent, event = submission.result, table.round.event
    alike = [sent.says_the_same(other.result) for other in table.open_submissions]
    current = Basis(submission.based_on, list(sent.players)) == Basis.of(table)
    if table.accepted or not current or not alike[0]:
        return Awaits.DECISION
    disputed = not all(alike)
    if not disputed and changed_since(table, submission):
        return Awaits.SENDING_AGAIN
    if sent.is_reported:
        doubtful = event.format.sheets_required or _lines_say_otherwise(table, sent)
    else:
        doubtful = not event.kind.is_casual and GAMES[event.game].was_cut_short(judge(sent.content))
    return Awaits.STAFF if disputed or doubtful or event.format.staff_confirm else Awaits.ANYONE


def may_confirm(
    session: Session, submission: Submission, player_id: int | None, device_id: int | None
) -> bool:
    """It takes another player, on a device that has never been the sender's."""
    was_senders = device_id and has_been(session, device_id, submission.player_id)
    return player_id != submission.player_id and not was_senders


def changed_since(table: Table, submission: Submission) -> bool:
    """Whether someone has gone on typing on the sheet that was sent."""
    if submission.result.is_reported or table.working_version == submission.working_version:
        return False
    return not same(as_at(table, submission.result.content), working.current(table))


def last_turned_down(table: Table) -> Submission | None:
    """While nothing has been sent or handed in since, the table is told about it."""
    last = table.submissions[-1] if table.submissions else None
    return last if last and last.turned_down and last.based_on == table.accepted_version else None


def submit(work: Work, table_id: int, content: Json, basis: Basis, request_key: str) -> None:
    """A whole sheet. Its lines stay on the working sheet until it counts."""
    table = _my_table(work, table_id)
    sent = replace(results.whole_game(table, content), players=_as_seen(table, basis))
    _send(work, table, sent, basis, request_key)


def report(
    work: Work,
    table_id: int,
    places: Sequence[int | None],
    scores: Sequence[int] | None,
    basis: Basis,
    request_key: str,
) -> None:
    """The winner, the places or the final scores, from a table that kept no sheet."""
    table = _my_table(work, table_id)
    if table.round.event.format.sheets_required:
        raise Refused(_("This event needs a sheet from every table. If you have none, see staff."))
    results.require_same_seats(table, basis)
    _send(work, table, reported_result(table, places, scores), basis, request_key)


def confirm(work: Work, table_id: int, submission_id: int) -> None:
    """By a second player at the table."""
    table = _my_table(work, table_id)
    submission = _submission(table, submission_id)
    if _counts(table, submission.result):
        return
    if submission.settled:
        raise Refused(_("That sheet has been replaced. Look at the table again."))
    if submission.player_id == work.player_id:
        raise Refused(_("Someone else at your table must confirm the sheet that you sent."))
    if not may_confirm(work.session, submission, work.player_id, work.device_id):
        raise Refused(_("This phone has had the sender’s name, so another must confirm it."))
    if awaits(table, submission) is Awaits.SENDING_AGAIN:
        raise Refused(
            _("The sheet has been changed since it was sent. Check it, and hand it in again.")
        )
    if awaits(table, submission) is not Awaits.ANYONE:
        raise Refused(_("This sheet needs staff to confirm it."))
    _hand_in(work, table, submission.result, Basis.of(table))


def accept(work: Work, table_id: int, submission_id: int, basis: Basis, reason: str = "") -> None:
    """By staff, who have seen it beside the others, so those are turned down."""
    table = load_table(work.session, table_id)
    submission = _submission(table, submission_id)
    if submission.settled and not _counts(table, submission.result):
        raise Refused(_("That sheet has been replaced. Look at the table again."))
    _hand_in(work, table, submission.result, basis, reason)
    for other in table.open_submissions:
        other.settled = True


def turn_down(work: Work, table_id: int, submission_id: int) -> None:
    """The table keeps its lines, to mend and send again, unless it has a result that stands."""
    table = load_table(work.session, table_id)
    submission = _submission(table, submission_id)
    if submission.settled:
        return
    submission.settled = submission.turned_down = True
    lines = as_at(table, submission.result.content)
    if table.accepted and same(lines, working.current(table)):
        working.start_afresh(work, table)
    elif not (table.accepted or table.typed):
        working.put(work, table, lines, Why.EDITED)
    work.record(
        "submission_turned_down", table.round.event, table=table.id, submission=submission.id
    )


def _send(work: Work, table: Table, sent: Result, basis: Basis, request_key: str) -> None:
    """Replaces the player's own earlier one. The same result from a second player confirms it."""
    new = Submission.of(sent)
    new.player_id, new.sent_at, new.request_key = work.player_id or 0, work.now, request_key
    new.based_on, new.working_version = basis.version, table.working_version
    mine = [each for each in table.submissions if each.player_id == work.player_id]
    if any(each.request_key == request_key and sent.says_the_same(each.result) for each in mine):
        return
    guard.require_open(work.session, table, work.staff_id, work.player_id)
    for earlier in mine:
        earlier.settled = True
    for old in mine[: 1 - MOST_KEPT]:
        table.submissions.remove(old)
    alike = [each for each in table.open_submissions if sent.says_the_same(each.result)]
    alike = [e for e in alike if may_confirm(work.session, e, work.player_id, work.device_id)]
    new.settled = _counts(table, sent)
    table.submissions.append(new)
    work.record("sheet_submitted", table.round.event, table=table.id)
    if alike and all(awaits(table, each) is Awaits.ANYONE for each in (alike[0], new)):
        _hand_in(work, table, sent, basis)
    elif not new.settled:
        ask_to_confirm(work, table)


def _as_seen(table: Table, basis: Basis) -> tuple[int, ...]:
    """The seats on the phone's page, which may be old. Anyone unknown to the event is 0."""
    if list(basis.player_ids) == table.player_ids:
        return tuple(table.player_ids)
    event = table.round.event
    known, most = event.names, GAMES[event.game].seat_limits(event.options).most
    return tuple(player if player in known else 0 for player in basis.player_ids[:most])


def _hand_in(work: Work, table: Table, sent: Result, basis: Basis, reason: str = "") -> None:
    if not sent.is_reported:
        results.hand_in(work, table.id, sent.content, basis, reason)
    elif sorted(sent.players) != sorted(table.player_ids):
        raise Refused(_("This report names people who are no longer at this table. Turn it down."))
    else:
        seats = sent.reseated(table.player_ids).seats
        places, scores = [seat.place for seat in seats], [seat.score for seat in seats]
        results.hand_in_places(work, table.id, places, basis, reason, scores)


def _counts(table: Table, sent: Result) -> bool:
    return table.accepted is not None and sent.is_borne_out_by(table.accepted.result)


def _lines_say_otherwise(table: Table, report: Result) -> bool:
    """Whether the working sheet holds a whole game that someone else won."""
    played = Result.of_lines(table.player_ids, working.current(table))
    pairs = zip(played.seats, report.seats, strict=False)
    return any((typed.place == 1) != (said.place == 1) for typed, said in pairs)


def _my_table(work: Work, table_id: int) -> Table:
    table = load_table(work.session, table_id, even_taken_back=True)
    if work.player_id not in table.player_ids or table.round.event.finished_at:
        raise Refused(_("You are not playing at this table."))
    return table


def _submission(table: Table, submission_id: int) -> Submission:
    return found(next((each for each in table.submissions if each.id == submission_id), None))
