"""Takes what is due from the outbox, words it, and posts it. No transaction waits on a service."""

import logging
from datetime import datetime, timedelta
from time import monotonic

from flask import Flask, url_for

from league.carriers import chats, push
from league.carriers.posting import Outcome, Parcel, Trouble, post_all
from league.db.models import Delivery, Kind
from league.services.lookup import found
from league.services.messages.watch import Watch
from league.services.outbox.delivering import Fate, Unsent, claim, claimed, next_delivery_at, settle
from league.services.outbox.sealing import unsealed
from league.services.work import Work
from league.web.messages.letters import Letters, Worded
from league.web.messages.posts import post_of
from league.web.messages.staff_letters import letter_to_staff
from league.web.plumbing.club import club, phone_address
from league.web.plumbing.privacy import note_public_page
from league.web.plumbing.served import CLUB, ServedClub
from league.web.plumbing.transactions import reader
from league.wording import _, speaking


class Courier:
    def __init__(self, app: Flask, club: ServedClub) -> None:
        self._app, self._club, self._watch = app, club, Watch(club.database)

    def tick(self, now: datetime) -> None:
        began, database = monotonic(), self._club.database
        self._watch.look(now)
        with database.read() as session:
            due_at = next_delivery_at(session)
        if self._club.is_demo or due_at is None or due_at > now:
            return
        with database.write() as session:
            ids = [delivery.id for delivery in claim(Work(session, None, now))]
        if not ids:
            return
        packed = self._packed(ids, now)
        parcels = {id_: each for id_, each in packed.items() if isinstance(each, Parcel)}
        fates = {id_: each for id_, each in packed.items() if not isinstance(each, Parcel)}
        fates |= zip(parcels, post_all(list(parcels.values())), strict=True)
        with database.write() as session:
            settle(Work(session, None, now + timedelta(seconds=monotonic() - began)), fates)

    def _packed(self, ids: list[int], now: datetime) -> dict[int, Parcel | Fate]:
        packed: dict[int, Parcel | Fate] = {}
        with self._app.test_request_context(environ_overrides={CLUB: self._club}):
            note_public_page()  # a message may be read on a locked phone, or by a whole chat
            deliveries = claimed(reader(), ids)
            letters = Letters([delivery.message for delivery in deliveries], now)
            for delivery in deliveries:
                try:
                    with speaking(delivery.subscription.language):
                        packed[delivery.id] = self._pack(delivery, letters, now)
                except Exception:  # the others still go
                    logging.getLogger(__name__).exception("A message could not be worded.")
                    packed[delivery.id] = Outcome(Trouble.FAULT)
        return packed

    def _pack(self, delivery: Delivery, letters: Letters, now: datetime) -> Parcel | Fate:
        subscription, message, key = delivery.subscription, delivery.message, self._club.secret_key
        if (address := unsealed(key, subscription.sealed)) is None:
            return Outcome(Trouble.OTHER_KEY)
        if subscription.chat:
            post, chat = post_of(message, now), chats.Chat(chats.Service(address[0]), *address[1:])
            return post if isinstance(post, Unsent) else chats.parcel_for(chat, post)
        if isinstance(letter := _letter(delivery, letters, now), Unsent):
            return letter
        letter = letter._replace(
            seconds=letter.seconds or (message.expires_at - now).total_seconds()
        )
        browser, site = push.Browser(*address), phone_address() or ""
        return push.parcel_for(browser, letter, key, site, is_urgent=bool(message.needed_by))


def _letter(delivery: Delivery, letters: Letters, now: datetime) -> Worded:
    message, device = delivery.message, delivery.subscription.device
    if message.kind is Kind.TEST:
        page = url_for("me.home" if device else "accounts.account")
        return push.Letter(club().name, _("Notifications work on this device."), page, "test")
    if device:
        return letters.to(device, message)
    return letter_to_staff(found(delivery.subscription.staff), message, now)
