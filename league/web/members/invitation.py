"""A coming event's page, and signing up for it."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from league.db.models import Device, Event, SignUp
from league.services.devices import asking
from league.services.lists import places
from league.services.members import sign_ups
from league.web.devices.choice import NameChoice, naming
from league.web.plumbing.access import for_anyone, for_organisers, for_staff, for_the_named
from league.web.plumbing.cache import for_this_device
from league.web.plumbing.chance import new_seed
from league.web.plumbing.device import my_device, this_browser
from league.web.plumbing.privacy import may_see_details, note_invited
from league.web.plumbing.security import next_page
from league.web.plumbing.transactions import attempting, read_row, reader
from league.web.widgets.forms import posted_number, posted_numbers, status_of_form_page

blueprint = Blueprint("invitation", __name__)


@dataclass(frozen=True)
class Invitation:
    event: Event
    device: Device | None

    @property
    def taken(self) -> int:
        return places.places_taken(self.event)

    @property
    def is_full(self) -> bool:
        return self.event.capacity is not None and self.taken >= self.event.capacity

    @property
    def is_open(self) -> bool:
        return self.is_open_at(datetime.now(UTC))

    @property
    def opens_on(self) -> date | None:
        return sign_ups.opens_later(reader(), self.event, datetime.now(UTC))

    @property
    def is_regular(self) -> bool:
        player = self.device.player_id if self.device and self.device.holds else None
        return sign_ups.is_regular(reader(), self.event.series_id, player)

    def is_open_at(self, now: datetime) -> bool:
        return sign_ups.takes_sign_ups(reader(), self.event, now)

    @property
    def waiting(self) -> list[SignUp]:
        return places.waiting_list(self.event)

    @property
    def coming(self) -> dict[int, str]:
        """By name. Newcomers are not shown until staff have ticked them."""
        players = [entrant.player for entrant in self.event.entrants if not entrant.left]
        players += [s.player for s in places.not_yet_listed(self.event) if s.has_place and s.player]
        return {player.id: player.name for player in sorted(players, key=lambda p: p.name_key)}

    @property
    def my_turn(self) -> int | None:
        """0 with a place, from 1 on the waiting list, and None if they have not signed up."""
        mine = self.device and sign_ups.sign_up_of(self.event, self.device)
        if mine in self.waiting:
            return self.waiting.index(mine) + 1
        is_unticked = mine and mine.player_id is None
        is_coming = self.device and self.device.holds and self.device.player_id in self.coming
        return 0 if is_unticked or is_coming else None

    @property
    def is_anothers(self) -> bool:
        """The name that it asks for is on the list already, where it may change nothing."""
        listed = {*self.event.names, *(each.player_id for each in self.event.sign_ups)} - {None}
        return bool(self.device and self.device.wanted_id in listed and may_see_details(self.event))

    @property
    def is_declined(self) -> bool:
        return bool(self.device and sign_ups.has_declined(self.event, self.device))

    @property
    def my_team(self) -> str | None:
        entries = sign_ups.entries_of(self.event, self.device) if self.device else []
        return entries[0].team if entries else None


def invitation_page(event: Event, choice: NameChoice | None = None) -> str:
    device = for_this_device()
    invitation = Invitation(event, device if device and device.signs_up else None)
    return render_template(
        "members/invitation.html", event=event, invitation=invitation, choice=choice
    )


@blueprint.route("/join/<token>", methods=["GET", "POST"])
@for_anyone
def by_link(token: str) -> ResponseReturnValue:
    if (event := sign_ups.invited_to(reader(), token)) is None:
        return render_template("members/closed.html"), 404
    note_invited(event)
    event_id, browser, session["link"] = event.id, this_browser(), request.path
    if request.method == "POST" and event.is_coming:
        with naming() as (work, name):
            device = asking.ask(work, browser, name)
            sign_ups.join(replace(work, device_id=device.id), event_id)
            return redirect(_page_of(event_id))
    event, mine = reader().get_one(Event, event_id), my_device()
    if (mine and mine.signs_up) or not event.is_coming:
        return redirect(_page_of(event_id))
    return invitation_page(event, NameChoice.of(event.names)), status_of_form_page()


@blueprint.post("/events/<int:event_id>/sign-up")
@for_the_named
def join(event_id: int) -> ResponseReturnValue:
    sees = may_see_details(read_row(Event, event_id))
    with attempting() as work:
        if "undo" in request.form:
            sign_ups.cancel(work, event_id)
        else:
            sign_ups.join(work, event_id, sees_who_is_coming=sees)
    return redirect(next_page(_page_of(event_id)))


@blueprint.post("/events/<int:event_id>/sign-ups/list")
@for_staff
def put_on_the_list(event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        chosen, arrived = posted_numbers("sign_up"), "arrived" in request.form
        sign_ups.put_on_the_list(work, event_id, chosen, arrived=arrived, seed=new_seed())
    return redirect(next_page(_page_of(event_id)))


@blueprint.post("/events/<int:event_id>/sign-ups/remove")
@for_organisers
def remove(event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        sign_ups.remove(work, event_id, posted_number("sign_up"))
    return redirect(next_page(_page_of(event_id)))


@blueprint.post("/events/<int:event_id>/invitation-link")
@for_organisers
def replace_link(event_id: int) -> ResponseReturnValue:
    with attempting() as work:
        sign_ups.replace_invitation_link(work, event_id, request.form["old"])
    return redirect(_page_of(event_id))


def _page_of(event_id: int) -> str:
    return url_for("events.overview", event_id=event_id)
