import json
import signal
from urllib.parse import urlencode

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone
from websockets import ConnectionClosed, InvalidStatus

from game.models import Action, Game, Player, Token
from tests.plays import NO_PLACE, WON, message_of, timeless
from tests.support.programs import wait_for

FIRST = message_of(WON["steps"][0], 0)


def playing(visitor, seed="1"):
    state = visitor.start(seed)
    socket = visitor.socket(f"games/{state['id']}")
    assert socket.state() == state
    return state["id"], socket


def watching(site, game_id):
    socket = site.guest().socket(f"games/{game_id}")
    socket.state()
    return socket


def versions(socket):
    return [message["state"]["version"] for message in socket.received if "state" in message]


def test_a_spectator_sees_every_move_of_a_win(site):
    game_id, player = playing(site.player())
    spectator = watching(site, game_id)
    for version, step in enumerate(WON["steps"]):
        player.send(message_of(step, version))
        state = player.state(version + 1)
        assert state | step["after"] == state == spectator.state(version + 1)
    assert state["result"]["outcome"] == "won"


def test_actions_sent_without_waiting_are_all_answered_in_order(site):
    _, player = playing(site.guest())
    for version, step in enumerate(WON["steps"]):
        player.send(message_of(step, version))
    player.state(74)
    assert versions(player) == list(range(75))


def test_a_move_through_the_api_is_pushed(site):
    visitor = site.guest()
    state = visitor.start("1")
    spectator = watching(site, state["id"])
    assert timeless(visitor.play(state, WON["steps"][:1])) == timeless(spectator.state(1))


def test_a_resent_move_is_stale_and_followed_by_the_state(site):
    game_id, player = playing(site.guest())
    player.send(FIRST)
    player.send(FIRST)
    refusal = player.next("error")
    assert (refusal["code"], refusal["version"]) == ("stale", 0)
    assert player.state()["version"] == 1
    assert Action.objects.filter(game=game_id).count() == 1


def test_of_two_tabs_moving_at_once_one_wins_and_the_result_is_recorded_once(site):
    visitor = site.player()
    *steps, last = NO_PLACE["steps"]
    state = visitor.play(visitor.start(NO_PLACE["seed"]), steps)
    tabs = [visitor.socket(f"games/{state['id']}") for _ in range(2)]
    for tab in tabs:
        tab.state()
    tabs[0].send(message_of(last, len(steps)))
    tabs[1].send({"type": "resign", "version": len(steps)})
    assert tabs[0].state(len(steps) + 1) == tabs[1].state(len(steps) + 1)
    for tab in tabs:
        tab.send({"type": "ping"})
        tab.next("pong")
    codes = [message["code"] for tab in tabs for message in tab.received if "code" in message]
    assert codes == ["stale"]
    assert visitor.get("leaderboard", kind="seed").json()["me"]["games"] == 1


def test_a_spectator_can_change_nothing_and_only_they_hear_of_it(site):
    game_id, player = playing(site.player())
    for stranger in (site.guest(), site.player()):
        socket = stranger.socket(f"games/{game_id}")
        socket.send(FIRST)
        assert socket.next("error")["code"] == "forbidden"
    player.send({"type": "ping"})
    player.next("pong")
    assert not any(message["type"] == "error" for message in player.received)
    assert Game.objects.get(pk=game_id).version == 0


BAD_MESSAGES = [
    ("", "malformed", "JSON"),
    ("[" * 4000, "malformed", "JSON"),
    ("null", "malformed", "JSON"),
    (b"\xff", "malformed", "JSON"),
    ('{"type": "\\ud800"}', "malformed", "JSON"),
    (json.dumps(FIRST | {"padding": "ä" * 2100}, ensure_ascii=False), "malformed", "4 KB"),
    ({}, "malformed", "type"),
    ({"type": "dance", "version": 0}, "malformed", "type"),
    ({"type": ["place"], "version": 0}, "malformed", "type"),
    ({"type": "undo"}, "malformed", "version"),
    (FIRST | {"version": -1}, "malformed", "version"),
    (FIRST | {"version": "0"}, "malformed", "version"),
    *((FIRST | {"cell": cell}, "malformed", "0 to 15") for cell in (16, -1, True, 1.0, "5", None)),
    *(
        ({"type": "remove", "cells": cells, "version": 0}, "malformed", "cells")
        for cells in ([], [1, 1], [1, 2, 3], [16], 5, "5")
    ),
    (FIRST | {"version": 10**30}, "stale", "moved on"),
    ({"type": "remove", "cells": [5], "version": 0}, "illegal", "Place the card first"),
    ({"type": "undo", "version": 0}, "illegal", "no move"),
]


def test_each_bad_message_gets_the_same_refusal_by_socket_and_api(site):
    visitor = site.guest()
    game_id, player = playing(visitor)
    for message, code, named in BAD_MESSAGES:
        player.send(message)
        by_api = visitor.http.post(
            f"/api/v1/games/{game_id}/actions",
            content=message if isinstance(message, str | bytes) else json.dumps(message),
            headers={"X-CSRFToken": visitor.http.cookies["csrftoken"]},
        )
        assert by_api.status_code == {"malformed": 400, "stale": 409, "illegal": 422}[code]
        for refusal in (player.next("error"), by_api.json()):
            assert (refusal["code"], named in refusal["message"]) == (code, True), message
    player.send(FIRST)
    assert player.state(1)["version"] == 1


def test_a_refusal_is_in_the_readers_language(site):
    _, player = playing(site.guest(**{"Accept-Language": "de-CH,en;q=0.5"}), seed="0")
    player.send({"type": "place", "cell": 5, "version": 0})
    assert player.next("error")["message"] == "Könige gehören in die Ecken."
    player.send("?")
    assert player.next("error")["message"].startswith("Eine Nachricht")


def test_a_huge_message_closes_the_socket(site):
    _, player = playing(site.guest())
    player.send("x" * 20_000)
    assert player.close_code() in (1006, 1009)


@pytest.mark.parametrize("path", ["games/aaaaaaaaaaaa", "games/%00", "games/%ff", "nowhere"])
def test_an_unknown_game_gets_the_refusal_and_then_4404(site, path):
    socket = site.guest().socket(path)
    assert socket.next("error")["code"] == "not_found"
    assert socket.close_code() == 4404


def test_the_sockets_of_a_deleted_game_are_closed(site):
    game_id, player = playing(site.guest())
    Game.objects.filter(pk=game_id).delete()
    assert player.close_code() == 4404


def test_only_the_sites_own_whole_origin_is_accepted(site):
    visitor = site.guest()
    path = f"games/{visitor.start()['id']}"
    assert visitor.socket(path, origin=site.url).state()
    for origin in ("http://example.org", "http://127.0.0.1:1", f"https{site.url[4:]}", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            visitor.socket(path, origin=origin)


def test_watchers_are_counted_without_the_player(site):
    game_id, player = playing(site.guest())
    spectators = [watching(site, game_id) for _ in range(3)]
    for socket in (player, *spectators):
        socket.next("watchers", lambda message: message["count"] == 3)
    spectators[0].connection.close()
    assert player.next("watchers")["count"] == 2


def test_spectators_hear_of_the_players_next_game(site):
    visitor = site.player()
    spectator = watching(site, visitor.start("1")["id"])
    assert visitor.start("2")["id"] == spectator.next("next")["game"]


def test_spectators_of_an_older_game_are_called_too_and_so_is_one_who_was_away(site):
    visitor, began = site.player(), timezone.now()
    older = visitor.start(WON["seed"])
    for _ in range(4):
        newer = visitor.start()
        visitor.post(f"games/{newer['id']}/actions", {"type": "resign", "version": 0})
    visitor.play(older, WON["steps"][:1])
    spectators = [watching(site, game["id"]) for game in (older, newer)]
    visitor.http.get(f"/games/{older['id']}/")
    assert spectators[1].next("next")["game"] == older["id"]
    newest = visitor.start("2")["id"]
    assert spectators[0].next("next")["game"] == newest
    back = site.guest().socket(f"games/{older['id']}", query=urlencode({"since": began}))
    assert back.next("next")["game"] == newest


def test_a_token_plays_as_a_bot_until_it_is_revoked(site):
    account = Player.objects.create_user("socket-bot")
    token = Token.objects.create(player=account, digest=Token.digest_of("socket-secret"))
    _, player = playing(site.guest(Authorization="Bearer socket-secret"))
    player.send(FIRST)
    assert player.state(1)["bot"]
    token.delete()
    assert player.close_code() == 4401


def test_killing_the_server_loses_no_acknowledged_move(make_site):
    site = make_site()
    visitor = site.player()
    game_id, player = playing(visitor)
    for version, step in enumerate(WON["steps"]):
        player.send(message_of(step, version))
    acknowledged = player.state(30)["version"]
    site.stop(signal.SIGKILL)
    site.start()
    state = visitor.socket(f"games/{game_id}").state()
    assert state["version"] >= acknowledged
    visitor.play(state, WON["steps"][state["version"] :])
    site.stop()
    site.start()
    assert visitor.get("deals/1/leaderboard").json()["me"]["score"] == 52


def test_a_flood_is_refused_and_the_socket_stays_open(make_site):
    _, player = playing(make_site(KINGSITE_RATE_LIMITS="on").guest())
    for _ in range(400):
        player.send({"type": "undo", "version": 0})
    player.next("error", lambda refusal: refusal["code"] == "too_fast")
    assert sum(message.get("code") == "illegal" for message in player.received) >= 199

    def accepted():
        player.send(FIRST)
        return player.next("error")["code"] == "stale"

    wait_for(accepted)


def test_moves_that_wait_together_each_get_their_own_answer(site):
    games = [playing(site.guest()) for _ in range(8)]
    for version, step in enumerate(WON["steps"][:10]):
        for _, player in games:
            player.send({"type": "remove", "cells": [15], "version": version})
            player.send(message_of(step, version))
    for game_id, player in games:
        player.state(10)
        assert versions(player) == list(range(11))
        assert [m["code"] for m in player.received if "code" in m] == ["illegal"] * 10
        assert Action.objects.filter(game=game_id).count() == 10


def test_a_socket_stops_acting_within_seconds_of_a_logout(site):
    _, socket = playing(visitor := site.player())
    with site.database():
        Session.objects.filter(pk=visitor.http.cookies["sessionid"]).delete()

    def is_closed():
        try:
            socket.send({"type": "undo", "version": 0})
            socket.next("error")
        except ConnectionClosed:
            return True

    wait_for(is_closed, seconds=12)
    assert socket.close_code() == 4401
