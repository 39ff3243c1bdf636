"""What imports remember, a season's earlier points, and no e-mail address as a public name."""

import re
import unicodedata
from itertools import count

import sqlalchemy as sa
from alembic import op

from league.names.spelling import name_key

revision = "0005"
down_revision = "0004"

_DOMAIN = re.compile(r"(?<=[\w.+'-])@[\w-]+\.[\w.-]+")
_BLANK = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
_PLAYERS = sa.table("players", sa.column("id"), sa.column("name"), sa.column("name_key"))
_FORMER = sa.table("former_names", sa.column("name_key"), sa.column("name"), sa.column("player_id"))


def upgrade() -> None:
    for table, column in (
        ("imports", "reading"),
        ("imports", "listed"),
        ("seasons", "earlier_scorings"),
    ):
        op.add_column(table, sa.Column(column, sa.JSON(), nullable=True))
    _rename_addresses_and_blanks()


def _rename_addresses_and_blanks() -> None:
    """The old name is kept as a former one, which only organisers see."""
    connection = op.get_bind()
    players = connection.execute(sa.select(_PLAYERS)).all()
    taken = {player.name_key for player in players}
    for player in players:
        visible = any(unicodedata.category(c)[0] in "LNPS" and c not in _BLANK for c in player.name)
        stem = _DOMAIN.sub("", player.name) if visible else f"Player {player.id}"
        if stem == player.name:
            continue
        names = (stem if number == 1 else f"{stem} {number}" for number in count(1))
        name = next(name for name in names if name_key(name) not in taken)
        taken.add(key := name_key(name))
        connection.execute(
            _PLAYERS.update().where(_PLAYERS.c.id == player.id).values(name=name, name_key=key)
        )
        connection.execute(_FORMER.delete().where(_FORMER.c.name_key == player.name_key))
        connection.execute(
            _FORMER.insert().values(name_key=player.name_key, name=player.name, player_id=player.id)
        )
