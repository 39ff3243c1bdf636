"""For organisers: writing to players, the club's chat, and what could not be sent."""

from flask import Blueprint, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from sqlalchemy import select

from league.competition.format import EventKind
from league.db.models import Delivery, Event
from league.services.club.settings import set_quiet_hours
from league.services.messages import by_hand
from league.services.outbox import delivering, subscriptions
from league.services.work import Refused
from league.web.messages.notifications import act_on
from league.web.plumbing.access import for_organisers
from league.web.plumbing.club import has_https
from league.web.plumbing.served import served
from league.web.plumbing.transactions import attempting, reader
from league.web.widgets.forms import form_page, posted_number, whole_number
from league.wording import _

blueprint = Blueprint("messages", __name__, url_prefix="/messages")

_MOST_SHOWN, _MOST_NIGHTS = 10, 30
_NIGHTS = select(Event).where(Event.kind == EventKind.PLANNED, Event.finished_at.is_(None))


@blueprint.app_template_global()
def failed_post() -> Delivery | None:
    """The chat's last, if it did not arrive."""
    chat = subscriptions.the_chat(reader())
    last = chat and delivering.last_attempt(reader(), chat)
    return last if last and last.trouble else None


@blueprint.route("", methods=["GET", "POST"])
@for_organisers
def index() -> ResponseReturnValue:
    night = whole_number(request.values.get("event", ""))
    if request.method == "POST":
        with attempting() as work:
            by_hand.write_to(work, night, request.form["text"], request.form["request_key"][:64])
            flash(
                _("It is on their pages. Phones get it in half a minute, or after the night hours.")
            )
            return redirect(url_for(".index"))
    session = reader()
    written = by_hand.latest_written(session, _MOST_SHOWN)
    return form_page(
        "messages/index.html",
        nights=session.scalars(_NIGHTS.order_by(Event.day, Event.id).limit(_MOST_NIGHTS)).all(),
        night=night,
        longest=by_hand.LONGEST,
        written=[
            (each, session.get(Event, each.event_id or 0), by_hand.progress_of(session, each))
            for each in written
        ],
        troubled=delivering.troubled(session, _MOST_SHOWN),
        has_https=has_https(),
        is_demo=served().is_demo,
    )


@blueprint.post("/take-back")
@for_organisers
def take_back() -> ResponseReturnValue:
    with attempting() as work:
        by_hand.take_back(work, posted_number("message"))
        flash(_("It is taken back. A phone that already has it keeps it."))
    return redirect(url_for(".index"))


@blueprint.post("/night-hours")
@for_organisers
def night_hours() -> ResponseReturnValue:
    with attempting() as work:
        set_quiet_hours(work, posted_number("first"), posted_number("until"))
        flash(_("Saved."))
    return redirect(url_for(".index"))


@blueprint.route("/chat", methods=["GET", "POST"])
@for_organisers
def chat() -> ResponseReturnValue:
    if request.method == "POST":
        with attempting() as work:
            action, form = request.form.get("action", ""), request.form
            if action == "connect":
                if served().is_demo:
                    raise Refused(_("The demo sends nothing."))
                key = served().secret_key
                new = subscriptions.connect_chat(work, key, form["secret"], form.get("room", ""))
                subscriptions.send_test(work, new, anew=True)
            elif action == "stop":
                subscriptions.disconnect_chat(work)
            elif connected := subscriptions.the_chat(work.session):
                act_on(work, connected, action)
        return redirect(url_for(".chat"))
    connected = subscriptions.the_chat(reader())
    last_test = connected and subscriptions.last_test(reader(), connected)
    return form_page("messages/chat.html", chat=connected, last_test=last_test)
