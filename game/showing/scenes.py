"""What a game's picture and its GIF show: only what a stranger may see, whoever asks."""

from itertools import accumulate
from typing import Literal

from django.conf import settings
from django.utils.translation import gettext as _

from game.core.viewers import STRANGER
from game.engine import Move, Phase, Place, Position, Reason, Remove, View
from game.engine.cards import RANKS, ZONES
from game.engine.rules import LIVES, open_cells
from game.models import Game, notation
from game.play.schemas import State
from game.play.tags import player_name, rank_index
from game.play.visibility import state_for
from game.refusals import Code, Refusal
from game.showing.access import require_shown_elsewhere
from game.showing.drawing import Caption, Scene
from game.web.figures import clock

#: How long a GIF shows a move, a moment that takes some reading, and the ending.
_MOVE_MS, _PAUSE_MS, _ENDING_MS = 500, 1400, 5000
_TONES: dict[Phase, Literal["won", "lost"]] = {Phase.WON: "won", Phase.LOST: "lost"}


def public_state(game: Game) -> State:
    require_shown_elsewhere(game.player)
    return state_for(game, STRANGER)


def require_finished(state: State) -> None:
    if not (state.seed and state.result and state.phase in (Phase.WON, Phase.LOST)):
        message = _("A game has a GIF once it is over and its deal is shown.")
        raise Refusal(Code.NOT_FOUND, message)


def caption_of(game: Game, state: State) -> Caption:
    details = [_("Bot")] if state.bot else []
    if state.result and state.result.outcome == "won" and game.mode.page.timed:
        details.append(clock(state.result.time_ms))
    # A heading can have a seed in it, and so any character.
    headings = (game.heading, game.mode.label_under(game.rules))
    return Caption(
        site=str(settings.KINGSITE_NAME),
        player=player_name(game),
        headings=tuple(" · ".join([heading, *details]) for heading in headings),
        out_of=_("of 52"),
        indices=tuple((rank, rank_index(rank)) for rank in RANKS),
    )


def present_scene(game: Game, state: State) -> Scene:
    verdict, sentence = _verdict(game, state)
    scene = _scene(state.view, state.stock, state.score, verdict, sentence)
    is_placed = scene.tone == "playing" and state.last and state.last.type == "place"
    return scene._replace(played=state.last.cells) if state.last and is_placed else scene


def replay_scenes(game: Game, state: State) -> tuple[Scene, ...]:
    """For a finished game. Moves that were taken back are left out, so there are under 100."""
    line, opening = game.progress.line, tuple(notation.read_moves(game.opening))
    positions = list(accumulate(line, Position.play, initial=Position.deal(game.seed, state.rules)))
    first = len(opening) if line[: len(opening)] == opening else 0
    scenes = []
    for number in range(first, len(line)):
        before = (positions[number - 1], line[number - 1]) if number > first else None
        scenes.append(_before_move(positions[number], line[number], before))
    return (*scenes, present_scene(game, state)._replace(duration_ms=_ENDING_MS))


def _before_move(position: Position, move: Move, before: tuple[Position, Move] | None) -> Scene:
    view, is_removal = position.view, isinstance(move, Remove)
    cost_a_life = before is not None and before[0].lives != position.lives
    if view.is_blocked and not is_removal:
        verdict, sentence = _("Blocked"), _no_cell_for(view.card)
    elif cost_a_life:
        verdict, sentence = _("Life lost"), ""
    else:
        verdict, sentence = _("Clearing") if is_removal else _("Placing"), ""
    scene = _scene(view, len(position.stock), position.score, verdict, sentence)
    return scene._replace(
        played=before[1].cells if before and isinstance(before[1], Place) else (),
        leaving=move.cells if is_removal else (),
        duration_ms=_PAUSE_MS if scene.blocking or cost_a_life or not before else _MOVE_MS,
    )


def _scene(view: View, stock: int, score: int, verdict: str, sentence: str) -> Scene:
    is_stuck = view.card is not None and not open_cells(view.board, view.card)
    blocks = is_stuck and (view.is_blocked or view.phase is Phase.LOST)
    return Scene(
        board=view.board,
        card=view.card,
        stock=stock,
        score=score,
        lives=view.lives,
        verdict=verdict,
        sentence=sentence,
        tone=_TONES.get(view.phase, "playing"),
        blocking=ZONES.get(view.card[0], ()) if view.card and blocks else (),
    )


def _verdict(game: Game, state: State) -> tuple[str, str]:
    """A word and a sentence, as the game's page has them."""
    word, sentence = _situation(game, state)
    result = state.result
    if result and (result.outcome == "assisted" or result.score != state.score):
        word = _("Won with help") if state.phase is Phase.WON else word
        sentence = _("What counts is %(score)s of 52.") % {"score": result.score}
    return word, sentence


def _situation(game: Game, state: State) -> tuple[str, str]:
    if state.phase is Phase.WON:
        is_flawless = state.lives == LIVES
        flawless, plain = (
            _("Flawless, with all three lives."),
            _("The whole court is in its place."),
        )
        return _("Won!"), flawless if is_flawless else plain
    if state.reason is Reason.RESIGNED:
        return _("Given up"), _("The game was not played to its end.")
    if state.phase is Phase.LOST:
        # Without a result, the loss can still be undone.
        word = str(game.mode.page.lost_label or _("Lost")) if state.result else _("Stuck")
        return word, _no_cell_for(state.card) or _("The board is full, and nothing makes ten.")
    return _("In play"), _("Watch it move by move.")


def _no_cell_for(card: str | None) -> str:
    return {
        "K": _("No corner is free for this king."),
        "Q": _("No queen’s cell is free for this queen."),
        "J": _("No jack’s cell is free for this jack."),
    }.get(card[0] if card else "", "")
