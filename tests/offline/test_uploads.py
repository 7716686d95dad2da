"""A game that the server has never seen, and what an upload may not do."""

from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from game.accounts.services import make_token
from game.core.hooks import faults
from game.engine import Rules
from game.models import Answer, Entry, Game, Player, Review, Skill, Standing
from game.offline.owners import owner_key
from game.offline.records import record_of
from game.runtime import limits
from tests.support.client import sign_up
from tests.support.games import account, review_all, send, settle, start
from tests.support.prepare import gentle_seeds
from tests.support.reading import client_of, figures_on, story_of
from tests.support.uploads import (
    DAY_MS,
    SEED,
    WIN,
    post_games,
    record,
    steps_of,
    upload,
    winning_line,
)

pytestmark = pytest.mark.django_db


def is_about(time, expected):
    return abs(time - expected) < timedelta(minutes=1)


@pytest.mark.parametrize("rules", Rules)
def test_a_win_is_in_the_history_on_the_day_that_it_was_played(rules):
    browser, seed = client_of(account()), gentle_seeds(rules)[0]
    line = winning_line(seed, rules)
    steps = line[0], "undo", ("hint", line[0].cells), *line
    upload(browser, record(WIN[0], "resign", age_ms=DAY_MS))
    sent = record(*steps, seed=seed, rules=rules, age_ms=3 * DAY_MS)
    receipt = upload(browser, sent)
    assert (receipt["id"], receipt["note"], receipt["refusal"]) == (sent["id"], None, None)
    assert steps_of(receipt["stored"])[2:] == steps_of(sent)[2:]
    assert 0 <= receipt["stored"]["age_ms"] - sent["age_ms"] < 60_000

    state = Client().get(f"/api/v1/games/{sent['id']}").json()
    assert (state["kind"], state["rules"], state["player"]) == ("relaxed", rules, "ada")
    assert (state["result"]["outcome"], state["bot"]) == ("won", False)
    assert state["result"]["time_ms"] == 1000 * (len(steps) - 1)
    profile = browser.get("/players/ada/")
    yesterdays, won = story_of(profile)["history"]
    assert (yesterdays.outcome, won.id) == ("resigned", sent["id"])
    assert figures_on(profile)["Relaxed win"] == "1"
    assert is_about(won.at, timezone.now() - timedelta(days=3) + timedelta(seconds=len(steps)))
    assert list(faults()) == []


def test_an_old_game_gives_up_no_other_and_has_its_whole_time_left():
    ada = account()
    running = start(ada, kind="relaxed")
    send(ada, running, running.position.legal_moves[0])
    post_games(client_of(ada), record(*WIN[:3], age_ms=40 * DAY_MS), record(age_ms=40 * DAY_MS))
    settle()
    assert [game.outcome for game in Game.objects.all()] == ["", "", ""]
    for game in Game.objects.all():
        assert is_about(game.deadline, timezone.now() + timedelta(days=30))


def test_a_new_game_asks_for_each_open_one_and_then_comes_only_once(client):
    first, second = record(WIN[0]), record(*WIN[:2])
    post_games(client, first, second)
    form = {"kind": "relaxed", "give_up": [first["id"]]}
    assert client.post("/games/", form, follow=True).context["game"].id == second["id"]
    form["give_up"].append(second["id"])
    assert client.post("/games/", form).url == client.post("/games/", form).url
    assert sorted(Game.objects.values_list("outcome", flat=True)) == ["", "resigned", "resigned"]


@pytest.mark.parametrize(
    ("began", "ages"),
    [(5000, [1000, 4000, 9000]), (-DAY_MS, [-2 * DAY_MS, 0, 50]), (10**30, [10**25, 0, -(10**30)])],
)
def test_whatever_the_devices_clock_did_times_run_forward_and_are_past(client, began, ages):
    sent = record(*WIN[:3], age_ms=began)
    for action, age in zip(sent["actions"], ages, strict=True):
        action[2] = age
    assert upload(client, sent)["refusal"] is None
    game = Game.objects.get()
    actions = game.actions.order_by("version")
    times = [game.created_at, *actions.values_list("at", flat=True), timezone.now()]
    assert (len(times), times) == (5, sorted(times))
    assert list(faults()) == []


def test_a_game_takes_as_many_queries_however_long_it_is():
    browser, counts = client_of(account()), set()
    for steps in ([WIN[0], "resign"], WIN):
        with CaptureQueriesContext(connection) as queries:
            upload(browser, record(*steps))
        counts.add(len(queries))
    assert len(counts) == 1


def test_a_stranger_becomes_one_guest_whose_games_join_their_account(client):
    games = record(*WIN), record(WIN[0])
    post_games(client, *games)
    assert Session.objects.count() == len(set(Game.objects.values_list("guest"))) == 1
    sign_up(client, "ada")
    receipts = post_games(client, *games).json()["games"]
    assert [each["stored"]["id"] for each in receipts] == [each["id"] for each in games]
    assert Player.objects.get().games.count() == Game.objects.count() == 2


def test_one_accounts_games_are_never_stored_as_anothers():
    ada, bob = account(), account("bob")
    player = Player.objects.get(pk=ada.player_id)
    key = owner_key(player)
    for browser in (client_of(bob), Client()):
        answer = post_games(browser, record(*WIN), owner=key)
        assert (answer.status_code, "another account" in answer.text) == (403, True)
    assert not Game.objects.exists()
    assert upload(client_of(ada), record(*WIN), owner=key)["stored"]
    # After a restore, a later account can have the same id.
    assert owner_key(Player(pk=player.pk, username="ada")) != key


def test_a_token_marks_the_game_as_a_bots():
    account()
    token = make_token(player=Player.objects.get())
    upload(Client(), record(*WIN), headers={"Authorization": f"Bearer {token}"})
    assert (Game.objects.get().bot, Game.objects.get().player.name) == (True, "ada")


def test_a_private_site_takes_games_only_from_its_accounts(settings):
    settings.KINGSITE_PRIVATE = True
    assert post_games(Client(), record(*WIN)).status_code == 403
    assert Game.objects.count() == Session.objects.count() == 0
    assert upload(client_of(account()), record(*WIN))["stored"]


def test_an_upload_needs_the_csrf_token():
    client = Client(enforce_csrf_checks=True)
    client.force_login(Player.objects.create_user("ada"))
    assert "csrftoken" in post_games(client, record(*WIN)).json()["message"]


def test_an_upload_reaches_no_leaderboard_skill_or_challenge():
    ada, bob = account(), account("bob")
    challenge = start(ada, SEED)
    send(ada, challenge, WIN[0], "resign")
    review_all()
    counted = Entry, Standing, Review, Skill
    before = [list(model.objects.values()) for model in counted]

    browser, won, begun = client_of(bob), record(*WIN), record(WIN[0])
    post_games(browser, won, begun)
    review_all()
    assert [list(model.objects.values()) for model in counted] == before
    assert browser.get(f"/deals/{SEED}/").context["resume"] is None
    assert Client().get("/api/v1/games").json()["games"] == []
    assert story_of(Client().get("/players/bob/"))["history"] == []
    for route in ("analysis", "solution"):
        assert browser.get(f"/api/v1/games/{begun['id']}/{route}").status_code == 403
    assert browser.get(f"/challenges/{begun['id']}/").status_code == 403

    assert browser.post(f"/challenges/{challenge.id}/accept/").status_code == 302
    assert (Answer.objects.get().game.kind, Answer.objects.get().game.version) == ("challenge", 0)


def test_an_upload_on_a_sealed_deal_opens_no_game_on_it():
    ada, bob = account(), account("bob")
    daily = start(ada, kind="daily")
    browser = client_of(bob)
    assert upload(browser, record("resign", seed=daily.seed))["stored"]
    assert browser.get(f"/api/v1/games/{daily.id}").status_code == 403
    with pytest.raises(ValueError, match="sealed"):
        record_of(daily)


def test_a_seed_is_cleaned_like_a_typed_one_or_refused_with_its_cause(client):
    games = post_games(client, record(seed=" #042"), record(seed="a\0"), record(seed="a" * 65))
    cleaned, odd, long = games.json()["games"]
    assert cleaned["stored"]["seed"] == "42"
    assert (odd["stored"], long["stored"]) == (None, None)
    assert "64" in long["refusal"]["message"]


@pytest.mark.parametrize(
    ("steps", "number", "why"),
    [
        (["undo"], 1, "There is no move to undo."),
        ([WIN[0], ("remove", WIN[0].cells)], 2, "Place the card first."),
        ([WIN[0], ("hint", WIN[0].cells)], 2, "A hint must name the cells of a legal move."),
        (["hint"], 1, "A hint must name"),
        (["place"], 1, "A placement has one cell"),
        ([("place", [5, 6])], 1, "A placement has one cell"),
        ([("remove", [5, 5])], 1, "A placement has one cell"),
        (["resign", "resign"], 2, "This game is over."),
        ([*WIN, "undo"], len(WIN) + 1, "This game is over."),
        ([*WIN, "hint"], len(WIN) + 1, "This game is over."),
        ([WIN[0], "undo"] * 1000 + [WIN[0]], 2001, "A game can have 2,000 actions at most."),
    ],
)
def test_an_illegal_game_is_refused_with_its_cause_and_holds_up_no_other(
    client, steps, number, why
):
    good = record(WIN[0])
    refused, taken = post_games(client, record(*steps), good).json()["games"]
    assert (refused["stored"], refused["refusal"]["code"]) == (None, "illegal")
    assert f"Action {number} of this game is not possible. {why}" in refused["refusal"]["message"]
    assert taken["stored"]["id"] == Game.objects.get().id == good["id"]


@pytest.mark.parametrize(
    ("games", "named"),
    [
        ([], "1 to 20 games"),
        ([record()] * 21, "1 to 20 games"),
        ([None], "“games”"),
        ([record(game_id="short")], "12 letters or digits"),
        ([record(game_id="a" * 11 + "\0")], "12 letters or digits"),
        ([record(game_id="a" * 12 + "\n")], "12 letters or digits"),
        ([record(rules="hard")], "classic, easy, lives"),
        ([record() | {"age_ms": "old"}], "“age_ms”"),
        ([record(("place", [16]))], "cells from 0 to 15"),
        ([record(("remove", [1, 2, 3]))], "up to two cells"),
        ([record("jump")], "place, remove, undo, resign, hint"),
        ([record() | {"actions": [["undo"]]}], "[type, cells, age_ms]"),
        ([record(*WIN * 40)], "64 KB"),
    ],
)
def test_a_malformed_upload_is_refused_whole_with_its_cause(client, games, named):
    answer = post_games(client, *games)
    assert (answer.status_code, answer.json()["code"]) == (400, "malformed")
    assert named in answer.json()["message"]
    assert Game.objects.count() == Session.objects.count() == 0


def codes(answer):
    return [each["refusal"] and each["refusal"]["code"] for each in answer.json()["games"]]


def test_sixty_wins_pass_at_once_under_the_usual_limits(client, settings):
    assert settings.KINGSITE_RATE_LIMITS
    for _request in range(3):
        games = [record(*[WIN[0], "undo"] * 15, *WIN) for _ in range(20)]
        assert codes(post_games(client, *games)) == [None] * 20


def test_long_games_use_up_more_of_the_limit_even_if_they_are_only_read(monkeypatch):
    monkeypatch.setattr(limits, "UPLOADS", limits.Limit("few", per_second=0.001, burst=11))
    browser, long = client_of(account()), record(*[WIN[0], "undo"] * 200)
    games = long, record(game_id=long["id"]), long, record(), record()
    assert codes(post_games(browser, *games)) == [None, None, "too_fast", None, "too_fast"]
    assert upload(client_of(account("bob")), long)["stored"]


@pytest.mark.parametrize("name", ["NEW_GAMES", "NEW_GAMES_PER_ADDRESS"])
def test_only_games_that_are_created_count_as_new(monkeypatch, name):
    monkeypatch.setattr(limits, name, limits.Limit("few", per_second=0.001, burst=2))
    first = record()
    games = first, record(), record(), record(WIN[0], game_id=first["id"])
    assert codes(post_games(client_of(account()), *games)) == [None, None, "too_fast", None]
    assert Game.objects.count() == 2


def test_an_upload_is_no_way_round_the_limit_on_new_guests(monkeypatch):
    monkeypatch.setattr(limits, "NEW_GUESTS", limits.Limit("few", per_second=0.001, burst=2))
    assert [post_games(Client(), record()).status_code for _ in range(3)] == [200, 200, 429]
