"""Follows every link from the front page as a visitor would, and makes each page a file."""

import re
from collections import deque
from collections.abc import Callable, Iterator
from contextvars import Context
from html import unescape

from flask import Flask, request

from league.web.plumbing.transactions import SNAPSHOT, database_of

# People's own quotes are escaped, so these are ours.
_LINK = re.compile(r'(?:(?<= href=")|(?<= src=")|(?<=:image" content="))/[^"#]*')


def site_files(
    app: Flask, language: str, progress: Callable[[int, int], None] = lambda _done, _found: None
) -> Iterator[tuple[str, bytes]]:
    """Names and contents, all from one snapshot and all for one folder.

    `progress` hears how many files are done, out of how many have been found so far.
    """
    client, queue, seen = app.test_client(use_cookies=False), deque(["/"]), {"/"}

    def relative(link: re.Match[str]) -> str:
        address = unescape(link[0])
        if address not in seen:
            seen.add(address)
            queue.append(address)
        return _file_name(address)

    with database_of(app).read() as snapshot:

        def fetch(address: str) -> tuple[str, bytes]:
            with client.get(
                address,
                base_url=_any_trusted_address(app),
                headers={"Accept-Language": language},
                environ_overrides={SNAPSHOT: snapshot},
            ) as reply:
                if reply.status_code != 200:
                    raise RuntimeError(f"{address} answered {reply.status_code} to a visitor")
                is_page = reply.mimetype == "text/html"
                content = (
                    _LINK.sub(relative, reply.data.decode()).encode() if is_page else reply.data
                )
                return _file_name(address), content

        while queue:
            # In a context of its own, so that nothing of a signed-in caller's can show.
            yield Context().run(fetch, queue.popleft())
            progress(len(seen) - len(queue), len(seen))


def is_publishing() -> bool:
    """Pages then leave out whatever needs a server: scripts, search and signing in."""
    return SNAPSHOT in request.environ


def _any_trusted_address(app: Flask) -> str:
    return f"http://{(app.config['TRUSTED_HOSTS'] or ['localhost'])[0]}"


def _file_name(address: str) -> str:
    if address.startswith("/static/"):
        return address.rpartition("/")[2]
    if file := re.fullmatch(r"/(.*\.png)(\?.*)?", address):
        return file[1].replace("/", "-")
    return ("-".join(re.findall(r"\w+", address)) or "index") + ".html"
