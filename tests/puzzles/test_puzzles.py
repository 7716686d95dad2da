from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from game.accounts.services import delete_account
from game.advisor import jobs
from game.core.hooks import clean_up, faults
from game.engine.players import Strength
from game.engine.puzzles import shipped
from game.models import Attempt, Player, PuzzleRating
from tests.support.games import account, review_all, send, start
from tests.support.reading import client_of, post

pytestmark = pytest.mark.django_db


def solve(client, *, right, **options):
    puzzle = shipped()[post(client, "puzzles", **options).json()["id"]]
    move = next(move for move in puzzle.chances if (move in puzzle.best) == right)
    return puzzle, post(client, f"puzzles/{puzzle.id}/answer", cells=move.cells[::-1]).json()


def test_a_guest_gets_the_same_puzzle_until_it_is_answered_and_no_answer_before(client):
    first = client.post("/api/v1/puzzles", content_type="application/json").json()
    assert first.keys() == {"id", "phase", "board", "card", "removed", "legal", "rated"}
    assert post(client, "puzzles").json() == first
    page = client.get(f"/puzzles/{first['id']}/")
    assert page.context["boot"] == {"first": first, "theme": None}
    puzzle, answer = solve(client, right=True)
    assert (puzzle.id, answer["correct"], answer["streak"]) == (first["id"], True, 1)
    assert [each["cells"] for each in answer["chances"]] == first["legal"]
    assert post(client, "puzzles").json()["id"] != first["id"]
    assert not PuzzleRating.objects.exists()


def test_only_a_first_answer_is_rated_and_it_moves_both_ratings():
    ada = client_of(account())
    puzzle, wrong = solve(ada, right=False)
    assert wrong["rating"] == 1200 + wrong["change"] < 1200
    assert wrong["puzzle_rating"] > puzzle.rating
    again = post(ada, f"puzzles/{puzzle.id}/answer", cells=puzzle.best[0].cells).json()
    assert again == wrong | {"correct": True, "change": None, "why": puzzle.why}
    assert not ada.get(f"/api/v1/puzzles/{puzzle.id}").json()["rated"]


def test_the_puzzles_follow_the_solver_and_a_miss_ends_the_streak(client):
    tried = [solve(client, right=True)[0] for _ in range(8)]
    assert tried[-1].rating > tried[0].rating + 150
    answer = solve(client, right=False)[1]
    assert (answer["streak"], answer["best_streak"]) == (0, 8)


def test_themes(client):
    daily = post(client, "puzzles", theme="daily").json()["id"]
    assert post(Client(), "puzzles", theme="daily").json()["id"] == daily
    assert solve(client, right=True, theme="lock")[0].why["rule"] == "lock"
    assert post(client, "puzzles", theme="luck").json()["code"] == "malformed"
    assert post(client, "puzzles", theme="mistakes").json()["code"] == "forbidden"


@pytest.mark.parametrize(
    ("puzzle_id", "cells", "code"),
    [
        ("nothing", [5], "not_found"),
        ("AAAAAAAAAAAA-3", [5], "not_found"),
        (min(shipped()), [], "malformed"),
        (min(shipped()), ["5"], "malformed"),
        (min(shipped()), [3, 3], "illegal"),
    ],
)
def test_a_bad_answer_is_refused_and_stores_nothing(client, puzzle_id, cells, code):
    assert post(client, f"puzzles/{puzzle_id}/answer", cells=cells).json()["code"] == code
    assert not Attempt.objects.exists()


def test_own_mistakes_become_unrated_puzzles_until_none_is_left():
    viewer = account()
    for seed in ("1", "8", "12"):
        send(viewer, start(viewer, seed), *jobs.line_of(seed, Strength.CASUAL))
    review_all()
    ada, phases = client_of(viewer), []
    while (puzzle := post(ada, "puzzles", theme="mistakes").json()).get("id"):
        answer = post(ada, f"puzzles/{puzzle['id']}/answer", cells=puzzle["legal"][0]).json()
        assert (puzzle["rated"], answer["change"], answer["rating"]) == (False, None, 1200)
        assert 0 < len(answer["best"]) < len(puzzle["legal"])
        phases.append(puzzle["phase"])
    assert (puzzle["code"], set(phases)) == ("not_found", {"placing", "clearing"})


@pytest.mark.parametrize("has_own", [False, True])
def test_a_guests_rating_joins_an_account_that_has_none(client, has_own):
    viewer = account()
    player = Player.objects.get()
    player.set_password("four kings abroad")
    player.save()
    own = solve(client_of(viewer), right=False)[1] if has_own else None
    guests = solve(client, right=True)[1]
    client.post("/accounts/login/", {"login": "ada", "password": "four kings abroad"})
    assert client.get("/puzzles/").context["solver"].rating == (own or guests)["rating"]
    assert Attempt.objects.get().player == player


def test_answers_are_verified_and_go_with_their_owner(client):
    solve(client_of(account()), right=True), solve(client, right=True)
    assert list(faults()) == []
    Attempt.objects.update(correct=False, at=timezone.now() - timedelta(days=91))
    assert "marked wrongly" in next(faults())
    clean_up()
    assert Attempt.objects.get().player
    delete_account(player=Player.objects.get())
    assert not Attempt.objects.exists()
