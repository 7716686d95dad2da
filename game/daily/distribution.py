"""How a day went for everyone on its leaderboard, and where the viewer stands among them."""

from functools import partial

from django.conf import settings
from django.core.cache import caches
from django.db.models import QuerySet

from game.core.membership import in_club
from game.core.viewers import Viewer
from game.daily.endings import ENDINGS, Ending, ending_of
from game.daily.schemas import Day, Distribution, Group, Place
from game.engine import Rules
from game.engine.rules import LIVES
from game.models import Entry, Outcome
from game.models.games import TOP_SCORE
from game.models.leaderboards import LIFE, POINT


def distribution_for(
    viewer: Viewer, day: Day, *, bots: bool = False, club: str | None = None
) -> Distribution | None:
    """Like others' games, it stays hidden until the viewer has a result or the seed is shown."""
    entries = Entry.objects.filter(in_club(club, viewer), day=day.day)
    if day.rules is None or not (day.result or day.seed):
        return None
    if not bots:
        entries = entries.filter(bot=False)
    # The place is counted first, so that new results cannot make it exceed the number of players.
    place = _place(entries, day)
    # A new result changes the key, so it shows at once.
    key = f"endings:{day.day}:{bots}:{club}:{entries.count()}"
    count = partial(_players_by_ending, entries, day.rules)
    players = caches["pages"].get_or_set(key, count, settings.KINGSITE_CACHE_SECONDS) or {}
    groups = [Group(ending=ending, players=players[ending]) for ending in ENDINGS[day.rules]]
    return Distribution(players=sum(players.values()), groups=groups, me=place)


def _place(entries: QuerySet[Entry], day: Day) -> Place | None:
    if day.result is None or (own := entries.filter(game=day.game).first()) is None:
        return None
    return Place(
        ending=ending_of(day.result.outcome, day.result.lives),
        rank=entries.filter(order__lt=own.order).count() + 1,
        ahead_of=entries.filter(order__gt=own.order).count(),
    )


def _players_by_ending(entries: QuerySet[Entry], rules: Rules) -> dict[Ending, int]:
    """It counts by `order`, because that reads only an index."""
    others = entries.filter(order__gte=POINT)
    if rules is Rules.CLASSIC:
        wins, loss = {Ending.WON: entries.filter(order__lt=POINT).count()}, Ending.LOST
        may_have_lost = others
    else:
        wins, loss = {}, Ending.OUT
        for lost in range(LIVES + 1):
            group = entries.filter(order__gte=lost * LIFE, order__lt=(lost + 1) * LIFE)
            wins[ending_of(Outcome.WON, LIVES - lost)] = group.count()
        no_life_left = [missing * POINT + LIVES * LIFE for missing in range(1, TOP_SCORE + 1)]
        may_have_lost = entries.filter(order__in=no_life_left)
    # Only the game knows whether the rules ended it or its player did.
    losses = may_have_lost.filter(game__outcome=Outcome.LOST).count()
    return wins | {loss: losses, Ending.STOPPED: others.count() - losses}
