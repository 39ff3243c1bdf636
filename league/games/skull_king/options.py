"""Asks which box of Skull King is on the table, by what people can see in it."""

import re

from wtforms import BooleanField, RadioField, StringField
from wtforms.validators import ValidationError

from league.games import Json
from league.games.skull_king.words import WORDS
from league.web.games.pad import OptionsForm, number_or_text
from league.wording import N_, _
from skull_engine import UnreadableSheet
from skull_engine.skull_king import Edition, Scoring, read_options


class _ScheduleField(StringField):
    def process_data(self, value: list[int] | None) -> None:
        self.data = ", ".join(map(str, value or ()))

    @property
    def cards(self) -> list[int | str | None]:
        return [number_or_text(word) for word in re.findall(r"[^\s,;]+", self.data or "")]


class SkullKingOptions(OptionsForm):
    edition = RadioField(
        N_("Do the cards go up to 13 or 14?"),
        choices={
            Edition.ORIGINAL.value: N_("13: the original box"),
            Edition.OF_2021.value: N_("14, and there is a White Whale: the 2021 box"),
            Edition.OF_2018.value: N_("14, with no White Whale: the 2018 box"),
        },
        validate_choice=False,
    )
    advanced = BooleanField(N_("Play with the advanced cards: sea monsters, Loot and wagers"))
    expansion = BooleanField(N_("Play with the 2025 expansion, for up to nine"))
    bonus_on_miss = BooleanField(N_("Pay bonuses on a missed bid too"))
    scoring = RadioField(
        N_("Scoring"),
        choices={
            Scoring.CLASSIC.value: N_("Classic"),
            Scoring.RASCAL.value: N_("The Rascal’s, with cannonballs"),
        },
        default=Scoring.CLASSIC.value,
    )
    schedule = _ScheduleField(
        N_("Cards in each deal"),
        description=N_("Leave it empty for ten deals. For a shorter game, try 2, 4, 6, 8, 10."),
    )

    def validate_edition(self, field: RadioField) -> None:
        if field.data not in list(Edition):
            raise ValidationError(_("Say which cards you have. Your answer is remembered."))

    def validate_schedule(self, field: _ScheduleField) -> None:
        try:
            read_options({"options": {"schedule": field.cards or None}})
        except UnreadableSheet as unreadable:
            raise ValidationError(WORDS.explain(unreadable.fault)) from None

    def options(self) -> Json:
        applying = "edition", *Edition(self.edition.data).options
        chosen = {name: self[name].data for name in applying}
        return {**chosen, "schedule": self.schedule.cards} if self.schedule.cards else chosen
