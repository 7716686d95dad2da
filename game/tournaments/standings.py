"""Standings by matchpoints. One result changes everyone's points, so they are never stored."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Q

from game.core.viewers import Viewer
from game.engine.matchpoints import matchpoints
from game.engine.ranking import merit
from game.leaderboards.selectors import PAGE_SIZE
from game.models import Player
from game.models.notation import UNPLAYED, read_lives, read_score
from game.tournaments.schemas import PointsRow


class EntrantScores(NamedTuple):
    """One entrant's scores, in the notation of `Entrant.scores`."""

    #: None for a deleted account.
    player_id: int | None
    scores: str
    bot: bool


class MatchpointStandings:
    def __init__(
        self, entrants: Iterable[tuple[int | None, str, bool]], *, deals: int, named: Q
    ) -> None:
        """`entrants` have the fields of `EntrantScores`. Those with equal totals keep their order.

        Only the players who match `named` are shown by name.
        """
        self._entrants, self._deals, self._named = list(entrants), deals, named
        # Each score is one character, so a slice of all of them is one deal's scores.
        written = "".join([scores.ljust(deals, UNPLAYED) for _, scores, _ in self._entrants])
        columns = [written[deal::deals] for deal in range(deals)]
        self._points_by_score = [_matchpoints_by_score(column) for column in columns]
        deal_pairs = zip(self._points_by_score, columns, strict=True)
        points = (map(by_score.get, column) for by_score, column in deal_pairs)
        self._totals: list[int] = list(map(sum, zip(*points, strict=True)))
        self._order = sorted(range(len(self._entrants)), key=self._totals.__getitem__, reverse=True)

    def page(self, viewer: Viewer, page: int) -> dict[str, Any]:
        """The fields of `Standings`, in one query."""
        start = (page - 1) * PAGE_SIZE
        own = [at for at, (pk, _, _) in enumerate(self._entrants) if pk and pk == viewer.player_id]
        shown = self._order[start : start + PAGE_SIZE]
        rows = self._rows([*shown, *own])
        return {
            "rows": [rows[at] for at in shown],
            "me": rows.get(own[0]) if own else None,
            "more": len(self._order) > start + PAGE_SIZE,
            "entrants": len(self._order),
        }

    def all_rows(self) -> list[PointsRow]:
        starts = range(0, len(self._order), PAGE_SIZE)
        return [row for at in starts for row in self._rows(self._order[at:][:PAGE_SIZE]).values()]

    def winners(self) -> list[PointsRow]:
        most = max(self._totals, default=0)
        first = [at for at in self._order[:PAGE_SIZE] if self._totals[at] == most]
        return [row for row in self._rows(first).values() if row.played]

    def count_winners(self) -> int:
        """How many share the first place, of whom `winners` lists one page at most."""
        most = max(self._totals, default=0)
        first = zip(self._entrants, self._totals, strict=True)
        return sum(
            total == most and bool(scores.strip(UNPLAYED)) for (_, scores, _), total in first
        )

    def _rows(self, places: list[int]) -> dict[int, PointsRow]:
        entrants = {at: EntrantScores(*self._entrants[at]) for at in places}
        ids = [entrant.player_id for entrant in entrants.values() if entrant.player_id]
        names = dict(Player.objects.filter(self._named, pk__in=ids).values_list("pk", "name"))
        descending = [self._totals[at] for at in self._order]
        return {
            at: PointsRow(
                rank=descending.index(self._totals[at]) + 1,
                player=names.get(entrant.player_id or 0),
                points=self._totals[at],
                played=len(entrant.scores.replace(UNPLAYED, "")),
                scores=list(map(read_score, padded := entrant.scores.ljust(self._deals, UNPLAYED))),
                lives=list(map(read_lives, padded)),
                deal_points=list(map(dict.__getitem__, self._points_by_score, padded)),
                bot=entrant.bot,
            )
            for at, entrant in entrants.items()
        }


def _matchpoints_by_score(column: str) -> dict[str, int]:
    counts = Counter(column)
    points = matchpoints({_merit_of(mark): count for mark, count in counts.items()})
    return {mark: points[_merit_of(mark)] for mark in counts}


def _merit_of(mark: str) -> int | None:
    score = read_score(mark)
    return None if score is None else merit(score, read_lives(mark))
