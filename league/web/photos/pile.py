"""Staff drop in a pile of photos, and each finds its table."""

from dataclasses import dataclass

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from league.db.models import Table
from league.services.lookup import load_event, load_table
from league.services.photos import receiving
from league.services.photos.expiry import DAYS_KEPT
from league.services.sheets import results, working
from league.web.games.reading import JudgedSheet
from league.web.games.typed import posted_basis
from league.web.photos.panel import Panel
from league.web.photos.sending import Message, flash_all, take_posted
from league.web.plumbing.access import for_staff
from league.web.plumbing.transactions import attempting, reader
from league.web.plumbing.uploads import takes_uploads
from league.web.widgets.forms import is_scripted, posted_number
from league.wording import _, ngettext

blueprint = Blueprint("pile", __name__, url_prefix="/events/<int:event_id>/photos")


@dataclass(frozen=True)
class _Row:
    table: Table
    panel: Panel
    sheet: JudgedSheet

    @property
    def is_clean(self) -> bool:
        photo, table = self.panel.photo, self.table
        in_the_way = not table.is_missing or table.open_submissions or self.panel.warnings
        plain = photo.on_sheet and not photo.reading.open_doubts and not in_the_way
        return plain and self.sheet.verdict.finished and not self.sheet.problem

    @property
    def is_in(self) -> bool:
        return bool(self.table.result and self.panel.photo.version and not self.table.typed)

    @property
    def state(self) -> str:
        table, panel, reading = self.table, self.panel, self.panel.photo.reading
        if table.voided_for is not None:
            return _("This table was voided. An organiser can restore it from its page.")
        if self.is_in and not (table.accepted and table.accepted.checked):
            return _("Its result was given as places, with no scoresheet.")
        if self.is_in or self.is_clean:
            return self.sheet.ending or ""
        if table.open_submissions:
            return _("A player has sent this sheet in, and it waits to be confirmed.")
        if table.accepted and table.typed:
            return _("A correction has been typed, and not handed in.")
        if panel.warnings:
            return panel.warnings[0]
        if not panel.layout.rows:
            return _("Ready to type, beside its photo.")
        if not reading.rows:
            return _("Nothing is ticked on this photo.")
        if not (panel.photo.on_sheet or panel.agrees):
            return _("The photo differs from what this table has.")
        if table.photo_on_sheet and (doubts := len(table.photo_on_sheet.reading.open_doubts)):
            return ngettext("%(num)s mark is unclear.", "%(num)s marks are unclear.", doubts)
        return self.sheet.problem or self.sheet.ending or _("The game is not over")


@blueprint.route("", methods=["GET", "POST"])
@for_staff
@takes_uploads
def pile(event_id: int) -> ResponseReturnValue:
    if request.method != "POST":
        return _rendered("photos/pile.html", event_id)
    said = take_posted(event_id, None)
    if is_scripted():
        parts = _rendered("photos/pile_list.html", event_id)
        return {"said": [each._asdict() for each in said], "parts": parts}
    flash_all(said)
    return _back(event_id)


@blueprint.post("/<int:photo_id>")
@for_staff
def change(event_id: int, photo_id: int) -> ResponseReturnValue:
    with attempting() as work:
        match request.form.get("action"):
            case "remove":
                receiving.remove_waiting(work, photo_id)
            case "take_off":
                receiving.take_off_table(work, photo_id)
            case _:
                flash(
                    Message.of(
                        receiving.give_table(work, photo_id, posted_number("table")), event_id
                    ).text
                )
    return _back(event_id)


@blueprint.post("/tables/<int:table_id>")
@for_staff
def hand_in(event_id: int, table_id: int) -> ResponseReturnValue:
    with attempting() as work:
        table = load_table(work.session, table_id)
        if not table.accepted:
            panel, sheet = Panel.of(table), JudgedSheet.at(table, working.current(table))
            is_clean = panel and _Row(table, panel, sheet).is_clean  # a retaken photo may differ
            if table.working_version != posted_number("version") or not is_clean:
                raise working.SheetChanged
            results.hand_in(work, table_id, working.current(table), posted_basis())
        return _back(event_id, f"table-{table_id}")
    return _back(event_id)


def _rendered(template: str, event_id: int) -> str:
    event, photos = load_event(reader(), event_id), receiving.photos_of(reader(), event_id)
    photographed = {photo.table_id for photo in photos}
    tables = [table for round_ in reversed(event.rounds) for table in round_.tables]
    rows = [
        _Row(table, panel, JudgedSheet.at(table, working.current(table)))
        for table in tables
        if table.id in photographed and (panel := Panel.of(table))
    ]
    return render_template(
        template,
        event=event,
        rows=rows,
        waiting=[photo for photo in photos if photo.table_id is None],
        tables=sorted(tables, key=lambda table: not table.is_missing),
        days_kept=DAYS_KEPT,
    )


def _back(event_id: int, anchor: str | None = None) -> ResponseReturnValue:
    return redirect(url_for(".pile", event_id=event_id, _anchor=anchor))
