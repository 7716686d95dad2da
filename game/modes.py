"""The kinds of game. All that differs between them is here, so callers never ask which it is.

A new kind is one entry in `MODES`, any files of its own, and a migration.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from django.urls import reverse_lazy
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy, pgettext_lazy

from game.play.page_options import PageOptions

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


_RULES = {"classic": gettext_lazy("classic rules"), "easy": gettext_lazy("easy rules")}


class Shown(Enum):
    """When the seed may be shown. Until then the deal is sealed."""

    AT_ONCE = auto()
    AT_RESULT = auto()
    #: When the contest that shares the deal is over.
    AT_CLOSE = auto()


class Guard(Enum):
    """What keeps the players of one sealed deal from learning it through each other."""

    #: A game is locked to all who have no result of their own on its deal.
    OWN_RESULT_FIRST = auto()
    #: Others see a board only up to the cards that every racer still playing has seen.
    HORIZON = auto()


class RankedBy(Enum):
    """The leaderboard that gives a result its rank."""

    KIND = auto()
    DEAL = auto()
    DAY = auto()


class Link(NamedTuple):
    label: "StrOrPromise"
    url: "StrOrPromise"


@dataclass(frozen=True, slots=True)
class Mode:
    """By default a kind is shuffled, sealed until its result, ranked and listed.

    Services import this module, so it names their functions by path, as Django's settings do.
    """

    #: Stored with each game, in twelve characters at most, or eight if it is ranked.
    kind: str
    label: "StrOrPromise"
    #: `(viewer, mode, wish) -> (game, is_new)`: checks who may start it, and chooses the deal.
    #: None if it cannot be asked for by its kind.
    start: str | None = "game.play.starting.start_shuffled"
    #: `(game) -> None`: runs after each action's commit. The action stands even if it fails.
    after_action: str | None = None
    #: `(game) -> None`: runs in the transaction that writes a result.
    at_result: str | None = None
    #: Whether its score is set against others' on the same deal, though it is not ranked.
    is_a_match: bool = False
    shown: Shown = Shown.AT_RESULT
    guard: Guard | None = None
    #: None if it is never ranked.
    ranked_by: RankedBy | None = RankedBy.KIND
    #: Whether it counts in a profile's figures, and its mistakes become puzzles. For that, a game
    #: must also be played by the classic rules from the first card on.
    on_record: bool = True
    #: Whether it appears in the lobby and on TV.
    listed: bool = True
    #: Otherwise a hint, or an undo that unturns a card, writes the result.
    free_help: bool = False
    #: Whether a loss can be undone, and so writes no result. Hints then look at the stock, and
    #: states warn of dangerous moves.
    forgiving: bool = False
    #: Whether other rules than the classic ones can be chosen.
    any_rules: bool = False
    #: Whether pages show its clock.
    timed: bool = True
    #: It is resigned after this long without an action, or with `only_moves_buy_time` a move.
    #: Untouched, it then counts for nothing: a short limit lets a player wait for another deal.
    idle_limit: timedelta = timedelta(hours=24)
    only_moves_buy_time: bool = False
    #: Whether it stays, without a name, when its player's account is deleted.
    outlives_account: bool = False
    #: Whether "Play now" and "New deal" stay with this kind, once a player has chosen it.
    deals_anew: bool = False
    #: Whether a run of losses brings the offer of a fair deal.
    offers_fair_deal: bool = False
    #: The kind that a win under the classic rules invites to.
    leads_to: str | None = None
    #: The heading of its page, if that is not its label.
    heading: "StrOrPromise | None" = None
    #: The page of its games. Another template extends this one and overrides its blocks.
    template: str = "play/game.html"
    page: PageOptions = field(default_factory=PageOptions)
    #: The button that invites to this kind after a win.
    invitation: "StrOrPromise | None" = None
    #: The label and the address of the page where its games start, if a button cannot start one.
    start_page: "Link | None" = None

    def label_under(self, rules: str) -> str:
        return f"{self.label}, {_RULES[rules]}" if self.any_rules else str(self.label)

    @property
    def sealed(self) -> bool:
        return self.shown is not Shown.AT_ONCE

    @property
    def is_contest(self) -> bool:
        return self.shown is Shown.AT_CLOSE

    @property
    def has_horizon(self) -> bool:
        return self.guard is Guard.HORIZON


RANDOM = Mode(
    "random", pgettext_lazy("kind of game", "Shuffled"), deals_anew=True, offers_fair_deal=True
)
SEED = Mode(
    "seed",
    pgettext_lazy("kind of game", "Chosen deal"),
    start="game.play.starting.start_chosen",
    shown=Shown.AT_ONCE,
    ranked_by=RankedBy.DEAL,
    heading=gettext_lazy("Deal %(seed)s"),
    start_page=Link(gettext_lazy("Choose a deal"), format_lazy("{}#choose", reverse_lazy("ways"))),
)
FAIR = Mode(
    "fair",
    pgettext_lazy("kind of game", "Fair deal"),
    start="game.play.seeds.start_fair",
    deals_anew=True,
    leads_to="daily",
    invitation=gettext_lazy("Try it against the clock"),
)
DAILY = Mode(
    "daily",
    pgettext_lazy("kind of game", "Daily deal"),
    start="game.daily.services.start_daily",
    shown=Shown.AT_CLOSE,
    guard=Guard.OWN_RESULT_FIRST,
    ranked_by=RankedBy.DAY,
    template="daily/game.html",
    page=PageOptions(
        reactions_need="result",
        always_shows_rank=True,
        challenge_before_seed=True,
        analysis_opens=gettext_lazy("The analysis opens an hour after midnight."),
    ),
    invitation=gettext_lazy("Try the daily deal"),
    start_page=Link(gettext_lazy("Daily deal"), reverse_lazy("daily")),
)
RACE = Mode(
    "race",
    pgettext_lazy("kind of game", "Race"),
    start=None,
    after_action="game.races.referee.after_action",
    shown=Shown.AT_CLOSE,
    guard=Guard.HORIZON,
    idle_limit=timedelta(minutes=1),
    only_moves_buy_time=True,
    outlives_account=True,
    start_page=Link(gettext_lazy("Find a race"), reverse_lazy("races")),
    template="races/game.html",
    page=PageOptions(
        clock_starts_at_deal=True,
        lost_label=gettext_lazy("Stuck"),
        nameless_player=gettext_lazy("Deleted account"),
        reactions_need="seed",
        live_odds=False,
        analysis_opens=gettext_lazy("The analysis opens when the race is over."),
    ),
)
PRACTICE = Mode(
    "practice",
    pgettext_lazy("kind of game", "Practice"),
    start=None,
    shown=Shown.AT_ONCE,
    ranked_by=None,
    on_record=False,
    page=PageOptions(starts_from_position=True),
)

RELAXED = Mode(
    "relaxed",
    pgettext_lazy("kind of game", "Relaxed"),
    start="game.play.seeds.start_gentle",
    ranked_by=None,
    on_record=False,
    listed=False,
    free_help=True,
    forgiving=True,
    any_rules=True,
    timed=False,
    idle_limit=timedelta(days=30),
    deals_anew=True,
    leads_to="fair",
    template="play/relaxed_game.html",
    page=PageOptions(shows_accuracy=False),
)
#: What a guest gets in place of today's deal.
WARM_UP = Mode(
    "warmup",
    pgettext_lazy("kind of game", "Warm-up deal"),
    start="game.daily.services.start_warm_up",
    ranked_by=None,
    leads_to="daily",
    template="daily/warm_up_game.html",
)
#: Unranked and unlisted, or a deal's table and the lobby would show who is in a club.
TOURNAMENT = Mode(
    "tournament",
    pgettext_lazy("kind of game", "Tournament"),
    start=None,
    at_result="game.tournaments.services.add_result",
    is_a_match=True,
    shown=Shown.AT_CLOSE,
    guard=Guard.OWN_RESULT_FIRST,
    ranked_by=None,
    listed=False,
    idle_limit=timedelta(days=15),
    template="tournaments/game.html",
    page=PageOptions(
        reactions_need="result",
        analysis_opens=gettext_lazy("The analysis opens when the tournament is over."),
    ),
)
CHALLENGE = Mode(
    "challenge",
    pgettext_lazy("kind of game", "Challenge"),
    start=None,
    is_a_match=True,
    shown=Shown.AT_ONCE,
    ranked_by=None,
    listed=False,
    any_rules=True,
    template="challenges/game.html",
)

MODES = {
    mode.kind: mode
    for mode in (
        *(RANDOM, SEED, FAIR, DAILY, RACE, PRACTICE),
        *(RELAXED, WARM_UP, TOURNAMENT, CHALLENGE),
    )
}
LABELS = {kind: mode.label for kind, mode in MODES.items()}


def kinds(where: Callable[[Mode], object]) -> list[str]:
    """For queries and schemas, as in `kind__in=kinds(lambda mode: mode.listed)`."""
    return [kind for kind, mode in MODES.items() if where(mode)]
