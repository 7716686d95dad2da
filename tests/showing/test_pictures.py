"""A game's picture and its GIF, as the site serves them."""

from io import BytesIO

import pytest
from django.test import Client
from PIL import Image, ImageChops, ImageSequence

from game.core.viewers import Viewer
from game.engine import Place
from game.models import Game, Player
from game.play.actions import MAX_ACTIONS
from game.runtime import limits
from game.showing import pictures
from game.showing.painter import Painter
from tests.plays import NO_PLACE, WON, line_with_lives
from tests.support.games import account, play, send, start

pytestmark = pytest.mark.django_db
FILES = ["picture.png", "replay.gif"]
BOARD = (0, 0, 520, 630)


def get(game, name="picture.png", client=None, **options):
    return (client or Client()).get(f"/games/{game.id}/{name}", **options)


def image(response):
    assert response.status_code == 200
    return Image.open(BytesIO(response.content))


def differs(one, other, box):
    return bool(ImageChops.difference(image(one).crop(box), image(other).crop(box)).getbbox())


def durations(response):
    return [frame.info["duration"] for frame in ImageSequence.Iterator(image(response))]


def relaxed(viewer, rules):
    game = start(viewer, kind="relaxed", rules=rules)
    Game.objects.filter(pk=game.pk).update(seed=WON["seed"])
    return game


def test_a_picture_follows_its_game_and_a_cache_must_ask_each_time():
    game = play(ada := account(), WON, steps=3)
    first = get(game, headers={"Accept-Encoding": "gzip"})
    assert (image(first).format, image(first).size) == ("PNG", (1200, 630))
    assert (first["Content-Type"], first["Cache-Control"]) == ("image/png", "no-cache")
    assert not first.cookies
    asking = {"headers": {"If-None-Match": first["ETag"]}}
    assert get(game, **asking).status_code == 304
    send(ada, game, WON["steps"][3])
    assert differs(first, get(game, **asking), BOARD)


@pytest.mark.parametrize("name", FILES)
def test_only_the_address_chooses_the_language(name):
    game = play(account(), NO_PLACE)
    (owner := Client(headers={"Accept-Language": "fr"})).force_login(game.player)
    plain = get(game, name).content
    assert get(game, name, owner).content == get(game, f"{name}?language=xx").content == plain
    assert len({get(game, f"{name}?language={it}").content for it in ("en", "de", "fr", "es")}) == 4


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("change", [{"listed": False}, {"barred": True}, {"is_active": False}])
def test_a_player_who_is_no_longer_on_show_has_no_picture_at_once(name, change):
    named = get(game := play(account("ada"), NO_PLACE), name)
    assert named.status_code == 200
    Player.objects.update(**change)
    assert get(game, name, headers={"If-None-Match": named["ETag"]}).status_code == 403


def test_a_deleted_account_leaves_no_name():
    games = [play(account(player), NO_PLACE) for player in ("ada", "bob")]
    assert get(games[0]).content != get(games[1]).content
    Game.objects.update(player=None)
    assert get(games[0]).content == get(games[1]).content


def test_a_name_that_the_fonts_lack_is_left_out():
    games = [play(account(name), NO_PLACE) for name in ("山田太郎", "Ali_محمد", "Дмитрий")]
    chinese, mixed, cyrillic = (get(game).content for game in games)
    assert chinese == mixed != cyrillic


def test_a_seed_that_the_fonts_lack_gives_way_to_the_kind():
    one, other, latin = (get(start(Viewer(guest=it), it)) for it in ("山", "山田太郎", "yama"))
    heading = (520, 100, 1200, 230)
    assert not differs(one, other, heading)
    assert differs(one, latin, heading)


def test_help_is_not_passed_off_as_a_win():
    fair = play(Viewer(guest="a"), WON)
    helped = play(Viewer(guest="b"), WON, "undo", *WON["steps"][1:], steps=2)
    assert not differs(get(fair), get(helped), BOARD)
    assert differs(get(fair), get(helped), (520, 240, 1200, 390))


@pytest.mark.parametrize("name", FILES)
def test_a_private_site_has_none_even_for_its_members(settings, name):
    game = play(account(), NO_PLACE)
    assert get(game, name).status_code == 200
    settings.KINGSITE_PRIVATE = True
    (member := Client()).force_login(game.player)
    assert (get(game, name).status_code, get(game, name, member).status_code) == (302, 403)


def test_a_gif_shows_each_move_at_a_readable_pace_and_holds_the_ending():
    game = play(ada := account(), WON, steps=-1)
    refused = get(game, "replay.gif")
    assert (refused.status_code, "once it is over" in refused.text) == (404, True)
    send(ada, game, WON["steps"][-1])
    *moves, ending = durations(gif := get(game, "replay.gif"))
    assert (gif["Content-Type"], len(moves)) == ("image/gif", len(WON["steps"]))
    assert min(moves) >= 400
    assert ending >= 4000


def test_a_game_without_a_move_has_a_gif_too():
    assert durations(get(play(account(), WON, "resign", steps=0), "replay.gif")) == [5000]


@pytest.mark.one_stack("only its length matters")
def test_the_gif_of_the_longest_game_leaves_out_what_was_taken_back():
    game, line = relaxed(ada := account("W" * 24), "lives"), line_with_lives(WON["seed"], 0)
    send(ada, game, *[Place(5), "undo"] * ((MAX_ACTIONS - len(line)) // 2), *line)
    assert game.version >= MAX_ACTIONS - 1
    gif = get(game, "replay.gif?language=de")
    assert len(durations(gif)) == len(line) + 1
    assert len(gif.content) < 1_000_000


def test_drawing_costs_an_address_more_than_what_is_kept(monkeypatch, settings):
    settings.KINGSITE_RATE_LIMITS = True
    monkeypatch.setattr(pictures, "_painter", Painter())
    monkeypatch.setattr(limits, "PICTURES", limits.Limit("few-pictures", 0.001, burst=14))
    game = play(account(), NO_PLACE)
    names = ["picture.png", "picture.png?language=de", "replay.gif", *["picture.png"] * 3]
    assert [get(game, name).status_code for name in names] == [200, 429, 429, 200, 200, 429]
    assert get(game, REMOTE_ADDR="192.0.2.1").status_code == 200
