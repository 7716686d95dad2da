"""Relaxed games as a browser sends them after playing without a connection."""

from functools import cache

from game.engine import Position, Rules
from game.engine.progress import act_of
from game.engine.solver import solve
from game.features import MODES
from game.models.ids import new_id
from game.play.starting import deal_game
from tests.support.games import send
from tests.support.prepare import gentle_seeds

SEED = gentle_seeds(Rules.CLASSIC)[0]
DAY_MS = 24 * 3600 * 1000


@cache
def winning_line(seed=SEED, rules=Rules.CLASSIC):
    return tuple(solve(Position.deal(seed, rules)))


WIN = winning_line()
_THIRD = Position.deal(SEED).play(WIN[0]).play(WIN[1]).legal_moves
#: A line that parts from `WIN` at its third move.
ASTRAY = (*WIN[:2], next(move for move in _THIRD if move != WIN[2]))


def played_online(viewer, *steps):
    game = deal_game(viewer=viewer, mode=MODES["relaxed"], seed=SEED)
    send(viewer, game, *steps)
    return game


def record(*steps, game_id=None, seed=SEED, rules="classic", age_ms=3_600_000):
    """A step is an engine move, a type such as "undo", or a type with its cells. One a second."""
    actions = []
    for number, step in enumerate(steps, 1):
        if isinstance(step, str):
            step = step, ()
        act, cells = step if isinstance(step, tuple) else (act_of(step).value, step.cells)
        actions.append([act, list(cells), age_ms - 1000 * number])
    game_id = game_id or new_id()
    return {"id": game_id, "seed": seed, "rules": rules, "age_ms": age_ms, "actions": actions}


def post_games(client, *games, owner=None, **options):
    body = {"owner": owner, "games": games}
    return client.post("/api/v1/relaxed-games", body, "application/json", **options)


def upload(client, game, **options):
    """The receipt for one game."""
    answer = post_games(client, game, **options)
    assert answer.status_code == 200, answer.text
    return answer.json()["games"][0]


def steps_of(game):
    """A record's actions without their times."""
    return [(act, cells) for act, cells, _age in game["actions"]]
