"""Sheets sent from players' phones. One counts once a second player, or staff, confirms it."""

from enum import StrEnum

from league.db.models import Submission, Table
from league.games import GAMES, Json
from league.services.lookup import found, load_table
from league.services.sheets import results
from league.services.sheets.content import judge
from league.services.sheets.results import Basis
from league.services.work import Refused, Work
from league.wording import _


class Awaits(StrEnum):
    ANYONE = "anyone"  # a second player, or staff
    STAFF = "staff"
    DECISION = "decision"  # it came late or disagrees, so it is only a proposal


def awaits(table: Table, submission: Submission) -> Awaits:
    waiting = table.open_submissions
    current = Basis(submission.based_on, submission.seated) == Basis.of(table)
    if table.accepted or not current or submission.content != waiting[0].content:
        return Awaits.DECISION
    event = table.round.event
    disputed = any(other.content != submission.content for other in waiting)
    cut_short = GAMES[event.game].was_cut_short(judge(submission.content))
    return Awaits.STAFF if disputed or cut_short or event.format.staff_confirm else Awaits.ANYONE


def submit(work: Work, table_id: int, content: Json, basis: Basis, request_key: str) -> None:
    """Replaces the player's own earlier one. The same sheet from a second player confirms it."""
    table = _my_table(work, table_id)
    mine = [each for each in table.submissions if each.player_id == work.player_id]
    if any((each.request_key, each.content) == (request_key, content) for each in mine):
        return
    results.require_whole_game(table, content)
    for earlier in mine:
        earlier.settled = True
    table.drafts = [draft for draft in table.drafts if draft.player_id != work.player_id]
    same = [each for each in table.open_submissions if each.content == content]
    submission = Submission(
        player_id=work.player_id,
        request_key=request_key,
        content=dict(content),
        based_on=basis.version,
        seated=list(basis.player_ids),
        sent_at=work.now,
        settled=table.accepted is not None and table.accepted.content == content,
    )
    table.submissions.append(submission)
    work.record("sheet_submitted", table.round.event, table=table.id)
    if same and all(awaits(table, each) is Awaits.ANYONE for each in (same[0], submission)):
        results.hand_in(work, table.id, content, basis)


def confirm(work: Work, table_id: int, submission_id: int) -> None:
    """By a second player at the table."""
    table = _my_table(work, table_id)
    submission = _submission(table, submission_id)
    if table.accepted and table.accepted.content == submission.content:
        return
    if submission.settled:
        raise Refused(_("That sheet has been replaced. Look at the table again."))
    if submission.player_id == work.player_id:
        raise Refused(_("Someone else at your table must confirm the sheet that you sent."))
    if awaits(table, submission) is not Awaits.ANYONE:
        raise Refused(_("This sheet needs staff to confirm it."))
    results.hand_in(work, table.id, submission.content, Basis.of(table))


def accept(work: Work, table_id: int, submission_id: int, basis: Basis, reason: str = "") -> None:
    """By staff, who have seen it beside the others, so those are turned down."""
    table = load_table(work.session, table_id)
    submission = _submission(table, submission_id)
    if submission.settled and not (table.accepted and table.accepted.content == submission.content):
        raise Refused(_("That sheet has been replaced. Look at the table again."))
    results.hand_in(work, table.id, submission.content, basis, reason)
    for other in table.open_submissions:
        other.settled = True


def turn_down(work: Work, table_id: int, submission_id: int) -> None:
    table = load_table(work.session, table_id)
    submission = _submission(table, submission_id)
    if not submission.settled:
        submission.settled = True
        work.record("submission_turned_down", table.round.event, submission=submission.id)


def _my_table(work: Work, table_id: int) -> Table:
    table = load_table(work.session, table_id)
    if work.player_id not in table.player_ids or table.round.event.finished_at:
        raise Refused(_("You are not playing at this table."))
    return table


def _submission(table: Table, submission_id: int) -> Submission:
    return found(next((each for each in table.submissions if each.id == submission_id), None))
