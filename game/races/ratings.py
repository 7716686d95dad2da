"""Ratings, by openskill's Plackett-Luce model, on the scale that chess players know."""

from collections.abc import Sequence
from math import lcm
from statistics import fmean

from openskill.models import PlackettLuce

from game.core.viewers import Viewer
from game.leaderboards.selectors import FIRST_PAGE, leaderboard_page, unbarred
from game.models import Player, Racer, Rating
from game.races.schemas import RatingLeaderboard, RatingRow
from game.web.queries import Paging

# A wide beta, because one deal says little: the stronger player often loses.
_MODEL = PlackettLuce(mu=1500, sigma=250, beta=250, tau=10)


def rate(*, racers: Sequence[Racer], players: dict[int, Player]) -> None:
    """Moves the ratings of the locked `players` by their places, and notes it on `racers`."""
    # Whoever never acted was not there: any racer can start a race while others are away.
    came = [racer for racer in racers if racer.game and racer.game.moved_at and racer.game.ranked]
    rated = [(racer, players[racer.player_id]) for racer in came if racer.player_id]
    if len(rated) < 2:
        return
    known = Rating.objects.in_bulk(list(players))
    ratings = [
        known.get(player.pk) or Rating(player=player, mu=_MODEL.mu, sigma=_MODEL.sigma)
        for _racer, player in rated
    ]
    beliefs = _beliefs(ratings, [racer.place or 0 for racer, _player in rated])
    for (racer, player), rating, (mu, sigma) in zip(rated, ratings, beliefs, strict=True):
        racer.rating_before = round(rating.mu)
        racer.rating_after = player.rating = round(mu)
        rating.mu, rating.sigma, rating.order = mu, sigma, -player.rating
        rating.races += 1
        rating.wins += racer.place == 1
        # A bot is rated too. Otherwise one action by token would be a way out of a lost race.
        rating.bot |= bool(racer.game and racer.game.bot)
        rating.save()
        player.save(update_fields=["rating"])


def _beliefs(ratings: list[Rating], places: list[int]) -> list[tuple[float, float]]:
    """Each racer's new mu and sigma.

    The model's own way with a tie can give less than the place below it. So those who tie take
    each of their places in turn, and get the mean.
    """
    outcomes = []
    for turn in range(lcm(*map(places.count, places))):
        ranks: list[float] = [
            sum(other < place for other in places)
            + (places[:index].count(place) + turn) % places.count(place)
            for index, place in enumerate(places)
        ]
        teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in ratings]
        outcomes.append([team[0] for team in _MODEL.rate(teams, ranks=ranks)])
    return [
        (fmean(belief.mu for belief in beliefs), fmean(belief.sigma for belief in beliefs))
        for beliefs in zip(*outcomes, strict=True)
    ]


def rating_leaderboard(viewer: Viewer, paging: Paging = FIRST_PAGE) -> RatingLeaderboard:
    ratings = Rating.objects.filter(unbarred(bots=paging.bots))
    return RatingLeaderboard(**leaderboard_page(ratings, _rating_row, viewer, paging))


def _rating_row(rank: int, name: str, rating: Rating) -> RatingRow:
    is_new = rating.races < Rating.RACES_TO_SETTLE
    return RatingRow.of(rating, rank=rank, player=name, rating=-rating.order, provisional=is_new)
