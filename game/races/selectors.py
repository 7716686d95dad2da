"""Finding races, and building the state that a viewer may see of one."""

from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import groupby
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from game.core.membership import is_member
from game.core.viewers import STRANGER, Viewer
from game.engine import seal
from game.engine.cards import DECK
from game.models import Race, Racer, RaceStatus
from game.models.ids import get_by_id, is_id
from game.play.schemas import State
from game.play.visibility import state_for
from game.races.schemas import RacerBoard, RacerState, RaceState
from game.refusals import Code, Refusal

_MOST_LISTED = 12
_NEVER = datetime.fromtimestamp(0, UTC)
_UNDER_WAY = (RaceStatus.COUNTDOWN, RaceStatus.RUNNING)
_NOT_OVER = (RaceStatus.WAITING, *_UNDER_WAY)

#: The lobby offers no seats in rematches, which are meant for the previous race's racers.
REMATCHES = Race.objects.exclude(rematch=None).values("rematch")
_SEATS = (
    Racer.objects.filter(race__status__in=_NOT_OVER)
    .annotate(is_rematch=Exists(Race.objects.filter(rematch=OuterRef("race"))))
    .order_by("-race__created_at", "race_id", "id")
    .values_list(
        *("race_id", "race__status", "race__rules", "race__listed", "is_rematch"),
        *("player_id", "player__listed", "player__name", "advisor"),
    )
)
_CURRENT_RACES = (
    Racer.objects.filter(Q(game=None) | Q(game__outcome=""), race__status__in=_NOT_OVER)
    .order_by("-id")
    .values_list("race_id", "race__status")
)


class CurrentRace(NamedTuple):
    id: str
    status: str


class ListedRacer(NamedTuple):
    player: str | None
    advisor: int | None


class ListedRace(NamedTuple):
    id: str
    status: RaceStatus
    rules: str
    racers: tuple[ListedRacer, ...]
    #: Whether the viewer is one of them.
    own: bool


def get_race(race_id: str) -> Race:
    return get_by_id(Race.objects.all(), race_id, no_such_race)


def newest_rematch(race: Race) -> Race:
    """The last race in the chain of rematches that begins with this race."""
    while race.rematch_id and (later := Race.objects.filter(pk=race.rematch_id).first()):
        race = later
    return race


def previous_race_id(race_id: str) -> str | None:
    """The id of the race of which this one is the rematch."""
    return Race.objects.filter(rematch=race_id).values_list("id", flat=True).first()


def current_race(viewer: Viewer) -> CurrentRace | None:
    """The started race that the viewer has yet to finish, or else their newest waiting one."""
    if viewer.player_id is None:
        return None
    races = [CurrentRace(*row) for row in _CURRENT_RACES.filter(player_id=viewer.player_id)]
    return min(races, key=lambda race: race.status == RaceStatus.WAITING, default=None)


def race_state(race_id: str, viewer: Viewer = STRANGER) -> RaceState:
    return state_of(racers_of(race_id), viewer)


def racers_of(race_id: str) -> list[Racer]:
    """Uses one query, so that the race, its games and its horizon are from the same moment."""
    found = Racer.objects.select_related("race", "player", "game__player")
    racers = list(found.filter(race_id=race_id)) if is_id(race_id) else []
    if not racers:
        raise no_such_race()
    race, games = racers[0].race, [racer.game for racer in racers if racer.game]
    race.horizon = horizon_of(game.seen for game in games if not game.outcome)
    for game in games:
        game.race = race
    return racers


def state_of(racers: list[Racer], viewer: Viewer) -> RaceState:
    race, maker = racers[0].race, racers[0].player
    return RaceState.of(
        race,
        maker=maker.name if maker else None,
        rated=not (race.void or any(racer.advisor for racer in racers)),
        now=timezone.now(),
        seed=race.seed if race.status == RaceStatus.FINISHED else None,
        seal=seal(race.seed) if race.seed else None,
        rematch=race.rematch_id,
        racers=[_racer_state(racer, viewer) for racer in racers],
    )


def own_racer(race_id: str, viewer: Viewer) -> Racer | None:
    if viewer.player_id is None or not is_id(race_id):
        return None
    racers = Racer.objects.select_related("game")
    return racers.filter(race_id=race_id, player_id=viewer.player_id).first()


def listed_races(viewer: Viewer) -> list[ListedRace]:
    """The viewer's own races, then those to join, then those to watch."""
    own, to_join, to_watch = [], [], []
    seats_by_race = groupby(_SEATS.all(), lambda row: row[:5])
    for (race_id, status, rules, is_public, is_rematch), rows in seats_by_race:
        player_ids, listed, names, advisors = zip(*(row[5:] for row in rows), strict=True)
        is_own = viewer.player_id is not None and viewer.player_id in player_ids
        racers = tuple(map(ListedRacer, names, advisors))
        race = ListedRace(race_id, RaceStatus(status), rules, racers, is_own)
        has_seat = status == RaceStatus.WAITING and len(racers) < Race.MOST_RACERS
        if is_own:
            own.append(race)
        elif is_public and status in _UNDER_WAY and False not in listed:
            to_watch.append(race)
        elif is_public and has_seat and not is_rematch:
            to_join.append(race)
    return [*own, *to_join, *to_watch][:_MOST_LISTED]


def public_race_ids() -> set[str]:
    """The running races that anyone may be led to. One racer who is not listed hides a race."""
    races = Race.objects.filter(status=RaceStatus.RUNNING, listed=True)
    return set(races.exclude(racers__player__listed=False).values_list("id", flat=True))


def open_races_fingerprint() -> tuple[str, datetime]:
    """A text that changes when any unfinished race does, and the time of the latest join."""
    races = Race.objects.filter(status__in=_NOT_OVER)
    rows = tuple(races.order_by("id", "racers").values_list("status", "racers", "joined_at"))
    return f"races:{hash(rows)}", max((row[2] for row in rows), default=_NEVER)


def board_fields(game: State) -> dict[str, object]:
    """The fields of a `RacerState` that come from the racer's game."""
    counted, board = game.result or game, RacerBoard.of(game)
    return {"score": counted.score, "lives": counted.lives, "bot": game.bot, "state": board}


def no_such_race() -> Refusal:
    message = _("There is no such race. One that nobody starts is removed after a while.")
    return Refusal(Code.NOT_FOUND, message)


def horizon_of(seen: Iterable[int]) -> int:
    """How many cards others may see, given how many each racer without a result has turned."""
    return min(seen, default=len(DECK))


def may_join(race: Race, viewer: Viewer) -> bool:
    """A club's race is for its members. Anyone with its link can watch."""
    return race.club_id is None or is_member(race.club_id, viewer)


def _racer_state(racer: Racer, viewer: Viewer) -> RacerState:
    game, player = racer.game, racer.player
    undealt = {"score": 0, "lives": None, "bot": racer.advisor is not None, "state": None}
    return RacerState.of(
        racer,
        player=player.name if player else None,
        game=racer.game_id,
        rating=player.rating if player and racer.place is None else racer.rating_before,
        **(board_fields(state_for(game, viewer)) if game else undealt),
    )
