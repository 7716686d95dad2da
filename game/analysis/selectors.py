"""Reading a game to study it. Whatever shows cards that it never turned waits for its seed."""

from collections.abc import Collection
from itertools import islice

from django.utils.translation import gettext as _

from game.advisor.jobs import Transcript
from game.core.viewers import Viewer
from game.engine import Rules
from game.engine.progress import Progress
from game.models import Game, Outcome, notation
from game.models.games import TO_ANALYSE
from game.play.selectors import get_game
from game.play.states import versions
from game.refusals import Code, Refusal

_BATCH = 5


def get_unsealed_game(game_id: str) -> Game:
    return _unsealed(get_game(game_id))


def _unsealed(game: Game) -> Game:
    if not game.shown:
        raise Refusal(Code.FORBIDDEN, _("This deal is still sealed. Ask again once it is shown."))
    return game


def _require_result(game: Game) -> None:
    if not game.outcome:
        raise Refusal(Code.FORBIDDEN, _("This game has no result yet."))


def get_game_to_analyse(game_id: str, viewer: Viewer) -> Game:
    """An analysis names no card that its game has not turned, so some kinds give it early."""
    game = get_game(game_id)
    if game.mode.free_help:
        _require_result(game)
    is_early = viewer.plays(game) and game.outcome and game.mode.page.analysis_before_seed
    return known_to_the_advisor(game if is_early else _unsealed(game))


def known_to_the_advisor(game: Game) -> Game:
    if game.rules == Rules.EASY:
        message = _("Games under the easy rules have no analysis and no practice.")
        raise Refusal(Code.FORBIDDEN, message)
    return game


def last_counted(game: Game) -> int:
    """The version of the result, or the one before it if a hint or an undo ended the score."""
    last = game.version if game.result_version is None else game.result_version
    return last - (game.outcome == Outcome.ASSISTED)


def transcript_of(game: Game) -> Transcript:
    actions = game.actions.filter(version__lte=last_counted(game))
    rows = actions.order_by("version").values_list("type", "cells")
    done = tuple((act, tuple(cells)) for act, cells in rows)
    return Transcript(game.seed, done, notation.read_moves(game.opening), Rules(game.rules))


def progress_at(game: Game, version: int) -> Progress:
    """Refused before the game has a result, because it would be free help."""
    _require_result(game)
    if version > game.version:
        raise Refusal(Code.NOT_FOUND, _("This game has no such version."))
    return next(islice(versions(game), version, None)).progress


def next_to_analyse(*, but: Collection[str] = ()) -> list[tuple[str, Transcript]]:
    """A few of the newest accounts' games that have not been analysed yet."""
    waiting = Game.objects.filter(TO_ANALYSE).exclude(pk__in=but).order_by("-finished_at")
    return [(game.id, transcript_of(game)) for game in waiting[:_BATCH]]
