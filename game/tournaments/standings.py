"""Standings by matchpoints. One result moves everyone's points, so they are never stored."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Q

from game.core.viewers import Viewer
from game.engine.matchpoints import matchpoints
from game.leaderboards.selectors import PAGE_SIZE
from game.models import Player
from game.models.notation import UNPLAYED, read_score
from game.tournaments.schemas import PointsRow


class EntrantScores(NamedTuple):
    """One entrant's scores, as `Entrant.scores` has them."""

    #: None for a deleted account.
    player_id: int | None
    scores: str
    bot: bool


class MatchpointStandings:
    def __init__(
        self, cards: Iterable[tuple[int | None, str, bool]], *, deals: int, named: Q
    ) -> None:
        """`cards` are as `EntrantScores`s, in the order that equal totals are to keep.

        Only the players whom `named` finds are shown by name.
        """
        self._cards, self._deals, self._named = list(cards), deals, named
        marks = "".join([scores.ljust(deals, UNPLAYED) for _, scores, _ in self._cards])
        columns = [marks[deal::deals] for deal in range(deals)]
        self._worth = [_worth_of(column) for column in columns]
        points = (map(worth.get, each) for worth, each in zip(self._worth, columns, strict=True))
        self._totals: list[int] = list(map(sum, zip(*points, strict=True)))
        self._order = sorted(range(len(self._cards)), key=self._totals.__getitem__, reverse=True)

    def page(self, viewer: Viewer, page: int) -> dict[str, Any]:
        """The fields of `Standings`, in one query."""
        start = (page - 1) * PAGE_SIZE
        own = [at for at, card in enumerate(self._cards) if card[0] and card[0] == viewer.player_id]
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

    def _rows(self, places: list[int]) -> dict[int, PointsRow]:
        cards = {at: EntrantScores(*self._cards[at]) for at in places}
        players = Player.objects.filter(
            self._named, pk__in=[card.player_id for card in cards.values()]
        )
        names = dict(players.values_list("pk", "name"))
        descending = [self._totals[at] for at in self._order]
        return {
            at: PointsRow(
                rank=descending.index(self._totals[at]) + 1,
                player=names.get(card.player_id or 0),
                points=self._totals[at],
                played=len(card.scores.replace(UNPLAYED, "")),
                scores=list(map(read_score, marks := card.scores.ljust(self._deals, UNPLAYED))),
                deal_points=list(map(dict.__getitem__, self._worth, marks)),
                bot=card.bot,
            )
            for at, card in cards.items()
        }


def _worth_of(column: str) -> dict[str, int]:
    counts = Counter(column)
    worth = matchpoints({read_score(mark): count for mark, count in counts.items()})
    return {mark: worth[read_score(mark)] for mark in counts}
