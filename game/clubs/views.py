"""The clubs' pages: the list, one club, its members and its invitation."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from game.accounts.signing_up import remember_invitation
from game.clubs import services
from game.clubs.forms import MembersForm, NameForm
from game.clubs.league import league, past_weeks, without_a_score
from game.clubs.schemas import WeekPaging
from game.clubs.selectors import invited_to, members_of, race_under_way, race_with_a_seat
from game.core.days import today
from game.core.membership import clubs_of, get_club, is_member
from game.core.viewers import Viewer, session_viewer
from game.daily.selectors import day_for
from game.leaderboards.selectors import PAGE_SIZE
from game.parties.links import link_to_clubs_party
from game.play.giving_up import asks_before_giving_up
from game.play.rows import playing_now
from game.races.views import redirect_to_race
from game.refusals import Code, Refusal
from game.runtime import limits
from game.tournaments.selectors import (
    finished_tournaments,
    running_tournament,
    unfinished_tournaments,
)
from game.web.pages import personal_form, personal_page, sent
from game.web.queries import Page, one_page, read_query
from game.web.repeats import id_for
from game.web.viewers import limit_key

_FINISHED_TOURNAMENTS_SHOWN = 5


@personal_form
def index(request: HttpRequest) -> HttpResponse:
    viewer, form = session_viewer(request), NameForm(sent(request))
    if form.is_valid():
        limits.spend(limits.NEW_GROUPS, limit_key(request, viewer))
        try:
            made = services.make_club(viewer=viewer, club_id=id_for(request), **form.cleaned_data)
            return redirect("club", made.id)
        except Refusal as refusal:
            form.add_error("name", refusal.for_a_form())
    context = {"clubs": clubs_of(viewer), "form": form}
    return render(request, "clubs/index.html", context, status=400 if form.errors else 200)


@personal_page
def club(request: HttpRequest, club_id: str) -> HttpResponse:
    viewer, query = session_viewer(request), read_query(request, WeekPaging)
    club = get_club(club_id, viewer)
    standings = league(club, viewer, week=query.day, page=query.page)
    monday, ours = standings.days[0], Q(club=club)
    next_week = later if (later := monday + timedelta(weeks=1)) <= today() else None
    playing = playing_now(viewer, Q(player__in=club.members.values("player")))
    size, day, running = club.members.count(), day_for(viewer, today()), running_tournament(club)
    party, race = link_to_clubs_party(club, viewer), race_with_a_seat(club, viewer)
    # The first of these that applies is the page's main action.
    steps = {
        "party": party,
        "race": race,
        "invite": size == 1,
        "daily": not day.result,
        "tournament": running,
        "new race": True,
    }
    lists_others = query.page == 1 and not (next_week or standings.more)
    context = {
        "club": club,
        "size": size,
        "step": next(step for step, applies in steps.items() if applies),
        "day": day,
        "standings": standings,
        "others": without_a_score(club, standings, playing) if lists_others else [],
        "page": query.page,
        "next_week": next_week,
        "past_weeks": past_weeks(club, before=monday),
        "playing": playing,
        "party": party,
        "race": race,
        "race_under_way": race_under_way(club),
        "running": running,
        "tournaments": unfinished_tournaments(viewer, ours),
        "finished": finished_tournaments(viewer, ours)[:_FINISHED_TOURNAMENTS_SHOWN],
    }
    return render(request, "clubs/club.html", context)


@personal_form
def members(request: HttpRequest, club_id: str) -> HttpResponse:
    viewer, form = session_viewer(request), MembersForm(sent(request))
    if form.is_valid():
        limits.spend(limits.ACTIONS, limit_key(request, viewer))
        try:
            return _apply_members_form(request, viewer, club_id, form.cleaned_data)
        except Refusal as refusal:
            get_club(club_id, viewer)
            if refusal.code is not Code.MALFORMED:
                messages.error(request, refusal.message)
                return redirect(request.get_full_path())
            form.add_error("name", refusal.message)
    club = get_club(club_id, viewer)
    page = read_query(request, Page).page
    listed, more = one_page(members_of(club), page, PAGE_SIZE)
    context = {
        "club": club,
        "size": club.members.count(),
        "members": listed,
        "page": page,
        "more": more,
        "owns": club.members.filter(player=viewer.account(), owns=True).exists(),
        "form": form if form.is_bound else NameForm(initial={"name": club.name}),
    }
    return render(request, "clubs/members.html", context, status=400 if form.errors else 200)


@require_POST
@asks_before_giving_up
def open_race(request: HttpRequest, viewer: Viewer, club_id: str) -> HttpResponse:
    limits.spend(limits.NEW_GAMES, limit_key(request, viewer))
    return redirect_to_race(services.open_club_race(viewer=viewer, club_id=club_id).id, viewer)


@personal_form
def invitation(request: HttpRequest, club_id: str, invite: str) -> HttpResponse:
    viewer = session_viewer(request)
    if request.method == "POST":
        services.join_club(viewer=viewer, club_id=club_id, invite=invite)
        return redirect("club", club_id)
    club = invited_to(club_id, invite, viewer)
    if is_member(club.id, viewer):
        return redirect("club", club.id)
    # A messenger that fetches a preview has no account, and must not learn the club's name.
    page = render(request, "clubs/invitation.html", {"club": club if viewer.player_id else None})
    if club.admits_newcomers and not viewer.player_id:
        remember_invitation(page, invite)
    return page


def _apply_members_form(
    request: HttpRequest, viewer: Viewer, club_id: str, form: dict[str, Any]
) -> HttpResponse:
    if form["leave"] or form["delete"]:
        # After a double tap, the second request finds that the viewer is no longer in the club.
        if any(club.id == club_id for club in clubs_of(viewer)):
            action = services.leave_club if form["leave"] else services.delete_club
            action(viewer=viewer, club_id=club_id)
        return redirect("clubs")
    if form["remove"]:
        services.remove_member(viewer=viewer, club_id=club_id, name=form["remove"])
        messages.success(request, _("Removed. The club has a new link, and the old one is void."))
    elif form["heir"]:
        services.hand_over(viewer=viewer, club_id=club_id, name=form["heir"])
        messages.success(request, _("The club has a new owner."))
    elif form["renew"]:
        services.renew_invite(viewer=viewer, club_id=club_id)
        messages.success(request, _("The club has a new link, and the old one is void."))
    else:
        services.rename_club(viewer=viewer, club_id=club_id, name=form["name"])
        messages.success(request, _("Saved."))
    return redirect(request.get_full_path())
