"""Starting games."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from django.db import IntegrityError
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from game import refusals
from game.core.locks import lock_games, lock_owner, locking
from game.core.viewers import Viewer
from game.engine import InvalidSeed, Move, Rules, clean_seed
from game.engine.progress import Progress
from game.features import MODES
from game.models import Game, notation
from game.play.actions import resign_for_player
from game.play.audience import cannot_invite, set_audience, tell_spectators
from game.play.schemas import NewGame
from game.play.selectors import has_played, open_games
from game.refusals import Code, Refusal
from game.web.viewers import rate_limited_player

if TYPE_CHECKING:
    from game.play.mode import Mode

#: The game that was asked for, and whether it is new.
Started: TypeAlias = tuple[Game, bool]


class GameOptions(NamedTuple):
    #: As it was typed.
    seed: str | None = None
    #: One of the mode's, or None if none were asked for.
    rules: Rules | None = None


def checked_seed(typed: str) -> str:
    try:
        return clean_seed(typed)
    except InvalidSeed as error:
        raise refusals.bad_seed(error) from None


def start_game(
    *,
    viewer: Viewer,
    kind: str | None,
    seed: str | None,
    rules: Rules | None = None,
    audience: bool | None = None,
) -> Started:
    mode = MODES[kind or ("random" if seed is None else "seed")]
    if seed is not None and not mode.takes_seed:
        raise Refusal(Code.MALFORMED, _("Only the kinds “seed” and “relaxed” take a seed."))
    if audience is not None and not mode.can_invite:
        raise cannot_invite(Code.MALFORMED)
    mode.check_rules(rules)
    game, is_new = mode.start(viewer, GameOptions(seed, rules))
    if audience is not None:
        set_audience(viewer=viewer, game=game, invited=audience)
    return game, is_new


def reuse_or_deal(
    *,
    viewer: Viewer,
    mode: "Mode",
    seed: str | Callable[[], str],
    opening: tuple[Move, ...] = (),
    rules: Rules = Rules.CLASSIC,
) -> Started:
    """Returns the viewer's untouched game of this sort, or else deals a new one.

    So nobody can fish for a good first card. `seed` can be a function, which is called only for a
    new game.
    """
    untouched = open_games(viewer, mode.kind).filter(
        Q() if callable(seed) else Q(seed=seed),
        version=0,
        rules=rules,
        guest=viewer.guest,
        deadline__gt=timezone.now(),
        opening=notation.write_moves(opening),
    )
    if game := untouched.first():
        tell_spectators(viewer=viewer, game=game)
        return game, False
    seed = seed() if callable(seed) else seed
    try:
        with locking():
            lock_owner(viewer)
            if game := untouched.first():
                return game, False
            game = deal_game(viewer=viewer, mode=mode, seed=seed, opening=opening, rules=rules)
            return game, True
    except IntegrityError:
        # In the meantime the account was deleted, or a login claimed the guest's open game.
        raise refusals.too_fast() from None


@locking()
def deal_game(
    *, viewer: Viewer, mode: "Mode", seed: str, opening: tuple[Move, ...] = (), **fields: Any
) -> Game:
    """Creates a game, and resigns the open one that it replaces. Lock the owner first."""
    now = timezone.now()
    replaced = lock_games(viewer.own_games & mode.replaced_games() & Q(outcome=""))
    check_consent(viewer, replaced)
    for old in replaced:
        resign_for_player(game=old, now=now)

    game = new_game(viewer=viewer, mode=mode, seed=seed, opening=opening, **fields)
    game.save(force_insert=True)
    tell_spectators(viewer=viewer, game=game)
    return game


def new_game(
    *, viewer: Viewer, mode: "Mode", seed: str, opening: tuple[Move, ...] = (), **fields: Any
) -> Game:
    """A game that is not stored yet."""
    game = Game(kind=mode.kind, seed=seed, player_id=viewer.player_id, guest=viewer.guest, **fields)
    game.opening = notation.write_moves(opening)
    game.progress = Progress.of(seed, opening, Rules(game.rules))
    game.shown, game.played = not mode.sealed, mode.shares_deal
    game.deadline = game.deadline_after(game.started_at or timezone.now())
    game.ranked = viewer.player_id is not None and mode.ranked and not has_played(viewer, seed)
    return game


class WouldGiveUp(Exception):
    """Raised before anything is changed."""

    def __init__(self, game: Game) -> None:
        super().__init__(game.id)
        self.game = game


def check_consent(viewer: Viewer, open_games: Iterable[Game]) -> None:
    """Raises `WouldGiveUp`, unless the viewer has nothing to lose in these games or has agreed."""
    if viewer.gives_up is not None:
        for game in open_games:
            if game.played and game.id not in viewer.gives_up:
                raise WouldGiveUp(game)


def start_for(request: HttpRequest, viewer: Viewer, body: NewGame) -> tuple[Game, bool]:
    with rate_limited_player(request, viewer) as owner:
        return start_game(viewer=owner, **dict(body))
