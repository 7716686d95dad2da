"""Fills a site with results by SQL, because the services would take an hour for a million.

This is the worst case for finding a rank. Everything happened today, and every player is on the
leaderboards of today's daily deal and of deal 42.
"""

from datetime import timedelta
from typing import Any

from django.db import connection, models, transaction
from django.test import Client
from django.utils import timezone

from game.leaderboards.selectors import periods_of
from game.models import Daily, Entry, Game, Player, Review, Skill, Standing

GAMES_EACH = 20


def fill(players: int) -> str:
    """Returns the cookie of `p0`, who is last on every leaderboard."""
    now = timezone.now()
    Daily.objects.all().delete()
    today = Daily.objects.create(day=now.date(), seed="d" * 32, closes_at=now + timedelta(days=2))
    with transaction.atomic():
        _add_players(players)
        _add_games(players, today)
        _add_leaderboards()
        _add_skills()
    with connection.cursor() as cursor:
        is_sqlite = connection.vendor == "sqlite"
        # Each database would do this by itself after a while.
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)" if is_sqlite else "VACUUM ANALYZE")
    browser = Client()
    browser.force_login(Player.objects.get(username="p0"))
    return f"sessionid={browser.cookies['sessionid'].value}"


def _insert(template: models.Model, source: str, **computed: str) -> None:
    """Adds a row for each row of `source`: `computed` columns from SQL, others from `template`."""
    meta = template._meta
    given = [f for f in meta.concrete_fields if f.column not in computed]
    given = [f for f in given if not (f.primary_key or f.generated)]
    values: list[Any] = [
        f.get_db_prep_save(getattr(template, f.attname), connection) for f in given
    ]
    columns = ", ".join(f'"{name}"' for name in [*computed, *(f.column for f in given)])
    selected = ", ".join([*computed.values(), *["%s"] * len(given)])
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {meta.db_table} ({columns}) SELECT {selected} {source}", values
        )


def _numbers(count: int) -> str:
    counting = f"SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM up WHERE n < {count - 1}"
    return f"FROM (WITH RECURSIVE up(n) AS ({counting}) SELECT n FROM up) numbers"


def _add_players(players: int) -> None:
    _insert(
        Player(),
        _numbers(players),
        id="n + 1",
        username="'p' || n",
        name="'p' || n",
        rating="1000 + n / 50",
    )


def _add_games(players: int, today: Daily) -> None:
    now, turn = timezone.now(), f"n / {players}"
    score = f"CASE WHEN n %% {players} = 0 THEN 0 ELSE 1 + n * 2654435761 / 65536 %% 52 END"
    _insert(
        Game(
            played=True,
            ranked=True,
            phase="lost",
            reason="resigned",
            finished_at=now,
            result_version=0,
        ),
        _numbers(players * GAMES_EACH),
        id="'g' || (10000000000 + n)",
        player_id=f"n %% {players} + 1",
        kind=f"CASE {turn} WHEN 0 THEN 'seed' WHEN 1 THEN 'daily' ELSE 'random' END",
        seed=f"CASE {turn} WHEN 0 THEN '42' WHEN 1 THEN '{today.seed}' ELSE 's' || n END",
        daily_id=f"CASE {turn} WHEN 1 THEN (SELECT day FROM game_daily) END",
        shown=f"{turn} <> 1",
        rules=f"CASE {turn} WHEN 1 THEN 'lives' ELSE 'classic' END",
        lives=f"CASE {turn} WHEN 1 THEN n %% 4 END",
        score=score,
        outcome=f"CASE {score} WHEN 52 THEN 'won' ELSE 'lost' END",
        time_ms="30000 + n * 7919 %% 200000",
    )


def _add_leaderboards() -> None:
    copied = ("player_id", "kind", "seed", "bot", "score", "lives", "time_ms", "finished_at")
    _insert(Entry(), "FROM game_game", game_id="id", day="daily_id", **{c: c for c in copied})
    wins, millionths = "SUM(score / 52)", "SUM(score) * 1000000 / COUNT(*)"
    for period in periods_of(timezone.now()).values():
        for bots in (False, True):
            _insert(
                Standing(period=period, bots=bots),
                "FROM game_entry GROUP BY player_id, kind",
                player_id="player_id",
                kind="kind",
                games="COUNT(*)",
                wins=wins,
                points="SUM(score)",
                fastest_ms="MIN(CASE score WHEN 52 THEN time_ms END)",
                by_wins=f"-({wins} * 100000000 + {millionths})",
                by_average=f"CASE WHEN COUNT(*) >= 10 THEN -({millionths}) END",
            )


def _add_skills() -> None:
    _insert(
        Review(counts=True, bot=False, at_stake=2.3, fair=False, stopped=False, hard=0, matched=0),
        "FROM game_game WHERE shown",
        game_id="id",
        player_id="player_id",
        finished_at="finished_at",
        thrown="(52 - score) / 100.0",
    )
    tenths = "(700 + SUM(score) * 5 / COUNT(*))"
    _insert(
        Skill(games=GAMES_EACH, bot=False, suspicious=False),
        "FROM game_entry GROUP BY player_id",
        player_id="player_id",
        value=f"{tenths} / 10.0",
        order=f"-{tenths}",
    )
