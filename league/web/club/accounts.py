"""Setting up the club, signing in, and staff accounts."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user

from league.db.models import Role
from league.services.club import accounts, locked_out
from league.services.club.settings import change_club
from league.services.club.throttling import Throttled, count_attempt, forget_attempts
from league.services.club.venues import all_venues
from league.services.lookup import the_club
from league.services.work import Refused, bounded
from league.web.club.forms import (
    ROLES,
    ClubForm,
    NewPasswordForm,
    PasswordForm,
    SignInForm,
    StaffForm,
)
from league.web.plumbing.access import (
    end_session,
    for_anyone,
    for_organisers,
    for_staff,
    known_browser,
    start_session,
)
from league.web.plumbing.cache import cached
from league.web.plumbing.security import next_page
from league.web.plumbing.served import served
from league.web.plumbing.transactions import attempting, changing, reader
from league.web.widgets.forms import (
    form_page,
    posted,
    posted_choice,
    status_of_form_page,
    whole_number,
)
from league.wording import _

blueprint = Blueprint("accounts", __name__)


@blueprint.route("/sign-in", methods=["GET", "POST"])
@for_anyone
@cached
def sign_in() -> ResponseReturnValue:
    form, status = SignInForm(posted()), status_of_form_page()
    if form.is_sent_and_valid():
        try:
            name = bounded(form.data["name"])
            with changing() as work:
                count_attempt(work, name, browser := known_browser(name))
            staff = accounts.sign_in(
                reader(), name, form.data["password"]
            )  # slow, so it holds no lock
            with changing() as work:
                forget_attempts(work, name, browser)
            start_session(staff)
            return redirect(next_page())
        except Refused as refusal:
            flash(str(refusal), "error")
            status = 429 if isinstance(refusal, Throttled) else status
    return render_template("club/sign_in.html", form=form), status


@blueprint.post("/sign-out")
@for_anyone
def sign_out() -> ResponseReturnValue:
    end_session()
    return redirect(url_for("home.front"))


@blueprint.route("/new-password/<token>", methods=["GET", "POST"])
@for_anyone
def new_password(token: str) -> ResponseReturnValue:
    form, key = NewPasswordForm(posted()), served().secret_key
    try:
        name = locked_out.owner_of_link(reader(), key, token).name
    except Refused as refusal:
        flash(str(refusal), "error")
        return redirect(url_for(".sign_in"))
    if form.is_sent_and_valid():
        with attempting() as work:
            start_session(locked_out.use_link(work, key, token, form.data["password"]))
            flash(_("Your password is changed, and your other devices are signed out."))
            return redirect(url_for("home.front"))
    return form_page("club/new_password.html", form=form, name=name)


@blueprint.route("/account", methods=["GET", "POST"])
@for_staff
def account() -> ResponseReturnValue:
    form = PasswordForm(posted())
    if form.is_sent_and_valid():
        with attempting() as work:
            accounts.sign_in(work.session, current_user.name, form.data["current"])
            start_session(accounts.set_password(work, current_user.id, form.data["password"]))
            flash(_("Your password is changed, and your other devices are signed out."))
            return redirect(url_for(".account"))
    return form_page("club/account.html", form=form)


@blueprint.route("/club", methods=["GET", "POST"])
@for_organisers
def club_settings() -> ResponseReturnValue:
    form = ClubForm(posted(), obj=the_club(reader()))
    if not served().hosting:
        del form.listed
    if form.is_sent_and_valid():
        with attempting() as work:
            change_club(work, **form.data)
            flash(_("The settings are saved."))
            return redirect(url_for(".club_settings"))
    return form_page("club/settings.html", form=form)


@blueprint.route("/staff", methods=["GET", "POST"])
@for_organisers
def staff() -> ResponseReturnValue:
    form = StaffForm(posted())
    if form.is_sent_and_valid():
        with attempting() as work:
            typed = form.data
            added = accounts.add_staff(
                work,
                typed["name"],
                typed["password"],
                Role(typed["role"]),
                whole_number(request.form.get("venue", "")),
            )
            flash(_("%(name)s can now sign in.", name=added.name))
            return redirect(url_for(".staff"))
    everyone = accounts.all_staff(reader())
    return form_page(
        "club/staff.html",
        form=form,
        staff=everyone,
        roles=ROLES,
        venues={v.id: v.name for v in all_venues(reader())},
    )


@blueprint.post("/staff/<int:staff_id>/access")
@for_organisers
def change_access(staff_id: int) -> ResponseReturnValue:
    role = posted_choice("role", Role) if request.form.get("role") else None
    with attempting() as work:
        accounts.set_access(work, staff_id, role, whole_number(request.form.get("venue", "")))
    return redirect(url_for("home.front" if staff_id == current_user.id else ".staff"))
