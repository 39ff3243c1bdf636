"""Ports for the servers that tests start. Run as a script, it prints one."""

import os
import random
import socket
from contextlib import suppress
from itertools import cycle, islice

# Below 32768. A port that the system chooses can go to any outgoing connection, in the second or
# two between our finding it free and the server taking it.
_FIRST, _EACH, _WORKERS = 20_000, 300, 40
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "0").removeprefix("gw")) % _WORKERS
_BLOCK = range(_FIRST + _WORKER * _EACH, _FIRST + (_WORKER + 1) * _EACH)
_IN_TURN = cycle(random.SystemRandom().sample(_BLOCK, _EACH))


def free_port() -> int:
    """From this worker's own block, and in turn, so that servers starting together differ."""
    for port in islice(_IN_TURN, _EACH):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError(f"Every port from {_BLOCK[0]} to {_BLOCK[-1]} is in use.")


if __name__ == "__main__":
    print(free_port())
