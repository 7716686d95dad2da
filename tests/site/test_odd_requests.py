"""No page answers anything with a server error."""

import re

import pytest
from django.contrib.auth.hashers import make_password
from django.test import Client
from django.urls import URLResolver, get_resolver

from game.models import Player
from game.parties.hosting import host_party
from game.parties.schemas import NewParty
from tests.plays import NO_PLACE
from tests.support.games import account, play
from tests.support.races import waiting

METHODS = ["GET", "HEAD", "POST", "PUT", "BREW"]
#: NUL, too large a number, a digit that is no number, broken text, and the last day there is.
ODD = ["a%00b", "9" * 30, "%C2%B2", "%ff%0D%0A", "9999-12-31"]
FIELDS = [
    *("q", "page", "day", "month", "kind", "by", "period", "bots", "seed", "next", "language"),
    *("version", "login", "username", "password", "password1", "password2", "oldpassword"),
    *("label", "name", "token", "game", "race", "action", "outcome"),
    *("code", "club", "rows", "address", "turn"),
]


def routes(patterns=None, prefix="/"):
    for entry in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(entry.pattern).lstrip("^")
        if isinstance(entry, URLResolver):
            yield from routes(entry.url_patterns, route)
        elif "(" not in route:
            yield route


def requests(route, real, odd_values):
    def filled(value):
        return re.sub(r"<(?:\w+:)?(\w+)>", lambda found: value or real.get(found[1], "1"), route)

    path = filled(None)
    yield from ((method, path, "") for method in METHODS)
    for odd in odd_values:
        form = "&".join(f"{field}={odd}" for field in FIELDS)
        yield from [("GET", f"{path}?{form}", ""), ("POST", path, form)]
        if "<" in route:
            yield from [("GET", filled(odd), ""), ("POST", filled(odd), "")]


@pytest.mark.parametrize(
    ("who", "odd_values"), [("stranger", ODD[:1]), ("player", ODD), ("admin", ODD[:1])]
)
@pytest.mark.django_db(transaction=True)
def test_odd_methods_paths_and_fields_are_no_server_error(client, settings, who, odd_values):
    settings.KINGSITE_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS = False
    ada, is_admin = account(), who == "admin"
    real = {"game_id": play(ada, NO_PLACE).id, "race_id": waiting(ada).id, "name": "ada"}
    party = host_party(viewer=ada, options=NewParty())
    real |= {"party_id": party.id, "code": party.code}
    real["object_id"] = str(account("bob").player_id)
    Player.objects.update(is_staff=is_admin, is_superuser=is_admin)
    # Without a password, any form would be enough to delete the account.
    Player.objects.update(password=make_password("twelve faces"))
    client.raise_request_exception = False
    tried = [route for route in routes() if route.startswith("/admin/") == is_admin]
    assert len(tried) > 5
    failures = {}
    for route in tried:
        if who != "stranger":
            client.force_login(Player.objects.get(pk=ada.player_id))
        for method, path, form in requests(route, real, odd_values):
            response = client.generic(method, path, form, "application/x-www-form-urlencoded")
            if response.status_code >= 500:
                failures[route] = f"{method} {path:.60} {form:.20} {response.exc_info!r:.200}"
    assert not failures, "\n".join(failures.values())


@pytest.mark.django_db
def test_a_multipart_body_is_refused_as_not_json():
    client = Client(enforce_csrf_checks=True)
    token = client.get("/accounts/login/").cookies["csrftoken"].value
    answer = client.post("/api/v1/games", {"kind": "random"}, headers={"X-CSRFToken": token})
    assert (answer.status_code, answer.json()["code"]) == (400, "malformed")
