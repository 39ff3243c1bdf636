"""Judges a Skull King scoresheet. A possible deal is never refused."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from skull_engine.skull_king import bonuses
from skull_engine.skull_king.scoring import score
from skull_engine.skull_king.sheet import Deal, Edition, Hand, Options, Scoring, Sheet
from skull_engine.verdict import Ending, Fault, Unreadable, Verdict, fault_in_players, places_by

_LARGEST_EXTRA = 999
_EXTRAS = range(-20, 61, 10)  # from a lost wager, to two Loots and a won one
_LARGEST_WAGER = 20

_Broken = tuple[str, dict[str, Any]]


class Standing(NamedTuple):
    place: int
    score: int


def judge(sheet: Sheet, *, any_extra: bool = False) -> Verdict[Standing]:
    """Standings are in the order of the sheet's players. An unfinished sheet is valid.

    `any_extra` lets through amounts that Loot and a wager cannot add up to, as 0.1.0 did.
    """
    options, players = sheet.options, sheet.players
    if fault := fault_in_players(players, *options.player_limits):
        return Verdict(fault=fault)
    totals = [0] * len(players)
    history = [_standings(totals)]
    for number, deal in enumerate(sheet.lines, 1):
        for code, facts in _faults(sheet, number, totals):
            if not (any_extra and code == "no_such_extra"):
                return Verdict(tuple(history), fault=Fault(code, number, facts))
        assert isinstance(deal, Deal)
        scores = [score(hand, deal.cards, options) for hand in deal.hands]
        totals = [total + points for total, points in zip(totals, scores, strict=True)]
        history.append(_standings(totals))
    if len(sheet.lines) < len(options.schedule):
        return Verdict(tuple(history), Ending.TIME_CALLED if sheet.time_called else None)
    if sheet.time_called:
        return Verdict(tuple(history), fault=Fault("time_after_the_last_deal"))
    return Verdict(tuple(history), Ending.ALL_DEALS)


def _standings(totals: list[int]) -> tuple[Standing, ...]:
    return tuple(map(Standing, places_by(totals), totals))


def _faults(sheet: Sheet, number: int, totals: list[int]) -> Iterator[_Broken]:
    deal, options, count = sheet.lines[number - 1], sheet.options, len(sheet.players)
    schedule = options.cards_by_deal(count)
    cards = schedule[min(number, len(schedule)) - 1]  # a deciding deal has as many as the last
    if number > len(schedule) and totals.count(max(totals)) == 1:
        yield "after_the_last_deal", {"last": number - 1}
    elif isinstance(deal, Unreadable):
        yield deal.code, dict(deal.facts)
    elif deal.cards != cards:
        yield "wrong_cards", {"cards": deal.cards, "expected": cards}
    elif len(deal.hands) != count:
        yield "wrong_length", {"field": "hands", "expected": count}
    else:
        for player, hand in zip(sheet.players, deal.hands, strict=True):
            for code in _faults_in_hand(hand, deal.cards, options, count):
                yield code, {"player": player, "cards": deal.cards, **hand._asdict()}
        taken = sum(hand.tricks for hand in deal.hands)
        if not 0 <= deal.cards - taken <= options.tricks_for_nobody(count):
            yield "tricks_do_not_add_up", {"taken": taken, "cards": deal.cards}
        yield from _faults_in_bonuses(sheet, deal)


def _faults_in_hand(hand: Hand, cards: int, options: Options, players: int) -> Iterator[str]:
    if not 0 <= hand.bid <= cards:
        yield "bid_out_of_range"
    if not 0 <= hand.tricks <= cards:
        yield "tricks_out_of_range"
    if hand.bonus and not hand.tricks and not options.expansion:
        yield "bonus_without_a_trick"
    if hand.cannonball and options.scoring is not Scoring.RASCAL:
        yield "cannonball_without_rascal"
    if hand.extra and not options.advanced:
        yield "extra_without_advanced"
    if abs(hand.extra) > _LARGEST_EXTRA:
        yield "extra_too_large"
    if hand.extra and (hand.extra > 0) != (hand.bid == hand.tricks):
        yield "extra_on_a_miss" if hand.extra > 0 else "extra_lost_when_exact"
    if hand.extra not in _EXTRAS:
        yield "no_such_extra"
    if hand.extra > _LARGEST_WAGER and options.has_graybeard(players):
        yield "loot_for_two"


def _faults_in_bonuses(sheet: Sheet, deal: Deal) -> Iterator[_Broken]:
    options, count = sheet.options, len(sheet.players)
    hands, edition = count + options.has_graybeard(count), options.edition
    claims = {
        p: hand.bonus for p, hand in zip(sheet.players, deal.hands, strict=True) if hand.bonus
    }
    for player, bonus in claims.items():
        claim = {"player": player, "bonus": bonus}
        if options.expansion:
            if not bonuses.fits_the_expansion(bonus):
                yield "bonus_beyond_the_deck", claim
        elif edition is Edition.ORIGINAL:
            if bonus not in (possible := bonuses.original_bonuses(hands)):
                yield "no_such_bonus", {**claim, "known": ", ".join(map(str, possible))}
        elif not bonuses.fit_the_deck([bonus], hands, edition):
            yield "bonus_beyond_the_deck", claim
    if len(claims) < 2 or options.expansion:
        return
    if edition is Edition.ORIGINAL:
        yield "several_bonuses", {"players": list(claims)}
    elif not bonuses.fit_the_deck(list(claims.values()), hands, edition):
        yield "bonuses_beyond_the_deck", {"players": list(claims)}
