from datetime import timedelta

from league.services.room.clock import add_time, clear_clock, read_clock, run_clock, start_clock
from tests.club import NOW


def minute(number):
    return NOW + timedelta(minutes=number)


def test_the_clock_runs_pauses_and_takes_more_time_once(club):
    night = club.night("ABC")
    night.seat()
    round_id = night.round.id

    def left(at):
        return read_clock(night.round, minute(at))

    assert left(0) is None
    club.do(start_clock, round_id, 40, at=minute(0))
    club.do(start_clock, round_id, 40, at=minute(1))
    assert left(10) == (30 * 60, True)
    club.do(run_clock, round_id, running=False, at=minute(10))
    assert left(25) == (30 * 60, False)
    club.do(run_clock, round_id, running=True, at=minute(25))
    assert (left(54), left(90)) == ((60, True), (0, True))
    version = night.round.clock_version
    for _ in range(2):
        club.do(add_time, round_id, 5, version, at=minute(90))
    assert left(91) == (4 * 60, True)
    club.do(clear_clock, round_id)
    assert left(91) is None
