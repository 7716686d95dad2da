"""Whole games for TV to replay when nothing is live."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.advisor import jobs
from game.advisor.asking import ask
from game.advisor.queue import Priority
from game.core.viewers import STRANGER
from game.models import Game, Outcome
from game.play.schemas import Frame
from game.play.selectors import listed_games
from game.play.visibility import replay_for
from game.refusals import Code, Refusal
from game.watching.director import HALFWAY
from game.watching.schemas import Filler

_RECENT = timedelta(days=7)
_CANDIDATES = 50
_REPLAYS = 5
#: The number of different advisor's games in an hour. They are cached for all viewers.
_EXHIBITIONS = 60


def replayable_games(within: timedelta) -> QuerySet[Game]:
    """The games that were won or lost lately and that TV may show, the latest first."""
    games = Game.objects.filter(
        (Q(player=None) & ~Q(guest="")) | Q(player__listed=True, player__barred=False),
        listed_games(),
        moved_at__gte=timezone.now() - within,
        shown=True,
        outcome__in=[Outcome.WON, Outcome.LOST],
        voided=False,
        opening="",
    )
    return games.select_related("player").order_by("-moved_at")


def good_games() -> list[Game]:
    """The best few of the recent games that reached at least half the top score, best first."""
    latest = replayable_games(_RECENT).filter(score__gte=HALFWAY)[:_CANDIDATES]
    return sorted(latest, key=lambda game: (game.bot, -(game.score or 0)))[:_REPLAYS]


def filler(*, turn: int) -> Filler:
    """Each good game in turn, and then one by the advisor."""
    games = good_games()
    rounds, place = divmod(turn, len(games) + 1)
    if place == len(games):
        return _exhibition(f"tv-{timezone.now():%m%d%H}-{rounds % _EXHIBITIONS}")
    return _replay_of(games[place])


def replay(*, turn: int) -> Filler:
    """What TV shows between two of the open table's deals: each good game in turn."""
    if not (games := good_games()):
        raise Refusal(Code.NOT_FOUND, _("No good game has been played in the last few days."))
    return _replay_of(games[turn % len(games)])


def _replay_of(game: Game) -> Filler:
    states = replay_for(game, STRANGER)[: (game.result_version or 0) + 1]
    frames = [Frame.of(state) for state in states]
    return Filler(
        game=game.id, player=states[0].player, bot=game.bot, seed=game.seed, frames=frames
    )


def _exhibition(stem: str) -> Filler:
    seed, positions = ask(Priority.STUDY, jobs.exhibition, stem)
    frames = [Frame.of(position, stock=len(position.stock)) for position in positions]
    return Filler(game=None, player=None, bot=True, seed=seed, frames=frames)
