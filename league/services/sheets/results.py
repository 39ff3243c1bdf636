"""Handing in a table's result, correcting it and withdrawing it. Each result is a new version."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy import update

from league.db.models import Entrant, Result, Sheet, Table
from league.games import Json
from league.games.merging import same
from league.services.devices.names import hold_after_game
from league.services.lookup import found, load_table
from league.services.sheets import guard, working
from league.services.sheets.content import as_at, judge, seat_namer
from league.services.sheets.places import reported_result
from league.services.sheets.versions import store_accepted
from league.services.work import Refused, Stale, Work
from league.wording import _
from league.wording.sheets import WORDS


@dataclass(frozen=True)
class Basis:
    """What a form was showing: the table's accepted version (0 if none), and who sat where.

    A hand-in is refused if either has changed since.
    """

    version: int
    player_ids: Sequence[int]

    @classmethod
    def of(cls, table: Table) -> "Basis":
        return cls(table.accepted_version, table.player_ids)


def hand_in(work: Work, table_id: int, content: Json, basis: Basis, reason: str = "") -> Sheet:
    """Accepts a whole game that fits the rules."""
    table = load_table(work.session, table_id, even_taken_back=True)
    require_same_seats(table, basis)
    return _accept(work, table, whole_game(table, as_at(table, content)), basis, reason)


def whole_game(table: Table, content: Json) -> Result:
    photo, result = table.photo_on_sheet, Result.of_lines(table.player_ids, content)
    if photo and photo.reading.open_doubts and same(content, working.current(table)):
        raise Refused(_("Some marks on the photo are unclear. Say what they are first."))
    if fault := judge(content).fault:
        raise Refused(WORDS[content["game"]].explain(fault, seat_namer(table.names)))
    if not content["lines"]:
        raise Refused(_("The sheet is still empty."))
    if not result.ending:
        message = _(
            "The game is not over yet. Type the rest, or tick “Time was called”.",
            line=len(content["lines"]),
        )
        raise Refused(message)
    return result


def hand_in_places(
    work: Work,
    table_id: int,
    places: Sequence[int | None],
    basis: Basis,
    reason: str = "",
    scores: Sequence[int | None] | None = None,
) -> Sheet:
    """Accepts a result that the rules have not checked, and keeps any lines already typed."""
    table = load_table(work.session, table_id, even_taken_back=True)
    require_same_seats(table, basis)
    result = replace(reported_result(table, places, scores), content=working.current(table))
    return _accept(work, table, result, basis, reason)


def withdraw_result(work: Work, table_id: int, version: int, reason: str = "") -> None:
    """The table has no result again. The withdrawn version is kept, and can be restored."""
    table = load_table(work.session, table_id)
    if table.accepted is None:
        return
    if table.accepted_version != version:
        raise Stale(_("Someone else changed this result while this page was open."))
    why = guard.allow_change(work, table.round.event, reason) or None
    table.accepted.accepted = False
    working.start_afresh(work, table)
    work.record("result_withdrawn", table.round.event, table=table.id, version=version, reason=why)


def restore_version(
    work: Work, table_id: int, version: int, based_on: int, reason: str = ""
) -> Sheet:
    table = load_table(work.session, table_id)
    old = found(next((sheet for sheet in table.sheets if sheet.version == version), None))
    if list(old.result.players) != table.player_ids:
        raise Refused(_("Other people sat in these seats then, so that version cannot come back."))
    reason = guard.allow_change(work, table.round.event, reason) or _(
        "An earlier result was restored."
    )
    return _accept(work, table, old.result, Basis(based_on, table.player_ids), reason)


def reissue_for_new_seats(work: Work, table: Table) -> None:
    if old := table.accepted:
        reason = _("Two players had sat in each other’s seats.")
        _add_version(work, table, old.result.reseated(table.player_ids), reason)


def require_same_seats(table: Table, basis: Basis) -> None:
    if list(basis.player_ids) != table.player_ids:
        raise Stale(_("The seats at this table changed while this page was open. Check the names."))


def _accept(work: Work, table: Table, result: Result, basis: Basis, reason: str) -> Sheet:
    sheet = table.accepted
    if sheet is None or sheet.result != result:
        guard.require_open(work.session, table, work.staff_id, work.player_id)
        if basis.version != table.accepted_version:
            raise Stale(_("Someone else changed this result while this page was open."))
        if sheet and not reason.strip():
            raise Refused(_("This corrects a result that was handed in. Please give the reason."))
        sheet = _add_version(work, table, result, reason)
        for photo in table.photos:
            if photo.on_sheet or not photo.version:
                photo.version = sheet.version
        working.start_afresh(work, table)
    for submission in table.open_submissions:  # those that differ stay, as proposals
        submission.settled = submission.result.is_borne_out_by(result)
    return sheet


def _add_version(work: Work, table: Table, result: Result, reason: str) -> Sheet:
    event = table.round.event
    reason = guard.allow_change(work, event, reason)
    # A late sheet or a correction may come on another day, and says nothing of who is here.
    just_played = table.is_live and not table.sheets
    if event.kind.is_casual:  # nobody is at a desk to finish it
        event.finished_at = event.finished_at or work.now
    if replaced := table.accepted:
        replaced.accepted = False
    work.session.flush()  # the database allows one accepted version at a time
    number = len(table.sheets) + 1
    store_accepted(work, {table.id: result}, number, reason)
    work.session.expire(table, ["sheets"])
    if just_played:
        at_it = Entrant.event_id == table.round.event_id, Entrant.player_id.in_(table.player_ids)
        work.session.execute(update(Entrant).where(*at_it).values(arrived=True))
    if number == 1:
        hold_after_game(work, table)
    sheet = table.sheets[-1]
    work.record("sheet_handed_in", event, table=table.id, version=number, reason=reason)
    return sheet
