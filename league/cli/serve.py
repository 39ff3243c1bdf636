"""`league serve` and `league demo`."""

import logging
import math
import signal
import socket
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import click
import segno
from waitress.server import create_server

from league.app import create_app, timer_for
from league.cli.opening import opened
from league.db import Database
from league.demo import ORGANISER, PASSWORD, SCOREKEEPER, build_demo
from league.installation import Installation, public_url
from league.network import lan_addresses
from league.services.club.settings import the_club
from league.web.plumbing.turns import taking_turns
from league.web.plumbing.warming import warm_up
from league.web.widgets.uploads import LARGEST_REQUEST
from league.wording import _

_LOOPBACK = "127.0.0.1"
_MOST_CONNECTIONS = 1000  # waitress's own 100 is less than a room of phones
_THREADS = 8  # so that a few writers waiting for their turn do not hold up the readers

_port = click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
_lan = click.option("--lan", is_flag=True, help="Let phones on the same network connect.")


@click.command()
@_port
@_lan
def serve(port: int, lan: bool) -> None:
    """Run the club. Creates or upgrades its database first."""
    installation = Installation.from_environment()
    with closing(_listen(port, lan)) as listener, opened(installation) as database:
        with database.read() as session:
            token = the_club(session).setup_token
        notes = [_("The club’s data is in %(folder)s", folder=installation.folder)]
        if token:
            site = (
                installation.public_url
                if installation.behind_https
                else f"http://{_LOOPBACK}:{port}"
            )
            link = f"{site}/setup/{token}"
            notes.append(_("Open this one-time link to make your account: %(link)s", link=link))
        _run(listener, database, installation, notes)


@click.command()
@_port
@_lan
@click.option("--scale", type=click.IntRange(1, 50), default=1, help="1 is 60 players, 600 games.")
def demo(port: int, lan: bool, scale: int) -> None:
    """Run a throwaway sample club. Real data is never touched."""
    with closing(_listen(port, lan)) as listener, tempfile.TemporaryDirectory() as folder:
        installation = Installation(Path(folder), public_url=public_url())
        with opened(installation) as database:
            click.echo(_("Playing the sample club’s games…"))
            build_demo(database, scale)
            note = _(
                "Sign in as “%(organiser)s” or “%(scorekeeper)s”. Password: %(password)s",
                organiser=ORGANISER,
                scorekeeper=SCOREKEEPER,
                password=PASSWORD,
            )
            _run(listener, database, installation, [note], patience=math.inf)


def _listen(port: int, lan: bool) -> socket.socket:
    # Leaving by SystemExit lets the database close, and the demo's folder go.
    signal.signal(signal.SIGTERM, lambda *_signal: sys.exit(0))
    try:
        return socket.create_server(("0.0.0.0" if lan else _LOOPBACK, port))
    except OSError as error:
        message = _(
            "Port %(port)s cannot be used (%(cause)s). Choose another with --port.",
            port=port,
            cause=error.strerror,
        )
        raise click.ClickException(message) from error


def _run(
    listener: socket.socket,
    database: Database,
    installation: Installation,
    notes: list[str],
    patience: float = 1,
) -> None:
    host, port = listener.getsockname()
    public = installation.public_url

    def phone_addresses() -> list[str]:
        on_the_network = [] if host == _LOOPBACK else lan_addresses()
        return [public] if public else [f"http://{each}:{port}" for each in on_the_network]

    app = create_app(installation, database, lambda: next(iter(phone_addresses()), None))
    warm_up(app, patience)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of every short queue
    server = create_server(
        taking_turns(app),
        sockets=[listener],
        connection_limit=_MOST_CONNECTIONS,
        asyncore_use_poll=True,
        threads=_THREADS,
        max_request_body_size=LARGEST_REQUEST * 2,
        clear_untrusted_proxy_headers=not installation.behind_https,
    )
    if public or host != _LOOPBACK:
        _announce_to_phones(phone_addresses())
    address = f"http://{_LOOPBACK}:{port}"
    click.echo(_("Skull League is running at %(address)s", address=address))
    for note in notes:
        click.echo(note)
    click.echo(_("Press Ctrl+C to stop it."))
    with closing(timer_for(app)) as timer:
        timer.start()
        server.run()


def _announce_to_phones(addresses: list[str]) -> None:
    if not addresses:
        click.echo(_("This computer is on no network yet, so phones cannot reach it."))
        return
    segno.make_qr(addresses[0]).terminal(compact=True, border=2)
    click.echo(_("Phones can open %(address)s", address=addresses[0]))
    if others := addresses[1:]:
        message = _(
            "If they cannot, set LEAGUE_PUBLIC_URL to one of: %(addresses)s",
            addresses=", ".join(others),
        )
        click.echo(message)
