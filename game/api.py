"""The HTTP API under `/api/v1/`."""

from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import OpenAPISchema
from ninja.operation import Operation

from game import features, refusals
from game.core.schemas import MAX_MESSAGE_SIZE
from game.refusals import Refusal
from game.web.api import Parser, auth, refused


class _API(NinjaAPI):
    _schema: OpenAPISchema | None = None

    def get_openapi_operation_id(self, operation: Operation) -> str:
        """Without the module, so that moving a route's code renames nothing in a client."""
        return operation.view_func.__name__

    def get_openapi_schema(self, **paths: Any) -> OpenAPISchema:
        """Built once, as that takes a quarter of a second and anyone can ask for it."""
        self._schema = self._schema or super().get_openapi_schema(**paths)
        return self._schema


api = _API(
    title=settings.KINGSITE_NAME,
    version="1",
    description="Play, watch and rank Kings in the Corners. Every refusal is an `Error`.",
    urls_namespace="api",
    auth=auth(max_size=MAX_MESSAGE_SIZE),
    parser=Parser(),
    # Without this, Swagger UI would ask a validator on another host for a badge.
    docs=Swagger({"validatorUrl": None}),
)
for module in features.modules("api"):
    api.add_router("", module.router)


@api.exception_handler(Refusal)
def _refusal(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return refused(refusal)


@api.exception_handler(ValidationError)
def _invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return refused(refusals.malformed(error.errors))


@api.exception_handler(HttpError)
def _unreadable(request: HttpRequest, error: HttpError) -> HttpResponse:
    # Ninja wraps whatever the parser raises.
    cause = error.__cause__
    return refused(cause if isinstance(cause, Refusal) else refusals.not_json())


@api.exception_handler(Http404)
def _missing(request: HttpRequest, error: Exception | None = None) -> HttpResponse:
    return refused(refusals.no_such_address())


nowhere = csrf_exempt(_missing)
