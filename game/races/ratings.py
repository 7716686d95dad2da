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
    """Updates the ratings of `players`, who must be locked, and notes the change on `racers`."""
    # Racers who never acted are not rated, as anyone can start a race while others are away.
    present = [
        racer for racer in racers if racer.game and racer.game.moved_at and racer.game.ranked
    ]
    rated = [(racer, players[racer.player_id]) for racer in present if racer.player_id]
    if len(rated) < 2:
        return
    known = Rating.objects.in_bulk(list(players))
    ratings = [
        known.get(player.pk) or Rating(player=player, mu=_MODEL.mu, sigma=_MODEL.sigma)
        for _racer, player in rated
    ]
    updated = _new_ratings(ratings, [racer.place or 0 for racer, _player in rated])
    for (racer, player), rating, (mu, sigma) in zip(rated, ratings, updated, strict=True):
        racer.rating_before = round(rating.mu)
        racer.rating_after = player.rating = round(mu)
        rating.mu, rating.sigma, rating.order = mu, sigma, -player.rating
        rating.races += 1
        rating.wins += racer.place == 1
        # Bots are rated too. Otherwise one action by token would be a way out of a lost race.
        rating.bot |= bool(racer.game and racer.game.bot)
        rating.save()
        player.save(update_fields=["rating"])


def rating_leaderboard(viewer: Viewer, paging: Paging = FIRST_PAGE) -> RatingLeaderboard:
    ratings = Rating.objects.filter(unbarred(bots=paging.bots))
    return RatingLeaderboard(**leaderboard_page(ratings, _rating_row, viewer, paging))


def _new_ratings(ratings: list[Rating], places: list[int]) -> list[tuple[float, float]]:
    """Each racer's new mu and sigma.

    The model can rate a tie worse than the place below it. To avoid that, tied racers take each of
    their places in turn, and get the mean of the results.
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
        (fmean(each.mu for each in updated), fmean(each.sigma for each in updated))
        for updated in zip(*outcomes, strict=True)
    ]


def _rating_row(rank: int, name: str, rating: Rating) -> RatingRow:
    is_new = rating.races < Rating.RACES_TO_SETTLE
    return RatingRow.of(rating, rank=rank, player=name, rating=-rating.order, provisional=is_new)
