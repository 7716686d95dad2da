"""The addresses of the pages and the API."""

from allauth.account import views as account
from django.urls import path, re_path
from django.views.i18n import set_language

from game.web.api import api, nowhere
from game.web.pages import (
    daily,
    export,
    games,
    giving_up,
    home,
    install,
    language,
    leaderboards,
    learning,
    players,
    races,
    settings,
    stamps,
    watching,
)

urlpatterns = [
    path("", home.home, name="home"),
    path("play/", home.ways, name="ways"),
    path("games/", games.start, name="start"),
    path("games/<str:game_id>/", games.game, name="game"),
    path("games/<str:game_id>/practice/", games.practise, name="practise"),
    path("games/<str:game_id>/give-up/", giving_up.question, name="give_up"),
    path("deals/<path:seed>/", leaderboards.deal, name="deal"),
    path("leaderboard/", leaderboards.leaderboard, name="leaderboard"),
    path("rules/", home.rules, name="rules"),
    path("strategy/", learning.strategy, name="strategy"),
    path("puzzles/", learning.puzzles, name="puzzles"),
    path("puzzles/<str:puzzle_id>/", learning.puzzles, name="puzzle"),
    path("players/", players.search, name="players"),
    path("players/<str:name>/", players.profile, name="player"),
    path("players/<str:name>/wins/<int:time_ms>/", players.win, name="win"),
    path("watch/", watching.watch, name="watch"),
    path("tv/", watching.tv, name="tv"),
    path("daily/", daily.daily, name="daily"),
    path("settings/", settings.settings, name="settings"),
    path("settings/listing/", settings.listing, name="settings_listing"),
    path("settings/tokens/", settings.make_token, name="make_token"),
    path("settings/tokens/<int:token_id>/revoke/", settings.revoke_token, name="revoke_token"),
    re_path(r"^settings/games\.(?P<extension>json|csv)$", export.export, name="export"),
    path("accounts/delete/", settings.delete, name="delete_account"),
    path("races/", races.races, name="races"),
    path("races/new/", races.make, name="make_race"),
    path("races/<str:race_id>/", races.race, name="race"),
    re_path(
        r"^races/(?P<race_id>[^/]+)/(?P<action>join|start|leave|rematch)/$",
        races.act,
        name="race_action",
    ),
    path("language/", set_language, name="set_language"),
    path("language/<slug:language>.<slug:digest>.js", language.catalog, name="catalog"),
    path("manifest.webmanifest", install.manifest, name="manifest"),
    path("service-worker.js", install.service_worker, name="service_worker"),
    path("stamp/", stamps.stamp, name="stamp"),
    path("offline/", install.offline, name="offline"),
    # Only these of allauth's pages: the others need e-mail, which the site never sends.
    path("accounts/signup/", account.signup, name="account_signup"),
    path("accounts/login/", account.login, name="account_login"),
    path("accounts/logout/", account.logout, name="account_logout"),
    path("accounts/inactive/", account.account_inactive, name="account_inactive"),
    path("accounts/password/change/", account.password_change, name="account_change_password"),
    path("accounts/password/set/", account.password_set, name="account_set_password"),
    path("api/v1/", api.urls),
    re_path("^api/", nowhere),
]
