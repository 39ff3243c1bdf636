"""An event's honours, in words."""

from league.wording import formats
from league.wording.language import N_, Nn_, _, ngettext

_HONOURS = {
    "boldest_bid": (
        N_("Boldest bid"),
        Nn_("turned over %(num)s flower", "turned over %(num)s flowers"),
    ),
    "challenges_won": (N_("Green fingers"), Nn_("%(num)s won challenge", "%(num)s won challenges")),
    "trapped": (N_("Trapper"), Nn_("%(num)s opponent trapped", "%(num)s opponents trapped")),
    "own_skull": (
        N_("Own worst enemy"),
        Nn_("hit their own skull %(num)s time", "hit their own skull %(num)s times"),
    ),
    "best_game": (N_("Best game"), Nn_("%(num)s point", "%(num)s points")),
    "exact_bids": (N_("Sharpest eye"), Nn_("%(num)s exact bid", "%(num)s exact bids")),
    "zeros_made": (N_("Empty hands"), Nn_("%(num)s bid of zero made", "%(num)s bids of zero made")),
}


def describe_honour(feat: str, figure: float) -> tuple[str, str]:
    """Its title, and what earned it."""
    if feat == "rating_gain":
        return _("Biggest rating gain"), _("%(change)s Elo", change=formats.signed(figure, 0))
    title, earned_by = _HONOURS[feat]
    return _(title), ngettext(*earned_by, int(figure))
