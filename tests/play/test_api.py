from datetime import timedelta
from urllib.parse import quote

import pytest
from django.test import Client
from django.utils import timezone

from game.models import Game, Player, Token
from game.runtime import limits
from tests.plays import NO_PLACE, VECTORS, WON
from tests.support.client import play, post

pytestmark = pytest.mark.django_db


def get(client, route, **query):
    return client.get(f"/api/v1/{route}", query)


def logged_in(name="ada"):
    client = Client()
    client.force_login(Player.objects.create_user(name))
    return client


def code_of(response):
    refusal = response.json()
    assert refusal.keys() == {"type", "code", "message"}
    return response.status_code, refusal["code"]


def test_a_new_game_is_201_and_the_same_one_again_200(client):
    first, again = (post(client, "games", {"kind": "seed", "seed": s}) for s in ("42", " #042 "))
    assert (first.status_code, again.status_code, first.json()) == (201, 200, again.json())
    expected = {
        "version": 0,
        "kind": "seed",
        "player": None,
        "phase": "placing",
        "reason": None,
        "board": [None] * 16,
        "stock": 52,
        "removed": [],
        "score": 0,
        "last": None,
        "hint": None,
        "seed": "42",
        "seal": None,
        "elapsed_ms": 0,
        "result": None,
    }
    assert (
        first.json() | expected == first.json() == get(client, f"games/{first.json()['id']}").json()
    )


@pytest.mark.parametrize("body", ["", {}, {"kind": "random"}])
def test_the_default_is_a_sealed_random_deal(client, body):
    state = post(client, "games", body).json()
    assert (state["kind"], state["seed"], len(state["seal"])) == ("random", None, 64)


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ({"kind": "poker"}, "kind"),
        ({"kind": "seed"}, "has 0"),
        ({"kind": "seed", "seed": 42}, "seed"),
        ({"kind": "seed", "seed": "a" * 65}, "has 65"),
        ({"kind": "seed", "seed": "a\0"}, "U+0000"),
        ({"kind": "random", "seed": "1"}, "take a seed"),
        ({"seed": "a" * 5000}, "4 KB"),
        ([1], "JSON object"),
        ("{", "JSON object"),
    ],
)
def test_bad_options_are_malformed_and_start_nothing(client, body, named):
    response = post(client, "games", body)
    assert code_of(response) == (400, "malformed")
    assert named in response.json()["message"]
    assert not Game.objects.exists()


def test_refusals_are_checked_in_their_order(monkeypatch):
    monkeypatch.setattr(limits, "ACTIONS", limits.Limit("actions", per_second=0.001, burst=10))
    ada, bob = logged_in(), logged_in("bob")
    route = f"games/{play(ada, WON, 1)['id']}/actions"
    taken = {"type": "place", "cell": 0, "version": 0}
    assert code_of(post(bob, "games/x/actions", taken | {"cell": 16})) == (400, "malformed")
    assert code_of(post(bob, "games/x/actions", taken)) == (404, "not_found")
    assert code_of(post(bob, route, taken)) == (403, "forbidden")
    assert code_of(post(ada, route, taken)) == (409, "stale")
    assert code_of(post(ada, route, taken | {"version": 1})) == (422, "illegal")
    flood = (post(bob, "games/x/actions", "{") for _ in range(10))
    refused = next(response for response in flood if response.status_code != 400)
    assert (code_of(refused), refused["Retry-After"]) == ((429, "too_fast"), "1")
    assert Game.objects.get().version == 1


@pytest.mark.parametrize("page", ["/rules/", "/stamp/"])
def test_a_session_needs_the_csrf_token_that_any_page_sets(page):
    client = Client(enforce_csrf_checks=True)
    client.force_login(Player.objects.create_user("ada"))
    assert code_of(post(client, "games", {})) == (403, "forbidden")
    token = client.get(page).cookies["csrftoken"].value
    assert post(client, "games", {}, **{"X-CSRFToken": token}).status_code == 201


def test_a_token_needs_no_csrf_token_and_plays_as_a_bot():
    player, client = Player.objects.create_user("ada"), Client(enforce_csrf_checks=True)
    Token.objects.create(player=player, digest=Token.digest_of("secret"))
    state = play(client, NO_PLACE, Authorization="Bearer secret")
    assert (state["player"], state["bot"]) == ("ada", True)
    assert get(client, "leaderboard", kind="seed").json()["rows"] == []
    assert get(client, "leaderboard", kind="seed", bots=1).json()["rows"][0]["player"] == "ada"
    assert code_of(post(client, "games", {}, Authorization="Bearer other")) == (403, "forbidden")
    Player.objects.update(is_active=False)
    assert code_of(post(client, "games", {}, Authorization="Bearer secret")) == (403, "forbidden")


def test_the_list_has_the_games_that_can_go_on_and_moved_lately(client):
    live, quiet = play(logged_in(), WON, 5), play(logged_in("bob"), WON, 5)
    play(logged_in("cat"), NO_PLACE)
    play(logged_in("dan"), WON, 0)
    Game.objects.filter(pk=quiet["id"]).update(moved_at=timezone.now() - timedelta(minutes=6))
    [listed] = get(client, "games").json()["games"]
    assert listed | {"id": live["id"], "player": "ada", "kind": "seed", "score": 1} == listed


def test_anyone_gets_the_replay(client):
    state = play(logged_in(), NO_PLACE)
    states = get(client, f"games/{state['id']}/replay").json()["states"]
    assert [s["version"] for s in states] == list(range(len(NO_PLACE["steps"]) + 1))
    assert states[-1] == state


@pytest.mark.parametrize("vector", VECTORS["deals"], ids=lambda vector: vector["seed"])
def test_a_deal_is_found_by_its_typed_seed(client, vector):
    deal = get(client, "deals/" + quote(f" #{vector['seed']} ")).json()
    assert (deal["seed"], " ".join(deal["cards"])) == (vector["seed"], vector["cards"])


def test_a_result_is_on_its_leaderboards_and_knows_its_rank(client):
    ada, bob = logged_in(), logged_in("bob")
    lost, won = play(ada, NO_PLACE), play(bob, WON)
    leaderboard = get(ada, "deals/001/leaderboard").json()
    assert [(row["rank"], row["game"]) for row in leaderboard["rows"]] == [
        (1, won["id"]),
        (2, lost["id"]),
    ]
    assert leaderboard["me"] == leaderboard["rows"][1]
    assert get(client, "leaderboard", kind="seed", by="fastest", period="day").json()["me"] is None
    assert get(ada, f"games/{lost['id']}/standing").json() == {"rank": 2, "url": "/deals/1/"}
    guests = play(client, NO_PLACE)
    assert get(client, f"games/{guests['id']}/standing").json() == {"rank": None, "url": None}


@pytest.mark.parametrize(
    "query",
    [{"kind": "x"}, {"by": "x"}, {"period": "x"}, {"page": 0}, {"page": 10**30}, {"bots": "x"}],
)
def test_a_bad_leaderboard_query_names_its_field(client, query):
    response = get(client, "leaderboard", **query)
    assert code_of(response) == (400, "malformed")
    assert f"“{next(iter(query))}”" in response.json()["message"]


@pytest.mark.parametrize("route", ["games/aaaaaaaaaaaa", "games/%00/replay", "nothing"])
def test_what_does_not_exist_is_not_found(client, route):
    assert code_of(get(client, route)) == (404, "not_found")


def test_the_openapi_page_describes_the_routes_with_files_of_our_own(client):
    assert "/api/v1/games/{game_id}/actions" in get(client, "openapi.json").json()["paths"]
    assert 'src="/static/ninja/swagger-ui-bundle.js"' in get(client, "docs").text
