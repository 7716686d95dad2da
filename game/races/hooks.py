"""Races' deadlines, and what happens to races after an outage or an account's deletion."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import F, Q

from game.core.hooks import BaseHooks, GameUpdate, JoinedMeanwhile, Outage
from game.core.locks import lock
from game.core.viewers import Viewer
from game.engine import Rules
from game.models import Game, Player, Race, RaceStatus
from game.models.revisions import revise
from game.play.deadlines import expire_one
from game.races import advisor, entering, referee, starting
from game.races.selectors import current_race
from game.refusals import Refusal


class Hooks(BaseHooks):
    def settle(self, now: datetime) -> None:
        # The advisor moves first, so that its game does not expire with moves overdue.
        advisor.make_due_moves(now=now)
        # Racers' games are expired before all other games, because their rivals are waiting.
        while expire_one(Game.objects.filter(race__status=RaceStatus.RUNNING), now):
            pass
        starting.settle_due(now=now)
        referee.finish_all()

    def give_time_back(self, outage: Outage) -> Iterable[GameUpdate]:
        for race in lock(Race, Q(status__in=[RaceStatus.WAITING, RaceStatus.RUNNING])):
            if race.status == RaceStatus.WAITING:
                race.joined_at = min(outage.ended, race.joined_at + outage.length)
            else:
                race.lost_ms += outage.length // timedelta(milliseconds=1)
                yield GameUpdate(Q(race=race, outcome=""), {"closes_at": race.ends_at})
            race.save(update_fields=["joined_at", "lost_ms"])
            if race.void:
                yield GameUpdate(Q(race=race), {"ranked": False})

    def export(self, player: Player) -> dict[str, object]:
        fields = ("race", "game", "place", "rating_before", "rating_after")
        return {"races": list(player.racers.values(*fields))}

    def leave(self, viewer: Viewer) -> None:
        joined = Race.objects.filter(racers__player=viewer.player_id)
        for race_id in joined.exclude(status=RaceStatus.FINISHED).values_list("id", flat=True):
            with suppress(Refusal):  # The race was deleted meanwhile.
                entering.leave_race(viewer=viewer, race_id=race_id)

    lock_out = leave

    def forget(self, player: Player) -> None:
        """The account's race games are kept without a name, so that the rivals' results stay."""
        if current_race(Viewer(player.pk)):
            raise JoinedMeanwhile
        revise(player.games.exclude(race=None), player=None, ranked=False)

    def verify(self) -> Iterable[str]:
        odd = Game.objects.exclude(race=None).exclude(rules=F("race__rules"))
        for race_id in sorted(set(odd.values_list("race", flat=True))):
            yield f"race {race_id}: a game has other rules than it"
        # Classic races are left out, as a stored one keeps the places that its release gave.
        finished = Race.objects.filter(status=RaceStatus.FINISHED, rules=Rules.LIVES)
        for race in finished.prefetch_related("games", "racers").iterator(chunk_size=200):
            stored = {racer.game_id: racer.place for racer in race.racers.all() if racer.place}
            if stored != referee.places_in(race, race.games.all()):
                yield f"race {race.id}: its places differ from a recount"
