"""Answers the entry form: saves its lines, does what its button asks, and shows the sheet again."""

import re
from collections.abc import Callable
from typing import TypeAlias

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from league.db.models import Table, Why
from league.games import GAMES
from league.services.lookup import load_table
from league.services.photos import using
from league.services.sheets import guard, working
from league.services.sheets.content import fits, seat_namer, table_sheet
from league.services.sheets.working import Edit
from league.services.work import Refused, Work
from league.web.games.typed import optional_number, posted_basis, posted_edit
from league.web.plumbing.transactions import actor, changing, reader
from league.web.sheets.screen import Screen
from league.web.widgets.forms import whole_number
from league.wording import _
from league.wording.sheets import WORDS

Act: TypeAlias = Callable[[Work, Table, Edit], str | None]
"""Does what the pressed button asks, and answers with the address to go on to, if any."""


def entry_page(table_id: int) -> str:
    table = load_table(reader(), table_id)
    version_seen = whole_number(request.args.get("version", ""))
    return closed_page(table) or Screen.opened(table, version_seen).page()


def closed_page(table: Table) -> str | None:
    """In place of any form whose result would be refused."""
    if cause := _why_closed(table):
        event = table.round.event
        return render_template("sheets/closed.html", event=event, table=table, cause=cause)
    return None


def answer(table_id: int, act: Act, when_over: str | None = None) -> ResponseReturnValue:
    """`when_over` is where an idle page goes once the table has its result."""
    table, edit, in_step = _save(table_id)
    scripted = request.accept_mimetypes.best == "application/json"
    if not fits(table, edit.typed):
        _warn_of_new_seats()
        anew = url_for(".sheet", table_id=table_id)
        return {"go": anew, "typed": edit.typed} if scripted else redirect(anew)
    onwards = refusal = mend = None
    if _pressed() and in_step:
        try:
            with changing() as work:
                table = load_table(work.session, table_id, even_taken_back=True)
                mend = _change_lines(work, table, edit)
                refusal = _take_from_photo(work, table, edit)
                onwards = act(work, table, edit)
        except Refused as refused:
            refusal = str(refused)
    if onwards:
        return {"go": onwards} if scripted else redirect(onwards)
    if _pressed():
        table = load_table(reader(), table_id, even_taken_back=True)
    else:
        reader().add(table)  # as just saved: loading it again would be a fifth of a line's work
    screen = Screen(table, None if in_step else edit, refusal, mend)
    if scripted:
        return screen.update(edit.typed) | {"reload": _reloading(screen, edit, when_over)}
    if in_step and not (refusal or mend or table.round.is_draft):
        return redirect(_address(table))
    return screen.page(), 422 if refusal or (_pressed() and not in_step) else 200


def _save(table_id: int) -> tuple[Table, Edit, bool]:
    """In a transaction of its own, so that nothing refused afterwards can lose a line."""
    if "only_looking" in request.form:
        table = load_table(reader(), table_id, even_taken_back=True)
        return table, posted_edit(table), True
    with changing() as work:
        edit = posted_edit(table := load_table(work.session, table_id, even_taken_back=True))
        return table, edit, working.save(work, table_id, edit)


def _pressed() -> bool:
    buttons = {"action", "mend", "bring_back", "use_photo", "take_off_photo", "settle"}
    return not buttons.isdisjoint(request.form)


def _change_lines(work: Work, table: Table, edit: Edit) -> str | None:
    """Brings lines back, or applies a mend and answers with its words."""
    if set_aside_id := optional_number("bring_back"):
        working.require_in_view(table, edit.typed)
        working.bring_back(work, table.id, set_aside_id)
    if number := optional_number("mend"):
        working.require_in_view(table, edit.typed)
        game = table.round.event.game
        for fix in GAMES[game].fixes(edit.typed)[number - 1 : number]:
            mended = table_sheet(table, fix.lines, time_called=edit.typed["time_called"])
            working.put(work, table, mended, Why.MENDED)
            return WORDS[game].describe_fix(fix, seat_namer(table.names))
    return None


def _take_from_photo(work: Work, table: Table, edit: Edit) -> str | None:
    """Uses its lines, takes it off, or settles a doubt. Answers with anything that needs saying."""
    if photo_id := optional_number("use_photo"):
        working.require_in_view(table, edit.typed)
        using.use_lines(work, table, photo_id)
    if photo_id := optional_number("take_off_photo"):
        working.require_in_view(table, edit.typed)
        using.take_off(work, table, photo_id)
    if found := re.fullmatch(r"([0-9]{1,9}) ([0-9]{1,3}) (\w*)", request.form.get("settle", "")):
        settled = using.settle(work, table, int(found[1]), int(found[2]), found[3])
        return (
            None
            if settled
            else _("That challenge has been changed by hand, and stays as it was typed.")
        )
    return None


def _reloading(screen: Screen, edit: Edit, when_over: str | None) -> str | None:
    """Where to load the page again, if more than the lines has changed under it."""
    table, basis = screen.table, posted_basis()
    if screen.clashing or table.round.is_draft:
        return None
    if list(basis.player_ids) != table.player_ids:
        _warn_of_new_seats()
    elif basis.version != table.accepted_version:
        return when_over if when_over and table.accepted and not table.typed else _address(table)
    elif screen.seen["options"] == edit.seen["options"] and not _why_closed(table):
        return None
    return _address(table)


def _warn_of_new_seats() -> None:
    flash(_("The seats at this table changed while this page was open. Check the names."), "error")


def _why_closed(table: Table) -> str | None:
    try:
        guard.require_open(reader(), table, *actor())
    except Refused as refusal:
        return str(refusal)
    return None


def _address(table: Table) -> str:
    correcting = table.accepted and table.typed
    return url_for(
        ".sheet", table_id=table.id, version=table.working_version if correcting else None
    )
