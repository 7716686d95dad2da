"""Finds the turn that decided a deal, so that the room can talk about it."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

from game.advisor import jobs
from game.advisor.asking import ask_async
from game.advisor.process import AdvisorFailed
from game.advisor.queue import Busy, Priority
from game.core.locks import locking
from game.engine.turns import Decision, deciding_turn
from game.models import Party, notation
from game.parties.schemas import DecidingTurn, Review
from game.parties.storing import lock_party, save
from game.parties.tallies import read_tallies
from game.runtime.threads import in_thread

#: A hint may have to wait for one job.
_GAMES_PER_JOB = 5


class _Deal(NamedTuple):
    party_id: str
    seed: str
    games: tuple[jobs.PlayedInTurns, ...]


async def review_due() -> None:
    with suppress(Busy, AdvisorFailed):
        while deal := await in_thread(_next_deal):
            made: list[Decision] = []
            for start in range(0, len(deal.games), _GAMES_PER_JOB):
                games = deal.games[start : start + _GAMES_PER_JOB]
                made += await ask_async(Priority.STUDY, jobs.decisions_in_turns, deal.seed, games)
            review = Review(decisions=len(made), deciding_turn=await _describe(deciding_turn(made)))
            await in_thread(partial(_store, deal, review))


def _next_deal() -> _Deal | None:
    """The players' own moves count. The bots' count only if they played by themselves."""
    if (party := Party.objects.filter(to_review=True).first()) is None:
        return None
    seats, tallies = party.seats.exclude(game=None), read_tallies(party)
    lines = list(seats.filter(advisor=None).values_list("id", "game__line"))
    games = tuple(
        (notation.read_moves(line), tuple(tallies[seat].missed_turns))
        for seat, line in lines or seats.values_list("id", "game__line")
    )
    return _Deal(party.id, party.seeds[-1], games)


async def _describe(made: list[Decision]) -> DecidingTurn | None:
    if not made:
        return None
    worst = made[0]
    _cells, why = await ask_async(Priority.STUDY, jobs.hint, worst.view)
    return DecidingTurn(
        turn=worst.turn,
        board=worst.view.board,
        card=worst.view.card,
        played=worst.played.move.cells,
        played_chance=round(worst.played.chance, 4),
        advised=worst.best.move.cells,
        advised_chance=round(worst.best.chance, 4),
        why=dict(why),
        slipped=sum(decision.is_slip for decision in made),
        played_by=len(made),
    )


@locking()
def _store(deal: _Deal, review: Review) -> None:
    party = lock_party(deal.party_id)
    if party.to_review and party.seeds[-1] == deal.seed:
        party.review, party.to_review = review.model_dump(mode="json"), False
        save(party)
