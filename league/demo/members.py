"""What the sample club's members do between nights."""

import random
from dataclasses import replace
from datetime import time, timedelta

from sqlalchemy import select

from league.competition.format import Finals, Format
from league.competition.points import Scoring
from league.db.columns import new_token
from league.db.models import Device, Way
from league.demo.league import ANCHOR
from league.games import DEFAULT_GAME, GAMES
from league.games.skull_king import SkullKing
from league.services.devices import asking, names
from league.services.devices.identity import Browser, hashed
from league.services.events.lifecycle import Settings, create_event
from league.services.lists.roster import player_named
from league.services.members import casual, sign_ups
from league.services.messages import by_hand
from league.services.sheets import objections, results, submissions
from league.services.sheets.content import table_sheet
from league.services.work import Work

_PLACES, _SIGNED_UP = 32, 25


def add_life_between_nights(work: Work, players: list[str], chance: random.Random) -> None:
    game = GAMES[DEFAULT_GAME]
    settings = Settings(
        "The Open Night",
        game.key,
        work.now.date() + timedelta(days=7),
        time(19, 30),
        game.default_options,
        Format(finals=Finals.FINAL, runs_itself=True),
        Scoring(),
        venue=ANCHOR.name,
        welcome="Three rounds and a final. Never played? Come at seven, and we will teach you.",
        capacity=_PLACES,
    )
    event, by_nobody = create_event(work, settings, settings.name), replace(work, staff_id=None)
    devices = []
    for name in [*chance.sample(players, _SIGNED_UP - 1), "Noor Newcomer"]:
        # At no address that the demo has, so that a visitor can still check in as any of them.
        browser, player = (
            Browser(hashed(new_token()), "elsewhere"),
            player_named(work.session, name),
        )
        devices.append(device := asking.ask(by_nobody, browser, player.id if player else name))
        if player:
            names.give_name(work, device, player, Way.STAFF, holds=True)
        sign_ups.join(replace(by_nobody, device_id=device.id), event.id)
    by_hand.write_to(work, event.id, "We have the upstairs room. Bring a box if you own one.", "")
    friends = [device.player_id or 0 for device in devices[:4]]
    host, second = (replace(by_nobody, player_id=player) for player in friends[:2])
    with_guest: list[int | str] = [*friends[:3], "Gus Guest"]
    for key, seats in ("A friendly game", friends), ("With a guest", with_guest):
        table = casual.begin(host, game.key, game.default_options, seats, key)
        sheet = game.sample_sheet(table.round.event.options, [0.5] * len(seats), chance)
        for sender in host, second:
            submissions.submit(sender, table.id, sheet, results.Basis.of(table), "")
    third = replace(by_nobody, player_id=friends[2])
    objections.object_to(third, table.id, 1, "I had left before this game.")


def add_a_duel(work: Work) -> None:
    """Two players and Graybeard, with today's box: a short game, and its deciding deal."""
    pair = work.session.scalars(select(Device.player_id).where(Device.holds).limit(2)).all()
    players = [replace(work, staff_id=None, player_id=player) for player in pair]
    options = {"edition": "2021", "schedule": [2, 4]}
    table = casual.begin(players[0], SkullKing.key, options, [p or 0 for p in pair], "A duel")
    deals = [
        {"cards": 2, "bids": [1, 0], "tricks": [1, 0]},
        {"cards": 4, "bids": [2, 1], "tricks": [2, 1], "bonus": [0, 20]},
        {"cards": 4, "bids": [1, 2], "tricks": [1, 1]},
    ]
    sheet = table_sheet(table, deals, time_called=False)
    for player in players:
        submissions.submit(player, table.id, sheet, results.Basis.of(table), "")
