"""Which game a button offers."""

from typing import NamedTuple

from game import modes
from game.core.viewers import Viewer
from game.daily.selectors import own_daily_game, today
from game.engine import Rules
from game.models import Game


class Offer(NamedTuple):
    kind: str
    rules: str = Rules.CLASSIC

    @property
    def label(self) -> str:
        return modes.MODES[self.kind].label_under(self.rules)


#: For someone who has not chosen any yet.
FIRST = Offer(modes.RELAXED.kind, Rules.EASY)
_ANEW = modes.kinds(lambda mode: mode.deals_anew)


def as_last_time(viewer: Viewer) -> Offer | None:
    """What the viewer chose last. After a daily deal that is today's, until it is begun."""
    last = _latest(viewer, [*_ANEW, modes.DAILY.kind])
    if last and last.kind not in _ANEW and own_daily_game(viewer, today()):
        return _latest(viewer, _ANEW) or Offer(modes.FAIR.kind)
    return last


def new_deal(viewer: Viewer, game: Game) -> Offer:
    """What "New deal" gives on the page of `game`."""
    if game.mode.deals_anew:
        return Offer(game.kind, game.rules)
    return _latest(viewer, _ANEW) or (Offer(modes.RANDOM.kind) if game.mode.ranked_by else FIRST)


def next_step(game: Game) -> Offer | None:
    """What winning `game` invites to."""
    kind = game.mode.leads_to if game.rules == Rules.CLASSIC else game.kind
    return Offer(kind) if kind else None


def has_next_deal(game: Game) -> bool:
    """Whether its player has another deal to play or finish in its tournament."""
    tournament = game.tournament
    if tournament is None or tournament.shown:
        return False
    others = tournament.games.filter(player=game.player_id).exclude(pk=game.pk)
    return others.exclude(outcome="").count() < tournament.deals - 1


def _latest(viewer: Viewer, kinds: list[str]) -> Offer | None:
    if not viewer.key:
        return None
    games = Game.objects.filter(viewer.own_games, kind__in=kinds).order_by("-created_at")
    row = games.values_list("kind", "rules").first()
    return row and Offer(*row)
