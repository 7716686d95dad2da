"""Starting games."""

from collections.abc import Callable
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game import hub, refusals
from game.engine import InvalidSeed, Move, clean_seed
from game.engine.progress import Progress
from game.models import Game, Kind, notation
from game.models.ids import new_sealed_seed
from game.refusals import Code, Refusal
from game.selectors.daily import own_daily_game, today
from game.selectors.games import open_games
from game.selectors.viewers import Viewer
from game.services.actions import next_deadline, resign_for_player
from game.services.daily import deal_of
from game.services.fair import take_fair_seed
from game.services.locks import lock_game, lock_owner


def checked_seed(typed: str) -> str:
    try:
        return clean_seed(typed)
    except InvalidSeed as error:
        raise refusals.bad_seed(error) from None


def start_game(*, viewer: Viewer, kind: str | None, seed: str | None) -> tuple[Game, bool]:
    """The game that was asked for, and whether it is new. `seed` is as typed."""
    kind = kind or (Kind.RANDOM if seed is None else Kind.SEED)
    if kind == Kind.SEED:
        chosen = checked_seed(seed or "")
        return reuse_or_deal(viewer=viewer, kind=Kind.SEED, new_seed=lambda: chosen, seed=chosen)
    if seed is not None:
        raise Refusal(Code.MALFORMED, _("Only a game of the kind “seed” takes a seed."))
    if kind == Kind.DAILY:
        return _start_daily(viewer)
    if kind == Kind.FAIR:
        return reuse_or_deal(viewer=viewer, kind=Kind.FAIR, new_seed=take_fair_seed)
    return reuse_or_deal(viewer=viewer, kind=Kind.RANDOM, new_seed=new_sealed_seed)


def _start_daily(viewer: Viewer) -> tuple[Game, bool]:
    if viewer.player_id is None:
        message = _("The daily deal has one try per account. Log in or sign up to play it.")
        raise Refusal(Code.FORBIDDEN, message)
    daily = deal_of(day=today())
    with transaction.atomic():
        lock_owner(viewer)
        if game := own_daily_game(viewer, daily.day):
            return game, False
        if daily.closes_at <= timezone.now() or daily.shown:
            # The site's clock or its time zone has been changed.
            raise Refusal(Code.FORBIDDEN, _("This daily deal is closed."))
        contest: dict[str, Any] = {"daily": daily, "closes_at": daily.closes_at}
        return deal_game(viewer=viewer, kind=Kind.DAILY, seed=daily.seed, **contest), True


def reuse_or_deal(
    *,
    viewer: Viewer,
    kind: Kind,
    new_seed: Callable[[], str],
    opening: tuple[Move, ...] = (),
    **same: Any,
) -> tuple[Game, bool]:
    """The viewer's untouched game of `kind` whose fields are the `same`, or else a new one.

    Handing that game out again keeps anyone from fishing for a good first card.
    """
    now = timezone.now()
    untouched = (
        open_games(viewer)
        .filter(kind=kind, version=0, guest=viewer.guest, deadline__gt=now, **same)
        .filter(opening=notation.write_moves(opening))
    )
    if game := untouched.first():
        return game, False
    seed = new_seed()
    try:
        with transaction.atomic():
            lock_owner(viewer)
            if game := untouched.first():
                return game, False
            return deal_game(viewer=viewer, kind=kind, seed=seed, opening=opening), True
    except IntegrityError:
        # In the meantime the account was deleted, or a login claimed the guest's open game.
        raise refusals.too_fast() from None


def deal_game(
    *, viewer: Viewer, kind: Kind, seed: str, opening: tuple[Move, ...] = (), **fields: Any
) -> Game:
    """Creates a game, and resigns the viewer's open one of that kind. Needs a transaction."""
    now = timezone.now()
    for game_id in open_games(viewer).filter(kind=kind).values_list("id", flat=True):
        if not (old := lock_game(game_id)).outcome:
            resign_for_player(game=old, now=now)

    own = Game.objects.filter(viewer.own_games)
    game = Game(kind=kind, seed=seed, player_id=viewer.player_id, guest=viewer.guest, **fields)
    game.opening = notation.write_moves(opening)
    game.progress = Progress.of(seed, opening)
    game.shown = not game.sealed
    game.played = kind in (Kind.DAILY, Kind.RACE)
    game.deadline = next_deadline(game, game.started_at or now)
    game.ranked = (
        viewer.player_id is not None
        and kind != Kind.PRACTICE
        and not own.filter(seed=seed, played=True).exists()
    )
    previous = own.order_by("-created_at").values_list("id", flat=True).first()
    game.save(force_insert=True)
    if previous and (game.player is None or game.player.listed):
        hub.announce(previous, {"type": "next", "game": game.id})
    return game
