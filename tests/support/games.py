"""Playing through the services, for tests that need no server."""

from pydantic import TypeAdapter

from game.advisor import jobs
from game.analysis.selectors import next_to_analyse
from game.core.viewers import Viewer
from game.engine import Rules
from game.leaderboards.reviews import add_review
from game.models import Game, Player
from game.play.actions import act
from game.play.deadlines import settle_due
from game.play.schemas import AnyAction
from game.play.starting import start_game
from game.play.visibility import player_state
from tests.plays import message_of

_actions = TypeAdapter(AnyAction)


def account(name="ada"):
    """The `Viewer` of a new account."""
    return Viewer(Player.objects.create_user(name).pk)


def start(viewer, seed=None, kind=None, **options):
    return start_game(viewer=viewer, kind=kind, seed=seed, **options)[0]


def action_of(step, version):
    plain = isinstance(step, str)
    message = {"type": step, "version": version} if plain else message_of(step, version)
    return _actions.validate_python(message)


def send(viewer, game, *steps):
    """Makes reference steps, engine moves, or plain actions such as "undo". Refreshes `game`."""
    state = None
    version = Game.objects.get(pk=game.pk).version
    for version, step in enumerate(steps, version):  # noqa: B020
        state = player_state(act(viewer=viewer, game_id=game.id, action=action_of(step, version)))
    game.refresh_from_db()
    return state


def give_up_after_a_move(viewer, game):
    return send(viewer, game, game.position.legal_moves[0], "resign")


def play(viewer, reference, *then, steps=None):
    """Starts a reference game, plays its first `steps` or all, and `then` further actions."""
    game = start(viewer, reference["seed"])
    send(viewer, game, *reference["steps"][:steps], *then)
    return game


def play_dealt(viewer, strength, *then, moves=None, kind="random"):
    """Plays a sealed deal as a racing advisor of this strength would."""
    game = start(viewer, kind=kind)
    send(viewer, game, *jobs.line_of(game.seed, strength, Rules(game.rules))[:moves], *then)
    return game


def review_all():
    """Analyses all finished games, as a server does in the background."""
    while found := next_to_analyse():
        for game_id, transcript in found:
            add_review(game_id=game_id, findings=jobs.findings(transcript))


def settle():
    """What a server does each second."""
    while settle_due():
        pass
