"""Django's ASGI handler, changed so that a request passes to its thread once.

Django's own passes between the event loop and that thread for each `process_view` and for the
view, which costs a tenth of a page.
"""

from typing import Any

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.exception import convert_exception_to_response
from django.http import HttpRequest, HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware


class Handler(ASGIHandler):
    def load_middleware(self, is_async: bool = False) -> None:
        super().load_middleware(is_async=False)
        # This one runs only on the event loop, and so is not in the setting `MIDDLEWARE`.
        static_files = ServeStaticMiddleware(sync_to_async(self.get_response))
        self._respond: Any = convert_exception_to_response(static_files)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase = await self._respond(request)
        return response
