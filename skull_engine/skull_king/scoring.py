"""What a hand scores."""

from skull_engine.skull_king.sheet import Hand, Options, Scoring


def score(hand: Hand, cards: int, options: Options) -> int:
    """
    >>> score(Hand(bid=2, tricks=2, bonus=30), 5, Options()), score(Hand(0, 1), 5, Options())
    (70, -50)
    """
    off = abs(hand.bid - hand.tricks)
    if options.scoring is Scoring.RASCAL:
        halves = 2 if off == 0 else 1 if off == 1 and not hand.cannonball else 0
        for_the_bid = (15 if hand.cannonball else 10) * cards * halves // 2
    else:
        halves = 0 if off else 2
        for_the_bid = _classic(hand.bid, off, cards)
    bonus = hand.bonus if options.bonus_on_miss else hand.bonus * halves // 2
    return for_the_bid + bonus + hand.extra


def _classic(bid: int, off: int, cards: int) -> int:
    if bid == 0:
        return -10 * cards if off else 10 * cards
    return -10 * off if off else 20 * bid
