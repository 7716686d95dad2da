"""Exporting and verifying clubs, and taking a deleted account out of them."""

from collections.abc import Iterable
from contextlib import suppress

from django.db.models import F, Q

from game.clubs import services
from game.clubs.league import scores_in_week
from game.core.days import monday_of, today
from game.core.hooks import BaseHooks, JoinedMeanwhile
from game.core.membership import clubs_of
from game.core.viewers import Viewer
from game.models import Club, KeptPlace, Player
from game.refusals import Refusal


class Hooks(BaseHooks):
    def export(self, player: Player) -> dict[str, object]:
        clubs = player.memberships.values("club", "owns", "joined_at", name=F("club__name"))
        weeks = player.kept_places.order_by("monday").values("club", "monday")
        return {"clubs": list(clubs), "past_weeks": list(weeks)}

    def lock_out(self, viewer: Viewer) -> None:
        services.hand_over_all(player_id=viewer.account())

    def leave(self, viewer: Viewer) -> None:
        for club in clubs_of(viewer):
            with suppress(Refusal):  # The club was deleted meanwhile.
                services.leave_club(viewer=viewer, club_id=club.id)

    def forget(self, player: Player) -> None:
        """Copies past weeks' scores into `KeptPlace`, because the games are about to be deleted."""
        if player.memberships.exists():
            raise JoinedMeanwhile
        places = KeptPlace.objects.filter(player=player)
        for monday in set(places.values_list("monday", flat=True)):
            for own in scores_in_week(monday, Q(player=player)):
                places.filter(monday=monday).update(player=None, scores=own.scores, bot=own.bot)

    def verify(self) -> Iterable[str]:
        for club in Club.objects.exclude(members__owns=True):
            yield f"club {club.id}: it has no owner"
        for place in KeptPlace.objects.iterator():
            if place.monday.weekday() or place.monday >= monday_of(today()):
                yield f"club {place.club_id}: its kept place for {place.monday} is in no ended week"
