"""The tournaments' pages: the list, one tournament, and its results as a spreadsheet."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from game.accounts.selectors import get_player
from game.core.membership import clubs_of
from game.core.viewers import session_viewer
from game.engine import Rules
from game.refusals import Code, Refusal
from game.runtime import limits
from game.tournaments import selectors, services
from game.tournaments.forms import ButtonsForm, TournamentForm
from game.web.pages import personal_form, personal_page, sent
from game.web.queries import Page, read_query
from game.web.repeats import id_for
from game.web.spreadsheets import CONTENT_TYPE, HEADINGS, Sheet, name_cell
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
            made = services.make_tournament(
                viewer=viewer,
                new=form.new_tournament(),
                tournament_id=id_for(request),
                unless_running=form.is_from_club_button,
            )
            return redirect("tournament", made.id)
        except Refusal as refusal:
            form.add_error(None, refusal.for_a_form())
    context = {
        "unfinished": selectors.unfinished_tournaments(viewer),
        "finished": selectors.finished_tournaments(viewer)[:10],
        "form": form,
    }
    return render(request, "tournaments/index.html", context, status=400 if form.errors else 200)


@personal_page
def detail(request: HttpRequest, tournament_id: str) -> HttpResponse:
    viewer, page = session_viewer(request), read_query(request, Page).page
    try:
        tournament = selectors.get_tournament(tournament_id, viewer)
    except Refusal as refusal:
        if refusal.code is not Code.FORBIDDEN or viewer.player_id:
            raise
        # A member may follow the link while logged out, and a messenger's preview always does.
        return render(request, "tournaments/private.html")
    standings = selectors.tournament_standings(tournament)
    games = selectors.own_games(tournament, viewer)
    played = sum(bool(game.outcome) for game in games)
    is_waiting = tournament.status == "waiting"
    context = {
        "tournament": tournament,
        "has_lives": tournament.rules == Rules.LIVES,
        "standings": standings.page(viewer, page),
        "winners": standings.winners() if tournament.shown else [],
        "winner_count": standings.count_winners() if tournament.shown else 0,
        "weekly": selectors.weekly_tournament(),
        "page": page,
        "played": played,
        "resumes": played < len(games),
        "open_deals": tournament.deals if tournament.shown else played,
        "may_cancel": selectors.may_cancel(tournament, viewer),
        "reminded": is_waiting and tournament.notices.filter(player=viewer.player_id).exists(),
    }
    return render(request, "tournaments/tournament.html", context)


@require_POST
def play(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """Handles a tournament's buttons. If the page was out of date, it is shown again."""
    viewer = session_viewer(request)
    limits.spend(limits.NEW_GAMES, limit_key(request, viewer))
    buttons = ButtonsForm(request.POST)
    try:
        if buttons["cancel"].data:
            services.cancel(viewer=viewer, tournament_id=tournament_id)
            return redirect("tournaments")
        if not buttons["remind"].data:
            game = services.enter(viewer=viewer, tournament_id=tournament_id)[0]
            return redirect("game", game.id)
        services.remind(viewer=viewer, tournament_id=tournament_id)
    except Refusal as refusal:
        messages.info(request, refusal.for_a_form())
    return redirect("tournament", tournament_id)


@personal_page
def deal(request: HttpRequest, tournament_id: str, number: int, name: str) -> HttpResponse:
    """Leads from a score to its game, or to a comparison with the viewer's if both are over."""
    viewer = session_viewer(request)
    tournament = selectors.get_tournament(tournament_id, viewer)
    theirs = selectors.game_on(tournament, number, get_player(name).pk)
    for own in selectors.own_games(tournament, viewer)[number - 1 : number]:
        if own != theirs and own.outcome and theirs.outcome:
            return redirect("compare", own.id, theirs.id)
    return redirect("game", theirs.id)


@personal_page
def results(request: HttpRequest, tournament_id: str) -> HttpResponse:
    viewer = session_viewer(request)
    limits.spend(limits.ACTIONS, limit_key(request, viewer))
    tournament, sheet = selectors.get_tournament(tournament_id, viewer), Sheet(request)
    columns = [str(HEADINGS[name]) for name in ("rank", "player", "points", "played", "bot")]
    for number in range(1, tournament.deals + 1):
        columns += [f"{HEADINGS[name]}_{number}" for name in ("score", "points")]
    columns += [f"{HEADINGS['lives']}_{number}" for number in range(1, tournament.deals + 1)]
    rows = (
        [row.rank, row.player and name_cell(row.player), row.points, row.played, row.bot]
        + [cell for pair in zip(row.scores, row.deal_points, strict=True) for cell in pair]
        + row.lives
        for row in selectors.tournament_standings(tournament).all_rows()
    )
    return HttpResponse(
        sheet.head(columns) + sheet.lines(rows),
        content_type=CONTENT_TYPE,
        headers={"Content-Disposition": f'attachment; filename="tournament-{tournament.id}.csv"'},
    )
