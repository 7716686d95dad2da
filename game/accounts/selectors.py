"""An account's notices."""

from django.db.models import QuerySet
from django.utils import timezone

from game.core.viewers import Viewer
from game.models import Notice

_MOST_LISTED = 50


def unseen(viewer: Viewer) -> int:
    return _due(viewer.player_id).filter(seen__in=[False]).count() if viewer.player_id else 0


def latest(player_id: int) -> list[Notice]:
    notices = _due(player_id).select_related("club", "tournament", "game")
    return list(notices.order_by("-at")[:_MOST_LISTED])


def _due(player_id: int) -> QuerySet[Notice]:
    return Notice.objects.filter(player=player_id, at__lte=timezone.now())
