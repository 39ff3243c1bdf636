from dataclasses import asdict
from typing import Any

from wtforms import BooleanField, SelectField, StringField
from wtforms.validators import InputRequired

from league.competition.recurrence import Rhythm
from league.games import Json
from league.services.club import venues
from league.services.series.lifecycle import MOST_DAYS_OPEN, SeriesSettings
from league.web.events.forms import InvitingForm, play_data
from league.web.widgets.forms import DayField, Form, WholeNumberField
from league.wording import N_


class SeriesForm(InvitingForm):
    first_day = DayField(N_("First night"), [InputRequired()])
    rhythm = SelectField(
        N_("It comes back"),
        coerce=Rhythm,
        choices={
            Rhythm.WEEKLY.value: N_("Every week"),
            Rhythm.FORTNIGHTLY.value: N_("Every two weeks"),
            Rhythm.THREE_WEEKLY.value: N_("Every three weeks"),
            Rhythm.FOUR_WEEKLY.value: N_("Every four weeks"),
            Rhythm.MONTHLY.value: N_("Each month, such as on the second Thursday"),
            Rhythm.MONTHS_LAST.value: N_("Each month, in its last week"),
        },
    )
    opens_days = WholeNumberField(
        N_("Days before each night that sign-up opens"), 1, MOST_DAYS_OPEN
    )
    yearly = BooleanField(N_("A table for the year"))
    monthly = BooleanField(N_("A cup for each month"))

    def settings(self, options: Json) -> SeriesSettings:
        typed = self.data
        when = typed["first_day"], typed["rhythm"], typed["starts"]
        more: dict[str, Any] = {
            name: typed[name] or None for name in ("venue", "welcome", "capacity")
        }
        play = options, *self.format_and_scoring()
        return SeriesSettings(
            typed["name"], typed["game"], *when, *play, **more, opens_days=typed["opens_days"]
        )


def series_data(settings: SeriesSettings) -> dict[str, Any]:
    return asdict(settings) | play_data(settings.format, settings.scoring)


class VenueForm(Form):
    name = StringField(N_("Name"), [InputRequired()], render_kw={"maxlength": venues.LONGEST})
    address = StringField(N_("Address"), render_kw={"maxlength": venues.LONGEST})
    tables = WholeNumberField(
        N_("Number of tables"),
        1,
        venues.MOST_TABLES,
        optional=True,
        description=N_("On a full night, tables are made larger before more are asked for."),
    )
    public = BooleanField(
        N_("This is a public place"),
        description=N_(
            "Anyone can then see where its nights are and who is coming. Otherwise only "
            "members, staff and those who have a night’s link can."
        ),
    )
