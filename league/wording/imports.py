"""What an import adds, in words."""

from collections.abc import Iterable
from datetime import date

from league.wording import formats
from league.wording.formats import listed, number, ordinal
from league.wording.language import N_, _, ngettext

ROLES = {
    "ignore": N_("Not read"),
    "date": N_("Date"),
    "time": N_("Time"),
    "event": N_("Event"),
    "round": N_("Round"),
    "table": N_("Table, or a game’s number"),
    "game": N_("Which game"),
    "stage": N_("Stage"),
    "rated": N_("Counts for the ratings"),
    "in-season": N_("Counts for the season"),
    "player": N_("Player"),
    "first-name": N_("First name"),
    "last-name": N_("Last name"),
    "status": N_("Coming or not"),
    "team": N_("Team"),
    "category": N_("Category"),
    "place": N_("Place"),
    "score": N_("Score"),
    "winner": N_("Winner"),
    "others": N_("The other players"),
    "last": N_("Who came last"),
    "players": N_("All the players"),
    "person": N_("The results of the player named"),
    "night": N_("A night’s points"),
    "deal": N_("Deal"),
    "cards": N_("Cards"),
}
SHAPES = {
    "player-rows": N_("A row for each player in a game"),
    "game-rows": N_("A row for each game"),
    "deals": N_("A pad, with each deal’s points"),
    "running-totals": N_("A pad, with running totals"),
    "grid": N_("A season’s grid of points"),
}
TRUSTS = {"places": N_("The places"), "scores": N_("The scores"), "winner": N_("The winner")}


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


def describe_totals_left_out(nights: int) -> str | None:
    message = ngettext(
        "%(num)s night from a grid has no games, so it is only in its season’s download.",
        "%(num)s nights from a grid have no games, so they are only in their season’s download.",
        nights,
    )
    return message if nights else None


def describe_twin(day: date, event: str, its_day: date) -> str:
    return _(
        "The file’s night of %(date)s has the same results as “%(event)s” (%(its_date)s), "
        "which the file does not have.",
        date=formats.day(day),
        event=event,
        its_date=formats.day(its_day),
    )
