"""Beginning a party's next deal."""

from collections.abc import Callable
from datetime import datetime

from django.db.models import Q
from django.utils import timezone

from game.advisor import jobs
from game.advisor.asking import ask
from game.advisor.queue import Priority
from game.core.locks import lock_games, lock_players, locking
from game.core.viewers import Viewer
from game.engine import Position, Rules
from game.engine.players import Strength
from game.features import MODES
from game.models import Game, Party, Seat, Stage, notation
from game.parties import open_table, referee
from game.parties.selectors import get_party, of_their_owners
from game.parties.storing import lock_party, save
from game.parties.tallies import Tally, read_tallies, write_tallies
from game.play.actions import resign_for_player
from game.play.seeds import take_contest_seed
from game.play.starting import new_game
from game.runtime.isolation import isolated

_BEFORE_A_DEAL = (Stage.WAITING, Stage.BREAK)


def deal_all_due(now: datetime) -> None:
    """Ends the breaks and the countdowns that have run out."""

    def is_due(party: Party) -> bool:
        return party.due_at is not None and party.due_at <= now and not party.paused

    due = Party.objects.filter(due_at__lte=now, stage__in=_BEFORE_A_DEAL, paused=False)
    for party_id in due.values_list("id", flat=True):
        with isolated(f"party {party_id}"):
            with locking():
                if is_due(party := lock_party(party_id)) and open_table.is_deserted(party):
                    open_table.put_to_sleep(party)
                    save(party)
            deal_next(party_id, only_if=is_due)


def deal_next(party_id: str, *, only_if: Callable[[Party], bool]) -> None:
    """It may wait for the advisor, so call it outside a transaction."""
    party = get_party(party_id)
    if party.stage not in _BEFORE_A_DEAL or not only_if(party):
        return
    seed = take_contest_seed()
    plans = {
        level.value: notation.write_moves(
            ask(Priority.PLAY, jobs.line_of, seed, level, Rules.LIVES)
        )
        for level in (Strength if party.open_table else ())
    }
    with locking():
        party = lock_party(party_id)
        if party.stage in _BEFORE_A_DEAL and only_if(party):
            _deal(party, seed, plans)
            save(party)


def _deal(party: Party, seed: str, plans: dict[int, str]) -> None:
    if party.open_table:
        open_table.free_seats_of_bots(party)
    lock_players(party.seats.values_list("player", flat=True))
    now, party.paused = timezone.now(), False
    if not (seats := _free_to_play(party, now)):
        referee.finish(party, now)
        return
    party.seeds.append(seed)
    start, tallies, games = Position.deal(seed, Rules.LIVES), read_tallies(party), []
    for seat in seats:
        owner = Viewer(seat.player_id, "" if seat.player_id else seat.guest)
        seat.game = game = new_game(
            viewer=owner, mode=MODES["party"], seed=seed, party=party, rules=Rules.LIVES.value
        )
        game.bot, game.started_at = seat.bot, now
        seat.plan = plans.get(seat.advisor or 0, "")
        games.append(game)
        # Whoever was away when the last party ended is still not waited for.
        first = Tally(missed_running=0 if seat.awaited else referee.MOST_MISSES)
        tallies.setdefault(seat.id, first).begin(len(party.seeds), start)
    Game.objects.bulk_create(games)
    party.seats.update(game=None)
    Seat.objects.bulk_update(seats, ["game", "plan"])
    write_tallies(party, tallies)
    party.turn, party.last_turn, party.review, party.to_review = 0, None, None, False
    referee.begin_turn(party, start, seats, timezone.now())


def _free_to_play(party: Party, now: datetime) -> list[Seat]:
    """Nobody has two open party games. A party by code goes before the open table."""
    seats = list(party.seats.filter(gone=""))
    busy = set()
    for game in lock_games(of_their_owners(seats) & Q(kind="party", outcome="")):
        if party.open_table:
            busy.add(Viewer(game.player_id, game.guest).key)
        else:
            resign_for_player(game=game, now=now)
    party.seats.filter(pk__in=[seat.pk for seat in seats if seat.key in busy]).delete()
    return [seat for seat in seats if seat.key not in busy]
