"""Turning a browser's notifications on and off, for a player and for staff."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from flask import Blueprint, abort, flash, redirect, request, url_for
from flask.typing import ResponseReturnValue
from flask_login import current_user
from sqlalchemy.orm import Session

from league.carriers import push
from league.db.models import Delivery, Subscription
from league.services.outbox import subscriptions
from league.services.work import Refused, Work
from league.web.plumbing.access import for_staff, for_the_named
from league.web.plumbing.club import has_https
from league.web.plumbing.device import identity, this_browser, token_hash
from league.web.plumbing.security import next_page
from league.web.plumbing.served import served
from league.web.plumbing.transactions import attempting, changing, reader
from league.web.widgets.forms import is_scripted
from league.wording import _
from league.wording.messages import describe_kind, describe_trouble

blueprint = Blueprint("notifications", __name__)
blueprint.add_app_template_global(describe_kind)
blueprint.add_app_template_global(describe_trouble)
blueprint.add_app_template_global(subscriptions.switches_of)


class Offer(NamedTuple):
    address: str
    key: str
    subscription: Subscription | None

    @property
    def last_test(self) -> Delivery | None:
        return subscriptions.last_test(reader(), self.subscription) if self.subscription else None


@blueprint.app_template_global()
def push_offer(*, to_staff: bool = False) -> Offer | None:
    """None where push cannot work."""
    if not _can_push() or not (current_user.is_authenticated if to_staff else identity().trust):
        return None
    if to_staff:
        address, mine = url_for("notifications.of_staff"), _of_staff(reader())
    else:
        mine = subscriptions.of_device(reader(), identity().device_id)
        address = url_for("notifications.of_device")
    return Offer(address, push.public_key(served().secret_key), mine)


@blueprint.post("/me/notifications")
@for_the_named
def of_device() -> ResponseReturnValue:
    device_id, staff_id = identity().device_id, getattr(current_user, "id", None)

    def subscribe(work: Work, browser: push.Browser) -> None:
        subscriptions.subscribe_device(work, served().secret_key, browser)
        if staff_id and not is_scripted():  # staff who play want both
            _subscribe_staff(replace(work, staff_id=staff_id), browser)

    return _act(lambda session: subscriptions.of_device(session, device_id), subscribe, "me.home")


@blueprint.post("/account/notifications")
@for_staff
def of_staff() -> ResponseReturnValue:
    return _act(_of_staff, _subscribe_staff, "accounts.account")


def act_on(work: Work, subscription: Subscription, action: str) -> None:
    """What a browser's card and the chat's have in common."""
    if action == "test":
        subscriptions.send_test(work, subscription)
    elif action == "choose":
        subscriptions.choose(subscription, request.form.getlist("kind"))
        flash(_("Saved."))
    else:
        abort(400)


def _act(
    find: Callable[[Session], Subscription | None],
    subscribe: Callable[[Work, push.Browser], None],
    home: str,
) -> ResponseReturnValue:
    action = request.form.get("action", "subscribe")
    if is_scripted():  # the browser has a new address, or its reader another language
        try:
            with changing() as work:
                if _can_push() and find(work.session):
                    subscribe(work, _posted_browser())
        except Refused:
            abort(422)
        return "", 204
    with attempting() as work:
        mine = find(work.session)
        if action == "subscribe":
            if not _can_push():
                raise Refused(_("This club cannot send notifications."))
            subscribe(work, _posted_browser())
            flash(_("Notifications are on. Choose which on your page."))
        elif mine and action == "stop":
            subscriptions.end(work, Subscription.id == mine.id)
        elif mine:
            act_on(work, mine, action)
    return redirect(next_page(url_for(home, _anchor="notifications")))


def _can_push() -> bool:
    return has_https() and not served().is_demo


def _of_staff(session: Session) -> Subscription | None:
    return subscriptions.of_staff(session, current_user.id, token_hash())


def _subscribe_staff(work: Work, browser: push.Browser) -> None:
    subscriptions.subscribe_staff(work, served().secret_key, browser, this_browser().token_hash)


def _posted_browser() -> push.Browser:
    return push.Browser(*(request.form.get(name, "") for name in push.Browser._fields))
