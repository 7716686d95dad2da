"""The list of tournaments, and a tournament's page."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from game.accounts.selectors import get_player
from game.core.membership import clubs_of
from game.core.viewers import session_viewer
from game.refusals import Code, Refusal
from game.runtime import limits
from game.tournaments import selectors as found, services as tournaments
from game.tournaments.forms import ButtonsForm, TournamentForm
from game.web import spreadsheets
from game.web.pages import personal_form, personal_page, sent
from game.web.queries import Page, read_query
from game.web.repeats import id_for
from game.web.viewers import limit_key


@personal_form
def index(request: HttpRequest) -> HttpResponse:
    viewer = session_viewer(request)
    form = TournamentForm(sent(request), clubs=clubs_of(viewer))
    if form.is_bound:
        viewer.account()
        limits.spend(limits.NEW_GROUPS, limit_key(request, viewer))
    if form.is_valid():
        try:
            made = tournaments.make_tournament(
                viewer=viewer,
                new=form.new_tournament(),
                tournament_id=id_for(request),
                unless_running=form.is_from_club_button,
            )
            return redirect("tournament", made.id)
        except Refusal as refusal:
            form.add_error(None, refusal.for_a_form())
    context = {
        "unfinished": found.unfinished_tournaments(viewer),
        "finished": found.finished_tournaments(viewer)[:10],
        "form": form,
    }
    return render(request, "tournaments/index.html", context, status=400 if form.errors else 200)


@personal_page
def tournament(request: HttpRequest, tournament_id: str) -> HttpResponse:
    viewer, page = session_viewer(request), read_query(request, Page).page
    try:
        it = found.get_tournament(tournament_id, viewer)
    except Refusal as refusal:
        if refusal.code is not Code.FORBIDDEN or viewer.player_id:
            raise
        # A member may follow the link while logged out, and a messenger's preview always does.
        return render(request, "tournaments/private.html")
    standings, games = (
        found.tournament_standings(it).page(viewer, page),
        found.own_games(it, viewer),
    )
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
    buttons = ButtonsForm(request.POST)
    try:
        if buttons["cancel"].data:
            tournaments.cancel(viewer=viewer, tournament_id=tournament_id)
            return redirect("tournaments")
        if not buttons["remind"].data:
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


@personal_page
def results(request: HttpRequest, tournament_id: str) -> HttpResponse:
    viewer = session_viewer(request)
    limits.spend(limits.ACTIONS, limit_key(request, viewer))
    it = found.get_tournament(tournament_id, viewer)
    sheet = spreadsheets.Sheet(request)
    columns = [
        str(spreadsheets.HEADINGS[name]) for name in ("rank", "player", "points", "played", "bot")
    ]
    for number in range(1, it.deals + 1):
        columns += [f"{spreadsheets.HEADINGS[name]}_{number}" for name in ("score", "points")]
    rows = (
        [
            *(
                row.rank,
                row.player and spreadsheets.name_cell(row.player),
                row.points,
                row.played,
                row.bot,
            ),
            *(cell for pair in zip(row.scores, row.deal_points, strict=True) for cell in pair),
        ]
        for row in found.tournament_standings(it).all_rows()
    )
    return HttpResponse(
        sheet.head(columns) + sheet.lines(rows),
        content_type=spreadsheets.CONTENT_TYPE,
        headers={"Content-Disposition": f'attachment; filename="tournament-{it.id}.csv"'},
    )
