from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from game.core.days import today
from game.core.hooks import faults
from game.engine import Position, Rules, coach
from game.engine.players import is_gentle
from game.engine.solver import is_winnable, solve
from game.features import MODES
from game.models import Daily, Entry, Game
from game.play import seeds as fair
from game.play.deadlines import settle_due
from game.play.selectors import listed_now
from game.play.starting import deal_game
from game.refusals import Refusal
from tests.plays import careless_loss
from tests.support.games import account, send, start
from tests.support.prepare import gentle_seeds
from tests.support.reading import client_of, post, story_of

pytestmark = pytest.mark.django_db


def stuck(viewer, rules=Rules.EASY):
    """Careless play wins some relaxed deals, but not this one."""
    fair.stock_seed(seed=gentle_seeds(rules)[0], stock=fair.FOR_BEGINNERS[rules])
    game = start(viewer, kind="relaxed", rules=rules)
    return game, send(viewer, game, *careless_loss(game.position))


@pytest.mark.parametrize("rules", Rules)
def test_a_loss_is_taken_back_and_the_win_after_it_counts_apart(rules):
    ada = account()
    game, state = stuck(ada, rules)
    assert (state.phase, state.result, state.undo) == ("lost", None, "free")
    assert (state.seed, state.seal) == (game.seed, None)
    way = client_of(ada).get(f"/api/v1/games/{game.id}/way-back").json()
    assert Client().get(f"/api/v1/games/{game.id}/way-back").status_code == 403
    assert send(ada, game, *["undo"] * way["undos"], "hint").hint_why["code"] != "hopeless"
    assert is_winnable(game.position)
    assert not listed_now().exists()
    state = send(ada, game, *solve(game.position))
    assert (state.result.outcome, state.ranked, state.rules) == ("won", False, rules)
    assert not Entry.objects.exists()
    profile = story_of(Client().get("/players/ada/"))
    assert [(str(it.value), it.label) for it in profile["figures"]] == [("1", "Relaxed win")]
    assert (profile["record"].games, profile["history"]) == (0, [])
    assert list(faults()) == []

    api = f"/api/v1/games/{game.id}"
    assert Client().get(f"{api}/replay").json()["states"][-1]["phase"] == "won"
    assert Client().get(f"{api}/solution").json()["steps"][-1]["phase"] == "won"
    assert Client().get(f"{api}/analysis").status_code == (403 if rules == "easy" else 200)
    practice = post(Client(), f"games/{game.id}/practice", version=0)
    assert practice.status_code == (403 if rules == "easy" else 201)


@pytest.mark.parametrize("rules", Rules)
def test_even_with_an_empty_stock_a_deal_is_one_that_a_beginner_wins(rules):
    assert is_gentle(start(account(), kind="relaxed", rules=rules).seed, rules)


@pytest.mark.parametrize("ending", ["given up", "replaced", "expired"])
def test_a_loss_that_stays_is_written_as_one(ending):
    ada = account()
    game, _ = stuck(ada)
    assert game.deadline - game.moved_at == timedelta(days=30)
    if ending == "given up":
        send(ada, game, "resign")
    elif ending == "replaced":
        browser, form = client_of(ada), {"kind": "relaxed", "rules": "easy"}
        assert "You can still save it" in browser.post("/games/", form, follow=True).text
        assert Game.objects.get().outcome == ""
        browser.post("/games/", form | {"give_up": game.id})
    else:
        Game.objects.update(deadline=timezone.now())
        settle_due()
    game.refresh_from_db()
    assert (game.outcome, game.score, game.shown) == ("lost", game.position.score, True)
    assert list(faults()) == []
    with pytest.raises(Refusal, match="This game is over"):
        send(ada, game, "resign")


def test_the_rules_are_classic_unless_a_relaxed_game_asks_for_others(client):
    assert post(client, "games").json()["rules"] == "classic"
    classic = post(client, "games", kind="relaxed").json()
    easy = post(client, "games", kind="relaxed", rules="easy").json()
    assert (classic["rules"], easy["rules"], easy["risk"]) == ("classic", "easy", None)
    assert post(client, "games", kind="relaxed", rules="easy").json()["id"] == easy["id"]
    for options in ({"kind": "fair", "rules": "easy"}, {"rules": "easy"}, {"rules": "hard"}):
        refusal = post(client, "games", **options).json()
        assert (refusal["code"], "rules" in refusal["message"]) == ("malformed", True)


def test_the_question_before_giving_up_keeps_the_rules_that_were_asked_for():
    ada = account()
    game = start(ada, kind="relaxed")
    send(ada, game, game.position.legal_moves[0])
    page = client_of(ada).post("/games/", {"kind": "relaxed", "rules": "easy"}, follow=True)
    assert ("rules", "easy") in page.context["fields"]


def test_the_home_page_offers_an_easy_game_first_and_then_what_was_played_last():
    ada = account()
    client = client_of(ada)
    assert client.get("/").context["offer"] == ("relaxed", "easy")
    for kind in ("relaxed", "random", "fair"):
        start(ada, kind=kind)
        assert client.get("/").context["offer"] == (kind, "classic")
    game = start(ada, kind="daily")
    assert client.get("/").context["offer"].kind == "fair"
    earlier = Daily.objects.create(
        day=today() - timedelta(days=1), seed="x", closes_at=game.closes_at
    )
    Game.objects.filter(pk=game.pk).update(daily=earlier)
    assert client.get("/").context["offer"].kind == "daily"


def test_a_guest_warms_up_on_yesterdays_deal_once_it_is_shown_and_never_on_todays(client):
    todays = start(account(), kind="daily").seed
    closed = {"seed": "yesterday", "closes_at": timezone.now()}
    yesterday = Daily.objects.create(day=today() - timedelta(days=1), **closed)

    def warm_up(promise):
        assert promise in client.get("/daily/").text
        state = post(client, "games", kind="warmup").json()
        post(client, f"games/{state['id']}/actions", type="resign", version=0)
        return Game.objects.get(pk=state["id"]).seed

    assert warm_up("Play a warm-up deal") not in (todays, "yesterday")
    Daily.objects.filter(pk=yesterday.pk).update(shown=True)
    assert warm_up("Play yesterday’s deal") == "yesterday"
    assert warm_up("Play a warm-up deal") not in (todays, "yesterday")


@pytest.mark.parametrize("rules", Rules)
def test_no_hint_is_warned_against(rules):
    """Follows the hints until one gives a move that the board alone speaks against."""
    ada = account()
    for seed in map(str, range(40)):
        position, line = Position.deal(seed, rules), []
        while not position.is_over:
            move = coach.hint(position)[0]
            if move in coach.dangers(position.view):
                game = deal_game(viewer=ada, mode=MODES["relaxed"], seed=seed, rules=rules)
                before = send(ada, game, *line)
                hinted = send(ada, game, "hint")
                assert hinted.hint in [danger.cells for danger in before.dangers]
                assert hinted.hint not in [danger.cells for danger in hinted.dangers]
                return
            line.append(move)
            position = position.play(move)
    raise AssertionError("Take more seeds.")
