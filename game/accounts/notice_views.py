"""The page behind the mark in the menu."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.accounts.selectors import latest
from game.core.notices import mark_seen
from game.web.viewers import account_of


@require_safe
@never_cache
@login_required
def notices(request: HttpRequest) -> HttpResponse:
    found = latest(player_id := account_of(request).pk)
    mark_seen(notices=found, player_id=player_id)
    return render(request, "accounts/notices.html", {"notices": found})
