"""A pad has a row for each deal, or for each hand of each deal. All of it is one game."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from league.exchange.cells import values
from league.exchange.cells.headings import is_total
from league.exchange.choices import Choices, Shape, Trust
from league.exchange.ranking import Contradiction, StatedResult
from league.exchange.refusal import BadValue
from league.exchange.results.entries import Entry
from league.exchange.sheets.grids import stated_options
from league.exchange.sheets.layout import LAYOUTS, PadDeal
from league.games import GAMES, Json
from league.names.spelling import name_key
from league.wording import _
from league.wording.sheets import WORDS, game_as_played
from skull_engine.verdict import places_by

_MOST_DEALS = 30
_FEWEST_UNLABELLED = 4  # rows, to be taken for deals on their scores alone
_CLEARLY_ODDER = 40


@dataclass(slots=True)
class Pad:
    entries: list[Entry] = field(default_factory=list)
    deals: dict[int, dict[str, StatedResult]] = field(
        default_factory=dict
    )  # by number, then by player

    @property
    def seats(self) -> list[str]:
        return list(dict.fromkeys(key for hands in self.deals.values() for key in hands))


def pads_in(entries: Sequence[Entry]) -> Iterator[Pad]:
    """Each run of rows that could be one game's. The numbers of its deals never start again."""
    open_: dict[object, Pad] = {}
    for entry in entries:
        own_round = entry.cells["round"] if _has_deals(entry) else None
        table = entry.night.game, entry.night.day, entry.night.name, own_round, entry.cells["table"]
        pad = open_.get(table)
        if pad is None or _starts_again(pad, entry):
            if pad:
                yield pad
            pad = open_[table] = Pad()
        hands = pad.deals.setdefault(_number(pad, entry), {})
        hands.update({name_key(each.name): each for each in entry.said})
        pad.entries.append(entry)
    yield from open_.values()


def as_one_game(pad: Pad, choices: Choices, notes: dict[str, None]) -> Entry | None:
    """None if its rows are games, each with final scores."""
    first, seats = pad.entries[0], pad.seats
    game, deals = first.night.game, _deals(pad)
    is_sure = bool(first.layout.game) or choices.shape in (Shape.DEALS, Shape.RUNNING_TOTALS)
    if not (is_sure or _could_be_one(pad, choices)):
        return None
    for number, hands in pad.deals.items():
        for absent in (key for key in seats if key not in hands):
            name = next(each[absent].name for each in pad.deals.values() if absent in each)
            raise BadValue(_("%(name)s has nothing in deal %(deal)s.", name=name, deal=number))
    scored, sheet = _each_deals_own(game, deals, choices, is_sure or _says_deals(first)), None
    if not (scored or first.layout.game):
        return None
    totals = [sum(each) for each in zip(*(d.scores or () for d in scored), strict=True)]
    said = [pad.deals[min(pad.deals)][key] for key in seats]
    if not first.layout.game:
        _require_its_total(pad, dict(zip(seats, totals, strict=True)))
    if first.layout.game:
        stated, names = stated_options(first.layout.body, game), [each.name for each in said]
        sheets = LAYOUTS[game].sheets_from(scored or deals, len(names), stated)
        sheet, totals = _judged(game, sheets, totals, names, choices, notes)
        if sheet:
            _note_a_guess(game, sheet["options"], stated, notes)
    elif scored == deals:
        notes[_("The file is a pad, and each player’s deals are added up to one game.")] = None
    else:
        notes[_("The file is a pad of running totals, and its last deal gives the game.")] = None
    cells = first.cells if _has_deals(first) else first.cells | {"round": ""}
    final = [StatedResult(each.name, score=total) for each, total in zip(said, totals, strict=True)]
    return replace(first, cells=cells, said=final, sheet=sheet, from_pad=True)


def require_no_pad(entries: Sequence[Entry], choices: Choices) -> None:
    """For rows of a game that has no pads: the wrong game may have been left chosen."""
    for pad in pads_in(entries):
        deals = _deals(pad)
        if len(deals) < _FEWEST_UNLABELLED or not _could_be_one(pad, choices):
            continue
        for game, layout in LAYOUTS.items():
            lost = any(score < 0 for deal in deals for score in deal.scores or ())
            if layout.boxes and lost and not math.isinf(layout.oddness(deals)):
                message = _(
                    "These rows look like the deals of one game of %(game)s. Choose that game, "
                    "or else the layout.",
                    game=GAMES[game].name,
                )
                raise WhichScores(message)


def _require_its_total(pad: Pad, totals: dict[str, int]) -> None:
    layout, last = pad.entries[-1].layout, pad.entries[-1].row
    below = (row for row in layout.body.grid.rows if row.number > last.number)
    row = next(below, None)
    if not (layout.whole_games and row and is_total(next(filter(None, row.cells)))):
        return
    written = {name_key(each.name): each.score for each in layout.outcomes(row)}
    theirs = [written.get(key) for key in totals]
    if None not in theirs and places_by(theirs) != places_by(list(totals.values())):
        raise BadValue(
            _(
                "The pad’s row of totals gives other places than its deals add up to. "
                "Fix one or the other."
            )
        )


def _has_deals(entry: Entry) -> bool:
    """Whether they have a column of their own. Many pads call a deal a round."""
    columns = entry.layout.context
    return "deal" in columns and columns["deal"] != columns["round"]


def _says_deals(entry: Entry) -> bool:
    """A “manche” is as often a round."""
    body, column = entry.layout.body, entry.layout.context.get("deal")
    either = "manche" in name_key(body.headings.at(column)) and column not in body.given
    return column is not None and (_has_deals(entry) or not either)


def _label(entry: Entry) -> int | None:
    return values.labelled(entry.cells["deal"] or entry.cells["round"])


def _number(pad: Pad, entry: Entry) -> int:
    last = max(pad.deals, default=0)
    goes_on = last and not entry.layout.whole_games and not _repeats(pad.deals[last], entry)
    return _label(entry) or (last if goes_on else last + 1)


def _repeats(hands: dict[str, StatedResult], entry: Entry) -> bool:
    return any(name_key(each.name) in hands for each in entry.said)


def _starts_again(pad: Pad, entry: Entry) -> bool:
    number, before = _number(pad, entry), _label(pad.entries[-1]) or 0
    if entry.layout.whole_games:
        others = {name_key(each.name) for each in entry.said} != set(pad.seats)
        goes_down = number == min(pad.deals) - 1 == before - 1 > 0
        return (number <= max(pad.deals) and not goes_down) or (others and not _label(entry))
    listed_by_deal = (
        len(pad.deals.get(before, ())) > 1
        and len(pad.entries) > 1
        and _label(pad.entries[-2]) == before
    )
    return _repeats(pad.deals.get(number, {}), entry) or (number < before and listed_by_deal)


def _deals(pad: Pad) -> list[PadDeal]:
    cards = {_label(entry): entry.cells["cards"] for entry in pad.entries if entry.cells["cards"]}
    deals, seats = [], pad.seats
    for number, hands in sorted(pad.deals.items()):
        scores = [hands[key].score for key in seats if key in hands]
        known = [each for each in scores if each is not None]
        boxes = [hands[key].boxes for key in seats if key in hands]
        deals.append(
            PadDeal(cards.get(number, str(number)), boxes, known if known == scores else None)
        )
    return deals


def _could_be_one(pad: Pad, choices: Choices) -> bool:
    said = [each for hands in pad.deals.values() for each in hands.values()]
    fewest = 2 if _label(pad.entries[0]) else _FEWEST_UNLABELLED
    return (
        choices.shape is None
        and fewest <= len(pad.deals) <= _MOST_DEALS
        and len(said) == len(pad.deals) * len(pad.seats)
        and all(each.score is not None and not each.place for each in said)
    )


def _each_deals_own(
    game: str, deals: list[PadDeal], choices: Choices, is_sure: bool
) -> list[PadDeal]:
    """With each deal's own points, also if the pad has running totals. Empty if it has neither."""
    if not all(deal.scores for deal in deals):
        return []
    steps = deals[:1] + [
        now._replace(
            scores=[a - b for a, b in zip(now.scores or (), then.scores or (), strict=True)]
        )
        for then, now in pairwise(deals)
    ]
    if choices.shape in (Shape.DEALS, Shape.RUNNING_TOTALS):
        return deals if choices.shape is Shape.DEALS else steps
    own, running = LAYOUTS[game].oddness(deals), LAYOUTS[game].oddness(steps)
    if deals[0].hands[0] or steps == deals:  # the engine will tell
        return deals if own <= running else steps
    if math.isinf(min(own, running)) and not is_sure:
        return []
    if math.isinf(min(own, running)) or abs(own - running) < _CLEARLY_ODDER:
        raise WhichScores(
            _("This is a pad, but its figures could be each deal’s points or running totals.")
        )
    return deals if own < running else steps


class WhichScores(BadValue):
    pass


def _note_a_guess(game: str, options: Json, stated: Json, notes: dict[str, None]) -> None:
    played = game_as_played(game, options)
    if played != game_as_played(game, {**GAMES[game].default_options, **stated}):
        notes[_("A pad is read as “%(game)s”, since it fits no simpler rules.", game=played)] = None


def _judged(
    game: str,
    sheets: Iterable[Json],
    totals: list[int],
    names: list[str],
    choices: Choices,
    notes: dict[str, None],
) -> tuple[Json | None, list[int]]:
    """The sheet whose scores are the file's, if there is one, and each seat's final score."""
    judged = [(s, GAMES[game].judge(s)) for s in sheets]
    valid = [
        (sheet, [result.score or 0 for result in GAMES[game].results(verdict)])
        for sheet, verdict in judged
        if verdict.finished and not verdict.fault
    ]
    for sheet, scores in valid:
        if not totals or scores == totals:
            return sheet, scores
    if not valid:
        fault = max((v.fault for _s, v in judged if v.fault), key=lambda each: each.line or 0)
        why = WORDS[game].explain(
            fault, lambda seat: dict(enumerate(names, 1)).get(seat, str(seat))
        )
        if not totals:
            raise BadValue(why)
        notes[_("A pad does not fit the rules, so only its scores are kept. %(why)s", why=why)] = (
            None
        )
    elif choices.trust not in (None, Trust.SCORES):
        return valid[0]
    elif choices.trust is None and places_by(valid[0][1]) != places_by(totals):
        raise Contradiction(_("The pad’s scores give other places than its bids and tricks do."))
    else:
        notes[_("A pad’s scores differ from what its deals give, so only the scores are kept.")] = (
            None
        )
    return None, totals
