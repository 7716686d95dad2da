"""A player's emblem: one of seven signs on one of twelve colours. `emblem.js` repeats this.

It follows from the name alone. So nothing is stored or sent, and a party's guests have one too.
"""

from typing import NamedTuple


class Emblem(NamedTuple):
    sign: int
    hue: int


def emblem_of(name: str) -> Emblem:
    total = 0
    for letter in name:
        total = (total * 31 + ord(letter)) % 65521
    # Steps of five keep the colours of "Team 1" and "Team 2" far apart.
    return Emblem(sign=total % 7, hue=total * 5 % 12 * 30)
