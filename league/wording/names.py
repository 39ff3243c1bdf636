"""Why a text is refused, as a name or for its length, and where a name may have been typed."""

from league.names.pasted import error_in, has_address
from league.names.spelling import is_visible
from league.wording.language import N_, _

PLACES_OF_TEXTS = {
    "adjustments": N_("A bonus or a penalty"),
    "audit_entries": N_("The log"),
    "entrants": N_("A team, a category or a disqualification"),
    "events": N_("An event’s name or notice"),
    "imports": N_("An imported file"),
    "messages": N_("A message to players"),
    "objections": N_("A disputed result"),
    "seasons": N_("A season’s name"),
    "series": N_("A series’ name or welcome"),
    "set_aside": N_("A scoresheet"),
    "sheets": N_("A scoresheet"),
    "sign_ups": N_("A team, a category or a disqualification"),
    "tables": N_("A voided table"),
    "venues": N_("A venue’s name or address"),
    "working_sheets": N_("A scoresheet"),
}


def fault_in_name(name: str) -> str | None:
    if error := error_in(name):
        return _("“%(text)s” is a spreadsheet’s error, not a name.", text=error)
    if has_address(name):
        return _("A player’s name is public, so it cannot hold an e-mail address.")
    if not is_visible(name):
        return _("That name has no visible character.")
    return None


def too_long(text: str, longest: int) -> str:
    return _(
        "“%(start)s…” is too long: the limit is %(longest)s characters.",
        start=text[:20],
        longest=longest,
    )
