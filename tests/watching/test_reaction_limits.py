from unittest import mock

import pytest

from game.core.viewers import STRANGER
from game.play.reactions import react
from game.play.schemas import Reaction
from game.refusals import Code, Refusal
from tests.support.games import account, start

CLAP = Reaction(type="reaction", reaction="clap")


def passed(game, addresses):
    """How many of one reaction from each address get through."""
    count = 0
    for address in addresses:
        try:
            react(viewer=STRANGER, address=address, game_id=game.id, reaction=CLAP)
        except Refusal as refusal:
            assert refusal.code is Code.TOO_FAST  # noqa: PT017
        else:
            count += 1
    return count


@pytest.fixture(autouse=True)
def _at_one_instant(db, settings):
    settings.REDIS_URL = ""
    with mock.patch("game.runtime.limits.time", **{"monotonic.return_value": 1.0}):
        yield


def test_one_spectator_is_limited_and_leaves_room_for_another():
    game = start(account())
    assert passed(game, ["one"] * 30) == 4
    assert passed(game, ["another"]) == 1


def test_a_crowd_cannot_flood_a_game():
    assert passed(start(account()), map(str, range(100))) == 12
