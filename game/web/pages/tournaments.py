"""The list of tournaments, and a tournament's page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.refusals import Code, Refusal
from game.runtime import limits
from game.schemas.tournaments import NewTournament
from game.selectors import tournaments as found
from game.selectors.clubs import clubs_of, get_club
from game.selectors.daily import today
from game.selectors.players import get_player
from game.selectors.viewers import session_viewer
from game.services import tournaments
from game.web import spreadsheets
from game.web.queries import Page, read_query
from game.web.repeats import id_for
from game.web.viewers import limit_key

_DAY = 24 * 60
_LENGTHS = {
    "30": gettext_lazy("Half an hour"),
    "60": gettext_lazy("An hour"),
    "180": gettext_lazy("An evening: three hours"),
    str(_DAY): gettext_lazy("A day"),
    str(3 * _DAY): gettext_lazy("Three days"),
    str(7 * _DAY): gettext_lazy("A week"),
    str(14 * _DAY): gettext_lazy("A fortnight"),
}


@require_http_methods(["GET", "HEAD", "POST"])
@cache_control(private=True, no_cache=True)
def index(request: HttpRequest) -> HttpResponse:
    viewer, error = session_viewer(request), ""
    name = _("Tournament of %(day)s") % {"day": date_format(today(), "MONTH_DAY_FORMAT")}
    typed = {key: value for key, value in request.POST.items() if value}
    form = {"name": name, "deals": "3", "minutes": str(_DAY), **typed}
    clubs = clubs_of(viewer)
    if request.method != "POST":
        form["club"] = clubs[0].id if clubs else ""
    else:
        # A club's button asks for no name. Whoever is second to press it is led to the first's.
        if "name" not in request.POST:
            for made in found.running_in(get_club(request.POST.get("club", ""), viewer))[:1]:
                return redirect("tournament", made.id)
        limits.spend(limits.NEW_GROUPS, limit_key(request, viewer))
        try:
            made = tournaments.make_tournament(
                viewer=viewer, wish=NewTournament.read(form), tournament_id=id_for(request)
            )
            return redirect("tournament", made.id)
        except Refusal as refusal:
            error = refusal.for_a_form()
    context = {
        "coming": found.coming(viewer),
        "finished": found.finished(viewer)[:10],
        "clubs": clubs,
        "lengths": _LENGTHS,
        "form": form,
        "error": error,
    }
    return render(request, "tournaments/index.html", context, status=400 if error else 200)


@require_safe
@cache_control(private=True, no_cache=True)
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    viewer, page = session_viewer(request), read_query(request, Page).page
    try:
        it = found.get_tournament(tournament_id, viewer)
    except Refusal as refusal:
        if refusal.code is not Code.FORBIDDEN or viewer.player_id:
            raise
        # A member may follow the link while logged out, and a messenger's preview always does.
        return render(request, "tournaments/private.html")
    standings, games = found.tally_of(it).page(viewer, page), found.own_games(it, viewer)
    played = sum(bool(game.outcome) for game in games)
    context = {
        "tournament": it,
        "standings": standings,
        "page": page,
        "played": played,
        "resumes": played < len(games),
        "open_deals": it.deals if it.shown else played,
        "may_cancel": found.may_cancel(it, viewer),
        "reminded": it.status == "waiting" and it.notices.filter(player=viewer.player_id).exists(),
    }
    return render(request, "tournaments/tournament.html", context)


@require_POST
def play(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """A button on a page that the tournament has left behind leads to it as it is now."""
    viewer = session_viewer(request)
    limits.spend(limits.NEW_GAMES, limit_key(request, viewer))
    try:
        if "cancel" in request.POST:
            tournaments.cancel(viewer=viewer, tournament_id=tournament_id)
            return redirect("tournaments")
        if "remind" not in request.POST:
            game = tournaments.enter(viewer=viewer, tournament_id=tournament_id)[0]
            return redirect("game", game.id)
        tournaments.remind(viewer=viewer, tournament_id=tournament_id)
    except Refusal as refusal:
        messages.info(request, refusal.for_a_form())
    return redirect("tournament", tournament_id)


@require_safe
def deal(request: HttpRequest, tournament_id: str, number: int, name: str) -> HttpResponse:
    """From a score in the standings to its game: beside the viewer's own, if both are over."""
    viewer = session_viewer(request)
    it = found.get_tournament(tournament_id, viewer)
    theirs = found.game_on(it, number, get_player(name).pk)
    for own in found.own_games(it, viewer)[number - 1 : number]:
        if own != theirs and own.outcome and theirs.outcome:
            return redirect("compare", own.id, theirs.id)
    return redirect("game", theirs.id)


def _as_cell(name: str) -> str:
    return name if not name or name[0].isalpha() else spreadsheets.as_text(name)


@require_safe
@cache_control(private=True, no_cache=True)
def results(request: HttpRequest, tournament_id: str) -> HttpResponse:
    viewer = session_viewer(request)
    limits.spend(limits.ACTIONS, limit_key(request, viewer))
    it = found.get_tournament(tournament_id, viewer)
    deals = [f"{what}_{n}" for n in range(1, it.deals + 1) for what in ("score", "points")]
    rows = (
        [
            *(row.rank, _as_cell(row.player or ""), row.points, row.played, row.bot),
            *(cell for pair in zip(row.scores, row.deal_points, strict=True) for cell in pair),
        ]
        for row in found.tally_of(it).all_rows()
    )
    return HttpResponse(
        spreadsheets.head(["rank", "player", "points", "played", "bot", *deals])
        + spreadsheets.lines(rows),
        content_type=spreadsheets.CONTENT_TYPE,
        headers={"Content-Disposition": f'attachment; filename="tournament-{it.id}.csv"'},
    )
