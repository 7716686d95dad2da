import pytest
from django.db.models.signals import pre_save
from django.test import Client

from game.models import Entry, Game, Player
from tests.plays import NO_PLACE, WON, message_of
from tests.support.client import PASSWORD, log_in, play, post, sign_up, whoami
from tests.support.reading import link

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("name", "spelling"),
    [("Jörg", "JÖRG "), ("Jörg", "jo\u0308rg"), ("Straße", "STRASSE"), ("Οδός", "ΟΔΌΣ")],
)
def test_every_spelling_logs_in_to_the_one_account_and_none_makes_another(client, name, spelling):
    sign_up(client, name)
    client.post("/accounts/logout/")
    assert whoami(client) is None
    assert sign_up(client, spelling).context["form"].has_error("username", "username_taken")
    log_in(client, spelling)
    assert whoami(client) == name


@pytest.mark.parametrize(
    ("name", "named"),
    [
        ("a", "has 1"),
        ("a" * 25, "has 25"),
        ("a b", "spaces"),
        ("<b>", "“<”"),
        ("a\u200bb", "U+200B"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(client, name, named):
    assert named in sign_up(client, name).context["form"].errors["username"][0]
    assert not Player.objects.exists()


def test_a_name_that_folding_lengthens_still_fits(client):
    sign_up(client, "ß" * 24)
    assert whoami(client) == "ß" * 24


def test_a_name_that_is_taken_after_the_form_was_checked_is_refused_in_the_form(client):
    def take_it_first(instance, **_):
        pre_save.disconnect(take_it_first, Player)
        Player.objects.create_user(instance.username)

    pre_save.connect(take_it_first, Player)
    assert sign_up(client, "ada").context["form"].has_error("username", "username_taken")
    assert whoami(client) is None


def test_a_weak_password_is_refused(client):
    assert sign_up(client, "ada", "password").context["form"].has_error("password1")


def test_changing_the_password_logs_other_browsers_out(client):
    sign_up(client, "ada")
    log_in(other := Client(), "ada")
    new = {"oldpassword": PASSWORD, "password1": "vier Damen", "password2": "vier Damen"}
    client.post("/accounts/password/change/", new)
    assert (whoami(client), whoami(other)) == ("ada", None)
    assert log_in(other, "ada").status_code == 200
    assert log_in(other, "ada", "vier Damen").status_code == 302


def test_guessing_locks_the_account_under_every_spelling_but_not_the_address(client):
    sign_up(Client(), "Jörg")
    sign_up(Client(), "ada")
    for index, name in enumerate(["Jörg", "JÖRG", "jo\u0308rg", " jörg", "\uff2aörg"]):
        origin = {"REMOTE_ADDR": f"127.0.0.{index + 1}", "HTTP_HOST": f"localhost:{index + 1}"}
        log_in(client, name, "wrong", **origin)
    assert log_in(client, "Jörg").context["form"].has_error("__all__", "too_many_login_attempts")
    assert log_in(client, "ada").status_code == 302


def test_a_guest_keeps_their_games_on_signing_up_but_they_reach_no_leaderboard(client):
    play(client, NO_PLACE)
    state = play(client, WON, 73)
    sign_up(client, "ada")
    state = post(client, f"games/{state['id']}/actions", message_of(WON["steps"][73], 73)).json()
    assert (state["player"], state["phase"]) == ("ada", "won")
    assert Player.objects.get().games.count() == 2
    assert not play(client, WON, 0)["ranked"]
    assert not Entry.objects.exists()


def test_logging_in_ends_neither_the_guests_game_nor_the_accounts(client):
    sign_up(at_home := Client(), "ada")
    play(at_home, WON, 3)
    play(client, WON, 5)
    log_in(client, "ada")
    assert list(Game.objects.values_list("player__name", "outcome")) == [("ada", "")] * 2
    play(client, WON, 0)
    assert Game.objects.filter(outcome="resigned").count() == 2


def test_after_logging_out_the_claimed_games_are_out_of_reach(client):
    state = play(client, WON, 1)
    sign_up(client, "ada")
    client.post("/accounts/logout/")
    assert (
        post(client, f"games/{state['id']}/actions", {"type": "undo", "version": 1}).status_code
        == 403
    )


def test_a_password_is_the_same_however_a_keyboard_writes_its_accents():
    whole, in_parts = "vier Könige", "vier Ko\u0308nige"
    sign_up(Client(), "Ada", in_parts)
    sign_up(Client(), "Bob", whole)
    Player.objects.create_user("Eve", password=in_parts)
    for name, typed in [("Ada", whole), ("Ada", in_parts), ("Bob", in_parts), ("Eve", in_parts)]:
        log_in(client := Client(), name, typed)
        assert whoami(client) == name


def test_the_admin_is_for_staff_and_logs_in_through_the_throttled_form(client):
    assert client.get("/admin/", follow=True).redirect_chain[-1][0].startswith("/accounts/login/")
    sign_up(client, "ada")
    assert client.get("/admin/", follow=True).status_code == 403
    Player.objects.update(is_staff=True)
    assert client.get("/admin/").status_code == 200


def test_a_new_password_works_at_once_for_someone_who_had_guessed(client):
    ada = Player.objects.create_user("ada", password=PASSWORD)
    for _ in range(5):
        log_in(client, "ada", "a guess")
    assert "Too many wrong passwords" in log_in(client, "ada").text
    ada.set_password("from the admin")
    ada.save()
    assert log_in(client, "ada", "from the admin").status_code == 302


@pytest.mark.parametrize("way", [("Log in", "Sign up"), ("Sign up", "Log in", "Sign up")])
def test_signing_up_returns_to_where_one_was_by_any_way(client, way):
    page = client.get(start := "/leaderboard/?kind=fair&by=average")
    for label in way:
        page = client.get(address := link(page, label))
    form = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}
    assert client.post(address, form).url == start
