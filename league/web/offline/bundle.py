"""All that a phone keeps for use offline, as one download. It is what any stranger would get."""

import gzip
import hashlib
import json
import mimetypes
from collections.abc import Iterator
from contextvars import Context
from functools import cache
from pathlib import Path
from threading import Lock

from flask import current_app, request, url_for

from league.folders import bundled
from league.games import GAMES
from league.services.events.lifecycle import latest_event
from league.web.games.options import written
from league.web.play.scorekeeper import blank_pads, offline_options
from league.web.plumbing.club import club
from league.web.plumbing.served import CLUB, served
from league.web.plumbing.transactions import reader
from league.wording import current_language

_PACKAGE = Path(__file__).parents[2]
_STATIC = _PACKAGE / "static"
_OF_EACH_GAME = "rules.rules", "rules.how_to_play"


class _Bundles(dict[str, tuple[str, bytes]]):
    """For each language, the latest version."""

    def __init__(self) -> None:
        super().__init__()
        self.lock = Lock()


def version() -> str:
    """It differs whenever anything in the bundle does."""
    latest = filter(None, (latest_event(reader(), game) for game in GAMES))
    events = [(event.request_key, event.settings_version) for event in latest]
    facts = release(), current_language(), club().name, club().logo_digest, events
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


@cache
def release() -> str:
    digest = hashlib.sha256()
    for folder in _STATIC, Path(bundled("templates")), _PACKAGE / "translations":
        for file in _files_in(folder):
            digest.update(file.read_bytes())
    return digest.hexdigest()


def gzipped() -> bytes:
    bundles, wanted = served().database.own(_Bundles), version()
    with bundles.lock:  # a whole room may ask at once
        if bundles.get(current_language(), ("", b""))[0] != wanted:
            contents = json.dumps([*_static_files(), *_pages()], ensure_ascii=False)
            bundles[current_language()] = wanted, gzip.compress(contents.encode(), 6)
        return bundles[current_language()][1]


def _static_files() -> Iterator[dict[str, object]]:
    for file in _files_in(_STATIC):
        address = url_for("static", filename=file.relative_to(_STATIC).as_posix())
        kind = mimetypes.guess_type(file)[0]
        yield {"addresses": [address], "type": kind, "text": file.read_text("utf-8")}


def _pages() -> Iterator[dict[str, object]]:
    pages = [url_for(name) for name in ("app.offline", "scorekeeper.start", "rules.scoring")]
    pages += [url_for(name, game=game) for name in _OF_EACH_GAME for game in GAMES]
    pages += [
        url_for(name, game=game, options=written(form.options()))
        for game, form in offline_options()
        for name in _OF_EACH_GAME
    ]
    client, root = current_app.test_client(use_cookies=False), request.script_root
    asking = {
        "base_url": request.url_root,
        "headers": {"Accept-Language": current_language()},
        "environ_overrides": {CLUB: served()},
    }
    for addresses in [*([page] for page in pages), *blank_pads()]:
        # In an empty context, so that nothing of this request's reader gets into the page.
        page = Context().run(client.get, addresses[0].removeprefix(root), **asking)
        yield {"addresses": addresses, "type": "text/html", "text": page.text}


def _files_in(folder: Path) -> list[Path]:
    return sorted(file for file in folder.rglob("[!.]*") if file.is_file())
