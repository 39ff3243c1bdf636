"""What an import adds, in words."""

from collections.abc import Iterable

from league.wording.formats import listed, number, ordinal
from league.wording.language import _, ngettext


def describe_counts(players: int, events: int, games: int) -> str:
    parts = {
        ngettext("%(num)s player", "%(num)s players", players): players,
        ngettext("%(num)s event", "%(num)s events", events): events,
        ngettext("%(num)s game", "%(num)s games", games): games,
    }
    return listed(text for text, count in parts.items() if count) or _("nothing")


def describe_outcomes(outcomes: Iterable[tuple[str, int | None, int | None]]) -> str:
    return ", ".join(
        f"{ordinal(place or 0)} {name}" + ("" if score is None else f" ({number(score)})")
        for name, place, score in sorted(outcomes, key=lambda outcome: outcome[1] or 0)
    )
