"""What the worker does while nobody needs it: it finds fair deals, and games' accuracy."""

import asyncio
import contextlib
from functools import partial

from game import worker
from game.hub.threads import in_thread
from game.selectors.analysis import next_to_analyse
from game.services import analysis, fair
from game.worker import Lane, jobs

#: Seconds between two jobs. A backlog is not worth a whole core.
_PAUSE = 0.1


async def stock_fair_seeds() -> None:
    for _ in range(await in_thread(fair.seeds_missing)):
        search = worker.local.ask(Lane.CHORE, jobs.first_fair, fair.candidates())
        if seed := await asyncio.wrap_future(search):
            await in_thread(partial(fair.stock_seed, seed=seed))
        await asyncio.sleep(_PAUSE)


async def analyse_games() -> None:
    while found := await in_thread(next_to_analyse):
        game_id, record = found
        accuracy = None
        # The failure has been logged, and one game must not hold up all others.
        with contextlib.suppress(worker.WorkerFailed):
            job = worker.local.ask(Lane.CHORE, jobs.analysis, *record)
            accuracy = (await asyncio.wrap_future(job)).accuracy
        await in_thread(partial(analysis.store_accuracy, game_id=game_id, accuracy=accuracy))
        await asyncio.sleep(_PAUSE)
