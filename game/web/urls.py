"""The addresses of the pages and the API."""

from allauth.account import views as account
from django.urls import path, re_path

from game.web.api import api, nowhere
from game.web.pages import games, home

urlpatterns = [
    path("", home.home, name="home"),
    path("games/", games.start, name="start"),
    path("games/<str:game_id>/", games.game, name="game"),
    path("deals/<path:seed>/", home.home, name="deal"),
    path("leaderboard/", home.home, name="leaderboard"),
    path("rules/", home.home, name="rules"),
    path("players/<str:name>/", home.home, name="player"),
    path("watch/", home.home, name="watch"),
    path("tv/", home.home, name="tv"),
    path("daily/", home.home, name="daily"),
    path("races/<str:race_id>/", home.home, name="race"),
    # Only these of allauth's pages: the others need e-mail, which the site never sends.
    path("accounts/signup/", account.signup, name="account_signup"),
    path("accounts/login/", account.login, name="account_login"),
    path("accounts/logout/", account.logout, name="account_logout"),
    path("accounts/inactive/", account.account_inactive, name="account_inactive"),
    path("accounts/password/change/", account.password_change, name="account_change_password"),
    path("api/v1/", api.urls),
    re_path("^api/", nowhere),
]
