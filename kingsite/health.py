"""`/healthz`, for a load balancer or a monitor."""

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.models import Game
from game.runtime import redis
from game.runtime.outages import is_outage


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """503 only without the database: without Redis, play goes on."""
    parts = {"database": _database(), "redis": _redis()}
    if parts["database"] == "away":
        return JsonResponse({"status": "down", **parts}, status=503)
    return JsonResponse({"status": "degraded" if parts["redis"] == "away" else "ok", **parts})


def _database() -> str:
    try:
        Game.objects.exists()
    except Error as error:
        if not is_outage(error):
            raise
        return "away"
    return "ok"


def _redis() -> str:
    if not settings.REDIS_URL:
        return "unused"
    return "ok" if redis.attempt(lambda client: client.ping()) else "away"
