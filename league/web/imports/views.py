from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial

from flask import (
    Blueprint,
    abort,
    current_app,
    flash,
    redirect,
    render_template,
    request,
    stream_template,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_login import current_user

from league.exchange.cells.dates import AmbiguousDates, DateOrder
from league.exchange.lists.players import read_players
from league.exchange.records import Contents
from league.exchange.refusal import MOST_ROWS, FileRefused
from league.exchange.results import read_results
from league.games import DEFAULT_GAME, GAMES
from league.services.events.lifecycle import list_events
from league.services.imports.applying import Progress, apply_import
from league.services.imports.planning import Plan, plan_import
from league.services.imports.undoing import ChangedSince, all_imports, undo_import
from league.services.work import Refused, Work
from league.web.imports.job import Job
from league.web.plumbing.access import for_organisers
from league.web.plumbing.club import today
from league.web.plumbing.transactions import changing, database_of, reader
from league.web.widgets.forms import posted_choice, status_of_form_page, whole_number
from league.web.widgets.paging import Page
from league.web.widgets.uploads import Upload, posted_upload, takes_uploads
from league.wording import _, current_language, speaking

blueprint = Blueprint("imports", __name__, url_prefix="/import")

_IMPORTS_A_PAGE = 20
_EVENTS_OFFERED = 10
_CHOICE = "same:"


@blueprint.get("")
@for_organisers
def index(problems: list[str] | None = None, insisting: int | None = None) -> ResponseReturnValue:
    every = all_imports(reader())
    page = Page.asked_for(len(every), _IMPORTS_A_PAGE)
    events = [event for event, _players in list_events(reader(), _EVENTS_OFFERED)]
    html = render_template(
        "imports/index.html",
        problems=problems,
        insisting=insisting,
        imports=page.of(every),
        page=page,
        open_events=[event for event in events if not event.finished_at],
        most_rows=MOST_ROWS,
    )
    return html, status_of_form_page()


@blueprint.post("")
@for_organisers
@takes_uploads
def preview() -> ResponseReturnValue:
    choices = {
        field.removeprefix(_CHOICE): player
        for field, value in request.form.items()
        if field.startswith(_CHOICE) and (player := whole_number(value))
    }
    event_id = whole_number(request.form.get("event", ""))
    read = _reader_asked_for()
    try:
        upload = posted_upload()
        if "confirmed" in request.form:
            return _importing(upload, read, choices, event_id)
        plan = plan_import(reader(), read(upload.content), today(), choices, event_id)
    except AmbiguousDates as ambiguous:
        return render_template("imports/which_dates.html", upload=upload, question=ambiguous)
    except FileRefused as refusal:
        return index(refusal.problems)
    except Refused as refusal:
        return index([str(refusal)])
    return render_template("imports/preview.html", upload=upload, plan=plan, prefix=_CHOICE)


@blueprint.post("/<int:import_id>/undo")
@for_organisers
def undo(import_id: int) -> ResponseReturnValue:
    try:
        with changing() as work:
            undo_import(work, import_id, despite_changes="despite_changes" in request.form)
    except Refused as refusal:
        flash(str(refusal), "error")
        return index(insisting=import_id if isinstance(refusal, ChangedSince) else None)
    flash(_("The import is undone."))
    return redirect(url_for(".index"))


def _reader_asked_for() -> Callable[[bytes], Contents]:
    if request.form.get("kind") == "players":
        return read_players
    game = request.form.get("game", DEFAULT_GAME)
    order = posted_choice("dates", DateOrder) if request.form.get("dates") else None
    return partial(read_results, game=game if game in GAMES else abort(400), order=order)


def _importing(
    upload: Upload, read: Callable[[bytes], Contents], choices: dict[str, int], event_id: int | None
) -> Iterator[str]:
    database, staff_id, day = database_of(current_app), current_user.id, today()

    def run(progress: Progress) -> Plan:
        contents = read(upload.content)
        with database.write() as session:  # planned again, now that nobody else can write
            plan = plan_import(session, contents, day, choices, event_id)
            apply_import(Work(session, staff_id, datetime.now(UTC)), plan, upload.name, progress)
            return plan

    return _spoken(stream_template("imports/importing.html", job=Job(run)), current_language())


def _spoken(page: Iterator[str], language: str) -> Iterator[str]:
    """A streamed page is rendered after the request's own language has been put away."""
    with speaking(language):
        yield from page
