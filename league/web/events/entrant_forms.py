from wtforms import RadioField, StringField, TextAreaField
from wtforms.validators import ValidationError

from league.web.widgets.forms import Form, WholeNumberField, points
from league.wording import N_, _


class NamesForm(Form):
    names = TextAreaField(
        N_("Type or paste names"),
        description=N_("One a line, or with commas between them. New names join the club."),
        render_kw={"rows": 4, "autocapitalize": "words", "spellcheck": "false"},
    )


class RenameForm(Form):
    name = StringField(N_("Name"), description=N_("It changes in every event, past ones too."))


class PinForm(Form):
    table = WholeNumberField(
        N_("Always at table number"),
        1,
        2000,
        optional=True,
        description=N_("From the next draw on. Leave it empty for any table."),
    )


class AdjustmentForm(Form):
    kind = RadioField(
        N_("Kind"), choices={"penalty": N_("Penalty"), "bonus": N_("Bonus")}, default="penalty"
    )
    points = StringField(N_("Points"), render_kw={"inputmode": "decimal", "class": "short"})
    reason = StringField(N_("Reason, shown to everyone"))

    def validate_points(self, field: StringField) -> None:
        if points(field.data or "") < 0 and self.kind.data == "bonus":
            raise ValidationError(_("A bonus cannot be negative. Choose “Penalty”."))


class DisqualificationForm(Form):
    reason = StringField(N_("Reason, shown to everyone"))


class TeamForm(Form):
    team = StringField(N_("Team or club"), render_kw={"list": "known-teams"})
    categories = StringField(
        N_("Categories"), description=N_("Such as “Junior, Newcomer”. Each has a side prize.")
    )
