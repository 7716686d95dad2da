"""What TV shows while nobody is playing."""

from django.utils import timezone

from game.advisor import jobs
from game.advisor.asking import ask
from game.advisor.queue import Priority
from game.core.viewers import STRANGER
from game.play.schemas import Filler, Frame
from game.play.visibility import replay_for
from game.watching.tv import good_games

#: So many of the advisor's games an hour. Its answers are kept for all viewers.
_EXHIBITIONS = 60


def filler(*, turn: int) -> Filler:
    """Each recent good game in turn, and after them a game of the advisor's."""
    games = good_games()
    rounds, place = divmod(turn, len(games) + 1)
    if place == len(games):
        return _exhibition(f"tv-{timezone.now():%m%d%H}-{rounds % _EXHIBITIONS}")
    game = games[place]
    states = replay_for(game, STRANGER)[: (game.result_version or 0) + 1]
    frames = [Frame.of(state) for state in states]
    return Filler(
        game=game.id, player=states[0].player, bot=game.bot, seed=game.seed, frames=frames
    )


def _exhibition(stem: str) -> Filler:
    seed, positions = ask(Priority.STUDY, jobs.exhibition, stem)
    frames = [Frame.of(position, stock=len(position.stock)) for position in positions]
    return Filler(game=None, player=None, bot=True, seed=seed, frames=frames)
