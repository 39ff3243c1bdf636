"""Is this draft still right? It keeps a fingerprint of its brief, to hold against today's."""

import hashlib
from dataclasses import dataclass

from sqlalchemy.orm import Session

from league.competition.format import Method
from league.competition.results import Results
from league.db.models import Event, Player, Round
from league.services.seating.briefs import FinalsBrief, RoundBrief, brief_for
from league.services.seating.finals import Difference, substitute_absentees
from league.services.standings.records import results_of
from league.services.work import Work
from league.wording import _, formats
from league.wording.events import describe_difference
from league.wording.language import N_

_PLAYERS = N_("Who can play has changed since this was drawn.")
_RESULTS = N_("The results have changed since this was drawn.")
_SETTINGS = N_("The settings have changed since this was drawn.")
_WISHES = N_("The pins, the teams or who is kept apart have changed since this was drawn.")
_CAUSES = {
    "players": _PLAYERS,
    "format": _SETTINGS,
    "limits": _SETTINGS,
    "pins": _WISHES,
    "apart": _WISHES,
    "history": N_("An earlier round’s tables have changed since this was drawn."),
    "points": _RESULTS,
    "ratings": N_("The players or their ratings have changed since this was drawn."),
}


@dataclass(frozen=True)
class Freshness:
    fingerprint: str  # as things stand. Publishing with it says that the changes have been seen.
    changes: list[str]  # in words. With none, the draft is still right.


def fingerprint(brief: RoundBrief | FinalsBrief) -> str:
    """Part by part, so that a page can say which changed.

    It leaves out the numbers in use, which change all night: a clash is one of a round's problems.
    Who starts is no reason to draw again either.
    """
    left_out = "numbering", "first_timers"
    parts = {name: part for name, part in vars(brief).items() if name not in left_out}
    if isinstance(brief, RoundBrief) and brief.format.method is Method.BY_HAND:
        parts = {"due_from_heats": brief.due_from_heats}
    return " ".join(
        f"{name}:{hashlib.sha256(repr(part).encode()).hexdigest()[:12]}"
        for name, part in parts.items()
    )


def freshness_of(session: Session, draft: Round, results: Results) -> Freshness:
    # Once people have sat down, whoever leaves may have played.
    absent = sorted(draft.event.expected.absent & set(draft.absent)) if draft.was_seen else None
    brief = brief_for(session, draft.event, results, draft.stage, absent)
    now, then = fingerprint(brief), (draft.drawn_from or "").split()
    changed = [part.partition(":")[0] for part in now.split() if part not in then]
    if changed and not any(":" in part for part in then):  # imported, or by an earlier release
        return Freshness(now, [_("Nothing records what this was drawn from. Check it first.")])
    words = (_describe(session, part, draft, brief) for part in changed)
    return Freshness(now, list(dict.fromkeys(filter(None, words))))


def refresh_draft(work: Work, event: Event) -> Difference | None:
    """In a draft of the finals that nobody has seen, a substitute does not make it out of date."""
    draft = event.draft
    if draft is None or draft.was_seen or not draft.has_line_up:
        return None
    results = results_of(work.session, event.id)
    before, now = (
        fingerprint(brief_for(work.session, event, results, draft.stage, absent))
        for absent in (draft.absent, None)
    )
    if (change := substitute_absentees(work, draft, results)) and draft.drawn_from == before:
        draft.drawn_from = now
    return change


def _describe(
    session: Session, part: str, draft: Round, brief: RoundBrief | FinalsBrief
) -> str | None:
    """None for a change that has been followed by hand."""
    seated = sorted(player for table in draft.seating for player in table)
    if isinstance(brief, FinalsBrief) and part == "line_up":
        return None if sorted(brief.line_up) == sorted(draft.seating) else _line_up(draft, brief)
    if isinstance(brief, RoundBrief) and part == "due_from_heats":
        names = formats.listed(session.get_one(Player, p).name for p in brief.due_from_heats)
        return names and _(
            "The heats have changed since this was drawn. That concerns %(names)s.", names=names
        )
    if isinstance(brief, RoundBrief) and part == "players" and seated == brief.players:
        return None
    return _(_CAUSES[part]) if part in _CAUSES else _("What this was drawn from has changed.")


def _line_up(draft: Round, brief: FinalsBrief) -> str:
    seated, now = ([p for table in each for p in table] for each in (draft.seating, brief.line_up))
    names = draft.event.names
    entering = [names[player] for player in now if player not in seated]
    leaving = [names[player] for player in seated if player not in now]
    if entering and leaving:
        return describe_difference(draft.title, entering, leaving)
    if entering or leaving:
        return _(_PLAYERS)
    return f"{_(_RESULTS)} {_('The same players qualify, in another order.')}"
