"""Checking all that is derived against the seeds and actions that it is derived from."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import Any

from django.db.models import Model, Q
from django.utils import timezone

from game.advisor import jobs
from game.analysis.selectors import transcript_of
from game.core.cleanup import kept_periods
from game.core.days import monday_of, today
from game.engine import IllegalMove
from game.engine.progress import Act
from game.engine.puzzles import shipped
from game.features import MODES
from game.leaderboards import reviews as skill
from game.leaderboards import services as leaderboards
from game.models import (
    Attempt,
    Club,
    Game,
    KeptPlace,
    Player,
    PuzzleRating,
    Review,
    Skill,
    Tournament,
)
from game.models.names import skeleton
from game.models.notation import UNPLAYED, read_score
from game.play.states import Version, versions
from game.tournaments.selectors import tally_of


def faults() -> Iterator[str]:
    """A line for each thing that is wrong. None names a seed. Call it in one snapshot."""
    for game in Game.objects.iterator():
        for fault in _of_game(game):
            yield f"game {game.id}: {fault}"
    for player in Player.objects.iterator():
        if player.skeleton != skeleton(player.name):
            yield f"player {player.name}: what is stored of the name’s look differs from the name"
        for fault in chain(_of_leaderboards(player), _of_skill(player)):
            yield f"player {player.name}: {fault}"
    yield from _of_puzzles()
    for club in Club.objects.exclude(members__owns=True):
        yield f"club {club.id}: it has no owner"
    yield from _of_kept_places()
    for tournament in Tournament.objects.iterator():
        for fault in _of_tournament(tournament):
            yield f"tournament {tournament.id}: {fault}"


def _of_game(game: Game) -> Iterator[str]:
    if game.kind not in MODES:
        yield f"its kind, {game.kind}, is unknown"
        return
    numbers = list(game.actions.order_by("version").values_list("version", flat=True))
    if numbers != list(range(1, game.version + 1)):
        yield f"it is at version {game.version}, but has {len(numbers)} actions or a gap"
        return
    try:
        replay = list(versions(game))
        stored = game.progress, game.seen, game.last
    except (IllegalMove, ValueError, LookupError, TypeError):
        yield "it cannot be replayed"
        return
    if stored != (replay[-1].progress, replay[-1].seen, replay[-1].last):
        yield "its stored state differs from its replay"
    result = game.outcome, game.score, game.time_ms, game.result_version
    if result != (replayed := _replayed_result(game, replay)):
        yield f"its result is {result}, but its replay gives {replayed}"
    elif game.player_id and game.outcome and game.played and game.is_on_record:
        yield from _of_review(game)


def _of_review(game: Game) -> Iterator[str]:
    stored = _contents(Review.objects.filter(game=game))
    if game.to_analyse:
        if stored and not game.shown:
            yield "it has a review, but its seed is sealed"
    elif stored != _contents([skill.review_of(game, jobs.findings(*transcript_of(game)))]):
        yield "its review differs from a new one"


def _replayed_result(
    game: Game, replay: list[Version]
) -> tuple[str, int | None, int | None, int | None]:
    for before, after in pairwise(replay):
        act = Act(after.last["type"]) if after.last else None
        if act and (result := game.mode.result_of(act, before.progress, after.progress)):
            return result[0].value, result[1], after.clock_ms, after.number
    return "", None, None, None


def _of_leaderboards(player: Player) -> Iterator[str]:
    entries, standings = leaderboards.counted(player=player)
    if _contents(player.entries.all()) != _contents(entries):
        yield "the results on the tables differ from a recount"
    periods = kept_periods(timezone.now())
    expected = _contents(row for row in standings if row.period in periods)
    if _contents(player.standings.filter(period__in=periods)) != expected:
        yield "the totals on the tables differ from a recount"


def _of_skill(player: Player) -> Iterator[str]:
    expected = filter(None, [skill.counted(player_id=player.pk)])
    if _contents(Skill.objects.filter(player=player)) != _contents(expected):
        yield "the skill differs from a recount"


def _of_tournament(tournament: Tournament) -> Iterator[str]:
    """Counts the points from its games, by another way than the standings do."""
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
    # A deleted account's games are gone, so its stored scores are all there is.
    for marks in kept.filter(player=None).values_list("scores", flat=True):
        entrants.append(("", _or_lowest(map(read_score, marks.ljust(tournament.deals, UNPLAYED)))))
    deals = [sorted(deal) for deal in zip(*(own for _name, own in entrants), strict=True)]
    recounted = []
    for name, own in entrants:
        points = [
            bisect_left(deal, score) + bisect_right(deal, score) - 1 if score >= 0 else 0
            for deal, score in zip(deals, own, strict=True)
        ]
        recounted.append((name, own, points, sum(points)))
    told = [
        (row.player or "", _or_lowest(row.scores), row.deal_points, row.points)
        for row in tally_of(tournament).all_rows()
    ]
    if sorted(told) != sorted(recounted):
        yield "its standings differ from a recount"


def _or_lowest(scores: Iterable[int | None]) -> list[int]:
    return [-1 if score is None else score for score in scores]


def _of_kept_places() -> Iterator[str]:
    for place in KeptPlace.objects.iterator():
        if place.monday.weekday() or place.monday >= monday_of(today()):
            yield f"club {place.club_id}: its kept place for {place.monday} is in no ended week"


def _of_puzzles() -> Iterator[str]:
    for attempt in Attempt.objects.exclude(correct=None).iterator():
        if puzzle := shipped().get(attempt.puzzle):
            best = [list(move.cells) for move in puzzle.best]
            if attempt.correct != (attempt.cells in best):
                yield f"puzzle {puzzle.id}: answer {attempt.pk} is marked wrongly"
    for puzzle_id in PuzzleRating.objects.exclude(pk__in=shipped()).values_list("pk", flat=True):
        yield f"puzzle {puzzle_id}: it has a rating, but is not in the package"


def _contents(rows: Iterable[Model]) -> list[list[Any]]:
    """In an order of their own, and without what a recount could not give."""
    contents = [
        [
            getattr(row, field.attname)
            for field in row._meta.concrete_fields
            if not (field.generated or field.auto_created or field.name == "changed_at")
        ]
        for row in rows
    ]
    return sorted(contents, key=str)
