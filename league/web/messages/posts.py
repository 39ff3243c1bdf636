"""The chat's messages in words, from what is true now."""

from datetime import datetime, timedelta

from flask import url_for

from league.carriers.chats import Post
from league.db.models import Event, Kind, Message, Season
from league.pictures.card import Shape
from league.services.members.sign_ups import takes_sign_ups
from league.services.outbox.delivering import Unsent
from league.services.standings.seasons import table_of
from league.web.events.recap import Recap
from league.web.messages import letters
from league.web.plumbing.club import club, link_from_home, phone_address
from league.web.plumbing.transactions import reader
from league.web.sharing import cards, texts
from league.wording import _

_REMINDS_WITHIN = timedelta(hours=26)  # or the night has been moved since


def post_of(message: Message, now: datetime) -> Post | Unsent:
    post = _post_of(message, now)
    if isinstance(post, Post) and not phone_address():  # nobody has said where the club is
        return post._replace(link=None, picture_link=None)
    return post


def _post_of(message: Message, now: datetime) -> Post | Unsent:
    if message.kind is Kind.TEST:
        return Post(_("This is a test. News from %(club)s will appear here.", club=club().name))
    if message.kind is Kind.CALLED_OFF:
        letter = letters.called_off(message)
        return Post(f"{letter.title}\n{letter.body}")
    if message.kind is Kind.CHAMPION:
        if isinstance(news := letters.champion(message), Unsent):
            return news
        table = texts.season_table(reader().get_one(Season, message.facts["season"]))
        return table._replace(text=f"{news.body}\n\n{table.text}")
    if (event := reader().get(Event, message.event_id or 0)) is None:
        return Unsent.UNTRUE
    if message.kind not in (Kind.RESULT, Kind.SEASON):
        return _of_a_coming_night(event, message.kind, now)
    if not event.finished_at:
        return Unsent.NOT_YET
    if message.kind is Kind.RESULT:
        return _podium(event)
    season = reader().get(Season, message.facts["season"])
    is_ranked = season and any(row.rank for row in table_of(reader(), season))
    return texts.season_table(season) if season and is_ranked else Unsent.UNTRUE


def _of_a_coming_night(event: Event, kind: Kind, now: datetime) -> Post | Unsent:
    to_go = event.start_in(club().zone) - now
    if not event.is_coming:
        return Unsent.UNTRUE
    if kind is Kind.MOVED:
        return texts.about_a_night(event, letters.moved(event.name))
    if kind is Kind.REMINDER:
        return texts.reminder(event) if timedelta(0) < to_go < _REMINDS_WITHIN else Unsent.UNTRUE
    is_open = to_go > timedelta(0) and takes_sign_ups(reader(), event, now)
    return texts.invitation(event) if is_open else Unsent.UNTRUE


def _podium(event: Event) -> Post | Unsent:
    from league.pictures.drawing import draw_card  # start-up does not pay for Pillow

    if not (recap := Recap.of(event)).results.podium:
        return Unsent.UNTRUE
    link = link_from_home(url_for("pictures.event", event_id=event.id, shape=Shape.WIDE))
    picture = draw_card(cards.event_card(event), Shape.WIDE)
    return texts.podium(recap)._replace(picture=picture, picture_link=link)
