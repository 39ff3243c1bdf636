"""QR codes of the room link. They carry an address that phones can reach, or are not shown."""

import segno
from flask import current_app, url_for
from markupsafe import Markup

from league.db.models import Event, Table


def room_link(event: Event, table: Table | None = None) -> str | None:
    address = current_app.config["PHONE_ADDRESS"]()
    if address is None or event.finished_at:
        return None
    return f"{address}{url_for('room.enter', token=event.room_token, table_id=table and table.id)}"


def qr_code(link: str) -> Markup:
    code = segno.make_qr(link, error="m")
    svg = code.svg_inline(omitsize=True, light="white", border=3, svgclass="qr", lineclass=None)
    return Markup(svg.replace("<svg", '<svg aria-hidden="true"', 1))
