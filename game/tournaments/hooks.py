"""Closing, cleaning up, exporting and verifying tournaments."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta

from django.db.models import Q

from game.core.days import GRACE
from game.core.hooks import BaseHooks, GameUpdate, Outage, Rows, Tasks
from game.core.locks import lock
from game.models import Entrant, Player, Tournament
from game.models.notation import UNPLAYED, read_lives, read_score
from game.runtime.timers import every
from game.tournaments import services
from game.tournaments.deals import find_missing_deals
from game.tournaments.selectors import HAS_ENTRANTS, tournament_standings

#: A score and its lives, which sort below those of any result.
_NO_RESULT = (-1, -1)


class Hooks(BaseHooks):
    def settle(self, now: datetime) -> None:
        services.close_due(now=now)

    def give_time_back(self, outage: Outage) -> Iterable[GameUpdate]:
        latest = outage.ended + GRACE
        ending = Q(shown=False, starts_at__lt=outage.ended, ends_at__lte=latest)
        for tournament in lock(Tournament, ending):
            tournament.ends_at = min(tournament.ends_at + outage.length, latest)
            tournament.save(update_fields=["ends_at"])
            games = Q(tournament=tournament, outcome="")
            yield GameUpdate(games, {"closes_at": tournament.ends_at})

    def clean_up(self, now: datetime) -> Rows:
        closed = Tournament.objects.filter(shown=True)
        yield closed.filter(~HAS_ENTRANTS, ends_at__lt=now - timedelta(days=1))
        # Only its entrants can see a deleted club's tournament, so it goes when the last of them
        # does.
        yield closed.filter(private=True, club=None).exclude(entrants__player__isnull=False)

    def background(self) -> Tasks:
        yield every(1, find_missing_deals)

    def export(self, player: Player) -> dict[str, object]:
        own = Q(maker=player) | Q(pk__in=player.entrances.values("tournament"))
        found = Tournament.objects.filter(own).order_by("starts_at")
        fields = ("id", "name", "rules", "starts_at", "ends_at")
        return {"tournaments": list(found.values(*fields, made=Q(maker=player)))}

    def forget(self, player: Player) -> None:
        services.keep_places(player_id=player.pk)
        Entrant.objects.filter(player=player, kept=True).update(player=None)

    def verify(self) -> Iterable[str]:
        for each in Tournament.objects.iterator():
            yield from (f"tournament {each.id}: {fault}" for fault in _faults(each))


def _faults(tournament: Tournament) -> Iterator[str]:
    """Recounts the points from the games, by a different method than the standings use."""
    if tournament.games.exclude(shown=tournament.shown, seed__in=tournament.seeds).exists():
        yield "a game is on another deal, or not as sealed as it"
        return
    if tournament.games.exclude(rules=tournament.rules).exists():
        yield "a game has other rules than it"
    if tournament.shown and "" in tournament.seeds:
        yield "it is closed, but lacks a deal"
    scores: dict[int, list[tuple[int, int]]] = defaultdict(lambda: [_NO_RESULT] * tournament.deals)
    kept = tournament.entrants.filter(kept=True)
    games = tournament.games.filter(Q(player__barred=False) | Q(player__in=kept.values("player")))
    fields = ("player", "seed", "score", "lives", "voided")
    for player_id, seed, score, lives, voided in games.values_list(*fields):
        result = _NO_RESULT if voided else _sortable(score, lives)
        scores[player_id][tournament.seeds.index(seed)] = result
    names = dict(games.filter(player__barred=False).values_list("player", "player__name"))
    entrants = [(names.get(player_id, ""), own) for player_id, own in scores.items()]
    # A deleted account's games are gone, so its stored scores have to be trusted.
    for text in kept.filter(player=None).values_list("scores", flat=True):
        marks = text.ljust(tournament.deals, UNPLAYED)
        entrants.append(("", [_sortable(read_score(mark), read_lives(mark)) for mark in marks]))
    deals = [sorted(deal) for deal in zip(*(own for _name, own in entrants), strict=True)]
    recounted = []
    for name, own in entrants:
        points = [
            bisect_left(deal, score) + bisect_right(deal, score) - 1 if score > _NO_RESULT else 0
            for deal, score in zip(deals, own, strict=True)
        ]
        recounted.append((name, own, points, sum(points)))
    shown = [
        (row.player or "", list(map(_sortable, row.scores, row.lives)), row.deal_points, row.points)
        for row in tournament_standings(tournament).all_rows()
    ]
    if sorted(shown) != sorted(recounted):
        yield "its standings differ from a recount"


def _sortable(score: int | None, lives: int | None) -> tuple[int, int]:
    return -1 if score is None else score, -1 if lives is None else lives
