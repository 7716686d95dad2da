"""Reading a challenge and its answers, and comparing two games on one deal."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Case, Count, Exists, Max, OuterRef, Q, When
from django.utils import timezone
from django.utils.translation import gettext as _

from game.analysis.selectors import last_counted, progress_at
from game.core.viewers import Viewer
from game.engine import Position, Rules
from game.engine.progress import Act
from game.features import kinds
from game.models import Answer, Game
from game.models.games import TOP_SCORE, placements_up_to
from game.play.selectors import get_game
from game.play.visibility import is_result_withheld, require_access
from game.refusals import Code, Refusal
from game.web.queries import one_page

ANSWERS_PAGE = 50
#: The home page looks for answers to this many of a player's newest games.
LOOKED_BACK = 30
_ON_HOME_PAGE = 3
_OFFERED_FOR = timedelta(days=30)
_ANSWERS = Game.objects.filter(played=True, voided=False).exclude(outcome="")


@dataclass(frozen=True, slots=True)
class Side:
    game: Game
    #: The position at the deal, and after each move that was not taken back before the result.
    positions: list[Position]
    cells: list[tuple[int, ...]]


class Help(NamedTuple):
    hints: int
    undos: int


def get_challenge(game_id: str) -> Game:
    game = get_game(game_id)
    if not (game.outcome and game.mode.can_be_challenged(game)):
        message = _("This challenge opens once its game, and any race or tournament, is over.")
        raise Refusal(Code.FORBIDDEN, message)
    return game


def own_answer(challenge: Game, viewer: Viewer) -> Game | None:
    """The viewer's first game on the challenge's deal, even if it was not begun as an answer.

    A game with free help answers nothing: its player could have chosen its seed and its times.
    """
    alike = {name: getattr(challenge, name) for name in ("seed", "rules", "opening", "shown")}
    tries = Game.objects.filter(viewer.own_games, **alike).exclude(played=False, outcome__gt="")
    tries = tries.filter(Q(pk=challenge.pk) | Q(kind__in=kinds(lambda mode: not mode.free_help)))
    # Prefer a recorded answer: a guest may have logged in to an account that has an older game.
    answers = Exists(Answer.objects.filter(challenge=challenge, game=OuterRef("pk")))
    return tries.select_related("player").order_by(answers.desc(), "created_at").first()


def answers_to(challenge: Game, *, page: int) -> tuple[list[Game], bool]:
    """One page of answers, the best first, and whether there is a further page."""
    placements = placements_up_to(OuterRef("pk"), OuterRef("result_version"))
    answers = _ANSWERS.filter(answering__challenge=challenge).select_related("player")
    # With lives, time separates only wins.
    time = Case(When(Q(lives=None) | Q(score=TOP_SCORE), then="time_ms"))
    moved = Exists(placements)
    ranked = answers.order_by("-score", "-lives", moved.desc(), time, "pk")
    return one_page(ranked, page, ANSWERS_PAGE)


def answered_lately(viewer: Viewer) -> list[tuple[Game, int]]:
    """The viewer's recent games that were answered last, each with its number of answers."""
    if not viewer.key:
        return []
    newest = Game.objects.filter(viewer.own_games).order_by("-created_at")[:LOOKED_BACK]
    answers = Answer.objects.filter(
        challenge__in=newest.values("pk"),
        challenge__created_at__gt=timezone.now() - _OFFERED_FOR,
        game__played=True,
        game__voided=False,
        game__finished_at__isnull=False,
    )
    tallies = answers.values("challenge").annotate(count=Count("pk"), at=Max("game__finished_at"))
    counts = dict(tallies.order_by("-at").values_list("challenge", "count")[:_ON_HOME_PAGE])
    games = Game.objects.in_bulk(counts)
    return [(games[game_id], count) for game_id, count in counts.items() if game_id in games]


def newest_to_send(viewer: Viewer) -> Game | None:
    """The viewer's last finished game that can be sent as a challenge."""
    if not viewer.key:
        return None
    newest = Game.objects.filter(viewer.own_games).order_by("-created_at")[:LOOKED_BACK]
    finished = (game for game in newest if game.outcome and game.played and not game.voided)
    return next((game for game in finished if game.mode.can_be_challenged(game)), None)


def free_help_in(game: Game) -> Help | None:
    """The hints and undos used before the result, in a kind of game where they are free."""
    if not game.mode.free_help:
        return None
    acts = game.actions.filter(version__lte=game.result_version)
    taken = Help(acts.filter(type=Act.HINT).count(), acts.filter(type=Act.UNDO).count())
    return taken if any(taken) else None


def compare(one: Game, other: Game, viewer: Viewer) -> tuple[Side, Side]:
    for game in (one, other):
        require_access(game, viewer)
        if is_result_withheld(game) or not game.outcome:
            raise Refusal(Code.FORBIDDEN, _("Games are compared once both are over."))
    if one.seed != other.seed:
        raise Refusal(Code.NOT_FOUND, _("These two games are not on the same deal."))
    if one.rules != other.rules:
        raise Refusal(Code.NOT_FOUND, _("These two games were played by different rules."))
    return _side(one), _side(other)


def _side(game: Game) -> Side:
    line = progress_at(game, last_counted(game)).line
    positions = accumulate(line, Position.play, initial=Position.deal(game.seed, Rules(game.rules)))
    return Side(game, list(positions), [(), *(move.cells for move in line)])
