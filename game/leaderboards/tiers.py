"""The named steps of skill. docs/skill.md says which simulated player stands on each."""

from dataclasses import dataclass

from django.utils.functional import Promise
from django.utils.translation import pgettext_lazy

from game.engine.cards import Card


@dataclass(frozen=True, slots=True)
class Tier:
    #: The lowest skill that has it.
    least: int
    key: str
    name: Promise
    #: Its picture.
    card: Card


TIERS = (
    Tier(0, "novice", pgettext_lazy("tier of skill", "Novice"), "2C"),
    Tier(87, "jack", pgettext_lazy("tier of skill", "Jack"), "JD"),
    Tier(92, "queen", pgettext_lazy("tier of skill", "Queen"), "QH"),
    Tier(96, "king", pgettext_lazy("tier of skill", "King"), "KS"),
    Tier(99, "ace", pgettext_lazy("tier of skill", "Ace"), "AS"),
)


def tier_of(skill: float) -> Tier:
    return next(tier for tier in reversed(TIERS) if skill >= tier.least)


def next_tier(skill: float) -> Tier | None:
    return next((tier for tier in TIERS if skill < tier.least), None)
