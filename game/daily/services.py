"""A day's deal. Its first player deals it and the timer closes it, so it needs no scheduler."""

from datetime import date, datetime
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.core.days import GRACE, end_of, today
from game.core.locks import lock_owner, locking
from game.core.viewers import Viewer
from game.daily.selectors import own_daily_game, warm_up_seed
from game.models import Daily
from game.models.revisions import revise
from game.modes import Mode
from game.play.seeds import take_fair_seed
from game.play.starting import Started, Wish, deal_game, reuse_or_deal
from game.refusals import Code, Refusal


def start_daily(viewer: Viewer, mode: Mode, wish: Wish) -> Started:
    if viewer.player_id is None:
        message = _("The daily deal has one try per account. Log in or sign up to play it.")
        raise Refusal(Code.FORBIDDEN, message)
    daily = deal_of(day=today())
    with locking():
        lock_owner(viewer)
        if game := own_daily_game(viewer, daily.day):
            return game, False
        if daily.closes_at <= timezone.now() or daily.shown:
            # The site's clock or its time zone has been changed.
            raise Refusal(Code.FORBIDDEN, _("This daily deal is closed."))
        contest: dict[str, Any] = {"daily": daily, "closes_at": daily.closes_at}
        return deal_game(viewer=viewer, mode=mode, seed=daily.seed, **contest), True


def start_warm_up(viewer: Viewer, mode: Mode, wish: Wish) -> Started:
    return reuse_or_deal(
        viewer=viewer, mode=mode, seed=lambda: warm_up_seed(viewer) or take_fair_seed()
    )


def deal_of(*, day: date) -> Daily:
    """Of two first visitors, the primary key lets one store a seed, and the other reads it."""
    if daily := Daily.objects.filter(day=day).first():
        return daily
    # Taken beforehand: a search for a seed must not hold a transaction open.
    fields = {"seed": take_fair_seed(), "closes_at": end_of(day) + GRACE}
    return Daily.objects.get_or_create(day=day, defaults=fields)[0]


def close_days(*, now: datetime) -> None:
    """Shows the seed of each day that is over, once its unfinished games have been resigned."""
    for daily in Daily.objects.filter(shown=False, closes_at__lte=now):
        with transaction.atomic():
            if daily.games.filter(outcome="").exists():
                continue
            if Daily.objects.filter(day=daily.day, shown=False).update(shown=True):
                revise(daily.games.all(), shown=True)
