"""The page that starts a race, and a race's page, which changes as the race goes on."""

from collections import defaultdict
from contextlib import suppress
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from game.core.viewers import Viewer, session_viewer
from game.models import Race, RaceStatus
from game.models.ids import is_id
from game.play.contest_options import ContestOptions
from game.play.giving_up import asks_before_giving_up
from game.play.selectors import open_games
from game.play.starting import check_consent
from game.play.views import game as game_page
from game.races import entering, selectors, starting
from game.races.mode import RaceGame
from game.races.schemas import NewRace, RaceState
from game.races.starting import create_requested_race
from game.refusals import Code, Refusal
from game.runtime import limits
from game.web.pages import personal_page
from game.web.queries import read_form
from game.web.viewers import limit_key


@personal_page
def races(request: HttpRequest) -> HttpResponse:
    own = selectors.current_race(session_viewer(request))
    return render(request, "races/index.html", {"waits": own and own.status == RaceStatus.WAITING})


@personal_page
def race(request: HttpRequest, race_id: str) -> HttpResponse:
    starting.begin_if_due(race_id=race_id)
    viewer = session_viewer(request)
    # Read the state first. If it shows the viewer as finished, so does the racer read next.
    state, racer = selectors.race_state(race_id, viewer), selectors.own_racer(race_id, viewer)
    if racer and racer.game and not racer.game.outcome:
        return game_page(request, racer.game.id)
    context = {"race": state, "racing": racer is not None, "own_game": racer and racer.game_id}
    if state.status in (RaceStatus.RUNNING, RaceStatus.FINISHED):
        context |= {
            "by_place": sorted(state.racers, key=lambda racer: racer.place or 0),
            "winners": [each for each in state.racers if each.place == 1],
            "own": next((it for it in state.racers if racer and it.game == racer.game_id), None),
            "details": "1" if _has_close_times(state) else request.GET.get("details"),
        }
        return render(request, "races/boards.html", context)
    context |= {
        "free_seats": Race.MOST_RACERS - len(state.racers),
        "may_join": selectors.may_join(selectors.get_race(race_id), viewer),
        "earlier": selectors.previous_race_id(race_id),
        "game_files": _game_files(),
    }
    return render(request, "races/room.html", context)


@require_POST
@asks_before_giving_up
def make(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    # Unlike the buttons' fields, the rules are the reader's choice, so their refusal names them.
    ContestOptions.read(request.POST.dict())
    return redirect_to_race(
        create_requested_race(request, viewer, read_form(request, NewRace))[0].id, viewer
    )


@require_POST
@asks_before_giving_up
def act(request: HttpRequest, viewer: Viewer, race_id: str, action: str) -> HttpResponse:
    """Handles a race's buttons. If the page was out of date, it leads to the race as it is now."""
    limits.spend(limits.ACTIONS, limit_key(request, viewer))
    if viewer.player_id is None:
        return redirect_to_login(reverse("race", args=[race_id]))
    try:
        match action:
            case "join":
                entering.join_race(viewer=viewer, race_id=race_id)
            case "start" if selectors.get_race(race_id).status == RaceStatus.WAITING:
                starting.start_race(viewer=viewer, race_id=race_id)
            case "rematch":
                race_id = starting.rematch(viewer=viewer, race_id=race_id).id
                if selectors.own_racer(race_id, viewer) is None:
                    message = _("The rematch has begun, or is full. You can watch it.")
                    messages.info(request, message)
            case "leave":
                return _leave(viewer, race_id)
    except Refusal as refusal:
        if refusal.code is not Code.ILLEGAL:
            raise
        messages.error(request, refusal.message)
        return redirect("race", race_id)
    return redirect_to_race(race_id, viewer)


def redirect_to_race(race_id: str, viewer: Viewer) -> HttpResponse:
    """First resigns any race game that the viewer has agreed to give up for this race."""
    agreed = open_games(viewer, RaceGame.kind).filter(pk__in=viewer.gives_up or ())
    for other in agreed.exclude(race=race_id).values_list("race", flat=True):
        entering.leave_race(viewer=viewer, race_id=other)
    return redirect("race", race_id)


def _has_close_times(race: RaceState) -> bool:
    """Whether only a fraction of a second separates two places."""
    places = defaultdict(set)
    for racer in race.racers:
        if result := racer.state and racer.state.result:
            places[result.score, result.lives, result.time_ms // 1000].add(racer.place)
    return any(len(alike - {None}) > 1 for alike in places.values())


def _leave(viewer: Viewer, race_id: str) -> HttpResponse:
    # If the race was dealt since the page loaded, leaving gives up a game, which needs consent. A
    # second click may find the race deleted.
    check_consent(viewer, open_games(viewer).filter(race_id=race_id if is_id(race_id) else ""))
    with suppress(Refusal):
        entering.leave_race(viewer=viewer, race_id=race_id)
    return redirect("races")


@cache
def _game_files() -> list[str]:
    """The waiting room preloads these, so that an empty cache costs a racer no time."""
    root = Path(settings.STATICFILES_DIRS[0])
    patterns = ["js/play/**/*.js", "js/analysis/*.js", "js/*/game-page.js", "js/races/*.js"]
    patterns += ["js/shared/*.js", "js/watching/reactions.js", "css/watching/spectators.css"]
    patterns += ["css/play/*.css", "css/shared/result-card.css", "css/analysis.css", "img/deck.svg"]
    paths = {path for pattern in patterns for path in root.glob(pattern)}
    return sorted(path.relative_to(root).as_posix() for path in paths)
