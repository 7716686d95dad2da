import pytest
from django.template import Context, Template
from django.utils import translation

from game import hub
from game.models import Player
from game.watching.lobby import live_games
from game.watching.room import LobbyRoom
from tests.plays import WON
from tests.support.games import account, play

pytestmark = pytest.mark.django_db


def test_a_part_is_rendered_once_for_each_language_and_value_and_sees_nothing_else():
    calls = []
    page = Template(
        "{% load i18n %}{% once name=name count=count %}"
        "{% translate 'Rules' %} {{ name }} {{ count }}{{ secret }}{% endonce %}"
    )

    def count():
        calls.append(None)
        return len(calls)

    def render(name):
        return page.render(Context({"name": name, "secret": "!", "count": lambda: count}))

    assert [render("ada"), render("<b>"), render("ada")] == [
        "Rules ada 1",
        "Rules &lt;b&gt; 2",
        "Rules ada 1",
    ]
    with translation.override("de"):
        assert render("ada") == "Regeln ada 3"


def test_only_its_own_player_finds_a_row_marked_and_it_follows_their_next_result(client):
    ada, bob = account("ada"), account("bob")
    play(ada, WON)
    play(bob, WON)
    path = "/leaderboard/?kind=seed"
    assert 'class="own"' not in client.get(path).text
    for name in ("ada", "bob"):
        client.force_login(Player.objects.get(name=name))
        [row] = client.get(path).text.split('<tr class="own">')[1:]
        assert f"<bdi>{name}</bdi>" in row.partition("</tr>")[0]
    assert "26.00" not in client.get(path).text
    play(bob, WON | {"seed": "other"}, "hint", steps=0)
    assert "26.00" in client.get(path).text


def test_the_lobbys_last_reading_does_for_all_but_the_viewers_own_games(client, monkeypatch):
    game = play(account("ada"), WON, steps=3)
    room = LobbyRoom("all")
    room.live = live_games()
    monkeypatch.setitem(hub.local.rooms, room.topic, room)
    Player.objects.update(listed=False)
    tile = f'data-game="{game.id}"'
    assert tile in client.get("/").text
    client.force_login(Player.objects.get())
    assert tile not in client.get("/").text
