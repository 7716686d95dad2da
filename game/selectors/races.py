"""Finding races, and what a viewer may see of one. Its boards come from `visibility`."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TypeAlias

from django.db.models import Count, Prefetch, Q
from django.utils import timezone

from game.engine import seal
from game.models import Game, Race, Racer, RaceStatus
from game.models.ids import is_id
from game.refusals import no_such_race
from game.schemas.races import RacerBoard, RacerState, RaceState
from game.selectors.viewers import STRANGER, Viewer
from game.selectors.visibility import state_for

_MOST_LISTED = 12
_NEVER = datetime.fromtimestamp(0, UTC)
_UNDER_WAY = (RaceStatus.COUNTDOWN, RaceStatus.RUNNING)

#: The lobby offers no seat in these, as they are for those who raced before.
REMATCHES = Race.objects.exclude(rematch=None).values("rematch")

#: For one viewer: each game's revision, and the score and board that they saw then.
KnownBoards: TypeAlias = dict[str, tuple[int, int, RacerBoard]]


@dataclass(frozen=True, slots=True)
class ListedRace:
    race: Race
    racers: list[Racer]
    #: Whether the viewer is one of them.
    own: bool


def get_race(race_id: str) -> Race:
    if is_id(race_id):
        for race in Race.objects.filter(pk=race_id):
            return race
    raise no_such_race()


def newest_rematch(race: Race) -> Race:
    """The last in the chain of its rematches, or itself."""
    while race.rematch_id and (later := Race.objects.filter(pk=race.rematch_id).first()):
        race = later
    return race


def calling_race(viewer: Viewer) -> Race | None:
    """The race in which the viewer has a game to play, or else the newest that they wait for."""
    if viewer.player_id is None:
        return None
    seats = Racer.objects.filter(
        Q(game=None) | Q(game__outcome=""),
        player_id=viewer.player_id,
        race__status__in=[RaceStatus.WAITING, *_UNDER_WAY],
    )
    races = [seat.race for seat in seats.select_related("race").order_by("-id")]
    return min(races, key=lambda race: race.status == RaceStatus.WAITING, default=None)


def race_state(
    race_id: str, viewer: Viewer = STRANGER, known: KnownBoards | None = None
) -> RaceState:
    """Pass the same `known` each time, and only boards that have changed are replayed again."""
    # One statement, so that the race and its games are those of one moment.
    found = Racer.objects.select_related("race", "player", "game__player", "game__race")
    racers = list(found.filter(race_id=race_id)) if is_id(race_id) else []
    if not racers:
        raise no_such_race()
    race, maker = racers[0].race, racers[0].player
    known = {} if known is None else known
    return RaceState.of(
        race,
        maker=maker.name if maker else None,
        rated=not (race.void or any(racer.advisor for racer in racers)),
        now=timezone.now(),
        seed=race.seed if race.status == RaceStatus.FINISHED else None,
        seal=seal(race.seed) if race.seed else None,
        rematch=race.rematch_id,
        racers=[_racer_state(racer, viewer, known) for racer in racers],
    )


def own_racer(race_id: str, viewer: Viewer) -> Racer | None:
    if viewer.player_id is None or not is_id(race_id):
        return None
    racers = Racer.objects.select_related("game")
    return racers.filter(race_id=race_id, player_id=viewer.player_id).first()


def listed_races(viewer: Viewer) -> list[ListedRace]:
    """The viewer's own races, then those to join, then those to watch."""
    races = Race.objects.prefetch_related(
        Prefetch("racers", Racer.objects.select_related("player"))
    ).order_by("-created_at")
    own = races.filter(
        status__in=[RaceStatus.WAITING, *_UNDER_WAY], racers__player__in=[viewer.player_id]
    )
    public = races.filter(listed=True)
    to_join = public.filter(status=RaceStatus.WAITING).exclude(pk__in=REMATCHES)
    to_join = to_join.alias(size=Count("racers"))
    to_watch = public.filter(status__in=_UNDER_WAY).exclude(racers__player__listed=False)
    mine = list(own)
    others = [*to_join.filter(size__lt=Race.MOST_RACERS)[:_MOST_LISTED], *to_watch[:_MOST_LISTED]]
    return [
        ListedRace(race, list(race.racers.all()), own=race in mine)
        for race in dict.fromkeys(mine + others)
    ][:_MOST_LISTED]


def races_mark() -> tuple[str, datetime]:
    """A text that changes with the races that are not over, and when a racer last joined any."""
    races = Race.objects.filter(status__in=[RaceStatus.WAITING, *_UNDER_WAY])
    seats = races.order_by("id", "racers").values_list("status", "racers", "joined_at")
    rows = list(seats)
    return f"races:{hash(tuple(rows))}", max((row[2] for row in rows), default=_NEVER)


def _racer_state(racer: Racer, viewer: Viewer, known: KnownBoards) -> RacerState:
    game, player = racer.game, racer.player
    score, board = _board(game, viewer, known) if game else (0, None)
    return RacerState.of(
        racer,
        player=player.name if player else None,
        game=racer.game_id,
        score=score,
        bot=game.bot if game else racer.advisor is not None,
        rating=player.rating if player and racer.place is None else racer.rating_before,
        state=board,
    )


def _board(game: Game, viewer: Viewer, known: KnownBoards) -> tuple[int, RacerBoard]:
    if game.id not in known or known[game.id][0] != game.revision:
        state = state_for(game, viewer)
        known[game.id] = game.revision, (state.result or state).score, RacerBoard.of(state)
    return known[game.id][1:]
