import json
from datetime import timedelta

import pytest
from django.utils import timezone

from game.models import Daily, Game, Player
from tests.plays import NO_PLACE, WON
from tests.support import stack
from tests.support.lobby import clear_open_table, games_where, move, resign
from tests.support.races import race_of


@pytest.fixture(autouse=True)
def _empty_lobby(site):
    clear_open_table()
    Game.objects.update(moved_at=None)
    yield
    Game.objects.update(moved_at=None)


def test_a_game_comes_with_its_first_move_and_goes_with_its_end(site):
    lobby, ada = site.guest().socket("lobby"), site.player()
    state = ada.start(NO_PLACE["seed"])
    empty = {"type": "games", "total": 0, "tv": None, "games": [], "lives": []}
    empty |= {"at_open_table": 0, "programme": None}
    assert lobby.next("games") == empty

    state = ada.play(state, NO_PLACE["steps"][:3])
    site.guest().socket(f"games/{state['id']}")
    board = "".join(card or "--" for card in state["board"])
    row = [state["id"], ada.name, "seed", False, state["score"], board, 1]
    lobby.next("games", lambda message: message["games"] == [row])

    ada.play(state, NO_PLACE["steps"][3:])
    games_where(lobby, lambda games: not games)


def test_an_unlisted_player_is_in_neither_lobby_nor_tv(site):
    ada, guest = site.player(), site.guest()
    hidden = ada.play(ada.start(WON["seed"]), WON["steps"][:40])["id"]
    shown = move(guest, guest.start())["id"]
    lobby = guest.socket("lobby")
    assert lobby.next("games")["tv"] == hidden
    Player.objects.filter(pk=ada.account.pk).update(listed=False)
    assert lobby.next("games", lambda message: hidden not in json.dumps(message))["tv"] == shown


def test_a_daily_game_is_locked_until_the_viewer_has_a_result(site):
    ada, bob = site.player(), site.player()
    game = move(ada, ada.start(kind="daily"))["id"]
    own = bob.start(kind="daily")
    guest, rival = site.guest().socket("lobby"), bob.socket("lobby")
    for lobby in (guest, rival):
        message = lobby.next("games")
        assert message["games"] == [[game, ada.name, "daily", False, None, None, 0]]
        assert message["lives"] == [None]
    players_own = ada.socket("lobby")
    assert games_where(players_own, bool)[game]["board"]
    assert players_own.received[-1]["lives"] == [3]

    resign(bob, own)
    assert games_where(rival, lambda games: games[game]["board"])[game]["score"] is not None
    assert rival.received[-1]["tv"] is None
    assert games_where(bob.socket("lobby"), bool)[game]["board"]

    other = move(bob, bob.start())["id"]
    assert games_where(guest, lambda games: other in games)[game]["board"] is None
    assert Daily.objects.get(games=game).seed not in json.dumps(rival.received)


def test_a_racers_board_stops_at_the_cards_that_all_have_seen(site):
    ada, bob = site.player(), site.player()
    _, ahead, behind = race_of(ada, bob)
    once = move(ada, ahead)
    resign(ada, move(ada, once))
    lobby = site.guest().socket("lobby")
    assert games_where(lobby, bool)[ahead["id"]]["board"] == "--" * 16
    behind = move(bob, behind)
    board = "".join(card or "--" for card in once["board"])
    games_where(lobby, lambda games: games[ahead["id"]]["board"] == board)
    resign(bob, behind)


def test_a_list_keeps_to_the_boards_asked_for_and_to_its_budget(site):
    now = timezone.now()
    names = [f"{'𐐀' * 21}{number:03}" for number in range(200)]
    Game.objects.bulk_create(
        Game(kind="random", seed="1", player=player, moved_at=now, deadline=now + timedelta(days=1))
        for player in Player.objects.bulk_create(Player(username=n, name=n) for n in names)
    )
    guest = site.guest()
    few = guest.socket("lobby", query="boards=6").next("games")
    assert (len(few["games"]), few["total"]) == (6, 200)
    text = guest.socket("lobby").connection.recv(20)
    assert 17_000 < len(text.encode()) < 18_200


def test_a_leaderboard_hears_of_its_own_results_only(site):
    guest, ada = site.guest(), site.player()
    queries = ("boards=0", "boards=0&seed=%23Lobby+Table", "boards=0&seed=other", "day=2020-01-01")
    sockets = [guest.socket("lobby", query=query) for query in queries]
    before = [socket.next("results")["at"] for socket in sockets]
    resign(ada, ada.start("lobby-table"))
    for socket, at in zip(sockets[:2], before, strict=False):
        assert socket.next("results")["at"] > at
    for socket in sockets[2:]:
        socket.send({"type": "ping"})
        socket.next("pong")
        assert [message["at"] for message in socket.received if "at" in message] == [0]


@pytest.mark.parametrize("change", ["delete", "bar", "rename", "void"])
def test_a_leaderboard_hears_when_a_name_or_a_result_has_gone(site, change):
    ada, admin = site.player(), site.player()
    Player.objects.filter(pk=admin.account.pk).update(is_staff=True, is_superuser=True)
    resign(ada, state := move(ada, ada.start(f"gone-{change}")))
    lobby = site.guest().socket("lobby", query=f"boards=0&seed=gone-{change}")
    before = lobby.next("results")["at"]

    form = {"csrfmiddlewaretoken": admin.http.cookies["csrftoken"], "post": "yes"}
    model, key = ("game", state["id"]) if change == "void" else ("player", ada.account.pk)
    if change == "delete":
        answer = admin.http.post(f"/admin/game/player/{key}/delete/", data=form)
    else:
        form |= {"action": change, "_selected_action": key}
        answer = admin.http.post(f"/admin/game/{model}/", data=form)
    assert answer.status_code == 302
    assert lobby.next("results")["at"] > before


def test_a_crowd_is_told_to_spread_its_requests(site):
    guest, ada = site.guest(), site.player()
    sockets = [guest.socket("lobby", query="boards=0&seed=crowd") for _ in range(20)]
    for socket in sockets:
        socket.next("results")
    resign(ada, ada.start("crowd"))
    assert sockets[0].next("results")["within"] == 5


@pytest.mark.parametrize(
    ("query", "named"), [("boards=201", "boards"), ("day=soon", "day"), ("seed=a%00", "U+0000")]
)
def test_a_bad_option_is_refused_by_name(site, query, named):
    lobby = site.guest().socket("lobby", query=query)
    assert named in lobby.next("error")["message"]
    assert lobby.close_code() == 4400


def test_the_lobby_takes_no_actions(site):
    lobby = site.guest().socket("lobby")
    lobby.send({"type": "resign", "version": 0})
    assert lobby.next("error")["code"] == "malformed"


def test_games_watchers_results_and_reactions_cross_processes(make_site):
    servers = stack.full_environment()
    one, other = make_site(**servers), make_site(**servers)
    ada, guest = one.player(), one.guest()
    lobby = guest.socket("lobby", site=other)
    before = lobby.next("results")["at"]
    state = move(ada, ada.start())
    path = f"games/{state['id']}"
    spectator, player = guest.socket(path), ada.socket(path, site=other)
    games_where(lobby, lambda games: games.get(state["id"], {}).get("watchers") == 1)
    spectator.send({"type": "reaction", "reaction": "luck"})
    assert player.next("reaction")["reaction"] == "luck"
    resign(ada, state)
    assert lobby.next("results")["at"] > before
