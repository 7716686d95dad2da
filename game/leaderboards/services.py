"""Keeping the leaderboards up to date. Each result is added when it is written."""

from collections.abc import Iterable

from django.db import transaction

from game.leaderboards.selectors import periods_of
from game.models import Entry, Game, Player, Standing
from game.play.visibility import is_result_withheld

_TOTALS = ["games", "wins", "points", "fastest_ms", "by_wins", "by_average"]


def add_result(*, game: Game) -> None:
    """Puts a result on its leaderboards, if it belongs there. Call it in a transaction."""
    if not game.ranked or game.player is None or is_result_withheld(game):
        return
    # Read `barred` again, as `game.player` was loaded before the result was written.
    if Player.objects.filter(pk=game.player.pk, barred=True).exists():
        return
    entry = _entry_for(game)
    entry.save(force_insert=True)
    # A player has one ranked game of each kind at a time, so nobody else is writing these rows.
    known = Standing.objects.filter(
        player=game.player, kind=game.kind, period__in=periods_of(entry.finished_at).values()
    )
    standings = _added_up([entry], known)
    for standing in standings:
        standing.pk = None
    Standing.objects.bulk_create(
        standings,
        update_conflicts=True,
        unique_fields=["player", "kind", "period", "bots"],
        update_fields=_TOTALS,
    )


def expected_rows(*, player: Player) -> tuple[list[Entry], list[Standing]]:
    """The rows that the leaderboards should hold for `player`, worked out from the games alone."""
    if player.barred:
        return [], []
    games = player.games.filter(ranked=True).exclude(outcome="")
    entries = [_entry_for(game) for game in games if not is_result_withheld(game)]
    return entries, _added_up(entries, [])


@transaction.atomic
def recount_results(*, player: Player) -> None:
    entries, standings = expected_rows(player=player)
    player.entries.all().delete()
    player.standings.all().delete()
    Entry.objects.bulk_create(entries)
    Standing.objects.bulk_create(standings)


def _entry_for(game: Game) -> Entry:
    copied = ("player_id", "kind", "seed", "bot", "score", "lives", "time_ms", "finished_at")
    fields = {name: getattr(game, name) for name in copied}
    return Entry(game=game, day=game.daily_id, moved=game.moved_before_result, **fields)


def _added_up(entries: Iterable[Entry], known: Iterable[Standing]) -> list[Standing]:
    standings = {(row.kind, row.period, row.bots): row for row in known}
    for entry in entries:
        for period in periods_of(entry.finished_at).values():
            for bots in {True, entry.bot}:
                key = (entry.kind, period, bots)
                if key not in standings:
                    standings[key] = Standing(
                        player_id=entry.player_id, kind=entry.kind, period=period, bots=bots
                    )
                standings[key].add(entry)
    return list(standings.values())
