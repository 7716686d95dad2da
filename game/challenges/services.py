"""Answering "beat my score"."""

from django.db.models import Q
from django.utils.translation import gettext as _

from game import modes
from game.challenges.selectors import challenge_of, own_answer
from game.core.days import today
from game.core.locks import lock_owner, locking
from game.core.notices import tell_of_answer
from game.core.viewers import Viewer
from game.daily.selectors import own_daily_game
from game.engine import Rules
from game.models import Answer, Game, notation
from game.play.starting import deal_game, start_game
from game.refusals import Code, Refusal


def answer_challenge(*, viewer: Viewer, game_id: str) -> Game:
    """The viewer's one try at it."""
    challenge = challenge_of(game_id)
    if viewer.plays(challenge):
        raise Refusal(Code.ILLEGAL, _("This is your own game. Pass its link on."))
    daily = None if challenge.shown else _try_of_the_day(viewer, challenge)
    with locking():
        lock_owner(viewer)
        game = daily or own_answer(challenge, viewer) or _deal(viewer, challenge)
        if Answer.objects.get_or_create(challenge=challenge, game=game)[1] and game.outcome:
            tell_of_answer(game, Q(pk=challenge.pk))
    return game


def _deal(viewer: Viewer, challenge: Game) -> Game:
    return deal_game(
        viewer=viewer,
        mode=modes.CHALLENGE,
        seed=challenge.seed,
        opening=notation.read_moves(challenge.opening),
        rules=Rules(challenge.rules),
    )


def _try_of_the_day(viewer: Viewer, challenge: Game) -> Game:
    assert challenge.daily_id
    game = own_daily_game(viewer, challenge.daily_id)
    if game is None and challenge.daily_id != today():
        raise Refusal(Code.ILLEGAL, _("This daily deal is closed."))
    return game or start_game(viewer=viewer, kind=modes.DAILY.kind, seed=None)[0]
