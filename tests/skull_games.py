"""Skull sheets for tests: written in shorthand, or played at random."""

import re
from dataclasses import replace

from skull_engine.skull import Challenge, Departure, Game, Phase, Sheet

NAMES = {"A": "Ana", "B": "Ben", "C": "Chloé", "D": "Dev", "E": "Émile", "F": "Fatou"}


def sheet(shorthand, players=4, **options):
    """`A3+`: Ana wins a bid of 3. `B-A`: Ben loses to Ana's skull. `C>`: Chloé leaves."""
    lines = []
    for word in shorthand.split():
        who, bid, result, skull = re.fullmatch(r"(\w)(\d*)([-+>])(\w?)", word).groups()
        challenge = Challenge(
            NAMES[who], result == "+", int(bid) if bid else None, NAMES.get(skull)
        )
        lines.append(Departure(NAMES[who]) if result == ">" else challenge)
    return Sheet(tuple(NAMES.values())[:players], tuple(lines), **options)


def random_game(chance, departures=0.0):
    players = list(NAMES.values())[: chance.randint(3, 6)]
    game = Game.start(players, last_chance=chance.random() < 0.5, seed=chance.randrange(10**6))
    while game.phase is not Phase.OVER:
        between_challenges = game.phase is Phase.OPENING and not any(s.pile for s in game.seats)
        if between_challenges and chance.random() < departures:
            game = game.leave(game.to_move)
            continue
        # Choosing the kind of move first keeps piles growing, where bids would outnumber them.
        moves = game.legal_moves()
        kind = chance.choice(list(dict.fromkeys(map(type, moves))))
        game = game.play(chance.choice([move for move in moves if type(move) is kind]))
    return game


def blurred(written, chance):
    """The same sheet with some bids and skulls left out."""

    def blur(line):
        if isinstance(line, Departure):
            return line
        return replace(
            line, bid=chance.choice([line.bid, None]), skull=chance.choice([line.skull, None])
        )

    return replace(written, lines=tuple(map(blur, written.lines)))


def miscopied(written, chance):
    """The sheet with one copying slip, which may or may not leave it possible."""
    lines = list(written.lines)
    at = chance.choice([n for n, line in enumerate(lines) if isinstance(line, Challenge)])
    line, someone = lines[at], chance.choice(written.players)
    lines[at : at + 1] = chance.choice(
        [
            [],
            [line, line],
            [replace(line, challenger=someone)],
            [replace(line, won=not line.won, skull=None)],
            [replace(line, bid=chance.randint(1, 12))],
            [replace(line, skull=someone)],
        ]
    )
    return replace(written, lines=tuple(lines))
