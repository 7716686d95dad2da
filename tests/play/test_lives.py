import json

import pytest
from django.db import IntegrityError, transaction

from game.core.hooks import faults
from game.engine import Rules
from game.engine.advisor import advise
from game.features import MODES
from game.models import Game
from game.play.starting import deal_game
from game.play.visibility import player_state, replay_for
from tests.advisor.test_advise_command import answers
from tests.play.test_audit import rewritten
from tests.plays import first_blocked, line_with_lives
from tests.support.games import account, review_all, send
from tests.support.prepare import contest_seeds
from tests.support.reading import client_of, post
from tests.support.table import game_with_lives

pytestmark = pytest.mark.django_db

SEED = contest_seeds()[5]


def dealt(viewer, kind="challenge"):
    return deal_game(viewer=viewer, mode=MODES[kind], seed=SEED, rules=Rules.LIVES)


def blocked(viewer):
    game, line = dealt(viewer), line_with_lives(SEED, 2)
    return game, send(viewer, game, *line[: first_blocked(SEED, line)])


def test_a_blocked_face_card_takes_a_cell_from_legal_and_the_number_card_comes_back():
    game, before = blocked(ada := account())
    assert (before.phase, before.lives, before.result) == ("placing", 3, None)
    (cell,) = before.legal[-1]
    action = {"type": "place", "cell": cell, "version": before.version}
    after = post(client_of(ada), f"games/{game.id}/actions", **action).json()
    assert (after["card"], after["board"][cell]) == (before.board[cell], before.card)
    assert (after["lives"], after["stock"], after["undo"]) == (2, before.stock, "free")
    again = send(ada, game, "undo")
    assert (again.board, again.card, again.lives) == (before.board, before.card, 3)
    assert again.result is None


@pytest.mark.parametrize("left", [3, 2, 1, 0, None])
def test_each_stored_position_is_that_of_the_replay_and_the_result_keeps_the_lives(left):
    game, stored = dealt(ada := account()), []
    for move in line_with_lives(SEED, left):
        send(ada, game, move)
        stored.append(player_state(Game.objects.get(pk=game.pk)))
    for state, replayed in zip(stored, replay_for(game, ada)[1:], strict=True):
        assert state == replayed.model_copy(update={"elapsed_ms": state.elapsed_ms})
    result = stored[-1].result
    assert (result.outcome, result.lives) == (("lost", 0) if left is None else ("won", left))
    assert result.is_flawless == (left == 3)
    review_all()
    assert Game.objects.get().accuracy is not None
    assert list(faults()) == []


def test_a_hint_for_a_blocked_face_card_is_the_advisors_and_fixes_the_lives():
    game, before = blocked(ada := account())
    move = advise(game.position.view).move
    state = send(ada, game, "hint")
    assert (state.hint, state.hint_why["card"]) == (move.cells, before.board[move.cell])
    state = send(ada, game, move)
    assert (state.lives, state.result.outcome, state.result.lives) == (2, "assisted", 3)
    assert list(faults()) == []


def test_the_advise_command_plays_a_game_on_from_a_blocked_face_card():
    game, state = blocked(ada := account())
    while (answer := answers(state.model_dump_json().encode())[0])["move"]:
        assert tuple(answer["move"]) in state.legal
        state = send(ada, game, game.position.legal_moves[state.legal.index(tuple(answer["move"]))])
    assert (state.result.outcome, answer["chance"]) == ("won", 1)


def test_a_results_lives_cannot_be_changed_or_left_out_and_verify_checks_them():
    game = dealt(ada := account())
    with pytest.raises(IntegrityError, match="result_has_lives"), transaction.atomic():
        Game.objects.update(lives=3)
    send(ada, game, *line_with_lives(SEED, 2))
    for lives, name in [(3, "result_is_written_once"), (None, "result_has_lives")]:
        with pytest.raises(IntegrityError, match=name), transaction.atomic():
            Game.objects.update(lives=lives)
    rewritten(Game, Game.objects.all(), lives=3)
    assert "its replay gives" in next(faults())


@pytest.mark.parametrize(
    ("asked", "choices"),
    [
        ({"rules": "lives"}, "classic"),
        ({"rules": "lives", "kind": "fair"}, "classic"),
        ({"rules": "lives", "seed": "42"}, "classic"),
        ({"rules": "easy", "kind": "daily"}, "lives"),
        ({"rules": "hearts", "kind": "relaxed"}, "classic, easy, lives"),
        ({"rules": 3}, "classic, easy, lives"),
    ],
)
def test_rules_that_cannot_be_had_are_refused_with_the_choices(asked, choices):
    refusal = post(client_of(account()), "games", **asked).json()
    assert refusal["code"] == "malformed"
    assert refusal["message"].endswith(f"Expected: {choices}.")
    assert not Game.objects.exists()


def test_states_have_no_lives_under_other_rules(client):
    state = post(client, "games").json()
    over = post(client, f"games/{state['id']}/actions", type="resign", version=0).json()
    assert (state["lives"], over["result"]["lives"]) == (None, None)


def test_practice_goes_on_with_the_lives_that_were_left():
    game, line = dealt(ada := account()), line_with_lives(SEED, 1)
    send(ada, game, *line)
    version = first_blocked(SEED, line) + 1
    then = replay_for(game, ada)[version]
    state = post(client_of(ada), f"games/{game.id}/practice", version=version).json()
    assert (state["rules"], state["lives"], state["card"]) == ("lives", 2, then.card)
    assert list(faults()) == []


def test_the_downloads_have_the_rules_and_the_lives(site):
    ada = site.player()
    game_with_lives(ada, SEED, line_with_lives(SEED, 1))
    (game,) = json.loads(ada.http.get("/settings/games.json").text)["games"]
    assert (game["rules"], game["outcome"], game["lives"]) == ("lives", "won", 1)
    head, row = ada.http.get("/settings/games.csv").text.splitlines()
    assert dict(zip(head.split(","), row.split(","), strict=True))["lives"] == "1"


def test_a_new_deal_after_a_game_with_lives_has_lives_too():
    game = dealt(ada := account(), "warmup")
    assert client_of(ada).get(f"/games/{game.id}/").context["new_deal"] == ("relaxed", "lives")


def test_stopping_is_said_to_cost_skill_only_until_a_life_is_needed():
    game, line = dealt(ada := account(), "warmup"), line_with_lives(SEED, 2)
    Game.objects.update(ranked=True)

    def warns():
        page = client_of(ada).post("/games/", {"kind": "warmup"}, follow=True)
        return "a mistake for your skill" in page.text

    *before, last = line[: first_blocked(SEED, line)]
    send(ada, game, *before)
    assert warns()
    send(ada, game, last)
    assert not warns()
