"""Following a player. They are not told of it."""

from django.utils.translation import gettext as _

from game.core.locks import lock_players, locking
from game.core.viewers import Viewer
from game.models import Follow
from game.refusals import Code, Refusal
from game.site.profile import get_player


@locking()
def set_following(*, viewer: Viewer, name: str, following: bool) -> None:
    player, own_id = get_player(name), viewer.account()
    own = Follow.objects.filter(follower=own_id)
    if not following:
        own.filter(player=player).delete()
        return
    if player.pk == own_id:
        raise Refusal(Code.ILLEGAL, _("You cannot follow yourself."))
    if len(lock_players([own_id, player.pk])) < 2:
        return  # One of the two has just been deleted.
    if own.exclude(player=player).count() >= Follow.MOST_PER_ACCOUNT:
        raise Refusal(Code.ILLEGAL, _("You can follow 1,000 players at most."))
    Follow.objects.get_or_create(follower_id=own_id, player=player)
