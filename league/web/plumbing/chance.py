"""Where every draw and lot gets its seed."""

from random import Random, SystemRandom

source: Random = SystemRandom()  # tests put a seeded one here


def new_seed() -> int:
    """Short enough to read out, since a round's page shows it."""
    return source.randrange(1_000_000)
