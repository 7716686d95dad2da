"""How a day went for everyone on its leaderboard, and where the viewer stands among them."""

from collections import Counter

from django.db.models import Count, Q

from game.core.membership import in_club
from game.core.viewers import Viewer
from game.daily.endings import ENDINGS, ending_of
from game.daily.schemas import Day, Distribution, Group, Place
from game.models import Entry


def distribution_for(
    viewer: Viewer, day: Day, *, bots: bool = False, club: str | None = None
) -> Distribution | None:
    """Like others' games, it stays hidden until the viewer has a result or the seed is shown."""
    entries = Entry.objects.filter(in_club(club, viewer), day=day.day)
    if day.rules is None or not (day.result or day.seed):
        return None
    if not bots:
        entries = entries.filter(bot=False)
    own = (
        entries.filter(game=day.game).values_list("order", flat=True).first() if day.game else None
    )
    # One query, so that the groups and the rank agree even while results come in.
    counts = {"all": Count("*")}
    if own is not None:
        counts["better"] = Count("order", filter=Q(order__lt=own))
        counts["worse"] = Count("order", filter=Q(order__gt=own))
    rows = list(entries.values("game__outcome", "lives").annotate(**counts))

    players: Counter[str] = Counter()
    for row in rows:
        players[ending_of(row["game__outcome"], row["lives"])] += row["all"]
    place = None
    if own is not None and day.result:
        place = Place(
            ending=ending_of(day.result.outcome, day.result.lives),
            rank=sum(row["better"] for row in rows) + 1,
            ahead_of=sum(row["worse"] for row in rows),
        )
    groups = [Group(ending=ending, players=players[ending]) for ending in ENDINGS[day.rules]]
    return Distribution(players=players.total(), groups=groups, me=place)
