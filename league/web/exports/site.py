"""Follows every link from the front page as a visitor would, and makes each page a file."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import Context
from functools import lru_cache
from html import unescape
from typing import NamedTuple

from flask import Flask, request
from sqlalchemy.orm import Session
from werkzeug.test import EnvironBuilder, run_wsgi_app

from league.services.club.settings import the_club
from league.web.plumbing.transactions import SNAPSHOT, database_of

# People's own quotes are escaped, so these are ours.
_LINK = re.compile(r'( href="| src="|:image" content=")(/[^"#]*)')


class File(NamedTuple):
    name: str
    content: bytes
    links: list[str]


class Visitor:
    """Sees the club as it is in one snapshot."""

    def __init__(self, app: Flask, language: str, snapshot: Session) -> None:
        self._app, self._language, self._snapshot = app, language, snapshot
        self.revision = the_club(snapshot).revision

    def fetch(self, address: str) -> File:
        """In a context of its own, so that nothing of a signed-in caller's can show."""
        return Context().run(self._fetch, address)

    def _fetch(self, address: str) -> File:
        asked = EnvironBuilder(
            address,
            base_url=f"http://{(self._app.config['TRUSTED_HOSTS'] or ['localhost'])[0]}",
            headers=[("Accept-Language", self._language)],
            environ_overrides={SNAPSHOT: self._snapshot},
        )
        body, status, headers = run_wsgi_app(self._app, asked.get_environ(), buffered=True)
        if not status.startswith("200"):
            raise RuntimeError(f"{address} answered {status} to a visitor")
        content, links = b"".join(body), list[str]()
        if headers["Content-Type"].startswith("text/html"):

            def relative(link: re.Match[str]) -> str:
                links.append(unescape(link[2]))
                return link[1] + _file_name(links[-1])

            content = _LINK.sub(relative, content.decode()).encode()
        return File(_file_name(address), content, links)


def _one_by_one(visitor: Visitor, addresses: Sequence[str]) -> Iterable[File]:
    return map(visitor.fetch, addresses)


def site_files(
    app: Flask,
    language: str,
    progress: Callable[[int, int], None] = lambda _done, _found: None,
    fetch_all: Callable[[Visitor, Sequence[str]], Iterable[File]] = _one_by_one,
) -> Iterator[tuple[str, bytes]]:
    """Names and contents, all from one snapshot and all for one folder.

    `progress` hears how many files are done, out of how many have been found so far.
    """
    found, done = dict.fromkeys(["/"]), 0
    with database_of(app).read() as snapshot:
        visitor = Visitor(app, language, snapshot)
        while waiting := list(found)[done:]:
            for file in fetch_all(visitor, waiting):
                found |= dict.fromkeys(file.links)
                yield file.name, file.content
                progress(done := done + 1, len(found))


def is_publishing() -> bool:
    """Pages then leave out whatever needs a server: scripts, search and signing in."""
    return SNAPSHOT in request.environ


@lru_cache(maxsize=8192)
def _file_name(address: str) -> str:
    if address.startswith("/static/"):
        return address.rpartition("/")[2]
    if file := re.fullmatch(r"/(.*\.png)(\?.*)?", address):
        return file[1].replace("/", "-")
    return ("-".join(re.findall(r"\w+", address)) or "index") + ".html"
