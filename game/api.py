"""The HTTP API under `/api/v1/`."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError, ValidationError

from game import refusals
from game.accounts import api as accounts
from game.analysis import api as analysis
from game.clubs import api as clubs
from game.daily import api as daily
from game.leaderboards import api as leaderboards
from game.play import api as games
from game.puzzles import api as puzzles
from game.races import api as races
from game.refusals import Refusal
from game.tournaments import api as tournaments
from game.watching import api as tv
from game.web.api import AUTH, Parser, refused

api = NinjaAPI(
    title=settings.KINGSITE_NAME,
    version="1",
    description="Play, watch and rank Kings in the Corners. Every refusal is an `Error`.",
    urls_namespace="api",
    auth=AUTH,
    parser=Parser(),
    # Without this, Swagger UI would ask a validator on another host for a badge.
    docs=Swagger({"validatorUrl": None}),
)
for module in (
    games,
    accounts,
    analysis,
    daily,
    leaderboards,
    puzzles,
    races,
    tv,
    clubs,
    tournaments,
):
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
