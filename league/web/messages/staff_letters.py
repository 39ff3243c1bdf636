"""Staff's messages in words. One whose cause has been dealt with meanwhile is dropped."""

from datetime import datetime

from flask import url_for

from league.carriers.push import Letter
from league.competition.director import Cause
from league.db.models import Event, Kind, Message, Staff, Table
from league.services.devices import asking
from league.services.lookup import load_event
from league.services.messages.for_staff import READY, UNFINISHED, Need, needs_of
from league.services.outbox.delivering import Unsent
from league.web.messages.letters import Worded
from league.web.plumbing.club import club
from league.web.plumbing.served import served
from league.web.plumbing.transactions import reader
from league.wording import N_, _, ngettext

_HOLDS = {
    Cause.DISPUTE: N_("%(table)s: the result is disputed."),
    Cause.NEEDS_STAFF: N_("%(table)s: a result waits for staff."),
    Cause.PARKED: N_("%(table)s: its sheet is parked."),
    Cause.CALL: N_("%(table)s calls staff."),
    Cause.OVER_TIME: N_("%(table)s is long over time."),
    Cause.LATE_SHEET: N_("%(table)s still has no result."),
    Cause.TOO_FEW: N_("Too few players are left for the next round."),
    Cause.NOT_BACK: N_("Many players have not checked in again."),
    UNFINISHED: N_("This night was left unfinished."),
    READY: N_("The next step is ready for your tap."),
}


def letter_to_staff(staff: Staff, message: Message, now: datetime) -> Worded:
    venue = staff.confined_to
    if message.kind is Kind.HOLD:
        is_theirs = venue is None or venue == reader().get_one(Event, message.event_id).venue_id
        return _hold(message, now) if is_theirs else Unsent.UNTRUE
    if message.kind is Kind.NAMES:
        count = len(asking.waiting_at(reader(), venue))
        title = ngettext("%(num)s name waits for a tick", "%(num)s names wait for a tick", count)
        page = url_for("members.index" if venue is None else "home.front")
        return Letter(title, club().name, page, "names") if count else Unsent.UNTRUE
    is_a_copy = message.facts.get("copy")
    if venue is not None or (is_a_copy and not served().copier.record.trouble):
        return Unsent.UNTRUE
    cause = _("The backup could not be copied to its second place.") if is_a_copy else club().name
    return Letter(_("A backup has failed"), cause, url_for("backups.index"), "backup")


def _hold(message: Message, now: datetime) -> Worded:
    event, facts = load_event(reader(), message.event_id or 0), message.facts
    cause, table_id = facts["cause"], facts["table"]
    if Need(event.id, cause, table_id, facts["occasion"]) not in needs_of(reader(), event, now):
        return Unsent.UNTRUE
    where = table_id and _("Table %(number)s", number=reader().get_one(Table, table_id).number)
    title = _(_HOLDS.get(cause, N_("The night is waiting for you.")), table=where)
    page = url_for("desk.desk", event_id=event.id)
    return Letter(title, event.name, page, f"hold-{event.id}-{table_id or 0}", unless_shown=True)
