"""A club with HTTPS whose courier runs on a clock of the test's own, and posts to a stand-in."""

import json
from datetime import timedelta

from league.carriers.push import Browser as Address
from league.db.models import Player, Way
from league.services.devices import names
from league.services.devices.identity import Browser, hashed
from league.services.lists.roster import player_named
from league.services.outbox import subscriptions
from league.web.messages.courier import Courier
from league.web.plumbing.served import only_club
from league.wording import speaking
from tests.stand_in import PushedBrowser

DISCORD = "https://discord.com/api/webhooks/123/s3cr3t-t0ken"


class PostOffice:
    def __init__(self, app, club, stand_in, now):
        self.app, self.club, self.stand_in, self.now = app, club, stand_in, now
        self.served, self.browsers, self.devices = only_club(app), {}, {}
        self.served.phone_address = lambda: "https://club.test"
        self.courier = Courier(app, self.served)

    def do(self, use_case, *arguments, **keywords):
        return self.club.do(use_case, *arguments, at=self.now, **keywords)

    def wait(self, **span):
        self.now += timedelta(**span)
        self.courier.tick(self.now)

    def member(self, name, language="en"):
        def hold(work):
            device = names.device_for(work, Browser(hashed(name), "club.test"))
            player = player_named(work.session, name)
            if player is None:
                work.session.add(player := Player(name=name, name_key=name.lower()))
                work.session.flush()
            names.give_name(work, device, player, Way.STAFF, holds=True)
            return device.id

        self.devices[name] = self.do(hold)
        with speaking(language):
            self.by(name, subscriptions.subscribe_device, self.served.secret_key, self._new(name))

    def staff(self, name, staff_id):
        address = self._new(name)
        self.do(subscriptions.subscribe_staff, self.served.secret_key, address, name, by=staff_id)

    def chat(self, secret=DISCORD, room=""):
        self.do(subscriptions.connect_chat, self.served.secret_key, secret, room)

    def by(self, name, use_case, *arguments):
        who = {"device": self.devices[name], "player": self.club.id_of(name)}
        return self.do(use_case, *arguments, **who)

    def letters(self, name):
        return self.browsers[name].letters(self.stand_in)

    def titles(self, name):
        return [letter["title"] for letter in self.letters(name)]

    @property
    def posts(self):
        """Discord's, without the marks that keep text from being read as anything else."""
        bodies = (each.body for each in self.stand_in.received if "discord" in each.address)
        payloads = (json.JSONDecoder().raw_decode(_from_brace(body))[0] for body in bodies)
        return [each["content"].replace("\\", "").replace("\u2060", "") for each in payloads]

    def _new(self, name):
        self.browsers[name] = PushedBrowser(name)
        return Address(**self.browsers[name].fields)


def _from_brace(body):
    return body[body.index(b"{") :].decode("latin-1")
