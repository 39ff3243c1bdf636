"""Ports for the servers that tests start. Run as a script, it prints one."""

import os
import random
import socket
from contextlib import suppress

# Below 32768. A port that the system chooses can go to any outgoing connection, in the second or
# two between our finding it free and the server taking it.
_FIRST, _EACH, _WORKERS = 20_000, 300, 40


def free_port() -> int:
    """From a block that no other worker of this run uses."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "0").removeprefix("gw")) % _WORKERS
    block = range(_FIRST + worker * _EACH, _FIRST + (worker + 1) * _EACH)
    for port in random.SystemRandom().sample(block, _EACH):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError(f"Every port from {block[0]} to {block[-1]} is in use.")


if __name__ == "__main__":
    print(free_port())
