"""Storing relaxed games that a browser has played, and hints for them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import sha256

from django.utils.translation import gettext as _

from game import refusals
from game.core.locks import lock_owner, locking
from game.core.schemas import Error
from game.core.viewers import Viewer
from game.engine import IllegalMove
from game.engine.moves import Fault
from game.engine.progress import Act
from game.models import Game, Outcome
from game.models.ids import ID_LENGTH
from game.models.revisions import Outdated
from game.offline.courses import Course, Verdict, meet
from game.offline.records import record_of
from game.offline.schemas import Hint, Receipt, Record
from game.play.actions import MAX_ACTIONS, PastAction, add_past_actions, replay, resign_for_player
from game.play.audience import set_audience
from game.play.selectors import get_game
from game.play.solo_modes import Relaxed
from game.play.starting import checked_seed, new_game
from game.refusals import Code, Refusal
from game.runtime import limits
from game.runtime.conflicts import after_conflicts

#: Only a device whose clock has jumped says that a game is older than ten years.
_OLDEST_MS = timedelta(days=3653) // timedelta(milliseconds=1)
_ACTIONS_PER_COST = 100

_pacer = limits.Pacer(per_second=20, waiting=20)


@dataclass(frozen=True, slots=True)
class Sender:
    """Who has sent an upload, and when."""

    viewer: Viewer
    at: datetime
    limit_key: str
    #: Refuses if the sender has begun too many games lately.
    count_new_game: Callable[[], None]

    def count_work(self, *, games: int, actions: int) -> None:
        if cost := games + actions // _ACTIONS_PER_COST:
            limits.spend(limits.UPLOADS, self.limit_key, cost)

    def time_of(self, age_ms: int) -> datetime:
        return self.at - timedelta(milliseconds=min(max(age_ms, 0), _OLDEST_MS))


def receive_game(*, sender: Sender, record: Record) -> Receipt:
    """Stores what is new in `record`, in a transaction of its own. A refusal is in the receipt."""
    try:
        sender.count_work(games=1, actions=len(record.actions))
        record = record.model_copy(update={"seed": checked_seed(record.seed)})
        sent = _replayed(sender, record)
        while True:
            # A move over the game's socket takes no lock, and so can get in between.
            with suppress(Outdated):
                game, note = after_conflicts(lambda: _store(sender, record, sent))
                return Receipt(id=record.id, stored=record_of(game), note=note, refusal=None)
    except Refusal as refusal:
        return Receipt(id=record.id, stored=None, note=None, refusal=Error.of(refusal))


def successor_of(game_id: str) -> str:
    """The id to try if this one is taken. It is the same each time, so nothing is stored twice."""
    return sha256(f"after {game_id}".encode()).hexdigest()[:ID_LENGTH]


def _replayed(sender: Sender, record: Record) -> Course:
    """Refuses an illegal action before anything is locked."""
    game = _dealt(sender, record, record.id)
    actions = [_action(act, cells, sender.time_of(age)) for act, cells, age in record.actions]
    replay(game, actions, now=sender.at)
    return Course(game, actions)


def _dealt(sender: Sender, record: Record, game_id: str) -> Game:
    fields = {"id": game_id, "rules": record.rules, "created_at": sender.time_of(record.age_ms)}
    return new_game(viewer=sender.viewer, mode=Relaxed(), seed=record.seed, opening=(), **fields)


def _action(act: Act, cells: tuple[int, ...], at: datetime) -> PastAction:
    """In a form in which two that mean the same have the same cells."""
    return PastAction(act, () if act in (Act.UNDO, Act.RESIGN) else tuple(sorted(cells)), at)


@locking()
def _store(sender: Sender, record: Record, sent: Course) -> tuple[Game, str | None]:
    """Returns the game that now stands for `record`, and what to tell its player."""
    lock_owner(sender.viewer)
    game, note = _store_actions(sender, record, sent)
    if record.audience is not None:
        set_audience(viewer=sender.viewer, game=game, invited=record.audience)
    return game, note


def _store_actions(sender: Sender, record: Record, sent: Course) -> tuple[Game, str | None]:
    game_id, note = record.id, None
    while True:
        next_id = successor_of(game_id)
        found = Game.objects.select_related("player").in_bulk([game_id, next_id])
        own = {key for key, game in found.items() if _is_same_game(sender.viewer, game, record)}
        # A game can have been deleted since its successor was stored.
        if game_id not in found and next_id not in own:
            return _create(sender, record, sent, game_id), note
        if game_id in own:
            verdict = _reconcile(sender, found[game_id], sent)
            note = _note(verdict, found[game_id]) or note
            if verdict is not Verdict.BOTH_ARE_KEPT:
                return found[game_id], note
        game_id = next_id
        sender.count_work(games=1, actions=0)


def _is_same_game(viewer: Viewer, game: Game, record: Record) -> bool:
    """Any other game is left alone, and its id only counts as taken."""
    deal = game.kind, game.seed, game.rules
    return viewer.plays(game) and deal == (Relaxed.kind, record.seed, record.rules)


def _create(sender: Sender, record: Record, sent: Course, game_id: str) -> Game:
    sender.count_new_game()
    game = _dealt(sender, record, game_id)
    game.save(force_insert=True)
    _append(sender, game, sent.actions)
    return game


def _reconcile(sender: Sender, game: Game, sent: Course) -> Verdict:
    # The stored actions are read and sent back, so a short upload for a long game is work too.
    sender.count_work(games=0, actions=max(0, game.version - len(sent.actions)))
    rows = game.actions.filter(version__lte=game.version).order_by("version")
    actions = [
        _action(Act(act), cells, at) for act, cells, at in rows.values_list("type", "cells", "at")
    ]
    meeting = meet(Course(game, actions), sent)
    if meeting.actions and game.version + len(meeting.actions) > MAX_ACTIONS:
        # There is no room for the undos. It must not stay open, or it could be won a second time.
        resign_for_player(game=game, now=sender.at)
        return Verdict.BOTH_ARE_KEPT
    _append(sender, game, meeting.actions)
    return meeting.verdict


def _append(sender: Sender, game: Game, actions: list[PastAction]) -> None:
    if actions:
        game.bot |= sender.viewer.by_token
        add_past_actions(game=game, actions=actions, now=sender.at)


def _note(verdict: Verdict, stored: Game) -> str | None:
    is_won = stored.outcome == Outcome.WON
    match verdict:
        case Verdict.AGREED:
            return None
        case Verdict.SENT_IS_KEPT if is_won:
            return _("This game also went on elsewhere. Your win on this device was kept.")
        case Verdict.SENT_IS_KEPT:
            return _(
                "This game also went on elsewhere. You got further on this device, "
                "so these moves were kept."
            )
        case Verdict.BOTH_ARE_KEPT:
            return _(
                "This game had been closed in the meantime. "
                "What you played on this device was saved as a game of its own."
            )
        case Verdict.STORED_IS_KEPT if is_won:
            return _("You have already won this game elsewhere. That win was kept.")
        case Verdict.STORED_IS_KEPT if stored.outcome:
            return _("This game had already been closed. Its earlier result was kept.")
        case Verdict.STORED_IS_KEPT:
            return _("This game also went on elsewhere. The moves from there were kept.")


def find_hint(*, viewer: Viewer, game_id: str) -> Hint:
    """Stores nothing: the browser makes the action, as it does all others."""
    game = get_game(game_id)
    if not (viewer.plays(game) and game.mode.free_help):
        raise Refusal(Code.FORBIDDEN, _("Only the player of a relaxed game gets a hint this way."))
    if game.position.is_over:
        raise refusals.illegal(IllegalMove(Fault.GAME_OVER))
    _pacer.enter()
    cells, why = game.mode.hint(game)
    return Hint(version=game.version, cells=cells, why=why)
