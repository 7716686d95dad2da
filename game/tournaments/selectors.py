"""Finding tournaments. `_open_to` is the one place that limits a club's to its members."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.core.days import end_of, monday_of, today
from game.core.membership import members_only
from game.core.viewers import Viewer
from game.models import Club, Entrant, Game, Member, Player, Tournament
from game.models.ids import is_id
from game.refusals import Code, Refusal, no_such_game
from game.tournaments.schemas import ListedTournament, TournamentState
from game.tournaments.standings import MatchpointStandings

_WEEKLY_DEALS = 5
_MOST_LISTED = 30
_WITH_NAMES = Tournament.objects.select_related("maker", "club")
HAS_ENTRANTS = Exists(Entrant.objects.filter(tournament=OuterRef("pk")))


def weekly_tournament() -> Tournament:
    """This week's tournament as it is before anyone has entered: not stored, and without seeds."""
    sunday = monday_of(today()) - timedelta(days=1)
    return Tournament(
        id=f"{Tournament.WEEKLY}{today():%G%V}",
        seeds=[""] * _WEEKLY_DEALS,
        starts_at=end_of(sunday),
        ends_at=end_of(sunday + timedelta(weeks=1)),
    )


def get_tournament(tournament_id: str, viewer: Viewer) -> Tournament:
    for found in _WITH_NAMES.filter(pk=tournament_id if is_id(tournament_id) else None):
        if found.private and not Tournament.objects.filter(_open_to(viewer), pk=found.pk).exists():
            raise members_only()
        return found
    if (this_weeks := weekly_tournament()).id == tournament_id:
        return this_weeks
    raise no_such_tournament()


def unfinished_tournaments(viewer: Viewer, among: Q | None = None) -> list[Tournament]:
    """The weekly one first, then those that the viewer has entered, their clubs', and the rest."""
    found = _WITH_NAMES.filter(_open_to(viewer), among or Q(), shown__in=[False])
    entered = Exists(Entrant.objects.filter(tournament=OuterRef("pk"), player=viewer.player_id))
    found = found.alias(entered=entered).order_by("-entered", "-private", "ends_at")
    if among:
        return list(found[:_MOST_LISTED])
    this_weeks = weekly_tournament()
    # A stored one may have other rules than a new one would.
    this_weeks = _WITH_NAMES.filter(pk=this_weeks.id).first() or this_weeks
    return [this_weeks, *found.exclude(pk=this_weeks.id)[:_MOST_LISTED]]


def own_tournaments(viewer: Viewer) -> list[Tournament]:
    """The unfinished ones that the viewer has made or entered, and those of their clubs."""
    if viewer.player_id is None:
        return []
    entered = Entrant.objects.filter(player=viewer.player_id).values("tournament")
    own = Q(maker=viewer.player_id) | Q(pk__in=entered) | Q(private=True)
    return unfinished_tournaments(viewer, own)


def finished_tournaments(viewer: Viewer, among: Q | None = None) -> QuerySet[Tournament]:
    """Newest first. Those that nobody entered are left out."""
    found = _WITH_NAMES.filter(_open_to(viewer), among or Q(), HAS_ENTRANTS, shown__in=[True])
    return found.order_by("-ends_at")[:_MOST_LISTED]


def running_tournament(club: Club) -> Tournament | None:
    now = timezone.now()
    return club.tournaments.filter(starts_at__lte=now, ends_at__gt=now).order_by("ends_at").first()


def may_cancel(tournament: Tournament, viewer: Viewer) -> bool:
    """Its maker and its club's owner may cancel it, until someone has entered."""
    if viewer.player_id is None or tournament.entrants.exists():
        return False
    owner = Member.objects.filter(club=tournament.club_id, player=viewer.player_id, owns=True)
    return viewer.player_id == tournament.maker_id or owner.exists()


def tournament_standings(tournament: Tournament) -> MatchpointStandings:
    entrants = Entrant.objects.filter(tournament=tournament.id).order_by("player")
    entrants = entrants.exclude(kept=False, player__in=Player.objects.filter(barred=True))
    scores = entrants.values_list("player", "scores", "bot")
    return MatchpointStandings(scores, deals=tournament.deals, named=Q(barred=False))


def listed_tournament(tournament: Tournament) -> ListedTournament:
    maker = tournament.maker.name if tournament.maker else None
    name, club_id = tournament.title, tournament.club_id
    return ListedTournament.of(tournament, name=name, maker=maker, club=club_id)


def tournament_state(tournament: Tournament, viewer: Viewer, *, page: int = 1) -> TournamentState:
    return TournamentState(
        **dict(listed_tournament(tournament)),
        **tournament_standings(tournament).page(viewer, page),
        seeds=tournament.seeds if tournament.shown else None,
    )


def own_games(tournament: Tournament, viewer: Viewer) -> list[Game]:
    """In the order of its deals."""
    if viewer.player_id is None:
        return []
    games = Game.objects.filter(viewer.own_games, tournament=tournament.id).select_related("player")
    return sorted(games, key=lambda game: tournament.seeds.index(game.seed))


def game_on(tournament: Tournament, deal: int, player_id: int) -> Game:
    """A player's game on one of the deals, which are numbered from 1."""
    seeds = tournament.seeds[deal - 1 : deal] if deal else []
    for game in Game.objects.filter(tournament=tournament.id, player=player_id, seed__in=seeds):
        return game
    raise no_such_game()


def last_standings_change() -> datetime | None:
    return Entrant.objects.order_by("-changed_at").values_list("changed_at", flat=True).first()


def no_such_tournament() -> Refusal:
    return Refusal(Code.NOT_FOUND, _("There is no such tournament."))


def _open_to(viewer: Viewer) -> Q:
    if viewer.player_id is None:
        return Q(private=False)
    clubs = Member.objects.filter(player=viewer.player_id).values("club")
    entered = Entrant.objects.filter(player=viewer.player_id).values("tournament")
    return Q(private=False) | Q(club__in=clubs) | Q(club=None, pk__in=entered)
