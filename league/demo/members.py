"""What the sample club's members do between nights."""

import random
from dataclasses import replace
from datetime import time, timedelta

from league.competition.format import Finals, Format
from league.competition.points import Scoring
from league.games import DEFAULT_GAME, GAMES
from league.services.events.lifecycle import Settings, create_event
from league.services.members import casual, names, sign_ups
from league.services.sheets import results, submissions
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
        venue="The Anchor, upstairs room",
        welcome="Three rounds and a final. Never played? Come at seven, and we will teach you.",
        capacity=_PLACES,
    )
    event, by_nobody = create_event(work, settings, settings.name), replace(work, staff_id=None)
    members = []
    for name in [*chance.sample(players, _SIGNED_UP - 1), "Noor Newcomer"]:
        # At no address that the demo has, so that a visitor can still pick any of these names.
        members.append(names.claim(by_nobody, names.Browser(f"demo {name}", "elsewhere"), name))
        sign_ups.join(by_nobody, event.id, members[-1].device)
    friends = [member.player_id or 0 for member in members[:4]]
    host, second = (replace(by_nobody, player_id=player) for player in friends[:2])
    table = casual.begin(host, game.key, friends, "A friendly game")
    sheet = game.sample_sheet(table.round.event.options, [0.5] * len(friends), chance)
    for player in host, second:
        submissions.submit(player, table.id, sheet, results.Basis.of(table), "")
