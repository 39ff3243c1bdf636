import resource
from contextlib import contextmanager

import pytest

from e2e.client import skull_form
from tests.club import won


@contextmanager
def full_disk(_club, server):
    if not hasattr(resource, "prlimit"):
        pytest.skip("Only Linux can limit the files of a process that is running.")
    limits = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))
    yield
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limits)


@contextmanager
def locked(club, _server):
    with club.database.writer.begin():
        yield


@pytest.mark.parametrize(("outage", "cause"), [(full_disk, "disk is full"), (locked, "is busy")])
def test_an_outage_gives_a_clear_page_that_keeps_what_was_typed(
    club, serve, connect, outage, cause
):
    night, server, lines = club.night("ABC"), serve(), [won(2) | {"bid": 3}, won(2)]
    night.seat()
    staff = connect(server, name="Sam")
    with outage(club, server):
        form = skull_form(lines, night.table().player_ids)
        page = staff.post("/tables/1/entry", **form, action="hand_in")
        assert (page.status, cause in page.text, night.table().sheets) == (503, True, [])
        assert connect(server).get("/events/1").status == 200
    assert staff.post("/tables/1/entry", **page.hidden_fields).status == 302
    assert night.table().accepted.content["lines"] == lines
