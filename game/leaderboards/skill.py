"""Reading a player's skill and mistakes. Sealed games have no review, so nothing is spoiled."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from game.core.days import end_of, today
from game.core.viewers import Viewer
from game.engine.skill import GAMES, Mistake, skill
from game.features import kinds
from game.leaderboards.schemas import Progress
from game.leaderboards.tiers import Tier, next_tier, tier_of
from game.models import Game, Review, Skill

_HABITS_SHOWN = 3
_FOR_SKILL = ("finished_at", "at_stake", "thrown", "fair", "stopped")
_WIDEST_TIER = 7
_WEEK = timedelta(days=7)
#: Longer than any ranked contest lasts. This bound keeps a query from reading a whole history.
_LONGEST_CONTEST = timedelta(days=7)
#: A race takes minutes, so until it ends it is among this many of its racer's newest games.
_NEWEST_GAMES = 10


class GameMistake(NamedTuple):
    game: str
    mistake: Mistake


@dataclass(frozen=True, slots=True)
class Habit:
    rule: str
    times: int
    worst: GameMistake


@dataclass(frozen=True, slots=True)
class Level:
    """Where a player's skill stands, and how it has moved in the last seven days."""

    skill: float
    change: float

    @property
    def tier(self) -> Tier:
        return tier_of(self.skill)

    @property
    def next(self) -> Tier | None:
        return next_tier(self.skill)

    @property
    def span(self) -> int:
        """The points between its tier and the next. The lowest tier has no real floor."""
        return min(self.next.least - self.tier.least, _WIDEST_TIER) if self.next else 0

    @property
    def gained(self) -> float:
        return max(0, round(self.span - self.missing, 1))

    @property
    def missing(self) -> float:
        return round(self.next.least - self.skill, 1) if self.next else 0


def level_of(player_id: int) -> Level | None:
    row = Skill.objects.filter(player=player_id).first()
    return Level(row.value, weeks_change(row)) if row else None


def weeks_change(row: Skill) -> float:
    """How far it has moved in the last seven days, of which today is one."""
    since = end_of(today() - _WEEK)
    if row.changed_at < since:
        return 0
    return round(row.value - _skill_before(row.player_id, since, row.changed_at), 1)


@lru_cache(maxsize=4096)
def _skill_before(player_id: int, moment: datetime, _changed_at: datetime) -> float:
    """The cache saves a leaderboard a query for each row. Each recount has its own key in it."""
    reviews = counted_reviews(player_id).filter(finished_at__lt=moment)
    return skill(list(reviews.values_list(*_FOR_SKILL, named=True)[:GAMES]))


def counted_reviews(player_id: int) -> QuerySet[Review]:
    """The reviews that count for a player's skill, newest first."""
    reviews = Review.objects.filter(player_id=player_id, counts=True).defer("mistakes")
    return reviews.order_by("-finished_at", "-game")


def games_waiting(viewer: Viewer) -> int:
    """How many of the viewer's results will count for their skill once a contest is over."""
    if viewer.player_id is None:
        return 0
    own, since = Game.objects.filter(viewer.own_games), timezone.localdate() - _LONGEST_CONTEST
    dailies = own.filter(kind__in=kinds(lambda mode: mode.shares_deal), daily__gte=since)
    newest = own.order_by("-created_at").values("pk")[:_NEWEST_GAMES]
    recent = Game.objects.filter(Q(pk__in=dailies.values("pk")) | Q(pk__in=newest))
    return recent.filter(ranked=True, to_analyse=True, shown=False).exclude(moved_at=None).count()


def skill_progress(game: Game) -> Progress:
    """How `game` changed its player's skill."""
    review = Review.objects.filter(game=game).first()
    if review is None or not review.counts:
        waits = game.to_analyse and game.player_id is not None
        return Progress(pending=waits, accuracy=game.accuracy)
    at = review.finished_at
    up_to_game = Q(finished_at__lt=at) | Q(finished_at=at, game__lte=game.id)
    reviews = list(counted_reviews(review.player_id).filter(up_to_game)[: GAMES + 1])
    after = skill(reviews)
    return Progress(
        accuracy=game.accuracy,
        skill=after,
        change=round(after - skill(reviews[1:]), 1),
        stopped=review.stopped,
    )


def skill_history(player_id: int) -> list[tuple[datetime, float]]:
    """The skill after each of the latest counted games, oldest first."""
    rows = list(counted_reviews(player_id).values_list(*_FOR_SKILL, named=True)[: 2 * GAMES])
    return [(row.finished_at, skill(rows[at:])) for at, row in enumerate(rows[:GAMES])][::-1]


def recent_mistakes(player_id: int) -> list[GameMistake]:
    """The mistakes in an account's latest games, the newest game first."""
    reviews = Review.objects.filter(player_id=player_id).order_by("-finished_at")
    rows = reviews.values_list("game", "mistakes")[:GAMES]
    return [GameMistake(game, Mistake(*each)) for game, mistakes in rows for each in mistakes]


def habits(player_id: int) -> list[Habit]:
    """The rules of the strategy guide that have cost the player most when they broke them."""
    by_rule = defaultdict(list)
    for each in recent_mistakes(player_id):
        if each.mistake.rule:
            by_rule[each.mistake.rule].append(each)
    ranked = sorted(by_rule.items(), key=lambda item: -sum(s.mistake.share for s in item[1]))
    return [
        Habit(rule, len(found), max(found, key=lambda each: each.mistake.share))
        for rule, found in ranked[:_HABITS_SHOWN]
    ]


def last_skill_change() -> datetime | None:
    return Skill.objects.order_by("-changed_at").values_list("changed_at", flat=True).first()
