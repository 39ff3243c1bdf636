"""A finished event's honours, for its page and as text for the club's chat."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from league.competition.results import Results
from league.competition.teams import side_prizes, team_standings
from league.db.models import Event
from league.games import GAMES
from league.services.lists.roster import public_names
from league.services.standings.history import game_history
from league.services.standings.honours import Honour, honours_in
from league.web.plumbing.transactions import reader
from league.wording import _, formats, ngettext
from league.wording.sheets import WORDS


@dataclass(frozen=True)
class Recap:
    event: Event
    results: Results
    names: Mapping[int, str]
    honours: Sequence[Honour]

    @classmethod
    def of(cls, event: Event) -> "Recap":
        history = game_history(reader(), event.game)
        record = history.events[event.id]
        (honours,) = honours_in(reader(), event.game, [record], history)
        return cls(event, record.results, event.names, honours)

    @property
    def described(self) -> list[tuple[str, str, list[int]]]:
        """Each honour's title, what earned it, and who holds it."""
        describe = WORDS[self.event.game].describe_honour
        return [(*describe(each.feat, each.figure), each.players) for each in self.honours]

    @property
    def text(self) -> str:
        """For a chat, so with public names."""
        event, results, names = self.event, self.results, public_names(reader(), self.names)
        counts = [ngettext("%(num)s player", "%(num)s players", len(results.attendees))]
        if results.games:
            counts.append(ngettext("%(num)s game", "%(num)s games", len(results.games)))
        podium = [
            _(
                "%(place)s: %(names)s",
                place=formats.ordinal(rank or 0),
                names=formats.listed(names[row.player] for row in level),
            )
            for rank, level in groupby(results.podium, lambda row: row.rank)
        ]
        best = [row.team for row in team_standings(results) if row.rank == 1]
        prizes = [(_("Best team"), best)] * bool(best) + [
            (category, [names[row.player] for row in leaders])
            for category, leaders in side_prizes(results)
        ]
        podium += [
            _("%(place)s: %(names)s", place=prize, names=formats.listed(winners))
            for prize, winners in prizes
        ]
        honours = [
            _(
                "%(title)s: %(names)s (%(feat)s)",
                title=title,
                names=formats.listed(names[player] for player in players),
                feat=feat,
            )
            for title, feat, players in self.described
        ]
        heading = [
            event.name,
            " · ".join([GAMES[event.game].name, formats.day(event.day), *counts]),
        ]
        return "\n\n".join("\n".join(part) for part in (heading, podium, honours) if part)
