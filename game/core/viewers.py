"""Who is asking: an account, a guest, or nobody that we know."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest
from django.utils.translation import gettext as _

from game.models import Game, Player, Token
from game.refusals import Code, Refusal

GUEST_SESSION_KEY = "guest"
#: A guest's session lasts this long after their newest game, and a game after its result.
GUEST_LIFETIME = timedelta(days=90)


@dataclass(frozen=True, slots=True)
class Viewer:
    player_id: int | None = None
    #: A guest's key, from their session. They get one with their first game.
    guest: str = ""
    by_token: bool = False
    #: The games that the viewer has agreed to give up for a new one. None if they need not be
    #: asked.
    gives_up: frozenset[str] | None = None

    @property
    def key(self) -> str:
        """Identifies an account or a guest for rate limits. It is empty for a stranger."""
        return self.guest if self.player_id is None else str(self.player_id)

    def account(self) -> int:
        """The id of the account. Refuses anyone without one."""
        if self.player_id is None:
            raise Refusal(Code.FORBIDDEN, _("This takes an account. Log in or sign up."))
        return self.player_id

    @property
    def own_games(self) -> Q:
        """Selects the viewer's games. It also works for their attempts at puzzles."""
        if self.player_id is not None:
            return Q(player_id=self.player_id)
        return Q(player=None, guest=self.guest) if self.guest else Q(pk__in=[])

    def plays(self, game: Game) -> bool:
        if game.player_id is not None:
            return game.player_id == self.player_id
        return bool(game.guest) and game.guest == self.guest


STRANGER = Viewer()


def bearer_token(request: HttpRequest) -> str | None:
    scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def viewer_of(request: HttpRequest) -> Viewer:
    """The owner of the request's token, or else of its session."""
    if (token := bearer_token(request)) is None:
        return session_viewer(request)
    tokens = Token.objects.filter(digest=Token.digest_of(token), player__is_active=True)
    for player_id in tokens.values_list("player_id", flat=True):
        if is_overdue(player_id):
            message = _("This token works again once its owner has logged in with %(name)s.")
            raise Refusal(Code.FORBIDDEN, message % {"name": settings.KINGSITE_OIDC_NAME})
        return Viewer(player_id, by_token=True)
    raise Refusal(Code.FORBIDDEN, _("This token is unknown or has been revoked."))


def is_overdue(player_id: int) -> bool:
    """Whether an active account has to log in at the provider again."""
    if settings.KINGSITE_SIGNUP != "provider":
        return False
    return not Player.objects.admitted().filter(pk=player_id).exists()


def session_viewer(request: HttpRequest) -> Viewer:
    if request.user.is_authenticated:
        return Viewer(request.user.pk)
    return Viewer(guest=request.session.get(GUEST_SESSION_KEY, ""))
