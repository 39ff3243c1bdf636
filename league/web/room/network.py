"""“Let phones in”: the switch, and whether a phone has got through."""

from datetime import UTC, datetime

from flask import Blueprint, flash, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_login import current_user

from league.network import PhoneSwitch
from league.web.plumbing.access import for_organisers
from league.web.plumbing.club import phone_address
from league.web.plumbing.security import next_page
from league.web.plumbing.served import served
from league.wording import _

blueprint = Blueprint("network", __name__)


@blueprint.app_template_global()
def phone_switch() -> PhoneSwitch | None:
    """None where the club is served by something else, or from behind a proxy, and for a host."""
    return served().phone_switch if current_user.confined_to is None else None


@blueprint.route("/network", methods=["GET", "POST"])
@for_organisers
def page() -> ResponseReturnValue:
    if (own := phone_switch()) and request.method == "POST":
        try:
            own.set_open(wanted=request.form["open"] == "yes")
        except OSError as error:
            flash(_("The network cannot be used: %(cause)s.", cause=error.strerror), "error")
        return redirect(request.full_path.rstrip("?"))
    seen = own and own.first_phone_at
    return render_template(
        "room/network.html",
        address=phone_address(),
        first_phone=datetime.fromtimestamp(seen, UTC) if seen else None,
        back=next_page(),
    )
