from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Event, Thread
from types import SimpleNamespace

import pytest

from league.turns import Turns

PATIENCE = 60


class Sockets:
    def __init__(self):
        self.turns, self.arriving, self.tended = Turns(self), SimpleQueue(), Event()

    def send(self, *services):
        self.arriving.put(services)

    def tend(self, *, waiting):
        with suppress(Empty):
            for service in self.arriving.get(block=waiting):
                self.turns.add_task(SimpleNamespace(service=service))
        self.tended.set()

    def wake(self):
        self.send()


@pytest.fixture
def sockets():
    made = Sockets()
    Thread(target=made.turns.run).start()
    yield made
    made.turns.shutdown()


def test_a_stuck_request_is_overtaken_and_those_behind_it_know_that_they_waited(sockets):
    unstuck, done = Event(), SimpleQueue()

    def stuck():
        unstuck.wait(PATIENCE)
        done.put("stuck")

    sockets.send(stuck, lambda: done.put(sockets.turns.is_behind))
    assert done.get(timeout=PATIENCE) is True
    unstuck.set()
    assert done.get(timeout=PATIENCE) == "stuck"


def test_behind_eight_stuck_requests_the_ninth_waits_and_the_sockets_are_still_tended(sockets):
    unstuck, begun, ninth = Event(), SimpleQueue(), Event()

    def stuck():
        begun.put(True)
        unstuck.wait(PATIENCE)

    sockets.send(*[stuck] * 8, ninth.set)
    for _each in range(8):
        begun.get(timeout=PATIENCE)
    sockets.tended.clear()
    sockets.send()
    assert sockets.tended.wait(PATIENCE)
    assert not ninth.is_set()
    unstuck.set()
    assert ninth.wait(PATIENCE)


def test_a_request_that_fails_does_not_stop_the_next(sockets):
    done = Event()
    sockets.send(lambda: 1 / 0, done.set)
    assert done.wait(PATIENCE)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_server_that_cannot_tend_its_sockets_stops_and_does_not_hang():
    with pytest.raises(RuntimeError, match="sockets"):
        Turns(SimpleNamespace(tend=lambda waiting: 1 / 0)).run()
