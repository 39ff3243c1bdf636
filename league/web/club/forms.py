from zoneinfo import available_timezones

from wtforms import BooleanField, PasswordField, RadioField, SelectField, StringField
from wtforms.validators import InputRequired

from league.db.models import Role
from league.web.widgets.forms import Form
from league.wording import N_

ROLES = {
    Role.ORGANISER: N_("Organiser"),
    Role.SCOREKEEPER: N_("Scorekeeper"),
    Role.HOST: N_("Host"),
}


def _name(label: str) -> StringField:
    return StringField(label, [InputRequired()], render_kw={"autocomplete": "username"})


def _new_password(label: str) -> PasswordField:
    return PasswordField(
        label,
        [InputRequired()],
        description=N_("At least 8 characters."),
        render_kw={"autocomplete": "new-password", "minlength": 8},
    )


def _time_zone() -> SelectField:
    return SelectField(
        N_("Time zone"), choices=lambda: {zone: zone for zone in sorted(available_timezones())}
    )


class SetupForm(Form):
    club = StringField(N_("Club name"), [InputRequired()])
    name = _name(N_("Your name"))
    password = _new_password(N_("Password"))
    time_zone = _time_zone()


class NewPasswordForm(Form):
    password = _new_password(N_("New password"))


class SignInForm(Form):
    name = _name(N_("Your name"))
    password = PasswordField(
        N_("Password"), [InputRequired()], render_kw={"autocomplete": "current-password"}
    )


class PasswordForm(Form):
    current = PasswordField(
        N_("Current password"), [InputRequired()], render_kw={"autocomplete": "current-password"}
    )
    password = _new_password(N_("New password"))


class StaffForm(Form):
    name = StringField(N_("Name"), [InputRequired()], render_kw={"autocomplete": "off"})
    password = _new_password(N_("Password"))
    role = RadioField(
        N_("Role"),
        choices={role.value: label for role, label in ROLES.items()},
        default=Role.SCOREKEEPER.value,
        description=N_(
            "A scorekeeper types, corrects and withdraws sheets, settles what phones send, "
            "records lone games, lets newcomers in, ticks arrivals, releases phones, runs the "
            "clock, answers calls, posts notices, chooses the game on the projector, and prints. "
            "A host runs the nights of one venue, and nothing else. An organiser does everything."
        ),
    )


class ClubForm(Form):
    name = StringField(N_("Club name"), [InputRequired()])
    time_zone = _time_zone()
    listed = BooleanField(
        N_("List the club on this server’s front page"),
        description=N_("With its name, and the name and day of its next nights."),
    )
    findable = BooleanField(
        N_("Let search engines list the club’s public pages"),
        description=N_("A search for a player’s name may then find their results."),
    )
