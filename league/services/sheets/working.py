"""Half-typed sheets. They never count, so typing leaves no audit entry and changes no revision."""

from league.db.models import Draft, Table
from league.games import Json
from league.services.lookup import load_table
from league.services.work import Work, checked_reason


def draft_to_resume(table: Table, staff_id: int) -> Draft | None:
    """The person's own, or else the latest that a colleague left."""
    mine = (draft for draft in table.drafts if draft.staff_id == staff_id)
    return next(mine, table.drafts[-1] if table.drafts else None)


def save_draft(
    work: Work, table_id: int, content: Json, based_on: int, parked_for: str | None = None
) -> None:
    """A sheet that is blank, or the same as one handed in, leaves no draft."""
    table = load_table(work.session, table_id)
    me = work.staff_id, work.player_id
    mine = next((draft for draft in table.drafts if (draft.staff_id, draft.player_id) == me), None)
    unchanged = content == table.accepted.content if table.accepted else not content["lines"]
    unchanged |= any(each.content == content for each in table.open_submissions)
    if mine:
        table.drafts.remove(mine)
        work.session.flush()
    if unchanged and parked_for is None:
        return
    table.drafts.append(
        Draft(
            staff_id=work.staff_id,
            player_id=work.player_id,
            content=dict(content),
            based_on=based_on,
            parked_for=None if parked_for is None else checked_reason(parked_for),
            saved_at=work.now,
        )
    )
    if parked_for is not None:
        work.record("sheet_parked", table.round.event, table=table.id)


def discard_drafts(work: Work, table_id: int) -> None:
    table = load_table(work.session, table_id)
    if table.drafts:
        lines = table.drafts[-1].content["lines"]
        table.drafts.clear()
        work.record("typing_discarded", table.round.event, table=table.id, lines=lines)
