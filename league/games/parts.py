"""Finds the module that a game's folder has for one of the layers above its rules."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, TypeVar

from league.games import GAMES

_Part = TypeVar("_Part")


class Parts(Mapping[str, _Part]):
    """`Parts("pad")[key]` is the `PAD` of the `pad.py` in that game's folder.

    A module is imported when first asked for, so that judging a sheet needs no Flask. A game
    without the module gets the default, or else is not in the mapping.
    """

    def __init__(self, module: str, default: _Part | None = None) -> None:
        self._module, self._default = module, default

    def __getitem__(self, key: str) -> _Part:
        part: _Part | None = _load(GAMES[key].package, self._module) or self._default
        if part is None:
            raise KeyError(key)
        return part

    def __iter__(self) -> Iterator[str]:
        return (key for key in GAMES if key in self)

    def __len__(self) -> int:
        return sum(1 for _key in self)


@cache
def _load(package: str | None, module: str) -> Any:
    if package is None or find_spec(f"{package}.{module}") is None:
        return None
    return getattr(import_module(f"{package}.{module}"), module.upper())
