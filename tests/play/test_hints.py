import pytest

from game.engine.advisor import advise
from game.engine.reasons import why
from game.play.actions import act
from game.play.schemas import PlainAction
from game.play.visibility import replay_for
from game.refusals import Refusal
from tests.plays import NO_PLACE, WON
from tests.support.games import account, play, send

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("steps", [0, 5, 16])
def test_a_hint_gives_the_advisors_move_and_ends_the_result(steps):
    ada = account()
    game = play(ada, WON, steps=steps)
    view, score = game.position.view, game.position.score
    move = advise(view).move
    state = send(ada, game, "hint")
    assert (state.hint, state.hint_why) == (move.cells, why(view, move))
    assert (state.result.outcome, state.result.score) == ("assisted", score)
    assert send(ada, game, move).hint is None
    assert replay_for(game, ada)[steps + 1].hint == move.cells


@pytest.mark.parametrize(
    ("steps", "stranger", "behind", "code"),
    [(3, True, 0, "forbidden"), (3, False, 1, "stale"), (None, False, 0, "illegal")],
)
def test_a_hint_is_refused_like_any_action(steps, stranger, behind, code):
    ada = account()
    game = play(ada, NO_PLACE, steps=steps)
    hint = PlainAction(type="hint", version=game.version - behind)
    with pytest.raises(Refusal) as refusal:
        act(viewer=account("bob") if stranger else ada, game_id=game.id, action=hint)
    assert refusal.value.code == code
