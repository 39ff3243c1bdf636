"""Staff let a device have a name, turn it down, or take a name back."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user
from sqlalchemy import select

from league.db.models import Device, Event
from league.services.devices import asking, names
from league.services.events.checking_in import let_in
from league.services.work import Refused, require_own_venue
from league.web.plumbing.access import for_staff
from league.web.plumbing.chance import new_seed
from league.web.plumbing.security import next_page
from league.web.plumbing.transactions import attempting, reader
from league.wording import _

blueprint = Blueprint("answers", __name__, url_prefix="/members")


@blueprint.app_template_global()
def waiting_requests() -> list[asking.Request]:
    return asking.waiting_at(reader(), current_user.confined_to)


@blueprint.post("/waiting/answer")
@for_staff
def answer() -> ResponseReturnValue:
    with attempting() as work:
        keys = request.form.getlist("request")[: asking.MOST_WAITING]
        if work.confined_to is not None:
            theirs = [each.key for each in asking.waiting_at(work.session, work.confined_to)]
            keys = [key for key in keys if key in theirs]
        if "turn_down" not in request.form:
            let_in(work, keys, seed=new_seed())
        elif keys:
            asking.turn_down(work, keys[0])
    return _back()


@blueprint.post("/names/<int:player_id>/release")
@for_staff
def release(player_id: int) -> ResponseReturnValue:
    with attempting() as work:
        if work.confined_to is not None:
            theirs = Event.entrants.any(player_id=player_id), Event.finished_at.is_(None)
            venues = work.session.scalars(select(Event.venue_id).where(*theirs)).all()
            require_own_venue(work, work.confined_to if work.confined_to in venues else None)
            if work.session.scalar(select(Device.id).filter_by(player_id=player_id, holds=True)):
                raise Refused(
                    _("A member’s devices are the whole club’s business: ask an organiser.")
                )
        names.release(work, player_id)
    return _back()


def _back() -> ResponseReturnValue:
    return redirect(next_page(url_for("members.index")))
