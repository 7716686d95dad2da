"""A consumer as the Channels tutorial would have it: one group, on the Redis layer."""

import os
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.http import HttpResponse
from django.urls import path

# With redis-py's default timeout and pool size, this layer would lose sockets.
_host = {"address": os.environ["REDIS_URL"], "socket_timeout": None, "max_connections": 2000}
settings.configure(
    ALLOWED_HOSTS=["localhost"],
    ROOT_URLCONF=__name__,
    CHANNEL_LAYERS={
        "default": {
            "BACKEND": "channels_redis.core.RedisChannelLayer",
            "CONFIG": {"hosts": [_host], "capacity": 5000},
        }
    },
)
urlpatterns = [path("healthz", lambda request: HttpResponse())]


class Relay(AsyncWebsocketConsumer):
    groups = ["game"]

    async def connect(self) -> None:
        await self.accept()
        await self.send("hello")

    async def receive(self, text_data: str) -> None:
        await self.channel_layer.group_send("game", {"type": "state", "text": text_data})

    async def state(self, event: dict[str, Any]) -> None:
        await self.send(event["text"])


application = ProtocolTypeRouter({"http": get_asgi_application(), "websocket": Relay.as_asgi()})
