from dataclasses import asdict
from typing import Any

from wtforms import BooleanField, RadioField, SelectField, SelectMultipleField, StringField
from wtforms.validators import InputRequired, Optional, ValidationError

from league.competition.points import ANY_SIZE
from league.competition.recurrence import Period
from league.competition.seasons import SeasonRules
from league.games import Json
from league.services.club.venues import all_venues
from league.services.seasons.lifecycle import SeasonSettings
from league.services.series.lifecycle import all_series
from league.web.events.forms import PlayForm, play_data
from league.web.events.point_lists import read_lists, write_lists
from league.web.plumbing.transactions import reader
from league.web.widgets.forms import DayField, WholeNumberField
from league.wording import N_, _

_MOST_EVENTS = 999


def _sources() -> list[tuple[str, str]]:
    series = [(f"series {each.id}", each.name) for each in all_series(reader())]
    return series + [(f"venue {each.id}", each.name) for each in all_venues(reader())]


class SeasonForm(PlayForm):
    first_day = DayField(N_("First day"), [InputRequired()])
    last_day = DayField(N_("Last day"), [InputRequired()])
    renews = SelectField(
        N_("When it ends"),
        [Optional()],
        choices={
            "": N_("I close it myself"),
            Period.MONTH.value: N_("It closes by itself, and next month’s opens"),
            Period.QUARTER.value: N_("It closes by itself, and next quarter’s opens"),
            Period.YEAR.value: N_("It closes by itself, and next year’s opens"),
        },
    )
    only = SelectMultipleField(N_("Only the nights of"), choices=_sources)
    worth = RadioField(
        N_("An event is worth"),
        choices={
            "table_points": N_("The table points won in it"),
            "rank": N_("Points for the final rank"),
        },
        description=N_("Finals give no table points, so they count only through the final rank."),
    )
    rank_points = StringField(
        N_("Points by rank"), description=N_("Such as “25, 18, 15, 12, 10”. Lower ranks earn none.")
    )
    best_events = WholeNumberField(
        N_("Best events that count"),
        1,
        _MOST_EVENTS,
        optional=True,
        description=N_("Leave it empty to count them all."),
    )
    min_events = WholeNumberField(
        N_("Minimum attendance"),
        0,
        _MOST_EVENTS,
        optional=True,
        description=N_("The events needed for a rank when the season closes."),
    )
    casual_games = BooleanField(
        N_("Count friendly games too"),
        description=N_("Each game that members begin from now on is then one of its events."),
    )

    def validate_rank_points(self, field: StringField) -> None:
        if self.worth.data == "rank" and set(read_lists(field.data or "")) != {ANY_SIZE}:
            raise ValidationError(_("Type the points for each place, such as 7, 4, 2, 1."))

    def settings(self, options: Json) -> SeasonSettings:
        typed = self.data
        by_rank = read_lists(typed["rank_points"])[ANY_SIZE] if typed["worth"] == "rank" else ()
        return SeasonSettings(
            typed["name"],
            typed["game"],
            typed["first_day"],
            typed["last_day"],
            SeasonRules(
                typed["best_events"], by_rank, typed["min_events"] or 0, typed["casual_games"]
            ),
            typed["starts"],
            options,
            *self.format_and_scoring(),
            series_ids=self._chosen("series"),
            venue_ids=self._chosen("venue"),
            renews=Period(typed["renews"]) if typed["renews"] else None,
        )

    def _chosen(self, kind: str) -> list[int] | None:
        ticked = (each.split() for each in self.only.data or ())
        return sorted(int(number) for its_kind, number in ticked if its_kind == kind) or None


def season_data(settings: SeasonSettings) -> dict[str, Any]:
    rules = settings.rules
    return {
        **asdict(settings),
        **play_data(settings.format, settings.scoring),
        "only": [f"series {each}" for each in settings.series_ids or ()]
        + [f"venue {each}" for each in settings.venue_ids or ()],
        "renews": settings.renews or "",
        "worth": "rank" if rules.rank_points else "table_points",
        "rank_points": write_lists({ANY_SIZE: rules.rank_points}),
        "best_events": rules.best_events,
        "casual_games": rules.casual_games,
        "min_events": rules.min_events or None,
    }
