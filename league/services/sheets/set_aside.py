"""Keeps the lines that leave a table's working sheet, so that any change can be undone."""

from league.db.models import SetAside, Table, Why
from league.games import Json
from league.games.merging import holds_all_of, same
from league.services.sheets.content import as_at
from league.services.work import Work

MOST_KEPT = 25  # for each table, person and kind, so that nobody can crowd out another's


def keep_working_sheet(table: Table, why: Why) -> None:
    """Call it just before the sheet changes."""
    if (sheet := table.working) and sheet.content:
        note = sheet.parked_for if why in (Why.THROWN_AWAY, Why.OVERTAKEN) else None
        whose = {"staff_id": sheet.staff_id, "player_id": sheet.player_id}
        old = SetAside(content=sheet.content, why=why, note=note, typed_at=sheet.saved_at, **whose)
        old.replaced_by = sheet.version + 1
        old.photo_id = photo.id if (photo := table.photo_on_sheet) else None
        _add(table, old)


def keep_clashing(work: Work, table: Table, typed: Json) -> None:
    whose = {"staff_id": work.staff_id, "player_id": work.player_id}
    _add(table, SetAside(content=dict(typed), why=Why.CLASHED, typed_at=work.now, **whose))


def worth_offering(table: Table, shown: Json) -> list[SetAside]:
    """Those with something that the sheet lacks, the latest first."""
    kept = reversed(table.set_aside)
    return [old for old in kept if not holds_all_of(shown, as_at(table, old.content))]


def last_replaced(table: Table) -> SetAside | None:
    """What the latest change replaced, if that was more than ordinary typing."""
    undoable = (old for old in table.set_aside if old.why not in (Why.EDITED, Why.OVERTAKEN))
    return next((old for old in undoable if old.replaced_by == table.working_version), None)


def _add(table: Table, new: SetAside) -> None:
    lines = as_at(table, new.content)
    earlier = [(old, as_at(table, old.content)) for old in table.set_aside]
    if not lines["lines"]:
        return
    if new.why in (Why.EDITED, Why.CLASHED) and any(
        holds_all_of(kept, lines) for _old, kept in earlier
    ):
        return  # as when lines are taken off one by one
    for old, kept in earlier:
        if same(kept, lines) and old.note in (None, new.note):
            table.set_aside.remove(old)
    table.set_aside.append(new)
    for old in [old for old in table.set_aside if _kind(old) == _kind(new)][:-MOST_KEPT]:
        table.set_aside.remove(old)


def _kind(old: SetAside) -> tuple[int | None, int | None, bool]:
    return old.staff_id, old.player_id, old.why is Why.EDITED
