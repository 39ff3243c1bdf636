"""QR codes of the room link. They carry an address that phones can reach, or are not shown."""

import segno
from flask import url_for
from markupsafe import Markup

from league.db.models import Event, Table
from league.services.lookup import events_in_room
from league.web.plumbing.club import phone_address


def room_link(event: Event, table: Table | None = None) -> str | None:
    """Events that share a room show one link. A table's is its own event's."""
    address = phone_address()
    if address is None or event.finished_at:
        return None
    token = (event if table else events_in_room(event)[0]).room_token
    return f"{address}{url_for('check_in.enter', token=token, table_id=table and table.id)}"


def qr_code(link: str) -> Markup:
    code = segno.make_qr(link, error="m")
    svg = code.svg_inline(omitsize=True, light="white", border=3, svgclass="qr", lineclass=None)
    return Markup(svg.replace("<svg", '<svg aria-hidden="true"', 1))
