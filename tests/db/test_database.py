from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import update
from sqlalchemy.exc import IntegrityError

from league.db.models import Club, Event, Round, Seat, Sheet
from league.services.events.lifecycle import delete_event
from tests.club import NOW, won


def test_concurrent_writers_lose_no_update(club):
    def lengthen_name(_):
        with club.database.write() as session:
            session.get(Club, 1).name += "!"

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lengthen_name, range(80)))
    assert club.ask(lambda session: session.get(Club, 1).name) == "The Club" + "!" * 80


def test_a_reader_keeps_its_snapshot(club):
    night = club.night("ABC")
    with club.database.read() as session:
        session.get(Club, 1)
        night.do(delete_event)
        assert session.get(Event, night.id) is not None


@pytest.mark.parametrize(
    "breach",
    [
        update(Sheet).values(accepted=True),
        update(Round).values(number=1),
        update(Seat).values(table_id=99),
    ],
    ids=["two accepted versions", "two rounds with one number", "a seat at no table"],
)
def test_the_database_itself_refuses(club, breach):
    night = club.night("ABC")
    night.play()
    night.hand_in([won(2), won(2)], reason="Found the sheet")
    night.seat()
    with pytest.raises(IntegrityError), club.database.write() as session:
        session.execute(breach)


def test_an_id_is_never_used_again(club):
    first = club.night("")
    first.do(delete_event)
    assert club.night("").id == first.id + 1


def test_instants_keep_their_time_zone(club):
    night = club.night("ABC")
    night.play()
    assert night.table().accepted.handed_in_at == NOW
