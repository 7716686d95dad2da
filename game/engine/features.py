"""The network's inputs: about twenty numbered facts about a layout.

Symmetric layouts get the same facts. The four kinds of pair (ace and nine, two and eight, …)
share their numbers, and the three face zones are sorted. `training/layout.h` mirrors this file.
"""

from functools import cache
from typing import NamedTuple

from game.engine.layout import FIVE, NUMBERS, TEN, Counts, Layout, partner

# Each family of facts has its own range of numbers.
_NUMBERS = 0  # number cards in the stock
_ROOM = _NUMBERS + 41  # free cells, and cards that the next clearing is sure to take
_FACES = _ROOM + 17 * 17  # face cards in the stock, by zone
_TENS = _FACES + 125  # tens in the stock
_ZONE = _TENS + 5  # a zone: face cards due, free cells, cards that must stay, and that may
_GROUP = _ZONE + 4 * 625  # a kind of pair: both ranks in the stock, pairs on the board
_CARDS = _GROUP + 150  # a kind of pair, and its cards in one zone
_CARDS_PER_ZONE = 150 * 25
COUNT = _CARDS + 4 * _CARDS_PER_ZONE

_NONE = (0, 0, 0, 0)


class _Group(NamedTuple):
    feature: int
    leaving: int
    #: For each zone with cards of the group: the zone, how many must and may stay, the cards.
    zones: tuple[tuple[int, int, int], ...]


def _group(stock: int, major: Counts, minor: Counts, goes: int, leaving: int) -> _Group:
    """`major` is the rank with more cards on the board, of which `goes` have a partner."""
    group = stock * 5 + goes
    surplus = sum(major) - goes
    zones = []
    for zone, (a, b) in enumerate(zip(major, minor, strict=True)):
        if a or b:
            here = a * 5 + b if surplus else max(a, b) * 5 + min(a, b)
            zones.append((zone, max(0, a - goes) * 5 + min(a, surplus), group * 25 + here))
    return _Group(_GROUP + group, leaving, tuple(zones))


@cache
def _pairs(stock: int, other_stock: int, on: Counts, other_on: Counts) -> _Group:
    if stock > other_stock:
        return _pairs(other_stock, stock, other_on, on)
    return _group(stock * 5 + other_stock, on, other_on, sum(other_on), 2 * sum(other_on))


@cache
def _fives(stock: int, on: Counts) -> _Group:
    goes = sum(on) // 2 * 2
    return _group(25 + stock, on, _NONE, goes, goes)


def features(layout: Layout) -> list[int]:
    stock, free, on = layout
    groups = [_fives(stock[FIVE], on[FIVE])]
    for rank in range(FIVE):
        other = partner(rank)
        groups.append(_pairs(stock[rank], stock[other], on[rank], on[other]))

    found = []
    due = (*stock[NUMBERS:], 0)
    shapes = [faces * 125 + cells * 25 for faces, cells in zip(due, free, strict=True)]
    cards: list[list[int]] = [[], [], [], []]
    leaving = sum(on[TEN])
    for group in groups:
        found.append(group.feature)
        leaving += group.leaving
        for zone, staying, held in group.zones:
            shapes[zone] += staying
            cards[zone].append(held)

    first, second, third = sorted(range(3), key=lambda zone: (shapes[zone], sum(cards[zone])))
    for slot, zone in enumerate((first, second, third, 3)):
        found.append(_ZONE + slot * 625 + shapes[zone])
        found += [_CARDS + slot * _CARDS_PER_ZONE + held for held in cards[zone]]
    return [
        *found,
        _NUMBERS + sum(stock[:NUMBERS]),
        _ROOM + sum(free) * 17 + leaving,
        _FACES + due[first] * 25 + due[second] * 5 + due[third],
        _TENS + stock[TEN],
    ]
