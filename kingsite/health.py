"""`/healthz`, for a load balancer or a monitor."""

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from redis import Redis
from redis.exceptions import NoPermissionError

from game.models import Game
from game.runtime import redis
from game.runtime.outages import is_outage


@require_safe
@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Answers 503 only if the database is away, because play goes on without Redis."""
    parts = {"database": _database(), "redis": _redis()}
    if parts["database"] == "away":
        return JsonResponse({"status": "down", **parts}, status=503)
    is_whole = parts["redis"] in ("ok", "unused")
    return JsonResponse({"status": "ok" if is_whole else "degraded", **parts})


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
    return redis.attempt(_publishes) or "away"


def _publishes(client: Redis) -> str:
    try:
        client.publish(redis.key("health"), "")
    except NoPermissionError:
        return "forbidden"
    return "ok"
