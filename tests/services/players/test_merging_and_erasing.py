from fractions import Fraction

import pytest

from league.competition.format import Finals
from league.db.columns import Base
from league.db.models import Player
from league.names.redaction import Redaction
from league.services.club.audit import read_log
from league.services.events import rulings
from league.services.lists import entrants, roster
from league.services.players.deleting import delete_player
from league.services.players.erasing import erase_player
from league.services.players.mentions import mentions_of
from league.services.players.merging import merge_players
from league.services.seasons import lifecycle
from league.services.seating import finals
from league.services.work import Refused, Stale
from tests.club import Night, won
from tests.reckoning import expected_ratings

RANDOM = "token", "request_key", "link_key", "revision", "copies_id", "hash"


def everything(club):
    """Except the random tokens, which now and then spell a short name."""

    def rows(session, table):
        columns = [each for each in table.columns if not each.name.endswith(RANDOM)]
        return session.execute(table.select().with_only_columns(*columns)).all()

    return club.ask(lambda session: repr([rows(session, t) for t in Base.metadata.sorted_tables]))


def mentions(club, player, nickname=""):
    return club.ask(lambda s: mentions_of(s, s.get(Player, player), "Former player 1", nickname))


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


def test_two_who_played_in_one_round_are_two_people(club):
    club.night("ABCDEF").seat("ABC", "DEF")
    with pytest.raises(Refused, match=r"at the same time in Club night \(14 March 2026\)"):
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

    club.do(erase_player, 1, {each.key: each.suggested for each in mentions(club, 1)})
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


def test_two_spellings_in_one_night_are_merged_and_the_old_one_still_finds_them(club):
    club.imports("date,1st,2nd,3rd\n2026-03-14,Jon,B,C\n2026-03-14,John,B,C")
    club.do(merge_players, club.id_of("John"), club.id_of("Jon"))
    assert Night(club, 1).points() == {"John": 180, "B": 60, "C": 0}
    night = club.night("")
    assert night.add(["jon"]).taken_as_one == [("jon", "John")]
    with pytest.raises(Refused, match="already has a Jon"):
        night.scan("Jon")
    assert (list(night.event.names.values()), len(club.ask(roster.player_names))) == (["John"], 3)


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("May Chen", "Games of 17 May 2018"),
        ("May", "Games of 17 May 2018"),
        ("Stephen King", "Skull King night"),
    ],
)
def test_a_word_that_may_be_a_name_is_listed_and_left_alone(club, name, title):
    night = club.night([name], name=title)
    assert [(each.text, each.certain) for each in mentions(club, 1)] == [(title, False)]
    club.do(erase_player, 1)
    assert night.event.name == title


def test_a_mention_in_any_event_is_offered_and_reworded_as_the_person_says(club):
    club.night(["Zoltan Nagy"])
    party, other = club.night("", name="Zoltan's leaving do"), club.night("", name="Zoli’s cup")
    (first,) = mentions(club, 1)
    with pytest.raises(Stale, match="Another text"):
        club.do(erase_player, 1, {first.key: "A leaving do"}, "zoli")
    club.do(
        erase_player,
        1,
        {e.key: None for e in mentions(club, 1, "zoli")} | {first.key: "A leaving do"},
        "zoli",
    )
    assert (party.event.name, other.event.name) == ("A leaving do", "Zoli’s cup")


def test_only_a_player_without_games_can_be_deleted(club):
    night = club.night("ABCX")
    night.scan("X")
    night.do(entrants.keep_apart, 1, 4)
    night.play("ABC")
    club.do(delete_player, 4)
    with pytest.raises(Refused, match="A has a seat"):
        club.do(delete_player, 1)
    assert (list(night.event.names.values()), club.device_names()) == (list("ABC"), [])


@pytest.mark.parametrize("name", ["me@x.org", "Ana <ana@x.org>", "\u3164", "\u200d\u2060", "#N/A"])
def test_an_address_or_a_blank_is_no_name(club, name):
    night = club.night("A")
    for step in lambda: night.add([name]), lambda: club.do(roster.rename_player, 1, name):
        with pytest.raises(Refused):
            step()


@pytest.mark.parametrize(
    ("name", "text", "suggested", "ticked"),
    [
        ("Rosa Vane", "RosaVane2025.csv", "X 2025.csv", True),
        ("Rosa Vane", "scoresrosavane.csv", "X.csv", True),
        ("Rosa Vane", "VaneRosa_final", "X_final", True),
        ("Rosa Vane", "RosaScores", "XScores", False),
        ("Rosa Vane", "Rosa Vane, as rosa and Vane say", "X, as X and X say", True),
        ("Will", "Doors will open at 7", "Doors X open at 7", False),
        ("Will", "Will says he will come", "X says he will come", False),
        ("Will Turner", "Will Turner will come. Ask Will", "X will come. Ask X", True),
        ("Jean de Lune", "Coupe de Jean de Lune", "Coupe de X", True),
        ("Lucky", "A lucky draw", "A X draw", False),
        ("Lucky", "Lucky’s cup", "X’s cup", True),
    ],
)
def test_what_is_offered_for_a_text(club, name, text, suggested, ticked):
    club.night([name], name=text)
    (mention,) = mentions(club, 1)
    assert (mention.suggested.replace("Former player 1", "X"), mention.certain) == (
        suggested,
        ticked,
    )


def test_an_erased_player_gives_up_a_coming_place_and_is_seated_no_more(club):
    under_way, coming = club.night("ABCD"), club.night("ABCD", day=21)
    under_way.play("ABCD")
    coming.draw()
    club.do(erase_player, club.id_of("A"))
    coming.do(entrants.add_entrants, [], [1], seed=1)  # ticked on an old page
    assert sorted(coming.event.names.values()) == list("BCD")
    for night in under_way, coming:
        night.seat()
        assert sorted(night.table().names) == list("BCD")
