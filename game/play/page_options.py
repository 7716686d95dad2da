"""What a kind of game tells the pages that show one of its games."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from django.utils.functional import Promise


@dataclass(frozen=True, slots=True)
class PageOptions:
    """The scripts of the game page and of TV get these as JSON."""

    #: Whether the game's time is shown.
    timed: bool = True
    #: Otherwise the clock starts with the first action.
    clock_starts_at_deal: bool = False
    #: Whether its first position can be from the middle of another game.
    starts_from_position: bool = False
    #: What a lost game is called, if not "Lost".
    lost_label: Promise | None = None
    #: What a player without an account is called, if not "Guest".
    nameless_player: Promise | None = None
    #: The field of the state that must be set before spectators can react.
    reactions_need: Literal["result", "seed"] | None = None
    #: Whether spectators see the chance to win before the seed is shown.
    live_odds: bool = True
    #: Whether a finished game shows its accuracy, and what it did for the player's skill.
    shows_accuracy: bool = True
    #: Whether a result can be sent as a challenge before the seed is shown.
    challenge_before_seed: bool = False
    #: Whether its player gets their analysis with their result, while the seed is still sealed.
    analysis_before_seed: bool = False
    #: Says when the analysis opens, if the seed stays sealed after the result.
    analysis_opens: Promise | None = None


class Link(NamedTuple):
    label: Promise
    url: Promise
