"""API routes for relaxed games that are played in the browser."""

from functools import partial

from django.utils import timezone
from ninja import Body, Router

from game.offline import services
from game.offline.owners import check_owner
from game.offline.schemas import MAX_UPLOAD_SIZE, Hint, Receipts, Upload
from game.web.api import Request, answers, auth
from game.web.viewers import count_new_game, ensure_guest, limit_key

router = Router(tags=["games"])


@router.post(
    "relaxed-games", response=answers(Receipts, 400, 429), auth=auth(max_size=MAX_UPLOAD_SIZE)
)
def upload_relaxed_games(request: Request, upload: Body[Upload]) -> Receipts:
    """Replays whole relaxed games, and stores what is new. Each is taken or refused by itself."""
    viewer = request.auth
    check_owner(upload.owner, viewer)
    with ensure_guest(request, viewer) as owner:
        key, count = limit_key(request, viewer), partial(count_new_game, request, viewer)
        sender = services.Sender(owner, timezone.now(), key, count)
        return Receipts(
            games=[services.receive_game(sender=sender, record=each) for each in upload.games]
        )


@router.get("games/{game_id}/hint", response=answers(Hint, 404, 422, 429))
def get_hint(request: Request, game_id: str) -> Hint:
    """For the player of a relaxed game: the hint that sees the stock. No action is stored."""
    return services.find_hint(viewer=request.auth, game_id=game_id)
