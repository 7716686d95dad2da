"""Answering a challenge, and notifying the player who set it."""

from django.db.models import Q
from django.utils.translation import gettext as _

from game.challenges.mode import Challenge
from game.challenges.selectors import get_challenge, own_answer
from game.core.locks import lock_owner, locking
from game.core.viewers import Viewer
from game.engine import Rules
from game.models import Answer, Game, Notice, notation
from game.models.notices import notify
from game.play.starting import deal_game
from game.refusals import Code, Refusal


def answer_challenge(*, viewer: Viewer, game_id: str) -> Game:
    """Returns the viewer's game for this challenge. Each player has only one try."""
    challenge = get_challenge(game_id)
    if viewer.plays(challenge):
        raise Refusal(Code.ILLEGAL, _("This is your own game. Pass its link on."))
    game = None if challenge.shown else challenge.mode.join_sealed_deal(viewer, challenge)
    with locking():
        lock_owner(viewer)
        game = game or own_answer(challenge, viewer) or _deal(viewer, challenge)
        if Answer.objects.get_or_create(challenge=challenge, game=game)[1] and game.outcome:
            notify_of_answer(game, Q(pk=challenge.pk))
    return game


def notify_of_answer(game: Game, challenges: Q) -> None:
    """A new notice replaces the last, so that a player has one notice for each challenge."""
    if not game.played:
        return
    with_account = Game.objects.filter(challenges, player__isnull=False)
    for challenge_id, player_id in with_account.values_list("id", "player"):
        Notice.objects.filter(game=challenge_id).delete()
        notify([player_id], Notice.Kind.ANSWER, game_id=challenge_id)


def _deal(viewer: Viewer, challenge: Game) -> Game:
    return deal_game(
        viewer=viewer,
        mode=Challenge(),
        seed=challenge.seed,
        opening=notation.read_moves(challenge.opening),
        rules=Rules(challenge.rules),
    )
