"""What each picture says. Names are read afresh, so a rename or an erasure makes a new picture."""

from collections.abc import Iterable

from league.competition.career import Career
from league.competition.format import Stage
from league.competition.standings import Standing
from league.db.models import Event, Season
from league.games import GAMES
from league.pictures.card import Card, Row, hue_of
from league.services.lists.places import places_taken
from league.services.standings.history import game_history, recorded_results
from league.services.standings.seasons import table_of
from league.services.work import NotFound
from league.web.games import PADS
from league.web.plumbing.club import club, club_names
from league.web.plumbing.transactions import reader
from league.wording import _, formats, ngettext
from league.wording.events import describe_places, round_title

_MOST_ROWS = 8


def event_card(event: Event) -> Card:
    game, results = GAMES[event.game].name, recorded_results(reader(), event)
    if event.is_coming:
        when = Row(formats.day(event.day, "EEEE d MMMM"), formats.hour(event.starts), leads=True)
        venue = event.where if event.public_place else None
        facts = venue, describe_places(places_taken(event), event.capacity)
        rows = [when, *(Row(fact) for fact in facts if fact)]
        return _card(event.game, _("You are invited"), event.name, game, rows)
    ranked = (row for row in results.standings if row.player in results.attendees)
    players = ngettext("%(num)s player", "%(num)s players", len(results.attendees))
    shown = ((row.rank, row.player, _decided_by(event, row)) for row in ranked)
    return _card(
        event.game,
        game if event.finished_at else _("On now"),
        event.name,
        f"{formats.day(event.day)} · {players}",
        _ranking(_of_its_one_table(event) if event.kind.is_one_game else shown),
    )


def season_card(season: Season) -> Card:
    rows = _ranking(
        (row.rank, row.player, formats.number(row.points)) for row in table_of(reader(), season)
    )
    state = _("Final standings") if season.closed_at else _("The table so far")
    eyebrow = _("%(game)s season", game=GAMES[season.game].name)
    return _card(season.game, eyebrow, season.name, state, rows)


def night_card(event: Event, player: int) -> Card:
    history = game_history(reader(), event.game)
    record, ratings = history.events[event.id], history.ratings_in(event.id)
    if player not in record.results.attendees:
        raise NotFound
    rank, field = record.results.standing_of(player).rank, len(record.results.attendees)
    rows = [Row(_place(rank, field), leads=True)] if rank else []
    if player in ratings.after:
        rating = formats.number(ratings.after[player].value, 0)
        rows.append(Row(f"{_('Elo')} {rating}", formats.signed(ratings.gains[player], 0)))
    for _event, table, finish in reversed(Career(player, [record], []).games):
        game = record.results.game_of_final(table)
        place = rank if table.stage is Stage.FINAL and not game else finish.place
        title = round_title(table.stage, table.round, game)
        rows.append(Row(title, _place(place, len(table.players)) if place else "–"))
    name = club_names()[player]
    about = f"{event.name} · {formats.day(event.day)}"
    return _card(event.game, GAMES[event.game].name, name, about, rows)


def _of_its_one_table(event: Event) -> list[tuple[int, int, str]]:
    """With the game's own scores, if it has any. Table points would be taken for them."""
    tables = (table for round_ in event.rounds for table in round_.tables)
    sheets = (table.accepted for table in tables if table.accepted and table.result)
    return sorted(
        (each.place, each.player_id, "" if each.score is None else formats.number(each.score))
        for sheet in sheets
        for each in sheet.placings
    )


def _decided_by(event: Event, row: Standing) -> str:
    if event.finished_at and row.reached is Stage.FINAL and row.rank == 1:
        return _("Champion")
    is_regular = row.reached is Stage.REGULAR
    return formats.number(row.points) if is_regular else round_title(row.reached, 0)


def _place(place: int, out_of: int) -> str:
    return _("%(place)s of %(players)s", place=formats.ordinal(place), players=out_of)


def _ranking(rows: Iterable[tuple[int | None, int, str]]) -> list[Row]:
    names = club_names()
    return [
        Row(names[player], figure, str(rank), hue_of(player), leads=rank == 1)
        for rank, player, figure in list(rows)[:_MOST_ROWS]
        if rank
    ]


def _card(game: str, eyebrow: str, title: str, subtitle: str, rows: list[Row]) -> Card:
    shown = tuple(rows[:_MOST_ROWS])
    return Card(club().name, eyebrow, title, subtitle, shown, PADS[game].colour, club().logo)
