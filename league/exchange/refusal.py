"""How a file is refused, and the limits past which it is."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from league.wording import _, ngettext

MOST_MEGABYTES = 20
MOST_UNPACKED_MEGABYTES = 150
MOST_ROWS = 200_000
MOST_CELLS = 2_500_000  # in all its tabs
MOST_CHARACTERS = 50_000_000
MOST_NAMES = 10_000
MOST_RESULTS = 200_000  # one player's, in one game or on one night
_MOST_PROBLEMS_SHOWN = 200


class FileRefused(Exception):
    """Carries translated messages, each naming a cause."""

    proposal: Any = None  # how its table was read, if it has one

    def __init__(self, *problems: str) -> None:
        self.problems = list(problems[:_MOST_PROBLEMS_SHOWN])
        if more := len(problems) - len(self.problems):
            self.problems.append(ngettext("And %(num)s more.", "And %(num)s more.", more))
        super().__init__("\n".join(self.problems))


class BadValue(Exception):
    """What is wrong with one cell or row. `Problems` adds where."""


class Problems:
    """Gathers a file's problems, so that they can all be named at once."""

    def __init__(self) -> None:
        self.found: list[str] = []
        self.kinds: set[type[BadValue]] = set()

    def __bool__(self) -> bool:
        return bool(self.found)

    @contextmanager
    def at(self, where: object) -> Iterator[None]:
        try:
            yield
        except BadValue as bad:
            self.kinds.add(type(bad))
            self.found.append(_("%(where)s: %(problem)s", where=where, problem=bad))

    def raise_any(self) -> None:
        if self.found:
            raise FileRefused(*self.found)


def require_size(size: int) -> None:
    if size > MOST_MEGABYTES * 1_000_000:
        raise FileRefused(_("The file is larger than %(most)s MB.", most=MOST_MEGABYTES))


def require_rows(rows: int, columns: int = 1) -> None:
    if rows > MOST_ROWS:
        raise FileRefused(_("The file has more than %(most)s rows.", most=MOST_ROWS))
    require_cells(rows * columns)


def require_cells(cells: int) -> None:
    if cells > MOST_CELLS:
        raise FileRefused(_("The file’s table spans more than %(most)s cells.", most=MOST_CELLS))


def require_characters(characters: int) -> None:
    if characters > MOST_CHARACTERS:
        message = _("The file’s cells hold more than %(most)s characters.", most=MOST_CHARACTERS)
        raise FileRefused(message)


def require_names(names: int) -> None:
    if names > MOST_NAMES:
        raise FileRefused(_("The file names more than %(most)s people.", most=MOST_NAMES))


def require_results(results: int) -> None:
    if results > MOST_RESULTS:
        message = _(
            "The file has more than %(most)s players’ results. Import it in several parts.",
            most=MOST_RESULTS,
        )
        raise FileRefused(message)
