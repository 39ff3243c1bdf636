"""Judges a Skull King scoresheet. A possible deal is never refused."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from skull_engine.skull_king import bonuses
from skull_engine.skull_king.scoring import score
from skull_engine.skull_king.sheet import Deal, Edition, Hand, Options, Scoring, Sheet
from skull_engine.verdict import Ending, Fault, Unreadable, Verdict, fault_in_players, places_by

_VOIDED_TRICKS = 2  # one by the Kraken, one by the White Whale
_LARGEST_EXTRA = 999
_EXTRAS = range(-20, 61, 10)  # from a lost wager, to two Loots and a won one

_Broken = tuple[str, dict[str, Any]]


class Standing(NamedTuple):
    place: int
    score: int


def judge(sheet: Sheet, *, any_extra: bool = False) -> Verdict[Standing]:
    """Standings are in the order of the sheet's players. An unfinished sheet is valid.

    `any_extra` lets through amounts that Loot and a wager cannot add up to, as 0.1.0 did.
    """
    options, players = sheet.options, sheet.players
    if fault := fault_in_players(players, *options.edition.player_limits):
        return Verdict(fault=fault)
    totals = [0] * len(players)
    history = [_standings(totals)]
    for number, deal in enumerate(sheet.lines, 1):
        for code, facts in _faults(sheet, number):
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


def _faults(sheet: Sheet, number: int) -> Iterator[_Broken]:
    deal, options = sheet.lines[number - 1], sheet.options
    schedule = options.cards_by_deal(len(sheet.players))
    if number > len(schedule):
        yield "after_the_last_deal", {"last": len(schedule)}
    elif isinstance(deal, Unreadable):
        yield deal.code, dict(deal.facts)
    elif deal.cards != schedule[number - 1]:
        yield "wrong_cards", {"cards": deal.cards, "expected": schedule[number - 1]}
    elif len(deal.hands) != len(sheet.players):
        yield "wrong_length", {"field": "hands", "expected": len(sheet.players)}
    else:
        for player, hand in zip(sheet.players, deal.hands, strict=True):
            for code in _faults_in_hand(hand, deal.cards, options):
                yield code, {"player": player, "cards": deal.cards, **hand._asdict()}
        taken = sum(hand.tricks for hand in deal.hands)
        if not 0 <= deal.cards - taken <= (_VOIDED_TRICKS if options.advanced else 0):
            yield "tricks_do_not_add_up", {"taken": taken, "cards": deal.cards}
        yield from _faults_in_bonuses(sheet, deal)


def _faults_in_hand(hand: Hand, cards: int, options: Options) -> Iterator[str]:
    if not 0 <= hand.bid <= cards:
        yield "bid_out_of_range"
    if not 0 <= hand.tricks <= cards:
        yield "tricks_out_of_range"
    if hand.bonus and not hand.tricks:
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


def _faults_in_bonuses(sheet: Sheet, deal: Deal) -> Iterator[_Broken]:
    count, hands = len(sheet.players), zip(sheet.players, deal.hands, strict=True)
    claims = {player: hand.bonus for player, hand in hands if hand.bonus}
    original = sheet.options.edition is Edition.ORIGINAL
    for player, bonus in claims.items():
        if original and bonus not in (possible := bonuses.original_bonuses(count)):
            known = ", ".join(map(str, possible))
            yield "no_such_bonus", {"player": player, "bonus": bonus, "known": known}
        if not original and not bonuses.fit_2021_deck([bonus], count):
            yield "bonus_beyond_the_deck", {"player": player, "bonus": bonus}
    if len(claims) > 1 and original:
        yield "several_bonuses", {"players": list(claims)}
    if len(claims) > 1 and not bonuses.fit_2021_deck(list(claims.values()), count):
        yield "bonuses_beyond_the_deck", {"players": list(claims)}
