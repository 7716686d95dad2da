"""When a login ends, its open sockets take no further move, and others' go on."""

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from game.models import Game, Player, Token
from tests.plays import WON, message_of

PASSWORD, NEW = "vier Könige", "acht Damen!"


def seated(visitor, **options):
    """A socket that has made one move."""
    game_id = visitor.start(WON["seed"])["id"]
    socket = visitor.socket(f"games/{game_id}", **options)
    socket.state()
    socket.send(message_of(WON["steps"][0], 0))
    socket.state(1)
    socket.game_id = game_id
    return socket


def is_cut_off(socket):
    socket.send(message_of(WON["steps"][1], 1))
    return (socket.close_code(), Game.objects.get(pk=socket.game_id).version) == (4401, 1)


def form(visitor, path, **fields):
    headers = {"X-CSRFToken": visitor.http.cookies["csrftoken"]}
    assert visitor.http.post(path, data=fields, headers=headers).status_code == 302


def two_devices(site):
    phone, laptop, name = site.guest(), site.guest(), f"two{Player.objects.count()}"
    form(phone, "/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)
    form(laptop, "/accounts/login/", login=name, password=PASSWORD)
    return phone, laptop


def test_logging_out_cuts_off_that_device_alone(site):
    phone, laptop = two_devices(site)
    socket = seated(phone)
    other = laptop.socket(f"games/{socket.game_id}")
    other.state()
    form(phone, "/accounts/logout/")
    assert is_cut_off(socket)
    other.send(message_of(WON["steps"][1], 1))
    assert other.state(2)


def test_a_new_password_cuts_off_other_devices(site):
    phone, laptop = two_devices(site)
    socket = seated(phone)
    form(laptop, "/accounts/password/change/", oldpassword=PASSWORD, password1=NEW, password2=NEW)
    assert is_cut_off(socket)


def test_revoking_a_token_cuts_off_its_bot(site):
    owner = site.player()
    token = Token.objects.create(player=owner.account, digest=Token.digest_of(owner.name))
    socket = seated(site.guest(Authorization=f"Bearer {owner.name}"))
    form(owner, f"/settings/tokens/{token.pk}/revoke/")
    assert is_cut_off(socket)


def test_a_move_that_comes_after_the_close_is_not_taken_either(site):
    player = site.player()
    socket = seated(player)
    form(player, "/accounts/logout/")
    assert socket.close_code() == 4401
    assert is_cut_off(socket)


def test_a_change_that_no_process_announces_closes_idle_sockets_of_any_kind(site):
    player = site.player()
    sockets = seated(player), player.socket("lobby")
    sockets[1].next("games")
    Player.objects.filter(pk=player.account.pk).update(is_active=False)
    assert [socket.close_code() for socket in sockets] == [4401, 4401]


@pytest.mark.one_stack("it names its own servers")
def test_a_logout_reaches_another_process(make_site, redis_server):
    one = make_site(REDIS_URL=redis_server.url)
    other = make_site(**one.env)
    with one.database():
        player = one.player()
        socket = seated(player, site=other)
        form(player, "/accounts/logout/")
        assert socket.close_code() == 4401


def test_an_old_hash_is_upgraded_at_login_and_that_login_holds(site):
    account, laptop = site.player().account, site.guest()
    account.password = PBKDF2PasswordHasher().encode(PASSWORD, "salt" * 6, iterations=1)
    account.save()
    form(laptop, "/accounts/login/", login=account.name, password=PASSWORD)
    account.refresh_from_db()
    assert account.password.startswith("argon2$argon2id$")
    assert laptop.http.get("/stamp/").json()["account"] == account.username


def test_a_session_from_before_a_new_password_opens_no_socket_to_play_on(site):
    phone, laptop = two_devices(site)
    game_id = phone.start(WON["seed"])["id"]
    form(laptop, "/accounts/password/change/", oldpassword=PASSWORD, password1=NEW, password2=NEW)
    socket = phone.socket(f"games/{game_id}")
    socket.send(message_of(WON["steps"][0], 0))
    assert socket.next("error")["code"] == "forbidden"
