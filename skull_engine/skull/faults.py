"""Names the rule that an impossible line breaks."""

from dataclasses import replace
from typing import Any

from skull_engine.skull import worlds
from skull_engine.skull.clues import clues_to_secrets, short_hand
from skull_engine.skull.position import Position, Referee
from skull_engine.skull.sheet import Challenge, Departure, Line
from skull_engine.verdict import Fault, Player, Unreadable

_Broken = tuple[str, dict[str, Any]]


def fault_on_line(referee: Referee, lines: tuple[Line, ...], positions: list[Position]) -> Fault:
    """`positions` is the referee's replay, which stopped just before the line at fault."""
    number, position = len(positions), positions[-1]
    line = lines[number - 1]
    if position.winner is not None:
        facts = {"player": referee.players[position.winner], "since": number - 1}
        return Fault("after_the_win", number, facts)
    if isinstance(line, Unreadable):
        return Fault(line.code, number, line.facts)
    if isinstance(line, Departure):
        absent = _absent(referee, positions, line.player, "leaver")
        assert absent, "anyone who is playing may leave"
        return Fault(absent[0], number, absent[1])

    facts = {"player": line.challenger, "other": line.skull, "bid": line.bid}
    plain = (
        _absent(referee, positions, line.challenger, "challenger")
        or _contradiction(line)
        or (line.skull is not None and _absent(referee, positions, line.skull, "owner"))
    )
    if plain:
        return Fault(plain[0], number, facts | plain[1])
    most = worlds.highest_bid(position.hands)
    if line.bid is not None and line.bid > most:
        clues = short_hand(referee, positions)
        return Fault("bid_too_high", number, facts | {"most": most}, clues)
    code, more = _against_secrets(referee, position, line)
    clues = clues_to_secrets(referee, lines[: number - 1], line)
    if "most" in more:
        clues += short_hand(referee, positions)
    return Fault(code, number, facts | more, tuple(sorted(clues, key=lambda clue: clue.line)))


def _absent(
    referee: Referee, positions: list[Position], player: Player, role: str
) -> _Broken | None:
    seat = referee.seats.get(player)
    if seat is None:
        return "unknown_player", {"name": player}
    if seat not in positions[-1].out:
        return None
    since = next(number for number, position in enumerate(positions) if seat in position.out)
    how = "left" if positions[-1].discs[seat] else "eliminated"
    return f"{role}_{how}", {"other" if role == "owner" else "player": player, "since": since}


def _contradiction(line: Challenge) -> _Broken | None:
    if line.won and line.skull is not None:
        return "won_with_skull", {}
    if line.bid is not None and line.bid < 1:
        return "bid_too_low", {}
    if line.bid == 1 and line.skull not in (None, line.challenger):
        return "bid_of_one", {}
    return None


def _against_secrets(referee: Referee, position: Position, line: Challenge) -> _Broken:
    """The line would be possible, if only the discards could have gone another way."""
    for most in range((line.bid or 0) - 1, 0, -1):
        if referee.worlds_that_fit(position, replace(line, bid=most)):
            return "too_few_flowers" if line.won else "own_skull_in_pile", {"most": most}
    if line.won:
        return "no_flower", {}
    if line.skull == line.challenger:
        return "no_own_skull", {}
    if line.skull is None:
        return "no_skull_for_one" if line.bid == 1 else "no_skull_left", {}
    if position.worlds & worlds.HAS_SKULL[referee.seats[line.skull]]:
        return "own_skull_first", {}
    return "no_skull", {}
