import pytest

from game.accounts.services import make_token
from game.models import Entry, Game, Player
from tests.plays import NO_PLACE
from tests.support.games import account, play, send, start
from tests.support.reading import client_of

pytestmark = pytest.mark.django_db

PLAYERS = "/admin/game/player/"


def on_the_table(client):
    return [row["player"] for row in client.get("/api/v1/leaderboard?kind=seed").json()["rows"]]


def test_barring_takes_an_account_off_the_leaderboards_and_can_be_undone(admin_client):
    play(ada := account(), NO_PLACE)
    admin_client.post(PLAYERS, {"action": "bar", "_selected_action": ada.player_id})
    assert on_the_table(admin_client) == []
    admin_client.post(PLAYERS, {"action": "unbar", "_selected_action": ada.player_id})
    assert on_the_table(admin_client) == ["ada"]


def test_the_tick_on_an_accounts_page_bars_it_too(admin_client):
    play(ada := account("Ada"), NO_PLACE)
    page = f"{PLAYERS}{ada.player_id}/change/"
    assert admin_client.get(page).status_code == 200
    assert admin_client.post(page, {"barred": "on", "is_active": "on"}).status_code == 302
    assert not Entry.objects.exists()
    assert Player.objects.get(pk=ada.player_id).name == "Ada"


def test_a_player_cannot_bar_anyone():
    play(ada := account(), NO_PLACE)
    client_of(account("bea")).post(PLAYERS, {"action": "bar", "_selected_action": ada.player_id})
    assert Entry.objects.exists()


def test_a_seed_can_be_neither_read_nor_probed_until_it_is_shown(admin_client):
    game = start(ada := account())
    make_token(player=Player.objects.get(pk=ada.player_id))
    detail = f"/admin/game/game/{game.id}/change/"
    for path in (detail, "/admin/game/game/?kind__exact=random", "/admin/game/token/"):
        page = admin_client.get(path)
        assert "ada" in page.text
        assert game.seed not in page.text
    assert admin_client.get(f"/admin/game/game/?seed__startswith={game.seed[0]}").status_code == 400
    probe = admin_client.get(f"{PLAYERS}?games__seed__startswith={game.seed[0]}")
    assert probe.status_code == 400
    assert game.id not in admin_client.get(f"/admin/game/game/?q={game.seed}").text

    send(ada, game, "resign")
    assert game.seed in admin_client.get(detail).text


def test_an_admin_can_delete_an_account_with_its_games(admin_client):
    play(ada := account(), NO_PLACE)
    assert "ada, with their games" in admin_client.get(f"{PLAYERS}{ada.player_id}/delete/").text
    admin_client.post(f"{PLAYERS}{ada.player_id}/delete/", {"post": "yes"})
    assert not Game.objects.exists()
