"""Skull King's faults, in words. A line of its sheet is a deal."""

from typing import ClassVar

from league.games import Json
from league.wording.language import N_, Nn_, _
from league.wording.sheets import GameWords, Message
from skull_engine import Ending
from skull_engine.skull_king import Edition, Scoring, read_options

_BOXES = {
    Edition.ORIGINAL: N_("original box"),
    Edition.OF_2018: N_("2018 box"),
    Edition.OF_2021: N_("2021 box"),
}
_FAULTS: dict[str, Message] = {
    "option_of_2021": N_("“%(option)s” is an option of the 2021 edition, not of “%(edition)s”."),
    "bad_schedule": N_("The schedule lists 1 to %(most)s deals, each of 1 to 10 cards."),
    "time_after_the_last_deal": N_("Every deal was played, so time cannot have been called."),
    "after_the_last_deal": N_("The game was won in deal %(last)s, so there is no deal %(line)s."),
    "no_cards": N_("Deal %(line)s does not say how many cards were dealt."),
    "wrong_cards": N_("The cards for deal %(line)s should be %(expected)s each, not %(cards)s."),
    "wrong_length": N_(
        "In deal %(line)s, “%(field)s” needs one entry for each of the %(expected)s players."
    ),
    "no_bid": N_("Deal %(line)s still needs %(player)s’s bid. An empty box is not a zero."),
    "no_tricks": N_("Deal %(line)s still needs %(player)s’s tricks. An empty box is not a zero."),
    "not_a_number": N_(
        "In deal %(line)s, %(player)s has “%(value)s”, which is not a whole number."
    ),
    "not_yes_or_no": N_("In deal %(line)s, %(player)s’s cannonball must be true or false."),
    "bid_out_of_range": N_(
        "%(player)s cannot bid %(bid)s in deal %(line)s: bids go from 0 to %(cards)s."
    ),
    "tricks_out_of_range": N_(
        "%(player)s has %(tricks)s for tricks in deal %(line)s, but they go from 0 to %(cards)s."
    ),
    "tricks_do_not_add_up": N_(
        "The tricks in deal %(line)s add up to %(taken)s, but there were %(cards)s to take."
    ),
    "bonus_without_a_trick": N_(
        "%(player)s took no trick in deal %(line)s, so they cannot have a bonus."
    ),
    "no_such_bonus": N_(
        "%(player)s cannot have a bonus of %(bonus)s in deal %(line)s. "
        "At this table it can only be: %(known)s."
    ),
    "several_bonuses": N_(
        "%(players)s each have a bonus in deal %(line)s, but the one Skull King pays only one."
    ),
    "bonus_beyond_the_deck": N_(
        "%(player)s cannot have a bonus of %(bonus)s in deal %(line)s: no cards add up to that."
    ),
    "bonuses_beyond_the_deck": N_(
        "The bonuses of %(players)s in deal %(line)s need more cards than one deck holds."
    ),
    "cannonball_without_rascal": N_(
        "%(player)s has a cannonball in deal %(line)s, but that needs the Rascal’s scoring."
    ),
    "extra_without_advanced": N_(
        "%(player)s has Loot or a wager in deal %(line)s, but the advanced cards are not in play."
    ),
    "extra_too_large": N_("Loot and a wager cannot give %(player)s %(extra)s in deal %(line)s."),
    "no_such_extra": N_(
        "Loot and a wager cannot give %(player)s %(extra)s in deal %(line)s: they pay 10 to 60 "
        "in tens on an exact bid, and cost 10 or 20 on a missed one."
    ),
    "loot_for_two": N_(
        "%(player)s cannot have %(extra)s in deal %(line)s: two players have no Loot, "
        "and a wager pays 20 at most."
    ),
    "extra_on_a_miss": N_(
        "%(player)s missed their bid in deal %(line)s, so Loot or a wager cannot have paid them."
    ),
    "extra_lost_when_exact": N_(
        "%(player)s’s bid was exact in deal %(line)s, so they cannot have lost a wager."
    ),
}


class SkullKingWords(GameWords):
    faults = _FAULTS
    endings: ClassVar = {Ending.ALL_DEALS: N_("All the deals were played")}
    figures: ClassVar = {"score": Nn_("%(num)s point", "%(num)s points")}
    badges: ClassVar = {
        "best_game": (350, N_("Treasure chest")),
        "exact_bids": (100, N_("Navigator")),
        "zeros_made": (25, N_("Ghost ship")),
    }
    honours: ClassVar = {
        "best_game": (N_("Best game"), Nn_("%(num)s point", "%(num)s points")),
        "exact_bids": (N_("Sharpest eye"), Nn_("%(num)s exact bid", "%(num)s exact bids")),
        "zeros_made": (
            N_("Empty hands"),
            Nn_("%(num)s bid of zero made", "%(num)s bids of zero made"),
        ),
    }

    def describe_options(self, options: Json) -> list[str]:
        if "edition" not in options:
            return []
        read = read_options({"options": options})
        said = {
            _(_BOXES[read.edition]): True,
            _("expansion"): read.expansion,
            _("advanced cards"): read.advanced,
            _("Rascal’s scoring"): read.scoring is Scoring.RASCAL,
            _("bonuses on a miss"): read.bonus_on_miss,
        }
        return [words for words, applies in said.items() if applies]

    def describe_progress(self, sheet: Json) -> str:
        deals = len(read_options(sheet).schedule)
        if len(sheet["lines"]) > deals:
            return _("Deciding deal")
        return _("Deal %(number)s of %(deals)s", number=len(sheet["lines"]), deals=deals)


WORDS = SkullKingWords()
