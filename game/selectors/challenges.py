"""A finished game as a score to beat, and two games on one deal side by side."""

from dataclasses import dataclass
from itertools import accumulate

from django.utils.translation import gettext as _

from game.engine import Position, Rules
from game.engine.parting import parting
from game.models import Game
from game.refusals import Code, Refusal
from game.selectors.analysis import last_counted, progress_at
from game.selectors.games import get_game
from game.selectors.viewers import Viewer
from game.selectors.visibility import is_result_withheld, require_access

_MOST_ANSWERS = 200


@dataclass(frozen=True, slots=True)
class Side:
    game: Game
    #: From the deal, through each move that stood at the result.
    positions: list[Position]
    cells: list[tuple[int, ...]]


@dataclass(frozen=True, slots=True)
class Comparison:
    sides: tuple[Side, Side]
    #: The move at which they parted.
    parted: int | None


def challenge_of(game_id: str) -> Game:
    """A day's table shows the scores on a sealed deal. Other contests have to be over."""
    game = get_game(game_id)
    if not (game.outcome and (game.shown or game.daily_id)):
        message = _("This challenge opens once its game, and any race or tournament, is over.")
        raise Refusal(Code.FORBIDDEN, message)
    return game


def own_answer(challenge: Game, viewer: Viewer) -> Game | None:
    """The viewer's first try at its deal is the one that counts, wherever they had it."""
    alike = {name: getattr(challenge, name) for name in ("seed", "rules", "opening", "shown")}
    tries = Game.objects.filter(viewer.own_games, **alike).exclude(played=False, outcome__gt="")
    return tries.select_related("player").order_by("created_at").first()


def answered_by(game: Game) -> str | None:
    """The id of the challenge that it was last set against."""
    return game.answering.order_by("-pk").values_list("challenge", flat=True).first()


def answers_to(challenge: Game) -> list[Game]:
    """The best first."""
    answers = Game.objects.filter(answering__challenge=challenge, played=True).exclude(outcome="")
    return list(answers.select_related("player").order_by("-score", "time_ms")[:_MOST_ANSWERS])


def compare(one: Game, other: Game, viewer: Viewer) -> Comparison:
    for game in (one, other):
        require_access(game, viewer)
        if is_result_withheld(game) or not game.outcome:
            raise Refusal(Code.FORBIDDEN, _("Games are compared once both are over."))
    if (one.seed, one.rules) != (other.seed, other.rules):
        raise Refusal(Code.NOT_FOUND, _("These two games are not on the same deal."))
    sides = _side(one), _side(other)
    return Comparison(sides, parting(sides[0].positions, sides[1].positions))


def _side(game: Game) -> Side:
    line = progress_at(game, last_counted(game)).line
    positions = accumulate(line, Position.play, initial=Position.deal(game.seed, Rules(game.rules)))
    return Side(game, list(positions), [(), *(move.cells for move in line)])
