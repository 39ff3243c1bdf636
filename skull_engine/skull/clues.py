"""Finds the earlier lines that make a later one impossible."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from skull_engine.skull import worlds
from skull_engine.skull.position import Position, Referee
from skull_engine.skull.sheet import Challenge, Line
from skull_engine.verdict import Clue


def short_hand(referee: Referee, positions: list[Position]) -> tuple[Clue, ...]:
    """The player whose few discs keep all the piles low, if there is one."""
    hands = positions[-1].hands
    height = worlds.tallest_pile(hands)
    if height >= max(hands):
        return ()
    seat = hands.index(height - 1)
    discs = positions[-1].discs[seat]
    since = next(n for n, position in enumerate(positions) if position.discs[seat] == discs)
    facts = {"player": referee.players[seat], "count": hands[seat], "height": height}
    return (Clue("short_hand", since, facts),)


def clues_to_secrets(
    referee: Referee, earlier: tuple[Line, ...], impossible: Challenge
) -> tuple[Clue, ...]:
    """Forgets what each earlier line showed, oldest first, unless the contradiction needs it."""

    def contradicts(evidence: Mapping[int, Challenge]) -> bool:
        *_, position = _replay_knowing(referee, earlier, evidence)
        return not referee.worlds_that_fit(position, impossible)

    evidence = {at: line for at, line in enumerate(earlier) if isinstance(line, Challenge)}
    for at, line in list(evidence.items()):
        forgotten = {other: kept for other, kept in evidence.items() if other != at}
        without_bid = evidence | {at: replace(line, bid=None)}
        evidence = next(filter(contradicts, [forgotten, without_bid]), evidence)
    positions = list(_replay_knowing(referee, earlier, evidence))
    return tuple(_clue(referee, positions[at], line, at + 1) for at, line in evidence.items())


def _replay_knowing(
    referee: Referee, lines: tuple[Line, ...], evidence: Mapping[int, Challenge]
) -> Iterator[Position]:
    """Counts the discs on every line, but learns about skulls from the evidence alone."""
    yield (position := referee.start)
    for at, line in enumerate(lines):
        known = position.worlds
        if at in evidence:
            known = referee.worlds_that_fit(position, evidence[at])
        yield (position := referee.count(position, line, known))


def _clue(referee: Referee, before: Position, line: Challenge, number: int) -> Clue:
    facts = {"player": line.challenger, "other": line.skull, "bid": line.bid}
    if line.won and line.bid is None:
        return Clue("single_flower", number, facts)
    if line.won:
        lost = before.worlds & ~referee.worlds_that_fit(before, line)
        kept = before.worlds & ~lost
        skull_less = [
            player
            for player, has_skull in zip(referee.players, worlds.HAS_SKULL, strict=False)
            if lost & has_skull and not kept & has_skull
        ]
        code = "flowers_needed" if skull_less else "flowers_needed_somewhere"
        return Clue(code, number, facts | {"players": skull_less})
    if line.skull == line.challenger or line.bid == 1:
        return Clue("own_skull_seen", number, facts)
    if line.skull is None:
        return Clue("skull_somewhere", number, facts)
    return Clue("skull_seen" if line.bid is None else "own_pile_cleared", number, facts)
