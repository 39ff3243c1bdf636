"""Reads each picture in a process of its own, one at a time.

Its memory goes back afterwards, a file that crashes a decoder harms nothing, and pages are served
meanwhile.
"""

import base64
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from threading import Lock

from league.photos.reading import Flaw, Reading, Unusable

_PATIENCE = 60  # seconds for one page
_one_at_a_time = Lock()


@dataclass(frozen=True)
class Page:
    """Either a reading with its picture, or a flaw."""

    of: int = 1  # how many pages the file has
    reading: Reading | None = None
    picture: str = ""  # the straightened grid: WebP, in base64
    flaw: Flaw | None = None


def pages_in(content: bytes, *, here: bool = False) -> Iterator[Page]:
    """`here` is for a process that is itself short-lived."""
    read = _read if here else _read_apart
    yield (first := read(content, 0))
    yield from (read(content, number) for number in range(1, first.of))


def _read_apart(content: bytes, number: int) -> Page:
    from pydantic import TypeAdapter  # the worker itself starts faster without it

    command = [sys.executable, "-P", "-m", __name__, str(number)]
    with _one_at_a_time, suppress(subprocess.SubprocessError):
        run = subprocess.run(
            command, input=content, stdout=subprocess.PIPE, timeout=_PATIENCE, check=True
        )
        return TypeAdapter(Page).validate_json(run.stdout)
    return Page(flaw=Flaw.FAILED)


def _read(content: bytes, number: int) -> Page:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # more threads only spin, on sums this small
    from league.photos.files import open_page
    from league.photos.reader import read_picture

    pages = 1
    try:
        photo, pages = open_page(content, number)
        reading, picture = read_picture(photo)
    except Unusable as unusable:
        return Page(pages, flaw=unusable.flaw)
    return Page(pages, reading, base64.b64encode(picture).decode())


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(4)
    json.dump(asdict(_read(sys.stdin.buffer.read(), int(sys.argv[1]))), sys.stdout)
