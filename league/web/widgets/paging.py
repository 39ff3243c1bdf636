"""Long lists, a page at a time. `templates/widgets/ui.html` draws the links."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from flask import abort, request, url_for

from league.web.widgets.forms import whole_number

_Row = TypeVar("_Row")


@dataclass(frozen=True)
class Page:
    number: int
    size: int
    total: int

    @classmethod
    def asked_for(cls, total: int, size: int) -> "Page":
        page = cls(whole_number(request.args.get("page", "1")) or 0, size, total)
        return page if 1 <= page.number <= page.last else abort(404)

    @property
    def last(self) -> int:
        return max(-(-self.total // self.size), 1)

    @property
    def offset(self) -> int:
        return (self.number - 1) * self.size

    def of(self, rows: Sequence[_Row]) -> Sequence[_Row]:
        return rows[self.offset :][: self.size]

    def address(self, number: int) -> str:
        """Keeps the filters, and gives the first page its one address."""
        filters = {
            name: request.args[name] for name in ("q", "all", "event") if name in request.args
        }
        values: dict[str, Any] = {**filters, **(request.view_args or {})}
        return url_for(request.endpoint or "", **values, page=number if number > 1 else None)
