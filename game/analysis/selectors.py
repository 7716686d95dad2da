"""Reading a game to study it. Hindsight depends on the stock, so its seed must not be sealed."""

from collections.abc import Collection
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.advisor.jobs import Actions
from game.engine import Move, Rules
from game.engine.progress import Progress
from game.models import Game, Outcome, notation
from game.models.games import TO_ANALYSE
from game.play.selectors import get_game
from game.play.states import versions
from game.refusals import Code, Refusal

_BATCH = 5


class Transcript(NamedTuple):
    """Everything that an analysis depends on."""

    seed: str
    opening: tuple[Move, ...]
    actions: Actions


def get_unsealed_game(game_id: str) -> Game:
    game = get_game(game_id)
    if not game.shown:
        raise Refusal(Code.FORBIDDEN, _("This deal is still sealed. Ask again once it is shown."))
    return game


def get_classic_game(game_id: str) -> Game:
    game = get_unsealed_game(game_id)
    if game.rules != Rules.CLASSIC:
        message = _("Analysis and practice are only for games under the classic rules.")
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
    return Transcript(game.seed, notation.read_moves(game.opening), done)


def progress_at(game: Game, version: int) -> Progress:
    """Refused before the game has a result, because it would be free help."""
    if not game.outcome:
        raise Refusal(Code.FORBIDDEN, _("This game has no result yet."))
    if version > game.version:
        raise Refusal(Code.NOT_FOUND, _("This game has no such version."))
    return next(islice(versions(game), version, None)).progress


def next_to_analyse(*, but: Collection[str] = ()) -> list[tuple[str, Transcript]]:
    """A few of the newest accounts' games that have not been analysed yet."""
    waiting = Game.objects.filter(TO_ANALYSE).exclude(pk__in=but).order_by("-finished_at")
    return [(game.id, transcript_of(game)) for game in waiting[:_BATCH]]
