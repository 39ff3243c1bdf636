"""The block of squares that says which sheet this is.

It is not the QR code, which may be missing, and whose fine modules blur in a dim room.
"""

import zlib
from binascii import crc_hqx
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from league.games import GAMES, Json
from league.games.paper import PAPERS
from league.photos.layout import LABEL_COLUMNS, LABEL_ROWS

_WIDTHS = {"game": 6, "seats": 4, "flags": 2, "page": 2, "table": 22, "event": 10, "seating": 14}
_CHECK_BITS = 16
_LAYOUT_VERSION = 1  # seeds the check, so that a sheet of another layout is never misread
_BITS = LABEL_COLUMNS * LABEL_ROWS
_CHEQUER = int("10" * (_BITS // 2), 2)  # so that zeros are not a blank patch


@dataclass(frozen=True)
class Label:
    game: str
    seats: int
    flags: int = 0
    page: int = 0
    table: int = 0  # its id, or 0 on a blank sheet
    event: int = 0  # a digest, to tell this club's table from another's with the same id
    seating: int = 0  # a digest of who sat where

    @classmethod
    def blank(cls, game: str, options: Json, seats: int, page: int = 0) -> "Label":
        flags = sum(bool(options.get(name)) << at for at, name in enumerate(PAPERS[game].flags))
        return cls(game, seats, flags, page)

    @classmethod
    def read(cls, squares: Sequence[bool]) -> "Label | None":
        number = int("".join("01"[square] for square in squares), 2) ^ _CHEQUER
        number, check = divmod(number, 1 << _CHECK_BITS)
        if check != _check(number):
            return None
        values = {}
        for name, width in reversed(_WIDTHS.items()):
            number, values[name] = divmod(number, 1 << width)
        game = {digest("game", key): key for key in GAMES}.get(values.pop("game"))
        return cls(game, **values) if game and values["seats"] > 1 else None

    @property
    def options(self) -> dict[str, bool]:
        return {name: bool(self.flags >> at & 1) for at, name in enumerate(PAPERS[self.game].flags)}

    @property
    def squares(self) -> list[bool]:
        """Row by row, and true for black."""
        values, number = asdict(self) | {"game": digest("game", self.game)}, 0
        for name, width in _WIDTHS.items():
            number = number << width | values[name] % (1 << width)
        number = (number << _CHECK_BITS | _check(number)) ^ _CHEQUER
        return [bit == "1" for bit in f"{number:0{_BITS}b}"]


def digest(field: str, value: object) -> int:
    return zlib.crc32(str(value).encode()) % (1 << _WIDTHS[field])


def _check(number: int) -> int:
    return crc_hqx(number.to_bytes(8), _LAYOUT_VERSION)
