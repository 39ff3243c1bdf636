"""Writes nights as events. Rows go in by the thousand, since a club may bring twenty years."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import time
from fractions import Fraction

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from league.competition.finals import SEMI_FINALS
from league.competition.format import FINAL_STAGES, EventKind, Finals, Format, Method, Stage
from league.competition.points import Scoring
from league.db.bulk import insert_for_ids, insert_rows
from league.db.models import (
    Adjustment,
    Entrant,
    Event,
    Result,
    Round,
    RoundState,
    Season,
    Seat,
    Sheet,
    Table,
)
from league.exchange.records import Night, Outcome, PastGame
from league.games import GAMES, Game, Json
from league.names.spelling import LONGEST_NAME
from league.services.imports.comparing import Difference, with_rounds
from league.services.imports.differences import import_key
from league.services.imports.seasons import season_of
from league.services.lists.roster import player_names
from league.services.seasons import lifecycle
from league.services.sheets.versions import store_accepted
from league.services.work import Work, require_open_season
from league.wording import _, formats

USUAL_START = time(20)


class NightWriter:
    def __init__(self, work: Work, import_id: int) -> None:
        self.work, self.session, self.import_id = work, work.session, import_id
        self.ids = {name: player for player, name in player_names(work.session).items()}
        self.seasons: Sequence[Season] = lifecycle.all_seasons(work.session)

    def add_events(self, nights: Sequence[Night]) -> list[int]:
        rows = [
            {
                "name": _name(night),
                "game": night.game,
                "kind": EventKind.IMPORTED,
                "day": night.day,
                "starts": USUAL_START if night.starts is None else night.starts,
                "options": _options(night),
                "format": _format(night),
                "scoring": self._scoring(night),
                "rated": night.rated,
                "in_season": night.in_season,
                "finished_at": self.work.now,
                "request_key": secrets.token_urlsafe(),
                "import_id": self.import_id,
                "import_key": import_key(night),
            }
            for night in nights
        ]
        return insert_for_ids(self.session, Event, rows)

    def correct(self, difference: Difference) -> None:
        """The old rounds are kept, out of sight, for an undo."""
        event_id, night = difference.event.id, difference.night
        require_open_season(self.session, self.session.get_one(Event, event_id))
        night = replace(night, games=self._with_their_lines(event_id, night.games))
        if (event := self.session.get_one(Event, event_id)).day != night.day:
            named_by_its_date = (
                event.import_key == import_key(replace(night, name=""))
                and event.settings_version == 1
            )
            event.name = _name(night) if named_by_its_date else event.name
            event.day, event.import_key = night.day, import_key(night)
        current = update(Round).where(Round.event_id == event_id, Round.replaced_by.is_(None))
        self.session.execute(current.values(state=RoundState.DISCARDED, replaced_by=self.import_id))
        event.format = _format(night)
        self._add_games({event_id: night})
        set_entrants(self.session, event_id, self._entrants(night))

    def fill(self, nights: Mapping[int, Night]) -> None:
        rows = [
            {"event_id": event_id, "player_id": player, "lot": lot, "given_points": points}
            for event_id, night in nights.items()
            for lot, (player, points) in enumerate(self._entrants(night).items())
        ]
        insert_rows(self.session, Entrant, rows)
        self._add_games(nights)

    def _with_their_lines(self, event_id: int, games: list[PastGame]) -> list[PastGame]:
        """A game that stays as it was keeps the lines that an earlier file gave it."""
        checked = (
            select(Sheet).join(Table).join(Round).where(Sheet.accepted, Sheet.ending.is_not(None))
        )
        sheets = {
            tuple(Outcome(p.player.name, p.place, p.score) for p in sheet.placings): sheet.content
            for sheet in self.session.scalars(checked.where(Round.event_id == event_id))
        }
        return [game._replace(sheet=game.sheet or sheets.get(game.outcomes)) for game in games]

    def _scoring(self, night: Night) -> Scoring:
        """Nobody missed a round that was only worked out from the games."""
        season = season_of(night, self.seasons)
        scoring = season.scoring if season else Scoring()
        has_rounds = all(game.round for game in night.games)
        return scoring if has_rounds else replace(scoring, missed_round=Fraction(0))

    def _entrants(self, night: Night) -> dict[int, Fraction | None]:
        return {self.ids[name]: night.points.get(name) for name in night.names()}

    def _add_games(self, nights: Mapping[int, Night]) -> None:
        games = [(event, g) for event, night in nights.items() for g in with_rounds(night.games)]
        stages = {(event, game.round): game.stage for event, game in games}
        published = {"state": RoundState.PUBLISHED, "seed": 0, "import_id": self.import_id}
        rounds = [
            {"event_id": e, "number": n, "stage": s, **published} for (e, n), s in stages.items()
        ]
        round_ids = dict(zip(stages, insert_for_ids(self.session, Round, rounds), strict=True))
        tables = [
            {"round_id": round_ids[event, g.round], "number": g.table, "source": g.source}
            for event, g in games
        ]
        table_ids = insert_for_ids(self.session, Table, tables)
        results = {
            table: self._result(GAMES[nights[event].game], game)
            for table, (event, game) in zip(table_ids, games, strict=True)
        }
        seats = [
            {"table_id": table, "number": seat, "player_id": player}
            for table, result in results.items()
            for seat, player in enumerate(result.players, 1)
        ]
        insert_rows(self.session, Seat, seats)
        store_accepted(self.work, results)

    def _result(self, game: Game, played: PastGame) -> Result:
        names, places, scores = zip(*played.outcomes, strict=True)
        blank = game.sheet(game.options_seating(len(names)), len(names), [], time_called=False)
        players = [self.ids[name] for name in names]
        result = Result.of_places(players, played.sheet or blank, places, scores)
        return replace(result, ending=game.judge(played.sheet).ending) if played.sheet else result


def set_entrants(session: Session, event_id: int, points: Mapping[int, Fraction | None]) -> None:
    """Exactly these, and anyone to whom staff have given a bonus or a penalty."""
    adjusted = select(Adjustment.player_id).where(Adjustment.event_id == event_id)
    gone = (
        Entrant.event_id == event_id,
        Entrant.player_id.not_in(points),
        Entrant.player_id.not_in(adjusted),
    )
    session.execute(delete(Entrant).where(*gone))
    for lot, (player, given) in enumerate(points.items()):
        session.merge(Entrant(event_id=event_id, player_id=player, lot=lot, given_points=given))


def _name(night: Night) -> str:
    return night.name[:LONGEST_NAME] or _("Games of %(date)s", date=formats.day(night.day))


def _options(night: Night) -> Json:
    for sheet in filter(None, (game.sheet for game in night.games)):
        return dict(sheet["options"])
    return GAMES[night.game].options_seating(max((len(g.outcomes) for g in night.games), default=0))


def _format(night: Night) -> Format:
    games = with_rounds(night.games)
    stages = {game.stage for game in games}
    earlier = [stage for stage in FINAL_STAGES[:-1] if stage in stages]
    finals = Finals.SEMIS if earlier else Finals.FINAL if Stage.FINAL in stages else Finals.NONE
    first = [game for game in games if game.stage in earlier[:1]]
    finalists = [{o.name for o in game.outcomes} for game in games if game.stage is Stage.FINAL]
    rounds = len({game.round for game in games if game.stage is Stage.REGULAR})
    last_table = len(games[-1].outcomes) if games else Format.table_size
    return Format(
        Method.BY_HAND,
        max(rounds, 1),
        last_table,
        finals=finals,
        final_size=last_table,
        cut=sum(len(game.outcomes) for game in first) if len(first) > SEMI_FINALS else None,
        final_games=finalists.count(finalists[0]) if finalists else 1,
    )
