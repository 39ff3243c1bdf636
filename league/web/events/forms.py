from dataclasses import asdict, fields
from typing import Any

from wtforms import (
    BooleanField,
    DateTimeLocalField,
    FieldList,
    HiddenField,
    RadioField,
    SelectField,
    StringField,
    TextAreaField,
    TimeField,
)
from wtforms.validators import InputRequired, Optional, ValidationError

from league.competition.format import Finals, Format, Method, Preference, fits_the_stages
from league.competition.kinds import SETTINGS, NightKind, kind_of
from league.competition.points import Criterion, Scoring, System
from league.games import GAMES, MOST_SEATS, Json
from league.services.club import venues
from league.services.events.lifecycle import MOST_ROUNDS, Settings
from league.services.lists.entrants import MOST_ENTRANTS
from league.services.room.clock import MOST_MINUTES
from league.services.work import LONGEST_NOTE
from league.web.events.point_lists import read_lists, write_lists, write_points
from league.web.plumbing.club import club, club_time
from league.web.widgets.forms import DayField, Form, WholeNumberField, points, whole_number
from league.wording import N_, _, formats
from league.wording.events import CRITERIA

_LONGEST_BREAK = 7200
_LARGEST_CUT, _MOST_FINAL_GAMES, _LARGEST_TEAM = 512, 9, 50


def _preference(value: str | None) -> Preference | None:
    return Preference(value) if value else None


class PlayForm(Form):
    """How an event is played. A season has the same fields, as its events' defaults."""

    name = StringField(N_("Name"), [InputRequired()])
    game = RadioField(N_("Game"), choices=lambda: {game.key: game.name for game in GAMES.values()})
    starts = TimeField(N_("Starts at"), [InputRequired()])

    kind = RadioField(
        N_("Kind of night"),
        [Optional()],
        choices={
            NightKind.CASUAL.value: N_("Casual"),
            NightKind.CLUB.value: N_("Club night"),
            NightKind.CHAMPIONSHIP.value: N_("Championship"),
            "": N_("My own settings"),
        },
    )
    kind_shown = HiddenField()  # the kind that the fields below have been filled in for
    runs_itself = BooleanField(
        N_("Runs itself"),
        description=N_(
            "Once you start, each round follows the last by itself, up to the podium. "
            "You can play, and your phone says when something needs you."
        ),
    )
    break_seconds = WholeNumberField(N_("Break between rounds, in seconds"), 1, _LONGEST_BREAK)
    round_minutes = WholeNumberField(
        N_("Minutes a round"),
        1,
        MOST_MINUTES,
        optional=True,
        description=N_("Leave it empty for no clock. A final has none."),
    )
    only_present = BooleanField(
        N_("Seat only those here"),
        description=N_("Those who checked in, or whom staff ticked. Otherwise, the whole list."),
    )
    method = RadioField(
        N_("Seating"),
        coerce=Method,
        choices={
            Method.SWISS.value: N_("Swiss: each round is seated from the standings"),
            Method.ROTATION.value: N_("Rotation: planned so that everyone meets the most others"),
            Method.RANDOM.value: N_("Random: a fresh draw each round"),
            Method.BY_HAND.value: N_("By hand: you choose every seat"),
            Method.OPEN_PLAY.value: N_(
                "Open play: seat whoever is free, and count their best games"
            ),
        },
    )
    prefer = RadioField(
        N_("When both cannot be had"),
        coerce=_preference,
        choices={
            "": N_("Suggested: new opponents before a final, close scores without one"),
            Preference.NEW_OPPONENTS.value: N_("New opponents first"),
            Preference.CLOSE_SCORES.value: N_("Close scores first"),
        },
    )
    first_round_by_rating = BooleanField(N_("Spread the first round by rating, not at random"))
    rounds = WholeNumberField(N_("Rounds"), 1, MOST_ROUNDS)
    best_games = WholeNumberField(N_("Best games that count"), 1, MOST_ROUNDS)
    table_size = WholeNumberField(
        N_("Players a table"),
        2,
        MOST_SEATS,
        optional=True,
        description=N_("Leave it empty for the size that suits the players and the rounds."),
    )
    tables = WholeNumberField(
        N_("Number of tables"),
        1,
        2000,
        optional=True,
        description=N_(
            "Each needs its own copy of the game. Leave it empty to suit the head count."
        ),
    )
    finals = RadioField(
        N_("Ending"),
        coerce=Finals,
        choices={
            Finals.NONE.value: N_("No final"),
            Finals.FINAL.value: N_("A final table"),
            Finals.SEMIS.value: N_("A cut: semi-finals or more, then a final"),
        },
    )
    final_size = WholeNumberField(N_("Seats in the final"), 2, MOST_SEATS)
    cut = WholeNumberField(
        N_("How many qualify"),
        4,
        _LARGEST_CUT,
        optional=True,
        description=N_("Leave it empty for two tables."),
    )
    final_games = WholeNumberField(
        N_("Games in the final"),
        1,
        _MOST_FINAL_GAMES,
        optional=True,
        description=N_("Several are decided on table points."),
    )
    hide_outlook = BooleanField(
        N_("Hide “What do I need?”"),
        description=N_(
            "In the last round, phones say what is needed. Hide it against arranged results."
        ),
    )
    team_size = WholeNumberField(
        N_("Best players that count for a team"), 1, _LARGEST_TEAM, optional=True
    )
    asks_team = BooleanField(N_("Ask for a team at sign-up"))
    staff_confirm = BooleanField(
        N_("Only staff can confirm a sheet sent from a phone"),
        description=N_(
            "Otherwise a second player at the table can, unless the game was cut short."
        ),
    )

    sheets_required = BooleanField(
        N_("Phones must send a whole sheet"),
        description=N_("Otherwise a table that kept none can report its winner or its places."),
    )
    system = RadioField(
        N_("Points"),
        coerce=System,
        choices={
            System.FAIR.value: N_("Fair between table sizes: 100, 40, 20, 0 at a table of four"),
            System.WINNER_ONLY.value: N_("Winner only: 1 point a game"),
            System.LIST.value: N_("Your own list by place"),
        },
    )
    lists = TextAreaField(
        N_("Points by place"),
        description=N_(
            "Such as “7, 4, 2, 1”. For one table size, start a line with it: “5: 7, 4, 2”."
        ),
    )
    missed_round = StringField(
        N_("Points for a missed round"), render_kw={"inputmode": "decimal", "class": "short"}
    )
    order = FieldList(
        SelectField(
            coerce=Criterion, choices={name.value: label for name, label in CRITERIA.items()}
        ),
        N_("Standings go by"),
        min_entries=len(Criterion),
        max_entries=len(Criterion),
    )

    def validate_lists(self, field: TextAreaField) -> None:
        if self.system.data is System.LIST:
            read_lists(field.data or "")

    def validate_missed_round(self, field: StringField) -> None:
        points(field.data or "0")

    def validate_order(self, field: "FieldList[SelectField]") -> None:
        if set(field.data) != set(Criterion):
            raise ValidationError(_("Use each of the four once."))

    def limit_tables(self, fewest: int, most: int) -> None:
        """To the chosen game's sizes, so that one range is all that a person ever reads."""
        with_finals = [self.final_size] * (self.finals.data is not Finals.NONE)
        for size in self.table_size, *with_finals:
            size.least, size.most = fewest, most

    def typed_cut(self) -> Format | None:
        """For the ladder's preview, which needs no other field to be right."""
        fields = self.cut, self.final_size, self.final_games
        cut, size, games = numbers = [whole_number(str(field.data or "")) for field in fields]
        fit = (n is None or f.least <= n <= f.most for f, n in zip(fields, numbers, strict=True))
        if not (size and all(fit)) or (cut and not fits_the_stages(cut, size)):
            return None
        return Format(finals=Finals.SEMIS, cut=cut, final_size=size, final_games=games or 1)

    def typed_course(self) -> Format | None:
        """For the sentence that says what will happen, which needs no other field to be right."""
        fields = (
            self.rounds,
            self.round_minutes,
            self.break_seconds,
            self.final_size,
            self.final_games,
            self.cut,
        )
        numbers = {field.short_name: whole_number(str(field.data or "")) for field in fields}
        given: dict[str, Any] = {
            f.short_name: n
            for f in fields
            if (n := numbers[f.short_name]) and f.least <= n <= f.most
        }
        if self.method.data not in list(Method) or self.finals.data not in list(Finals):
            return None
        if "rounds" not in given or not self.typed_cut():
            return None
        clock = given.pop("round_minutes", None)
        return Format(
            self.method.data,
            finals=self.finals.data,
            round_minutes=clock if self.runs_itself.data else None,
            **given,
        )

    def format_and_scoring(self) -> tuple[Format, Scoring]:
        typed, size = self.data, self.table_size.data
        if (
            typed["kind"] and typed["kind"] != typed["kind_shown"]
        ):  # as in a browser with no scripts
            typed |= SETTINGS[NightKind(typed["kind"])]
        typed.update(table_size=size or Format.table_size, size_chosen=bool(size))
        typed |= {
            name: typed[name] or getattr(Format, name) for name in ("final_games", "team_size")
        }
        format_ = Format(**{field.name: typed[field.name] for field in fields(Format)})
        lists = read_lists(typed["lists"]) if typed["system"] is System.LIST else {}
        missed_round = points(typed["missed_round"] or "0")
        return format_, Scoring(typed["system"], lists, missed_round, tuple(typed["order"]))


class InvitingForm(PlayForm):
    """An event's, or a series'."""

    venue = StringField(
        N_("Where"),
        render_kw={"maxlength": venues.LONGEST, "list": "venues", "autocomplete": "off"},
    )
    welcome = TextAreaField(
        N_("A few words for the invitation"), render_kw={"maxlength": LONGEST_NOTE}
    )
    capacity = WholeNumberField(
        N_("Number of places"),
        1,
        MOST_ENTRANTS,
        optional=True,
        description=N_("Whoever signs up after that goes on a waiting list."),
    )


class EventForm(InvitingForm):
    name = StringField(N_("Name"), description=N_("Leave it empty to name it after its day."))
    day = DayField(N_("Date"), [InputRequired()])
    in_season = BooleanField(N_("Counts for the seasons that its date falls in"))
    rated = BooleanField(N_("Counts for the ratings"))
    closes_at = DateTimeLocalField(
        N_("Sign-up closes"),
        [Optional()],
        format=["%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%S"],
        description=N_("Leave it empty to take sign-ups until round 1."),
    )

    def validate_closes_at(self, field: DateTimeLocalField) -> None:
        if field.data and not 1900 < field.data.year < 2200:
            raise ValidationError(_("Check the year: it reads %(year)s.", year=field.data.year))

    def settings(self, options: Json) -> Settings:
        typed = self.data
        is_grand = typed["kind"] == NightKind.CHAMPIONSHIP
        kind = _("Championship") if is_grand else _("Club night")
        name = typed["name"] or f"{kind}, {formats.day(typed['day'], 'd MMMM')}"
        basics = name, typed["game"], typed["day"], typed["starts"], options
        closes = typed["closes_at"] and typed["closes_at"].replace(tzinfo=club().zone)
        more = {name: typed[name] for name in ("rated", "in_season", "capacity")}
        more |= {name: typed[name] or None for name in ("venue", "welcome")}
        return Settings(*basics, *self.format_and_scoring(), **more, closes_at=closes)


def form_data(settings: Settings) -> dict[str, Any]:
    closes = settings.closes_at and club_time(settings.closes_at)
    return asdict(settings) | play_data(settings.format, settings.scoring) | {"closes_at": closes}


def play_data(format_: Format, scoring: Scoring) -> dict[str, Any]:
    return {
        **asdict(format_),
        **dict.fromkeys(("kind", "kind_shown"), kind_of(format_) or ""),
        "table_size": format_.table_size if format_.has_set_size else None,
        "system": scoring.system,
        "lists": write_lists(scoring.lists),
        "missed_round": write_points(scoring.missed_round),
        "order": list(scoring.order),
    }
