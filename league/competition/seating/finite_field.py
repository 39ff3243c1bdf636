"""Arithmetic in the small finite fields, whose elements are numbered from 0."""

from dataclasses import dataclass
from functools import cache
from itertools import product


@dataclass(frozen=True)
class Field:
    sums: list[list[int]]
    products: list[list[int]]


@cache
def finite_field(order: int) -> Field | None:
    """The field with `order` elements, or None unless that is a power of a prime.

    An element is a polynomial with coefficients modulo the prime, read as that many digits.

    >>> finite_field(4).products
    [[0, 0, 0, 0], [0, 1, 2, 3], [0, 2, 3, 1], [0, 3, 1, 2]]
    """
    prime = next((p for p in range(2, order + 1) if order % p == 0), None)
    degree = next((d for d in range(1, order) if prime and prime**d == order), None)
    if prime is None or degree is None:
        return None
    digits = list(product(range(prime), repeat=degree))
    number = {element: n for n, element in enumerate(digits)}
    sums = [
        [number[tuple((x + y) % prime for x, y in zip(a, b, strict=True))] for b in digits]
        for a in digits
    ]
    # The ring is a field when its modulus is irreducible: no two non-zero elements multiply to 0.
    rings = (_products(sums, prime, overflow) for overflow in range(order))
    return Field(sums, next(ring for ring in rings if all(all(row[1:]) for row in ring[1:])))


def _products(sums: list[list[int]], prime: int, overflow: int) -> list[list[int]]:
    """Long multiplication, where a digit shifted out at the top comes back as `overflow`."""
    order = len(sums)

    def repeated(a: int, times: int) -> int:
        return sums[a][repeated(a, times - 1)] if times else 0

    def times(a: int, b: int) -> int:
        if not b:
            return 0
        carry, shifted = divmod(times(a, b // prime) * prime, order)
        return sums[sums[shifted][repeated(overflow, carry)]][repeated(a, b % prime)]

    return [[times(a, b) for b in range(order)] for a in range(order)]
