"""The same news on My page, for those without notifications."""

from datetime import UTC, datetime, timedelta

from flask import Blueprint
from sqlalchemy import select

from league.carriers.push import Letter
from league.db.models import Audience, Device, Kind, Message
from league.web.messages.letters import Letters
from league.web.plumbing.transactions import reader

blueprint = Blueprint("my_news", __name__)

_SHOWN_FOR, _MOST = timedelta(days=14), 8
_NEWS = select(Message).where(
    Message.audience.in_([Audience.NAMED, Audience.MEMBERS]),
    Message.kind.not_in([Kind.TABLE, Kind.CONFIRM, Kind.TEST]),  # the page leads with the first two
)


@blueprint.app_template_global()
def news_for(device: Device) -> list[tuple[datetime, Letter]]:
    """The latest first. As on a phone, a newer one replaces any about the same thing."""
    now, found = datetime.now(UTC), dict[str, tuple[datetime, Letter]]()
    recent = _NEWS.where(Message.written_at > now - _SHOWN_FOR).order_by(Message.id.desc())
    mine = [message for message in reader().scalars(recent) if _is_for(device, message)]
    letters = Letters(mine, now)
    for message in mine:
        if len(found) < _MOST and isinstance(letter := letters.to(device, message), Letter):
            found.setdefault(letter.topic, (message.written_at, letter))
    return list(found.values())


def _is_for(device: Device, message: Message) -> bool:
    if message.audience is Audience.MEMBERS:
        return device.holds
    is_theirs = device.holds or message.kind is Kind.WRITTEN
    return device.id in message.devices or (is_theirs and device.player_id in message.players)
