from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import create_engine, update
from sqlalchemy.exc import IntegrityError

from league.db.models import Club, Event, Round, Seat, Sheet
from league.installation import Installation
from league.services.events.lifecycle import delete_event
from league.services.work import Refused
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


def test_a_database_in_sql_ascii_is_refused_in_plain_words(backend, databases, tmp_path):
    if backend == "sqlite":
        pytest.skip("Only PostgreSQL has encodings.")
    engine = create_engine(databases.url, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(
            "CREATE DATABASE plain TEMPLATE template0 ENCODING 'SQL_ASCII' LOCALE 'C'"
        )
    engine.dispose()
    url = databases.url.set(database="plain").render_as_string()
    with pytest.raises(Refused, match="is in SQL_ASCII"):
        Installation(tmp_path, url).open_database()
