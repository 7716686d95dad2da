"""Which game a button offers."""

from collections.abc import Callable
from typing import NamedTuple

from game.core.viewers import Viewer
from game.engine import Rules
from game.features import MODES, kinds
from game.models import Game
from game.models.games import TOP_SCORE
from game.play.mode import Mode

#: After so many losses in a row, a player is offered a fair deal.
_LOSSES = 3


class Offer(NamedTuple):
    kind: str
    rules: str = Rules.CLASSIC

    @property
    def mode(self) -> Mode:
        return MODES[self.kind]

    @property
    def label(self) -> str:
        return self.mode.label_under(self.rules)


#: What a newcomer is offered.
FIRST = Offer("relaxed", Rules.EASY)


def as_last_time(viewer: Viewer) -> Offer | None:
    """What the viewer chose last, if they can start that again."""
    last = _latest(viewer, lambda mode: mode.offered_at_home)
    if last and not last.mode.can_start(viewer):
        return _latest(viewer, lambda mode: mode.deals_anew) or Offer("fair")
    return last


def new_deal(viewer: Viewer, game: Game) -> Offer:
    """What "New deal" gives on the page of `game`."""
    if game.mode.deals_anew:
        return Offer(game.kind, game.rules)
    if game.rules == Rules.LIVES:
        return Offer(FIRST.kind, Rules.LIVES)
    default = Offer("random") if game.mode.ranked else FIRST
    return _latest(viewer, lambda mode: mode.deals_anew) or default


def same_deal(viewer: Viewer, game: Game) -> Offer:
    """How the deal of `game` is played again, under the same rules.

    A chosen deal has the classic rules. Practice has lives too, but needs the game's result, which
    its player has by the time that they are offered it.
    """
    if game.mode.takes_seed:
        return Offer(game.kind, game.rules)
    if game.rules == Rules.CLASSIC:
        return Offer("seed")
    is_watched_live = game.shown and not (game.outcome or viewer.plays(game))
    is_relaxed = game.rules == Rules.EASY or is_watched_live
    return Offer(FIRST.kind if is_relaxed else "practice", game.rules)


def next_step(game: Game) -> Offer | None:
    """What winning `game` invites to. After the easy rules, that is the classic ones."""
    kind = FIRST.kind if game.rules == Rules.EASY else game.mode.leads_to
    return Offer(kind) if kind else None


def _latest(viewer: Viewer, where: Callable[[Mode], bool]) -> Offer | None:
    if not viewer.key:
        return None
    games = Game.objects.filter(viewer.own_games, kind__in=kinds(where)).order_by("-created_at")
    row = games.values_list("kind", "rules").first()
    return row and Offer(*row)


def keeps_losing(viewer: Viewer, game: Game) -> bool:
    """Whether the viewer's games before this one were losses, enough to offer a fair deal."""
    if not viewer.plays(game):
        return False
    earlier = Game.objects.filter(viewer.own_games, played=True, created_at__lt=game.created_at)
    latest = list(earlier.order_by("-created_at").values_list("score", flat=True)[: _LOSSES - 1])
    return len(latest) == _LOSSES - 1 and all(
        score is not None and score < TOP_SCORE for score in latest
    )
