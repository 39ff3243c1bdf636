from dataclasses import replace

import pytest

from league.competition.director import Action, Cause, Hold, Night, Step, TableState, next_step
from league.competition.format import Finals, Format, Method, Stage

REGULAR, SEMI, FINAL = Stage.REGULAR, Stage.SEMI, Stage.FINAL
CUP = Format(rounds=2, finals=Finals.SEMIS, runs_itself=True)
OPEN_PLAY = Format(Method.OPEN_PLAY, finals=Finals.FINAL, runs_itself=True)
BREAK = Night(CUP, [REGULAR], [TableState(1)])


@pytest.mark.parametrize(
    ("played", "step"),
    [
        ([], Step(Action.SEAT, REGULAR, by_itself=False)),
        ([REGULAR], Step(Action.SEAT, REGULAR, by_itself=True)),
        ([REGULAR] * 2, Step(Action.SEAT, SEMI, by_itself=True)),
        ([REGULAR, SEMI], Step(Action.SEAT, FINAL, by_itself=True)),
        ([REGULAR, REGULAR, SEMI, FINAL], Step(Action.FINISH, None, by_itself=True)),
    ],
)
def test_after_the_start_each_step_follows_by_itself(played, step):
    assert next_step(Night(CUP, played)) == step


def test_the_same_step_waits_for_a_tap_unless_the_event_runs_itself():
    by_hand = replace(BREAK, format=replace(CUP, runs_itself=False))
    assert next_step(by_hand) == Step(Action.SEAT, REGULAR)
    assert next_step(replace(BREAK, finished=True)) == Step(Action.NOTHING)


@pytest.mark.parametrize(
    ("table", "action", "causes"),
    [
        ({"missing": True}, Action.WAIT, []),
        ({"missing": True, "seconds_over": 599}, Action.WAIT, []),
        ({"missing": True, "seconds_over": 600}, Action.WAIT, [Cause.OVER_TIME]),
        ({"missing": True, "needs_staff": True}, Action.WAIT, [Cause.NEEDS_STAFF]),
        ({"missing": True, "parked": True}, Action.WAIT, [Cause.PARKED]),
        ({"missing": True, "seconds_unconfirmed": 179}, Action.WAIT, []),
        ({"missing": True, "seconds_unconfirmed": 180}, Action.WAIT, [Cause.NEEDS_STAFF]),
        ({"disputed": True}, Action.WAIT, [Cause.DISPUTE]),
        ({"called": True}, Action.SEAT, [Cause.CALL]),
    ],
)
def test_a_table_holds_the_night_and_says_why(table, action, causes):
    step = next_step(replace(BREAK, tables=[TableState(1), TableState(2, **table)]))
    assert step == Step(action, REGULAR, tuple(Hold(cause, 2) for cause in causes), by_itself=False)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"paused": True}, Cause.PAUSED),
        ({"has_draft": True}, Cause.DRAFT),
        ({"enough_players": False, "can_be_seated": False}, Cause.TOO_FEW),
        ({"can_be_seated": False}, Cause.NO_SEATING),
        ({"format": replace(CUP, method=Method.BY_HAND)}, Cause.BY_HAND),
    ],
)
def test_the_event_itself_can_need_a_person(change, cause):
    step = next_step(replace(BREAK, **change))
    assert (step.holds, step.by_itself) == ((Hold(cause),), False)


def test_open_play_seats_the_free_whatever_the_other_tables_do():
    night = Night(OPEN_PLAY, [REGULAR], [TableState(1, missing=True, disputed=True)])
    assert next_step(night) == Step(Action.SEAT, REGULAR, (Hold(Cause.DISPUTE, 1),), by_itself=True)
    assert next_step(replace(night, enough_players=False)).action is Action.WAIT


def test_open_play_goes_to_its_final_once_the_last_games_are_in():
    night = Night(OPEN_PLAY, [REGULAR] * 7, [TableState(1, missing=True)], last_games=True)
    assert next_step(night) == Step(Action.WAIT, FINAL)
    assert next_step(replace(night, tables=[])) == Step(Action.SEAT, FINAL, by_itself=True)
