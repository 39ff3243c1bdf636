from fractions import Fraction

import pytest

from league.competition.format import Finals
from league.db.columns import Base
from league.names.redaction import Redaction
from league.services.club.audit import read_log
from league.services.events import entrants, rulings
from league.services.players import roster
from league.services.players.erasing import erase_player
from league.services.players.merging import merge_players
from league.services.seasons import lifecycle
from league.services.seating import finals
from league.services.work import Refused
from tests.club import won
from tests.reckoning import expected_ratings


def everything(club):
    tables = Base.metadata.sorted_tables
    return club.ask(lambda session: repr([session.execute(t.select()).all() for t in tables]))


def test_a_merge_gives_the_ratings_of_one_person_playing_both(club):
    club.played("ABC", day=1)
    cup = club.night("XBCA", day=2, rounds=1, finals=Finals.FINAL, final_size=3)
    cup.do(entrants.keep_apart, cup.id_of("X"), cup.id_of("B"))
    cup.attend("A", "left")  # ticked by mistake, beside the duplicate
    cup.play("BXC")
    cup.play()
    duplicate = club.id_of("X")
    for _twice in range(2):
        club.do(merge_players, club.id_of("A"), duplicate)
    games = [{name: order.index(name) for name in order} for order in ("ABC", "BAC", "BAC")]
    assert club.ratings() == pytest.approx(expected_ratings(games))
    assert cup.points() == {"B": 90, "A": 30, "C": 0}
    assert finals.line_up_difference(cup.round, cup.results) is None
    assert [(pair.player_id, pair.other_id) for pair in cup.event.kept_apart] == [(1, 2)]
    assert club.ask(roster.former_names, 1) == ["X"]


def test_two_who_played_in_one_event_are_two_people(club):
    club.night("ABCDEF").seat("ABC", "DEF")
    with pytest.raises(Refused, match=r"both played in Club night \(14 March 2026\)"):
        club.do(merge_players, club.id_of("A"), club.id_of("D"))


def test_a_merge_cannot_add_up_two_rows_of_a_closed_season(club):
    club.played("ABC", day=11)
    club.played("XBC", day=12)
    club.do(lifecycle.close_season, club.season().id)
    with pytest.raises(Refused, match="closed"):
        club.do(merge_players, club.id_of("A"), club.id_of("X"))


def test_an_erased_name_is_nowhere_and_nobody_elses_results_move(club):
    file = "date,1st,2nd,3rd\n2026-01-01,Zoé Quixote,Ben,Dev"
    club.imports(file, name="zoe_quixote.csv")
    club.do(roster.rename_player, 1, "Zoé Wyvern")
    club.season(name="The Zoé Wyvern trophy")
    night = club.night(["Zoé Wyvern", "Ben", "Dev"], name="Zoé’s birthday")
    night.seat()
    night.hand_in([won(1), won(1)], reason="ZOE WYVERN wrote it")
    night.do(rulings.adjust_points, club.id_of("Ben"), Fraction(5), "Lent Wyvern a box", "key")
    night.do(rulings.cancel_adjustment, 1)
    night.do(rulings.disqualify, club.id_of("Dev"), "Insulted Quixote, Zoé")
    night.type([{"challenger": "wyvern"}], note="Ask Zoé")
    night.type([{"challenger": "zoe"}])
    ratings, points = list(club.ratings().values()), list(night.points().values())

    club.do(erase_player, 1)
    assert not [
        part for part in ("zoé", "zoe", "quixote", "wyvern") if part in everything(club).lower()
    ]
    assert night.table().accepted.reason == "Former player 1 wrote it"
    assert (list(club.ratings().values()), list(night.points().values())) == (ratings, points)
    assert not club.imports(file).changes_something


def test_redaction_spares_other_people_and_parts_of_words():
    redact = Redaction(["Ana"], "X", spared=["Ana Díaz"])
    assert redact("ana, Ana Diaz and a banana; ANA’s") == "X, Ana Diaz and a banana; X’s"


def test_the_log_says_who_did_what_in_an_event(club):
    club.night("DEF")
    night = club.played("ABC")
    club.do(rulings.void_table, night.table().id, "Misdealt")
    lines = club.ask(read_log, night.id, 99)
    assert lines[0][1:] == (
        "Olive",
        2,
        "Club night",
        "Table voided",
        ["Round 1, table 1", "Misdealt"],
    )
    assert [(line.action, line.details) for line in lines[-2:]] == [
        ("Players added", ["A, B and C"]), ("Event created", []),
    ]  # fmt: skip
