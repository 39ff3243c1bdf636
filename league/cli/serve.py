"""`league serve` and `league demo`."""

import socket
import tempfile
import webbrowser
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path
from threading import Thread

import click
import segno

from league.app import create_app, timer_for
from league.cli import running
from league.cli.listening import lan_option, listen_on, port_option, run_until_stopped
from league.cli.opening import chosen_installation, opened
from league.cli.phones_let_in import PhonesLetIn, RememberedSwitch
from league.db import Database
from league.demo import HOST, ORGANISER, PASSWORD, SCOREKEEPER, build_demo
from league.gateway import Gateway
from league.installation import Installation, public_url
from league.network import PhoneSwitch, lan_addresses
from league.server import LOOPBACK, Server, connection_limit, listen, most_streams
from league.services.work import Refused
from league.web.plumbing.served import only_club
from league.web.plumbing.warming import warm_up
from league.wording import _

_PORTS_TRIED = 20


@click.command()
@port_option
@lan_option
@click.option(
    "--open",
    "browse",
    is_flag=True,
    help="Open the browser. A busy port is passed over, and a running club is only opened.",
)
def serve(port: int, lan: bool, browse: bool) -> None:
    """Run the club. Creates or upgrades its database first."""
    installation = chosen_installation()
    if installation.hosted_as:
        raise Refused(_("A host’s clubs are served by `league host`."))
    installation.require_lasting()
    if browse and (page := running.page_of(installation)):
        click.echo(
            _("Skull League is already running, in another window, at %(address)s", address=page)
        )
        webbrowser.open(page)
        return
    ports = range(port, min(port + _PORTS_TRIED, 65536)) if browse else [port]
    with ExitStack() as stack:
        listener = stack.enter_context(listen_on(ports, lan))
        database = stack.enter_context(opened(installation))
        port = listener.getsockname()[1]
        running.note_port(installation, port)
        notes = [_("The club’s data is in %(folder)s", folder=installation.folder)]
        let_in = PhonesLetIn(installation.folder)
        if installation.behind_https:  # phones come through the proxy, and there is no switch
            let_in.forget()
        elif lan:
            let_in.write(datetime.now(UTC))
        elif let_in.exists:
            listener = stack.enter_context(_as_before(listener, let_in, database, notes))
        page = running.first_page(installation, database, port)
        if "/setup/" in page:
            notes.append(_("Open this one-time link to make your account: %(link)s", link=page))
        if browse:  # its request waits at the socket until the server is ready
            Thread(target=webbrowser.open, args=[page], daemon=True).start()
        _run(listener, database, installation, notes, let_in)


@click.command()
@port_option
@lan_option
@click.option("--scale", type=click.IntRange(1, 50), default=1, help="1 is 60 players, 600 games.")
def demo(port: int, lan: bool, scale: int) -> None:
    """Run a throwaway sample club. Real data is never touched."""
    with closing(listen_on([port], lan)) as listener, tempfile.TemporaryDirectory() as folder:
        installation = Installation(Path(folder, "club"), public_url=public_url())
        with opened(installation) as database:
            (stick := Path(folder, "stick")).mkdir()
            (copier := installation.copier(database)).pick(stick)
            click.echo(_("Playing the sample club’s games…"))
            build_demo(database, scale)
            copier.copy_now(datetime.now(UTC))  # as a club with so many games would have by now
            note = _(
                "Sign in as “%(organiser)s”, “%(scorekeeper)s” or “%(host)s”. "
                "Password: %(password)s",
                organiser=ORGANISER,
                scorekeeper=SCOREKEEPER,
                host=HOST,
                password=PASSWORD,
            )
            _run(listener, database, installation, [note], is_demo=True)


def _as_before(
    listener: socket.socket, let_in: PhonesLetIn, database: Database, notes: list[str]
) -> socket.socket:
    """Phones were let in when it last ran. Answers with where to listen now, and notes why."""
    events = let_in.events_awaiting(database, datetime.now(UTC))
    if not events:
        let_in.forget()
        notes.append(_("Phones are no longer let in, since no event is under way."))
        return listener
    port = listener.getsockname()[1]
    listener.close()
    try:
        listener = listen(port, to_phones=True)
    except OSError as error:
        let_in.forget()
        notes.append(_("Phones could not be let in again: %(cause)s.", cause=error.strerror))
        return listen_on([port], lan=False)
    notes.append(_("Phones are let in again, for: %(events)s", events=", ".join(events)))
    return listener


def _run(
    listener: socket.socket,
    database: Database,
    installation: Installation,
    notes: list[str],
    let_in: PhonesLetIn | None = None,
    *,
    is_demo: bool = False,
) -> None:
    public = installation.public_url

    def phone_addresses() -> list[str]:
        if public:
            return [public]
        on_the_network = lan_addresses() if server.is_open else []
        return [f"http://{each}:{server.port}" for each in on_the_network]

    app = create_app(installation, database, lambda: next(iter(phone_addresses()), None))
    limit = connection_limit()
    server = Server(Gateway.of_one_club(app, most_streams(limit)), listener, limit)
    switch: PhoneSwitch = RememberedSwitch(server, let_in) if let_in else server
    only_club(app).phone_switch = None if installation.behind_https else switch
    only_club(app).is_demo = is_demo
    warm_up(app)
    if public or server.is_open:
        _announce_to_phones(phone_addresses())
    address = f"http://{LOOPBACK}:{server.port}"
    click.echo(_("Skull League is running at %(address)s", address=address))
    for note in notes:
        click.echo(note)
    with closing(timer_for(app)) as timer:
        run_until_stopped(server, timer.start)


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
