"""What each serving process does besides answering: its hub, deadlines and idle work."""

import asyncio
import time
from functools import partial

from game import hub
from game.advisor import jobs
from game.advisor.asking import ask_async
from game.advisor.process import AdvisorFailed
from game.advisor.queue import Priority
from game.analysis.selectors import next_to_analyse
from game.core.cleanup import clean_up
from game.leaderboards import reviews as skill
from game.moderation import errors
from game.play import downtime
from game.play import seeds as fair
from game.play.deadlines import settle_due
from game.runtime import addresses
from game.runtime.conflicts import after_conflicts
from game.runtime.threads import for_heartbeat, in_thread, refuse_stalled
from game.runtime.timers import every, start_tasks

#: Seconds between two pieces of idle work. Moves go first, and a backlog is not worth a core.
_PAUSE = 0.1
_RETRY = 60

_tasks: list[asyncio.Task[None]] = []
#: The games on which the advisor has failed, and when to try again.
_failed: dict[str, float] = {}


def start() -> None:
    """Call it on the event loop, any number of times."""
    if not _tasks:
        _tasks.extend(
            start_tasks(
                hub.local.run(),
                every(1, refuse_stalled),
                every(1, addresses.exchange),
                every(1, lambda: for_heartbeat(downtime.beat)),
                every(1, _settle_deadlines),
                every(1, lambda: in_thread(errors.store_count)),
                every(3600, _clean_up),
                every(1, _stock_fair_seeds),
                every(1, _review_games),
            )
        )


async def _settle_deadlines() -> None:
    """It rests after each round for as long as that took, which leaves SQLite's lock to others."""
    while True:
        began = time.monotonic()
        if not await in_thread(settle_due):
            return
        await asyncio.sleep(time.monotonic() - began)


async def _clean_up() -> None:
    while await in_thread(partial(after_conflicts, clean_up)):  # noqa: ASYNC110 - no polling
        await asyncio.sleep(_PAUSE)


async def _stock_fair_seeds() -> None:
    while missing := await in_thread(fair.seeds_missing):
        for stock in missing:
            search = stock.candidates(), stock.beginner
            if seed := await ask_async(Priority.BACKGROUND, jobs.first_won, *search):
                await in_thread(partial(fair.stock_seed, seed=seed, stock=stock))
            await asyncio.sleep(_PAUSE)


async def _review_games() -> None:
    now = time.monotonic()
    resting = [game_id for game_id, until in _failed.items() if until > now]
    while found := await in_thread(partial(next_to_analyse, but=resting)):
        for game_id, transcript in found:
            try:
                findings = await ask_async(Priority.BACKGROUND, jobs.findings, *transcript)
            except AdvisorFailed:
                # It has been logged. One game must neither hold up all others nor be left out.
                _failed[game_id] = time.monotonic() + _RETRY
                return
            await in_thread(partial(skill.add_review, game_id=game_id, findings=findings))
            _failed.pop(game_id, None)
        await asyncio.sleep(_PAUSE)
