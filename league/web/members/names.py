"""How a browser gets a name outside the room: by the members' link, or from another browser."""

import hmac

from flask import Blueprint, flash, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from league.services.members import names
from league.services.room.phones import disown_everywhere
from league.services.work import Work
from league.web.members.choice import NameChoice
from league.web.plumbing.access import for_anyone, for_members, my_member
from league.web.plumbing.club import club
from league.web.plumbing.device import this_browser
from league.web.plumbing.security import next_page
from league.web.plumbing.transactions import attempting, changing
from league.web.widgets.forms import posted_number, status_of_form_page
from league.wording import _

blueprint = Blueprint("names", __name__)


@blueprint.route("/members/<token>", methods=["GET", "POST"])
@for_anyone
def by_link(token: str) -> ResponseReturnValue:
    if not hmac.compare_digest(token.encode(), club().members_token.encode()):
        return render_template("members/closed.html"), 404
    if request.method == "POST":
        with attempting() as work:
            claim_posted_name(work)
            return redirect(url_for("me.home"))
    if my_member():
        return redirect(url_for("me.home"))
    return render_template("members/who.html", choice=NameChoice.of()), status_of_form_page()


@blueprint.route("/me/code", methods=["GET", "POST"])
@for_anyone
def by_code() -> ResponseReturnValue:
    """Opening the link does nothing yet, since a chat app opens it too, for its preview."""
    if request.method == "POST":
        with attempting() as work:
            player = names.use_code(work, this_browser(), request.form.get("code", ""))
            flash(_("This browser is now %(name)s’s.", name=player.name))
            return redirect(next_page(url_for("me.home")))
    return render_template("members/code.html"), status_of_form_page()


@blueprint.post("/me/another-browser")
@for_members
def new_code() -> ResponseReturnValue:
    with changing() as work:
        names.make_code(work, session["device"])
    return redirect(url_for("me.home", _anchor="browsers"))


@blueprint.post("/me/not-me")
@for_anyone
def not_me() -> ResponseReturnValue:
    """It names the browser's row, so that an old page cannot give back a name picked since."""
    if (member := my_member()) and member.id == posted_number("member"):
        with attempting() as work:
            disown_everywhere(work, session["device"])
    return redirect(next_page(session.get("link") or url_for("me.home")))


def claim_posted_name(work: Work) -> None:
    names.claim(work, this_browser(), request.form["name"], ask_staff="ask" in request.form)
    session["link"] = request.path
