"""What the parts of an address may be. Anything else is a 404."""

from flask import Flask
from werkzeug.routing import BaseConverter, IntegerConverter, Map

from league.games import GAMES


class _SmallInteger(IntegerConverter):
    regex = "[0-9]{1,9}"  # anything longer would overflow the database's integers


class _GameKey(BaseConverter):
    def __init__(self, url_map: Map) -> None:
        super().__init__(url_map)
        self.regex = f"(?:{'|'.join(GAMES)})"


def install(app: Flask) -> None:
    app.url_map.converters.update(int=_SmallInteger, game=_GameKey)
