"""A table's one working sheet, which every screen that has it open types on.

It never counts, so typing leaves no audit entry and renews no revision. Screens follow its version.
"""

from dataclasses import dataclass
from enum import StrEnum

from league.db.models import Table, Why, WorkingSheet
from league.games import Json, merging
from league.services.lookup import load_table
from league.services.room.calls import call_staff
from league.services.sheets import set_aside
from league.services.sheets.content import as_at, fits, table_sheet
from league.services.work import Refused, Stale, Work, checked_reason
from league.wording import _


class SheetChanged(Stale):
    def __init__(self) -> None:
        super().__init__(
            _("The sheet has just changed on another screen. Look at it, then try again.")
        )


class Choice(StrEnum):
    MINE = "mine"
    THEIRS = "theirs"
    BOTH = "both"


@dataclass(frozen=True)
class Edit:
    typed: Json
    seen: Json
    """The version that it builds on."""
    based_on: int = 0
    """The table's accepted version at that time."""
    clashes_with: int | None = None
    """The working version shown beside it, while the person has a choice to make."""
    choice: Choice | None = None


def current(table: Table) -> Json:
    """What an entry page shows. A withdrawn result is never part of it."""
    return as_at(table, table.typed) if table.typed else starting_point(table)


def starting_point(table: Table) -> Json:
    return as_at(table, table.accepted.content) if table.accepted else table_sheet(table, [])


def save(work: Work, table_id: int, edit: Edit) -> bool:
    """False if it clashes with lines that it has not seen. It is then set aside, and they stay."""
    table = load_table(work.session, table_id, even_taken_back=True)
    if not fits(table, edit.typed):
        # Off the sheet, they leave the table unstarted, so its change of seats can be undone.
        set_aside.keep_clashing(work, table, edit.typed)
        if edit.typed["lines"] and work.player_id and not table.round.is_draft:
            call_staff(work, table_id, calling=True)
        return False
    if merging.same(edit.typed, current(table)):
        return True
    undecided = edit.clashes_with is not None
    new = _chosen(table, edit) if undecided else _merged(table, edit)
    if new is None:
        if not merging.holds_all_of(starting_point(table), edit.typed):
            set_aside.keep_clashing(work, table, edit.typed)
        return False
    # Lines that build on a photo's keep its doubts.
    photo = table.photo_on_sheet if edit.seen["lines"] else None
    why = Why.REPLACED if edit.choice is Choice.MINE else Why.EDITED
    put(work, table, new, why, photo.id if photo else None)
    return True


def require_in_view(table: Table, shown: Json) -> None:
    """Whatever acts on the whole sheet must have been chosen with all of it on the screen."""
    if not merging.same(shown, current(table)):
        raise SheetChanged


def park(work: Work, table_id: int, note: str) -> None:
    table, note = load_table(work.session, table_id, even_taken_back=True), checked_reason(note)
    if table.parked_for != note:
        sheet = _sheet_of(work, table)
        sheet.parked_for, sheet.parked_by_id = note, work.staff_id
        work.record("sheet_parked", table.round.event, table=table.id)


def throw_away(work: Work, table_id: int, *, even_a_players: bool = False) -> None:
    table = load_table(work.session, table_id, even_taken_back=True)
    if table.working is None or not (table.typed or table.parked_for):
        return
    if table.typed and table.working.player and not even_a_players:
        name = table.working.player.name
        raise Refused(_("%(name)s is keeping this sheet on a phone, so it stays.", name=name))
    lines = current(table)["lines"]
    put(work, table, starting_point(table), Why.THROWN_AWAY)
    table.working.parked_for = None
    work.record("typing_discarded", table.round.event, table=table.id, lines=lines)


def replace(work: Work, table_id: int, content: Json, version_seen: int | None) -> bool:
    """With a file's lines. If the sheet has changed since, they are set aside instead: False."""
    table = load_table(work.session, table_id)
    if version_seen not in (None, table.working_version):
        set_aside.keep_clashing(work, table, content)
        return False
    put(work, table, content, Why.REPLACED)
    return True


def bring_back(work: Work, table_id: int, set_aside_id: int) -> None:
    table = load_table(work.session, table_id, even_taken_back=True)
    old = next((each for each in table.set_aside if each.id == set_aside_id), None)
    if old is None:
        raise SheetChanged
    if not fits(table, old.content):
        raise Refused(_("That score was typed for another number of players."))
    put(work, table, as_at(table, old.content), Why.REPLACED, old.photo_id)
    if old.note and not table.parked_for:
        _sheet_of(work, table).parked_for = old.note


def put(work: Work, table: Table, content: Json, why: Why, photo_id: int | None = None) -> None:
    """Makes it the sheet's next version. Anything that this loses is set aside.

    Lines that take the place of all the others come from the given photo, or from none.
    """
    if not merging.same(content, held := current(table)):
        if why is not Why.EDITED or not merging.holds_all_of(content, held):
            set_aside.keep_working_sheet(table, why)
        nothing_new = merging.same(content, starting_point(table))
        _next_version(work, table).content = None if nothing_new else dict(content)
    if why in (Why.REPLACED, Why.THROWN_AWAY):
        _comes_from(table, photo_id)
    if photo := table.photo_on_sheet:
        photo.reading = photo.reading.typed_over(content, afresh=why is Why.REPLACED)


def start_afresh(work: Work, table: Table) -> None:
    """For when the table's result has changed: what was typed before is not a correction of it."""
    result = table.accepted
    if not (result and result.checked and merging.same(current(table), starting_point(table))):
        set_aside.keep_working_sheet(table, Why.OVERTAKEN)
    sheet = _next_version(work, table)
    sheet.content = sheet.parked_for = None
    _comes_from(table, None)


def _comes_from(table: Table, photo_id: int | None) -> None:
    for photo in table.photos:
        photo.on_sheet = photo.id == photo_id


def _merged(table: Table, edit: Edit) -> Json | None:
    if edit.based_on != table.accepted_version:
        return current(table) if merging.same(edit.typed, edit.seen) else None
    return merging.merged(edit.seen, edit.typed, current(table))


def _chosen(table: Table, edit: Edit) -> Json | None:
    if edit.choice is Choice.THEIRS:
        return current(table)
    if edit.clashes_with != table.working_version:
        return None
    if edit.choice is Choice.BOTH:
        return merging.one_after_the_other(edit.seen, edit.typed, current(table))
    return edit.typed if edit.choice is Choice.MINE else None


def _sheet_of(work: Work, table: Table) -> WorkingSheet:
    table.working = table.working or WorkingSheet(version=0, saved_at=work.now)
    return table.working


def _next_version(work: Work, table: Table) -> WorkingSheet:
    sheet = _sheet_of(work, table)
    sheet.version += 1
    sheet.staff_id, sheet.player_id, sheet.saved_at = work.staff_id, work.player_id, work.now
    return sheet
