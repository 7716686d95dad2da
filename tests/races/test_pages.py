import pytest
from django.test import Client

from game.models import Player, Race
from tests.support.games import account
from tests.support.races import waiting

pytestmark = pytest.mark.django_db


def browser_of(viewer):
    client = Client()
    client.force_login(Player.objects.get(pk=viewer.player_id))
    return client


def test_each_visitor_is_offered_what_they_may_do(client):
    ada, bob, cy = map(account, ("ada", "bob", "cy"))
    url = f"/races/{waiting(ada, bob).id}/"

    def offers(visitor):
        page = visitor.get(url).text
        return {name for name in ("start", "leave", "join") if f'data-action="{name}"' in page}

    visitors = [*map(browser_of, (ada, bob, cy)), client]
    assert [*map(offers, visitors)] == [{"start", "leave"}] * 2 + [{"join"}, set()]


def test_a_form_that_is_refused_says_why(client):
    ada, bob = account("ada"), account("bob")
    url = f"/races/{waiting(ada).id}/"
    for visitor, path, status, words in [
        (client, "/races/new/", 403, "Races are for accounts"),
        (client, f"{url}join/", 200, f'name="next" value="{url}"'),
        (browser_of(ada), f"{url}start/", 200, "A race needs two"),
        (browser_of(bob), f"{url}start/", 403, "Only those who have joined"),
        (browser_of(bob), f"{url}rematch/", 403, "Only those who raced"),
        (browser_of(bob), "/races/nothing/join/", 404, "There is no such race"),
    ]:
        answer = visitor.post(path, follow=True)
        assert (answer.status_code, words in answer.text) == (status, True), path
    assert browser_of(bob).post("/races/new/", {"advisor": "9"}).status_code == 400


def test_opening_a_link_joins_nobody():
    url = f"/races/{waiting(account('ada')).id}/"
    bob = browser_of(account("bob"))
    assert (bob.get(url).status_code, bob.get(f"{url}join/").status_code) == (200, 405)
    assert Race.objects.get().racers.count() == 1


@pytest.mark.parametrize("path", ["/", "/races/"])
def test_a_race_by_link_is_listed_only_for_its_racers(client, path):
    ada, bob = browser_of(account("ada")), browser_of(account("bob"))
    hidden = ada.post("/races/new/", {"listed": "false"}).url
    public = bob.post("/races/new/").url
    assert hidden in ada.get(path).text
    page = client.get(path).text
    assert (hidden in page, public in page) == (False, True)


def test_leaving_as_the_last_racer_leads_to_the_list():
    ada = browser_of(account("ada"))
    url = ada.post("/races/new/").url
    assert (ada.post(f"{url}leave/").url, ada.get(url).status_code) == ("/races/", 404)


def test_the_races_page_has_one_main_action_and_lists_races_only_if_there_are_any():
    bob = browser_of(account("bob"))
    assert "Races right now" not in bob.get("/races/").text
    waiting(account("ada"))
    page = bob.get("/races/").text
    assert "Races right now" in page
    assert page.split("<main")[1].count(" primary") == 1
