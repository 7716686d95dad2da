"""Keeping each account's skill up to date, from the advisor's reviews of its games."""

import asyncio
import time
from dataclasses import asdict
from functools import partial

from game.advisor import jobs
from game.advisor.asking import ask_async
from game.advisor.process import AdvisorFailed
from game.advisor.queue import Priority
from game.analysis.selectors import next_to_analyse
from game.core.locks import lock_players, locking
from game.engine import skill
from game.engine.analysis import accuracy_of
from game.engine.skill import Findings
from game.leaderboards.skill import counted_reviews
from game.models import Game, Report, Review, Skill
from game.runtime.threads import in_thread
from game.runtime.timers import IDLE_PAUSE

_RETRY_SECONDS = 60
#: The ids of the games on which the advisor has failed, each with the time to try again.
_failed: dict[str, float] = {}


@locking()
def add_review(*, game_id: str, findings: Findings) -> None:
    """Does nothing if another process has added it already, or the account has been deleted."""
    waiting = Game.objects.filter(pk=game_id, to_analyse=True)
    for player_id in lock_players(waiting.values_list("player", flat=True)):
        accuracy = accuracy_of(findings.at_stake, findings.thrown)
        if waiting.update(accuracy=accuracy, to_analyse=False):
            review = review_of(Game.objects.get(pk=game_id), findings)
            review.save()
            if review.counts:
                recount_skill(player_id=player_id)


def recount_skill(*, player_id: int) -> None:
    """The caller must lock the player. A suspicious account is reported to the admins once."""
    if (row := expected_skill(player_id=player_id)) is None:
        Skill.objects.filter(player=player_id).delete()
        return
    row.save()
    if row.suspicious:
        Report.objects.get_or_create(player_id=player_id, reason=Report.Reason.FLAG)


def review_of(game: Game, findings: Findings) -> Review:
    assert game.finished_at
    return Review(
        game=game,
        player_id=game.player_id,
        finished_at=game.finished_at,
        counts=game.counts_for_skill and game.moved_at is not None,
        bot=game.bot,
        **asdict(findings) | {"mistakes": [list(mistake) for mistake in findings.mistakes]},
    )


def expected_skill(*, player_id: int) -> Skill | None:
    """The unsaved `Skill` that an account's reviews add up to."""
    reviews = list(counted_reviews(player_id)[: skill.GAMES])
    if not reviews:
        return None
    value = skill.skill(reviews)
    return Skill(
        player_id=player_id,
        value=value,
        games=len(reviews),
        order=-round(value * 10) if len(reviews) >= skill.GAMES_FOR_RANK else None,
        bot=any(review.bot for review in reviews),
        suspicious=skill.is_suspicious([review for review in reviews if not review.bot]),
    )


async def review_games() -> None:
    now = time.monotonic()
    postponed = [game_id for game_id, until in _failed.items() if until > now]
    while found := await in_thread(partial(next_to_analyse, but=postponed)):
        for game_id, transcript in found:
            try:
                findings = await ask_async(Priority.BACKGROUND, jobs.findings, transcript)
            except AdvisorFailed:
                # The failure has been logged. Retry this game later, so that it does not block the
                # others.
                _failed[game_id] = time.monotonic() + _RETRY_SECONDS
                return
            await in_thread(partial(add_review, game_id=game_id, findings=findings))
            _failed.pop(game_id, None)
        await asyncio.sleep(IDLE_PAUSE)
