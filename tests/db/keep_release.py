"""Keeps a small club as a release leaves it: `python -m tests.db.keep_release`.

What it writes is never edited. Every later release must open it and find the same figures.
"""

import json
from contextlib import closing
from dataclasses import replace
from datetime import date
from fractions import Fraction
from importlib.metadata import version
from pathlib import Path

from league.competition.format import Finals
from league.db import Database
from league.db.models import Device, Event, Player, Season, Way
from league.exchange.writing import FileFormat, write
from league.services.championships import teams
from league.services.club import backups
from league.services.devices import names
from league.services.events import rulings
from league.services.events.lifecycle import finish_event
from league.services.exports import spreadsheets
from league.services.lists import entrants, roster
from league.services.members import sign_ups
from league.services.players.erasing import erase_player
from league.services.room import clock
from league.services.seasons.lifecycle import close_season
from league.services.series.lifecycle import create_series
from league.services.sheets import submissions
from league.services.sheets.content import table_sheet
from league.services.sheets.results import Basis
from tests.club import NOW, Club, lost, won
from tests.leagues import THURSDAYS

RELEASES = Path(__file__).with_name("releases")


def figures(session):
    tables = {
        "results": spreadsheets.export_results(session),
        "ratings": spreadsheets.export_ratings(session, "skull"),
        "standings": spreadsheets.export_standings(session, session.get(Event, 3)),
        "season": spreadsheets.export_season(session, session.get(Season, 1)),
    }
    return {name: json.loads(write(table, FileFormat.JSON)) for name, table in tables.items()}


def _make_a_member(work, player_id):
    device, player = work.session.get(Device, 1), work.session.get(Player, player_id)
    names.give_name(work, device, player, Way.STAFF, holds=True)
    return device.id


def play(club):
    club.season()
    club.imports("date,1st,2nd,3rd\n2026-03-10,A,B,Gone")
    club.imports("Name,2026-03-11\nA,12.5\nB,-3")
    cup = club.night("ABCDEF", rounds=1, finals=Finals.FINAL, final_size=3)
    cup.do(entrants.keep_apart, cup.id_of("A"), cup.id_of("F"))
    cup.seat("ABC", "DEF")
    cup.hand_in([won(1), won(1)])
    cup.hand_in([lost(1) | {"bid": 2, "skull": 3}, won(2), won(2)], reason="Miscopied")
    cup.finish("FED")
    cup.do(rulings.adjust_points, cup.id_of("C"), Fraction(5, 2), "Brought the box", "key")
    cup.play()
    cup.do(finish_event)
    club.do(close_season, 1)
    club.do(erase_player, club.id_of("Gone"))
    club.do(roster.rename_player, club.id_of("A"), "Anaïs")
    pirates = club.night("BC", game="skull_king", day=21)
    pirates.seat("BC")
    pirates.hand_in(
        [{"cards": 1, "bids": [1, 0], "tricks": [1, 0], "bonus": [30, 0]}], time_called=True
    )
    pirates.seat()
    table = pirates.table()
    sheet = table_sheet(table, [{"cards": 1, "bids": [0, 0], "tricks": [1, 0]}], time_called=True)
    club.do(clock.start_clock, pirates.round.id, 30)
    pirates.type(sheet["lines"], note="Smudged")
    pirates.scan("B")
    club.do(submissions.submit, table.id, sheet, Basis.of(table), "key", player=club.id_of("B"))
    pirates.draw(despite_missing=True)
    coming = club.night("C", day=28, name="Festival")
    coming.do(
        sign_ups.join, device=club.do(_make_a_member, club.id_of("B")), player=club.id_of("B")
    )
    coming.do(teams.paste, "The Roses: C", as_categories=False, seed=1)
    club.do(create_series, replace(THURSDAYS, first_day=date(2026, 4, 2)), "series")
    two = {"edition": "2018", "advanced": True, "schedule": [1]}
    tied = club.night("BC", game="skull_king", options=two, day=22, rounds=1)
    tied.seat("BC")
    tied.hand_in([{"cards": 1, "bids": [0, 0], "tricks": [took, 0]} for took in (0, 1)])


if __name__ == "__main__":
    folder = RELEASES / version("skull-league")
    folder.mkdir(parents=True)
    with closing(Database(f"sqlite:///{folder}/league.sqlite3")) as database:
        Club.found(database)
        play(Club(database))
        with database.read() as session:
            backups.write_backup(session.connection(), folder / "club.backup", NOW)
            (folder / "figures.json").write_text(json.dumps(figures(session), indent=1) + "\n")
