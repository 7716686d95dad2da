"""An upload of a game that the server has already."""

import pytest
from django.test import Client
from django.utils import timezone

from game.core.hooks import faults
from game.engine import Position
from game.features import MODES
from game.models import Action, Game
from game.offline.services import successor_of
from game.play.starting import deal_game
from tests.plays import careless_loss
from tests.support.games import account, send, settle, start
from tests.support.reading import client_of
from tests.support.uploads import (
    ASTRAY,
    DAY_MS,
    SEED,
    WIN,
    played_online,
    record,
    steps_of,
    upload,
)

pytestmark = pytest.mark.django_db

LOSS = careless_loss(Position.deal(SEED))


@pytest.fixture
def ada():
    return account()


def expire():
    Game.objects.filter(outcome="").update(deadline=timezone.now())
    settle()


def sent_twice(viewer, game, *steps):
    """The first receipt. Sending the same again changes nothing, and all games stay sound."""
    browser, sent = client_of(viewer), record(*steps, game_id=game.id)
    receipt = upload(browser, sent)
    stored = list(Game.objects.order_by("pk").values()), Action.objects.count()
    again = upload(browser, sent)["stored"]
    assert (again["id"], steps_of(again)) == (receipt["stored"]["id"], steps_of(receipt["stored"]))
    assert (list(Game.objects.order_by("pk").values()), Action.objects.count()) == stored
    assert list(faults()) == []
    game.refresh_from_db()
    return receipt


def test_the_rest_of_a_game_is_appended(ada):
    game = played_online(ada, WIN[0], "undo", *WIN[:5], "hint")
    hint = "hint", game.last["cells"]
    receipt = sent_twice(ada, game, WIN[0], "undo", *WIN[:5], hint, *WIN[5:])
    assert (game.outcome, game.version, receipt["note"]) == ("won", len(WIN) + 3, None)
    times = list(game.actions.order_by("version").values_list("at", flat=True))
    assert times == sorted(times)


def test_the_order_of_a_pairs_cells_makes_no_other_course(ada):
    game = played_online(ada, *WIN[:-1])
    steps = [(act, cells[::-1]) for act, cells in steps_of(record(*WIN))]
    assert steps != steps_of(record(*WIN))
    assert (sent_twice(ada, game, *steps)["note"], game.version) == (None, len(WIN))


def test_an_upload_that_is_behind_gets_the_rest(ada):
    game = played_online(ada, *WIN[:5])
    receipt = sent_twice(ada, game, *WIN[:2])
    assert (steps_of(receipt["stored"]), receipt["note"]) == (steps_of(record(*WIN[:5])), None)


def test_the_same_moves_by_another_way_are_no_news(ada):
    game = played_online(ada, *WIN[:2], "hint")
    assert (sent_twice(ada, game, *ASTRAY, "undo")["note"], game.version) == (None, 3)


@pytest.mark.parametrize(
    ("line", "outcome", "said"),
    [(WIN, "won", "Your win on this"), (WIN[:4], "", "You got further")],
)
def test_an_open_game_follows_a_win_or_a_longer_line(ada, line, outcome, said):
    game = played_online(ada, *ASTRAY)
    receipt = sent_twice(ada, game, WIN[0], "undo", *line)
    expected = record(*ASTRAY, ("undo", ASTRAY[2].cells), *line[2:])
    assert steps_of(receipt["stored"]) == steps_of(expected)
    assert (game.outcome, game.progress.line, Game.objects.count()) == (outcome, line, 1)
    assert said in receipt["note"]


def test_a_game_that_is_stuck_follows_a_win(ada):
    game = played_online(ada, *LOSS)
    sent_twice(ada, game, *WIN)
    assert (game.outcome, game.progress.line) == ("won", WIN)


@pytest.mark.parametrize("steps", [WIN[:3], (*WIN[:6], *["undo"] * 4), (*WIN[:9], "resign")])
def test_an_open_game_stays_if_the_other_is_no_longer_or_is_given_up(ada, steps):
    game = played_online(ada, *ASTRAY)
    assert "The moves from there were kept" in sent_twice(ada, game, *steps)["note"]
    assert (game.outcome, game.progress.line, Game.objects.count()) == ("", ASTRAY, 1)


def test_a_game_is_never_won_twice(ada):
    game = played_online(ada, *WIN)
    assert "already won" in sent_twice(ada, game, *ASTRAY)["note"]
    assert sent_twice(ada, game, *ASTRAY, "undo", *WIN[2:])["stored"]["id"] == game.id
    assert (game.version, Game.objects.count()) == (len(WIN), 1)


@pytest.mark.parametrize("ending", ["expired", "replaced", "given up"])
@pytest.mark.parametrize(("line", "outcome"), [(WIN, "won"), (WIN[:4], "")])
def test_what_went_on_after_a_game_was_closed_is_a_game_of_its_own(ada, ending, line, outcome):
    game = played_online(ada, *WIN[:2])
    if ending == "expired":
        expire()
    elif ending == "replaced":
        played_online(ada)
    else:
        send(ada, game, "resign")
    receipt = sent_twice(ada, game, *line)
    successor = Game.objects.get(pk=receipt["stored"]["id"])
    assert (receipt["id"], game.outcome, game.version) == (game.id, "resigned", 3)
    assert (successor.outcome, successor.progress.line) == (outcome, line)
    assert "a game of its own" in receipt["note"]


def test_a_successor_meets_further_courses_by_the_same_rules(ada):
    game = played_online(ada, WIN[0], "resign")
    second = sent_twice(ada, game, *ASTRAY)["stored"]["id"]
    assert sent_twice(ada, game, *WIN[:4])["stored"]["id"] == second
    expire()
    third = sent_twice(ada, game, *WIN)["stored"]["id"]
    late = sent_twice(ada, game, *ASTRAY)
    assert sent_twice(ada, game, WIN[0], "undo", *WIN)["stored"]["id"] == third
    assert (late["note"] is None, Game.objects.count()) == (False, 3)
    assert Game.objects.get(outcome="won").id == third


def test_a_game_that_was_given_up_twice_counts_once(ada):
    game = played_online(ada, *ASTRAY, "resign")
    assert "earlier result" in sent_twice(ada, game, *WIN[:9], "resign")["note"]
    assert (game.version, Game.objects.count()) == (4, 1)


def test_a_deal_that_was_closed_untouched_hides_no_game_and_is_not_missed(ada):
    game = played_online(ada)
    expire()
    steps = *WIN[:9], "resign"
    successor = sent_twice(ada, game, *steps)["stored"]["id"]
    assert [row.id for row in client_of(ada).get("/players/ada/").context["history"]] == [successor]
    sent = record(*steps, game_id=game.id)
    game.delete()
    assert upload(client_of(ada), sent)["stored"]["id"] == Game.objects.get().id == successor


def test_a_win_is_kept_even_if_the_stored_game_has_no_room_for_it(ada):
    long = record(*[WIN[0], "undo"] * 990, *ASTRAY, age_ms=DAY_MS)
    upload(client_of(ada), long)
    game = Game.objects.get()
    successor = Game.objects.get(pk=sent_twice(ada, game, *WIN)["stored"]["id"])
    assert (game.outcome, successor.outcome) == ("resigned", "won")


def test_a_loss_that_was_accepted_stays_one_whatever_follows(ada):
    game = played_online(ada, *LOSS)
    sent_twice(ada, game, *LOSS, "resign", *["undo"] * len(LOSS), *WIN)
    assert (game.outcome, game.result_version, game.phase) == ("lost", len(LOSS) + 1, "won")


@pytest.mark.parametrize("taken_by", ["another player", "a ranked game", "a sealed game", "rules"])
def test_an_id_that_is_taken_leaves_its_game_alone(ada, taken_by):
    game = {
        "another player": lambda: played_online(account("bob"), WIN[0]),
        "a ranked game": lambda: start(ada, SEED),
        "a sealed game": lambda: start(ada),
        "rules": lambda: deal_game(viewer=ada, mode=MODES["relaxed"], seed=SEED, rules="easy"),
    }[taken_by]()
    revision = game.revision
    receipt = sent_twice(ada, game, *WIN)
    assert (receipt["stored"]["id"], receipt["note"]) == (successor_of(game.id), None)
    assert (receipt["stored"]["seed"], game.revision, game.outcome) == (SEED, revision, "")
    assert Game.objects.get(outcome="won").player_id == ada.player_id


def test_a_guest_who_has_lost_their_session_keeps_their_game(client):
    begun = record(*WIN[:3])
    upload(Client(), begun)
    won = upload(client, record(*WIN, game_id=begun["id"]))["stored"]
    assert client.get(f"/games/{won['id']}/").context["plays"]
    assert Game.objects.get(pk=begun["id"]).version == 3
