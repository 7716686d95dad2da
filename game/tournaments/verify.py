"""Checking a tournament's standings against its games."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.db.models import Q

from game.models import Tournament
from game.models.notation import UNPLAYED, read_score
from game.tournaments.selectors import tournament_standings


def tournament_faults(tournament: Tournament) -> Iterator[str]:
    """Recounts the points from the games, by a different method than the standings use."""
    if tournament.games.exclude(shown=tournament.shown, seed__in=tournament.seeds).exists():
        yield "a game is on another deal, or not as sealed as it"
        return
    scores: dict[int, list[int]] = defaultdict(lambda: [-1] * tournament.deals)
    kept = tournament.entrants.filter(kept=True)
    games = tournament.games.filter(Q(player__barred=False) | Q(player__in=kept.values("player")))
    for player_id, seed, score, voided in games.values_list("player", "seed", "score", "voided"):
        scores[player_id][tournament.seeds.index(seed)] = -1 if score is None or voided else score
    names = dict(games.filter(player__barred=False).values_list("player", "player__name"))
    entrants = [(names.get(player_id, ""), own) for player_id, own in scores.items()]
    # A deleted account's games are gone, so its stored scores have to be trusted.
    for text in kept.filter(player=None).values_list("scores", flat=True):
        entrants.append(("", _or_lowest(map(read_score, text.ljust(tournament.deals, UNPLAYED)))))
    deals = [sorted(deal) for deal in zip(*(own for _name, own in entrants), strict=True)]
    recounted = []
    for name, own in entrants:
        points = [
            bisect_left(deal, score) + bisect_right(deal, score) - 1 if score >= 0 else 0
            for deal, score in zip(deals, own, strict=True)
        ]
        recounted.append((name, own, points, sum(points)))
    shown = [
        (row.player or "", _or_lowest(row.scores), row.deal_points, row.points)
        for row in tournament_standings(tournament).all_rows()
    ]
    if sorted(shown) != sorted(recounted):
        yield "its standings differ from a recount"


def _or_lowest(scores: Iterable[int | None]) -> list[int]:
    return [-1 if score is None else score for score in scores]
