from queue import SimpleQueue
from threading import Event
from types import SimpleNamespace

import pytest

from league.turns import Turns

PATIENCE = 60


@pytest.fixture
def turns():
    yield (made := Turns())
    made.shutdown()


def test_a_stuck_request_is_overtaken_and_those_behind_it_know_that_they_waited(turns):
    unstuck, done = Event(), SimpleQueue()

    def stuck():
        unstuck.wait(PATIENCE)
        done.put("stuck")

    for service in stuck, lambda: done.put(turns.is_behind):
        turns.add_task(SimpleNamespace(service=service))
    assert done.get(timeout=PATIENCE) is True
    unstuck.set()
    assert done.get(timeout=PATIENCE) == "stuck"


def test_a_request_that_fails_does_not_stop_the_next(turns):
    done = Event()
    for service in lambda: 1 / 0, done.set:
        turns.add_task(SimpleNamespace(service=service))
    assert done.wait(PATIENCE)
