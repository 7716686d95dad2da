import pytest
from django.db import transaction
from django.forms import model_to_dict

from game.models import Game, prepared
from game.selectors.viewers import Viewer
from tests.plays import NO_PLACE
from tests.support.games import account, play

pytestmark = pytest.mark.django_db


def typed(instance, fields=None):
    return {name: (type(value), value) for name, value in model_to_dict(instance, fields).items()}


@pytest.mark.parametrize("steps", [0, 3, None])
@pytest.mark.parametrize("lock", [False, True])
def test_a_game_is_read_as_the_orm_reads_it(steps, lock, django_assert_num_queries):
    game = play(account(), NO_PLACE, steps=steps)
    usual, of_player = typed(game), typed(game.player, ["id", "name", "listed"])
    with transaction.atomic(), django_assert_num_queries(1):
        found = prepared.find_game(game.id, lock=lock)
        assert (typed(found), typed(found.player, of_player)) == (usual, of_player)


def test_a_guests_game_has_no_player_and_an_unknown_id_no_game():
    assert prepared.find_game(play(Viewer(guest="key"), NO_PLACE).id).player is None
    assert prepared.find_game("a" * 12) is None


def test_an_update_writes_the_named_fields_of_one_row():
    game, other = (play(Viewer(guest=key), NO_PLACE, steps=1) for key in "ab")
    game.last, game.seen, game.bot = None, 9, True
    prepared.update(game, ("last", "seen"))
    assert Game.objects.get(last__isnull=True, seen=9, bot=False) == game
    assert typed(Game.objects.get(pk=other.pk)) == typed(other)
