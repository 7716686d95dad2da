"""What TV shows. It chooses by public information only, so its choice gives nothing away."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from game.advisor import jobs
from game.advisor.asking import ask
from game.advisor.queue import Priority
from game.core.viewers import STRANGER
from game.models import Game, Outcome
from game.play.schemas import Frame
from game.play.selectors import listed_games
from game.play.visibility import is_guarded, replay_for
from game.refusals import Code, Refusal
from game.watching.lobby import LiveGame
from game.watching.schemas import Filler

_GOOD_SCORE = 26
_RECENT = timedelta(days=7)
_CANDIDATES = 50
_REPLAYS = 5
#: The number of different advisor's games in an hour. They are cached for all viewers.
_EXHIBITIONS = 60


def featured(games: Iterable[LiveGame], *, current: str | None) -> str | None:
    """The id of the most promising game. `current` is not replaced for a higher score alone."""

    def merit(live: LiveGame) -> tuple[object, ...]:
        game = live.game
        return not game.bot, not live.has_result, game.id == current, live.score, game.id

    public = [live for live in games if not (live.idle or is_guarded(live.game))]
    return max(public, key=merit).game.id if public else None


def good_games() -> list[Game]:
    """The best few of the recent games that reached at least half the top score, best first."""
    games = Game.objects.filter(
        (Q(player=None) & ~Q(guest="")) | Q(player__listed=True, player__barred=False),
        listed_games(),
        moved_at__gte=timezone.now() - _RECENT,
        shown=True,
        outcome__in=[Outcome.WON, Outcome.LOST],
        score__gte=_GOOD_SCORE,
        opening="",
    )
    latest = games.select_related("player").order_by("-moved_at")[:_CANDIDATES]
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
