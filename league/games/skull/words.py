"""Skull's faults, clues, lines and mends, in words."""

from typing import ClassVar

from league.games import Fix, Json
from league.wording.language import N_, Nn_, _, ngettext
from league.wording.sheets import GameWords, Message, Namer
from skull_engine import Ending
from skull_engine.skull import Challenge, Departure, Line, Slip

_FAULTS: dict[str, Message] = {
    "no_challenger": N_("Challenge %(line)s does not say who challenged."),
    "no_result": N_("Challenge %(line)s does not say whether %(player)s won or lost."),
    "bid_not_a_number": N_(
        "In challenge %(line)s, %(player)s’s bid is “%(value)s”, which is not a whole number."
    ),
    "left_and_challenged": N_(
        "Row %(line)s has both a challenge and %(player)s leaving. Write them one after the other."
    ),
    "unknown_player": N_("Challenge %(line)s names “%(name)s”, who is not at this table."),
    "after_the_win": N_(
        "%(player)s won the game in challenge %(since)s, so there is no challenge %(line)s."
    ),
    "time_after_the_win": N_(
        "%(player)s won the game in challenge %(since)s, so time cannot have been called."
    ),
    "challenger_eliminated": N_(
        "%(player)s lost their last disc in challenge %(since)s, so they cannot play challenge "
        "%(line)s."
    ),
    "challenger_left": N_(
        "%(player)s left at challenge %(since)s, so they cannot play challenge %(line)s."
    ),
    "owner_eliminated": N_(
        "%(other)s lost their last disc in challenge %(since)s, so %(player)s cannot have hit "
        "their skull in challenge %(line)s."
    ),
    "owner_left": N_(
        "%(other)s left at challenge %(since)s, so %(player)s cannot have hit their skull in "
        "challenge %(line)s."
    ),
    "leaver_eliminated": N_(
        "%(player)s lost their last disc in challenge %(since)s, so they were no longer in the "
        "game to leave it at challenge %(line)s."
    ),
    "leaver_left": N_(
        "%(player)s left at challenge %(since)s, so they cannot leave again at challenge %(line)s."
    ),
    "won_with_skull": N_(
        "Challenge %(line)s has %(player)s winning, but also names a skull. A won challenge has "
        "none."
    ),
    "bid_too_low": N_("%(player)s bids %(bid)s in challenge %(line)s, but the lowest bid is 1."),
    "bid_of_one": N_(
        "%(player)s cannot have hit %(other)s’s skull in challenge %(line)s: a bid of 1 turns "
        "over only the challenger’s own disc."
    ),
    "bid_too_high": N_(
        "%(player)s cannot have bid %(bid)s in challenge %(line)s: at most %(most)s discs could "
        "be on the table."
    ),
    "too_few_flowers": N_(
        "%(player)s cannot have won a bid of %(bid)s in challenge %(line)s: at most %(most)s "
        "flowers were within reach."
    ),
    "own_skull_in_pile": N_(
        "%(player)s cannot have reached %(other)s’s skull with a bid of %(bid)s in challenge "
        "%(line)s: above %(most)s, their own skull is in their pile, and comes first."
    ),
    "no_flower": N_("%(player)s has only a skull, and cannot have won in challenge %(line)s."),
    "own_skull_first": N_(
        "%(player)s has only a skull, and would have hit it before %(other)s’s in challenge "
        "%(line)s."
    ),
    "no_skull": N_("%(player)s cannot have hit %(other)s’s skull in challenge %(line)s."),
    "no_own_skull": N_("%(player)s cannot have hit their own skull in challenge %(line)s."),
    "no_skull_for_one": N_(
        "%(player)s has no skull, and cannot have lost a bid of 1 in challenge %(line)s."
    ),
    "no_skull_left": N_("No skull is left, so %(player)s cannot have lost in challenge %(line)s."),
}

_CLUES: dict[str, Message] = {
    "short_hand": Nn_(
        "%(player)s has had %(count)s disc to play since challenge %(line)s, which keeps every "
        "pile to %(height)s.",
        "%(player)s has had %(count)s discs to play since challenge %(line)s, which keeps every "
        "pile to %(height)s.",
    ),
    "single_flower": N_(
        "%(player)s won in challenge %(line)s with a single disc, so it is a flower."
    ),
    "flowers_needed": N_(
        "%(player)s won a bid of %(bid)s in challenge %(line)s, which takes so many flowers "
        "that %(players)s had no skull left."
    ),
    "flowers_needed_somewhere": N_(
        "%(player)s won a bid of %(bid)s in challenge %(line)s, which takes so many flowers "
        "that someone had lost their skull."
    ),
    "skull_seen": N_(
        "%(other)s still had their skull in challenge %(line)s, when %(player)s hit it."
    ),
    "own_skull_seen": N_(
        "%(player)s still had their skull in challenge %(line)s, when they hit it."
    ),
    "skull_somewhere": N_("%(player)s lost in challenge %(line)s, so someone still had a skull."),
    "own_pile_cleared": N_(
        "%(player)s bid %(bid)s in challenge %(line)s and still got as far as %(other)s’s "
        "skull, so they had none of their own."
    ),
}

_MENDS = {
    Slip.DOUBLED: N_("Remove challenge %(line)s, which repeats the one above."),
    Slip.STRAY: N_("Remove challenge %(line)s."),
    Slip.MISSING: N_("Add a challenge before challenge %(line)s: %(new)s"),
    Slip.CHALLENGER: N_("In challenge %(line)s, the challenger was %(new)s, not %(old)s."),
    Slip.BID: N_("In challenge %(line)s, the bid was %(new)s, not %(old)s."),
}


def describe_line(line: Line | None, name: Namer) -> str:
    if isinstance(line, Departure):
        return _("%(player)s left the game.", player=name(line.player))
    if not isinstance(line, Challenge):
        return _("This challenge cannot be read.")
    if line.won:
        forms = N_("%(player)s won a bid of %(bid)s."), N_("%(player)s won a challenge.")
    elif line.skull is None:
        forms = N_("%(player)s lost a bid of %(bid)s."), N_("%(player)s lost a challenge.")
    elif line.skull == line.challenger:
        forms = (
            N_("%(player)s bid %(bid)s and hit their own skull."),
            N_("%(player)s hit their own skull."),
        )
    else:
        forms = (
            N_("%(player)s bid %(bid)s and hit %(other)s’s skull."),
            N_("%(player)s hit %(other)s’s skull."),
        )
    other = None if line.skull is None else name(line.skull)
    return _(forms[line.bid is None], player=name(line.challenger), bid=line.bid, other=other)


class SkullWords(GameWords):
    faults = _FAULTS | _CLUES
    endings: ClassVar = {
        Ending.TWO_WINS: N_("%(players)s wins with a second won challenge"),
        Ending.LAST_STANDING: N_("%(players)s wins as the last player standing"),
    }
    flags: ClassVar = {"last_chance": N_("Last Chance")}
    boxes: ClassVar = {
        "challenger": N_("Challenger"),
        "bid": N_("Bid"),
        "result": N_("Outcome"),
        "skull": N_("Whose skull"),
        "won": N_("Won"),
        "lost": N_("Lost"),
        "left": N_("Left the game"),
    }
    figures: ClassVar = {
        "wins": Nn_("%(num)s won challenge", "%(num)s won challenges"),
        "discs": Nn_("%(num)s disc", "%(num)s discs"),
    }
    badges: ClassVar = {
        "boldest_bid": (6, N_("Daredevil")),
        "challenges_won": (25, N_("Head gardener")),
        "trapped": (25, N_("Old fox")),
    }
    honours: ClassVar = {
        "boldest_bid": (
            N_("Boldest bid"),
            Nn_("turned over %(num)s flower", "turned over %(num)s flowers"),
        ),
        "challenges_won": (
            N_("Green fingers"),
            Nn_("%(num)s won challenge", "%(num)s won challenges"),
        ),
        "trapped": (N_("Trapper"), Nn_("%(num)s opponent trapped", "%(num)s opponents trapped")),
        "own_skull": (
            N_("Own worst enemy"),
            Nn_("hit their own skull %(num)s time", "hit their own skull %(num)s times"),
        ),
    }

    def describe_fix(self, fix: Fix, name: Namer = str) -> str:
        message = _MENDS.get(Slip(fix.code), N_("Challenge %(line)s should read: %(new)s"))
        old, new = fix.facts["old"], fix.facts["new"]
        if fix.code == Slip.CHALLENGER:
            return _(message, line=fix.line, old=name(old.challenger), new=name(new.challenger))
        if fix.code == Slip.BID:
            return _(message, line=fix.line, old=old.bid, new=new.bid)
        return _(message, line=fix.line, new=describe_line(new, name))

    def describe_progress(self, sheet: Json) -> str:
        challenges = sum("left" not in line for line in sheet["lines"])
        return ngettext("%(num)s challenge", "%(num)s challenges", challenges)

    def describe_options(self, options: Json) -> list[str]:
        return [_("with Last Chance")] if options.get("last_chance") else []


WORDS = SkullWords()
